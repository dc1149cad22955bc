//! A game's own tables, and its extra fields on built-in kinds, declared by JSON Schemas in the
//! content folder. Their rows go through the same reading and inheritance as any definition.

mod bake;
mod cell_text;
pub mod csv;
mod declaration;
mod declare;
mod describe;
mod encode;
mod layout;
mod rows;
mod size;

pub use declaration::{CUSTOM_FIELD, Declaration, Subject, may_declare};
pub use declare::{TableKind, declare};
pub use describe::{describe_row, row_ids};
pub use layout::{Column, Type};
pub use rows::{layout_hash, link};

codes! {
    /// A schema that declares a table or extra fields is not valid JSON Schema, takes a name that is
    /// in use, or has a value whose type fwc cannot tell. `docs/tables.md` lists what it may use.
    BAD_TABLE_SCHEMA = "bad-table-schema";
    /// A row breaks a rule of its table's own JSON Schema, such as `pattern` or `uniqueItems`.
    SCHEMA_VIOLATION = "schema-violation";
    /// The keys of a curve or gradient in a table do not rise.
    TABLE_KEYS_ORDER = "table-keys-order";
    /// A CSV file has no row of headings with an `id` column, has a value under no heading, or has a
    /// column that a cell cannot hold.
    CSV_LAYOUT = "csv-layout";
    /// A CSV cell can be read in two ways, such as `1,234`. The message says how to write it plainly.
    AMBIGUOUS_CELL = "ambiguous-cell";
    /// A warning: a CSV file's name is close to a table's but not the same, so it is not read.
    CSV_NOT_READ = "csv-not-read";
}
