//! A rebuild measures again just what an edit can have changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fwc_compiler::{Compiler, Memory};
use fwc_tests::rendered;

const GAME: &str = r#"(
resistance_classes: { "flesh": () }, damage_types: { "kinetic": (), "fire": () }, damage_tables: { "pve": (default_multiplier: 1) },
stats: { "power": () }, items: { "gem": (name: "Gem") }, loot_inputs: { "luck": (default: 1) },
statuses: { "burn": (duration: 2, interval: 1, effect: Damage("fire"), magnitude: 5) },
hit_zones: { "zones": (default_zone: "body", zones: { "body": (multiplier: 1.25) }) },
targets: { "grunt": (resistance: "flesh", health: 100, armor: 50, hit_zones: "zones"), "ogre": (resistance: "flesh", health: 900) },
weapons: {
    "gun": (abstract: true, rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 9)),
    "torch": (extends: "gun", damage: (type: "kinetic", base: 10, statuses: { "burn": () })),
    "rifle": (extends: "gun", damage: (type: "kinetic", base: 30)),
},
gear_catalogs: { "charms": (stats: { "power": (scales: Fixed) }, bases: { "ring": (stats: { "power": 7 }) }, rarities: { "plain": (weight: 1) }) },
pity_counters: { "dry": (guarantees: Item("gem"), after: 8) },
loot_tables: {
    "gems": (drop: Chance(p: By(input: "luck", points: [(0, 0.1), (4, 0.5)]), drop: Item("gem"))),
    "chest": (pity: ["dry"], drop: Table("gems")),
    "crate": (drop: Repeat(min: 1, max: 2, drop: Item("gem"))),
},
expectations: {
    "fight": (of: TimeToKill(weapon: "torch", target: "grunt"), max: 0.1, warn: true),
    "gear": (of: GearStat(catalog: "charms", stat: "power"), max: 1, warn: true),
    "loot": (of: DropChance(table: "chest", drop: Item("gem")), max: 0.01, warn: true),
},
)"#;

#[test]
fn only_what_reads_an_edit_is_measured_and_the_result_is_a_clean_build_s() {
    let files = Memory::default();
    let measured = Arc::new(AtomicUsize::new(0));
    let counter = measured.clone();
    let mut compiler = Compiler::new(["content"]).sources(files.clone()).on_progress(move |step| {
        counter.fetch_add(usize::from(step.stage == "measurements"), Ordering::Relaxed);
    });
    let mut game = GAME.to_owned();
    for (from, to, measurements) in [
        ("Gem", "Gem", 3),
        ("Gem", "Jewel", 0),
        ("resistance_classes", "// Every line moves.\nresistance_classes", 0),
        ("base: 30", "base: 31", 0),
        ("health: 900", "health: 901", 0),
        ("max: 2, drop", "max: 3, drop", 0),
        ("rounds_per_minute: 60", "rounds_per_minute: 90", 1),
        ("magnitude: 5", "magnitude: 25", 1),
        (r#""fire": ()"#, r#""fire": (bypass_armor: true)"#, 1),
        ("multiplier: 1.25", "multiplier: 3", 1),
        ("default_multiplier: 1", "default_multiplier: 0.5", 1),
        (r#""power": 7"#, r#""power": 8"#, 1),
        ("(4, 0.5)", "(4, 0.9)", 1),
        ("default: 1", "default: 2", 1),
        ("after: 8", "after: 2", 1),
        // An edit that comes with an error counts once the error is mended.
        ("health: 100, armor: 50", "health: 300, armor: -50", 0),
        ("armor: -50", "armor: 50", 1),
    ] {
        assert!(game.contains(from), "{from}");
        game = game.replace(from, to);
        files.insert("content/game.ron", game.clone());
        let (rebuilt, clean) =
            (compiler.rebuild(&["content/game.ron"]), Compiler::new(["content"]).sources(files.clone()).build());
        assert_eq!(measured.swap(0, Ordering::Relaxed), measurements, "{to}");
        assert_eq!((rendered(&rebuilt), rebuilt.published()), (rendered(&clean), clean.published()), "{to}");
    }
}
