//! Saving gear by ids, and checking gear that comes from a save or another machine.

use super::format::{ArchivedBaseRecord, ArchivedGearCatalogRecord, ArchivedRarityRecord, MAX_AFFIXES};
use super::roll::Choices;
use super::{Gear, GearCatalog};
use crate::combat::Stat;
use crate::{Bundle, Error};

/// A piece of [`Gear`] as a save holds it: ids, and how far up its range each affix landed.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GearSnapshot {
    version: u32,
    catalog: String,
    level: u32,
    maker: Option<String>,
    base: String,
    rarity: String,
    parts: Vec<(String, String)>,
    affixes: Vec<(String, f64)>,
    /// For readers that have no bundle. Restoring works them out afresh.
    stats: Vec<(String, f64)>,
}

const SNAPSHOT_VERSION: u32 = 1;

/// One way in which a [`GearSnapshot`] is not something that its catalog rolls.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GearFault {
    /// It is from a later release, or its catalog is not in the bundle.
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
    /// An affix is not one that its base and rarity can have.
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
}

impl Gear {
    /// Captures it by ids.
    pub fn snapshot(&self) -> GearSnapshot {
        GearSnapshot {
            version: SNAPSHOT_VERSION,
            catalog: self.catalog.id().into(),
            level: self.level(),
            maker: self.maker().map(Into::into),
            base: self.base().into(),
            rarity: self.rarity().into(),
            parts: self.parts().map(|(slot, part)| (slot.into(), part.into())).collect(),
            affixes: self.affixes().map(|affix| (affix.id.into(), affix.fraction)).collect(),
            stats: self.stat_records().map(|(stat, value)| (self.bundle().id_of(stat.stat).into(), value)).collect(),
        }
    }

    /// Rebuilds gear from a snapshot, in the same bundle or a rebuilt one. Its stats are worked out
    /// from the catalog as it is now, so a rebalance reaches saved gear and edited stats count for nothing.
    ///
    /// # Errors
    /// It has any [`GearFault`] other than `WrongStat`.
    pub fn restore(bundle: &Bundle, snapshot: &GearSnapshot) -> Result<Self, Error> {
        snapshot.rebuild(bundle).map_err(|faults| match &faults[..] {
            [GearFault::Unreadable(error)] => error.clone(),
            _ => Error::bad_snapshot(faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")),
        })
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// Every way in which a snapshot is not something that its catalog rolls: none for honest gear.
    /// Stats are compared once the rest is in order.
    pub fn check(bundle: &Bundle, snapshot: &GearSnapshot) -> Vec<GearFault> {
        let gear = match snapshot.rebuild(bundle) {
            Ok(gear) => gear,
            Err(faults) => return faults,
        };
        let mut unclaimed: Vec<_> = gear.stats().collect();
        let mut faults = Vec::new();
        for (id, claimed) in &snapshot.stats {
            let stat = bundle.find::<Stat>(id).ok();
            let real = unclaimed.iter().position(|(own, _)| Some(*own) == stat).map(|index| unclaimed.remove(index).1);
            // A text format may lose the last bit.
            if !real.is_some_and(|real| (real - claimed).abs() <= 1e-12 * real.abs().max(1.0)) {
                faults.push(GearFault::WrongStat(id.clone()));
            }
        }
        faults.extend(unclaimed.iter().map(|(stat, _)| GearFault::WrongStat(bundle.id(*stat).unwrap_or("").into())));
        faults
    }
}

impl GearSnapshot {
    fn rebuild(&self, bundle: &Bundle) -> Result<Gear, Vec<GearFault>> {
        let catalog: GearCatalog = Error::check_snapshot_version(self.version, SNAPSHOT_VERSION)
            .and_then(|()| bundle.lookup(&self.catalog))
            .map_err(|error| vec![GearFault::Unreadable(error)])?;
        let choices = Choices { level: self.level, ..Choices::default() };
        let mut reader = Reader { saved: self, catalog: &catalog.0, choices, faults: Vec::new() };
        reader.read();
        let Reader { choices, faults, .. } = reader;
        if faults.is_empty() { Ok(Gear::from_choices(catalog, choices)) } else { Err(faults) }
    }
}

struct Reader<'a> {
    saved: &'a GearSnapshot,
    catalog: &'a ArchivedGearCatalogRecord,
    choices: Choices,
    faults: Vec<GearFault>,
}

impl Reader<'_> {
    fn read(&mut self) {
        let (saved, catalog) = (self.saved, self.catalog);
        if !(1..=catalog.max_level.to_native()).contains(&saved.level) {
            self.faults.push(GearFault::InvalidLevel(saved.level));
        }
        let maker = saved.maker.as_deref().unwrap_or_default();
        let base = self.found(&saved.base, catalog.find_base(&saved.base), GearFault::UnknownBase);
        let maker = self.found(maker, catalog.find_maker(maker), GearFault::UnknownMaker);
        if maker.zip(base).is_some_and(|(maker, base)| !catalog.makes(maker, base)) {
            self.faults.push(GearFault::MakerBase);
        }
        let rarity = self.found(&saved.rarity, catalog.find_rarity(&saved.rarity), GearFault::UnknownRarity);
        [self.choices.base, self.choices.maker, self.choices.rarity] =
            [base, maker, rarity].map(|position| position.unwrap_or(0) as u8);

        let base = base.map(|base| &catalog.bases[base]);
        self.read_parts(base);
        self.read_affixes(base.zip(rarity.map(|rarity| &catalog.rarities[rarity])));
    }

    fn read_parts(&mut self, base: Option<&ArchivedBaseRecord>) {
        let catalog = self.catalog;
        let slots = base.map_or(&[][..], |base| &base.slots);
        let mut is_filled = vec![false; slots.len()];
        for (slot_id, part_id) in &self.saved.parts {
            let slot = slots.iter().position(|slot| slot.id == **slot_id);
            let slot = base.and_then(|_| self.found(slot_id, slot, GearFault::UnknownSlot));
            if slot.is_some_and(|slot| std::mem::replace(&mut is_filled[slot], true)) {
                self.faults.push(GearFault::DuplicateSlot(slot_id.clone()));
            }
            let part = catalog.renames.parts.position(part_id, catalog.parts.iter().map(|part| &*part.id));
            let part = self.found(part_id, part, GearFault::UnknownPart);
            let Some((slot, part)) = slot.zip(part) else { continue };
            if !catalog.part_draws[slots[slot].part_draw.to_native() as usize].iter().any(|it| it.value() == part) {
                self.faults.push(GearFault::PartCategory(part_id.clone()));
            }
            self.choices.parts[slot] = part as u16;
        }
        let empty = slots.iter().zip(is_filled).filter(|(_, is_filled)| !is_filled);
        self.faults.extend(empty.map(|(slot, _)| GearFault::MissingPart(slot.id.as_str().into())));
    }

    fn read_affixes(&mut self, source: Option<(&ArchivedBaseRecord, &ArchivedRarityRecord)>) {
        let (saved, catalog) = (&self.saved.affixes, self.catalog);
        let is_allowed = |pool: u8| {
            source.is_none_or(|(base, rarity)| base.pools.contains(&pool) && rarity.pools.to_native() >> pool & 1 == 1)
        };
        for (id, fraction) in saved {
            let affix = catalog.renames.affixes.position(id, catalog.affixes.iter().map(|affix| &*affix.id));
            match affix.filter(|affix| is_allowed(catalog.affixes[*affix].pool)) {
                None => self.faults.push(GearFault::UnknownAffix(id.clone())),
                Some(affix) if self.choices.has_affix(affix) => self.faults.push(GearFault::DuplicateAffix(id.clone())),
                Some(affix) if self.choices.affixes().len() < MAX_AFFIXES => self.choices.push_affix(affix, *fraction),
                Some(_) => {}
            }
            if !(0.0..=1.0).contains(fraction) {
                self.faults.push(GearFault::InvalidAffix(id.clone()));
            }
        }
        if let Some((_, rarity)) = source {
            let candidates = catalog.affixes.iter().filter(|affix| is_allowed(affix.pool)).count();
            if !(candidates.min(rarity.min_affixes.into())..=rarity.max_affixes.into()).contains(&saved.len()) {
                self.faults.push(GearFault::AffixCount(saved.len()));
            }
        }
    }

    fn found(&mut self, id: &str, position: Option<usize>, unknown: fn(String) -> GearFault) -> Option<usize> {
        self.faults.extend(position.is_none().then(|| unknown(id.into())));
        position
    }
}
