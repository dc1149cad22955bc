//! Statuses, and the meters that trigger them.

use rkyv::{Archive, Serialize};

use super::numbers::{AMOUNT, LONGEST, POSITIVE, SCALE, SHARE, SIGNED, name_or, within};
use super::{DamageType, ResistanceClass, Stat};
use crate::Handle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::effects::Effect;
use crate::time::seconds;

/// The most pulses in a status's life, which bounds the work of one long tick.
pub const MAX_PULSES: u64 = 100_000;

kind! {
    /// Something that stays on a target for a time, such as burning or shredded armour.
    Status { section: "statuses", noun: "status", record: StatusRecord }
}

/// Times are microseconds.
#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct StatusRecord {
    pub name: Option<String>,
    pub duration: u64,
    pub period: u64,
    pub magnitude: f64,
    pub chance: f64,
    pub stacking: StackingRecord,
    pub effect: StatusEffectRecord,
    pub immune_classes: Vec<Link<ResistanceClass>>,
    pub visual: Option<Link<Effect>>,
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub enum StackingRecord {
    Refresh,
    Stack { add: u32, max: u32 },
    Replace,
    Ignore,
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub enum StatusEffectRecord {
    Mark,
    Damage(Link<DamageType>),
    Stat { stat: Link<Stat>, is_armor: bool },
}

impl Verify for ArchivedStatusRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let (duration, period) = (self.duration.to_native(), self.period.to_native());
        let times_fit = duration <= LONGEST && (1..=LONGEST).contains(&period) && duration / period <= MAX_PULSES;
        require(times_fit, "its times are out of range")?;
        if let ArchivedStackingRecord::Stack { add, max } = self.stacking {
            require(add > 0 && max > 0, "it stacks by nothing")?;
        }
        match self.effect {
            ArchivedStatusEffectRecord::Mark => Ok(()),
            ArchivedStatusEffectRecord::Damage(sort) => sort.verify(check).and(within(self.magnitude, AMOUNT)),
            ArchivedStatusEffectRecord::Stat { stat, .. } => stat.verify(check),
        }?;
        within(self.magnitude, SIGNED).and(within(self.chance, SHARE))?;
        self.immune_classes.verify(check).and(self.visual.verify(check))
    }
}

/// The microseconds that a dose asks a status to last.
pub fn scaled_life(duration: u64, scale: f64) -> u64 {
    (duration as f64 * scale + 0.5) as u64
}

impl ArchivedStatusRecord {
    /// The microseconds that a dose makes it last, within the limit on pulses.
    pub(super) fn life(&self, scale: f64) -> u64 {
        scaled_life(self.duration.into(), scale).min(self.period.to_native().saturating_mul(MAX_PULSES + 1) - 1)
    }
}

/// What happens when a status lands on a target that already carries it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stacking {
    /// Its life starts again.
    Refresh,
    /// Its life starts again, with more stacks.
    #[non_exhaustive]
    Stack {
        /// The stacks that each later application adds.
        add: u32,
        /// The most stacks.
        max: Option<u32>,
    },
    /// Its life starts again, and it forgets its earlier source.
    Replace,
    /// Nothing changes.
    Ignore,
}

/// What a status does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatusEffect {
    /// Each pulse deals its magnitude for each stack.
    Damage(Handle<DamageType>),
    /// Its magnitude for each stack is added to the stat for as long as it lasts.
    Stat(Handle<Stat>),
}

impl Status {
    /// What players see.
    pub fn name(&self) -> &str {
        name_or(&self.0.name, self.id())
    }

    /// Seconds that it lasts after the latest application.
    pub fn duration(&self) -> f64 {
        seconds(self.0.duration.into())
    }

    /// Seconds between pulses.
    pub fn interval(&self) -> f64 {
        seconds(self.0.period.into())
    }

    /// For each stack: the damage of a pulse, or what is added to the stat.
    pub fn magnitude(&self) -> f64 {
        self.0.magnitude.into()
    }

    /// The chance that an application lands.
    pub fn chance(&self) -> f64 {
        self.0.chance.into()
    }

    /// What applying it again does.
    pub fn stacking(&self) -> Stacking {
        match self.0.stacking {
            ArchivedStackingRecord::Refresh => Stacking::Refresh,
            ArchivedStackingRecord::Stack { add, max } => {
                Stacking::Stack { add: add.into(), max: (max != u32::MAX).then_some(max.into()) }
            }
            ArchivedStackingRecord::Replace => Stacking::Replace,
            ArchivedStackingRecord::Ignore => Stacking::Ignore,
        }
    }

    /// What it does. `None` for a mere mark.
    pub fn effect(&self) -> Option<StatusEffect> {
        match self.0.effect {
            ArchivedStatusEffectRecord::Mark => None,
            ArchivedStatusEffectRecord::Damage(sort) => Some(StatusEffect::Damage(self.bundle().handle(sort))),
            ArchivedStatusEffectRecord::Stat { stat, .. } => Some(StatusEffect::Stat(self.bundle().handle(stat))),
        }
    }

    /// The resistance classes that it never lands on.
    pub fn immune_classes(&self) -> impl ExactSizeIterator<Item = Handle<ResistanceClass>> {
        self.0.immune_classes.iter().map(|class| self.bundle().handle(*class))
    }

    /// The effect to play on a target that carries it.
    pub fn visual(&self) -> Option<Handle<Effect>> {
        self.0.visual.as_ref().map(|effect| self.bundle().handle(*effect))
    }
}

/// A status, and how strongly it is applied. Each scale is from 0 to 1,000.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Dose {
    /// The status.
    pub status: Handle<Status>,
    /// Multiplies its chance.
    pub chance_scale: f64,
    /// Multiplies its duration, up to the time of 100,000 pulses.
    pub duration_scale: f64,
    /// Multiplies its magnitude.
    pub magnitude_scale: f64,
}

impl Dose {
    /// The status as it was authored.
    pub fn new(status: Handle<Status>) -> Self {
        Self { status, chance_scale: 1.0, duration_scale: 1.0, magnitude_scale: 1.0 }
    }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct DoseRecord {
    pub status: Link<Status>,
    pub chance_scale: f64,
    pub duration_scale: f64,
    pub magnitude_scale: f64,
}

impl Verify for ArchivedDoseRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.status.verify(check)?;
        [self.chance_scale, self.duration_scale, self.magnitude_scale]
            .into_iter()
            .try_for_each(|scale| within(scale, SCALE))
    }
}

kind! {
    /// A gauge that hits build up on a target. When it fills, it empties and applies a status.
    Meter { section: "meters", noun: "meter", record: MeterRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct MeterRecord {
    pub name: Option<String>,
    pub rule: MeterRuleRecord,
    pub fed_by: Vec<(Link<DamageType>, f64)>,
    pub status: Link<Status>,
}

numbers! {
    /// How a [`Meter`] fills and drains.
    MeterRule / MeterRuleRecord {
        /// The build-up that fills it.
        threshold: POSITIVE,
        /// The build-up that drains each second.
        decay: AMOUNT,
        /// Seconds after the latest build-up before it drains.
        decay_delay: AMOUNT,
    }
}

impl Verify for ArchivedMeterRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.fed_by.iter().try_for_each(|feed| feed.0.verify(check).and(within(feed.1, AMOUNT)))?;
        self.rule.verify(check).and(self.status.verify(check))
    }
}

impl Meter {
    /// What players see.
    pub fn name(&self) -> &str {
        name_or(&self.0.name, self.id())
    }

    /// How it fills and drains.
    pub fn rule(&self) -> MeterRule {
        MeterRule::read(&self.0.rule)
    }

    /// The build-up from each point of damage that a hit deals, by damage type.
    pub fn fed_by(&self) -> impl ExactSizeIterator<Item = (Handle<DamageType>, f64)> {
        self.0.fed_by.iter().map(|feed| (self.bundle().handle(feed.0), feed.1.into()))
    }

    /// The status that it applies when full.
    pub fn status(&self) -> Handle<Status> {
        self.bundle().handle(self.0.status)
    }
}
