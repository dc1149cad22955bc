//! A game's own data: the tables, and the extra fields on built-in kinds, that its content folder
//! declares with a JSON Schema.
//!
//! Read them through the typed accessors that `fwc codegen` or the `build.rs` call writes. This
//! module holds what those return and what they are built on. No read parses or allocates.

mod baked;
mod collections;
mod record;
mod table;
mod value;

pub use baked::{Curve, Gradient};
pub use collections::{List, Map};
pub use table::Table;
pub use value::{FromValue, Value};

#[doc(hidden)]
pub mod format {
    pub use super::record::{Cell, Run, Stop, TableRecord};
    pub use super::value::Form;
}
