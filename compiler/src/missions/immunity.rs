//! Objectives to kill what no weapon can harm.

use std::collections::BTreeSet;

use fwc_schemas::Ref;
use fwc_schemas::combat::{DamageTableDef, DamageTypeDef, StatusDef, StatusEffectDef, TargetDef, WeaponDef};
use fwc_schemas::missions::Goal;

use super::codes::TARGET_UNHARMED;
use super::missions::Missions;
use crate::combat::weapons::payloads;
use crate::prelude::*;

pub fn check(cx: &mut Context) -> Option<()> {
    let tables = all::<DamageTableDef>(cx)?;
    let has_zero = |table: &&DamageTableDef| {
        table.default_multiplier.0 == 0.0
            || table.multipliers.values().flat_map(|row| row.values()).any(|cell| cell.0 == 0.0)
    };
    // This spares reading every weapon, and being repeated whenever one changes.
    if tables.is_empty() || !tables.iter().all(has_zero) || cx.count::<WeaponDef>() == 0 {
        return None;
    }
    let dealt = damage_types_dealt(cx)?;
    for mission in cx.all::<Missions>() {
        for (id, objective) in mission.def.iter().flat_map(|def| &def.objectives) {
            let Goal::Kill(target) = &objective.goal else { continue };
            let (profile, declared) = cx.def::<TargetDef>(target)?;
            let harms = |table: &DamageTableDef, damage_type: &str| {
                let cell = table.multipliers.get(&Ref::new(damage_type)).and_then(|row| row.get(&profile.resistance));
                cell.unwrap_or(&table.default_multiplier).0 > 0.0
            };
            if !tables.iter().any(|table| dealt.iter().any(|damage_type| harms(table, damage_type))) {
                let at = mission.at.field("objectives").field(id).field("goal").inner();
                cx.warning(TARGET_UNHARMED, at, format!("no weapon can harm target {target:?}"))
                    .also(declared.field("resistance"), "every damage table multiplies what weapons deal to this by 0")
                    .help("that is fine if the game deals hits of its own");
            }
        }
    }
    Some(())
}

fn all<'a, D: fwc_schemas::Definition>(cx: &mut Context<'a>) -> Option<Vec<&'a D>> {
    (0..cx.count::<D>()).map(|index| Some(cx.def_at::<D>(index)?.0)).collect()
}

/// By any weapon or status, leaving out those that heal.
fn damage_types_dealt<'a>(cx: &mut Context<'a>) -> Option<BTreeSet<&'a str>> {
    let mut types: Vec<&Ref<DamageTypeDef>> = Vec::new();
    for weapon in all::<WeaponDef>(cx)? {
        types.extend(payloads(weapon).map(|hit| &hit.damage_type));
    }
    for status in all::<StatusDef>(cx)? {
        if let Some(StatusEffectDef::Damage(damage_type)) = &status.effect {
            types.push(damage_type);
        }
    }
    types.retain(|damage_type| cx.def(damage_type).is_some_and(|(def, _)| !def.heals));
    Some(types.into_iter().map(Ref::id).collect())
}
