//! Which packs an account may use, and which it has chosen.

use super::format::{ArchivedArtModeRecord, ArchivedEntitlementRecord, ArtModeRecord};
use super::{ArtPack, Projection};
use crate::Bundle;
use crate::bundle::verify::{Verified, Verifier, Verify};

kind! {
    /// One of the game's ways of drawing a map.
    ArtMode { section: "art_modes", noun: "art mode", record: ArtModeRecord }
}

impl Verify for ArchivedArtModeRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl ArtMode {
    /// What players see it called.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The view that it draws.
    pub fn projection(&self) -> Projection {
        self.0.projection.get()
    }

    /// Whether any pack of its projection is unlocked. Allocates nothing.
    pub fn is_usable(&self, account: &Account) -> bool {
        account.first_unlocked(self.bundle(), self.projection()).is_some()
    }
}

impl ArchivedEntitlementRecord {
    pub(super) fn get(&self) -> Entitlement<'_> {
        match self {
            Self::Free => Entitlement::Free,
            Self::Grant(grant) => Entitlement::Grant(grant),
            Self::Credits(credits) => Entitlement::Credits(credits.to_native()),
            Self::Subscription(tier) => Entitlement::Subscription(tier.to_native()),
        }
    }
}

/// Who may choose a pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entitlement<'a> {
    /// Everyone.
    Free,
    /// Accounts that have this grant.
    Grant(&'a str),
    /// Accounts that have earned this many credits in their lifetime.
    Credits(u64),
    /// Accounts that subscribe at this tier or a higher one.
    Subscription(u32),
}

/// What the game knows of a player's account. The default has nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// What it has been given, by name.
    pub grants: Vec<String>,
    /// Every credit that it has earned, spent or not.
    pub lifetime_credits: u64,
    /// 0 without a subscription.
    pub subscription_tier: u32,
}

impl Account {
    pub(super) fn meets(&self, entitlement: Entitlement) -> bool {
        match entitlement {
            Entitlement::Free => true,
            Entitlement::Grant(grant) => self.grants.iter().any(|held| held == grant),
            Entitlement::Credits(credits) => self.lifetime_credits >= credits,
            Entitlement::Subscription(tier) => self.subscription_tier >= tier,
        }
    }

    fn can_use(&self, pack: &ArtPack, projection: Projection) -> bool {
        pack.projection() == projection && pack.is_unlocked(self)
    }

    fn first_unlocked(&self, bundle: &Bundle, projection: Projection) -> Option<ArtPack> {
        bundle.all().filter(|pack| self.can_use(pack, projection)).min_by_key(ArtPack::order)
    }
}

/// A player's choice of pack for each projection. It holds ids, so it outlasts any one bundle.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PackChoices {
    pub(super) chosen: Vec<(Projection, String)>,
}

impl PackChoices {
    /// Makes a pack the choice for its projection. Allocates its id.
    pub fn choose(&mut self, pack: &ArtPack) {
        self.chosen.retain(|(projection, _)| *projection != pack.projection());
        self.chosen.push((pack.projection(), pack.id().into()));
    }

    /// The pack to draw a projection with. A choice that is unknown or locked gives way to the first
    /// unlocked pack, by `order` and then id, and is kept in case it comes back. `None` when there
    /// is no such pack. It compares text, so call it when the choice or the account changes.
    pub fn active(&self, bundle: &Bundle, projection: Projection, account: &Account) -> Option<ArtPack> {
        let chosen = self.chosen.iter().find(|(chosen, _)| *chosen == projection);
        let chosen = chosen.and_then(|(_, id)| bundle.get(bundle.find(id).ok()?).ok());
        chosen.filter(|pack| account.can_use(pack, projection)).or_else(|| account.first_unlocked(bundle, projection))
    }
}
