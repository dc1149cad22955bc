//! Expectations about inputs, uniques and multipliers on the wearer.

use fwc_compiler::Build;
use fwc_tests::{codes, rendered};

use super::compile_armed;

const GAME: &str = r#"
    items: { "gem": () },
    loot_inputs: { "luck": (default: 0, min: 0, max: 4) },
    loot_tables: { "boss": (drop: All([
        Gear(catalog: "charms"),
        Chance(p: By(input: "luck", points: [(0, 0.1), (4, 0.5)]), drop: Item("gem")),
    ])) },
    gear_catalogs: { "charms": (
        stats: { "armor": (scales: Fixed), "speed": (scales: Fixed) },
        bases: { "ring": (stats: { "armor": 10 }), "pin": (stats: { "armor": 1 }) },
        rarities: { "common": (weight: 3), "fabled": (weight: 1) },
        uniques: { "halo": (base: "ring", rarity: "fabled", affixes: {
            "glow": (stats: { "armor": Add(min: 5, max: 7), "speed": MultiplyWearer(min: 1.1, max: 1.2) }),
        }) },
    ) },"#;

fn expecting(measure: &str, min: f64, max: f64) -> Build {
    compile_armed(&format!(r#"({GAME} expectations: {{ "it": (of: {measure}, min: {min}, max: {max}) }})"#))
}

#[test]
fn each_gives_the_figures_worked_out_by_hand() {
    for (measure, least, most) in [
        (r#"DropChance(drop: Item("gem"))"#, 0.1, 0.1),
        (r#"DropChance(drop: Item("gem"), inputs: { "luck": 2 })"#, 0.3, 0.3),
        (r#"DropChance(drop: Gear(catalog: "charms", unique: "halo"))"#, 0.125, 0.125),
        (r#"GearStat(catalog: "charms", stat: "armor")"#, 1.0, 17.0),
        (r#"GearStat(catalog: "charms", stat: "armor", unique: "halo")"#, 15.0, 17.0),
        (r#"GearStat(catalog: "charms", stat: "speed", unique: "halo", wearer: true)"#, 1.1, 1.2),
    ] {
        let kept = expecting(measure, least, most);
        assert!(kept.diagnostics().is_empty(), "{}", rendered(&kept));
        assert_eq!(codes(&expecting(measure, least + 0.01, most + 0.01)), ["expectation-broken"]);
        assert_eq!(codes(&expecting(measure, 0.0, most - 0.01)), ["expectation-broken"]);
    }
}

#[test]
fn a_misspelt_unique_or_input_is_an_error_with_a_suggestion() {
    for (measure, meant) in [
        (r#"DropChance(drop: Item("gem"), inputs: { "lcuk": 2 })"#, "luck"),
        (r#"DropChance(drop: Gear(catalog: "charms", unique: "hallo"))"#, "halo"),
        (r#"GearStat(catalog: "charms", stat: "armor", unique: "hallo")"#, "halo"),
    ] {
        let text = rendered(&expecting(measure, 0.0, 1.0));
        assert!(text.starts_with("error") && text.contains(&format!("did you mean {meant:?}")), "{text}");
    }
}
