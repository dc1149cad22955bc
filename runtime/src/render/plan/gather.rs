//! Finding the instances in view, and each look's share of their particles.

use super::batches::{Blending, ScreenRect};
use super::{DrawnLook, Pass, Phase, Share, ViewPlan};
use crate::effects::World;
use crate::effects::format::EffectRecord;
use crate::effects::frustum::Frustum;
use crate::effects::playback::Playback;
use crate::effects::pool::Pool;
use crate::effects::work::{StateLayout, Window};
use crate::render::jobs::{Job, Span};
use crate::render::library::{Library, LookOf};
use crate::render::renderer::Particles;
use crate::render::{FrameStats, View};

/// The view, and what the quality tier allows in it.
pub(in crate::render) struct Camera<'a> {
    pub view: View<'a>,
    pub frustum: Frustum,
    pub sorting: bool,
}

/// An instance with something in view.
#[derive(Clone, Copy)]
pub(super) struct Visible {
    pub pool: u32,
    pub slot: u32,
    /// Its effect's place in the library.
    pub effect: usize,
    /// Where its state is in the frame's data.
    pub state: u32,
    /// Of its root, in metres.
    pub depth: f32,
    /// The radius of what it shows, at scale 1, if that is known.
    pub radius: Option<f32>,
    pub blending: Blending,
    pub batch: u32,
    /// The first batch since the last split. Opaque looks need no finer order.
    pub opaque_batch: u32,
}

impl Visible {
    pub fn playback<'a>(&self, world: &'a World) -> &'a Playback {
        &world.pools[self.pool as usize].slots[self.slot as usize]
    }
}

impl ViewPlan {
    /// Adds the draws of each look that any instance shows.
    pub(in crate::render) fn add_world(
        &mut self,
        particles: &mut Particles,
        world: &World,
        camera: &Camera,
        stats: &mut FrameStats,
    ) {
        let library = self.library.clone();
        let mut visible = std::mem::take(&mut self.visible);
        visible.clear();
        for (index, pool) in (0..).zip(&world.pools).filter(|(_, pool)| pool.len() > 0) {
            self.cull(&library, particles, (index, pool), camera, &mut visible);
        }
        if self.pass == Pass::Color {
            stats.visible_instances += visible.len() as u32;
            self.lights.assign(&library, world, camera, &visible, &mut self.jobs.words);
            let clip_from_world = camera.view.clip_from_world();
            let rect = |instance: &Visible| {
                ScreenRect::around(&instance.playback(world).extent(), instance.radius, &clip_from_world)
            };
            let splits = camera.view.splits.iter().copied().chain(camera.view.cascade_bounds());
            self.batches.assign(&mut visible, splits, rect);
        }
        for instances in visible.chunk_by(|a, b| a.pool == b.pool) {
            for look in library.effects[instances[0].effect].looks() {
                if self.draws_look(instances[0].effect, look) {
                    self.add_look(particles, world, instances, look, camera, stats);
                }
            }
        }
        self.visible = visible;
    }

    pub(super) fn draws_look(&self, effect: usize, look: LookOf) -> bool {
        self.pass == Pass::Color || self.pipelines.looks[effect][look.index].shadow.is_some()
    }

    /// Lists the pool's instances that have something in view, and adds their states to the frame's data.
    fn cull(
        &mut self,
        library: &Library,
        particles: &Particles,
        (index, pool): (u32, &Pool),
        camera: &Camera,
        visible: &mut Vec<Visible>,
    ) {
        let Some(effect) = library.position(pool.handle) else { return };
        let (loaded, record) = (&library.effects[effect], &pool.effect);
        // An instance past the store's end was spawned after the last simulation, and has no particles yet.
        let mut simulated = u32::MAX;
        if let Particles::Gpu(gpu) = particles
            && !record.emitters.is_empty()
        {
            simulated = gpu.store(effect).map_or(0, |store| store.instances);
            self.needs.collision_depth |=
                camera.view.collides && record.emitters.iter().any(|emitter| emitter.collides_with_depth);
        }
        for playback in
            pool.instances().filter(|playback| playback.slot < simulated && playback.layers & camera.view.layers != 0)
        {
            let (mut is_shown, mut radius, mut blending) = (false, Some(0.0f32), Blending::Opaque);
            for look in loaded.looks().filter(|&look| self.draws_look(effect, look)) {
                if let Some((_, look_radius)) = shown(record, playback, look, &camera.frustum) {
                    is_shown = true;
                    radius = radius.zip(look_radius).map(|(a, b)| a.max(b));
                    blending = blending.with(look.record.blend);
                }
            }
            if is_shown {
                let (state, depth) = (self.jobs.words.len() as u32, camera.view.depth_of(playback.root.now.position));
                visible.push(Visible {
                    pool: index,
                    slot: playback.slot,
                    effect,
                    state,
                    depth,
                    radius,
                    blending,
                    batch: 0,
                    opaque_batch: 0,
                });
                playback.write_state(record, &mut self.jobs.words);
                // No lights, until it is given some.
                self.jobs.words[state as usize][1..3].fill(0);
            }
        }
    }

    /// `instances` are of one effect, in the order of their batches and then from far to near.
    fn add_look(
        &mut self,
        particles: &mut Particles,
        world: &World,
        instances: &[Visible],
        look: LookOf,
        camera: &Camera,
        stats: &mut FrameStats,
    ) {
        let Visible { pool: pool_index, effect, .. } = instances[0];
        let record = &world.pools[pool_index as usize].effect;
        let capacity = record.emitters.get(look.part).map_or(1, |emitter| emitter.capacity);
        let is_opaque = Phase::of(look.record) == Phase::Opaque;
        let mut shares = std::mem::take(&mut self.shares);
        shares.clear();
        for instance in instances {
            let playback = instance.playback(world);
            let Some((window, _)) = shown(record, playback, look, &camera.frustum) else { continue };
            let value = playback.pose_of(record, look.part).scale;
            let mut span = Span { base: instance.slot * capacity, window, state: instance.state, value };
            if let Particles::Cpu(cpu) = particles {
                let Some(staged) = cpu.stage(world, pool_index as usize, look, span, &mut self.jobs) else { continue };
                span = staged;
            }
            self.jobs.spans.push(span);
            let batch = if is_opaque { instance.opaque_batch } else { instance.batch };
            let depth = self.batches.depth(batch).unwrap_or(instance.depth);
            shares.push(Share { batch, depth, items: 0..window.count });
        }
        if let Some(job) = self.jobs.deal(capacity, StateLayout::of(record).part(look.part)) {
            Share::pack(&mut shares, job.run_length);
            let job = Job { sorted: (look.record.sorted && camera.sorting).into(), ..job };
            self.add_draws(Some(particles), DrawnLook { effect, look, shares: &shares }, job, &camera.view, stats);
        }
        self.shares = shares;
    }
}

/// Of the instances that [`ViewPlan::add_world`] would find in a camera's view.
pub(in crate::render) fn instance_depths(library: &Library, world: &World, view: &View) -> impl Iterator<Item = f32> {
    let frustum = Frustum::new(view.clip_from_world());
    let loaded = world.pools.iter().filter_map(|pool| Some((pool, &library.effects[library.position(pool.handle)?])));
    loaded.flat_map(move |(pool, effect)| {
        let is_in_view = move |playback: &&Playback| {
            playback.layers & view.layers != 0
                && effect.looks().any(|look| shown(&pool.effect, playback, look, &frustum).is_some())
        };
        pool.instances().filter(is_in_view).map(|playback| view.depth_of(playback.root.now.position))
    })
}

/// The slots of one instance to draw with a look, and their radius if that is known, unless none can be in view.
fn shown(effect: &EffectRecord, playback: &Playback, look: LookOf, frustum: &Frustum) -> Option<(Window, Option<f32>)> {
    let extent = playback.extent();
    let mut radius = look.record.radius;
    let window = match effect.emitters.get(look.part) {
        Some(emitter) => {
            if emitter.follows_motion && extent.moved {
                radius = None;
            }
            playback.window(effect, look.part)
        }
        None => Window { first: 0, count: playback.shows_mesh(effect, look.part - effect.emitters.len()).into() },
    };
    let is_in_view = radius.is_none_or(|radius| frustum.touches(&extent, radius));
    (window.count > 0 && is_in_view).then_some((window, radius))
}
