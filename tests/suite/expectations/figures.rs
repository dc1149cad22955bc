//! Figures in which chance, arcs, pity and generated gear have a part.

use fwc_compiler::measure::{Contender, End, Figure, Fought, GearFilter, Setup};
use fwc_compiler::{Build, Severity};
use fwc_runtime::Rng;
use fwc_runtime::combat::{Duel, WeaponNumber};
use fwc_runtime::loot::{Gear, GearCatalog};
use fwc_tests::{built, codes, compile_files, get, rendered};

const ARENA: &str = r#"(
resistance_classes: { "flesh": () }, damage_types: { "kinetic": () }, damage_tables: { "pve": () },
hit_zones: { "zones": (default_zone: "body", crit_chance: 0.5, crit_multiplier: 3, zones: { "body": () }) },
targets: { "grunt": (resistance: "flesh", health: 100, hit_zones: "zones") },
stats: { "damage": (), "rate": (), "magazine": (), "reload": (), "pellets": () },
weapons: { "sling": (
    rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 200), damage: (type: "kinetic", base: 10),
    magazine: (capacity: 100, reload: 1),
) },
)"#;

fn build(kinds: &str, expectation: &str) -> Build {
    let expectations = format!("(expectations: {{\n\"it\": ({expectation}),\n}})");
    compile_files(&[
        ("base/arena.ron", ARENA),
        ("game/a.ron", &format!("({kinds})")),
        ("game/hopes.ron", &expectations),
    ])
}

/// The figure with the least room to spare.
#[track_caller]
fn figure(kinds: &str, expectation: &str) -> f64 {
    let build = build(kinds, &format!("{expectation}, warn: true"));
    assert!(build.bundle().is_some(), "{}", rendered(&build));
    build.published()[0]["value"].as_f64().unwrap_or(f64::INFINITY)
}

#[test]
fn a_lucky_seed_does_not_pass_for_the_mean() {
    let knife = r#"
        statuses: { "bleed": (duration: 1, interval: 0.5, effect: Damage("kinetic"), magnitude: 500, chance: 0.1) },
        targets: { "grunt": (patch: true, health: 1000) },
        weapons: { "sling": (patch: true, damage: (base: 20, statuses: { "bleed": () })) }"#;
    // The first bleed comes after 9 s on average, and kills within a second.
    assert!((figure(knife, "of: TimeToKill(), max: 3") - 9.9).abs() < 0.9);
    let text = rendered(&build(knife, "of: TimeToKill(), max: 3"));
    assert!(text.starts_with("error[expectation-broken]") && text.contains("9 in 10 of them take"), "{text}");
}

#[test]
fn spread_misses_and_crits_are_rolled() {
    let scatter = r#"weapons: { "sling": (patch: true, pellets: 10, handling: (spread: (base: 30, ads: 0))) }"#;
    assert_eq!(figure(scatter, "of: ShotsToKill(distance: 10), max: 1"), 1.0);
    // A body of about 1.4 square metres, in a cone that covers 100.
    assert!((40.0..120.0).contains(&figure(scatter, "of: ShotsToKill(distance: 10, from_hip: true), max: 1")));
    // Hits of 10 and 30, equally often.
    assert!((figure("", "of: ShotsToKill(rolled_crits: true), max: 1") - 5.37).abs() < 0.4);
}

#[test]
fn a_lob_that_falls_short_never_kills() {
    let lob = r#"weapons: { "sling": (patch: true, delivery: Projectile(speed: 15, lifetime: 5, gravity: 9.81), damage: (base: 100)) }"#;
    assert!(rendered(&build(lob, "of: TimeToKill(distance: 100), max: 5")).contains("the target is out of range"));
    // The flat arc leaves at 30 degrees.
    assert!((figure(lob, "of: TimeToKill(distance: 20), max: 5") - 1.54).abs() < 0.05);
}

#[test]
fn pity_counts_for_every_outcome_that_it_can_drop() {
    let loot = r#"
        gear_catalogs: { "guns": (
            stats: { "damage": (scales: Fixed) }, bases: { "b": (stats: { "damage": 1 }) },
            rarities: { "common": (weight: 9), "epic": (weight: 1) },
        ) },
        pity_counters: { "any": (guarantees: Gear(catalog: "guns"), after: 4) },
        loot_tables: { "grunt": (pity: ["any"], drop: Chance(p: 0.01, drop: Gear(catalog: "guns"))) }"#;
    let epics = 0.1 * 0.01 / (1.0 - 0.99f64.powi(5));
    for (measure, wanted) in [("DropChance", epics), ("LongRunDrops", epics), ("MeanDrops", 0.001)] {
        let found = figure(loot, &format!(r#"of: {measure}(drop: Gear(catalog: "guns", rarity: "epic")), max: 0.002"#));
        assert!((found - wanted).abs() < 1e-9, "{measure}: {found}");
    }
}

const SLINGS: &str = r#"gear_catalogs: { "slings": (
    max_level: 10, level_scale: [(level: 1, factor: 1), (level: 10, factor: 4)],
    stats: { "damage": (scales: LevelAndRarity, weapon: Damage), "rate": (scales: Fixed) },
    bases: { "fine": (weapon: "sling", stats: { "damage": 20 }), "charm": (stats: { "rate": 1 }) },
    rarities: { "plain": (weight: 9), "epic": (weight: 1, stat_scale: 2) },
) }"#;

#[test]
fn every_weapon_includes_generated_gear() {
    for (expectation, wanted) in [
        ("of: ShotsToKill(without_gear: true), min: 2", 10.0),
        ("of: ShotsToKill(level: 1), min: 2", 3.0),
        ("of: ShotsToKill(level: 10), min: 2", 1.0),
        (r#"of: ShotsToKill(gear: (catalog: "slings")), min: 2"#, 1.0),
        (r#"of: ShotsToKill(gear: (catalog: "slings")), max: 2"#, 5.0),
        (r#"of: ShotsToKill(gear: (catalog: "slings", rarity: "plain")), min: 2"#, 2.0),
        (r#"of: DamagePerSecond(gear: (catalog: "slings", base: "fine"), level: 4), max: 2"#, 80.0),
    ] {
        assert_eq!(figure(SLINGS, expectation), wanted, "{expectation}");
    }
    let one_shot = build(&SLINGS.replace("20", "500"), "of: ShotsToKill(), min: 2");
    assert_eq!((codes(&one_shot), one_shot.count(Severity::Error)), (vec!["expectation-broken"], 1));
}

#[test]
fn a_roll_that_breaks_an_expectation_is_named() {
    let all = [
        "of: ShotsToKill(), min: 4",
        "of: ShotsToKill(), min: 2",
        r#"of: GearStat(catalog: "slings", stat: "damage"), min: 10"#,
        r#"of: ShotsToKill(gear: (catalog: "slings", base: "fien")), min: 2"#,
        r#"of: ShotsToKill(gear: (catalog: "slings", base: "charm")), min: 2"#,
        r#"of: ShotsToKill(gear: (catalog: "slings"), level: 11), min: 2"#,
        r#"of: ShotsToKill(weapon: "sling", level: 3), min: 2"#,
    ];
    insta::assert_snapshot!(all.map(|expectation| rendered(&build(SLINGS, expectation))).join("\n\n"));
}

/// Slings of three rates of fire, whose damage `affix` may vary.
fn paces(weapon: &str, rates: [u32; 3], affix: &str) -> String {
    let parts =
        rates.map(|rate| format!(r#""p{rate}": (category: "c", modifiers: {{ "rate": (add: {}) }}),"#, rate - 1));
    format!(
        r#"statuses: {{ "burn": (duration: 3, interval: 0.5, effect: Damage("kinetic"), magnitude: 6) }},
        weapons: {{ "sling": (patch: true, {weapon}) }},
        gear_catalogs: {{ "slings": (
            stats: {{ "rate": (scales: Fixed, weapon: RoundsPerMinute), "damage": (scales: Fixed, weapon: Damage) }},
            bases: {{ "fine": (weapon: "sling", stats: {{ "rate": 1, "damage": 15 }}, slots: {{ "s": ["c"] }}, pools: ["all"]) }},
            rarities: {{ "plain": (weight: 1, affixes: (min: 1, max: 1)) }},
            parts: {{ {} }}, pools: {{ "all": {{ "a": (stat: "damage", roll: {affix}) }} }},
        ) }}"#,
        parts.concat()
    )
}

/// With the first there are three rolls, and with the second too many to play.
const FEW_AND_MANY: [&str; 2] = ["Add(min: 0.1, max: 0.1)", "Add(min: 0.1, max: 0.2)"];

#[test]
fn a_slower_roll_can_take_fewer_shots() {
    for affix in FEW_AND_MANY {
        let game = paces(r#"damage: (statuses: { "burn": () })"#, [20, 60, 600], affix);
        let shots = |bound: &str| figure(&game, &format!(r#"of: ShotsToKill(gear: (catalog: "slings")), {bound}: 4"#));
        assert_eq!([shots("min"), shots("max")], [2.0, 7.0], "{affix}");
    }
}

#[test]
fn with_bloom_the_best_roll_can_be_a_middle_one() {
    for affix in FEW_AND_MANY {
        let bloom = "handling: (spread: (base: 0, per_shot: 1, max: 5, recover_rate: 10))";
        let seconds = |rates: [u32; 3], bound: &str| {
            let measure = format!(r#"of: TimeToKill(gear: (catalog: "slings"), distance: 30), {bound}: 2"#);
            figure(&paces(bloom, rates, affix), &measure)
        };
        // Seven hits, at 300 a minute.
        assert!((seconds([200, 300, 600], "min") - 1.2).abs() < 0.05, "{affix}");
        assert!(seconds([200, 300, 600], "max") > 3.0, "{affix}");
    }
}

/// Every number trades against another, so no one roll is best in all of them.
fn random_catalog(rng: &mut Rng) -> String {
    let mut pick = |options: &[&'static str]| options[rng.below(options.len() as u64) as usize];
    let (mut parts, mut affixes) = (String::new(), String::new());
    for nth in 0..4 {
        let [one, other] = [pick(&["damage", "rate"]), pick(&["magazine", "reload"])];
        let [a, b] = [pick(&["0.6", "0.8", "1.3"]), pick(&["0.5", "1.5", "2"])];
        parts += &format!(
            r#""p{nth}": (category: "c{}", modifiers: {{ {one:?}: (multiply: {a}), {other:?}: (multiply: {b}) }}),"#,
            nth % 2
        );
        let stat = pick(&["damage", "rate", "magazine", "reload", "pellets"]);
        let roll =
            pick(&["Add(min: 1, max: 2, step: 1)", "Multiply(min: 0.7, max: 0.7)", "Multiply(min: 1.5, max: 1.5)"]);
        affixes +=
            &format!(r#""a{nth}": (stat: {stat:?}, roll: {roll}, {}),"#, pick(&["", r#"group: "g""#, "min_level: 2"]));
    }
    format!(
        r#"gear_catalogs: {{ "slings": (
            max_level: 2, level_scale: [(level: 1, factor: 1), (level: 2, factor: 1.1)],
            stats: {{
                "damage": (scales: LevelAndRarity, weapon: Damage), "rate": (scales: Fixed, weapon: RoundsPerMinute),
                "magazine": (scales: Fixed, min: 1, weapon: Capacity), "reload": (scales: Fixed, weapon: Reload),
                "pellets": (scales: Fixed, min: 1, weapon: Pellets),
            }},
            bases: {{ "fine": (
                weapon: "sling", stats: {{ "damage": 9, "rate": 300, "magazine": 4, "reload": 1, "pellets": 1 }},
                slots: {{ "s0": ["c0"], "s1": ["c1"] }}, pools: ["all"],
            ) }},
            rarities: {{ "plain": (weight: 1, affixes: (min: 0, max: 1)), "epic": (weight: 3, stat_scale: 1.2, affixes: (min: 2, max: 2)) }},
            parts: {{ {parts} }}, pools: {{ "all": {{ {affixes} }} }},
        ) }}"#
    )
}

#[test]
fn the_best_and_the_worst_are_those_of_many_real_rolls() {
    for case in 0..8 {
        let mut rng = Rng::from_seed(case);
        // In half of them, more of a number can be worse.
        let twist = r#"targets: { "grunt": (patch: true, interceptors: (one_shot_protection: (above: 0.5, leave: 0.4, grace: 0.5))) },
            statuses: { "burn": (duration: 3, interval: 0.5, effect: Damage("kinetic"), magnitude: 6) },
            weapons: { "sling": (patch: true, fire_mode: Burst(count: 3, pause: 0.9), damage: (statuses: { "burn": () })) },"#;
        let kinds = format!("{}{}", if case % 2 == 0 { "" } else { twist }, random_catalog(&mut rng));
        let bundle = built(&build(&kinds, "of: DamagePerSecond(without_gear: true), min: 0"));
        let (catalog, target, table): (GearCatalog, _, _) =
            (get(&bundle, "slings"), get(&bundle, "grunt"), get(&bundle, "pve"));
        let mut seen = Vec::new();
        for nth in 0..3000 {
            let numbers = catalog.roll(1 + nth % 2, &mut rng).weapon().unwrap().1;
            if !seen.contains(&numbers) {
                seen.push(numbers);
            }
        }
        let mut duel = Duel::new(&get(&bundle, "sling"), &target, &table).unwrap();
        let play = |numbers| {
            duel.numbers = numbers;
            let report = duel.simulate();
            [report.seconds.unwrap(), report.shots.unwrap() as f64]
        };
        let played: Vec<_> = seen.into_iter().map(play).collect();

        let ends = Contender::of_catalog(&catalog, GearFilter::default(), &[End::Highest, End::Lowest]);
        for (nth, figure) in [Figure::Seconds, Figure::Shots].into_iter().enumerate() {
            let wanted = [f64::min, f64::max].map(|end| played.iter().map(|it| it[nth]).reduce(end).unwrap());
            for (contender, wanted) in ends.iter().zip(wanted) {
                let Fought { summary, gear, .. } = contender.fight(&target, &table, Setup::default(), figure);
                assert_eq!(Gear::check(&bundle, &gear.unwrap().snapshot()), [], "{kinds}");
                assert_eq!([summary.seconds, summary.shots][nth].unwrap().mean, wanted, "{}: {kinds}", contender.id());
            }
        }
        let pinned = catalog.pin().base("fine").unwrap();
        let near = pinned.weapons_near(&catalog.roll(2, &mut rng), WeaponNumber::ALL);
        for gear in pinned.every_weapon(WeaponNumber::ALL, None, 1000).unwrap().into_iter().chain(near) {
            assert_eq!(Gear::check(&bundle, &gear.snapshot()), [], "{kinds}");
        }
    }
}
