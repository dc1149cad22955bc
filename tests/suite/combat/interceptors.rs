//! The damage cap, one-shot protection and build-up meters.

use fwc_runtime::combat::{ArenaEvent, StatusOutcome};

use super::{Fight, assert_near, impacts, patch};

#[test]
fn the_cap_comes_after_armour_and_spares_pulses() {
    let mut fight = Fight::with_target("armor: 100, interceptors: (damage_cap: 5)");
    let [under, over] = [10.0, 50.0].map(|base| fight.hit("kinetic", base));
    assert_eq!((under.damage, under.capped, over.amount, over.damage, over.capped), (5.0, false, 25.0, 5.0, true));
    fight.apply("burn");
    fight.wait(1.0);
    assert_eq!(fight.health(), 984.0);
}

#[test]
fn a_healthy_target_survives_all_the_pellets_of_one_shot() {
    let mut fight = Fight::new(&[
        &patch("targets", "dummy", "interceptors: (one_shot_protection: ())"),
        &patch("weapons", "gun", "pellets: 4, damage: (base: 400)"),
    ]);
    fight.tap();
    let hits: Vec<_> = impacts(&fight.tick(0.0)).iter().map(|impact| impact.hit.unwrap()).collect();
    let hits: Vec<_> = hits.iter().map(|hit| (hit.damage, hit.protected)).collect();
    assert_eq!(hits, [(400.0, false), (400.0, false), (100.0, true), (0.0, true)]);
    fight.wait(0.001);
    assert!(fight.hit("kinetic", 100.0).killed);
}

#[test]
fn protection_needs_health_lasts_its_grace_and_then_cools_down() {
    let fresh =
        Fight::with_target("interceptors: (one_shot_protection: (above: 0.8, leave: 0.25, grace: 0.5, cooldown: 10))");
    let survives = |fight: &mut Fight, wait, health| {
        fight.wait(wait);
        fight.arena.set_health(fight.target, health).unwrap();
        !fight.hit("kinetic", 5000.0).killed
    };
    assert!(!survives(&mut fresh.clone(), 0.0, 799.0));
    let mut saved = fresh.clone();
    assert!(survives(&mut saved, 0.0, 800.0));
    assert_eq!(saved.health(), 250.0);
    assert!(survives(&mut saved.clone(), 0.5, 250.0));
    assert!(!survives(&mut saved.clone(), 0.501, 250.0));
    assert!(!survives(&mut saved.clone(), 9.999, 1000.0));
    assert!(survives(&mut saved.clone(), 10.0, 1000.0));
    assert!(survives(&mut saved, 1e300, 1000.0));
    assert!(!survives(&mut saved, 1.0, 1000.0), "time goes on after a vast step");
}

fn metered() -> Fight {
    Fight::new(&[
        r#"meters: { "heat": (threshold: 100, fed_by: { "fire": 2 }, decay: 10, decay_delay: 1, status: "burn") }"#,
        &patch("targets", "dummy", r#"meters: ["heat"]"#),
    ])
}

fn level(fight: &Fight) -> f64 {
    fight.arena.meters(fight.target).next().unwrap().1
}

#[test]
fn a_meter_fills_from_damage_dealt_and_applies_its_status() {
    let mut fight = metered();
    fight.hit("kinetic", 500.0);
    fight.hit("fire", 20.0);
    assert_eq!(level(&fight), 60.0);
    let mut hit = fight.blow("fire", 20.0);
    hit.source = Some(3);
    let (_, events) = fight.land(&hit);
    let [ArenaEvent::MeterFilled { meter, .. }, ArenaEvent::Applied(applied)] = events[..] else {
        panic!("{events:?}")
    };
    assert_eq!((fight.bundle.id(meter), applied.outcome), (Ok("heat"), StatusOutcome::Applied));
    assert_eq!(fight.arena.status(fight.target, applied.status).unwrap().source, Some(3));
    fight.wait(1.0);
    assert_eq!(level(&fight), 0.0, "it starts again from nothing, and pulses do not feed it");
}

#[test]
fn a_meter_drains_after_its_delay_at_any_frame_rate() {
    for steps in [1, 30, 1000] {
        let mut fight = metered();
        let heat = fight.bundle.find("heat").unwrap();
        fight.arena.build_up(fight.target, heat, 50.0, &mut fight.rng, |event| panic!("{event:?}")).unwrap();
        (0..steps).for_each(|_| _ = fight.wait(3.0 / f64::from(steps)));
        assert_near(level(&fight), 30.0);
        fight.wait(60.0);
        assert_eq!(level(&fight), 0.0);
    }
}
