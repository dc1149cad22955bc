//! What a designer reads when combat content is wrong.

use fwc_tests::diagnostics;
use insta::assert_snapshot;

#[test]
fn tables() {
    assert_snapshot!(diagnostics(
        r#"(
            resistance_classes: { "flesh": (), "plate": () },
            damage_types: { "fire": () },
            damage_tables: {
                "names": (multipliers: { "fire": { "flseh": 2 }, "frie": {} }),
                "numbers": (default_multiplier: -1, armor: (half_value: 0, max_mitigation: 90)),
                "not_a_number": (armor: (half_value: NaN)),
            },
            stats: { "reversed": (min: 5, max: 1), "outside": (base: 9, max: 5) },
        )"#
    ));
}

#[test]
fn zones_and_matrices() {
    assert_snapshot!(diagnostics(
        r#"(
            hit_zones: {
                "weak": (default_zone: "head", zones: { "head": (multiplier: 3) }),
                "healing": (default_zone: "head", zones: { "head": (multiplier: -2) }),
                "lost": (default_zone: "bdoy", zones: { "body": () }),
            },
            resistance_matrices: {
                "ground": (
                    category_ids: ["fire", "fire"], property_ids: ["soaked"],
                    categories: { "fire": { "soakd": Resist }, "ice": {} },
                ),
            },
        )"#
    ));
}

#[test]
fn statuses() {
    assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "fire": () },
            statuses: {
                "burn": (duration: 3, effect: Damage("fire"), magnitude: 4),
                "slow_burn": (extends: "burn", interval: 5),
                "cool_burn": (extends: "burn", magnitude: -4),
                "endless": (extends: "burn", duration: 600, interval: 0.001),
                "rapid": (extends: "burn", interval: 0.001),
                "idle": (duration: 1, effect: Damage("fire")),
                "typo": (duration: 1, chance: 50, effect: Damage("fier"), magnitude: 1),
            },
            weapons: { "torch": (
                rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 5),
                damage: (type: "fire", base: 1, statuses: {
                    "burn": (duration_scale: 0.9),
                    "rapid": (duration_scale: 50),
                }),
            ) },
        )"#
    ));
}

#[test]
fn armour_under_another_spelling() {
    assert_snapshot!(diagnostics(
        r#"(
            stats: { "armor": (), "Armour": () },
            statuses: {
                "shred": (duration: 4, effect: Stat("armor"), magnitude: -20),
                "rust": (extends: "shred", effect: Stat("Armour")),
            },
        )"#
    ));
}

#[test]
fn targets() {
    assert_snapshot!(diagnostics(
        r#"(
            resistance_classes: { "flesh": () },
            hit_zones: { "beast": (default_zone: "maw", zones: { "maw": () }) },
            statuses: { "stun": (duration: 1) },
            meters: { "poise": (threshold: 10, status: "stun") },
            targets: {
                "a": (resistance: "flesh", hit_zones: "beast", body: (head_zone: "mow")),
                "b": (resistance: "flesh", body: (head_zone: "maw")),
                "c": (resistance: "flesh", hit_zones: "beast", body: (top: 1, head_zone: "maw")),
                "d": (resistance: "flesh", body: (bottom: 2)),
                "e": (resistance: "flesh", meters: ["poise"], immune_to: ["stun", "stun"]),
                "f": (resistance: "flesh", interceptors: (one_shot_protection: (leave: 0.95))),
            },
        )"#
    ));
}

#[test]
fn weapons() {
    assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "incendiary": () },
            weapons: {
                "gun": (
                    rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 50),
                    damage: (type: "incendiary", base: 10),
                ),
                "a": (extends: "gun", damage: (type: "incendary", statuses: { "burn": () })),
                "b": (extends: "gun", fire_mode: Burst, pellets: 65),
                "c": (extends: "gun", rounds_per_minute: 20000, max_shots_per_tick: 4),
                "d": (extends: "gun", delivery: Projectile(speed: 1, lifetime: 3600)),
                "e": (extends: "gun", falloff: (start: 30, end: 10, end_scale: 0.5)),
                "f": (extends: "gun", handling: (spread: (base: 2, max: 1))),
                "g": (extends: "gun", handling: (recoil: (pitch: 1, pattern: [(1, 0)]))),
                "h": (extends: "gun", feedback: (muzzle: "flash")),
                "i": (extends: "gun", feedback: (muzzle_node: "tip")),
                "j": (extends: "gun", magazine: (capacity: 0, reload: 1)),
            },
        )"#
    ));
}

#[test]
fn weapon_parts() {
    assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "fire": () },
            pools: {
                "fuel": (capacity: 10),
                "overfull": (capacity: 10, start: 20),
                "twice": (capacity: 10, refill: 1, cooldown: 1),
            },
            weapons: {
                "base": (abstract: true, rounds_per_minute: 60, fire_mode: Single, delivery: Hitscan(max_range: 50)),
                "gun": (extends: "base", damage: (type: "fire", base: 10)),
                "a": (extends: "base"),
                "b": (extends: "base", damage: (type: "fire")),
                "c": (extends: "gun", delivery: Beam(max_range: 9)),
                "d": (extends: "gun", delivery: InPlace),
                "e": (extends: "gun", min_range: 60),
                "f": (extends: "gun", costs: { "fuel": 11 }),
                "g": (extends: "gun", magazine: (capacity: 1, reload: 1, reserve: 5, pool: "fuel")),
                "h": (extends: "gun", blasts: [(damage: (type: "fire", base: 1), shares: [(4, 0), (0, 1)])]),
                "i": (extends: "gun", fire_mode: Charge(time: 1, min_time: 2)),
                "j": (extends: "gun", delivery: Melee(reach: 1, arc: 90), pierce: (count: 1)),
            },
        )"#
    ));
}

#[test]
fn unbounded_shots() {
    let weapons = |more: &str| {
        diagnostics(&format!(
            r#"(
            damage_types: {{ "fire": () }},
            weapons: {{
                "gun": (
                    rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 50),
                    damage: (type: "fire", base: 10),
                ),{more}
            }},
        )"#
        ))
    };
    let chains = weapons(
        r#"
                "egg": (extends: "gun", submunitions: (weapon: "hen", count: 1, cone: 0)),
                "hen": (extends: "gun", submunitions: (weapon: "egg", count: 1, cone: 0)),
                "split": (extends: "gun", submunitions: (weapon: "gun", count: 64, cone: 9)),
                "swarm": (extends: "gun", pellets: 2, submunitions: (weapon: "split", count: 64, cone: 9)),"#,
    );
    let room = weapons(
        r#"
                "hose": (extends: "gun", pellets: 64, delivery: Projectile(speed: 1, lifetime: 200)),"#,
    );
    assert_snapshot!(chains + "\n\n" + &room);
}

#[test]
fn shot_effects() {
    assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "fire": () },
            effects: { "smoke": (emitters: { "puffs": (rate: 5, spawn: (lifetime: 1), render: (color: [1, 1, 1])) }) },
            weapons: {
                "flare": (
                    rounds_per_minute: 60, fire_mode: Single, delivery: Projectile(speed: 20, lifetime: 2),
                    damage: (type: "fire", base: 10), feedback: (tracer: "smoke"),
                ),
                "musket": (extends: "flare", feedback: (muzzle: "smoke")),
                "laser": (extends: "flare", delivery: Hitscan(max_range: 50)),
            },
        )"#
    ));
}

#[test]
fn an_inherited_mistake_is_reported_once() {
    let text = diagnostics(
        r#"(
            damage_types: { "fire": () },
            weapons: {
                "gun": (
                    rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 50),
                    damage: (type: "fire", base: 10), falloff: (start: 30, end: 10, end_scale: 0.5),
                ),
                "a": (extends: "gun", pellets: 2), "b": (extends: "a"),
            },
        )"#,
    );
    assert_eq!(text.matches("error[").count(), 1, "{text}");
}

#[test]
fn phases() {
    assert_snapshot!(diagnostics(
        r#"(
            feel_profiles: { "feel": (phases: [
                (name: "world", clock: World),
                (name: "menu", clock: SetsScale),
                (name: "world", clock: Raw),
            ]) },
        )"#
    ));
}
