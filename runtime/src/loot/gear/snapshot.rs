//! Saving gear by ids, and restoring it under any later catalog.

use std::sync::Arc;

use super::choices::{Choices, Fractions, MIDDLE};
use super::{Gear, GearCatalog};
use crate::combat::Stat;
use crate::loot::format::{ArchivedAffixRecord, ArchivedGearCatalogRecord, MAX_AFFIXES, NO_MEMBER};
use crate::loot::save;
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error};

/// A piece of [`Gear`] as a save holds it: ids, and how far up its range each affix landed.
#[derive(Debug, Clone, PartialEq)]
pub struct GearSnapshot(pub(super) save::v2::GearSnapshot);

save_versions!(GearSnapshot: 1 => save::v1::GearSnapshot, 2 => save::v2::GearSnapshot);

/// What restoring did to a piece of gear.
pub(super) struct Restored {
    adjustments: Adjustments,
    /// For gear that is [removed](Gear::is_removed).
    kept_save: Option<GearSnapshot>,
}

impl Gear {
    /// Captures it by ids.
    pub fn snapshot(&self) -> GearSnapshot {
        if let Some(save) = self.kept_save() {
            return save.clone();
        }
        let stat_id = |stat: usize| String::from(self.bundle().id_of(self.stat_record(stat).stat));
        let mut affixes = Vec::new();
        let mut rolls = Vec::new();
        for affix in self.rolled_affixes() {
            let id = affix.record.id.as_str();
            affixes.push((id.into(), affix.rolls().next().map_or(MIDDLE, |(_, fraction)| fraction)));
            if affix.record.rolls.len() > 1 {
                rolls.extend(affix.rolls().map(|(roll, fraction)| (id.into(), stat_id(roll.stat()), fraction)));
            }
        }
        GearSnapshot(save::v2::GearSnapshot {
            version: Version,
            catalog: self.catalog.id().into(),
            level: self.level(),
            maker: self.maker().map(Into::into),
            base: self.base().into(),
            rarity: self.rarity().into(),
            unique: self.unique().map(Into::into),
            parts: self.parts().map(|(slot, part)| (slot.into(), part.into())).collect(),
            affixes,
            rolls,
            stats: self.stat_values().map(|(stat, value)| (stat_id(stat), value)).collect(),
        })
    }

    /// Rebuilds gear from a snapshot, in the same bundle or a patched one. It keeps its level, and every part and
    /// affix that still exists, even if the catalog could no longer roll it. Its stats are worked out afresh.
    /// If its base or its catalog is gone, it comes back as [removed](Self::is_removed).
    ///
    /// This trusts the save. For gear from another player, call [`check`](Self::check) first.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when no catalog could have rolled it.
    pub fn restore(bundle: &Bundle, snapshot: &GearSnapshot) -> Result<Self, Error> {
        let (mut gear, restored) = match snapshot.rebuild(bundle) {
            Ok((gear, adjustments)) => (gear, Restored { adjustments, kept_save: None }),
            Err(Error::UnknownId { kind, id }) => {
                let mut adjustments = Adjustments::default();
                adjustments.add(kind, &id, Change::Removed, 1);
                (Self::placeholder(&snapshot.0)?, Restored { adjustments, kept_save: Some(snapshot.clone()) })
            }
            Err(error) => return Err(error),
        };
        if !restored.adjustments.is_empty() {
            gear.restored = Some(Arc::new(restored));
        }
        Ok(gear)
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed. For gear in an inventory, the inventory lists these.
    pub fn adjustments(&self) -> &[Adjustment] {
        self.restored.as_ref().map_or(&[], |restored| &restored.adjustments)
    }

    pub(super) fn kept_save(&self) -> Option<&GearSnapshot> {
        self.restored.as_ref()?.kept_save.as_ref()
    }
}

impl GearSnapshot {
    /// The id of its base.
    pub(crate) fn base(&self) -> &str {
        &self.0.base
    }

    /// The gear, and what was changed to fit the catalog as it is now.
    pub(crate) fn rebuild(&self, bundle: &Bundle) -> Result<(Gear, Adjustments), Error> {
        let saved = &self.0;
        check_well_formed(saved)?;
        let catalog: GearCatalog = bundle.lookup(&saved.catalog)?;
        let mut reader = Reader {
            saved,
            bundle,
            catalog: &catalog.0,
            choices: Choices::at_level(saved.level),
            adjustments: Adjustments::default(),
        };
        reader.read_body()?;
        reader.read_parts();
        reader.read_affixes();
        let Reader { choices, adjustments, .. } = reader;
        Ok((Gear::from_choices(catalog, choices), adjustments))
    }
}

fn check_well_formed(saved: &save::v2::GearSnapshot) -> Result<(), Error> {
    if saved.level == 0 {
        return Err(Error::bad_snapshot("gear cannot be of level 0"));
    }
    if saved.affixes.len() > MAX_AFFIXES {
        return Err(Error::bad_snapshot(format!("gear cannot have {} affixes", saved.affixes.len())));
    }
    let firsts = saved.affixes.iter().map(|(affix, fraction)| (affix, fraction));
    let mut fractions = firsts.chain(saved.rolls.iter().map(|(affix, _, fraction)| (affix, fraction)));
    match fractions.find(|(_, fraction)| !(0.0..=1.0).contains(*fraction)) {
        Some((affix, _)) => Err(Error::bad_snapshot(format!("affix {affix:?} is outside its range"))),
        None => Ok(()),
    }
}

struct Reader<'a> {
    saved: &'a save::v2::GearSnapshot,
    bundle: &'a Bundle,
    catalog: &'a ArchivedGearCatalogRecord,
    choices: Choices,
    adjustments: Adjustments,
}

impl Reader<'_> {
    /// The unique, the base, the rarity and the maker.
    fn read_body(&mut self) -> Result<(), Error> {
        let (saved, catalog) = (self.saved, self.catalog);
        let unique = saved.unique.as_ref().and_then(|id| self.kept("unique", id, catalog.find_unique(id)));
        if let Some(unique) = unique {
            // A unique follows its definition to another base or rarity.
            self.choices.unique = unique as u16;
            self.choices.base = catalog.uniques[unique].base.into();
            self.choices.rarity = catalog.uniques[unique].rarity.into();
        } else {
            let Some(base) = catalog.find_base(&saved.base) else {
                return Err(Error::UnknownId { kind: "base", id: saved.base.clone() });
            };
            self.choices.base = base as u16;
            // Rarities are declared from the lowest up.
            self.choices.rarity =
                self.kept("rarity", &saved.rarity, catalog.find_rarity(&saved.rarity)).unwrap_or(0) as u16;
        }
        let maker = saved.maker.as_ref().and_then(|id| self.kept("maker", id, catalog.find_maker(id)));
        // A catalog without makers has a nameless one.
        self.choices.maker = maker.or_else(|| catalog.find_maker("")).map_or(NO_MEMBER, |maker| maker as u16);
        Ok(())
    }

    fn read_parts(&mut self) {
        let (saved, catalog) = (self.saved, self.catalog);
        let slots = &catalog.bases[usize::from(self.choices.base)].slots;
        let mut homeless = Vec::new();
        for (slot_id, part_id) in &saved.parts {
            let Some(part) = self.kept("part", part_id, catalog.find_part(part_id)) else { continue };
            match slots.iter().position(|slot| slot.id == **slot_id) {
                Some(slot) if self.choices.parts[slot] == NO_MEMBER => self.choices.parts[slot] = part as u16,
                _ => homeless.push((part_id, part)),
            }
        }
        // A part whose slot is gone takes an empty one that it fits, as after the slot was renamed.
        for (id, part) in homeless {
            let is_free = |slot: &usize| self.choices.parts[*slot] == NO_MEMBER && catalog.fits(part, &slots[*slot]);
            if let Some(slot) = self.kept("part", id, (0..slots.len()).find(is_free)) {
                self.choices.parts[slot] = part as u16;
                self.adjustments.add("part", id, Change::Moved, 1);
            }
        }
    }

    fn read_affixes(&mut self) {
        let (saved, catalog) = (self.saved, self.catalog);
        let unique = self.choices.unique(catalog);
        let has_lost_unique = saved.unique.is_some() && unique.is_none();
        let mut kept: Vec<(usize, Fractions)> = Vec::new();
        for (id, fraction) in &saved.affixes {
            // A pool's affix may share the id of one that went with the unique.
            let affix = if has_lost_unique { None } else { catalog.find_affix(id, unique) };
            // Where `was` has merged two affixes, the first stays.
            let affix = affix.filter(|affix| kept.iter().all(|(other, _)| other != affix));
            if let Some(affix) = self.kept("affix", id, affix) {
                kept.push((affix, self.fractions(&catalog.affixes[affix], id, *fraction)));
            }
        }
        if let Some(unique) = unique {
            for affix in unique.affixes.range() {
                if kept.iter().all(|(other, _)| *other != affix) {
                    kept.push((affix, Fractions::new(&catalog.affixes[affix], |_| MIDDLE)));
                    self.adjustments.add("affix", &catalog.affixes[affix].id, Change::Granted, 1);
                }
            }
            kept.sort_by_key(|(affix, _)| *affix);
        }
        for (affix, fractions) in kept {
            self.choices.push_affix(affix, fractions);
        }
    }

    /// A stat that the save has no roll for lands as far up its range as the affix's first stat did.
    fn fractions(&self, affix: &ArchivedAffixRecord, saved_id: &str, first: f64) -> Fractions {
        Fractions::new(affix, |roll| {
            let stat = Ok(self.catalog.stats[roll.stat()].stat);
            let mut rolls = self.saved.rolls.iter();
            let saved = rolls.find(|(id, stat_id, _)| id == saved_id && self.bundle.find_link::<Stat>(stat_id) == stat);
            saved.map_or(first, |(.., fraction)| *fraction)
        })
    }

    /// Passes a position on, and lists the member as removed if there is none.
    fn kept(&mut self, kind: &'static str, id: &str, position: Option<usize>) -> Option<usize> {
        if position.is_none() {
            self.adjustments.add(kind, id, Change::Removed, 1);
        }
        position
    }
}
