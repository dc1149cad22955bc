//! What is fixed for the life of one compiler.

use std::path::PathBuf;
use std::sync::Arc;

use fwc_runtime::Platform;

use super::progress::Listen;
use crate::source::{Disk, Sources};

pub struct Options {
    /// A later folder may patch an earlier one.
    pub folders: Vec<PathBuf>,
    pub sources: Arc<dyn Sources>,
    pub platform: Option<Platform>,
    pub cache_folder: Option<PathBuf>,
    pub on_progress: Option<Box<Listen>>,
}

impl Options {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, sources: Arc::new(Disk), platform: None, cache_folder: None, on_progress: None }
    }
}
