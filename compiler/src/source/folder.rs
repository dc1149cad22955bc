//! A content folder: its settings, and which of its files are content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_schemas::Settings;
use globset::GlobSet;

use super::Sources;
use super::file::{self, Syntax};
use super::settings::{SETTINGS_FILE, SettingsFile, SettingsRules};
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Findings, codes};
use crate::syntax;
use crate::tree::{FileId, Name, Node, Span};

#[derive(Debug, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// Every file, assets included, relative to `path` and sorted.
    pub listing: Vec<PathBuf>,
    pub settings: Settings,
    /// Other names for sheets, each with the kind as the settings spell it.
    pub sheet_names: Vec<(String, Name)>,
    /// The files that hold definitions, in the order of their paths.
    pub content: Vec<(FileId, Syntax)>,
    /// The settings file and the schemas that declare tables, with their text.
    pub setup_files: Vec<(FileId, Arc<SourceText>)>,
    /// Those schemas that could be parsed.
    pub schemas: Vec<(Arc<SourceText>, Node)>,
    pub findings: Findings,
    excluded: GlobSet,
}

/// What a file is to the compiler, going by its name.
enum Role {
    Content(Syntax),
    Schema,
    /// It looks like content, but is not read. With what to do about it.
    Unsupported(&'static str),
    /// An asset, the settings, or an editor's backup such as `a.ron~`.
    Other,
}

impl Folder {
    /// `register` gives a path the id that spans use.
    pub fn open(
        path: &Path,
        sources: &dyn Sources,
        rules: SettingsRules,
        register: &mut impl FnMut(&Path) -> FileId,
    ) -> Self {
        let mut folder = Self { path: path.to_owned(), ..Self::default() };
        match sources.list(path) {
            Ok(listing) => folder.listing = listing,
            Err(error) => {
                file::report_unreadable(
                    &error,
                    "this folder",
                    Span::whole_file(register(path)),
                    0,
                    &mut folder.findings,
                );
            }
        }
        folder.listing.sort_unstable();
        if let Some(name) = folder.listing.iter().find(|name| is_settings(name)) {
            let path = path.join(name);
            folder.read_settings(sources, &path, register(&path), rules);
        }

        let is_included = |name: &&PathBuf| {
            folder.excluded.is_empty() || !name.ancestors().any(|part| folder.excluded.is_match(part))
        };
        let files: Vec<_> =
            folder.listing.iter().filter(is_included).map(|name| (path.join(name), role(name))).collect();
        for (path, role) in files {
            match role {
                Role::Content(syntax) => folder.content.push((register(&path), syntax)),
                Role::Schema => folder.read_schema(sources, &path, register(&path)),
                Role::Unsupported(advice) => {
                    folder.report_unread(register(&path), "fwc does not read this format", advice)
                }
                Role::Other => {}
            }
        }
        folder
    }

    fn read(&mut self, sources: &dyn Sources, path: &Path, file: FileId) -> Option<Vec<u8>> {
        let max_bytes = self.settings.limits.file_bytes;
        let bytes = sources.read(path, max_bytes);
        if let Err(error) = &bytes {
            file::report_unreadable(error, "this file", Span::whole_file(file), max_bytes, &mut self.findings);
            self.setup_files.push((file, Arc::default()));
        }
        bytes.ok()
    }

    fn read_settings(&mut self, sources: &dyn Sources, path: &Path, file: FileId, rules: SettingsRules) {
        let Some(bytes) = self.read(sources, path, file) else { return };
        let read = SettingsFile::read(&bytes, file, rules, &mut self.findings);
        self.setup_files.push((file, read.text));
        self.settings = read.settings;
        self.excluded = read.excluded;
        self.sheet_names = read.sheet_names;
    }

    /// Other schemas, such as the one that `fwc schema` prints, are not parsed at all.
    fn read_schema(&mut self, sources: &dyn Sources, path: &Path, file: FileId) {
        let Some(bytes) = self.read(sources, path, file) else { return };
        let text = syntax::decode(&bytes).0.text;
        if text.contains("\"x-fwc-") {
            let (text, tree) = file::parse(&bytes, file, Syntax::Json, &mut self.findings);
            self.schemas.extend(tree.map(|tree| (text.clone(), tree)));
            self.setup_files.push((file, text));
        } else if text.trim().is_empty() && !is_editor_schema(path) {
            self.report_unread(file, "this schema is empty, so it declares no table", "restore it or delete it");
            self.setup_files.push((file, Arc::default()));
        }
    }

    fn report_unread(&mut self, file: FileId, message: &str, advice: &str) {
        self.findings
            .warning(codes::FILE_NOT_READ, Span::whole_file(file), message)
            .help(format!("{advice}; if it is not content, list it under `exclude` in fwc.ron"));
    }
}

fn is_settings(name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case(SETTINGS_FILE)
}

/// `fwc schema content/ > content/content.schema.json` finds its own output empty.
fn is_editor_schema(path: &Path) -> bool {
    path.file_prefix().is_some_and(|name| name == "content" || name == "fwc")
}

fn role(name: &Path) -> Role {
    let ending = |name: &Path| name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let inner_ending = ending(name.file_stem().unwrap_or_default().as_ref());
    // Office's lock on a file that is open.
    if name.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$")) {
        return Role::Other;
    }
    match (ending(name).as_str(), inner_ending.as_str()) {
        ("ron", _) if is_settings(name) => Role::Other,
        ("ron", _) => Role::Content(Syntax::Ron),
        ("json" | "jsonc", "schema") => Role::Schema,
        ("json" | "jsonc", _) => Role::Content(Syntax::Json),
        ("csv" | "tsv", _) => Role::Content(Syntax::Csv),
        ("xlsx" | "xlsm" | "xls" | "ods", _) => Role::Content(Syntax::Workbook),
        ("po", _) => Role::Content(Syntax::Po),
        ("json5" | "hjson", _) => Role::Unsupported("save it as `.json`, which may have comments and trailing commas"),
        ("xlsb" | "xltx" | "fods" | "numbers" | "gsheet", _) => Role::Unsupported("save it as `.xlsx`"),
        ("txt", "ron" | "json" | "csv" | "tsv" | "po") => Role::Unsupported("remove `.txt` from its name"),
        _ => Role::Other,
    }
}
