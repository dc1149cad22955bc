//! Stats, and the modifiers that other kinds put on them.

use fwc_runtime::combat::format::{StatModifierRecord, StatRecord};
use fwc_runtime::combat::{Modifier, Stat};
use fwc_runtime::{Bundle, Handle};
use fwc_schemas::combat::{Modifiers, StatDef};

use super::{id, require_at_least};
use crate::prelude::*;

pub struct Stats;

impl Kind for Stats {
    type Def = StatDef;
    type Target = Stat;
    type Lowered = StatRecord;

    fn lower(def: &StatDef, at: Place, cx: &mut Context) -> Option<StatRecord> {
        let (min, max) = (def.min.map(|min| min.0), def.max.map(|max| max.0));
        let (least, most) = (min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX));
        require_at_least(("max", most), ("min", least), at, cx)?;
        // A stat that cannot be zero needs no base of its own: it starts at its nearest limit.
        let base = if at.field("base").is_written() { def.base.0 } else { 0f64.clamp(least, most) };
        require_at_least(("base", base), ("min", least), at, cx)?;
        require_at_least(("max", most), ("base", base), at, cx)?;
        Some(StatRecord { name: def.name.clone(), base, min, max, lower_is_better: def.lower_is_better })
    }

    fn link(cx: &mut Context) -> Option<Linked<Stat>> {
        cx.as_lowered::<Self>()
    }

    fn describe(stat: &Stat) -> Json {
        json!({
            "name": stat.name(), "base": stat.base(), "min": stat.min(), "max": stat.max(),
            "lower_is_better": stat.lower_is_better(),
        })
    }
}

pub fn lower_modifiers(modifiers: &Modifiers, cx: &mut Context) -> Vec<StatModifierRecord> {
    let lowered = modifiers.iter().map(|(stat, modifier)| StatModifierRecord {
        stat: cx.link(stat),
        add: modifier.add.0,
        multiply: modifier.multiply.0,
    });
    lowered.collect()
}

pub fn describe_modifiers(bundle: &Bundle, modifiers: impl Iterator<Item = (Handle<Stat>, Modifier)>) -> Json {
    modifiers
        .map(|(stat, change)| (id(bundle, stat), json!({ "add": change.add, "multiply": change.multiply })))
        .collect()
}
