//! Uniques, and rarities whose weights follow an input.

use fwc_runtime::loot::{Drops, Gear, GearCatalog, GearFault, Loot, LootTable, Looter, Pity};
use fwc_runtime::{Error, Rng};
use fwc_tests::{get, rendered};

use super::gear::stat;
use super::odds::assert_rolls_match;
use super::{adjustments, armed, assert_close, compile_armed, edited, replaced};

const GAME: &str = r#"(
    currencies: { "gold": () },
    loot_inputs: { "find": (min: 0, max: 100) },
    gear_catalogs: { "arms": (
        stats: { "damage": (scales: Fixed, weapon: Damage), "luck": (scales: Fixed) },
        bases: {
            "gun": (weight: 3, weapon: "rifle", stats: { "damage": 10 }, description: "A gun.", tags: ["gun"], price: { "gold": 5 }),
            "cap": (),
        },
        makers: { "acme": (bases: ["gun"]), "home": () },
        rarities: {
            "plain": (weight: 5), "fine": (weight: 3),
            "named": (weight: By(input: "find", points: [(0, 2), (100, 8)])),
        },
        uniques: {
            "widow": (
                name: "The Widow", base: "gun", rarity: "named", weight: 3, required_level: 6, tags: ["cursed"], price: { "gold": 90 },
                affixes: { "bite": (stat: "damage", roll: Add(min: 5, max: 9)), "omen": (stat: "luck", roll: Add(min: -2, max: -1)) },
            ),
            "late": (base: "gun", rarity: "named", min_level: 10),
            "crown": (base: "cap", rarity: "named", min_level: 20),
        },
    ) },
    pity_counters: { "dry": (guarantees: Gear(catalog: "arms", unique: "crown"), after: 1) },
    loot_tables: {
        "any": (drop: Gear(catalog: "arms")),
        "acme": (drop: Gear(catalog: "arms", maker: "acme", level_offset: 5)),
        "cap": (drop: Gear(catalog: "arms", base: "cap")),
        "named": (drop: Gear(catalog: "arms", rarity: "named")),
        "named_cap": (drop: Gear(catalog: "arms", rarity: "named", base: "cap")),
        "widow": (drop: Gear(catalog: "arms", unique: "widow")),
        "boss": (drop: With(inputs: { "find": AtLeast(100) }, drop: Limit(max: 2, drop: Repeat(min: 1, max: 3, drop: Table("any"))))),
        "dry": (pity: ["dry"], drop: Nothing),
    },
)"#;

fn widow() -> Gear {
    get::<GearCatalog>(&armed(GAME), "arms").pin().unique("widow").unwrap().roll(3, &mut Rng::from_seed(1))
}

#[test]
fn a_unique_has_its_own_name_affixes_and_details() {
    let gear = widow();
    assert_eq!((gear.name().to_string(), gear.unique(), gear.rarity()), ("The Widow".into(), Some("widow"), "named"));
    assert_eq!((Vec::from_iter(gear.affix_ids()), gear.required_level()), (vec!["bite", "omen"], 6));
    assert!((15.0..19.0).contains(&stat(&gear, "damage").unwrap()) && gear.weapon_state().is_some());
    assert_eq!((gear.description(), Vec::from_iter(gear.tags())), ("A gun.", vec!["gun", "cursed"]));
    assert_eq!(gear.price().map(|(_, amount)| amount).collect::<Vec<_>>(), [90]);
}

#[test]
fn a_drawn_rarity_falls_back_where_its_base_has_no_unique_and_a_pinned_one_never_does() {
    let game = armed(GAME);
    let arms: GearCatalog = get(&game, "arms");
    let odds = |table, level| get::<LootTable>(&game, table).odds(&Looter::at_level(level));
    let (any, guns) = (odds("any", 10), 0.5 + 0.5 * 0.75);
    assert_close(any.of(arms.of_unique("widow").unwrap()).expected, 0.2 * guns * 0.75);
    assert_close(any.of(arms.of_rarity("fine").unwrap()).expected, 0.3 + 0.2 * (1.0 - guns));
    let crown = arms.of_unique("crown").unwrap();
    assert_eq!([any, odds("named", 20), odds("named_cap", 1)].map(|odds| odds.of(crown).expected), [0.0, 0.2, 1.0]);
}

#[test]
fn seeded_rolls_match_the_odds_at_each_level_and_magic_find() {
    let game = armed(GAME);
    for table in game.all::<LootTable>() {
        for (level, find) in [(1, 0.0), (7, 50.0), (20, 100.0)] {
            let inputs = [(game.find("find").unwrap(), find)];
            assert_rolls_match(&table, || Looter::at_level(level).inputs(&inputs), 1500);
        }
    }
    let (arms, inputs): (GearCatalog, _) = (get(&game, "arms"), [(game.find("find").unwrap(), 100.0)]);
    let (looter, mut rng) = (Looter::at_level(20).inputs(&inputs), Rng::from_seed(1));
    let uniques = (0..2000).filter(|_| arms.roll_for(&looter, &mut rng).unwrap().unique().is_some()).count();
    super::assert_share(uniques, 2000, 0.5);
}

#[test]
fn pity_can_guarantee_a_unique() {
    let game = armed(GAME);
    let (table, mut pity, mut drops): (LootTable, _, _) = (get(&game, "dry"), Pity::new(&game), Drops::default());
    for _ in 0..2 {
        table.roll_for(Looter::default().pity(&mut pity), &mut Rng::from_seed(1), &mut drops).unwrap();
    }
    assert!(matches!(drops.iter().next(), Some(Loot::Gear(gear)) if gear.unique() == Some("crown")));
}

#[test]
fn pins_that_no_unique_has_are_refused() {
    let arms: GearCatalog = get(&armed(GAME), "arms");
    let crown = || arms.pin().unique("crown").unwrap();
    for refused in [crown().base("gun"), crown().rarity("fine"), crown().maker("acme"), crown().unique("widow")] {
        assert!(matches!(refused, Err(Error::InvalidArgument { .. })));
    }
}

#[test]
fn the_check_holds_a_unique_to_its_own_affixes() {
    let gear = widow();
    let faults = |field: &str, value| {
        Gear::check(gear.catalog().bundle(), &edited(&gear.snapshot(), |save| save[field] = value))
    };
    assert_eq!(faults("level", 3.into()), []);
    assert_eq!(faults("affixes", serde_json::json!([["bite", 0.5]])), [GearFault::AffixCount(1)]);
    assert_eq!(faults("unique", "crown".into()), [GearFault::UnknownUnique("crown".into())]);
    assert_eq!(faults("unique", ().into()), [GearFault::UnknownUnique(String::new())]);
}

#[test]
fn a_saved_unique_follows_its_definition_and_leaves_its_base_when_removed() {
    let mut gear = widow();
    gear.retune(&armed(&replaced(GAME, &[(r#""omen""#, r#""charm""#)]))).unwrap();
    assert_eq!(adjustments(gear.adjustments()), r#"affix "charm": granted (1); affix "omen": removed (1)"#);
    assert_eq!([stat(&gear, "damage"), stat(&gear, "luck")], [stat(&widow(), "damage"), Some(-1.5)]);

    gear.retune(&armed(&GAME.replace("widow", "other"))).unwrap();
    assert_eq!((gear.unique(), gear.base(), stat(&gear, "damage")), (None, "gun", Some(10.0)));
    assert_eq!(gear.adjustments().len(), 3);
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(rendered(&compile_armed(
        r#"
        (
            gear_catalogs: {
                "first": (
                    stats: { "damage": (scales: Fixed) }, bases: { "gun": () },
                    rarities: { "named": (weight: 1, affixes: (min: 1, max: 1)) },
                    uniques: { "widow": (base: "gnu", rarity: "named") },
                ),
                "arms": (
                    stats: { "damage": (scales: Fixed, weapon: Damage) },
                    bases: { "gun": (weapon: "rifle", stats: { "damage": 10 }), "cap": () },
                    rarities: { "plain": (weight: 1), "named": (weight: 1) },
                    uniques: { "dud": (base: "gun", rarity: "named", affixes: { "damp": (stat: "damage", roll: Add(min: -12, max: 0)) }) },
                ),
            },
            loot_tables: {
                "a": (drop: Gear(catalog: "arms", unique: "dud", rarity: "plain")),
                "b": (drop: Gear(catalog: "arms", base: "cap", rarity: "named")),
            },
        )"#
    )));
}
