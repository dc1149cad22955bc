//! Plays random games, patches their content at random, and restores. Nothing may be refused, and whenever
//! `fwc diff --deny-breaking` passes, nothing may be lost.
//!
//! What is lost is judged by counting all that the player has through the public API, before and after.

mod content;
mod player;

use std::collections::BTreeSet;

use content::Genes;
use fwc_compiler::{Build, Compiler, Memory};
use fwc_runtime::{Change, Rng};
use player::Player;

use crate::Project;

const GAMES: u64 = 12;
const PATCHES_A_GAME: u64 = 12;

fn build(genes: &Genes) -> Build {
    let files = Memory::default();
    files.insert("content/game.json", content::game(genes).to_string());
    Compiler::new(["content"]).sources(files).build()
}

#[derive(Debug, Default)]
struct Tally {
    passed: usize,
    with_losses: usize,
    /// The sorts of thing that some patch has cost a player.
    lost: BTreeSet<String>,
}

fn try_patches(seed: u64, project: &Project, tally: &mut Tally) {
    let (genes, mut rng) = (Genes::new(seed), Rng::from_seed(seed));
    let old = build(&genes);
    // Some random skill trees cannot be bought, and are refused.
    let Some(bundle) = old.bundle() else { return };
    project.write("old.fwb", old.bytes().unwrap());
    let mut player = Player::new(bundle, seed);
    player.play(40);

    for patch in 0..PATCHES_A_GAME {
        player.play(rng.below(8));
        // Most patches are small, so that one breaking change does not hide another that the diff has missed.
        let genes = genes.mutated(if patch == 0 { 40 } else { 1 + rng.below(3) }, &mut rng);
        let new = build(&genes);
        let Some(patched) = new.bundle() else { continue };
        project.write("new.fwb", new.bytes().unwrap());
        let diff = project.fwc(&["diff", "old.fwb", "new.fwb", "--deny-breaking"]);
        let case = format!("seed {seed}, patch {patch}:\n{}", diff.out);
        assert!(diff.status == 0 || diff.out.contains("Breaks saves"), "{diff:?}");

        let mut restored = player.restored(patched).unwrap_or_else(|error| panic!("{error}, with {case}"));
        let (before, after) = (player.holdings(), restored.holdings());
        let lost: Vec<_> = before.iter().filter(|(name, count)| after.get(*name).unwrap_or(&0) < count).collect();
        let adjustments = restored.adjustments();
        if diff.status == 0 {
            assert!(lost.is_empty(), "{lost:?} is lost, with {case}");
            // What play refills follows its new maximum.
            let is_refill = |kind: &str| ["health", "shield", "pool", "status"].contains(&kind);
            let costly = adjustments.iter().find(|it| match it.change {
                Change::Reduced => !is_refill(it.kind),
                change => change.is_loss() || change == Change::Refunded || change == Change::TakenOff,
            });
            assert!(costly.is_none(), "{costly:?}, with {case}");
            tally.passed += 1;
        }
        for (name, _) in &lost {
            assert!(!player::must_stay(name, patched), "{name:?} is lost although it still exists, with {case}");
            tally.lost.insert(name[0].clone());
        }
        assert!(lost.is_empty() || !adjustments.is_empty(), "{lost:?} is not listed, with {case}");
        tally.with_losses += usize::from(!lost.is_empty());

        // Saving again costs nothing more, and the game goes on.
        assert_eq!(restored.restored(patched).unwrap().holdings(), after, "{case}");
        restored.play(5);
    }
}

fn try_games(seeds: std::ops::Range<u64>) -> Tally {
    let (project, mut tally) = (Project::new(&[]), Tally::default());
    for seed in seeds {
        try_patches(seed, &project, &mut tally);
    }
    tally
}

/// `FWC_PATCHED_GAMES` asks for more games.
#[test]
fn no_patch_is_refused_and_one_that_passes_the_diff_loses_nothing() {
    let games = std::env::var("FWC_PATCHED_GAMES").map_or(GAMES, |games| games.parse().unwrap());
    let tally = try_games(0..games);
    println!("{tally:?}");
    assert!(["blasts", "projectiles", "shield"].iter().all(|sort| tally.lost.contains(*sort)), "{tally:?}");
    assert!(tally.passed >= 40 && tally.with_losses >= 15 && tally.lost.len() >= 12, "{tally:?}");
}
