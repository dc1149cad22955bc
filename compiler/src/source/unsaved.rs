//! Text that an editor holds, in front of the files that are saved.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Sources, Walk, is_hidden};

pub struct Unsaved {
    saved: Arc<dyn Sources>,
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Unsaved {
    pub fn over(saved: Arc<dyn Sources>) -> Self {
        Self { saved, files: Mutex::default() }
    }

    /// With `None`, the saved file shows again. Returns what was there.
    pub fn replace(&self, path: &Path, bytes: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match bytes {
            Some(bytes) => self.files().insert(path.to_owned(), bytes),
            None => self.files().remove(path),
        }
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sources for Unsaved {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.walk(folder, &|_| false)?.files)
    }

    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let unsaved = self.files().get(path).cloned();
        match unsaved {
            Some(bytes) if bytes.len() > max_bytes => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes),
            None => self.saved.read(path, max_bytes),
        }
    }

    /// A file that was never saved is listed too, even if its folder is not there yet.
    fn walk(&self, folder: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> io::Result<Walk> {
        let is_reached = |name: &&Path| {
            let mut folders = name.ancestors().skip(1).filter(|above| *above != Path::new(""));
            !name.iter().any(is_hidden) && !folders.any(is_skipped)
        };
        let files = self.files();
        let inside: Vec<_> = files.keys().filter_map(|path| path.strip_prefix(folder).ok()).collect();
        let mut walk = match self.saved.walk(folder, is_skipped) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !inside.is_empty() => Walk::default(),
            walk => walk?,
        };
        walk.files.extend(inside.into_iter().filter(is_reached).map(Path::to_owned));
        walk.files.sort_unstable();
        walk.files.dedup();
        Ok(walk)
    }
}
