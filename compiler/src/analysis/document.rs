//! One RON or JSON file as it stands, which may be half typed.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::meaning::{Cursor, Expected, Meaning, Position};
use super::{Analysis, Edit};
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Location, Locator};
use crate::source::Sources;
use crate::source::file::Syntax;
use crate::source::folder::{is_settings, syntax_of};
use crate::syntax::edit::Splice;
use crate::syntax::{self, Dialect, tolerant};
use crate::tree::{FileId, Node, Span};

/// For the settings, which the build does not list among its content.
const UNLISTED: FileId = FileId::MAX;

pub struct Document<'a> {
    pub meaning: Meaning<'a>,
    pub path: Arc<Path>,
    pub file: FileId,
    pub source: Arc<SourceText>,
    pub dialect: Dialect,
    /// What the whole file must be.
    pub expected: Expected,
    root: OnceCell<Option<Node>>,
    locator: RefCell<Locator>,
}

impl Analysis {
    /// A file's text, unsaved or saved.
    pub fn text(&self, path: &Path) -> Option<String> {
        Some(self.source(path)?.text)
    }

    fn source(&self, path: &Path) -> Option<SourceText> {
        Some(syntax::decode(&self.unsaved.read(path, self.files().limits.file_bytes).ok()?).0)
    }

    /// `None` for a file that is neither RON nor JSON, or is neither content nor settings.
    pub(super) fn document(&self, path: &Path) -> Option<Document<'_>> {
        let files = self.files();
        let (file, dialect, expected) = match files.find(path) {
            Some((file, _)) => (file, dialect_of(path)?, Expected::Kinds),
            None if self.folders().iter().any(|folder| path.strip_prefix(folder).is_ok_and(is_settings)) => {
                (UNLISTED, Dialect::Ron, Expected::Shape(files.registry.shapes.settings))
            }
            None => return None,
        };
        let is_current = file != UNLISTED && self.changed.is_empty();
        let source = if is_current { files[file].source.text.clone() } else { self.source(path)?.into() };
        Some(Document {
            meaning: Meaning::new(&files.registry),
            path: path.into(),
            file,
            source,
            dialect,
            expected,
            root: OnceCell::new(),
            locator: RefCell::default(),
        })
    }
}

impl Document<'_> {
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The same file with other text.
    pub fn with_text(&self, text: String) -> Self {
        let source = SourceText { text, ..SourceText::default() }.into();
        Self { path: self.path.clone(), source, root: OnceCell::new(), locator: RefCell::default(), ..*self }
    }

    pub fn is_settings(&self) -> bool {
        self.file == UNLISTED
    }

    pub fn top(&self) -> Option<Position<'_>> {
        let root = self.root.get_or_init(|| tolerant::parse(self.text(), self.file, self.dialect).root);
        Some(self.meaning.top(root.as_ref()?, self.expected))
    }

    pub fn cursor(&self, offset: usize) -> Option<Cursor<'_>> {
        Some(self.meaning.cursor(self.top()?, offset))
    }

    pub fn locate(&self, range: Range<usize>) -> Location {
        self.locator.borrow_mut().locate(&self.path, &self.source, Span::new(self.file, range.start, range.end))
    }

    pub fn edits(&self, splices: Vec<Splice>) -> Vec<Edit> {
        splices.into_iter().map(|splice| Edit { location: self.locate(splice.range), text: splice.text }).collect()
    }
}

fn dialect_of(path: &Path) -> Option<Dialect> {
    syntax_of(path).filter(|syntax| matches!(syntax, Syntax::Ron | Syntax::Json)).map(Syntax::dialect)
}
