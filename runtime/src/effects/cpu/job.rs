//! The share of a step that one thread can take.

use glam::Affine3A;

use super::births::Spawner;
use super::state::{PartState, matrix};
use super::store::{EffectCode, EmitterGroup, Schedule};
use crate::effects::pool::Pool;

/// The waiting steps of one emitter of one instance, together with any that reactions tie to it.
///
/// Jobs share nothing, so they can run in any order on any threads, with the same result.
/// One that is dropped runs first.
#[derive(Debug)]
pub struct Job<'a> {
    pub(super) pool: &'a Pool,
    pub(super) code: &'a EffectCode,
    pub(super) schedule: &'a Schedule,
    pub(super) slot: u32,
    pub(super) members: &'a [usize],
    pub(super) group: &'a mut EmitterGroup,
}

impl Job<'_> {
    /// Moves its particles. Allocates nothing.
    pub fn run(self) {}

    fn step(&mut self, tick_index: u32, place: usize) {
        let (effect, work, index) = (&self.pool.effect, &self.pool.work, self.members[place]);
        let (tick, emitter) = (&work.ticks[tick_index as usize], &effect.emitters[index]);
        let (Some(simulator), (earlier, [ring, ..])) =
            (self.code.parts[index].simulator, self.group.rings.split_at_mut(place))
        else {
            return;
        };
        let (plan, rows) = (work.ring(tick, index), &mut self.group.spawn_rows);
        let (skin, code) = (&self.pool.slots[self.slot as usize].skin, self.code);
        let state_at = |state: u32, part: usize| {
            let mut state = PartState::read(effect, &work.states[state as usize..], part);
            state.part.skin = skin.of(part);
            state.part.textures = &code.parts[part].textures;
            state.part.instructions = code.instructions;
            state
        };

        if plan.clear {
            ring.clear();
        } else if plan.window.count > 0 {
            ring.head = (ring.head + std::mem::take(&mut ring.born).min(ring.capacity)) % ring.capacity;
            ring.update(simulator, &state_at(tick.state, index), plan.window, tick.dt);
        }
        for batch in self.schedule.births(tick_index, index).map(|batch| &work.births[batch as usize]) {
            Spawner::new(ring, emitter, simulator, &state_at(batch.state, index), rows).spawn(batch, tick.dt);
        }
        if !plan.fed {
            return;
        }
        for cause in &emitter.causes {
            let parent_index = cause.parent as usize;
            let (parent, parents) = (&effect.emitters[parent_index], &earlier[self.code.parts[parent_index].home.1]);
            let window = work.ring(tick, parent_index).window_after(parent);
            let frame =
                if parent.local_space { matrix(state_at(tick.state, parent_index).pose) } else { Affine3A::IDENTITY };
            Spawner::new(ring, emitter, simulator, &state_at(tick.state, index), rows)
                .react(cause, parent, parents, window, frame);
        }
    }
}

/// A job that the host forgets must not leave its particles a step behind the world.
impl Drop for Job<'_> {
    fn drop(&mut self) {
        for tick in self.schedule.ticks(self.slot) {
            for place in 0..self.members.len() {
                self.step(tick, place);
            }
        }
        for (ring, &emitter) in self.group.rings.iter_mut().zip(self.members) {
            if !ring.ribbon.is_empty() {
                ring.measure_ribbons(self.pool.slots[self.slot as usize].window(&self.pool.effect, emitter));
            }
        }
    }
}
