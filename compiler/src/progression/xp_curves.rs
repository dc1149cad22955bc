//! XP curves are baked into lifetime totals.

use fwc_runtime::progression::XpCurve;
use fwc_runtime::progression::format::XpCurveRecord;
use fwc_schemas::progression::{Growth, Rounding, XpCurveDef};

use crate::diagnostics::codes::{OUT_OF_RANGE, WRONG_LENGTH};
use crate::prelude::*;

codes! {
    /// The lifetime XP of a curve does not fit in 64 bits. Lower `max_level` or the growth.
    XP_OVERFLOW = "xp-overflow";
    /// A `Totals` list must start at 0, for the first level, and rise at every level.
    XP_TOTALS_ORDER = "xp-totals-order";
}

pub struct XpCurves;

impl Kind for XpCurves {
    type Def = XpCurveDef;
    type Target = XpCurve;
    type Lowered = XpCurveRecord;

    fn baked_bytes(def: &XpCurveDef) -> usize {
        def.max_level.saturating_sub(def.start_level) as usize * size_of::<u64>()
    }

    fn lower(def: &XpCurveDef, at: Place, cx: &mut Context) -> Option<XpCurveRecord> {
        let (start, max) = (def.start_level, def.max_level);
        if max <= start {
            cx.error(
                OUT_OF_RANGE,
                at.field("max_level"),
                format!("`max_level` must be above `start_level`, which is {start}, but is {max}"),
            );
            return None;
        }
        let steps = (max - start) as usize;
        let formula = |cost: &dyn Fn(f64) -> f64, cx: &mut Context| {
            add_up((0..steps).map(|k| whole_cost(cost(k as f64), def.round)), def, at, cx)
        };
        let totals = match &def.growth {
            Growth::Flat { step } => formula(&|_| step.0, cx),
            Growth::Linear { step, rate } => formula(&|k| step.0 + rate.0 * k, cx),
            Growth::Power { step, rate } => formula(&|k| step.0 * libm::pow(k + 1.0, rate.0), cx),
            Growth::Geometric { step, rate } => formula(&|k| step.0 * libm::pow(rate.0, k), cx),
            Growth::Table(costs) => {
                add_up(first(costs, steps, "costs", def, at, cx)?.iter().copied().map(Some), def, at, cx)
            }
            Growth::Totals(totals) => {
                check_order(totals, def, at.field("growth"), cx);
                first(totals, steps + 1, "totals", def, at, cx).map(<[u64]>::to_vec)
            }
        };
        Some(XpCurveRecord { start_level: start, totals: totals? })
    }

    fn link(cx: &mut Context) -> Option<Linked<XpCurve>> {
        cx.as_lowered::<Self>()
    }

    fn describe(curve: &XpCurve) -> Json {
        let totals: Vec<_> = (curve.start_level()..=curve.max_level()).map(|level| curve.total(level)).collect();
        json!({ "start_level": curve.start_level(), "max_level": curve.max_level(), "totals": totals })
    }
}

/// `None` when it does not fit in 64 bits.
fn whole_cost(exact: f64, rounding: Rounding) -> Option<u64> {
    // Float noise would round 100 x 1.1 up to 111, so only six decimals of the fraction count.
    let millionths = ((exact - exact.floor()) * 1e6).round();
    let goes_up = match rounding {
        Rounding::Ceil => millionths > 0.0,
        Rounding::Round => millionths >= 5e5,
        Rounding::Floor => millionths >= 1e6,
    };
    (exact < u64::MAX as f64).then(|| (exact as u64 + u64::from(goes_up)).max(1))
}

fn add_up(costs: impl Iterator<Item = Option<u64>>, def: &XpCurveDef, at: Place, cx: &mut Context) -> Option<Vec<u64>> {
    let mut totals = Vec::with_capacity(costs.size_hint().0 + 1);
    let mut total = 0u64;
    totals.push(total);
    for (level, cost) in (def.start_level..).zip(costs) {
        let Some(next) = cost.and_then(|cost| total.checked_add(cost)) else {
            cx.error(
                XP_OVERFLOW,
                at.field("growth"),
                format!("the XP to reach level {} is too large to count", level + 1),
            )
            .help(format!("with this growth, `max_level` can be at most {level}"));
            return None;
        };
        total = next;
        totals.push(total);
    }
    Some(totals)
}

/// A longer list is fine, so that a child can lower the cap of a table that it inherits.
fn first<'a>(
    values: &'a [u64],
    count: usize,
    what: &str,
    def: &XpCurveDef,
    at: Place,
    cx: &mut Context,
) -> Option<&'a [u64]> {
    if values.len() < count {
        let message = format!(
            "levels {} to {} need {count} {what}, but there are {}",
            def.start_level,
            def.max_level,
            values.len()
        );
        cx.error(WRONG_LENGTH, at.field("growth"), message).also(at.field("max_level"), "the last level");
    }
    values.get(..count)
}

fn check_order(totals: &[u64], def: &XpCurveDef, at: Place, cx: &mut Context) {
    if let Some(first @ 1..) = totals.first() {
        cx.error(XP_TOTALS_ORDER, at.index(0), format!("the first level's total must be 0, but is {first}"))
            .help("for the cost of each level, use `Table`");
    }
    for (index, pair) in totals.windows(2).enumerate().filter(|(_, pair)| pair[1] <= pair[0]) {
        let level = def.start_level as usize + index;
        cx.error(
            XP_TOTALS_ORDER,
            at.index(index + 1),
            format!("level {}'s total must be above level {level}'s {}, but is {}", level + 1, pair[0], pair[1]),
        );
    }
}
