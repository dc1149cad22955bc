//! The rolls of one base among which its best weapon, or its worst, is found.
//!
//! Which roll is best depends on the fight: a heavy barrel wins one, and a light one another. But a roll that another
//! equals or beats in every number wins no plain fight (for the rest, see `variants`). So the choices of a roll are
//! made one at a time, and after each only the partial rolls that no other beats are kept.
//! Every result is a roll that the catalog can make.

use std::collections::BTreeMap;

use super::changes::StatChange;
use super::choices::{Choices, Fractions, MIDDLE};
use super::families::Family;
use super::search::End;
use super::{Gear, GearCatalog, PinnedCatalog};
use crate::combat::WeaponNumber;
use crate::loot::format::{ArchivedChanges, ArchivedRollOperation, ArchivedRollRecord, NO_MEMBER, Pins};

/// The numbers that bear on a fight, each with 1 if more is better and -1 if less is.
const NUMBERS: [(WeaponNumber, f64); 8] = [
    (WeaponNumber::Damage, 1.0),
    (WeaponNumber::Pellets, 1.0),
    (WeaponNumber::RoundsPerMinute, 1.0),
    (WeaponNumber::Capacity, 1.0),
    (WeaponNumber::Reload, -1.0),
    (WeaponNumber::Spread, -1.0),
    (WeaponNumber::Range, 1.0),
    (WeaponNumber::Speed, 1.0),
];

/// What each sort of fight asks for: a weight on the logarithm of each of `NUMBERS`, and on the count of statuses.
/// When too many rolls are unbeaten, those that do best by each of these are kept.
const STYLES: [([f64; 8], f64); 7] = [
    ([1.0, 1.0, 1.0, 0.01, 0.01, 0.01, 0.001, 0.001], 0.01), // A short burst.
    ([1.0, 1.0, 0.001, 0.001, 0.001, 0.001, 0.001, 0.001], 0.001), // One shot.
    ([1.0, 1.0, 0.6, 0.4, 0.4, 0.01, 0.001, 0.001], 0.01),   // A long fight.
    ([1.0, 1.0, 1.0, 0.1, 0.1, 2.0, 0.01, 0.2], 0.01),       // A small, far target.
    ([0.1, 0.1, 0.1, 0.01, 0.01, 0.1, 100.0, 10.0], 0.01),   // The edge of its range.
    ([0.3, 0.3, 1.0, 0.01, 0.01, 0.01, 0.001, 0.001], 0.01), // A target that caps damage.
    ([1.0, 1.0, 1.0, 0.1, 0.1, 0.1, 0.001, 0.001], 10.0),    // A target that only statuses harm.
];

const MAX_UNBEATEN: usize = 32;
const KEPT_OF_TOO_MANY: usize = 2 * STYLES.len();

impl PinnedCatalog {
    /// The rolls that no other equals or beats, toward the strong or the weak `end`, in their statuses and in all of
    /// these `numbers`. Past 32 of them it keeps some that suit each sort of fight. It is empty unless a base with a
    /// weapon is pinned. With no `level` it looks at every level. For the `reversed` numbers it seeks the other
    /// end. Allocates.
    #[doc(hidden)]
    pub fn extreme_weapons(
        &self,
        end: End,
        numbers: &[WeaponNumber],
        reversed: &[WeaponNumber],
        level: Option<u32>,
    ) -> Vec<Gear> {
        let record = &*self.catalog.0;
        let Some(base) = self.pins.base().filter(|base| record.bases[*base].weapon.is_some()) else {
            return Vec::new();
        };
        let mut axes = Vec::new();
        for (stat, number) in record.stats.iter().enumerate().filter_map(|(stat, it)| Some((stat, it.weapon.as_ref()?)))
        {
            let number = WeaponNumber::ALL[usize::from(*number)];
            if let Some(place) = NUMBERS.iter().position(|(known, _)| *known == number)
                && numbers.contains(&number)
                && record.bases[base].changes.gives(stat)
            {
                let turn = if reversed.contains(&number) { -1.0 } else { 1.0 };
                axes.push(Axis { stat, place, sign: NUMBERS[place].1 * sign(end) * turn });
            }
        }
        let search = Search { catalog: &self.catalog, pins: self.pins, base, end, axes };
        let mut unbeaten = Vec::new();
        for level in level.map_or_else(|| search.levels(), |level| vec![record.gear_level(level, 0)]) {
            for family in record.families(self.pins, level) {
                for roll in search.rolls(&family, level) {
                    search.keep(&mut unbeaten, roll);
                }
            }
        }
        unbeaten.into_iter().map(|roll| Gear::from_choices(self.catalog.clone(), roll.choices)).collect()
    }
}

fn sign(end: End) -> f64 {
    if end == End::Highest { 1.0 } else { -1.0 }
}

/// A stat that sets one of the numbers.
struct Axis {
    stat: usize,
    /// In `NUMBERS`.
    place: usize,
    /// 1 if more of it is further toward the end that is sought, and otherwise -1.
    sign: f64,
}

#[derive(Clone, Copy)]
struct Roll {
    choices: Choices,
    /// By place in `NUMBERS`.
    totals: [StatChange; NUMBERS.len()],
    /// A bit for each of its affixes that has statuses. Affixes 128 apart share one.
    statuses: u128,
}

struct Search<'a> {
    catalog: &'a GearCatalog,
    pins: Pins,
    base: usize,
    end: End,
    axes: Vec<Axis>,
}

impl Search<'_> {
    /// The levels that no other equals or beats, in its factor and in the useful affixes and uniques that it allows.
    fn levels(&self) -> Vec<u32> {
        let record = &*self.catalog.0;
        let base = &record.bases[self.base];
        let pools = base.pools.iter().flat_map(|pool| record.pools[usize::from(pool.to_native())].affix_draw.iter());
        let affixes = pools.map(|entry| entry.value()).filter(|affix| self.is_useful(*affix));
        let affixes = affixes.map(|affix| [record.affixes[affix].min_level, record.affixes[affix].max_level]);
        let uniques = base.uniques.iter().map(|unique| &record.uniques[usize::from(unique.to_native())]);
        let spans = affixes.chain(uniques.map(|unique| [unique.min_level, unique.max_level]));
        let mut spans: Vec<_> = spans.map(|span| span.map(|level| record.gear_level(level.into(), 0))).collect();
        spans.sort_unstable();
        spans.dedup();

        let points = record.level_scale.iter().map(|point| record.gear_level(point.level.into(), 0));
        let mut all: Vec<_> =
            points.chain([1, self.catalog.max_level()]).chain(spans.iter().flatten().copied()).collect();
        all.sort_unstable();
        all.dedup();
        if let Some(unique) = self.pins.unique().map(|unique| &record.uniques[unique])
            && all.iter().any(|level| unique.is_drawn_at(*level))
        {
            all.retain(|level| unique.is_drawn_at(*level));
        }
        let covers = |a: &u32, b: &u32| {
            let gain = record.level_factor(*a) - record.level_factor(*b);
            self.axes.iter().all(|axis| !record.stats[axis.stat].by_level || axis.sign * gain >= 0.0)
                && spans.iter().all(|[first, last]| (first..=last).contains(&a) || !(first..=last).contains(&b))
        };
        let mut levels = Vec::new();
        for level in all {
            keep_if_unbeaten(&mut levels, level, covers);
        }
        levels
    }

    /// The unbeaten rolls of a family, and some others. Their totals are their final stats.
    fn rolls(&self, family: &Family, level: u32) -> Vec<Roll> {
        let record = &*self.catalog.0;
        let mut rolls = self.bodies(family, level);
        if family.unique.is_some() {
            for roll in &mut rolls {
                *roll = family.affixes.iter().fold(*roll, |roll, affix| self.with_affix(roll, *affix));
            }
        } else {
            rolls = self.with_drawn_affixes(rolls, family);
        }
        for roll in &mut rolls {
            let gear = Gear::from_choices(self.catalog.clone(), roll.choices);
            for axis in &self.axes {
                let stat = self.catalog.bundle().handle(record.stats[axis.stat].stat);
                roll.totals[axis.place] = StatChange::adding(gear.stat(stat).unwrap_or_default());
            }
        }
        rolls
    }

    /// With a maker and parts.
    fn bodies(&self, family: &Family, level: u32) -> Vec<Roll> {
        let record = &*self.catalog.0;
        let base = &record.bases[self.base];
        let mut bare =
            Roll { choices: Choices::at_level(level), totals: [StatChange::NONE; NUMBERS.len()], statuses: 0 };
        bare.choices.base = self.base as u16;
        bare.choices.rarity = family.rarity as u16;
        bare.choices.unique = family.unique.map_or(NO_MEMBER, |unique| unique as u16);
        for axis in &self.axes {
            let by_rarity = record.stats[axis.stat].by_rarity;
            let scale = if by_rarity { record.rarities[family.rarity].stat_scale.into() } else { 1.0 };
            bare.totals[axis.place].add = base.changes.of(axis.stat).add * scale;
        }

        let mut rolls = Vec::new();
        for maker in record.makers_of(self.base, self.pins) {
            let mut roll = self.changed(bare, &record.makers[maker].changes);
            roll.choices.maker = maker as u16;
            self.keep(&mut rolls, roll);
        }
        for (position, slot) in base.slots.iter().enumerate() {
            for earlier in std::mem::take(&mut rolls) {
                for part in record.part_draws[slot.part_draw.to_native() as usize].iter().map(|entry| entry.value()) {
                    let mut roll = self.changed(earlier, &record.parts[part].changes);
                    roll.choices.parts[position] = part as u16;
                    self.keep(&mut rolls, roll);
                }
            }
        }
        rolls
    }

    fn with_drawn_affixes(&self, bodies: Vec<Roll>, family: &Family) -> Vec<Roll> {
        let record = &*self.catalog.0;
        let rarity = &record.rarities[family.rarity];
        let count = |roll: &Roll| roll.choices.affix_positions().len();
        let (mut bearing, idle): (Vec<usize>, Vec<usize>) = family.affixes.iter().partition(|it| self.bears(**it));
        bearing.sort_by_key(|affix| record.affixes[*affix].group.to_native());

        // Only rolls with the same room left can be compared.
        let room_used = |roll: &Roll| {
            let affixes = || roll.choices.affix_positions().iter().map(|affix| &record.affixes[usize::from(*affix)]);
            let limited = |max: u8, count: usize| if max < rarity.max_affixes { count } else { 0 };
            let prefixes = limited(rarity.max_prefixes, affixes().filter(|it| !it.prefix.is_empty()).count());
            let suffixes = limited(rarity.max_suffixes, affixes().filter(|it| !it.suffix.is_empty()).count());
            [count(roll), prefixes, suffixes]
        };
        let mut by_room = BTreeMap::from([([0; 3], bodies)]);
        let share_group = |a: &usize, b: &usize| {
            record.affixes[*a].group == record.affixes[*b].group && record.affixes[*a].group != NO_MEMBER
        };
        for group in bearing.chunk_by(share_group) {
            let open = by_room.values().flatten().filter(|roll| count(roll) < rarity.max_affixes.into());
            for earlier in open.copied().collect::<Vec<_>>() {
                for affix in group.iter().filter(|affix| record.can_add_affix(&earlier.choices, **affix)) {
                    let roll = self.with_affix(earlier, *affix);
                    self.keep(by_room.entry(room_used(&roll)).or_default(), roll);
                }
            }
        }

        // A roll stops short of the rarity's fewest only when no affix is left.
        let filled = |mut roll: Roll| {
            for affix in idle.iter().chain(&bearing) {
                if count(&roll) >= rarity.min_affixes.into() {
                    break;
                }
                if record.can_add_affix(&roll.choices, *affix) {
                    roll = self.with_affix(roll, *affix);
                }
            }
            roll
        };
        let mut rolls = Vec::new();
        for roll in by_room.into_values().flatten() {
            self.keep(&mut rolls, filled(roll));
        }
        rolls
    }

    fn changed(&self, mut roll: Roll, changes: &ArchivedChanges) -> Roll {
        for axis in &self.axes {
            roll.totals[axis.place] = roll.totals[axis.place].and(changes.of(axis.stat));
        }
        roll
    }

    /// With each of its values at the end that is sought.
    fn with_affix(&self, mut roll: Roll, position: usize) -> Roll {
        let affix = &self.catalog.0.affixes[position];
        roll.choices.push_affix(position, Fractions::new(affix, |value| self.fraction(value)));
        for value in affix.rolls.iter() {
            if let Some(axis) = self.axis(value) {
                roll.totals[axis.place] = roll.totals[axis.place].and(value.change(self.fraction(value)));
            }
        }
        roll.statuses |= u128::from(!affix.statuses.is_empty()) << (position % 128);
        roll
    }

    fn axis(&self, value: &ArchivedRollRecord) -> Option<&Axis> {
        let is_own = value.operation != ArchivedRollOperation::MultiplyWearer;
        self.axes.iter().find(|axis| is_own && axis.stat == value.stat())
    }

    fn fraction(&self, value: &ArchivedRollRecord) -> f64 {
        match self.axis(value) {
            Some(axis) if value.min != value.max => axis.sign.max(0.0),
            _ => MIDDLE,
        }
    }

    /// Whether an affix makes any difference to a fight.
    fn bears(&self, affix: usize) -> bool {
        let affix = &self.catalog.0.affixes[affix];
        !affix.statuses.is_empty() || affix.rolls.iter().any(|value| self.axis(value).is_some())
    }

    /// Whether an affix takes anything toward the end that is sought.
    fn is_useful(&self, affix: usize) -> bool {
        let affix = &self.catalog.0.affixes[affix];
        let helps = |value: &ArchivedRollRecord| {
            let change = value.change(self.fraction(value));
            self.axis(value).is_some_and(|axis| axis.sign * (change.add + change.multiply - 1.0) > 0.0)
        };
        affix.rolls.iter().any(helps) || self.end == End::Highest && !affix.statuses.is_empty()
    }

    fn keep(&self, rolls: &mut Vec<Roll>, roll: Roll) {
        keep_if_unbeaten(rolls, roll, |a, b| {
            let (more, fewer) = if self.end == End::Highest { (a, b) } else { (b, a) };
            fewer.statuses & !more.statuses == 0
                && self.axes.iter().all(|axis| {
                    let (a, b) = (a.totals[axis.place], b.totals[axis.place]);
                    axis.sign * (a.add - b.add) >= 0.0 && axis.sign * (a.multiply - b.multiply) >= 0.0
                })
        });
        if rolls.len() > MAX_UNBEATEN {
            let mut rest: Vec<_> = rolls.drain(..).map(|roll| (self.scores(&roll), roll)).collect();
            for style in (0..STYLES.len()).cycle().take(KEPT_OF_TOO_MANY) {
                let best = (0..rest.len()).max_by(|a, b| rest[*a].0[style].total_cmp(&rest[*b].0[style]));
                rolls.extend(best.map(|best| rest.swap_remove(best).1));
            }
        }
    }

    fn scores(&self, roll: &Roll) -> [f64; STYLES.len()] {
        let mut logs = [0.0; NUMBERS.len()];
        for axis in &self.axes {
            let total = roll.totals[axis.place];
            logs[axis.place] = axis.sign * libm::log((total.add * total.multiply).max(1e-3));
        }
        let statuses = sign(self.end) * f64::from(roll.statuses.count_ones());
        STYLES.map(|(weights, of_statuses)| {
            weights.iter().zip(logs).map(|(weight, log)| weight * log).sum::<f64>() + of_statuses * statuses
        })
    }
}

/// Adds an item unless one that is there equals or beats it, and removes those that it beats.
fn keep_if_unbeaten<T>(items: &mut Vec<T>, item: T, covers: impl Fn(&T, &T) -> bool) {
    if !items.iter().any(|kept| covers(kept, &item)) {
        items.retain(|kept| !covers(&item, kept));
        items.push(item);
    }
}
