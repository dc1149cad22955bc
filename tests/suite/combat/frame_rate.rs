//! The same input gives the same fight at any frame rate.

use fwc_runtime::Rng;
use fwc_runtime::combat::{Arena, ArenaEvent, Blow, Look, Pools, Shared, WeaponEvent, WeaponState};

use super::random::{Author, Battle, LOOK, yard};
use super::{Fight, assert_near, patch};

/// Microseconds between changes of input.
pub const BEAT: u64 = 100_000;
const RATES: [f64; 6] = [20.0, 30.0, 60.0, 144.0, 240.0, 1000.0];

/// How a beat is cut into ticks.
#[derive(Debug, Clone, Copy)]
pub enum Steps {
    Even(u64),
    Uneven,
}

impl Steps {
    pub fn next(self, cuts: &mut Rng) -> u64 {
        match self {
            Self::Even(step) => step,
            Self::Uneven => 1 + cuts.below(50_000),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Order {
    ArenaFirst,
    WeaponFirst,
    /// The weapon ticks with no arena, and the game deals its blows.
    Dealt,
}

#[derive(Debug, Default, PartialEq)]
pub struct Story {
    /// Each `at` is from the start of the fight.
    pub weapon: Vec<WeaponEvent>,
    /// For each target.
    statuses: [Vec<ArenaEvent>; 3],
    /// Climb, cone, sights and ammunition after each beat.
    readings: Vec<([f64; 4], Option<u32>, Option<u32>)>,
    pub health: Vec<[Option<f64>; 2]>,
}

impl Story {
    pub fn hear_weapon(&mut self, mut event: WeaponEvent, tick_start: u64) {
        let from_start = |at: &mut f64| *at = (tick_start + (*at * 1e6).round() as u64) as f64;
        match &mut event {
            WeaponEvent::Shot(shot) => from_start(&mut shot.at),
            WeaponEvent::Blast(blast) => from_start(&mut blast.at),
            WeaponEvent::Impact(impact) => {
                from_start(&mut impact.at);
                impact.blow.iter_mut().for_each(|blow| from_start(&mut blow.at));
            }
            _ => {}
        }
        self.weapon.push(event);
    }

    pub fn hear_arena(&mut self, event: ArenaEvent) {
        let target = match event {
            ArenaEvent::Pulse(pulse) => pulse.target,
            ArenaEvent::StatPulse { target, .. } | ArenaEvent::Expired { target, .. } => target,
            other => panic!("a tick told of {other:?}"),
        };
        self.statuses[target.index()].push(event);
    }

    pub fn read_gun(&mut self, gun: &WeaponState) {
        let handling = [gun.aim_offset().pitch, gun.camera_offset().pitch, gun.cone(), gun.ads_progress()];
        self.readings.push((handling, gun.loaded(), gun.reserve()));
    }

    pub fn end(mut self, arena: &mut Arena) -> Self {
        arena.tick(0.0, |event| self.hear_arena(event));
        self.health = arena.targets().map(|one| [arena.health(one), arena.shield(one)]).collect();
        self
    }
}

fn tick_and_deal(battle: &mut Battle, dt: f64, mut on_event: impl FnMut(WeaponEvent)) {
    let Battle { feel, gun, arena, pools, standing, rng } = battle;
    let mut events = Vec::new();
    Pools::tick(pools, dt);
    let (look, shared) = (Look::new(LOOK, 0.0, 0.0), Shared::default().pools(pools));
    gun.tick_with(dt, look, &mut yard(feel, standing), shared, rng, |event| events.push(event)).unwrap();
    for mut event in events {
        let mut afterwards = Vec::new();
        if let WeaponEvent::Impact(impact) = &mut event
            && let Some(blow @ Blow { target: Some(target), .. }) = impact.blow
        {
            assert_eq!(impact.hit, None);
            impact.hit =
                Some(gun.deal(&blow, target, arena, |event| afterwards.push(WeaponEvent::Arena(event))).unwrap());
        }
        [event].into_iter().chain(afterwards).for_each(&mut on_event);
    }
}

fn play(mut battle: Battle, seed: u64, steps: Steps, order: Order) -> Story {
    let (mut story, mut input, mut cuts) = (Story::default(), Rng::from_seed(seed), Rng::from_seed(!seed));
    let mut now = 0;
    for beat in 1..=25 {
        battle.give_input(&mut input);
        while now < beat * BEAT {
            let step = steps.next(&mut cuts).min(beat * BEAT - now);
            let dt = step as f64 / 1e6;
            if order == Order::ArenaFirst {
                battle.arena.tick(dt, |event| story.hear_arena(event));
            }
            match order {
                Order::Dealt => tick_and_deal(&mut battle, dt, |event| story.hear_weapon(event, now)),
                _ => battle.tick_gun(dt, |event| story.hear_weapon(event, now)),
            }
            if order != Order::ArenaFirst {
                battle.arena.tick(dt, |event| story.hear_arena(event));
            }
            now += step;
        }
        story.read_gun(&battle.gun);
    }
    story.end(&mut battle.arena)
}

#[test]
fn random_weapons_and_statuses_play_alike_to_the_bit_from_20_to_1000_ticks_a_second() {
    let (mut hits, mut pulses) = (0, 0);
    for seed in 0..super::cases(60) {
        let battle = Battle::new(&Author::game(seed));
        let wanted = play(battle.clone(), seed, Steps::Even(1000), Order::ArenaFirst);
        for (steps, order) in [
            (Steps::Even(50_000), Order::ArenaFirst),
            (Steps::Even(16_667), Order::ArenaFirst),
            (Steps::Even(6944), Order::ArenaFirst),
            (Steps::Uneven, Order::ArenaFirst),
            (Steps::Uneven, Order::WeaponFirst),
            (Steps::Uneven, Order::Dealt),
        ] {
            let found = play(battle.clone(), seed, steps, order);
            for (found, wanted) in found.weapon.iter().zip(&wanted.weapon) {
                assert_eq!(found, wanted, "seed {seed}, {steps:?}, {order:?}");
            }
            assert!(found == wanted, "seed {seed}, {steps:?}, {order:?}");
        }
        assert!(!wanted.weapon.contains(&WeaponEvent::Dropped));
        hits +=
            wanted.weapon.iter().filter(|event| matches!(event, WeaponEvent::Impact(one) if one.hit.is_some())).count();
        pulses += wanted.statuses.iter().map(Vec::len).sum::<usize>();
    }
    assert!(hits > 1000 && pulses > 1000, "{hits} hits and {pulses} pulses");
}

/// Fires for `seconds` at each rate, with a new press in every frame.
fn at_each_rate(gun: &str, seconds: f64) -> [Fight; 6] {
    let fresh = Fight::new(&[&patch("weapons", "gun", gun), &patch("targets", "dummy", "health: 1000000")]);
    RATES.map(|rate| {
        let mut fight = fresh.clone();
        for _ in 0..(seconds * rate) as u32 {
            fight.gun.set_trigger(false);
            fight.gun.set_trigger(true);
            fight.wait(1.0 / rate);
            fight.tick_at(1.0 / rate, 1000.0);
        }
        fight
    })
}

#[test]
fn a_rifle_climbs_as_far_at_every_rate() {
    // At 550 a minute, each gap recovers for 9.091 ms, which is 0.27273 degrees.
    for (rate, climb) in [(600, 16.35 * 0.7), (550, 16.35 * 0.7 - 29.0 * 0.27273)] {
        let gun = format!(
            "rounds_per_minute: {rate}, magazine: (capacity: 30, reload: 9), handling: (recoil: (
                pattern: [(0.45, 0), (0.5, -0.1), (0.55, 0.1)], camera_share: 0.3, recover_rate: 30,
            ))"
        );
        let fresh = Fight::with_gun(&gun);
        for rate in RATES {
            let mut fight = fresh.clone();
            fight.gun.set_trigger(true);
            let events: Vec<_> = (0..(4.0 * rate) as u32).flat_map(|_| fight.tick(1.0 / rate)).collect();
            let last = super::shots(&events)[29];
            assert_near(last.direction[1].asin().to_degrees() + 0.55 * 0.7, climb);
        }
    }
}

#[test]
fn shots_a_minute_do_not_depend_on_the_rate() {
    for (gun, seconds, shots) in [
        ("fire_mode: Single, rounds_per_minute: 120, magazine: (capacity: 1, reload: 0.55)", 60.0, 110),
        ("rounds_per_minute: 10000", 5.0, 834),
        ("rounds_per_minute: 700", 20.0, 234),
        ("magazine: (capacity: 30, reload: 1.8)", 19.0, 123),
        ("rounds_per_minute: 900, fire_mode: Burst(count: 3, pause: 0.22)", 20.0, 144),
    ] {
        for fight in at_each_rate(gun, seconds) {
            assert!(fight.gun.counters().shots.abs_diff(shots) <= 1, "{gun}: {:?}", fight.gun.counters());
        }
    }
}

#[test]
fn no_pellet_is_dropped_unless_the_author_sets_a_limit() {
    let flak = |limit: &str| {
        format!(
            "rounds_per_minute: 300, pellets: 12, delivery: Projectile(speed: 40, lifetime: 3, step: 0.05, {limit})"
        )
    };
    for fight in at_each_rate(&flak(""), 4.1) {
        assert_eq!((fight.gun.counters().pellets, fight.gun.counters().dropped), (252, 0));
    }
    for fight in at_each_rate(&flak("max_in_flight: 32"), 4.1) {
        assert_eq!(fight.gun.counters().dropped, 252 - 64);
    }
}

#[test]
fn a_debuff_that_ends_inside_a_tick_helps_only_the_pulses_before_it() {
    let mut fight = Fight::new(&[
        r#"statuses: { "burn": (patch: true, effect: Damage("kinetic")), "shred": (patch: true, duration: 1.5, magnitude: -100) }"#,
        &patch("targets", "dummy", "armor: 100"),
    ]);
    for order in [["burn", "shred"], ["shred", "burn"]] {
        order.into_iter().for_each(|status| _ = fight.apply(status));
        let damage = fight.wait(3.0).into_iter().filter_map(|event| match event {
            ArenaEvent::Pulse(pulse) => Some(pulse.damage),
            _ => None,
        });
        assert_eq!(damage.collect::<Vec<_>>(), [4.0, 2.0, 2.0]);
    }
}
