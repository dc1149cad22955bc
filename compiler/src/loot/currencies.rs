//! Currencies.

use fwc_runtime::loot::Currency;
use fwc_runtime::loot::format::NameRecord;
use fwc_schemas::loot::CurrencyDef;

use crate::prelude::*;

pub struct Currencies;

impl Kind for Currencies {
    type Def = CurrencyDef;
    type Target = Currency;
    type Lowered = NameRecord;

    fn lower(def: &CurrencyDef, _: Place, _: &mut Context) -> Option<NameRecord> {
        Some(super::name_record(&def.name))
    }

    fn link(cx: &mut Context) -> Option<Linked<Currency>> {
        cx.as_lowered::<Self>()
    }

    fn describe(currency: &Currency) -> Json {
        json!({ "name": currency.name() })
    }
}
