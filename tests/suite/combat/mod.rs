//! Damage, statuses, weapons, time and aim.

mod aim;
mod allocations;
mod attacks;
mod damage;
mod duel_oracle;
mod duels;
mod first_saves;
mod frame_rate;
mod handling;
mod interceptors;
mod mistakes;
mod network;
mod patches;
mod projectiles;
mod properties;
mod random;
mod rounds;
mod sample;
mod saves;
mod scheduler;
mod shields;
mod stats;
mod statuses;
mod time;
mod weapons;

use fwc_runtime::combat::{
    Application, Arena, ArenaEvent, Contact, Dose, Hit, HitReport, Impact, Look, Ray, Scene, Shot, TargetId,
    WeaponEvent, WeaponState,
};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{built, compile_files, get};

/// What every test starts from.
const BASE: &str = r#"(
    resistance_classes: { "flesh": (), "plate": () },
    damage_types: { "kinetic": (), "fire": (bypass_armor: true), "mending": (heals: true) },
    damage_tables: { "pve": (multipliers: { "fire": { "flesh": 1.5 }, "mending": { "plate": 0.5 } }) },
    stats: { "armor": (), "speed": (base: 5, min: 1, max: 12) },
    hit_zones: { "humanoid": (default_zone: "body", zones: { "body": (), "head": (multiplier: 2, crit_multiplier: 3) }) },
    statuses: {
        "burn": (duration: 3, interval: 1, effect: Damage("fire"), magnitude: 4),
        "shred": (duration: 2, stacking: Stack(max: 3), effect: Stat("armor"), magnitude: -25),
    },
    targets: {
        "dummy": (resistance: "flesh", health: 1000, hit_zones: "humanoid"),
        "knight": (extends: "dummy", resistance: "plate", armor: 100),
    },
    weapons: { "gun": (
        rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 100), damage: (type: "kinetic", base: 10),
    ) },
    feel_profiles: { "feel": (time_scales: { "wheel": 0.2, "haste": 2 }) },
)"#;

const FRAME: f64 = 1.0 / 60.0;

/// How many seeds a property test tries. `FWC_COMBAT_CASES` asks for a longer run.
fn cases(usual: u64) -> u64 {
    std::env::var("FWC_COMBAT_CASES").map_or(usual, |count| count.parse().unwrap())
}

/// The base with overlays, each of which is the inside of a RON file.
fn game(overlays: &[&str]) -> Bundle {
    let overlays =
        overlays.iter().enumerate().map(|(index, kinds)| (format!("mod{index}/a.ron"), format!("({kinds})")));
    let files: Vec<_> = [("content/base.ron".into(), BASE.into())].into_iter().chain(overlays).collect();
    built(&compile_files(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>()))
}

/// An overlay that changes fields of one definition.
fn patch(kind: &str, id: &str, fields: &str) -> String {
    format!("{kind}: {{ {id:?}: (patch: true, {fields}) }}")
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-9 * wanted.abs().max(1.0), "found {found}, wanted {wanted}");
}

/// "gun" and one "dummy".
#[derive(Clone)]
struct Fight {
    bundle: Bundle,
    arena: Arena,
    target: TargetId,
    gun: WeaponState,
    rng: Rng,
}

impl Fight {
    fn new(overlays: &[&str]) -> Self {
        let bundle = game(overlays);
        let mut arena = Arena::new(&get(&bundle, "pve"), 4);
        let target = arena.add(bundle.find("dummy").unwrap()).unwrap();
        Self { gun: WeaponState::new(&get(&bundle, "gun")), bundle, arena, target, rng: Rng::from_seed(7) }
    }

    fn with_gun(fields: &str) -> Self {
        Self::new(&[&patch("weapons", "gun", fields)])
    }

    fn with_target(fields: &str) -> Self {
        Self::new(&[&patch("targets", "dummy", fields)])
    }

    fn health(&self) -> f64 {
        self.arena.health(self.target).unwrap()
    }

    fn blow(&self, damage_type: &str, base: f64) -> Hit<'static> {
        Hit::new(self.bundle.find(damage_type).unwrap(), base)
    }

    fn land(&mut self, hit: &Hit) -> (HitReport, Vec<ArenaEvent>) {
        let mut events = Vec::new();
        (self.arena.hit(self.target, hit, &mut self.rng, |event| events.push(event)).unwrap(), events)
    }

    fn hit(&mut self, damage_type: &str, base: f64) -> HitReport {
        self.land(&self.blow(damage_type, base)).0
    }

    fn dose(&self, status: &str) -> Dose {
        Dose::new(self.bundle.find(status).unwrap())
    }

    fn give(&mut self, dose: Dose, source: Option<u64>) -> Application {
        self.arena.apply(self.target, dose, source, &mut self.rng).unwrap()
    }

    fn apply(&mut self, status: &str) -> Application {
        self.give(self.dose(status), None)
    }

    /// Lets time pass in the arena alone.
    fn wait(&mut self, dt: f64) -> Vec<ArenaEvent> {
        let mut events = Vec::new();
        self.arena.tick(dt, |event| events.push(event));
        events
    }

    /// Ticks the weapon alone.
    fn tick_in(&mut self, dt: f64, look: Look, scene: &mut impl Scene) -> Vec<WeaponEvent> {
        let mut events = Vec::new();
        self.gun.tick(dt, look, scene, &mut self.arena, &mut self.rng, |event| events.push(event)).unwrap();
        events
    }

    /// Ticks the weapon, with the target as a wall across z = `distance`.
    fn tick_at(&mut self, dt: f64, distance: f64) -> Vec<WeaponEvent> {
        let target = self.target;
        let mut wall = |ray: &Ray| {
            let along = (distance - ray.origin[2]) / ray.direction[2];
            (along >= 0.0).then(|| Contact::target(along, target))
        };
        self.tick_in(dt, Look::default(), &mut wall)
    }

    fn tick(&mut self, dt: f64) -> Vec<WeaponEvent> {
        self.tick_at(dt, 10.0)
    }

    fn tap(&mut self) {
        self.gun.set_trigger(true);
        self.gun.set_trigger(false);
    }

    /// The tick of each shot, from 0.
    fn shot_ticks(&mut self, dt: f64, ticks: usize) -> Vec<usize> {
        (0..ticks).flat_map(|tick| vec![tick; shots(&self.tick(dt)).len()]).collect()
    }
}

fn shots(events: &[WeaponEvent]) -> Vec<Shot> {
    events.iter().filter_map(|event| if let WeaponEvent::Shot(shot) = event { Some(*shot) } else { None }).collect()
}

fn impacts(events: &[WeaponEvent]) -> Vec<Impact> {
    events.iter().filter_map(|event| if let WeaponEvent::Impact(one) = event { Some(*one) } else { None }).collect()
}
