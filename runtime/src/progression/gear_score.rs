//! One number for a piece of gear, and for all that a character wears.

use super::format::{ArchivedGearScoreRecord, GearScoreRecord};
use super::{Belonging, Equipment};
use crate::bundle::kind::Stored;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::Stat;
use crate::loot::{Gear, GearComparison};
use crate::{Bundle, Error, Handle};

kind! {
    /// A way of scoring gear. No method allocates.
    GearScore { section: "gear_scores", noun: "gear score", record: GearScoreRecord }
}

impl Verify for ArchivedGearScoreRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.weights.iter().try_for_each(|weight| weight.stat.verify(check))?;
        self.rarities.iter().try_for_each(|rarity| rarity.catalog.verify(check))?;
        self.expected_slots.verify(check)?;
        let numbers = self.weights.iter().map(|it| it.weight).chain(self.rarities.iter().map(|it| it.score));
        let mut numbers = numbers.chain([self.default_weight, self.level_weight, self.empty_slot_penalty]);
        require(numbers.all(|number| number.to_native().abs() <= 1e9), "one of its numbers is out of range")
    }
}

/// The score of all that a character wears. Loadouts compare by `total`, and tie only when exactly equal.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LoadoutScore {
    /// The sum over the slots, less the penalty for each expected one that is empty.
    pub total: f64,
    /// `total` for each thing equipped; 0 with none.
    pub average: f64,
    /// The share of the expected slots that are filled; 1 when none is expected.
    pub coverage: f64,
}

impl GearScore {
    /// The score of one piece of gear: its weighted stats, its level and its rarity.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the gear is of another bundle.
    pub fn of_gear(&self, gear: &Gear) -> Result<f64, Error> {
        self.check_bundle(gear.catalog().bundle())?;
        let (catalog, rarity) = (gear.catalog().0.link(), gear.rarity_index() as u32);
        let rarity = self.0.rarities.iter().find(|listed| listed.catalog == catalog && listed.rarity == rarity);
        Ok(gear.weighted_score(|stat| self.weight(stat))
            + self.0.level_weight.to_native() * f64::from(gear.level())
            + rarity.map_or(0.0, |rarity| rarity.score.into()))
    }

    /// Compares `candidate` with `current` by [`of_gear`](Self::of_gear).
    ///
    /// # Errors
    /// As for [`of_gear`](Self::of_gear).
    pub fn compare(&self, current: &Gear, candidate: &Gear) -> Result<GearComparison, Error> {
        Ok(GearComparison::of_scores(self.of_gear(current)?, self.of_gear(candidate)?))
    }

    /// The score of all that is equipped. An authored item has no level or rarity, and its stats are
    /// what its modifiers add.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the equipment is of another bundle.
    pub fn of_loadout(&self, equipment: &Equipment) -> Result<LoadoutScore, Error> {
        self.check_bundle(equipment.bundle())?;
        let (mut sum, mut count) = (0.0, 0.0);
        for (_, held) in equipment.iter() {
            sum += match held {
                Belonging::Gear(gear) => self.of_gear(gear)?,
                Belonging::Item(item) => {
                    let stats = item.modifiers().map(|(stat, modifier)| (stat, modifier.add));
                    crate::loot::weighted_score(item.bundle(), stats, |stat| self.weight(stat))
                }
            };
            count += 1.0;
        }
        let expected = self.0.expected_slots.len() as f64;
        let empty = self.0.expected_slots.iter().filter(|slot| equipment.get(self.bundle().handle(**slot)).is_none());
        let empty = empty.count() as f64;
        let total = sum - empty * self.0.empty_slot_penalty.to_native();
        Ok(LoadoutScore {
            total,
            average: if count > 0.0 { total / count } else { 0.0 },
            coverage: if expected > 0.0 { (expected - empty) / expected } else { 1.0 },
        })
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedGearScoreRecord {
        &self.0
    }

    fn weight(&self, stat: Handle<Stat>) -> f64 {
        let listed = self.0.weights.iter().find(|listed| listed.stat.index() == stat.index());
        listed.map_or(self.0.default_weight, |listed| listed.weight).into()
    }

    fn check_bundle(&self, other: &Bundle) -> Result<(), Error> {
        if self.bundle() == other { Ok(()) } else { Err(Error::ForeignHandle { kind: Self::NOUN }) }
    }
}
