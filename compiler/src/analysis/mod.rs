//! What editors ask about content: the language server, `fwc uses` and `fwc rename`.
//!
//! An [`Analysis`] is a compiler that reads unsaved text, with questions on top. It has three depths, and each
//! question goes no deeper than it needs. Completion parses the one file, however broken it is, and takes ids from the
//! last build. Hover, references and renames first read and resolve whatever changed. [`Analysis::check`] is the whole
//! build. It can be cancelled, and the next one goes on from where it stopped.
//!
//! `meaning` is the common part. It lays the schema and the node catalogue over a tree, so that each key and value
//! knows what may stand there. The other modules put their questions to that.
//!
//! Offsets count bytes in a file's text, after any byte-order mark. A path starts with its content folder.

mod colors;
mod completion;
mod describe;
mod document;
mod fixes;
pub mod forms;
mod hover;
mod line_endings;
mod look;
mod markdown;
mod meaning;
mod mentions;
mod navigation;
mod parts;
mod rename;
mod rename_sheets;
mod sheets;
mod symbols;
mod templates;
mod translations;
mod values;
mod word;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use colors::Swatch;
pub use completion::{Completion, CompletionKind, Completions};
pub use fixes::Fix;
use fwc_runtime::Bundle;
pub use hover::Hover;
pub use look::{Look, is_workbook, look_at};
pub use markdown::code_span;
pub use mentions::{Mention, Role};
pub use rename::{CellChange, EditedFile, Rename, RenameError};
pub use symbols::Symbol;
pub use values::{Origin, Resolved};

use crate::diagnostics::{Location, Locator};
use crate::driver::{Build, Compiler};
use crate::pipeline::{Catalog, Database, Files, KindId, MemoryCache};
use crate::source::Sources;
use crate::source::unsaved::Unsaved;
use crate::span::Span;
pub use crate::syntax::Dialect;
pub use crate::syntax::edit::{Editor, Splice, Step};
pub use crate::syntax::literal::Literal;

/// One game's content, as it stands in an editor.
pub struct Analysis {
    compiler: Compiler,
    unsaved: Arc<Unsaved>,
    /// Since the files were last read.
    changed: BTreeSet<PathBuf>,
    /// `None` until the content as it stands has been checked.
    build: Option<Build>,
    last_bundle: Option<Bundle>,
}

/// Names a definition. `Display` gives `kind/id`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DefinitionName {
    /// As content spells it.
    pub kind: String,
    /// Its id.
    pub id: String,
}

/// Text to put in place of a range of a file.
#[derive(Debug, Clone)]
pub struct Edit {
    /// In the file before any edit.
    pub location: Location,
    /// What takes its place.
    pub text: String,
}

impl Analysis {
    /// It reads nothing until it is asked something.
    pub fn new(mut compiler: Compiler) -> Self {
        let unsaved = Arc::new(Unsaved::over(compiler.options.sources.clone()));
        compiler.options.sources = unsaved.clone();
        compiler.options.memory_cache = Some(MemoryCache::default());
        let changed = compiler.options.folders.iter().cloned().collect();
        Self { compiler, unsaved, changed, build: None, last_bundle: None }
    }

    /// The content folders, in order.
    pub fn folders(&self) -> &[PathBuf] {
        &self.compiler.options.folders
    }

    /// Reads `text` in place of a file, which need not exist. With `None`, the saved file counts again.
    pub fn set_text(&mut self, path: &Path, text: Option<&str>) {
        self.set_bytes(path, text.map(Into::into));
    }

    /// As `set_text`, for any file. Returns what was held for it before.
    pub fn set_bytes(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> Option<Vec<u8>> {
        self.mark_changed(path);
        self.unsaved.replace(path, bytes)
    }

    /// A file's bytes, unsaved or saved.
    ///
    /// # Errors
    /// It cannot be read.
    pub fn bytes(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.unsaved.read(path, self.files().limits.file_bytes)
    }

    /// Says that a file, or anything in a folder, was saved, added or removed.
    pub fn mark_changed(&mut self, path: &Path) {
        self.changed.insert(path.to_owned());
        self.build = None;
    }

    /// The build of the content as it stands, if it has been checked.
    pub fn build(&self) -> Option<&Build> {
        self.build.as_ref()
    }

    /// Whether a file is in one of the content folders.
    pub fn holds(&self, path: &Path) -> bool {
        self.folders().iter().any(|folder| path.starts_with(folder))
    }

    /// Builds whatever changed.
    pub fn check(&mut self) -> &Build {
        self.check_unless(&Arc::default()).expect("nothing can cancel it")
    }

    /// As `check`, but gives `None` soon after another thread sets `cancel`. It must stay set until then.
    pub fn check_unless(&mut self, cancel: &Arc<AtomicBool>) -> Option<&Build> {
        if self.build.is_none() {
            self.compiler.options.cancel = cancel.clone();
            let changed = Vec::from_iter(std::mem::take(&mut self.changed));
            let build = self.compiler.rebuild(&changed);
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
            if let Some(bundle) = build.bundle() {
                self.last_bundle = Some(bundle.clone());
            }
            self.build = Some(build);
        }
        self.build.as_ref()
    }

    /// The bundle of the last check that found no errors.
    pub fn last_bundle(&self) -> Option<&Bundle> {
        self.last_bundle.as_ref()
    }

    /// False when a mistake, such as one in the settings, stops a build before it has listed them.
    pub fn has_definitions(&mut self) -> bool {
        self.refresh();
        self.database().catalog(0).is_some()
    }

    /// Every kind of this game, with its own tables.
    pub fn kinds(&mut self) -> Vec<&str> {
        self.refresh();
        self.files().registry.shapes.kinds.iter().map(|kind| kind.name.as_str()).collect()
    }

    /// Every id of a kind, templates included.
    pub fn ids(&mut self, kind: &str) -> Vec<&str> {
        self.refresh();
        let catalog = self.files().registry.named(kind).and_then(|kind| self.database().catalog(kind));
        catalog.iter().flat_map(|catalog| &catalog.slots).map(|slot| slot.id.as_str()).collect()
    }

    /// Reads and resolves whatever changed, which is all that a build does once it is cancelled.
    fn refresh(&mut self) {
        if !self.changed.is_empty() {
            self.check_unless(&Arc::new(AtomicBool::new(true)));
        }
    }

    /// As `refresh`, but changes to this one file can wait, since the caller parses it anew.
    fn refresh_around(&mut self, path: &Path) {
        if self.changed.iter().any(|changed| changed != path) || self.files().find(path).is_none() {
            self.refresh();
        }
    }

    fn database(&self) -> &Database {
        &self.compiler.database
    }

    fn files(&self) -> &Files {
        self.database().files()
    }

    /// A definition's catalog, and its position there.
    fn find(&self, kind: KindId, id: &str) -> Option<(&Catalog, usize)> {
        let catalog = self.database().catalog(kind)?;
        Some((catalog, catalog.position(id)?))
    }

    fn name_of(&self, kind: KindId, id: &str) -> DefinitionName {
        DefinitionName { kind: self.files().registry.name(kind).into(), id: id.into() }
    }

    /// For a span in a file that the last build read.
    fn locate(&self, span: Span, locator: &mut Locator) -> Location {
        let file = &self.files()[span.file()];
        locator.locate(&file.path, &file.source.text, span)
    }
}

impl fmt::Display for DefinitionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind, self.id)
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("folders", &self.folders()).finish_non_exhaustive()
    }
}
