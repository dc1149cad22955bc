//! Getting files, and reading one file into definitions.

mod disk;
pub mod file;
pub mod folder;
mod memory;
pub mod settings;
pub mod sheet;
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
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
