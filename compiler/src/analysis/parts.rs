//! Names within a definition: a graph's nodes, an effect's emitters, an encounter's phases, a tree's skills.
//!
//! The schema has these as plain text, and each kind checks its own. This table only says where to look.

use super::Analysis;
use super::meaning::{Cursor, Expected, Meaning, Position};
use crate::pipeline::KindId;
use crate::syntax::edit::{Step, child};
use crate::syntax::tolerant::entries;
use crate::tree::{Name, Node, Value};

/// Where parts of one sort are named, and where they are declared.
struct Rule {
    /// The kinds that it holds in. With none, it holds in all.
    kinds: &'static [&'static str],
    /// How the names that lead to a mention end, leaving out list items. `*` is any key, and a last `:` is a key itself.
    mentions: &'static [&'static [&'static str]],
    /// A field at or above the mention that names the definition with the parts. Without one, it is the same definition.
    owner: Option<&'static str>,
    /// The fields of that definition which declare them: a map's keys, or the `id`s in a list.
    declared_in: &'static [&'static str],
    /// The field of each that holds the name, where that is not its key.
    named_by: Option<&'static str>,
}

const fn own(
    kinds: &'static [&'static str],
    mentions: &'static [&'static [&'static str]],
    declared_in: &'static [&'static str],
) -> Rule {
    Rule { kinds, mentions, owner: None, declared_in, named_by: None }
}

const fn other(
    owner: &'static str,
    mentions: &'static [&'static [&'static str]],
    declared_in: &'static [&'static str],
) -> Rule {
    Rule { kinds: &[], mentions, owner: Some(owner), declared_in, named_by: None }
}

/// The first that matches counts.
const RULES: &[Rule] = &[
    own(
        &["effects"],
        &[&["Parameter", "name"], &["Parameter", "of"], &["rate_scale"], &["intensity_scale"]],
        &["parameters"],
    ),
    own(&["effects"], &[&["emitter"]], &["emitters"]),
    own(&["effects"], &[&["of"]], &["emitters", "meshes", "lights", "effects"]),
    own(&["encounters"], &[&["Goto"], &["branches", "to"]], &["phases"]),
    own(&["skill_trees"], &[&["requires", ":"], &["excludes"]], &["skills"]),
    own(&["hit_zones"], &[&["default_zone"]], &["zones"]),
    own(
        &["gear_catalogs"],
        &[&["uniques", "*", "base"], &["uniques", "*", "bases"], &["makers", "*", "bases"]],
        &["bases"],
    ),
    own(&["gear_catalogs"], &[&["uniques", "*", "rarity"]], &["rarities"]),
    own(&["gear_catalogs"], &[&["*", "pools"], &["favored_pools"]], &["pools"]),
    Rule {
        named_by: Some("category"),
        ..own(&["gear_catalogs"], &[&["slots", "*"], &["parts", "*", "category"]], &["parts"])
    },
    other("catalog", &[&["GearStat", "base"]], &["bases"]),
    other("catalog", &[&["rarity"]], &["rarities"]),
    other("catalog", &[&["unique"]], &["uniques"]),
    other("hit_zones", &[&["head_zone"]], &["zones"]),
    other("texture", &[&["Sprite", "region"]], &["regions"]),
    other("id", &[&["region"]], &["regions"]),
    other("id", &[&["Subgraph", "inputs", ":"]], &["inputs"]),
    other("effect", &[&["parameters", ":"]], &["parameters"]),
];

/// A part, where it is declared.
pub struct Part {
    pub name: Name,
    pub value: Node,
}

impl Part {
    /// The name that one of its fields holds, such as a gear part's category. That name is all there is to it.
    fn field(&self, field: &str) -> Option<Self> {
        let value = child(&self.value, &Step::Field(field.into()))?;
        let Value::Text(text) = &value.value else { return None };
        Some(Self { name: Name { text: text.clone(), span: value.span }, value: value.clone() })
    }
}

impl Analysis {
    /// The parts that may be named at the cursor. Those in the text as it stands come first, and no name comes twice.
    pub(super) fn parts(&self, meaning: &Meaning, cursor: &Cursor) -> Vec<Part> {
        let Some((kind, id, written)) = cursor.definition().filter(|_| cursor.last().is_built_in) else {
            return Vec::new();
        };
        let mut labels: Vec<_> = cursor.trail[3..].iter().filter_map(Position::label).collect();
        if cursor.is_on_name
            && let Some(last) = labels.last_mut()
        {
            *last = ":";
        }
        let field = |name: &&str| vec![Step::Field((*name).into())];
        let (owners, paths, named_by) = if let Some(paths) = graph_paths(meaning, cursor, &labels) {
            (self.with_inherited(kind, id, written), paths, None)
        } else if let Some(rule) = RULES.iter().find(|rule| rule.matches(meaning.registry.kind(kind).name(), &labels)) {
            let owners = match rule.owner {
                Some(field) => Vec::from_iter(self.named_beside(meaning, cursor, field)),
                None => self.with_inherited(kind, id, written),
            };
            (owners, rule.declared_in.iter().map(field).collect(), rule.named_by)
        } else {
            return Vec::new();
        };
        let mut parts = Vec::new();
        for owner in owners {
            for declared in paths.iter().filter_map(|path| path.iter().try_fold(owner, child)) {
                collect(declared, &mut parts);
            }
        }
        if let Some(field) = named_by {
            parts = parts.iter().filter_map(|part| part.field(field)).collect();
        }
        let mut seen = foldhash::HashSet::default();
        parts.retain(|part| seen.insert(part.name.text.clone()));
        parts
    }

    /// The part that the word at the cursor names.
    pub(super) fn part_at(&self, meaning: &Meaning, cursor: &Cursor) -> Option<Part> {
        let (word, _) = cursor.word()?;
        // A wire may go on to an output or a component: "gust.g".
        let head = word.split('.').next().filter(|_| matches!(cursor.last().expected, Expected::Graph));
        let parts = self.parts(meaning, cursor).into_iter();
        parts
            .filter(|part| part.name.text == word || Some(&*part.name.text) == head)
            .max_by_key(|part| part.name.text.len())
    }

    /// A definition as it is written here, and then what the last build knew of it and of its parents. A definition
    /// that is half typed is not resolved, but its parents are.
    fn with_inherited<'a>(&'a self, kind: KindId, id: &Name, written: &'a Node) -> Vec<&'a Node> {
        let mut owners = vec![written];
        if let Some((catalog, position)) = self.find(kind, &id.text) {
            let parents = catalog.slots[position].parents.iter().rev().map(|parent| *parent as usize);
            let positions = [position].into_iter().chain(parents);
            owners.extend(positions.filter_map(|position| self.database().resolved(kind, position).node()));
        }
        owners
    }

    /// The definition that the nearest `field` around the cursor names.
    fn named_beside(&self, meaning: &Meaning, cursor: &Cursor, field: &str) -> Option<&Node> {
        let mut around = cursor.trail.iter().rev().flat_map(|above| meaning.children(above));
        let beside = around.find(|position| position.label() == Some(field))?;
        let kind = meaning.kind_referred_to(&Cursor { trail: vec![beside], is_on_name: false })?;
        let (_, position) = self.find(kind, beside.word()?)?;
        self.database().resolved(kind, position).node()
    }
}

impl Rule {
    fn matches(&self, kind: &str, labels: &[&str]) -> bool {
        let ends_with = |pattern: &&[&str]| {
            let is_match = |(wanted, label): (&&str, &&str)| wanted == label || *wanted == "*" && *label != ":";
            pattern.len() <= labels.len() && pattern.iter().rev().zip(labels.iter().rev()).all(is_match)
        };
        (self.kinds.is_empty() || self.kinds.contains(&kind)) && self.mentions.iter().any(ends_with)
    }
}

/// For a wire or an attribute, the paths from the definition to where those are declared.
fn graph_paths(meaning: &Meaning, cursor: &Cursor, labels: &[&str]) -> Option<Vec<Vec<Step>>> {
    let is_wire = matches!(cursor.last().expected, Expected::Graph) && !cursor.is_on_name;
    if !is_wire && !labels.ends_with(&["Attribute", "name"]) {
        return None;
    }
    let has_nodes = |position: &Position| {
        meaning.fields(position.expected).is_some_and(|fields| fields.iter().any(|field| field.name == "nodes"))
    };
    let graph = meaning.path(cursor.trail.get(2..=cursor.trail.iter().rposition(has_nodes)?)?);
    let join = |start: &[Step], fields: &[&str]| {
        start.iter().cloned().chain(fields.iter().map(|name| Step::Field((*name).into()))).collect()
    };
    if is_wire {
        Some(vec![join(&graph, &["nodes"]), join(&graph, &["inputs"])])
    } else {
        Some(vec![join(graph.split_last()?.1, &["spawn", "attributes"])])
    }
}

/// A map's keys, or the `id` of each item of a list and of the phases inside it.
fn collect(declared: &Node, parts: &mut Vec<Part>) {
    let Value::List(items) = &declared.value else {
        let present = entries(declared).iter().filter(|entry| !entry.node.value.is_null());
        return parts.extend(present.map(|entry| Part { name: entry.key.clone(), value: entry.node.clone() }));
    };
    for item in items.iter() {
        for field in entries(item) {
            match (field.key.text.as_str(), &field.node.value) {
                ("id", Value::Text(id)) => {
                    parts.push(Part { name: Name { text: id.clone(), span: field.node.span }, value: item.clone() });
                }
                ("phases", _) => collect(&field.node, parts),
                _ => {}
            }
        }
    }
}
