//! Target profiles.

use fwc_runtime::combat::Target;
use fwc_runtime::combat::format::{BodyShapeRecord, OneShotProtectionRecord, ShieldRecord, SupplyRecord, TargetRecord};
use fwc_schemas::combat::{BodyDef, OneShotProtectionDef, ShieldDef, TargetDef};

use super::hit_zones::find_zone;
use super::{HAS_NO_EFFECT, UNKNOWN_ZONE, id, ids, link_all, require_at_least};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

pub struct Targets;

impl Kind for Targets {
    type Def = TargetDef;
    type Target = Target;
    type Lowered = TargetRecord;

    fn lower(def: &TargetDef, at: Place, cx: &mut Context) -> Option<TargetRecord> {
        check_meters(def, at, cx);
        let protection = def.interceptors.one_shot_protection.as_ref();
        Some(TargetRecord {
            name: def.name.clone(),
            health: def.health.0,
            armor: def.armor.0,
            resistance: cx.link(&def.resistance),
            hit_zones: def.hit_zones.as_ref().map(|zones| cx.link(zones)),
            head_zone: head_zone(def, at.field("body").field("head_zone"), cx),
            immune_to: link_all(&def.immune_to, at.field("immune_to"), cx),
            meters: link_all(&def.meters, at.field("meters"), cx),
            damage_cap: def.interceptors.damage_cap.map(|cap| cap.0),
            protection: protection
                .map(|rule| lower_protection(rule, at.field("interceptors").field("one_shot_protection"), cx)),
            shield: def.shield.as_ref().map(|shield| lower_shield(shield, cx)),
            body: lower_body(&def.body, at.field("body"), cx),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Target>> {
        cx.as_lowered::<Self>()
    }

    fn describe(target: &Target) -> Json {
        let (bundle, zones, body) = (target.bundle(), target.hit_zones(), target.body());
        let mut shape = object!(body.shape => radius, bottom, top, head_above);
        shape["head_zone"] = zones.as_ref().zip(body.head_zone).and_then(|(zones, head)| zones.name(head)).into();
        let shield = target.shield().map(|shield| {
            let mut all = object!(shield.supply => capacity, refill, refill_delay);
            all["resistance"] = id(bundle, shield.resistance).into();
            all
        });
        json!({
            "name": target.name(),
            "resistance": id(bundle, target.resistance()),
            "health": target.health(),
            "armor": target.armor(),
            "shield": shield,
            "hit_zones": zones.as_ref().map(|zones| zones.id()),
            "immune_to": ids(bundle, target.immune_to()),
            "meters": ids(bundle, target.meters()),
            "interceptors": {
                "damage_cap": target.damage_cap(),
                "one_shot_protection": target.one_shot_protection().map(|rule| object!(rule => above, leave, grace, cooldown)),
            },
            "body": shape,
        })
    }
}

fn head_zone(def: &TargetDef, at: Place, cx: &mut Context) -> Option<u8> {
    match (&def.hit_zones, &def.body.head_zone) {
        (Some(zones), Some(name)) => find_zone(cx.def(zones)?.0, name, at, cx),
        (Some(zones), None) => cx.def(zones)?.0.zones.get_index_of("head")?.try_into().ok(),
        (None, Some(name)) => {
            cx.error(UNKNOWN_ZONE, at, format!("no zone is named {name:?}")).help("this target has no `hit_zones`");
            None
        }
        (None, None) => None,
    }
}

fn check_meters(def: &TargetDef, at: Place, cx: &mut Context) {
    for (index, meter) in def.meters.iter().enumerate() {
        let Some(status) = cx.def(meter).map(|(meter, _)| &meter.status) else { continue };
        let class_is_immune = cx.def(status).is_some_and(|(status, _)| status.immune_classes.contains(&def.resistance));
        if class_is_immune || def.immune_to.contains(status) {
            let message = format!("this meter applies {status:?}, which the target is immune to");
            cx.warning(HAS_NO_EFFECT, at.field("meters").index(index), message);
        }
    }
}

fn lower_protection(rule: &OneShotProtectionDef, at: Place, cx: &mut Context) -> Box<OneShotProtectionRecord> {
    let (above, leave) = (rule.above.0, rule.leave.0);
    if leave >= above {
        let field = if at.field("leave").is_written() { "leave" } else { "above" };
        cx.error(
            OUT_OF_RANGE,
            at.field(field),
            format!("`leave` must be below `above`, but they are {leave} and {above}"),
        )
        .help("a target that is left healthy is protected again, so no hit could ever kill it");
    }
    Box::new(OneShotProtectionRecord { above, leave, grace: rule.grace.0, cooldown: rule.cooldown.0 })
}

fn lower_shield(shield: &ShieldDef, cx: &mut Context) -> Box<ShieldRecord> {
    let supply =
        SupplyRecord { capacity: shield.capacity.0, refill: shield.refill.0, refill_delay: shield.refill_delay.0 };
    Box::new(ShieldRecord { supply, resistance: cx.link(&shield.resistance) })
}

fn lower_body(body: &BodyDef, at: Place, cx: &mut Context) -> BodyShapeRecord {
    let shape = BodyShapeRecord {
        radius: body.radius.0,
        bottom: body.bottom.0,
        top: body.top.0,
        head_above: body.head_above.0,
    };
    require_at_least(("top", shape.top), ("bottom", shape.bottom), at, cx);
    if shape.head_above >= shape.top && body.head_zone.is_some() {
        let message = format!(
            "the head starts at {} m and the body ends at {} m, so nothing can hit this zone",
            shape.head_above, shape.top
        );
        cx.warning(HAS_NO_EFFECT, at.field("head_zone"), message).help("lower `head_above`");
    }
    shape
}
