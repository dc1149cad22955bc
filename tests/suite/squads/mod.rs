//! Tests of squads and cover.

mod choice;
mod cover;
mod fight;
mod fire;
mod knowledge;
mod manual;
mod mistakes;
mod saves;

use fwc_runtime::Bundle;
use fwc_runtime::combat::{BodyId, Shot, WeaponEvent};
use fwc_runtime::squads::{Cover, Enemy, SquadEvent, SquadState, Surroundings};
use fwc_tests::yard::Yard;
use fwc_tests::{bundle, get};

const FRAME: f64 = 0.05;

const WEAPONS: &str = r#"
    damage_types: { "kinetic": () },
    weapons: {
        "rifle": (
            rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 120), damage: (type: "kinetic", base: 10),
            magazine: (capacity: 30, reload: 1.8), handling: (spread: (base: 2)),
        ),
        "laser": (extends: "rifle", handling: None, magazine: None),
        "pistol": (extends: "laser", fire_mode: Single),
        "carbine": (extends: "laser", fire_mode: Burst(count: 3, pause: 0.1)),
        "bow": (extends: "laser", fire_mode: Charge(time: 0.25, damage_scale: 2)),
        "torch": (extends: "laser", delivery: Beam(max_range: 50), wind_up: 0.13),
        "mortar": (extends: "pistol", delivery: Projectile(speed: 15, lifetime: 4, gravity: 9.81)),
    },"#;

/// Content with one squad, "squad", that has these fields.
fn with_squad(fields: &str) -> Bundle {
    bundle(&format!(r#"({WEAPONS} squads: {{ "squad": ({fields}) }})"#))
}

fn muster(bundle: &Bundle, seed: u64, positions: &[[f64; 3]]) -> SquadState {
    let mut squad = SquadState::new(&get(bundle, "squad"), None, seed);
    for (tag, position) in (0..).zip(positions) {
        squad.add(tag, *position).unwrap();
    }
    squad
}

fn enemy(tag: u64, x: f64, z: f64) -> Enemy {
    Enemy::new(BodyId::Tag(tag), [x, 1.5, z])
}

/// One squad in a yard.
#[derive(Clone)]
struct Drill {
    squad: SquadState,
    yard: Yard,
    cover: Cover,
    time: f64,
    /// Each with its time and who fired it.
    shots: Vec<(f64, usize, Shot)>,
}

impl Drill {
    fn new(squad: SquadState, yard: Yard) -> Self {
        Self { squad, cover: yard.cover(), yard, time: 0.0, shots: Vec::new() }
    }

    /// One tick, in which nobody is walked.
    fn tick(&mut self, dt: f64, enemies: &[Enemy]) -> Vec<SquadEvent> {
        let mut events = Vec::new();
        self.squad
            .tick(dt, Surroundings::new(&self.cover, enemies), &mut self.yard, |event| events.push(event))
            .unwrap();
        for event in &events {
            if let SquadEvent::Weapon { member, event: WeaponEvent::Shot(shot), .. } = *event {
                self.shots.push((self.time + shot.at, member, shot));
            }
        }
        self.time += dt;
        events
    }

    fn play(&mut self, seconds: f64, enemies: &[Enemy]) {
        for _ in 0..(seconds / FRAME).round() as usize {
            self.yard.walk(&mut self.squad, FRAME);
            self.tick(FRAME, enemies);
        }
    }
}
