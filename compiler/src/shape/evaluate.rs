//! Works out `Const`, `Times`, `Plus` and `Edit` once a definition has all that it inherits, and checks the results
//! as it would values that were written out.

use std::sync::Arc;

use serde_json::{Number, Value as Json};

use super::wording::Subject;
use super::{Conformer, Shape, ShapeId, Shapes};
use crate::diagnostics::{Findings, codes};
use crate::tree::{Derived, Entry, Node, Operator, Span, Value, round_to_15_digits};

/// What `Edit` adds to in an optional list that was never written.
static EMPTY_LIST: Json = Json::Array(Vec::new());

/// A constant's value, and where that is written.
#[derive(Debug, Clone, PartialEq)]
pub struct Constant {
    pub value: Number,
    pub span: Span,
}

pub struct Evaluator<'a> {
    pub shapes: &'a Shapes,
    /// `None` for a constant whose mistake has been reported.
    pub constant: &'a dyn Fn(&str) -> Option<&'a Constant>,
    pub findings: &'a mut Findings,
}

/// How a number came about.
#[derive(Default)]
struct Derivation {
    /// As arithmetic: `(20 + 5) × 1.5`.
    formula: String,
    sources: Vec<(Span, String)>,
}

impl Evaluator<'_> {
    /// Leaves no `Value::Derived` in `node`. What cannot be worked out becomes `Invalid`.
    pub fn definition(&mut self, node: &mut Node, shape: ShapeId, noun: &str, id: &str) {
        self.evaluate(node, shape, None, Subject::Definition { noun, id });
    }

    pub(super) fn evaluate(&mut self, node: &mut Node, shape: ShapeId, default: Option<&Json>, subject: Subject) {
        let shapes = self.shapes;
        match (&shapes[shape], &mut node.value) {
            (Shape::Either(choices), value) => {
                if let Some(choice) = shapes.choose(choices, value) {
                    self.evaluate(node, choice, default, subject);
                }
            }
            (_, Value::Derived(derived)) => {
                let derived = derived.clone();
                let value = match &*derived {
                    Derived::Edit { .. } => self.checked_list(node, shape, default, subject),
                    _ => self.checked_number(node, shape, default, subject),
                };
                node.value = value.unwrap_or(Value::Invalid);
            }
            (Shape::Struct(fields), Value::Map(entries)) => {
                for Entry { key, node } in Arc::make_mut(entries) {
                    if let Some(field) = super::field_named(fields, &key.text) {
                        let default = field.default.as_ref().or((!field.required).then_some(&EMPTY_LIST));
                        self.evaluate(node, field.shape, default, Subject::Field(&field.name));
                    }
                }
            }
            (_, Value::Map(entries)) => {
                let values = if let Shape::Map { values, .. } = shapes[shape] { values } else { shape };
                for Entry { key, node } in Arc::make_mut(entries) {
                    self.evaluate(node, values, None, Subject::Key(&key.text));
                }
            }
            (of_list, Value::List(items)) => {
                for (index, item) in Arc::make_mut(items).iter_mut().enumerate() {
                    let item_shape = match of_list {
                        Shape::List { first, rest, .. } => *first.get(index).unwrap_or(rest),
                        _ => shape,
                    };
                    self.evaluate(item, item_shape, None, Subject::ItemOf(&subject));
                }
            }
            (of_variant, Value::Variant(variant)) => {
                let variant = Arc::make_mut(variant);
                let payload_shape = match of_variant {
                    Shape::Enum(variants) => {
                        variants.iter().find(|shape| shape.name == variant.name.text).and_then(|shape| shape.payload)
                    }
                    _ => Some(shape),
                };
                if let Some((payload, payload_shape)) = variant.payload.as_mut().zip(payload_shape) {
                    self.evaluate(payload, payload_shape, None, Subject::Field(&variant.name.text));
                }
            }
            _ => {}
        }
    }

    fn checked_number(
        &mut self,
        node: &Node,
        shape: ShapeId,
        default: Option<&Json>,
        subject: Subject,
    ) -> Option<Value> {
        let mut derivation = Derivation::default();
        let mut number = self.number(node, default, subject, &mut derivation)?;
        let Shape::Number(range) = &self.shapes[shape] else { return Some(Value::Number(number)) };
        if Conformer::new(self.shapes, self.findings, &mut Vec::new()).number(&mut number, range, node.span, subject) {
            return Some(Value::Number(number));
        }
        let finding = self.findings.0.last_mut()?;
        if derivation.formula != number.to_string() {
            finding.label(format!("{} = {number}", derivation.formula));
        }
        finding.related.extend(derivation.sources.into_iter().filter(|(span, _)| *span != node.span));
        None
    }

    fn number(
        &mut self,
        node: &Node,
        default: Option<&Json>,
        subject: Subject,
        derivation: &mut Derivation,
    ) -> Option<Number> {
        let derived = match &node.value {
            Value::Number(number) => {
                derivation.formula = number.to_string();
                derivation.sources.push((node.span, format!("it starts as {number}")));
                return Some(number.clone());
            }
            Value::Derived(derived) => &**derived,
            _ => return None,
        };
        let (operator, operand, base) = match derived {
            Derived::Const(id) => {
                let value = self.constant_named(&id.text, derivation)?;
                derivation.formula = value.to_string();
                return Some(value);
            }
            Derived::Arithmetic { operator, operand, base } => (*operator, operand, base),
            Derived::Edit { .. } => return None,
        };

        let before = match base.as_ref().filter(|base| !base.value.is_null()) {
            Some(Node { value: Value::Invalid, .. }) => return None,
            Some(base) if is_number(&base.value) => self.number(base, default, subject, derivation)?,
            None if let Some(Json::Number(default)) = default => {
                derivation.formula = format!("{} (the default)", default.as_f64()?);
                default.clone()
            }
            base => {
                self.report_nothing_to_change(derived, "number", node.span, base, subject);
                return None;
            }
        };
        let operand = match &operand.value {
            Value::Derived(constant) if let Derived::Const(id) = &**constant => {
                self.constant_named(&id.text, derivation)?
            }
            Value::Number(number) => number.clone(),
            _ => return None,
        };

        let Value::Number(result) = apply(operator, &before, &operand) else {
            self.findings.error(codes::NOT_FINITE, node.span, format!("{subject} becomes too large to represent"));
            return None;
        };
        derivation.formula = match operator {
            Operator::Times if derivation.formula.contains(" + ") => format!("({}) × {operand}", derivation.formula),
            Operator::Times => format!("{} × {operand}", derivation.formula),
            Operator::Plus => format!("{} + {operand}", derivation.formula),
        };
        derivation.sources.push((node.span, format!("this makes it {result}")));
        Some(result)
    }

    fn constant_named(&self, id: &str, derivation: &mut Derivation) -> Option<Number> {
        let Constant { value, span } = (self.constant)(id)?;
        derivation.sources.push((*span, format!("the constant {id:?} is {value}")));
        Some(value.clone())
    }

    pub(super) fn report_nothing_to_change(
        &mut self,
        derived: &Derived,
        sort: &str,
        at: Span,
        base: Option<&Node>,
        subject: Subject,
    ) {
        let message = format!("{subject} inherits no {sort} for `{}` to change", derived.name());
        let finding = self.findings.error(codes::NOTHING_TO_CHANGE, at, message);
        finding.help(format!(
            "write the {sort} itself, or give it one through `extends` or the definition that this patches"
        ));
        if let Some(base) = base {
            finding.also(base.span, "it inherits this");
        }
    }
}

fn is_number(value: &Value) -> bool {
    match value {
        Value::Derived(derived) => !matches!(**derived, Derived::Edit { .. }),
        _ => matches!(value, Value::Number(_)),
    }
}

/// Whole numbers are exact. Fractions are rounded as a spreadsheet rounds them, so `Times(1.1)` of 100 is whole.
fn apply(operator: Operator, a: &Number, b: &Number) -> Value {
    let whole = a.as_i128().zip(b.as_i128()).and_then(|(a, b)| match operator {
        Operator::Times => a.checked_mul(b),
        Operator::Plus => a.checked_add(b),
    });
    if let Some(whole) = whole {
        return Value::integer(whole);
    }
    let (a, b) = (a.as_f64().unwrap_or_default(), b.as_f64().unwrap_or_default());
    let result = match operator {
        Operator::Times => round_to_15_digits(a * b),
        Operator::Plus => {
            // A difference keeps only the decimal places of what went into it: 1.1 - 1 is 0.1.
            let places = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
            format!("{:.*}", places(a).max(places(b)), a + b).parse().unwrap_or(f64::NAN)
        }
    };
    Value::decimal(&result.to_string()).unwrap_or(Value::NotFinite)
}
