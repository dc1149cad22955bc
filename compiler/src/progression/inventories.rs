//! Rules for carrying.

use fwc_runtime::progression::InventoryRules;
use fwc_runtime::progression::format::InventoryRulesRecord;
use fwc_schemas::progression::InventoryRulesDef;

use crate::prelude::*;

pub struct Inventories;

impl Kind for Inventories {
    type Def = InventoryRulesDef;
    type Target = InventoryRules;
    type Lowered = InventoryRulesRecord;

    fn lower(def: &InventoryRulesDef, _: Place, _: &mut Context) -> Option<InventoryRulesRecord> {
        Some(InventoryRulesRecord {
            capacity: def.capacity.0,
            slows_from: def.slows_from.0,
            slowest_speed: def.slowest_speed.0,
            worn_factor: def.worn_factor.0,
            pack_stacks: def.pack_stacks,
            stash_stacks: def.stash_stacks,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<InventoryRules>> {
        cx.as_lowered::<Self>()
    }

    fn describe(rules: &InventoryRules) -> Json {
        let record = rules.record();
        json!({
            "capacity": rules.capacity(),
            "slows_from": record.slows_from.to_native(),
            "slowest_speed": record.slowest_speed.to_native(),
            "worn_factor": record.worn_factor.to_native(),
            "pack_stacks": record.pack_stacks.to_native(),
            "stash_stacks": record.stash_stacks.to_native(),
        })
    }
}
