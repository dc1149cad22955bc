//! Shields, and what a hit does besides damage.

use fwc_runtime::combat::{ArenaEvent, Duel, WeaponEvent};
use fwc_tests::get;

use super::{Fight, impacts, patch};

/// Fire does double to the shield and half as much again to health. Armour halves kinetic damage to health.
fn shielded(gun: &str) -> Fight {
    Fight::new(&[
        &patch("damage_tables", "pve", r#"multipliers: { "fire": { "plate": 2 } }"#),
        &patch(
            "targets",
            "dummy",
            r#"armor: 100, shield: (resistance: "plate", capacity: 50, refill: 10, refill_delay: 2)"#,
        ),
        &patch("weapons", "gun", gun),
    ])
}

fn shield(fight: &Fight) -> f64 {
    fight.arena.shield(fight.target).unwrap()
}

#[test]
fn a_shield_takes_damage_by_its_own_class_and_passes_on_the_rest() {
    let mut fight = shielded("");
    let first = fight.hit("kinetic", 20.0);
    assert_eq!((first.shield_damage, first.shield_broke, first.damage), (20.0, false, 0.0));
    // 15 of the 25 empty the shield, and the other 10 reach flesh.
    let second = fight.hit("fire", 25.0);
    assert_eq!((second.shield_damage, second.shield_broke, second.damage), (30.0, true, 15.0));
    let third = fight.hit("kinetic", 20.0);
    assert_eq!((third.shield_damage, third.shield_broke, third.damage), (0.0, false, 10.0));
    assert_eq!((fight.hit("mending", 5.0).healed, shield(&fight)), (5.0, 0.0));
}

#[test]
fn a_shield_refills_from_its_delay_after_the_last_damage() {
    let mut fight = shielded("");
    fight.hit("kinetic", 60.0);
    fight.wait(1.5);
    fight.hit("kinetic", 1.0);
    let levels = [2.0, 1.0, 9.0].map(|dt| (fight.wait(dt), shield(&fight)).1);
    assert_eq!(levels, [0.0, 10.0, 50.0]);
    fight.apply("burn");
    assert!(
        matches!(fight.wait(1.0)[..], [ArenaEvent::Pulse(pulse)] if pulse.shield_damage == 8.0 && pulse.damage == 0.0)
    );
    fight.arena.set_shield(fight.target, 7.0).unwrap();
    assert_eq!(shield(&fight), 7.0);
    fight.hit("fire", 1e6);
    fight.wait(99.0);
    assert_eq!(shield(&fight), 0.0, "the dead have none");
}

#[test]
fn a_share_of_a_hit_can_pierce_the_shield() {
    let mut fight = shielded("damage: (base: 40, shield_pierce: 0.25)");
    fight.tap();
    let hit = impacts(&fight.tick(0.0))[0].hit.unwrap();
    assert_eq!((hit.shield_damage, hit.damage), (30.0, 5.0));
}

#[test]
fn a_duel_counts_the_shield_and_its_refill() {
    let shots = |gun| {
        let fight = shielded(gun);
        Duel::new(fight.gun.weapon(), &get(&fight.bundle, "dummy"), fight.arena.table()).unwrap().simulate().shots
    };
    // The first shot breaks the shield. Four seconds apart, each later one meets 20 of it again.
    assert_eq!(shots("damage: (base: 250)"), Some(9));
    assert_eq!(shots("damage: (base: 50), rounds_per_minute: 15"), Some(1 + 67));
}

#[test]
fn a_weapon_can_only_stagger_push_or_afflict() {
    let content = r#"
        meters: { "poise": (threshold: 50, status: "shred") },
        targets: { "dummy": (patch: true, meters: ["poise"]) },
        weapons: { "gun": (patch: true, damage: (base: None, knockback: -3, build_up: { "poise": 30 })) },
    "#;
    let mut fight = Fight::new(&[content]);
    fight.gun.set_trigger(true);
    let events = fight.tick(0.1);
    assert_eq!((fight.health(), impacts(&events)[0].blow.unwrap().impulse[2]), (1000.0, -3.0));
    let fills = events.iter().filter(|event| matches!(event, WeaponEvent::Arena(ArenaEvent::MeterFilled { .. })));
    assert_eq!((fills.count(), fight.arena.statuses(fight.target).len()), (1, 1));
}

#[test]
fn a_hit_can_take_a_share_of_health_and_pass_a_share_of_itself_to_a_status() {
    let mut fight = Fight::with_gun(r#"damage: (health_share: 0.09, statuses: { "burn": (share_of_hit: 0.25) })"#);
    fight.tap();
    assert_eq!(impacts(&fight.tick(0.0))[0].hit.unwrap().damage, 100.0);
    assert_eq!(fight.arena.statuses(fight.target).next().unwrap().magnitude, 4.0 + 25.0);
}
