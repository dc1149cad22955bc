//! Snapshots, and moving to a rebuilt bundle.

use fwc_runtime::combat::{Arena, FrameClock, ReloadState, Stance, Timers, WeaponNumber, WeaponState};
use fwc_runtime::{Bundle, Error};
use fwc_tests::{bundle, get};
use serde_json::{Value, from_value, json, to_value};

use super::{FRAME, Fight, game, patch};

/// A weapon and a target that use every part of a state.
pub const BUSY: &str = r#"
    meters: { "dent": (threshold: 70, fed_by: { "kinetic": 1 }, decay: 5, decay_delay: 0.2, status: "shred") },
    hit_zones: { "humanoid": (patch: true, crit_chance: 0.3) },
    targets: { "dummy": (
        patch: true, armor: 60, meters: ["dent"], interceptors: (one_shot_protection: (leave: 0.85, grace: 2, cooldown: 9)),
    ) },
    weapons: { "gun": (
        patch: true, fire_mode: Burst(count: 3, pause: 0.15), pellets: 2, magazine: (capacity: 7, reload: 0.4, reserve: 40),
        delivery: Projectile(speed: 30, lifetime: 1, gravity: 3), damage: (statuses: { "burn": (chance_scale: 0.3) }),
        handling: (
            spread: (base: 1, per_shot: 0.4, recover_rate: 2),
            recoil: (pattern: [(1, 0), (2, 1)], random_cone: 0.2, camera_share: 0.3, recover_rate: 9),
        ),
    ) },
"#;

/// Definitions that sort before those in use, so that every index moves.
const NEWCOMERS: &str = r#"
    resistance_classes: { "a": () }, damage_types: { "a": () }, damage_tables: { "a": () }, stats: { "a": () },
    hit_zones: { "a": (extends: "humanoid") }, statuses: { "a": (duration: 1) }, meters: { "a": (extends: "dent") },
    targets: { "a": (resistance: "a") }, weapons: { "a": (extends: "gun") },
"#;

/// One frame of a fixed script of input. Returns how many events there were.
pub fn play(fight: &mut Fight, frame: u32) -> usize {
    let mut stance = Stance::default();
    stance.ads = frame % 50 > 20;
    fight.gun.set_stance(stance);
    fight.gun.set_trigger(frame % 9 < 4);
    match frame % 31 {
        10 => _ = fight.gun.interrupt_reload(),
        14 => _ = fight.gun.resume_reload(),
        _ => {}
    }
    fight.wait(FRAME).len() + fight.tick(FRAME).len()
}

pub fn save(fight: &Fight) -> Value {
    json!({ "gun": fight.gun.snapshot(), "arena": fight.arena.snapshot(), "target": fight.target, "rng": fight.rng })
}

/// `None` when the save does not even deserialize.
pub fn load(bundle: &Bundle, save: &Value) -> Option<Result<Fight, Error>> {
    let gun = WeaponState::restore(bundle, &from_value(save["gun"].clone()).ok()?);
    let arena = Arena::restore(bundle, &from_value(save["arena"].clone()).ok()?);
    let (target, rng) = (from_value(save["target"].clone()).ok()?, from_value(save["rng"].clone()).ok()?);
    Some(gun.and_then(|gun| Ok(Fight { bundle: bundle.clone(), gun, arena: arena?, target, rng })))
}

pub fn mid_fight() -> Fight {
    let mut fight = Fight::new(&[BUSY]);
    (0..70).for_each(|frame| _ = play(&mut fight, frame));
    fight.apply("burn");
    fight.apply("shred");
    fight
}

#[test]
fn a_fight_restored_at_any_frame_goes_on_identically_even_in_a_rebuilt_bundle() {
    let mut fight = Fight::new(&[BUSY, r#"statuses: { "aa": (duration: 1), "ab": (duration: 1) }"#]);
    let bundles = [fight.bundle.clone(), game(&[BUSY, NEWCOMERS])];
    let (mut saves, mut counts, mut seen) = (Vec::new(), Vec::new(), [false; 5]);
    for frame in 0..200 {
        saves.push(save(&fight));
        counts.push(play(&mut fight, frame));
        let now = [
            fight.gun.burst_left() > 0,
            fight.gun.reload_state() == ReloadState::Reloading,
            fight.gun.reload_state() == ReloadState::Interrupted,
            !fight.gun.projectiles().is_empty(),
            fight.arena.statuses(fight.target).len() == 2,
        ];
        seen = std::array::from_fn(|index| seen[index] || now[index]);
    }
    assert_eq!(seen, [true; 5]);
    for (start, saved) in saves.iter().enumerate() {
        let text = saved.to_string();
        let mut copy = load(&bundles[start % 2], &serde_json::from_str(&text).unwrap()).unwrap().unwrap();
        for (frame, count) in counts.iter().enumerate().skip(start) {
            assert_eq!(play(&mut copy, frame as u32), *count);
        }
        assert_eq!(save(&copy), save(&fight), "from frame {start}");
    }
}

#[test]
fn a_restored_arena_keeps_its_ids_its_gaps_and_its_order() {
    let mut fight = Fight::new(&[]);
    let knight = fight.bundle.find("knight").unwrap();
    let [gone, last] = [(); 2].map(|()| fight.arena.add(knight).unwrap());
    fight.arena.remove(gone);
    fight.arena.set_armor(last, 7.0).unwrap();
    fight.arena.set_max_health(last, 50.0).unwrap();
    fight.arena.apply(last, fight.dose("burn"), None, &mut fight.rng).unwrap();
    fight.apply("burn");
    let mut copy = load(&fight.bundle, &save(&fight)).unwrap().unwrap();
    assert_eq!(
        (copy.arena.health(gone), copy.arena.armor(last), copy.arena.max_health(last)),
        (None, Some(7.0), Some(50.0))
    );
    assert_eq!((copy.arena.add(knight), copy.wait(9.0)), (fight.arena.add(knight), fight.wait(9.0)));
}

#[test]
fn a_retune_keeps_ammo_aim_and_statuses_and_takes_the_new_numbers() {
    let mut fight = Fight::with_gun("magazine: (capacity: 9, reload: 2, reserve: 20), handling: (recoil: (pitch: 2))");
    let mut numbers = fight.gun.numbers();
    numbers.set(WeaponNumber::Pellets, 2.0).unwrap();
    fight.gun.set_numbers(numbers).unwrap();
    fight.tap();
    fight.tick(0.0);
    fight.gun.reload();
    fight.tick(0.5);
    (0..3).for_each(|_| _ = fight.apply("shred"));
    fight.apply("burn");
    fight.wait(0.5);
    let aim = fight.gun.aim_offset();
    fight.bundle = game(&[
        &patch(
            "weapons",
            "gun",
            "magazine: (capacity: 5, reload: 1, reserve: 99), damage: (base: 50), handling: (recoil: ())",
        ),
        r#"statuses: { "burn": (patch: true, magnitude: 10), "shred": (patch: true, stacking: Stack(max: 2)) }"#,
        &patch("targets", "dummy", "armor: 150"),
    ]);
    fight.gun.retune(&fight.bundle).unwrap();
    fight.arena.retune(&fight.bundle).unwrap();
    let gun = &fight.gun;
    assert_eq!((gun.loaded(), gun.reserve(), gun.reload_fraction(), gun.aim_offset()), (Some(5), Some(23), 0.5, aim));
    assert_eq!((fight.health(), fight.arena.armor(fight.target)), (980.0, Some(100.0)));
    fight.wait(0.5);
    fight.gun.cancel_reload();
    fight.tap();
    fight.tick(0.0);
    assert_eq!(fight.health(), 980.0 - 15.0 - 2.0 * 25.0);
}

#[test]
fn a_retune_that_cannot_be_made_changes_nothing() {
    let mut fight = mid_fight();
    let before = save(&fight);
    let bare = bundle(r#"(stats: { "armor": () })"#);
    assert_eq!(fight.arena.retune(&bare).unwrap_err().to_string(), r#"no damage table is named "pve""#);
    assert_eq!(save(&fight), before);
}

#[test]
fn renamed_and_merged_definitions_are_followed_and_removed_ones_are_dropped() {
    let mut fight =
        Fight::new(&[r#"statuses: { "a": (duration: 1), "b": (duration: 2) }, weapons: { "old": (extends: "gun") }"#]);
    fight.gun = WeaponState::new(&get(&fight.bundle, "old"));
    fight.apply("a");
    fight.apply("b");
    let renamed = game(&[
        r#"statuses: { "c": (duration: 5, was: ["a", "b"]) }, weapons: { "new": (extends: "gun", was: ["old"]) }"#,
    ]);
    let copy = load(&renamed, &save(&fight)).unwrap().unwrap();
    let carried: Vec<_> = copy.arena.statuses(copy.target).map(|one| (renamed.id(one.status), one.remaining)).collect();
    assert_eq!((carried, copy.gun.weapon().id()), (vec![(Ok("c"), 1.0)], "new"));

    fight.arena.retune(&game(&[])).unwrap();
    assert_eq!(fight.arena.statuses(fight.target).len(), 0);
    assert_eq!(fight.wait(9.0), []);
}

#[test]
fn a_snapshot_that_play_could_not_have_made_is_refused() {
    let fight = mid_fight();
    let good = save(&fight);
    let carried = &good["arena"]["places"][0]["statuses"][0];
    for (path, value) in [
        ("/gun/replaced", json!([["Pellets", 0]])),
        ("/gun/mechanism/charge", json!(2)),
        ("/gun/mechanism/loaded", json!(null)),
        ("/gun/handling/ads_progress", json!(1.5)),
        ("/gun/handling/aim/pitch", json!(1e300)),
        ("/gun/projectiles/0/distance", json!(-1)),
        ("/arena/clock/now", json!(u64::MAX)),
        ("/arena/afflicted", json!([])),
        ("/arena/afflicted", json!([0, 0])),
        ("/arena/afflicted", json!([0, 99])),
        ("/arena/places/0/health", json!(-1)),
        ("/arena/places/0/max_health", json!(0)),
        ("/arena/places/0/statuses", json!([carried, carried])),
        ("/arena/places/0/statuses/0/stacks", json!(0)),
        ("/arena/places/0/statuses/0/magnitude_bonus", json!(-1)),
        ("/arena/places/0/meters", json!([{ "meter": "dent", "level": 1, "fed_at": u64::MAX }])),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap_or_else(|| panic!("no {path} in {good}")) = value;
        assert!(matches!(load(&fight.bundle, &bad), Some(Err(Error::BadSnapshot { .. }))), "{path}");
    }
}

#[test]
fn bad_snapshots_of_clocks_and_timers_are_refused() {
    fn altered<S: serde::Serialize + serde::de::DeserializeOwned>(snapshot: S, path: &str, value: i32) -> S {
        let mut saved = to_value(snapshot).unwrap();
        *saved.pointer_mut(path).unwrap() = value.into();
        from_value(saved).unwrap()
    }
    let (bundle, mut timers) = (game(&[]), Timers::new(1));
    let clock = FrameClock::new(&get(&bundle, "feel"));
    timers.after(1.0, 0);
    for error in [
        FrameClock::restore(&bundle, &altered(clock.snapshot(), "/state/shake", -1)).err(),
        Timers::restore(&altered(timers.snapshot(), "/now", 2_000_000)).err(),
        Timers::restore(&altered(timers.snapshot(), "/started", 0)).err(),
    ] {
        assert!(matches!(error, Some(Error::BadSnapshot { .. })), "{error:?}");
    }
}
