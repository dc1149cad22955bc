//! Finding the content folders in a workspace.
//!
//! A folder is one for certain if it has an `fwc.ron`, or holds content and is named `content` or is directly in `mods`.
//! Other content belongs to the highest folder around it that holds nothing foreign.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use fwc_compiler::analysis::{Look, look_at};

/// The start of a file is enough to tell what it is.
const MAX_READ_BYTES: u64 = 256 << 10;
/// Programs and their dependencies, which are never content and may be vast.
const FOREIGN_NAMES: &[&str] = &["Cargo.toml", "package.json", "target", "node_modules"];

type OpenFiles<'a> = BTreeMap<&'a Path, &'a str>;

struct Found {
    path: PathBuf,
    is_mod: bool,
    is_certain: bool,
}

/// What is in a folder, at any depth.
#[derive(Default)]
struct Survey {
    found: Vec<Found>,
    /// Whether there is anything foreign outside those folders.
    is_foreign: bool,
}

/// Each base folder alone, and then each mod after the base that is nearest to it.
pub fn games(roots: &[PathBuf], open: &OpenFiles) -> Vec<Vec<PathBuf>> {
    let is_outside = |path: &&&Path| !roots.iter().any(|root| path.starts_with(root));
    let strays =
        open.keys().filter(is_outside).filter(|path| looks_like_content(path, open)).filter_map(|path| path.parent());
    let starts: BTreeSet<_> = roots.iter().map(PathBuf::as_path).chain(strays).map(enclosing).collect();
    let outermost = starts.iter().filter(|start| !start.ancestors().skip(1).any(|above| starts.contains(above)));
    let found = outermost.flat_map(|start| survey(start, open, &mut BTreeSet::new()).found);
    let (mods, bases): (Vec<_>, Vec<_>) = found.partition(|found| found.is_mod);

    let with_base = |found: &Found| {
        let shared = |base: &&Found| base.path.iter().zip(&found.path).take_while(|(a, b)| a == b).count();
        let base = bases.iter().rev().max_by_key(|base| (shared(base), std::cmp::Reverse(base.path.iter().count())));
        base.into_iter().chain([found]).map(|found| found.path.clone()).collect()
    };
    bases.iter().map(|base| vec![base.path.clone()]).chain(mods.iter().map(with_base)).collect()
}

pub fn is_settings(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("fwc.ron"))
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn looks_like_content(path: &Path, open: &OpenFiles) -> bool {
    look(path, open).is_some_and(|look| look != Look::Foreign)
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

/// `visited` has the real paths of folders, since links may lead in circles.
fn survey(folder: &Path, open: &OpenFiles, visited: &mut BTreeSet<PathBuf>) -> Survey {
    let mut all = Survey::default();
    if folder.canonicalize().is_ok_and(|real| !visited.insert(real)) {
        return all;
    }
    let saved = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let unsaved = open.keys().filter_map(|path| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_owned()));
    let names: BTreeSet<_> = saved.chain(unsaved).filter(|name| !name.as_encoded_bytes().starts_with(b".")).collect();

    let (mut has_settings, mut has_files, mut has_patches) = (false, false, false);
    for name in names {
        let path = folder.join(&name);
        if FOREIGN_NAMES.iter().any(|foreign| name == *foreign) {
            all.is_foreign = true;
        } else if is_settings(&path) {
            has_settings = true;
        } else if path.is_dir() || !path.exists() && !open.contains_key(path.as_path()) {
            let inner = survey(&path, open, visited);
            all.is_foreign |= inner.is_foreign;
            all.found.extend(inner.found);
        } else if let Some(look) = look(&path, open) {
            all.is_foreign |= look == Look::Foreign;
            has_files |= look != Look::Foreign;
            has_patches |= look == Look::Patches;
        }
    }

    let levels = if is_named(folder, "content") { 2 } else { 1 };
    let is_in_mods = folder.ancestors().skip(1).take(levels).any(|above| is_named(above, "mods"));
    let has_own_content = has_files || all.found.iter().any(|found| !found.is_certain);
    let is_certain = has_settings || has_own_content && (is_in_mods || is_named(folder, "content"));
    let is_alike = |found: &Found| !found.is_certain && found.is_mod == all.found[0].is_mod;
    if is_certain || has_files || has_own_content && !all.is_foreign && all.found.iter().all(is_alike) {
        let is_mod = is_in_mods || has_patches || all.found.iter().any(|found| found.is_mod && !found.is_certain);
        // A build of this folder reads all that is in it. A loose file must not take in a whole project, though.
        all.found.retain(|found| found.is_certain && (found.is_mod || !is_certain));
        if is_certain || all.found.is_empty() {
            all.found.insert(0, Found { path: folder.into(), is_mod, is_certain });
            all.is_foreign = false;
        }
    }
    all
}
