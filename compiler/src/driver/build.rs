//! What a build gives back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_runtime::Bundle;

use crate::diagnostics::{Diagnostic, Severity};
use crate::locales::{self, Texts, Update};
use crate::pipeline::{Registry, SharedBytes};
use crate::source::listing::Places;

/// The outcome of one build: a bundle if there were no errors, and everything there was to say.
#[derive(Debug, Clone)]
pub struct Build {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) bundle: Option<(Bundle, SharedBytes)>,
    pub(super) dependencies: Vec<Arc<Path>>,
    pub(super) places: Places,
    pub(super) counts: Vec<(String, usize)>,
    pub(super) output: Option<PathBuf>,
    pub(super) published: Vec<serde_json::Value>,
    pub(super) rust: Option<String>,
    pub(super) texts: Option<Arc<Texts>>,
    pub(super) registry: Option<Arc<Registry>>,
}

impl Build {
    /// Errors and warnings, ordered by file and position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many diagnostics have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// The bundle, already opened. `None` when there were errors.
    pub fn bundle(&self) -> Option<&Bundle> {
        self.bundle.as_ref().map(|(bundle, _)| bundle)
    }

    /// The bundle's bytes. `None` when there were errors.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bundle.as_ref().map(|(_, bytes)| bytes.as_ref())
    }

    /// The Rust module, if [`Compiler::generate_rust`](crate::Compiler::generate_rust) asked for it
    /// and there were no errors.
    pub fn rust(&self) -> Option<&str> {
        self.rust.as_deref()
    }

    /// The JSON Schema of this game's content files, its own tables and extra fields included, as
    /// JSON text. `None` when the settings or the tables' schemas have errors.
    pub fn schema(&self) -> Option<String> {
        self.registry.as_deref().map(Registry::file_schema)
    }

    /// A locale's PO file for `fwc texts`, given what it holds so far and whether it is in a content folder. The
    /// error says what is wrong. No part of the public API.
    #[doc(hidden)]
    pub fn update_translations(&self, locale: &str, existing: &[u8], is_content: bool) -> Result<Update, String> {
        let (texts, bundle) = self.texts.as_ref().zip(self.bundle()).ok_or("the content does not build")?;
        locales::update(texts, bundle, locale, existing, is_content)
    }

    /// What the checks measured, for `fwc report`. No part of the public API.
    #[doc(hidden)]
    pub fn published(&self) -> &[serde_json::Value] {
        &self.published
    }

    /// Every file that was read: settings, schemas, sources and assets. The build also depends on which
    /// files the content folders hold.
    pub fn dependencies(&self) -> impl Iterator<Item = &Path> {
        self.dependencies.iter().map(|path| &**path)
    }

    /// The folders and links that the build went through. No part of the public API.
    #[doc(hidden)]
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Each kind that has definitions to ship, by name, and how many.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, usize)> {
        self.counts.iter().map(|(kind, count)| (kind.as_str(), *count))
    }

    /// Where the first folder's `fwc.ron` asks for the bundle to be written, if it does.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }
}
