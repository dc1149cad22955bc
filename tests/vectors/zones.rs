//! The `zones` suite.

use fwc_runtime::Bundle;
use fwc_runtime::combat::{Crit, HitZones, Zone};
use fwc_tests::get;
use serde_json::{Value, json};

use crate::content::{ONLY, Stage};
use crate::{check, items, only};

/// The zone that a query names. An unknown name becomes a zone of another set.
pub fn zone(bundle: &Bundle, name: &Value) -> Option<Zone> {
    let known =
        bundle.find::<HitZones>(ONLY).and_then(|zones| bundle.get(zones)?.zone(name.as_str().unwrap_or_default()));
    name.is_string().then(|| known.unwrap_or_else(|_| get::<HitZones>(bundle, "elsewhere").default_zone()))
}

pub fn crit(stated: &Value) -> Crit {
    if stated == true { Crit::Always } else { Crit::Never }
}

#[test]
fn zones() {
    check("zones", |case| {
        only(case, "zones queries");
        let Stage { bundle, mut rng, .. } = Stage::new(case);
        let zones: HitZones = get(&bundle, ONLY);
        let answer = |query: &Value| {
            let hit = zones.resolve(zone(&bundle, &query[0]), crit(&query[1]), &mut rng);
            json!([zones.name(hit.zone.unwrap()), hit.multiplier, hit.fallback])
        };
        items(&case["queries"]).iter().map(answer).collect()
    });
}
