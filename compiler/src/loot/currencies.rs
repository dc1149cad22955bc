//! Currencies.

use fwc_runtime::loot::Currency;
use fwc_runtime::loot::format::CurrencyRecord;
use fwc_schemas::loot::CurrencyDef;

use crate::prelude::*;

pub struct Currencies;

impl Kind for Currencies {
    type Def = CurrencyDef;
    type Target = Currency;
    type Lowered = CurrencyRecord;

    fn lower(def: &CurrencyDef, _: Place, _: &mut Context) -> Option<CurrencyRecord> {
        Some(CurrencyRecord { name: def.name.clone().unwrap_or_default() })
    }

    fn link(cx: &mut Context) -> Option<Linked<Currency>> {
        cx.as_lowered::<Self>()
    }

    fn describe(currency: &Currency) -> Json {
        json!({ "name": currency.name() })
    }
}
