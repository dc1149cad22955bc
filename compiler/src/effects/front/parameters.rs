//! An effect's live parameters and their ranges.

use fwc_runtime::effects::format::MAX_PARAMETERS;
use fwc_schemas::IndexMap;
use fwc_schemas::effects::graph::{Literal, ParameterDef};

use super::codes::{BAD_COLOR, TYPE_MISMATCH};
use super::library::Library;
use super::syntax::bad_color;
use crate::color::parse_color;
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE};
use crate::effects::ir::Interval;
use crate::prelude::*;

/// The end of a range that was not declared. No authored number is larger.
const UNBOUNDED: f32 = 1e9;

/// One live parameter. `default`, `min` and `max` each have as many floats as it is wide.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// As authored.
    pub name: String,
    /// Its first float among the effect's.
    pub offset: u16,
    /// Its value until it is set.
    pub default: Vec<f32>,
    /// The least value that it can be given.
    pub min: Vec<f32>,
    /// The greatest value that it can be given.
    pub max: Vec<f32>,
}

/// An effect's parameters, packed in the order written.
#[derive(Clone, Debug, Default)]
pub struct Parameters {
    /// Those that have no mistakes.
    pub list: Vec<Parameter>,
    refused: Vec<String>,
}

impl Parameters {
    /// How many floats they take together.
    pub fn floats(&self) -> usize {
        self.list.last().map_or(0, |last| usize::from(last.offset) + last.default.len())
    }

    /// Whether none had a mistake.
    pub fn is_valid(&self) -> bool {
        self.refused.is_empty()
    }

    /// Whether this name is declared but has a mistake, so that its uses should stay quiet.
    pub fn was_refused(&self, name: &str) -> bool {
        self.refused.iter().any(|refused| refused == name)
    }

    /// The declared range of one packed float; an end that was not declared is infinite.
    pub fn range(&self, float: u16) -> Interval {
        let mut ranges = self.list.iter().flat_map(|parameter| parameter.min.iter().zip(&parameter.max));
        let open = |end: f32| if end.abs() < UNBOUNDED { end } else { end * f32::INFINITY };
        ranges.nth(float.into()).map_or(Interval::ANY, |(&min, &max)| Interval::new(open(min), open(max)))
    }
}

/// `at` is the place of the map.
pub fn lower_parameters<'s>(defs: &IndexMap<String, ParameterDef>, at: Place, cx: &mut dyn Library<'s>) -> Parameters {
    let mut parameters = Parameters::default();
    if defs.len() > MAX_PARAMETERS {
        cx.error(
            LIMIT_EXCEEDED,
            at.span(),
            format!("an effect may have {MAX_PARAMETERS} parameters, but this has {}", defs.len()),
        );
        parameters.refused = defs.keys().cloned().collect();
        return parameters;
    }
    for (name, def) in defs {
        match lower(def, at.field(name), cx) {
            Some([default, min, max]) => {
                parameters.list.push(Parameter {
                    name: name.clone(),
                    offset: parameters.floats() as u16,
                    default,
                    min,
                    max,
                });
            }
            None => parameters.refused.push(name.clone()),
        }
    }
    parameters
}

/// A literal's floats. `None` after reporting a malformed colour.
pub fn literal_floats(literal: &Literal, at: Place, cx: &mut dyn Library<'_>) -> Option<Vec<f32>> {
    match literal {
        Literal::Number(number) => Some(vec![*number]),
        Literal::Vector(numbers) => Some(numbers.clone()),
        Literal::Color(text) => parse_color(text).map(Vec::from).or_else(|| {
            cx.error(BAD_COLOR, at.span(), bad_color(text));
            None
        }),
    }
}

fn lower(def: &ParameterDef, at: Place, cx: &mut dyn Library<'_>) -> Option<[Vec<f32>; 3]> {
    let default = literal_floats(&def.default, at.field("default"), cx)?;
    let mut end = |literal: &Option<Literal>, field: &str, open: f32| {
        let floats =
            literal.as_ref().map_or(Some(vec![open]), |literal| literal_floats(literal, at.field(field), cx))?;
        if floats.len() != 1 && floats.len() != default.len() {
            let message = format!("`{field}` has {} floats, but `default` has {}", floats.len(), default.len());
            cx.error(TYPE_MISMATCH, at.field(field).span(), message);
            return None;
        }
        Some(floats.into_iter().cycle().take(default.len()).collect::<Vec<_>>())
    };
    let (min, max) = (end(&def.min, "min", -UNBOUNDED), end(&def.max, "max", UNBOUNDED));
    let (min, max) = (min?, max?);
    for ((value, min), max) in default.iter().zip(&min).zip(&max) {
        let (field, message) = if min > max {
            ("max", format!("`max` must be at least `min`, which is {min}, but is {max}"))
        } else if value < min {
            ("default", format!("`default` must be at least `min`, which is {min}, but is {value}"))
        } else if value > max {
            ("default", format!("`default` must be at most `max`, which is {max}, but is {value}"))
        } else {
            continue;
        };
        cx.error(OUT_OF_RANGE, at.field(field).span(), message);
        return None;
    }
    Some([default, min, max])
}
