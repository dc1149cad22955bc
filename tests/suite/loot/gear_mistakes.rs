use fwc_tests::rendered;

use super::compile_armed;

fn diagnostics(ron: &str) -> String {
    rendered(&compile_armed(ron))
}

#[test]
fn bad_members() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (gear_catalogs: { "guns": (
            max_level: 20,
            level_scale: [(level: 5, factor: 1), (level: 5, factor: 2), (level: 30, factor: 3)],
            stats: { "damage": (scales: Level, min: 9, max: 1), "rate": (scales: Fixed, min: 0.5, decimals: 0) },
            bases: {
                "gun": (stats: { "armor": 1 }, slots: { "barrel": ["barel"], "grip": [] }, pools: ["powr"]),
                "unmade": (was: ["gun"]),
            },
            rarities: { "rare": (weight: 1, affixes: (min: 3, max: 1)), " ": (weight: 1) },
            parts: { "long": (category: "barrel") },
            pools: {
                "power": { "hot": (stat: "damage", roll: Add(min: 5, max: 2)) },
                "more": { "hot": (stat: "damage", roll: Add(min: 1, max: 2)) },
                "none": {},
            },
            makers: { "acme": (name: " ", bases: ["gun"]) },
        )})"#
    ));
}

#[test]
fn numbers_out_of_range() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (gear_catalogs: { "guns": (
            level_scale: [(level: 0, factor: 0)],
            stats: { "damage": (decimals: 1) },
            bases: {},
            rarities: { "rare": (weight: 0, stat_scale: 0, affixes: (min: 0, max: 9)) },
            pools: { "power": { "hot": (stat: "damage", roll: Multiply(min: 0, max: 2)) } },
        )})"#
    ));
}

#[test]
fn stats_that_do_not_suit_the_weapon() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (gear_catalogs: {
            "a": (
                stats: {
                    "speed": (scales: Fixed, weapon: Speed),
                    "magazine": (scales: Fixed, decimals: 1, weapon: Capacity),
                    "rate": (scales: Fixed, weapon: Speed),
                },
                bases: { "laser": (weapon: "beam", stats: { "speed": 40, "magazine": 9 }) },
                rarities: { "plain": (weight: 1) },
            ),
            "b": (
                stats: { "damage": (scales: Fixed, weapon: Damage) },
                bases: { "laser": (weapon: "beam", slots: { "lens": ["lens"] }) },
                parts: { "ruby": (category: "lens", modifiers: { "damage": (add: 2) }) },
                rarities: { "plain": (weight: 1) },
            ),
        })"#
    ));
}

#[test]
fn members_that_never_drop_or_do_nothing() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (gear_catalogs: { "guns": (
            stats: { "spread": (scales: Fixed, decimals: 3), "armor": (scales: Fixed) },
            bases: { "gun": (stats: { "spread": 0.0004 }, pools: ["care"]) },
            rarities: { "rare": (weight: 1, affixes: (min: 1, max: 1)) },
            parts: { "scope": (category: "sight") },
            pools: {
                "care": { "thick": (stat: "armor", roll: Multiply(min: 1, max: 2)) },
                "spare": { "wide": (stat: "spread", roll: Add(min: 1, max: 2)) },
            },
        )})"#
    ));
}

#[test]
fn bad_pins() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (
            gear_catalogs: { "wear": (
                stats: { "armor": (scales: Fixed) },
                bases: { "cap": (), "vest": () },
                rarities: { "plain": (weight: 1) },
                makers: { "acme": (bases: ["cap"]), "home": () },
            )},
            loot_tables: {
                "a": (drop: Gear(catalog: "wear", maker: "acme", base: "vest")),
                "b": (drop: Gear(catalog: "wear", rarity: "plane")),
            },
            gear_scores: { "power": (rarities: { "wear": { "epic": 5 } }) },
        )"#
    ));
}

#[test]
fn a_roll_that_breaks_a_weapon_is_named() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (gear_catalogs: { "guns": (
            level_scale: [(level: 1, factor: 1), (level: 50, factor: 4)],
            stats: { "rate": (scales: Fixed, weapon: RoundsPerMinute), "pellets": (scales: LevelAndRarity, weapon: Pellets) },
            bases: {
                "cannon": (weapon: "rifle", stats: { "rate": 60 }, slots: { "barrel": ["barrel"] }, pools: ["flaws"]),
                "scatter": (weapon: "rifle", stats: { "rate": 300, "pellets": 12 }),
            },
            rarities: {
                "plain": (weight: 9),
                "cursed": (weight: 1, stat_scale: 1.5, affixes: (min: 1, max: 2)),
            },
            parts: {
                "light": (category: "barrel"),
                "heavy": (category: "barrel", modifiers: { "rate": (add: -30) }),
            },
            pools: { "flaws": {
                "rusty": (stat: "rate", roll: Add(min: -20, max: -5)),
                "jammed": (stat: "rate", roll: Add(min: -15, max: -5)),
            } },
            makers: { "acme": (modifiers: { "rate": (multiply: 0.9) }) },
        )})"#
    ));
}

/// Every roll comes to 60 to 64 pellets, but only trying them all would show it.
#[test]
fn a_proof_that_would_take_too_long_is_given_up() {
    let part = |index: i32| {
        let share = f64::from(index) / 20.0 - 0.5;
        let modifier = format!("(add: {}, multiply: {})", 0.63 * share, (-share / 100.0).exp());
        format!(r#""p{index}": (category: "any", modifiers: {{ "pellets": {modifier} }}),"#)
    };
    let parts: String = (0..=20).map(part).collect();
    let slots: String = (0..12).map(|slot| format!(r#""s{slot}": ["any"],"#)).collect();
    let game = format!(
        r#"(gear_catalogs: {{ "guns": (
            stats: {{ "pellets": (scales: Fixed, weapon: Pellets) }},
            bases: {{ "gun": (weapon: "rifle", stats: {{ "pellets": 63 }}, slots: {{ {slots} }}) }},
            rarities: {{ "plain": (weight: 1) }},
            parts: {{ {parts} }},
        )}})"#
    );
    insta::assert_snapshot!(diagnostics(&game));
    assert_eq!(diagnostics(&game.replace("weapon: Pellets", "weapon: Pellets, max: 64")), "");
}
