//! The sample game, played whole.

use fwc_tests::playthrough::{FRAME, Format, PARTS};
use fwc_tests::{allocations, built, sample_game};

#[test]
fn the_playthrough_and_the_sample_game_have_every_kind() {
    let schema: serde_json::Value = serde_json::from_str(&fwc_compiler::schema()).unwrap();
    let unshipped = ["$schema", "expectations", "subgraphs"];
    let kinds = schema["properties"].as_object().unwrap().keys().filter(|kind| !unshipped.contains(&kind.as_str()));
    for kind in kinds {
        assert!(PARTS.iter().any(|part| part.kinds.contains(&kind.as_str())), "no part plays `{kind}`");
        assert!(sample_game().kinds().any(|(name, _)| name == kind), "the sample game has no `{kind}`");
    }
}

#[test]
fn a_game_that_is_saved_and_restored_again_and_again_ends_as_one_that_is_not() {
    let bundle = built(sample_game());
    for part in PARTS {
        let (mut straight, mut broken) = ((part.start)(&bundle), (part.start)(&bundle));
        straight.play(0..280);
        for (start, format) in (0..280).step_by(7).zip([Format::Json, Format::Postcard].into_iter().cycle()) {
            broken.play(start..start + 7);
            broken = (part.restore)(&bundle, format, &broken.save(format)).unwrap();
        }
        assert_eq!(broken.facts(), straight.facts());
        assert_eq!(broken.save(Format::Postcard), straight.save(Format::Postcard), "{}", part.name);
    }
}

#[test]
fn an_hour_of_play_holds_memory_flat() {
    let bundle = built(sample_game());
    for part in PARTS {
        // Pooled lists grow until each has held the largest effect at each quality, which takes many turns.
        let settled = if part.name == "effects" { 6000.0 } else { 2400.0 };
        let [settled, end] = [settled, settled + 1200.0].map(|seconds| (seconds / FRAME) as u32);
        let mut session = (part.start)(&bundle);
        session.play(0..settled);
        let rest = allocations::during(|| session.play(settled..end));
        // A list may still meet its fullest moment, but one byte a frame would show.
        let grown = rest.bytes.saturating_sub(rest.freed);
        assert!(grown < (end - settled) as usize, "{} grew by {grown} bytes", part.name);
    }
}
