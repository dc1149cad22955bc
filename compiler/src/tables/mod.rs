//! A game's own tables, and its extra fields on built-in kinds, declared by JSON Schemas in the
//! content folder. Their rows go through the same reading and inheritance as any definition.

mod bake;
mod declaration;
mod declare;
mod describe;
mod encode;
mod layout;
mod rows;
mod size;

pub use declaration::{Declaration, Subject};
pub use declare::{Declarations, declare};
pub use describe::{describe_row, row_ids};
pub use layout::{Column, Type};
pub use rows::{layout_hash, link};

use crate::pipeline::{Area, CUSTOM_FIELD};

/// Its kinds are whichever the game declares.
pub const AREA: Area = Area { kinds: &[], codes: &[CODES] };

codes! {
    /// A schema that declares a table or extra fields is not valid JSON Schema, takes a name that is
    /// in use, or has a value whose type fwc cannot tell. `docs/tables.md` lists what it may use.
    BAD_TABLE_SCHEMA = "bad-table-schema";
    /// A row breaks a rule of its table's own JSON Schema, such as `pattern` or `uniqueItems`.
    SCHEMA_VIOLATION = "schema-violation";
    /// The keys of a curve or gradient in a table do not rise.
    TABLE_KEYS_ORDER = "table-keys-order";
}
