//! How translations are stored. Shared with `fwc-compiler`, and no part of the public API.
#![allow(missing_docs)]

mod v2;

pub use v2::*;

/// The field under which a gear catalog's word order is translated.
pub const NAME_ORDER_FIELD: &str = "name_order";
/// The words of a generated gear name, in their order in the source.
pub const NAME_WORDS: [&str; 6] = ["maker", "rarity", "part", "prefix", "base", "suffix"];
