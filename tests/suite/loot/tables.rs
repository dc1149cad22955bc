use std::collections::BTreeSet;

use fwc_runtime::loot::{Drops, Loot, LootTable, Looter, Pity};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, built, bundle, get, rendered, sample_game};

use super::{assert_share, listed};

fn table(drop: &str) -> (Bundle, LootTable) {
    let bundle = bundle(&format!(
        r#"(
            items: {{ "a": (), "b": (), "c": () }}, currencies: {{ "gold": () }}, flags: {{ "night": (external: true) }},
            loot_tables: {{ "t": (drop: {drop}), "pair": (drop: All([Item("b"), Item("c")])) }},
        )"#
    ));
    let table = get(&bundle, "t");
    (bundle, table)
}

/// Every different result of many rolls, each as its ids and counts joined together.
fn results(drop: &str, level: u32, is_night: bool) -> Vec<String> {
    let ((bundle, table), mut rng) = (table(drop), Rng::from_seed(1));
    let (mut drops, is_set) = (Drops::for_table(&table), |_| is_night);
    let mut roll = |_| {
        table.roll_for(Looter::at_level(level).flags(&is_set), &mut rng, &mut drops).unwrap();
        assert!(drops.len() <= table.max_drops());
        listed(&bundle, &drops).iter().map(|(id, count)| format!("{id}{count}")).collect::<String>()
    };
    (0..500).map(&mut roll).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn drops_come_in_order_and_are_not_merged() {
    let drop = r#"All([Item("a"), Table("pair"), Nothing, Repeat(min: 2, max: 2, drop: Item("a"))])"#;
    assert_eq!(results(drop, 1, false), ["a1b1c1a1a1"]);
    assert_eq!(table(drop).1.max_drops(), 5);
}

#[test]
fn counts_cover_their_range_and_zero_drops_nothing() {
    assert_eq!(results(r#"Stack(item: "a", min: 0, max: 3)"#, 1, false), ["", "a1", "a2", "a3"]);
    assert_eq!(results(r#"Currency(currency: "gold", min: 7, max: 8)"#, 1, false), ["gold7", "gold8"]);
    assert_eq!(results(r#"Repeat(min: 0, max: 2, drop: Item("a"))"#, 1, false), ["", "a1", "a1a1"]);
    assert_eq!(results(r#"Stack(item: "a", min: 0, max: 4294967295)"#, 1, false).len(), 500);
}

#[test]
fn a_certain_chance_always_drops_and_a_weightless_entry_never_does() {
    assert_eq!(results(r#"Chance(p: 1, drop: Item("a"))"#, 1, false), ["a1"]);
    let drop = r#"OneOf([(weight: 0, drop: Item("a")), (weight: 1e-9, drop: Table("pair"))])"#;
    assert_eq!(results(drop, 1, false), ["b1c1"]);
}

#[test]
fn a_distinct_draw_never_repeats_an_entry() {
    let of = r#"[(weight: 8, drop: Item("a")), (weight: 1, drop: Item("b")), (weight: 1, drop: Item("c"))]"#;
    let pairs = ["a1b1", "a1c1", "b1a1", "b1c1", "c1a1", "c1b1"];
    assert_eq!(results(&format!("Distinct(min: 2, max: 2, of: {of})"), 1, false), pairs);
}

#[test]
fn gates_test_the_level_at_both_ends_and_the_flags() {
    let drop = r#"All([
        Gated(when: (min_level: 3, max_level: 4), drop: Item("a")),
        Gated(when: (flags: ["night"]), drop: Item("b")),
        Gated(when: (not_flags: ["night"]), drop: Item("c")),
    ])"#;
    let at = |level, is_night| results(drop, level, is_night).concat();
    assert_eq!([at(2, false), at(3, false), at(4, true), at(5, true)], ["c1", "a1c1", "a1b1", "b1"]);
}

#[test]
fn a_closed_entry_leaves_the_draw() {
    let of =
        r#"[(weight: 1e6, drop: Item("a"), when: (min_level: 5)), (weight: 1, drop: Item("b"), when: (min_level: 2))]"#;
    let at = |level| results(&format!("OneOf({of})"), level, false);
    assert_eq!([at(1), at(2), at(5)], [[""], ["b1"], ["a1"]]);
    assert_eq!(results(&format!("Distinct(min: 2, max: 2, of: {of})"), 2, false), ["b1"]);
}

#[test]
fn a_draw_follows_its_weights() {
    let (bundle, table) =
        table(r#"OneOf([(weight: 6, drop: Item("a")), (weight: 1.5, drop: Item("b")), (weight: 2.5, drop: Nothing)])"#);
    let (mut rng, mut drops, mut counts) = (Rng::from_seed(2), Drops::default(), [0; 3]);
    for _ in 0..20_000 {
        table.roll(&mut rng, &mut drops);
        counts[listed(&bundle, &drops).first().map_or(2, |(id, _)| usize::from(id == "b"))] += 1;
    }
    counts.into_iter().zip([0.6, 0.15, 0.25]).for_each(|(count, chance)| assert_share(count, 20_000, chance));
}

/// Replays and lockstep games rely on a seed giving the same drops in every release.
#[test]
fn a_seed_always_gives_the_same_drops() {
    let (bundle, table) = table(
        r#"Repeat(min: 6, max: 9, drop: OneOf([
            (weight: 3, drop: Stack(item: "a", min: 1, max: 99)),
            (weight: 2, drop: Chance(p: 0.7, drop: Currency(currency: "gold", min: 1, max: 99))),
            (weight: 2, drop: Distinct(min: 1, max: 2, of: [(weight: 2, drop: Item("b")), (weight: 1, drop: Item("c"))])),
        ]))"#,
    );
    let mut drops = Drops::default();
    table.roll(&mut Rng::from_seed(7), &mut drops);
    insta::assert_snapshot!(format!("{:?}", listed(&bundle, &drops)));
}

#[test]
fn rolling_and_reading_the_sample_game_allocates_nothing() {
    assert_eq!(rendered(sample_game()), "");
    let bundle = built(sample_game());
    let (mut rng, mut pity, mut guns) = (Rng::from_seed(3), Pity::new(&bundle), 0);
    for table in bundle.all::<LootTable>() {
        for mut drops in [Drops::for_table(&table), Drops::for_bundle(&bundle).clone()] {
            let allocated = allocations::during(|| {
                for level in 0..300 {
                    let is_set = |_| level % 2 == 0;
                    let looter = Looter::at_level(level).flags(&is_set).pity(&mut pity);
                    table.roll_for(looter, &mut rng, &mut drops).unwrap();
                    for loot in &drops {
                        let Loot::Gear(gear) = loot else { continue };
                        let kept = gear.clone();
                        std::hint::black_box((kept.name(), kept.score(), kept.affixes().count()));
                        guns += usize::from(kept.catalog().id() == "guns");
                    }
                }
            });
            assert_eq!(allocated.calls, 0, "{}", table.id());
        }
    }
    assert!(guns > 500);
}
