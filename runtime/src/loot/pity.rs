//! Counters that end a run of bad luck.

use rkyv::{Archive, Serialize};

use super::drops::Dropped;
use super::gear::format::Pins;
use super::loot_table::verify_gear;
use super::looter::{ArchivedGateRecord, GateRecord};
use super::{Drops, GearCatalog, Item, Looter, Outcome};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Bundle, Error, Handle, Rng};

kind! {
    /// A promise that something drops after so many rolls without it.
    PityCounter { section: "pity_counters", noun: "pity counter", record: PityCounterRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct PityCounterRecord {
    pub guarantees: GuaranteeRecord,
    pub after: u32,
    pub gate: GateRecord,
}

#[derive(Archive, Serialize, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum GuaranteeRecord {
    Item(Link<Item>),
    /// Only its rarity is pinned.
    Gear(Link<GearCatalog>, Pins),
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
            ArchivedGuaranteeRecord::Gear(catalog, pins) => match pins.to_native().rarity {
                Some(rarity) => Outcome::GearOfRarity(bundle.handle(*catalog), rarity.into()),
                None => Outcome::Gear(bundle.handle(*catalog)),
            },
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
}

/// A [`Pity`] as a save holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PitySnapshot {
    version: u32,
    misses: Vec<(String, u32)>,
}

const SNAPSHOT_VERSION: u32 = 1;

impl Pity {
    /// Starts with no misses.
    pub fn new(bundle: &Bundle) -> Self {
        Self { bundle: bundle.clone(), misses: vec![0; bundle.records::<PityCounter>().len()] }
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
        PitySnapshot {
            version: SNAPSHOT_VERSION,
            misses: counts.map(|(counter, misses)| (counter.id().into(), *misses)).collect(),
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one. A counter whose `after` has
    /// fallen below its misses pays on the next roll.
    ///
    /// # Errors
    /// The snapshot is from a later release, or one of its counters is not in `bundle`.
    pub fn restore(bundle: &Bundle, snapshot: &PitySnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        let mut pity = Self::new(bundle);
        for (id, misses) in &snapshot.misses {
            let counter = bundle.find_link::<PityCounter>(id)?;
            pity.misses[counter.index()] = (*misses).min(bundle.record(counter).after.to_native());
        }
        Ok(pity)
    }

    /// Moves to a rebuilt bundle, dropping counters that are gone. Allocates.
    ///
    /// # Errors
    /// None in this release: it has the signature of every other state's `retune`.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        let mut snapshot = self.snapshot();
        snapshot.misses.retain(|(id, _)| bundle.find::<PityCounter>(id).is_ok());
        *self = Self::restore(bundle, &snapshot)?;
        Ok(())
    }

    pub(super) fn check_bundle(&self, bundle: &Bundle) -> Result<(), Error> {
        let is_same = self.bundle == *bundle && self.misses.len() == bundle.records::<PityCounter>().len();
        if is_same { Ok(()) } else { Err(Error::ForeignHandle { kind: PityCounter::NOUN }) }
    }

    /// Counts the roll that is in `drops`, adding to it if the guarantee is due.
    pub(super) fn count_roll(&mut self, link: Link<PityCounter>, looter: &Looter, rng: &mut Rng, drops: &mut Drops) {
        let counter = self.bundle.record(link);
        if !looter.passes(&counter.gate, &self.bundle) {
            return;
        }
        let (misses, outcome) = (&mut self.misses[link.index()], counter.outcome(&self.bundle));
        if drops.iter().any(|loot| loot.is(outcome)) {
            *misses = 0;
        } else if *misses < counter.after.to_native() {
            *misses += 1;
        } else {
            *misses = 0;
            match &counter.guarantees {
                ArchivedGuaranteeRecord::Item(item) => drops.list.push(Dropped::Item(self.bundle.handle(*item), 1)),
                ArchivedGuaranteeRecord::Gear(catalog, pins) => {
                    drops.roll_gear(self.bundle.view(*catalog), pins.to_native(), looter.level, rng);
                }
            }
        }
    }
}
