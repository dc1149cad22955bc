//! A save restores under any later content, and loses only what the adjustments say.

use fwc_runtime::combat::{Arena, FrameClock, Look, Modifier, Pools, Ray, StatSheet, WeaponNumber, WeaponState};
use fwc_runtime::{Adjustment, Bundle, Change, Rng};
use fwc_tests::{bundle, get};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::random::{Author, Battle};
use super::{Fight, game, patch};

/// Through JSON and then postcard.
fn stored<T: Serialize + DeserializeOwned>(snapshot: T) -> T {
    let read: T = serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&read).unwrap()).unwrap()
}

fn restored(battle: &Battle, bundle: &Bundle) -> Battle {
    Battle {
        feel: get(bundle, "feel"),
        gun: WeaponState::restore(bundle, &stored(battle.gun.snapshot())).unwrap(),
        arena: Arena::restore(bundle, &stored(battle.arena.snapshot())).unwrap(),
        pools: Pools::restore(bundle, &stored(battle.pools.snapshot())).unwrap(),
        ..battle.clone()
    }
}

fn count(adjustments: &[Adjustment], kind: &str, change: Change) -> u64 {
    adjustments.iter().filter(|one| one.kind == kind && one.change == change).map(|one| one.count).sum()
}

fn listed(adjustments: &[Adjustment]) -> Vec<String> {
    adjustments.iter().map(ToString::to_string).collect()
}

#[test]
fn a_random_fight_restored_at_any_frame_goes_on_identically() {
    for seed in 0..super::cases(60) {
        let bundle = Author::game(seed);
        let (mut battle, mut input) = (Battle::new(&bundle), Rng::from_seed(seed));
        for _ in 0..8 {
            let mut copy = restored(&battle, &bundle);
            let losses = [copy.gun.adjustments(), copy.arena.adjustments(), copy.pools.adjustments()].concat();
            assert_eq!(losses, [], "seed {seed}");
            assert_eq!(copy.play(&mut input.clone(), 5), battle.play(&mut input, 5), "seed {seed}");
            assert_eq!((copy.gun.snapshot(), copy.arena.snapshot()), (battle.gun.snapshot(), battle.arena.snapshot()));
        }
    }
}

#[test]
fn a_random_patch_refuses_nothing_and_lists_all_that_it_takes() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..super::cases(120) {
        let (old, new) = (Author::game(seed), Author::patch(!seed));
        let (mut before, mut input) = (Battle::new(&old), Rng::from_seed(seed));
        before.play(&mut input, 3 + seed as u32 % 12);
        let mut after = restored(&before, &new);

        let (gun, lost) = (&after.gun, after.gun.adjustments());
        let has_own_reserve = |gun: &WeaponState| gun.weapon().magazine().is_some_and(|it| it.reserve.is_some());
        if has_own_reserve(&before.gun) && has_own_reserve(gun) {
            let rounds = |gun: &WeaponState| gun.loaded().unwrap() + gun.reserve().unwrap();
            assert_eq!(rounds(gun), rounds(&before.gun), "seed {seed}");
        }
        let dropped = before.gun.projectiles().len() - gun.projectiles().len();
        assert_eq!(dropped as u64, count(lost, "projectile", Change::Removed), "seed {seed}");
        assert_eq!((gun.aim_offset(), gun.counters()), (before.gun.aim_offset(), before.gun.counters()), "seed {seed}");

        let lost = after.arena.adjustments();
        let kept: Vec<_> = after.arena.targets().collect();
        assert_eq!(kept.len() as u64 + count(lost, "target", Change::Removed), 3);
        let (mut statuses, mut stacks, mut health) = (0, 0, 0);
        for &target in &kept {
            health += (before.arena.health(target).unwrap() - after.arena.health(target).unwrap()).ceil() as u64;
            for was in before.arena.statuses(target) {
                match new.find(old.id(was.status).unwrap()) {
                    Ok(status) => stacks += u64::from(was.stacks - after.arena.status(target, status).unwrap().stacks),
                    Err(_) => statuses += 1,
                }
            }
        }
        let told = [("status", Change::Removed), ("status", Change::Reduced), ("health", Change::Reduced)];
        assert_eq!([statuses, stacks, health], told.map(|(kind, change)| count(lost, kind, change)), "seed {seed}");
        let all = [gun.adjustments(), lost, after.pools.adjustments()].concat();
        seen.extend(all.iter().map(|one| (one.kind, one.change)));

        before.gun.retune(&new).unwrap();
        before.arena.retune(&new).unwrap();
        before.pools.retune(&new).unwrap();
        assert_eq!(before.arena.adjustments(), after.arena.adjustments());
        assert_eq!(before.play(&mut input.clone(), 10), after.play(&mut input, 10), "seed {seed}");
    }
    assert!(seen.len() >= 11, "{seen:?}");
}

#[test]
fn a_weapon_can_gain_lose_or_shrink_its_magazine() {
    let with = |capacity: u32| {
        game(&[&patch("weapons", "gun", &format!("magazine: (capacity: {capacity}, reload: 1, reserve: 5)"))])
    };
    let ammo = |gun: &WeaponState| (gun.loaded(), gun.reserve(), listed(gun.adjustments()));
    let mut gun = Fight::new(&[]).gun;
    gun.retune(&with(30)).unwrap();
    assert_eq!(ammo(&gun), (Some(30), Some(5), vec![]));
    gun.retune(&with(20)).unwrap();
    assert_eq!(ammo(&gun), (Some(20), Some(15), vec![r#"round "gun": moved (10)"#.into()]));

    let mut numbers = gun.numbers();
    numbers.set(WeaponNumber::Capacity, 12.0).unwrap();
    gun.set_numbers(numbers).unwrap();
    assert_eq!((gun.loaded(), gun.reserve()), (Some(12), Some(23)));
    gun.set_loaded(3);
    assert!(gun.reload());
    gun.retune(&game(&[])).unwrap();
    assert_eq!(ammo(&gun), (None, None, vec![r#"weapon number "capacity": removed (1)"#.into()]));
}

#[test]
fn a_removed_status_is_all_that_a_target_or_a_weapon_loses() {
    let mut fight = Fight::new(&[r#"statuses: { "stun": (duration: 5) }"#]);
    fight.gun.set_extra_statuses([fight.dose("stun"), fight.dose("burn")]).unwrap();
    fight.tap();
    fight.tick(0.0);
    let new = game(&[]);
    let arena = Arena::restore(&new, &fight.arena.snapshot()).unwrap();
    let gun = WeaponState::restore(&new, &fight.gun.snapshot()).unwrap();
    assert_eq!([listed(arena.adjustments()), listed(gun.adjustments())], [[r#"status "stun": removed (1)"#]; 2]);
    assert_eq!((arena.health(fight.target), arena.statuses(fight.target).len()), (Some(990.0), 1));
    assert_eq!(gun.extra_statuses().len(), 1);
}

#[test]
fn a_removed_weapon_restores_fires_nothing_and_comes_back_whole() {
    let old = game(&[
        r#"weapons: { "spare": (extends: "gun", fire_mode: Auto, magazine: (capacity: 9, reload: 1, reserve: 5)) }"#,
    ]);
    let mut spare = WeaponState::new(&get(&old, "spare"));
    spare.set_loaded(4);
    spare.set_trigger(true);

    let mut fight = Fight::new(&[]);
    fight.gun = WeaponState::restore(&fight.bundle, &stored(spare.snapshot())).unwrap();
    assert_eq!((fight.gun.is_removed(), fight.gun.weapon().id()), (true, "spare"));
    assert_eq!(listed(fight.gun.adjustments()), [r#"weapon "spare": removed (1)"#]);
    fight.gun.set_extra_statuses([fight.dose("burn")]).unwrap();
    fight.tap();
    fight.tick(1.0);
    let Fight { mut gun, mut arena, mut rng, .. } = fight;
    let fired = gun.fire_now(Look::default(), &mut |_: &Ray| None, &mut arena, &mut rng, |event| panic!("{event:?}"));
    assert_eq!((fired, gun.counters().shots), (Ok(false), 0));

    gun.retune(&old).unwrap();
    assert_eq!((gun.is_removed(), gun.snapshot(), gun.adjustments()), (false, spare.snapshot(), &[][..]));
}

#[test]
fn clocks_and_sheets_outlive_what_they_name() {
    let old = game(&[]);
    let new = bundle(r#"(feel_profiles: { "new": (time_scales: { "haste": 3 }) }, stats: { "armor": () })"#);
    let mut clock = FrameClock::new(&get(&old, "feel"));
    for name in ["wheel", "haste"] {
        clock.set_scale(clock.profile().time_scale(name).unwrap(), 1.0).unwrap();
    }
    let clock = FrameClock::restore(&new, &stored(clock.snapshot())).unwrap();
    assert_eq!(
        listed(clock.adjustments()),
        [r#"feel profile "feel": removed (1)"#, r#"time scale "wheel": removed (1)"#]
    );
    assert_eq!(clock.scale(), 3.0);

    let mut sheet = StatSheet::new(&old, 4);
    for stat in old.handles() {
        sheet.set(1, stat, Modifier::new(2.0, 1.0), None).unwrap();
    }
    let sheet = StatSheet::restore(&new, &stored(sheet.snapshot())).unwrap();
    assert_eq!(listed(sheet.adjustments()), [r#"stat "speed": removed (1)"#]);
    assert_eq!(sheet.value(new.find("armor").unwrap()), Ok(2.0));
}
