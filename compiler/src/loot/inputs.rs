//! Loot inputs, and the numbers that follow them.

use fwc_runtime::Bundle;
use fwc_runtime::loot::LootInput;
use fwc_runtime::loot::format::{ArchivedCurveRecord, CurveRecord, LootInputRecord, interpolate};
use fwc_schemas::loot::{Amount, LEVEL_INPUT, LootInputDef, SmallCount, Varying};
use fwc_schemas::{NonNegative, Positive, Probability};

use super::{check_ascending, id_at};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

pub struct LootInputs;

impl Kind for LootInputs {
    type Def = LootInputDef;
    type Target = LootInput;
    type Lowered = LootInputRecord;

    fn lower(def: &LootInputDef, at: Place, cx: &mut Context) -> Option<LootInputRecord> {
        let (default, [min, max]) = (def.default.0, range(def));
        check_ascending(("min", min), ("max", max), at, cx);
        if min <= max && !(min..=max).contains(&default) {
            let (field, bound) = if default < min { ("min", min) } else { ("max", max) };
            cx.error(OUT_OF_RANGE, at.field("default"), format!("`default` is {default}, but `{field}` is {bound}"));
        }
        Some(LootInputRecord { default, min, max })
    }

    fn link(cx: &mut Context) -> Option<Linked<LootInput>> {
        cx.as_lowered::<Self>()
    }

    fn describe(input: &LootInput) -> Json {
        json!({ "default": input.default_value(), "min": input.min(), "max": input.max() })
    }
}

/// The lowest and highest value of an input.
pub fn range(def: &LootInputDef) -> [f64; 2] {
    [def.min.map_or(f64::MIN, |min| min.0), def.max.map_or(f64::MAX, |max| max.0)]
}

/// An authored number that an `Amount` can hold.
pub trait Scalar: Copy {
    fn value(self) -> f64;
}

impl Scalar for u32 {
    fn value(self) -> f64 {
        self.into()
    }
}

impl Scalar for SmallCount {
    fn value(self) -> f64 {
        self.0.into()
    }
}

impl Scalar for Probability {
    fn value(self) -> f64 {
        self.0
    }
}

impl Scalar for NonNegative {
    fn value(self) -> f64 {
        self.0
    }
}

impl Scalar for Positive {
    fn value(self) -> f64 {
        self.0
    }
}

/// A lowered `Amount`.
pub struct Number {
    /// Its extremes, over every value that its input can have.
    pub least: f64,
    pub most: f64,
    pub curve: Option<CurveRecord>,
    /// The values of its input at which it bends, and the ends of the input's range.
    corners: Vec<f64>,
}

impl Number {
    pub fn lower(def: &Amount<impl Scalar, impl Scalar>, at: Place, cx: &mut Context) -> Self {
        let Varying::By { input, points } = match def {
            Amount::Fixed(value) => {
                return Self { least: value.value(), most: value.value(), curve: None, corners: Vec::new() };
            }
            Amount::Varying(varying) => &**varying,
        };
        let points: Vec<_> = points.iter().map(|(input, result)| (input.0, result.value())).collect();
        for (index, pair) in points.windows(2).enumerate().filter(|(_, pair)| pair[1].0 <= pair[0].0) {
            let message = format!("the points' inputs must rise, but {} follows {}", pair[1].0, pair[0].0);
            cx.error(OUT_OF_RANGE, at.field("points").index(index + 1), message);
        }
        let (input, [low, high]) = lower_input(input, at.field("input"), cx);
        let inside = points.iter().map(|(input, _)| *input).filter(|input| (low..=high).contains(input));
        let corners: Vec<_> = inside.chain([low, high]).collect();
        let values = corners.iter().map(|input| interpolate(points.iter().copied(), *input));
        let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max));
        Self { least, most, curve: Some(CurveRecord { input, points }), corners }
    }

    /// Values that this and `other` can have together with this the larger, if there are any.
    pub fn exceeds(&self, other: &Self) -> Option<(f64, f64)> {
        if let (Some(ours), Some(theirs)) = (&self.curve, &other.curve)
            && ours.input == theirs.input
        {
            let at = |curve: &CurveRecord, input: f64| interpolate(curve.points.iter().copied(), input);
            let mut values =
                self.corners.iter().chain(&other.corners).map(|input| (at(ours, *input), at(theirs, *input)));
            return values.find(|(ours, theirs)| ours - theirs > 1e-9 * ours);
        }
        (self.most > other.least).then_some((self.most, other.least))
    }
}

/// The link to an input, which is `None` for the level, and its range.
fn lower_input(id: &str, at: Place, cx: &mut Context) -> (Option<Link<LootInput>>, [f64; 2]) {
    if id == LEVEL_INPUT && (0..cx.count::<LootInputDef>()).all(|index| cx.id_at::<LootInputDef>(index) != id) {
        return (None, [1.0, u32::MAX.into()]);
    }
    let input = cx.check_id::<LootInputDef>(id, at);
    let def = input.as_ref().and_then(|input| cx.def(input));
    (input.map(|input| cx.link(&input)), def.map_or([f64::MIN, f64::MAX], |(def, _)| range(def)))
}

/// A curve, as its source spells it.
pub fn describe_curve(curve: &ArchivedCurveRecord, bundle: &Bundle) -> Json {
    let input = curve.input.as_ref().map_or(LEVEL_INPUT, |input| id_at(bundle, *input));
    json!({ "By": { "input": input, "points": curve.points().collect::<Vec<_>>() } })
}
