//! Measured figures, their bounds, and how both are worded.

use std::collections::BTreeSet;

use fwc_runtime::Bundle;
use fwc_runtime::loot::GearCatalog;
use fwc_schemas::loot::GearCatalogDef;
use fwc_schemas::{Definition, Ref};

use super::BAD_EXPECTATION;
use crate::measure::{AnyHandle, GearFilter};
use crate::prelude::*;

/// Takes one expectation's readings. Its methods give `None` after reporting an error.
pub struct Gauge<'a, 'cx> {
    pub bundle: &'a Bundle,
    pub cx: &'a mut Context<'cx>,
    /// The measure.
    pub at: Place<'a>,
    pub bounds: Bounds,
}

#[derive(Clone)]
pub struct Reading {
    /// As in `the capacity of "rain"`.
    pub what: String,
    /// What joins that to its figure.
    pub verb: &'static str,
    /// Infinite for what never happens.
    pub value: f64,
    /// Why it never does.
    pub never: &'static str,
    /// Such as how far the figure varies.
    pub details: Vec<String>,
    /// It is of gear that the expectation did not ask for, and that may be meant to pass its bounds.
    pub only_warns: bool,
    /// The definition to look at first.
    pub subject: Option<AnyHandle>,
}

impl Reading {
    pub fn new(what: String, value: impl Into<Option<f64>>, subject: impl Into<Option<AnyHandle>>) -> Self {
        let (value, subject) = (value.into().unwrap_or(f64::INFINITY), subject.into());
        Self { what, verb: "is", value, never: "endless", details: Vec::new(), only_warns: false, subject }
    }
}

impl Gauge<'_, '_> {
    /// Says that the readings depend on these, so that they are taken again when one changes.
    pub fn read(&mut self, handles: impl IntoIterator<Item = AnyHandle>) {
        for handle in BTreeSet::from_iter(handles) {
            self.cx.place_in(handle.kind, handle.index);
        }
    }

    pub fn one<K: fwc_runtime::Kind, D: Definition>(&mut self, reference: &Ref<D>) -> Option<(K, AnyHandle)> {
        let handle = self.bundle.find::<K>(reference.id()).ok()?;
        self.read([handle.into()]);
        Some((self.bundle.get(handle).ok()?, handle.into()))
    }

    /// The definition that is named, or else every one of its kind.
    pub fn each<K: fwc_runtime::Kind, D: Definition>(
        &mut self,
        reference: &Option<Ref<D>>,
    ) -> Option<Vec<(K, AnyHandle)>> {
        if let Some(reference) = reference {
            return Some(vec![self.one(reference)?]);
        }
        // Even an empty list is read, since a definition may be added to it.
        self.cx.count::<D>();
        let handles = self.bundle.handles::<K>().map(AnyHandle::from);
        self.read(handles.clone());
        Some(self.bundle.all().zip(handles).collect())
    }

    /// A catalog that has all that `filter` names. `at` has the names.
    pub fn catalog(&mut self, id: &Ref<GearCatalogDef>, filter: GearFilter, at: Place) -> Option<GearCatalog> {
        let (catalog, _): (GearCatalog, _) = self.one(id)?;
        if let Some((noun, name, known)) = filter.unknown_name(&catalog) {
            return self.lacks(at.field(noun), id.id(), noun, name, known);
        }
        if filter.level > Some(catalog.max_level()) {
            let message = format!("the gear of {id:?} goes up to level {}", catalog.max_level());
            self.cx.error(BAD_EXPECTATION, self.at.field("level"), message);
            return None;
        }
        Some(catalog)
    }

    /// Reports a name that is not among the parts of `owner`.
    pub fn lacks<'a, T>(
        &mut self,
        at: Place,
        owner: &str,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<T> {
        self.cx.error(BAD_EXPECTATION, at, format!("{owner:?} has no {noun} named {name:?}")).suggest(name, known);
        None
    }
}

#[derive(Clone, Copy)]
pub enum Unit {
    Plain,
    Seconds,
    Share,
    Xp,
    Count(&'static str),
}

impl Unit {
    pub fn number(self, value: f64, digits: usize) -> String {
        decimal(if matches!(self, Self::Share) { value * 100.0 } else { value }, digits)
    }

    pub fn show(self, value: f64, digits: usize) -> String {
        let number = self.number(value, digits);
        match self {
            Self::Plain => number,
            Self::Seconds => format!("{number} s"),
            Self::Share => format!("{number}%"),
            Self::Xp => format!("{number} XP"),
            Self::Count(noun) => format!("{number} {noun}{}", if value == 1.0 { "" } else { "s" }),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// A chance of 0.1 + 0.2 must count as 0.3. Whole figures are compared exactly.
fn slack(value: f64) -> f64 {
    if value.is_finite() && value.fract() != 0.0 { value.abs() * 1e-9 } else { 0.0 }
}

/// As many as a bound can be written with and read back the same.
const ALL_DIGITS: usize = 15;

impl Bounds {
    pub fn is_low(self, value: f64) -> bool {
        self.min.is_some_and(|min| value + slack(value) < min)
    }

    pub fn is_high(self, value: f64) -> bool {
        self.max.is_some_and(|max| value - slack(value) > max)
    }

    /// Whether `value` is less than `margin` from a bound.
    pub fn is_within(self, margin: f64, value: f64) -> bool {
        [self.min, self.max].into_iter().flatten().any(|bound| (bound - value).abs() < margin)
    }

    pub fn show(self, unit: Unit) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => format!("exactly {}", unit.show(min, ALL_DIGITS)),
            (Some(min), Some(max)) => format!("{} to {}", unit.number(min, ALL_DIGITS), unit.show(max, ALL_DIGITS)),
            (Some(min), None) => format!("at least {}", unit.show(min, ALL_DIGITS)),
            (None, max) => format!("at most {}", unit.show(max.unwrap_or_default(), ALL_DIGITS)),
        }
    }

    /// How far a figure is from the nearer bound, on either side of it. `None` for what never happens.
    pub fn show_room(self, value: f64, unit: Unit) -> Option<String> {
        let bounds = [("minimum", self.min), ("maximum", self.max)];
        let gaps = bounds.into_iter().filter_map(|(name, bound)| Some((name, value - bound?)));
        let (name, gap) = gaps.min_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs()))?;
        if !gap.is_finite() {
            return None;
        }
        if gap.abs() <= slack(value) {
            return Some(format!("at the {name}"));
        }
        let size = match unit {
            Unit::Share => format!("{} percentage points", unit.number(gap.abs(), 3)),
            _ => unit.show(gap.abs(), 3),
        };
        Some(format!("{size} {} the {name}", if gap < 0.0 { "below" } else { "above" }))
    }

    /// With enough digits that a figure which breaks a bound does not read as that bound.
    pub fn show_reading(self, reading: &Reading, unit: Unit) -> String {
        let value = reading.value;
        if value.is_infinite() {
            return reading.never.into();
        }
        let broken = if self.is_low(value) { self.min } else { self.max.filter(|_| self.is_high(value)) };
        let differs =
            |digits: &usize| broken.is_none_or(|bound| unit.number(bound, *digits) != unit.number(value, *digits));
        unit.show(value, (3..ALL_DIGITS).find(differs).unwrap_or(ALL_DIGITS))
    }
}

/// To `digits` significant digits, or to the whole number if that has more, with commas between thousands.
pub fn decimal(value: f64, digits: usize) -> String {
    let magnitude = if value == 0.0 { 0 } else { value.abs().log10().floor() as isize };
    let text = format!("{:.*}", (digits as isize - 1 - magnitude).max(0) as usize, value.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let number =
        format!("{}{}.{}", if value < 0.0 { "-" } else { "" }, groups.join(","), fraction.trim_end_matches('0'));
    number.trim_end_matches('.').into()
}
