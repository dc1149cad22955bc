//! Statuses, the doses in which they are applied, and meters.

use fwc_runtime::combat::format::{
    DoseRecord, MAX_PULSES, MeterRecord, MeterRuleRecord, StackingRecord, StatusEffectRecord, StatusRecord, scaled_life,
};
use fwc_runtime::combat::{Dose, Meter, Stacking, Status, StatusEffect};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::Ref;
use fwc_schemas::combat::{DoseDef, MeterDef, StackingDef, StatDef, StatusDef, StatusEffectDef};

use super::{HAS_NO_EFFECT, STATUS_NEVER_PULSES, id, ids, link_all};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE};
use crate::prelude::*;

pub struct Statuses;

impl Kind for Statuses {
    type Def = StatusDef;
    type Target = Status;
    type Lowered = StatusRecord;

    fn lower(def: &StatusDef, at: Place, cx: &mut Context) -> Option<StatusRecord> {
        let duration = micros(def.duration.0);
        let period = ((def.interval.map_or(duration, |interval| micros(interval.0)) + 500) / 1000).max(1) * 1000;
        if duration / period > MAX_PULSES {
            let message = format!("it would pulse {} times, and the limit is {MAX_PULSES}", duration / period);
            cx.error(LIMIT_EXCEEDED, at.field("interval"), message).also(at.field("duration"), "over this long");
        }
        let effect = match &def.effect {
            None => StatusEffectRecord::Mark,
            Some(StatusEffectDef::Stat(stat)) => {
                StatusEffectRecord::Stat { stat: cx.link(stat), is_armor: is_armor(stat, at.field("effect"), cx) }
            }
            Some(StatusEffectDef::Damage(damage_type)) => {
                check_damage(def, duration, period, at, cx);
                StatusEffectRecord::Damage(cx.link(damage_type))
            }
        };
        if def.effect.is_some() && !at.field("magnitude").is_written() {
            cx.warning(HAS_NO_EFFECT, at.field("effect"), "this does nothing without a `magnitude`");
        }
        Some(StatusRecord {
            name: def.name.clone(),
            duration,
            period,
            magnitude: def.magnitude.0,
            chance: def.chance.0,
            stacking: match def.stacking {
                StackingDef::Refresh => StackingRecord::Refresh,
                StackingDef::Stack { add, max } => StackingRecord::Stack { add, max: max.unwrap_or(u32::MAX) },
                StackingDef::Replace => StackingRecord::Replace,
                StackingDef::Ignore => StackingRecord::Ignore,
            },
            effect,
            immune_classes: link_all(&def.immune_classes, at.field("immune_classes"), cx),
            visual: def.visual.as_ref().map(|effect| cx.link(effect)),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Status>> {
        cx.as_lowered::<Self>()
    }

    fn describe(status: &Status) -> Json {
        let bundle = status.bundle();
        json!({
            "name": status.name(),
            "stacking": match status.stacking() {
                Stacking::Stack { add, max, .. } => json!({ "Stack": { "add": add, "max": max } }),
                plain => format!("{plain:?}").into(),
            },
            "duration": status.duration(),
            "interval": status.interval(),
            "magnitude": status.magnitude(),
            "chance": status.chance(),
            "effect": match status.effect() {
                Some(StatusEffect::Damage(damage_type)) => json!({ "Damage": id(bundle, damage_type) }),
                Some(StatusEffect::Stat(stat)) => json!({ "Stat": id(bundle, stat) }),
                _ => Json::Null,
            },
            "immune_classes": ids(bundle, status.immune_classes()),
            "visual": status.visual().map(|effect| id(bundle, effect)),
        })
    }
}

/// Only one spelling reaches a target's armour, so the others get a warning.
fn is_armor(stat: &Ref<StatDef>, at: Place, cx: &mut Context) -> bool {
    let is_armor = stat.id() == "armor";
    if !is_armor && ["armor", "armour"].iter().any(|id| stat.id().eq_ignore_ascii_case(id)) {
        cx.warning(HAS_NO_EFFECT, at, format!("stat {stat:?} does not change a target's armour"))
            .help("only the stat with the id \"armor\" does; rename it, and give it a `name` for players to see");
    }
    is_armor
}

fn check_damage(def: &StatusDef, duration: u64, period: u64, at: Place, cx: &mut Context) {
    if def.magnitude.0 < 0.0 {
        cx.error(
            OUT_OF_RANGE,
            at.field("magnitude"),
            format!("a pulse's damage must be at least 0, but is {}", def.magnitude.0),
        )
        .help("to heal, use a damage type that has `heals: true`");
    }
    if duration < period {
        let message =
            format!("it lasts {} s, and its first pulse would come after {} s", def.duration.0, seconds(period));
        cx.warning(
            STATUS_NEVER_PULSES,
            at.field(if def.interval.is_some() { "interval" } else { "duration" }),
            message,
        )
        .help("give it an `interval`, in whole milliseconds, that is no longer than its `duration`");
    }
}

/// `at` is where the dose is written.
pub fn lower_dose(status: &Ref<StatusDef>, dose: &DoseDef, at: Place, cx: &mut Context) -> DoseRecord {
    let duration_scale = dose.duration_scale.0;
    if duration_scale != 1.0 {
        check_scaled_life(status, duration_scale, at.field("duration_scale"), cx);
    }
    DoseRecord {
        status: cx.link(status),
        chance_scale: dose.chance_scale.0,
        duration_scale,
        magnitude_scale: dose.magnitude_scale.0,
        share_of_hit: dose.share_of_hit.0,
    }
}

pub fn describe_dose(dose: &Dose) -> Json {
    object!(dose => chance_scale, duration_scale, magnitude_scale, share_of_hit)
}

fn check_scaled_life(status: &Ref<StatusDef>, scale: f64, at: Place, cx: &mut Context) {
    let Some(StatusRecord { duration, period, effect, .. }) = cx.lowered::<Statuses>(status) else { return };
    let life = scaled_life(*duration, scale);
    if life / period > MAX_PULSES {
        let message = format!("{status:?} would pulse {} times, and the limit is {MAX_PULSES}", life / period);
        cx.error(LIMIT_EXCEEDED, at, message);
    } else if matches!(effect, StatusEffectRecord::Damage(_)) && (life + 1..=*duration).contains(period) {
        let (life, period) = (seconds(life), seconds(*period));
        let message = format!("{status:?} would last {life} s, and its first pulse would come after {period} s");
        cx.warning(STATUS_NEVER_PULSES, at, message).help(format!("give {status:?} a shorter `interval`"));
    }
}

pub struct Meters;

impl Kind for Meters {
    type Def = MeterDef;
    type Target = Meter;
    type Lowered = MeterRecord;

    fn lower(def: &MeterDef, _: Place, cx: &mut Context) -> Option<MeterRecord> {
        Some(MeterRecord {
            name: def.name.clone(),
            rule: MeterRuleRecord { threshold: def.threshold.0, decay: def.decay.0, decay_delay: def.decay_delay.0 },
            fed_by: def.fed_by.iter().map(|(damage_type, rate)| (cx.link(damage_type), rate.0)).collect(),
            status: cx.link(&def.status),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Meter>> {
        cx.as_lowered::<Self>()
    }

    fn describe(meter: &Meter) -> Json {
        let mut all = object!(meter.rule() => threshold, decay, decay_delay);
        all["name"] = meter.name().into();
        all["fed_by"] = meter.fed_by().map(|(damage_type, rate)| (id(meter.bundle(), damage_type), rate)).collect();
        all["status"] = id(meter.bundle(), meter.status()).into();
        all
    }
}
