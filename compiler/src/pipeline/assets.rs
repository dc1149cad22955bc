//! Files that definitions name. They are found in the folders' listings and never by asking the
//! system, so a path that builds on one machine builds on all.

use std::path::{Component, Path, PathBuf};

use twox_hash::XxHash3_128;

use super::Context;
use crate::diagnostics::{codes, suggest};
use crate::source::file::report_unreadable;
use crate::tree::Place;

/// The bytes of a file in a content folder.
pub struct Asset {
    /// Starts with its content folder.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Context<'_> {
    /// Reads the file that the text at `at` names, relative to the source file that wrote it.
    pub fn read_asset(&mut self, relative: &str, at: Place) -> Option<Asset> {
        self.read_asset_beside(&self.pass.database.files[at.span().file()].path, relative, at)
    }

    /// Reads a file that another names, such as a model's buffer. Mistakes are reported at `at`.
    pub fn read_asset_beside(&mut self, other: &Path, relative: &str, at: Place) -> Option<Asset> {
        let pass = self.pass;
        let beside = other.parent().unwrap_or(other);
        // Authors on Windows type backslashes.
        let wanted = normalise(&beside.join(relative.replace('\\', "/")));
        let inside = pass
            .database
            .files
            .folders
            .iter()
            .find_map(|folder| Some((folder, wanted.strip_prefix(normalise(&folder.path)).ok()?)));
        let is_absolute = relative.starts_with(['/', '\\']) || relative.chars().nth(1) == Some(':');
        let Some((folder, name)) = inside.filter(|(_, name)| !is_absolute && !name.starts_with("..")) else {
            self.error(codes::ASSET_OUTSIDE, at, format!("{relative:?} is outside the content folders"))
                .help("copy the file in, and give its path relative to the file that names it");
            return None;
        };

        let path = folder.path.join(name);
        if folder.listing.binary_search_by(|listed| listed.as_path().cmp(name)).is_err() {
            let from = normalise(beside);
            let from = from.strip_prefix(normalise(&folder.path)).unwrap_or(Path::new(""));
            let known: Vec<_> = folder.listing.iter().map(|listed| relative_to(listed, from)).collect();
            let name = relative_to(name, from);
            let same_file_name = |known: &&String| known.rsplit('/').next() == name.rsplit('/').next();
            if let Some(real) = known.iter().find(|known| known.to_lowercase() == name.to_lowercase()) {
                self.error(
                    codes::ASSET_CASE,
                    at,
                    format!("{relative:?} differs in letter case from the file {real:?}"),
                )
                .help("it would not be found on Linux or on consoles");
            } else {
                let nearest = known
                    .iter()
                    .find(same_file_name)
                    .map(String::as_str)
                    .or_else(|| suggest::nearest(&name, known.iter().map(String::as_str)));
                let finding = self.error(codes::MISSING_ASSET, at, format!("there is no file {relative:?}"));
                finding.help(format!("looked for {}", path.display())).label =
                    nearest.map(|nearest| format!("did you mean {nearest:?}?"));
            }
            self.reads.assets.push((path, None));
            return None;
        }
        let max_bytes = self.limits().file_bytes;
        let bytes = pass.options.sources.read(&path, max_bytes);
        self.reads.assets.push((path.clone(), bytes.as_deref().ok().map(XxHash3_128::oneshot)));
        let bytes = bytes.map_err(|error| {
            report_unreadable(&error, &format!("{relative:?}"), at.span(), max_bytes, &mut self.findings)
        });
        Some(Asset { path, bytes: bytes.ok()? })
    }
}

/// Removes `.` and `..` without looking at the disk.
fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

/// `path` as an author in the folder `from` would write it.
fn relative_to(path: &Path, from: &Path) -> String {
    let common = path.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(common).map(|_| "..".into());
    up.chain(path.iter().skip(common).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}
