//! The `xp` suite.

use fwc_runtime::progression::XpCurve;
use fwc_tests::{bundle_from_json, get};
use serde_json::{Value, json};

use crate::content::{ONLY, written};
use crate::{check, items, number, only, text};

fn curve(curve: &Value) -> Value {
    only(curve, "id growth step growthRate table maxLevel startLevel round");
    let formula = json!({ "step": curve["step"], "rate": curve["growthRate"] });
    json!({
        "start_level": curve["startLevel"],
        "max_level": curve["maxLevel"],
        "growth": match text(&curve["growth"]) {
            "flat" => json!({ "Flat": { "step": curve["step"] } }),
            "linear" => json!({ "Linear": formula }),
            "power" => json!({ "Power": formula }),
            "geometric" => json!({ "Geometric": formula }),
            "table" => json!({ "Table": Value::from_iter(items(&curve["table"]).iter().map(|cost| number(cost).ceil() as u64)) }),
            other => panic!("unknown growth {other}"),
        },
        "round": curve["round"].as_str().map(|word| word[..1].to_uppercase() + &word[1..]),
    })
}

#[test]
fn xp() {
    check("xp", |case| {
        only(case, "curve xp");
        let bundle = bundle_from_json(&written(json!({ "xp_curves": { ONLY: curve(&case["curve"]) } })));
        let curve: XpCurve = get(&bundle, ONLY);
        let levels = || curve.start_level()..=curve.max_level();
        let lookup = items(&case["xp"]).iter().map(|xp| curve.progress(number(xp) as u64));
        json!({
            "perLevel": Value::from_iter(levels().map(|level| curve.cost(level))),
            "total": Value::from_iter(levels().map(|level| curve.total(level))),
            "lookup": Value::from_iter(lookup.map(|at| json!([at.level, at.surplus, at.cost]))),
        })
    });
}
