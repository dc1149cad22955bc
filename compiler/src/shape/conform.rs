//! Checks values as they are written, before inheritance, so each mistake is seen once. It also
//! evens out the differences between RON and JSON.

use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;

use super::wording::{self, Subject};
use super::{Field, HEADER_FIELDS, KindId, NumberRange, Shape, ShapeId, Shapes, VariantShape, field_named};
use crate::diagnostics::{Findings, codes, suggest};
use crate::tree::{Entry, Name, Node, Span, Value, Variant, spelt_variant};

/// An id that must exist. It can only be checked once every file is read.
#[derive(Debug)]
pub struct Reference {
    pub kind: KindId,
    pub id: Name,
    pub may_be_abstract: bool,
}

pub struct Conformer<'a> {
    pub shapes: &'a Shapes,
    /// Examples in messages use the file's own syntax.
    pub json: bool,
    pub findings: &'a mut Findings,
    pub references: &'a mut Vec<Reference>,
    /// Whether `Const`, `Times`, `Plus` and `Edit` may be written. Settings have none.
    pub allows_derived: bool,
    /// Set when one of those is met.
    pub found_derived: bool,
}

impl<'a> Conformer<'a> {
    pub fn new(shapes: &'a Shapes, findings: &'a mut Findings, references: &'a mut Vec<Reference>) -> Self {
        Self { shapes, json: false, findings, references, allows_derived: true, found_derived: false }
    }

    pub fn definition(&mut self, node: &mut Node, shape: ShapeId, noun: &str, id: &str) {
        self.conform(node, shape, Subject::Definition { noun, id });
    }

    /// Leaves `node` fitting `shape`, apart from missing fields and `Invalid` values.
    pub(super) fn conform(&mut self, node: &mut Node, shape: ShapeId, subject: Subject) {
        if !self.fits(node, shape, subject) {
            node.value = Value::Invalid;
        }
    }

    fn fits(&mut self, node: &mut Node, shape: ShapeId, subject: Subject) -> bool {
        let (shapes, span) = (self.shapes, node.span);
        if self.allows_derived && super::derived::is_written(&shapes[shape], &node.value) {
            return self.derived(node, shape, subject);
        }
        match (&shapes[shape], &mut node.value) {
            (_, Value::Invalid) => return false,
            (Shape::Either(choices), value) => match shapes.choose(choices, value).or(shapes.only_value(choices)) {
                Some(choice) => return self.fits(node, choice, subject),
                None => return self.wrong_type(node, shape, subject),
            },
            (Shape::Number(_) | Shape::Free, Value::NotFinite) => {
                self.findings.error(codes::NOT_FINITE, span, format!("{subject} must be a finite number"));
                return false;
            }
            (Shape::Null, value) => *value = Value::KeptNull,
            (Shape::Free, Value::Null) => return self.wrong_type(node, shape, subject),
            (Shape::Free, value) => self.free(value, shape, subject),
            (Shape::Bool, Value::Bool(_)) => {}
            (Shape::Number(range), Value::Number(number)) => return self.number(number, range, span, subject),
            (Shape::Text { length, refers_to }, Value::Text(text)) => {
                if let Some(message) = wording::wrong_length(subject, length, text.chars().count(), "characters") {
                    self.findings.error(codes::WRONG_LENGTH, span, message);
                    return false;
                }
                self.refer(*refers_to, text, span);
            }
            (Shape::List { length, first, rest, .. }, Value::List(items)) => {
                for (index, item) in Arc::make_mut(items).iter_mut().enumerate() {
                    self.conform(item, *first.get(index).unwrap_or(rest), Subject::ItemOf(&subject));
                }
                if let Some(message) = wording::wrong_length(subject, length, items.len(), "entries") {
                    self.findings.error(codes::WRONG_LENGTH, span, message);
                    return false;
                }
            }
            (Shape::Struct(fields), Value::Map(entries)) => self.fields(entries, fields, subject),
            (Shape::Struct(_), Value::Variant(variant)) if let Some(fields) = variant.named_fields() => {
                node.value = fields.value.clone();
                return self.fits(node, shape, subject);
            }
            (Shape::Map { keys_refer_to, values, .. }, Value::Map(entries)) => {
                self.drop_duplicates(entries);
                for Entry { key, node } in Arc::make_mut(entries) {
                    if !node.value.is_null() || shapes.keeps_null(*values) {
                        self.refer(*keys_refer_to, &key.text, key.span);
                        self.conform(node, *values, Subject::Key(&key.text));
                    }
                }
            }
            (Shape::Enum(variants), Value::Variant(variant)) => {
                return self.variant(Arc::make_mut(variant), variants, subject);
            }
            (Shape::Enum(_), Value::Text(text)) => {
                let name = Name { text: text.clone(), span };
                node.value = Value::Variant(Arc::new(Variant { name, payload: None, declared: true }));
                return self.fits(node, shape, subject);
            }
            (Shape::Enum(_), Value::Map(entries)) if entries.len() == 1 => {
                let Entry { key, node: payload } = &mut Arc::make_mut(entries)[0];
                let payload = Node { span: payload.span, value: std::mem::replace(&mut payload.value, Value::Null) };
                node.value =
                    Value::Variant(Arc::new(Variant { name: key.clone(), payload: Some(payload), declared: true }));
                return self.fits(node, shape, subject);
            }
            _ => return self.wrong_type(node, shape, subject),
        }
        true
    }

    fn wrong_type(&mut self, node: &Node, shape: ShapeId, subject: Subject) -> bool {
        let message =
            format!("{subject} must be {}, but this is {}", self.shapes.expected(shape), wording::found(&node.value));
        let finding = self.findings.error(codes::WRONG_TYPE, node.span, message);
        match (&self.shapes[shape], &node.value) {
            (Shape::Number(_), Value::Text(text)) if text.parse::<f64>().is_ok() => finding.label("remove the quotes"),
            (Shape::Number(_), Value::List(items))
                if items.len() == 2 && items[0].span.end() + 1 == items[1].span.start() =>
            {
                finding.help("if the comma is a decimal mark, write a point")
            }
            (Shape::Bool, Value::Text(text)) if text.parse::<bool>().is_ok() => finding.label("remove the quotes"),
            (Shape::Text { .. }, Value::Variant(variant)) if variant.payload.is_none() => {
                finding.label(format!("write \"{}\"", variant.name.text))
            }
            (Shape::Struct(_), Value::Variant(variant)) if variant.payload.is_some() => {
                finding.label("remove the name before the bracket")
            }
            (Shape::Struct(fields), Value::List(_) | Value::Number(_) | Value::Text(_)) if !fields.is_empty() => {
                let mut own = fields.iter().filter(|field| !HEADER_FIELDS.contains(&field.name.as_str()));
                let names: Vec<_> = own.by_ref().take(12).map(|field| format!("`{}`", field.name)).collect();
                let more = if own.next().is_some() { "; and there are more" } else { "" };
                finding.help(format!("each value is written with its name: {}{more}", names.join(", ")))
            }
            (Shape::List { first, .. }, Value::Text(_) | Value::Variant(_)) if first.is_empty() => {
                finding.label("put it between `[` and `]`")
            }
            _ => finding,
        };
        false
    }

    pub(super) fn refer(&mut self, kind: Option<KindId>, id: &CompactString, span: Span) {
        self.references.extend(kind.map(|kind| Reference {
            kind,
            id: Name { text: id.clone(), span },
            may_be_abstract: false,
        }));
    }

    pub(super) fn number(
        &mut self,
        number: &mut serde_json::Number,
        range: &NumberRange,
        span: Span,
        subject: Subject,
    ) -> bool {
        let float = number.as_f64().unwrap_or_default();
        if let Some(bound) = wording::broken_bound(range, float) {
            self.findings.error(codes::OUT_OF_RANGE, span, format!("{subject} must be {bound}, but is {number}"));
            return false;
        }
        if range.whole && number.is_f64() {
            // JSON Schema counts 3.0 and 1e3 as whole. A float prints as it was written, which a cast would not give.
            let Some(whole) = float.to_string().parse().ok().and_then(serde_json::Number::from_i128) else {
                self.findings.error(
                    codes::WRONG_TYPE,
                    span,
                    format!("{subject} must be a whole number, but is {number}"),
                );
                return false;
            };
            *number = whole;
        }
        true
    }

    fn fields(&mut self, entries: &mut Arc<[Entry]>, fields: &[Field], subject: Subject) {
        self.drop_duplicates(entries);
        let entries = Arc::make_mut(entries);
        for index in 0..entries.len() {
            let known = field_named(fields, &entries[index].key.text);
            let field = known.or_else(|| self.unknown_field(entries, index, fields, subject));
            let Entry { key, node } = &mut entries[index];
            match field {
                // A misspelt field is read as the one that was meant, so that one is not reported as missing too.
                Some(field) if known.is_none() => {
                    key.text = field.name.as_str().into();
                    match node.value {
                        Value::Map(_) | Value::Variant(_) | Value::List(_)
                            if self.shapes.likeness(field.shape, &node.value) > 0 =>
                        {
                            self.conform(node, field.shape, Subject::Field(&field.name));
                        }
                        _ => {}
                    }
                    node.value = Value::Invalid;
                }
                Some(field) if node.value.is_null() && !self.shapes.keeps_null(field.shape) => {}
                Some(field) => self.conform(node, field.shape, Subject::Field(&key.text)),
                None => node.value = Value::Invalid,
            }
        }
    }

    /// Returns the field that was probably meant.
    #[cold]
    fn unknown_field<'f>(
        &mut self,
        entries: &[Entry],
        index: usize,
        fields: &'f [Field],
        subject: Subject,
    ) -> Option<&'f Field> {
        let key = &entries[index].key;
        let message = format!("{subject} has no field named {}", Subject::Field(&key.text));
        let finding = self.findings.error(codes::UNKNOWN_FIELD, key.span, message);
        let is_unused =
            |field: &&Field| entries.len() > 1000 || entries.iter().all(|entry| entry.key.text != field.name);
        let nearest = suggest::nearest(&key.text, fields.iter().filter(is_unused).map(|field| field.name.as_str()));
        match nearest {
            Some(nearest) => finding.label(wording::did_you_mean(&key.text, nearest)),
            None if fields.is_empty() => finding.help("it has no fields"),
            None => finding.help(format!(
                "its fields are {}",
                suggest::listed(fields.iter().map(|field| format!("`{}`", field.name)), "and")
            )),
        };
        fields.iter().find(|field| Some(field.name.as_str()) == nearest)
    }

    fn variant(&mut self, variant: &mut Variant, variants: &[VariantShape], subject: Subject) -> bool {
        variant.declared = true;
        let Name { text: name, span } = &variant.name;
        let Some(shape) = variants.iter().find(|shape| shape.name == *name) else {
            let finding = self.findings.error(
                codes::UNKNOWN_VARIANT,
                *span,
                format!("{subject} cannot be {}", Subject::Field(name)),
            );
            if let Some(nearest) = suggest::nearest(name, variants.iter().map(|shape| shape.name.as_str())) {
                finding.label(wording::did_you_mean(name, nearest));
            }
            finding.help(format!("it can be {}", self.shapes.variant_list(variants)));
            return false;
        };
        let (message, example) = match (&mut variant.payload, shape.payload) {
            (None, None) => return true,
            (Some(payload), Some(shape)) => {
                self.conform(payload, shape, Subject::Field(name));
                return true;
            }
            (Some(_), None) => {
                (format!("`{name}` takes no values"), if self.json { format!("\"{name}\"") } else { name.to_string() })
            }
            (None, Some(shape)) => {
                (format!("`{name}` needs its brackets"), self.shapes.variant_example(name, shape, self.json))
            }
        };
        self.findings.error(codes::WRONG_TYPE, *span, message).label(format!("write `{example}`"));
        false
    }

    fn free(&mut self, value: &mut Value, free: ShapeId, subject: Subject) {
        match value {
            Value::List(items) => {
                Arc::make_mut(items).iter_mut().for_each(|item| self.conform(item, free, Subject::ItemOf(&subject)))
            }
            // JSON's spelling of a variant, which must merge as one.
            Value::Map(entries)
                if let Some(Entry { key, node }) = spelt_variant(entries).filter(|only| !only.node.value.is_null()) =>
            {
                *value = Value::Variant(Arc::new(Variant {
                    name: key.clone(),
                    payload: Some(node.clone()),
                    declared: true,
                }));
                self.free(value, free, subject);
            }
            Value::Map(entries) => {
                self.drop_duplicates(entries);
                for Entry { key, node } in Arc::make_mut(entries).iter_mut().filter(|entry| !entry.node.value.is_null())
                {
                    self.conform(node, free, Subject::Field(&key.text));
                }
            }
            Value::Variant(variant) => {
                if let Variant { name, payload: Some(payload), .. } = Arc::make_mut(variant) {
                    self.conform(payload, free, Subject::Field(&name.text));
                }
            }
            _ => {}
        }
    }

    /// Reports each repeated key, and keeps the first.
    fn drop_duplicates(&mut self, entries: &mut Arc<[Entry]>) {
        let repeats =
            |(index, entry): (usize, &Entry)| entries[..index].iter().any(|earlier| earlier.key.text == entry.key.text);
        if entries.len() <= 24 && !entries.iter().enumerate().any(repeats) {
            return;
        }
        let mut seen: HashMap<&str, Span> = HashMap::default();
        let mut kept = Vec::new();
        for entry in entries.iter() {
            match seen.get(entry.key.text.as_str()) {
                Some(first) => self.duplicate_key(&entry.key, *first),
                None => {
                    seen.insert(&entry.key.text, entry.key.span);
                    kept.push(entry);
                }
            }
        }
        if kept.len() < entries.len() {
            *entries = kept.into_iter().cloned().collect();
        }
    }

    pub fn duplicate_key(&mut self, key: &Name, first: Span) {
        let message = format!("{} is written twice", Subject::Field(&key.text));
        self.findings.error(codes::DUPLICATE_KEY, key.span, message).label("again here").also(first, "first here");
    }

    /// For the two outer levels of a file, which are maps whatever the kind.
    pub fn expect_map<'n>(&mut self, node: &'n mut Node, what: &str, of: &str) -> Option<&'n mut [Entry]> {
        if let Value::Variant(variant) = &node.value
            && let Some(fields) = variant.named_fields()
        {
            node.value = fields.value.clone();
        }
        match &mut node.value {
            Value::Map(entries) => Some(Arc::make_mut(entries)),
            other => {
                self.findings.error(
                    codes::WRONG_TYPE,
                    node.span,
                    format!("{what} must be a map of {of}, but this is {}", wording::found(other)),
                );
                None
            }
        }
    }
}
