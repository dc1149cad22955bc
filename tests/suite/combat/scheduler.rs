//! Several weapons that share targets and pools give the same fight at any frame rate.

use fwc_runtime::Rng;
use fwc_runtime::combat::{Contact, Look, Ray, Shared, Weapon, WeaponEvent, WeaponScheduler, WeaponState};
use fwc_tests::allocations::{Allocated, during};
use fwc_tests::get;

use super::frame_rate::{BEAT, Steps, Story};
use super::random::{Author, Battle, LOOK, give_input, yard};
use super::{Fight, patch};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Way {
    Scheduled,
    ScheduledBeforeArena,
    WeaponByWeapon,
}

/// A battle in which every weapon but the submunition fires at the same targets, and draws on the same pools.
#[derive(Clone)]
struct Skirmish {
    battle: Battle,
    guns: Vec<WeaponState>,
    scheduler: WeaponScheduler,
}

impl Skirmish {
    fn new(seed: u64, other_guns: usize) -> Self {
        let bundle = Author::game_with_other_guns(seed, other_guns);
        let weapons = bundle.all::<Weapon>().filter(|weapon| weapon.id() != "child");
        let guns: Vec<_> = weapons.map(|weapon| WeaponState::new(&weapon)).collect();
        Self { battle: Battle::new(&bundle), scheduler: WeaponScheduler::new(guns.len()), guns }
    }

    /// `takes` says whether the game takes a turn or drops it.
    fn tick_guns(
        &mut self,
        dt: f64,
        way: Way,
        mut takes: impl FnMut() -> bool,
        mut on_event: impl FnMut(usize, WeaponEvent),
    ) {
        let Battle { feel, arena, pools, standing, rng, .. } = &mut self.battle;
        let (look, mut scene) = (Look::new(LOOK, 0.0, 0.0), yard(feel, standing));
        pools.tick(dt);
        if way == Way::WeaponByWeapon {
            for (index, gun) in self.guns.iter_mut().enumerate() {
                let shared = Shared::default().arena(arena).pools(pools);
                gun.tick_with(dt, look, &mut scene, shared, rng, |event| on_event(index, event)).unwrap();
            }
            return;
        }
        self.scheduler.begin_tick(dt, self.guns.len());
        while let Some(turn) = self.scheduler.next_turn() {
            let (index, shared) = (turn.index(), Shared::default().arena(arena).pools(pools));
            if takes() {
                self.guns[index]
                    .take_turn(turn, look, &mut scene, shared, rng, |event| on_event(index, event))
                    .unwrap();
            }
        }
    }

    /// The story, and whose each of its weapon events is.
    fn play(mut self, seed: u64, steps: Steps, way: Way) -> (Story, Vec<usize>) {
        let (mut story, mut owners) = (Story::default(), Vec::new());
        let (mut input, mut cuts, mut now) = (Rng::from_seed(seed), Rng::from_seed(!seed), 0);
        for beat in 1..=15 {
            self.guns.iter_mut().for_each(|gun| give_input(gun, &mut input));
            while now < beat * BEAT {
                let step = steps.next(&mut cuts).min(beat * BEAT - now);
                let dt = step as f64 / 1e6;
                if way != Way::ScheduledBeforeArena {
                    self.battle.arena.tick(dt, |event| story.hear_arena(event));
                }
                let hear = |index, event| {
                    owners.push(index);
                    story.hear_weapon(event, now);
                };
                self.tick_guns(dt, way, || true, hear);
                if way == Way::ScheduledBeforeArena {
                    self.battle.arena.tick(dt, |event| story.hear_arena(event));
                }
                now += step;
            }
            self.guns.iter().for_each(|gun| story.read_gun(gun));
        }
        (story.end(&mut self.battle.arena), owners)
    }
}

fn moment(event: &WeaponEvent) -> Option<f64> {
    match event {
        WeaponEvent::Shot(shot) => Some(shot.at),
        WeaponEvent::Impact(impact) => Some(impact.at),
        WeaponEvent::Blast(blast) => Some(blast.at),
        _ => None,
    }
}

#[test]
fn several_random_weapons_play_alike_to_the_bit_from_20_to_1000_ticks_a_second() {
    let (cases, mut order_matters) = (super::cases(30), 0);
    for seed in 0..cases {
        let skirmish = Skirmish::new(seed, 3);
        let wanted = skirmish.clone().play(seed, Steps::Even(1000), Way::Scheduled);
        assert!(wanted.0.weapon.iter().filter_map(moment).is_sorted(), "seed {seed}");
        for (steps, way) in [
            (Steps::Even(50_000), Way::Scheduled),
            (Steps::Even(16_667), Way::Scheduled),
            (Steps::Even(6944), Way::Scheduled),
            (Steps::Uneven, Way::Scheduled),
            (Steps::Uneven, Way::ScheduledBeforeArena),
        ] {
            let found = skirmish.clone().play(seed, steps, way);
            for (found, wanted) in found.0.weapon.iter().zip(&wanted.0.weapon) {
                assert_eq!(found, wanted, "seed {seed}, {steps:?}, {way:?}");
            }
            assert!(found == wanted, "seed {seed}, {steps:?}, {way:?}");
        }
        let unordered = skirmish.play(seed, Steps::Even(50_000), Way::WeaponByWeapon);
        order_matters += u64::from(unordered.0.health != wanted.0.health);
    }
    assert!(order_matters > cases / 4, "the order changed the outcome of only {order_matters} fights");
}

#[test]
fn a_lone_weapon_plays_as_it_does_with_no_scheduler() {
    for seed in 0..super::cases(30) {
        let play = |way| Skirmish::new(seed, 0).play(seed, Steps::Uneven, way);
        assert!(play(Way::Scheduled) == play(Way::WeaponByWeapon), "seed {seed}");
    }
}

#[test]
fn the_earlier_shot_of_a_tick_gets_the_kill() {
    let Fight { bundle, mut arena, target, mut rng, .. } = Fight::new(&[
        &patch("weapons", "gun", "wind_up: 0.04"),
        r#"weapons: { "quick": (extends: "gun", wind_up: 0.01) }"#,
    ]);
    arena.set_health(target, 1.0).unwrap();
    let mut guns = ["gun", "quick"].map(|id| WeaponState::new(&get(&bundle, id)));
    guns.iter_mut().for_each(|gun| gun.set_trigger(true));
    let mut scheduler = WeaponScheduler::new(2);
    arena.tick(0.05, |_| {});
    scheduler.begin_tick(0.05, 2);
    while let Some(turn) = scheduler.next_turn() {
        let (mut scene, shared) = (|_: &Ray| Some(Contact::target(1.0, target)), Shared::default().arena(&mut arena));
        guns[turn.index()].take_turn(turn, Look::default(), &mut scene, shared, &mut rng, |_| {}).unwrap();
    }
    assert_eq!(guns.map(|gun| (gun.counters().hits, gun.counters().kills)), [(1, 0), (1, 1)]);
}

#[test]
fn dropped_turns_leave_weapons_whole_and_no_turn_allocates() {
    for seed in 0..super::cases(20) {
        let (mut skirmish, mut input) = (Skirmish::new(seed, 2), Rng::from_seed(seed));
        let mut ended = Vec::with_capacity(10_000);
        for _ in 0..30 {
            skirmish.guns.iter_mut().for_each(|gun| give_input(gun, &mut input));
            let allocated = during(|| {
                skirmish.battle.arena.tick(0.05, |_| {});
                let hear = |index, event| match event {
                    WeaponEvent::Expired(projectile) => ended.push((index, projectile.id)),
                    WeaponEvent::Impact(impact) => ended.extend(impact.projectile.map(|id| (index, id))),
                    _ => {}
                };
                skirmish.tick_guns(0.05, Way::Scheduled, || input.below(12) > 0, hear);
            });
            assert_eq!(allocated, Allocated::default(), "seed {seed}");
            for gun in &skirmish.guns {
                WeaponState::restore(gun.weapon().bundle(), &gun.snapshot()).unwrap();
            }
        }
        ended.sort_unstable();
        assert!(ended.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}: a projectile ended twice");
    }
}
