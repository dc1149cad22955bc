//! A 600 rpm automatic hitscan weapon at 60 Hz, held down through its reloads, with bloom, a recoil
//! pattern and falloff. Every pellet hits a target on a wall 50 m away.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::hint::black_box;

use fwc_runtime::Rng;
use fwc_runtime::combat::{Contact, Look, Ray, WeaponEvent, WeaponState};
use fwc_tests::get;
use fwc_tests::timing::compare;
use glam::DVec3;

use super::{Enemy, Game, enemies};

const TICKS: usize = 20_000;
const WALL: f64 = 50.0;

pub fn run() {
    let (mut game, mut enemies) = (Game::new(), enemies());
    let (rifle, target) = (get(&game.bundle, "rifle"), game.targets[1]);
    // A frame's time, yaw and pitch are not known when the game is compiled.
    let frames = vec![(1.0 / 60.0, 0.1, 0.02); 100];
    let frames = || (0..TICKS / 100).flat_map(|_| black_box(&frames));

    let ours = || {
        let (mut gun, mut rng, mut total) = (black_box(WeaponState::new(&rifle)), Rng::from_seed(3), 0.0);
        let mut wall = |ray: &Ray| Some(Contact::target(WALL / ray.direction[2], target));
        gun.set_trigger(black_box(true));
        for &(dt, yaw, pitch) in frames() {
            let count = |event| {
                if let WeaponEvent::Impact(impact) = event {
                    total += impact.hit.map_or(0.0, |hit| hit.damage);
                }
            };
            black_box(&mut gun)
                .tick(dt, Look::new([0.0; 3], yaw, pitch), &mut wall, &mut game.arena, &mut rng, count)
                .unwrap();
        }
        (gun.counters().shots, rng, total)
    };
    let baseline = || {
        let (mut rng, mut total) = (Rng::from_seed(3), 0.0);
        let mut gun = black_box(Rifle::new(rng.next_u64()));
        gun.held = black_box(true);
        for &(dt, yaw, pitch) in frames() {
            total += black_box(&mut gun).tick(dt, yaw, pitch, &mut enemies[1]);
        }
        (gun.shots, rng, total)
    };
    let (ours, baseline) = compare("weapon_tick", 2000, TICKS, ours, baseline);
    assert_eq!((ours.0, ours.1), (baseline.0, baseline.1));
    assert!((ours.2 / baseline.2 - 1.0).abs() < 1e-9, "{} damage against {}", ours.2, baseline.2);
}

/// Times are microseconds and angles are radians.
struct Rifle {
    held: bool,
    seed: u64,
    crits: Rng,
    wait: u64,
    loaded: u32,
    since_shot: u64,
    /// These two are as the latest shot left them.
    bloom: f64,
    aim: [f64; 2],
    index: usize,
    shots: u64,
}

const INTERVAL: u64 = 100_000;
const BASE_CONE: f64 = 0.25f64.to_radians();

fn sequence(seed: u64, shot: u64) -> Rng {
    Rng::from_seed(Rng::from_seed(seed.wrapping_add(shot)).next_u64())
}

impl Rifle {
    fn new(seed: u64) -> Self {
        Self {
            held: false,
            seed,
            crits: sequence(seed, 0),
            wait: 0,
            loaded: 30,
            since_shot: 1 << 40,
            bloom: BASE_CONE,
            aim: [0.0; 2],
            index: 0,
            shots: 0,
        }
    }

    /// Returns the damage dealt.
    #[inline(always)]
    fn tick(&mut self, dt: f64, yaw: f64, pitch: f64, enemy: &mut Enemy) -> f64 {
        let mut left = u64::from((dt * 1e6 + 0.5) as u32);
        let mut damage = 0.0;
        while self.held && self.wait <= left {
            left -= self.wait;
            self.since_shot += self.wait;
            damage += self.shoot(yaw, pitch, enemy);
            self.wait = INTERVAL;
            if self.loaded == 0 {
                (self.loaded, self.wait) = (30, 1_800_000);
            }
        }
        self.wait = self.wait.saturating_sub(left);
        self.since_shot += left;
        damage
    }

    #[inline(always)]
    fn shoot(&mut self, yaw: f64, pitch: f64, enemy: &mut Enemy) -> f64 {
        if self.since_shot >= 120_000 {
            let seconds = (self.since_shot - 120_000) as f64 * 1e-6;
            let step = 35f64.to_radians() * seconds;
            self.aim = self.aim.map(|angle| if angle.abs() > step { angle - step.copysign(angle) } else { 0.0 });
            if self.aim == [0.0; 2] {
                self.index = 0;
            }
            self.bloom = BASE_CONE.max(self.bloom - 4f64.to_radians() * seconds);
        }
        let mut rng = sequence(self.seed, self.shots + 1);
        const PATTERN: [[f64; 2]; 3] = [
            [0.45f64.to_radians(), 0.0],
            [0.5f64.to_radians(), -0.1f64.to_radians()],
            [0.55f64.to_radians(), 0.1f64.to_radians()],
        ];
        let (sin_yaw, cos_yaw) = libm::sincos(yaw + self.aim[1]);
        let (sin_pitch, cos_pitch) = libm::sincos((pitch + self.aim[0]).clamp(-0.98 * FRAC_PI_2, 0.98 * FRAC_PI_2));
        let axis = DVec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch);
        let cos_tilt = 1.0 - rng.unit() * (1.0 - libm::cos(self.bloom));
        let (sin_turn, cos_turn) = libm::sincos(TAU * rng.unit());
        let right = DVec3::new(axis.z, 0.0, -axis.x).normalize();
        let aside = (right * cos_turn + axis.cross(right) * sin_turn) * (1.0 - cos_tilt * cos_tilt).sqrt();
        let distance = WALL / (axis * cos_tilt + aside).normalize().z;

        let kick = PATTERN[self.index.min(2)];
        self.aim = [self.aim[0] + kick[0], self.aim[1] + kick[1]];
        self.bloom = 2f64.to_radians().min(self.bloom + 0.125f64.to_radians());
        (self.index, self.since_shot, self.loaded, self.shots) = (self.index + 1, 0, self.loaded - 1, self.shots + 1);
        if distance > 120.0 {
            return 0.0;
        }
        let falloff = 1.0 - 0.5 * ((distance - 30.0) * (1.0 / 50.0)).clamp(0.0, 1.0);
        enemy.hit(0, 0, 20.0 * falloff, &mut self.crits)
    }
}
