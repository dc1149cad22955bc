//! The numbers behind time, shake and aim.

use super::format::{ArchivedAimRuleRecord, ArchivedTimeRuleRecord, FeelRecord};
use crate::{Error, Handle};

kind! {
    /// How time passes in a frame, how blows are felt, and how the crosshair finds its mark.
    /// A [`FrameClock`](super::FrameClock) plays it.
    FeelProfile { section: "feel_profiles", noun: "feel profile", record: FeelRecord }
}

/// How time passes and blows are felt.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TimeRule {
    /// The most seconds that one frame counts for.
    pub max_frame: f64,
    /// The world's speed during a hit-stop.
    pub hit_stop_scale: f64,
    /// The shake that fades each second.
    pub shake_decay: f64,
    /// The width in metres of the camera's travel at a shake of 1.
    pub shake_amplitude: f64,
}

impl From<&ArchivedTimeRuleRecord> for TimeRule {
    #[inline]
    fn from(record: &ArchivedTimeRuleRecord) -> Self {
        Self {
            max_frame: record.max_frame.into(),
            hit_stop_scale: record.hit_stop_scale.into(),
            shake_decay: record.shake_decay.into(),
            shake_amplitude: record.shake_amplitude.into(),
        }
    }
}

/// How the crosshair finds its mark. All are metres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AimRule {
    /// The farthest that the crosshair looks for something.
    pub reach: f64,
    /// Where shots converge when nothing is under the crosshair.
    pub open_distance: f64,
    /// What each step of a projectile is lengthened by at both ends when testing bodies.
    pub segment_padding: f64,
}

impl From<&ArchivedAimRuleRecord> for AimRule {
    #[inline]
    fn from(record: &ArchivedAimRuleRecord) -> Self {
        Self {
            reach: record.reach.into(),
            open_distance: record.open_distance.into(),
            segment_padding: record.segment_padding.into(),
        }
    }
}

/// One named time scale of one [`FeelProfile`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TimeScale {
    pub(super) profile: Handle<FeelProfile>,
    pub(super) index: usize,
}

/// One part of a frame in one [`FeelProfile`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FramePhase {
    profile: Handle<FeelProfile>,
    index: usize,
    uses_world_time: bool,
}

impl FramePhase {
    /// Its place in the frame, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// Whether it is given world time, and not real time.
    pub fn uses_world_time(self) -> bool {
        self.uses_world_time
    }
}

impl FeelProfile {
    /// How time passes and blows are felt.
    pub fn time_rule(&self) -> TimeRule {
        TimeRule::from(&self.0.time)
    }

    /// How the crosshair finds its mark.
    pub fn aim_rule(&self) -> AimRule {
        AimRule::from(&self.0.aim)
    }

    /// Each time scale's name, and the world's speed under it at full strength.
    pub fn time_scales(&self) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.0.time_scales.iter().map(|scale| (scale.0.as_str(), scale.1.into()))
    }

    /// Looks a time scale up by name. Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`].
    pub fn time_scale(&self, name: &str) -> Result<TimeScale, Error> {
        let index = self.time_scales().position(|(known, _)| known == name);
        let index = index.ok_or_else(|| Error::UnknownId { kind: "time scale", id: name.into() })?;
        Ok(TimeScale { profile: self.handle(), index })
    }

    /// The parts of a frame with their names, in the order that they run.
    pub fn phases(&self) -> impl ExactSizeIterator<Item = (FramePhase, &str)> {
        let all = self.0.phases.iter().enumerate();
        all.map(|(index, phase)| {
            (FramePhase { profile: self.handle(), index, uses_world_time: phase.1 }, phase.0.as_str())
        })
    }

    /// Looks a phase up by name. Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`].
    pub fn phase(&self, name: &str) -> Result<FramePhase, Error> {
        let found = self.phases().find_map(|(phase, known)| (known == name).then_some(phase));
        found.ok_or_else(|| Error::UnknownId { kind: "frame phase", id: name.into() })
    }
}
