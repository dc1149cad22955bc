//! A text is known by a key such as `weapons/rifle.name`, which is also its `msgctxt` in a PO file.

use rkyv::{Archive, Serialize};

use super::NAME_WORDS;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

#[derive(Archive, Serialize)]
pub struct Locales {
    /// Those that some locale translates, sorted.
    pub keys: Strings,
    /// Each built-in kind whose name a game's own table has taken, and the name that it has in keys.
    pub kind_names: Vec<[String; 2]>,
    /// How many texts the content has, translated or not.
    pub text_count: u32,
    /// Sorted by tag.
    pub locales: Vec<LocaleRecord>,
}

#[derive(Archive, Serialize)]
pub struct LocaleRecord {
    pub tag: String,
    /// The earlier locale that it falls back to.
    pub parent: Option<u32>,
    /// One for each key; empty where this locale has no translation of its own.
    pub texts: Strings,
    /// How many texts it or its parents translate.
    pub translated: u32,
    /// Sorted by key.
    pub name_orders: Vec<NameOrder>,
}

/// A translated word order, taken apart.
#[derive(Archive, Serialize)]
pub struct NameOrder {
    pub key: u32,
    pub words: Vec<NameWord>,
}

/// None of it is written when the gear has no such word.
#[derive(Archive, Serialize, Default)]
pub struct NameWord {
    /// Its position in `NAME_WORDS`.
    pub word: u8,
    /// Written first, unless this word starts the name.
    pub separator: String,
    pub before: String,
    pub after: String,
}

/// Texts end to end.
#[derive(Archive, Serialize, Default)]
pub struct Strings {
    joined: String,
    ends: Vec<u32>,
}

impl<'a> FromIterator<&'a str> for Strings {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        let mut all = Self::default();
        for text in texts {
            all.joined.push_str(text);
            all.ends.push(all.joined.len() as u32);
        }
        all
    }
}

impl ArchivedStrings {
    pub(in crate::locales) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty for an index or an end that is out of range.
    pub(in crate::locales) fn get(&self, index: usize) -> &str {
        let end_of = |index: usize| self.ends.get(index).map_or(0, |end| end.to_native() as usize);
        self.joined.get(index.checked_sub(1).map_or(0, end_of)..end_of(index)).unwrap_or_default()
    }
}

impl Verify for ArchivedLocales {
    fn verify(&self, _: &Verifier) -> Verified {
        for (index, locale) in self.locales.iter().enumerate() {
            let falls_back = locale.parent.as_ref().is_none_or(|parent| (parent.to_native() as usize) < index);
            require(falls_back, "a locale falls back to a later one")?;
            require(locale.translated <= self.text_count, "a locale has more texts than the content")?;
            let mut words = locale.name_orders.iter().flat_map(|order| order.words.iter());
            require(words.all(|word| usize::from(word.word) < NAME_WORDS.len()), "a gear name has an unknown word")?;
        }
        Ok(())
    }
}
