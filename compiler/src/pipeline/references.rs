//! Checks that every id that a file mentions exists.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Content;
use crate::diagnostics::{Findings, codes, suggest};
use crate::shape::Reference;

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

    let unread: Vec<_> = files
        .sources()
        .filter(|source| source.hides_definitions)
        .map(|source| if source.is_csv { "" } else { &*source.text })
        .collect();
    let mut budget = SUGGESTION_BUDGET;
    let mut advice = HashMap::default();
    for Reference { kind, id, may_be_abstract } in bad.iter().copied() {
        let (catalog, name, noun) =
            (&content.kinds[*kind].catalog, files.registry.kind(*kind).name(), files.registry.kind(*kind).noun());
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
            continue;
        }
        let known = if *may_be_abstract { &catalog.slots } else { catalog.shipped() };
        let known = known.iter().map(|slot| slot.id.as_str());
        let advice = advice.entry((kind, &id.text, may_be_abstract)).or_insert_with(|| {
            // A file that could not be read may well define it.
            let quoted = format!("{:?}", id.text);
            let defines = |text: &&str| {
                text.is_empty()
                    || text.split(&quoted).skip(1).any(|after| !after.trim_start().starts_with([',', ')', ']', '}']))
            };
            if unread.iter().any(defines) {
                return None;
            }
            if let Some((_, index)) = catalog.former_ids.iter().find(|(former, _)| *former == id.text) {
                return Some((Some(format!("it was renamed to {:?}", catalog.slots[*index as usize].id)), None));
            }
            budget = budget.saturating_sub(known.len());
            let nearest = suggest::nearest(&id.text, known.clone().filter(|_| budget > 0));
            let elsewhere = content.kinds.iter().position(|other| other.catalog.position(&id.text).is_some());
            let help = match (nearest, elsewhere, known.len()) {
                (None, Some(other), _) => Some(format!(
                    "{quoted} is in `{}`, but this must be in `{name}`",
                    files.registry.kind(other).name()
                )),
                (_, _, 0) => Some(format!("nothing is defined under `{name}` yet")),
                (_, _, 1..=12) => {
                    Some(format!("`{name}` has {}", suggest::listed(known.clone().map(|id| format!("{id:?}")), "and")))
                }
                _ => None,
            };
            Some((nearest.map(|nearest| format!("did you mean {nearest:?}?")), help))
        });
        if let Some(advice) = advice {
            let finding = findings.error(codes::UNKNOWN_ID, id.span, format!("no {noun} is named {:?}", id.text));
            (finding.label, finding.help) = advice.clone();
        }
    }
    bad.is_empty()
}
