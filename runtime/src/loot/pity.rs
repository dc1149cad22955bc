//! Counters that end a run of bad luck.

use super::drops::Dropped;
use super::format::{ArchivedGateRecord, ArchivedGuaranteeRecord, ArchivedPityCounterRecord, PityCounterRecord};
use super::looter::Scope;
use super::table::verify_gear;
use super::{Drops, Looter, Outcome, format, save};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::bundle::upgrade::convert_each;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Handle, Rng};

kind! {
    /// A promise that something drops after so many rolls without it.
    PityCounter {
        section: "pity_counters", noun: "pity counter", record: PityCounterRecord,
        version: 2, earlier: [1 => convert_each::<format::v1::PityCounterRecord, _, _>],
    }
}

impl Verify for ArchivedPityCounterRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        match &self.guarantees {
            ArchivedGuaranteeRecord::Item(item) => item.verify(check)?,
            ArchivedGuaranteeRecord::Gear(catalog, pins) => verify_gear(*catalog, pins.to_native(), check)?,
        }
        require((1..u32::MAX).contains(&self.after.to_native()), "its count is out of range")?;
        self.gate.verify(check)
    }
}

impl ArchivedPityCounterRecord {
    pub(super) fn outcome(&self, bundle: &Bundle) -> Outcome {
        match &self.guarantees {
            ArchivedGuaranteeRecord::Item(item) => Outcome::Item(bundle.handle(*item)),
            ArchivedGuaranteeRecord::Gear(catalog, pins) => {
                let (catalog, pins) = (bundle.handle(*catalog), pins.to_native());
                match (pins.unique(), pins.rarity()) {
                    (Some(unique), _) => Outcome::Unique(catalog, unique),
                    (None, Some(rarity)) => Outcome::GearOfRarity(catalog, rarity),
                    (None, None) => Outcome::Gear(catalog),
                }
            }
        }
    }
}

impl PityCounter {
    /// What it waits for.
    pub fn guarantees(&self) -> Outcome {
        self.0.outcome(self.bundle())
    }

    /// After this many rolls in a row without it, the next roll has it.
    pub fn after(&self) -> u32 {
        self.0.after.to_native()
    }

    #[doc(hidden)]
    pub fn gate(&self) -> &ArchivedGateRecord {
        &self.0.gate
    }
}

/// One player's misses on every pity counter. Lend it to a roll with [`Looter::pity`].
/// Only making one and snapshots allocate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pity {
    bundle: Bundle,
    misses: Vec<u32>,
    adjustments: Adjustments,
}

/// A [`Pity`] as a save holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PitySnapshot(save::v1::PitySnapshot);

save_versions!(PitySnapshot: 1 => save::v1::PitySnapshot);

impl Pity {
    /// Starts with no misses.
    pub fn new(bundle: &Bundle) -> Self {
        let misses = vec![0; bundle.records::<PityCounter>().len()];
        Self { bundle: bundle.clone(), misses, adjustments: Adjustments::default() }
    }

    /// Rolls in a row that have lacked what the counter waits for.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the handle came from another bundle.
    pub fn misses(&self, counter: Handle<PityCounter>) -> Result<u32, Error> {
        Ok(self.misses[self.bundle.link(counter)?.index()])
    }

    /// Captures the state, naming counters by id.
    pub fn snapshot(&self) -> PitySnapshot {
        let counts = self.bundle.all::<PityCounter>().zip(&self.misses).filter(|(_, misses)| **misses > 0);
        let misses = counts.map(|(counter, misses)| (counter.id().into(), *misses)).collect();
        PitySnapshot(save::v1::PitySnapshot { version: Version, misses })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. A counter whose `after` has fallen to its
    /// misses pays on the next roll. The misses of a removed counter are dropped.
    ///
    /// # Errors
    /// None: it has the signature of every other state's `restore`.
    pub fn restore(bundle: &Bundle, snapshot: &PitySnapshot) -> Result<Self, Error> {
        let mut pity = Self::new(bundle);
        for (id, misses) in &snapshot.0.misses {
            let Ok(counter) = bundle.find_link::<PityCounter>(id) else {
                pity.adjustments.add(PityCounter::NOUN, id, Change::Removed, (*misses).into());
                continue;
            };
            // Where `was` has merged counters, the longest run of misses counts.
            let kept = &mut pity.misses[counter.index()];
            *kept = (*kept).max(*misses).min(bundle.record(counter).after.to_native());
        }
        Ok(pity)
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore).
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }

    pub(super) fn check_bundle(&self, bundle: &Bundle) -> Result<(), Error> {
        let is_same = self.bundle == *bundle && self.misses.len() == bundle.records::<PityCounter>().len();
        if is_same { Ok(()) } else { Err(Error::ForeignHandle { kind: PityCounter::NOUN }) }
    }

    /// Counts the roll that is in `drops`, after adding the guarantees that are due. The order of the `counters` is
    /// that of their drops, and changes no odds.
    pub(super) fn count_roll(
        &mut self,
        counters: &[Link<PityCounter>],
        looter: &Looter,
        rng: &mut Rng,
        drops: &mut Drops,
    ) {
        let Self { bundle, misses, .. } = self;
        let bundle = &*bundle;
        let scope = Scope::new(bundle, looter, &[]);
        let counters = counters.iter().map(|link| (link.index(), bundle.record(*link)));
        let due =
            counters.clone().filter(|(index, it)| misses[*index] >= it.after.to_native() && scope.passes(&it.gate));
        for (_, counter) in due.clone() {
            let outcome = counter.outcome(bundle);
            // One epic pays for both "an epic" and "any gear".
            let mut others = due.clone().map(|(_, other)| other.outcome(bundle));
            if others.any(|other| other != outcome && outcome.contains(bundle, other))
                || drops.iter().any(|loot| loot.is(outcome))
            {
                continue;
            }
            match &counter.guarantees {
                ArchivedGuaranteeRecord::Item(item) => drops.list.push(Dropped::Item(bundle.handle(*item), 1)),
                ArchivedGuaranteeRecord::Gear(catalog, pins) => {
                    drops.roll_gear(bundle.view(*catalog), pins.to_native(), 0, looter, rng);
                }
            }
        }
        for (index, counter) in counters.filter(|(_, counter)| scope.passes(&counter.gate)) {
            let outcome = counter.outcome(bundle);
            let is_over = misses[index] >= counter.after.to_native() || drops.iter().any(|loot| loot.is(outcome));
            misses[index] = if is_over { 0 } else { misses[index] + 1 };
        }
    }
}
