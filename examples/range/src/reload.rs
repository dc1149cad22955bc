//! Notices when `fwc watch` has written the bundle again.

use std::path::PathBuf;
use std::time::SystemTime;

use fwc_runtime::Bundle;

use crate::Result;

pub struct BundleFile {
    path: PathBuf,
    opened: Option<SystemTime>,
}

impl BundleFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, opened: None }
    }

    /// fwc renames a finished bundle into place, so it is never seen half written.
    pub fn open(&mut self) -> Result<Bundle> {
        self.opened = self.modified();
        let bytes = std::fs::read(&self.path).map_err(|error| format!("{}: {error}", self.path.display()))?;
        Ok(Bundle::open(bytes)?)
    }

    pub fn has_changed(&self) -> bool {
        self.modified() != self.opened
    }

    fn modified(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }
}
