//! Statuses, and the meters that trigger them.

use super::format::{
    ArchivedDoseRecord, ArchivedMeterRuleRecord, ArchivedStackingRecord, ArchivedStatusEffectRecord,
    ArchivedStatusRecord, MeterRecord, StatusRecord,
};
use super::limits::{MAX_PULSES, SCALE};
use super::{DamageType, ResistanceClass, Stat};
use crate::effects::Effect;
use crate::time::seconds;
use crate::{Bundle, Error, Handle};

kind! {
    /// Something that stays on a target for a time, such as burning or shredded armour.
    Status { section: "statuses", noun: "status", record: StatusRecord }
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
        self.0.name.as_deref().unwrap_or(self.id())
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
    /// Adds this share of the hit's damage, after its zone and before table and armour, to its magnitude.
    pub share_of_hit: f64,
}

impl Dose {
    /// The status as it was authored.
    pub fn new(status: Handle<Status>) -> Self {
        Self { status, chance_scale: 1.0, duration_scale: 1.0, magnitude_scale: 1.0, share_of_hit: 0.0 }
    }

    #[inline]
    pub(crate) fn from_record(record: &ArchivedDoseRecord, bundle: &Bundle) -> Self {
        Self {
            status: bundle.handle(record.status),
            chance_scale: record.chance_scale.into(),
            duration_scale: record.duration_scale.into(),
            magnitude_scale: record.magnitude_scale.into(),
            share_of_hit: record.share_of_hit.into(),
        }
    }

    /// Refuses a dose that the game made with a foreign status or a scale out of range.
    pub(super) fn check(&self, bundle: &Bundle) -> Result<(), Error> {
        bundle.link(self.status)?;
        let scales = [self.chance_scale, self.duration_scale, self.magnitude_scale, self.share_of_hit];
        if !scales.iter().all(|scale| SCALE.contains(scale)) {
            return Err(Error::InvalidArgument { reason: "a dose's scales must be from 0 to 1,000" });
        }
        Ok(())
    }
}

kind! {
    /// A gauge that hits build up on a target. When it fills, it empties and applies a status.
    Meter { section: "meters", noun: "meter", record: MeterRecord }
}

/// How a [`Meter`] fills and drains.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MeterRule {
    /// The build-up that fills it.
    pub threshold: f64,
    /// The build-up that drains each second.
    pub decay: f64,
    /// Seconds after the latest build-up before it drains.
    pub decay_delay: f64,
}

impl From<&ArchivedMeterRuleRecord> for MeterRule {
    #[inline]
    fn from(record: &ArchivedMeterRuleRecord) -> Self {
        Self { threshold: record.threshold.into(), decay: record.decay.into(), decay_delay: record.decay_delay.into() }
    }
}

impl Meter {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// How it fills and drains.
    pub fn rule(&self) -> MeterRule {
        MeterRule::from(&self.0.rule)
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
