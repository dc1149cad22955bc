//! Who a roll is for, and the gates that ask.

use std::fmt;

use rkyv::{Archive, Serialize};

use super::Pity;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::flags::Flag;
use crate::{Bundle, Handle};

/// The player that a table is rolled for. It only borrows, so make one for each roll.
/// The default is level 1, with no flag set and no pity.
pub struct Looter<'a> {
    pub(super) level: u32,
    is_set: Option<&'a dyn Fn(Handle<Flag>) -> bool>,
    pub(super) pity: Option<&'a mut Pity>,
    passes_all: bool,
}

impl<'a> Looter<'a> {
    /// A player of this level, which gates test and generated gear takes. Level 0 counts as 1.
    #[inline]
    pub fn at_level(level: u32) -> Self {
        Self { level: level.max(1), is_set: None, pity: None, passes_all: false }
    }

    /// Says which flags are set.
    #[inline]
    #[must_use]
    pub fn flags(self, is_set: &'a dyn Fn(Handle<Flag>) -> bool) -> Self {
        Self { is_set: Some(is_set), ..self }
    }

    /// Counts the roll toward the player's pity counters, and pays those that are due.
    #[inline]
    #[must_use]
    pub fn pity(self, pity: &'a mut Pity) -> Self {
        Self { pity: Some(pity), ..self }
    }

    /// Passes every gate, even those that no one player could: for asking what gates hold back.
    #[doc(hidden)]
    pub fn past_every_gate() -> Self {
        Self { passes_all: true, ..Self::default() }
    }

    /// The same player, for one of several rolls.
    pub(crate) fn reborrow(&mut self) -> Looter<'_> {
        Looter { level: self.level, is_set: self.is_set, pity: self.pity.as_deref_mut(), passes_all: self.passes_all }
    }

    pub(super) fn passes(&self, gate: &ArchivedGateRecord, bundle: &Bundle) -> bool {
        let is_set = |flag: &Link<Flag>| self.is_set.is_some_and(|is_set| is_set(bundle.handle(*flag)));
        self.passes_all
            || (gate.min_level.to_native()..=gate.max_level.to_native()).contains(&self.level)
                && gate.flags.iter().all(is_set)
                && !gate.not_flags.iter().any(is_set)
    }
}

impl Default for Looter<'_> {
    #[inline]
    fn default() -> Self {
        Self::at_level(1)
    }
}

impl fmt::Debug for Looter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Looter").field("level", &self.level).field("pity", &self.pity).finish_non_exhaustive()
    }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct GateRecord {
    pub min_level: u32,
    /// `u32::MAX` for no limit.
    pub max_level: u32,
    pub flags: Vec<Link<Flag>>,
    pub not_flags: Vec<Link<Flag>>,
}

impl Verify for ArchivedGateRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.flags.len().max(self.not_flags.len()) <= 16, "a gate has too many flags")?;
        self.flags.verify(check)?;
        self.not_flags.verify(check)
    }
}
