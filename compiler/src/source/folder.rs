//! A content folder: its settings, and which of its files are content.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_schemas::Settings;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;

use super::Sources;
use super::file::{self, Syntax};
use crate::diagnostics::{Findings, codes};
use crate::kinds::{self, REGISTRY};
use crate::shape::Conformer;
use crate::tree::{FileId, Place, Span};

pub const SETTINGS_FILE: &str = "fwc.ron";

#[derive(Debug, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// Every file, assets included, relative to `path` and sorted.
    pub listing: Vec<PathBuf>,
    pub settings: Settings,
    pub settings_file: Option<(FileId, Arc<str>)>,
    pub findings: Findings,
    excluded: GlobSet,
}

impl Folder {
    /// `register` gives a path the id that spans use.
    pub fn open(path: &Path, sources: &dyn Sources, register: &mut impl FnMut(&Path) -> FileId) -> Self {
        let mut folder = Self { path: path.to_owned(), ..Self::default() };
        match sources.list(path) {
            Ok(listing) => folder.listing = listing,
            Err(error) => file::report_unreadable(
                &error,
                "this folder",
                Span::whole_file(register(path)),
                0,
                &mut folder.findings,
            ),
        }
        folder.listing.sort_unstable();
        if let Some(name) = folder.listing.iter().find(|name| is_settings(name)) {
            let path = path.join(name);
            let max_bytes = folder.settings.limits.file_bytes;
            folder.read_settings(&sources.read(&path, max_bytes), register(&path), max_bytes);
        }
        folder
    }

    /// The content files, with paths that start with this folder's.
    pub fn content(&self) -> impl Iterator<Item = (PathBuf, Syntax)> {
        self.listing.iter().filter_map(|name| {
            let syntax = syntax(name).filter(|_| !is_settings(name))?;
            let is_excluded = !self.excluded.is_empty() && name.ancestors().any(|part| self.excluded.is_match(part));
            (!is_excluded).then(|| (self.path.join(name), syntax))
        })
    }

    fn read_settings(&mut self, bytes: &io::Result<Vec<u8>>, file: FileId, max_bytes: usize) {
        let findings = &mut self.findings;
        let (text, tree) = file::parse(bytes, file, Syntax::Ron, max_bytes, findings);
        self.settings_file = Some((file, text));
        let Some(mut tree) = tree else { return };
        let mut conformer = Conformer { shapes: &REGISTRY.shapes, json: false, findings, references: &mut Vec::new() };
        conformer.definition(&mut tree, REGISTRY.settings_shape, "the file", SETTINGS_FILE);
        let Ok(settings) = Settings::deserialize(&tree) else { return };

        let at = Place::new(Some(&tree), tree.span);
        let mut excluded = GlobSetBuilder::new();
        for (index, pattern) in settings.exclude.iter().enumerate() {
            let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
            match GlobBuilder::new(pattern).backslash_escape(true).build() {
                Ok(glob) => _ = excluded.add(glob),
                Err(error) => {
                    _ = findings.error(
                        codes::BAD_SETTING,
                        at.field("exclude").index(index),
                        format!("this pattern is malformed: {}", error.kind()),
                    )
                }
            }
        }
        match excluded.build() {
            Ok(excluded) => self.excluded = excluded,
            Err(error) => _ = findings.error(codes::BAD_SETTING, at.field("exclude"), error.to_string()),
        }
        let known = || kinds::codes().map(|code| code.name);
        for (index, name) in settings.allow.iter().enumerate().filter(|(_, name)| !known().any(|known| known == *name))
        {
            let finding = findings.error(
                codes::BAD_SETTING,
                at.field("allow").index(index),
                format!("no diagnostic has the code {name:?}"),
            );
            finding.suggest(name, known()).help("`fwc explain` lists the codes");
        }
        self.settings = settings;
    }
}

fn is_settings(name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case(SETTINGS_FILE)
}

/// `None` for assets, schemas and editors' backups such as `a.ron~` and `a.ron.bak`.
fn syntax(name: &Path) -> Option<Syntax> {
    let ends_in =
        |name: &Path, ending: &str| name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    if ends_in(name, "ron") {
        return Some(Syntax::Ron);
    }
    (ends_in(name, "json") && !ends_in(name.file_stem()?.as_ref(), "schema")).then_some(Syntax::Json)
}
