//! Weights in a gear catalog that follow an input or the level.

use std::collections::BTreeMap;

use fwc_runtime::loot::{Gear, GearCatalog, LootTable, Looter};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle, codes, compile, get};

use super::assert_close;

/// Each `<WEIGHT>` is one member's, and the others weigh 1.
const GAME: &str = r#"(
    stats: { "power": () }, loot_inputs: { "luck": (min: 0, max: 4) },
    gear_catalogs: { "guns": (
        stats: { "power": (scales: Fixed) },
        makers: { "acme": (weight: <WEIGHT>, bases: ["long"]), "brio": (favored_pools: ["first"]) },
        bases: {
            "long": (weight: <WEIGHT>, stats: { "power": 1 }, slots: { "grip": ["grip"] }, pools: ["first", "second"]),
            "short": (stats: { "power": 1 }, slots: { "grip": ["grip"] }, pools: ["first", "second"]),
        },
        parts: { "bone": (category: "grip"), "wood": (category: "grip", weight: <WEIGHT>) },
        pools: {
            "first": { "hot": (stat: "power", roll: Add(min: 1, max: 2)), "keen": (stat: "power", roll: Add(min: 1, max: 2)) },
            "second": { "odd": (stat: "power", roll: Add(min: 1, max: 2), weight: <WEIGHT>) },
        },
        rarities: { "common": (weight: 1, affixes: (min: 1, max: 2)), "named": (weight: 1) },
        uniques: {
            "elder": (base: "long", rarity: "named", affixes: { "old": (stat: "power", roll: Add(min: 1, max: 1)) }),
            "widow": (base: "long", rarity: "named", weight: <WEIGHT>, affixes: { "sad": (stat: "power", roll: Add(min: 1, max: 1)) }),
        },
    ) },
    loot_tables: { "any": (drop: Gear(catalog: "guns")), "named": (drop: Gear(catalog: "guns", rarity: "named")) },
)"#;

const ROLLS: u32 = 6000;

fn game(weight: &str) -> Bundle {
    bundle(&GAME.replace("<WEIGHT>", weight))
}

/// The share of rolls that have each member.
fn shares(game: &Bundle, looter: &Looter) -> BTreeMap<String, f64> {
    let (guns, mut rng, mut shares) = (get::<GearCatalog>(game, "guns"), Rng::from_seed(1), BTreeMap::new());
    for _ in 0..ROLLS {
        let gear = guns.roll_for(looter, &mut rng).unwrap();
        let body = [Some(gear.base()), gear.maker(), gear.unique()].into_iter().flatten();
        for id in body.chain(gear.parts().map(|(_, part)| part)).chain(gear.affix_ids()) {
            *shares.entry(id.to_owned()).or_default() += 1.0 / f64::from(ROLLS);
        }
    }
    assert_eq!(Gear::check(game, &guns.roll_for(looter, &mut rng).unwrap().snapshot()), []);
    shares
}

#[test]
fn a_weight_that_follows_an_input_rolls_as_the_fixed_weight_of_its_value() {
    let by_luck = game(r#"By(input: "luck", points: [(0, 0.25), (4, 8.25)])"#);
    let by_level = game("By(points: [(1, 0.25), (5, 8.25)])");
    for (luck, weight) in [(0, "0.25"), (3, "6.25")] {
        let (fixed, inputs) = (game(weight), [(by_luck.find("luck").unwrap(), f64::from(luck))]);
        let wanted = shares(&fixed, &Looter::default());
        let odds = |game: &Bundle, looter: &Looter, table: &str, unique: &str| {
            let unique = get::<GearCatalog>(game, "guns").of_unique(unique).unwrap();
            get::<LootTable>(game, table).odds(looter).of(unique).expected
        };
        for (game, looter) in [(&by_luck, Looter::default().inputs(&inputs)), (&by_level, Looter::at_level(luck + 1))] {
            let found = shares(game, &looter);
            for (id, wanted) in &wanted {
                assert!((found[id] - wanted).abs() < 0.035, "{id} at {weight}: {} is not {wanted}", found[id]);
            }
            for (table, unique) in [("any", "widow"), ("any", "elder"), ("named", "widow")] {
                assert_close(odds(game, &looter, table, unique), odds(&fixed, &Looter::default(), table, unique));
            }
        }
    }
}

#[test]
fn only_a_rarity_s_weight_can_fall_to_zero() {
    let build = compile(&GAME.replace("<WEIGHT>", "By(points: [(1, 0), (5, 1)])"));
    assert_eq!(codes(&build), ["out-of-range"; 5]);
}
