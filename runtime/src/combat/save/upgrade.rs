//! Version 1's saves in version 2's layout. What they hold is checked as they are restored.

use super::{v1, v2};
use crate::save::Version;

impl From<v1::WeaponSnapshot> for v2::WeaponSnapshot {
    fn from(old: v1::WeaponSnapshot) -> Self {
        let mechanism = v2::Mechanism {
            held: old.mechanism.held,
            pull: old.mechanism.pull,
            refusal_told: old.mechanism.dry_pull_told,
            burst_left: old.mechanism.burst_left,
            wait: old.mechanism.pause.saturating_add(old.interval.saturating_sub(old.mechanism.clock)),
            recovery: 0,
            since_shot: old.handling.since_shot,
            action: v2::Action::Idle,
            elapsed: 0,
            charge: 0.0,
            strike: None,
            loaded: old.mechanism.loaded,
            reserve: old.mechanism.reserve,
            reload: old.mechanism.reload,
            progress: old.mechanism.progress,
        };
        let handling = v2::Handling {
            stance: old.handling.stance,
            ads_progress: old.handling.ads_progress,
            since_sights: 0,
            aim: old.handling.aim,
            camera: old.handling.camera,
            bloom: old.handling.bloom,
            since_shot: old.handling.since_shot,
            settled_at: old.handling.since_shot,
            pattern_index: old.handling.pattern_index,
        };
        let projectiles = old.projectiles.iter().map(|projectile| v2::Projectile {
            id: projectile.id,
            position: projectile.position,
            velocity: projectile.velocity,
            distance: projectile.distance,
            age: projectile.age,
            owed: projectile.owed,
            round: v2::Round { submunition: None, shot: old.counters.shots, power: 1.0 },
            lock: None,
            pierced: 0,
            bounced: 0,
            is_resting: false,
            passed: Vec::new(),
        });
        Self {
            version: Version,
            projectiles: projectiles.collect(),
            weapon: old.weapon,
            replaced: old.replaced,
            interval: old.interval,
            resting_cone: old.resting_cone,
            mechanism,
            reserve_is_pool: false,
            handling,
            settled_handling: handling,
            delayed_blasts: Vec::new(),
            pools: v2::Pools { now: 0, levels: Vec::new() },
            extra_statuses: Vec::new(),
            counters: old.counters,
            source: old.source,
            team: None,
            lock: None,
            seed: None,
            hit_rng: 0,
            arena_time: 0,
        }
    }
}

impl From<v1::ArenaSnapshot> for v2::ArenaSnapshot {
    fn from(old: v1::ArenaSnapshot) -> Self {
        let carried = |v1::Carried { status, run }| v2::Carried {
            status,
            stacks: run.stacks,
            magnitude_scale: run.magnitude_scale,
            magnitude_bonus: 0.0,
            ends_at: old.now.saturating_add(run.remaining),
            pulses_at: old.now.saturating_add(run.countdown),
            period: None,
            source: run.source,
        };
        let fighter = |old: v1::Fighter| v2::Fighter {
            serial: old.serial,
            profile: old.profile,
            health: old.health,
            max_health: old.max_health,
            armor: old.armor,
            shield: None,
            guard: old.guard,
            statuses: old.statuses.into_iter().map(carried).collect(),
            meters: old.meters,
        };
        Self {
            version: Version,
            table: old.table,
            last_serial: old.last_serial,
            clock: v2::ArenaClock { now: old.now, last_step: 0, expects_shots: false, is_behind: false },
            places: old.places.into_iter().map(|place| place.map(fighter)).collect(),
            afflicted: old.afflicted,
            untold: Vec::new(),
        }
    }
}
