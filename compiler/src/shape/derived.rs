//! Reading `Const`, `Times`, `Plus` and `Edit` where they are written. They arrive as variants, or in JSON as
//! objects with one key.

use std::sync::Arc;

use super::wording::{self, Subject};
use super::{Conformer, Shape, ShapeId};
use crate::diagnostics::codes;
use crate::tree::{Derived, Entry, ListEdit, Name, Node, Operator, Value};

/// The name and the contents of a variant, in either spelling.
fn as_variant(value: &Value) -> Option<(&Name, &Node)> {
    match value {
        Value::Variant(variant) => Some((&variant.name, variant.payload.as_ref()?)),
        Value::Map(entries) if entries.len() == 1 => Some((&entries[0].key, &entries[0].node)),
        _ => None,
    }
}

/// Whether `value` is one of the four, in a place where that one can stand.
pub fn is_written(shape: &Shape, value: &Value) -> bool {
    let Some((name, _)) = as_variant(value) else { return false };
    match name.text.as_str() {
        "Const" | "Times" | "Plus" => matches!(shape, Shape::Number(_) | Shape::Free),
        "Edit" => match shape {
            Shape::List { first, .. } => first.is_empty(),
            _ => matches!(shape, Shape::Free),
        },
        _ => false,
    }
}

impl Conformer<'_> {
    /// Makes `node`, for which `is_written` holds, a `Value::Derived`. False after reporting a mistake.
    pub(super) fn derived(&mut self, node: &mut Node, shape: ShapeId, subject: Subject) -> bool {
        let Some((name, contents)) = as_variant(&node.value) else { return false };
        let derived = match name.text.as_str() {
            "Const" => self.constant(contents),
            "Times" => self.arithmetic(Operator::Times, name, contents),
            "Plus" => self.arithmetic(Operator::Plus, name, contents),
            _ => self.edit(contents, shape, subject).map(|edit| Derived::Edit { edit, base: None }),
        };
        let Some(derived) = derived else { return false };
        node.value = Value::Derived(Arc::new(derived));
        self.found_derived = true;
        true
    }

    fn constant(&mut self, id: &Node) -> Option<Derived> {
        let Value::Text(text) = &id.value else {
            let message = format!("`Const` takes a constant's id in quotes, but this is {}", wording::found(&id.value));
            self.findings.error(codes::WRONG_TYPE, id.span, message);
            return None;
        };
        self.refer(Some(self.shapes.constants), text, id.span);
        Some(Derived::Const(Name { text: text.clone(), span: id.span }))
    }

    fn arithmetic(&mut self, operator: Operator, name: &Name, operand: &Node) -> Option<Derived> {
        let value = match (&operand.value, as_variant(&operand.value)) {
            (Value::Number(_), _) => operand.value.clone(),
            (_, Some((inner, id))) if inner.text == "Const" => Value::Derived(Arc::new(self.constant(id)?)),
            (other, _) => {
                let found = wording::found(other);
                let message = format!("`{}` takes a finite number or a `Const`, but this is {found}", name.text);
                let finding = self.findings.error(codes::WRONG_TYPE, operand.span, message);
                if matches!(other, Value::List(_)) {
                    finding.help("it takes one number, with a point as its decimal mark");
                }
                return None;
            }
        };
        Some(Derived::Arithmetic { operator, operand: Node { span: operand.span, value }, base: None })
    }

    fn edit(&mut self, contents: &Node, list: ShapeId, subject: Subject) -> Option<ListEdit> {
        let Value::Map(parts) = &contents.value else {
            self.findings
                .error(codes::WRONG_TYPE, contents.span, "`Edit` takes lists named `add`, `remove` and `change`")
                .label("write `Edit(add: [..])`");
            return None;
        };
        let item_shape = match self.shapes[list] {
            Shape::List { rest, .. } => rest,
            _ => list,
        };
        let errors_before = self.findings.0.len();
        let mut edit = ListEdit::default();
        for Entry { key, node } in parts.iter().filter(|part| !part.node.value.is_null()) {
            let entries = match key.text.as_str() {
                "add" => &mut edit.add,
                "remove" => &mut edit.remove,
                "change" => &mut edit.change,
                other => {
                    let message = format!("`Edit` has no field named {}", Subject::Field(other));
                    self.findings
                        .error(codes::UNKNOWN_FIELD, key.span, message)
                        .suggest(other, ["add", "remove", "change"]);
                    continue;
                }
            };
            match &node.value {
                Value::List(items) => entries.extend_from_slice(items),
                other => {
                    let message = format!("`{}` must be a list, but this is {}", key.text, wording::found(other));
                    self.findings.error(codes::WRONG_TYPE, node.span, message).label("put it between `[` and `]`");
                }
            }
        }

        for entry in edit.add.iter_mut().chain(&mut edit.change) {
            self.conform(entry, item_shape, Subject::ItemOf(&subject));
        }
        for entry in
            edit.change.iter().filter(|entry| entry.entry_id().is_none() && !matches!(entry.value, Value::Invalid))
        {
            self.findings
                .error(
                    codes::MISSING_FIELD,
                    entry.span,
                    "an entry under `change` needs the `id` of the entry to change",
                )
                .help("where entries have no `id`, `remove` the old one and `add` a new one");
        }
        // An id that is not in the list gets the edit's own message, and needs no second one as a reference.
        let references_before = self.references.len();
        for entry in &mut edit.remove {
            if !(matches!(entry.value, Value::Text(_)) && self.may_have_id(item_shape, 0)) {
                self.conform(entry, item_shape, Subject::ItemOf(&subject));
            }
        }
        let constants = self.shapes.constants;
        let mentioned = self.references.split_off(references_before);
        self.references.extend(mentioned.into_iter().filter(|reference| reference.kind == constants));

        (self.findings.0.len() == errors_before).then_some(edit)
    }

    /// Whether a value of this shape can be named by an `id`. `depth` bounds the search of a shape that holds itself.
    fn may_have_id(&self, shape: ShapeId, depth: usize) -> bool {
        let inner = |shape: ShapeId| depth < 3 && self.may_have_id(shape, depth + 1);
        match &self.shapes[shape] {
            Shape::Struct(fields) => fields.iter().any(|field| field.name == "id"),
            Shape::Enum(variants) => variants.iter().filter_map(|variant| variant.payload).any(inner),
            Shape::Either(choices) => choices.iter().copied().any(inner),
            _ => false,
        }
    }
}
