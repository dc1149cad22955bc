//! The `damage` suite.

use fwc_runtime::combat::DamageTable;
use fwc_tests::{bundle_from_json, get};
use serde_json::{Value, json};

use crate::content::{ONLY, table, written};
use crate::{check, items, number, only, text};

#[test]
fn damage() {
    check("damage", |case| {
        only(case, "table queries");
        let queries = items(&case["queries"]);
        let bundle = bundle_from_json(&written(table(&case["table"], queries.iter().map(|query| text(&query[1])))));
        let table: DamageTable = get(&bundle, ONLY);
        let answer = |query: &Value| {
            let (damage_type, class) = (bundle.find(text(&query[0])).ok()?, bundle.find(text(&query[1])).unwrap());
            let matchup = table.matchup(damage_type, class, query[2].as_f64().unwrap_or(0.0)).unwrap();
            Some(json!([matchup.multiplier, matchup.mitigation, number(&query[3]) * matchup.net()]))
        };
        queries.iter().map(answer).collect()
    });
}
