//! Items and the tables that drop them.

pub mod alias;
pub mod currencies;
pub mod equipment;
mod gates;
pub mod gear_catalogs;
pub mod inputs;
pub mod items;
pub mod loot_tables;
pub mod pity_counters;

use std::fmt::Display;

use foldhash::HashMap;
use fwc_runtime::loot::format::{ArchivedRenames, NameRecord, Renames};
use fwc_runtime::{Bundle, Handle};
use fwc_schemas::IndexMap;

pub use crate::combat::{check_unrepeated, link_all};
use crate::diagnostics::codes::{DUPLICATE_ID, INVALID_ID, OUT_OF_RANGE};
use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<equipment::ItemKinds>(),
        row::<equipment::EquipmentSlots>(),
        row::<items::Items>(),
        row::<currencies::Currencies>(),
        row::<inputs::LootInputs>(),
        row::<gear_catalogs::GearCatalogs>(),
        row::<pity_counters::PityCounters>(),
        row::<loot_tables::LootTables>(),
    ],
    codes: &[equipment::CODES, items::CODES, gear_catalogs::CODES, loot_tables::CODES],
};

// What content may ask for is what the records have room for.
const _: () = {
    use fwc_runtime::loot::format as stored;
    use fwc_schemas::loot as authored;
    assert!(authored::MAX_SLOTS == stored::MAX_SLOTS && authored::MAX_SMALL_COUNT == stored::MAX_SMALL_COUNT);
    assert!(
        authored::MAX_DRAWN_AFFIXES == stored::MAX_DRAWN_AFFIXES && authored::MAX_UNIQUE_AFFIXES == stored::MAX_AFFIXES
    );
    assert!(authored::MAX_AFFIX_STATS == stored::MAX_AFFIX_STATS);
};

/// Reports a pair of fields that should bound a range, when the second is below the first.
pub fn check_ascending<T: PartialOrd + Display>(low: (&str, T), high: (&str, T), at: Place, cx: &mut Context) {
    if high.1 < low.1 {
        let message = format!("`{}` must be at least `{}`, which is {}, but is {}", high.0, low.0, low.1, high.1);
        cx.error(OUT_OF_RANGE, at.field(high.0), message);
    }
}

/// Lowers each of a definition's own members. Saves name them, so their ids follow the rule for all ids.
pub fn members<'a, T, R>(
    members: &'a IndexMap<String, T>,
    at: Place<'a>,
    cx: &mut Context,
    mut lower: impl FnMut(&'a str, &'a T, Place<'a>, &mut Context) -> R,
) -> Vec<R> {
    let lower = |(id, member): (&'a String, _)| {
        let at = at.field(id);
        check_id(id, at.key(), cx);
        lower(id, member, at, cx)
    };
    members.iter().map(lower).collect()
}

/// Holds a member's id to the rule for all ids.
pub fn check_id(id: &str, at: Place, cx: &mut Context) {
    if id.trim().is_empty() || id.contains(char::is_control) {
        cx.error(INVALID_ID, at, "an id must not be blank or contain a control character");
    }
}

/// Each of a definition's own members, as its id, its `was` and its place.
pub fn former_ids<'a, T>(
    members: &'a IndexMap<String, T>,
    at: Place<'a>,
    was: fn(&T) -> &Vec<String>,
) -> impl Iterator<Item = (&'a str, &'a [String], Place<'a>)> + Clone {
    members.iter().map(move |(id, member)| (id.as_str(), was(member).as_slice(), at.field(id)))
}

/// Checks that each former id leads to just one member.
pub fn renames<'a>(
    members: impl Iterator<Item = (&'a str, &'a [String], Place<'a>)> + Clone,
    cx: &mut Context,
) -> Renames {
    let mut taken: HashMap<_, _> = members.clone().map(|(id, _, at)| (id, at.key())).collect();
    let mut renames = Vec::new();
    for (id, was, at) in members {
        for (index, former) in was.iter().enumerate() {
            let at = at.field("was").index(index);
            if let Some(first) = taken.insert(former, at) {
                cx.error(DUPLICATE_ID, at, format!("the former id {former:?} is already taken"))
                    .also(first, "it is used here");
            }
            renames.push((former.clone(), id.into()));
        }
    }
    Renames(renames)
}

/// A member's `was`, as its source spells it.
pub fn describe_formers(renames: &ArchivedRenames, id: &str) -> Json {
    renames.formers(id).collect()
}

pub fn name_record(name: &Option<String>) -> NameRecord {
    NameRecord(name.clone().unwrap_or_default())
}

/// For `describe`, whose handles and links all come from the bundle that it describes.
pub fn id_of<K: fwc_runtime::Kind>(bundle: &Bundle, handle: Handle<K>) -> &str {
    bundle.id(handle).unwrap_or_default()
}

pub fn id_at<K: fwc_runtime::Kind>(bundle: &Bundle, link: Link<K>) -> &str {
    bundle.handle_at::<K>(link.index()).map_or("", |handle| id_of(bundle, handle))
}

pub fn get_at<K: fwc_runtime::Kind>(bundle: &Bundle, link: Link<K>) -> Option<K> {
    bundle.get(bundle.handle_at(link.index())?).ok()
}
