//! Reading a table's JSON Schema.
//!
//! The schema is used twice. The `jsonschema` crate validates each row against the file as it is written, so every
//! keyword has its standard meaning. Separately, this module works out one static type for each place in a row:
//!
//! 1. `document` follows `$ref` and `allOf`, which gives the *parts* that all apply at a place.
//! 2. `alternatives` splits the parts at `oneOf` and `anyOf`, and by the sort of value.
//! 3. `types` makes one alternative into a type, and `unions` makes several into one.
//!
//! `ids` uses the same steps to find the ids that the schema itself spells.

mod alternatives;
mod document;
mod ids;
mod keywords;
mod types;
mod unions;
mod validators;

pub use document::Document;
pub use ids::{SchemaId, schema_ids};
pub use types::read_layout;
pub use validators::Validators;
