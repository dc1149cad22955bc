//! What one affix can do, and catalogs of a shipped game's size.

use std::collections::BTreeSet;

use fwc_runtime::Rng;
use fwc_runtime::combat::Modifier;
use fwc_runtime::loot::{Gear, GearCatalog, GearFault};
use fwc_tests::{allocations, bundle_from_json, get, rendered};
use serde_json::{Value, json};

use super::gear::stat;
use super::{armed, assert_close, assert_share, compile_armed, edited, replaced};

const BOOTS: &str = r#"(
    statuses: { "chill": (duration: 2) },
    gear_catalogs: { "boots": (
        stats: { "armor": (scales: Fixed), "luck": (scales: Fixed), "speed": (scales: Fixed) },
        bases: { "boots": (stats: { "armor": 10 }, pools: ["all"]) },
        rarities: { "rare": (weight: 1, affixes: (min: 3, max: 3)) },
        pools: { "all": {
            "blessed": (stats: { "armor": Multiply(min: 1, max: 2), "luck": Add(min: 1, max: 3, step: 1) }, required_level: 7),
            "swift": (stat: "speed", roll: MultiplyWearer(min: 1.1, max: 1.3), required_level: 4, group: "pace"),
            "icy": (statuses: { "chill": (chance_scale: 0.25) }),
        } },
    ) },
)"#;

fn boots(count: usize) -> Vec<Gear> {
    let (catalog, mut rng): (GearCatalog, _) = (get(&armed(BOOTS), "boots"), Rng::from_seed(1));
    (0..count).map(|_| catalog.roll(1, &mut rng)).collect()
}

#[test]
fn the_stats_of_one_affix_roll_separately_and_steps_are_equally_likely() {
    let all = boots(6000);
    for luck in [1.0, 2.0, 3.0] {
        let count = all.iter().filter(|it| stat(it, "luck") == Some(luck) && stat(it, "armor").unwrap() < 15.0).count();
        assert_share(count, all.len(), 1.0 / 6.0);
    }
}

#[test]
fn an_affix_can_multiply_the_wearer_apply_a_status_and_ask_for_a_level() {
    let gear = &boots(1)[0];
    let (catalog, bundle) = (gear.catalog(), gear.catalog().bundle());
    let (speed, swift) = (bundle.find("speed").unwrap(), gear.affixes().find(|affix| affix.id == "swift").unwrap());
    assert_close(swift.modifier.multiply, 1.1 + 0.2 * swift.fraction);
    let on_speed: Vec<_> = gear.modifiers().filter(|(stat, _)| *stat == speed).collect();
    assert_eq!((on_speed, gear.stat(speed)), (vec![(speed, Modifier::new(0.0, swift.modifier.multiply))], None));
    assert_eq!(catalog.pin().wearer_multiplier_ranges(1), [(speed, 1.1..=1.3)]);

    let statuses: Vec<_> = gear.statuses().map(|dose| (bundle.id(dose.status).unwrap(), dose.chance_scale)).collect();
    assert_eq!((statuses, gear.required_level()), (vec![("chill", 0.25)], 7));
    assert_eq!((gear.affix_ids().len(), gear.affixes().len(), swift.multiplies_wearer), (3, 3, true));
}

#[test]
fn each_stat_keeps_its_roll_through_a_save_and_a_reordering() {
    let (armor, luck) = (r#""armor": Multiply(min: 1, max: 2)"#, r#""luck": Add(min: 1, max: 3, step: 1)"#);
    let reordered = armed(&replaced(BOOTS, &[(&format!("{armor}, {luck}"), &format!("{luck}, {armor}"))]));
    for gear in boots(20) {
        let save = edited(&gear.snapshot(), |_| {});
        assert_eq!(Gear::restore(gear.catalog().bundle(), &save).as_ref(), Ok(&gear));
        assert_eq!(Gear::check(&reordered, &save), []);
    }
    let gear = &boots(1)[0];
    let raised = edited(&gear.snapshot(), |save| save["rolls"][1][2] = 7.into());
    assert_eq!(Gear::check(gear.catalog().bundle(), &raised), [GearFault::InvalidAffix("blessed".into())]);
}

#[test]
fn the_check_knows_groups() {
    let gear = &boots(1)[0];
    let grouped = armed(&replaced(BOOTS, &[("required_level: 7", r#"group: "pace""#)]));
    assert!(matches!(Gear::check(&grouped, &gear.snapshot())[..], [GearFault::AffixConflict(_)]));
}

/// Five times the stats, bases and pools of a large action RPG.
#[test]
fn a_very_large_catalog_keeps_each_stat_apart() {
    const STATS: usize = 420;
    const POOLS: usize = 760;
    let named = |prefix: &str, count: usize, member: &dyn Fn(usize) -> Value| -> Value {
        (0..count).map(|index| (format!("{prefix}{index:04}"), member(index))).collect()
    };
    let id = |stat: usize| format!("s{:04}", stat % STATS);
    let base = |index: usize| {
        let pools = (0..if index == 2599 { 365 } else { 1 }).map(|pool| format!("p{:04}", (index + pool) % POOLS));
        json!({ "stats": { id(index): 10 }, "slots": { "slot": ["any"] }, "pools": Vec::from_iter(pools) })
    };
    let pool =
        |index: usize| json!({ format!("a{index}"): { "stat": id(index), "roll": { "Add": { "min": 1, "max": 2 } } } });
    let catalog = json!({
        "level_scale": [{ "level": 1, "factor": 3 }],
        "stats": named("s", STATS, &|_| json!({ "scales": "LevelAndRarity" })),
        "bases": named("b", 2600, &base),
        "parts": { "part": { "category": "any", "modifiers": { id(5): { "add": 4 }, id(79): { "add": 1, "multiply": 5 } } } },
        "pools": named("p", POOLS, &pool),
        "rarities": { "rare": { "weight": 1, "stat_scale": 2, "affixes": { "min": 6, "max": 6 } } },
    });
    let bundle =
        bundle_from_json(&json!({ "stats": named("s", STATS, &|_| json!({})), "gear_catalogs": { "c": catalog } }));
    let pinned = get::<GearCatalog>(&bundle, "c").pin().base("b2599").unwrap();
    let (ranges, mut rng, mut seen) = (pinned.stat_ranges(1), Rng::from_seed(1), BTreeSet::new());
    for _ in 0..300 {
        assert_eq!(allocations::during(|| _ = pinned.roll(1, &mut rng).stats().count()).calls, 0);
        let gear = pinned.roll(1, &mut rng);
        let mut expected = [0.0; STATS];
        (expected[5], expected[2599 % STATS]) = (4.0, 10.0 * 2.0 + 1.0);
        for affix in gear.affixes() {
            expected[affix.id[1..].parse::<usize>().unwrap() % STATS] += 1.0 + affix.fraction;
            seen.insert(affix.id.to_owned());
        }
        expected[79] *= 5.0;
        assert_eq!(gear.stats().count(), expected.iter().filter(|value| **value != 0.0).count());
        for (stat, value) in gear.stats() {
            assert_close(value, 3.0 * expected[stat.index()]);
            assert!(ranges.iter().any(|(own, range)| *own == stat && range.contains(&value)));
        }
    }
    assert!(seen.len() > 350, "{}", seen.len());
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(rendered(&compile_armed(
        r#"
        (gear_catalogs: { "guns": (
            max_level: 20,
            stats: { "damage": (scales: Fixed) },
            bases: { "gun": (pools: ["all"], tags: ["a", "a"]) },
            rarities: { "rare": (weight: By(points: [(1, 0), (9, 1)]), affixes: (min: 1, max: 1)) },
            pools: { "all": {
                "empty": (),
                "half": (stat: "damage"),
                "both": (stat: "damage", roll: Add(min: 1, max: 2), stats: { "damage": Add(min: 1, max: 2) }),
                "uneven": (stat: "damage", roll: Add(min: 1, max: 2, step: 0.3)),
                "late": (stat: "damage", roll: Add(min: 1, max: 2), min_level: 30),
                "undeclared": (stats: { "speed": MultiplyWearer(min: 1, max: 2) }, min_level: 5, max_level: 4),
            } },
        )})"#
    )));
}
