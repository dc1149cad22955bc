//! Weapons.

use fwc_runtime::assets::Transform;
use fwc_runtime::combat::format::{
    BallisticsRecord, FalloffRecord, FeedbackRecord, KickRecord, MAX_FLIGHT_STEPS, PoseRecord, ProjectileRecord,
    RecoilRecord, SpreadRecord, UNLIMITED, WeaponRecord,
};
use fwc_runtime::combat::{Delivery, FireMode, Weapon, WeaponNumber};
use fwc_runtime::effects::format::NEVER;
use fwc_runtime::format::micros;
use fwc_schemas::combat::{
    DeliveryDef, FalloffDef, FeedbackDef, FireModeDef, RecoilDef, SpreadDef, WeaponDef, WeaponNumberDef,
};

use super::statuses::lower_dose;
use super::{ENDLESS_SHOT_EFFECT, HAS_NO_EFFECT, RATE_UNREACHABLE, id, require_at_least};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, MISSING_FIELD};
use crate::effects::effects::Effects;
use crate::media::models::{describe_transform, rest_transform};
use crate::prelude::*;

pub struct Weapons;

impl Kind for Weapons {
    type Def = WeaponDef;
    type Target = Weapon;
    type Lowered = WeaponRecord;

    fn lower(def: &WeaponDef, at: Place, cx: &mut Context) -> Option<WeaponRecord> {
        check_rate(def, at, cx);
        check_effects_end(def, at, cx);
        let (range, projectile) = lower_delivery(&def.delivery, at, cx);
        let (burst_count, burst_pause) = match def.fire_mode {
            FireModeDef::Burst { count, pause } => (count as u8, pause.0),
            FireModeDef::Single | FireModeDef::Auto => (0, 0.0),
        };
        let dose_at = |status: &str| at.field("damage").field("statuses").field(status);
        let (magazine, handling) = (def.magazine.as_ref(), &def.handling);
        Some(WeaponRecord {
            rounds_per_minute: def.rounds_per_minute.0,
            damage: def.damage.base.0,
            range,
            reload: magazine.map_or(0.0, |magazine| magazine.reload.0),
            ads_time: handling.ads_time.0,
            burst_pause,
            name: def.name.clone(),
            damage_type: cx.link(&def.damage.damage_type),
            capacity: magazine.map_or(0, |magazine| magazine.capacity),
            reserve: magazine.and_then(|magazine| magazine.reserve).unwrap_or(UNLIMITED),
            statuses: def
                .damage
                .statuses
                .iter()
                .map(|(status, dose)| lower_dose(status, dose, dose_at(status.id()), cx))
                .collect(),
            projectile,
            spread: handling
                .spread
                .as_ref()
                .map(|spread| lower_spread(spread, at.field("handling").field("spread"), cx)),
            recoil: handling
                .recoil
                .as_ref()
                .map(|recoil| lower_recoil(recoil, at.field("handling").field("recoil"), cx)),
            falloff: def.falloff.as_ref().map(|falloff| lower_falloff(falloff, at.field("falloff"), cx)),
            feedback: def.feedback.as_ref().map(|feedback| lower_feedback(feedback, at.field("feedback"), cx)),
            pellets: def.pellets as u8,
            burst_count,
            max_shots_per_tick: def.max_shots_per_tick as u8,
            is_automatic: matches!(def.fire_mode, FireModeDef::Auto),
            auto_reload: def.auto_reload,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Weapon>> {
        cx.as_lowered::<Self>()
    }

    fn describe(weapon: &Weapon) -> Json {
        let (bundle, feedback) = (weapon.bundle(), weapon.feedback());
        let statuses = weapon.statuses().map(|dose| {
            let scales = json!({
                "chance_scale": dose.chance_scale, "duration_scale": dose.duration_scale, "magnitude_scale": dose.magnitude_scale,
            });
            (id(bundle, dose.status), scales)
        });
        let recoil = weapon.recoil().map(|recoil| {
            let mut all = object!(recoil => random_cone, camera_share, recover_rate, recover_delay, ads_scale);
            all["pattern"] = weapon.recoil_pattern().collect();
            all
        });
        let [muzzle, tracer, impact] =
            [feedback.muzzle, feedback.tracer, feedback.impact].map(|effect| Some(id(bundle, effect?)));
        json!({
            "name": weapon.name(),
            "rounds_per_minute": weapon.rounds_per_minute(),
            "fire_mode": match weapon.fire_mode() {
                FireMode::Burst { count, pause, .. } => json!({ "Burst": { "count": count, "pause": pause } }),
                plain => format!("{plain:?}").into(),
            },
            "delivery": describe_delivery(weapon),
            "damage": { "type": id(bundle, weapon.damage_type()), "base": weapon.damage(), "statuses": Json::from_iter(statuses) },
            "pellets": weapon.pellets(),
            "magazine": weapon.magazine().map(|ammo| json!({ "capacity": ammo.capacity, "reload": ammo.reload, "reserve": ammo.reserve })),
            "auto_reload": weapon.auto_reload(),
            "max_shots_per_tick": weapon.max_shots_per_tick(),
            "handling": { "spread": weapon.spread().map(|spread| object!(spread => base, per_shot, max, recover_rate, recover_delay, ads, crouching, moving, airborne)), "recoil": recoil, "ads_time": weapon.ads_time() },
            "falloff": weapon.falloff().map(|falloff| object!(falloff => start, end, end_scale)),
            "feedback": {
                "model": weapon.model().map(|model| id(bundle, model)),
                "muzzle_node": weapon.muzzle_node().map(|(name, _)| name),
                "muzzle_pose": weapon.muzzle_node().map(|(_, pose)| describe_transform(pose)),
                "muzzle": muzzle, "tracer": tracer, "impact": impact, "shake": feedback.shake, "hit_stop": feedback.hit_stop,
            },
        })
    }
}

pub fn number(def: WeaponNumberDef) -> WeaponNumber {
    match def {
        WeaponNumberDef::RoundsPerMinute => WeaponNumber::RoundsPerMinute,
        WeaponNumberDef::Damage => WeaponNumber::Damage,
        WeaponNumberDef::Pellets => WeaponNumber::Pellets,
        WeaponNumberDef::Range => WeaponNumber::Range,
        WeaponNumberDef::Speed => WeaponNumber::Speed,
        WeaponNumberDef::Capacity => WeaponNumber::Capacity,
        WeaponNumberDef::Reload => WeaponNumber::Reload,
        WeaponNumberDef::Spread => WeaponNumber::Spread,
        WeaponNumberDef::Recoil => WeaponNumber::Recoil,
        WeaponNumberDef::AdsTime => WeaponNumber::AdsTime,
    }
}

/// The range of a projectile that has no `max_range`.
const ENDLESS: f64 = *WeaponNumber::Range.range().end();

fn check_rate(def: &WeaponDef, at: Place, cx: &mut Context) {
    let (rate, reachable) = (def.rounds_per_minute.0, def.max_shots_per_tick * 3600);
    if rate > reachable.into() {
        let needed = (rate / 3600.0).ceil();
        let message = format!("at 60 ticks a second this weapon fires at most {reachable} rounds a minute, not {rate}");
        cx.warning(RATE_UNREACHABLE, at.field("rounds_per_minute"), message).help(if needed <= 16.0 {
            format!("set `max_shots_per_tick` to {needed}")
        } else {
            "lower the rate, and fire more `pellets` in each shot".into()
        });
    }
}

/// A projectile's tracer may go on for ever, since the game ends it with the flight.
fn check_effects_end(def: &WeaponDef, at: Place, cx: &mut Context) {
    let Some(feedback) = &def.feedback else { return };
    let tracer = feedback.tracer.as_ref().filter(|_| matches!(def.delivery, DeliveryDef::Hitscan { .. }));
    for (field, effect) in
        [("muzzle", feedback.muzzle.as_ref()), ("tracer", tracer), ("impact", feedback.impact.as_ref())]
    {
        let Some(effect) = effect else { continue };
        if cx.lowered::<Effects>(effect).is_some_and(|lowered| lowered.record.duration == NEVER) {
            let message = format!("{effect:?} never ends, so every shot would leave one playing");
            cx.warning(ENDLESS_SHOT_EFFECT, at.field("feedback").field(field), message)
                .help("name an effect that is a `burst`, or whose timeline has a `duration` and does not loop");
        }
    }
}

fn lower_delivery(delivery: &DeliveryDef, at: Place, cx: &mut Context) -> (f64, Option<Box<ProjectileRecord>>) {
    match *delivery {
        DeliveryDef::Hitscan { max_range } => (max_range.0, None),
        DeliveryDef::Projectile { speed, lifetime, max_range, gravity, drag, radius, step, max_in_flight } => {
            let steps = micros(lifetime.0).div_ceil(micros(step.0));
            if steps > MAX_FLIGHT_STEPS {
                let message =
                    format!("its flight would take {steps} steps of {} s, and the limit is {MAX_FLIGHT_STEPS}", step.0);
                cx.error(LIMIT_EXCEEDED, at.field("delivery").field("lifetime"), message)
                    .help("shorten `lifetime` or lengthen `step`");
            }
            let ballistics = BallisticsRecord {
                speed: speed.0,
                lifetime: lifetime.0,
                gravity: gravity.0,
                drag: drag.0,
                radius: radius.0,
                step: step.0,
            };
            let record = ProjectileRecord { ballistics, max_in_flight: max_in_flight as u16 };
            (max_range.map_or(ENDLESS, |range| range.0), Some(Box::new(record)))
        }
    }
}

fn describe_delivery(weapon: &Weapon) -> Json {
    let Delivery::Projectile { ballistics, max_in_flight, .. } = weapon.delivery() else {
        return json!({ "Hitscan": { "max_range": weapon.range() } });
    };
    let mut all = object!(ballistics => speed, lifetime, gravity, drag, radius, step);
    all["max_range"] = Some(weapon.range()).filter(|range| *range < ENDLESS).into();
    all["max_in_flight"] = max_in_flight.into();
    json!({ "Projectile": all })
}

fn lower_spread(spread: &SpreadDef, at: Place, cx: &mut Context) -> Box<SpreadRecord> {
    let (base, per_shot) = (spread.base.0, spread.per_shot.0);
    let max = spread.max.map_or(base + 10.0 * per_shot, |max| max.0);
    require_at_least(("max", max), ("base", base), at, cx);
    Box::new(SpreadRecord {
        base,
        per_shot,
        max,
        recover_rate: spread.recover_rate.0,
        recover_delay: spread.recover_delay.0,
        ads: spread.ads.0,
        crouching: spread.crouching.0,
        moving: spread.moving.0,
        airborne: spread.airborne.0,
    })
}

fn lower_recoil(recoil: &RecoilDef, at: Place, cx: &mut Context) -> Box<KickRecord> {
    let mut pattern: Vec<_> = recoil.pattern.iter().map(|(pitch, yaw)| [pitch.0, yaw.0]).collect();
    if pattern.is_empty() {
        pattern.push([recoil.pitch.0, 0.0]);
    } else if recoil.pitch.0 != 0.0 {
        cx.warning(HAS_NO_EFFECT, at.field("pitch"), "`pitch` is only used when there is no `pattern`")
            .also(at.field("pattern"), "the pattern")
            .help("remove one of them; write `None` for one that is inherited");
    }
    let recoil = RecoilRecord {
        random_cone: recoil.random_cone.0,
        camera_share: recoil.camera_share.0,
        recover_rate: recoil.recover_rate.0,
        recover_delay: recoil.recover_delay.0,
        ads_scale: recoil.ads_scale.0,
    };
    Box::new(KickRecord { pattern, recoil })
}

fn lower_falloff(falloff: &FalloffDef, at: Place, cx: &mut Context) -> Box<FalloffRecord> {
    require_at_least(("end", falloff.end.0), ("start", falloff.start.0), at, cx);
    Box::new(FalloffRecord { start: falloff.start.0, end: falloff.end.0, end_scale: falloff.end_scale.0 })
}

fn lower_feedback(feedback: &FeedbackDef, at: Place, cx: &mut Context) -> Box<FeedbackRecord> {
    let [muzzle, tracer, impact] =
        [&feedback.muzzle, &feedback.tracer, &feedback.impact].map(|effect| Some(cx.link(effect.as_ref()?)));
    Box::new(FeedbackRecord {
        shake: feedback.shake.0,
        hit_stop: feedback.hit_stop.0,
        model: feedback.model.as_ref().map(|model| cx.link(model)),
        muzzle_node: muzzle_node(feedback, at.field("muzzle_node"), cx),
        muzzle,
        tracer,
        impact,
    })
}

fn muzzle_node(feedback: &FeedbackDef, at: Place, cx: &mut Context) -> Option<(String, PoseRecord)> {
    let node = feedback.muzzle_node.as_ref()?;
    let Some(model) = &feedback.model else {
        cx.error(MISSING_FIELD, at, format!("`muzzle_node` needs a `model` for {node:?} to be a node of"));
        return None;
    };
    let Transform { position, rotation, scale } = rest_transform(model, node, at, cx)?;
    Some((node.clone(), PoseRecord { position, rotation, scale }))
}
