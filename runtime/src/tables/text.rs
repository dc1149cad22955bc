//! Text that players see.

use std::fmt;

use super::format::v2::ArchivedCell;
use super::{FromValue, Value};

/// A field marked `x-text`. [`Locale::text`](crate::locales::Locale::text) gives it in the player's language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Text<'a> {
    /// What its translations are listed under.
    pub(crate) key: &'a str,
    source: &'a str,
}

impl<'a> Text<'a> {
    /// As it is written in the content.
    pub fn source(self) -> &'a str {
        self.source
    }
}

impl<'a> FromValue<'a> for Text<'a> {
    #[inline]
    fn from_value(value: Value<'a>) -> Self {
        let ArchivedCell::Translatable { both, key_length } = value.cell() else { return Self { key: "", source: "" } };
        let both = value.table.text.get(both.range()).unwrap_or_default();
        let (key, source) = both.split_at_checked(key_length.to_native() as usize).unwrap_or_default();
        Self { key, source }
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}
