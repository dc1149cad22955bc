//! The public way in. It gives the engine the list of kinds, and makes a [`Build`] of what comes back.

mod build;
pub mod inspect;
pub mod kinds;
mod script;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use build::Build;
use fwc_runtime::Platform;
use fwc_schemas::Limits;

use crate::codegen;
use crate::diagnostics::{Findings, Severity};
use crate::locales::Texts;
use crate::pipeline::{Changes, Database, Options, Pass, Progress};
use crate::source::folder::Folder;
use crate::source::listing::Places;
use crate::source::settings::{SETTINGS_FILE, SettingsFile};
use crate::source::{Disk, Sources};

/// Enough for values nested to the limit. Frames are far larger without optimisation.
const STACK_BYTES: usize = if cfg!(debug_assertions) { UNOPTIMISED_STACK_BYTES } else { 8 << 20 };
const UNOPTIMISED_STACK_BYTES: usize = 32 << 20;

/// Compiles content folders into one bundle. It remembers its work, so a second build repeats only
/// what an edit affects, and gives the same bytes as a first build would.
pub struct Compiler {
    pub(crate) options: Options,
    generates_rust: bool,
    lists_texts: bool,
    /// Codes of errors that count as warnings.
    forgiven: Vec<String>,
    threads: Option<NonZeroUsize>,
    stack_bytes: usize,
    pool: Option<rayon::ThreadPool>,
    pub(crate) database: Database,
}

impl Compiler {
    /// A compiler for these folders on disk. A later folder may patch an earlier one.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            options: Options::new(folders.into_iter().map(Into::into).collect()),
            generates_rust: false,
            lists_texts: false,
            forgiven: Vec::new(),
            threads: None,
            stack_bytes: STACK_BYTES,
            pool: None,
            database: Database::new(kinds::BUILT_IN.clone()),
        }
    }

    /// Gets files from `sources` in place of the disk.
    #[must_use]
    pub fn sources(mut self, sources: impl Sources + 'static) -> Self {
        self.options.sources = Arc::new(sources);
        self
    }

    /// Makes a smaller bundle for one platform: it keeps only the forms of each shader that the platform uses, and
    /// its textures are block-compressed. Without this, every form is kept and pixels stay exact.
    #[must_use]
    pub fn platform(mut self, platform: impl Into<Option<Platform>>) -> Self {
        self.options.platform = platform.into();
        self
    }

    /// Keeps compiled shaders and assets in `folder`, for other processes to reuse. The folder can
    /// be deleted at any time. Without this, the compiler writes nothing.
    #[must_use]
    pub fn cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.cache_folder = Some(folder.into());
        self
    }

    /// Uses this many threads in place of one for each core. The bundle is the same either way.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self.pool = None;
        self
    }

    /// Calls `listener`, from any of the compiler's threads, as a build goes on.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.options.on_progress = Some(Box::new(listener));
        self
    }

    /// Makes each build also generate a Rust module, [`Build::rust`]. It has a typed id for every
    /// definition, accessors for the game's own tables, and the effects' CPU kernels.
    #[must_use]
    pub fn generate_rust(mut self) -> Self {
        self.generates_rust = true;
        self
    }

    /// Makes each build keep what `Build::update_translations` needs. No part of the public API.
    #[doc(hidden)]
    #[must_use]
    pub fn list_texts(mut self) -> Self {
        self.lists_texts = true;
        self
    }

    /// Makes a warning of each error with this code that playing the bundle finds, so that a tool can still have
    /// the bundle. No part of the public API.
    #[doc(hidden)]
    #[must_use]
    pub fn forgive(mut self, code: &str) -> Self {
        self.forgiven.push(code.into());
        self
    }

    /// What [`Build::output`] will give, from the settings alone. No part of the public API.
    #[doc(hidden)]
    pub fn configured_output(&self) -> Option<PathBuf> {
        let folder = self.options.folders.first()?;
        let bytes = self.options.sources.read(&folder.join(SETTINGS_FILE), Limits::default().file_bytes).ok()?;
        let file = SettingsFile::read(&bytes, 0, kinds::BUILT_IN.settings_rules(), &mut Findings::default());
        Some(folder.join(file.settings.output?))
    }

    /// Reads every file and builds.
    pub fn build(&mut self) -> Build {
        self.run(Changes::Unknown)
    }

    /// Builds again, trusting that nothing outside `changed` was edited, added or removed. Those
    /// are files or folders, with paths that start with a content folder as it was given.
    pub fn rebuild(&mut self, changed: &[impl AsRef<Path>]) -> Build {
        if !self.database.has_built() {
            return self.build();
        }
        self.run(Changes::Only(&changed.iter().map(AsRef::as_ref).collect()))
    }

    fn run(&mut self, changes: Changes) -> Build {
        let pool = self.pool.take().unwrap_or_else(|| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
            builder.stack_size(self.stack_bytes).build().expect("the system can start threads")
        });
        let build = pool.install(|| self.run_pass(changes));
        self.pool = Some(pool);
        build
    }

    fn run_pass(&mut self, changes: Changes) -> Build {
        let mut pass = Pass::begin(&self.options, &mut self.database, changes);
        let mut outcome = pass.compile();
        for finding in &mut outcome.findings.0 {
            if outcome.bundle.is_some() && self.forgiven.iter().any(|code| code == finding.code) {
                finding.severity = Severity::Warning;
            }
        }
        let bundle = if outcome.findings.has_errors() { None } else { outcome.bundle };
        let rust = match &bundle {
            Some((bundle, _)) if self.generates_rust => Some(codegen::module(bundle, &mut pass.context())),
            _ => None,
        };
        let texts = if self.lists_texts && bundle.is_some() { Texts::gather(&mut pass.context()) } else { None };
        Build {
            texts: texts.map(Arc::new),
            bundle,
            rust,
            published: outcome.published,
            diagnostics: self.database.locate(outcome.findings),
            dependencies: self.database.dependencies(),
            places: self.database.places(),
            counts: self.database.counts(),
            output: self.database.output(),
            registry: self.database.registry(),
        }
    }
}

/// The folders and links on disk that a build would go through now, apart from those of assets in excluded folders.
pub fn survey(folders: &[PathBuf]) -> Places {
    let mut places = Places::default();
    for path in folders {
        let folder = Folder::open(path, folders, &Disk, kinds::BUILT_IN.settings_rules(), &mut |_| 0);
        folder.listing.add_places(&mut places);
    }
    places
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler").field("folders", &self.options.folders).finish_non_exhaustive()
    }
}
