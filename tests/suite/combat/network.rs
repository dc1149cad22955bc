//! Prediction, rollback, and ids that belong to one arena.

use fwc_runtime::Rng;
use fwc_runtime::combat::{Arena, Contact, Hit, Look, Modifier, Ray, StatSheet, Timers, WeaponEvent};
use fwc_tests::allocations::{Allocated, during};
use fwc_tests::get;

use super::random::{Author, Battle};
use super::saves::BUSY;
use super::{FRAME, Fight, patch};

#[test]
fn where_a_shot_goes_does_not_depend_on_what_earlier_ones_hit() {
    let fresh = Fight::new(&[BUSY, &patch("weapons", "gun", "delivery: Hitscan(max_range: 50), fire_mode: Auto")]);
    let paths = |hits: fn(u32) -> bool| {
        let (mut fight, mut paths) = (fresh.clone(), Vec::new());
        fight.gun.set_trigger(true);
        for frame in 0..200 {
            let target = fight.target;
            let mut scene = |ray: &Ray| {
                paths.push(ray.direction);
                hits(frame).then(|| Contact::target(5.0, target))
            };
            let events = fight.tick_in(FRAME, Look::default(), &mut scene);
            if events.iter().any(|event| matches!(event, WeaponEvent::Impact(_))) {
                // The game rolls something of its own.
                fight.rng.next_u64();
            }
        }
        paths
    };
    let missing = paths(|_| false);
    assert!(missing.len() > 30 && missing[0] != missing[1]);
    assert_eq!([paths(|_| true), paths(|frame| frame % 3 == 0)], [missing.clone(), missing]);
}

#[test]
fn a_seed_decides_the_shots_whatever_the_game_s_generator() {
    let fresh = Fight::with_gun("handling: (spread: (base: 5))");
    let first_path = |seed: Option<u64>, generator| {
        let mut fight = Fight { rng: Rng::from_seed(generator), ..fresh.clone() };
        seed.into_iter().for_each(|seed| fight.gun.set_seed(seed));
        fight.tap();
        super::impacts(&fight.tick(0.0))[0].point
    };
    assert_eq!(first_path(Some(5), 1), first_path(Some(5), 2));
    assert_ne!(first_path(Some(5), 1), first_path(Some(6), 1));
    assert_ne!(first_path(None, 1), first_path(None, 2));
}

#[test]
fn random_fights_and_their_rollbacks_allocate_nothing() {
    for seed in 0..super::cases(60) {
        let mut battle = Battle::new(&Author::game(seed));
        let (mut saved, mut input) = (battle.clone(), Rng::from_seed(seed));
        let copy = |from: &Battle, to: &mut Battle| {
            to.gun.clone_from(&from.gun);
            to.arena.clone_from(&from.arena);
            to.pools.clone_from(&from.pools);
        };
        let run = |battle: &mut Battle, mut input: Rng| {
            for _ in 0..8 {
                battle.give_input(&mut input);
                battle.arena.tick(0.1, |_| {});
                battle.tick_gun(0.1, |_| {});
            }
            (battle.gun.counters(), battle.arena.health(battle.standing[0].target), input)
        };
        battle.gun.set_seed(seed);
        let allocated = during(|| {
            for _ in 0..4 {
                copy(&battle, &mut saved);
                let first = run(&mut battle, input.clone());
                copy(&saved, &mut battle);
                assert_eq!(run(&mut battle, input.clone()), first);
                input = first.2;
            }
        });
        assert_eq!(allocated, Allocated::default(), "seed {seed}");
    }
}

#[test]
fn timers_and_sheets_roll_back_without_allocating() {
    let bundle = super::game(&[]);
    let speed = bundle.find("speed").unwrap();
    let mut now = (Timers::new(4), StatSheet::new(&bundle, 4));
    let mut saved = now.clone();
    let allocated = during(|| {
        now.0.after(1.0, 7);
        now.1.set(1, speed, Modifier::new(1.0, 1.0), None).unwrap();
        saved.0.clone_from(&now.0);
        saved.1.clone_from(&now.1);
    });
    assert_eq!(
        (allocated, saved.0.snapshot(), saved.1.value(speed)),
        (Allocated::default(), now.0.snapshot(), Ok(6.0))
    );
}

#[test]
fn ammunition_can_be_set() {
    let mut gun = Fight::with_gun("magazine: (capacity: 9, reload: 1, reserve: 5)").gun;
    gun.set_loaded(2);
    gun.set_reserve(70);
    assert_eq!((gun.loaded(), gun.reserve()), (Some(2), Some(70)));
    gun.set_loaded(99);
    assert_eq!(gun.loaded(), Some(9));
    let mut endless = Fight::new(&[]).gun;
    endless.set_loaded(2);
    endless.set_reserve(2);
    assert_eq!((endless.loaded(), endless.reserve()), (None, None));
}

#[test]
fn an_arena_refuses_another_s_ids_and_its_copies_take_its_own() {
    let Fight { bundle, arena, target, mut rng, .. } = Fight::new(&[]);
    let mut other = Arena::new(&get(&bundle, "pve"), 4);
    let stranger = other.add(bundle.find("dummy").unwrap()).unwrap();
    assert_eq!(stranger.index(), target.index());
    let saved = serde_json::to_string(&arena.snapshot()).unwrap();
    let restored = Arena::restore(&bundle, &serde_json::from_str(&saved).unwrap()).unwrap();
    let punch = Hit::new(bundle.find("kinetic").unwrap(), 1.0);
    for mut arena in [arena.clone(), restored, arena] {
        assert!(arena.hit(stranger, &punch, &mut rng, |_| {}).is_err() && arena.set_health(stranger, 1.0).is_err());
        assert!(!arena.remove(stranger) && arena.health(stranger).is_none());
        assert_eq!(arena.health(target), Some(1000.0));
    }
    assert!(!other.remove(target) && other.remove(stranger));
}

/// It runs itself twice more, and each of those runs prints the first id of its first arena.
#[test]
fn the_first_arenas_of_two_processes_share_no_ids() {
    const IS_CHILD: &str = "FWC_PRINT_FIRST_TARGET_ID";
    if std::env::var_os(IS_CHILD).is_some() {
        let bundle = super::game(&[]);
        return println!("{:?}", Arena::new(&get(&bundle, "pve"), 1).add(bundle.find("dummy").unwrap()));
    }
    let first_id = || {
        let mut run = std::process::Command::new(std::env::current_exe().unwrap());
        let output = run.args(["the_first_arenas_of_two_processes", "--nocapture"]).env(IS_CHILD, "1").output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        text.lines().find(|line| line.contains("TargetId")).unwrap().to_owned()
    };
    assert_ne!(first_id(), first_id());
}

#[test]
fn arenas_with_one_identity_give_out_the_same_ids() {
    let bundle = super::game(&[]);
    let first = |identity| Arena::with_identity(&get(&bundle, "pve"), 1, identity).add(bundle.find("dummy").unwrap());
    assert_eq!(first(7), first(7));
    assert_ne!(first(7), first(8));
}
