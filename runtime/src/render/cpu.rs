//! Drawing particles that the CPU has moved. Those in view go into the frame's data, laid out as the GPU keeps them.

use glam::{Quat, Vec3, Vec4};

use super::jobs::{Job, Jobs, Span};
use super::library::LookOf;
use super::plan::Share;
use super::{FrameStats, RenderError, View};
use crate::effects::cpu::Simulation;
use crate::effects::format::Shape;
use crate::effects::work::{Window, Word};
use crate::effects::{ParticleEvent, World};

pub(super) struct CpuParticles {
    pub simulation: Simulation,
    /// An item's depth in the high half, far first, and its number in the low.
    keys: Vec<u64>,
    /// The simulation's overflow at the end of the frame before, and of this one.
    overflow: [u64; 2],
}

impl CpuParticles {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, keys: Vec::new(), overflow: [0; 2] }
    }

    pub fn adopt(&mut self, old: &mut Self) {
        let empty = old.simulation.sibling();
        self.simulation.adopt_particles(std::mem::replace(&mut old.simulation, empty));
        self.overflow = [self.simulation.overflow(); 2];
    }

    pub fn simulate(
        &mut self,
        world: &World,
        events: &mut Vec<ParticleEvent>,
        stats: &mut FrameStats,
    ) -> Result<(), RenderError> {
        // The host may have taken the step already, on its own threads.
        stats.lost_particle_events += self.simulation.take_events(events);
        self.simulation.take_steps(world, |_| {}).map_err(|_| RenderError::NotLoaded)?;
        stats.lost_particle_events += self.simulation.take_events(events);
        self.overflow = [self.overflow[1], self.simulation.overflow()];
        Ok(())
    }

    /// Copies the particles of one instance's span into the frame's data, and points the span at the copy.
    /// `None` if the data has no room for them.
    pub fn stage(&self, world: &World, pool: usize, look: LookOf, span: Span, jobs: &mut Jobs) -> Option<Span> {
        let Some(emitter) = world.pools[pool].effect.emitters.get(look.part) else { return Some(span) };
        // A ribbon looks round the ring for its neighbours, so it needs all of it, in place.
        let (copied, window) = match look.record.shape {
            Shape::Ribbon => (Window { first: 0, count: emitter.capacity }, span.window),
            _ => (span.window, Window { first: 0, ..span.window }),
        };
        let stride = emitter.layout.stride as usize;
        let start = jobs.words.len().next_multiple_of(stride);
        let end = start + copied.count as usize * stride;
        // Runs and the order of a sort take at most half as much again.
        if end + end / 2 > jobs.max_words {
            return None;
        }
        jobs.words.resize(end, [0; 4]);
        let instance = span.base / emitter.capacity;
        self.simulation.write_slots(world, pool, look.part, instance, copied.first, &mut jobs.words[start..]);
        Some(Span { base: (start / stride) as u32, window, ..span })
    }

    /// Adds the numbers of a job's items, far to near within each share, to the frame's data, and returns where they start.
    /// It finds each item and its depth as `make_keys` in `sort.wgsl` does.
    pub fn sort(&mut self, job: &Job, shares: &[Share], view: &View, words: &mut Vec<Word>) -> u32 {
        let floats = |word: u32| Vec4::from(words[word as usize].map(f32::from_bits));
        self.keys.clear();
        for &[base, slots, state, _] in &words[job.runs as usize..][..(job.items / job.run_length) as usize] {
            for lane in 0..job.run_length {
                let slot = base + ((slots >> 8) + lane) % job.capacity;
                let key = if lane < slots & 0xff {
                    let mut position: Vec3 = floats(slot * job.stride).truncate();
                    if job.local_space != 0 {
                        let [place, rotation] = [0, 1].map(|word| floats(state + job.part + word));
                        position = place.truncate() + Quat::from_vec4(rotation) * position * place.w;
                    }
                    let bits = view.depth_of(position).to_bits();
                    if bits >> 31 == 0 { bits ^ 0x7fff_ffff } else { bits }
                } else {
                    u32::MAX
                };
                self.keys.push(u64::from(key) << 32 | self.keys.len() as u64);
            }
        }
        for share in shares {
            self.keys[share.items.start as usize..share.items.end as usize].sort_unstable();
        }
        let start = words.len() as u32;
        let word = |keys: &[u64]| std::array::from_fn(|index| keys.get(index).map_or(0, |&key| key as u32));
        words.extend(self.keys.chunks(4).map(word));
        start
    }

    pub fn fill_in(&self, stats: FrameStats) -> FrameStats {
        FrameStats {
            particle_bytes: self.simulation.bytes(),
            live_particles: self.simulation.live_particles() as u64,
            overflow: self.overflow[1].saturating_sub(self.overflow[0]),
            total_born: self.simulation.births(),
            total_overflow: self.overflow[1],
            ..stats
        }
    }
}
