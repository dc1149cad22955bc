//! The `falloff` suite.

use crate::content::Stage;
use crate::{check, items, number};

#[test]
fn falloff() {
    check("falloff", |case| {
        let falloff = Stage::armed(case).1.weapon().falloff();
        items(&case["distances"])
            .iter()
            .map(|distance| falloff.map_or(1.0, |falloff| falloff.scale(number(distance))))
            .collect()
    });
}
