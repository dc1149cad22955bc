//! The public way in.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::Changes;
use super::{Build, Content, Progress};
use crate::source::Sources;

/// Enough for values nested to the limit. Frames are far larger without optimisation.
const STACK_BYTES: usize = if cfg!(debug_assertions) { UNOPTIMISED_STACK_BYTES } else { 8 << 20 };
const UNOPTIMISED_STACK_BYTES: usize = 32 << 20;

/// Compiles content folders into one bundle. It remembers its work, so a second build repeats only
/// what an edit affects, and gives the same bytes as a first build would.
pub struct Compiler {
    folders: Vec<PathBuf>,
    threads: Option<NonZeroUsize>,
    stack_bytes: usize,
    pool: Option<rayon::ThreadPool>,
    content: Content,
}

impl Compiler {
    /// A compiler for these folders on disk. A later folder may patch an earlier one.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            folders: folders.into_iter().map(Into::into).collect(),
            threads: None,
            stack_bytes: STACK_BYTES,
            pool: None,
            content: Content::new(),
        }
    }

    /// Gets files from `sources` in place of the disk.
    #[must_use]
    pub fn sources(mut self, sources: impl Sources + 'static) -> Self {
        self.content.sources = Arc::new(sources);
        self
    }

    /// Keeps compiled shaders and assets in `folder`, for other processes to reuse. The folder can
    /// be deleted at any time. Without this, the compiler writes nothing.
    #[must_use]
    pub fn cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.content.cache_folder = Some(folder.into());
        self
    }

    /// Uses this many threads in place of one for each core. The bundle is the same either way.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        (self.threads, self.pool) = (Some(threads), None);
        self
    }

    /// Calls `listener`, from any of the compiler's threads, as a build goes on.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.content.on_progress = Some(Box::new(listener));
        self
    }

    /// Makes each build also generate a Rust module, [`Build::rust`]. It has a typed id for every
    /// definition, accessors for the game's own tables, and the effects' CPU kernels.
    #[must_use]
    pub fn generate_rust(mut self) -> Self {
        self.content.generates_rust = true;
        self
    }

    /// Makes a broken expectation a warning, for `fwc report`. No part of the public API.
    #[doc(hidden)]
    #[must_use]
    pub fn forgive_expectations(mut self) -> Self {
        self.content.forgives_expectations = true;
        self
    }

    /// Cargo does not optimise a build script, even in a release build.
    pub(crate) fn unoptimised(self) -> Self {
        Self { stack_bytes: UNOPTIMISED_STACK_BYTES, pool: None, ..self }
    }

    pub(crate) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Reads every file and builds.
    pub fn build(&mut self) -> Build {
        self.run(Changes::Unknown)
    }

    /// Builds again, trusting that nothing outside `changed` was edited, added or removed. Those
    /// are files or folders, with paths that start with a content folder as it was given.
    pub fn rebuild(&mut self, changed: &[impl AsRef<Path>]) -> Build {
        if self.content.now == 0 {
            return self.build();
        }
        self.run(Changes::Only(&changed.iter().map(AsRef::as_ref).collect()))
    }

    fn run(&mut self, changes: Changes) -> Build {
        let pool = self.pool.get_or_insert_with(|| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
            builder.stack_size(self.stack_bytes).build().expect("the system can start threads")
        });
        pool.install(|| self.content.build(&self.folders, changes))
    }
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler").field("folders", &self.folders).finish_non_exhaustive()
    }
}
