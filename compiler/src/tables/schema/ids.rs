//! The ids that a schema itself spells: in a `default`, `const`, `enum` or `examples`, or as the name of a key.
//!
//! Whether a text is an id depends on the place in a row that it is about. A rule under `if` or `not` does not repeat
//! the `x-ref` of the field that it tests. So every subschema is visited together with its place, and a place gets its
//! types from the same parts as in the layout.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::alternatives::{Alternative, Sort, Splitter, listed_values, properties};
use super::document::{Document, Part, first, items, text};
use super::types::{conditional_parts, has_fields, item_rules};
use crate::diagnostics::Findings;
use crate::tree::{Node, Span, Value};

/// One text in a schema that is an id.
pub struct SchemaId {
    pub span: Span,
    /// The keyword that it is under.
    pub keyword: &'static str,
    /// Whether the same text is also about a value that is no id of that kind, as it can be in a shared `$defs`.
    pub is_ambiguous: bool,
}

/// Where the schema `root` spells an id of `kind` that `is_id` accepts. `table` is the table that it declares, if any.
pub fn schema_ids(root: &Node, table: Option<&str>, kind: &str, is_id: &dyn Fn(&str) -> bool) -> Vec<SchemaId> {
    let document = Document::new(root, &mut Findings::default());
    let mut search =
        Search { document: &document, table, kind, is_id, waiting: Vec::new(), found: IndexMap::default() };
    search.waiting.push((root, Place::new(search.alternatives([root]), Level::Row)));
    let mut seen = HashSet::default();
    while let Some((schema, mut place)) = search.waiting.pop() {
        // A member of a union is about its own alternatives only.
        let has_schema = |alternative: &Alternative| alternative.parts.iter().any(|it| std::ptr::eq(it.node, schema));
        if place.alternatives.iter().any(has_schema) {
            place.alternatives.retain(has_schema);
        }
        let identities: Vec<_> = place.alternatives.iter().map(identity).collect();
        if seen.insert((std::ptr::from_ref(schema), place.level, identities)) {
            for part in search.parts([schema]) {
                let place = search.narrowed(&place, &[part]);
                search.visit_texts(part, &place);
                search.queue_subschemas(part, &place);
            }
        }
    }
    let ids = search.found.into_iter().filter(|(_, readings)| readings.is_id);
    ids.map(|((span, keyword), readings)| SchemaId { span, keyword, is_ambiguous: readings.is_other }).collect()
}

/// A place in a row, with each thing that its value can be.
#[derive(Clone)]
struct Place<'a> {
    alternatives: Vec<Alternative<'a>>,
    level: Level,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    Row,
    /// The field `id` of a row, which holds the row's own id.
    RowId,
    Inner,
}

/// What one text stands for, over all the places that it is about.
#[derive(Default)]
struct Readings {
    is_id: bool,
    is_other: bool,
}

struct Search<'a> {
    document: &'a Document<'a>,
    table: Option<&'a str>,
    kind: &'a str,
    is_id: &'a dyn Fn(&str) -> bool,
    waiting: Vec<(&'a Node, Place<'a>)>,
    found: IndexMap<(Span, &'static str), Readings>,
}

impl<'a> Place<'a> {
    fn new(mut alternatives: Vec<Alternative<'a>>, level: Level) -> Self {
        let mut seen = HashSet::default();
        alternatives.retain(|alternative| alternative.sort != Sort::Null && seen.insert(identity(alternative)));
        Self { alternatives, level }
    }

    /// The place inside each value of this sort. Whatever is inside a free-form value is free-form too.
    fn inner(&self, sort: Sort, inside: impl Fn(&[Part<'a>]) -> Vec<Alternative<'a>>) -> Self {
        let mut alternatives = Vec::new();
        for alternative in &self.alternatives {
            if alternative.sort == sort {
                alternatives.extend(inside(&alternative.parts));
            } else if alternative.sort == Sort::Any {
                alternatives.push(alternative.clone());
            }
        }
        Self::new(alternatives, Level::Inner)
    }

    fn filtered(&self, keep: impl Fn(&Alternative<'a>) -> bool) -> Self {
        let mut place = self.clone();
        if place.alternatives.len() > 1 {
            place.alternatives.retain(keep);
        }
        place
    }
}

impl<'a> Search<'a> {
    fn visit_texts(&mut self, part: Part<'a>, place: &Place<'a>) {
        for keyword in ["default", "const"] {
            if let Some(value) = part.get(keyword) {
                self.visit_value(value, keyword, place);
            }
        }
        for keyword in ["enum", "examples"] {
            for value in items(part.get(keyword)) {
                self.visit_value(value, keyword, place);
            }
        }
        let keys = self.keys(place);
        for name in items(part.get("required")) {
            self.visit_value(name, "required", &keys);
        }
        for keyword in ["properties", "dependentRequired", "dependentSchemas", "dependencies"] {
            for entry in part.get(keyword).iter().flat_map(|node| node.value.entries()) {
                self.visit_text(&entry.key.text, entry.key.span, keyword, &keys);
                if let Value::List(names) = &entry.node.value {
                    names.iter().for_each(|name| self.visit_value(name, keyword, &keys));
                }
            }
        }
    }

    fn visit_value(&mut self, value: &Node, keyword: &'static str, place: &Place<'a>) {
        match &value.value {
            Value::Text(word) => self.visit_text(word, value.span, keyword, place),
            Value::List(values) => {
                for (index, item) in values.iter().enumerate() {
                    self.visit_value(item, keyword, &self.item(place, index));
                }
            }
            Value::Map(entries) => {
                let place = place.filtered(|alternative| self.may_be(alternative, value));
                let keys = self.keys(&place);
                for entry in entries.iter() {
                    self.visit_text(&entry.key.text, entry.key.span, keyword, &keys);
                    self.visit_value(&entry.node, keyword, &self.field(&place, &entry.key.text));
                }
            }
            _ => {}
        }
    }

    fn visit_text(&mut self, word: &str, span: Span, keyword: &'static str, place: &Place<'a>) {
        if !(self.is_id)(word) {
            return;
        }
        let place = place.filtered(|alternative| allows(alternative, word));
        for alternative in place.alternatives.iter().filter(|it| matches!(it.sort, Sort::Text | Sort::Any)) {
            let kind = match place.level {
                Level::RowId if self.table.is_some() => self.table,
                _ => first(&alternative.parts, "x-ref").and_then(text),
            };
            let readings = self.found.entry((span, keyword)).or_default();
            if kind == Some(self.kind) {
                readings.is_id = true;
            } else {
                readings.is_other = true;
            }
        }
    }

    fn queue_subschemas(&mut self, part: Part<'a>, place: &Place<'a>) {
        let entries = |keyword: &str| part.get(keyword).into_iter().flat_map(|node| node.value.entries());
        let mut inner = Vec::new();
        for keyword in ["oneOf", "anyOf", "if", "else", "not"] {
            inner.extend(items(part.get(keyword)).iter().map(|schema| (schema, place.clone())));
        }
        inner.extend(part.get("then").map(|schema| (schema, self.narrowed(place, &self.parts(part.get("if"))))));
        let dependent = entries("dependentSchemas").chain(entries("dependencies"));
        inner.extend(dependent.map(|entry| (&entry.node, place.clone())));

        inner.extend(entries("properties").map(|entry| (&entry.node, self.field(place, &entry.key.text))));
        inner.extend(part.get("propertyNames").map(|schema| (schema, self.keys(place))));
        let others = [part.get("additionalProperties"), part.get("unevaluatedProperties")].into_iter().flatten();
        for schema in others.chain(entries("patternProperties").map(|entry| &entry.node)) {
            inner.push((schema, place.inner(Sort::Object, |parts| self.other_fields(parts))));
        }

        let (leading, rest) = item_rules(part);
        inner.extend(leading.iter().enumerate().map(|(index, schema)| (schema, self.item(place, index))));
        for schema in [rest, part.get("unevaluatedItems")].into_iter().flatten() {
            inner.push((schema, self.items_from(place, leading.len())));
        }
        inner.extend(part.get("contains").map(|schema| (schema, self.items_from(place, 0))));
        self.waiting.extend(inner);
    }

    /// Without the variants whose tags these rules exclude.
    fn narrowed(&self, place: &Place<'a>, rules: &[Part<'a>]) -> Place<'a> {
        place.filtered(|alternative| {
            properties(rules).all(|(name, entry)| {
                let Some(values) = listed_values(&self.parts([&entry.node])) else { return true };
                let field = self.field_of(&alternative.parts, name);
                field.is_empty() || values.iter().any(|value| may_hold(&field, value))
            })
        })
    }

    /// Whether an object has the keys and the tag of a variant.
    fn may_be(&self, alternative: &Alternative<'a>, object: &Node) -> bool {
        !has_fields(&alternative.parts)
            || object.value.entries().iter().all(|entry| {
                let field = self.field_of(&alternative.parts, &entry.key.text);
                may_hold(&field, &entry.node)
            })
    }

    fn field(&self, place: &Place<'a>, name: &str) -> Place<'a> {
        let level = if place.level == Level::Row && name == "id" { Level::RowId } else { Level::Inner };
        Place { level, ..place.inner(Sort::Object, |parts| self.field_of(parts, name)) }
    }

    fn field_of(&self, object: &[Part<'a>], name: &str) -> Vec<Alternative<'a>> {
        let named = |parts: &[Part<'a>]| -> Vec<&'a Node> {
            properties(parts).filter(|(other, _)| *other == name).map(|(_, entry)| &entry.node).collect()
        };
        let declared = named(object);
        if !declared.is_empty() {
            return self.alternatives(declared);
        }
        let conditional = conditional_parts(self.document, object, &mut Findings::default()).unwrap_or_default();
        let conditional = named(&conditional);
        if conditional.is_empty() || !has_fields(object) {
            return self.other_fields(object);
        }
        conditional.into_iter().flat_map(|schema| self.alternatives([schema])).collect()
    }

    fn other_fields(&self, object: &[Part<'a>]) -> Vec<Alternative<'a>> {
        let additional = ["additionalProperties", "unevaluatedProperties"];
        let additional: Vec<_> = additional.iter().flat_map(|keyword| all(object, keyword)).collect();
        let mut alternatives = if additional.is_empty() { Vec::new() } else { self.alternatives(additional) };
        for entry in all(object, "patternProperties").into_iter().flat_map(|node| node.value.entries()) {
            alternatives.extend(self.alternatives([&entry.node]));
        }
        alternatives
    }

    fn keys(&self, place: &Place<'a>) -> Place<'a> {
        place.inner(Sort::Object, |object| {
            vec![Alternative {
                sort: Sort::Text,
                parts: self.parts(all(object, "propertyNames")),
                branches: Vec::new(),
            }]
        })
    }

    fn item(&self, place: &Place<'a>, index: usize) -> Place<'a> {
        place.inner(Sort::List, |list| self.item_of(list, index))
    }

    /// The item at `start`, and every later one.
    fn items_from(&self, place: &Place<'a>, start: usize) -> Place<'a> {
        place.inner(Sort::List, |list| {
            let leading = list.iter().map(|part| item_rules(*part).0.len()).max().unwrap_or(0);
            (start..=leading.max(start)).flat_map(|index| self.item_of(list, index)).collect()
        })
    }

    fn item_of(&self, list: &[Part<'a>], index: usize) -> Vec<Alternative<'a>> {
        let rules = list.iter().map(|part| item_rules(*part));
        let schemas: Vec<_> = rules.filter_map(|(leading, rest)| leading.get(index).or(rest)).collect();
        if schemas.is_empty() { Vec::new() } else { self.alternatives(schemas) }
    }

    /// The build reports a `$ref` that leads nowhere.
    fn parts(&self, schemas: impl IntoIterator<Item = &'a Node>) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for schema in schemas {
            self.document.add_parts(schema, &mut parts, &mut Findings::default());
        }
        parts
    }

    fn alternatives(&self, schemas: impl IntoIterator<Item = &'a Node>) -> Vec<Alternative<'a>> {
        let (document, findings) = (self.document, &mut Findings::default());
        let mut splitter = Splitter { document, findings, at: document.root.span, found: Vec::new(), steps: 0 };
        splitter.split(&self.parts(schemas), &[], &[]);
        splitter.found
    }
}

fn identity(alternative: &Alternative) -> (Sort, Vec<*const Node>) {
    (alternative.sort, alternative.parts.iter().map(|part| std::ptr::from_ref(part.node)).collect())
}

fn all<'a>(parts: &[Part<'a>], keyword: &str) -> Vec<&'a Node> {
    parts.iter().filter_map(|part| part.get(keyword)).collect()
}

fn allows(alternative: &Alternative, word: &str) -> bool {
    listed_values(&alternative.parts).is_none_or(|values| values.iter().any(|value| text(value) == Some(word)))
}

/// Only a text is compared, since that is what a tag is.
fn may_hold(field: &[Alternative], value: &Node) -> bool {
    field.iter().any(|alternative| text(value).is_none_or(|word| allows(alternative, word)))
}
