//! The Rust back end and the CPU simulation, through the generated kernels beside this file.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::Bundle;
use fwc_runtime::effects::cpu::{Blend, InstructionSet, Particle, Shape, Simulation};
use fwc_runtime::effects::{Effect, Instance, Pose, World};
use fwc_tests::gpu::{Setup, Stage, assert_cpu_agrees_with_gpu};
use fwc_tests::number_edits::scaled;
use fwc_tests::{allocations, assert_current, built, repository};
use glam::{Mat4, Vec3};

use super::rig::assert_near;
use crate::assets::gltf::Gltf;

include!("kernels.rs");

pub const SOURCE: &str = include_str!("effects.ron");
pub static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| bundle(SOURCE));

pub fn compiler(source: &str) -> Compiler {
    let memory = Memory::default();
    memory.insert("content/effects.ron", source);
    memory.insert("content/triangle.glb", Gltf::triangle().glb());
    Compiler::new(["content"]).sources(memory)
}

pub fn bundle(source: &str) -> Bundle {
    built(&compiler(source).build())
}

/// From 10 m along +Z.
fn view() -> [[f32; 4]; 4] {
    Mat4::from_translation(Vec3::Z * -10.0).to_cols_array_2d()
}

struct Scene {
    world: World,
    simulation: Simulation,
}

impl Scene {
    fn new() -> Self {
        Self { world: World::new(&BUNDLE, 7), simulation: Simulation::new(&BUNDLE, KERNELS).unwrap() }
    }

    fn fire(&mut self, effect: &str, pose: Pose) -> Instance {
        self.world.fire(BUNDLE.find(effect).unwrap(), pose).unwrap()
    }

    fn run(&mut self, steps: u32, dt: f64) {
        for _ in 0..steps {
            self.world.tick(dt);
            self.simulation.step(&mut self.world).unwrap();
        }
    }

    fn drawn(&mut self, name: &str) -> Vec<Particle> {
        let mut particles = Vec::new();
        self.simulation
            .draw(&self.world, view(), |batch| particles.extend(batch.particles.iter().filter(|_| batch.name == name)))
            .unwrap();
        particles
    }
}

#[test]
fn the_generated_kernels_are_current() {
    for folder in ["tests/suite/graphs/cpu", "tests/benches/cpu_particles"] {
        let source = std::fs::read_to_string(repository(folder).join("effects.ron")).unwrap();
        let build = compiler(&source).generate_rust().build();
        let (_, kernels) = build.rust().unwrap().split_once("\n/// The CPU code").unwrap();
        let notice = "// Generated from effects.ron by the tests, when FWC_UPDATE=1.\n";
        assert_current(&format!("{folder}/kernels.rs"), &format!("{notice}\n/// The CPU code{kernels}"));
    }
}

#[test]
fn particles_agree_with_the_gpu() {
    assert_cpu_agrees_with_gpu(&BUNDLE, KERNELS);
}

#[test]
fn edited_numbers_agree_with_the_gpu_in_the_same_kernels() {
    let source = scaled(SOURCE, 0.83).replace("[Gravity, ", "[Gravity([1, -3, 2]), ");
    assert_cpu_agrees_with_gpu(&bundle(&source.replace("segments: 20", "segments: 7")), KERNELS);
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let played = |set| {
        let mut scene = Scene::new();
        scene.simulation.force_instructions(set).then(|| {
            BUNDLE.all::<Effect>().for_each(|effect| _ = scene.fire(effect.id(), Pose::IDENTITY));
            scene.run(8, 0.1);
            format!("{:?}", ["water", "motes", "sparks", "comet", "keys"].map(|name| scene.drawn(name)))
        })
    };
    let baseline = played(InstructionSet::Baseline).unwrap();
    assert!(baseline.len() > 50_000);
    assert!([InstructionSet::Avx2, InstructionSet::Avx512].into_iter().filter_map(played).all(|it| it == baseline));
}

#[test]
fn random_values_are_the_same_bits_as_on_the_gpu() {
    let (mut stage, mut scene) = (Stage::new(&BUNDLE, &Setup::default()), Scene::new());
    stage.world = World::new(&BUNDLE, 7);
    for effect in ["fountain", "fireworks"] {
        scene.fire(effect, Pose::IDENTITY);
        stage.play(effect, [0.0; 3]);
    }
    scene.run(10, 0.1);
    stage.run(1.0, 10);
    for (effect, emitter) in [("fountain", "water"), ("fireworks", "sparks")] {
        let ours: BTreeSet<_> = scene.drawn(emitter).iter().map(|particle| particle.color[0].to_bits()).collect();
        let theirs = stage.particles(effect, emitter);
        assert!(ours.len() > 50);
        assert_eq!(ours, theirs.iter().map(|particle| particle.attributes["tag"][0].to_bits()).collect());
    }
}

#[test]
fn the_host_gets_transforms_and_colours_far_to_near_across_instances() {
    let mut scene = Scene::new();
    scene.fire("fountain", Pose::at([0.0, 0.0, 0.3]));
    scene.fire("fountain", Pose::at([0.0, 0.0, -0.3]));
    scene.run(20, 1.0 / 60.0);
    let mut batches = 0;
    let check = |batch: fwc_runtime::effects::cpu::Batch| {
        batches += 1;
        assert_eq!(
            (batch.name, batch.shape, batch.blend, batch.particles.len()),
            ("water", Shape::Quad, Blend::Over, 200)
        );
        assert!(batch.particles.is_sorted_by_key(|particle| particle.position[2]));
        for particle in batch.particles {
            let corner = Mat4::from_cols_array_2d(&particle.transform()).transform_point3(Vec3::new(0.5, 0.5, 0.0));
            assert_near((corner - Vec3::from(particle.position)).as_ref(), &[0.05, 0.1, 0.0], 1e-6, "a corner");
            assert_near(&particle.color[1..], &[particle.age / particle.lifetime, 0.0, 1.0], 1e-6, "the colour");
        }
    };
    scene.simulation.draw(&scene.world, view(), check).unwrap();
    assert_eq!(batches, 1);
}

#[test]
fn trails_ribbons_and_meshes_reach_the_host() {
    let mut scene = Scene::new();
    scene.fire("strips", Pose::IDENTITY);
    scene.run(24, 1.0 / 30.0);
    let follow = |joints: &[Particle], head: usize| -> Vec<Particle> {
        std::iter::successors(Some(joints[head]), |joint| Some(joints[joint.previous? as usize])).collect()
    };

    let comets = scene.drawn("comet");
    let trail = follow(&comets, 0);
    let (head, tail) = (trail[0], trail[trail.len() - 1]);
    assert_eq!(trail.len() * 2, comets.len());
    assert_near(
        &[head.position[0], head.size[0], tail.position[0], tail.size[0]],
        &[1.6, 1.0, 0.6, 0.0],
        1e-4,
        "a trail's ends",
    );
    assert!(trail.is_sorted_by_key(|joint| -joint.position[0]));

    let ribbon = scene.drawn("ribbon");
    let newest = (0..ribbon.len()).max_by_key(|&index| ribbon[index].id).unwrap();
    assert_eq!((follow(&ribbon, newest).len(), ribbon.len()), (15, 15));

    let wave = scene.drawn("wave");
    assert_near(&[wave[0].position[1], wave[0].size[0], wave.len() as f32], &[3.0, 0.4, 1.0], 1e-5, "the mesh");

    // The comets die at 1 s, and their trails go on shrinking for 0.5 s.
    scene.run(15, 1.0 / 30.0);
    let trail = follow(&scene.drawn("comet"), 0);
    assert_near(
        &[trail[0].position[0], trail[trail.len() - 1].position[0]],
        &[2.0, 1.6],
        1e-4,
        "a dead particle's trail",
    );
    scene.run(7, 1.0 / 30.0);
    assert_eq!(scene.drawn("comet"), []);
}

#[test]
fn a_full_emitter_drops_or_replaces_and_counts_it() {
    let mut scene = Scene::new();
    scene.fire("crowded", Pose::IDENTITY);
    scene.run(10, 0.05);
    let mut ids = |name| {
        scene
            .drawn(name)
            .iter()
            .map(|particle| particle.id)
            .fold((u32::MAX, 0), |(least, most), id| (least.min(id), most.max(id)))
    };
    assert_eq!((ids("drops"), ids("replaces")), ((0, 19), (30, 49)));
    assert_eq!((scene.simulation.live_particles(), scene.simulation.overflow()), (40, 60));
}

#[test]
fn stopping_clears_and_another_world_starts_empty() {
    let mut scene = Scene::new();
    let fountain = scene.fire("fountain", Pose::IDENTITY);
    scene.run(5, 0.02);
    assert_eq!(scene.simulation.live_particles(), 30);
    scene.world.stop(fountain).unwrap();
    scene.run(1, 0.02);
    assert_eq!(scene.simulation.live_particles(), 0);

    scene.fire("fountain", Pose::IDENTITY);
    scene.run(5, 0.02);
    scene.world = World::new(&BUNDLE, 1);
    assert!(scene.simulation.draw(&scene.world, view(), |_| {}).is_err());
    scene.run(1, 0.02);
    assert_eq!(scene.simulation.live_particles(), 0);
}

#[test]
fn threads_and_late_steps_change_nothing() {
    let play = |steps_apart: u32, threads: usize| {
        let mut scene = Scene::new();
        for effect in ["fountain", "fireworks", "fountain", "fireworks", "crowded"] {
            scene.fire(effect, Pose::IDENTITY);
        }
        for _ in 0..24 / steps_apart {
            (0..steps_apart).for_each(|_| scene.world.tick(0.04));
            let share = |jobs: &mut (dyn Iterator<Item = fwc_runtime::effects::cpu::Job<'_>> + Send)| {
                let jobs = Mutex::new(jobs);
                let next = || jobs.lock().unwrap().next();
                std::thread::scope(|scope| {
                    (0..threads).for_each(|_| _ = scope.spawn(|| std::iter::from_fn(next).for_each(|job| job.run())))
                });
            };
            scene.simulation.step_with(&mut scene.world, share).unwrap();
        }
        ["water", "sparks", "drops"].map(|name| scene.drawn(name))
    };
    let alone = play(1, 0);
    assert!(alone.iter().all(|particles| particles.len() >= 20));
    assert!(play(1, 3) == alone && play(6, 2) == alone);
}

#[test]
fn no_frame_allocates_once_room_is_reserved() {
    let mut scene = Scene::new();
    let effects: Vec<_> = BUNDLE.all::<Effect>().map(|effect| effect.handle()).collect();
    effects.iter().for_each(|&effect| scene.world.reserve(effect, 2).unwrap());
    scene.simulation.reserve(&scene.world).unwrap();
    let mut drawn = 0;
    let allocated = allocations::during(|| {
        for frame in 0..60 {
            for &effect in effects.iter().filter(|_| frame % 30 == 0) {
                scene.world.fire(effect, Pose::IDENTITY).unwrap();
            }
            scene.run(1, 1.0 / 30.0);
            scene.simulation.draw(&scene.world, view(), |batch| drawn += batch.particles.len()).unwrap();
        }
    });
    assert!(drawn > 10_000);
    assert_eq!(allocated.calls, 0);
}

#[test]
fn kernels_of_other_graphs_are_refused_but_other_numbers_are_not() {
    assert!(Simulation::new(&bundle(&SOURCE.replace("Drag(0.5)", "Drag(0)")), KERNELS).is_ok());
    let error = Simulation::new(&bundle(&SOURCE.replace("Drag(0.5)", "Drag(Age)")), KERNELS).unwrap_err();
    assert_eq!(
        error.to_string(),
        "no kernel matches \"water\" of the effect \"fountain\": run `fwc codegen` on this bundle's content, and rebuild the game"
    );

    let other = bundle(&SOURCE.replace("rate: 300", "rate: 50"));
    let mut world = World::new(&other, 1);
    world.fire(other.find("fountain").unwrap(), Pose::IDENTITY).unwrap();
    assert!(Scene::new().simulation.step(&mut world).is_err());
}
