//! Inheritance and patches, then constants and edits, then the authored type.

use rayon::prelude::*;

use super::CUSTOM_FIELD;
use super::catalog::Catalog;
use super::constants::Constants;
use super::files::{Files, Generation};
use super::kind::Erased;
use super::memo::Change;
use crate::diagnostics::{Findings, codes};
use crate::shape::{Evaluator, is_complete};
use crate::tree::{Derived, Name, Node, Place, Span, Value, merge, overlaps};

/// Summed over one kind. Without it, a small file could give a large value to very many heirs.
const MAX_INHERITED_VALUES: usize = 20_000_000;

/// One definition with everything that it inherits.
pub struct Resolved {
    /// `None` for a template, and after a mistake.
    pub def: Option<Erased>,
    pub findings: Findings,
    pub changed_at: Generation,
    /// As `changed_at`, but not counting moves within a file.
    pub edited_at: Generation,
    /// What it counts for towards `Limits::baked_bytes`, without its assets.
    pub baked_bytes: usize,
    /// The size of `fields`, if another definition extends this one.
    values: usize,
    /// `None` when what it inherits is not known.
    fields: Option<Node>,
    /// `fields` with `Const`, `Times`, `Plus` and `Edit` still in them, which is what heirs get.
    /// `None` when there are none.
    unevaluated: Option<Box<Node>>,
    id: Span,
}

impl Default for Resolved {
    fn default() -> Self {
        Self {
            def: None,
            findings: Findings::default(),
            changed_at: 0,
            edited_at: 0,
            baked_bytes: 0,
            values: 0,
            fields: None,
            unevaluated: None,
            id: Span::whole_file(0),
        }
    }
}

impl Resolved {
    pub fn place(&self) -> Place<'_> {
        Place::new(self.fields.as_ref(), self.id)
    }

    fn inheritable(&self) -> Option<&Node> {
        self.unevaluated.as_deref().or(self.fields.as_ref())
    }
}

/// What a kind's definitions may have. Each further walk through a large kind would add a tenth to a rebuild.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub change: Option<Change>,
    pub has_findings: bool,
    pub has_baked_bytes: bool,
}

impl Summary {
    fn note(&mut self, resolved: &Resolved) {
        self.has_findings |= !resolved.findings.0.is_empty();
        self.has_baked_bytes |= resolved.baked_bytes > 0;
    }
}

/// Brings `resolved`, which follows the catalog's slots, up to date.
/// Past a limit it stops, and `resolved` is of no more use.
pub fn refresh(
    resolved: &mut [Resolved],
    catalog: &Catalog,
    files: &Files,
    constants: &Constants,
    now: Generation,
) -> Result<Summary, Findings> {
    let mut summary = Summary { change: (catalog.changed_at == now).then_some(Change::Edit), ..Summary::default() };
    let mut inherited = 0;
    for mut positions in catalog.by_depth() {
        for parent in positions.iter().flat_map(|position| &catalog.slots[*position].parents) {
            inherited += resolved[*parent as usize].values;
            if inherited > MAX_INHERITED_VALUES {
                let name = files.registry.name(catalog.kind);
                let mut findings = Findings::default();
                let message =
                    format!("together, `{name}` inherit more than the limit of {MAX_INHERITED_VALUES} values");
                findings
                    .error(codes::LIMIT_EXCEEDED, resolved[*parent as usize].id, message)
                    .label("each definition that extends this one gets a copy of it");
                return Err(findings);
            }
        }
        positions.retain(|position| {
            summary.note(&resolved[*position]);
            let (slot, made_at) = (&catalog.slots[*position], resolved[*position].changed_at);
            slot.writings().any(|at| files[at.file].changed_at > made_at)
                || slot.parents.iter().any(|parent| resolved[*parent as usize].changed_at > made_at)
                || constants.changed_at > made_at && resolved[*position].unevaluated.is_some()
        });
        let fresh: Vec<_> =
            positions.par_iter().map(|position| resolve(*position, resolved, catalog, files, constants, now)).collect();
        summary.change = summary.change.max(fresh.iter().map(|fresh| Change::of(fresh.edited_at, now)).max());
        for (position, fresh) in positions.into_iter().zip(fresh) {
            summary.note(&fresh);
            resolved[position] = fresh;
        }
    }
    Ok(summary)
}

fn count_values(node: &Node) -> usize {
    let of_text = |text: &str| text.len() / 16;
    1 + match &node.value {
        Value::Text(text) => of_text(text),
        Value::List(items) => items.iter().map(count_values).sum(),
        Value::Map(entries) => entries.iter().map(|entry| of_text(&entry.key.text) + count_values(&entry.node)).sum(),
        Value::Variant(variant) => variant.payload.as_ref().map_or(0, count_values),
        Value::Derived(derived) => {
            let added = if let Derived::Edit { edit, .. } = &**derived { &edit.add[..] } else { &[] };
            added.iter().chain(derived.base()).map(count_values).sum()
        }
        _ => 0,
    }
}

fn resolve(
    position: usize,
    earlier: &[Resolved],
    catalog: &Catalog,
    files: &Files,
    constants: &Constants,
    now: Generation,
) -> Resolved {
    let slot = &catalog.slots[position];
    let kind = &files.registry.shapes.kinds[catalog.kind];
    let id = &catalog.written(slot.base, files).id;
    let is_shipped = position < catalog.shipped().len();
    let mut findings = Findings::default();
    report_patch_conflicts(position, catalog, files, &mut findings);

    let mut fields = inherit(position, catalog, files, |parent| earlier[parent].inheritable().cloned());
    let has_derived = slot.writings().any(|at| catalog.written(at, files).has_derived)
        || slot.parents.iter().any(|parent| earlier[*parent as usize].unevaluated.is_some());
    let unevaluated = if has_derived { fields.clone().map(Box::new) } else { None };
    if let Some(fields) = &mut fields
        && has_derived
        && is_shipped
    {
        Evaluator { shapes: &files.registry.shapes, constant: &|id| constants.get(id), findings: &mut findings }
            .definition(fields, kind.definition, &kind.noun, &id.text);
    }

    let mut def = None;
    let mut baked_bytes = 0;
    if let Some(fields) = &fields
        && is_shipped
        && let Some(read) = read_authored_type(fields, id, catalog, files, &mut findings)
    {
        let declared = files.registry.declared().map_or(0, |declared| declared.baked_bytes(&kind.name, fields));
        baked_bytes = files.registry.kind(catalog.kind).baked_bytes(&read).saturating_add(declared);
        def = Some(read);
    }
    let before = &earlier[position];
    let is_only_moved = before.fields.as_ref().zip(fields.as_ref()).is_some_and(|(old, new)| old.says_the_same(new));
    Resolved {
        def,
        baked_bytes,
        findings: findings.owned_by(id.span),
        changed_at: now,
        edited_at: if is_only_moved { before.edited_at } else { now },
        values: if slot.is_extended { unevaluated.as_deref().or(fields.as_ref()).map_or(0, count_values) } else { 0 },
        fields,
        unevaluated,
        id: id.span,
    }
}

/// A definition's fields over its parents', and each patch over those as a child would be.
/// `None` when what it inherits is not known.
pub fn inherit(
    position: usize,
    catalog: &Catalog,
    files: &Files,
    fields_of: impl Fn(usize) -> Option<Node>,
) -> Option<Node> {
    let slot = &catalog.slots[position];
    let writings = || slot.writings().map(|at| &catalog.written(at, files).fields);
    if slot.depth.is_none() || writings().any(|fields| matches!(fields.value, Value::Invalid)) {
        return None;
    }
    let parents = slot.parents.iter().map(|parent| fields_of(*parent as usize));
    parents.chain(writings().cloned().map(Some)).reduce(|under, over| Some(merge(&under?, &over?)))?
}

fn report_patch_conflicts(position: usize, catalog: &Catalog, files: &Files, findings: &mut Findings) {
    let slot = &catalog.slots[position];
    for (nth, later) in slot.patches.iter().enumerate() {
        for earlier in &slot.patches[..nth] {
            let [loser, winner] = [earlier, later].map(|at| files.folders[at.folder as usize].path.display());
            let [lost, kept] = [earlier, later].map(|at| &catalog.written(*at, files).fields);
            overlaps(lost, kept, &mut |lost, kept| {
                let message =
                    format!("{loser} and {winner} both patch `{}` of {} {:?}", kept.text, catalog.noun(files), slot.id);
                findings
                    .warning(codes::PATCH_CONFLICT, kept.span, message)
                    .label("this one wins")
                    .also(lost.span, "this one is lost");
            });
        }
    }
}

fn read_authored_type(
    fields: &Node,
    id: &Name,
    catalog: &Catalog,
    files: &Files,
    findings: &mut Findings,
) -> Option<Erased> {
    let registry = &files.registry;
    let shape = &registry.shapes.kinds[catalog.kind];
    if !is_complete(&registry.shapes, fields, shape.definition, (&shape.noun, &id.text, id.span), findings) {
        return None;
    }
    let mut built_in = fields.clone();
    if registry.has_extra_fields(catalog.kind) {
        let entries = fields.value.entries().iter().filter(|entry| entry.key.text != CUSTOM_FIELD);
        built_in.value = Value::Map(entries.cloned().collect());
    }
    match registry.kind(catalog.kind).deserialize(&built_in) {
        Ok(def) => Some(def),
        Err(error) => {
            findings.error(codes::WRONG_TYPE, id.span, format!("{} {:?} cannot be read: {error}", shape.noun, id.text));
            None
        }
    }
}
