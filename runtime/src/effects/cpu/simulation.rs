//! The CPU back end that the host calls.

use super::draw::DrawScratch;
use super::kernel::Kernel;
use super::ring::Ring;
use super::store::{EffectCode, Store};
use super::{Batch, InstructionSet, Job};
use crate::Bundle;
use crate::effects::frame::Bookmark;
use crate::effects::reports::{MAX_REPORTS, Report};
use crate::effects::work::{Window, Word};
use crate::effects::{Effect, EffectError, Frame, ParticleEvent, World};
use crate::instructions::Supported;

/// The bundle has an effect whose graphs differ from those that the kernels were generated from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no kernel matches {part:?} of the effect {effect:?}: run `fwc codegen` on this bundle's content, and rebuild the game"
)]
#[non_exhaustive]
pub struct KernelError {
    /// The effect's id.
    pub effect: String,
    /// The name of its emitter or mesh.
    pub part: String,
}

/// Holds one world's particles in memory, and moves them.
///
/// Random values are the same integers as on the GPU. A step or a drawing allocates only if the world has
/// allocated since the last one, or since [`Simulation::reserve`].
#[derive(Debug)]
pub struct Simulation {
    bundle: Bundle,
    /// By the effect's index in the bundle.
    effects: Vec<EffectCode>,
    /// One for each of the world's pools.
    stores: Vec<Store>,
    bookmark: Option<Bookmark>,
    /// Births that playback itself dropped.
    dropped: u64,
    events: Vec<ParticleEvent>,
    lost_events: u64,
    scratch: DrawScratch,
}

impl Simulation {
    /// Finds the kernels of every effect in a bundle. It allocates.
    ///
    /// # Errors
    /// A graph has changed since the kernels were generated. Numbers, colours and curve keys may differ.
    pub fn new(bundle: &Bundle, kernels: &[Kernel]) -> Result<Self, KernelError> {
        let mut kernels = kernels.to_vec();
        kernels.sort_unstable_by_key(|kernel| kernel.hash);
        let effects: Vec<_> =
            bundle.all::<Effect>().map(|effect| EffectCode::find(&effect, &kernels)).collect::<Result<_, _>>()?;
        Ok(Self::with(bundle, effects))
    }

    /// An empty one, for another world.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn sibling(&self) -> Self {
        Self::with(&self.bundle, self.effects.clone())
    }

    fn with(bundle: &Bundle, effects: Vec<EffectCode>) -> Self {
        Self {
            scratch: DrawScratch::new(bundle, &effects),
            bundle: bundle.clone(),
            effects,
            stores: Vec::new(),
            bookmark: None,
            dropped: 0,
            events: Vec::new(),
            lost_events: 0,
        }
    }

    /// For benchmarks and tests: runs kernels on this set, and not the best. Returns whether the processor has it.
    #[doc(hidden)]
    pub fn force_instructions(&mut self, set: InstructionSet) -> bool {
        let Some(supported) = Supported::new(set) else { return false };
        self.effects.iter_mut().for_each(|effect| effect.instructions = supported);
        true
    }

    /// Takes over the particles of a simulation of an earlier bundle, after [`World::reload`]. Those of effects that
    /// have changed are dropped.
    pub fn adopt_particles(&mut self, old: Self) {
        self.bookmark = old.bookmark;
        self.dropped = old.dropped;
        self.stores = old.stores;
        for store in &mut self.stores {
            let effect = store.effect.and_then(|effect| old.bundle.get(effect).ok());
            match effect.and_then(|effect| effect.unchanged_in(&self.bundle)) {
                Some(effect) => store.effect = Some(effect.handle()),
                None => *store = Store::default(),
            }
        }
    }

    /// Allocates for all the instances that the world has room for, so that steps and drawings do not.
    /// Call it after [`World::reserve`].
    ///
    /// # Errors
    /// The world plays another bundle.
    pub fn reserve(&mut self, world: &World) -> Result<(), EffectError> {
        self.follow(world)?;
        world.pools.iter().for_each(|pool| self.scratch.reserve(pool));
        Ok(())
    }

    /// Gives each of the world's instances its rings.
    fn follow(&mut self, world: &World) -> Result<(), EffectError> {
        world
            .pools
            .iter()
            .filter(|pool| !pool.is_retired)
            .try_for_each(|pool| self.bundle.link(pool.handle).map(drop))?;
        if !self.bookmark.is_some_and(|bookmark| bookmark.follows(world)) {
            self.bookmark = Some(Bookmark::before(world));
            self.stores.clear();
            self.dropped = 0;
        }
        self.stores.resize_with(world.pools.len(), Store::default);
        for (store, pool) in self.stores.iter_mut().zip(&world.pools).filter(|(_, pool)| !pool.is_retired) {
            store.grow(&self.effects[pool.handle.index()], pool);
            if pool.effect.emitters.iter().any(|emitter| emitter.reports()) {
                self.events.reserve(MAX_REPORTS - self.events.len());
            }
        }
        Ok(())
    }

    /// Carries out every step that the world has taken since the last call, on this thread. Given
    /// another world than last time, it forgets the particles of the old one.
    ///
    /// # Errors
    /// The world plays another bundle.
    pub fn step(&mut self, world: &mut World) -> Result<(), EffectError> {
        self.step_with(world, |_| {})
    }

    /// As [`Simulation::step`], but hands the work to `share` as jobs, to run on the host's threads: with
    /// rayon, `|jobs| jobs.par_bridge().for_each(Job::run)`. Those that it leaves run here afterwards.
    ///
    /// # Errors
    /// The world plays another bundle.
    pub fn step_with(
        &mut self,
        world: &mut World,
        share: impl FnOnce(&mut (dyn Iterator<Item = Job<'_>> + Send)),
    ) -> Result<(), EffectError> {
        self.take_steps(world, share)?;
        world.finish_work();
        Ok(())
    }

    /// As [`Simulation::step`], for a frame that was taken from a world.
    ///
    /// # Errors
    /// The world plays another bundle.
    pub fn step_frame(&mut self, frame: &Frame) -> Result<(), EffectError> {
        self.take_steps(frame, |_| {})
    }

    /// As [`Simulation::step_with`], for a frame that was taken from a world.
    ///
    /// # Errors
    /// The world plays another bundle.
    pub fn step_frame_with(
        &mut self,
        frame: &Frame,
        share: impl FnOnce(&mut (dyn Iterator<Item = Job<'_>> + Send)),
    ) -> Result<(), EffectError> {
        self.take_steps(frame, share)
    }

    pub(crate) fn take_steps(
        &mut self,
        world: &World,
        share: impl FnOnce(&mut (dyn Iterator<Item = Job<'_>> + Send)),
    ) -> Result<(), EffectError> {
        self.follow(world)?;
        self.events.clear();
        self.lost_events = 0;
        if self.bookmark.replace(Bookmark::after(world)) == Some(Bookmark::after(world)) {
            return Ok(());
        }
        for (store, pool) in self.stores.iter_mut().zip(&world.pools) {
            store.schedule.fill(&pool.work);
            self.dropped += u64::from(pool.work.overflow);
        }

        let busy = self.stores.iter_mut().zip(&world.pools).filter(|(_, pool)| !pool.work.ticks.is_empty());
        let mut jobs = busy.flat_map(|(Store { groups, schedule, .. }, pool)| {
            let (code, schedule) = (&self.effects[pool.handle.index()], &*schedule);
            groups.iter_mut().enumerate().filter_map(move |(index, group)| {
                let (slot, members) = ((index / code.groups.len()) as u32, &code.groups[index % code.groups.len()]);
                pool.work.latest(slot).map(|_| Job { pool, code, schedule, slot, members, group })
            })
        });
        share(&mut jobs);
        jobs.for_each(Job::run);
        self.collect_events(world);
        Ok(())
    }

    fn collect_events(&mut self, world: &World) {
        for ((index, store), pool) in
            (0..).zip(&mut self.stores).zip(&world.pools).filter(|(_, pool)| !pool.work.ticks.is_empty())
        {
            let code = &self.effects[pool.handle.index()];
            for (emitter, _) in (0..).zip(&pool.effect.emitters).filter(|(_, emitter)| emitter.reports()) {
                for slot in 0..pool.slots.len() as u32 {
                    let Some(ring) = store.ring_mut(code, slot, emitter as usize) else { continue };
                    let room = ring.reports.len().min(MAX_REPORTS - self.events.len());
                    self.lost_events += std::mem::take(&mut ring.lost_reports) + (ring.reports.len() - room) as u64;
                    let reports =
                        ring.reports.drain(..).take(room).map(|report| Report { pool: index, emitter, slot, ..report });
                    self.events.extend(reports.filter_map(|report| world.particle_event(&report)));
                }
            }
        }
    }

    /// The collisions and deaths in the last step, of the emitters that `report` them: at most 1,024.
    pub fn particle_events(&self) -> &[ParticleEvent] {
        &self.events
    }

    /// How many more there were.
    pub fn lost_particle_events(&self) -> u64 {
        self.lost_events
    }

    /// Makes [`Simulation::draw`] show only instances that share one of these [layers](World::set_layers). The default is all.
    pub fn set_layers(&mut self, layers: u32) {
        self.scratch.layers = layers;
    }

    /// Gives [`Simulation::draw`] the column-major projection and the picture's height in pixels, for the `Pixels` node.
    /// The default is 60 degrees over 1,080 pixels.
    pub fn set_projection(&mut self, projection: [[f32; 4]; 4], height: u32) {
        self.scratch.camera.pixel_scale =
            crate::effects::frustum::pixel_scale(glam::Mat4::from_cols_array_2d(&projection), height);
    }

    /// Hands `each` what there is to draw, one batch for each look that any instance shows. An effect's
    /// looks come in their authored order. `view` is column-major and leads from the world to a camera
    /// that looks down -Z. Nothing is culled.
    ///
    /// # Errors
    /// The world is not the one that was last stepped, or the view has no inverse.
    pub fn draw(
        &mut self,
        world: &World,
        view: [[f32; 4]; 4],
        mut each: impl FnMut(Batch<'_>),
    ) -> Result<(), EffectError> {
        if self.bookmark.is_none_or(|bookmark| bookmark.world != world.id) {
            return Err(EffectError::InvalidArgument("only the world that was last stepped can be drawn"));
        }
        self.scratch.set_camera(view, world.budget.tier.sorting)?;
        for (store, pool) in self.stores.iter_mut().zip(&world.pools).filter(|(_, pool)| pool.len() > 0) {
            self.scratch.draw(&self.bundle, pool, &self.effects[pool.handle.index()], store, &mut each);
        }
        Ok(())
    }

    /// How many slots are taken: by the living, by trails that outlast them and by children that wait
    /// for their birth. It looks at every slot, and allocates nothing.
    pub fn live_particles(&self) -> usize {
        let taken = |ring: &Ring| (0..ring.capacity).filter(|&slot| ring.is_present(slot)).count();
        self.stores.iter().flat_map(Store::rings).map(taken).sum()
    }

    /// How many births in this world have met a full emitter. Allocates nothing.
    pub fn overflow(&self) -> u64 {
        self.dropped + self.stores.iter().flat_map(Store::rings).map(|ring| ring.overflow).sum::<u64>()
    }

    /// How many particles have been born in this world. Allocates nothing.
    pub fn births(&self) -> u64 {
        self.stores.iter().flat_map(Store::rings).map(|ring| ring.births).sum()
    }

    /// Moves the last step's events to the end of a list, and returns how many were lost.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn take_events(&mut self, events: &mut Vec<ParticleEvent>) -> u64 {
        events.reserve(self.events.capacity().saturating_sub(events.len()));
        events.append(&mut self.events);
        std::mem::take(&mut self.lost_events)
    }

    /// The memory that its particles take.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn bytes(&self) -> u64 {
        self.stores.iter().flat_map(Store::rings).map(|ring| ring.bytes() as u64).sum()
    }

    /// Writes slots of one instance's ring as the shaders lay them out, from slot `first` and wrapping
    /// round, until `out` is full. `pool` counts the pools of the world that was last stepped.
    #[doc(hidden)]
    pub fn write_slots(&self, world: &World, pool: usize, emitter: usize, instance: u32, first: u32, out: &mut [Word]) {
        let (code, record) =
            (&self.effects[world.pools[pool].handle.index()], &world.pools[pool].effect.emitters[emitter]);
        let Some(ring) = self.stores.get(pool).and_then(|store| store.ring(code, instance, emitter)) else {
            return out.fill([0; 4]);
        };
        let slots = ring.slots(Window { first, count: ring.capacity });
        slots
            .zip(out.chunks_exact_mut(record.layout.stride as usize))
            .for_each(|(slot, words)| ring.write_slot(record, slot, words));
    }
}
