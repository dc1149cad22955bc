//! Hit zones. The set's own crit chance and multiplier are worked into each zone.

use fwc_runtime::combat::HitZones;
use fwc_runtime::combat::format::{HitZonesRecord, ZoneRuleRecord};
use fwc_schemas::combat::HitZonesDef;

use super::{UNKNOWN_ZONE, WEAK_CRIT};
use crate::prelude::*;

pub struct HitZoneSets;

impl Kind for HitZoneSets {
    type Def = HitZonesDef;
    type Target = HitZones;
    type Lowered = HitZonesRecord;

    fn lower(def: &HitZonesDef, at: Place, cx: &mut Context) -> Option<HitZonesRecord> {
        let rules = def.zones.iter().map(|(name, zone)| {
            let (multiplier, crit_multiplier) = (zone.multiplier.0, zone.crit_multiplier.unwrap_or(def.crit_multiplier).0);
            if crit_multiplier < multiplier {
                let zone_at = at.field("zones").field(name);
                let field = if zone.crit_multiplier.is_some() { "crit_multiplier" } else { "multiplier" };
                let message = format!("a critical hit on {name:?} deals x{crit_multiplier}, less than the x{multiplier} of an ordinary hit");
                cx.warning(WEAK_CRIT, zone_at.field(field), message)
                    .help(format!("the two never compound; give this zone a `crit_multiplier` of at least {multiplier}"));
            }
            ZoneRuleRecord { multiplier, crit_multiplier, crit_chance: (def.crit_chance.0 + zone.crit_chance.0).clamp(0.0, 1.0) }
        });
        Some(HitZonesRecord {
            rules: rules.collect(),
            names: def.zones.keys().cloned().collect(),
            default_zone: find_zone(def, &def.default_zone, at.field("default_zone"), cx)?.into(),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<HitZones>> {
        cx.as_lowered::<Self>()
    }

    fn describe(set: &HitZones) -> Json {
        let zones: Json = set
            .zones()
            .map(|(_, name, rule)| (name, object!(rule => multiplier, crit_multiplier, crit_chance)))
            .collect();
        json!({ "zones": zones, "default_zone": set.name(set.default_zone()) })
    }
}

/// The position of the zone `name`, which is written at `at`. A set has at most 256.
pub(super) fn find_zone(set: &HitZonesDef, name: &str, at: Place, cx: &mut Context) -> Option<u8> {
    let index = set.zones.get_index_of(name);
    if index.is_none() {
        cx.error(UNKNOWN_ZONE, at, format!("no zone is named {name:?}"))
            .suggest(name, set.zones.keys().map(String::as_str));
    }
    index?.try_into().ok()
}
