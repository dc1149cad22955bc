//! Reads a row's tree, after inheritance, as its table's types.

mod variants;

use foldhash::{HashMap, HashSet};

use super::cell::{Cell, Content};
use super::layout::{Field, Group, Layout, Slot, Tuple, Type, TypeId, Union, entries_of, text_of};
use super::{Declaration, SCHEMA_VIOLATION, Subject, bake};
use crate::diagnostics::{Findings, codes, suggest};
use crate::pipeline::CUSTOM_FIELD;
use crate::tree::{MAX_NESTING, Name, Node, Span, Value};

/// Stands for an id in a text's key. No id holds a control character.
pub const MASK: &str = "\0";

pub struct Row<'a> {
    pub cell: Cell<'a>,
    /// The keys of maps that must be ids, each after its kind.
    pub key_references: Vec<(&'a str, &'a Name)>,
}

pub struct Completer<'a, 'f> {
    declaration: &'a Declaration,
    layout: &'a Layout,
    id: &'a str,
    /// Where the row is named.
    at: Span,
    /// Keys and ids of the row that a path has `MASK` for. They are told by their address, not by their spelling.
    masked: &'f [&'f str],
    findings: &'f mut Findings,
    /// The steps from the row to the value being read.
    path: Vec<Step<'a>>,
    /// How many cells are around the value being read.
    depth: usize,
    key_references: Vec<(&'a str, &'a Name)>,
    /// Which candidate each value that could be several variants is. Nested ones would otherwise be tried
    /// exponentially often.
    choices: HashMap<(*const Node, *const Union), usize>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Name(&'a str),
    Index(usize),
}

/// A container is reported at the key that leads to it, since its own span may be pages long.
fn span_of(node: &Node, key: Span) -> Span {
    match &node.value {
        Value::Variant(variant) => variant.name.span,
        Value::List(_) | Value::Map(_) => key,
        _ => node.span,
    }
}

impl<'a, 'f> Completer<'a, 'f> {
    pub fn new(
        declaration: &'a Declaration,
        id: &'a str,
        at: Span,
        masked: &'f [&'f str],
        findings: &'f mut Findings,
    ) -> Self {
        let layout = &declaration.layout;
        Self {
            declaration,
            layout,
            id,
            at,
            masked,
            findings,
            path: Vec::new(),
            depth: 0,
            key_references: Vec::new(),
            choices: HashMap::default(),
        }
    }

    /// `None` after reporting a value that does not fit its type.
    pub fn row(mut self, row: &'a Node) -> Option<Row<'a>> {
        let cell = self.value(row, Layout::ROW, self.at)?;
        Some(Row { cell, key_references: self.key_references })
    }

    fn slot(&mut self, node: &'a Node, slot: &'a Slot, key: Span) -> Option<Cell<'a>> {
        if matches!(node.value, Value::Null | Value::KeptNull) {
            if slot.nullable {
                return Some(Cell { content: Content::Null, span: node.span });
            }
            return self.refuse(node.span, "cannot be empty (`None` or `null`)");
        }
        if let Some(kind) = slot.keywords.get("propertyNames").and_then(|rules| rules["x-ref"].as_str()) {
            self.key_references.extend(entries_of(node).into_iter().flatten().map(|(key, _)| (kind, key)));
        }
        self.value(node, slot.type_id, key)
    }

    fn inside(&mut self, step: Step<'a>, node: &'a Node, slot: &'a Slot, key: Span) -> Option<Cell<'a>> {
        self.path.push(step);
        let cell = self.slot(node, slot, key);
        self.path.pop();
        cell
    }

    fn value(&mut self, node: &'a Node, id: TypeId, key: Span) -> Option<Cell<'a>> {
        let span = span_of(node, key);
        self.nested(span, |this| this.content(node, &this.layout[id], span))
    }

    fn nested(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Option<Content<'a>>) -> Option<Cell<'a>> {
        if self.depth == MAX_NESTING {
            self.findings.error(codes::LIMIT_EXCEEDED, span, format!("values are nested more than {MAX_NESTING} deep"));
            return None;
        }
        self.depth += 1;
        let content = read(self);
        self.depth -= 1;
        Some(Cell { content: content?, span })
    }

    fn content(&mut self, node: &'a Node, of: &'a Type, span: Span) -> Option<Content<'a>> {
        match (of, &node.value, text_of(node)) {
            (Type::Any, ..) => self.any(node, span),
            (Type::Bool, Value::Bool(flag), _) => Some(Content::Bool(*flag)),
            (Type::Number, Value::Number(number), _) => Some(Content::Number(number)),
            (Type::Integer, Value::Number(number), _) => self.integer(number, span),
            (Type::Text, _, Some(text)) => Some(Content::Text(text)),
            (Type::Translatable, _, Some(text)) => Some(Content::Translatable { text, key: self.text_key() }),
            (Type::Reference(kind), _, Some(id)) => Some(Content::Reference { kind, id }),
            (Type::Choice(choice), _, Some(name)) => match choice.options.get_index_of(name) {
                Some(index) => Some(Content::Choice { index, name }),
                None => self.unknown_variant(name, span, choice.options.keys().map(String::as_str)),
            },
            (Type::Curve { smooth }, ..) => {
                Some(Content::Curve { keys: node, points: bake::curve(node, *smooth, self.findings) })
            }
            (Type::Gradient, ..) => Some(Content::Gradient { keys: node, stops: bake::gradient(node, self.findings) }),
            (Type::List(item), Value::List(items), _) => self.items(items, 0, item).map(Content::List),
            (Type::Tuple(tuple), Value::List(items), _) => self.tuple(items, tuple, span),
            (Type::Map(value), ..) if entries_of(node).is_some() => self.map(entries_of(node)?, value),
            (Type::Group(group), ..) if entries_of(node).is_some() => self.group(node, group, None, span),
            (Type::Union(union), ..) => self.union(node, union, span),
            _ => self.refuse(span, &format!("must be {}", self.expected(of))),
        }
    }

    fn path(&self) -> String {
        let steps = self.path.iter().map(|step| match step {
            Step::Name(name) if self.masked.iter().any(|masked| std::ptr::eq(*masked, *name)) => MASK.to_owned(),
            Step::Name(name) => (*name).to_owned(),
            Step::Index(index) => index.to_string(),
        });
        steps.collect::<Vec<_>>().join(".")
    }

    /// What translations of the text being read are listed under.
    fn text_key(&self) -> Box<str> {
        let (kind, id, path) = (&self.declaration.name.text, self.id, self.path());
        match self.declaration.subject {
            Subject::Table => format!("{kind}/{id}.{path}").into(),
            Subject::ExtraFields => format!("{kind}/{id}.{CUSTOM_FIELD}.{path}").into(),
        }
    }

    /// The value being read, in a message.
    fn subject(&self) -> String {
        match self.path.last() {
            Some(Step::Name(name)) => format!("`{name}`"),
            Some(Step::Index(_)) => format!("`{}`", self.path()),
            None => "this row".into(),
        }
    }

    fn refuse<T>(&mut self, span: Span, fault: &str) -> Option<T> {
        self.findings.error(codes::WRONG_TYPE, span, format!("{} {fault}", self.subject()));
        None
    }

    fn integer(&mut self, number: &serde_json::Number, span: Span) -> Option<Content<'a>> {
        if let Some(integer) = number.as_i64() {
            return Some(Content::Integer(integer));
        }
        // JSON Schema counts 3.0 as whole.
        let float = number.as_f64()?;
        if float.fract() != 0.0 {
            return self.refuse(span, &format!("must be a whole number, but is {number}"));
        }
        let Ok(integer) = i64::try_from(float as i128) else {
            self.findings.error(codes::OUT_OF_RANGE, span, format!("{number} does not fit in a signed 64-bit integer"));
            return None;
        };
        Some(Content::Integer(integer))
    }

    fn any(&mut self, node: &'a Node, span: Span) -> Option<Content<'a>> {
        let mut inner = |node: &'a Node, key: Span| {
            let span = span_of(node, key);
            self.nested(span, |this| this.any(node, span))
        };
        if let Some(entries) = entries_of(node) {
            let entries = entries.map(|(key, node)| Some((key.text.as_str(), inner(node, key.span)?)));
            return entries.collect::<Option<_>>().map(sorted_map);
        }
        match &node.value {
            Value::Bool(flag) => Some(Content::Bool(*flag)),
            Value::Number(number) if number.is_f64() => Some(Content::Number(number)),
            Value::Number(number) => self.integer(number, span),
            Value::List(items) => {
                items.iter().map(|item| inner(item, item.span)).collect::<Option<_>>().map(Content::List)
            }
            _ => Some(text_of(node).map_or(Content::Null, Content::Text)),
        }
    }

    /// Reads every item, so that each mistake is reported. `first` is the position of the first.
    fn items(&mut self, items: &'a [Node], first: usize, slot: &'a Slot) -> Option<Vec<Cell<'a>>> {
        let mut cells = Vec::with_capacity(items.len());
        let mut ids = HashSet::default();
        for (index, item) in items.iter().enumerate() {
            // An item with an id of its own keeps its translations when the list is reordered.
            let step = match item.get("id").and_then(text_of) {
                Some(id) if id.parse::<usize>().is_err() && ids.insert(id) => Step::Name(id),
                _ => Step::Index(first + index),
            };
            cells.push(self.inside(step, item, slot, item.span));
        }
        cells.into_iter().collect()
    }

    fn tuple(&mut self, items: &'a [Node], tuple: &'a Tuple, span: Span) -> Option<Content<'a>> {
        let mut cells = Vec::new();
        for (index, field) in tuple.items.iter().enumerate() {
            let Some(item) = items.get(index).or(field.default.as_ref()) else { break };
            cells.push(self.inside(Step::Index(index), item, &field.slot, item.span));
        }
        let mut cells: Vec<_> = cells.into_iter().collect::<Option<_>>()?;
        let further = items.get(cells.len()..).unwrap_or_default();
        match &tuple.rest {
            Some(rest) => cells.extend(self.items(further, cells.len(), rest)?),
            None if further.is_empty() => {}
            None => return self.refuse(span, &format!("may have at most {} entries", tuple.items.len())),
        }
        Some(Content::List(cells))
    }

    fn map(&mut self, entries: impl Iterator<Item = (&'a Name, &'a Node)>, slot: &'a Slot) -> Option<Content<'a>> {
        let mut cells = Vec::new();
        for (key, node) in entries {
            cells.push(self.inside(Step::Name(&key.text), node, slot, key.span).map(|cell| (key.text.as_str(), cell)));
        }
        cells.into_iter().collect::<Option<_>>().map(sorted_map)
    }

    /// `tag` is the field that names the variant that this group is, and that name.
    fn group(
        &mut self,
        node: &'a Node,
        group: &'a Group,
        tag: Option<(&str, &'a str)>,
        span: Span,
    ) -> Option<Content<'a>> {
        let is_row = self.path.is_empty() && self.declaration.subject == Subject::Table;
        let mut written = vec![None; group.fields.len()];
        let mut others = Vec::new();
        for (key, node) in entries_of(node)? {
            match group.fields.get_index_of(key.text.as_str()) {
                Some(index) => written[index] = Some((node, key.span)),
                None => others.push((key, node)),
            }
        }
        let mut fields = Vec::with_capacity(written.len());
        let mut missing = Vec::new();
        for ((name, field), written) in group.fields.iter().zip(written) {
            let default = field.default.as_ref().map(|default| (default, default.span));
            let cell = match (tag, written.or(default)) {
                (Some((tag, variant)), _) if tag == name => self.tag(variant, field, written, span),
                _ if is_row && name == "id" => self.id(written, field),
                (.., Some((node, key))) => self.inside(Step::Name(name), node, &field.slot, key),
                (.., None) if field.is_needed() => {
                    missing.push(format!("`{name}`"));
                    continue;
                }
                (.., None) => {
                    Some(Cell { content: if field.required { Content::Null } else { Content::Absent }, span })
                }
            };
            fields.extend(cell);
        }
        let is_whole = fields.len() == group.fields.len();

        let subject = || tag.map_or_else(|| self.subject(), |(_, variant)| format!("`{variant}`"));
        if let Some(rest) = &group.rest {
            if !missing.is_empty() {
                self.report_missing(&subject(), missing, span);
            }
            fields.push(self.nested(span, |this| this.map(others.into_iter(), rest))?);
        } else if !others.is_empty() {
            let subject = subject();
            for (key, _) in others {
                let message = format!("{subject} has no field named `{}`", key.text);
                let known = suggest::listed(group.fields.keys().map(|name| format!("`{name}`")), "and");
                self.findings.error(codes::UNKNOWN_FIELD, key.span, message).help(format!(
                    "its fields are {known}; if this one is inherited from another variant, write `{}: None`",
                    key.text
                ));
            }
            return None;
        } else if !missing.is_empty() {
            self.report_missing(&subject(), missing, span);
        }
        if is_whole { Some(Content::Group { group, fields }) } else { None }
    }

    fn report_missing(&mut self, subject: &str, missing: Vec<String>, span: Span) {
        self.findings.error(codes::MISSING_FIELD, span, format!("{subject} needs {}", suggest::listed(missing, "and")));
    }

    /// `Heal(amount: 3)` leaves the tag out.
    fn tag(&mut self, name: &'a str, field: &Field, written: Option<(&Node, Span)>, span: Span) -> Option<Cell<'a>> {
        if let Some((node, _)) = written.filter(|(node, _)| text_of(node) != Some(name)) {
            return self.refuse(node.span, &format!("is the variant {name:?}, so it cannot name another"));
        }
        let is_choice = matches!(self.layout[field.slot.type_id], Type::Choice(_));
        Some(Cell { content: if is_choice { Content::Choice { index: 0, name } } else { Content::Text(name) }, span })
    }

    /// A schema's `id` field holds the id that the row is listed under.
    fn id(&mut self, written: Option<(&Node, Span)>, field: &Field) -> Option<Cell<'a>> {
        let (id, at) = (self.id, self.at);
        let content = match (&self.layout[field.slot.type_id], id.parse()) {
            (Type::Integer, Ok(integer)) => Content::Integer(integer),
            (Type::Integer, Err(_)) => return self.refuse(at, "must have a whole number as its id"),
            _ => Content::Text(id),
        };
        let is_same = |node: &Node| match &node.value {
            Value::Number(number) => number.to_string() == id,
            _ => text_of(node) == Some(id),
        };
        if let Some((node, _)) = written.filter(|(node, _)| !is_same(node)) {
            self.findings
                .error(SCHEMA_VIOLATION, node.span, format!("this differs from the row's id, {id:?}"))
                .help("leave `id` out: it is always the id that the row is listed under");
            return None;
        }
        Some(Cell { content, span: at })
    }
}

fn sorted_map<'a>(mut entries: Vec<(&'a str, Cell<'a>)>) -> Content<'a> {
    entries.sort_by_key(|(key, _)| *key);
    Content::Map(entries)
}
