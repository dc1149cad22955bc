//! Checks a catalog's pools and uniques, and gathers their affixes into one list.

use foldhash::HashMap;
use fwc_runtime::loot::format::{AffixRecord, NO_MEMBER, PoolRecord, RollOperation, RollRecord, Run, UniqueRecord};
use fwc_schemas::combat::{DoseDef, StatDef, StatusDef};
use fwc_schemas::loot::{AffixDef, AffixRoll, GearCatalogDef, MAX_LEVEL, UniqueDef};
use fwc_schemas::{IndexMap, Ref, RefMap};

use super::lower::shown_name;
use super::stats::Stats;
use super::weights::Weights;
use super::{BAD_AFFIX, position};
use crate::combat::statuses::lower_dose;
use crate::diagnostics::codes::{DUPLICATE_ID, LIMIT_EXCEEDED, OUT_OF_RANGE, WRONG_LENGTH};
use crate::loot::equipment::lower_details;
use crate::loot::loot_tables::NEVER_DROPS;
use crate::loot::{alias, check_ascending, former_ids, members, renames};
use crate::prelude::*;

/// What a weapon can take besides its own. Drawn affixes cannot bring more.
const MAX_UNIQUE_STATUSES: usize = 16;

pub struct Affixes<'a> {
    def: &'a GearCatalogDef,
    stats: &'a Stats<'a>,
    weights: &'a Weights,
    pub records: Vec<AffixRecord>,
    pub groups: IndexMap<&'a str, ()>,
    /// Where each affix of the pools is written.
    places: HashMap<&'a str, Place<'a>>,
}

/// The fields that the affixes of pools and of uniques share.
struct Effect<'a> {
    stat: Option<&'a Ref<StatDef>>,
    roll: Option<AffixRoll>,
    stats: &'a RefMap<StatDef, AffixRoll>,
    statuses: &'a RefMap<StatusDef, DoseDef>,
}

impl<'a> Affixes<'a> {
    pub fn new(def: &'a GearCatalogDef, stats: &'a Stats<'a>, weights: &'a Weights) -> Self {
        Self { def, stats, weights, records: Vec::new(), groups: IndexMap::new(), places: HashMap::default() }
    }

    pub fn pool(
        &mut self,
        id: &str,
        def: &'a IndexMap<String, AffixDef>,
        at: Place<'a>,
        cx: &mut Context,
    ) -> PoolRecord {
        if def.is_empty() {
            cx.error(WRONG_LENGTH, at, format!("pool {id:?} has no affixes"));
        }
        let (pool, first) = (self.def.pools.get_index_of(id).unwrap_or(0), self.records.len());
        let affixes = members(def, at, cx, |id, affix, at, cx| self.pooled_affix(id, affix, pool, at, cx));
        self.records.extend(affixes);
        let weights = self.weights.affixes[first..self.records.len()].iter().copied();
        PoolRecord { id: id.into(), weight: weights.clone().sum(), affix_draw: alias::table((first..).zip(weights)) }
    }

    pub fn unique(&mut self, id: &str, def: &'a UniqueDef, at: Place<'a>, cx: &mut Context) -> UniqueRecord {
        let affixes = members(&def.affixes, at.field("affixes"), cx, |id, affix, at, cx| {
            let effect =
                Effect { stat: affix.stat.as_ref(), roll: affix.roll, stats: &affix.stats, statuses: &affix.statuses };
            self.affix(id, &effect, at, cx)
        });
        let statuses: usize = affixes.iter().map(|affix| affix.statuses.len()).sum();
        if statuses > MAX_UNIQUE_STATUSES {
            let message = format!("unique {id:?} applies {statuses} statuses, and the limit is {MAX_UNIQUE_STATUSES}");
            cx.error(LIMIT_EXCEEDED, at.field("affixes"), message);
        }
        let start = self.records.len() as u32;
        self.records.extend(affixes);
        let (min_level, max_level) = levels(def.min_level, def.max_level, at, cx);
        UniqueRecord {
            id: id.into(),
            name: shown_name(&def.name, id, at, cx),
            details: lower_details(&def.description, &def.tags, &def.price, def.required_level, at, cx),
            base: position(&self.def.bases, "base", &def.base, at.field("base"), cx).unwrap_or(0) as u16,
            rarity: position(&self.def.rarities, "rarity", &def.rarity, at.field("rarity"), cx).unwrap_or(0) as u16,
            weight: self.weights.uniques[self.def.uniques.get_index_of(id).unwrap_or(0)],
            min_level,
            max_level,
            affixes: Run { start, end: self.records.len() as u32 },
            affix_renames: renames(former_ids(&def.affixes, at.field("affixes"), |affix| &affix.was), cx),
        }
    }

    fn pooled_affix(
        &mut self,
        id: &'a str,
        def: &'a AffixDef,
        pool: usize,
        at: Place<'a>,
        cx: &mut Context,
    ) -> AffixRecord {
        if let Some(first) = self.places.insert(id, at) {
            cx.error(DUPLICATE_ID, at.key(), format!("affix {id:?} is in two pools"))
                .also(first.key(), "first here")
                .help("saves name an affix by its id alone, so give each its own");
        }
        let (min_level, max_level) = levels(def.min_level, def.max_level, at, cx);
        let top_level = self.def.max_level.unwrap_or(MAX_LEVEL);
        if min_level > top_level {
            cx.warning(NEVER_DROPS, at.field("min_level"), format!("affix {id:?} can never drop"))
                .label(format!("the catalog's `max_level` is {top_level}"));
        }
        let effect = Effect { stat: def.stat.as_ref(), roll: def.roll, stats: &def.stats, statuses: &def.statuses };
        AffixRecord {
            prefix: def.prefix.trim().into(),
            suffix: def.suffix.trim().into(),
            pool: pool as u16,
            group: def.group.as_ref().map_or(NO_MEMBER, |group| self.groups.insert_full(group, ()).0 as u16),
            min_level,
            max_level,
            required_level: def.required_level.unwrap_or(1),
            ..self.affix(id, &effect, at, cx)
        }
    }

    /// An affix with no rules on when it is drawn.
    fn affix(&self, id: &str, effect: &Effect, at: Place, cx: &mut Context) -> AffixRecord {
        let mut rolls = Vec::new();
        match (effect.stat, effect.roll) {
            (Some(_), _) | (_, Some(_)) if !effect.stats.is_empty() => {
                cx.error(BAD_AFFIX, at.field("stats"), "an affix takes `stat` and `roll`, or `stats`, but not both")
                    .help("move the one stat into `stats`");
            }
            (Some(stat), Some(roll)) => rolls.push(self.roll(stat, at.field("stat"), roll, at.field("roll"), cx)),
            (Some(_), None) => _ = cx.error(BAD_AFFIX, at.field("stat"), "`stat` needs a `roll` beside it"),
            (None, Some(_)) => _ = cx.error(BAD_AFFIX, at.field("roll"), "`roll` needs a `stat` beside it"),
            (None, None) if effect.stats.is_empty() && effect.statuses.is_empty() => {
                cx.error(BAD_AFFIX, at.key(), format!("affix {id:?} does nothing"))
                    .help("give it `stat` and `roll`, `stats`, or `statuses`");
            }
            (None, None) => {
                for (stat, roll) in effect.stats.iter() {
                    let at = at.field("stats").field(stat.id());
                    rolls.push(self.roll(stat, at.key(), *roll, at, cx));
                }
            }
        }
        let statuses = effect.statuses.iter();
        let statuses =
            statuses.map(|(status, dose)| lower_dose(status, dose, at.field("statuses").field(status.id()), cx));
        AffixRecord {
            id: id.into(),
            prefix: String::new(),
            suffix: String::new(),
            rolls,
            statuses: statuses.collect(),
            pool: NO_MEMBER,
            group: NO_MEMBER,
            min_level: 1,
            max_level: u32::MAX,
            required_level: 1,
        }
    }

    fn roll(&self, stat: &Ref<StatDef>, stat_at: Place, roll: AffixRoll, at: Place, cx: &mut Context) -> RollRecord {
        let (operation, min, max, step) = match roll {
            AffixRoll::Add { min, max, step } => (RollOperation::Add, min.0, max.0, step),
            AffixRoll::Multiply { min, max, step } => (RollOperation::Multiply, min.0, max.0, step),
            AffixRoll::MultiplyWearer { min, max, step } => (RollOperation::MultiplyWearer, min.0, max.0, step),
        };
        check_ascending(("min", min), ("max", max), at, cx);
        let steps = step.map_or(0, |step| count_steps(min, max, step.0, at.field("step"), cx));
        RollRecord { stat: self.stats.position(stat, stat_at, cx).unwrap_or(0) as u16, operation, steps, min, max }
    }
}

fn levels(min: Option<u32>, max: Option<u32>, at: Place, cx: &mut Context) -> (u32, u32) {
    let (min, max) = (min.unwrap_or(1), max.unwrap_or(u32::MAX));
    check_ascending(("min_level", min), ("max_level", max), at, cx);
    (min, max)
}

fn count_steps(min: f64, max: f64, step: f64, at: Place, cx: &mut Context) -> u32 {
    /// An affix with several stats rolls each to 16 bits, and every value must be possible.
    const MAX_STEPS: f64 = 10_000.0;
    let steps = (max - min) / step;
    if steps > MAX_STEPS {
        cx.error(LIMIT_EXCEEDED, at, format!("there are over {MAX_STEPS} steps from {min} to {max}"))
            .help("leave `step` out, and round the stat with `decimals`");
    } else if min < max && ((steps - steps.round()).abs() > 1e-6 || steps < 0.5) {
        cx.error(OUT_OF_RANGE, at, format!("steps of {step} from {min} do not land on {max}"));
    }
    steps.round() as u32
}
