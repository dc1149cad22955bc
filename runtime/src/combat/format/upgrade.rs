//! Format 1's records in format 2's layout. What they hold is verified afterwards.

use super::{v1, v2};
use crate::bundle::link::NO_PART;

/// Format 1 wrote these where the author set no limit. They drop shots, so they become "no limit".
const DEFAULT_SHOTS_PER_TICK: u8 = 4;
const DEFAULT_IN_FLIGHT: u16 = 32;

impl From<v1::DoseRecord> for v2::DoseRecord {
    fn from(v1::DoseRecord { status, chance_scale, duration_scale, magnitude_scale }: v1::DoseRecord) -> Self {
        Self { status, chance_scale, duration_scale, magnitude_scale, share_of_hit: 0.0 }
    }
}

impl From<v1::TargetRecord> for v2::TargetRecord {
    fn from(old: v1::TargetRecord) -> Self {
        Self {
            name: old.name,
            health: old.health,
            armor: old.armor,
            resistance: old.resistance,
            hit_zones: old.hit_zones,
            head_zone: old.head_zone,
            immune_to: old.immune_to,
            meters: old.meters,
            damage_cap: old.damage_cap,
            protection: old.protection,
            shield: None,
            body: old.body,
        }
    }
}

pub fn upgrade_weapons(weapons: Vec<v1::WeaponRecord>, (): ()) -> Option<(Vec<v2::WeaponRecord>, v2::WeaponParts)> {
    let names = weapons.iter().map(|weapon| weapon.name.as_deref().unwrap_or_default()).collect();
    let mut parts = v2::WeaponParts { names, ..Default::default() };
    Some((weapons.into_iter().map(|weapon| upgrade_weapon(weapon, &mut parts)).collect(), parts))
}

fn upgrade_weapon(old: v1::WeaponRecord, parts: &mut v2::WeaponParts) -> v2::WeaponRecord {
    let fire_mode = match old.burst_count {
        0 if old.is_automatic => v2::FireModeRecord::Auto,
        0 => v2::FireModeRecord::Single,
        count => v2::FireModeRecord::Burst { count, repeat: false, pause: old.burst_pause },
    };
    let delivery = match old.projectile {
        None => v2::DeliveryRecord::Hitscan { range: old.range },
        Some(projectile) => v2::DeliveryRecord::Projectile(Box::new(v2::ProjectileRecord {
            ballistics: projectile.ballistics,
            range: old.range,
            acceleration: 0.0,
            homing: None,
            bounce: None,
            max_in_flight: Some(projectile.max_in_flight).filter(|max| *max != DEFAULT_IN_FLIGHT),
            fuse: v2::FuseRecord::Impact,
        })),
    };
    let damage = v2::PayloadRecord {
        base: old.damage,
        health_share: 0.0,
        shield_pierce: 0.0,
        knockback: 0.0,
        damage_type: old.damage_type,
        statuses: old.statuses.into_iter().map(Into::into).collect(),
        build_up: Vec::new(),
    };
    let reserve = match old.reserve {
        v1::UNLIMITED => v2::ReserveRecord::Unlimited,
        rounds => v2::ReserveRecord::Rounds(rounds),
    };
    let magazine = v2::MagazineRecord { reload: old.reload, capacity: old.capacity, reserve };
    let mechanism = v2::MechanismRecord {
        ads_time: old.ads_time,
        fire_mode,
        damage_type: old.damage_type,
        spread: old.spread,
        recoil: old.recoil,
        falloff: old.falloff,
        feedback: old.feedback,
        extras: None,
        pellets: old.pellets,
        max_shots_per_tick: Some(old.max_shots_per_tick).filter(|max| *max != DEFAULT_SHOTS_PER_TICK),
        auto_reload: old.auto_reload,
        is_named: old.name.is_some(),
    };
    v2::WeaponRecord {
        rounds_per_minute: old.rounds_per_minute,
        mechanism: push(&mut parts.mechanisms, mechanism),
        delivery: push(&mut parts.deliveries, delivery),
        damage: push(&mut parts.damages, damage),
        magazine: if old.capacity > 0 { push(&mut parts.magazines, magazine) } else { NO_PART },
    }
}

fn push<T>(list: &mut Vec<T>, part: T) -> u32 {
    list.push(part);
    list.len() as u32 - 1
}
