//! A game's own tables, and its extra fields on built-in kinds, declared by JSON Schemas in the content folder.
//!
//! `schema` reads a schema as a `layout` of static types, and `outline` tells the engine what authors may write, so
//! rows go through the same reading and inheritance as any definition. Then `complete` fills in each row's defaults
//! and picks its variants, `violations` holds the result to the author's schema, and `encode` stores it.

mod bake;
mod cell;
mod complete;
mod declaration;
mod declare;
mod describe;
mod encode;
mod exchanges;
mod layout;
mod outline;
mod references;
mod rows;
mod schema;
mod size;
mod violations;

pub use complete::MASK;
pub use declaration::{Declaration, Subject};
pub use declare::{Declarations, declare};
pub use describe::{describe_row, row_ids};
pub use exchanges::{Exchange, Named, exchanges, ids_named};
pub use layout::{Choice, Field, Group, Layout, Slot, Tuple, Type, TypeId, Union, Variant, VariantData};
pub use rows::{layout_hash, link, visit_texts};
pub use schema::SchemaId;

use crate::pipeline::Area;

/// Its kinds are whichever the game declares.
pub const AREA: Area = Area { kinds: &[], codes: &[CODES] };

codes! {
    /// A schema that declares a table or extra fields is not valid JSON Schema, takes a name that is
    /// in use, or has a value whose type fwc cannot tell. `docs/tables.md` lists what it may use.
    BAD_TABLE_SCHEMA = "bad-table-schema";
    /// A warning: a schema of draft-07 or earlier has a keyword beside a `$ref`. Those drafts ignore it.
    IGNORED_KEYWORD = "ignored-keyword";
    /// A row breaks a rule of its table's own JSON Schema, such as `pattern` or `uniqueItems`.
    SCHEMA_VIOLATION = "schema-violation";
    /// The keys of a curve or gradient in a table do not rise.
    TABLE_KEYS_ORDER = "table-keys-order";
}
