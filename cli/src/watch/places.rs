//! Where on disk the content really is.

use std::fs;
use std::path::{Path, PathBuf};

/// A content folder, or a symbolic link somewhere inside one.
#[derive(Debug, PartialEq)]
pub struct Place {
    /// As the compiler names it.
    pub name: PathBuf,
    /// `None` while it leads nowhere.
    pub target: Option<Target>,
}

#[derive(Debug, PartialEq)]
pub struct Target {
    /// With every link resolved.
    pub path: PathBuf,
    /// Tells a folder from another that takes its place. `None` for a file.
    pub folder: Option<Identity>,
}

#[cfg(unix)]
type Identity = u64;
#[cfg(not(unix))]
type Identity = Option<std::time::SystemTime>;

fn identity(metadata: &fs::Metadata) -> Identity {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::ino(metadata);
    #[cfg(not(unix))]
    return metadata.created().ok();
}

impl Place {
    pub fn of(name: &Path) -> Self {
        let target = name.canonicalize().ok().and_then(|path| {
            let metadata = fs::metadata(&path).ok()?;
            Some(Target { path, folder: metadata.is_dir().then(|| identity(&metadata)) })
        });
        Self { name: name.to_owned(), target }
    }

    /// Whether the name now leads somewhere else. No event says so when, for one, a folder above it is swapped.
    pub fn has_moved(&self) -> bool {
        *self != Self::of(&self.name)
    }

    /// The compiler's name for `real`, if that is here and is not hidden.
    pub fn name_of(&self, real: &Path) -> Option<PathBuf> {
        let inside = real.strip_prefix(&self.target.as_ref()?.path).ok()?;
        if inside.iter().any(is_hidden) {
            return None;
        }
        // Joining an empty path would add a `/`.
        Some(self.name.components().chain(inside.components()).collect())
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
