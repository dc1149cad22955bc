//! Gear catalogs: checked, flattened, and proved to roll only valid weapons.

mod describe;
mod lower;
mod proof;
mod stats;
mod usage;

use std::collections::BTreeSet;

use fwc_runtime::loot::GearCatalog;
use fwc_runtime::loot::format::{Change, GearCatalogRecord, Pins, Weighted};
use fwc_schemas::loot::GearCatalogDef;
use fwc_schemas::{IndexMap, Ref};

use crate::diagnostics::codes::UNKNOWN_ID;
use crate::prelude::*;

codes! {
    /// Some roll of a gear catalog would not be a valid weapon. The message gives one such roll and
    /// the value that it reaches. Change one of its numbers, or give the stat a `min` or `max`.
    INVALID_ROLL = "invalid-roll";
    /// A catalog comes so close to an invalid weapon, in so many ways, that fwc gave up checking them
    /// all. Give the stat a `min` and `max` within the weapon's range.
    UNPROVED_ROLL = "unproved-roll";
    /// A gear stat does not suit the weapon number that it sets: the base's weapon lacks that number,
    /// the base gives it no starting value, two stats set it, or it must be whole and has decimals.
    GEAR_WEAPON_STAT = "gear-weapon-stat";
    /// No part fits a slot, no maker makes a base, or a pinned maker does not make the pinned base.
    UNROLLABLE_GEAR = "unrollable-gear";
    /// A warning: something in a gear catalog has no effect, such as a multiplier on a stat that a
    /// base never has, or a value too small for its stat's `decimals`.
    NO_GEAR_EFFECT = "no-gear-effect";
}

pub struct GearCatalogs;

impl Kind for GearCatalogs {
    type Def = GearCatalogDef;
    type Target = GearCatalog;
    type Lowered = GearCatalogRecord;

    /// Each member changes each stat, and each sort of slot may draw from every part.
    fn baked_bytes(def: &GearCatalogDef) -> usize {
        let (parts, bases, makers) = (def.parts.len(), def.bases.len(), def.makers.len());
        let slots: BTreeSet<_> = def.bases.values().flat_map(|base| base.slots.values()).collect();
        (parts + bases + makers) * def.stats.len() * size_of::<Change>()
            + (slots.len() * parts + 2 * bases * makers) * size_of::<Weighted>()
    }

    fn lower(def: &GearCatalogDef, at: Place, cx: &mut Context) -> Option<GearCatalogRecord> {
        let (record, stats) = lower::catalog(def, at, cx)?;
        let catalog = Lowered { record: &record, stats: &stats, at };
        usage::check(&catalog, cx);
        proof::check(&catalog, cx);
        Some(record)
    }

    fn link(cx: &mut Context) -> Option<Linked<GearCatalog>> {
        cx.as_lowered::<Self>()
    }

    fn describe(catalog: &GearCatalog) -> Json {
        describe::catalog(catalog)
    }
}

/// A catalog whose members are all in order, for the checks of how they combine.
struct Lowered<'a> {
    record: &'a GearCatalogRecord,
    /// The id of each of the record's stats.
    stats: &'a [&'a str],
    at: Place<'a>,
}

/// The position of one of a catalog's own members, reporting an unknown id.
pub fn position<T>(members: &IndexMap<String, T>, noun: &str, id: &str, at: Place, cx: &mut Context) -> Option<usize> {
    let position = members.get_index_of(id);
    if position.is_none() {
        cx.error(UNKNOWN_ID, at, format!("the catalog has no {noun} named {id:?}"))
            .suggest(id, members.keys().map(String::as_str));
    }
    position
}

/// The pins of a drop at `at`, whose fields are named as here.
pub fn pins(
    catalog: &Ref<GearCatalogDef>,
    [maker, base, rarity]: [Option<&str>; 3],
    at: Place,
    cx: &mut Context,
) -> Pins {
    let Some((catalog, catalog_at)) = cx.def(catalog) else { return Pins::default() };
    let maker = maker.and_then(|id| Some((id, position(&catalog.makers, "maker", id, at.field("maker"), cx)?)));
    let base = base.and_then(|id| Some((id, position(&catalog.bases, "base", id, at.field("base"), cx)?)));
    let rarity = rarity.and_then(|id| position(&catalog.rarities, "rarity", id, at.field("rarity"), cx));
    if let Some(((maker_id, maker), (base_id, _))) = maker.zip(base)
        && catalog.makers[maker].bases.as_ref().is_some_and(|made| made.iter().all(|made| made != base_id))
    {
        cx.error(UNROLLABLE_GEAR, at.field("maker"), format!("maker {maker_id:?} does not make base {base_id:?}"))
            .also(catalog_at.field("makers").field(maker_id).field("bases"), "it makes only these");
    }
    let narrow = |position: usize| position as u8;
    Pins { maker: maker.map(|it| narrow(it.1)), base: base.map(|it| narrow(it.1)), rarity: rarity.map(narrow) }
}
