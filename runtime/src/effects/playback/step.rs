//! Letting time pass.

use glam::Vec3;

use super::{History, Motion, Phase, Playback, Ring, track};
use crate::effects::format::{EffectRecord, EmitterRecord, EventRecord, Flow, MAX_STEP, MAX_TIME};
use crate::effects::pose::Transform;
use crate::effects::work::{StateLayout, Work};
use crate::time::seconds;

/// The most time that one update plays. The rest is skipped.
const MAX_UPDATE: f64 = 10e6;

/// A stretch of a step that lies within one lap of every clock.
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
        let start = effect.timeline.read_part(part, self.cursor);
        let passed = if self.running && start.is_running() { offset as u64 } else { 0 };
        playback.pose_at(effect, part, progress, start.time + passed)
    }
}

pub(super) fn between([start, end]: [f32; 2], share: f64) -> f32 {
    (f64::from(start) + f64::from(end - start) * share) as f32
}

/// What a step does with the timeline.
#[derive(Clone, Copy)]
pub(super) enum Timeline {
    Runs,
    /// It stands still, and its present plays go on.
    Held,
    /// The same, but only for the emitters that prewarm here, and at least this long.
    Prewarming(u64),
}

impl Timeline {
    fn plays(self, emitter: &EmitterRecord, cursor: u64) -> bool {
        match self {
            Self::Runs | Self::Held => true,
            Self::Prewarming(left) => emitter.prewarm_at == cursor && emitter.prewarm >= left,
        }
    }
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
            self.run(effect, work, length, progress);
        }
    }

    pub(super) fn step(
        &mut self,
        effect: &EffectRecord,
        work: &mut Work,
        length: u64,
        progress: [f32; 2],
        timeline: Timeline,
    ) {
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
        record.dt = step_seconds(effect, self.clock, length);
        record.state = state;

        let start = self.clock;
        self.clock += length;
        let mut offset = 0;
        while offset < length {
            let running = self.phase == Phase::Playing && matches!(timeline, Timeline::Runs);
            let to_lap_end = if running { effect.timeline.length - self.cursor } else { u64::MAX };
            let steady_for = if running { effect.timeline.steady_for(self.cursor) } else { u64::MAX };
            let end = offset + to_lap_end.min(steady_for).min(length - offset);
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
            let passed = effect.timeline.cues.iter().filter(|cue| {
                let from = effect.timeline.read(cue.clock, segment.cursor);
                from.is_running() && segment.covers(from.time, cue.time)
            });
            work.cues.extend(passed.map(|cue| cue.name));
        }
        self.measure_motion(effect, segment);
        if self.phase == Phase::Playing {
            for (index, event) in effect.timeline.events.iter().enumerate() {
                let mut stream = self.streams[index];
                let from = effect.timeline.read_part(event.emitter as usize, segment.cursor);
                match timeline {
                    _ if !from.is_running() => stream.cut(),
                    Timeline::Runs => self.emit(effect, work, segment, event, from.time, &mut stream),
                    Timeline::Held | Timeline::Prewarming(_) => {
                        let present =
                            (event.start..event.end).contains(&from.time) && !matches!(event.flow, Flow::Burst { .. });
                        if present && timeline.plays(&effect.emitters[event.emitter as usize], self.cursor) {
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
        if segment.running && (self.cursor == effect.timeline.length || !effect.timeline.loops.is_empty()) {
            self.end_laps(effect, segment);
        }
    }

    fn measure_motion(&mut self, effect: &EffectRecord, segment: &Segment) {
        // Over a sliver of time, rounding would swamp the motion.
        if segment.length < 200 {
            return;
        }
        let per_second = 1e6 / segment.length as f32;
        for part in 0..self.motions.len() {
            // A step's births share one motion, and those of a part that has just stopped were all made while it moved.
            if segment.offset > 0 && !(segment.running && effect.timeline.read_part(part, segment.cursor).is_running())
            {
                continue;
            }
            let [from, to] = [0.0, segment.length as f64].map(|offset| segment.pose(self, effect, part, offset));
            let mut spin = Vec3::ZERO;
            if from.rotation != to.rotation {
                spin = (to.rotation * from.rotation.inverse()).scaled_axis();
            }
            let velocity = (to.position - from.position) * per_second;
            self.motions[part] = Motion { velocity, spin: spin * per_second };
            self.history.newer.moved |= velocity != Vec3::ZERO || spin != Vec3::ZERO;
        }
    }

    /// Ends the timeline or its lap, if the segment has reached that, and cuts the streams whose clocks have jumped back.
    fn end_laps(&mut self, effect: &EffectRecord, segment: &Segment) {
        let timeline = &effect.timeline;
        if self.cursor == timeline.length {
            if !timeline.looping {
                self.phase = Phase::Finished;
                return;
            }
            self.cursor = 0;
            self.apply_parameter_tracks(effect);
        }
        let cursor = self.cursor;
        // The time that an emitter's clock had reached, and whether its position jumps with that clock.
        let seam = |emitter: u32| {
            let [before, after] = [segment.cursor, cursor].map(|cursor| timeline.read_part(emitter as usize, cursor));
            let reached = before.time + segment.length;
            (before.is_running() && after.time != reached).then(|| {
                let [last, first] =
                    [reached, after.time].map(|time| track::sample_pose(&effect.parts[emitter as usize], time));
                (reached, !last.position.abs_diff_eq(first.position, 1e-4))
            })
        };
        for (stream, event) in self.streams.iter_mut().zip(&timeline.events) {
            let Some((reached, jumps)) = seam(event.emitter) else { continue };
            stream.silenced = false;
            if event.start > 0 || event.end < reached || jumps {
                stream.cut();
            }
        }
        for emission in &mut self.emissions {
            if seam(emission.event.emitter).is_some_and(|(_, jumps)| jumps) {
                emission.stream.cut();
            }
        }
    }
}

/// A step as back ends add it to their particles' ages, which are floats.
///
/// An old particle's age is coarse, so a short step would be rounded the same way each time, and the age would drift.
/// Such a step is made a whole number of the oldest age's units, which adds exactly, and keeps up with `clock`.
fn step_seconds(effect: &EffectRecord, clock: u64, length: u64) -> f32 {
    let (exact, oldest) = (seconds(length), seconds(effect.memory.min(MAX_TIME)) as f32);
    let unit = f64::from(oldest.next_up() - oldest);
    if exact >= 1000.0 * unit {
        return exact as f32;
    }
    let [from, to] = [clock, clock + length].map(|time| (seconds(time) / unit).round());
    ((to - from) * unit) as f32
}
