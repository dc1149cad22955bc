use fwc_runtime::loot::Item;
use fwc_schemas::loot::ItemDef;

use crate::prelude::*;

pub struct Items;

impl Kind for Items {
    type Def = ItemDef;
    type Target = Item;
    type Lowered = ();

    fn lower(_: &ItemDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Item>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Item) -> Json {
        json!({})
    }
}
