//! From a name to what it names, and back to all that name it.

use std::path::Path;
use std::sync::Arc;

use super::meaning::{About, Cursor};
use super::mentions::{Role, may_hold};
use super::{Analysis, DefinitionName};
use crate::diagnostics::{Location, Locator};
use crate::pipeline::KindId;
use crate::source::file::Syntax;
use crate::source::folder::{absolute, syntax_of};
use crate::tree::Span;

/// The field by which built-in kinds name an asset.
const ASSET_FIELD: &str = "file";

pub(super) fn is_asset_path(cursor: &Cursor) -> bool {
    let last = cursor.last();
    !cursor.is_on_name && last.is_built_in && matches!(last.about, About::Field(field) if field.name == ASSET_FIELD)
}

impl Analysis {
    /// The id at `offset`, which need not be defined, and where it is written.
    pub fn id_at(&mut self, path: &Path, offset: usize) -> Option<(DefinitionName, Location)> {
        self.refresh();
        let Some(document) = self.document(path) else {
            let (kind, id, span) = self.id_outside_trees(path, offset)?;
            return Some((self.name_of(kind, &id), self.locate(span, &mut Locator::default())));
        };
        let cursor = document.cursor(offset)?;
        let (kind, id) = self.mentioned(&document.meaning, &cursor)?;
        Some((self.name_of(kind, &id), document.locate(cursor.word()?.1.range())))
    }

    /// In a CSV or PO file.
    fn id_outside_trees(&self, path: &Path, offset: usize) -> Option<(KindId, String, Span)> {
        let (file, _) = self.files().find(path)?;
        let (kind, id, range) = match syntax_of(path)? {
            Syntax::Csv => self.id_in_csv(file, offset)?,
            Syntax::Po => self.id_in_po(file, offset)?,
            _ => return None,
        };
        Some((kind, id, Span::new(file, range.start, range.end)))
    }

    /// Where the definition, part or asset that is named at `offset` is. A definition is followed by its patches.
    pub fn definition(&mut self, path: &Path, offset: usize) -> Vec<Location> {
        self.refresh();
        self.declarations(path, offset).unwrap_or_default()
    }

    /// A definition's id, and then each patch's.
    fn writings(&self, kind: KindId, id: &str) -> Option<Vec<Location>> {
        let catalog = self.database().catalog(kind)?;
        let position = catalog.position(id).or_else(|| catalog.position(catalog.renamed(id)?))?;
        let ids = catalog.slots[position].writings().map(|at| catalog.written(at, self.files()).id.span);
        let mut locator = Locator::default();
        Some(ids.map(|span| self.locate(span, &mut locator)).collect())
    }

    fn declarations(&self, path: &Path, offset: usize) -> Option<Vec<Location>> {
        let Some(document) = self.document(path) else {
            let (kind, id, _) = self.id_outside_trees(path, offset)?;
            return self.writings(kind, &id);
        };
        let cursor = document.cursor(offset)?;
        if let Some((kind, id)) = self.mentioned(&document.meaning, &cursor) {
            return self.writings(kind, &id);
        }
        let mut locator = Locator::default();
        if is_asset_path(&cursor) {
            let wanted = absolute(&path.parent()?.join(cursor.word()?.0.replace('\\', "/")));
            let asset = self.files().folders.iter().find_map(|folder| {
                let name = folder.listing.find(wanted.strip_prefix(&folder.absolute).ok()?, &*self.unsaved)?;
                Some(folder.path.join(name))
            })?;
            return Some(vec![locator.locate(&asset.into(), &Arc::default(), Span::whole_file(0))]);
        }
        Some(vec![self.locate(self.part_at(&document.meaning, &cursor)?.name.span, &mut locator)])
    }

    /// Every place that names the definition or part at `offset`, and whether each is where it is declared.
    pub fn references(&mut self, path: &Path, offset: usize) -> Vec<(Location, bool)> {
        let Some((name, _)) = self.id_at(path, offset) else {
            return self.part_references(path, offset).unwrap_or_default();
        };
        self.mentions(&name).into_iter().map(|mention| (mention.location, mention.role == Role::Definition)).collect()
    }

    fn part_references(&self, path: &Path, offset: usize) -> Option<Vec<(Location, bool)>> {
        let document = self.document(path)?;
        let cursor = document.cursor(offset).filter(|cursor| cursor.definition().is_some())?;
        let (name, declared_at) = match self.part_at(&document.meaning, &cursor) {
            Some(part) => (part.name.text, part.name.span),
            None => cursor.word().map(|(word, span)| (word.into(), span))?,
        };
        let mut found = vec![(self.locate(declared_at, &mut Locator::default()), true)];
        let files = self.files().order.iter().map(|(file, _)| &self.files()[*file]);
        for other in
            files.filter(|file| may_hold(&file.source.text.text, &name)).filter_map(|file| self.document(&file.path))
        {
            let Some(top) = other.top() else { continue };
            other.meaning.visit_all(top, &mut |cursor| {
                if let Some((_, span)) =
                    cursor.word().filter(|(word, span)| word.starts_with(&*name) && *span != declared_at)
                    && self.part_at(&other.meaning, cursor).is_some_and(|part| part.name.span == declared_at)
                {
                    found.push((other.locate(span.range()), false));
                }
            });
        }
        Some(found)
    }
}
