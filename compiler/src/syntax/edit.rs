//! Setting, inserting and removing a value in RON or JSON text.
//!
//! An edit touches as little as it can. Comments stay, and what it adds follows its neighbours: their line or a line of
//! its own, their indentation, their trailing comma and the file's line ending.

use std::ops::Range;

use super::Dialect;
use super::literal::{Layout, Literal, is_name};
use super::tokens::{Token, TokenKind};
use super::tolerant::{self, unwrapped};
use crate::tree::{Node, Value};

/// One step of a path from the top of a file to a value.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    /// A field of a group, or a kind.
    Field(String),
    /// A key of a map, or an id. It differs from a field only in how RON writes it.
    Key(String),
    /// What is inside this variant.
    Variant(String),
    /// An item of a list, from 0.
    Item(usize),
}

/// Text to put in place of a range of bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Splice {
    /// In the text before any splice.
    pub range: Range<usize>,
    /// What takes its place.
    pub text: String,
}

impl Splice {
    /// `text` after splices that are in order and do not overlap, as an [`Editor`] gives them.
    pub fn apply(splices: &[Self], text: &str) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        for splice in splices {
            edited.extend([&text[copied..splice.range.start], &splice.text]);
            copied = splice.range.end;
        }
        edited + &text[copied..]
    }

    /// The one splice that makes `new` of `old`.
    pub(crate) fn between(old: &str, new: &str) -> Self {
        let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
        let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
        Self { range: start..old.len() - end, text: new[start..new.len() - end].into() }
    }

    pub(crate) fn insertion(at: usize, text: impl Into<String>) -> Self {
        Self { range: at..at, text: text.into() }
    }

    fn deletion(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }
}

/// Works out edits to one text. Each gives `None` where its path cannot be followed, or brackets on it are not closed.
pub struct Editor<'a> {
    text: &'a str,
    dialect: Dialect,
    root: Option<Node>,
    tokens: Vec<Token>,
}

/// A list, map or group as it stands in the text.
struct Container {
    open: usize,
    close: usize,
    /// Each with its key, and without its comma.
    elements: Vec<Range<usize>>,
}

impl<'a> Editor<'a> {
    /// For a file's text, without its byte-order mark.
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let parsed = tolerant::parse(text, 0, dialect);
        Self { text, dialect, root: parsed.root, tokens: parsed.tokens }
    }

    /// Where the value at `path` is written.
    pub fn range(&self, path: &[Step]) -> Option<Range<usize>> {
        Some(self.find(path)?.span.range())
    }

    /// Replaces the value at `path`, or adds it with whatever leads to it that is not there yet.
    pub fn set(&self, path: &[Step], value: Literal) -> Option<Vec<Splice>> {
        let Some(mut node) = self.root.as_ref() else {
            let before = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { self.line_ending() };
            let text = self.written(&nested(path, value)?, self.text.len());
            return Some(vec![Splice::insertion(self.text.len(), format!("{before}{text}{}", self.line_ending()))]);
        };
        for (depth, step) in path.iter().enumerate() {
            let (here, further) = (&path[depth..], &path[depth + 1..]);
            let Some(child) = child(node, step) else { return self.add(node, here, value) };
            // The brackets of `Burst(count: 3)` are the variant's as well as the fields'.
            let shares_brackets = matches!(step, Step::Variant(_)) && child.span.end() == node.span.end();
            if shares_brackets && further.first().is_none_or(|next| !holds(child, next)) {
                return Some(self.replace(node, &nested(here, value)?));
            }
            node = child;
        }
        Some(self.replace(node, &value))
    }

    /// Puts a value into the list at `path`, before the item at `index` or else after the last. A list that is not
    /// there is made.
    pub fn insert(&self, path: &[Step], index: usize, value: Literal) -> Option<Vec<Splice>> {
        let Some(node) = self.find(path).filter(|node| !node.value.is_null()) else {
            return self.set(path, Literal::List(vec![value]));
        };
        if !matches!(node.value, Value::List(_)) {
            return None;
        }
        let list = self.container(node)?;
        Some(self.insert_element(&list, index.min(list.elements.len()), "", &value))
    }

    /// Takes out the field, key or item at `path`, with its comma. Comments beside it stay.
    pub fn remove(&self, path: &[Step]) -> Option<Vec<Splice>> {
        let (step, above) = path.split_last()?;
        let parent = contents(self.find(above)?);
        let index = position(parent, step)?;
        let Container { elements, .. } = self.container(parent)?;
        let element = elements[index].clone();
        let comma = self.comma_after(element.end);
        let previous = index.checked_sub(1).map(|previous| elements[previous].end);

        let mut splices = Vec::new();
        if comma.is_none()
            && let Some(previous_end) = previous
        {
            if self.text[previous_end..element.start].trim_matches([' ', '\t']) == "," {
                return Some(vec![Splice::deletion(previous_end..element.end)]);
            }
            splices.extend(self.comma_after(previous_end).map(|comma| Splice::deletion(comma..comma + 1)));
        }
        let mut end = element.end;
        match comma {
            Some(comma) if self.text[end..comma].trim().is_empty() => end = comma + 1,
            Some(comma) => splices.push(Splice::deletion(comma..comma + 1)),
            None => {}
        }
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let ends_line = after.starts_with(['\r', '\n']);
        let range = if ends_line && self.starts_line(element.start) {
            self.line_start(element.start)..self.text.len() - after.len() + after.find('\n').map_or(0, |at| at + 1)
        } else if ends_line || index + 1 == elements.len() && previous.is_some() && !self.starts_line(element.start) {
            self.text[..element.start].trim_end_matches([' ', '\t']).len()..end
        } else {
            element.start..self.text.len() - after.len()
        };
        splices.push(Splice::deletion(range));
        splices.sort_by_key(|splice| splice.range.start);
        Some(splices)
    }

    /// Gives the key at `path` another name.
    pub fn rename(&self, path: &[Step], name: &str) -> Option<Vec<Splice>> {
        let (step, above) = path.split_last()?;
        let parent = contents(self.find(above)?);
        let key = &parent.value.entries().get(position(parent, step)?)?.key;
        let is_bare = !self.text[key.span.range()].ends_with(['"', '#']) && is_name(name);
        Some(vec![Splice {
            range: key.span.range(),
            text: if is_bare { name.into() } else { self.dialect.quoted(name) },
        }])
    }

    fn find(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(self.root.as_ref()?, child)
    }

    fn replace(&self, node: &Node, value: &Literal) -> Vec<Splice> {
        let space =
            if self.text[..node.span.start()].ends_with(':') && node.span.range().is_empty() { " " } else { "" };
        vec![Splice { range: node.span.range(), text: format!("{space}{}", self.written(value, node.span.start())) }]
    }

    /// `path` starts with a step that `node` does not have.
    fn add(&self, node: &Node, path: &[Step], value: Literal) -> Option<Vec<Splice>> {
        let inside = contents(node);
        if !holds(inside, &path[0]) {
            return Some(self.replace(node, &nested(path, value)?));
        }
        let container = self.container(inside)?;
        let is_round = self.text[container.open..].starts_with('(');
        let needs_braces = is_round && !matches!(&path[0], Step::Field(name) if is_name(name));
        let key = match &path[0] {
            Step::Item(index) if *index == container.elements.len() => String::new(),
            // RON's `()` can also stand for an empty map.
            Step::Field(_) | Step::Key(_) if needs_braces && container.close == container.open + 1 => {
                return Some(self.replace(node, &nested(path, value)?));
            }
            Step::Field(name) | Step::Key(name) if !is_round => format!("{}: ", self.dialect.quoted(name)),
            Step::Field(name) | Step::Key(name) if is_name(name) => format!("{name}: "),
            _ => return None,
        };
        Some(self.insert_element(&container, container.elements.len(), &key, &nested(&path[1..], value)?))
    }

    fn insert_element(&self, container: &Container, index: usize, key: &str, value: &Literal) -> Vec<Splice> {
        let Container { open, close, elements } = container;
        let previous_end = index.checked_sub(1).map(|previous| elements[previous].end);
        let comma = previous_end.and_then(|end| self.comma_after(end));
        let next = elements.get(index).map(|next| next.start);
        let after = comma.map(|comma| comma + 1).or(previous_end).unwrap_or(open + 1);
        let neighbour = next.or(elements.last().map(|last| last.start));

        // A new line starts where the line before it ends, which is after any comment on that line.
        let line_end = self.line_end(after, next.unwrap_or(*close));
        let Some(line_end) = line_end.filter(|_| neighbour.is_none_or(|start| self.starts_line(start))) else {
            let element = format!("{key}{}", self.written(value, after));
            return vec![match (next, previous_end) {
                (Some(next), _) => Splice::insertion(next, format!("{element}, ")),
                (None, Some(end)) => Splice::insertion(end, format!(", {element}")),
                (None, None) => Splice::insertion(after, element),
            }];
        };
        let indent = match neighbour {
            Some(start) => self.indent(start).to_owned(),
            None => format!("{}{}", self.indent(*open), self.indent_step()),
        };
        let has_comma = next.is_some() || comma.is_some() || elements.is_empty() && self.dialect == Dialect::Ron;
        let value = value.laid_out(Layout { indent: &indent, ..self.layout(after) });
        let line = format!("{}{indent}{key}{value}{}", self.line_ending(), if has_comma { "," } else { "" });
        match previous_end.filter(|_| comma.is_none()) {
            Some(end) if end == line_end => vec![Splice::insertion(end, format!(",{line}"))],
            Some(end) => vec![Splice::insertion(end, ","), Splice::insertion(line_end, line)],
            None => vec![Splice::insertion(line_end, line)],
        }
    }

    fn container(&self, node: &Node) -> Option<Container> {
        let elements: Vec<_> = match &node.value {
            Value::List(items) => items.iter().map(|item| item.span.range()).collect(),
            Value::Map(entries) => entries.iter().map(|entry| entry.key.span.start()..entry.node.span.end()).collect(),
            _ => return None,
        };
        let (open, close) = (node.span.start(), node.span.end() - 1);
        let is_closed = self.text[..node.span.end()].ends_with([')', ']', '}'])
            && elements.last().is_none_or(|last| last.end <= close);
        is_closed.then_some(Container { open, close, elements })
    }

    fn comma_after(&self, offset: usize) -> Option<usize> {
        let next = self.tokens.get(self.tokens.partition_point(|token| token.start < offset))?;
        (next.kind == TokenKind::Comma).then_some(next.start)
    }

    /// Where the line of `from` ends, if that is before `limit` and outside a comment.
    fn line_end(&self, from: usize, limit: usize) -> Option<usize> {
        let line = self.text[from..limit].split_once('\n')?.0.trim_end_matches('\r');
        (line.matches("/*").count() == line.matches("*/").count()).then_some(from + line.len())
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.text[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    fn indent(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn indent_step(&self) -> &'a str {
        let first = self.tokens.iter().find(|token| token.starts_line && !self.indent(token.start).is_empty());
        first.map_or(if self.dialect == Dialect::Ron { "    " } else { "  " }, |token| self.indent(token.start))
    }

    fn line_ending(&self) -> &'static str {
        if self.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }

    fn layout(&self, at: usize) -> Layout<'a> {
        Layout {
            dialect: self.dialect,
            indent: self.indent(at),
            step: self.indent_step(),
            line_ending: self.line_ending(),
        }
    }

    fn written(&self, value: &Literal, at: usize) -> String {
        value.laid_out(self.layout(at))
    }
}

/// A group without the name that RON allows before it.
fn contents(node: &Node) -> &Node {
    match &node.value {
        Value::Variant(variant) => variant.named_fields().unwrap_or(node),
        _ => node,
    }
}

/// Whether `node` is the sort of value that could have this step.
fn holds(node: &Node, step: &Step) -> bool {
    matches!((&node.value, step), (Value::Map(_), Step::Field(_) | Step::Key(_)) | (Value::List(_), Step::Item(_)))
}

fn position(node: &Node, step: &Step) -> Option<usize> {
    match (&node.value, step) {
        (Value::Map(entries), Step::Field(name) | Step::Key(name)) => {
            entries.iter().position(|entry| entry.key.text == name)
        }
        (Value::List(items), Step::Item(index)) if *index < items.len() => Some(*index),
        _ => None,
    }
}

/// The value one step inside `node`, in either dialect's spelling.
pub fn child<'n>(node: &'n Node, step: &Step) -> Option<&'n Node> {
    let child = match (&node.value, step) {
        (Value::Variant(variant), Step::Variant(name)) if variant.name.text == name => variant.payload.as_ref()?,
        (Value::Map(entries), Step::Variant(name)) if entries.len() == 1 && entries[0].key.text == name => {
            &entries[0].node
        }
        (Value::List(items), _) => &items[position(node, step)?],
        _ => &contents(node).value.entries()[position(contents(node), step)?].node,
    };
    Some(unwrapped(child))
}

/// `value` inside all that `path` leads through. Only the first item of a list can be made from nothing.
fn nested(path: &[Step], value: Literal) -> Option<Literal> {
    path.iter().rev().try_fold(value, |inside, step| match step {
        Step::Field(name) => Some(Literal::Fields(vec![(name.clone(), inside)])),
        Step::Key(key) => Some(Literal::Map(vec![(key.clone(), inside)])),
        Step::Variant(name) => Some(Literal::Variant(name.clone(), Some(inside.into()))),
        Step::Item(0) => Some(Literal::List(vec![inside])),
        Step::Item(_) => None,
    })
}
