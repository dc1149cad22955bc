//! A clock and the effects that it drives.

use std::sync::atomic::{AtomicU32, Ordering};

use super::budget::Budget;
use super::format::EffectRecord;
use super::playback::{Phase, Playback};
use super::pool::Pool;
use super::pose::Transform;
use super::work::{Work, copy_list, scramble};
use super::{Cue, Effect, EffectError, Pose};
use crate::time::micros;
use crate::{Bundle, Handle};

/// A world whose steps nothing simulates forgets its particles after this many ticks.
const MAX_WAITING_TICKS: u32 = 256;

/// One effect in a [`World`]. Once it is despawned, calls with it are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub(super) world: u32,
    pub(super) pool: u32,
    pub(super) slot: u32,
    pub(super) generation: u32,
}

/// Something that a tick found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldEvent {
    /// A one-shot's timeline reached its end. Its particles may live on.
    Finished(Instance),
    /// An instance has stopped emitting and none of its particles or trails is left. It is reported
    /// once, when the longest life that its particles could have had is over.
    Drained(Instance),
    /// An instance's timeline passed one of its cues, such as the moment for a sound. Seeking and prewarming report none.
    /// The instance lasts at least until the next tick, so [`World::pose`] can say where the sound is.
    Cue(Instance, Cue),
}

/// A point light that an effect drives, for the host to add to its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The instance that it belongs to.
    pub instance: Instance,
    /// Which of that effect's lights it is, in authored order.
    pub index: usize,
    /// Metres, in the world.
    pub position: [f32; 3],
    /// Linear red, green and blue.
    pub color: [f32; 3],
    /// In the units that the effect's author used. Never negative.
    pub intensity: f32,
    /// Metres.
    pub range: f32,
}

/// Playing effects, on a clock of their own.
///
/// A world decides what is born when and where. It needs no GPU: a renderer takes its steps and moves
/// the particles. Worlds are independent, so one can be paused or slowed while another runs.
///
/// [`World::reserve`] allocates, and so does any call that takes an effect past the most instances,
/// bursts or prewarming that it has had at once. Nothing else does.
#[derive(Debug)]
pub struct World {
    pub(crate) pools: Vec<Pool>,
    pub(crate) budget: Budget,
    pub(crate) id: u32,
    /// Counts the times that waiting steps were handed over or thrown away.
    pub(super) batch: u32,
    pub(super) serial: u32,
    pub(super) bundle: Bundle,
    /// Each effect's pool, by the effect's index in the bundle.
    pub(super) pool_of: Vec<Option<u32>>,
    seed: u32,
    spawned: u32,
    waiting_ticks: u32,
    events: Vec<WorldEvent>,
}

impl World {
    /// An empty world. The same seed, calls and steps give the same particles.
    pub fn new(bundle: &Bundle, seed: u64) -> Self {
        static WORLDS: AtomicU32 = AtomicU32::new(0);
        Self {
            pools: Vec::new(),
            budget: Budget::default(),
            id: WORLDS.fetch_add(1, Ordering::Relaxed),
            batch: 0,
            serial: 0,
            bundle: bundle.clone(),
            pool_of: Vec::new(),
            seed: scramble(seed as u32 ^ scramble((seed >> 32) as u32)),
            spawned: 0,
            waiting_ticks: 0,
            events: Vec::new(),
        }
    }

    /// Allocates for `instances` of an effect at once, so that spawning them later does not.
    ///
    /// # Errors
    /// The handle is from another bundle, or that many instances' particles do not fit in a buffer.
    pub fn reserve(&mut self, effect: Handle<Effect>, instances: usize) -> Result<(), EffectError> {
        let pool = self.pool_for(effect)?;
        self.pools[pool as usize].reserve(instances)?;
        self.reserve_events();
        self.budget.reserve(self.pools.iter().map(|pool| pool.slots.len()).sum());
        Ok(())
    }

    pub(super) fn reserve_events(&mut self) {
        let events: usize =
            self.pools.iter().map(|pool| pool.slots.len() * (2 + pool.effect.timeline.cues.len())).sum();
        self.events.reserve(events.saturating_sub(self.events.len()));
    }

    /// Adds an instance that shows its first frame and is not playing.
    ///
    /// # Errors
    /// The handle is from another bundle, the pose is not finite, or the effect has all the instances it can.
    pub fn spawn(&mut self, effect: Handle<Effect>, pose: Pose) -> Result<Instance, EffectError> {
        let root = Transform::checked(pose)?;
        let index = self.pool_for(effect)?;
        let pool = &mut self.pools[index as usize];
        let slot = pool.take_slot()?;
        self.spawned = self.spawned.wrapping_add(1);
        let seed = scramble(self.seed ^ scramble(self.spawned)) ^ pool.effect.seed;
        let playback = &mut pool.slots[slot as usize];
        playback.occupy(&pool.effect, &mut pool.work, root, seed);
        playback.throttle = self.budget.throttle(&pool.effect, root);
        Ok(Instance { world: self.id, pool: index, slot, generation: playback.generation })
    }

    /// Adds an instance, plays it, and despawns it once it has drained. An endless effect stays until
    /// it is given to [`World::finish`] or [`World::despawn`].
    ///
    /// # Errors
    /// Those of [`World::spawn`].
    pub fn fire(&mut self, effect: Handle<Effect>, pose: Pose) -> Result<Instance, EffectError> {
        let instance = self.spawn(effect, pose)?;
        self.parts(instance)?.0.transient = true;
        self.play(instance)?;
        Ok(instance)
    }

    /// Removes an instance and its particles at once. Returns whether it was there.
    pub fn despawn(&mut self, instance: Instance) -> bool {
        let found = self.contains(instance);
        if found {
            self.pools[instance.pool as usize].free_slot(instance.slot);
        }
        found
    }

    /// Whether the instance is in this world and has not been despawned.
    pub fn contains(&self, instance: Instance) -> bool {
        instance.world == self.id
            && self.pools[instance.pool as usize]
                .slots
                .get(instance.slot as usize)
                .is_some_and(|slot| slot.generation == instance.generation)
    }

    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        self.pools.iter().map(Pool::len).sum()
    }

    /// Lets `dt` seconds pass for every instance. A step that is zero, negative or not finite is a pause:
    /// nothing ages and nothing scheduled is born.
    ///
    /// Particles move in steps of at most 0.1 s, and an instance plays at most 10 s in one call. The
    /// steps wait for a renderer; after 256 calls with none, the world forgets its particles.
    pub fn tick(&mut self, dt: f64) {
        let elapsed = micros(dt);
        self.waiting_ticks += 1;
        if self.waiting_ticks > MAX_WAITING_TICKS {
            self.discard_work();
        }
        self.events.clear();
        self.budget.apply(&mut self.pools);
        for (index, pool) in self.pools.iter_mut().enumerate().filter(|(_, pool)| pool.len() > 0) {
            for slot in 0..pool.slots.len() as u32 {
                let playback = &mut pool.slots[slot as usize];
                let before = playback.phase;
                if before == Phase::Free {
                    continue;
                }
                playback.update(&pool.effect, &mut pool.work, elapsed);
                let instance = Instance { world: self.id, pool: index as u32, slot, generation: playback.generation };
                // The game needs the instance's pose to place a cue's sound.
                let must_stay = playback.transient && !pool.work.cues.is_empty();
                let effect = pool.handle;
                self.events
                    .extend(pool.work.cues.drain(..).map(|index| WorldEvent::Cue(instance, Cue { effect, index })));
                if before == Phase::Playing && playback.phase == Phase::Finished {
                    self.events.push(WorldEvent::Finished(instance));
                }
                if playback.busy && !playback.is_active() && !must_stay {
                    playback.busy = false;
                    self.events.push(WorldEvent::Drained(instance));
                    if playback.transient {
                        pool.free_slot(slot);
                    }
                }
            }
        }
    }

    /// What the last tick found.
    pub fn events(&self) -> &[WorldEvent] {
        &self.events
    }

    /// The lights that are on: those of instances that are playing, or draining after their timeline's end.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        let lit = self.pools.iter().enumerate().filter(|(_, pool)| !pool.effect.lights.is_empty());
        lit.flat_map(move |(pool_index, pool)| {
            pool.instances().flat_map(move |playback| {
                let effect = &pool.effect;
                let instance = Instance {
                    world: self.id,
                    pool: pool_index as u32,
                    slot: playback.slot,
                    generation: playback.generation,
                };
                effect.lights.iter().enumerate().filter_map(move |(index, light)| {
                    let intensity = playback.light_intensity(effect, index)?;
                    let pose = playback.pose_of(effect, effect.emitters.len() + effect.meshes.len() + index);
                    let (position, range) = (pose.position.into(), light.range * pose.scale);
                    Some(Light { instance, index, position, color: light.color, intensity, range })
                })
            })
        })
    }

    /// Tells the world that a back end has carried out all its waiting steps.
    pub(crate) fn finish_work(&mut self) {
        self.waiting_ticks = 0;
        self.batch = self.batch.wrapping_add(1);
        self.pools.iter_mut().for_each(|pool| pool.work.clear());
    }

    /// Becomes a copy that can be read and simulated, but not played.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.pools.truncate(other.pools.len());
        for (index, pool) in other.pools.iter().enumerate() {
            if index == self.pools.len() {
                self.pools.push(Pool::new(pool.handle, pool.effect.clone()));
            }
            self.pools[index].copy_from(pool);
        }
        self.budget.tier = other.budget.tier;
        self.budget.shed = other.budget.shed;
        self.id = other.id;
        self.batch = other.batch;
        self.bundle = other.bundle.clone();
        copy_list(&mut self.events, &other.events);
    }

    fn discard_work(&mut self) {
        self.finish_work();
        self.pools.iter_mut().flat_map(|pool| &mut pool.slots).for_each(Playback::forget_particles);
    }

    pub(super) fn playback(&self, instance: Instance) -> Result<&Playback, EffectError> {
        if !self.contains(instance) {
            return Err(EffectError::NoSuchInstance);
        }
        Ok(&self.pools[instance.pool as usize].slots[instance.slot as usize])
    }

    pub(super) fn parts(
        &mut self,
        instance: Instance,
    ) -> Result<(&mut Playback, &EffectRecord, &mut Work), EffectError> {
        self.playback(instance)?;
        let pool = &mut self.pools[instance.pool as usize];
        Ok((&mut pool.slots[instance.slot as usize], &pool.effect, &mut pool.work))
    }

    fn pool_for(&mut self, handle: Handle<Effect>) -> Result<u32, EffectError> {
        let effect = self.bundle.get(handle)?;
        if self.pool_of.len() <= handle.index() {
            self.pool_of.resize(handle.index() + 1, None);
        }
        Ok(*self.pool_of[handle.index()].get_or_insert_with(|| {
            self.pools.push(Pool::new(handle, effect.unpack().into()));
            self.pools.len() as u32 - 1
        }))
    }
}
