//! A content folder: its settings, and which of its files are content.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_schemas::Settings;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;

use super::Sources;
use super::file::{self, Syntax};
use crate::diagnostics::{Findings, codes, suggest};
use crate::kinds::{self, BUILT_IN, Registry};
use crate::shape::Conformer;
use crate::tables::{self, Subject};
use crate::tree::{FileId, Node, Place, Span};

pub const SETTINGS_FILE: &str = "fwc.ron";

#[derive(Debug, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// Every file, assets included, relative to `path` and sorted.
    pub listing: Vec<PathBuf>,
    pub settings: Settings,
    /// The settings file and the schemas that declare tables, with their text.
    pub setup_files: Vec<(FileId, Arc<str>)>,
    /// Those schemas that could be parsed.
    pub schemas: Vec<(Arc<str>, Node)>,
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
        let schemas: Vec<_> = folder.included().filter(|name| is_schema(name)).map(|name| path.join(name)).collect();
        for path in schemas {
            folder.read_schema(&sources.read(&path, folder.settings.limits.file_bytes), register(&path));
        }
        folder
    }

    fn included(&self) -> impl Iterator<Item = &PathBuf> {
        self.listing
            .iter()
            .filter(|name| self.excluded.is_empty() || !name.ancestors().any(|part| self.excluded.is_match(part)))
    }

    /// The content files. Assets, and editors' backups such as `a.ron~` and `a.ron.bak`, have other endings.
    pub fn content(
        &mut self,
        registry: &Registry,
        register: &mut impl FnMut(&Path) -> FileId,
    ) -> Vec<(FileId, Syntax)> {
        let (mut content, mut findings) = (Vec::new(), Findings::default());
        for name in self.included() {
            let mut id = || register(&self.path.join(name));
            if ends_in(name, "ron") && !is_settings(name) {
                content.push((id(), Syntax::Ron));
            } else if ends_in(name, "json") && !is_schema(name) {
                content.push((id(), Syntax::Json));
            } else if ends_in(name, "csv") || ends_in(name, "tsv") {
                content.extend(
                    table_of(name, registry, &mut id, &mut findings).map(|table| (id(), Syntax::Csv { table })),
                );
            }
        }
        self.findings.extend(&findings);
        content
    }

    fn read_schema(&mut self, bytes: &io::Result<Vec<u8>>, file: FileId) {
        if bytes.as_ref().is_ok_and(|bytes| !tables::may_declare(&encoding_rs::UTF_8.decode(bytes).0)) {
            return;
        }
        let (text, tree) =
            file::parse(bytes, file, Syntax::Json, self.settings.limits.file_bytes, &BUILT_IN, &mut self.findings);
        self.schemas.extend(tree.map(|tree| (text.clone(), tree)));
        self.setup_files.push((file, text));
    }

    fn read_settings(&mut self, bytes: &io::Result<Vec<u8>>, file: FileId, max_bytes: usize) {
        let findings = &mut self.findings;
        let (text, tree) = file::parse(bytes, file, Syntax::Ron, max_bytes, &BUILT_IN, findings);
        self.setup_files.push((file, text));
        let Some(mut tree) = tree else { return };
        let mut conformer = Conformer { shapes: &BUILT_IN.shapes, json: false, findings, references: &mut Vec::new() };
        conformer.definition(&mut tree, BUILT_IN.settings_shape, "the file", SETTINGS_FILE);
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

fn ends_in(name: &Path, ending: &str) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

fn is_schema(name: &Path) -> bool {
    ends_in(name, "json") && name.file_stem().is_some_and(|stem| ends_in(stem.as_ref(), "schema"))
}

/// The declaration that a CSV file holds rows of: `vehicles.csv` and `Vehicles.dlc.csv` are `vehicles`.
fn table_of(
    name: &Path,
    registry: &Registry,
    id: &mut impl FnMut() -> FileId,
    findings: &mut Findings,
) -> Option<usize> {
    let stem = name.file_prefix()?.to_string_lossy();
    // Excel's lock on an open file.
    if stem.starts_with("~$") {
        return None;
    }
    let tables =
        || registry.declarations.iter().enumerate().filter(|(_, declaration)| declaration.subject == Subject::Table);
    let table = tables().find(|(_, table)| tables::csv::plain(&table.name.text) == tables::csv::plain(&stem));
    if let (None, Some(nearest)) = (table, suggest::nearest(&stem, tables().map(|(_, table)| table.name.text.as_str())))
    {
        let finding = findings.warning(
            tables::CSV_NOT_READ,
            Span::whole_file(id()),
            format!("this file is not read, because no table is named {stem:?}"),
        );
        finding.help(format!("name it {nearest}.csv or {nearest}.anything.csv, or list it under `exclude` in fwc.ron"));
    }
    table.map(|(index, _)| index)
}
