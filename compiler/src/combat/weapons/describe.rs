//! A weapon as `fwc inspect` prints it and `fwc diff` compares it.

use fwc_runtime::Bundle;
use fwc_runtime::combat::{Blast, Delivery, FireMode, Payload, Weapon};

use super::rounds::UNLIMITED_RANGE;
use crate::combat::id;
use crate::combat::statuses::describe_dose;
use crate::media::models::describe_transform;
use crate::prelude::*;

pub fn weapon(weapon: &Weapon) -> Json {
    let bundle = weapon.bundle();
    let submunitions = weapon
        .submunitions()
        .map(|next| json!({ "weapon": id(bundle, next.weapon), "count": next.count, "cone": next.cone }));
    let combo = weapon.combo_window().map(|window| {
        let strikes: Json = weapon.combo().map(|strike| object!(strike => damage_scale, wind_up, recovery)).collect();
        json!({ "window": window, "strikes": strikes })
    });
    let magazine = weapon.magazine().map(|magazine| {
        let mut all = object!(magazine => capacity, reload, reserve);
        if let Some(pool) = magazine.pool {
            all["pool"] = id(bundle, pool).into();
        }
        all
    });
    json!({
        "name": weapon.name(),
        "rounds_per_minute": weapon.rounds_per_minute(),
        "fire_mode": fire_mode(weapon.fire_mode()),
        "delivery": delivery(weapon),
        "damage": weapon.payload().map(|damage| payload(bundle, damage)),
        "blasts": weapon.blasts().map(|one| blast(bundle, one)).collect::<Json>(),
        "submunitions": submunitions,
        "pierce": weapon.pierce().map(|pierce| object!(pierce => count, damage_scale)),
        "affects": format!("{:?}", weapon.affects()),
        "passes_obstacles": weapon.passes_obstacles(),
        "min_range": weapon.min_range(),
        "wind_up": weapon.wind_up(),
        "recovery": weapon.recovery(),
        "combo": combo,
        "costs": weapon.costs().map(|(pool, cost)| (id(bundle, pool), cost)).collect::<Json>(),
        "pellets": weapon.pellets(),
        "magazine": magazine,
        "auto_reload": weapon.auto_reload(),
        "max_shots_per_tick": weapon.authored_shot_limit(),
        "handling": handling(weapon),
        "falloff": weapon.falloff().map(|falloff| object!(falloff => start, end, end_scale)),
        "feedback": feedback(weapon),
    })
}

fn fire_mode(mode: FireMode) -> Json {
    match mode {
        FireMode::Burst { count, pause, repeat, .. } => {
            json!({ "Burst": { "count": count, "pause": pause, "repeat": repeat } })
        }
        FireMode::Charge(charge) => {
            json!({ "Charge": object!(charge => time, min_time, damage_scale, speed_scale, auto_release) })
        }
        plain => format!("{plain:?}").into(),
    }
}

fn delivery(weapon: &Weapon) -> Json {
    let range = weapon.range();
    match weapon.delivery() {
        Delivery::Hitscan => json!({ "Hitscan": { "max_range": range } }),
        Delivery::Beam => json!({ "Beam": { "max_range": range } }),
        Delivery::Melee { arc, max_targets, .. } => {
            json!({ "Melee": { "reach": range, "arc": arc, "max_targets": max_targets } })
        }
        Delivery::Projectile {
            ballistics, max_in_flight, drops_rounds, acceleration, homing, bounce, fuse, ..
        } => {
            let mut all = object!(ballistics => speed, lifetime, gravity, drag, radius, step);
            all["max_range"] = (range < UNLIMITED_RANGE).then_some(range).into();
            all["max_in_flight"] = drops_rounds.then_some(max_in_flight).into();
            all["acceleration"] = acceleration.into();
            all["homing"] = homing.map(|homing| object!(homing => turn_rate, delay, lock_range, inaccuracy)).into();
            all["bounce"] = bounce.map(|bounce| object!(bounce => count, speed_scale)).into();
            all["fuse"] = format!("{fuse:?}").into();
            json!({ "Projectile": all })
        }
        plain => format!("{plain:?}").into(),
    }
}

fn payload(bundle: &Bundle, payload: Payload) -> Json {
    json!({
        "type": id(bundle, payload.damage_type()),
        "base": payload.base(),
        "health_share": payload.health_share(),
        "shield_pierce": payload.shield_pierce(),
        "knockback": payload.knockback(),
        "statuses": payload.statuses().map(|dose| (id(bundle, dose.status), describe_dose(&dose))).collect::<Json>(),
        "build_up": payload.build_up().map(|(meter, amount)| (id(bundle, meter), amount)).collect::<Json>(),
    })
}

fn blast(bundle: &Bundle, blast: Blast) -> Json {
    json!({
        "damage": payload(bundle, blast.payload()),
        "shares": blast.shares().collect::<Json>(),
        "delay": blast.delay(),
        "affects": format!("{:?}", blast.affects()),
        "stopped_by_cover": blast.is_stopped_by_cover(),
        "max_targets": blast.max_targets(),
        "effect": blast.effect().map(|effect| id(bundle, effect)),
    })
}

fn handling(weapon: &Weapon) -> Json {
    let spread = weapon.spread().map(
        |spread| object!(spread => base, per_shot, max, recover_rate, recover_delay, ads, crouching, moving, airborne),
    );
    let recoil = weapon.recoil().map(|recoil| {
        let mut all = object!(recoil => random_cone, camera_share, recover_rate, recover_delay, ads_scale);
        all["pattern"] = weapon.recoil_pattern().collect();
        all
    });
    json!({ "spread": spread, "recoil": recoil, "ads_time": weapon.ads_time() })
}

fn feedback(weapon: &Weapon) -> Json {
    let (bundle, feedback) = (weapon.bundle(), weapon.feedback());
    json!({
        "model": weapon.model().map(|model| id(bundle, model)),
        "muzzle_node": weapon.muzzle_node().map(|(name, _)| name),
        "muzzle_pose": weapon.muzzle_node().map(|(_, pose)| describe_transform(pose)),
        "muzzle": feedback.muzzle.map(|effect| id(bundle, effect)),
        "tracer": feedback.tracer.map(|effect| id(bundle, effect)),
        "impact": feedback.impact.map(|effect| id(bundle, effect)),
        "shake": feedback.shake,
        "hit_stop": feedback.hit_stop,
    })
}
