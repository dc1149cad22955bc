//! Giving a definition another id.
//!
//! A rename is worked out from the mentions, and then tried: the edited files are built in memory, and it is refused
//! if they have an error that the content did not have, or lose a translation.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fwc_schemas::Definition;
use fwc_schemas::combat::StatDef;
use fwc_schemas::loot::{LEVEL_INPUT, LootInputDef};

use super::line_endings::{keep_line_endings, written_text};
use super::mentions::{Mention, Role};
use super::rename_sheets::FormerIds;
use super::{Analysis, DefinitionName, Edit};
use crate::diagnostics::text::Form;
use crate::diagnostics::{Diagnostic, Location, Locator, Severity, codes};
use crate::locales::{STALE_TRANSLATION, UNUSED_TRANSLATION};
use crate::pipeline::{KindId, canonical};
use crate::source::Sources;
use crate::source::file::Syntax;
use crate::source::folder::syntax_of;
use crate::syntax::edit::{Editor, Splice, Step};
use crate::syntax::literal::{Literal, is_name};
use crate::syntax::{self, Dialect};
use crate::tree::{FileId, Span};

/// Ids that mean something by themselves, so that gaining or losing one changes the game with no error.
const SPECIAL_IDS: [(&str, &str, &str); 2] = [
    (StatDef::KIND, "armor", "only the stat with that id adds to a target's armour"),
    (LootInputDef::KIND, LEVEL_INPUT, "`By` follows the loot input with that id in place of the looter's level"),
];

/// All that must change for a definition to have another id. Nothing has been changed yet.
#[derive(Debug, Default)]
pub struct Rename {
    /// In the order of their paths.
    pub files: Vec<EditedFile>,
    /// fwc does not write workbooks, so a person must change these.
    pub cells: Vec<CellChange>,
    /// Those that the content will have, and does not have now.
    pub warnings: Vec<Diagnostic>,
}

/// One text file's part in a rename.
#[derive(Debug)]
pub struct EditedFile {
    /// It starts with its content folder.
    pub path: PathBuf,
    /// In order.
    pub edits: Vec<Edit>,
    /// The file as it was read.
    pub before: Vec<u8>,
    /// The file after the edits, in the same encoding.
    pub after: Vec<u8>,
}

/// One cell of a workbook that a person must change.
#[derive(Debug, Clone)]
pub struct CellChange {
    /// The cell.
    pub location: Location,
    /// What to do there.
    pub instruction: String,
}

/// Why a rename is refused.
#[derive(Debug, thiserror::Error)]
pub enum RenameError {
    /// The old id or the new one is at fault.
    #[error("{0}")]
    Id(String),
    /// The content is, and these say how.
    #[error("{0}")]
    Content(&'static str, Vec<Diagnostic>),
}

/// One rename, as the parts that work out its edits need it.
pub(super) struct Renaming<'a> {
    pub kind: KindId,
    /// As its definition spells it.
    pub old: &'a str,
    pub new: &'a str,
    /// `None` for a template, which no save can name.
    pub was: Option<FormerIds>,
}

impl Analysis {
    /// The edits that give a definition another id, in every mention, and keep the old one in its `was`.
    ///
    /// # Errors
    /// There is no such definition, the new id cannot be used, a file that may mention the old one cannot be read,
    /// or the content would gain an error.
    pub fn rename(&mut self, name: &DefinitionName, new: &str) -> Result<Rename, RenameError> {
        let before = self.check().diagnostics().to_vec();
        let mentions = self.mentions(name);
        self.require_readable(&name.id, &before)?;
        self.require_unused(name, new)?;
        let mut rename = self.edits_for(name, new, &mentions)?;

        let (after, renamed) = self.try_out(&rename, &DefinitionName { kind: name.kind.clone(), id: new.into() });
        let is_defined_in_workbook =
            mentions.iter().any(|it| it.role == Role::Definition && is_in_workbook(&it.location));
        let mut gained = gained(&before, after);
        gained.retain(|diagnostic| !waits_for_cells(diagnostic, is_defined_in_workbook));
        let is_harm =
            |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error || is_lost_translation(diagnostic);
        let (harms, warnings): (Vec<_>, _) = gained.into_iter().partition(is_harm);
        if !harms.is_empty() {
            return Err(RenameError::Content("the content would have new mistakes", harms));
        }
        let rewritten = |mentions: &[Mention]| {
            mentions.iter().filter(|it| !is_in_workbook(&it.location) && it.role != Role::Translation).count()
        };
        if rewritten(&renamed) < rewritten(&mentions) {
            return Err(RenameError::Id(format!("{new:?} would not be read as an id everywhere that it is written")));
        }
        rename.warnings = warnings;
        Ok(rename)
    }

    /// Checks that this content gives no meaning yet to `new`, which the definition `name` is to take. It need not have
    /// that definition itself, as when it is another mod.
    ///
    /// # Errors
    /// A definition has the id or had it, or a patch or a schema's rule names it and would start to apply.
    pub fn require_unused(&mut self, name: &DefinitionName, new: &str) -> Result<(), RenameError> {
        let mentions = self.mentions(&DefinitionName { kind: name.kind.clone(), id: new.into() });
        let Some(kind) = self.files().registry.named(&name.kind) else { return Ok(()) };
        let noun = &self.files().registry.shapes.kinds[kind].noun;
        let with_role = |role: Role| mentions.iter().find(|mention| mention.role == role).map(|it| &it.location);
        let refuse = |reason: String| Err(RenameError::Id(reason));
        if let Some(place) = with_role(Role::Definition) {
            return refuse(format!("{noun} {new:?} is already defined, at {place}"));
        }
        match self.database().catalog(kind).and_then(|catalog| catalog.renamed(new)) {
            // Whatever still names a definition's own former id means that definition.
            Some(other) if canonical(other) == canonical(&name.id) => return Ok(()),
            Some(other) => {
                return refuse(format!("{new:?} is a former id of {noun} {other:?}, and saves may still name it"));
            }
            None => {}
        }
        if let Some(place) = with_role(Role::Patch) {
            return refuse(format!("the patch of {noun} {new:?} at {place} would start to change {:?}", name.id));
        }
        let is_rule = |mention: &Mention| !["default", "examples"].contains(&mention.path.as_str());
        if let Some(Mention { path, location, .. }) = self.schema_mentions(kind, new).into_iter().find(is_rule) {
            return refuse(format!(
                "the `{path}` at {location} names {new:?}, and would start to apply to {:?}",
                name.id
            ));
        }
        Ok(())
    }

    /// The diagnostics of the renamed content, and its mentions of the new id. The analysis is left as it was.
    fn try_out(&mut self, rename: &Rename, new: &DefinitionName) -> (Vec<Diagnostic>, Vec<Mention>) {
        let last_bundle = self.last_bundle.clone();
        let held: Vec<_> =
            rename.files.iter().map(|file| self.set_bytes(&file.path, Some(file.after.clone()))).collect();
        let outcome = (self.check().diagnostics().to_vec(), self.mentions(new));
        for (file, held) in rename.files.iter().zip(held) {
            self.set_bytes(&file.path, held);
        }
        self.last_bundle = last_bundle;
        outcome
    }

    fn require_readable(&mut self, id: &str, diagnostics: &[Diagnostic]) -> Result<(), RenameError> {
        let (has_stopped, unread) = (!self.has_definitions(), self.unread_files(id));
        let is_cause = |diagnostic: &&Diagnostic| {
            diagnostic.severity == Severity::Error && (has_stopped || unread.contains(&diagnostic.location.file()))
        };
        let causes: Vec<_> = diagnostics.iter().filter(is_cause).cloned().collect();
        if causes.is_empty() {
            Ok(())
        } else {
            Err(RenameError::Content("a file that may use the id cannot be read", causes))
        }
    }

    fn edits_for(&self, name: &DefinitionName, new: &str, mentions: &[Mention]) -> Result<Rename, RenameError> {
        let renaming = self.renaming(name, new).map_err(RenameError::Id)?;
        if let Some(Mention { path, location, .. }) = mentions.iter().find(|mention| mention.is_ambiguous) {
            return Err(RenameError::Id(format!(
                "the `{path}` at {location} applies both where {:?} is this id and where it is not; write it once for each",
                name.id
            )));
        }
        let mut by_file: BTreeMap<&Path, Vec<&Mention>> = BTreeMap::new();
        for mention in mentions {
            by_file.entry(mention.location.file()).or_default().push(mention);
        }
        let mut rename = Rename::default();
        for (path, mentions) in by_file {
            let file = mentions[0].file;
            let splices = match syntax_of(path) {
                Some(Syntax::Workbook) => {
                    rename.cells.extend(self.cell_changes(file, &renaming, &mentions));
                    continue;
                }
                Some(Syntax::Csv) => self.csv_splices(file, &renaming, &mentions),
                Some(Syntax::Po) => Ok(self.po_splices(file, &renaming, &mentions)),
                syntax => self.tree_splices(syntax.map_or(Dialect::Json, Syntax::dialect), &renaming, &mentions),
            };
            let edited = splices.and_then(|splices| self.edited(file, splices));
            rename.files.push(edited.map_err(|reason| RenameError::Id(format!("{}: {reason}", path.display())))?);
        }
        Ok(rename)
    }

    fn renaming<'a>(&'a self, name: &DefinitionName, new: &'a str) -> Result<Renaming<'a>, String> {
        let kind = self.files().registry.named(&name.kind).ok_or(format!("there is no kind named {:?}", name.kind))?;
        let noun = &self.files().registry.shapes.kinds[kind].noun;
        let (catalog, position) = self.find(kind, &name.id).ok_or(format!("no {noun} is named {:?}", name.id))?;
        let written = catalog.written(catalog.slots[position].base, self.files());
        let old = written.id.text.as_str();
        if written.is_patch() {
            return Err(format!("{noun} {old:?} is only patched here; give the folder that defines it too"));
        }
        if new.is_empty() || new.contains(char::is_control) {
            return Err("an id must not be empty, or hold a control character".into());
        }
        let built_in_name = self.files().registry.kind(kind).name();
        let is_table = self.files().registry.shapes.kinds[kind].is_table;
        for (special_kind, special, meaning) in SPECIAL_IDS {
            if !is_table && built_in_name == special_kind && (old == special || new == special) {
                return Err(format!("a rename to or from {special:?} would change the game, because {meaning}"));
            }
        }
        let is_shipped = position < catalog.shipped().len();
        if is_shipped == (written.is_abstract == Some(true)) {
            return Err(format!(
                "a patch changes whether {old:?} is abstract, so no `was` is right both with it and without"
            ));
        }
        let earlier: Vec<_> = written.was.iter().map(|former| former.text.to_string()).collect();
        let returns_to = earlier.iter().position(|former| canonical(former) == canonical(new));
        let was = is_shipped.then_some(FormerIds { earlier, returns_to });
        Ok(Renaming { kind, old, new, was })
    }

    fn tree_splices(
        &self,
        dialect: Dialect,
        renaming: &Renaming,
        mentions: &[&Mention],
    ) -> Result<Vec<Splice>, String> {
        let Renaming { kind, old, new, was } = renaming;
        let text = mentions[0].location.file_text();
        let respelt = |mention: &&Mention| {
            let range = mention.location.range();
            let is_bare = !text[range.clone()].ends_with(['"', '#', '\'']) && is_name(new);
            Splice { range, text: if is_bare { (*new).into() } else { dialect.quoted(new) } }
        };
        let mut splices: Vec<_> = mentions.iter().map(respelt).collect();
        if let Some(was) = was.as_ref().filter(|_| mentions.iter().any(|mention| mention.role == Role::Definition)) {
            let kind = self.files().registry.name(*kind);
            let mut path = vec![Step::Field(kind.into()), Step::Key((*old).into()), Step::Field("was".into())];
            let (editor, former) = (Editor::new(text, dialect), Literal::Text((*old).into()));
            let added = match was.returns_to {
                Some(index) => {
                    path.push(Step::Item(index));
                    editor.set(&path, former)
                }
                None => editor.insert(&path, usize::MAX, former),
            };
            splices.extend(added.ok_or("`was` must be a list")?);
        }
        Ok(splices)
    }

    fn edited(&self, file: FileId, mut splices: Vec<Splice>) -> Result<EditedFile, String> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (path, source) = (&self.files()[file].path, &self.files()[file].source.text);
        let before = self.unsaved.read(path, self.files().limits.file_bytes).map_err(|error| error.to_string())?;
        if syntax::decode(&before).0.text != source.text {
            return Err("it has changed since it was read".into());
        }
        if !splices.is_sorted_by(|a, b| a.range.end <= b.range.start) {
            return Err("two of its changes overlap".into());
        }
        let written = written_text(&before);
        keep_line_endings(&mut splices, &written);
        let text = Splice::apply(&splices, &written);
        let marked = || format!("\u{feff}{text}");
        let after = match source.form {
            Form::Utf16 if before[0] == 0xff => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Form::Utf16 => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Form::MarkedUtf8 => marked().into_bytes(),
            _ => text.into_bytes(),
        };
        let mut locator = Locator::default();
        let edit = |Splice { range, text }: Splice| Edit {
            location: self.locate(Span::new(file, range.start, range.end), &mut locator),
            text,
        };
        Ok(EditedFile { path: path.to_path_buf(), edits: splices.into_iter().map(edit).collect(), before, after })
    }
}

fn is_in_workbook(location: &Location) -> bool {
    location.sheet().is_some()
}

fn is_lost_translation(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == UNUSED_TRANSLATION.name || diagnostic.code == STALE_TRANSLATION.name
}

/// Whether it is there only until a person has changed the workbook's cells.
fn waits_for_cells(diagnostic: &Diagnostic, is_defined_in_workbook: bool) -> bool {
    let names_nothing = diagnostic.code == codes::UNKNOWN_ID.name || diagnostic.code == codes::NOTHING_TO_PATCH.name;
    if is_defined_in_workbook {
        names_nothing || is_lost_translation(diagnostic)
    } else {
        names_nothing && is_in_workbook(&diagnostic.location)
    }
}

/// Those of `after` that are beyond what `before` has of the same code in the same file.
fn gained(before: &[Diagnostic], mut after: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut counts: BTreeMap<(PathBuf, &str), usize> = BTreeMap::new();
    for diagnostic in before {
        *counts.entry((diagnostic.location.file().into(), diagnostic.code)).or_default() += 1;
    }
    after.retain(|diagnostic| match counts.get_mut(&(diagnostic.location.file().into(), diagnostic.code)) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    });
    after
}
