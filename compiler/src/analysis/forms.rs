//! What a visual editor needs: the schema, the node catalogue, and definitions as they are written.

use std::path::PathBuf;
use std::sync::Arc;

use super::Analysis;
use super::meaning::{Expected, Meaning, Position, Via};
use crate::diagnostics::Findings;
use crate::effects::nodes;
pub use crate::effects::nodes::{FAMILIES, Fallback, Node, Role, Socket, SocketType, Stage, find as find_node};
use crate::pipeline::Registry;
pub use crate::shape::{Field, HEADER_FIELDS, NumberRange, Shape, ShapeId, Shapes, VariantShape};
use crate::source::file::Syntax;
use crate::source::folder::syntax_of;
use crate::syntax::edit::{Step, child};
use crate::syntax::literal::Literal;
use crate::syntax::{Dialect, tolerant};
use crate::tree::Value;

/// One game's schema. It can be used on another thread while the analysis builds.
#[derive(Clone)]
pub struct Schema(Arc<Registry>);

/// A definition, and where it is written.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// Its id.
    pub id: String,
    /// Whether it is only a template.
    pub is_abstract: bool,
    /// All that it is merged from, from the furthest parent to the last patch.
    pub lineage: Vec<Writing>,
}

/// One definition or patch in one file.
#[derive(Debug, Clone, PartialEq)]
pub struct Writing {
    /// It starts with its content folder.
    pub file: PathBuf,
    /// `None` for a sheet.
    pub dialect: Option<Dialect>,
    /// As that file spells it.
    pub id: String,
}

impl Analysis {
    /// The schema as the game's settings now have it.
    pub fn schema(&mut self) -> Schema {
        self.refresh();
        Schema(self.files().registry.clone())
    }

    /// Every definition of a kind, templates last.
    pub fn outlines(&mut self, kind: &str) -> Vec<Outline> {
        self.refresh();
        let Some(catalog) = self.files().registry.named(kind).and_then(|kind| self.database().catalog(kind)) else {
            return Vec::new();
        };
        let outline = |position: usize| {
            let lineage = self.lineage(catalog, position).into_iter().map(|written| {
                let file = self.files()[written.id.span.file()].path.to_path_buf();
                let syntax = syntax_of(&file).filter(|syntax| matches!(syntax, Syntax::Ron | Syntax::Json));
                Writing { file, dialect: syntax.map(Syntax::dialect), id: written.id.text.to_string() }
            });
            Outline {
                id: catalog.slots[position].id.to_string(),
                is_abstract: position >= catalog.shipped().len(),
                lineage: lineage.collect(),
            }
        };
        (0..catalog.slots.len()).map(outline).collect()
    }
}

impl Schema {
    /// The shape of every kind and field.
    pub fn shapes(&self) -> &Shapes {
        &self.0.shapes
    }

    /// The value at `path` in a content file, as it is written. RON's and JSON's spellings give the same variants.
    /// `None` if it is not there, or the text has a syntax error.
    pub fn read(&self, text: &str, dialect: Dialect, path: &[Step]) -> Option<Literal> {
        dialect.parse(text, 0, &mut Findings::default())?;
        let (meaning, root) = (Meaning::new(&self.0), tolerant::parse(text, 0, dialect).root?);
        let mut position = meaning.top(&root, Expected::Kinds);
        for step in path {
            let wanted = child(position.node, step)?;
            position = meaning.children(&position).into_iter().find(|child| std::ptr::eq(child.node, wanted))?;
        }
        Reader { meaning, text, dialect }.read(&position)
    }

    /// For each offset in a content file, the way to the innermost value that holds it.
    pub fn paths_at(&self, text: &str, dialect: Dialect, offsets: &[usize]) -> Vec<Vec<Step>> {
        let (meaning, root) = (Meaning::new(&self.0), tolerant::parse(text, 0, dialect).root);
        let path = |offset: &usize| match &root {
            Some(root) => meaning.path(&meaning.cursor(meaning.top(root, Expected::Kinds), *offset).trail),
            None => Vec::new(),
        };
        offsets.iter().map(path).collect()
    }
}

struct Reader<'a> {
    meaning: Meaning<'a>,
    text: &'a str,
    dialect: Dialect,
}

impl<'a> Reader<'a> {
    fn read(&self, position: &Position<'a>) -> Option<Literal> {
        let children = self.meaning.children(position);
        match children[..] {
            [only @ Position { via: Via::Brackets, .. }] => return self.read(&only),
            [only @ Position { via: Via::Variant(name), .. }] => {
                return Some(Literal::Variant(name.text.to_string(), Some(self.read(&only)?.into())));
            }
            _ => {}
        }
        let values = children.iter().map(|child| self.read(child)).collect::<Option<Vec<_>>>()?;
        Some(match &position.node.value {
            Value::Null => Literal::None,
            Value::Bool(flag) => Literal::Bool(*flag),
            Value::Number(number) => Literal::Number(number.clone()),
            Value::Text(word) if self.is_variant(position, word) => Literal::Variant(word.to_string(), None),
            Value::Text(text) => Literal::Text(text.to_string()),
            Value::Variant(variant) if variant.payload.is_none() => {
                Literal::Variant(variant.name.text.to_string(), None)
            }
            Value::List(_) if self.is_tuple(position) => Literal::Tuple(values),
            Value::List(_) => Literal::List(values),
            Value::Map(_) | Value::Variant(_) => {
                let entries = children.iter().filter_map(Position::name).map(|key| key.text.to_string()).zip(values);
                if self.meaning.has_fields(position.expected) {
                    Literal::Fields(entries.collect())
                } else {
                    Literal::Map(entries.collect())
                }
            }
            _ => return None,
        })
    }

    fn is_variant(&self, position: &Position, word: &str) -> bool {
        match position.expected {
            Expected::Shape(shape) => matches!(self.meaning.shapes[shape], Shape::Enum(_)),
            Expected::Choice(_) => true,
            Expected::Graph => self.dialect == Dialect::Json && nodes::find(word).is_some(),
            _ => false,
        }
    }

    fn is_tuple(&self, position: &Position) -> bool {
        self.text[position.node.span.start()..].starts_with('(')
            || self.dialect == Dialect::Json && matches!(position.expected, Expected::Inputs(_))
    }
}
