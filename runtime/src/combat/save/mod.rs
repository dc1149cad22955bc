//! Combat's snapshots as a save stores them, with a module for each version.

#[cfg(feature = "serde")]
mod upgrade;
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only serde makes a superseded save"))]
pub(super) mod v1;
pub(super) mod v2;

use crate::save::Adjustments;
use crate::{Bundle, Change, Error, Kind};

/// The definition that a state cannot do without. When it is gone, the first of its kind stands in.
pub(super) fn lookup_or_first<K: Kind>(bundle: &Bundle, id: &str, adjustments: &mut Adjustments) -> Result<K, Error> {
    bundle.lookup(id).or_else(|unknown| {
        adjustments.add(K::NOUN, id, Change::Removed, 1);
        bundle.all().next().ok_or(unknown)
    })
}
