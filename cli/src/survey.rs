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
    fn of(name: &Path) -> Self {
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
        (!inside.iter().any(is_hidden)).then(|| self.name.join(inside))
    }
}

/// What a walk through the content folders finds.
#[derive(Default)]
pub struct Survey {
    pub places: Vec<Place>,
    /// Every folder that the compiler lists, by the compiler's name for it.
    pub folders: Vec<PathBuf>,
}

impl Survey {
    /// What cannot be read is passed over, for the compiler to report.
    pub fn of(roots: &[PathBuf]) -> Self {
        let mut survey = Self::default();
        // Each path goes with the links' targets that led to it, so that a loop of links ends.
        let mut pending: Vec<_> = roots.iter().map(|root| (root.clone(), true, Vec::new())).collect();
        while let Some((path, is_place, mut route)) = pending.pop() {
            if is_place {
                let place = survey.places.push_mut(Place::of(&path));
                match &place.target {
                    Some(Target { path, folder: Some(_) }) if !route.contains(path) => route.push(path.clone()),
                    _ => continue,
                }
            }
            for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
                if let Ok(kind) = entry.file_type()
                    && (kind.is_dir() || kind.is_symlink())
                    && !is_hidden(&entry.file_name())
                {
                    pending.push((entry.path(), kind.is_symlink(), route.clone()));
                }
            }
            survey.folders.push(path);
        }
        survey.folders.sort();
        survey.folders.dedup();
        survey
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
