//! Rolls of one base that are worth playing besides its `extremes`, since more of a number is not always better:
//! a faster gun blooms wider, and gives a burn less time. Every result is a roll that the catalog can make.

use std::collections::BTreeSet;

use super::changes::StatChange;
use super::choices::{Choices, Fractions, MIDDLE};
use super::families::Family;
use super::{Gear, GearCatalog, PinnedCatalog, RangeFinder};
use crate::combat::WeaponNumber;
use crate::loot::format::{
    ArchivedChanges, ArchivedGearCatalogRecord, ArchivedRollOperation, ArchivedRollRecord, NO_MEMBER, Pins,
};

/// Rolls that are made in search of every different one, after which there are taken to be too many.
const MAX_TRIED: usize = 4096;
/// The affixes that are tried in place of each one that a roll has.
const MAX_SWAPS: usize = 24;

#[doc(hidden)]
impl PinnedCatalog {
    /// One roll for each weapon that differs in its statuses or in these `numbers`, or `None` if there are over `most`.
    /// With no `level` it looks at every level. A base is pinned. Allocates.
    pub fn every_weapon(&self, numbers: &[WeaponNumber], level: Option<u32>, most: usize) -> Option<Vec<Gear>> {
        let variants = Variants::new(self, numbers)?;
        let (mut found, mut keys, mut tried) = (Vec::new(), BTreeSet::new(), 0);
        for level in
            level.map_or_else(|| variants.levels(), |level| Some([variants.record.gear_level(level, 0)].into()))?
        {
            for family in variants.record.families(self.pins, level) {
                let rolls = variants.every_roll(&family, level, MAX_TRIED - tried)?;
                tried += rolls.len();
                found.extend(variants.gear(rolls).filter(|gear| keys.insert(gear.weapon_key(numbers))));
                if found.len() > most {
                    return None;
                }
            }
        }
        Some(found)
    }

    /// Rolls that differ from `gear`, which has these pins, in one choice that bears on these `numbers`. Allocates.
    pub fn weapons_near(&self, gear: &Gear, numbers: &[WeaponNumber]) -> Vec<Gear> {
        let Some(variants) = Variants::new(self, numbers) else { return Vec::new() };
        variants.gear(variants.near(gear.choices)).collect()
    }

    /// A plain roll of each unique that has statuses, and one with each other affix that has them, at the first level
    /// that can drop it. Each comes with the id of that unique or affix. A base is pinned. Allocates.
    pub fn weapons_with_statuses(&self) -> Vec<(&str, Gear)> {
        let Some(variants) = Variants::new(self, &[]) else { return Vec::new() };
        let record = variants.record;
        let has_statuses = |affix: &usize| !record.affixes[*affix].statuses.is_empty();
        let affixes = (0..record.affixes.len()).filter(has_statuses).map(|affix| record.affixes[affix].min_level);
        let uniques = record.uniques.iter().filter(|it| it.affixes.range().any(|affix| has_statuses(&affix)));
        let levels = affixes.chain(uniques.map(|unique| unique.min_level));
        let levels: BTreeSet<_> = levels.map(|level| record.gear_level(level.into(), 0)).collect();

        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        for level in levels {
            for family in record.families(self.pins, level) {
                let bare = variants.bare(&family, level);
                let mut wanted = family.affixes.iter().copied().filter(has_statuses);
                if let Some(unique) = family.unique {
                    if wanted.next().is_some_and(|affix| seen.insert(affix)) {
                        let roll = family.affixes.iter().fold(bare, |roll, it| variants.with(roll, *it, MIDDLE));
                        found.push((record.uniques[unique].id.as_str(), roll));
                    }
                    continue;
                }
                for affix in wanted.filter(|affix| variants.has_room(&bare, *affix) && seen.insert(*affix)) {
                    let roll = variants.filled(variants.with(bare, affix, MIDDLE), &family.affixes);
                    found.push((record.affixes[affix].id.as_str(), roll));
                }
            }
        }
        found.into_iter().map(|(id, roll)| (id, Gear::from_choices(self.catalog.clone(), roll))).collect()
    }
}

impl Gear {
    /// Equal for rolls of one base that have the same statuses, and the same values of these `numbers`. Allocates.
    #[doc(hidden)]
    pub fn weapon_key(&self, numbers: &[WeaponNumber]) -> Vec<u64> {
        let affixes = self.choices.affix_positions().iter();
        let affixes = affixes.filter(|affix| !self.catalog.0.affixes[usize::from(**affix)].statuses.is_empty());
        let mut key: Vec<_> = affixes.map(|affix| u64::from(*affix)).collect();
        key.sort_unstable();
        if let Some((_, own)) = self.weapon() {
            key.extend(numbers.iter().filter_map(|number| own.get(*number)).map(f64::to_bits));
        }
        key
    }
}

struct Variants<'a> {
    catalog: &'a GearCatalog,
    record: &'a ArchivedGearCatalogRecord,
    pins: Pins,
    base: usize,
    /// Those that set one of the numbers.
    stats: Vec<usize>,
}

impl<'a> Variants<'a> {
    fn new(pinned: &'a PinnedCatalog, numbers: &[WeaponNumber]) -> Option<Self> {
        let record = &*pinned.catalog.0;
        let base = pinned.pins.base().filter(|base| record.bases[*base].weapon.is_some())?;
        let sets_number = |stat: &usize| {
            let number = record.stats[*stat].weapon.as_ref().map(|number| WeaponNumber::ALL[usize::from(*number)]);
            number.is_some_and(|number| numbers.contains(&number)) && record.bases[base].changes.gives(*stat)
        };
        let stats = (0..record.stats.len()).filter(sets_number).collect();
        Some(Self { catalog: &pinned.catalog, record, pins: pinned.pins, base, stats })
    }

    fn gear(&self, rolls: Vec<Choices>) -> impl Iterator<Item = Gear> {
        rolls.into_iter().map(|roll| Gear::from_choices(self.catalog.clone(), roll))
    }

    /// Each level whose gear may differ from that of the one before. `None` if there are too many.
    fn levels(&self) -> Option<BTreeSet<u32>> {
        let mut levels = RangeFinder::new(self.catalog).turning_levels();
        if let Some(last) = self.record.level_scale.last()
            && self.stats.iter().any(|stat| self.record.stats[*stat].by_level)
        {
            let last = self.record.gear_level(last.level.into(), 0);
            if last as usize > MAX_TRIED {
                return None;
            }
            levels.extend(1..=last);
        }
        Some(levels)
    }

    /// With the first maker and parts, and no affixes.
    fn bare(&self, family: &Family, level: u32) -> Choices {
        let mut roll = Choices::at_level(level);
        roll.base = self.base as u16;
        roll.rarity = family.rarity as u16;
        roll.unique = family.unique.map_or(NO_MEMBER, |unique| unique as u16);
        roll.maker = self.record.makers_of(self.base, self.pins).next().map_or(NO_MEMBER, |maker| maker as u16);
        for (part, slot) in roll.parts.iter_mut().zip(self.record.bases[self.base].slots.iter()) {
            let draw = &self.record.part_draws[slot.part_draw.to_native() as usize];
            *part = draw.first().map_or(NO_MEMBER, |entry| entry.value() as u16);
        }
        roll
    }

    /// The maker, as `None`, and then each slot, with the members that do different things there.
    fn body_options(&self) -> Vec<(Option<usize>, Vec<u16>)> {
        let record = self.record;
        let makers = record.makers_of(self.base, self.pins).map(|maker| (maker, &record.makers[maker].changes));
        let mut options = vec![(None, self.different(makers))];
        for (position, slot) in record.bases[self.base].slots.iter().enumerate() {
            let parts = record.part_draws[slot.part_draw.to_native() as usize].iter().map(|entry| entry.value());
            options.push((Some(position), self.different(parts.map(|part| (part, &record.parts[part].changes)))));
        }
        options
    }

    fn different(&self, members: impl Iterator<Item = (usize, &'a ArchivedChanges)>) -> Vec<u16> {
        let bits = |change: StatChange| [change.add, change.multiply].map(f64::to_bits);
        let key = |changes: &ArchivedChanges| Vec::from_iter(self.stats.iter().map(|stat| bits(changes.of(*stat))));
        let mut seen = BTreeSet::new();
        members.filter(|(_, changes)| seen.insert(key(changes))).map(|(member, _)| member as u16).collect()
    }

    fn every_roll(&self, family: &Family, level: u32, most: usize) -> Option<Vec<Choices>> {
        let mut rolls = vec![self.bare(family, level)];
        for &affix in family.affixes.iter().filter(|affix| family.unique.is_some() || self.bears(**affix)) {
            let open: Vec<_> = match family.unique {
                Some(_) => std::mem::take(&mut rolls),
                None => rolls.iter().copied().filter(|roll| self.has_room(roll, affix)).collect(),
            };
            if open.is_empty() {
                continue;
            }
            let values = self.every_value(affix, most.saturating_sub(rolls.len()) / open.len())?;
            for roll in open {
                rolls.extend(values.iter().map(|fractions| pushed(roll, affix, *fractions)));
            }
        }
        if family.unique.is_none() {
            for roll in &mut rolls {
                *roll = self.filled(*roll, &family.affixes);
            }
        }
        for (slot, members) in self.body_options() {
            if rolls.len() * members.len() > most {
                return None;
            }
            rolls = rolls.iter().flat_map(|roll| members.iter().map(move |it| fitted(*roll, slot, *it))).collect();
        }
        Some(rolls)
    }

    /// Each way that an affix can land. `None` if there are over `most`, as there are when it has no steps.
    fn every_value(&self, affix: usize, most: usize) -> Option<Vec<Fractions>> {
        let affix = &self.record.affixes[affix];
        let count = |value: &ArchivedRollRecord| match value.steps.to_native() as usize {
            _ if !self.varies(value) => 1,
            0 => usize::MAX,
            steps => steps.saturating_add(1),
        };
        let total = affix.rolls.iter().map(count).fold(1, usize::saturating_mul);
        let nth = |mut digits: usize| {
            Fractions::new(affix, |value| {
                let step = digits % count(value);
                digits /= count(value);
                (step as f64 + 0.5) / count(value) as f64
            })
        };
        (total <= most).then(|| (0..total).map(nth).collect())
    }

    fn near(&self, from: Choices) -> Vec<Choices> {
        let record = self.record;
        let mut rolls = Vec::new();
        for (slot, members) in self.body_options() {
            rolls.extend(members.into_iter().map(|member| fitted(from, slot, member)));
        }
        let held: Vec<_> = from.affix_positions().iter().map(|affix| usize::from(*affix)).collect();
        for &affix in held.iter().filter(|affix| record.affixes[**affix].rolls.iter().any(|it| self.varies(it))) {
            for fraction in [0.0, 1.0, 0.5, 0.25, 0.75] {
                let moved = self.fractions(affix, fraction);
                rolls.push(self.rebuilt(from, |own, fractions| Some(if own == affix { moved } else { fractions })));
            }
        }
        if from.unique != NO_MEMBER {
            return rolls;
        }
        let drawn: Vec<_> = record.candidate_affixes(self.base, from.rarity.into(), from.level).collect();
        let without = |affix: &usize| self.rebuilt(from, |own, fractions| (own != *affix).then_some(fractions));
        for rest in held.iter().map(without).chain([from]) {
            rolls.push(self.filled(rest, &drawn));
            for &affix in drawn.iter().filter(|it| self.bears(**it) && self.has_room(&rest, **it)).take(MAX_SWAPS) {
                rolls.extend([0.0, 1.0].map(|fraction| self.filled(self.with(rest, affix, fraction), &drawn)));
            }
        }
        rolls
    }

    /// The same body, with each affix that `keep` gives values for.
    fn rebuilt(&self, from: Choices, keep: impl Fn(usize, Fractions) -> Option<Fractions>) -> Choices {
        let mut roll = from.without_affixes();
        for (affix, rolled) in from.affix_positions().iter().zip(from.affixes(self.record)) {
            if let Some(fractions) = keep(usize::from(*affix), rolled.fractions) {
                roll.push_affix(usize::from(*affix), fractions);
            }
        }
        roll
    }

    /// A roll stops short of its rarity's fewest affixes only when none is left. Those that change nothing go first.
    fn filled(&self, mut roll: Choices, drawn: &[usize]) -> Choices {
        let fewest = self.record.rarities[usize::from(roll.rarity)].min_affixes;
        for (bears, affix) in [false, true].into_iter().flat_map(|bears| drawn.iter().map(move |it| (bears, *it))) {
            if roll.affix_positions().len() >= fewest.into() {
                break;
            }
            if self.bears(affix) == bears && self.has_room(&roll, affix) {
                roll = self.with(roll, affix, MIDDLE);
            }
        }
        roll
    }

    fn has_room(&self, roll: &Choices, affix: usize) -> bool {
        roll.affix_positions().len() < self.record.rarities[usize::from(roll.rarity)].max_affixes.into()
            && self.record.can_add_affix(roll, affix)
    }

    fn with(&self, roll: Choices, affix: usize, fraction: f64) -> Choices {
        pushed(roll, affix, self.fractions(affix, fraction))
    }

    fn fractions(&self, affix: usize, fraction: f64) -> Fractions {
        Fractions::new(&self.record.affixes[affix], |value| if self.varies(value) { fraction } else { MIDDLE })
    }

    fn bears(&self, affix: usize) -> bool {
        let affix = &self.record.affixes[affix];
        !affix.statuses.is_empty() || affix.rolls.iter().any(|value| self.changes_a_number(value))
    }

    fn changes_a_number(&self, value: &ArchivedRollRecord) -> bool {
        value.operation != ArchivedRollOperation::MultiplyWearer && self.stats.contains(&value.stat())
    }

    fn varies(&self, value: &ArchivedRollRecord) -> bool {
        value.min != value.max && self.changes_a_number(value)
    }
}

fn pushed(mut roll: Choices, affix: usize, fractions: Fractions) -> Choices {
    roll.push_affix(affix, fractions);
    roll
}

/// With `member` in a slot, or else as its maker.
fn fitted(mut roll: Choices, slot: Option<usize>, member: u16) -> Choices {
    match slot {
        Some(slot) => roll.parts[slot] = member,
        None => roll.maker = member,
    }
    roll
}
