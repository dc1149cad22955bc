//! One step of 100,000 particles on one thread, in nanoseconds a particle: generated kernels beside
//! loops written by hand, and beside three.quarks, which needs Node and npm.
//!
//! `fountain` and `turbulence` use the best instruction set that the processor has. Each lesser one is forced on both
//! sides in a case of its own, such as `fountain_avx2`.

mod by_hand;

use std::process::Command;

use fwc_runtime::effects::cpu::{InstructionSet, Particle, Simulation};
use fwc_runtime::effects::{Pose, World};
use fwc_tests::timing::{compare, is_wanted, print_case, time};
use fwc_tests::{bundle, repository};
use glam::{Mat4, Vec3};

include!("kernels.rs");

const PARTICLES: usize = 100_000;
const DT: f64 = 0.016_667;
/// A second, after which particles are dying.
const UNTIMED_STEPS: usize = 60;
/// Against three.quarks, both sides give the best of this many means of this many steps. `bench.mjs` has the same.
const SAMPLES: usize = 15;
const STEPS_PER_SAMPLE: usize = 10;

/// Each step is timed by itself, since a longer round is seldom free of interruptions. The cheaper
/// effect takes more, so that its run also outlasts a busy moment.
fn timed_steps(effect: &str) -> usize {
    if effect == "fountain" { 4000 } else { 300 }
}

struct Scene {
    world: World,
    simulation: Simulation,
}

impl Scene {
    /// Just after its burst.
    fn new(effect: &str) -> Self {
        let bundle = bundle(include_str!("effects.ron"));
        let mut scene = Self { world: World::new(&bundle, 1), simulation: Simulation::new(&bundle, KERNELS).unwrap() };
        scene.world.fire(bundle.find(effect).unwrap(), Pose::IDENTITY).unwrap();
        scene.step(1e-6);
        assert_eq!(scene.simulation.live_particles(), PARTICLES);
        scene
    }

    fn step(&mut self, dt: f64) {
        self.world.tick(dt);
        self.simulation.step(&mut self.world).unwrap();
    }

    fn particles(&mut self) -> Vec<Particle> {
        let mut particles = Vec::new();
        self.simulation
            .draw(&self.world, Mat4::IDENTITY.to_cols_array_2d(), |batch| particles.extend(batch.particles))
            .unwrap();
        particles
    }
}

fn against_hand_written(case: &str, effect: &str, set: InstructionSet) {
    let mut scene = Scene::new(effect);
    assert!(scene.simulation.force_instructions(set));
    let start = |particle: &Particle| {
        let ([x, y, z], [vx, vy, vz]) = (particle.position, (Vec3::from(particle.position).normalize() * 5.0).into());
        [x, y, z, vx, vy, vz, particle.age, particle.lifetime]
    };
    let mut by_hand = by_hand::Particles::new(&scene.particles().iter().map(start).collect::<Vec<_>>());
    let (mut ours, mut baseline) = (|| scene.step(DT), || by_hand.step(set, effect == "turbulence", DT as f32));
    for _ in 0..UNTIMED_STEPS {
        ours();
        baseline();
    }
    compare(case, timed_steps(effect), PARTICLES, ours, baseline);

    let (ours, theirs) = (scene.particles(), by_hand.living());
    assert!(ours.len() == theirs.len() && ours.len() < PARTICLES, "{} and {} are alive", ours.len(), theirs.len());
    let gap = |(ours, theirs): (&Particle, [f32; 3])| {
        Vec3::from(ours.position).distance(theirs.into()) / Vec3::from(theirs).length()
    };
    let apart = ours.iter().zip(theirs).map(gap).sum::<f32>() / ours.len() as f32;
    assert!(apart < 2e-4, "on average the two are apart by {apart} of the distance travelled");
}

fn quarks_results() -> Vec<serde_json::Value> {
    let folder = repository("tests/peers/quarks");
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap_or_else(|error| panic!("{program}: {error}"));
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    if !folder.join("node_modules").exists() {
        run(if cfg!(windows) { "npm.cmd" } else { "npm" }, &["install", "--no-package-lock"]);
    }
    run("node", &["bench.mjs"]).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn main() {
    let mut quarks = None;
    for effect in ["fountain", "turbulence"] {
        let mut simulation = Scene::new(effect).simulation;
        let sets = [InstructionSet::Avx512, InstructionSet::Avx2, InstructionSet::Baseline];
        for (rank, set) in sets.into_iter().filter(|&set| simulation.force_instructions(set)).enumerate() {
            let case = if rank == 0 { effect.to_owned() } else { format!("{effect}_{set:?}").to_lowercase() };
            if is_wanted(&case) {
                eprintln!("{case}: on {set:?}");
                against_hand_written(&case, effect, set);
            }
        }
        let case = format!("{effect}_vs_quarks");
        if is_wanted(&case) {
            let theirs =
                quarks.get_or_insert_with(quarks_results).iter().find(|result| result["case"] == effect).unwrap();
            let mut scene = Scene::new(effect);
            (0..UNTIMED_STEPS).for_each(|_| scene.step(DT));
            let sample = |_| time(|| (0..STEPS_PER_SAMPLE).for_each(|_| scene.step(DT))).0;
            let best = (0..SAMPLES).map(sample).fold(f64::INFINITY, f64::min) / STEPS_PER_SAMPLE as f64;
            // The peer makes the same check of its own particles.
            assert!(scene.particles().iter().all(|particle| particle.position[1] < 0.0));
            print_case(&case, best / PARTICLES as f64, theirs["ns_per_op"].as_f64().unwrap());
        }
    }
}
