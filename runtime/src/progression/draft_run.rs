//! One run through a draft.

use super::format::DraftRecord;
use super::totals::ModifierTotals;
use super::{Draft, Offer, save};
use crate::combat::{Modifier, Stat};
use crate::loot::weighted;
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Handle, Rng};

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
    refunded_picks: u32,
    totals: ModifierTotals,
    adjustments: Adjustments,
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
pub struct DraftRunSnapshot(save::v2::DraftRunSnapshot);

save_versions!(DraftRunSnapshot: 1 => save::v1::DraftRunSnapshot, 2 => save::v2::DraftRunSnapshot);

impl DraftRun {
    /// Starts with nothing taken and nothing on offer.
    pub fn new(draft: &Draft) -> Self {
        Self {
            draft: draft.clone(),
            stacks: vec![0; draft.0.offers.len()],
            presented: [0; MAX_PRESENTED],
            presented_count: 0,
            refunded_picks: 0,
            totals: ModifierTotals::new(draft.bundle()),
            adjustments: Adjustments::default(),
        }
    }

    /// The draft that it follows.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Offers `count` different upgrades (at most 64), drawn by weight from those that can still be
    /// taken, in place of any on offer. Fewer come when fewer are left.
    pub fn present(&mut self, count: usize, rng: &mut Rng) -> impl ExactSizeIterator<Item = Offer> + use<'_> {
        self.withdraw_offers();
        while self.presented_count < count.min(MAX_PRESENTED) && !self.stacks.is_empty() {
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

    /// Picks that the player is owed, because a patch took away the upgrades that they went on.
    pub fn refunded_picks(&self) -> u32 {
        self.refunded_picks
    }

    /// Uses up one refunded pick, if there is one. The game then offers upgrades as it does for any other pick.
    pub fn use_refunded_pick(&mut self) -> bool {
        let has_one = self.refunded_picks > 0;
        self.refunded_picks = self.refunded_picks.saturating_sub(1);
        has_one
    }

    /// Begins a new run.
    pub fn reset(&mut self) {
        self.withdraw_offers();
        self.stacks.fill(0);
        self.refunded_picks = 0;
        self.totals.clear();
    }

    /// Captures the state, naming the draft and upgrades by id. Those on offer are kept, so loading
    /// a save does not deal new ones.
    pub fn snapshot(&self) -> DraftRunSnapshot {
        let taken = self.draft.offers().zip(&self.stacks).filter(|(_, stacks)| **stacks > 0);
        DraftRunSnapshot(save::v2::DraftRunSnapshot {
            version: Version,
            draft: self.draft.id().into(),
            stacks: taken.map(|(offer, stacks)| (offer.id().into(), *stacks)).collect(),
            presented: self.presented().map(|offer| offer.id().into()).collect(),
            refunded_picks: self.refunded_picks,
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. Stacks that cannot stay become
    /// [`refunded_picks`](Self::refunded_picks). So does the pick in progress, if nothing is left on offer.
    ///
    /// A draft that is gone counts as one with no offers.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn restore(bundle: &Bundle, snapshot: &DraftRunSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let mut adjustments = Adjustments::default();
        let draft: Draft = bundle.lookup_or_empty(&saved.draft, &mut adjustments, DraftRecord::default)?;
        let mut run = Self { refunded_picks: saved.refunded_picks, adjustments, ..Self::new(&draft) };
        for (id, stacks) in &saved.stacks {
            let mut kept = 0;
            if let Ok(offer) = draft.offer(id) {
                kept = (*stacks).min(offer.max_stacks().unwrap_or(u32::MAX) - run.stacks[offer.index]);
                run.stacks[offer.index] += kept;
            }
            run.refund("offer", id, stacks - kept);
        }
        for id in &saved.presented {
            match draft.offer(id) {
                Ok(offer) if run.can_present(offer.index) && run.presented_count < MAX_PRESENTED => {
                    run.push_presented(offer.index);
                }
                _ => run.adjustments.add("presented offer", id, Change::Removed, 1),
            }
        }
        if run.presented_count == 0 && !saved.presented.is_empty() {
            run.refund("pick", draft.id(), 1);
        }
        run.refresh();
        Ok(run)
    }

    /// Whether its draft was gone from the content that it was restored under. [`draft`](Self::draft) is then an empty
    /// one with the same id.
    pub fn is_removed(&self) -> bool {
        self.draft.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Look offers up again. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }

    fn refund(&mut self, kind: &'static str, id: &str, picks: u32) {
        self.refunded_picks = self.refunded_picks.saturating_add(picks);
        self.adjustments.add(kind, id, Change::Refunded, picks.into());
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
        self.presented = [0; MAX_PRESENTED];
        self.presented_count = 0;
    }

    fn refresh(&mut self) {
        self.totals.clear();
        for (offer, stacks) in self.draft.0.offers.iter().zip(&self.stacks).filter(|(_, stacks)| **stacks > 0) {
            self.totals.add(crate::loot::modifiers(self.draft.bundle(), &offer.modifiers), *stacks);
        }
    }
}
