//! The folder where compiled shaders and assets wait for the next build.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use fwc_compiler::Compiler;

/// Hidden, so that it is never taken for content.
const NAME: &str = ".fwc-cache";
const MAX_BYTES: u64 = 2 << 30;

#[derive(clap::Args)]
pub struct CacheOptions {
    /// Where to keep compiled shaders and assets between builds [default: .fwc-cache beside the bundle]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, conflicts_with = "cache_dir")]
    no_cache: bool,
}

pub struct Cache(Option<PathBuf>);

impl CacheOptions {
    pub fn beside(&self, bundle: &Path) -> Cache {
        if self.no_cache {
            return Cache(None);
        }
        Cache(Some(self.cache_dir.clone().unwrap_or_else(|| bundle.with_file_name(NAME))))
    }
}

impl Cache {
    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn attach(&self, compiler: Compiler) -> Compiler {
        match &self.0 {
            Some(folder) => compiler.cache(folder),
            None => compiler,
        }
    }

    /// Drops the oldest entries of a cache that has grown too big. Files that are not entries are left alone.
    pub fn trim(&self) {
        let Some(Ok(files)) = self.folder().map(fs::read_dir) else { return };
        let mut entries = Vec::new();
        for file in files.flatten() {
            if file.path().extension().is_some_and(|extension| extension == "fwc-cache")
                && let Ok(metadata) = file.metadata()
            {
                entries.push((file.path(), metadata));
            }
        }
        entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (path, metadata) in entries {
            bytes += metadata.len();
            if bytes > MAX_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }
}
