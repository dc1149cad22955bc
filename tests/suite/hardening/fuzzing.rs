//! A short, seeded run of each fuzz target. `FWC_MUTATION_ROUNDS=100` runs them for longer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fwc_runtime::Rng;
use fwc_tests::fuzzing::{ForgedBundles, Saves, Sources, Target};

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
