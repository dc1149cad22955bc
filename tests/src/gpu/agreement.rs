//! Comparing the CPU simulation with the GPU's.

use fwc_runtime::Bundle;
use fwc_runtime::effects::cpu::{Kernel, Simulation};
use fwc_runtime::effects::format::EmitterRecord;
use fwc_runtime::effects::{Effect, Pose, World};
use glam::{Quat, Vec3};

use super::{Setup, Stage};

/// Uneven, with a pause. The particles are compared after each of [`ROUNDS`] runs through them.
const STEPS: [f64; 8] = [0.013, 0.031, 0.0, 0.073, 0.017, 0.016, 0.05, 0.05];
const ROUNDS: usize = 12;

/// What a slot holds.
struct Particle {
    age: f32,
    /// Its seed, id and ribbon link, where it stores them.
    integers: [Option<u32>; 3],
    /// Its position, and those that its trail has recorded.
    points: Vec<Vec3>,
    attributes: Vec<f32>,
}

impl Particle {
    /// The born, in order of age, from slots as the shaders lay them out.
    fn all(emitter: &EmitterRecord, words: &[u32]) -> Vec<Self> {
        let layout = &emitter.layout;
        let read = |slot: &[u32]| {
            let floats: &[f32] = bytemuck::cast_slice(slot);
            let age = floats[3].abs();
            let lived = layout.ended.map_or(age, |word| floats[word as usize].min(age));
            let recorded = emitter.trail.map_or(0, |trail| {
                ((lived / trail.seconds * trail.segments as f32) as u32).min(trail.segments + 1) as usize
            });
            let attributes = layout.attributes.iter().flat_map(|it| it.word..it.word + it.width).chain(layout.lifetime);
            Self {
                age,
                integers: [layout.seed, layout.id, layout.link].map(|word| Some(slot[word? as usize])),
                points: [floats].into_iter().chain(floats.rchunks(4).take(recorded)).map(Vec3::from_slice).collect(),
                attributes: attributes.map(|word| floats[word as usize]).collect(),
            }
        };
        let slots = words.chunks(4 * layout.stride as usize).take(emitter.capacity as usize);
        let mut born: Vec<_> = slots.filter(|slot| slot[3] != 0 && f32::from_bits(slot[3]) >= 0.0).map(read).collect();
        born.sort_by(|a, b| a.age.total_cmp(&b.age));
        born
    }

    /// Reactions fill slots in no set order on the GPU, so a twin is looked for by age.
    fn has_twin_in(&self, others: &[Self]) -> bool {
        let is_twin = |other: &Self| {
            let mut attributes = self.attributes.iter().zip(&other.attributes);
            self.integers == other.integers
                && self.points.iter().zip(&other.points).all(|(a, b)| a.distance(*b) <= 1e-3)
                && attributes.all(|(a, b)| (a - b).abs() <= 1e-2 * a.abs().max(1.0))
        };
        let older = &others[others.partition_point(|other| other.age < self.age - 1e-4)..];
        older.iter().take_while(|other| other.age <= self.age + 1e-4).any(is_twin)
    }
}

/// Plays every effect for three seconds on both paths, from a root that moves and turns, and holds them to
/// the tolerance that the manual states: 99 in 100 of each emitter's particles have a twin on the other path.
pub fn assert_cpu_agrees_with_gpu(bundle: &Bundle, kernels: &[Kernel]) {
    let mut stage = Stage::new(bundle, &Setup::default());
    let mut simulation = Simulation::new(bundle, kernels).unwrap_or_else(|error| panic!("{error}"));
    let mut world = World::new(bundle, 7);
    stage.world = World::new(bundle, 7);
    let pose_at = |time: f32| Pose::at([-0.7 * time, 0.5, 0.0]).rotated(Quat::from_rotation_y(time).into()).scaled(1.2);
    let effects: Vec<Effect> = bundle.all().collect();
    let start = |world: &mut World| -> Vec<_> {
        let instances: Vec<_> = effects.iter().map(|it| world.spawn(it.handle(), pose_at(0.0)).unwrap()).collect();
        instances.iter().for_each(|&instance| world.play(instance).unwrap());
        instances
    };
    let instances = [start(&mut world), start(&mut stage.world)];

    // For each emitter of each effect: the particles seen, and those without a twin.
    let mut tallies: Vec<_> = effects.iter().map(|effect| vec![(0, 0); effect.emitters().len()]).collect();
    let mut time = 0.0;
    for dt_index in 0..ROUNDS * STEPS.len() {
        let dt = STEPS[dt_index % STEPS.len()];
        time += dt as f32;
        for (world, instances) in [&mut world, &mut stage.world].into_iter().zip(&instances) {
            instances.iter().for_each(|&instance| world.set_pose(instance, pose_at(time)).unwrap());
        }
        world.tick(dt);
        simulation.step(&mut world).unwrap();
        stage.step(dt);
        if dt_index % STEPS.len() != 1 {
            continue;
        }
        for (pool, effect) in effects.iter().enumerate() {
            for (index, ((_, emitter), record)) in effect.emitters().zip(&effect.unpack().emitters).enumerate() {
                let mut slots = vec![[0; 4]; (record.capacity * record.layout.stride) as usize];
                simulation.write_slots(&world, pool, index, 0, 0, &mut slots);
                let bytes = stage.gpu.read_buffer(stage.renderer.particle_buffer(emitter).unwrap());
                let ours = Particle::all(record, slots.as_flattened());
                let theirs = Particle::all(record, &bytemuck::pod_collect_to_vec(&bytes));
                let (seen, alone) = &mut tallies[pool][index];
                *seen += ours.len() + theirs.len();
                *alone += ours.iter().filter(|particle| !particle.has_twin_in(&theirs)).count();
                *alone += theirs.iter().filter(|particle| !particle.has_twin_in(&ours)).count();
            }
        }
        assert_drawn_finite(&mut simulation, &world, &stage);
    }

    let emitters = effects.iter().flat_map(|effect| effect.emitters().map(|(name, _)| (effect.id(), name)));
    let tallies: Vec<_> = emitters.zip(tallies.into_iter().flatten()).collect();
    let apart: Vec<_> = tallies.iter().filter(|(_, (seen, alone))| 100 * alone > *seen).collect();
    assert!(apart.is_empty(), "of the particles seen, too many have no twin: {apart:?}");
    let unseen: Vec<_> = tallies.iter().filter(|(_, (seen, _))| *seen == 0).collect();
    assert!(10 * unseen.len() < tallies.len(), "too many emitters were never seen: {unseen:?}");
}

fn assert_drawn_finite(simulation: &mut Simulation, world: &World, stage: &Stage) {
    let drawn = simulation.draw(world, stage.camera.view.to_cols_array_2d(), |batch| {
        for particle in batch.particles {
            let mut numbers = particle.transform().into_iter().chain([particle.color]).flatten();
            assert!(numbers.all(f32::is_finite), "{}: {particle:?}", batch.name);
        }
    });
    drawn.unwrap();
}
