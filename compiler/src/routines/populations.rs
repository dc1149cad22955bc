//! The rule for who is near.

use fwc_runtime::routines::Population;
use fwc_runtime::routines::format::PopulationRecord;
use fwc_schemas::routines::PopulationDef;

use crate::loot::check_ascending;
use crate::prelude::*;

pub struct Populations;

impl Kind for Populations {
    type Def = PopulationDef;
    type Target = Population;
    type Lowered = PopulationRecord;

    fn lower(def: &PopulationDef, at: Place, cx: &mut Context) -> Option<PopulationRecord> {
        let (near_radius, far_radius) = (def.near_radius.0, def.far_radius.unwrap_or(def.near_radius).0);
        check_ascending(("near_radius", near_radius), ("far_radius", far_radius), at, cx);
        Some(PopulationRecord { near_radius, far_radius, max_switches: def.max_switches, budget: def.budget })
    }

    fn link(cx: &mut Context) -> Option<Linked<Population>> {
        cx.as_lowered::<Self>()
    }

    fn describe(population: &Population) -> Json {
        json!({
            "near_radius": population.near_radius(),
            "far_radius": population.far_radius(),
            "max_switches": population.max_switches(),
            "budget": population.budget(),
        })
    }
}
