//! Pools.

use fwc_runtime::combat::Pool;
use fwc_runtime::combat::format::{PoolRecord, SupplyRecord};
use fwc_schemas::combat::PoolDef;

use super::{CONFLICTING_FIELDS, require_at_least};
use crate::prelude::*;

pub struct Pools;

impl Kind for Pools {
    type Def = PoolDef;
    type Target = Pool;
    type Lowered = PoolRecord;

    fn lower(def: &PoolDef, at: Place, cx: &mut Context) -> Option<PoolRecord> {
        let capacity = def.capacity.0;
        let start = def.start.map_or(capacity, |start| start.0);
        require_at_least(("capacity", capacity), ("start", start), at, cx);
        let refill = match (def.refill, def.cooldown) {
            (None, None) => 0.0,
            (Some(refill), None) => refill.0,
            (None, Some(cooldown)) => 1.0 / cooldown.0,
            (Some(_), Some(_)) => {
                cx.error(
                    CONFLICTING_FIELDS,
                    at.field("cooldown"),
                    "`cooldown` and `refill` both say how fast it refills",
                )
                .also(at.field("refill"), "the other")
                .help("remove one of them; write `None` for one that is inherited");
                return None;
            }
        };
        Some(PoolRecord {
            supply: SupplyRecord { capacity, refill, refill_delay: def.refill_delay.0 },
            start,
            lockout: def.lockout.map(|share| share.0),
            name: def.name.clone(),
            shared: def.shared,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Pool>> {
        cx.as_lowered::<Self>()
    }

    fn describe(pool: &Pool) -> Json {
        let mut all = object!(pool.supply() => capacity, refill, refill_delay);
        all["name"] = pool.name().into();
        all["start"] = pool.start().into();
        all["lockout"] = pool.lockout().into();
        all["shared"] = pool.is_shared().into();
        all
    }
}
