//! Finding the content folders in a workspace.
//!
//! A folder is one for certain if it has an `fwc.ron`, or holds content and is named `content` or is directly in `mods`.
//! Other content belongs to the highest folder around it that holds nothing foreign. Sheets, translations and the
//! rows of a game's own tables look like any other program's files, so they count only in such a place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use fwc_compiler::analysis::{Look, is_workbook, look_at};

/// The start of a file is enough to tell what it is.
const MAX_READ_BYTES: u64 = 256 << 10;
/// Programs and their dependencies, which are never content and may be vast.
const FOREIGN_NAMES: &[&str] = &["Cargo.toml", "package.json", "target", "node_modules"];

type OpenFiles<'a> = BTreeMap<&'a Path, &'a str>;

/// The content folders of one game.
pub struct Stack {
    pub folders: Vec<PathBuf>,
    /// Whether it is checked only while one of its own files is open. That suits a mod, unless it is all workbooks.
    pub is_on_demand: bool,
}

struct Found {
    path: PathBuf,
    is_mod: bool,
    is_certain: bool,
    has_text_files: bool,
}

/// What is in a folder, at any depth.
#[derive(Default)]
struct Survey {
    found: Vec<Found>,
    /// Whether there is anything foreign outside those folders.
    is_foreign: bool,
    /// What the files outside those folders look like.
    loose: BTreeSet<Look>,
    /// Whether any of those files is not a workbook.
    has_text_files: bool,
}

/// One search, from one folder down.
struct Surveyor<'a> {
    start: &'a Path,
    open: &'a OpenFiles<'a>,
    /// Whether a folder named `mods` may also be one that holds whole games.
    doubts_mods: bool,
    /// The real paths of folders, since links may lead in circles.
    visited: BTreeSet<PathBuf>,
}

/// Each base folder alone, and then each mod after the base that is nearest to it.
pub fn games(roots: &[PathBuf], open: &OpenFiles) -> Vec<Stack> {
    let is_outside = |path: &&&Path| !roots.iter().any(|root| path.starts_with(root));
    let strays =
        open.keys().filter(is_outside).filter(|path| may_be_content(path, open)).filter_map(|path| path.parent());
    let starts: BTreeSet<_> = roots.iter().map(PathBuf::as_path).chain(strays).map(enclosing).collect();
    let outermost = starts.iter().filter(|start| !start.ancestors().skip(1).any(|above| starts.contains(above)));
    let search = |doubts_mods: bool| -> Vec<Found> {
        let from = |start: &&Path| Surveyor { start, open, doubts_mods, visited: BTreeSet::new() }.survey(start).found;
        outermost.clone().flat_map(from).collect()
    };
    let mut found = search(false);
    // With no base, the game itself may be in a folder named `mods`.
    if !found.is_empty() && found.iter().all(|found| found.is_mod) {
        found = search(true);
    }
    let (mods, bases): (Vec<_>, Vec<_>) = found.into_iter().partition(|found| found.is_mod);

    let with_base = |found: &Found| {
        let shared = |base: &&Found| base.path.iter().zip(&found.path).take_while(|(a, b)| a == b).count();
        let base = bases.iter().rev().max_by_key(|base| (shared(base), std::cmp::Reverse(base.path.iter().count())));
        let folders = base.into_iter().chain([found]).map(|found| found.path.clone()).collect();
        Stack { folders, is_on_demand: base.is_some() && found.has_text_files }
    };
    bases
        .iter()
        .map(|base| Stack { folders: vec![base.path.clone()], is_on_demand: false })
        .chain(mods.iter().map(with_base))
        .collect()
}

pub fn is_settings(path: &Path) -> bool {
    is_named(path, "fwc.ron")
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn looks_like_content(path: &Path, open: &OpenFiles) -> bool {
    look(path, open).is_some_and(|look| matches!(look, Look::Content | Look::Patches))
}

/// Whether it looks like content, or is where a file of its sort would count as that.
pub fn may_be_content(path: &Path, open: &OpenFiles) -> bool {
    let is_under = |name: &str| path.ancestors().skip(1).any(|above| is_named(above, name));
    match look(path, open) {
        None => false,
        Some(Look::Content | Look::Patches) => true,
        Some(Look::Foreign) => is_under("mods"),
        Some(Look::Sheet | Look::Translations) => is_under("mods") || is_under("content"),
    }
}

/// The content folder that a folder is part of, or else the folder itself. The search ends at the top of a project.
fn enclosing(folder: &Path) -> &Path {
    for above in folder.ancestors() {
        if above.join("fwc.ron").is_file() {
            return above;
        }
        if FOREIGN_NAMES.iter().chain(&[".git"]).any(|name| above.join(name).exists()) {
            break;
        }
        if is_named(above, "content") {
            return above;
        }
    }
    folder
}

fn look(path: &Path, open: &OpenFiles) -> Option<Look> {
    let look = look_at(path, || {
        let mut bytes = Vec::new();
        if let Some(text) = open.get(path) {
            bytes.extend(text.as_bytes());
        } else if path.is_file() {
            // The build reports a file that cannot be read.
            _ = File::open(path).and_then(|file| file.take(MAX_READ_BYTES).read_to_end(&mut bytes));
        }
        bytes
    });
    // A game's first file is empty, or has a mistake in it.
    let is_ron = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let is_in_content = path.parent().is_some_and(|folder| is_named(folder, "content"));
    if is_ron && is_in_content && look != Some(Look::Patches) { Some(Look::Content) } else { look }
}

impl Surveyor<'_> {
    fn survey(&mut self, folder: &Path) -> Survey {
        let (mut all, open) = (Survey::default(), self.open);
        if folder.canonicalize().is_ok_and(|real| !self.visited.insert(real)) {
            return all;
        }
        let saved = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let unsaved = open.keys().filter_map(|path| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_owned()));
        let names: BTreeSet<_> =
            saved.chain(unsaved).filter(|name| !name.as_encoded_bytes().starts_with(b".")).collect();

        let (mut has_settings, mut has_files, mut has_patches) = (false, false, false);
        for name in names {
            let path = folder.join(&name);
            if FOREIGN_NAMES.iter().any(|foreign| name == *foreign) {
                all.is_foreign = true;
            } else if is_settings(&path) {
                has_settings = true;
            } else if path.is_dir() || !path.exists() && !open.contains_key(path.as_path()) {
                let inner = self.survey(&path);
                all.is_foreign |= inner.is_foreign;
                all.has_text_files |= inner.has_text_files;
                all.found.extend(inner.found);
                all.loose.extend(inner.loose);
            } else if let Some(look) = look(&path, open) {
                all.is_foreign |= look == Look::Foreign;
                all.has_text_files |= !is_workbook(&path);
                all.loose.insert(look);
                has_files |= matches!(look, Look::Content | Look::Patches);
                has_patches |= look == Look::Patches;
            }
        }

        let is_in_mods = self.is_in_mods(folder);
        let has_own_content = has_files || all.found.iter().any(|found| !found.is_certain);
        // What lies beside a folder named `content` is the rest of a project, such as a mod's manifest.
        let is_project = all.found.iter().any(|found| found.path == folder.join("content"));
        let has_likely_content = !is_project && all.loose.iter().any(|look| is_in_mods || *look != Look::Foreign);
        let is_certain =
            has_settings || (has_own_content || has_likely_content) && (is_in_mods || is_named(folder, "content"));
        let is_alike = |found: &Found| !found.is_certain && found.is_mod == all.found[0].is_mod;
        if is_certain || has_files || has_own_content && !all.is_foreign && all.found.iter().all(is_alike) {
            let uncertain = || all.found.iter().filter(|found| !found.is_certain);
            let only_translates = !has_own_content && all.loose.iter().eq([&Look::Translations]);
            let is_mod = is_in_mods || has_patches || only_translates || uncertain().any(|found| found.is_mod);
            let has_text_files = all.has_text_files || uncertain().any(|found| found.has_text_files);
            // A build of this folder reads all that is in it. A loose file must not take in a whole project, though.
            all.found.retain(|found| found.is_certain && (found.is_mod || !is_certain));
            if is_certain || all.found.is_empty() {
                all.found.insert(0, Found { path: folder.into(), is_mod, is_certain, has_text_files });
                return Survey { found: all.found, ..Survey::default() };
            }
        }
        all
    }

    /// Whether it is directly in `mods`, or is the `content` of a folder that is.
    fn is_in_mods(&self, folder: &Path) -> bool {
        let levels = if is_named(folder, "content") { 2 } else { 1 };
        folder.ancestors().take(levels).any(|own| {
            let Some(mods) = own.parent().filter(|above| is_named(above, "mods")) else { return false };
            if mods.starts_with(self.start) {
                !self.doubts_mods || !own.join("mods").is_dir()
            } else {
                !self.doubts_mods && !self.start.join("mods").is_dir()
            }
        })
    }
}
