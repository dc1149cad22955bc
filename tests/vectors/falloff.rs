//! The `falloff` suite.

use crate::content::Stage;
use crate::{check, items, number, only};

#[test]
fn falloff() {
    check("falloff", |case| {
        only(case, "falloff distances");
        let falloff = Stage::armed(case).1.weapon().falloff();
        items(&case["distances"])
            .iter()
            .map(|distance| falloff.map_or(1.0, |falloff| falloff.scale(number(distance))))
            .collect()
    });
}
