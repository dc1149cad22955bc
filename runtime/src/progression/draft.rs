//! Upgrades that are offered during a run.

use super::format::{ArchivedDraftRecord, ArchivedOfferRecord, DraftRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Modifier, Stat};
use crate::loot::weighted;
use crate::{Error, Handle};

kind! {
    /// Upgrades that are offered a few at a time during a run, for the player to take one.
    Draft { section: "drafts", noun: "draft", record: DraftRecord }
}

impl Verify for ArchivedDraftRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(
            self.draw.len() == self.offers.len() && self.offers.len() <= u16::MAX.into(),
            "its offers are malformed",
        )?;
        if !self.draw.is_empty() {
            weighted::verify(&self.draw, |_| true)?;
        }
        self.offers.iter().try_for_each(|offer| offer.modifiers.verify(check))
    }
}

impl Draft {
    /// How many upgrades the author means to be offered at a time.
    pub fn choices(&self) -> usize {
        self.0.choices.to_native() as usize
    }

    /// Its upgrades, as declared.
    pub fn offers(&self) -> impl ExactSizeIterator<Item = Offer> + Clone {
        (0..self.0.offers.len()).map(|index| self.offer_at(index))
    }

    /// Looks an upgrade up by its id, or a former one. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when the draft has no such offer.
    pub fn offer(&self, id: &str) -> Result<Offer, Error> {
        let index = self.0.renames.position(id, self.0.offers.iter().map(|offer| &*offer.id));
        Ok(self.offer_at(index.ok_or_else(|| Error::UnknownId { kind: "offer", id: id.into() })?))
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedDraftRecord {
        &self.0
    }

    pub(super) fn offer_at(&self, index: usize) -> Offer {
        Offer { draft: self.clone(), index }
    }
}

/// One upgrade of a [`Draft`]. Cloning allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub(crate) draft: Draft,
    pub(super) index: usize,
}

impl Offer {
    /// The id that the author gave it.
    pub fn id(&self) -> &str {
        &self.record().id
    }

    /// What players see.
    pub fn name(&self) -> &str {
        self.record().name.or(self.id())
    }

    /// Its position in its draft, as declared.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its weight among the upgrades that can still be offered.
    pub fn weight(&self) -> f64 {
        self.draft.0.draw[self.index].weight.into()
    }

    /// How many times it can be taken in one run, if there is a limit.
    pub fn max_stacks(&self) -> Option<u32> {
        Some(self.record().max_stacks.into()).filter(|most| *most != u32::MAX)
    }

    /// What each stack does to the player's stats.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        crate::loot::modifiers(self.draft.bundle(), &self.record().modifiers)
    }

    fn record(&self) -> &ArchivedOfferRecord {
        &self.draft.0.offers[self.index]
    }
}
