//! The numbers behind time, shake and aim.

use rkyv::{Archive, Serialize};

use super::numbers::{AMOUNT, POSITIVE, SHARE, within};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Error, Handle};

/// The most time scales in one profile.
pub(super) const MAX_TIME_SCALES: usize = 16;

kind! {
    /// How time passes in a frame, how blows are felt, and how the crosshair finds its mark.
    /// A [`FrameClock`](super::FrameClock) plays it.
    FeelProfile { section: "feel_profiles", noun: "feel profile", record: FeelRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct FeelRecord {
    pub time: TimeRuleRecord,
    pub aim: AimRuleRecord,
    pub time_scales: Vec<(String, f64)>,
    /// Each one's name, and whether it is given world time.
    pub phases: Vec<(String, bool)>,
}

numbers! {
    /// How time passes and blows are felt.
    TimeRule / TimeRuleRecord {
        /// The most seconds that one frame counts for.
        max_frame: 0.0..=10.0,
        /// The world's speed during a hit-stop.
        hit_stop_scale: SHARE,
        /// The shake that fades each second.
        shake_decay: AMOUNT,
        /// The width in metres of the camera's travel at a shake of 1.
        shake_amplitude: AMOUNT,
    }
}

numbers! {
    /// How the crosshair finds its mark. All are metres.
    AimRule / AimRuleRecord {
        /// The farthest that the crosshair looks for something.
        reach: POSITIVE,
        /// Where shots converge when nothing is under the crosshair.
        open_distance: POSITIVE,
        /// What each step of a projectile is lengthened by at both ends when testing bodies.
        segment_padding: AMOUNT,
    }
}

impl Verify for ArchivedFeelRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.time_scales.len() <= MAX_TIME_SCALES, "it has too many time scales")?;
        self.time_scales.iter().try_for_each(|scale| within(scale.1, AMOUNT))?;
        self.time.verify(check).and(self.aim.verify(check))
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
        TimeRule::read(&self.0.time)
    }

    /// How the crosshair finds its mark.
    pub fn aim_rule(&self) -> AimRule {
        AimRule::read(&self.0.aim)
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
