use std::cmp::Ordering;
use std::collections::BTreeSet;

use fwc_runtime::combat::{Arena, Contact, Look, Modifier, Ray, WeaponEvent, WeaponNumber};
use fwc_runtime::loot::{Drops, Gear, GearCatalog, Loot, LootTable, Looter};
use fwc_runtime::{Error, Rng};
use fwc_tests::{allocations, built, bundle_from_json, get, sample_game};
use serde_json::{Value, json};

use super::{armed, assert_close, assert_share};

pub const FORGE: &str = r#"(gear_catalogs: { "forge": (
    max_level: 40,
    level_scale: [(level: 5, factor: 1), (level: 15, factor: 2), (level: 25, factor: 4)],
    stats: {
        "damage": (scales: LevelAndRarity, weapon: Damage),
        "rate": (scales: Fixed, weapon: RoundsPerMinute),
        "pellets": (scales: Fixed, weapon: Pellets),
        "magazine": (scales: Rarity, weapon: Capacity),
        "reload": (scales: Fixed, weapon: Reload),
        "armor": (scales: Level),
    },
    bases: {
        "gun": (
            name: "Gun", weight: 3, weapon: "rifle", mass: 2,
            stats: { "damage": 10, "rate": 120, "pellets": 2, "magazine": 4, "reload": 2 },
            slots: { "barrel": ["barrel"], "grip": ["grip"] }, pools: ["power", "care"],
        ),
        "vest": (name: "Vest", stats: { "armor": 5 }, pools: ["care"]),
    },
    rarities: {
        "plain": (weight: 6),
        "rare": (weight: 3, affixes: (min: 1, max: 2), pools: ["power"]),
        "epic": (weight: 1, word: "Epic", stat_scale: 1.5, affixes: (min: 3, max: 3)),
    },
    parts: {
        "long": (category: "barrel", word: "Long", weight: 4, modifiers: { "damage": (multiply: 2) }),
        "short": (category: "barrel"),
        "wrap": (category: "grip", word: "Wrapped", modifiers: { "damage": (add: 1) }),
    },
    pools: {
        "power": {
            "hot": (stat: "damage", roll: Add(min: 2, max: 6), weight: 3, prefix: "Hot"),
            "keen": (stat: "damage", roll: Multiply(min: 1.5, max: 1.5), prefix: "Keen"),
        },
        "care": { "padded": (stat: "armor", roll: Add(min: 1, max: 2), weight: 2, suffix: "of Felt") },
    },
    makers: {
        "acme": (name: "Acme", bases: ["gun"], modifiers: { "damage": (add: 3, multiply: 1.1) }, favored_pools: ["care"]),
        "home": (weight: 3),
    },
)})"#;

pub fn forge() -> GearCatalog {
    get(&armed(FORGE), "forge")
}

pub fn stat(gear: &Gear, id: &str) -> Option<f64> {
    gear.stat(gear.catalog().bundle().find(id).unwrap())
}

/// One roll of a catalog with these fields and one rarity.
fn only_roll(fields: &str) -> Gear {
    let game = format!(r#"(gear_catalogs: {{ "c": (rarities: {{ "r": (weight: 1) }}, {fields}) }})"#);
    get::<GearCatalog>(&armed(&game), "c").roll(1, &mut Rng::from_seed(1))
}

#[test]
fn each_stat_is_all_its_additions_then_all_its_multipliers_scaled_as_declared() {
    let (guns, mut rng) = (forge().pin().base("gun").unwrap(), Rng::from_seed(1));
    for (level, factor) in [(0, 1.0), (5, 1.0), (10, 1.5), (20, 3.0), (25, 4.0), (999, 4.0)] {
        for gear in (0..100).map(|_| guns.roll(level, &mut rng)) {
            let scale = if gear.rarity() == "epic" { 1.5 } else { 1.0 };
            let (mut add, mut multiply) = if gear.maker() == Some("acme") { (4.0, 1.1) } else { (1.0, 1.0) };
            multiply *= if gear.parts().any(|part| part == ("barrel", "long")) { 2.0 } else { 1.0 };
            let mut armor = None;
            for affix in gear.affixes() {
                match affix.id {
                    "hot" => add += 2.0 + 4.0 * affix.fraction,
                    "keen" => multiply *= 1.5,
                    _ => armor = Some(affix.modifier.add),
                }
            }
            assert_eq!(gear.level(), level.clamp(1, 40));
            assert_close(stat(&gear, "damage").unwrap(), (10.0 * scale + add) * factor * multiply);
            assert_eq!([stat(&gear, "reload"), stat(&gear, "magazine")], [Some(2.0), Some(4.0 * scale)]);
            assert_eq!(stat(&gear, "armor"), armor);
            assert!(armor.is_none_or(|armor| (factor..2.0 * factor).contains(&armor)));
        }
    }
}

#[test]
fn each_stat_has_its_own_precision_and_bounds() {
    let gear = only_roll(
        r#"stats: {
            "spread": (scales: Fixed), "damage": (scales: Fixed, decimals: 1), "armor": (scales: Fixed, decimals: 0),
            "rate": (scales: Fixed, max: 900), "reload": (scales: Fixed, min: 0.5), "pellets": (scales: Fixed, weapon: Pellets),
        },
        bases: { "b": (stats: { "spread": 0.0004, "damage": 1.25, "armor": -2.5, "rate": 901, "reload": 0, "pellets": 2.5 }) }"#,
    );
    let values = ["spread", "damage", "armor", "rate", "reload", "pellets"].map(|id| stat(&gear, id).unwrap());
    assert_eq!(values, [0.0004, 1.3, -2.0, 900.0, 0.5, 3.0]);
}

#[test]
fn choices_follow_their_weights() {
    const ROLLS: usize = 12_000;
    let (catalog, mut rng) = (forge(), Rng::from_seed(2));
    let any: Vec<_> = (0..ROLLS).map(|_| catalog.roll(1, &mut rng)).collect();
    let share = |gear: &[Gear], chance, is: &dyn Fn(&Gear) -> bool| {
        assert_share(gear.iter().filter(|gear| is(gear)).count(), ROLLS, chance);
    };
    share(&any, 0.25, &|gear| gear.maker() == Some("acme"));
    share(&any, 0.75 * 0.25, &|gear| gear.base() == "vest");
    share(&any, 0.3, &|gear| gear.rarity() == "rare");
    share(&any, (1.0 - 0.75 * 0.25) * 0.8, &|gear| gear.parts().any(|(_, part)| part == "long"));

    let mut guns = |maker, rarity| -> Vec<_> {
        let pinned = catalog.pin().base("gun").unwrap().maker(maker).unwrap().rarity(rarity).unwrap();
        (0..ROLLS).map(|_| pinned.roll(1, &mut rng)).collect()
    };
    let ids = |gear: &Gear| gear.affixes().map(|affix| affix.id).collect::<Vec<_>>().join(" ");
    let (rare, epic, favored) = (guns("home", "rare"), guns("home", "epic"), guns("acme", "epic"));
    share(&rare, 0.5 * 0.75, &|gear| ids(gear) == "hot");
    share(&rare, 0.5 * 0.25, &|gear| ids(gear) == "keen hot");
    share(&rare, 0.0, &|gear| ids(gear).contains("padded"));
    share(&epic, 2.0 / 6.0 * 3.0 / 4.0, &|gear| ids(gear) == "padded hot keen");
    share(&favored, 6.0 / 10.0 * 3.0 / 4.0, &|gear| ids(gear) == "padded hot keen");
    share(&epic, 0.25, &|gear| gear.affixes().any(|affix| affix.id == "hot" && affix.fraction < 0.25));
}

#[test]
fn affixes_stop_when_the_pools_run_out() {
    let count = |rarity| {
        forge().pin().base("vest").unwrap().rarity(rarity).unwrap().roll(1, &mut Rng::from_seed(1)).affixes().len()
    };
    assert_eq!(["plain", "rare", "epic"].map(count), [0, 0, 1]);
}

#[test]
fn a_pin_draws_nothing_and_a_bad_one_is_an_error() {
    let (catalog, mut rng) = (forge(), Rng::from_seed(3));
    let vests = catalog.pin().base("vest").unwrap();
    assert!((0..50).all(|_| vests.roll(1, &mut rng).maker() == Some("home")));
    let before = rng.clone();
    vests.clone().maker("home").unwrap().rarity("plain").unwrap().roll(1, &mut rng);
    assert_eq!(rng, before);
    assert!(matches!(vests.maker("acme"), Err(Error::InvalidArgument { .. })));
    for refused in [catalog.pin().maker("x"), catalog.pin().base("x"), catalog.pin().rarity("x")] {
        assert!(matches!(refused, Err(Error::UnknownId { .. })));
    }
}

#[test]
fn a_name_joins_the_first_word_of_each_sort() {
    let names = |maker, base, rarity| {
        let pinned = forge().pin().maker(maker).unwrap().base(base).unwrap().rarity(rarity).unwrap();
        let mut rng = Rng::from_seed(4);
        Vec::from_iter((0..200).map(|_| pinned.roll(1, &mut rng).name().to_string()).collect::<BTreeSet<_>>())
    };
    assert_eq!(names("home", "vest", "plain"), ["home Vest"]);
    assert_eq!(
        names("acme", "gun", "epic"),
        ["Long Hot", "Long Keen", "Wrapped Hot", "Wrapped Keen"].map(|words| format!("Acme Epic {words} Gun of Felt"))
    );
    let gear = only_roll(r#"stats: { "armor": (scales: Fixed) }, bases: { "cap": () }"#);
    assert_eq!((gear.name().to_string(), gear.maker()), ("cap".into(), None));
}

#[test]
fn a_table_drops_gear_with_its_pins_at_the_player_s_level() {
    let tables = r#"(loot_tables: { "t": (drop: All([
        Gear(catalog: "forge", maker: "acme", base: "gun", rarity: "epic", level_offset: 3),
        Gear(catalog: "forge", base: "vest", level_offset: -20),
    ])) }, gear"#;
    let table: LootTable = get(&armed(&FORGE.replace("(gear", tables)), "t");
    let mut drops = Drops::for_table(&table);
    table.roll_for(Looter::at_level(10), &mut Rng::from_seed(1), &mut drops).unwrap();
    let [Loot::Gear(gun), Loot::Gear(vest)] = drops.iter().collect::<Vec<_>>()[..] else { panic!("{drops:?}") };
    assert_eq!((gun.maker(), gun.base(), gun.rarity(), gun.level()), (Some("acme"), "gun", "epic", 13));
    assert_eq!((vest.base(), vest.level()), ("vest", 1));
}

#[test]
fn a_rolled_gun_fires_with_its_own_numbers() {
    let catalog = forge();
    let (bundle, mut rng) = (catalog.bundle(), Rng::from_seed(5));
    let gear = catalog.pin().base("gun").unwrap().rarity("epic").unwrap().roll(20, &mut rng);
    let mut arena = Arena::new(&get(bundle, "pve"), 1);
    let dummy = arena.add(bundle.find("dummy").unwrap()).unwrap();
    let mut gun = gear.weapon_state().unwrap();
    assert_eq!((gun.loaded(), gun.numbers().get(WeaponNumber::Range)), (Some(6), Some(120.0)));

    gun.set_trigger(true);
    let (mut scene, mut damage) = (|_: &Ray| Some(Contact::target(10.0, dummy)), 0.0);
    for _ in 0..22 {
        let on_event = |event| {
            if let WeaponEvent::Impact(impact) = event {
                damage += impact.hit.unwrap().damage;
            }
        };
        gun.tick(0.1, Look::default(), &mut scene, &mut arena, &mut rng, on_event).unwrap();
    }
    assert_eq!((gun.counters().shots, gun.loaded()), (5, Some(1)));
    assert_close(damage, 5.0 * 2.0 * stat(&gear, "damage").unwrap());

    let worn: Vec<_> = gear.modifiers().collect();
    assert_eq!(worn, [(bundle.find("armor").unwrap(), Modifier::new(stat(&gear, "armor").unwrap(), 1.0))]);
    assert!(catalog.pin().base("vest").unwrap().roll(1, &mut rng).weapon_state().is_none());
}

#[test]
fn every_roll_of_the_sample_game_is_honest_within_its_ranges_and_allocates_nothing() {
    let mut rng = Rng::from_seed(6);
    for catalog in built(sample_game()).all::<GearCatalog>() {
        for level in [1, 17, 30] {
            let (ranges, mut rolls) = (catalog.pin().stat_ranges(level), Vec::with_capacity(200));
            assert_eq!(allocations::during(|| rolls.extend((0..200).map(|_| catalog.roll(level, &mut rng)))).calls, 0);
            for gear in rolls {
                assert_eq!(Gear::check(catalog.bundle(), &gear.snapshot()), []);
                assert_eq!(gear.weapon_state().is_some(), catalog.id() == "guns");
                assert!(
                    gear.stats().all(|(stat, value)| ranges.iter().any(|it| it.0 == stat && it.1.contains(&value)))
                );
            }
        }
    }
}

#[test]
fn comparing_counts_a_missing_stat_as_zero_and_turns_those_where_lower_is_better() {
    let catalog: GearCatalog = get(
        &armed(
            r#"(gear_catalogs: { "c": (
                stats: { "armor": (scales: Fixed), "damage": (scales: Fixed), "reload": (scales: Fixed) },
                rarities: { "r": (weight: 1) },
                bases: {
                    "a": (stats: { "damage": 10, "reload": 3 }),
                    "b": (stats: { "armor": 4, "reload": 2 }),
                    "c": (stats: { "damage": 7.0000000001 }),
                },
            )})"#,
        ),
        "c",
    );
    let [a, b, c] = ["a", "b", "c"].map(|base| catalog.pin().base(base).unwrap().roll(1, &mut Rng::from_seed(1)));
    assert_eq!((a.score(), b.score(), a.compare(&b).score_delta), (7.0, 2.0, -5.0));
    let verdicts = [a.compare(&b), b.compare(&a), a.compare(&c)].map(|comparison| comparison.verdict);
    assert_eq!(verdicts, [Ordering::Less, Ordering::Greater, Ordering::Equal]);
    let deltas: Vec<_> = a.deltas(&b).map(|it| (catalog.bundle().id(it.stat).unwrap(), it.delta, it.verdict)).collect();
    assert_eq!(
        deltas,
        [("armor", 4.0, Ordering::Greater), ("damage", -10.0, Ordering::Less), ("reload", -1.0, Ordering::Greater)]
    );
}

#[test]
fn a_catalog_with_many_stats_keeps_each_apart() {
    let each =
        |value: &dyn Fn(u32) -> Value| -> Value { (0..19).map(|stat| (format!("s{stat:02}"), value(stat))).collect() };
    let catalog = json!({
        "stats": each(&|stat| json!({ "scales": if stat % 3 == 0 { "Rarity" } else { "Fixed" } })),
        "bases": { "base": { "stats": each(&|stat| (stat + 1).into()), "slots": { "slot": ["any"] } } },
        "parts": { "part": {
            "category": "any", "modifiers": each(&|stat| json!({ "add": 100, "multiply": stat + 2 })),
        } },
        "rarities": { "rare": { "weight": 1, "stat_scale": 2 } },
    });
    let content = json!({ "stats": each(&|_| json!({})), "gear_catalogs": { "wide": catalog } });
    let gear = get::<GearCatalog>(&bundle_from_json(&content), "wide").roll(1, &mut Rng::from_seed(1));
    let expected = (0..19).map(|stat| f64::from(((stat + 1) * if stat % 3 == 0 { 2 } else { 1 } + 100) * (stat + 2)));
    assert_eq!(gear.stats().map(|(_, value)| value).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}
