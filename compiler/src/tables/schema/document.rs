//! One schema file: its draft, and where its references lead.

use foldhash::HashMap;
use jsonschema::Draft;
use percent_encoding::percent_decode_str;
use serde_json::Value as Json;

use super::keywords::is_annotation;
use crate::diagnostics::Findings;
use crate::tables::{BAD_TABLE_SCHEMA, IGNORED_KEYWORD};
use crate::tree::{Entry, Node, Span, Value};

/// `$ref`s and `allOf`s that lead straight to one another.
const MAX_CHAIN: usize = 64;

pub struct Document<'a> {
    pub root: &'a Node,
    pub draft: Draft,
    positions: HashMap<*const Node, Position<'a>>,
    /// Subschemas by `$id`.
    resources: Vec<(&'a str, &'a Node)>,
    /// Subschemas by their resource and anchor.
    anchors: HashMap<(*const Node, &'a str), &'a Node>,
    /// Whether some `$ref` names a `$id`.
    pub refers_to_ids: bool,
}

struct Position<'a> {
    pointer: String,
    /// The nearest schema around it that has a `$id`, where its `#` starts.
    resource: &'a Node,
}

/// One schema object. Its `$ref` and `allOf` are further parts.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub node: &'a Node,
    /// Its key in `$defs`, if a `$ref` led here.
    pub name: Option<&'a str>,
    /// Up to draft-07, only annotations count beside a `$ref`.
    only_annotates: bool,
}

impl<'a> Part<'a> {
    pub fn entries(self) -> impl Iterator<Item = &'a Entry> {
        self.node.value.entries().iter().filter(move |entry| !self.only_annotates || is_annotation(&entry.key.text))
    }

    /// The same part without its constraints.
    pub fn annotations(self) -> Self {
        Self { only_annotates: true, ..self }
    }

    pub fn get(self, keyword: &str) -> Option<&'a Node> {
        self.entries().find(|entry| entry.key.text == keyword).map(|entry| &entry.node)
    }
}

/// The first value of `keyword` among `parts`, which run from the most particular to the most general.
pub fn first<'a>(parts: &[Part<'a>], keyword: &str) -> Option<&'a Node> {
    parts.iter().find_map(|part| part.get(keyword))
}

pub fn child<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    node.value.entries().iter().find(|entry| entry.key.text == key).map(|entry| &entry.node)
}

/// The items of a list. Any other value counts as a list of one, as it does for `type`.
pub fn items(node: Option<&Node>) -> &[Node] {
    match node {
        Some(Node { value: Value::List(items), .. }) => items,
        Some(single) => std::slice::from_ref(single),
        None => &[],
    }
}

pub fn text(node: &Node) -> Option<&str> {
    if let Value::Text(text) = &node.value { Some(text) } else { None }
}

pub fn to_json(node: &Node) -> Json {
    match &node.value {
        Value::Bool(flag) => Json::Bool(*flag),
        Value::Number(number) => Json::Number(number.clone()),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => entries.iter().map(|entry| (entry.key.text.as_str(), to_json(&entry.node))).collect(),
        _ => Json::Null,
    }
}

impl<'a> Document<'a> {
    pub fn new(root: &'a Node, findings: &mut Findings) -> Self {
        let declared = child(root, "$schema").and_then(text).unwrap_or_default();
        let drafts = [
            ("draft-04", Draft::Draft4),
            ("draft-06", Draft::Draft6),
            ("draft-07", Draft::Draft7),
            ("2019-09", Draft::Draft201909),
        ];
        let draft = drafts.into_iter().find(|(name, _)| declared.contains(name)).map(|(_, draft)| draft);
        let mut document = Self {
            root,
            draft: draft.unwrap_or(Draft::Draft202012),
            positions: HashMap::default(),
            resources: Vec::new(),
            anchors: HashMap::default(),
            refers_to_ids: false,
        };
        document.index(root, String::new(), root, findings);
        document
    }

    fn index(&mut self, node: &'a Node, pointer: String, mut resource: &'a Node, findings: &mut Findings) {
        let keyword = |name| child(node, name).and_then(text);
        match keyword("$id").map(|id| id.split_once('#').unwrap_or((id, ""))) {
            Some(("", anchor)) => {
                self.anchors.insert((resource, anchor), node);
            }
            Some((id, _)) => {
                self.resources.push((id, node));
                resource = node;
            }
            None => {}
        }
        for anchor in [keyword("$anchor"), keyword("$dynamicAnchor")].into_iter().flatten() {
            self.anchors.insert((resource, anchor), node);
        }
        self.refers_to_ids |= keyword("$ref").is_some_and(|target| !target.starts_with('#'));
        // pydantic 1 names no draft, and writes tuples in the way that 2019-09 was the last to allow.
        let is_tuple = keyword("type") == Some("array")
            && child(node, "items").is_some_and(|items| matches!(items.value, Value::List(_)));
        if is_tuple && child(self.root, "$schema").is_none() {
            self.draft = Draft::Draft201909;
        }

        match &node.value {
            Value::NotFinite => {
                findings
                    .error(BAD_TABLE_SCHEMA, node.span, "this number is not finite")
                    .help("leave the keyword out for no bound");
            }
            Value::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.index(item, format!("{pointer}/{index}"), resource, findings);
                }
            }
            Value::Map(entries) => {
                for Entry { key, node } in entries.iter() {
                    let step = key.text.replace('~', "~0").replace('/', "~1");
                    self.index(node, format!("{pointer}/{step}"), resource, findings);
                }
                self.positions.insert(node, Position { pointer, resource });
            }
            _ => {}
        }
    }

    /// The schema object that holds fwc's keywords. For a type that contains itself, pydantic writes them in `$defs`,
    /// and leaves only a `$ref` at the root.
    pub fn top(&self, findings: &mut Findings) -> Option<&'a Node> {
        let mut parts = Vec::new();
        self.add_parts(self.root, &mut parts, findings)?;
        let marked = parts.iter().find(|part| part.entries().any(|entry| entry.key.text.starts_with("x-fwc-")));
        Some(marked.map_or(self.root, |part| part.node))
    }

    /// The JSON pointer to a schema object.
    pub fn pointer(&self, node: &Node) -> Option<&str> {
        Some(&self.positions.get(&std::ptr::from_ref(node))?.pointer)
    }

    /// Adds `schema` to `parts`, and then all that its `$ref` and `allOf` bring in. `None` after reporting a mistake.
    pub fn add_parts(&self, schema: &'a Node, parts: &mut Vec<Part<'a>>, findings: &mut Findings) -> Option<()> {
        self.add_chain(schema, None, &mut Vec::new(), parts, findings)
    }

    fn add_chain(
        &self,
        node: &'a Node,
        name: Option<&'a str>,
        chain: &mut Vec<*const Node>,
        parts: &mut Vec<Part<'a>>,
        findings: &mut Findings,
    ) -> Option<()> {
        if chain.contains(&std::ptr::from_ref(node)) || chain.len() == MAX_CHAIN {
            findings
                .error(BAD_TABLE_SCHEMA, node.span, "following this schema's `$ref` never reaches a type")
                .help("a type can contain itself only inside a field, a list or a map");
            return None;
        }
        if parts.iter().any(|part| std::ptr::eq(part.node, node)) {
            return Some(());
        }
        let reference = child(node, "$ref").or_else(|| child(node, "$dynamicRef"));
        let only_annotates = reference.is_some() && matches!(self.draft, Draft::Draft4 | Draft::Draft6 | Draft::Draft7);
        if only_annotates {
            warn_of_ignored_keywords(node, findings);
        }
        let part = Part { node, name, only_annotates };
        parts.push(part);

        chain.push(node);
        if let Some(reference) = reference {
            let Some((target, name)) = text(reference).and_then(|target| self.resolve(node, target)) else {
                findings
                    .error(BAD_TABLE_SCHEMA, reference.span, "this `$ref` names nothing in this file")
                    .help("write it as \"#/$defs/name\"; other files and URLs are never fetched");
                return None;
            };
            self.add_chain(target, name, chain, parts, findings)?;
        }
        for member in items(part.get("allOf")) {
            self.add_chain(member, None, chain, parts, findings)?;
        }
        chain.pop();
        Some(())
    }

    /// What a `$ref` in `from` names, and its key if that is in `$defs`.
    fn resolve(&self, from: &Node, target: &str) -> Option<(&'a Node, Option<&'a str>)> {
        let (uri, fragment) = target.split_once('#').unwrap_or((target, ""));
        let mut node = self.positions.get(&std::ptr::from_ref(from))?.resource;
        if !uri.is_empty() {
            let is_named = |id: &str| id == uri || id.strip_suffix(uri).is_some_and(|base| base.ends_with('/'));
            node = self.resources.iter().find(|(id, _)| is_named(id))?.1;
        }
        let fragment = percent_decode_str(fragment).decode_utf8().ok()?;
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let mut anchors = self.anchors.iter();
            let ((_, anchor), found) =
                anchors.find(|((resource, anchor), _)| std::ptr::eq(*resource, node) && **anchor == *fragment)?;
            return Some((found, Some(anchor)));
        }

        let mut keys = Vec::new();
        for step in fragment.split('/').skip(1) {
            let step = step.replace("~1", "/").replace("~0", "~");
            if let Value::List(items) = &node.value {
                node = items.get(step.parse::<usize>().ok()?)?;
                keys.clear();
            } else {
                let entry = node.value.entries().iter().find(|entry| entry.key.text == step)?;
                node = &entry.node;
                keys.push(entry.key.text.as_str());
            }
        }
        let name = match keys[..] {
            // zod numbers the definitions that have no name.
            [.., "$defs" | "definitions", name] if !name.starts_with("__schema") => Some(name),
            _ => None,
        };
        Some((node, name))
    }
}

fn warn_of_ignored_keywords(schema: &Node, findings: &mut Findings) {
    let is_ignored = |entry: &&Entry| !is_annotation(&entry.key.text) && entry.key.text != "type";
    let is_reported = |findings: &Findings, span: Span| findings.0.iter().any(|finding| finding.span == span);
    for Entry { key, .. } in schema.value.entries().iter().filter(is_ignored) {
        if !is_reported(findings, key.span) {
            findings
                .warning(IGNORED_KEYWORD, key.span, format!("this draft ignores `{}` beside a `$ref`", key.text))
                .help("put the `$ref` inside `\"allOf\": [..]`, or remove `$schema` to use draft 2020-12");
        }
    }
}
