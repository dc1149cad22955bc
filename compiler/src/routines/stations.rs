//! Stations. The mission proof reads them as exchanges: see `tables/exchanges.rs`.

use fwc_runtime::routines::Station;
use fwc_runtime::routines::format::{StackRecord, StationRecord};
use fwc_schemas::routines::StationDef;

use crate::loot::{id_of, name_record};
use crate::prelude::*;

codes! {
    /// A station can never finish a cycle: no workers give it a rate, or its `capacity` is less than one cycle takes or gives.
    STATION_NEVER_WORKS = "station-never-works";
}

pub struct Stations;

impl Kind for Stations {
    type Def = StationDef;
    type Target = Station;
    type Lowered = StationRecord;

    fn lower(def: &StationDef, at: Place, cx: &mut Context) -> Option<StationRecord> {
        if def.base_rate.0 == 0.0 && (def.rate_per_stat.0 == 0.0 || def.slots == 0) {
            cx.error(STATION_NEVER_WORKS, at.key(), "this station's rate is always 0")
                .help("give it a `base_rate`, or a `rate_per_stat` and at least one of `slots`");
        } else if def.efficiency.0 == 0.0 {
            cx.error(STATION_NEVER_WORKS, at.field("efficiency"), "an efficiency of 0 leaves a rate of 0")
                .help("to have it start switched off, call `set_efficiency(0.0)` in the game");
        }
        let capacity = def.capacity.unwrap_or(u32::MAX);
        let [takes, gives] = [("takes", &def.takes), ("gives", &def.gives)].map(|(field, items)| {
            let mut stacks = Vec::new();
            for (item, count) in items.iter() {
                if count.0 > capacity {
                    let message =
                        format!("one cycle {field} {} of {item:?}, but the station holds only {capacity}", count.0);
                    cx.error(STATION_NEVER_WORKS, at.field(field).field(item.id()), message)
                        .also(at.field("capacity"), "raise this");
                }
                stacks.push(StackRecord { item: cx.link(item), count: count.0 });
            }
            stacks.sort_by_key(|stack| stack.item);
            stacks
        });
        Some(StationRecord {
            name: name_record(&def.name),
            base_rate: def.base_rate.0,
            rate_per_stat: def.rate_per_stat.0,
            efficiency: def.efficiency.0,
            slots: def.slots,
            stat: def.stat.as_ref().map(|stat| cx.link(stat)),
            takes,
            gives,
            capacity,
            unlock: def.unlock.as_ref().map(|unlock| cx.link(unlock)),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Station>> {
        cx.as_lowered::<Self>()
    }

    fn describe(station: &Station) -> Json {
        let (bundle, record) = (station.bundle(), station.record());
        json!({
            "name": station.name(),
            "base_rate": record.base_rate.to_native(),
            "rate_per_stat": record.rate_per_stat.to_native(),
            "stat": station.stat().map(|stat| id_of(bundle, stat)),
            "slots": station.slots(),
            "efficiency": record.efficiency.to_native(),
            "takes": station.takes().map(|(item, count)| (id_of(bundle, item), count)).collect::<Json>(),
            "gives": station.gives().map(|(item, count)| (id_of(bundle, item), count)).collect::<Json>(),
            "capacity": station.capacity(),
            "unlock": station.unlock().map(|unlock| id_of(bundle, unlock)),
        })
    }
}
