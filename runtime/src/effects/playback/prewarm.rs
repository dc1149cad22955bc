//! Steps that take none of the world's time: prewarms and seeks.

use std::mem::{replace, take};

use super::step::{Timeline, between};
use super::{Phase, Playback};
use crate::effects::format::{EffectRecord, MAX_PARTS, NEVER};
use crate::effects::work::Work;

/// A prewarm takes steps of this length, or longer ones if it would take more than a thousand.
const PREWARM_STEP: u64 = 16_667;
/// The progress of a step in which everything stays where the host has put it.
const STANDING: [f32; 2] = [1.0; 2];

impl Playback {
    /// Clears, starts the timeline and runs the prewarms that were authored.
    pub fn play(&mut self, effect: &EffectRecord, work: &mut Work) {
        self.rewind(effect, work);
        self.phase = Phase::Playing;
        self.busy = true;
        let mesh_clock = self.mesh_clock;
        self.prewarm_emitters(effect, work, STANDING);
        for length in prewarm_steps(effect.prewarm) {
            self.run(effect, work, length, STANDING);
        }
        self.mesh_clock = mesh_clock;
    }

    /// Runs every present play for a while, with the timeline standing still.
    pub fn prewarm(&mut self, effect: &EffectRecord, work: &mut Work, time: u64) {
        for length in prewarm_steps(time) {
            self.step(effect, work, length, STANDING, Timeline::Held);
        }
    }

    /// Plays from the start to `time`, in steps of `step`.
    pub fn seek(&mut self, effect: &EffectRecord, work: &mut Work, time: u64, step: u64) {
        self.mesh_clock = 0;
        self.play(effect, work);
        for length in steps(time, step) {
            self.run(effect, work, length, STANDING);
        }
    }

    /// A step of the timeline, which is split where an inner effect starts and prewarms.
    pub(super) fn run(&mut self, effect: &EffectRecord, work: &mut Work, mut length: u64, mut progress: [f32; 2]) {
        while self.phase == Phase::Playing && self.next_prewarm - self.cursor < length {
            let wait = self.next_prewarm - self.cursor;
            let middle = between(progress, wait as f64 / length as f64);
            if wait > 0 {
                self.step(effect, work, wait, [progress[0], middle], Timeline::Runs);
            }
            self.prewarm_inner_effects(effect, work, [middle; 2]);
            length -= wait;
            progress[0] = middle;
        }
        self.step(effect, work, length, progress, Timeline::Runs);
    }

    /// Runs the prewarms that belong at the cursor.
    fn prewarm_emitters(&mut self, effect: &EffectRecord, work: &mut Work, progress: [f32; 2]) {
        let cursor = self.cursor;
        let emitters = || effect.emitters.iter().filter(|emitter| emitter.prewarm > 0);
        let due = emitters().filter(|emitter| emitter.prewarm_at == cursor);
        let mut left = due.map(|emitter| emitter.prewarm).max().unwrap_or(0);
        for length in prewarm_steps(left) {
            self.step(effect, work, length, progress, Timeline::Prewarming(left));
            left -= length;
        }
        let later = emitters().map(|emitter| emitter.prewarm_at).filter(|&at| at > cursor);
        self.next_prewarm = later.min().filter(|&at| at < effect.timeline.length).unwrap_or(NEVER);
    }

    /// The same, with the rest of the instance set aside so that no time passes for it.
    #[cold]
    fn prewarm_inner_effects(&mut self, effect: &EffectRecord, work: &mut Work, progress: [f32; 2]) {
        let mut set_aside = [None; MAX_PARTS];
        for ((ring, emitter), aside) in self.rings.iter_mut().zip(&effect.emitters).zip(&mut set_aside) {
            if emitter.prewarm_at != self.cursor {
                *aside = Some(take(ring));
            }
        }
        let (clock, history, emissions) = (self.clock, self.history, take(&mut self.emissions));
        let is_heard = replace(&mut self.is_heard, false);
        // A tick that is already open would move the rings that were set aside.
        self.begin_tick(effect, work);
        self.prewarm_emitters(effect, work, progress);

        let passed = self.clock - clock;
        for (ring, aside) in self.rings.iter_mut().zip(set_aside) {
            match aside {
                Some(aside) => *ring = aside,
                None => ring.move_earlier(passed),
            }
        }
        self.clock = clock;
        self.history = history;
        self.history.visit(self.extent_at(progress[0]));
        self.emissions = emissions;
        self.is_heard = is_heard;
    }
}

fn prewarm_steps(time: u64) -> impl Iterator<Item = u64> {
    steps(time, PREWARM_STEP.max(time.div_ceil(1000)))
}

fn steps(time: u64, step: u64) -> impl Iterator<Item = u64> {
    (0..time.div_ceil(step)).map(move |index| step.min(time - index * step))
}
