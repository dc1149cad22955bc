//! Every place that names a definition.
//!
//! As in rust-analyzer, the index is worked out when it is asked for. A search of the text picks the files that may
//! hold the id, and `meaning` says which of its occurrences there are references to that kind. So it takes no memory,
//! is never stale, and covers templates and half-typed definitions, which a build does not lower.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;

use super::meaning::{Cursor, Expected, Meaning};
use super::translations::KeyedTexts;
use super::{Analysis, DefinitionName};
use crate::diagnostics::{Location, Locator, codes};
use crate::pipeline::{KindId, canonical};
use crate::source::file::{SourceFile, Syntax};
use crate::source::folder::syntax_of;
use crate::source::written::Patch;
use crate::syntax::edit::{Step, child};
use crate::tables::{Declarations, SchemaId};
use crate::tree::{FileId, Span};

/// One place that names a definition.
#[derive(Debug, Clone)]
pub struct Mention {
    /// Why it does.
    pub role: Role,
    /// The id with its quotes, or else the cell or the PO file's line that holds it.
    pub location: Location,
    /// The definition that it is written in. `None` in a sheet's heading, a schema or a PO file.
    pub within: Option<DefinitionName>,
    /// The way to it from there, as in `drop.OneOf.2.drop.Item`. In a schema, the keyword that it is under.
    pub path: String,
    pub(super) file: FileId,
    /// Where the id is in the text of its cell, if that is known.
    pub(super) in_cell: Option<Range<usize>>,
    /// In a PO file, the entry's key with `MASK` wherever it spells the id.
    pub(super) masked_key: Option<String>,
    /// In a schema, whether the same text is also about values that are no such id.
    pub(super) is_ambiguous: bool,
}

/// Why a definition is named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is defined here.
    Definition,
    /// A later folder changes it.
    Patch,
    /// Another definition extends it.
    Parent,
    /// A value or a key refers to it.
    Reference,
    /// A PO file translates one of its texts.
    Translation,
}

/// One search, for one id.
pub(super) struct Search<'a> {
    pub analysis: &'a Analysis,
    pub kind: KindId,
    /// Canonical.
    pub id: &'a str,
    /// Where the rows of the game's own tables refer to it, and how often, since one cell may hold several.
    in_tables: HashMap<Span, usize>,
    /// Worked out for the first PO file.
    pub keyed_texts: OnceLock<KeyedTexts>,
}

impl Analysis {
    /// Every mention of an id, in the order of the files. It need not be defined.
    pub fn mentions(&mut self, name: &DefinitionName) -> Vec<Mention> {
        self.refresh();
        let Some(kind) = self.files().registry.named(&name.kind) else { return Vec::new() };
        let id = canonical(&name.id);
        let search = Search::new(self, kind, &id);
        let mut mentions: Vec<_> =
            self.files().order.par_iter().flat_map_iter(|(file, _)| search.file(*file)).collect();
        mentions.extend(self.schema_mentions(kind, &id));
        mentions
    }

    /// The files in which a mention of `id` may be missed, because the build cannot read all of them.
    pub fn unread_files(&mut self, id: &str) -> Vec<&Path> {
        self.refresh();
        let may_hide = |source: &SourceFile| {
            let is_unread =
                source.hides_definitions() || source.findings.0.iter().any(|it| it.code == codes::SYNTAX.name);
            // With no text, or with another encoding, it could say anything.
            let is_known =
                source.findings.0.iter().all(|it| it.code != codes::BAD_ENCODING.name) && !source.text.text.is_empty();
            is_unread && (!is_known || may_hold(&source.text.text, id))
        };
        let files = self.files().order.iter().map(|(file, _)| &self.files()[*file]);
        files.filter(|file| may_hide(&file.source)).map(|file| &*file.path).collect()
    }

    /// The definition that the word at the cursor names, or would if there were one.
    pub(super) fn mentioned(&self, meaning: &Meaning, cursor: &Cursor) -> Option<(KindId, String)> {
        let (word, span) = cursor.word()?;
        if let Some(kind) = meaning.kind_referred_to(cursor) {
            return Some((kind, word.into()));
        }
        let (owner, id, _) = cursor.definition().filter(|_| !cursor.last().is_built_in)?;
        let row = self.database().resolved(owner, self.find(owner, &id.text)?.1);
        let mut found = None;
        for declaration in
            meaning.registry.declarations().iter().filter(|it| it.name.text == meaning.registry.name(owner))
        {
            declaration.visit_references(&id.text, row, &mut |kind, _, at| {
                if at == span {
                    found = meaning.registry.named(kind);
                }
            });
        }
        Some((found?, word.into()))
    }

    /// The places where the schemas of the game's own tables spell an id.
    pub(super) fn schema_mentions(&self, kind: KindId, id: &str) -> Vec<Mention> {
        let (files, id) = (self.files(), canonical(id));
        let name = files.registry.name(kind);
        let mut found = Vec::new();
        for declaration in files.registry.declarations() {
            let mut kinds = declaration.layout.referred_kinds.iter().chain([&declaration.name]);
            let mut schemas = files.folders.iter().flat_map(|folder| &folder.schemas);
            if kinds.any(|other| other.text == name)
                && let Some((source, tree)) = schemas.find(|(_, tree)| tree.span.file() == declaration.root.span.file())
                && may_hold(&source.text, &id)
            {
                found.extend(declaration.ids_in_schema(tree, name, &|other| canonical(other) == id));
            }
        }
        // An example has no effect, so one that may be plain text can stay.
        found.retain(|it| !it.is_ambiguous || it.keyword != "examples");
        found.sort_by_key(|it| (it.span.file(), it.span.start()));
        let mut locator = Locator::default();
        let mention = |SchemaId { span, keyword, is_ambiguous }: SchemaId| Mention {
            is_ambiguous,
            ..Mention::bare(Role::Reference, span.file(), self.locate(span, &mut locator), keyword)
        };
        found.into_iter().map(mention).collect()
    }

    fn table_references(&self, kind: KindId, id: &str) -> HashMap<Span, usize> {
        let registry = &self.files().registry;
        let name = registry.name(kind);
        let mut all = HashMap::default();
        let count = |counts: &mut HashMap<Span, usize>, other_kind: &str, other_id: &str, span: Span| {
            if other_kind == name && canonical(other_id) == id {
                *counts.entry(span).or_default() += 1;
            }
        };
        for declaration in registry.declarations() {
            if declaration.layout.referred_kinds.iter().all(|referred| referred.text != name) {
                continue;
            }
            let table = registry.named(&declaration.name.text);
            let Some(catalog) = table.and_then(|table| self.database().catalog(table)) else { continue };
            for (position, slot) in catalog.slots.iter().enumerate() {
                // Each heir of a row has its references again.
                let mut in_row = HashMap::default();
                let row = self.database().resolved(catalog.kind, position);
                declaration.visit_references(&slot.id, row, &mut |kind, id, span| count(&mut in_row, kind, id, span));
                all.extend(in_row);
            }
        }
        all
    }
}

impl Mention {
    pub(super) fn bare(role: Role, file: FileId, location: Location, path: &str) -> Self {
        Self {
            role,
            location,
            within: None,
            path: path.into(),
            file,
            in_cell: None,
            masked_key: None,
            is_ambiguous: false,
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(analysis: &'a Analysis, kind: KindId, id: &'a str) -> Self {
        Self { analysis, kind, id, in_tables: analysis.table_references(kind, id), keyed_texts: OnceLock::new() }
    }

    fn file(&self, file: FileId) -> Vec<Mention> {
        let source = &self.analysis.files()[file];
        match syntax_of(&source.path) {
            Some(Syntax::Workbook) => self.sheets(file),
            Some(Syntax::Po) => self.translations(file),
            _ if !may_hold(&source.source.text.text, self.id) => Vec::new(),
            Some(Syntax::Csv) => self.sheets(file),
            _ => self.tree(file),
        }
    }

    fn tree(&self, file: FileId) -> Vec<Mention> {
        let mut mentions = Vec::new();
        let Some(document) = self.analysis.document(&self.analysis.files()[file].path) else { return mentions };
        let Some(top) = document.top() else { return mentions };
        document.meaning.visit_all(top, &mut |cursor| {
            if let Some((_, span)) = self.word(cursor)
                && (self.is_reference(&document.meaning, cursor) || self.count_in_tables(span) > 0)
            {
                mentions.push(self.mention(&document.meaning, cursor, document.locate(span.range())));
            }
        });
        mentions
    }

    /// The word at the cursor, if it is spelt like the id.
    pub fn word<'c>(&self, cursor: &Cursor<'c>) -> Option<(&'c str, Span)> {
        // A graph node's brackets and its first input can be the same value, which counts once.
        let is_brackets = !cursor.is_on_name && matches!(cursor.last().expected, Expected::Inputs(_));
        cursor.word().filter(|(word, _)| !is_brackets && canonical(word) == self.id)
    }

    pub fn is_reference(&self, meaning: &Meaning, cursor: &Cursor) -> bool {
        meaning.kind_referred_to(cursor) == Some(self.kind)
    }

    pub fn count_in_tables(&self, span: Span) -> usize {
        self.in_tables.get(&span).copied().unwrap_or(0)
    }

    pub fn mention(&self, meaning: &Meaning, cursor: &Cursor, location: Location) -> Mention {
        let last = cursor.last();
        let role = match last.expected {
            Expected::Definition(_) if Patch::of(child(last.node, &Step::Field("patch".into()))) != Patch::No => {
                Role::Patch
            }
            Expected::Definition(_) => Role::Definition,
            Expected::Parents(_) => Role::Parent,
            _ => Role::Reference,
        };
        let within = cursor.definition().filter(|(_, id, _)| !id.text.is_empty());
        let steps = meaning.path(cursor.trail.get(2..).unwrap_or_default()).into_iter().map(|step| match step {
            Step::Field(name) | Step::Key(name) | Step::Variant(name) => name,
            Step::Item(index) => (index + 1).to_string(),
        });
        Mention {
            within: within.map(|(kind, id, _)| self.analysis.name_of(kind, &id.text)),
            ..Mention::bare(role, cursor.trail[0].node.span.file(), location, &steps.collect::<Vec<_>>().join("."))
        }
    }
}

/// An escape, a doubled quote or another form of an accent can spell a name too.
pub(super) fn may_hold(text: &str, name: &str) -> bool {
    text.contains(name) || text.contains('\\') || name.contains('"') || !name.is_ascii() && !text.is_ascii()
}
