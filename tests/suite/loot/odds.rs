use fwc_runtime::Rng;
use fwc_runtime::loot::{self, Drops, Loot, LootTable, Looter, Odds};
use fwc_tests::{allocations, built, bundle, get, sample_game};

use super::{assert_close, assert_share, item};

fn odds_of_gem(drop: &str) -> Odds {
    let bundle = bundle(&format!(r#"(items: {{ "gem": () }}, loot_tables: {{ "t": (drop: {drop}) }})"#));
    get::<LootTable>(&bundle, "t").odds(&Looter::default()).of(item(&bundle, "gem"))
}

#[test]
fn a_chance_of_one_in_a_trillion_keeps_its_digits() {
    let odds =
        odds_of_gem(r#"Repeat(min: 1, max: 3, drop: Chance(p: 1e-6, drop: Chance(p: 1e-6, drop: Item("gem"))))"#);
    assert_close(odds.expected, 2e-12);
    assert_close(odds.at_least_one, 2e-12);
}

#[test]
fn the_rolls_for_a_chance_are_the_fewest_that_reach_it() {
    let at = |p: f64| odds_of_gem(&format!(r#"Chance(p: {p}, drop: Item("gem"))"#));
    let rolls = |odds: Odds| [0.0, 0.5, 0.75, 0.95, 1.0].map(|chance| odds.rolls_for(chance));
    assert_eq!(rolls(at(0.01)), [Some(0), Some(69), Some(138), Some(299), None]);
    assert_eq!(rolls(at(0.5)), [Some(0), Some(1), Some(2), Some(5), None]);
    assert_eq!(rolls(at(1.0)), [Some(0), Some(1), Some(1), Some(1), Some(1)]);
    assert_eq!(rolls(at(0.0)), [Some(0), None, None, None, None]);
    assert_eq!([-0.1, 1.1, f64::NAN].map(|chance| at(0.5).rolls_for(chance)), [None; 3]);
}

#[test]
fn drawing_every_entry_is_exactly_certain() {
    let odds =
        odds_of_gem(r#"Distinct(min: 2, max: 2, of: [(weight: 1e-9, drop: Item("gem")), (weight: 7, drop: Nothing)])"#);
    assert_eq!((odds.expected, odds.at_least_one), (1.0, 1.0));
}

#[test]
fn the_sources_of_an_item_come_likeliest_first_and_agree_with_each_table() {
    let (bundle, looter) = (built(sample_game()), Looter::at_level(9));
    let core = item(&bundle, "ember_core");
    let sources = loot::sources(&bundle, core, &looter);
    let ids: Vec<_> = sources.iter().map(|(table, _)| bundle.id(*table).unwrap()).collect();
    assert_eq!(ids, ["kiln_warden", "warden"]);
    for (table, odds) in loot::every_table_odds(&bundle, &looter) {
        assert_eq!(odds, bundle.get(table).unwrap().odds(&looter));
        assert_eq!(odds.of(core), sources.iter().find(|it| it.0 == table).map_or(Odds::default(), |it| it.1));
    }
}

/// Checks every outcome's frequency and mean, and that nothing else drops.
pub fn assert_rolls_match<'a>(table: &LootTable, looter: impl Fn() -> Looter<'a>, rolls: usize) {
    let odds: Vec<_> = table.odds(&looter()).iter().collect();
    let (mut rng, mut drops) = (Rng::from_seed(5), Drops::for_table(table));
    let mut tallies = vec![(0, 0.0, 0.0); odds.len()];
    for _ in 0..rolls {
        assert_eq!(allocations::during(|| table.roll_for(looter(), &mut rng, &mut drops).unwrap()).calls, 0);
        assert!(drops.iter().all(|loot| odds.iter().any(|(outcome, _)| loot.is(*outcome))));
        for ((outcome, _), (hits, sum, squares)) in odds.iter().zip(&mut tallies) {
            let amount = |loot| match loot {
                Loot::Item { count, .. } | Loot::Currency { amount: count, .. } => f64::from(count),
                _ => 1.0,
            };
            let count: f64 = drops.iter().filter(|loot| loot.is(*outcome)).map(amount).sum();
            (*hits, *sum, *squares) = (*hits + usize::from(count > 0.0), *sum + count, *squares + count * count);
        }
    }
    for ((outcome, odds), (hits, sum, squares)) in odds.iter().zip(tallies) {
        // Too few hits are not normally distributed.
        if odds.at_least_one * rolls as f64 > 20.0 {
            assert_share(hits, rolls, odds.at_least_one);
            let mean = sum / rolls as f64;
            let deviation = ((squares / rolls as f64 - mean * mean) / rolls as f64).sqrt();
            // A count too rare to have come up adds to the mean, and nothing to the deviation.
            assert!(
                (mean - odds.expected).abs() <= 5.0 * (deviation + 1.0 / rolls as f64),
                "{outcome:?}: {mean} is not {odds:?}"
            );
        }
    }
}

#[test]
fn seeded_rolls_of_the_sample_game_match_its_odds() {
    for table in built(sample_game()).all::<LootTable>() {
        assert_rolls_match(&table, Looter::default, 3000);
        assert_rolls_match(&table, || Looter::at_level(12).flags(&|_| true), 3000);
    }
}
