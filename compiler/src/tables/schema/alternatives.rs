//! Splitting a schema into the different things that a value can be.

use super::document::{Document, Part, first, items, text, to_json};
use super::keywords::is_annotation;
use crate::diagnostics::{Findings, codes};
use crate::tables::BAD_TABLE_SCHEMA;
use crate::tree::{Entry, Node, Span, Value};

/// `oneOf`s side by side multiply.
const MAX_ALTERNATIVES: usize = 4096;
/// `oneOf`s within `oneOf`s.
const MAX_BRANCHES: usize = 32;

/// JSON's sorts of value. `Integer` is the part of `Number` that has no fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Any,
    Null,
    Bool,
    Integer,
    Number,
    Text,
    List,
    Object,
}

const TYPE_NAMES: [(&str, Sort); 7] = [
    ("null", Sort::Null),
    ("boolean", Sort::Bool),
    ("integer", Sort::Integer),
    ("number", Sort::Number),
    ("string", Sort::Text),
    ("array", Sort::List),
    ("object", Sort::Object),
];

/// One way to satisfy a schema.
#[derive(Clone)]
pub struct Alternative<'a> {
    pub sort: Sort,
    pub parts: Vec<Part<'a>>,
    /// The members of `oneOf`s and `anyOf`s that were taken to get here.
    pub branches: Vec<&'a Node>,
}

pub struct Splitter<'a, 'r> {
    pub document: &'r Document<'a>,
    pub findings: &'r mut Findings,
    /// Where to report.
    pub at: Span,
    pub found: Vec<Alternative<'a>>,
    pub steps: usize,
}

impl<'a> Splitter<'a, '_> {
    /// Adds the alternatives of `parts` to `found`. `taken` holds the `oneOf`s and `anyOf`s that `branches` come from.
    /// `None` after reporting a mistake.
    pub fn split(&mut self, parts: &[Part<'a>], branches: &[&'a Node], taken: &[*const Node]) -> Option<()> {
        self.steps += 1;
        if self.steps > MAX_ALTERNATIVES || branches.len() > MAX_BRANCHES {
            let message =
                format!("this value is past the limit of {MAX_ALTERNATIVES} alternatives, nested {MAX_BRANCHES} deep");
            self.findings.error(codes::LIMIT_EXCEEDED, self.at, message);
            return None;
        }
        for union in unions_of(parts).filter(|union| !taken.contains(&std::ptr::from_ref(*union))) {
            let mut members = Vec::new();
            for member in items(Some(union)) {
                let mut with_member = parts.to_vec();
                self.document.add_parts(member, &mut with_member, self.findings)?;
                let mut alone = Vec::new();
                self.document.add_parts(member, &mut alone, self.findings)?;
                let is_entered = |node: &Node| std::ptr::eq(node, union) || taken.contains(&std::ptr::from_ref(node));
                if unions_of(&alone).any(is_entered) {
                    self.findings
                        .error(BAD_TABLE_SCHEMA, member.span, "following this schema's `$ref` never reaches a type")
                        .help("a type can contain itself only inside a field, a list or a map");
                    return None;
                }
                members.push((member, with_member));
            }
            if members.iter().all(|(_, with_member)| only_constrains(&with_member[parts.len()..], parts)) {
                continue;
            }
            let taken = [taken, &[std::ptr::from_ref(union)]].concat();
            for (member, with_member) in members {
                self.split(&with_member, &[branches, &[member]].concat(), &taken)?;
            }
            return Some(());
        }

        let Some(sorts) = sorts(parts) else {
            self.findings.error(BAD_TABLE_SCHEMA, self.at, "fwc cannot tell which type this value has").help(
                "give it a `type` (boolean, integer, number, string, array or object), an `enum`, `x-ref` or `x-baked`",
            );
            return None;
        };
        let alternative = |sort| Alternative { sort, parts: parts.to_vec(), branches: branches.to_vec() };
        self.found.extend(sorts.into_iter().map(alternative));
        Some(())
    }
}

fn unions_of<'a>(parts: &[Part<'a>]) -> impl Iterator<Item = &'a Node> {
    parts.iter().flat_map(|part| [part.get("oneOf"), part.get("anyOf")]).flatten()
}

/// Whether `member` of a union leaves the type as `base` has it, like `{ "required": ["a"] }` beside the fields.
fn only_constrains(member: &[Part], base: &[Part]) -> bool {
    let has = |parts: &[Part], keywords: &[&str]| keywords.iter().any(|keyword| first(parts, keyword).is_some());
    if !has(base, &["type", "enum", "const", "properties"]) {
        return false;
    }
    let mut sorts = sorts(base).unwrap_or_default();
    sorts.retain(|sort| *sort != Sort::Null);
    match sorts[..] {
        [Sort::Object] => {
            let is_declared = |name: &str| properties(base).any(|(declared, _)| declared == name);
            has(base, &["properties", "additionalProperties", "patternProperties"])
                && !has(member, &["oneOf", "anyOf"])
                && properties(member).all(|(name, _)| is_declared(name))
        }
        [Sort::List] => has(base, &["items", "prefixItems", "x-baked"]),
        [_] => true,
        _ => false,
    }
}

/// Each entry of each part's `properties`.
pub fn properties<'a>(parts: &[Part<'a>]) -> impl Iterator<Item = (&'a str, &'a Entry)> {
    let entries = parts.iter().filter_map(|part| part.get("properties")).flat_map(|node| node.value.entries());
    entries.map(|entry| (entry.key.text.as_str(), entry))
}

/// The values that every `enum` and `const` among `parts` allows, or `None` if there is no such keyword.
pub fn listed_values<'a>(parts: &[Part<'a>]) -> Option<Vec<&'a Node>> {
    let enums = parts.iter().filter_map(|part| Some(items(Some(part.get("enum")?))));
    let mut lists = enums.chain(parts.iter().filter_map(|part| part.get("const").map(std::slice::from_ref)));
    let mut values: Vec<_> = lists.next()?.iter().collect();
    for list in lists {
        let allowed: Vec<_> = list.iter().map(to_json).collect();
        values.retain(|value| allowed.contains(&to_json(value)));
    }
    Some(values)
}

/// The sorts of value that satisfy all of `parts`. `None` when they constrain a value without saying what it is.
fn sorts(parts: &[Part]) -> Option<Vec<Sort>> {
    let is_never = |part: &Part| {
        let refuses_all = |not: &Node| matches!(&not.value, Value::Map(entries) if entries.is_empty());
        matches!(part.node.value, Value::Bool(false)) || part.get("not").is_some_and(refuses_all)
    };
    if parts.iter().any(is_never) {
        return Some(Vec::new());
    }
    let types: Vec<_> = parts.iter().filter_map(|part| part.get("type")).map(|names| items(Some(names))).collect();
    let values = listed_values(parts);
    if types.is_empty() && values.is_none() {
        return implied_sort(parts).map(|sort| vec![sort]);
    }
    let is_type_name = |name: &Node| TYPE_NAMES.iter().any(|(known, _)| text(name) == Some(known));
    if !types.iter().copied().flatten().all(is_type_name) {
        return None;
    }

    let mut sorts = Vec::new();
    for (name, sort) in TYPE_NAMES {
        let is_named =
            |written: &Node| text(written) == Some(name) || sort == Sort::Integer && text(written) == Some("number");
        // `{ "type": "number", "enum": [1, 2] }` stays a number.
        let is_of_sort = |value: &&Node| {
            let own = sort_of(value);
            own == sort || sort == Sort::Number && own == Sort::Integer && !types.is_empty()
        };
        if types.iter().all(|names| names.iter().any(is_named))
            && values.as_ref().is_none_or(|values| values.iter().any(is_of_sort))
        {
            sorts.push(sort);
        }
    }
    if sorts.contains(&Sort::Number) {
        sorts.retain(|sort| *sort != Sort::Integer);
    }
    Some(sorts)
}

fn implied_sort(parts: &[Part]) -> Option<Sort> {
    let mut is_constrained = false;
    for entry in parts.iter().flat_map(|part| part.entries()) {
        match entry.key.text.as_str() {
            "x-ref" | "x-text" => return Some(Sort::Text),
            "x-baked" | "items" | "prefixItems" => return Some(Sort::List),
            "properties" | "additionalProperties" | "patternProperties" => return Some(Sort::Object),
            "allOf" | "anyOf" | "oneOf" => {}
            keyword => is_constrained |= !is_annotation(keyword),
        }
    }
    let are_schemas = parts.iter().all(|part| matches!(part.node.value, Value::Map(_) | Value::Bool(_)));
    if are_schemas && !is_constrained { Some(Sort::Any) } else { None }
}

fn sort_of(value: &Node) -> Sort {
    match &value.value {
        Value::Bool(_) => Sort::Bool,
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Sort::Integer,
        Value::Number(_) => Sort::Number,
        Value::Text(_) => Sort::Text,
        Value::List(_) => Sort::List,
        Value::Map(_) => Sort::Object,
        _ => Sort::Null,
    }
}
