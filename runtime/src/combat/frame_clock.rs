//! Real time and world time.

use std::sync::Arc;

use super::limits::{MAX_TIME_SCALES, SCALE, SHARE, bounded_micros, clamp_to};
use super::save::{lookup_or_first, v1};
use super::{FeelProfile, FramePhase, TimeScale};
use crate::save::{Adjustments, Version};
use crate::time::{micros, seconds};
use crate::{Adjustment, Bundle, Change, Error, Rng};

/// Turns the time between frames into real ("raw") and world time, and holds hit-stop and camera
/// shake. Only snapshots allocate.
#[derive(Debug, Clone)]
pub struct FrameClock {
    profile: FeelProfile,
    strengths: [f64; MAX_TIME_SCALES],
    state: ClockState,
    adjustments: Arc<[Adjustment]>,
}

/// Adjustments say how a state came about, and are no part of it.
impl PartialEq for FrameClock {
    fn eq(&self, other: &Self) -> bool {
        self.profile == other.profile && self.strengths == other.strengths && self.state == other.state
    }
}

/// Times are microseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct ClockState {
    raw: u64,
    world: u64,
    paused: bool,
    hit_stop: u64,
    shake: f64,
}

/// Seconds on each clock.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameTime {
    /// Real time, for the camera, aim and menus.
    pub raw: f64,
    /// Time after every scale, hit-stop and pause, for everything else.
    pub world: f64,
}

/// A [`FrameClock`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct FrameClockSnapshot(v1::FrameClockSnapshot);
save_versions!(FrameClockSnapshot: 1 => v1::FrameClockSnapshot);

impl FrameClock {
    /// Both clocks at zero, with no scale in force.
    pub fn new(profile: &FeelProfile) -> Self {
        Self {
            profile: profile.clone(),
            strengths: [0.0; MAX_TIME_SCALES],
            state: ClockState::default(),
            adjustments: Arc::default(),
        }
    }

    /// The profile that it follows.
    pub fn profile(&self) -> &FeelProfile {
        &self.profile
    }

    /// Starts a frame that took `wall` seconds, and gives its length on each clock. Set time scales first.
    pub fn tick(&mut self, wall: f64) -> FrameTime {
        let raw = self.advance_raw(wall);
        FrameTime { raw: seconds(raw), world: self.advance_world(raw) }
    }

    /// As [`tick`](Self::tick), but calls `run` for each of the profile's phases in order, with
    /// that phase's seconds. World time is settled at the first phase that uses it, so a scale set
    /// in an earlier one counts in this very frame.
    pub fn run_frame(&mut self, wall: f64, mut run: impl FnMut(FramePhase, f64, &mut Self)) -> FrameTime {
        let raw = self.advance_raw(wall);
        let mut world = None;
        for (phase, _) in self.profile.clone().phases() {
            let dt = if phase.uses_world_time() {
                *world.get_or_insert_with(|| self.advance_world(raw))
            } else {
                seconds(raw)
            };
            run(phase, dt, self);
        }
        FrameTime { raw: seconds(raw), world: world.unwrap_or_else(|| self.advance_world(raw)) }
    }

    fn advance_raw(&mut self, wall: f64) -> u64 {
        let rule = self.profile.time_rule();
        let raw = micros(wall).min(micros(rule.max_frame));
        self.state.raw = self.state.raw.saturating_add(raw);
        self.state.shake = (self.state.shake - rule.shake_decay * seconds(raw)).max(0.0);
        raw
    }

    fn advance_world(&mut self, raw: u64) -> f64 {
        let world = bounded_micros(seconds(raw) * self.scale());
        self.state.world = self.state.world.saturating_add(world);
        self.state.hit_stop = self.state.hit_stop.saturating_sub(raw);
        seconds(world)
    }

    /// All the time that has passed.
    pub fn elapsed(&self) -> FrameTime {
        FrameTime { raw: seconds(self.state.raw), world: seconds(self.state.world) }
    }

    /// The world's speed now: the product of every scale in force and hit-stop, or 0 when paused.
    pub fn scale(&self) -> f64 {
        if self.state.paused {
            return 0.0;
        }
        let scales = self.profile.time_scales().zip(self.strengths);
        let named: f64 = scales.map(|((_, speed), strength)| (1.0 - strength) + speed * strength).product();
        if self.state.hit_stop > 0 { named * self.profile.time_rule().hit_stop_scale } else { named }
    }

    /// Puts a time scale in force, from 0 (off) to 1 (the speed that content gives it).
    ///
    /// # Errors
    /// The scale came from another profile.
    pub fn set_scale(&mut self, scale: TimeScale, strength: f64) -> Result<(), Error> {
        if scale.profile != self.profile.handle() {
            return Err(Error::InvalidArgument { reason: "the time scale must come from this clock's profile" });
        }
        self.strengths[scale.index] = clamp_to(strength, SHARE);
        Ok(())
    }

    /// Stops or restarts world time. Real time goes on.
    pub fn set_paused(&mut self, paused: bool) {
        self.state.paused = paused;
    }

    /// Whether world time is stopped.
    pub fn is_paused(&self) -> bool {
        self.state.paused
    }

    /// Slows the world for `seconds` of real time, unless a longer hit-stop is running.
    pub fn hit_stop(&mut self, seconds: f64) {
        self.state.hit_stop = self.state.hit_stop.max(micros(seconds));
    }

    /// Seconds of real time that the hit-stop has left.
    pub fn hit_stop_left(&self) -> f64 {
        seconds(self.state.hit_stop)
    }

    /// Raises the camera shake to `amount`, up to 1,000, unless it is already greater.
    pub fn shake(&mut self, amount: f64) {
        self.state.shake = self.state.shake.max(clamp_to(amount, SCALE));
    }

    /// The shake that is left.
    pub fn shake_left(&self) -> f64 {
        self.state.shake
    }

    /// Metres to move the camera along its x and y this frame. It draws twice while there is any
    /// shake, so give it a generator that gameplay does not use.
    pub fn shake_offset(&self, rng: &mut Rng) -> [f64; 2] {
        let width = self.state.shake * self.profile.time_rule().shake_amplitude;
        if self.state.shake > 0.0 { [(); 2].map(|()| (rng.unit() - 0.5) * width) } else { [0.0; 2] }
    }

    fn in_force(&self) -> impl Iterator<Item = (&str, f64)> {
        let scales = self.profile.time_scales().zip(self.strengths);
        scales.filter(|(_, strength)| *strength > 0.0).map(|((name, _), strength)| (name, strength))
    }

    /// Captures the state, naming the profile and its scales by id.
    pub fn snapshot(&self) -> FrameClockSnapshot {
        let ClockState { raw, world, paused, hit_stop, shake } = self.state;
        FrameClockSnapshot(v1::FrameClockSnapshot {
            version: Version,
            profile: self.profile.id().into(),
            time_scales: self.in_force().map(|(name, strength)| (name.into(), strength)).collect(),
            state: v1::ClockState { raw, world, paused, hit_stop, shake },
        })
    }

    /// Continues from a snapshot, under any later content. A time scale that is gone is dropped, and a
    /// profile that is gone gives way to the bundle's first. [`adjustments`](Self::adjustments) lists both.
    ///
    /// # Errors
    /// The snapshot holds a number out of range, or `bundle` has no feel profile at all.
    pub fn restore(bundle: &Bundle, snapshot: &FrameClockSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let v1::ClockState { raw, world, paused, hit_stop, shake } = saved.state;
        if !SCALE.contains(&shake) || saved.time_scales.iter().any(|(_, strength)| !SHARE.contains(strength)) {
            return Err(Error::bad_snapshot("its shake or one of its time scales is out of range"));
        }
        let mut adjustments = Adjustments::default();
        let mut clock = Self::new(&lookup_or_first(bundle, &saved.profile, &mut adjustments)?);
        clock.state = ClockState { raw, world, paused, hit_stop, shake };
        for (name, strength) in &saved.time_scales {
            match clock.profile.time_scale(name) {
                Ok(scale) => clock.set_scale(scale, *strength)?,
                Err(_) => adjustments.add("time scale", name, Change::Removed, 1),
            }
        }
        clock.adjustments = adjustments[..].into();
        Ok(clock)
    }

    /// Moves to a rebuilt bundle, by the rules of [`restore`](Self::restore). Look phases and scales up again.
    ///
    /// # Errors
    /// `bundle` has no feel profile. Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}
