//! Which files a content folder holds.
//!
//! The walk stays out of excluded folders, which may be vast or broken. An asset may still be in one, so such a folder
//! is listed when a definition first names a file in it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Sources, Walk};

/// Where a change would affect a build. Each path starts with its content folder as that was given.
#[derive(Debug, Clone, Default)]
pub struct Places {
    /// Every folder that was listed.
    pub folders: BTreeSet<PathBuf>,
    /// The symbolic links in them.
    pub links: BTreeSet<PathBuf>,
}

#[derive(Debug, Default)]
pub struct Listing {
    root: PathBuf,
    walked: Index,
    /// By the [`folded`] name of the folder that was asked for. `None` when the walk skips nothing.
    on_demand: Option<Mutex<BTreeMap<String, Arc<Index>>>>,
}

#[derive(Debug, Default)]
struct Index {
    /// With its files sorted.
    walk: Walk,
    /// The position of each file whose name is not ASCII, by its composed name.
    accented: HashMap<String, usize>,
}

impl Index {
    fn new(mut walk: Walk) -> Self {
        walk.files.sort_unstable();
        let accented = walk.files.iter().enumerate().filter(|(_, name)| !name.as_os_str().is_ascii());
        let accented = accented.map(|(position, name)| (composed(name), position)).collect();
        Self { walk, accented }
    }

    fn find(&self, name: &Path) -> Option<PathBuf> {
        let files = &self.walk.files;
        let exact = files.binary_search_by(|file| file.as_path().cmp(name)).ok();
        Some(files[exact.or_else(|| self.accented.get(&composed(name)).copied())?].clone())
    }
}

impl Listing {
    /// Lists all but the folders that `is_skipped` picks.
    pub fn new(root: &Path, sources: &dyn Sources, is_skipped: Option<&dyn Fn(&Path) -> bool>) -> io::Result<Self> {
        let walk = sources.walk(root, is_skipped.unwrap_or(&|_| false))?;
        Ok(Self { root: root.to_owned(), walked: Index::new(walk), on_demand: is_skipped.map(|_| Mutex::default()) })
    }

    /// Paths are relative to the content folder.
    pub fn walk(&self) -> &Walk {
        &self.walked.walk
    }

    /// A file's name as it is stored. Letter case must match, but an accent may be one character or two: macOS and
    /// some archivers store names in one form, and keyboards type the other.
    pub fn find(&self, name: &Path, sources: &dyn Sources) -> Option<PathBuf> {
        self.walked.find(name).or_else(|| self.list_beside(name, sources)?.find(name))
    }

    /// The files that a `name` which was not found may have meant.
    pub fn candidates(&self, name: &Path, sources: &dyn Sources) -> Vec<PathBuf> {
        let mut files = self.walk().files.clone();
        if let Some(beside) = self.list_beside(name, sources) {
            files.extend_from_slice(&beside.walk.files);
        }
        files
    }

    fn list_beside(&self, name: &Path, sources: &dyn Sources) -> Option<Arc<Index>> {
        self.list_on_demand(&folded(name.parent()?), sources)
    }

    fn list_on_demand(&self, folder: &str, sources: &dyn Sources) -> Option<Arc<Index>> {
        let mut listed = self.listed_on_demand()?;
        let index = listed.entry(folder.into()).or_insert_with(|| {
            let is_off_the_way = |other: &Path| !Path::new(folder).starts_with(folded(other));
            Arc::new(Index::new(sources.walk(&self.root, &is_off_the_way).unwrap_or_default()))
        });
        Some(index.clone())
    }

    fn listed_on_demand(&self) -> Option<MutexGuard<'_, BTreeMap<String, Arc<Index>>>> {
        Some(self.on_demand.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Lists again what `old` listed on demand, and says whether both hold the same files.
    pub fn take_over_from(&self, old: &Self, sources: &dyn Sources) -> bool {
        let mut is_same = self.walk().files == old.walk().files;
        for (folder, old) in old.listed_on_demand().iter().flat_map(|listed| listed.iter()) {
            is_same &= self.list_on_demand(folder, sources).is_some_and(|new| new.walk.files == old.walk.files);
        }
        is_same
    }

    pub fn add_places(&self, places: &mut Places) {
        let on_demand = self.listed_on_demand();
        let on_demand = on_demand.iter().flat_map(|listed| listed.values()).map(|index| &index.walk);
        for walk in on_demand.chain([self.walk()]) {
            places.folders.extend(walk.folders.iter().map(|name| self.root.join(name)));
            places.links.extend(walk.links.iter().map(|name| self.root.join(name)));
        }
    }
}

/// With `/` between its parts, and each accented letter as one character.
pub fn composed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").nfc().collect()
}

/// As [`composed`], in lower case.
pub fn folded(path: &Path) -> String {
    composed(path).to_lowercase()
}
