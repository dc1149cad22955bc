//! What a build gives back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_runtime::Bundle;
use tempfile::NamedTempFile;

use crate::diagnostics::{Diagnostic, Severity};
use crate::kinds::Registry;

/// The outcome of one build: a bundle if there were no errors, and everything there was to say.
#[derive(Debug, Clone)]
pub struct Build {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) bundle: Option<(Bundle, SharedBytes)>,
    pub(super) dependencies: Vec<Arc<Path>>,
    pub(super) counts: Vec<(String, usize)>,
    pub(super) output: Option<PathBuf>,
    pub(super) published: Vec<serde_json::Value>,
    pub(super) rust: Option<String>,
    pub(super) registry: Option<Arc<Registry>>,
}

#[derive(Clone)]
pub(super) struct SharedBytes(pub Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// The last two bundles, since a caller often holds one while it builds the next. The other's memory is used
/// again: having the system clear fresh pages takes several times as long as filling them.
#[derive(Default)]
pub(super) struct RecentBundles([Arc<Vec<u8>>; 2]);

impl RecentBundles {
    pub fn next(&mut self, fill: impl FnOnce(Vec<u8>) -> Vec<u8>) -> SharedBytes {
        self.0.swap(0, 1);
        let memory = Arc::into_inner(std::mem::take(&mut self.0[0])).unwrap_or_default();
        self.0[0] = Arc::new(fill(memory));
        SharedBytes(self.0[0].clone())
    }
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

    /// Each kind that has definitions to ship, by name, and how many.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, usize)> {
        self.counts.iter().map(|(kind, count)| (kind.as_str(), *count))
    }

    /// Where the first folder's `fwc.ron` asks for the bundle to be written, if it does.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }
}

/// Writes a file aside, waits for the disk to have it, and renames it into place, making its folder if
/// need be. Whatever stops the program or the machine, the file is the whole old one or the whole new one.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let aside = write_aside(path, bytes)?;
    // Some file systems say only now that they are full, and some keep a rename through a power cut but not the bytes.
    aside.as_file().sync_data()?;
    aside.persist(path)?;
    Ok(())
}

/// As [`write_atomically`], without the wait. A power cut may leave the file damaged, so it needs a checksum.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_unflushed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_aside(path, bytes)?.persist(path)?;
    Ok(())
}

/// A hidden file beside `path`, which is removed unless it is persisted.
fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary file's own mode would be private.
    let mut aside = tempfile::Builder::new().prefix(".fwc-").make_in(folder, |path| std::fs::File::create_new(path))?;
    aside.write_all(bytes)?;
    Ok(aside)
}
