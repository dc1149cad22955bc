//! A value after inheritance, and where it came from.

use foldhash::HashSet;

use super::meaning::{Expected, Meaning, Position, Via};
use super::{Analysis, DefinitionName};
use crate::diagnostics::{Location, Locator};
use crate::pipeline::{Catalog, KindId};
use crate::source::written::Written;
use crate::syntax::edit::{Step, child};
use crate::syntax::literal::Literal;
use crate::tree::{Derived, Node, Value};

/// One value of a definition.
#[derive(Debug, Clone)]
pub struct Resolved {
    /// After inheritance, patches, constants and arithmetic. `None` when it is left to its default, or has a mistake.
    pub value: Option<Literal>,
    /// Everything that is written for it, from the furthest parent to the last patch.
    pub origins: Vec<Origin>,
}

/// What one definition or patch writes for a value.
#[derive(Debug, Clone)]
pub struct Origin {
    /// The id of the definition, which is of the same kind.
    pub id: String,
    /// Whether it is a patch of that definition.
    pub is_patch: bool,
    /// As it is written, with any `Const`, `Times`, `Plus` or `Edit`.
    pub value: Option<Literal>,
    /// Where.
    pub location: Location,
}

impl Analysis {
    /// The value at `path` within a definition. `None` when there is no such definition.
    pub fn value(&mut self, name: &DefinitionName, path: &[Step]) -> Option<Resolved> {
        self.refresh();
        self.resolved(self.files().registry.named(&name.kind)?, &name.id, path)
    }

    pub(super) fn resolved(&self, kind: KindId, id: &str, path: &[Step]) -> Option<Resolved> {
        let (catalog, position) = self.find(kind, id)?;
        let meaning = Meaning::new(&self.files().registry);
        let mut locator = Locator::default();
        let origin = |written: &Written| {
            let found = follow(&meaning, meaning.top(&written.fields, Expected::Definition(kind)), path)?;
            Some(Origin {
                id: written.id.text.to_string(),
                is_patch: written.is_patch(),
                value: literal(&meaning, &found),
                location: self.locate(found.node.span, &mut locator),
            })
        };
        let origins = self.lineage(catalog, position).into_iter().filter_map(origin).collect();
        let fields = self.database().resolved(kind, position).node();
        let found = fields.and_then(|fields| follow(&meaning, meaning.top(fields, Expected::Definition(kind)), path));
        let value = found.filter(|found| !found.node.value.is_null()).and_then(|found| literal(&meaning, &found));
        Some(Resolved { value, origins })
    }

    /// All that a definition is merged from, in the order of merging. An ancestor that is reached twice is where it
    /// comes last, since that is where it wins.
    pub(super) fn lineage<'a>(&'a self, catalog: &Catalog, position: usize) -> Vec<&'a Written> {
        let (mut lineage, mut seen, mut waiting) = (Vec::new(), HashSet::default(), vec![position]);
        while let Some(next) = waiting.pop() {
            if seen.insert(next) {
                let slot = &catalog.slots[next];
                lineage.extend(slot.writings().rev().map(|at| catalog.written(at, self.files())));
                waiting.extend(slot.parents.iter().map(|parent| *parent as usize));
            }
        }
        lineage.reverse();
        lineage
    }
}

fn follow<'a>(meaning: &Meaning<'a>, mut position: Position<'a>, path: &[Step]) -> Option<Position<'a>> {
    for step in path {
        let wanted = child(position.node, step)?;
        position = children(meaning, &position).into_iter().find(|child| std::ptr::eq(child.node, wanted))?;
    }
    Some(position)
}

/// Without the step from a graph node's brackets to its one input, which is not in the text.
fn children<'a>(meaning: &Meaning<'a>, position: &Position<'a>) -> Vec<Position<'a>> {
    match meaning.children(position)[..] {
        [only @ Position { via: Via::Brackets, .. }] => meaning.children(&only),
        ref all => all.to_vec(),
    }
}

/// For a value that has been checked against the schema. `None` when it holds a mistake.
pub(super) fn literal<'a>(meaning: &Meaning<'a>, position: &Position<'a>) -> Option<Literal> {
    let children = children(meaning, position);
    let values = || children.iter().map(|child| literal(meaning, child)).collect::<Option<Vec<_>>>();
    let variant = |name: &str, inside: Literal| Literal::Variant(name.into(), Some(inside.into()));
    Some(match &position.node.value {
        Value::Null | Value::KeptNull => Literal::None,
        Value::Bool(flag) => Literal::Bool(*flag),
        Value::Number(number) => Literal::Number(number.clone()),
        Value::Text(text) => Literal::Text(text.to_string()),
        Value::List(_) if matches!(position.expected, Expected::Inputs(node) if node.positional) => {
            Literal::Tuple(values()?)
        }
        Value::List(_) => Literal::List(values()?),
        Value::Map(entries) => {
            let entries = entries.iter().map(|entry| entry.key.text.to_string()).zip(values()?).collect();
            if meaning.has_fields(position.expected) { Literal::Fields(entries) } else { Literal::Map(entries) }
        }
        Value::Variant(inside) => Literal::Variant(inside.name.text.to_string(), values()?.pop().map(Box::new)),
        Value::Derived(derived) => {
            let of = |node: &'a Node| literal(meaning, &Position { node, ..*position });
            let inside = match &**derived {
                Derived::Const(id) => Literal::Text(id.text.to_string()),
                Derived::Arithmetic { operand, .. } => of(operand)?,
                Derived::Edit { edit, .. } => {
                    let lists = [("remove", &edit.remove), ("change", &edit.change), ("add", &edit.add)];
                    let list = |(name, items): (&str, &Vec<Node>)| {
                        let list = Node { span: position.node.span, value: Value::List(items.clone().into()) };
                        Some((name.to_owned(), literal(meaning, &Position { node: &list, ..*position })?))
                    };
                    Literal::Fields(
                        lists.into_iter().filter(|(_, items)| !items.is_empty()).map(list).collect::<Option<_>>()?,
                    )
                }
            };
            variant(derived.name(), inside)
        }
        Value::NotFinite | Value::Invalid => return None,
    })
}
