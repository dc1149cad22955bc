//! What completions and fixes write for a key or a value that is not there yet.

use super::meaning::{Expected, Meaning};
use crate::effects::nodes::{Fallback, Node, Socket};
use crate::shape::{NumberRange, Shape, ShapeId, Shapes};
use crate::syntax::Dialect;
use crate::syntax::literal::{Literal, is_name};

/// Marks each place in a template where the author goes on typing. Quoted text never holds one.
pub const STOP: &str = "\0";

/// A shape may require itself.
const MAX_PLACEHOLDER_DEPTH: usize = 6;

#[derive(Clone, Copy)]
pub struct Templates<'a> {
    pub meaning: Meaning<'a>,
    pub dialect: Dialect,
}

/// What is in a variant's brackets.
pub enum Contents {
    One(String),
    Fields(String),
    InOrder(String),
}

impl Templates<'_> {
    /// A field or a variant, which RON writes without quotes.
    pub fn name(&self, name: &str) -> String {
        if self.dialect == Dialect::Ron && is_name(name) { name.into() } else { self.dialect.quoted(name) }
    }

    /// The brackets or quotes of a value, where only one sort will do.
    pub fn blank(&self, allowed: Expected) -> String {
        let (open, close) = match self.meaning.choices(allowed)[..] {
            [only] if self.meaning.has_fields(only) && self.dialect == Dialect::Ron => ("(", ")"),
            [only] if self.meaning.has_fields(only) => ("{", "}"),
            [Expected::Definitions(_) | Expected::SubgraphInputs] => ("{", "}"),
            [Expected::Id(_) | Expected::Parents(_) | Expected::Name] => ("\"", "\""),
            [Expected::Shape(shape)] => match self.meaning.shapes[shape] {
                Shape::Map { .. } => ("{", "}"),
                Shape::List { .. } => ("[", "]"),
                Shape::Text { .. } => ("\"", "\""),
                _ => ("", ""),
            },
            _ => ("", ""),
        };
        format!("{open}{STOP}{close}")
    }

    /// The least that an author must write inside a variant.
    pub fn contents(&self, inside: Expected) -> Contents {
        if let [only] = self.meaning.choices(inside)[..]
            && self.meaning.has_fields(only)
        {
            let required = self.meaning.fields(only).unwrap_or_default().iter().filter(|field| field.required);
            return self.fields(required.map(|field| (field.name.as_str(), Expected::Shape(field.shape))));
        }
        Contents::One(self.blank(inside))
    }

    /// `None` for a node that needs no inputs.
    pub fn inputs(&self, node: &Node) -> Option<Contents> {
        let is_required = |socket: &&Socket| socket.fallback == Fallback::Required;
        let required: Vec<_> = node.sockets.iter().filter(is_required).collect();
        let are_first = node.sockets.iter().take_while(is_required).count() == required.len();
        let inputs = required.iter().map(|socket| (socket.name, self.meaning.of_socket(node, socket)));
        let blanks = || inputs.clone().map(|(_, expected)| self.blank(expected)).collect::<Vec<_>>().join(", ");
        match required.len() {
            0 => None,
            1 if are_first => Some(Contents::One(blanks())),
            _ if are_first => Some(Contents::InOrder(blanks())),
            _ => Some(self.fields(inputs.clone())),
        }
    }

    fn fields<'n>(&self, fields: impl Iterator<Item = (&'n str, Expected)>) -> Contents {
        let fields: Vec<_> =
            fields.map(|(name, value)| format!("{}: {}", self.name(name), self.blank(value))).collect();
        Contents::Fields(if fields.is_empty() { STOP.into() } else { fields.join(", ") })
    }

    /// In JSON, without the braces around it.
    pub fn variant(&self, name: &str, contents: Contents) -> String {
        let name = self.name(name);
        match (self.dialect, contents) {
            (Dialect::Ron, Contents::One(inside) | Contents::Fields(inside) | Contents::InOrder(inside)) => {
                format!("{name}({inside})")
            }
            (Dialect::Json, Contents::One(inside)) => format!("{name}: {inside}"),
            (Dialect::Json, Contents::Fields(inside)) => format!("{name}: {{ {inside} }}"),
            (Dialect::Json, Contents::InOrder(inside)) => format!("{name}: [{inside}]"),
        }
    }
}

/// A small value of the right sort, for the author to change.
pub fn placeholder(shapes: &Shapes, shape: ShapeId) -> Literal {
    placeholder_within(shapes, shape, MAX_PLACEHOLDER_DEPTH)
}

fn placeholder_within(shapes: &Shapes, shape: ShapeId, depth: usize) -> Literal {
    let Some(depth) = depth.checked_sub(1) else { return Literal::None };
    let inner = |shape: &ShapeId| placeholder_within(shapes, *shape, depth);
    match &shapes[shape] {
        Shape::Null => Literal::None,
        Shape::Bool => Literal::Bool(false),
        Shape::Free => Literal::Number(1.into()),
        Shape::Number(range) => Literal::Number(number_within(range)),
        Shape::Text { .. } => Literal::Text(String::new()),
        Shape::List { first, .. } => Literal::List(first.iter().map(inner).collect()),
        Shape::Map { .. } => Literal::Map(Vec::new()),
        Shape::Struct(fields) => {
            let required = fields.iter().filter(|field| field.required);
            Literal::Fields(required.map(|field| (field.name.clone(), inner(&field.shape))).collect())
        }
        Shape::Enum(variants) => match variants.iter().min_by_key(|variant| variant.payload.is_some()) {
            Some(variant) => Literal::Variant(variant.name.clone(), variant.payload.as_ref().map(inner).map(Box::new)),
            None => Literal::None,
        },
        Shape::Either(choices) => choices.first().map_or(Literal::None, inner),
    }
}

fn number_within(NumberRange { least, most, .. }: &NumberRange) -> serde_json::Number {
    let fits = |number: &f64| {
        (*number > least.value || least.inclusive && *number == least.value)
            && (*number < most.value || most.inclusive && *number == most.value)
    };
    let candidates = [1.0, least.value, least.value + 1.0, most.value, least.value.midpoint(most.value)];
    match candidates.into_iter().find(fits).unwrap_or(1.0) {
        whole if whole.fract() == 0.0 => (whole as i64).into(),
        fraction => serde_json::Number::from_f64(fraction).unwrap_or(1.into()),
    }
}
