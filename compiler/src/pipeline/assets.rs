//! Files that definitions name. They are found in the folders' listings and never by asking the
//! system, so a path that builds on one machine builds on all.

use std::path::{Path, PathBuf};

use twox_hash::XxHash3_128;

use super::Context;
use crate::diagnostics::{codes, suggest};
use crate::source::file::report_unreadable;
use crate::source::folder::{Folder, absolute};
use crate::source::listing::folded;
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
        let beside = absolute(other.parent().unwrap_or(other));
        // Authors on Windows type backslashes.
        let wanted = absolute(&beside.join(relative.replace('\\', "/")));
        let is_absolute = relative.starts_with(['/', '\\']) || relative.chars().nth(1) == Some(':');
        // The innermost, where one content folder is inside another.
        let folders = pass.database.files.folders.iter();
        let inside = folders.filter_map(|folder| Some((folder, wanted.strip_prefix(&folder.absolute).ok()?)));
        let Some((folder, name)) = inside.min_by_key(|(_, name)| name.iter().count()).filter(|_| !is_absolute) else {
            self.error(codes::ASSET_OUTSIDE, at, format!("{relative:?} is outside the content folders"))
                .help("copy the file in, and give its path relative to the file that names it");
            return None;
        };
        let Some(found) = folder.listing.find(name, &*pass.options.sources) else {
            self.report_missing(folder, name, &beside, relative, at);
            return None;
        };
        let path = folder.path.join(found);
        let max_bytes = self.limits().file_bytes;
        let bytes = pass.options.sources.read(&path, max_bytes);
        self.reads.assets.push((path.clone(), bytes.as_deref().ok().map(XxHash3_128::oneshot)));
        let bytes = bytes.map_err(|error| {
            report_unreadable(&error, &format!("{relative:?}"), at.span(), max_bytes, &mut self.findings)
        });
        Some(Asset { path, bytes: bytes.ok()? })
    }

    /// `name` is within `folder`, and the author wrote it as `relative` in the absolute folder `beside`.
    fn report_missing(&mut self, folder: &Folder, name: &Path, beside: &Path, relative: &str, at: Place) {
        let as_written = |name: &Path| relative_to(&folder.absolute.join(name), beside);
        let files = folder.listing.candidates(name, &*self.pass.options.sources);
        let path = folder.path.join(name);
        let wanted = folded(name);
        if let Some(real) = files.iter().find(|file| folded(file) == wanted) {
            let message = format!("{relative:?} differs in letter case from the file {:?}", as_written(real));
            self.error(codes::ASSET_CASE, at, message).help("it would not be found on Linux or on consoles");
        } else {
            let known: Vec<_> = files.iter().map(|file| as_written(file)).collect();
            let nearest = match files.iter().position(|file| file.file_name() == name.file_name()) {
                Some(elsewhere) => Some(known[elsewhere].as_str()),
                None => suggest::nearest(&as_written(name), known.iter().map(String::as_str)),
            };
            let finding = self.error(codes::MISSING_ASSET, at, format!("there is no file {relative:?}"));
            finding.help(format!("looked for {}", path.display()));
            finding.label = nearest.map(|nearest| format!("did you mean {nearest:?}?"));
        }
        self.reads.assets.push((path, None));
    }
}

/// `path` as an author in the folder `from` would write it.
pub fn relative_to(path: &Path, from: &Path) -> String {
    let common = path.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(common).map(|_| "..".into());
    up.chain(path.iter().skip(common).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}
