//! The type of a value, so that a wrong wire is refused before it is written.
//!
//! The compiler has the last word. Where a type depends on more than the graph says, it is unknown and fits anywhere.

use fwc_compiler::analysis::forms::{Role, SocketType};

use super::{Call, Port, Scope};
use crate::tree::{Literal, Tree, field, key};

/// Chains of wires and subgraphs that are longer have unknown types.
const MAX_DEPTH: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    Numbers(usize),
    Bool,
    Matrix(usize),
    Unknown,
}

impl Type {
    pub fn of(kind: SocketType) -> Self {
        match kind {
            SocketType::Float | SocketType::Whole(..) => Self::Numbers(1),
            SocketType::Vec2 => Self::Numbers(2),
            SocketType::Vec3 | SocketType::Size | SocketType::Rgb => Self::Numbers(3),
            SocketType::Color => Self::Numbers(4),
            SocketType::Bool | SocketType::Flag => Self::Bool,
            SocketType::Mat3 => Self::Matrix(3),
            SocketType::Mat4 => Self::Matrix(4),
            _ => Self::Unknown,
        }
    }

    pub fn fits(self, kind: SocketType) -> bool {
        match (self, kind) {
            (Self::Unknown, _) | (_, SocketType::Anything) => true,
            (Self::Numbers(_), SocketType::Shared) | (Self::Matrix(_), SocketType::Matrix) => true,
            (Self::Numbers(width), SocketType::Size) => width <= 3,
            (Self::Numbers(width), SocketType::Color | SocketType::Rgb) => width != 2,
            (Self::Numbers(1), _) => matches!(Self::of(kind), Self::Numbers(_)),
            _ => self == Self::of(kind),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Numbers(1) => "a float",
            Self::Numbers(2) => "a vec2",
            Self::Numbers(3) => "a vec3",
            Self::Numbers(_) => "a colour",
            Self::Bool => "a condition",
            Self::Matrix(3) => "a mat3",
            Self::Matrix(_) => "a mat4",
            Self::Unknown => "a value",
        }
    }
}

/// What an input of a subgraph accepts.
pub(super) fn declared_kind(input: &Literal) -> SocketType {
    match input.word("type") {
        Some("Float") => SocketType::Float,
        Some("Vec2") => SocketType::Vec2,
        Some("Vec3") => SocketType::Vec3,
        Some("Color") => SocketType::Color,
        Some("Bool") => SocketType::Bool,
        Some("Mat3") => SocketType::Mat3,
        Some("Mat4") => SocketType::Mat4,
        _ => SocketType::Anything,
    }
}

impl Scope<'_> {
    pub fn type_of(&self, value: &Literal) -> Type {
        self.type_within(value, MAX_DEPTH)
    }

    /// The names and types of a value's outputs, if it has several.
    pub fn named_outputs(&self, value: &Literal) -> Vec<(String, Type)> {
        self.outputs_within(value, MAX_DEPTH)
    }

    /// How many numbers an attribute has in the emitters that a particle could inherit it from.
    pub fn inherited_width(&self, name: &str) -> Option<usize> {
        let width = |(_, emitter): (&str, &Literal)| {
            let spawn = emitter.get("spawn")?;
            let found = self.with_graph(spawn).type_of(spawn.at(&[field("attributes"), key(name)])?);
            if let Type::Numbers(width) = found { Some(width) } else { None }
        };
        if name == "velocity" { Some(3) } else { self.effect?.map("emitters").find_map(width) }
    }

    /// Why a value cannot be in a port.
    pub fn mismatch(&self, port: &Port, value: &Literal) -> Option<String> {
        if port.role != Role::Plain {
            let is_fitting =
                self.call(value).is_some_and(|call| call.node.role == port.role || call.node.name == "Subgraph");
            let noun = if port.role == Role::Force { "force" } else { "collider" };
            return (!is_fitting).then(|| format!("only a {noun} node with no other use can go here"));
        }
        if !port.takes_wires() {
            return None;
        }
        let found = self.type_of(value);
        if !found.fits(port.kind) {
            let wanted = if port.kind == SocketType::Shared { "numbers" } else { Type::of(port.kind).name() };
            return Some(format!("{} takes {wanted}, but this is {}", port.label, found.name()));
        }
        let call = self.call(value)?;
        let mut widths = self.shared_types(&call, MAX_DEPTH).into_iter().filter(|it| matches!(it, Type::Numbers(2..)));
        let first = widths.next()?;
        let other = widths.find(|other| *other != first)?;
        Some(format!("{} cannot mix {} with {}", call.node.name, first.name(), other.name()))
    }

    fn type_within(&self, value: &Literal, depth: usize) -> Type {
        let Some(depth) = depth.checked_sub(1) else { return Type::Unknown };
        if let Some((name, part)) = self.wire(value) {
            return match (part, self.graph.at(&[field("nodes"), key(name)])) {
                (None, _) => self.named_type(name, depth),
                (Some(part), node) => self.part_type(node, part, depth),
            };
        }
        match value {
            Literal::Bool(_) => Type::Bool,
            Literal::Number(_) => Type::Numbers(1),
            Literal::List(parts) | Literal::Tuple(parts) => self.joined_type(parts.iter(), depth),
            Literal::Text(word) if word.starts_with('#') => Type::Numbers(4),
            Literal::Text(word) if let Some((node, part)) = word.split_once('.') => {
                self.part_type(Some(&crate::tree::word(node)), part, depth)
            }
            _ => Call::read(value).map_or(Type::Unknown, |call| self.call_type(&call, depth)),
        }
    }

    fn named_type(&self, name: &str, depth: usize) -> Type {
        let Some(node) = self.graph.at(&[field("nodes"), key(name)]) else {
            return self
                .graph
                .at(&[field("inputs"), key(name)])
                .map_or(Type::Unknown, |it| Type::of(declared_kind(it)));
        };
        if let Some(known) = self.types.borrow().get(name) {
            return *known;
        }
        // A circle of wires finds this.
        self.types.borrow_mut().insert(name.into(), Type::Unknown);
        let found = self.type_within(node, depth);
        self.types.borrow_mut().insert(name.into(), found);
        found
    }

    fn part_type(&self, whole: Option<&Literal>, part: &str, depth: usize) -> Type {
        let outputs = whole.map(|whole| self.outputs_within(whole, depth)).unwrap_or_default();
        if let Some((_, found)) = outputs.iter().find(|(name, _)| name == part) {
            return *found;
        }
        let is_components = part.len() <= 4 && part.chars().all(|letter| "xyzwrgba".contains(letter));
        match whole.map(|whole| self.type_within(whole, depth / 2)) {
            Some(Type::Numbers(_)) if is_components => Type::Numbers(part.len()),
            _ => Type::Unknown,
        }
    }

    fn outputs_within(&self, value: &Literal, depth: usize) -> Vec<(String, Type)> {
        let Some(call) = self.call(value) else { return Vec::new() };
        if let Some(inner) = self.subgraph_of(&call) {
            return inner
                .graph
                .map("outputs")
                .map(|(name, it)| (name.into(), inner.type_within(it, depth / 2)))
                .collect();
        }
        let named = call.node.outputs.iter().filter(|(name, _)| !name.is_empty());
        named.map(|(name, kind)| ((*name).into(), Type::of(*kind))).collect()
    }

    fn subgraph_of(&self, call: &Call) -> Option<Scope<'_>> {
        let id = call.input("id").filter(|_| call.node.name == "Subgraph")?.as_word()?;
        Some(self.with_graph(self.library.subgraph(id)?))
    }

    fn joined_type<'v>(&self, parts: impl Iterator<Item = &'v Literal>, depth: usize) -> Type {
        let width = |part| if let Type::Numbers(width) = self.type_within(part, depth) { Some(width) } else { None };
        parts.map(width).sum::<Option<usize>>().map_or(Type::Unknown, Type::Numbers)
    }

    fn call_type(&self, call: &Call, depth: usize) -> Type {
        let first = call.inputs.first().and_then(Option::as_ref);
        let name = first.and_then(Tree::as_word).unwrap_or_default();
        // Going into another graph halves the depth, since its wires are followed anew each time.
        let found = match call.node.name {
            "Constant" => first.map(|value| self.type_within(value, depth)),
            "Combine" => Some(self.joined_type(call.inputs.iter().flatten(), depth)),
            "Split" => call.input("part").and_then(Tree::as_word).map(|part| self.part_type(first, part, depth)),
            "Hash" => Some(Type::Numbers(call.input("width").and_then(Tree::as_number).unwrap_or(1.0) as usize)),
            "Parameter" => self.effect.and_then(|effect| {
                let default = effect.at(&[field("parameters"), key(name), field("default")])?;
                Some(Type::Numbers(crate::colors::components(default)?.len()))
            }),
            "Attribute" => self.emitter.and_then(|emitter| emitter.get("spawn")).and_then(|spawn| {
                Some(self.with_graph(spawn).type_within(spawn.at(&[field("attributes"), key(name)])?, depth / 2))
            }),
            "Subgraph" => self.subgraph_of(call).and_then(|inner| {
                let output = inner.graph.get("output").or(inner.graph.map("outputs").next().map(|(_, first)| first));
                Some(inner.type_within(output?, depth / 2))
            }),
            _ if call.node.outputs[0].1 == SocketType::Shared => {
                let types = self.shared_types(call, depth);
                let widest = types.iter().find(|it| matches!(it, Type::Numbers(2..)));
                widest
                    .or(types.iter().find(|it| **it != Type::Numbers(1)).and(Some(&Type::Unknown)))
                    .or(types.first())
                    .copied()
            }
            _ => Some(Type::of(call.node.outputs[0].1)),
        };
        found.unwrap_or(Type::Unknown)
    }

    /// The types of the inputs that must all be as wide as each other, or floats.
    fn shared_types(&self, call: &Call, depth: usize) -> Vec<Type> {
        let mut types = Vec::new();
        for (index, value) in call.inputs.iter().enumerate() {
            let socket = call.socket(index);
            let default = value.is_none().then(|| Port::of_socket(socket).default).flatten();
            match (socket.kind, value.as_ref().or(default.as_ref())) {
                (SocketType::Shared, Some(value)) => types.push(self.type_within(value, depth)),
                (SocketType::Keys(SocketType::Shared), Some(keys)) => {
                    let values = keys.as_items().unwrap_or_default().iter().filter_map(|key| key.as_items()?.get(1));
                    types.extend(values.map(|value| self.type_within(value, depth)));
                }
                _ => {}
            }
        }
        types
    }
}
