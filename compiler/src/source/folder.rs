//! A content folder: its settings, and which of its files are content.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use fwc_schemas::Settings;
use globset::GlobSet;

use super::file::{self, Syntax};
use super::listing::{Listing, composed};
use super::settings::{SETTINGS_FILE, SettingsFile, SettingsRules};
use super::{Obstacle, Sources};
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Findings, codes};
use crate::syntax;
use crate::tree::{FileId, Name, Node, Span};

#[derive(Debug, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// For telling which folder a path is in, however either was spelt.
    pub absolute: PathBuf,
    /// Every file, assets included.
    pub listing: Listing,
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
    /// `all` has every content folder of the build. `register` gives a path the id that spans use.
    pub fn open(
        path: &Path,
        all: &[PathBuf],
        sources: &dyn Sources,
        rules: SettingsRules,
        register: &mut impl FnMut(&Path) -> FileId,
    ) -> Self {
        let mut folder = Self { path: path.to_owned(), absolute: absolute(path), ..Self::default() };
        // The settings say where the walk may go, so they are found first.
        let top = sources.walk(path, &|_| true).unwrap_or_default();
        if let Some(name) = top.files.iter().filter(|name| is_settings(name)).min() {
            let path = path.join(name);
            folder.read_settings(sources, &path, register(&path), rules);
        }
        folder.list(all, sources, register);

        let included = folder.listing.walk().files.iter().filter(|name| !folder.is_excluded(name));
        let files: Vec<_> = included.map(|name| (path.join(name), role(name))).collect();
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

    fn is_excluded(&self, name: &Path) -> bool {
        !self.excluded.is_empty() && self.excluded.is_match(composed(name))
    }

    fn list(&mut self, all: &[PathBuf], sources: &dyn Sources, register: &mut impl FnMut(&Path) -> FileId) {
        // A content folder inside this one, such as a mod, lists its own files.
        let mut inner: Vec<_> = all.iter().map(|other| absolute(other)).collect();
        inner.retain(|other| other.starts_with(&self.absolute) && *other != self.absolute);
        let is_skipped = |name: &Path| self.is_excluded(name) || inner.contains(&self.absolute.join(name));
        let skips_any = !self.excluded.is_empty() || !inner.is_empty();
        let listing = match Listing::new(&self.path, sources, skips_any.then_some(&is_skipped)) {
            Ok(listing) => listing,
            Err(error) => {
                let span = Span::whole_file(register(&self.path));
                return file::report_unreadable(&error, "this folder", span, 0, &mut self.findings);
            }
        };
        for (name, obstacle) in &listing.walk().obstacles {
            let file = register(&self.path.join(name));
            match obstacle {
                Obstacle::Unreadable(error) => {
                    self.findings
                        .error(codes::UNREADABLE, Span::whole_file(file), format!("cannot read this folder: {error}"))
                        .help("if it is not content, list it under `exclude` in fwc.ron");
                }
                Obstacle::Loop => {
                    self.report_unread(
                        file,
                        "this link leads to a folder that holds it, so it is not followed",
                        "delete it",
                    );
                }
                Obstacle::Dangling => self.report_unread(file, "this link leads nowhere", "restore what it links to"),
            }
        }
        self.listing = listing;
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

/// Makes a path absolute and removes `.` and `..`, without looking at the disk.
pub fn absolute(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

pub fn is_settings(name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case(SETTINGS_FILE)
}

/// `fwc schema content/ > content/content.schema.json` finds its own output empty.
fn is_editor_schema(path: &Path) -> bool {
    path.file_prefix().is_some_and(|name| name == "content" || name == "fwc")
}

/// How a file is read, if its name is that of content.
pub fn syntax_of(name: &Path) -> Option<Syntax> {
    if let Role::Content(syntax) = role(name) { Some(syntax) } else { None }
}

pub fn is_schema(name: &Path) -> bool {
    matches!(role(name), Role::Schema)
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
