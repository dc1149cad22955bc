//! Applies `Edit` to an inherited list: first `remove`, then `change`, then `add`.

use serde_json::Value as Json;

use super::wording::{self, Subject};
use super::{Conformer, Evaluator, Shape, ShapeId};
use crate::diagnostics::codes;
use crate::tree::{Derived, Node, Span, Value, merge};

/// A list part way through a chain of edits.
struct Edited {
    entries: Vec<Node>,
    /// What earlier edits removed, and where they say so.
    removed: Vec<(Node, Span)>,
}

impl Evaluator<'_> {
    pub(super) fn checked_list(
        &mut self,
        node: &Node,
        shape: ShapeId,
        default: Option<&Json>,
        subject: Subject,
    ) -> Option<Value> {
        let entries = self.list(node, shape, default, subject)?.entries;
        if let Shape::List { length, .. } = &self.shapes[shape]
            && let Some(message) = wording::wrong_length(subject, length, entries.len(), "entries")
        {
            self.findings.error(codes::WRONG_LENGTH, node.span, format!("after this edit, {message}"));
            return None;
        }
        Some(Value::List(entries.into()))
    }

    fn list(&mut self, node: &Node, shape: ShapeId, default: Option<&Json>, subject: Subject) -> Option<Edited> {
        let item_shape = if let Shape::List { rest, .. } = self.shapes[shape] { rest } else { shape };
        let item = Subject::ItemOf(&subject);
        let derived = match &node.value {
            Value::List(entries) => {
                let entries = entries.iter().map(|entry| self.evaluated(entry.clone(), item_shape, item)).collect();
                return Some(Edited { entries, removed: Vec::new() });
            }
            Value::Derived(derived) => &**derived,
            _ => return None,
        };
        let Derived::Edit { edit, base } = derived else { return None };

        let mut list = match base.as_ref().filter(|base| !base.value.is_null()) {
            Some(Node { value: Value::Invalid, .. }) => return None,
            Some(base) if is_list(&base.value) => self.list(base, shape, default, subject)?,
            None if let Some(Json::Array(default)) = default => {
                let mut entries: Vec<_> = default.iter().map(|entry| Node::from_json(entry, node.span)).collect();
                for entry in &mut entries {
                    Conformer::new(self.shapes, self.findings, &mut Vec::new()).conform(entry, item_shape, item);
                }
                Edited { entries, removed: Vec::new() }
            }
            base => {
                self.report_nothing_to_change(derived, "list", node.span, base, subject);
                return None;
            }
        };
        if list.entries.iter().any(|entry| super::complete::holds_invalid(&entry.value)) {
            return None;
        }

        let mut is_whole = true;
        for wanted in &edit.remove {
            let wanted = self.evaluated(wanted.clone(), item_shape, item);
            is_whole &= self.remove(&mut list, &wanted, item_shape, subject);
        }
        for change in &edit.change {
            match list.entries.iter_mut().find(|entry| entry.entry_id() == change.entry_id()) {
                Some(entry) => *entry = self.evaluated(merge(entry, change), item_shape, item),
                None => is_whole &= self.report_nothing_with_id(&list, change, subject),
            }
        }
        for entry in &edit.add {
            let entry = self.evaluated(entry.clone(), item_shape, item);
            // Two mods may well add the same tag.
            let is_set = matches!(self.shapes[shape], Shape::List { is_set: true, .. });
            if !(is_set && list.entries.iter().any(|other| self.are_equal(&entry, other, item_shape))) {
                list.entries.push(entry);
            }
        }
        is_whole.then_some(list)
    }

    fn evaluated(&mut self, mut node: Node, shape: ShapeId, subject: Subject) -> Node {
        self.evaluate(&mut node, shape, None, subject);
        node
    }

    /// False after reporting an error.
    fn remove(&mut self, list: &mut Edited, wanted: &Node, shape: ShapeId, subject: Subject) -> bool {
        if super::complete::holds_invalid(&wanted.value) {
            return false;
        }
        let is_equal = |a: &Node, b: &Node| self.are_equal(a, b, shape);
        let is_named = |entry: &Node| match &wanted.value {
            Value::Text(id) if entry.entry_id() == Some(id) => true,
            _ => self.describes(wanted, entry, shape),
        };
        let named: Vec<_> = (0..list.entries.len()).filter(|index| is_named(&list.entries[*index])).collect();
        let exact = named.iter().find(|index| is_equal(wanted, &list.entries[**index]));
        let Some(&index) = exact.or(named.first()) else {
            let earlier = list.removed.iter().find(|(entry, _)| is_named(entry)).map(|(_, span)| *span);
            return self.report_nothing_to_remove(list, wanted, earlier, subject);
        };
        if exact.is_none()
            && let Some(other) = named.iter().find(|other| !is_equal(&list.entries[index], &list.entries[**other]))
        {
            self.findings
                .error(codes::AMBIGUOUS_EDIT, wanted.span, format!("this matches {} entries of {subject}", named.len()))
                .also(list.entries[index].span, "this one")
                .also(list.entries[*other].span, "and this one")
                .help("write enough of its fields to tell them apart");
            return false;
        }
        list.removed.push((list.entries.remove(index), wanted.span));
        true
    }

    fn are_equal(&self, a: &Node, b: &Node, shape: ShapeId) -> bool {
        self.describes(a, b, shape) && self.describes(b, a, shape)
    }

    /// Whether `entry` has everything that `wanted` writes. A field that `entry` leaves out has its default.
    fn describes(&self, wanted: &Node, entry: &Node, shape: ShapeId) -> bool {
        match (&self.shapes[shape], &wanted.value, &entry.value) {
            (Shape::Either(choices), _, value) => {
                self.shapes.choose(choices, value).is_some_and(|choice| self.describes(wanted, entry, choice))
            }
            (_, Value::KeptNull, Value::KeptNull) => true,
            (_, Value::Bool(a), Value::Bool(b)) => a == b,
            (_, Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
            (_, Value::Number(a), Value::Number(b)) => a == b,
            (_, Value::Text(a), Value::Text(b)) => a == b,
            // A default is in JSON's spelling.
            (_, Value::Variant(variant), Value::Text(name)) => variant.payload.is_none() && variant.name.text == name,
            (of_list, Value::List(a), Value::List(b)) => {
                let item_shape = |index: usize| match of_list {
                    Shape::List { first, rest, .. } => *first.get(index).unwrap_or(rest),
                    _ => shape,
                };
                a.len() == b.len() && (0..a.len()).all(|index| self.describes(&a[index], &b[index], item_shape(index)))
            }
            (Shape::Struct(fields), Value::Map(_), Value::Map(_)) => fields.iter().all(|field| {
                let Some(wanted) = wanted.get(&field.name) else { return true };
                let default = field.default.as_ref().map(|default| Node::from_json(default, entry.span));
                entry.get(&field.name).or(default.as_ref()).is_some_and(|has| self.describes(wanted, has, field.shape))
            }),
            (of_map, Value::Map(wanted), Value::Map(_)) => {
                let values = if let Shape::Map { values, .. } = of_map { *values } else { shape };
                wanted
                    .iter()
                    .all(|part| entry.get(&part.key.text).is_some_and(|has| self.describes(&part.node, has, values)))
            }
            (of_variant, Value::Variant(a), Value::Variant(b)) if a.name.text == b.name.text => {
                let payload_shape = match of_variant {
                    Shape::Enum(variants) => {
                        variants.iter().find(|it| it.name == a.name.text).and_then(|it| it.payload)
                    }
                    _ => None,
                };
                match (&a.payload, &b.payload) {
                    (Some(a), Some(b)) => self.describes(a, b, payload_shape.unwrap_or(shape)),
                    (a, b) => a.is_none() && b.is_none(),
                }
            }
            _ => false,
        }
    }

    /// Two mods that remove the same entry agree, so that is only a warning. False after an error.
    fn report_nothing_to_remove(
        &mut self,
        list: &Edited,
        wanted: &Node,
        earlier: Option<Span>,
        subject: Subject,
    ) -> bool {
        if let Some(earlier) = earlier {
            self.findings
                .warning(codes::NOTHING_TO_REMOVE, wanted.span, format!("this entry of {subject} is already removed"))
                .also(earlier, "it is removed here");
            return true;
        }
        let message = format!("{subject} inherits no such entry to remove");
        let finding = self.findings.error(codes::NOTHING_TO_REMOVE, wanted.span, message);
        if let Value::Text(name) = &wanted.value {
            let names = list.entries.iter().filter_map(|entry| match &entry.value {
                Value::Text(text) => Some(text.as_str()),
                _ => entry.entry_id(),
            });
            finding.suggest(name, names);
        } else if let Some(first) = list.entries.first() {
            finding.also(first.span, "the list starts here");
        }
        false
    }

    /// As `report_nothing_to_remove`, for `change`.
    fn report_nothing_with_id(&mut self, list: &Edited, change: &Node, subject: Subject) -> bool {
        let id = change.entry_id().unwrap_or_default();
        if let Some((_, earlier)) = list.removed.iter().find(|(entry, _)| entry.entry_id() == Some(id)) {
            self.findings
                .warning(
                    codes::NOTHING_TO_CHANGE,
                    change.span,
                    format!("the entry {id:?} of {subject} is already removed"),
                )
                .also(*earlier, "it is removed here");
            return true;
        }
        self.findings
            .error(codes::NOTHING_TO_CHANGE, change.span, format!("{subject} inherits no entry with the id {id:?}"))
            .suggest(id, list.entries.iter().filter_map(Node::entry_id));
        false
    }
}

fn is_list(value: &Value) -> bool {
    match value {
        Value::Derived(derived) => matches!(**derived, Derived::Edit { .. }),
        _ => matches!(value, Value::List(_)),
    }
}
