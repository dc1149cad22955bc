//! Applying statuses, and letting them run.

use fwc_runtime::combat::{Arena, ArenaEvent, Pulse, StatusOutcome};
use fwc_tests::get;

use super::{FRAME, Fight, patch};

fn with_burn(fields: &str) -> Fight {
    Fight::new(&[&patch("statuses", "burn", fields)])
}

fn pulses(events: &[ArenaEvent]) -> Vec<Pulse> {
    events.iter().filter_map(|event| if let ArenaEvent::Pulse(pulse) = event { Some(*pulse) } else { None }).collect()
}

#[test]
fn each_policy_settles_stacks_life_and_source() {
    for (policy, outcome, stacks, remaining, source) in [
        ("Refresh", StatusOutcome::Refreshed, [1, 1], 3.0, Some(1)),
        ("Stack(add: 2, max: 4)", StatusOutcome::Stacked, [3, 4], 3.0, Some(1)),
        ("Stack()", StatusOutcome::Stacked, [2, 3], 3.0, Some(1)),
        ("Replace", StatusOutcome::Replaced, [1, 1], 3.0, None),
        ("Ignore", StatusOutcome::Ignored, [1, 1], 2.25, Some(1)),
    ] {
        let mut fight = with_burn(&format!("stacking: {policy}"));
        let first = fight.give(fight.dose("burn"), Some(1));
        assert_eq!((first.outcome, first.stacks, first.remaining), (StatusOutcome::Applied, 1, 3.0));
        fight.wait(0.75);
        for stacks in stacks {
            let again = fight.apply("burn");
            assert_eq!((again.outcome, again.stacks, again.remaining), (outcome, stacks, remaining), "{policy}");
        }
        let [pulse] = pulses(&fight.wait(0.25))[..] else { panic!("{policy} must keep its countdown") };
        assert_eq!((pulse.source, pulse.damage), (source, 6.0 * f64::from(stacks[1])), "{policy}");
    }
}

#[test]
fn an_application_draws_once_unless_ignored_or_immune() {
    let mut fight = with_burn("chance: 0.8, stacking: Ignore");
    let (mut twin, mut dose) = (fight.rng.clone(), fight.dose("burn"));
    dose.chance_scale = 0.5;
    for _ in 0..100 {
        let lands = twin.unit() < 0.4;
        assert_eq!(fight.give(dose, None).outcome, if lands { StatusOutcome::Applied } else { StatusOutcome::Missed });
        if lands {
            assert_eq!(fight.give(dose, None).outcome, StatusOutcome::Ignored);
        }
        assert_eq!(fight.arena.cleanse(fight.target, dose.status), Ok(lands));
    }
    fight.apply("shred");
    twin.unit();
    assert_eq!(fight.rng, twin);

    for mut fight in [with_burn(r#"immune_classes: ["flesh"]"#), Fight::with_target(r#"immune_to: ["burn"]"#)] {
        let before = fight.rng.clone();
        assert_eq!((fight.apply("burn").outcome, fight.arena.statuses(fight.target).len()), (StatusOutcome::Immune, 0));
        assert_eq!(fight.rng, before);
        assert_eq!(fight.apply("shred").outcome, StatusOutcome::Applied);
    }
}

#[test]
fn a_burn_that_is_renewed_faster_than_it_pulses_still_burns() {
    let mut fight = with_burn("interval: 0.5");
    for _ in 0..100 {
        fight.apply("burn");
        fight.wait(0.1);
    }
    assert_eq!(fight.health(), 1000.0 - 20.0 * 6.0);
}

#[test]
fn the_latest_dose_scales_every_stack_and_may_shorten_the_life() {
    let mut fight = with_burn("stacking: Stack()");
    fight.apply("burn");
    let mut dose = fight.dose("burn");
    (dose.magnitude_scale, dose.duration_scale) = (3.0, 0.5);
    assert_eq!(fight.give(dose, None).remaining, 1.5);
    assert_eq!(fight.arena.status(fight.target, dose.status).unwrap().magnitude, 12.0);
    assert_eq!(pulses(&fight.wait(9.0)).iter().map(|pulse| pulse.base).collect::<Vec<_>>(), [24.0]);
}

#[test]
fn every_pulse_comes_at_any_frame_rate_and_expiry_comes_last() {
    for (interval, wanted) in [(1.0, 3), (0.1, 30)] {
        let fresh = with_burn(&format!("interval: {interval}"));
        for rate in [0.25, 30.0, 60.0, 120.0, 144.0] {
            let mut fight = fresh.clone();
            fight.apply("burn");
            let events: Vec<_> = (0..(4.0 * rate) as u32).flat_map(|_| fight.wait(1.0 / rate)).collect();
            assert_eq!((pulses(&events).len(), events.len()), (wanted, wanted + 1), "{rate} Hz");
            assert!(matches!(events[wanted], ArenaEvent::Expired { .. }));
        }
    }
}

#[test]
fn a_dose_cannot_stretch_a_status_past_the_limit_on_pulses() {
    let mut fight = with_burn("interval: 0.001");
    let mut dose = fight.dose("burn");
    dose.duration_scale = 1000.0;
    fight.give(dose, None);
    assert_eq!(pulses(&fight.wait(1e300)).len(), 100_000);
}

#[test]
fn a_shred_helps_the_next_hit_and_not_its_own() {
    let mut fight = Fight::with_target("armor: 60");
    let (doses, armor) = ([fight.dose("shred")], fight.bundle.find("armor").unwrap());
    let mut hit = fight.blow("kinetic", 10.0);
    hit.statuses = &doses;
    assert_eq!([(); 5].map(|()| fight.land(&hit).0.armor), [60.0, 35.0, 10.0, 0.0, 0.0]);
    assert_eq!(fight.arena.stat_delta(fight.target, armor), Ok(-75.0));
    assert_eq!(fight.arena.stat_delta(fight.target, fight.bundle.find("speed").unwrap()), Ok(0.0));
    let events = fight.wait(2.0);
    assert!(matches!(events[..], [ArenaEvent::StatPulse { stacks: 3, delta: -75.0, .. }, ArenaEvent::Expired { .. }]));
    assert_eq!(fight.arena.armor(fight.target), Some(60.0));
    fight.apply("shred");
    fight.arena.cleanse(fight.target, doses[0].status).unwrap();
    assert_eq!((fight.arena.armor(fight.target), fight.wait(9.0)), (Some(60.0), vec![]));
}

#[test]
fn a_pulse_meets_armour_and_can_kill_or_heal() {
    let mut fight = Fight::new(&[
        &patch("statuses", "burn", r#"effect: Damage("kinetic")"#),
        &patch("targets", "dummy", "armor: 100, health: 4"),
    ]);
    fight.apply("burn");
    let seen: Vec<_> =
        pulses(&fight.wait(3.0)).iter().map(|pulse| (pulse.damage, pulse.health, pulse.killed)).collect();
    assert_eq!(seen, [(2.0, 2.0, false), (2.0, 0.0, true), (2.0, 0.0, false)]);

    let mut fight = with_burn(r#"effect: Damage("mending")"#);
    fight.hit("kinetic", 6.0);
    fight.apply("burn");
    let seen: Vec<_> = pulses(&fight.wait(3.0)).iter().map(|pulse| (pulse.damage, pulse.healed)).collect();
    assert_eq!(seen, [(0.0, 4.0), (0.0, 2.0), (0.0, 0.0)]);
}

#[test]
fn a_mark_only_expires_and_no_time_does_nothing() {
    let mut fight = with_burn("effect: None, duration: 0");
    fight.apply("burn");
    for dt in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(fight.wait(dt), []);
    }
    assert!(matches!(fight.wait(FRAME)[..], [ArenaEvent::Expired { .. }]));
}

#[test]
fn thousands_of_targets_pulse_in_the_order_first_afflicted() {
    let mut fight = Fight::new(&[]);
    fight.arena = Arena::new(&get(&fight.bundle, "pve"), 16);
    let mut targets: Vec<_> =
        (0..5000).map(|_| fight.arena.add(fight.bundle.find("dummy").unwrap()).unwrap()).collect();
    targets.reverse();
    for &target in targets.iter().chain(targets.iter().step_by(7)) {
        fight.target = target;
        fight.apply("burn");
    }
    fight.arena.remove(targets.remove(100));
    assert!(pulses(&fight.wait(1.0)).iter().map(|pulse| pulse.target).eq(targets));
}
