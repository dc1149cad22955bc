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
            let mut is_first = true;
            let mut write = |separator: &str, before: &str, word: &str, after: &str| {
                if word.is_empty() {
                    return Ok(());
                }
                let separator = if is_first { "" } else { separator };
                is_first = false;
                write!(f, "{separator}{before}{word}{after}")
            };
            match self.name_order(gear.catalog()) {
                None => words.iter().try_for_each(|word| write(" ", "", word, "")),
                Some(order) => order.words.iter().try_for_each(|place| {
                    write(&place.separator, &place.before, words[usize::from(place.word)], &place.after)
                }),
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
