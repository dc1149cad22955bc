//! The trigger, the magazine, and what a hitscan pellet does.

use fwc_runtime::Error;
use fwc_runtime::combat::{
    ArenaEvent, Contact, Crit, HitZones, Look, Ray, ReloadState, WeaponEvent, WeaponNumber, WeaponState,
};
use fwc_tests::get;

use super::{FRAME, Fight, assert_near, impacts, patch, shots};

#[test]
fn six_hundred_rounds_a_minute_at_sixty_ticks() {
    let [a, b, c, d, e, rate] = [0.008, 0.009, -0.002, 0.01, 0.002, 0.6].map(f64::to_degrees);
    let mut fight = Fight::with_gun(&format!(
        "magazine: (capacity: 30, reload: 2), auto_reload: false,
        handling: (recoil: (pattern: [({a}, 0), ({b}, {c}), ({d}, {e})], recover_rate: {rate}, recover_delay: 0.12))"
    ));
    fight.gun.set_trigger(true);
    assert_eq!(fight.shot_ticks(FRAME, 60).len(), 11);
    let last = (60..).find(|_| !shots(&fight.tick(FRAME)).is_empty() && fight.gun.loaded() == Some(0)).unwrap();
    let climb = fight.gun.aim_offset();
    let halved =
        (1..).find(|_| shots(&fight.tick(FRAME)).is_empty() && fight.gun.aim_offset().pitch <= climb.pitch / 2.0);
    let [last, halved] = [last, halved.unwrap()].map(|ticks: u32| f64::from(ticks) * FRAME);
    let found = format!("{last:.3} {:.2} {:.2} {halved:.3}", climb.pitch.to_degrees(), climb.yaw.to_degrees());
    assert_eq!(found, "2.883 17.02 3.09 0.383");
}

#[test]
fn a_single_shot_needs_a_new_press_and_a_rested_gun_fires_at_once() {
    let mut fight = Fight::with_gun("fire_mode: Single, rounds_per_minute: 60");
    fight.gun.set_trigger(true);
    assert_eq!(fight.shot_ticks(0.125, 80), [0]);
    fight.gun.set_trigger(false);
    fight.tap();
    assert_eq!(fight.shot_ticks(0.125, 1), [0]);
    fight.tap();
    assert_eq!(fight.shot_ticks(0.125, 80), [6], "a tap during the wait is kept");
}

#[test]
fn the_wait_for_the_next_shot_runs_during_a_reload() {
    let mut fight = Fight::with_gun("rounds_per_minute: 60, magazine: (capacity: 1, reload: 2)");
    fight.gun.set_trigger(true);
    assert_eq!(fight.shot_ticks(0.01, 500), [0, 199, 399]);
}

#[test]
fn a_long_frame_fires_up_to_the_cap_and_keeps_one_shot() {
    let mut fight = Fight::with_gun("max_shots_per_tick: 3");
    fight.gun.set_trigger(true);
    assert_eq!(fight.shot_ticks(5.0, 1).len(), 3);
    assert_eq!(fight.shot_ticks(f64::NAN, 4), [0]);
}

#[test]
fn a_burst_finishes_after_release_and_then_pauses() {
    for (pause, second) in [(0.0, [1, 3, 5]), (0.25, [6, 8, 10])] {
        let mut fight = Fight::with_gun(&format!("fire_mode: Burst(count: 3, pause: {pause})"));
        fight.tap();
        assert_eq!((fight.shot_ticks(0.05, 2), fight.gun.burst_left()), (vec![0, 1], 1));
        assert_eq!(fight.shot_ticks(0.05, 2), [1]);
        fight.gun.set_trigger(true);
        assert_eq!(fight.shot_ticks(0.05, 60), second, "holding it starts no third");
    }
}

#[test]
fn a_burst_that_runs_dry_is_over() {
    let mut fight = Fight::with_gun("fire_mode: Burst(count: 3), magazine: (capacity: 2, reload: 1, reserve: 0)");
    fight.tap();
    assert_eq!((fight.shot_ticks(0.05, 20).len(), fight.gun.burst_left()), (2, 0));
    fight.gun.add_reserve(5);
    assert!(fight.gun.reload());
    assert_eq!(fight.shot_ticks(0.05, 40), [0; 0]);
    assert_eq!((fight.gun.loaded(), fight.gun.reserve()), (Some(2), Some(3)));
}

#[test]
fn a_dry_pull_is_told_once_and_starts_a_reload() {
    let mut fight = Fight::with_gun("magazine: (capacity: 2, reload: 0.5, reserve: 1)");
    fight.gun.set_trigger(true);
    let word = |event| match event {
        WeaponEvent::Shot(_) => Some("shot".into()),
        WeaponEvent::Trace { .. } | WeaponEvent::Impact(_) => None,
        other => Some(format!("{other:?}")),
    };
    let story: Vec<String> = (0..200).flat_map(|_| fight.tick(FRAME)).filter_map(word).collect();
    assert_eq!(story, ["shot", "shot", "DryPull", "ReloadStarted", "Reloaded { rounds: 1 }", "shot", "DryPull"]);
    fight.gun.set_trigger(false);
    fight.tap();
    assert_eq!(fight.tick(FRAME), [WeaponEvent::DryPull]);
    let counters = fight.gun.counters();
    assert_eq!((counters.shots, counters.hits, counters.dry_pulls, counters.reloads), (3, 3, 3, 1));
}

#[test]
fn a_reload_can_be_interrupted_resumed_and_cancelled() {
    let mut fight = Fight::with_gun("magazine: (capacity: 5, reload: 2)");
    assert!(!fight.gun.reload() && !fight.gun.interrupt_reload() && !fight.gun.resume_reload());
    fight.tap();
    fight.tick(0.0);
    assert!(fight.gun.reload() && !fight.gun.reload());
    fight.tick(0.5);
    assert!(fight.gun.interrupt_reload());
    fight.tap();
    assert_eq!(fight.tick(9.0), []);
    assert_eq!((fight.gun.reload_state(), fight.gun.reload_fraction()), (ReloadState::Interrupted, 0.25));

    let mut cancelled = fight.clone();
    cancelled.gun.cancel_reload();
    assert_eq!((cancelled.gun.reload_fraction(), cancelled.tick(9.0), cancelled.gun.loaded()), (0.0, vec![], Some(4)));

    assert!(fight.gun.reload());
    fight.gun.set_trigger(true);
    assert_eq!(fight.shot_ticks(0.05, 30), [29], "it fires as the reload ends");
    assert_eq!((fight.gun.loaded(), fight.gun.reserve()), (Some(4), None));
}

#[test]
fn pellets_spend_one_round_and_each_carries_falloff_and_statuses() {
    let mut fight = Fight::with_gun(
        r#"pellets: 3, magazine: (capacity: 5, reload: 1), falloff: (start: 10, end: 30, end_scale: 0.5),
        damage: (statuses: { "shred": (), "burn": (duration_scale: 2) })"#,
    );
    fight.gun.set_source(Some(4));
    fight.tap();
    let events = fight.tick_at(0.0, 20.0);
    for impact in impacts(&events) {
        assert_eq!((impact.point, impact.normal, impact.falloff), ([0.0, 0.0, 20.0], [0.0, 0.0, -1.0], 0.75));
        assert_eq!(impact.hit.map(|hit| (hit.damage, hit.source)), Some((7.5, Some(4))));
    }
    let applied = events.iter().filter_map(|event| match event {
        WeaponEvent::Arena(ArenaEvent::Applied(one)) => Some((one.stacks, one.remaining)),
        _ => None,
    });
    assert_eq!(applied.collect::<Vec<_>>(), [(1, 2.0), (1, 6.0), (2, 2.0), (1, 6.0), (3, 2.0), (1, 6.0)]);
    assert_eq!((fight.gun.loaded(), fight.gun.counters().pellets, fight.health()), (Some(4), 3, 977.5));
}

#[test]
fn events_carry_the_weapon_s_effects_shake_and_hit_stop() {
    let effects = r#"effects: {
        "flash": (emitters: { "a": (burst: 1, spawn: (lifetime: 1), render: (color: [1, 1, 1])) }),
        "streak": (extends: "flash"), "chips": (extends: "flash"),
    }"#;
    let feedback = r#"feedback: (muzzle: "flash", tracer: "streak", impact: "chips", shake: 0.3, hit_stop: 0.05)"#;
    for delivery in ["Hitscan(max_range: 50)", "Projectile(speed: 200, lifetime: 1)"] {
        let mut fight = Fight::new(&[effects, &patch("weapons", "gun", &format!("delivery: {delivery}, {feedback}"))]);
        let [flash, streak, chips] = ["flash", "streak", "chips"].map(|id| fight.bundle.find(id).ok());
        for hit_stop in [0.05, 0.0] {
            fight.tap();
            let events = [fight.tick(0.1), fight.tick(0.1)].concat();
            let [WeaponEvent::Shot(shot), path, WeaponEvent::Impact(impact)] = events[..] else { panic!("{events:?}") };
            assert_eq!((shot.effect, shot.shake, impact.effect, impact.hit_stop), (flash, 0.3, chips, hit_stop));
            assert!(
                matches!(path, WeaponEvent::Trace { effect, .. } | WeaponEvent::Launched { effect, .. } if effect == streak)
            );
            // With the target gone, the second round meets a mere surface.
            fight.arena.remove(fight.target);
        }
    }
}

#[test]
fn what_the_scene_answers_decides_the_hit() {
    let fresh = Fight::new(&[&patch("weapons", "gun", "feedback: (shake: 0.5, hit_stop: 0.25)")]);
    let fire = |contact: Contact| {
        let mut fight = fresh.clone();
        fight.tap();
        let events = fight.tick_in(0.0, Look::default(), &mut |_: &Ray| Some(contact));
        assert_eq!(shots(&events)[0].shake, 0.5);
        let WeaponEvent::Trace { to, .. } = events[1] else { panic!("{events:?}") };
        (to[2], impacts(&events).first().map(|impact| (impact.hit.map(|hit| hit.damage), impact.hit_stop)))
    };
    let at = |distance| Contact::target(distance, fresh.target);
    assert_eq!(fire(at(100.0)), (100.0, Some((Some(10.0), 0.25))));
    assert_eq!(fire(at(-3.0)), (0.0, Some((Some(10.0), 0.25))));
    assert_eq!([fire(at(100.001)), fire(at(f64::NAN))], [(100.0, None); 2]);
    assert_eq!(fire(Contact::surface(5.0).facing([0.0, 1.0, 0.0])), (5.0, Some((None, 0.0))));
    let mut headshot = at(5.0).in_zone(get::<HitZones>(&fresh.bundle, "humanoid").zone("head").unwrap());
    assert_eq!(fire(headshot).1, Some((Some(20.0), 0.25)));
    headshot.crit = Crit::Always;
    assert_eq!(fire(headshot).1, Some((Some(30.0), 0.25)));
    let stranger = fresh.arena.clone().add(fresh.bundle.find("knight").unwrap()).unwrap();
    assert_eq!(fire(Contact::target(5.0, stranger)).1, Some((None, 0.0)));
}

#[test]
fn a_shot_can_be_forced_past_the_cadence_but_not_past_the_magazine() {
    let Fight { mut gun, mut arena, mut rng, .. } = Fight::with_gun("magazine: (capacity: 2, reload: 1)");
    let fired = [(); 3].map(|()| gun.fire_now(Look::default(), &mut |_: &Ray| None, &mut arena, &mut rng, |_| {}));
    assert_eq!(fired, [Ok(true), Ok(true), Ok(false)]);
}

#[test]
fn an_arena_of_another_bundle_is_refused() {
    let (mut fight, mut other) = (Fight::new(&[]), Fight::with_gun("pellets: 2"));
    fight.tap();
    let before = fight.gun.snapshot();
    let result = fight.gun.tick(FRAME, Look::default(), &mut |_: &Ray| None, &mut other.arena, &mut other.rng, |_| {});
    assert!(matches!(result, Err(Error::ForeignHandle { .. })));
    assert_eq!(fight.gun.snapshot(), before);
}

#[test]
fn numbers_can_be_replaced_in_mid_fight_within_their_ranges() {
    let mut fight = Fight::with_gun("magazine: (capacity: 9, reload: 1)");
    let mut numbers = fight.gun.numbers();
    for (number, value) in [(WeaponNumber::Speed, 9.0), (WeaponNumber::Pellets, 1.5), (WeaponNumber::Damage, f64::NAN)]
    {
        assert!(numbers.set(number, value).is_err());
    }
    for (number, value) in
        [(WeaponNumber::RoundsPerMinute, 120.0), (WeaponNumber::Damage, 7.0), (WeaponNumber::Capacity, 3.0)]
    {
        numbers.set(number, value).unwrap();
    }
    fight.gun.set_numbers(numbers).unwrap();
    fight.gun.set_trigger(true);
    assert_eq!((fight.shot_ticks(0.1, 15), fight.health()), (vec![0, 4, 9], 979.0));
    assert!(WeaponState::with_numbers(Fight::new(&[]).gun.weapon(), numbers).is_err(), "it has no magazine");
}

#[test]
fn the_stated_rates_are_those_that_it_fires_at() {
    for mode in ["Auto", "Burst(count: 3, pause: 0.2)", "Burst(count: 4, pause: 1)"] {
        let mut fight = Fight::with_gun(&format!("fire_mode: {mode}, magazine: (capacity: 8, reload: 0.5)"));
        let mut times = Vec::new();
        for tick in 0..400 {
            if fight.gun.loaded() == Some(0) {
                fight.gun.reload();
            }
            fight.tick(if tick == 0 { 0.0 } else { 0.05 });
            fight.tap();
            fight.tick(0.0);
            times.resize(fight.gun.counters().shots as usize, f64::from(tick) * 0.05);
        }
        assert_near(8.0 / (times[24] - times[16]), fight.gun.weapon().sustained_rate());
    }
    assert_near(Fight::with_gun("fire_mode: Burst(count: 3, pause: 0.2)").gun.weapon().peak_rate(), 6.0);
}
