//! How a weapon's rounds travel, and what they do.

use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::combat::format::{
    AffectsRecord, BallisticsRecord, BlastRecord, BounceRecord, DeliveryRecord, FuseRecord, HomingRecord,
    MAX_FLIGHT_STEPS, MeleeRecord, PayloadRecord, ProjectileRecord,
};
use fwc_runtime::format::micros;
use fwc_schemas::combat::{AffectsDef, BlastDef, DamageDef, DeliveryDef, FuseDef};

use crate::combat::HAS_NO_EFFECT;
use crate::combat::statuses::lower_dose;
use crate::diagnostics::codes::{LIMIT_EXCEEDED, MISSING_FIELD, OUT_OF_RANGE};
use crate::prelude::*;

/// The range of a projectile that has no `max_range`.
pub const UNLIMITED_RANGE: f64 = *WeaponNumber::Range.range().end();

pub fn lower_delivery(delivery: &DeliveryDef, at: Place, cx: &mut Context) -> DeliveryRecord {
    match *delivery {
        DeliveryDef::Hitscan { max_range } => DeliveryRecord::Hitscan { range: max_range.0 },
        DeliveryDef::Beam { max_range } => DeliveryRecord::Beam { range: max_range.0 },
        DeliveryDef::InPlace => DeliveryRecord::InPlace,
        DeliveryDef::Melee { reach, arc, max_targets } => DeliveryRecord::Melee {
            max_targets: max_targets as u16,
            sweep: Box::new(MeleeRecord { reach: reach.0, arc: arc.0 }),
        },
        DeliveryDef::Projectile {
            speed,
            lifetime,
            max_range,
            gravity,
            drag,
            radius,
            step,
            max_in_flight,
            acceleration,
            homing,
            bounce,
            fuse,
        } => {
            let steps = micros(lifetime.0).div_ceil(micros(step.0));
            if steps > MAX_FLIGHT_STEPS {
                let message =
                    format!("its flight would take {steps} steps of {} s, and the limit is {MAX_FLIGHT_STEPS}", step.0);
                cx.error(LIMIT_EXCEEDED, at.field("lifetime"), message).help("shorten `lifetime` or lengthen `step`");
            }
            DeliveryRecord::Projectile(Box::new(ProjectileRecord {
                ballistics: BallisticsRecord {
                    speed: speed.0,
                    lifetime: lifetime.0,
                    gravity: gravity.0,
                    drag: drag.0,
                    radius: radius.0,
                    step: step.0,
                },
                range: max_range.map_or(UNLIMITED_RANGE, |range| range.0),
                acceleration: acceleration.0,
                homing: homing.map(|homing| {
                    Box::new(HomingRecord {
                        turn_rate: homing.turn_rate.0,
                        delay: homing.delay.0,
                        lock_range: homing.lock_range.map(|range| range.0),
                        inaccuracy: homing.inaccuracy.0,
                    })
                }),
                bounce: bounce.map(|bounce| {
                    Box::new(BounceRecord { speed_scale: bounce.speed_scale.0, count: bounce.count as u16 })
                }),
                max_in_flight: max_in_flight.map(|max| max as u16),
                fuse: match fuse {
                    FuseDef::Impact => FuseRecord::Impact,
                    FuseDef::Timed => FuseRecord::Timed,
                    FuseDef::ImpactOrTimed => FuseRecord::ImpactOrTimed,
                },
            }))
        }
    }
}

pub fn lower_payload(damage: &DamageDef, at: Place, cx: &mut Context) -> PayloadRecord {
    let does_more = damage.health_share.0 > 0.0
        || damage.knockback.0 != 0.0
        || !damage.statuses.is_empty()
        || !damage.build_up.is_empty();
    if damage.base.is_none() && !does_more {
        cx.error(MISSING_FIELD, at.key(), "this `damage` has no `base`, and does nothing else")
            .help("add a `base`, `health_share`, `statuses`, `build_up` or `knockback`; `base: 0` makes a blank");
    }
    let dose_at = |status: &str| at.field("statuses").field(status);
    PayloadRecord {
        base: damage.base.map_or(0.0, |base| base.0),
        health_share: damage.health_share.0,
        shield_pierce: damage.shield_pierce.0,
        knockback: damage.knockback.0,
        damage_type: cx.link(&damage.damage_type),
        statuses: damage
            .statuses
            .iter()
            .map(|(status, dose)| lower_dose(status, dose, dose_at(status.id()), cx))
            .collect(),
        build_up: damage.build_up.iter().map(|(meter, amount)| (cx.link(meter), amount.0)).collect(),
    }
}

pub fn lower_blast(blast: &BlastDef, weapon_affects: AffectsDef, at: Place, cx: &mut Context) -> BlastRecord {
    let shares: Vec<_> = blast.shares.iter().map(|(metres, share)| [metres.0, share.0]).collect();
    if let Some(index) = shares.windows(2).position(|pair| pair[1][0] < pair[0][0]) {
        let message = format!("`shares` go outward, but {} m comes after {} m", shares[index + 1][0], shares[index][0]);
        cx.error(OUT_OF_RANGE, at.field("shares").index(index + 1), message)
            .help("each is (metres from a body's edge, share of the damage)");
    } else if shares.iter().all(|[_, share]| *share == 0.0) {
        cx.warning(HAS_NO_EFFECT, at.field("shares"), "every share is 0, so this blast reaches no one");
    }
    BlastRecord {
        damage: lower_payload(&blast.damage, at.field("damage"), cx),
        delay: blast.delay.0,
        shares,
        effect: blast.effect.as_ref().map(|effect| cx.link(effect)),
        max_targets: blast.max_targets.map(|max| max as u16),
        affects: lower_affects(blast.affects.unwrap_or(weapon_affects)),
        stopped_by_cover: blast.stopped_by_cover,
    }
}

pub fn lower_affects(affects: AffectsDef) -> AffectsRecord {
    match affects {
        AffectsDef::All => AffectsRecord::All,
        AffectsDef::Others => AffectsRecord::Others,
        AffectsDef::Enemies => AffectsRecord::Enemies,
        AffectsDef::Allies => AffectsRecord::Allies,
    }
}
