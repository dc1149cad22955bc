//! `damage_hit` and `weapon_tick`, each against the same rule coded directly with its numbers in
//! constants. Both sides draw from the same generator, and must end with the same totals.

mod damage_hit;
mod weapon_tick;

use std::hint::black_box;

use fwc_runtime::combat::{Arena, TargetId, Zone};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::timing::is_wanted;
use fwc_tests::{bundle, get};

pub fn run() {
    if is_wanted("damage_hit") {
        damage_hit::run();
    }
    if is_wanted("weapon_tick") {
        weapon_tick::run();
    }
}

const CONTENT: &str = r#"(
    resistance_classes: { "flesh": (), "plate": (), "shield": () },
    damage_types: { "kinetic": (), "fire": (bypass_armor: true), "shock": (), "acid": () },
    damage_tables: { "pve": (multipliers: {
        "kinetic": { "shield": 0.7 },
        "fire": { "flesh": 1.5, "plate": 0.5, "shield": 0.5 },
        "shock": { "shield": 2 },
        "acid": { "flesh": 0.8, "plate": 1.75, "shield": 0.5 },
    }) },
    hit_zones: { "humanoid": (default_zone: "body", crit_chance: 0.1, zones: {
        "body": (), "head": (multiplier: 2, crit_chance: 0.15, crit_multiplier: 3), "limb": (multiplier: 0.75),
    }) },
    targets: {
        "flesh": (resistance: "flesh", health: 1e9, hit_zones: "humanoid"),
        "plate": (extends: "flesh", resistance: "plate"),
        "shield": (extends: "flesh", resistance: "shield"),
    },
    weapons: { "rifle": (
        rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 120), damage: (type: "kinetic", base: 20),
        magazine: (capacity: 30, reload: 1.8), falloff: (start: 30, end: 80, end_scale: 0.5),
        handling: (
            spread: (base: 0.25, per_shot: 0.125, max: 2, recover_rate: 4, recover_delay: 0.12),
            recoil: (pattern: [(0.45, 0), (0.5, -0.1), (0.55, 0.1)], recover_rate: 35, recover_delay: 0.12),
        ),
    ) },
)"#;

const TARGETS: usize = 64;
const TYPES: [&str; 4] = ["kinetic", "fire", "shock", "acid"];
const CLASSES: [&str; 3] = ["flesh", "plate", "shield"];
const ZONES: [&str; 3] = ["body", "head", "limb"];

fn armor_of(target: usize) -> f64 {
    (target * 37 % 300) as f64
}

struct Game {
    bundle: Bundle,
    arena: Arena,
    targets: [TargetId; TARGETS],
    zones: [Zone; 3],
}

impl Game {
    fn new() -> Self {
        let bundle = bundle(CONTENT);
        let mut arena = Arena::new(&get(&bundle, "pve"), TARGETS);
        let targets = std::array::from_fn(|index| {
            let target = arena.add(bundle.find(CLASSES[index % 3]).unwrap()).unwrap();
            arena.set_armor(target, armor_of(index)).unwrap();
            target
        });
        let zones = ZONES.map(|name| get::<fwc_runtime::combat::HitZones>(&bundle, "humanoid").zone(name).unwrap());
        Self { bundle, arena, targets, zones }
    }
}

/// The baseline's target.
struct Enemy {
    class: usize,
    /// The share that its armour stops.
    mitigation: f64,
    health: f64,
}

fn enemies() -> [Enemy; TARGETS] {
    black_box(std::array::from_fn(|index| {
        let armor = armor_of(index);
        Enemy { class: index % 3, mitigation: (armor / (armor + 100.0)).min(0.9), health: 1e9 }
    }))
}

impl Enemy {
    /// Returns the damage dealt.
    #[inline(always)]
    fn hit(&mut self, damage_type: usize, zone: usize, base: f64, rng: &mut Rng) -> f64 {
        const MULTIPLIERS: [[f64; 3]; 4] = [[1.0, 1.0, 0.7], [1.5, 0.5, 0.5], [1.0, 1.0, 2.0], [0.8, 1.75, 0.5]];
        const ARMOR_COUNTS: [f64; 4] = [1.0, 0.0, 1.0, 1.0];
        const CRIT_CHANCES: [f64; 3] = [0.1, 0.25, 0.1];
        const ZONE_MULTIPLIERS: [[f64; 2]; 3] = [[1.0, 2.0], [2.0, 3.0], [0.75, 2.0]];
        let crit = rng.unit() < CRIT_CHANCES[zone];
        let mitigation = self.mitigation * ARMOR_COUNTS[damage_type];
        let net = MULTIPLIERS[damage_type][self.class] * (1.0 - mitigation);
        let damage = base * ZONE_MULTIPLIERS[zone][usize::from(crit)] * net;
        self.health = (self.health - damage).max(0.0);
        damage
    }
}
