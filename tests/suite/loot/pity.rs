use fwc_runtime::loot::{Drops, Gear, GearCatalog, Loot, LootTable, Looter, Outcome, Pity};
use fwc_runtime::{Bundle, Error, Rng};
use fwc_tests::{built, bundle, get, sample_game};

use super::{adjustments, assert_close, assert_share, edited, item};

const GAME: &str = r#"(
    items: { "gem": () },
    pity_counters: { "dry": (guarantees: Item("gem"), after: 3, when: (min_level: 2)) },
    loot_tables: {
        "empty": (pity: ["dry"], drop: Nothing),
        "lucky": (pity: ["dry"], drop: Chance(p: 0.2, drop: Item("gem"))),
        "sure": (pity: ["dry"], drop: Item("gem")),
    },
)"#;

/// The number of drops from a roll of each table in turn.
fn rolls(bundle: &Bundle, pity: &mut Pity, level: u32, tables: &[&str]) -> Vec<usize> {
    let (mut rng, mut drops) = (Rng::from_seed(1), Drops::for_bundle(bundle));
    let roll = |id: &&str| {
        get::<LootTable>(bundle, id).roll_for(Looter::at_level(level).pity(pity), &mut rng, &mut drops).unwrap();
        drops.len()
    };
    tables.iter().map(roll).collect()
}

#[test]
fn the_roll_after_so_many_misses_pays_and_any_hit_starts_the_count_again() {
    let bundle = bundle(GAME);
    let mut pity = Pity::new(&bundle);
    assert_eq!(rolls(&bundle, &mut pity, 2, &["empty"; 8]), [0, 0, 0, 1, 0, 0, 0, 1]);
    let tables = ["empty", "empty", "empty", "sure", "empty", "empty", "empty", "empty"];
    assert_eq!(rolls(&bundle, &mut pity, 2, &tables), [0, 0, 0, 1, 0, 0, 0, 1]);
    assert_eq!(rolls(&bundle, &mut pity, 1, &["empty"; 8]), [0; 8]);
    assert_eq!(pity.misses(bundle.find("dry").unwrap()), Ok(0));
}

#[test]
fn the_odds_allow_for_pity() {
    let bundle = bundle(GAME);
    let at = |level| get::<LootTable>(&bundle, "lucky").odds(&Looter::at_level(level)).of(item(&bundle, "gem"));
    let odds = at(2);
    assert_eq!((odds.guaranteed_within, odds.rolls_for(0.95), odds.rolls_for(0.3)), (Some(4), Some(4), Some(2)));
    assert_close(odds.long_run_share(), 1.0 / (1.0 + 0.8 + 0.64 + 0.512));
    assert_share(
        rolls(&bundle, &mut Pity::new(&bundle), 2, &["lucky"; 9000]).iter().sum(),
        9000,
        odds.long_run_share(),
    );
    assert_eq!((at(1).guaranteed_within, at(1).long_run_share()), (None, 0.2));
}

#[test]
fn overlapping_counters_do_the_same_in_either_order() {
    for order in [r#""epic", "any""#, r#""any", "epic""#] {
        let bundle = bundle(&format!(
            r#"(stats: {{ "power": () }},
            gear_catalogs: {{ "guns": (
                stats: {{ "power": (scales: Fixed) }}, bases: {{ "ring": (stats: {{ "power": 1 }}) }},
                rarities: {{ "common": (weight: 1), "epic": (weight: 1) }},
            ) }},
            pity_counters: {{
                "any": (guarantees: Gear(catalog: "guns"), after: 1),
                "epic": (guarantees: Gear(catalog: "guns", rarity: "epic"), after: 4),
            }},
            loot_tables: {{ "it": (pity: [{order}], drop: Nothing), "sure": (pity: [{order}], drop: Gear(catalog: "guns")) }})"#
        ));
        let (table, guns): (LootTable, GearCatalog) = (get(&bundle, "it"), get(&bundle, "guns"));
        let (epic, any) = (guns.of_rarity("epic").unwrap(), Outcome::Gear(guns.handle()));
        let (mut rng, mut drops, mut pity) = (Rng::from_seed(2), Drops::for_table(&table), Pity::new(&bundle));
        for _ in 0..200 {
            table.roll_for(Looter::default().pity(&mut pity), &mut rng, &mut drops).unwrap();
            assert!(drops.len() <= 1, "{order}");
            for (counter, outcome) in [("epic", epic), ("any", any)] {
                let misses = pity.misses(bundle.find(counter).unwrap()).unwrap();
                assert_eq!(misses == 0, drops.iter().any(|loot| loot.is(outcome)), "{order}");
            }
        }
        // The epic comes on roll 2, 4 or 5, with chances of a half, a quarter and a quarter.
        let odds = table.odds(&Looter::default());
        assert_close(odds.of(epic).long_run_share(), 1.0 / 3.25);
        assert_close(odds.of(any).long_run_mean(), 1.75 / 3.25);
        assert_eq!(get::<LootTable>(&bundle, "sure").odds(&Looter::default()).of(any).guaranteed_within, Some(1));
    }
}

#[test]
fn guaranteed_gear_has_its_rarity_and_the_player_s_level() {
    let bundle = built(sample_game());
    let (chest, guns): (LootTable, GearCatalog) = (get(&bundle, "chest"), get(&bundle, "guns"));
    let (mut rng, mut drops, mut pity) = (Rng::from_seed(5), Drops::for_table(&chest), Pity::new(&bundle));
    let (mut dry, mut longest) = (0, 0);
    for _ in 0..500 {
        chest.roll_for(Looter::at_level(7).pity(&mut pity), &mut rng, &mut drops).unwrap();
        let prize = drops.iter().find(|loot| loot.is(guns.of_rarity("masterwork").unwrap()));
        dry = if prize.is_some() { 0 } else { dry + 1 };
        longest = longest.max(dry);
        if let Some(Loot::Gear(gear)) = prize {
            assert_eq!((gear.level(), Gear::check(&bundle, &gear.snapshot())), (7, vec![]));
        }
    }
    assert_eq!(longest, 40);
}

#[test]
fn a_save_keeps_the_misses_through_a_rename_and_a_lower_count() {
    let old = bundle(GAME);
    let mut pity = Pity::new(&old);
    rolls(&old, &mut pity, 2, &["empty"; 2]);
    assert_eq!(Pity::restore(&old, &edited(&pity.snapshot(), |_| {})), Ok(pity.clone()));

    let renamed = GAME.replace("dry", "arid");
    let (without, mut forgetful) = (bundle(&renamed), pity.clone());
    forgetful.retune(&without).unwrap();
    assert_eq!(forgetful, Pity::new(&without));
    assert_eq!(adjustments(forgetful.adjustments()), r#"pity counter "dry": removed (2)"#);

    let new = bundle(&renamed.replace("after: 3", r#"after: 1, was: ["dry"]"#));
    let looter = Looter::default().pity(&mut pity);
    let refusal = get::<LootTable>(&new, "sure").roll_for(looter, &mut Rng::from_seed(1), &mut Drops::default());
    assert!(matches!(refusal, Err(Error::ForeignHandle { .. })));
    pity.retune(&new).unwrap();
    assert_eq!(rolls(&new, &mut pity, 2, &["empty"; 3]), [1, 0, 1]);
}
