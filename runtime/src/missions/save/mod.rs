//! A campaign as a save holds it, in each version. Floats are saved as their bits, which every format gives back
//! exactly.

#[cfg(feature = "serde")]
mod v1;
pub(super) mod v2;

/// A [`Campaign`](super::Campaign) as a save holds it. It names everything by id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CampaignSnapshot(pub(super) v2::Campaign);

save_versions!(CampaignSnapshot: 1 => v1::Campaign, 2 => v2::Campaign);
