//! Checks that a weapon's parts work together, and that one shot is bounded.

use fwc_runtime::Bundle;
use fwc_runtime::combat::Weapon;
use fwc_runtime::combat::format::{MAX_IN_FLIGHT, MAX_ROUNDS_PER_SHOT, MAX_SHOTS_PER_TICK, MAX_SUBMUNITION_DEPTH};
use fwc_schemas::Ref;
use fwc_schemas::combat::{DamageDef, DeliveryDef, FireModeDef, FuseDef, PoolDef, WeaponDef};
use fwc_schemas::effects::EffectDef;

use super::payloads;
use crate::combat::{CONFLICTING_FIELDS, ENDLESS_SHOT_EFFECT, HAS_NO_EFFECT, RATE_UNREACHABLE};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, MISSING_FIELD, OUT_OF_RANGE};
use crate::effects::inner_time::never_ends;
use crate::prelude::*;

pub fn check_parts(def: &WeaponDef, at: Place, cx: &mut Context) {
    check_delivery(def, at, cx);
    check_rate(def, at, cx);
    check_costs(def, at, cx);
    check_effects_end(def, at, cx);
}

fn check_delivery(def: &WeaponDef, at: Place, cx: &mut Context) {
    let goes_off = !def.blasts.is_empty() || def.submunitions.is_some();
    let mut unused = |is_set: bool, place: Place, reason: &str| {
        if is_set {
            cx.warning(HAS_NO_EFFECT, place, reason);
        }
    };
    let range = match def.delivery {
        DeliveryDef::Hitscan { max_range } | DeliveryDef::Beam { max_range } => Some(max_range),
        DeliveryDef::Melee { reach, .. } => {
            unused(def.pierce.is_some(), at.field("pierce").key(), "a swing does not pierce; it has `max_targets`");
            Some(reach)
        }
        DeliveryDef::Projectile { max_range, fuse, .. } => {
            let place = at.field("delivery").field("fuse");
            unused(
                fuse == FuseDef::ImpactOrTimed && !goes_off,
                place,
                "it has no `blasts` or `submunitions` to set off",
            );
            max_range
        }
        DeliveryDef::InPlace => {
            let reason = "a weapon that goes off `InPlace` fires no pellet";
            unused(def.damage.is_some() && goes_off, at.field("damage").key(), reason);
            unused(def.pierce.is_some(), at.field("pierce").key(), reason);
            unused(def.min_range.0 > 0.0, at.field("min_range").key(), reason);
            None
        }
    };

    if def.damage.is_none() && !goes_off {
        cx.error(MISSING_FIELD, at.key(), "this weapon has no `damage`, `blasts` or `submunitions`");
    } else if matches!(def.delivery, DeliveryDef::InPlace) && !goes_off {
        cx.error(CONFLICTING_FIELDS, at.field("delivery"), "`InPlace` only sets off `blasts` and `submunitions`")
            .help("this weapon has neither; move its `damage` into a blast");
    }
    if matches!(def.delivery, DeliveryDef::Beam { .. }) && !matches!(def.fire_mode, FireModeDef::Auto) {
        cx.error(CONFLICTING_FIELDS, at.field("fire_mode"), "a beam is on while the trigger is held")
            .also(at.field("delivery"), "this is a beam")
            .help("write `fire_mode: Auto`; `wind_up` delays its start");
    }
    if let Some(range) = range.filter(|range| def.min_range.0 > range.0) {
        let message = format!("`min_range` is {} m, but the weapon reaches only {} m", def.min_range.0, range.0);
        cx.error(OUT_OF_RANGE, at.field("min_range"), message);
    }
}

fn check_rate(def: &WeaponDef, at: Place, cx: &mut Context) {
    let Some(limit) = def.max_shots_per_tick else { return };
    let (rate, reachable) = (def.rounds_per_minute.0, limit * 3600);
    if rate <= reachable.into() {
        return;
    }
    let needed = (rate / 3600.0).ceil();
    let message = format!("at 60 ticks a second this weapon fires at most {reachable} rounds a minute, not {rate}");
    let help = if needed <= MAX_SHOTS_PER_TICK as f64 {
        format!("leave `max_shots_per_tick` out, or set it to {needed}")
    } else {
        "leave `max_shots_per_tick` out".into()
    };
    cx.warning(RATE_UNREACHABLE, at.field("rounds_per_minute"), message).help(help);
}

fn check_costs(def: &WeaponDef, at: Place, cx: &mut Context) {
    let is_beam = matches!(def.delivery, DeliveryDef::Beam { .. });
    let shot_scale = if is_beam { 60.0 / def.rounds_per_minute.0 } else { 1.0 };
    let mut require_room = |pool: &Ref<PoolDef>, cost: f64, place: Place| {
        let Some((PoolDef { capacity, .. }, pool_at)) = cx.def(pool) else { return };
        if cost > capacity.0 {
            let message = format!("one shot takes {cost} from {pool:?}, which holds at most {}", capacity.0);
            cx.error(OUT_OF_RANGE, place, message).also(pool_at.field("capacity"), "its capacity");
        }
    };
    for (pool, cost) in def.costs.iter() {
        require_room(pool, cost.0 * shot_scale, at.field("costs").field(pool.id()));
    }
    if let Some(pool) = def.magazine.as_ref().and_then(|magazine| magazine.pool.as_ref()) {
        require_room(pool, 1.0, at.field("magazine").field("pool"));
    }
}

/// A projectile's tracer may go on for ever, since the game ends it with the flight.
fn check_effects_end(def: &WeaponDef, at: Place, cx: &mut Context) {
    let mut check = |effect: &Option<Ref<EffectDef>>, place: Place| {
        let Some(effect) = effect else { return };
        if never_ends(effect, cx) {
            let message = format!("{effect:?} never ends, so every shot would leave one playing");
            cx.warning(ENDLESS_SHOT_EFFECT, place, message)
                .help("name an effect that is a `burst`, or whose timeline has a `duration` and does not loop");
        }
    };
    if let Some(feedback) = &def.feedback {
        check(&feedback.muzzle, at.field("feedback").field("muzzle"));
        if !matches!(def.delivery, DeliveryDef::Projectile { .. }) {
            check(&feedback.tracer, at.field("feedback").field("tracer"));
        }
        check(&feedback.impact, at.field("feedback").field("impact"));
    }
    for (index, blast) in def.blasts.iter().enumerate() {
        check(&blast.effect, at.field("blasts").index(index).field("effect"));
    }
}

/// Bounds the rounds that one shot becomes, and returns the first `damage` along the chain of submunitions.
pub fn follow_submunitions<'d, 'cx: 'd>(def: &'d WeaponDef, at: Place, cx: &mut Context<'cx>) -> Option<&'d DamageDef> {
    let mut damage = payloads(def).next();
    let mut rounds = def.pellets as usize;
    let mut chain = vec![cx.id()];
    let mut stage = def;
    let place = at.field("submunitions").field("weapon");
    while let Some(next) = &stage.submunitions {
        let (weapon, _) = cx.def(&next.weapon)?;
        let loop_start = chain.iter().position(|id| *id == next.weapon.id());
        chain.push(next.weapon.id());
        let path = || chain.iter().map(|id| format!("{id:?}")).collect::<Vec<_>>().join(" -> ");
        if let Some(start) = loop_start {
            // One loop is one mistake, so only its first member reports it.
            if start == 0 && chain.iter().all(|id| *id >= chain[0]) {
                cx.error(LIMIT_EXCEEDED, place, format!("these submunitions never end: {}", path()));
            }
            return None;
        }
        if chain.len() > MAX_SUBMUNITION_DEPTH + 1 {
            let message = format!("a round can split {MAX_SUBMUNITION_DEPTH} times over, and this goes on: {}", path());
            cx.error(LIMIT_EXCEEDED, place, message);
            return None;
        }
        if chain.len() == 2 && matches!(weapon.delivery, DeliveryDef::Beam { .. }) {
            cx.error(CONFLICTING_FIELDS, place, format!("{:?} is a beam, which needs a trigger to hold", next.weapon))
                .help("make it `Hitscan`");
        }
        rounds *= next.count as usize;
        damage = damage.or(payloads(weapon).next());
        stage = weapon;
    }
    if rounds > MAX_ROUNDS_PER_SHOT {
        let message = format!("one shot would become {rounds} rounds, and the limit is {MAX_ROUNDS_PER_SHOT}");
        cx.error(LIMIT_EXCEEDED, at.field("submunitions").field("count"), message);
    }
    damage
}

/// Refuses a weapon that could have more waiting than there can be room for, and so would drop some.
pub fn check_room(bundle: &Bundle, cx: &mut Context) {
    for (index, weapon) in bundle.all::<Weapon>().enumerate() {
        let waiting = weapon.max_waiting();
        if waiting > MAX_IN_FLIGHT {
            let message = format!(
                "it could have {waiting} projectiles or delayed blasts waiting, and the limit is {MAX_IN_FLIGHT}"
            );
            let place = cx.place_at::<WeaponDef>(index).key();
            cx.error(LIMIT_EXCEEDED, place, message)
                .help("lower its rate of fire, shorten its `lifetime` or its blasts' `delay`, or set `max_in_flight`");
        }
    }
}
