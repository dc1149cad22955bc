//! Items and the tables that drop them.

pub mod alias;
pub mod currencies;
mod gates;
pub mod items;
pub mod loot_tables;
pub mod pity_counters;

use std::fmt::Display;

use foldhash::HashMap;
use fwc_runtime::{Bundle, Handle};

use crate::diagnostics::codes::{DUPLICATE_KEY, OUT_OF_RANGE};
use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<items::Items>(),
        row::<currencies::Currencies>(),
        row::<pity_counters::PityCounters>(),
        row::<loot_tables::LootTables>(),
    ],
    codes: &[items::CODES, loot_tables::CODES],
};

/// Reports a pair of fields that should bound a range, when the second is below the first.
fn check_ascending<T: PartialOrd + Display>(low: (&str, T), high: (&str, T), at: Place, cx: &mut Context) {
    if high.1 < low.1 {
        let message = format!("`{}` must be at least `{}`, which is {}, but is {}", high.0, low.0, low.1, high.1);
        cx.error(OUT_OF_RANGE, at.field(high.0), message);
    }
}

/// Reports each id that a list has already named.
pub fn check_unrepeated<'a>(ids: impl IntoIterator<Item = &'a str>, at: Place, cx: &mut Context) {
    let mut firsts = HashMap::default();
    for (index, id) in ids.into_iter().enumerate() {
        let first = *firsts.entry(id).or_insert(index);
        if first != index {
            cx.error(DUPLICATE_KEY, at.index(index), format!("{id:?} is listed twice"))
                .also(at.index(first), "first here");
        }
    }
}

/// For `describe`, whose handles and links all come from the bundle that it describes.
pub fn id_of<K: fwc_runtime::Kind>(bundle: &Bundle, handle: Handle<K>) -> &str {
    bundle.id(handle).unwrap_or_default()
}

pub fn id_at<K: fwc_runtime::Kind>(bundle: &Bundle, link: Link<K>) -> &str {
    bundle.handles::<K>().nth(link.index()).map_or("", |handle| id_of(bundle, handle))
}
