//! Checking that gear from another machine is something that its catalog rolls.

use super::choices::{Choices, Fractions, MIDDLE};
use super::{Gear, GearCatalog, GearSnapshot};
use crate::combat::Stat;
use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedSlotRecord, ArchivedUniqueRecord, MAX_AFFIXES};
use crate::loot::save::v2;
use crate::{Bundle, Error};

/// One way in which a [`GearSnapshot`] is not something that its catalog rolls.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GearFault {
    /// Its catalog is not in the bundle.
    #[error(transparent)]
    Unreadable(Error),
    /// Its level is 0, or above the catalog's highest.
    #[error("its catalog has no level {0}")]
    InvalidLevel(u32),
    /// The catalog has no such base.
    #[error("no base is named {0:?}")]
    UnknownBase(String),
    /// The catalog has no such maker. The id is empty when the gear lacks one that it needs.
    #[error("no maker is named {0:?}")]
    UnknownMaker(String),
    /// Its maker does not make its base.
    #[error("its maker does not make its base")]
    MakerBase,
    /// The catalog has no such rarity.
    #[error("no rarity is named {0:?}")]
    UnknownRarity(String),
    /// A slot is filled twice.
    #[error("slot {0:?} is filled twice")]
    DuplicateSlot(String),
    /// Its base has no such slot.
    #[error("its base has no slot {0:?}")]
    UnknownSlot(String),
    /// The catalog has no such part.
    #[error("no part is named {0:?}")]
    UnknownPart(String),
    /// A part is in a slot that does not accept its category.
    #[error("part {0:?} does not fit its slot")]
    PartCategory(String),
    /// A slot of its base is empty.
    #[error("slot {0:?} has no part")]
    MissingPart(String),
    /// It has an affix twice.
    #[error("it has affix {0:?} twice")]
    DuplicateAffix(String),
    /// An affix is not one that its base, rarity and level can have.
    #[error("it cannot have affix {0:?}")]
    UnknownAffix(String),
    /// An affix's value is outside its range.
    #[error("affix {0:?} is outside its range")]
    InvalidAffix(String),
    /// It has more or fewer affixes than its rarity brings.
    #[error("its rarity does not bring {0} affixes")]
    AffixCount(usize),
    /// A stat is missing, added, or not what its base, parts and affixes give.
    #[error("its {0:?} is not what its base, parts and affixes give")]
    WrongStat(String),
    /// An affix shares a group with an earlier one, or is past its rarity's limit on prefixes or suffixes.
    #[error("its other affixes leave no room for affix {0:?}")]
    AffixConflict(String),
    /// The catalog has no such unique of its base and rarity. The id is empty when the gear's rarity needs one.
    #[error("it cannot be unique {0:?}")]
    UnknownUnique(String),
}

impl Gear {
    /// Every way in which a snapshot is not something that its catalog rolls: none for honest gear of this
    /// bundle. Stats are compared once the rest is in order.
    pub fn check(bundle: &Bundle, snapshot: &GearSnapshot) -> Vec<GearFault> {
        let catalog: GearCatalog = match bundle.lookup(&snapshot.0.catalog) {
            Ok(catalog) => catalog,
            Err(error) => return vec![GearFault::Unreadable(error)],
        };
        let mut checker = Checker { saved: &snapshot.0, catalog: &catalog.0, faults: Vec::new() };
        checker.check_choices();
        if checker.faults.is_empty() {
            match snapshot.rebuild(bundle) {
                Ok((gear, _)) => checker.check_stats(&gear),
                Err(error) => checker.faults.push(GearFault::Unreadable(error)),
            }
        }
        checker.faults
    }
}

struct Checker<'a> {
    saved: &'a v2::GearSnapshot,
    catalog: &'a ArchivedGearCatalogRecord,
    faults: Vec<GearFault>,
}

impl Checker<'_> {
    fn check_choices(&mut self) {
        let (saved, catalog) = (self.saved, self.catalog);
        if !(1..=catalog.max_level.to_native()).contains(&saved.level) {
            self.faults.push(GearFault::InvalidLevel(saved.level));
        }
        let maker = saved.maker.as_deref().unwrap_or_default();
        let base = self.known(&saved.base, catalog.find_base(&saved.base), GearFault::UnknownBase);
        let maker = self.known(maker, catalog.find_maker(maker), GearFault::UnknownMaker);
        if maker.zip(base).is_some_and(|(maker, base)| !catalog.makes(maker, base)) {
            self.faults.push(GearFault::MakerBase);
        }
        let rarity = self.known(&saved.rarity, catalog.find_rarity(&saved.rarity), GearFault::UnknownRarity);
        self.check_parts(base);

        let needs_unique = rarity.is_some_and(|rarity| catalog.rarities[rarity].fallback.is_some());
        if saved.unique.is_none() && !needs_unique {
            self.check_drawn_affixes(base.zip(rarity));
            return;
        }
        let id = saved.unique.as_deref().unwrap_or_default();
        match catalog.find_unique(id).map(|unique| &catalog.uniques[unique]) {
            Some(unique) if Some(unique.base()) == base && Some(unique.rarity()) == rarity => {
                self.check_unique_affixes(unique);
            }
            _ => self.faults.push(GearFault::UnknownUnique(id.into())),
        }
    }

    fn check_parts(&mut self, base: Option<usize>) {
        let catalog = self.catalog;
        let slots = base.map_or(&[][..], |base| &catalog.bases[base].slots);
        let mut is_filled = vec![false; slots.len()];
        for (slot_id, part_id) in &self.saved.parts {
            let slot = slots.iter().position(|slot| slot.id == **slot_id);
            match slot {
                Some(slot) if is_filled[slot] => self.faults.push(GearFault::DuplicateSlot(slot_id.clone())),
                Some(slot) => is_filled[slot] = true,
                None if base.is_some() => self.faults.push(GearFault::UnknownSlot(slot_id.clone())),
                None => {}
            }
            let part = self.known(part_id, catalog.find_part(part_id), GearFault::UnknownPart);
            if slot.zip(part).is_some_and(|(slot, part)| !catalog.fits(part, &slots[slot])) {
                self.faults.push(GearFault::PartCategory(part_id.clone()));
            }
        }
        let empty = slots.iter().zip(is_filled).filter(|(_, is_filled)| !is_filled);
        self.faults.extend(empty.map(|(slot, _)| GearFault::MissingPart(slot.id.as_str().into())));
    }

    /// Draws the affixes again in their order, by the roll's own rules.
    fn check_drawn_affixes(&mut self, base_and_rarity: Option<(usize, usize)>) {
        let (saved, catalog) = (self.saved, self.catalog);
        // A bad level has been reported, and must not rule the affixes out too.
        let level = catalog.gear_level(saved.level, 0);
        let candidates: Option<Vec<_>> =
            base_and_rarity.map(|(base, rarity)| catalog.candidate_affixes(base, rarity, level).collect());
        let mut choices = Choices::at_level(level);
        choices.rarity = base_and_rarity.map_or(0, |(_, rarity)| rarity as u16);
        for (id, fraction) in &saved.affixes {
            let is_candidate = |affix: &usize| candidates.as_ref().is_none_or(|all| all.contains(affix));
            match catalog.find_affix(id, None).filter(is_candidate) {
                None => self.faults.push(GearFault::UnknownAffix(id.clone())),
                Some(affix) if choices.has_affix(affix) => self.faults.push(GearFault::DuplicateAffix(id.clone())),
                Some(affix) if candidates.is_some() && !catalog.can_add_affix(&choices, affix) => {
                    self.faults.push(GearFault::AffixConflict(id.clone()));
                }
                Some(affix) if choices.affix_positions().len() < MAX_AFFIXES => {
                    choices.push_affix(affix, Fractions::new(&catalog.affixes[affix], |_| MIDDLE));
                }
                Some(_) => {}
            }
            self.check_fractions(id, *fraction);
        }
        if let Some(candidates) = candidates {
            let (rarity, count) = (&catalog.rarities[usize::from(choices.rarity)], saved.affixes.len());
            // A roll stops short of the rarity's fewest only when no affix is left.
            let is_short = count < rarity.min_affixes.into()
                && candidates.iter().any(|affix| catalog.can_add_affix(&choices, *affix));
            if is_short || count > rarity.max_affixes.into() {
                self.faults.push(GearFault::AffixCount(count));
            }
        }
    }

    fn check_unique_affixes(&mut self, unique: &ArchivedUniqueRecord) {
        let mut seen = Vec::new();
        for (id, fraction) in &self.saved.affixes {
            match self.catalog.find_affix(id, Some(unique)) {
                None => self.faults.push(GearFault::UnknownAffix(id.clone())),
                Some(affix) if seen.contains(&affix) => self.faults.push(GearFault::DuplicateAffix(id.clone())),
                Some(affix) => seen.push(affix),
            }
            self.check_fractions(id, *fraction);
        }
        if self.saved.affixes.len() != unique.affixes.range().len() {
            self.faults.push(GearFault::AffixCount(self.saved.affixes.len()));
        }
    }

    fn check_fractions(&mut self, id: &str, first: f64) {
        let others = self.saved.rolls.iter().filter(|(affix, ..)| affix == id).map(|(.., fraction)| *fraction);
        if !others.chain([first]).all(|fraction| (0.0..=1.0).contains(&fraction)) {
            self.faults.push(GearFault::InvalidAffix(id.into()));
        }
    }

    fn check_stats(&mut self, gear: &Gear) {
        let bundle = gear.bundle();
        let mut unclaimed: Vec<_> = gear.stats().collect();
        for (id, claimed) in &self.saved.stats {
            let stat = bundle.find::<Stat>(id).ok();
            let real = unclaimed.iter().position(|(own, _)| Some(*own) == stat).map(|index| unclaimed.remove(index).1);
            // A text format may lose the last bit.
            if !real.is_some_and(|real| (real - claimed).abs() <= 1e-12 * real.abs().max(1.0)) {
                self.faults.push(GearFault::WrongStat(id.clone()));
            }
        }
        for (stat, _) in unclaimed {
            self.faults.push(GearFault::WrongStat(bundle.id(stat).unwrap_or_default().into()));
        }
    }

    /// Passes a position on, and lists a fault if there is none.
    fn known(&mut self, id: &str, position: Option<usize>, fault: fn(String) -> GearFault) -> Option<usize> {
        if position.is_none() {
            self.faults.push(fault(id.into()));
        }
        position
    }
}

impl ArchivedGearCatalogRecord {
    /// Whether a slot accepts a part's category.
    pub(super) fn fits(&self, part: usize, slot: &ArchivedSlotRecord) -> bool {
        self.part_draws[slot.part_draw.to_native() as usize].iter().any(|entry| entry.value() == part)
    }

    /// The affixes that gear of this base, rarity and level draws from.
    pub(super) fn candidate_affixes(&self, base: usize, rarity: usize, level: u32) -> impl Iterator<Item = usize> {
        let pools = self.bases[base].pools.iter().map(|pool| usize::from(pool.to_native()));
        let pools = pools.filter(move |pool| !self.rarities[rarity].barred_pools.contains(*pool));
        let affixes = pools.flat_map(|pool| self.pools[pool].affix_draw.iter()).map(|entry| entry.value());
        affixes.filter(move |affix| self.affixes[*affix].is_drawn_at(level))
    }
}
