//! Squads and their roles.

use fwc_runtime::Bundle;
use fwc_runtime::combat::{Delivery, FireMode, Weapon};
use fwc_runtime::format::{micros, seconds};
use fwc_runtime::squads::format::{
    ArchivedWeightsRecord, CoverUseRecord, RoleRecord, SensesRecord, SquadRecord, SuppressionRecord, WeightsRecord,
};
use fwc_runtime::squads::{Role, Squad};
use fwc_schemas::Scale;
use fwc_schemas::squads::{CoverWeightsDef, SquadDef, SquadRoleDef};

use crate::combat::weapons::Weapons;
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::loot::{describe_formers, former_ids, id_of, members, renames};
use crate::prelude::*;
use crate::rust_names::{id_constants, part_modules};

codes! {
    /// A warning: members of a role would seldom or never fire. They keep further off than they can see or shoot, or
    /// their peek is over before their weapon can go off. The message says which.
    ROLE_CANNOT_FIRE = "role-cannot-fire";
}

const WEIGHTS: WeightsRecord = WeightsRecord {
    hidden: 3.0,
    range: 1.0,
    flank: 1.0,
    near: 0.6,
    retreat: 0.0,
    taken: 2.0,
    detour: 1.2,
    no_shot: 1.5,
};
const EXPOSED_WEIGHTS: WeightsRecord = WeightsRecord {
    hidden: 6.0,
    range: 0.0,
    flank: 0.0,
    near: 0.2,
    retreat: 1.0,
    taken: 1.0,
    detour: 1.0,
    no_shot: 0.0,
};
/// A role's `fire_range`, as a multiple of its `preferred_range`.
const FIRE_RANGE_SCALE: f64 = 1.8;

pub struct Squads;

impl Kind for Squads {
    type Def = SquadDef;
    type Target = Squad;
    type Lowered = SquadRecord;

    const PLAY_READS_ONLY_CONTEXT: bool = true;

    fn lower(def: &SquadDef, at: Place, cx: &mut Context) -> Option<SquadRecord> {
        let SquadDef { senses, cover, suppression, .. } = def;
        Some(SquadRecord {
            roles: members(&def.roles, at.field("roles"), cx, |id, role, at, cx| lower_role(id, role, def, at, cx)),
            renames: renames(former_ids(&def.roles, at.field("roles"), |role| &role.was), cx),
            think_interval: micros(def.think_interval.0),
            senses: SensesRecord {
                sight_range: senses.sight_range.0,
                memory: micros(senses.memory.0),
                min_confidence: senses.min_confidence.0,
                max_threats: senses.max_threats,
                target_age: micros(senses.target_age.0),
                fresh_age: micros(senses.fresh_age.0),
                callout_range: senses.callout_range.0,
                callout_confidence: senses.callout_confidence.0,
            },
            cover: CoverUseRecord {
                search_radius: cover.search_radius.0,
                candidates: cover.candidates,
                search_interval: micros(cover.search_interval.0),
                switch_margin: cover.switch_margin.0,
                arrival_radius: cover.arrival_radius.0,
                body_radius: cover.body_radius.0,
                enemy_drift: cover.enemy_drift.0,
                exposure_limit: micros(cover.exposure_limit.0),
                longest_dash: micros(cover.longest_dash.0),
            },
            suppression: SuppressionRecord {
                per_shot: suppression.per_shot.0,
                drain: micros(suppression.drain.0),
                pinned_at: suppression.pinned_at.0,
                near_miss: suppression.near_miss.0,
            },
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Squad>> {
        cx.as_lowered::<Self>()
    }

    fn play(bundle: &Bundle, cx: &mut Context) {
        for (squad, member) in bundle.all::<Squad>().zip(cx.all::<Self>()) {
            for role in squad.roles() {
                // Reading it through the context makes an edit to it repeat this step.
                cx.lowered_at::<Weapons>(role.record().weapon);
                let Ok(weapon) = bundle.get(role.weapon()) else { continue };
                check_can_fire(&squad, &role, &weapon, member.at.field("roles").field(role.id()), cx);
            }
        }
    }

    fn describe(squad: &Squad) -> Json {
        let record = squad.record();
        let (senses, cover, suppression) = (&record.senses, &record.cover, &record.suppression);
        json!({
            "roles": squad.roles().map(|role| (role.id().to_owned(), describe_role(squad, &role))).collect::<Json>(),
            "role_order": squad.roles().map(|role| role.id().to_owned()).collect::<Vec<_>>(),
            "think_interval": seconds(record.think_interval.into()),
            "senses": {
                "sight_range": senses.sight_range.to_native(),
                "memory": seconds(senses.memory.into()),
                "min_confidence": senses.min_confidence.to_native(),
                "max_threats": senses.max_threats.to_native(),
                "target_age": seconds(senses.target_age.into()),
                "fresh_age": seconds(senses.fresh_age.into()),
                "callout_range": senses.callout_range.to_native(),
                "callout_confidence": senses.callout_confidence.to_native(),
            },
            "cover": {
                "search_radius": cover.search_radius.to_native(),
                "candidates": cover.candidates.to_native(),
                "search_interval": seconds(cover.search_interval.into()),
                "switch_margin": cover.switch_margin.to_native(),
                "arrival_radius": cover.arrival_radius.to_native(),
                "body_radius": cover.body_radius.to_native(),
                "enemy_drift": cover.enemy_drift.to_native(),
                "exposure_limit": seconds(cover.exposure_limit.into()),
                "longest_dash": seconds(cover.longest_dash.into()),
            },
            "suppression": {
                "per_shot": suppression.per_shot.to_native(),
                "drain": seconds(suppression.drain.into()),
                "pinned_at": suppression.pinned_at.to_native(),
                "near_miss": suppression.near_miss.to_native(),
            },
        })
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        part_modules(bundle, Squad::id, rust, |squad, rust| {
            let ids = squad.record().roles.iter().map(|role| role.id.as_str());
            id_constants(rust, "::fwc_runtime::squads::Role", ids, "        ");
        });
    }
}

fn lower_role(id: &str, def: &SquadRoleDef, squad: &SquadDef, at: Place, cx: &mut Context) -> RoleRecord {
    // A short role need not also write a crouch.
    let (crouch, eye) = (def.crouch_height.0, def.eye_height.0);
    if crouch > eye && at.field("crouch_height").is_written() {
        let message = format!("`crouch_height` must be at most `eye_height`, which is {eye}, but is {crouch}");
        cx.error(OUT_OF_RANGE, at.field("crouch_height"), message);
    }
    let weights = replaced(replaced(WEIGHTS, &squad.weights), &def.weights);
    let retreating =
        WeightsRecord { hidden: 3.0, range: 0.0, flank: 0.0, near: 0.3, retreat: 1.0, no_shot: 0.0, ..weights };
    RoleRecord {
        id: id.into(),
        count: def.count,
        weapon: cx.link(&def.weapon),
        target: def.target.as_ref().map(|target| cx.link(target)),
        speed: def.speed.0,
        eye_height: def.eye_height.0,
        crouch_height: crouch.min(eye),
        preferred_range: def.preferred_range.0,
        fire_range: def.fire_range.map_or((FIRE_RANGE_SCALE * def.preferred_range.0).min(1e9), |range| range.0),
        flank_angle: def.flank_angle.0.to_radians(),
        retreat_below: def.retreat_below.0,
        hold_cover: def.hold_cover,
        hold_time: micros(def.hold_time.0),
        hold_variation: def.hold_variation.0,
        peek_time: micros(def.peek_time.0),
        peek_distance: def.peek_distance.0,
        fire_interval: micros(def.fire_interval.0),
        shots: def.shots,
        weights,
        retreat_weights: replaced(retreating, &squad.retreat_weights),
        exposed_weights: replaced(EXPOSED_WEIGHTS, &squad.exposed_weights),
    }
}

fn replaced(base: WeightsRecord, written: &CoverWeightsDef) -> WeightsRecord {
    let or = |weight: Option<Scale>, base| weight.map_or(base, |weight| weight.0);
    WeightsRecord {
        hidden: or(written.hidden, base.hidden),
        range: or(written.range, base.range),
        flank: or(written.flank, base.flank),
        near: or(written.near, base.near),
        retreat: or(written.retreat, base.retreat),
        taken: or(written.taken, base.taken),
        detour: or(written.detour, base.detour),
        no_shot: or(written.no_shot, base.no_shot),
    }
}

fn check_can_fire(squad: &Squad, role: &Role, weapon: &Weapon, at: Place, cx: &mut Context) {
    let record = role.record();
    let preferred = record.preferred_range.to_native();
    let limits = [
        (weapon.range(), format!("weapon {:?} reaches", weapon.id())),
        (record.fire_range.into(), "`fire_range` is".into()),
        (squad.record().senses.sight_range.into(), "the squad's `sight_range` is".into()),
    ];
    if let Some((limit, what)) = limits.iter().find(|(limit, _)| *limit < preferred) {
        let help = match weapon.delivery() {
            Delivery::Melee { .. } | Delivery::InPlace => {
                "members fight from cover and never charge, so give them a weapon that is fired"
            }
            _ => "lower `preferred_range`",
        };
        let message = format!("these members keep {preferred} m from the enemy, but {what} only {limit} m");
        cx.warning(ROLE_CANNOT_FIRE, at.key(), message).help(help);
    }
    let charge = match weapon.fire_mode() {
        FireMode::Charge(charge) => charge.time,
        _ => 0.0,
    };
    let think = seconds(squad.record().think_interval.into());
    let (peek, needed) = (seconds(record.peek_time.into()), charge + weapon.wind_up());
    if !record.hold_cover && needed > peek.max(think) {
        let message = format!("a peek lasts {peek} s, but weapon {:?} takes {needed} s to go off", weapon.id());
        cx.warning(ROLE_CANNOT_FIRE, at.key(), message).help("raise `peek_time`, and allow for the step out");
    }
}

fn describe_role(squad: &Squad, role: &Role) -> Json {
    let (bundle, record) = (squad.bundle(), role.record());
    json!({
        "weapon": id_of(bundle, role.weapon()),
        "target": role.target().map(|target| id_of(bundle, target)),
        "count": record.count.to_native(),
        "speed": role.speed(),
        "eye_height": record.eye_height.to_native(),
        "crouch_height": record.crouch_height.to_native(),
        "preferred_range": record.preferred_range.to_native(),
        "fire_range": rounded(record.fire_range.into()),
        "flank_angle": rounded(record.flank_angle.to_native().to_degrees()),
        "retreat_below": record.retreat_below.to_native(),
        "hold_cover": record.hold_cover,
        "hold_time": seconds(record.hold_time.into()),
        "hold_variation": record.hold_variation.to_native(),
        "peek_time": seconds(record.peek_time.into()),
        "peek_distance": record.peek_distance.to_native(),
        "fire_interval": seconds(record.fire_interval.into()),
        "shots": record.shots.to_native(),
        "weights": describe_weights(&record.weights),
        "retreat_weights": describe_weights(&record.retreat_weights),
        "exposed_weights": describe_weights(&record.exposed_weights),
        "was": describe_formers(&squad.record().renames, role.id()),
    })
}

/// Without the last digits that converting it has disturbed.
fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}

fn describe_weights(weights: &ArchivedWeightsRecord) -> Json {
    json!({
        "hidden": weights.hidden.to_native(),
        "range": weights.range.to_native(),
        "flank": weights.flank.to_native(),
        "near": weights.near.to_native(),
        "retreat": weights.retreat.to_native(),
        "taken": weights.taken.to_native(),
        "detour": weights.detour.to_native(),
        "no_shot": weights.no_shot.to_native(),
    })
}
