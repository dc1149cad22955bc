//! The odds of tables whose pity counters overlap, against long runs of rolls.

use fwc_runtime::loot::{Drops, LootTable, Looter, Pity};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle, get};

use super::pick;

const GUARANTEES: [&str; 6] = [
    r#"Gear(catalog: "guns")"#,
    r#"Gear(catalog: "guns", rarity: "rare")"#,
    r#"Gear(catalog: "guns", rarity: "epic")"#,
    r#"Gear(catalog: "guns", rarity: "fabled")"#,
    r#"Gear(catalog: "guns", unique: "halo")"#,
    r#"Item("gem")"#,
];

/// A table with `count` of the guarantees, in any order.
fn random_game(rng: &mut Rng, count: usize) -> (Bundle, String) {
    let mut left = GUARANTEES.to_vec();
    let (mut counters, mut ids) = (String::new(), String::new());
    for nth in 0..count {
        let guarantee = left.remove(rng.below(left.len() as u64) as usize);
        // Many counters whose cycles share a factor stay in step for thousands of rolls, which a short run cannot average.
        let after = pick(rng, &[2, 4, 5, 9, 14]).to_string();
        let after = if count > 4 { [2, 3, 4, 6, 10, 12][nth].to_string() } else { after };
        counters += &format!(r#""c{nth}": (guarantees: {guarantee}, after: {after}),"#);
        ids += &format!(r#""c{nth}","#);
    }
    let (gear, gem) = (r#"Gear(catalog: "guns")"#, r#"Item("gem")"#);
    let drop = match rng.below(3) {
        0 => format!("All([Chance(p: 0.01, drop: {gear}), Chance(p: 0.1, drop: {gem})])"),
        1 => format!("OneOf([(weight: 2, drop: {gear}), (weight: 1, drop: {gem}), (weight: 4, drop: Nothing)])"),
        _ => format!("All([Repeat(min: 0, max: 3, drop: Chance(p: 0.3, drop: {gear})), Chance(p: 0.2, drop: {gem})])"),
    };
    let varying = format!(r#"pity_counters: {{ {counters} }}, loot_tables: {{ "it": (pity: [{ids}], drop: {drop}) }}"#);
    let bundle = bundle(&format!(
        r#"(items: {{ "gem": () }}, stats: {{ "power": () }}, {varying},
        gear_catalogs: {{ "guns": (
            stats: {{ "power": (scales: Fixed) }}, bases: {{ "ring": (stats: {{ "power": 1 }}) }},
            rarities: {{ "common": (weight: 6), "rare": (weight: 3), "epic": (weight: 1), "fabled": (weight: 2) }},
            uniques: {{ "halo": (base: "ring", rarity: "fabled"), "hoop": (base: "ring", rarity: "fabled", weight: 2) }},
        ) }})"#
    ));
    (bundle, varying)
}

#[test]
fn long_run_figures_and_waits_are_those_of_real_rolls() {
    const ROLLS: usize = 12_000;
    const PLAYERS: usize = 300;
    // Past four counters that bear on one outcome, the figures are sampled.
    for (case, count) in [1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6].into_iter().enumerate() {
        let mut rng = Rng::from_seed(case as u64);
        let (bundle, words) = random_game(&mut rng, count);
        let table: LootTable = get(&bundle, "it");
        let odds: Vec<_> = table.odds(&Looter::default()).iter().collect();
        let mut drops = Drops::for_table(&table);
        let mut roll = |pity: &mut Pity| {
            table.roll_for(Looter::default().pity(pity), &mut rng, &mut drops).unwrap();
            odds.iter().map(|(outcome, _)| drops.iter().filter(|loot| loot.is(*outcome)).count()).collect::<Vec<_>>()
        };

        let mut pity = Pity::new(&bundle);
        let rolls: Vec<_> = (0..ROLLS).map(|_| roll(&mut pity)).collect();
        // New players, each with the first 24 rolls.
        let mut player = || {
            let mut pity = Pity::new(&bundle);
            (0..24).map(|_| roll(&mut pity)).collect::<Vec<_>>()
        };
        let players: Vec<_> = (0..PLAYERS).map(|_| player()).collect();
        for (nth, (outcome, odds)) in odds.iter().enumerate() {
            let what = format!("{outcome:?} has {odds:?} with {words}");
            let share = rolls.iter().filter(|roll| roll[nth] > 0).count() as f64 / ROLLS as f64;
            let mean = rolls.iter().map(|roll| roll[nth]).sum::<usize>() as f64 / ROLLS as f64;
            let error = (odds.long_run_mean() / ROLLS as f64).sqrt();
            assert!((share - odds.long_run_share()).abs() < 4.5 * error, "share {share}: {what}");
            assert!((mean - odds.long_run_mean()).abs() < 5.0 * error, "mean {mean}: {what}");
            let longest_dry = rolls.split(|roll| roll[nth] > 0).map(<[_]>::len).max().unwrap();
            assert!(odds.guaranteed_within.is_none_or(|within| longest_dry < within as usize), "{what}");

            for chance in [0.5, 0.95].into_iter().filter(|_| count <= 4) {
                let wait = odds.rolls_for(chance).unwrap() as usize;
                let lucky_within = |rolls: usize| {
                    let lucky = players.iter().filter(|player| player.iter().take(rolls).any(|roll| roll[nth] > 0));
                    lucky.count() as f64 / PLAYERS as f64
                };
                let error = 4.0 * (chance * (1.0 - chance) / PLAYERS as f64).sqrt();
                assert!(wait > 24 || lucky_within(wait) > chance - error, "{wait} is too few for {chance}: {what}");
                assert!(lucky_within(wait - 1) < chance + error, "{wait} is too many for {chance}: {what}");
            }
        }
    }
}
