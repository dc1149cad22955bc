//! The authored form of fwc content: the types that RON and JSON files are read into, and the JSON
//! Schema generated from them.
//!
//! The compiler checks sources against that same schema, so a range, a required field or a
//! reference is declared once, on the type, and editors and the compiler cannot disagree.
//!
//! The files are the stable format. These Rust types gain fields and variants as the format does,
//! and exist for `fwc-compiler`: they are outside the compatibility promise.

mod constant;
mod dynamic;
mod file_schema;
mod flags;
mod media;
mod reference;
mod settings;
mod units;

pub mod assets;
pub mod combat;
pub mod effects;
pub mod expectations;
pub mod loot;
pub mod missions;
pub mod progression;
pub mod routines;
pub mod squads;

pub use constant::ConstantDef;
pub use dynamic::Dynamic;
pub use file_schema::{ContentSchema, Header, KindSchema, OptionalPatch, Parents, Patch};
pub use indexmap::IndexMap;
pub use reference::{Definition, Ref, RefMap};
pub use settings::{Limits, Settings};
pub use units::*;
