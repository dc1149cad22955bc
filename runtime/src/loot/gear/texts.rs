//! What players read about a piece of gear, and where in its catalog each text comes from.

use std::fmt;

use super::Gear;

/// A text of a catalog, with the path to its authored field, by which a locale finds its translation.
#[derive(Default)]
pub(crate) struct CatalogText<'a> {
    pub list: &'static str,
    /// For an affix.
    pub pool: Option<&'a str>,
    pub id: &'a str,
    pub field: &'static str,
    pub text: &'a str,
}

fn text<'a>(list: &'static str, id: &'a str, field: &'static str, text: &'a str) -> CatalogText<'a> {
    CatalogText { list, pool: None, id, field, text }
}

fn first_word<'a>(mut words: impl Iterator<Item = CatalogText<'a>>) -> CatalogText<'a> {
    words.find(|word| !word.text.is_empty()).unwrap_or_default()
}

impl Gear {
    /// A unique's own name, or else a generated one: maker, rarity word, first part word, first prefix, base name,
    /// first suffix. It is put together only when it is formatted.
    pub fn name(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            if let Some(name) = self.unique_name() {
                return f.write_str(name.text);
            }
            let mut words = self.name_words().into_iter().map(|word| word.text).filter(|word| !word.is_empty());
            f.write_str(words.next().unwrap_or_default())?;
            words.try_for_each(|word| write!(f, " {word}"))
        })
    }

    /// Text for a tooltip: its unique's, or else its base's. It may be empty.
    pub fn description(&self) -> &str {
        self.description_text().text
    }

    pub(crate) fn unique_name(&self) -> Option<CatalogText<'_>> {
        self.unique_record().map(|unique| text("uniques", &unique.id, "name", &unique.name))
    }

    /// In the order that `name` has them. A word that the gear lacks is empty.
    pub(crate) fn name_words(&self) -> [CatalogText<'_>; 6] {
        let catalog = &*self.catalog.0;
        let (rarity, base) = (&catalog.rarities[self.rarity_index()], self.base_record());
        let affixes = self.rolled_affixes().map(|affix| {
            let pool = catalog.pools.get(usize::from(affix.record.pool.to_native()));
            (pool.map(|pool| pool.id.as_str()), affix.record)
        });
        [
            first_word(self.choices.maker(catalog).into_iter().map(|it| text("makers", &it.id, "name", &it.name))),
            text("rarities", &rarity.id, "word", &rarity.word),
            first_word(self.choices.parts(catalog).flatten().map(|it| text("parts", &it.id, "word", &it.word))),
            first_word(
                affixes.clone().map(|(pool, it)| CatalogText { pool, ..text("pools", &it.id, "prefix", &it.prefix) }),
            ),
            text("bases", &base.id, "name", &base.name),
            first_word(affixes.map(|(pool, it)| CatalogText { pool, ..text("pools", &it.id, "suffix", &it.suffix) })),
        ]
    }

    pub(crate) fn description_text(&self) -> CatalogText<'_> {
        match self.unique_record() {
            Some(unique) if !unique.details.description.is_empty() => {
                text("uniques", &unique.id, "description", &unique.details.description)
            }
            _ => text("bases", &self.base_record().id, "description", self.carried().description()),
        }
    }
}
