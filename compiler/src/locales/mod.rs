//! Languages: every text that players see, and the PO files that translate them.
//!
//! A text is any field marked `x-text`, in a built-in kind or in a game's own table. Its key, such as
//! `weapons/rifle.name`, is its `msgctxt` in a PO file and what the runtime looks it up by. Translations go in one
//! side section, so no kind's record knows of them and they can change nothing but text.

mod describe;
mod link;
mod name_order;
mod placeholders;
mod texts;
mod update;

pub use describe::{KIND, describe, tags, translate_description};
pub use link::link;
pub use texts::Texts;
pub use update::{Update, update};

use crate::pipeline::Area;

pub const AREA: Area = Area { kinds: &[], codes: &[CODES] };

codes! {
    /// A PO file does not say which language it is in. Give it a `Language` header, or name it after the
    /// language, as in `de.po` or `pt-BR.po`.
    UNKNOWN_LOCALE = "unknown-locale";
    /// A warning: the source text has changed since it was translated, or the translation is marked `fuzzy`.
    /// Players see the source until a translator has revised it. `fwc texts` brings the file up to date.
    STALE_TRANSLATION = "stale-translation";
    /// A warning: a translation lacks a placeholder of its source, such as `{count}` or `%d`, or has one that the
    /// source lacks. Players see the source in its place.
    PLACEHOLDER_MISMATCH = "placeholder-mismatch";
    /// A warning: a translation is not used, because its `msgctxt` names no text that players see, it has plural
    /// forms, or another entry in the same content folder translates the same text.
    UNUSED_TRANSLATION = "unused-translation";
}
