//! Residents' needs.

use fwc_runtime::routines::Need;
use fwc_runtime::routines::format::NeedRecord;
use fwc_schemas::routines::NeedDef;

use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::loot::{check_ascending, name_record};
use crate::prelude::*;

pub struct Needs;

impl Kind for Needs {
    type Def = NeedDef;
    type Target = Need;
    type Lowered = NeedRecord;

    fn lower(def: &NeedDef, at: Place, cx: &mut Context) -> Option<NeedRecord> {
        let (min, max, decay) = (def.min.0, def.max.0, def.decay.0);
        let start = def.start.map_or(if decay < 0.0 { min } else { max }, |start| start.0);
        check_ascending(("min", min), ("max", max), at, cx);
        if min <= max && !(min..=max).contains(&start) {
            cx.error(OUT_OF_RANGE, at.field("start"), format!("`start` must be from {min} to {max}, but is {start}"));
        }
        Some(NeedRecord { name: name_record(&def.name), min, max, start, decay })
    }

    fn link(cx: &mut Context) -> Option<Linked<Need>> {
        cx.as_lowered::<Self>()
    }

    fn describe(need: &Need) -> Json {
        json!({ "name": need.name(), "decay": need.decay(), "min": need.min(), "max": need.max(), "start": need.start() })
    }
}
