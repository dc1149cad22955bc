//! What to say of the key or value under the pointer.

use std::path::Path;

use super::document::Document;
use super::markdown::{self, code_block, code_span, paragraphs};
use super::meaning::{About, Cursor, Expected, Position, Via};
use super::values::Origin;
use super::{Analysis, DefinitionName, describe};
use crate::diagnostics::{Location, Locator};
use crate::effects::nodes;
use crate::pipeline::KindId;
use crate::shape::Shape;
use crate::syntax::Dialect;
use crate::syntax::edit::Step;
use crate::syntax::literal::Literal;
use crate::tree::Value;

/// A longer value is cut short.
const MAX_WIDTH: usize = 100;
/// Of a definition's fields, or of the places that write one value.
const MAX_LINES: usize = 24;

/// What there is to say of one key or value.
#[derive(Debug, Clone)]
pub struct Hover {
    /// The key or value.
    pub location: Location,
    /// Authors' text in it is escaped.
    pub markdown: String,
    /// The definition that it names, or else the one that it is in.
    pub definition: Option<DefinitionName>,
}

impl Analysis {
    /// `None` where there is nothing to say, such as between fields.
    pub fn hover(&mut self, path: &Path, offset: usize) -> Option<Hover> {
        self.refresh();
        let document = self.document(path)?;
        let cursor = document.cursor(offset)?;
        let span = match (cursor.word(), &cursor.last().node.value) {
            (Some((_, span)), _) => span,
            (None, Value::Number(_) | Value::Bool(_) | Value::Null) => cursor.last().node.span,
            _ => return None,
        };
        let location = document.locate(span.range());
        if let Some((kind, id)) = self.mentioned(&document.meaning, &cursor)
            && let Some(about) = self.about_definition(kind, &id, document.dialect)
        {
            // A key that is an id also has a value.
            let value = if cursor.is_on_name { self.about_value(&document, &cursor) } else { None };
            let markdown = paragraphs([about, value.unwrap_or_default()]);
            return Some(Hover { location, markdown, definition: Some(self.name_of(kind, &id)) });
        }
        let part =
            self.part_at(&document.meaning, &cursor).filter(|part| part.value.span != part.name.span).map(|part| {
                let declared = self.locate(part.value.span, &mut Locator::default());
                code_block(&shortened(&format!("{:?}: {}", part.name.text, &declared.file_text()[declared.range()])))
            });
        let about = part.or_else(|| about_variant(&document, &cursor)).or_else(|| about_place(&document, &cursor));
        let markdown = paragraphs(about.into_iter().chain(self.about_value(&document, &cursor)));
        let definition = cursor.definition().map(|(kind, id, _)| self.name_of(kind, &id.text));
        (!markdown.is_empty()).then_some(Hover { location, markdown, definition })
    }

    /// Its fields after inheritance, each with the other definitions that have a part in it.
    fn about_definition(&self, kind: KindId, id: &str, dialect: Dialect) -> Option<String> {
        let (catalog, position) = self.find(kind, id)?;
        let slot = &catalog.slots[position];
        let template = if position < catalog.shipped().len() { "" } else { "abstract " };
        let mut lines = vec![format!("{template}{} {:?}", self.files().registry.shapes.kinds[kind].noun, slot.id)];
        let fields = self.database().resolved(kind, position).node().map_or(&[][..], |fields| fields.value.entries());
        for field in fields.iter().take(MAX_LINES) {
            let resolved = self.resolved(kind, id, &[Step::Field(field.key.text.to_string())])?;
            let Some(value) = resolved.value else { continue };
            let mut line = shortened(&format!("    {}: {}", field.key.text, value.inline(dialect)));
            let others = resolved.origins.iter().filter(|origin| origin.is_patch || origin.id != slot.id);
            let others: Vec<_> = others.map(source_of).collect();
            if !others.is_empty() {
                let how = if others.len() == resolved.origins.len() { "from" } else { "with" };
                line += &format!("  // {how} {}", shortened(&others.join(", ")));
            }
            lines.push(line);
        }
        if fields.len() > MAX_LINES {
            lines.push(format!("    and {} more", fields.len() - MAX_LINES));
        }
        let defined = self.locate(catalog.written(slot.base, self.files()).id.span, &mut Locator::default());
        Some(paragraphs([code_block(&lines.join("\n")), format!("Defined in {}.", self.short_place(&defined))]))
    }

    /// `None` when the value is just what is written here.
    fn about_value(&self, document: &Document, cursor: &Cursor) -> Option<String> {
        let (kind, id, _) = cursor.definition()?;
        let mut path = document.meaning.path(&cursor.trail[2..]);
        // Lists replace each other, so one list's second item has nothing to do with another's. What is inside an
        // `Edit` is only a part of its list too.
        let is_in_edit = path.iter().rev().skip(1).any(|step| matches!(step, Step::Variant(name) if name == "Edit"));
        if is_in_edit || path.iter().any(|step| matches!(step, Step::Item(_))) {
            return None;
        }
        let is_derived = |step: &Step| matches!(step, Step::Variant(name) if describe::derived(name).is_some());
        path.truncate(path.iter().position(is_derived).unwrap_or(path.len()));
        if path.is_empty() {
            return None;
        }
        let resolved = self.resolved(kind, &id.text, &path)?;
        if resolved.origins.len() < 2 && resolved.origins.iter().all(|origin| origin.value == resolved.value) {
            return None;
        }
        let shown = |value: &Literal| code_span(&shortened(&value.inline(document.dialect)));
        let origin = |origin: &Origin| {
            let value = origin.value.as_ref().map_or("a mistake".into(), shown);
            let patch = if origin.is_patch { "a patch of " } else { "" };
            format!("\n- {value} from {patch}{}, in {}", code_span(&origin.id), self.short_place(&origin.location))
        };
        let origins: String = resolved.origins.iter().rev().take(MAX_LINES).rev().map(origin).collect();
        Some(match &resolved.value {
            Some(value) => format!("Comes to {}:{origins}", shown(value)),
            None => format!("Has no value of its own:{origins}"),
        })
    }

    /// From its content folder's name on.
    fn short_place(&self, location: &Location) -> String {
        let folders =
            self.folders().iter().filter_map(|folder| folder.parent().filter(|_| location.file().starts_with(folder)));
        let file = folders.filter_map(|above| location.file().strip_prefix(above).ok()).next_back();
        let file = file.unwrap_or(location.file()).display();
        code_span(&match location.sheet().zip(location.cell()) {
            Some((sheet, cell)) => format!("{file}, {sheet}!{cell}"),
            None => format!("{file}:{}", location.line()),
        })
    }
}

/// For the name of a variant or a graph node.
fn about_variant(document: &Document, cursor: &Cursor) -> Option<String> {
    let (name, _) = cursor.word()?;
    let place = match cursor.last().via {
        Via::Variant(_) if cursor.is_on_name => cursor.parent()?,
        _ if cursor.is_on_name => return None,
        _ => cursor.last(),
    };
    let about = match place.expected {
        Expected::Graph if let Some(node) = nodes::find(name) => {
            return Some(paragraphs([code_block(&describe::signature(node)), describe::node(node)]));
        }
        Expected::Shape(shape) if let Shape::Enum(variants) = &document.meaning.shapes[shape] => {
            let variant = variants.iter().find(|variant| variant.name == name && !variant.description.is_empty())?;
            markdown::description(&variant.description, place.is_built_in)
        }
        _ if cursor.is_on_name => describe::derived(name)?.into(),
        _ => return None,
    };
    Some(paragraphs([code_block(name), about]))
}

/// For a kind, or else the nearest field or input around the cursor.
fn about_place(document: &Document, cursor: &Cursor) -> Option<String> {
    let shapes = document.meaning.shapes;
    if let Expected::Definitions(kind) = cursor.last().expected {
        let kind = &shapes.kinds[kind];
        return Some(paragraphs([code_block(&kind.name), markdown::description(&kind.description, !kind.is_table)]));
    }
    let about = |position: &Position| {
        let (takes, about) = match position.about {
            About::Nothing => return None,
            About::Field(field) => {
                (describe::field(shapes, field), markdown::description(&field.description, position.is_built_in))
            }
            About::Socket(socket) => (describe::socket(socket), socket.about.into()),
        };
        Some(paragraphs([code_block(&format!("{}: {takes}", position.label()?)), about]))
    };
    // A field that does not exist is not described by the one around it.
    let mut known = cursor.trail.iter().rev().take_while(|position| !matches!(position.allowed, Expected::Unknown));
    known.find_map(about)
}

fn source_of(origin: &Origin) -> String {
    format!("{}{:?}", if origin.is_patch { "a patch of " } else { "" }, origin.id)
}

/// On one line.
fn shortened(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let kept: String = line.chars().take(MAX_WIDTH).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}
