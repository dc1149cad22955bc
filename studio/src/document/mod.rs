//! The text files that are being edited, which are the only document.
//!
//! A control changes a [`Definition`]'s tree. `definition` works out what that means for the one place where the
//! definition is written, `rewrite` changes just that text, and [`Files`] holds the result until it is saved.

mod definition;
mod drafts;
mod encoding;
mod files;
mod merge;
mod rewrite;

pub use definition::{Definition, Origin, path_of};
pub use drafts::Drafts;
pub use encoding::Text;
pub use files::{Bytes, Files};
pub use rewrite::rewrite;
