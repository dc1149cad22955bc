//! Checks that every id that a file mentions exists.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Content;
use crate::diagnostics::{Findings, codes, suggest};
use crate::kinds::KindId;
use crate::shape::Reference;
use crate::source::file::SourceFile;

/// Names compared in one build while looking for the nearest. It keeps a build with thousands of
/// unknown ids quick.
const SUGGESTION_BUDGET: usize = 2_000_000;

/// Checks the files that changed after `since`, or all of them if any ids did. Returns whether
/// every reference is good.
pub fn check(content: &Content, since: u32, findings: &mut Findings) -> bool {
    let files = &content.files;
    let since = if content.kinds.iter().any(|kind| kind.catalog.changed_at > since) { 0 } else { since };
    let is_bad = |reference: &&Reference| {
        let catalog = &content.kinds[reference.kind].catalog;
        catalog
            .position(&reference.id.text)
            .is_none_or(|position| position >= catalog.shipped().len() && !reference.may_be_abstract)
    };
    let changed: Vec<_> =
        files.order.iter().map(|(id, _)| &files[*id]).filter(|file| file.changed_at > since).collect();
    let bad: Vec<_> = changed.par_iter().flat_map_iter(|file| file.source.references.iter().filter(is_bad)).collect();

    let mut reporter = Reporter::new(content);
    bad.iter().for_each(|reference| reporter.report(reference, findings));
    bad.is_empty()
}

type Advice = (Option<String>, Option<String>);

/// Says why a reference is bad.
pub struct Reporter<'a> {
    content: &'a Content,
    unread: Vec<&'a SourceFile>,
    budget: usize,
    /// `None` for an id that is best not reported.
    advice: HashMap<(KindId, &'a str, bool), Option<Advice>>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(content: &'a Content) -> Self {
        let unread = content.files.sources().filter(|source| source.hides_definitions).collect();
        Self { content, unread, budget: SUGGESTION_BUDGET, advice: HashMap::default() }
    }

    pub fn report(&mut self, reference: &'a Reference, findings: &mut Findings) {
        let Reference { kind, id, may_be_abstract } = reference;
        let (files, catalog) = (&self.content.files, &self.content.kinds[*kind].catalog);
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
        let key = (*kind, id.text.as_str(), *may_be_abstract);
        let advice = self.advice.get(&key).cloned().unwrap_or_else(|| self.advise(reference));
        if let Some(advice) = self.advice.entry(key).or_insert(advice) {
            let finding = findings.error(codes::UNKNOWN_ID, id.span, format!("no {noun} is named {:?}", id.text));
            (finding.label, finding.help) = advice.clone();
        }
    }

    fn advise(&mut self, Reference { kind, id, may_be_abstract }: &Reference) -> Option<Advice> {
        let (registry, catalog, id) =
            (&self.content.files.registry, &self.content.kinds[*kind].catalog, id.text.as_str());
        if self.unread.iter().any(|source| source.may_hide(id)) {
            return None;
        }
        if let Ok(former) = catalog.former_ids.binary_search_by_key(&id, |(former, _)| former) {
            return Some((
                Some(format!("it was renamed to {:?}", catalog.slots[catalog.former_ids[former].1 as usize].id)),
                None,
            ));
        }
        let known = if *may_be_abstract { &catalog.slots } else { catalog.shipped() };
        let known = known.iter().map(|slot| slot.id.as_str());
        self.budget = self.budget.saturating_sub(known.len());
        let nearest = if self.budget > 0 { suggest::nearest(id, known.clone()) } else { None };
        let elsewhere = self.content.kinds.iter().position(|other| other.catalog.position(id).is_some());
        let name = registry.kind(*kind).name();
        let help = match (nearest, elsewhere, known.len()) {
            (None, Some(other), _) => {
                Some(format!("{id:?} is in `{}`, but this must be in `{name}`", registry.kind(other).name()))
            }
            (_, _, 0) => Some(format!("nothing is defined under `{name}` yet")),
            (_, _, 1..=12) => {
                Some(format!("`{name}` has {}", suggest::listed(known.map(|id| format!("{id:?}")), "and")))
            }
            _ => None,
        };
        Some((nearest.map(|nearest| format!("did you mean {nearest:?}?")), help))
    }
}
