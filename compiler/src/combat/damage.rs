//! Resistance classes, damage types and damage tables.

use fwc_runtime::combat::format::{
    ArmorCurveRecord, DamageTableRecord, DamageTypeRecord, MultiplierRecord, ResistanceClassRecord,
};
use fwc_runtime::combat::{DamageTable, DamageType, ResistanceClass};
use fwc_schemas::combat::{DamageTableDef, DamageTypeDef, ResistanceClassDef};

use super::id;
use crate::prelude::*;

pub struct ResistanceClasses;

impl Kind for ResistanceClasses {
    type Def = ResistanceClassDef;
    type Target = ResistanceClass;
    type Lowered = ResistanceClassRecord;

    fn lower(def: &ResistanceClassDef, _: Place, _: &mut Context) -> Option<ResistanceClassRecord> {
        Some(ResistanceClassRecord { name: def.name.clone() })
    }

    fn link(cx: &mut Context) -> Option<Linked<ResistanceClass>> {
        cx.as_lowered::<Self>()
    }

    fn describe(class: &ResistanceClass) -> Json {
        json!({ "name": class.name() })
    }
}

pub struct DamageTypes;

impl Kind for DamageTypes {
    type Def = DamageTypeDef;
    type Target = DamageType;
    type Lowered = DamageTypeRecord;

    fn lower(def: &DamageTypeDef, _: Place, _: &mut Context) -> Option<DamageTypeRecord> {
        Some(DamageTypeRecord { name: def.name.clone(), bypass_armor: def.bypass_armor, heals: def.heals })
    }

    fn link(cx: &mut Context) -> Option<Linked<DamageType>> {
        cx.as_lowered::<Self>()
    }

    fn describe(sort: &DamageType) -> Json {
        json!({ "name": sort.name(), "bypass_armor": sort.bypasses_armor(), "heals": sort.heals() })
    }
}

pub struct DamageTables;

impl Kind for DamageTables {
    type Def = DamageTableDef;
    type Target = DamageTable;
    type Lowered = DamageTableRecord;

    fn lower(def: &DamageTableDef, _: Place, cx: &mut Context) -> Option<DamageTableRecord> {
        let mut multipliers = Vec::with_capacity(def.multipliers.values().map(|row| row.len()).sum());
        for (damage_type, row) in def.multipliers.iter() {
            let damage_type = cx.link(damage_type);
            multipliers.extend(row.iter().map(|(class, value)| MultiplierRecord {
                damage_type,
                class: cx.link(class),
                value: value.0,
            }));
        }
        multipliers.sort_unstable_by_key(|cell| (cell.damage_type, cell.class));
        Some(DamageTableRecord {
            multipliers,
            default_multiplier: def.default_multiplier.0,
            armor: ArmorCurveRecord { half_value: def.armor.half_value.0, max_mitigation: def.armor.max_mitigation.0 },
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<DamageTable>> {
        cx.as_lowered::<Self>()
    }

    fn describe(table: &DamageTable) -> Json {
        let mut multipliers = json!({});
        for (damage_type, class, value) in table.listed() {
            multipliers[id(table.bundle(), damage_type)][id(table.bundle(), class)] = value.into();
        }
        json!({
            "multipliers": multipliers,
            "default_multiplier": table.default_multiplier(),
            "armor": object!(table.armor() => half_value, max_mitigation),
        })
    }
}
