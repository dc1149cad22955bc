//! Choosing a locale, and looking a text up in it.

use std::cmp::Ordering;
use std::fmt;

use super::format::{ArchivedLocaleRecord, ArchivedLocales};
use super::{HasDescription, HasName, HasText, Translations};
use crate::Bundle;

/// One of a bundle's languages, or the language that its content is written in.
///
/// A text that the locale lacks comes from the locale that it falls back to, and then from the source. No method
/// allocates or fails. Each lookup is a binary search, and cloning is cheap. After loading a new bundle, make a new
/// `Locale` from it.
#[derive(Clone, PartialEq, Eq)]
pub struct Locale {
    bundle: Bundle,
    /// `None` for the source.
    index: Option<usize>,
}

/// The parts of a key such as `missions/escort.objectives.wait.text`.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub kind: &'a str,
    pub id: &'a str,
    pub path: &'a [&'a str],
}

impl Locale {
    /// The bundle's best locale for a language tag: for `"de-AT"` that is `de-AT`, or else `de`, or else the source.
    /// Case does not matter, and POSIX names such as `"de_AT.UTF-8"` work too.
    pub fn new(bundle: &Bundle, tag: &str) -> Self {
        let matching = records(bundle).iter().enumerate().filter(|(_, locale)| starts_with_tag(tag, &locale.tag));
        let index = matching.max_by_key(|(_, locale)| locale.tag.len()).map(|(index, _)| index);
        Self { bundle: bundle.clone(), index }
    }

    /// The texts as the content has them.
    pub fn source(bundle: &Bundle) -> Self {
        Self { bundle: bundle.clone(), index: None }
    }

    /// Every locale that the bundle has translations for, in the order of their tags.
    pub fn all(bundle: &Bundle) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..records(bundle).len()).map(|index| Self { bundle: bundle.clone(), index: Some(index) })
    }

    /// Its language tag, such as `"de"` or `"pt-BR"`. `None` for the source.
    pub fn tag(&self) -> Option<&str> {
        Some(&self.record()?.tag)
    }

    /// The share of the content's texts, from 0 to 1, that it or a locale that it falls back to translates.
    pub fn coverage(&self) -> f64 {
        match self.counts() {
            (_, 0) => 1.0,
            (translated, total) => f64::from(translated) / f64::from(total),
        }
    }

    /// The name of a weapon, an item, a skill and so on, or the title of a mission.
    pub fn name<'a>(&'a self, of: &'a impl HasName) -> &'a str {
        of.name_in(self)
    }

    /// The description of a mission, an item or a piece of gear.
    pub fn description<'a>(&'a self, of: &'a impl HasDescription) -> &'a str {
        of.description_in(self)
    }

    /// The text of an objective or a phase, or an `x-text` field of one of the game's own tables.
    pub fn text<'a>(&'a self, of: impl HasText<'a>) -> &'a str {
        of.text_in(self)
    }

    /// How many texts are translated, and how many there are. For tools.
    #[doc(hidden)]
    pub fn counts(&self) -> (u32, u32) {
        let total = self.section().map_or(0, |section| section.text_count.to_native());
        (self.record().map_or(total, |locale| locale.translated.to_native()), total)
    }

    /// Each key and its translation, in the order of the keys, without those that it falls back for. For tools.
    #[doc(hidden)]
    pub fn own_translations(&self) -> impl Iterator<Item = (&str, &str)> {
        let both = self.section().zip(self.record()).into_iter();
        let all = both.flat_map(|(section, locale)| {
            (0..section.keys.len()).map(move |index| (section.keys.get(index), locale.texts.get(index)))
        });
        all.filter(|(_, text)| !text.is_empty())
    }

    /// The translation that is listed under a PO file's `msgctxt`. For tools.
    #[doc(hidden)]
    pub fn translation(&self, key: &str) -> Option<&str> {
        self.text_at(self.search(|stored| stored.cmp(key))?)
    }

    /// The translation of `key`, or else `source`.
    pub(super) fn translate<'a>(&'a self, key: Key, source: &'a str) -> &'a str {
        self.position(key).and_then(|position| self.text_at(position)).unwrap_or(source)
    }

    pub(super) fn position(&self, key: Key) -> Option<usize> {
        let renamed = self.section()?.kind_names.iter().find(|[built_in, _]| built_in == key.kind);
        let kind = renamed.map_or(key.kind, |[_, name]| name);
        let pieces = || [kind, "/", key.id].into_iter().chain(key.path.iter().flat_map(|step| [".", step]));
        self.search(|stored| compare_with_joined(stored, pieces()))
    }

    /// This locale, and then each that it falls back to.
    pub(super) fn chain(&self) -> impl Iterator<Item = &ArchivedLocaleRecord> {
        let parent =
            |locale: &&ArchivedLocaleRecord| records(&self.bundle).get(locale.parent.as_ref()?.to_native() as usize);
        std::iter::successors(self.record(), parent)
    }

    fn text_at(&self, position: usize) -> Option<&str> {
        self.chain().map(|locale| locale.texts.get(position)).find(|text| !text.is_empty())
    }

    /// `compare` orders a stored key against the one that is wanted.
    fn search(&self, compare: impl Fn(&str) -> Ordering) -> Option<usize> {
        self.index?;
        let keys = &self.section()?.keys;
        let (mut low, mut high) = (0, keys.len());
        while low < high {
            let middle = low.midpoint(high);
            match compare(keys.get(middle)) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    fn section(&self) -> Option<&ArchivedLocales> {
        self.bundle.shared::<Translations>()
    }

    fn record(&self) -> Option<&ArchivedLocaleRecord> {
        records(&self.bundle).get(self.index?)
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Locale({})", self.tag().unwrap_or("source"))
    }
}

fn records(bundle: &Bundle) -> &[ArchivedLocaleRecord] {
    bundle.shared::<Translations>().map_or(&[], |section| &section.locales)
}

/// Whether `wanted` is `tag`, or `tag` with more subtags after it.
fn starts_with_tag(wanted: &str, tag: &str) -> bool {
    let mut subtags = wanted.trim().split(['-', '_', '.', '@']);
    tag.split('-').all(|own| subtags.next().is_some_and(|subtag| subtag.eq_ignore_ascii_case(own)))
}

fn compare_with_joined<'a>(stored: &str, pieces: impl Iterator<Item = &'a str>) -> Ordering {
    let mut rest = stored.as_bytes();
    for piece in pieces {
        match rest.strip_prefix(piece.as_bytes()) {
            Some(after) => rest = after,
            None => return rest.cmp(piece.as_bytes()),
        }
    }
    rest.len().cmp(&0)
}
