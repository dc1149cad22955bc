use fwc_runtime::loot::Currency;
use fwc_schemas::loot::CurrencyDef;

use crate::prelude::*;

pub struct Currencies;

impl Kind for Currencies {
    type Def = CurrencyDef;
    type Target = Currency;
    type Lowered = ();

    fn lower(_: &CurrencyDef, _: Place, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn link(cx: &mut Context) -> Option<Linked<Currency>> {
        cx.as_lowered::<Self>()
    }

    fn describe(_: &Currency) -> Json {
        json!({})
    }
}
