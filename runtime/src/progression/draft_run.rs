//! One run through a draft.

use super::totals::Totals;
use super::{Draft, Offer};
use crate::combat::{Modifier, Stat};
use crate::loot::weighted;
use crate::{Bundle, Error, Handle, Rng};

/// The most upgrades that are on offer at once.
const MAX_PRESENTED: usize = 64;

/// The upgrades that one player has taken in a run, and those now on offer. Only making one and
/// snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct DraftRun {
    draft: Draft,
    stacks: Vec<u32>,
    /// Entries past `presented_count` are 0.
    presented: [u16; MAX_PRESENTED],
    presented_count: usize,
    totals: Totals,
}

/// Why an upgrade cannot be chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DraftRefusal {
    /// It is of another draft or bundle.
    #[error("the upgrade is not in this draft")]
    UnknownOffer,
    /// It has all the stacks that it can have.
    #[error("the upgrade has all its stacks")]
    MaxStacks,
    /// It is not among those on offer.
    #[error("the upgrade is not on offer")]
    NotPresented,
}

/// A [`DraftRun`] as a save holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DraftRunSnapshot {
    version: u32,
    draft: String,
    stacks: Vec<(String, u32)>,
    presented: Vec<String>,
}

const SNAPSHOT_VERSION: u32 = 1;

impl DraftRun {
    /// Starts with nothing taken and nothing on offer.
    pub fn new(draft: &Draft) -> Self {
        let (stacks, totals) = (vec![0; draft.0.offers.len()], Totals::new(draft.bundle()));
        Self { draft: draft.clone(), stacks, presented: [0; MAX_PRESENTED], presented_count: 0, totals }
    }

    /// The draft that it follows.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Offers `count` different upgrades (at most 64), drawn by weight from those that can still be
    /// taken, in place of any on offer. Fewer come when fewer are left.
    pub fn present(&mut self, count: usize, rng: &mut Rng) -> impl ExactSizeIterator<Item = Offer> + use<'_> {
        self.withdraw_offers();
        while self.presented_count < count.min(MAX_PRESENTED) {
            let Some(offer) = weighted::draw_among(&self.draft.0.draw, rng, |offer| self.can_present(offer)) else {
                break;
            };
            self.push_presented(offer);
        }
        self.presented()
    }

    /// The upgrades on offer.
    pub fn presented(&self) -> impl ExactSizeIterator<Item = Offer> {
        self.presented[..self.presented_count].iter().map(|offer| self.draft.offer_at((*offer).into()))
    }

    /// Takes one of the upgrades on offer, withdraws the rest, and returns its stacks.
    ///
    /// # Errors
    /// Why it cannot be taken. Nothing is changed.
    pub fn choose(&mut self, offer: &Offer) -> Result<u32, DraftRefusal> {
        let offer = self.position(offer).ok_or(DraftRefusal::UnknownOffer)?;
        if self.is_maxed(offer) {
            return Err(DraftRefusal::MaxStacks);
        }
        if !self.is_presented(offer) {
            return Err(DraftRefusal::NotPresented);
        }
        self.withdraw_offers();
        self.stacks[offer] += 1;
        self.refresh();
        Ok(self.stacks[offer])
    }

    /// How many times an upgrade has been taken: 0 for one of another draft.
    pub fn stacks(&self, offer: &Offer) -> u32 {
        self.position(offer).map_or(0, |offer| self.stacks[offer])
    }

    /// Every stack together: one modifier for each stat that they change, in id order.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.totals.iter(self.draft.bundle())
    }

    /// Begins a new run.
    pub fn reset(&mut self) {
        self.withdraw_offers();
        self.stacks.fill(0);
        self.totals.clear();
    }

    /// Captures the state, naming the draft and upgrades by id. Those on offer are kept, so loading
    /// a save does not deal new ones.
    pub fn snapshot(&self) -> DraftRunSnapshot {
        let taken = self.draft.offers().zip(&self.stacks).filter(|(_, stacks)| **stacks > 0);
        DraftRunSnapshot {
            version: SNAPSHOT_VERSION,
            draft: self.draft.id().into(),
            stacks: taken.map(|(offer, stacks)| (offer.id().into(), *stacks)).collect(),
            presented: self.presented().map(|offer| offer.id().into()).collect(),
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one.
    ///
    /// # Errors
    /// The snapshot is from a later release, names what `bundle` lacks, has more stacks of an upgrade
    /// than it allows, or offers one that could not be offered.
    pub fn restore(bundle: &Bundle, snapshot: &DraftRunSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        let mut run = Self::new(&bundle.lookup(&snapshot.draft)?);
        for (id, stacks) in &snapshot.stacks {
            let offer = run.draft.offer(id)?;
            let total = run.stacks[offer.index].saturating_add(*stacks);
            if offer.max_stacks().is_some_and(|most| total > most) {
                return Err(Error::bad_snapshot(format!("upgrade {id:?} cannot have {total} stacks")));
            }
            run.stacks[offer.index] = total;
        }
        for id in &snapshot.presented {
            let offer = run.draft.offer(id)?.index;
            if !run.can_present(offer) || run.presented_count == MAX_PRESENTED {
                return Err(Error::bad_snapshot(format!("upgrade {id:?} cannot be on offer")));
            }
            run.push_presented(offer);
        }
        run.refresh();
        Ok(run)
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Look offers up again. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    fn position(&self, offer: &Offer) -> Option<usize> {
        (offer.draft == self.draft && offer.index < self.stacks.len()).then_some(offer.index)
    }

    fn is_maxed(&self, offer: usize) -> bool {
        self.stacks[offer] >= self.draft.0.offers[offer].max_stacks.to_native()
    }

    fn is_presented(&self, offer: usize) -> bool {
        self.presented[..self.presented_count].contains(&(offer as u16))
    }

    fn can_present(&self, offer: usize) -> bool {
        !self.is_maxed(offer) && !self.is_presented(offer)
    }

    fn push_presented(&mut self, offer: usize) {
        self.presented[self.presented_count] = offer as u16;
        self.presented_count += 1;
    }

    fn withdraw_offers(&mut self) {
        (self.presented, self.presented_count) = ([0; MAX_PRESENTED], 0);
    }

    fn refresh(&mut self) {
        self.totals.clear();
        for (offer, stacks) in self.draft.0.offers.iter().zip(&self.stacks).filter(|(_, stacks)| **stacks > 0) {
            self.totals.add(crate::loot::modifiers(self.draft.bundle(), &offer.modifiers), *stacks);
        }
    }
}
