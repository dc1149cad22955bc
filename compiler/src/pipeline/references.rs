//! Checks that every id that a file mentions exists.

use compact_str::CompactString;
use foldhash::HashMap;
use rayon::prelude::*;

use super::files::File;
use super::{Database, KindId};
use crate::diagnostics::suggest::{self, Suggester};
use crate::diagnostics::{Findings, codes};
use crate::shape::Reference;
use crate::source::file::SourceFile;

/// Checks the files that changed since every reference was last good, or all of them if an id has gone. Returns
/// whether every reference is good.
pub fn check(database: &Database, findings: &mut Findings) -> bool {
    let Database { files, kinds, references_good_at, .. } = database;
    let have_ids_gone = kinds.iter().any(|kind| kind.catalog.lost_ids_at > *references_good_at);
    let since = if have_ids_gone { 0 } else { *references_good_at };
    // A new id can bring an optional patch into use.
    let is_in_doubt = |file: &&File| file.changed_at > since || !file.source.optional_patches.is_empty();
    let changed: Vec<_> = files.order.iter().map(|(id, _)| &files[*id]).filter(is_in_doubt).collect();
    let bad: Vec<_> = changed.par_iter().flat_map_iter(|file| bad_references(&file.source, database)).collect();

    let mut reporter = Reporter::new(database);
    bad.iter().for_each(|reference| reporter.report(reference, findings));
    bad.is_empty()
}

fn bad_references<'a>(source: &'a SourceFile, database: &'a Database) -> impl Iterator<Item = &'a Reference> {
    let is_bad = |reference: &Reference| {
        let catalog = &database.kinds[reference.kind].catalog;
        let position = catalog.position(&reference.id.text);
        position.is_none_or(|position| position >= catalog.shipped().len() && !reference.may_be_abstract)
    };
    let is_in_unused_patch = |index: usize| {
        let patch =
            source.optional_patches.get(source.optional_patches.partition_point(|patch| patch.references.end <= index));
        patch.is_some_and(|patch| {
            patch.references.contains(&index) && database.kinds[patch.kind].catalog.position(&patch.id.text).is_none()
        })
    };
    let references = source.references.iter().enumerate();
    references
        .filter(move |(index, reference)| is_bad(reference) && !is_in_unused_patch(*index))
        .map(|(_, reference)| reference)
}

type Advice = (Option<String>, Option<String>);

/// Says why a reference is bad.
pub struct Reporter<'a> {
    database: &'a Database,
    unread: Vec<&'a SourceFile>,
    suggesters: HashMap<(KindId, bool), Suggester<'a>>,
    /// `None` for an id that is best not reported.
    advice: HashMap<(KindId, CompactString, bool), Option<Advice>>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(database: &'a Database) -> Self {
        let unread = database.files.sources().filter(|source| source.hides_definitions()).collect();
        Self { database, unread, suggesters: HashMap::default(), advice: HashMap::default() }
    }

    pub fn report(&mut self, reference: &Reference, findings: &mut Findings) {
        let Reference { kind, id, may_be_abstract } = reference;
        let (files, catalog) = (&self.database.files, &self.database.kinds[*kind].catalog);
        let noun = files.registry.kind(*kind).noun();
        if let Some(position) = catalog.position(&id.text) {
            let template = catalog.written(catalog.slots[position].base, files).id.span;
            let finding = findings.error(
                codes::ABSTRACT_REFERENCE,
                id.span,
                format!("{noun} {:?} is abstract, so it is not shipped", id.text),
            );
            finding
                .also(template, "it is defined here")
                .help("name a definition that extends it, or remove `abstract`");
            return;
        }
        let key = (*kind, id.text.clone(), *may_be_abstract);
        let advice = self.advice.get(&key).cloned().unwrap_or_else(|| self.advise(reference));
        if let Some(advice) = self.advice.entry(key).or_insert(advice) {
            let finding = findings.error(codes::UNKNOWN_ID, id.span, format!("no {noun} is named {:?}", id.text));
            (finding.label, finding.help) = advice.clone();
        }
    }

    fn advise(&mut self, Reference { kind, id, may_be_abstract }: &Reference) -> Option<Advice> {
        let (registry, catalog, id) =
            (&self.database.files.registry, &self.database.kinds[*kind].catalog, id.text.as_str());
        if self.unread.iter().any(|source| source.may_hide(id)) {
            return None;
        }
        if let Some(current) = catalog.renamed(id) {
            return Some((Some(format!("it was renamed to {current:?}")), None));
        }
        let known = if *may_be_abstract { &catalog.slots } else { catalog.shipped() };
        let known = known.iter().map(|slot| slot.id.as_str());
        let nearest = self
            .suggesters
            .entry((*kind, *may_be_abstract))
            .or_insert_with(|| Suggester::new(known.clone()))
            .nearest(id);
        let elsewhere = self.database.kinds.iter().position(|other| other.catalog.position(id).is_some());
        let name = registry.name(*kind);
        let help = match (nearest, elsewhere, known.len()) {
            (None, Some(other), _) => {
                Some(format!("{id:?} is in `{}`, but this must be in `{name}`", registry.name(other)))
            }
            (_, _, 0) => Some(format!("nothing is defined under `{name}` yet")),
            (_, _, 1..=12) => {
                Some(format!("`{name}` has {}", suggest::listed(known.map(|id| format!("{id:?}")), "and")))
            }
            _ => None,
        };
        Some((nearest.map(|nearest| suggest::did_you_mean(id, nearest)), help))
    }
}
