//! What an instance shows at this moment.

use super::clock::Stage;
use super::{Extent, Phase, Playback, track};
use crate::effects::format::{Ease, EffectRecord, MeshRecord, NEVER};
use crate::effects::work::{Window, Word, scramble};

/// Shader clocks wrap after 573 turns of 2π seconds, about an hour. A float stays precise, and a sine
/// of a whole frequency crosses the wrap with no jump.
const CLOCK_WRAP: u64 = 3_600_265_181;

fn shader_seconds(clock: u64) -> f32 {
    ((clock % CLOCK_WRAP) as f64 / 1e6) as f32
}

impl Playback {
    /// The slots of an emitter's ring that may hold particles.
    pub fn window(&self, effect: &EffectRecord, emitter: usize) -> Window {
        self.rings[emitter].window(&effect.emitters[emitter])
    }

    pub fn shows_mesh(&self, effect: &EffectRecord, mesh: usize) -> bool {
        let MeshRecord { start, end, .. } = effect.meshes[mesh];
        let part = effect.emitters.len() + mesh;
        let now = effect.timeline.read_part(part, self.cursor);
        let is_due = match end {
            NEVER => now.stage != Stage::Waiting,
            _ => now.is_running() && self.cursor < effect.timeline.length,
        };
        self.phase != Phase::Free && is_due && (start..end).contains(&now.time) && self.allows(effect, part)
    }

    /// A box round every place from which its present particles were emitted.
    pub fn extent(&self) -> Extent {
        self.history.extent().with(self.extent_at(1.0))
    }

    /// A light's intensity, or `None` while it is off.
    pub fn light_intensity(&self, effect: &EffectRecord, light: usize) -> Option<f32> {
        let (record, part) = (&effect.lights[light], effect.emitters.len() + effect.meshes.len() + light);
        let holds_last_frame =
            self.phase == Phase::Finished && self.cursor == effect.timeline.length && self.is_active();
        let now = effect.timeline.read_part(part, self.cursor);
        if !(self.phase == Phase::Playing || holds_last_frame) || !now.is_running() || !self.allows(effect, part) {
            return None;
        }
        let beats = self.clock as f64 / 1e6 * f64::from(record.flicker_frequency);
        let noise = |beats: f64, salt: u32| {
            let at = |beat: u64| {
                (scramble(self.part_seed(part) ^ scramble(beat as u32) ^ salt) >> 8) as f32 / 8_388_608.0 - 1.0
            };
            let (from, to) = (at(beats as u64), at((beats as u64).wrapping_add(1)));
            from + (to - from) * track::ease(Ease::InOut, beats.fract() as f32)
        };
        let flicker = 1.0 + record.flicker_amount * (0.7 * noise(beats, 0) + 0.3 * noise(beats * 2.3, 1));
        let scale = record.intensity_scale.map_or(1.0, |float| self.parameters[float as usize]);
        Some((track::sample(&record.intensity, now.time).x * scale * flicker).clamp(0.0, f32::MAX))
    }

    /// Appends its state as shaders read it. See [`crate::effects::work::StateLayout`].
    pub fn write_state(&self, effect: &EffectRecord, words: &mut Vec<Word>) {
        self.write_state_at(effect, 1.0, words);
    }

    pub(super) fn write_state_at(&self, effect: &EffectRecord, progress: f32, words: &mut Vec<Word>) {
        words.push([shader_seconds(self.clock).to_bits(), self.generation, self.is_heard.into(), 0]);
        let word = |floats: &[f32]| std::array::from_fn(|index| floats.get(index).map_or(0, |float| float.to_bits()));
        words.extend(self.parameters.chunks(4).map(word));
        for (part, motion) in self.motions.iter().enumerate() {
            let clock = effect.timeline.part_clock(part);
            let time = effect.timeline.read(clock, self.cursor).time;
            let age = match part.checked_sub(effect.emitters.len()).map(|mesh| &effect.meshes[mesh]) {
                Some(MeshRecord { end: NEVER, start: 0, .. }) => {
                    effect.timeline.age(clock, self.cursor, self.mesh_clock)
                }
                Some(mesh) => time.saturating_sub(mesh.start),
                None => 0,
            };
            let [x, y, z] = motion.velocity.to_array().map(f32::to_bits);
            words.extend(self.pose_at(effect, part, progress, time).words());
            words.push([x, y, z, self.part_seed(part)]);
            words.push(motion.spin.extend(shader_seconds(age)).to_array().map(f32::to_bits));
        }
    }

    pub(super) fn part_seed(&self, part: usize) -> u32 {
        scramble(scramble(self.seed ^ scramble(self.plays.max(1))).wrapping_add(part as u32))
    }
}
