//! What is fixed for the life of one compiler.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fwc_runtime::Platform;

use super::MemoryCache;
use super::progress::Listen;
use crate::source::{Disk, Sources};

pub struct Options {
    /// A later folder may patch an earlier one.
    pub folders: Vec<PathBuf>,
    pub sources: Arc<dyn Sources>,
    pub platform: Option<Platform>,
    pub cache_folder: Option<PathBuf>,
    /// Used when there is no `cache_folder`.
    pub memory_cache: Option<MemoryCache>,
    pub on_progress: Option<Box<Listen>>,
    /// Set from any thread to cut the build under way short. It must stay set until that build returns.
    pub cancel: Arc<AtomicBool>,
}

impl Options {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self {
            folders,
            sources: Arc::new(Disk),
            platform: None,
            cache_folder: None,
            memory_cache: None,
            on_progress: None,
            cancel: Arc::default(),
        }
    }
}
