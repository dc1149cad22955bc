//! Who a roll is for, and the gates and curves that depend on that.

use std::fmt;

use super::format::{
    ArchivedConditionRecord, ArchivedCurveRecord, ArchivedGateRecord, ArchivedInputChangeRecord, ArchivedInputOperation,
};
use super::input::interpolate;
use super::{LootInput, Pity};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::flags::Flag;
use crate::{Bundle, Error, Handle};

/// The player that a table is rolled for. It only borrows, so make one for each roll.
/// The default is level 1, with no flag set, every input at its default, and no pity.
pub struct Looter<'a> {
    level: u32,
    is_set: Option<&'a dyn Fn(Handle<Flag>) -> bool>,
    inputs: &'a [(Handle<LootInput>, f64)],
    pub(super) pity: Option<&'a mut Pity>,
    passes_all: bool,
}

impl<'a> Looter<'a> {
    /// A player of this level, which gates test and generated gear takes. Level 0 counts as 1.
    #[inline]
    pub fn at_level(level: u32) -> Self {
        Self { level: level.max(1), is_set: None, inputs: &[], pity: None, passes_all: false }
    }

    /// Says which flags are set.
    #[inline]
    #[must_use]
    pub fn flags(self, is_set: &'a dyn Fn(Handle<Flag>) -> bool) -> Self {
        Self { is_set: Some(is_set), ..self }
    }

    /// Gives values to loot inputs. Each is held within its input's range. An input that is not listed, or whose
    /// value is NaN, has its default.
    #[inline]
    #[must_use]
    pub fn inputs(self, inputs: &'a [(Handle<LootInput>, f64)]) -> Self {
        Self { inputs, ..self }
    }

    /// Counts the roll toward the player's pity counters, and pays those that are due.
    #[inline]
    #[must_use]
    pub fn pity(self, pity: &'a mut Pity) -> Self {
        Self { pity: Some(pity), ..self }
    }

    /// For asking what can drop for anyone. Every gate is open, and no `FirstOf`, `Limit` or curve holds a drop back,
    /// so the odds that it gives say only whether something can drop.
    #[doc(hidden)]
    pub fn past_every_gate() -> Self {
        Self { passes_all: true, ..Self::default() }
    }

    /// The same player, for one of several rolls.
    pub(crate) fn reborrow(&mut self) -> Looter<'_> {
        let Self { level, is_set, inputs, passes_all, .. } = *self;
        Looter { level, is_set, inputs, pity: self.pity.as_deref_mut(), passes_all }
    }

    pub(super) fn without_pity(&self) -> Looter<'a> {
        let Self { level, is_set, inputs, passes_all, .. } = *self;
        Looter { level, is_set, inputs, pity: None, passes_all }
    }

    /// Refuses inputs of another bundle, which would otherwise be ignored.
    pub(super) fn check_inputs(&self, bundle: &Bundle) -> Result<(), Error> {
        for (input, _) in self.inputs {
            bundle.link(*input)?;
        }
        Ok(())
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
        let mut looter = f.debug_struct("Looter");
        looter.field("level", &self.level).field("inputs", &self.inputs).field("pity", &self.pity);
        looter.finish_non_exhaustive()
    }
}

/// The value that an enclosing `With` has given an input.
pub(super) type InputOverride = (Link<LootInput>, f64);

/// All that gates and curves can read at one point of a roll.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub bundle: &'a Bundle,
    pub level: u32,
    looter: &'a Looter<'a>,
    /// The last for each input counts.
    overrides: &'a [InputOverride],
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn new(bundle: &'a Bundle, looter: &'a Looter<'a>, overrides: &'a [InputOverride]) -> Self {
        Self { bundle, level: looter.level, looter, overrides }
    }

    /// See [`Looter::past_every_gate`].
    pub fn passes_all(&self) -> bool {
        self.looter.passes_all
    }

    pub fn passes(&self, gate: &ArchivedGateRecord) -> bool {
        if self.passes_all() {
            return true;
        }
        self.meets(&gate.all) && (gate.any_of.is_empty() || gate.any_of.iter().any(|choice| self.meets(choice)))
    }

    pub fn value(&self, curve: &ArchivedCurveRecord) -> f64 {
        let input = match curve.input.as_ref() {
            Some(input) => self.input(*input),
            None => self.level.into(),
        };
        interpolate(curve.points(), input)
    }

    pub fn changed(&self, change: &ArchivedInputChangeRecord) -> InputOverride {
        let (current, operand) = (self.input(change.input), change.value.to_native());
        let value = match change.operation {
            ArchivedInputOperation::Set => operand,
            ArchivedInputOperation::Add => current + operand,
            ArchivedInputOperation::AtLeast => current.max(operand),
        };
        (change.input, self.bundle.record(change.input).clamp(value))
    }

    fn meets(&self, condition: &ArchivedConditionRecord) -> bool {
        let is_set = |flag: &Link<Flag>| self.looter.is_set.is_some_and(|is_set| is_set(self.bundle.handle(*flag)));
        let mut inputs = condition.inputs.iter();
        (condition.min_level.to_native()..=condition.max_level.to_native()).contains(&self.level)
            && condition.flags.iter().all(is_set)
            && !condition.not_flags.iter().any(is_set)
            && inputs.all(|range| (range.min.to_native()..=range.max.to_native()).contains(&self.input(range.input)))
    }

    fn input(&self, input: Link<LootInput>) -> f64 {
        if let Some((_, value)) = self.overrides.iter().rfind(|(overridden, _)| *overridden == input) {
            return *value;
        }
        let (record, handle) = (self.bundle.record(input), self.bundle.handle(input));
        match self.looter.inputs.iter().rfind(|(passed, _)| *passed == handle) {
            Some((_, value)) => record.clamp(*value),
            None => record.default.into(),
        }
    }
}

#[allow(missing_docs)]
impl ArchivedGateRecord {
    pub fn conditions(&self) -> impl Iterator<Item = &ArchivedConditionRecord> {
        std::iter::once(&self.all).chain(self.any_of.iter())
    }
}

impl Verify for ArchivedGateRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        // The lengths bound the work of one step of a roll.
        require(self.any_of.len() <= 64, "a gate has too many alternatives")?;
        for condition in self.conditions() {
            let longest = condition.flags.len().max(condition.not_flags.len()).max(condition.inputs.len());
            require(longest <= 16, "a gate has too many flags or inputs")?;
            condition.flags.verify(check)?;
            condition.not_flags.verify(check)?;
            condition.inputs.iter().try_for_each(|range| range.input.verify(check))?;
        }
        Ok(())
    }
}
