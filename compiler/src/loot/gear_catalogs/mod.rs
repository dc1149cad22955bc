//! Gear catalogs: checked, flattened, and proved to roll only valid weapons.

mod affixes;
mod describe;
mod lower;
mod pins;
mod proof;
mod stats;
mod usage;
mod weights;

use std::collections::BTreeSet;

use fwc_runtime::loot::GearCatalog;
use fwc_runtime::loot::format::{DENSE_STATS, GearCatalogRecord, StatChange, Weighted};
use fwc_schemas::IndexMap;
use fwc_schemas::loot::GearCatalogDef;
pub use pins::{PinIds, lower_pins};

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
    /// An affix must have `stat` with `roll`, or `stats`, or `statuses`. It cannot have both of the first two.
    BAD_AFFIX = "bad-affix";
    /// No part fits a slot, no maker makes a base, a rarity of uniques has no lower rarity to fall back to, or no gear
    /// could have all the pins of a drop.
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

    /// Each member changes each dense stat, and each sort of slot may draw from every part.
    fn baked_bytes(def: &GearCatalogDef) -> usize {
        let (parts, bases, makers) = (def.parts.len(), def.bases.len(), def.makers.len());
        let slots: BTreeSet<_> = def.bases.values().flat_map(|base| base.slots.values()).collect();
        (parts + bases + makers) * def.stats.len().min(DENSE_STATS) * size_of::<StatChange>()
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

/// A member that changes stats, by its position.
#[derive(Clone, Copy)]
enum Source {
    Maker(usize),
    Part(usize),
    Affix(usize),
}

impl<'a> Lowered<'a> {
    /// What sort of member it is, and its id.
    fn name_of(&self, source: Source) -> (&'static str, &'a str) {
        match source {
            Source::Maker(maker) => ("maker", &self.record.makers[maker].id),
            Source::Part(part) => ("part", &self.record.parts[part].id),
            Source::Affix(affix) => ("affix", &self.record.affixes[affix].id),
        }
    }

    fn affix_place(&self, affix: usize) -> Place<'a> {
        let record = &self.record.affixes[affix];
        let mut uniques = self.record.uniques.iter();
        match uniques.find(|unique| (unique.affixes.start..unique.affixes.end).contains(&(affix as u32))) {
            Some(unique) => self.at.field("uniques").field(&unique.id).field("affixes").field(&record.id),
            None => self.at.field("pools").field(&self.record.pools[usize::from(record.pool)].id).field(&record.id),
        }
    }

    /// Where a member says what it does to a stat.
    fn change_place(&self, source: Source, stat: usize) -> Place<'a> {
        let (id, stat) = (self.name_of(source).1, self.stats[stat]);
        match source {
            Source::Maker(_) => self.at.field("makers").field(id).field("modifiers").field(stat),
            Source::Part(_) => self.at.field("parts").field(id).field("modifiers").field(stat),
            Source::Affix(affix) if self.record.affixes[affix].rolls.len() == 1 => {
                self.affix_place(affix).field("roll")
            }
            Source::Affix(affix) => self.affix_place(affix).field("stats").field(stat),
        }
    }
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
