use fwc_runtime::loot::LootTable;
use fwc_schemas::loot::LootTableDef;

use crate::prelude::*;

pub struct LootTables;

impl Kind for LootTables {
    type Def = LootTableDef;
    type Target = LootTable;
    type Lowered = ();

    fn lower(_: &LootTableDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<LootTable>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &LootTable) -> Json {
        json!({})
    }
}
