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
fn it_loads_and_plays_on_bit_for_bit() {
    let (gun, arena, target, rng, clock, timers, sheet): Save = serde_json::from_str(SAVE).unwrap();
    let bundle = game(&[BUSY]);
    let (gun, arena) = (WeaponState::restore(&bundle, &gun).unwrap(), Arena::restore(&bundle, &arena).unwrap());
    let mut fight = Fight { bundle: bundle.clone(), gun, arena, target, rng };
    (70..200).for_each(|frame| _ = play(&mut fight, frame));
    let end = (fight.health(), fight.gun.aim_offset().pitch, fight.gun.counters().shots, fight.rng.seed());
    assert_eq!(end, (844.0, 0.11080730149999063, 17, 9287422613789346108));

    assert_eq!(FrameClock::restore(&bundle, &clock).unwrap().scale(), 0.2 * 0.12);
    let mut due = Vec::new();
    Timers::restore(&timers).unwrap().tick(1.0, |tag| due.push(tag));
    assert_eq!(due, [8]);
    assert_eq!(StatSheet::restore(&bundle, &sheet).unwrap().value(bundle.find("speed").unwrap()), Ok(10.0));
}

/// Formats that write no field names, such as postcard, depend on this.
#[test]
fn its_fields_keep_their_order() {
    let save: Save = serde_json::from_str(SAVE).unwrap();
    assert_eq!(serde_json::to_string(&save).unwrap(), SAVE.trim_end());
}
