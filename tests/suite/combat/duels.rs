//! Time to kill.

use fwc_runtime::combat::{Crit, Duel, DuelEnd, HitZones, TimeToKill, WeaponNumber};
use fwc_tests::get;

use super::{game, patch};

/// Against 100 health.
fn duel(gun: &str, target: &str) -> Duel {
    let bundle = game(&[&patch("weapons", "gun", gun), &patch("targets", "dummy", &format!("health: 100, {target}"))]);
    Duel::new(&get(&bundle, "gun"), &get(&bundle, "dummy"), &get(&bundle, "pve")).unwrap()
}

fn played(duel: &Duel) -> (u64, f64) {
    let result = duel.simulate();
    assert_eq!((result.end, result.health), (DuelEnd::Killed, 0.0));
    (result.shots.unwrap(), result.seconds.unwrap())
}

#[test]
fn the_formula_forgives_rounding_and_knows_never() {
    let kill =
        |damage, health| Some(TimeToKill::new(damage, health, 0.5)).map(|kill| (kill.shots, kill.seconds)).unwrap();
    assert_eq!([kill(0.1, 0.1 + 0.2), kill(30.0, 100.0)], [(Some(3), Some(1.0)), (Some(4), Some(1.5))]);
    assert_eq!([kill(5.0, 0.0), kill(5.0, -9.0)], [(Some(0), Some(0.0)); 2]);
    assert_eq!([kill(0.0, 9.0), kill(-1.0, 9.0), kill(f64::NAN, 9.0)], [(None, None); 3]);
}

#[test]
fn a_plain_fight_agrees_with_the_formula() {
    for mode in ["Auto", "Single", "Burst(count: 3)"] {
        let duel = duel(&format!("fire_mode: {mode}"), "armor: 100");
        assert_eq!((duel.formula().damage, duel.formula().shots), (5.0, Some(20)));
        assert_eq!(played(&duel), (20, 1.9), "{mode}");
    }
}

#[test]
fn the_played_fight_counts_what_the_formula_leaves_out() {
    for (gun, target, by_formula, wanted) in [
        ("magazine: (capacity: 4, reload: 1)", "", 10, (10, 2.7)),
        ("pellets: 4", "", 10, (3, 0.2)),
        ("fire_mode: Burst(count: 3, pause: 0.5)", "", 10, (10, 2.4)),
        ("falloff: (start: 0, end: 20, end_scale: 0.5)", "", 20, (20, 1.9)),
        (r#"damage: (statuses: { "burn": (magnitude_scale: 5) }), rounds_per_minute: 40"#, "", 10, (2, 3.0)),
        ("delivery: Projectile(speed: 40, lifetime: 2, step: 0.03)", "", 10, (10, 1.41)),
        ("", "interceptors: (damage_cap: 4)", 25, (25, 2.4)),
        ("pellets: 64", "interceptors: (one_shot_protection: ())", 10, (2, 0.1)),
    ] {
        let mut duel = duel(gun, target);
        duel.distance = 20.0;
        assert_eq!((duel.formula().shots, played(&duel)), (Some(by_formula), wanted), "{gun}{target}");
    }
}

#[test]
fn one_hit_counts_a_full_charge() {
    let duel = duel("fire_mode: Charge(time: 1, damage_scale: 3)", "");
    assert_eq!((duel.formula().damage, duel.formula().shots, played(&duel).0), (30.0, Some(4), 4));
}

#[test]
fn a_fight_that_cannot_be_won_says_why() {
    for (gun, end) in [
        ("magazine: (capacity: 4, reload: 1, reserve: 3)", DuelEnd::OutOfAmmo),
        ("delivery: Hitscan(max_range: 5)", DuelEnd::OutOfRange),
        ("delivery: Hitscan(max_range: 5), rounds_per_minute: 1", DuelEnd::OutOfRange),
        (r#"damage: (type: "mending")"#, DuelEnd::Unharmed),
        ("damage: (base: 0.1), rounds_per_minute: 1", DuelEnd::Outlasted),
    ] {
        let mut duel = duel(gun, "");
        duel.distance = 10.0;
        let result = duel.simulate();
        assert_eq!((result.end, result.shots, result.seconds), (end, None, None), "{gun}");
    }
}

#[test]
fn zones_crits_and_rolled_numbers_reach_both_answers() {
    let bundle = game(&[]);
    let mut duel = Duel::new(&get(&bundle, "gun"), &get(&bundle, "dummy"), &get(&bundle, "pve")).unwrap();
    duel.numbers.set(WeaponNumber::Damage, 50.0).unwrap();
    duel.zone = get::<HitZones>(&bundle, "humanoid").zone("head").ok();
    assert_eq!((duel.formula().shots, played(&duel).0), (Some(10), 10));
    duel.crits = Crit::Always;
    assert_eq!((duel.formula().shots, played(&duel).0), (Some(7), 7));
    let other = game(&[&patch("weapons", "gun", "pellets: 2")]);
    assert!(Duel::new(&get(&other, "gun"), &get(&bundle, "dummy"), &get(&bundle, "pve")).is_err());
}
