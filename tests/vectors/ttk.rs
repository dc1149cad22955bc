//! The `ttk` suite.

use fwc_runtime::combat::{Hit, TimeToKill};
use serde_json::{Value, json};

use crate::content::Stage;
use crate::zones::{crit, zone};
use crate::{check, items, number, only, text};

#[test]
fn ttk() {
    check("ttk", |case| {
        only(case, "table zones target queries");
        let Stage { bundle, mut arena, target, mut rng } = Stage::new(case);
        let answer = |query: &Value| {
            let mut hit = Hit::new(bundle.find(text(&query[0])).ok()?, number(&query[1]));
            (hit.zone, hit.crit) = (zone(&bundle, &query[4]), crit(&query[5]));
            let damage = arena.hit(target, &hit, &mut rng, |_| {}).unwrap().damage;
            let kill = TimeToKill::new(damage, number(&query[2]), number(&query[3]));
            Some(json!([kill.damage, kill.shots, kill.seconds]))
        };
        items(&case["queries"]).iter().map(answer).collect()
    });
}
