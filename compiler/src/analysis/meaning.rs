//! What each key and value of a tree means, going by the schema and the node catalogue.
//!
//! The conformer answers the same question, but it rewrites the tree as it goes and drops what is wrong. An editor
//! needs the answer for text as it stands, mistakes and all.

use fwc_schemas::assets::{ModelDef, TextureDef};
use fwc_schemas::effects::graph::SubgraphDef;
use fwc_schemas::loot::LootInputDef;

use crate::effects::nodes::{self, Build, Socket, SocketType};
use crate::pipeline::{CUSTOM_FIELD, KindId, Registry};
use crate::shape::{Field, Shape, ShapeId, Shapes, field_named, is_derived};
use crate::syntax::edit::Step;
use crate::syntax::tolerant::{self, unwrapped};
use crate::tree::{Name, Node, Span, Value, spelt_variant};

/// What may stand in a place.
#[derive(Clone, Copy)]
pub enum Expected {
    Unknown,
    /// The top of a content file.
    Kinds,
    Definitions(KindId),
    Definition(KindId),
    Shape(ShapeId),
    /// One id or a list of them, after `extends`.
    Parents(KindId),
    Id(KindId),
    /// Inside `Times` or `Plus`.
    Operand,
    /// Inside an `Edit` of a list of this shape.
    Edit(ShapeId),
    /// A value in a graph.
    Graph,
    /// What is in a graph node's brackets.
    Inputs(&'static nodes::Node),
    /// A subgraph's inputs, by name.
    SubgraphInputs,
    Choice(&'static [&'static str]),
    /// In a graph, the name of something that is not a node.
    Name,
}

/// How a value is reached from the one around it.
#[derive(Clone, Copy)]
pub enum Via<'a> {
    Top,
    Key(&'a Name),
    Variant(&'a Name),
    Item(usize),
    /// All that is in a graph node's brackets is its first input.
    Brackets,
}

/// What describes a value.
#[derive(Clone, Copy)]
pub enum About<'a> {
    Nothing,
    Field(&'a Field),
    Socket(&'static Socket),
}

/// A value in its place.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub node: &'a Node,
    pub via: Via<'a>,
    pub about: About<'a>,
    /// All that may stand here.
    pub allowed: Expected,
    /// Which of that the value is.
    pub expected: Expected,
    /// False in a game's own tables and extra fields, whose names mean nothing to fwc.
    pub is_built_in: bool,
}

/// The values around a key or a value, from the top of the file inwards. There is at least one.
pub struct Cursor<'a> {
    pub trail: Vec<Position<'a>>,
    /// Whether it is on the key or the variant's name that leads to the last of them.
    pub is_on_name: bool,
}

#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    pub registry: &'a Registry,
    pub shapes: &'a Shapes,
}

impl<'a> Position<'a> {
    /// The key or the variant's name that leads here.
    pub fn name(&self) -> Option<&'a Name> {
        if let Via::Key(name) | Via::Variant(name) = self.via { Some(name) } else { None }
    }

    /// Its name, or that of the graph node's input which it fills.
    pub fn label(&self) -> Option<&'a str> {
        match self.about {
            About::Socket(socket) => Some(socket.name),
            _ => Some(&self.name()?.text),
        }
    }

    /// Text, or a RON word without quotes.
    pub fn word(&self) -> Option<&'a str> {
        match &self.node.value {
            Value::Text(text) => Some(text),
            Value::Variant(variant) if variant.payload.is_none() => Some(&variant.name.text),
            _ => None,
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn last(&self) -> &Position<'a> {
        self.trail.last().expect("a trail starts at the top")
    }

    pub fn parent(&self) -> Option<&Position<'a>> {
        self.trail.iter().nth_back(1)
    }

    /// The name or word that it is on.
    pub fn word(&self) -> Option<(&'a str, Span)> {
        let last = self.last();
        if self.is_on_name {
            last.name().map(|name| (&*name.text, name.span))
        } else {
            Some((last.word()?, last.node.span))
        }
    }

    /// The kind and the id of the definition that it is in, and that definition's fields.
    pub fn definition(&self) -> Option<(KindId, &'a Name, &'a Node)> {
        let position = self.trail.get(2)?;
        let Expected::Definition(kind) = position.expected else { return None };
        Some((kind, position.name()?, position.node))
    }
}

impl<'a> Meaning<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, shapes: &registry.shapes }
    }

    pub fn top(&self, node: &'a Node, allowed: Expected) -> Position<'a> {
        let is_built_in = !matches!(allowed, Expected::Definition(kind) if self.shapes.kinds[kind].is_table);
        let node = unwrapped(node);
        Position {
            node,
            via: Via::Top,
            about: About::Nothing,
            allowed,
            expected: self.narrow(allowed, node),
            is_built_in,
        }
    }

    /// The innermost key or value that holds `offset`, or ends there.
    pub fn cursor(&self, top: Position<'a>, offset: usize) -> Cursor<'a> {
        let holds = |span: Span| (span.start()..=span.end()).contains(&offset);
        let mut cursor = Cursor { trail: vec![top], is_on_name: false };
        while !cursor.is_on_name {
            let is_named_here = |child: &Position| child.name().is_some_and(|name| holds(name.span));
            let children = self.children(cursor.last());
            let Some(child) = children.into_iter().find(|child| is_named_here(child) || holds(child.node.span)) else {
                break;
            };
            cursor.is_on_name = is_named_here(&child);
            cursor.trail.push(child);
        }
        cursor
    }

    /// Visits every name and every value from the cursor inwards, in the order that they are written.
    pub fn visit(&self, cursor: &mut Cursor<'a>, visit: &mut dyn FnMut(&Cursor<'a>)) {
        if cursor.last().name().is_some() {
            cursor.is_on_name = true;
            visit(cursor);
        }
        cursor.is_on_name = false;
        visit(cursor);
        for child in self.children(cursor.last()) {
            cursor.trail.push(child);
            self.visit(cursor, visit);
            cursor.trail.pop();
        }
    }

    pub fn visit_all(&self, top: Position<'a>, visit: &mut dyn FnMut(&Cursor<'a>)) {
        self.visit(&mut Cursor { trail: vec![top], is_on_name: false }, visit);
    }

    /// The kind of the id that may stand at the cursor.
    pub fn kind_referred_to(&self, cursor: &Cursor) -> Option<KindId> {
        let place = if cursor.is_on_name { cursor.parent()? } else { cursor.last() };
        match (place.expected, cursor.is_on_name) {
            (Expected::Definitions(kind), true) | (Expected::Id(kind) | Expected::Parents(kind), false) => Some(kind),
            (Expected::Shape(shape), is_on_name) => match self.shapes[shape] {
                Shape::Map { keys_refer_to, .. } if is_on_name => keys_refer_to,
                Shape::Text { refers_to, .. } if !is_on_name => refers_to,
                // `Edit(remove: [..])` may name an entry by its `id` alone.
                Shape::Struct(ref fields) if !is_on_name && matches!(place.node.value, Value::Text(_)) => {
                    match *self.shapes.only_choice(field_named(fields, "id")?.shape) {
                        Shape::Text { refers_to, .. } => refers_to,
                        _ => None,
                    }
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The fields of a group.
    pub fn fields(&self, expected: Expected) -> Option<&'a [Field]> {
        let shape = match expected {
            Expected::Definition(kind) => self.shapes.kinds[kind].definition,
            Expected::Shape(shape) => shape,
            _ => return None,
        };
        if let Shape::Struct(fields) = &self.shapes[shape] { Some(fields) } else { None }
    }

    /// Whether the keys here are fields, which RON writes without quotes.
    pub fn has_fields(&self, expected: Expected) -> bool {
        matches!(expected, Expected::Kinds | Expected::Edit(_) | Expected::Inputs(_)) || self.fields(expected).is_some()
    }

    /// Each sort of value that `allowed` stands for.
    pub fn choices(&self, allowed: Expected) -> Vec<Expected> {
        let (mut choices, mut seen, mut waiting) = (Vec::new(), Vec::new(), vec![allowed]);
        while let Some(next) = waiting.pop() {
            match next {
                Expected::Shape(shape) if Some(shape) == self.shapes.graph_value => choices.push(Expected::Graph),
                Expected::Shape(shape) if let Shape::Either(inner) = &self.shapes[shape] => {
                    if !seen.contains(&shape) {
                        seen.push(shape);
                        waiting.extend(inner.iter().rev().map(|shape| Expected::Shape(*shape)));
                    }
                }
                _ => choices.push(next),
            }
        }
        choices
    }

    /// The way from the first of `trail` to the last.
    pub fn path(&self, trail: &[Position]) -> Vec<Step> {
        let step = |[parent, child]: &[Position; 2]| match child.via {
            Via::Key(key) if self.has_fields(parent.expected) => Some(Step::Field(key.text.to_string())),
            Via::Key(key) => Some(Step::Key(key.text.to_string())),
            Via::Variant(name) => Some(Step::Variant(name.text.to_string())),
            Via::Item(index) => Some(Step::Item(index)),
            Via::Top | Via::Brackets => None,
        };
        trail.array_windows().filter_map(step).collect()
    }

    pub fn children(&self, parent: &Position<'a>) -> Vec<Position<'a>> {
        let child = |via: Via<'a>, node: &'a Node| {
            let (allowed, about) = self.inside(parent, via);
            let is_built_in = match (parent.expected, allowed, via) {
                (_, Expected::Definitions(kind), _) => !self.shapes.kinds[kind].is_table,
                (Expected::Definition(_), _, Via::Key(key)) if key.text == CUSTOM_FIELD => false,
                _ => parent.is_built_in,
            };
            let node = unwrapped(node);
            Position { node, via, about, allowed, expected: self.narrow(allowed, node), is_built_in }
        };
        if let Expected::Inputs(graph_node) = parent.expected {
            let are_several = match &parent.node.value {
                Value::Map(entries) => spelt_variant(entries).is_none(),
                Value::List(_) => graph_node.positional,
                _ => false,
            };
            if !are_several {
                return vec![child(Via::Brackets, parent.node)];
            }
        }
        if let Some((name, inside)) = self.variant(parent) {
            return vec![child(Via::Variant(name), inside)];
        }
        match &parent.node.value {
            Value::List(items) => items.iter().enumerate().map(|(index, item)| child(Via::Item(index), item)).collect(),
            _ => tolerant::entries(parent.node).iter().map(|entry| child(Via::Key(&entry.key), &entry.node)).collect(),
        }
    }

    /// The name and the contents of a variant, in either dialect's spelling.
    fn variant(&self, position: &Position<'a>) -> Option<(&'a Name, &'a Node)> {
        match &position.node.value {
            Value::Variant(variant) if variant.named_fields().is_some() && self.has_fields(position.expected) => None,
            Value::Variant(variant) => Some((&variant.name, variant.payload.as_ref()?)),
            Value::Map(entries) if let [only] = &entries[..] => {
                let is_variant = match position.expected {
                    Expected::Graph | Expected::Operand => spelt_variant(entries).is_some(),
                    Expected::Shape(shape) => {
                        matches!(self.shapes[shape], Shape::Enum(_))
                            || is_derived(&self.shapes[shape], &position.node.value)
                    }
                    _ => false,
                };
                is_variant.then_some((&only.key, &only.node))
            }
            _ => None,
        }
    }

    fn narrow(&self, allowed: Expected, node: &Node) -> Expected {
        let Expected::Shape(shape) = allowed else { return allowed };
        match &self.shapes[shape] {
            _ if Some(shape) == self.shapes.graph_value => Expected::Graph,
            Shape::Either(choices) => {
                match self.shapes.choose(choices, &node.value).or(self.shapes.only_value(choices)) {
                    Some(choice) => self.narrow(Expected::Shape(choice), node),
                    None => allowed,
                }
            }
            _ => allowed,
        }
    }

    fn inside(&self, parent: &Position<'a>, via: Via) -> (Expected, About<'a>) {
        if let (Some(fields), Via::Key(key)) = (self.fields(parent.expected), via) {
            let Some(field) = field_named(fields, &key.text) else { return (Expected::Unknown, About::Nothing) };
            let allowed = match (parent.expected, parent.label(), key.text.as_str()) {
                (Expected::Definition(kind), _, "extends") => Expected::Parents(kind),
                // The schema has it as plain text, since it may also be "level".
                (_, Some("By"), "input") if parent.is_built_in => Expected::Id(self.registry.of::<LootInputDef>()),
                _ => Expected::Shape(field.shape),
            };
            return (allowed, About::Field(field));
        }
        if let Expected::Inputs(node) = parent.expected {
            let socket = match via {
                Via::Key(key) => node.socket(&key.text).map(|index| &node.sockets[index]),
                Via::Item(index) => node.sockets.get(index).or(node.sockets.last().filter(|_| node.variadic)),
                _ => node.sockets.first(),
            };
            let Some(socket) = socket else { return (Expected::Unknown, About::Nothing) };
            return (self.of_socket(node, socket), About::Socket(socket));
        }
        let allowed = match (parent.expected, via) {
            (Expected::Kinds, Via::Key(key)) => self.shapes.kind_named(&key.text).map(Expected::Definitions),
            (Expected::Definitions(kind), Via::Key(_)) => Some(Expected::Definition(kind)),
            (Expected::Parents(kind), Via::Item(_)) => Some(Expected::Parents(kind)),
            (Expected::Edit(list), Via::Key(_)) => Some(Expected::Shape(list)),
            (Expected::Graph, Via::Item(_)) | (Expected::SubgraphInputs, Via::Key(_)) => Some(Expected::Graph),
            (Expected::Graph | Expected::Operand, Via::Variant(name)) => {
                let derived = self.shapes.graph_value.and_then(|free| self.inside_derived(name, free));
                derived.or_else(|| nodes::find(&name.text).map(Expected::Inputs))
            }
            (Expected::Shape(shape), _) => match (&self.shapes[shape], via) {
                (other, Via::Variant(name)) if is_derived(other, &parent.node.value) => {
                    self.inside_derived(name, shape)
                }
                (Shape::Enum(variants), Via::Variant(name)) => {
                    variants.iter().find(|it| it.name == name.text).and_then(|it| it.payload).map(Expected::Shape)
                }
                (Shape::List { first, rest, .. }, Via::Item(index)) => {
                    Some(Expected::Shape(*first.get(index).unwrap_or(rest)))
                }
                (Shape::Map { values, .. }, Via::Key(_)) => Some(Expected::Shape(*values)),
                (Shape::Free, _) => Some(Expected::Shape(shape)),
                _ => None,
            },
            _ => None,
        };
        (allowed.unwrap_or(Expected::Unknown), About::Nothing)
    }

    fn inside_derived(&self, name: &Name, shape: ShapeId) -> Option<Expected> {
        match name.text.as_str() {
            "Const" => Some(Expected::Id(self.shapes.constants)),
            "Times" | "Plus" => Some(Expected::Operand),
            "Edit" => Some(Expected::Edit(shape)),
            _ => None,
        }
    }

    pub fn of_socket(&self, node: &nodes::Node, socket: &Socket) -> Expected {
        match socket.kind {
            SocketType::Texture => Expected::Id(self.registry.of::<TextureDef>()),
            SocketType::Model => Expected::Id(self.registry.of::<ModelDef>()),
            SocketType::Name if matches!(node.build, Build::Subgraph) => {
                Expected::Id(self.registry.of::<SubgraphDef>())
            }
            SocketType::Name => Expected::Name,
            SocketType::Choice(words) => Expected::Choice(words),
            SocketType::Inputs => Expected::SubgraphInputs,
            _ => Expected::Graph,
        }
    }
}
