//! Making the layout: a type for each place in a row.

use std::collections::VecDeque;

use foldhash::HashMap;
use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::alternatives::{Alternative, Sort, Splitter, listed_values, properties};
use super::document::{Document, Part, child, first, items, text};
use super::keywords::{self, STRUCTURAL};
use crate::diagnostics::{Findings, codes};
use crate::tables::BAD_TABLE_SCHEMA;
use crate::tables::layout::{Choice, Field, Group, Layout, Slot, Tuple, Type, TypeId};
use crate::tree::{Name, Node, Span, Value};

const MAX_TYPES: usize = 10_000;
/// Each field that uses a `$ref` gets a copy of its target's default and description.
const MAX_KEYWORD_VALUES: usize = 2_000_000;

/// `None` after reporting a mistake.
pub fn read_layout(document: &Document, findings: &mut Findings) -> Option<Layout> {
    let mut reader = Reader {
        document,
        findings,
        ids: HashMap::default(),
        waiting: VecDeque::new(),
        referred_kinds: Vec::new(),
        keyword_values: 0,
    };
    let at = document.root.span;
    let parts = reader.parts([document.root])?;
    let mut alternatives = reader.alternatives(&parts, at)?;
    alternatives.retain(|alternative| alternative.sort != Sort::Null);
    let is_group = |alternative: &Alternative| alternative.sort == Sort::Object && has_fields(&alternative.parts);
    if alternatives.is_empty() || !alternatives.iter().all(is_group) {
        let message = "the schema of a row must have `\"type\": \"object\"` and `properties`";
        reader.findings.error(BAD_TABLE_SCHEMA, Span::whole_file(at.file()), message);
        return None;
    }
    // The row's type is never shared, since only rows have ids.
    reader.ids.insert(TypeKey::default(), Layout::ROW);
    reader.waiting.push_back(Wanted { alternatives, name: None, at, is_row: true });

    let mut types = Vec::new();
    while let Some(wanted) = reader.waiting.pop_front() {
        if reader.ids.len() > MAX_TYPES {
            let message = format!("this schema is past the limit of {MAX_TYPES} types");
            reader.findings.error(codes::LIMIT_EXCEEDED, wanted.at, message);
            return None;
        }
        types.push(reader.read_type(&wanted).unwrap_or(Type::Any));
    }
    if reader.findings.has_errors() {
        return None;
    }
    Some(Layout { types, referred_kinds: reader.referred_kinds })
}

pub struct Reader<'a, 'r> {
    pub document: &'r Document<'a>,
    pub findings: &'r mut Findings,
    ids: HashMap<TypeKey<'a>, TypeId>,
    /// Types that have an id and are still to be read, in the order of their ids.
    waiting: VecDeque<Wanted<'a>>,
    referred_kinds: Vec<Name>,
    keyword_values: usize,
}

pub struct Wanted<'a> {
    /// None of them is null.
    pub alternatives: Vec<Alternative<'a>>,
    pub name: Option<&'a str>,
    pub at: Span,
    pub is_row: bool,
}

/// Places share a type when they get it from the same schemas, whatever bounds and defaults each adds.
#[derive(PartialEq, Eq, Hash, Default)]
struct TypeKey<'a> {
    name: Option<&'a str>,
    alternatives: Vec<(Sort, Vec<*const Node>)>,
}

/// Whether an object is a group of named fields, and not a map.
pub fn has_fields(parts: &[Part]) -> bool {
    let is_closed = first(parts, "additionalProperties").is_some_and(|node| matches!(node.value, Value::Bool(false)));
    first(parts, "properties").is_some() || is_closed && first(parts, "patternProperties").is_none()
}

/// 16 bytes of text count as one.
fn count_values(json: &Json) -> usize {
    1 + match json {
        Json::String(text) => text.len() / 16,
        Json::Array(items) => items.iter().map(count_values).sum(),
        Json::Object(fields) => fields.iter().map(|(key, value)| key.len() / 16 + count_values(value)).sum(),
        _ => 0,
    }
}

/// The name in `$defs` that all of `alternatives` came through.
fn shared_name<'a>(alternatives: &[Alternative<'a>]) -> Option<&'a str> {
    let is_shared = |part: &&Part| {
        alternatives.iter().all(|other| other.parts.iter().any(|other| std::ptr::eq(other.node, part.node)))
    };
    alternatives.first()?.parts.iter().filter(is_shared).find_map(|part| part.name)
}

impl<'a> Reader<'a, '_> {
    pub fn parts(&mut self, schemas: impl IntoIterator<Item = &'a Node>) -> Option<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        for schema in schemas {
            self.document.add_parts(schema, &mut parts, self.findings)?;
        }
        Some(parts)
    }

    fn alternatives(&mut self, parts: &[Part<'a>], at: Span) -> Option<Vec<Alternative<'a>>> {
        let mut splitter =
            Splitter { document: self.document, findings: self.findings, at, found: Vec::new(), steps: 0 };
        splitter.split(parts, &[], &[])?;
        Some(splitter.found)
    }

    pub fn refuse<T>(&mut self, at: Span, message: &str, help: &str) -> Option<T> {
        self.findings.error(BAD_TABLE_SCHEMA, at, message).help(help);
        None
    }

    /// The slot for a value that must satisfy all of `parts`. A type with no name of its own takes `outer_name`.
    pub fn slot(&mut self, parts: &[Part<'a>], outer_name: Option<&'a str>, at: Span) -> Option<Slot> {
        let alternatives = self.alternatives(parts, at)?;
        self.slot_of(alternatives, parts, outer_name, at)
    }

    /// `parts` are those that the alternatives share.
    pub fn slot_of(
        &mut self,
        mut alternatives: Vec<Alternative<'a>>,
        parts: &[Part<'a>],
        outer_name: Option<&'a str>,
        at: Span,
    ) -> Option<Slot> {
        if self.keyword_values > MAX_KEYWORD_VALUES {
            return None;
        }
        let nullable = alternatives.iter().any(|alternative| matches!(alternative.sort, Sort::Null | Sort::Any));
        alternatives.retain(|alternative| alternative.sort != Sort::Null);
        self.check_marks(&alternatives, parts)?;
        let mut keywords = match &alternatives[..] {
            [only] => keywords::merged(&only.parts),
            _ => keywords::merged(parts),
        };
        if let [only] = &alternatives[..] {
            self.add_key_rules(&only.parts, &mut keywords)?;
        }

        self.keyword_values += keywords.values().map(count_values).sum::<usize>();
        if self.keyword_values > MAX_KEYWORD_VALUES {
            let message =
                format!("with its `$ref`s written out, this schema is past the limit of {MAX_KEYWORD_VALUES} values");
            self.findings.error(codes::LIMIT_EXCEEDED, at, message);
            return None;
        }

        let is_structural = |part: &&Part| STRUCTURAL.iter().any(|keyword| part.get(keyword).is_some());
        let sources = |alternative: &Alternative| {
            let parts = alternative.parts.iter().filter(is_structural);
            (alternative.sort, parts.map(|part| std::ptr::from_ref(part.node)).collect())
        };
        let name = shared_name(&alternatives).or(outer_name);
        let mut key = TypeKey { name, alternatives: alternatives.iter().map(sources).collect() };
        if key.alternatives.is_empty() {
            key.alternatives.push((Sort::Any, Vec::new()));
        }
        let next = TypeId(self.ids.len());
        let type_id = *self.ids.entry(key).or_insert(next);
        if type_id == next {
            self.waiting.push_back(Wanted { alternatives, name, at, is_row: false });
        }
        Some(Slot { type_id, nullable, keywords })
    }

    /// A mark on the wrong sort of value would otherwise do nothing.
    fn check_marks(&mut self, alternatives: &[Alternative], parts: &[Part]) -> Option<()> {
        let marks =
            [("x-ref", Sort::Text, "string"), ("x-text", Sort::Text, "string"), ("x-baked", Sort::List, "array")];
        for (mark, sort, type_name) in marks {
            if let Some(node) = first(parts, mark)
                && !alternatives.iter().any(|alternative| alternative.sort == sort)
            {
                let message = format!("`{mark}` belongs on a value of type `{type_name}`");
                return self.refuse(node.span, &message, "for the items of a list, put it inside `items`");
            }
        }
        Some(())
    }

    /// Notes the kind whose ids are a map's keys.
    fn add_key_rules(&mut self, parts: &[Part<'a>], keywords: &mut Map<String, Json>) -> Option<()> {
        let key_parts = self.parts(parts.iter().filter_map(|part| part.get("propertyNames")))?;
        let mut rules = keywords::merged(&key_parts);
        if let Some(kind) = first(&key_parts, "x-ref") {
            rules.insert("x-ref".into(), self.referred_kind(kind)?.into());
        }
        if let Some(names) = listed_values(&key_parts) {
            rules.insert("enum".into(), names.into_iter().filter_map(text).collect());
        }
        if !rules.is_empty() {
            keywords.insert("propertyNames".into(), rules.into());
        }
        Some(())
    }

    fn read_type(&mut self, wanted: &Wanted<'a>) -> Option<Type> {
        match &wanted.alternatives[..] {
            [] => Some(Type::Any),
            [only] if wanted.is_row || !self.is_lone_variant(only) => self.single(only, wanted),
            _ => self.union(wanted),
        }
    }

    pub fn single(&mut self, alternative: &Alternative<'a>, wanted: &Wanted<'a>) -> Option<Type> {
        let parts = &alternative.parts;
        match alternative.sort {
            Sort::Any | Sort::Null => Some(Type::Any),
            Sort::Bool => Some(Type::Bool),
            Sort::Integer => Some(Type::Integer),
            Sort::Number => Some(Type::Number),
            Sort::Text => self.text(parts, wanted),
            Sort::List => self.list(parts, wanted),
            Sort::Object if has_fields(parts) => self.group(parts, wanted).map(Type::Group),
            Sort::Object => {
                let values = self.other_values(parts, wanted.name, wanted.at)?;
                values.or_else(|| self.slot(&[], None, wanted.at)).map(Type::Map)
            }
        }
    }

    fn text(&mut self, parts: &[Part<'a>], wanted: &Wanted) -> Option<Type> {
        if let Some(kind) = first(parts, "x-ref") {
            return self.referred_kind(kind).map(Type::Reference);
        }
        if first(parts, "enum").is_some() {
            let mut options = IndexMap::new();
            for node in listed_values(parts).unwrap_or_default() {
                if let Some(option) = text(node)
                    && options.insert(option.to_owned(), String::new()).is_some()
                {
                    self.findings.error(BAD_TABLE_SCHEMA, node.span, format!("{option:?} is in this `enum` twice"));
                }
            }
            return Some(Type::Choice(Choice { name: wanted.name.map(Into::into), options }));
        }
        match first(parts, "x-text") {
            None | Some(Node { value: Value::Bool(false), .. }) => Some(Type::Text),
            Some(Node { value: Value::Bool(true), .. }) => Some(Type::Translatable),
            Some(other) => self.refuse(other.span, "`x-text` must be `true`", "it marks text that players see"),
        }
    }

    fn referred_kind(&mut self, node: &Node) -> Option<String> {
        let Some(kind) = text(node) else {
            return self.refuse(node.span, "`x-ref` must be the name of a kind or table", "for example \"weapons\"");
        };
        self.referred_kinds.push(Name { text: kind.into(), span: node.span });
        Some(kind.into())
    }

    fn list(&mut self, parts: &[Part<'a>], wanted: &Wanted<'a>) -> Option<Type> {
        if let Some(baked) = first(parts, "x-baked") {
            return match text(baked) {
                Some("curve") => Some(Type::Curve { smooth: false }),
                Some("smooth_curve") => Some(Type::Curve { smooth: true }),
                Some("gradient") => Some(Type::Gradient),
                _ => {
                    let help = "`x-baked` is \"curve\", \"smooth_curve\" or \"gradient\"";
                    self.refuse(baked.span, "fwc cannot bake this", help)
                }
            };
        }
        let rules: Vec<_> = parts.iter().map(|part| item_rules(*part)).collect();
        let length = rules.iter().map(|(leading, _)| leading.len()).max().unwrap_or(0);
        let rest_parts = self.parts(rules.iter().filter_map(|(_, rest)| *rest))?;
        if length == 0 {
            return self.slot(&rest_parts, wanted.name, wanted.at).map(Type::List);
        }

        let bounds = keywords::merged(parts);
        let bound = |keyword| bounds.get(keyword).and_then(Json::as_u64).map(|count| count as usize);
        let mut items = Vec::new();
        for index in 0..length {
            let parts = self.parts(rules.iter().filter_map(|(leading, rest)| leading.get(index).or(*rest)))?;
            items.push(self.field(&parts, index < bound("minItems").unwrap_or(0), wanted.at)?);
        }
        let mut rest = None;
        if !rest_parts.is_empty() && bound("maxItems").is_none_or(|most| most > length) {
            let alternatives = self.alternatives(&rest_parts, wanted.at)?;
            if !alternatives.is_empty() {
                rest = Some(self.slot_of(alternatives, &rest_parts, None, wanted.at)?);
            }
        }
        Some(Type::Tuple(Tuple { items, rest }))
    }

    fn field(&mut self, parts: &[Part<'a>], required: bool, span: Span) -> Option<Field> {
        let default = first(parts, "default").filter(|default| !default.value.is_null()).cloned();
        Some(Field { slot: self.slot(parts, None, span)?, required, default, span })
    }

    fn group(&mut self, parts: &[Part<'a>], wanted: &Wanted<'a>) -> Option<Group> {
        let declared = by_name(parts);
        for node in parts.iter().filter_map(|part| part.get("properties")) {
            for entry in node.value.entries() {
                if !child(node, &entry.key.text).is_some_and(|first| std::ptr::eq(first, &entry.node)) {
                    let message = format!("`{}` is written twice", entry.key.text);
                    self.findings.error(codes::DUPLICATE_KEY, entry.key.span, message);
                }
            }
        }
        let rest = self.other_values(parts, None, wanted.at)?;
        let required: Vec<_> = parts.iter().flat_map(|part| items(part.get("required"))).collect();
        for node in &required {
            if let Some(name) = text(node)
                && rest.is_none()
                && !declared.contains_key(name)
            {
                self.findings
                    .error(BAD_TABLE_SCHEMA, node.span, format!("{name:?} is required, but is not in `properties`"))
                    .suggest(name, declared.keys().copied());
            }
        }

        let mut fields = IndexMap::default();
        for (name, (span, schemas)) in declared {
            // A field whose schema is `false` can never be written.
            if schemas.iter().any(|schema| matches!(schema.value, Value::Bool(false))) {
                continue;
            }
            let is_required = required.iter().any(|node| text(node) == Some(name));
            if let Some(field) = self.parts(schemas).and_then(|parts| self.field(&parts, is_required, span)) {
                fields.insert(name.to_owned(), field);
            }
        }
        for (name, (span, schemas)) in self.conditional_properties(parts)? {
            if !properties(parts).any(|(declared, _)| declared == name) {
                let alternatives = self.alternatives_of_each(&schemas, span)?;
                let slot = self.slot_of(alternatives, &[], None, span)?;
                fields.insert(name.to_owned(), Field { slot, required: false, default: None, span });
            }
        }
        Some(Group { name: wanted.name.map(Into::into), fields, rest })
    }

    /// The fields that `then`, `else` and dependent schemas name, each with the schemas that it may have to satisfy.
    fn conditional_properties(&mut self, parts: &[Part<'a>]) -> Option<IndexMap<&'a str, (Span, Vec<&'a Node>)>> {
        Some(by_name(&conditional_parts(self.document, parts, self.findings)?))
    }

    /// The ways to satisfy any one of `schemas`.
    fn alternatives_of_each(&mut self, schemas: &[&'a Node], at: Span) -> Option<Vec<Alternative<'a>>> {
        let mut alternatives = Vec::new();
        for &schema in schemas {
            let parts = self.parts([schema])?;
            for mut alternative in self.alternatives(&parts, at)? {
                if schemas.len() > 1 {
                    alternative.branches.push(schema);
                }
                alternatives.push(alternative);
            }
        }
        Some(alternatives)
    }

    /// The slot for the entries of an object that `properties` does not name, if the schema asks for any.
    fn other_values(&mut self, parts: &[Part<'a>], name: Option<&'a str>, at: Span) -> Option<Option<Slot>> {
        let additional =
            parts.iter().flat_map(|part| [part.get("additionalProperties"), part.get("unevaluatedProperties")]);
        let additional = self.parts(additional.flatten())?;
        let mut alternatives = if additional.is_empty() { Vec::new() } else { self.alternatives(&additional, at)? };
        let patterns = parts.iter().filter_map(|part| part.get("patternProperties"));
        let patterns: Vec<_> = patterns.flat_map(|node| node.value.entries()).map(|entry| &entry.node).collect();
        alternatives.extend(self.alternatives_of_each(&patterns, at)?);
        if alternatives.is_empty() {
            return Some(None);
        }
        self.slot_of(alternatives, &[], name, at).map(Some)
    }
}

/// What `then`, `else` and dependent schemas may add to `parts`. `None` after reporting a mistake.
pub fn conditional_parts<'a>(
    document: &Document<'a>,
    parts: &[Part<'a>],
    findings: &mut Findings,
) -> Option<Vec<Part<'a>>> {
    let mut reached = parts.to_vec();
    let mut next = 0;
    while let Some(part) = reached.get(next).copied() {
        let dependent = [part.get("dependentSchemas"), part.get("dependencies")].into_iter().flatten();
        let dependent = dependent.flat_map(|node| node.value.entries()).map(|entry| &entry.node);
        for schema in [part.get("then"), part.get("else")].into_iter().flatten().chain(dependent) {
            document.add_parts(schema, &mut reached, findings)?;
        }
        next += 1;
    }
    Some(reached.split_off(parts.len()))
}

/// Each field that `parts` name: where it is first named, and its schemas.
fn by_name<'a>(parts: &[Part<'a>]) -> IndexMap<&'a str, (Span, Vec<&'a Node>)> {
    let mut fields: IndexMap<&str, (Span, Vec<&Node>)> = IndexMap::new();
    for (name, entry) in properties(parts) {
        fields.entry(name).or_insert((entry.key.span, Vec::new())).1.push(&entry.node);
    }
    fields
}

/// The schemas of a list's leading items, and the one for the rest, in the spelling of any draft.
pub fn item_rules(part: Part<'_>) -> (&[Node], Option<&Node>) {
    match part.get("items") {
        Some(Node { value: Value::List(leading), .. }) => (leading, part.get("additionalItems")),
        rest => (items(part.get("prefixItems")), rest),
    }
}
