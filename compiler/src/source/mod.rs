//! Getting files, and reading one file into definitions.

mod disk;
pub mod file;
pub mod folder;
pub mod listing;
mod memory;
pub mod settings;
pub mod sheet;
pub mod unsaved;
pub mod written;

use std::io;
use std::path::{Path, PathBuf};

pub use disk::Disk;
pub use memory::Memory;

/// Where the compiler gets every file from. What it asks for is what the build depends on.
pub trait Sources: Send + Sync {
    /// The files at any depth under `folder`, relative to it and in any order. Files and folders
    /// whose names start with `.` are left out.
    ///
    /// # Errors
    /// The folder, or one inside it, cannot be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The bytes of a listed file. `path` starts with the folder as it was given to `list`.
    ///
    /// # Errors
    /// The file cannot be read, or, as [`io::ErrorKind::FileTooLarge`], has more than `max_bytes`.
    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>>;

    /// As `list`, without entering the folders that `is_skipped` picks. No part of the public API.
    #[doc(hidden)]
    fn walk(&self, folder: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> io::Result<Walk> {
        let mut files = self.list(folder)?;
        files.retain(|name| !name.ancestors().skip(1).any(|above| above != Path::new("") && is_skipped(above)));
        Ok(Walk { files, ..Walk::default() })
    }
}

/// What a walk through a folder found. Paths are relative to that folder, and in any order.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Walk {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    links: Vec<PathBuf>,
    obstacles: Vec<(PathBuf, Obstacle)>,
}

/// Why a walk did not enter what is, or may be, a folder.
#[derive(Debug)]
enum Obstacle {
    Unreadable(io::Error),
    /// A link to a folder that holds it.
    Loop,
    /// A link to nothing.
    Dangling,
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
