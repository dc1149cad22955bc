//! Unlocks, and the changes that content makes to flags, unlocks and counters.

use super::Signal;
use super::format::{ArchivedChangeRecord, ArchivedUnlockRecord, UnlockRecord};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify};
use crate::flags::Flag;
use crate::{Bundle, Handle};

kind! {
    /// Something that a player earns and never loses.
    Unlock { section: "unlocks", noun: "unlock", record: UnlockRecord }
}

impl Verify for ArchivedUnlockRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedChangeRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        match self {
            Self::Flag(flag, _) => flag.verify(check),
            Self::Unlock(unlock) => unlock.verify(check),
        }
    }
}

impl Unlock {
    /// The name that players see. It may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether the game may grant it.
    pub fn is_external(&self) -> bool {
        self.0.external
    }
}

/// A lasting change that a mission, a phase or a stage makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// A flag is set.
    Set(Handle<Flag>),
    /// A flag is cleared.
    Clear(Handle<Flag>),
    /// An unlock is granted.
    Unlock(Handle<Unlock>),
    /// This amount, which may be negative, is added to a `Counter` signal.
    Add(Handle<Signal>, i32),
}

impl ArchivedChangeRecord {
    pub(super) fn flag(&self) -> Option<Link<Flag>> {
        match self {
            Self::Flag(flag, _) => Some(*flag),
            Self::Unlock(_) => None,
        }
    }

    pub(super) fn public(&self, bundle: &Bundle) -> Change {
        match *self {
            Self::Flag(flag, true) => Change::Set(bundle.handle(flag)),
            Self::Flag(flag, false) => Change::Clear(bundle.handle(flag)),
            Self::Unlock(unlock) => Change::Unlock(bundle.handle(unlock)),
        }
    }
}
