//! Wind-up, charge, combos, beams and pools.

use fwc_runtime::combat::{Action, Duel, DuelEnd, Look, Pools, Ray, Shared, WeaponEvent, WeaponNumber, WeaponState};
use fwc_tests::get;

use super::{Fight, assert_near, impacts, patch, shots};

const POOLS: &str = r#"pools: {
    "heat": (capacity: 10, refill: 5, refill_delay: 0.5, lockout: 0.8),
    "dash": (capacity: 2, cooldown: 3),
    "energy": (capacity: 10, refill: 1, shared: true),
    "shells": (capacity: 50, start: 5, shared: true),
}"#;

fn with_pools(gun: &str) -> Fight {
    Fight::new(&[POOLS, &patch("weapons", "gun", gun), &patch("targets", "dummy", "health: 1000000")])
}

/// The time of each shot in the next `seconds`, in milliseconds.
fn times(fight: &mut Fight, seconds: f64) -> Vec<u32> {
    let ticks = 0..(seconds / 0.05).round() as u32;
    let each = ticks.flat_map(|tick| shots(&fight.tick(0.05)).into_iter().map(move |shot| (tick, shot.at)));
    each.map(|(tick, at)| tick * 50 + (at * 1000.0).round() as u32).collect()
}

#[test]
fn an_attack_winds_up_hits_and_recovers() {
    let mut fight = Fight::with_gun("wind_up: 0.2, recovery: 0.3");
    fight.gun.set_trigger(true);
    assert!(matches!(fight.tick(0.05)[..], [WeaponEvent::Began { action: Action::WindingUp, .. }]));
    assert_eq!((fight.gun.action(), fight.gun.action_fraction()), (Action::WindingUp, 0.25));
    assert_eq!(times(&mut fight, 1.3), [150, 650, 1150]);
    assert_eq!((fight.gun.action(), fight.gun.action_fraction()), (Action::Recovering, 0.5));

    let mut slow = Fight::with_gun("wind_up: 0.2, recovery: 0.3, rounds_per_minute: 60");
    slow.gun.set_trigger(true);
    assert_eq!(times(&mut slow, 2.5), [200, 1200, 2200]);
}

#[test]
fn an_interrupted_attack_costs_nothing() {
    let mut fight =
        with_pools(r#"wind_up: 0.2, recovery: 5, magazine: (capacity: 5, reload: 1), costs: { "dash": 1 }"#);
    assert!(!fight.gun.interrupt());
    fight.tap();
    fight.tick(0.19);
    assert!(fight.gun.interrupt());
    assert_eq!((fight.tick(1.0), fight.gun.loaded()), (vec![], Some(5)));
    assert_eq!(fight.gun.pools().level(fight.bundle.find("dash").unwrap()), Some(2.0));
    fight.tap();
    assert_eq!(times(&mut fight, 1.0), [200]);
    assert!(fight.gun.interrupt(), "recovery can be cut short too");
    fight.tap();
    assert_eq!(times(&mut fight, 1.0), [200]);
}

#[test]
fn a_burst_can_repeat_and_winds_up_only_once() {
    let mut fight = Fight::with_gun("fire_mode: Burst(count: 2, pause: 0.4, repeat: true), wind_up: 0.05");
    fight.gun.set_trigger(true);
    assert_eq!(times(&mut fight, 1.3), [50, 150, 650, 750, 1250]);
    fight.gun.set_trigger(false);
    assert_eq!(times(&mut fight, 2.0), [50]);
}

#[test]
fn a_charge_scales_damage_and_speed_by_the_time_held() {
    let gun = |more: &str| {
        Fight::with_gun(&format!(
            "fire_mode: Charge(time: 1, min_time: 0.2, damage_scale: 5, speed_scale: 3, {more}),
            delivery: Projectile(speed: 100, lifetime: 1)"
        ))
    };
    let fresh = gun("");
    for (held, wanted) in [(0.1, None), (0.25, Some((150.0, 20.0))), (9.0, Some((300.0, 50.0)))] {
        let mut fight = fresh.clone();
        fight.gun.set_trigger(true);
        assert!(shots(&fight.tick(held)).is_empty());
        fight.gun.set_trigger(false);
        fight.tick(0.0);
        let speed = fight.gun.projectiles().first().map(|round| round.velocity[2]);
        let damage = impacts(&fight.tick(1.0)).first().map(|impact| impact.hit.unwrap().damage);
        assert_eq!(speed.zip(damage), wanted);
    }
    let mut eager = gun("auto_release: true");
    eager.gun.set_trigger(true);
    assert_eq!(times(&mut eager, 2.5), [1000, 2100]);
}

#[test]
fn a_combo_goes_on_inside_its_window_and_starts_again_outside() {
    let mut fight = Fight::with_gun(
        "fire_mode: Single, recovery: 0.2,
        combo: (window: 0.3, strikes: [(), (damage_scale: 2), (damage_scale: 4, recovery: 1)])",
    );
    let mut strike_after = |rest| {
        fight.tick(rest);
        fight.tap();
        let events = fight.tick(0.0);
        (shots(&events)[0].strike, impacts(&events)[0].hit.unwrap().damage)
    };
    let found = [0.0, 0.2, 0.5, 1.0, 0.3, 0.501].map(&mut strike_after);
    assert_eq!(found, [(0, 10.0), (1, 20.0), (2, 40.0), (0, 10.0), (1, 20.0), (0, 10.0)]);
}

#[test]
fn a_beam_deals_and_costs_by_the_second_however_long_it_is_held() {
    let fresh = with_pools(r#"delivery: Beam(max_range: 20), damage: (base: 60), costs: { "shells": 2 }"#);
    for (held, ticks) in [(0.0, 1), (0.03, 1), (1.0, 20), (1.234, 617), (2.0, 20)] {
        let mut fight = fresh.clone();
        fight.gun.set_trigger(true);
        (0..ticks).for_each(|_| _ = fight.tick(held / f64::from(ticks)));
        assert_eq!(fight.gun.action(), Action::Beaming);
        fight.gun.set_trigger(false);
        fight.tick(1.0);
        assert_near(1e6 - fight.health(), 60.0 * held);
        assert_near(fight.gun.pools().level(fight.bundle.find("shells").unwrap()).unwrap(), 5.0 - 2.0 * held);
    }
}

#[test]
fn a_gun_overheats_and_is_locked_until_it_has_cooled() {
    let mut fight = with_pools(r#"costs: { "heat": 2.5 }"#);
    let heat = fight.bundle.find("heat").unwrap();
    fight.gun.set_trigger(true);
    assert_eq!(times(&mut fight, 0.35), [0, 100, 200, 300]);
    assert!(matches!(fight.tick(0.65)[..], [WeaponEvent::Exhausted { pool, .. }] if pool == heat));
    assert_eq!((fight.gun.pools().is_locked(heat), fight.gun.pools().level(heat)), (true, Some(1.0)));
    // It cools from 0.8 s, and is back to 8 after 1.6 s more.
    assert_eq!(times(&mut fight, 2.0), [1400, 1500, 1600]);
}

#[test]
fn an_ability_has_charges_that_come_back_one_by_one() {
    let mut fight = with_pools(r#"fire_mode: Single, costs: { "dash": 1 }"#);
    let mut fires_after = |rest| {
        assert_eq!(shots(&fight.tick(rest)), [], "a refused press is not kept");
        fight.tap();
        !shots(&fight.tick(0.0)).is_empty()
    };
    assert_eq!(
        [0.0, 1.0, 1.0, 1.0, 1.0, 9.0, 1.0, 1.0].map(&mut fires_after),
        [true, true, false, true, false, true, true, false]
    );
}

#[test]
fn weapons_share_energy_and_ammunition_but_not_heat() {
    let mut fight =
        with_pools(r#"costs: { "energy": 3, "heat": 1 }, magazine: (capacity: 2, reload: 0, pool: "shells")"#);
    let [energy, heat, shells] = ["energy", "heat", "shells"].map(|id| fight.bundle.find(id).unwrap());
    let mut pools = Pools::new(&fight.bundle);
    let mut guns = [fight.gun.clone(), fight.gun.clone()];
    let mut fire = |gun: &mut WeaponState, pools: &mut Pools| {
        let (mut scene, rng) = (|_: &Ray| None, &mut fight.rng);
        let fired = gun.fire_now_with(Look::default(), &mut scene, Shared::default().pools(pools), rng, |_| {});
        gun.reload();
        gun.tick_with(0.0, Look::default(), &mut scene, Shared::default().pools(pools), rng, |_| {}).unwrap();
        fired.unwrap()
    };
    assert_eq!([0, 1, 1, 0].map(|gun| fire(&mut guns[gun], &mut pools)), [true, true, true, false]);
    assert_eq!([energy, shells, heat].map(|pool| pools.level(pool)), [Some(1.0), Some(2.0), None]);
    assert_eq!(
        guns.each_ref().map(|gun| (gun.pools().level(heat), gun.reserve())),
        [(Some(9.0), Some(2)), (Some(8.0), Some(2))]
    );

    pools.tick(1.0);
    assert_eq!((pools.spend(energy, 3.0), pools.spend(energy, 1.5)), (Ok(false), Ok(true)));
    pools.set_level(energy, 99.0).unwrap();
    assert!(pools.level(energy) == Some(10.0) && pools.set_level(heat, 1.0).is_err());
}

#[test]
fn the_stated_rates_are_those_of_a_long_duel() {
    for gun in [
        "wind_up: 0.2, recovery: 0.3",
        "wind_up: 0.2, magazine: (capacity: 5, reload: 1)",
        "fire_mode: Charge(time: 0.7, damage_scale: 3), magazine: (capacity: 3, reload: 1)",
        "fire_mode: Burst(count: 3, pause: 0.2, repeat: true), recovery: 0.5",
        "combo: (window: 1, strikes: [(recovery: 0.2), (damage_scale: 3, wind_up: 0.4)])",
        "delivery: Beam(max_range: 9), damage: (base: 100), magazine: (capacity: 20, reload: 1)",
        r#"delivery: Beam(max_range: 9), damage: (base: 100), costs: { "heat": 8 }"#,
        r#"costs: { "heat": 1.5 }"#,
        r#"costs: { "dash": 1 }"#,
        r#"damage: None, blasts: [(damage: (type: "kinetic", base: 7), shares: [(1, 2)], delay: 1)], pellets: 2"#,
    ] {
        let fight = Fight::new(&[POOLS, &patch("weapons", "gun", gun), &patch("targets", "dummy", "health: 10000")]);
        let weapon = fight.gun.weapon();
        let duel = Duel::new(weapon, &get(&fight.bundle, "dummy"), fight.arena.table()).unwrap();
        let (played, stated) =
            (10_000.0 / duel.simulate().seconds.unwrap(), weapon.sustained_rate() * weapon.shot_damage(0.0));
        assert!((played / stated - 1.0).abs() < 0.03, "{gun}: {played} played and {stated} stated");
    }
    let fight = with_pools(r#"costs: { "shells": 1 }"#);
    let duel = Duel::new(fight.gun.weapon(), &get(&fight.bundle, "dummy"), fight.arena.table()).unwrap().simulate();
    assert_eq!((duel.end, duel.hit_damage), (DuelEnd::OutOfAmmo, 50.0));
}

#[test]
fn replaced_damage_scales_the_blasts_too() {
    let blast = r#"blasts: [(damage: (type: "kinetic", base: 40), shares: [(1, 1)])]"#;
    for (own, authored, damage) in [("damage: (base: 10)", 10.0, 150.0), ("damage: None", 40.0, 120.0)] {
        let mut fight = Fight::with_gun(&format!("{own}, {blast}"));
        let mut numbers = fight.gun.numbers();
        assert_eq!(numbers.get(WeaponNumber::Damage), Some(authored));
        numbers.set(WeaponNumber::Damage, 3.0 * authored).unwrap();
        fight.gun.set_numbers(numbers).unwrap();
        fight.tap();
        fight.tick(0.0);
        assert_eq!(1000.0 - fight.health(), damage);
    }
}
