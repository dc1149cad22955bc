//! A save in the first released format. The file is never regenerated: players have such files.

use fwc_runtime::Rng;
use fwc_runtime::combat::{
    Arena, ArenaSnapshot, FrameClock, FrameClockSnapshot, StatSheet, StatSheetSnapshot, TargetId, Timers,
    TimersSnapshot, WeaponSnapshot, WeaponState,
};

use super::saves::{BUSY, play};
use super::{Fight, game};

type Save = (WeaponSnapshot, ArenaSnapshot, TargetId, Rng, FrameClockSnapshot, TimersSnapshot, StatSheetSnapshot);

const SAVE: &str = include_str!("first_saves.json");

#[test]
fn it_loads_whole_and_plays_on() {
    let (gun, arena, target, rng, clock, timers, sheet): Save = serde_json::from_str(SAVE).unwrap();
    let bundle = game(&[BUSY]);
    let (gun, arena) = (WeaponState::restore(&bundle, &gun).unwrap(), Arena::restore(&bundle, &arena).unwrap());
    let mut fight = Fight { bundle: bundle.clone(), gun, arena, target, rng };
    let (saved, now) = (serde_json::from_str::<serde_json::Value>(SAVE).unwrap(), &fight.gun);
    assert_eq!(saved[0]["mechanism"]["loaded"], now.loaded().unwrap());
    assert_eq!(saved[0]["handling"]["aim"]["pitch"], now.aim_offset().pitch);
    assert_eq!(saved[0]["projectiles"].as_array().unwrap().len(), now.projectiles().len());
    assert_eq!(saved[1]["places"][0]["health"], fight.health());
    for (saved, now) in saved[1]["places"][0]["statuses"].as_array().unwrap().iter().zip(fight.arena.statuses(target)) {
        assert_eq!(saved["run"]["remaining"], (now.remaining * 1e6).round() as u64);
    }
    assert_eq!([fight.gun.adjustments(), fight.arena.adjustments()].concat(), []);
    (70..200).for_each(|frame| _ = play(&mut fight, frame));
    assert_eq!(fight.gun.counters().shots, 19);

    assert_eq!(FrameClock::restore(&bundle, &clock).unwrap().scale(), 0.2 * 0.12);
    let mut due = Vec::new();
    Timers::restore(&timers).unwrap().tick(1.0, |tag| due.push(tag));
    assert_eq!(due, [8]);
    assert_eq!(StatSheet::restore(&bundle, &sheet).unwrap().value(bundle.find("speed").unwrap()), Ok(10.0));
}

/// Formats that write no field names, such as postcard, depend on this. The frozen saves cover weapons and arenas.
#[test]
fn the_saves_that_are_still_at_version_1_keep_their_fields_and_order() {
    let (_, _, target, rng, clock, timers, sheet): Save = serde_json::from_str(SAVE).unwrap();
    let written = serde_json::to_string(&(target, rng, clock, timers, sheet)).unwrap();
    assert!(SAVE.trim_end().ends_with(&written[1..]), "{written}");
}
