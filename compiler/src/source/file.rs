//! One source file, read and checked as far as it can be without the others.

use std::hash::BuildHasher;
use std::io;
use std::sync::Arc;

use serde::Deserialize;
use thin_vec::{ThinVec, thin_vec};

use crate::diagnostics::{Findings, codes, suggest};
use crate::kinds::{KindId, Registry};
use crate::shape::{Conformer, HEADER_FIELDS, Reference};
use crate::tables::csv;
use crate::tree::{Entry, FileId, Name, Node, Span, Value, from_json, from_ron};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Ron,
    Json,
    /// Rows of one of the registry's declarations.
    Csv {
        table: usize,
    },
}

#[derive(Debug, Default)]
pub struct SourceFile {
    pub text: Arc<str>,
    pub groups: Vec<Group>,
    pub references: Vec<Reference>,
    pub findings: Findings,
    /// Part of the file could not be read, so it may define ids that no one can see.
    pub hides_definitions: bool,
    /// The ids under a kind that does not exist. `None` when the file could not even be parsed.
    hidden_ids: Option<Vec<Name>>,
    is_csv: bool,
}

/// The definitions of one kind in one file.
#[derive(Debug)]
pub struct Group {
    pub kind: KindId,
    pub definitions: Vec<Written>,
    /// Changes when the ids or their relations do, and not when only values do.
    pub outline: u64,
}

/// A definition as one file has it.
#[derive(Debug)]
pub struct Written {
    pub id: Name,
    /// The kind's own fields.
    pub fields: Node,
    pub extends: Option<ThinVec<Name>>,
    pub is_abstract: Option<bool>,
    pub is_patch: bool,
    pub was: ThinVec<Name>,
    /// One of the four above is invalid, so what the definition inherits is not known.
    pub header_is_invalid: bool,
}

/// A file's text and its tree. A byte-order mark and the style of line endings leave no trace.
pub fn parse(
    bytes: &io::Result<Vec<u8>>,
    file: FileId,
    syntax: Syntax,
    max_bytes: usize,
    registry: &Registry,
    findings: &mut Findings,
) -> (Arc<str>, Option<Node>) {
    let bytes = match bytes {
        Ok(bytes) => bytes,
        Err(error) => {
            report_unreadable(error, "this file", Span::whole_file(file), max_bytes, findings);
            return (Arc::default(), None);
        }
    };
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text: Arc<str> =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
    if let Some(at) = text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        let advice = if matches!(syntax, Syntax::Csv { .. }) {
            "save it as \"CSV UTF-8\""
        } else {
            "save it with the encoding UTF-8"
        };
        findings.error(codes::BAD_ENCODING, Span::new(file, at, at), "this file is not UTF-8 text").help(advice);
        return (text, None);
    }
    let tree = match syntax {
        Syntax::Ron => from_ron::parse(&text, file, findings),
        Syntax::Json => from_json::parse(&text, file, findings),
        Syntax::Csv { table } => csv::parse(&text, file, &registry.declarations[table], findings),
    };
    (text, tree)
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
    pub fn read(
        bytes: &io::Result<Vec<u8>>,
        file: FileId,
        syntax: Syntax,
        max_bytes: usize,
        registry: &Registry,
    ) -> Self {
        let mut source = Self { is_csv: matches!(syntax, Syntax::Csv { .. }), ..Self::default() };
        let (text, tree) = parse(bytes, file, syntax, max_bytes, registry, &mut source.findings);
        source.text = text;
        source.hides_definitions = source.findings.has_errors();
        if let Some(mut tree) = tree {
            let json = syntax == Syntax::Json;
            let mut conformer = Conformer {
                shapes: &registry.shapes,
                json,
                findings: &mut source.findings,
                references: &mut source.references,
            };
            let hidden_ids = source.hidden_ids.insert(Vec::new());
            source.hides_definitions =
                read_groups(&mut tree, registry, &mut conformer, &mut source.groups, hidden_ids).is_none();
            source.references.shrink_to_fit();
        }
        source
    }

    /// Whether a part that could not be read may well define `id`.
    pub fn may_hide(&self, id: &str) -> bool {
        let is_key = |after: &str| !after.trim_start().starts_with([',', ')', ']', '}']);
        match &self.hidden_ids {
            Some(hidden) if self.groups.is_empty() && hidden.is_empty() => self.text.contains(id),
            Some(hidden) => hidden.iter().any(|hidden| hidden.text == id),
            None if self.text.is_empty() || self.is_csv || self.text.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                true
            }
            None => self.text.split(&format!("{id:?}")).skip(1).any(is_key),
        }
    }
}

/// `None` when some part had to be passed over.
fn read_groups(
    tree: &mut Node,
    registry: &Registry,
    conformer: &mut Conformer,
    groups: &mut Vec<Group>,
    hidden_ids: &mut Vec<Name>,
) -> Option<()> {
    let mut outcome = Some(());
    let mut seen: Vec<(KindId, Span)> = Vec::new();
    for Entry { key, node } in conformer.expect_map(tree, "a content file", "kinds, such as `weapons`")? {
        if key.text == "$schema" && matches!(node.value, Value::Text(_)) {
            continue;
        }
        let Some(kind) = find_kind(key, registry, conformer.findings) else {
            hidden_ids.extend(node.value.entries().iter().map(|entry| entry.key.clone()));
            outcome = None;
            continue;
        };
        match seen.iter().find(|(earlier, _)| *earlier == kind) {
            Some((_, first)) => conformer.duplicate_key(key, *first),
            None => seen.push((kind, key.span)),
        }
        let Some(entries) = conformer.expect_map(node, &format!("`{}`", key.text), "ids to definitions") else {
            outcome = None;
            continue;
        };
        let definitions: Vec<_> =
            entries.iter_mut().map(|entry| read_definition(entry, kind, registry, conformer)).collect();
        let hasher = foldhash::quality::FixedState::default();
        let outline = definitions.iter().fold(0, |outline, written| {
            let texts = |names: &[Name]| names.iter().fold(0, |hash, name| hasher.hash_one((hash, &name.text)));
            let relations = (written.extends.as_deref().map(texts), texts(&written.was), written.header_is_invalid);
            hasher.hash_one((outline, &written.id.text, written.is_abstract, written.is_patch, relations))
        });
        groups.push(Group { kind, definitions, outline });
    }
    outcome
}

fn find_kind(key: &Name, registry: &Registry, findings: &mut Findings) -> Option<KindId> {
    let kind = registry.named(&key.text);
    if kind.is_none() {
        let mut names: Vec<_> = registry.kinds().map(|kind| kind.name()).collect();
        names.sort_unstable();
        let finding = findings.error(
            codes::UNKNOWN_KIND,
            key.span,
            format!("there is no content kind named `{}`", key.text.escape_debug()),
        );
        match suggest::nearest(&key.text, names.iter().copied()) {
            Some(nearest) => finding.label(format!("did you mean `{nearest}`?")),
            None => finding.help("a file maps kinds, such as `weapons` or `loot_tables`, to ids; if this file is not content, list it under `exclude` in fwc.ron"),
        };
    }
    kind
}

pub fn check_id(id: &Name, findings: &mut Findings) {
    if id.text.is_empty() {
        findings.error(codes::INVALID_ID, id.span, "an id must not be empty");
    } else if id.text.contains(char::is_control) {
        findings.error(codes::INVALID_ID, id.span, format!("the id {:?} contains a control character", id.text));
    }
}

fn read_definition(entry: &mut Entry, kind: KindId, registry: &Registry, conformer: &mut Conformer) -> Written {
    let id = entry.key.clone();
    check_id(&id, conformer.findings);
    let mut fields = Node { span: entry.node.span, value: std::mem::replace(&mut entry.node.value, Value::Null) };
    conformer.definition(&mut fields, registry.definition_shapes[kind], registry.kind(kind).noun(), &id.text);

    let is_header = |entry: &&Entry| HEADER_FIELDS.contains(&entry.key.text.as_str());
    let mut written = Written {
        id,
        fields: fields.clone(),
        extends: None,
        is_abstract: None,
        is_patch: false,
        was: ThinVec::new(),
        header_is_invalid: false,
    };
    let entries = fields.value.entries();
    if entries.iter().any(|entry| is_header(&entry)) {
        written.fields.value = Value::Map(entries.iter().filter(|entry| !is_header(entry)).cloned().collect());
    }
    for Entry { key, node } in entries.iter().filter(is_header) {
        let (flag, names) = (bool::deserialize(node).ok(), names(node));
        written.header_is_invalid |= flag.is_none() && names.is_none();
        match key.text.as_str() {
            "extends" => written.extends = names,
            "abstract" => written.is_abstract = flag,
            // An invalid value most likely meant `true`, and reading it so avoids a second error.
            "patch" => written.is_patch = flag.unwrap_or(!node.value.is_null()),
            _ => written.was = names.unwrap_or_default(),
        }
    }
    for former in &written.was {
        check_id(former, conformer.findings);
    }
    let parents = written.extends.iter().flatten();
    conformer.references.extend(parents.map(|id| Reference { kind, id: id.clone(), may_be_abstract: true }));
    written
}

/// One name, a list of them, or none. `None` for anything else.
fn names(node: &Node) -> Option<ThinVec<Name>> {
    match &node.value {
        Value::Null => Some(ThinVec::new()),
        Value::Text(text) => Some(thin_vec![Name { text: text.clone(), span: node.span }]),
        Value::List(items) => items.iter().map(|item| names(item)?.pop()).collect(),
        _ => None,
    }
}
