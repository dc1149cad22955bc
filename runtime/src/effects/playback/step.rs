//! Letting time pass.

use glam::Vec3;

use super::{History, Motion, Phase, Playback, Ring, track};
use crate::effects::format::{EffectRecord, EventRecord, Flow, MAX_STEP};
use crate::effects::pose::Transform;
use crate::effects::work::{StateLayout, Work};

/// The most time that one update plays. The rest is skipped.
const MAX_UPDATE: f64 = 10e6;
/// A prewarm takes steps of this length, or longer ones if it would take more than a thousand.
const PREWARM_STEP: u64 = 16_667;
/// The progress of a step in which everything stays where the host has put it.
const STANDING: [f32; 2] = [1.0; 2];

/// A stretch of a step that lies within one lap.
pub(super) struct Segment {
    pub tick: u32,
    pub state: u32,
    /// Microseconds from the step's start.
    pub offset: u64,
    pub length: u64,
    /// Whether a one-shot ends with it, so that an event at its very end belongs to it.
    pub closes: bool,
    /// The timeline's position at its start, and whether that moves.
    cursor: u64,
    running: bool,
    /// How far through the update it starts and ends.
    progress: [f32; 2],
}

impl Segment {
    /// Whether a moment belongs to it, on a clock that reads `from` at its start.
    pub fn covers(&self, from: u64, moment: u64) -> bool {
        let to = from + self.length;
        (from..to).contains(&moment) || (self.closes && moment == to)
    }

    /// A part's world pose, some microseconds in.
    pub fn pose(&self, playback: &Playback, effect: &EffectRecord, part: usize, offset: f64) -> Transform {
        let progress = between(self.progress, offset / self.length.max(1) as f64);
        playback.pose_at(effect, part, progress, self.cursor + if self.running { offset as u64 } else { 0 })
    }
}

fn between([start, end]: [f32; 2], share: f64) -> f32 {
    (f64::from(start) + f64::from(end - start) * share) as f32
}

/// What a step does with the timeline.
#[derive(Clone, Copy)]
enum Timeline {
    Runs,
    /// It stands still, and its present plays go on for the emitters that prewarm at least this long.
    Held(u64),
}

impl Playback {
    /// Plays `elapsed` microseconds of the world's time, while the root moves to where the host has put it.
    pub fn update(&mut self, effect: &EffectRecord, work: &mut Work, elapsed: u64) {
        if self.is_asleep {
            // It may be moved while it sleeps, and a ribbon must not bridge that.
            return self.forget_motion();
        }
        if !self.paused && self.is_active() {
            self.is_heard = true;
            self.take_steps(effect, work, elapsed);
            self.is_heard = false;
        }
        self.remember_poses(true);
    }

    fn take_steps(&mut self, effect: &EffectRecord, work: &mut Work, elapsed: u64) {
        let scaled = (elapsed as f64 * f64::from(self.time_scale) + self.carry).min(MAX_UPDATE);
        self.carry = scaled.fract();
        let total = scaled as u64;
        let steps = total.div_ceil(MAX_STEP);
        for step in 0..steps {
            let progress = [step, step + 1].map(|end| end as f32 / steps as f32);
            let length = total * (step + 1) / steps - total * step / steps;
            self.step(effect, work, length, progress, Timeline::Runs);
        }
    }

    /// Clears, starts the timeline and runs the prewarms that were authored.
    pub fn play(&mut self, effect: &EffectRecord, work: &mut Work) {
        self.rewind(effect, work);
        self.phase = Phase::Playing;
        self.busy = true;
        let mesh_clock = self.mesh_clock;
        let mut left = effect.emitters.iter().map(|emitter| emitter.prewarm).max().unwrap_or(0);
        for length in prewarm_steps(left) {
            self.step(effect, work, length, STANDING, Timeline::Held(left));
            left -= length;
        }
        for length in prewarm_steps(effect.prewarm) {
            self.step(effect, work, length, STANDING, Timeline::Runs);
        }
        self.mesh_clock = mesh_clock;
    }

    /// Runs every present play for a while, with the timeline standing still.
    pub fn prewarm(&mut self, effect: &EffectRecord, work: &mut Work, time: u64) {
        for length in prewarm_steps(time) {
            self.step(effect, work, length, STANDING, Timeline::Held(0));
        }
    }

    /// Plays from the start to `time`, in steps of `step`.
    pub fn seek(&mut self, effect: &EffectRecord, work: &mut Work, time: u64, step: u64) {
        self.mesh_clock = 0;
        self.play(effect, work);
        for length in steps(time, step) {
            self.step(effect, work, length, STANDING, Timeline::Runs);
        }
    }

    fn step(&mut self, effect: &EffectRecord, work: &mut Work, length: u64, progress: [f32; 2], timeline: Timeline) {
        if !self.is_active() {
            return;
        }
        let here = self.extent_at(progress[0]);
        if self.rings.iter().all(Ring::is_empty) {
            self.history = History::at(here);
        }
        self.history.visit(here);
        let tick = self.open_tick(work).unwrap_or_else(|| self.begin_tick(effect, work));
        let state = work.states.len() as u32;
        let record = &mut work.ticks[tick as usize];
        record.dt = (length as f64 / 1e6) as f32;
        record.state = state;

        let start = self.clock;
        self.clock += length;
        let mut offset = 0;
        while offset < length {
            let running = self.phase == Phase::Playing && matches!(timeline, Timeline::Runs);
            let to_lap_end = if running { effect.timeline.length - self.cursor } else { u64::MAX };
            let end = offset + to_lap_end.min(length - offset);
            let segment = Segment {
                tick,
                state,
                offset,
                length: end - offset,
                closes: to_lap_end == end - offset && !effect.timeline.looping,
                cursor: self.cursor,
                running,
                progress: [offset, end].map(|time| between(progress, time as f64 / length as f64)),
            };
            self.play_segment(effect, work, &segment, start + offset, timeline);
            offset = end;
        }

        self.feed_reactions(effect, work, tick);
        self.write_state_at(effect, progress[1], &mut work.states);
        work.apply_overrides(StateLayout::of(effect));
        self.history.pass(length, effect.memory, self.extent_at(progress[1]));
        let clock = self.clock;
        self.rings.iter_mut().for_each(|ring| ring.expire(clock));
    }

    fn play_segment(
        &mut self,
        effect: &EffectRecord,
        work: &mut Work,
        segment: &Segment,
        clock: u64,
        timeline: Timeline,
    ) {
        if segment.running {
            self.cursor += segment.length;
            self.mesh_clock += segment.length;
            self.apply_parameter_tracks(effect);
        }
        if segment.running && self.is_heard {
            let passed = effect.timeline.cues.iter().filter(|cue| segment.covers(segment.cursor, cue.time));
            work.cues.extend(passed.map(|cue| cue.name));
        }
        self.measure_motion(effect, segment);
        if self.phase == Phase::Playing {
            for (index, event) in effect.timeline.events.iter().enumerate() {
                let mut stream = self.streams[index];
                match timeline {
                    Timeline::Runs => self.emit(effect, work, segment, event, segment.cursor, &mut stream),
                    Timeline::Held(least) => {
                        let present = (event.start..event.end).contains(&self.cursor)
                            && !matches!(event.flow, Flow::Burst { .. });
                        if present && effect.emitters[event.emitter as usize].prewarm >= least {
                            let endless = EventRecord { start: 0, end: u64::MAX, ..*event };
                            self.emit(effect, work, segment, &endless, 0, &mut stream);
                        }
                    }
                }
                self.streams[index] = stream;
            }
        }
        let mut emissions = std::mem::take(&mut self.emissions);
        let open_ended = Segment { closes: false, ..*segment };
        emissions.retain_mut(|emission| {
            let first = work.births.len();
            self.emit(effect, work, &open_ended, &emission.event, clock, &mut emission.stream);
            if !emission.overrides.is_empty() {
                work.overridden.extend((first..work.births.len()).map(|batch| (batch, emission.overrides)));
            }
            let now = clock + segment.length;
            emission.event.start >= now || emission.event.end > now
        });
        self.emissions = emissions;
        if segment.running && self.cursor == effect.timeline.length {
            self.end_lap(effect);
        }
    }

    fn measure_motion(&mut self, effect: &EffectRecord, segment: &Segment) {
        // Over a sliver of time, rounding would swamp the motion.
        if segment.length < 200 {
            return;
        }
        let per_second = 1e6 / segment.length as f32;
        for part in 0..self.motions.len() {
            let [from, to] = [0.0, segment.length as f64].map(|offset| segment.pose(self, effect, part, offset));
            let mut spin = Vec3::ZERO;
            if from.rotation != to.rotation {
                let turn = to.rotation * from.rotation.conjugate();
                spin = (turn * turn.w.signum()).to_scaled_axis();
            }
            let velocity = (to.position - from.position) * per_second;
            self.motions[part] = Motion { velocity, spin: spin * per_second };
            self.history.newer.moved |= velocity != Vec3::ZERO || spin != Vec3::ZERO;
        }
    }

    fn end_lap(&mut self, effect: &EffectRecord) {
        if !effect.timeline.looping {
            self.phase = Phase::Finished;
            return;
        }
        let jumps = |emitter: u32| {
            let [last, first] =
                [effect.timeline.length, 0].map(|time| track::sample_pose(&effect.parts[emitter as usize], time));
            !last.position.abs_diff_eq(first.position, 1e-4)
        };
        for (stream, event) in self.streams.iter_mut().zip(&effect.timeline.events) {
            stream.silenced = false;
            if event.start > 0 || event.end < effect.timeline.length || jumps(event.emitter) {
                stream.cut();
            }
        }
        for emission in self.emissions.iter_mut().filter(|emission| jumps(emission.event.emitter)) {
            emission.stream.cut();
        }
        self.cursor = 0;
        self.apply_parameter_tracks(effect);
    }
}

fn prewarm_steps(time: u64) -> impl Iterator<Item = u64> {
    steps(time, PREWARM_STEP.max(time.div_ceil(1000)))
}

fn steps(time: u64, step: u64) -> impl Iterator<Item = u64> {
    (0..time.div_ceil(step)).map(move |index| step.min(time - index * step))
}
