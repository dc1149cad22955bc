//! Numbers that the game passes to a roll, and the drops that use them.

use fwc_runtime::loot::{Drops, LootTable, Looter, Outcome};
use fwc_runtime::{Bundle, Error, Rng};
use fwc_tests::{bundle, codes, compile, diagnostics, get};

use super::{assert_close, item, listed};

const GAME: &str = r#"(
    flags: { "silk": (external: true) },
    items: { "block": (), "gem": () }, currencies: { "gold": () },
    loot_inputs: { "luck": (default: 1, min: 0, max: 3) },
    loot_tables: {
        "ore": (drop: FirstOf([
            (when: (flags: ["silk"]), drop: Item("block")),
            (drop: Chance(p: By(input: "luck", points: [(0, 0.1), (3, 0.4), (5, 1)]), drop: Item("gem"))),
        ])),
        "purse": (drop: Currency(currency: "gold", min: By(points: [(1, 10), (5, 20)]), max: By(input: "level", points: [(1, 10), (5, 20)]))),
        "flood": (drop: Limit(max: 2, drop: Repeat(min: 0, max: 1000000, drop: Item("gem")))),
    },
)"#;

fn gem_chance(game: &Bundle, looter: Looter) -> f64 {
    get::<LootTable>(game, "ore").odds(&looter).of(item(game, "gem")).at_least_one
}

#[test]
fn an_input_has_its_default_until_passed_and_stays_in_its_range() {
    let game = bundle(GAME);
    assert_close(gem_chance(&game, Looter::default()), 0.2);
    for (luck, chance) in [(2.0, 0.3), (-9.0, 0.1), (f64::INFINITY, 0.4), (f64::NAN, 0.2)] {
        assert_close(gem_chance(&game, Looter::default().inputs(&[(game.find("luck").unwrap(), luck)])), chance);
    }
    assert_eq!(gem_chance(&game, Looter::default().flags(&|_| true)), 0.0);
}

#[test]
fn an_input_of_another_bundle_is_refused() {
    let inputs = [(bundle(&GAME.replace("0.4", "0.5")).find("luck").unwrap(), 2.0)];
    let ore: LootTable = get(&bundle(GAME), "ore");
    let rolled = ore.roll_for(Looter::default().inputs(&inputs), &mut Rng::from_seed(1), &mut Drops::default());
    assert!(matches!(rolled, Err(Error::ForeignHandle { .. })));
}

#[test]
fn a_count_follows_the_level_to_the_nearest_whole_number() {
    let game = bundle(GAME);
    let gold = |level| {
        let mut drops = Drops::default();
        get::<LootTable>(&game, "purse").roll_for(Looter::at_level(level), &mut Rng::from_seed(1), &mut drops).unwrap();
        listed(&game, &drops)[0].1
    };
    assert_eq!([1, 2, 3, 5, 99].map(gold), [10, 13, 15, 20, 20]);
}

#[test]
fn a_game_s_own_input_named_level_takes_the_place_of_the_level() {
    let game = bundle(&GAME.replace(r#"loot_inputs: {"#, r#"loot_inputs: { "level": (default: 3),"#));
    let odds = get::<LootTable>(&game, "purse").odds(&Looter::at_level(99));
    assert_eq!(odds.of(Outcome::Currency(game.find("gold").unwrap())).expected, 15.0);
}

#[test]
fn a_limit_bounds_the_drops_of_a_long_repeat() {
    let game = bundle(GAME);
    let flood: LootTable = get(&game, "flood");
    assert_eq!(flood.max_drops(), 2);
    assert_close(flood.odds(&Looter::default()).of(item(&game, "gem")).expected, 2.0 - 3.0 / 1_000_001.0);
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (
            items: { "gem": () }, flags: { "night": (external: true) },
            loot_inputs: { "luck": (max: 3), "party": (min: 1, max: 8) },
            loot_tables: {
                "typo": (drop: Chance(p: By(input: "luk", points: [(0, 1)]), drop: Item("gem"))),
                "percent": (drop: Chance(p: By(input: "luck", points: [(0, 25)]), drop: Item("gem"))),
                "order": (drop: Chance(p: By(input: "luck", points: [(2, 0), (1, 1)]), drop: Item("gem"))),
                "crossing": (drop: Stack(item: "gem", min: By(input: "luck", points: [(0, 1), (3, 5)]), max: 4)),
                "beyond": (drop: Chance(p: By(input: "luck", points: [(3, 0), (4, 1)]), drop: Item("gem"))),
                "shadowed": (drop: FirstOf([(drop: Nothing), (drop: Item("gem"))])),
                "never": (drop: Gated(when: (flags: ["night"], any_of: [(not_flags: ["night"])]), drop: Item("gem"))),
            },
        )"#
    ));
}

#[test]
fn what_would_make_the_odds_too_slow_is_refused() {
    let floor = |index: u32| {
        let (below, add) = (format!("Table(\"t{}\")", index + 1), 1u64 << index);
        format!(
            r#""t{index}": (drop: OneOf([(weight: 1, drop: {below}), (weight: 1, drop: With(inputs: {{ "x": Add({add}) }}, drop: {below}))])),"#
        )
    };
    let tower = |height: u32| {
        let floors: String = (0..height).map(floor).collect();
        format!(r#"(loot_inputs: {{ "x": () }}, loot_tables: {{ {floors} "t{height}": (drop: Nothing) }})"#)
    };
    assert_eq!([10, 29].map(|height| codes(&compile(&tower(height)))), [vec![], vec!["limit-exceeded"]]);

    let wide = |entries: usize| {
        let of = "(weight: 1, drop: Nothing),".repeat(entries);
        format!(r#"(loot_tables: {{ "t": (drop: Limit(max: 3, drop: Distinct(min: 1, max: 2, of: [{of}]))) }})"#)
    };
    assert_eq!([64, 65].map(|entries| codes(&compile(&wide(entries)))), [vec![], vec!["limit-exceeded"]]);
}
