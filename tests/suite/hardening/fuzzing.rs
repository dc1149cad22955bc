//! A short, seeded run of each fuzz target. `FWC_MUTATION_ROUNDS=100` runs them for longer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fwc_runtime::effects::cpu::Simulation;
use fwc_runtime::effects::{Effect, Pose, World};
use fwc_runtime::{Kind, Rng};
use fwc_tests::fuzzing::{ForgedBundles, Saves, Sources, Target};

use crate::graphs::cpu;

/// Runs changed seeds. Some must be accepted and some refused, or the target has stopped reaching anything.
fn fuzz(mut target: impl Target, inputs_in_round: usize) {
    let rounds = std::env::var("FWC_MUTATION_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (seeds, mut rng, mut accepted) = (target.seeds(), Rng::from_seed(1), 0);
    let count = rounds * inputs_in_round;
    for seed in seeds.iter().cycle().take(count) {
        let mut input = seed.clone();
        target.mutate(&mut input, &mut rng);
        let outcome = catch_unwind(AssertUnwindSafe(|| target.run(&input)));
        accepted += usize::from(outcome.unwrap_or_else(|_| {
            let (_, path) = tempfile::NamedTempFile::with_prefix("fwc-finding-").unwrap().keep().unwrap();
            std::fs::write(&path, input).unwrap();
            panic!("the input is in {}", path.display())
        }));
    }
    assert!((count / 10..count * 9 / 10).contains(&accepted), "{accepted} of {count} inputs were accepted");
}

#[test]
fn a_changed_source_is_refused_or_builds_and_plays() {
    fuzz(Sources::of_sample_game(), 150);
}

#[test]
fn a_changed_graph_is_refused_or_builds_and_plays() {
    fuzz(Sources::of_sample_effects(), 30);
}

#[test]
fn a_forged_bundle_is_refused_or_plays() {
    fuzz(ForgedBundles::of_sample_game(), 600);
}

#[test]
fn a_corrupt_save_is_refused_or_plays_on() {
    fuzz(Saves::of_sample_game(), 1000);
}

/// Forged effects on the CPU, which needs kernels that were compiled with the test.
struct Simulated(ForgedBundles);

impl Target for Simulated {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let alters_effects = |seed: &Vec<u8>| self.0.open(seed).is_some_and(|(_, name)| name == Some(Effect::NAME));
        self.0.seeds().into_iter().filter(alters_effects).collect()
    }

    fn mutate(&self, input: &mut Vec<u8>, rng: &mut Rng) {
        self.0.mutate(input, rng);
    }

    fn run(&mut self, input: &[u8]) -> bool {
        let Some((bundle, _)) = self.0.open(input) else { return false };
        let Ok(mut simulation) = Simulation::new(&bundle, cpu::KERNELS) else { return false };
        let mut world = World::new(&bundle, 1);
        bundle.handles().for_each(|effect| _ = world.fire(effect, Pose::IDENTITY).unwrap());
        for dt in [0.1, 0.6] {
            world.tick(dt);
            simulation.step(&mut world).unwrap();
        }
        simulation.draw(&world, glam::Mat4::IDENTITY.to_cols_array_2d(), |_| {}).is_ok()
    }
}

#[test]
fn forged_effects_are_refused_or_play_on_the_cpu() {
    fuzz(Simulated(ForgedBundles::of(&cpu::compiler(cpu::SOURCE).build())), 300);
}
