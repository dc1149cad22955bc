//! A game's own data: the tables, and the extra fields on built-in kinds, that its content folder
//! declares with a JSON Schema.
//!
//! Read them through the typed accessors that `fwc codegen` or the `build.rs` call writes. This
//! module holds the types that those return. No read parses or allocates.

mod baked;
mod collections;
mod form;
#[doc(hidden)]
pub mod format;
mod table;
mod text;
mod value;

pub use baked::{Curve, Gradient};
pub use collections::{List, Map, Nested};
pub use form::Any;
pub use table::Table;
pub use text::Text;
pub use value::FromValue;
// What generated accessors are built on.
#[doc(hidden)]
pub use value::Value;
