//! Mentions in PO files, and a rename's edits to them.
//!
//! An entry's key is `kind/id.field`, where the id may be a former one. In a game's own table, the way to the field can
//! hold other ids: the keys of a map, and the `id`s of a list's items.

use std::ops::Range;

use foldhash::HashMap;

use super::Analysis;
use super::mentions::{Mention, Role, Search};
use super::rename::Renaming;
use crate::diagnostics::Locator;
use crate::pipeline::{KindId, canonical};
use crate::syntax::Dialect;
use crate::syntax::edit::{Splice, Step};
use crate::tables::{Declarations, MASK};
use crate::tree::{FileId, Span};

/// By its key, each text whose field holds one id, and that field with `MASK` for the id.
pub(super) type KeyedTexts = HashMap<String, String>;

/// An entry's key, in its parts.
struct Key<'a> {
    kind: KindId,
    /// As the entry spells it.
    id: &'a str,
    /// As the definition does.
    current_id: &'a str,
    field: &'a str,
}

impl Analysis {
    /// An id may hold dots too, so the longest one that fits is meant. A former id counts only where no other fits.
    fn split_key<'a>(&'a self, key: &'a str) -> Option<Key<'a>> {
        let (kind, rest) = key.split_once('/')?;
        let kind = self.files().registry.named(kind)?;
        let catalog = self.database().catalog(kind)?;
        let splits = || rest.rmatch_indices('.').map(|(dot, _)| (&rest[..dot], &rest[dot + 1..]));
        let current = splits().find_map(|(id, field)| {
            Some(Key { kind, id, current_id: &catalog.slots[catalog.position(id)?].id, field })
        });
        current.or_else(|| {
            splits().find_map(|(id, field)| Some(Key { kind, id, current_id: catalog.renamed(id)?, field }))
        })
    }

    /// The definition whose id is at `offset`, at the start of an entry's key, and the range of that id.
    pub(super) fn id_in_po(&self, file: FileId, offset: usize) -> Option<(KindId, String, Range<usize>)> {
        let source = &self.files()[file].source;
        let (item, place) =
            source.translations.as_ref()?.entries().take_while(|(_, it)| it.context.start() <= offset).last()?;
        let key = self.split_key(item.msgctxt.as_deref()?)?;
        let start = format!("{}/{}", self.files().registry.name(key.kind), key.id);
        let lines = &source.text.text[place.context.start()..place.source.start()];
        let end = place.context.start() + lines.find(&start)? + start.len();
        let range = end - key.id.len()..end;
        (range.start..=end).contains(&offset).then(|| (key.kind, key.current_id.into(), range))
    }

    /// Where a text is the id itself, its source changes too, so that its translation is still used.
    pub(super) fn po_splices(&self, file: FileId, renaming: &Renaming, mentions: &[&Mention]) -> Vec<Splice> {
        let Renaming { kind, old, new, .. } = *renaming;
        let source = &self.files()[file].source;
        let line = |keyword: &str, text: &str, from: Span, to: Span| Splice {
            range: from.start()..source.text.text[..to.start()].trim_end().len(),
            text: format!("{keyword} {}", Dialect::Json.quoted(text)),
        };
        let defaults_to_id = |field: &str| {
            let is_built_in = !self.files().registry.shapes.kinds[kind].is_table && !field.contains('.');
            is_built_in && self.resolved(kind, old, &[Step::Field(field.into())]).is_none_or(|it| it.value.is_none())
        };
        let mut splices = Vec::new();
        for (item, place) in source.translations.iter().flat_map(|translations| translations.entries()) {
            let found = mentions.binary_search_by_key(&place.context.start(), |mention| mention.location.range().start);
            let Ok(mention) = found.map(|index| mentions[index]) else { continue };
            if let Some(key) = mention.masked_key.as_ref().filter(|key| key.contains(MASK)) {
                splices.push(line("msgctxt", &key.replace(MASK, new), place.context, place.source));
            }
            if item.msgid == old && item.msgid_plural.is_none() && defaults_to_id(&mention.path) {
                splices.push(line("msgid", new, place.source, place.translation));
            }
        }
        splices
    }
}

impl Search<'_> {
    pub fn translations(&self, file: FileId) -> Vec<Mention> {
        let analysis = self.analysis;
        let Some(translations) = &analysis.files()[file].source.translations else { return Vec::new() };
        let keyed_texts = self.keyed_texts.get_or_init(|| self.find_keyed_texts());
        let prefix = format!("{}/", analysis.files().registry.name(self.kind));
        let may_mention = |key: &&str| key.starts_with(&prefix) || !keyed_texts.is_empty();
        let mut locator = Locator::default();
        let mut mentions = Vec::new();
        for (item, place) in translations.entries().filter(|(item, _)| !item.obsolete) {
            let key = item.msgctxt.as_deref().filter(may_mention).and_then(|key| analysis.split_key(key));
            let Some(Key { kind, id, current_id, field }) = key else { continue };
            let name = analysis.files().registry.name(kind);
            let is_own = kind == self.kind && canonical(current_id) == self.id;
            let masked_field = keyed_texts.get(&format!("{name}/{current_id}.{field}"));
            if !is_own && masked_field.is_none() {
                continue;
            }
            // A former id goes on leading to the definition, so it stays.
            let id = if is_own && canonical(id) == self.id { MASK } else { id };
            mentions.push(Mention {
                masked_key: Some(format!("{name}/{id}.{}", masked_field.map_or(field, String::as_str))),
                ..Mention::bare(Role::Translation, file, analysis.locate(place.context, &mut locator), field)
            });
        }
        mentions
    }

    fn find_keyed_texts(&self) -> KeyedTexts {
        let (registry, database) = (&self.analysis.files().registry, self.analysis.database());
        let name = registry.name(self.kind);
        let is_wanted = |kind: &str, id: &str| kind == name && canonical(id) == self.id;
        let mut texts = KeyedTexts::default();
        for declaration in registry.declarations() {
            let layout = &declaration.layout;
            if !layout.has_texts() || layout.referred_kinds.iter().all(|referred| referred.text != name) {
                continue;
            }
            let table = registry.named(&declaration.name.text);
            let Some(catalog) = table.and_then(|table| database.catalog(table)) else { continue };
            for (position, slot) in catalog.shipped().iter().enumerate() {
                let field_start = declaration.name.text.len() + "/".len() + slot.id.len() + ".".len();
                let row = database.resolved(catalog.kind, position);
                for (key, masked) in declaration.texts_keyed_by(&slot.id, row, &is_wanted) {
                    texts.insert(key, masked[field_start..].to_owned());
                }
            }
        }
        texts
    }
}
