//! A generated gear name, with its words translated and in the locale's order.

use std::fmt;

use super::Locale;
use super::format::{ArchivedNameOrder, NAME_ORDER_FIELD};
use super::texts::key;
use crate::loot::{CatalogText, Gear, GearCatalog};
use crate::progression::Belonging;

impl Locale {
    /// As [`Gear::name`], with each word translated and in this locale's order. It is put together only when it
    /// is formatted.
    pub fn gear_name(&self, gear: &Gear) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if let Some(name) = gear.unique_name() {
                return f.write_str(self.gear_text(gear, &name));
            }
            let words = gear.name_words().map(|word| self.gear_text(gear, &word));
            match self.name_order(gear.catalog()) {
                None => write_words(f, words.into_iter().map(|word| [" ", "", word, ""])),
                Some(order) => {
                    let places = order.words.iter();
                    write_words(f, places.map(|it| [&it.separator, &it.before, words[usize::from(it.word)], &it.after]))
                }
            }
        })
    }

    /// The name of an item or a piece of gear in an inventory.
    pub fn belonging_name(&self, belonging: &Belonging) -> impl fmt::Display {
        fmt::from_fn(move |f| match belonging {
            Belonging::Item(item) => f.write_str(self.name(item)),
            Belonging::Gear(gear) => write!(f, "{}", self.gear_name(gear)),
        })
    }

    pub(super) fn gear_text<'a>(&'a self, gear: &Gear, text: &CatalogText<'a>) -> &'a str {
        let &CatalogText { list, pool, id, field, text } = text;
        let catalog = gear.catalog().id();
        match pool {
            _ if text.is_empty() => "",
            Some(pool) => self.translate(key::<GearCatalog>(catalog, &[list, pool, id, field]), text),
            None => self.translate(key::<GearCatalog>(catalog, &[list, id, field]), text),
        }
    }

    fn name_order(&self, catalog: &GearCatalog) -> Option<&ArchivedNameOrder> {
        let key = self.position(key::<GearCatalog>(catalog.id(), &[NAME_ORDER_FIELD]))?;
        self.chain().find_map(|locale| {
            let index = locale.name_orders.binary_search_by_key(&key, |order| order.key.to_native() as usize);
            locale.name_orders.get(index.ok()?)
        })
    }
}

/// Each place is a separator, the text before a word, the word, and the text after it.
fn write_words<'a>(f: &mut fmt::Formatter, places: impl Iterator<Item = [&'a str; 4]>) -> fmt::Result {
    let mut is_first = true;
    let mut separator = "";
    for [own_separator, before, word, after] in places {
        // In `{maker} {prefix}-{base}`, the base takes over the space of a prefix that is left out.
        if !own_separator.is_empty() {
            separator = own_separator;
        }
        if !word.is_empty() {
            write!(f, "{}{before}{word}{after}", if is_first { "" } else { separator })?;
            is_first = false;
            separator = "";
        }
    }
    Ok(())
}
