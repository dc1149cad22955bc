//! A definition as one file has it, with the fields that all kinds share set apart from its own.

use serde::Deserialize;
use thin_vec::{ThinVec, thin_vec};

use crate::diagnostics::{Findings, codes};
use crate::shape::{Conformer, HEADER_FIELDS, KindId, Reference};
use crate::tree::{Entry, Name, Node, Value};

#[derive(Debug)]
pub struct Written {
    pub id: Name,
    /// The kind's own fields.
    pub fields: Node,
    pub extends: Option<ThinVec<Name>>,
    pub is_abstract: Option<bool>,
    pub patch: Patch,
    pub was: ThinVec<Name>,
    /// One of the four above is invalid, so what the definition inherits is not known.
    pub header_is_invalid: bool,
    /// Whether `fields` holds `Const`, `Times`, `Plus` or `Edit`.
    pub has_derived: bool,
}

/// Whether a definition changes one from an earlier folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Patch {
    No,
    Required,
    IfPresent,
}

impl Patch {
    pub fn of(written: Option<&Node>) -> Self {
        match written.map(|node| &node.value) {
            None | Some(Value::Null | Value::Bool(false)) => Self::No,
            Some(Value::Variant(variant)) if variant.name.text == "IfPresent" => Self::IfPresent,
            Some(Value::Text(name)) if name == "IfPresent" => Self::IfPresent,
            // An invalid value most likely meant `true`, and reading it so avoids a second error.
            Some(_) => Self::Required,
        }
    }
}

impl Written {
    pub fn is_patch(&self) -> bool {
        self.patch != Patch::No
    }

    /// Takes the value out of `entry`, and checks it against the kind's shape.
    pub fn read(entry: &mut Entry, kind: KindId, mut conformer: Conformer) -> Self {
        let id = entry.key.clone();
        check_id(&id, conformer.findings);
        let mut fields = Node { span: entry.node.span, value: std::mem::replace(&mut entry.node.value, Value::Null) };
        let shape = &conformer.shapes.kinds[kind];
        conformer.definition(&mut fields, shape.definition, &shape.noun, &id.text);

        let mut written = Self {
            id,
            fields: fields.clone(),
            extends: None,
            is_abstract: None,
            patch: Patch::No,
            was: ThinVec::new(),
            header_is_invalid: false,
            has_derived: conformer.found_derived,
        };
        let is_header = |entry: &&Entry| HEADER_FIELDS.contains(&entry.key.text.as_str());
        let entries = fields.value.entries();
        if entries.iter().any(|entry| is_header(&entry)) {
            written.fields.value = Value::Map(entries.iter().filter(|entry| !is_header(entry)).cloned().collect());
        }
        for Entry { key, node } in entries.iter().filter(is_header) {
            let names = names(node);
            match (key.text.as_str(), &node.value) {
                (_, Value::Derived(_)) => {
                    let message = format!("`{}` is not inherited, so `Edit` has no list to change", key.text);
                    conformer
                        .findings
                        .error(codes::NOTHING_TO_CHANGE, node.span, message)
                        .label("write the list itself");
                    written.header_is_invalid = true;
                }
                ("extends" | "was", _) if names.is_none() => written.header_is_invalid = true,
                ("extends", _) => written.extends = names,
                ("was", _) => written.was = names.unwrap_or_default(),
                ("abstract", _) => written.is_abstract = bool::deserialize(node).ok(),
                _ => written.patch = Patch::of(Some(node)),
            }
            written.header_is_invalid |= matches!(node.value, Value::Invalid);
        }
        for former in &written.was {
            check_id(former, conformer.findings);
        }
        let parents = written.extends.iter().flatten();
        conformer.references.extend(parents.map(|id| Reference { kind, id: id.clone(), may_be_abstract: true }));
        written
    }
}

fn check_id(id: &Name, findings: &mut Findings) {
    if id.text.is_empty() {
        findings.error(codes::INVALID_ID, id.span, "an id must not be empty");
    } else if id.text.contains(char::is_control) {
        findings.error(codes::INVALID_ID, id.span, format!("the id {:?} contains a control character", id.text));
    }
}

/// One name, a list of them, or none. `None` for anything else.
fn names(node: &Node) -> Option<ThinVec<Name>> {
    match &node.value {
        Value::Null => Some(ThinVec::new()),
        Value::Text(text) => Some(thin_vec![Name { text: text.clone(), span: node.span }]),
        Value::List(items) => items.iter().map(|item| names(item)?.pop()).collect(),
        _ => None,
    }
}
