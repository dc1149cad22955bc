//! Creates several files, all or none, and never replaces one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::Outcome;
use crate::out_file::unwritten;

/// Dropping it before [`commit`](Self::commit) has succeeded removes all that it made.
#[derive(Default)]
pub struct NewFiles {
    /// Each is written in full under a hidden name, and waits for its own.
    staged: Vec<(TempPath, PathBuf)>,
    files: Vec<PathBuf>,
    /// The outermost first.
    folders: Vec<PathBuf>,
}

impl NewFiles {
    pub fn stage(&mut self, path: &Path, text: &str) -> Outcome {
        let staged = self.write_hidden(path, text).map_err(|error| unwritten(path, error))?;
        self.staged.push((staged, path.to_owned()));
        Ok(())
    }

    fn write_hidden(&mut self, path: &Path, text: &str) -> io::Result<TempPath> {
        let folder = path.parent().unwrap_or(path);
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        self.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)?;
        // Made as any new file is, since a temporary file's own mode would be private.
        let mut file = tempfile::Builder::new().prefix(".fwc-").make_in(folder, |path| File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_data()?;
        Ok(file.into_temp_path())
    }

    pub fn commit(mut self) -> Outcome {
        while let Some((staged, path)) = self.staged.pop() {
            staged.persist_noclobber(&path).map_err(|error| unwritten(&path, error.error))?;
            self.files.push(path);
        }
        self.files.clear();
        self.folders.clear();
        Ok(())
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        self.staged.clear();
        // The failure that led here is the one to report.
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
