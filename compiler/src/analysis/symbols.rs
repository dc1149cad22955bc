//! The outline of a file, and a search of every definition's id.

use std::path::Path;

use super::Analysis;
use super::document::Document;
use super::meaning::{Expected, Position, Via};
use super::word::best_matches;
use crate::diagnostics::{Location, Locator};
use crate::shape::Shape;
use crate::syntax::edit::{Step, child};
use crate::tree::Value;

/// A kind, a definition, or a named part of one, such as an emitter or a phase.
#[derive(Debug, Clone)]
pub struct Symbol {
    /// Its id or key.
    pub name: String,
    /// What it is under: a definition's kind, or a part's field. It is empty for a kind.
    pub group: String,
    /// Where its name is.
    pub location: Location,
    /// Where all of it is.
    pub extent: Location,
    /// What is inside it.
    pub children: Vec<Symbol>,
}

impl Analysis {
    /// The kinds in a file, with their definitions inside.
    pub fn outline(&mut self, path: &Path) -> Vec<Symbol> {
        self.refresh_around(path);
        let Some(document) = self.document(path) else { return Vec::new() };
        document.top().map(|top| inside(&document, &top, "")).unwrap_or_default()
    }

    /// The definitions that match `query` best. It may be part of an id, or `kind/` and then that.
    pub fn search(&mut self, query: &str) -> Vec<Symbol> {
        self.refresh();
        let registry = &self.files().registry;
        let only = query.split_once('/').and_then(|(kind, id)| Some((registry.named(kind)?, id)));
        let kinds = (0..registry.kinds().len()).filter(|kind| only.is_none_or(|(only, _)| only == *kind));
        let catalogs = kinds.filter_map(|kind| self.database().catalog(kind));
        let all =
            catalogs.flat_map(|catalog| catalog.slots.iter().map(move |slot| (slot.id.as_str(), (catalog, slot))));
        let mut locator = Locator::default();
        let mut symbols = Vec::new();
        for (id, (catalog, slot)) in best_matches(only.map_or(query, |(_, id)| id), all) {
            let location = self.locate(catalog.written(slot.base, self.files()).id.span, &mut locator);
            let group = registry.name(catalog.kind).into();
            symbols.push(Symbol { name: id.into(), group, extent: location.clone(), location, children: Vec::new() });
        }
        symbols
    }
}

/// The nearest symbols inside `parent`. `group` is the last field on the way to it.
fn inside<'a>(document: &'a Document, parent: &Position<'a>, group: &'a str) -> Vec<Symbol> {
    let meaning = &document.meaning;
    let has_named_parts = match parent.expected {
        Expected::Kinds | Expected::Definitions(_) => true,
        Expected::Shape(shape) => matches!(meaning.shapes[shape], Shape::Map { .. }),
        _ => false,
    };
    let mut symbols = Vec::new();
    for position in meaning.children(parent) {
        let is_part = matches!(position.expected, Expected::Definitions(_) | Expected::Definition(_) | Expected::Graph)
            || meaning.fields(position.expected).is_some();
        let name = match position.via {
            Via::Key(key) if has_named_parts && is_part => Some((&key.text, key.span)),
            Via::Item(_) if meaning.fields(position.expected).is_some() => {
                child(position.node, &Step::Field("id".into())).and_then(|id| match &id.value {
                    Value::Text(text) => Some((text, id.span)),
                    _ => None,
                })
            }
            _ => None,
        };
        let children = inside(document, &position, position.label().unwrap_or(group));
        let Some((name, span)) = name.filter(|(name, _)| !name.trim().is_empty()) else {
            symbols.extend(children);
            continue;
        };
        let extent = span.start().min(position.node.span.start())..position.node.span.end();
        let (location, extent) = (document.locate(span.range()), document.locate(extent));
        symbols.push(Symbol { name: name.to_string(), group: group.into(), location, extent, children });
    }
    symbols
}
