//! One source file, read and checked as far as it can be without the others.

use std::hash::BuildHasher;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::sheet::{SheetNames, SheetReader};
use super::written::{Patch, Written};
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Findings, Severity, codes, suggest};
use crate::shape::{Conformer, HEADER_FIELDS, KindId, Reference, Shapes};
use crate::syntax::recover::recover;
use crate::syntax::{self, Dialect, po};
use crate::tree::{Entry, FileId, Name, Node, Span, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Ron,
    Json,
    Csv,
    Workbook,
    Po,
}

impl Syntax {
    /// The dialect of a file that is RON or JSON, or of the RON in a sheet's cell.
    pub fn dialect(self) -> Dialect {
        if self == Self::Json { Dialect::Json } else { Dialect::Ron }
    }
}

/// What reading one file depends on, beside its bytes.
pub struct Reading<'a> {
    pub file: FileId,
    /// Within its content folder.
    pub path: &'a Path,
    pub syntax: Syntax,
    pub max_bytes: usize,
    pub shapes: &'a Shapes,
    pub sheet_names: &'a SheetNames,
}

#[derive(Debug, Default)]
pub struct SourceFile {
    pub text: Arc<SourceText>,
    pub groups: Vec<Group>,
    pub references: Vec<Reference>,
    /// The references in a `patch: IfPresent` matter only where it applies.
    pub optional_patches: Vec<OptionalPatch>,
    /// The entries of a PO file.
    pub translations: Option<Box<po::Translations>>,
    pub findings: Findings,
    unread: Unread,
    /// It has optional patches for a table that only an absent mod declares.
    has_absent_tables: bool,
}

/// The ids that may be defined in a part of a file that could not be read.
#[derive(Debug, Default)]
enum Unread {
    #[default]
    Nothing,
    /// These, which are under a kind that does not exist.
    Ids(Vec<Name>),
    /// Any that the text has as a key. The file could not be parsed.
    Keys,
    /// Any that the text mentions.
    Mentioned,
    Anything,
}

/// The definitions of one kind in one file, or in one of its sheets.
#[derive(Debug)]
pub struct Group {
    pub kind: KindId,
    pub definitions: Vec<Written>,
    /// Changes when the ids or their relations do, and not when only values do.
    pub outline: u64,
}

#[derive(Debug)]
pub struct OptionalPatch {
    pub kind: KindId,
    pub id: Name,
    /// Among the file's.
    pub references: Range<usize>,
}

/// The text and the tree of a RON or JSON file.
pub fn parse(bytes: &[u8], file: FileId, syntax: Syntax, findings: &mut Findings) -> (Arc<SourceText>, Option<Node>) {
    let (source, not_text) = syntax::decode(bytes);
    let tree = match not_text {
        Some(at) => {
            syntax::report_encoding(file, at, "save it with the encoding UTF-8", findings);
            None
        }
        None => syntax.dialect().parse(&source.text, file, findings),
    };
    (Arc::new(source), tree)
}

pub fn report_unreadable(error: &io::Error, what: &str, span: Span, max_bytes: usize, findings: &mut Findings) {
    if error.kind() == io::ErrorKind::FileTooLarge {
        findings.error(
            codes::LIMIT_EXCEEDED,
            span,
            format!("{what} is larger than the limit of {max_bytes} bytes (`file_bytes`)"),
        );
    } else {
        findings.error(codes::UNREADABLE, span, format!("cannot read {what}: {error}"));
    }
}

impl SourceFile {
    pub fn read(bytes: &io::Result<Vec<u8>>, reading: &Reading) -> Self {
        let mut source = Self::default();
        match (bytes, reading.syntax) {
            (Err(error), _) => {
                report_unreadable(
                    error,
                    "this file",
                    Span::whole_file(reading.file),
                    reading.max_bytes,
                    &mut source.findings,
                );
                source.unread = Unread::Anything;
            }
            (Ok(bytes), Syntax::Ron | Syntax::Json) => source.read_tree(bytes, reading),
            (Ok(bytes), Syntax::Csv | Syntax::Workbook) => source.read_sheets(bytes, reading),
            (Ok(bytes), Syntax::Po) => source.read_translations(bytes, reading),
        }
        source.references.shrink_to_fit();
        source
    }

    /// A file that only holds text for diagnostics to show.
    pub fn with_text(text: Arc<SourceText>) -> Self {
        Self { text, ..Self::default() }
    }

    /// Whether it defines or patches anything, or may.
    pub fn has_content(&self) -> bool {
        self.has_absent_tables
            || self.hides_definitions()
            || self.groups.iter().any(|group| !group.definitions.is_empty())
    }

    /// Whether part of the file could not be read, so that it may define ids that no one can see.
    pub fn hides_definitions(&self) -> bool {
        !matches!(self.unread, Unread::Nothing)
    }

    /// Whether a part that could not be read may well define `id`.
    pub fn may_hide(&self, id: &str) -> bool {
        let is_key = |after: &str| !after.trim_start().starts_with([',', ')', ']', '}']);
        match &self.unread {
            Unread::Nothing => false,
            Unread::Ids(ids) => ids.iter().any(|hidden| hidden.text == id),
            Unread::Keys => self.text.text.split(&format!("{id:?}")).skip(1).any(is_key),
            Unread::Mentioned => self.text.text.contains(id),
            Unread::Anything => true,
        }
    }

    fn read_translations(&mut self, bytes: &[u8], reading: &Reading) {
        let (source, not_text) = syntax::decode(bytes);
        match not_text {
            Some(at) => {
                syntax::report_encoding(reading.file, at, "save it with the encoding UTF-8", &mut self.findings)
            }
            None => {
                self.translations =
                    po::parse(&source.text, reading.path, reading.file, &mut self.findings).map(Box::new)
            }
        }
        if source.text.trim().is_empty() {
            self.findings
                .warning(
                    codes::FILE_NOT_READ,
                    Span::whole_file(reading.file),
                    "this PO file is empty, so it translates nothing",
                )
                .help("restore it, or fill it with `fwc texts`");
            self.translations = None;
        }
        self.text = Arc::new(source);
    }

    fn read_sheets(&mut self, bytes: &[u8], reading: &Reading) {
        let &Reading { file, path, shapes, sheet_names: names, .. } = reading;
        let mut reader = SheetReader { shapes, names, path, file, findings: &mut self.findings };
        let (text, sheets) =
            if reading.syntax == Syntax::Csv { reader.csv(bytes) } else { reader.workbook(bytes, reading.max_bytes) };
        self.text = Arc::new(text);
        let is_about_one_value =
            |code| [codes::WRONG_TYPE, codes::AMBIGUOUS_CELL, codes::UNKNOWN_FIELD].iter().any(|it| it.name == code);
        if self
            .findings
            .0
            .iter()
            .any(|finding| finding.severity == Severity::Error && !is_about_one_value(finding.code))
        {
            self.unread = Unread::Anything;
        }
        for mut sheet in sheets {
            self.add_group(sheet.kind, &mut sheet.definitions, reading);
        }
    }

    fn read_tree(&mut self, bytes: &[u8], reading: &Reading) {
        let (text, tree) = parse(bytes, reading.file, reading.syntax, &mut self.findings);
        self.text = text;
        let Some(mut tree) = tree else {
            self.unread = match self.findings.0.first() {
                None => Unread::Nothing,
                Some(finding) if finding.code == codes::BAD_ENCODING.name => Unread::Anything,
                Some(_) => Unread::Keys,
            };
            if self.findings.0.first().is_some_and(|finding| finding.code == codes::SYNTAX.name) {
                self.read_around_syntax_errors(reading);
            }
            return;
        };
        let Some(kinds) = self.conformer(reading).expect_map(&mut tree, "a content file", "kinds, such as `weapons`")
        else {
            self.unread = Unread::Mentioned;
            return;
        };

        let mut seen: Vec<(KindId, Span)> = Vec::new();
        let mut unknown = Vec::new();
        for entry in kinds {
            let Some(kind) = reading.shapes.kind_named(&entry.key.text) else {
                if entry.key.text != "$schema" || !matches!(entry.node.value, Value::Text(_)) {
                    unknown.push(&*entry);
                }
                continue;
            };
            match seen.iter().find(|(earlier, _)| *earlier == kind) {
                Some((_, first)) => self.conformer(reading).duplicate_key(&entry.key, *first),
                None => seen.push((kind, entry.key.span)),
            }
            match self.conformer(reading).expect_map(
                &mut entry.node,
                &format!("`{}`", entry.key.text),
                "ids to definitions",
            ) {
                Some(definitions) => self.add_group(kind, definitions, reading),
                None => self.unread = Unread::Mentioned,
            }
        }
        self.report_unknown_kinds(&unknown, !seen.is_empty(), reading);
    }

    /// A definition that cannot be read keeps its id and its relations, so that whatever depends on it stays quiet.
    fn read_around_syntax_errors(&mut self, reading: &Reading) {
        let dialect = reading.syntax.dialect();
        for mut part in recover(&self.text.text, reading.file, dialect, &HEADER_FIELDS, &mut self.findings) {
            let Some(kind) = reading.shapes.kind_named(&part.kind.text) else { continue };
            self.add_group(kind, &mut part.definitions, reading);
            let group = self.groups.last_mut().expect("one was just added");
            for position in part.broken {
                group.definitions[position].fields.value = Value::Invalid;
            }
        }
    }

    fn conformer<'a>(&'a mut self, reading: &Reading<'a>) -> Conformer<'a> {
        let json = reading.syntax == Syntax::Json;
        Conformer { json, ..Conformer::new(reading.shapes, &mut self.findings, &mut self.references) }
    }

    fn add_group(&mut self, kind: KindId, entries: &mut [Entry], reading: &Reading) {
        let hasher = foldhash::quality::FixedState::default();
        let mut group = Group { kind, definitions: Vec::with_capacity(entries.len()), outline: 0 };
        for entry in entries {
            let first_reference = self.references.len();
            let written = Written::read(entry, kind, self.conformer(reading));
            if written.patch == Patch::IfPresent {
                let references = first_reference..self.references.len();
                self.optional_patches.push(OptionalPatch { kind, id: written.id.clone(), references });
            }
            let texts = |names: &[Name]| names.iter().fold(0, |hash, name| hasher.hash_one((hash, &name.text)));
            let relations = (written.extends.as_deref().map(texts), texts(&written.was), written.header_is_invalid);
            group.outline =
                hasher.hash_one((group.outline, &written.id.text, written.is_abstract, written.patch, relations));
            group.definitions.push(written);
        }
        self.groups.push(group);
    }

    fn report_unknown_kinds(&mut self, unknown: &[&Entry], has_known_kinds: bool, reading: &Reading) {
        let names = || reading.shapes.kinds.iter().map(|kind| kind.name.as_str());
        let holds_definitions = |entry: &Entry| {
            let is_group = |value: &Value| matches!(value, Value::Map(_) | Value::Variant(_));
            matches!(&entry.node.value, Value::Map(ids) if ids.iter().all(|id| is_group(&id.node.value)))
        };
        let mut reported = 0;
        for entry in unknown {
            let nearest = suggest::nearest(&entry.key.text, names());
            let ids = entry.node.value.entries();
            if nearest.is_none()
                && !ids.is_empty()
                && ids.iter().all(|id| Patch::of(id.node.get("patch")) == Patch::IfPresent)
            {
                self.has_absent_tables = true;
                reported += 1;
                continue;
            }
            if !(has_known_kinds
                || unknown.len() == 1 && holds_definitions(entry)
                || nearest.is_some() && holds_definitions(entry))
            {
                continue;
            }
            let message = format!("there is no content kind named `{}`", entry.key.text.escape_debug());
            let finding = self.findings.error(codes::UNKNOWN_KIND, entry.key.span, message);
            match nearest {
                Some(nearest) => finding.label(format!("did you mean `{nearest}`?")),
                None => finding.help(HOW_CONTENT_LOOKS),
            };
            reported += 1;
            match &mut self.unread {
                Unread::Nothing => self.unread = Unread::Ids(ids.iter().map(|id| id.key.clone()).collect()),
                Unread::Ids(hidden) => hidden.extend(ids.iter().map(|id| id.key.clone())),
                _ => {}
            }
        }
        let (0, Some(first)) = (reported, unknown.first()) else { return };
        let message = "this file does not look like content: none of its keys is a kind";
        // Tools keep their settings in `.jsonc` files, which may well lie in a content folder.
        if reading.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jsonc")) {
            self.findings.warning(codes::FILE_NOT_READ, first.key.span, message).help(HOW_CONTENT_LOOKS);
        } else {
            self.findings.error(codes::UNKNOWN_KIND, first.key.span, message).help(HOW_CONTENT_LOOKS);
            self.unread = Unread::Ids(
                unknown.iter().flat_map(|entry| entry.node.value.entries()).map(|id| id.key.clone()).collect(),
            );
        }
    }
}

const HOW_CONTENT_LOOKS: &str = "a file maps kinds, such as `weapons` or `loot_tables`, to ids; if this file is not content, list it under `exclude` in fwc.ron";
