//! XP curves.

use std::collections::BTreeSet;

use fwc_runtime::Bundle;
use fwc_runtime::progression::XpCurve;
use serde_json::{Value, json};

/// Levels of all curves together. This keeps the page to a few megabytes.
const MAX_LEVELS: usize = 150_000;

/// Every level of every curve. Past the budget, the longest curves have evenly spaced levels and those in `wanted`.
pub fn curves(bundle: &Bundle, wanted: &[u32]) -> Value {
    let curves: Vec<XpCurve> = bundle.all().collect();
    let length = |curve: &XpCurve| (curve.max_level() - curve.start_level()) as usize;
    let allowed = largest_share(curves.iter().map(length).collect());
    let describe = |curve: &XpCurve| {
        let range = curve.start_level()..curve.max_level();
        let mut levels: BTreeSet<_> = range.clone().step_by(length(curve).div_ceil(allowed).max(1)).collect();
        levels.extend(wanted.iter().filter(|level| range.contains(level)));
        levels.insert(curve.max_level());
        let rows = levels.into_iter().map(|level| json!([level, exact(curve.total(level)), exact(curve.cost(level))]));
        json!({ "name": curve.id(), "levels": rows.collect::<Value>() })
    };
    curves.iter().map(describe).collect()
}

/// The most levels that any one curve may have, when shorter curves leave their share to longer ones.
fn largest_share(mut lengths: Vec<usize>) -> usize {
    lengths.sort_unstable();
    let mut left = MAX_LEVELS;
    for (index, length) in lengths.iter().enumerate() {
        let share = left / (lengths.len() - index);
        if *length > share {
            return share.max(1);
        }
        left -= length;
    }
    MAX_LEVELS
}

/// JavaScript would round a larger number, so it goes as text.
fn exact(xp: u64) -> Value {
    if xp < 1 << 53 { xp.into() } else { xp.to_string().into() }
}
