//! Patches, then inheritance, then the authored type.

use rayon::prelude::*;

use super::catalog::Catalog;
use super::files::{Files, Generation};
use super::kind::Erased;
use super::memo::Change;
use crate::diagnostics::{Findings, codes};
use crate::kinds::KindId;
use crate::shape::is_complete;
use crate::tables::{CUSTOM_FIELD, Subject};
use crate::tree::{Node, Place, Span, Value, merge, overlaps};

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
    id: Span,
}

impl Resolved {
    pub fn place(&self) -> Place<'_> {
        Place::new(self.fields.as_ref(), self.id)
    }
}

/// Brings `resolved`, which follows the catalog's slots, up to date, and says how it changed.
/// Past a limit it stops, and `resolved` is of no more use.
pub fn refresh(
    resolved: &mut Vec<Resolved>,
    kind: KindId,
    catalog: &Catalog,
    files: &Files,
    now: Generation,
) -> Result<Option<Change>, Findings> {
    if catalog.changed_at == now {
        resolved.clear();
        resolved.resize_with(catalog.slots.len(), || Resolved {
            def: None,
            findings: Findings::default(),
            changed_at: 0,
            edited_at: 0,
            baked_bytes: 0,
            values: 0,
            fields: None,
            id: Span::whole_file(0),
        });
    }
    let mut by_depth: Vec<Vec<usize>> = Vec::new();
    for (position, slot) in catalog.slots.iter().enumerate() {
        let depth = slot.depth.unwrap_or(0) as usize;
        by_depth.resize_with(by_depth.len().max(depth + 1), Vec::new);
        by_depth[depth].push(position);
    }
    let mut change = (catalog.changed_at == now).then_some(Change::Edit);
    let mut inherited = 0;
    for mut positions in by_depth {
        for parent in positions.iter().flat_map(|position| &catalog.slots[*position].parents) {
            inherited += resolved[*parent as usize].values;
            if inherited > MAX_INHERITED_VALUES {
                let (name, mut findings) = (files.registry.kind(kind).name(), Findings::default());
                let message =
                    format!("together, `{name}` inherit more than the limit of {MAX_INHERITED_VALUES} values");
                findings
                    .error(codes::LIMIT_EXCEEDED, resolved[*parent as usize].id, message)
                    .label("each definition that extends this one gets a copy of it");
                return Err(findings);
            }
        }
        positions.retain(|position| {
            let (slot, made_at) = (&catalog.slots[*position], resolved[*position].changed_at);
            slot.writings().any(|at| files[at.file].changed_at > made_at)
                || slot.parents.iter().any(|parent| resolved[*parent as usize].changed_at > made_at)
        });
        let fresh: Vec<_> =
            positions.par_iter().map(|position| resolve(*position, resolved, kind, catalog, files, now)).collect();
        change = change.max(fresh.iter().map(|fresh| Change::of(fresh.edited_at, now)).max());
        for (position, fresh) in positions.into_iter().zip(fresh) {
            resolved[position] = fresh;
        }
    }
    Ok(change)
}

fn count_values(node: &Node) -> usize {
    let of_text = |text: &str| text.len() / 16;
    1 + match &node.value {
        Value::Text(text) => of_text(text),
        Value::List(items) => items.iter().map(count_values).sum(),
        Value::Map(entries) => entries.iter().map(|entry| of_text(&entry.key.text) + count_values(&entry.node)).sum(),
        Value::Variant(variant) => variant.payload.as_ref().map_or(0, count_values),
        _ => 0,
    }
}

fn resolve(
    position: usize,
    earlier: &[Resolved],
    kind: KindId,
    catalog: &Catalog,
    files: &Files,
    now: Generation,
) -> Resolved {
    let (slot, any_kind) = (&catalog.slots[position], files.registry.kind(kind));
    let base = catalog.written(slot.base, files);
    let mut findings = Findings::default();

    let mut own = Some(base.fields.clone()).filter(|fields| !matches!(fields.value, Value::Invalid));
    for (nth, at) in slot.patches.iter().enumerate() {
        let patch = &catalog.written(*at, files).fields;
        for before in &slot.patches[..nth] {
            overlaps(
                catalog.written(*before, files).fields.value.entries(),
                patch.value.entries(),
                &mut |lost, kept| {
                    let [loser, winner] = [before, at].map(|at| files.folders[at.folder as usize].path.display());
                    let message =
                        format!("{loser} and {winner} both patch `{}` of {} {:?}", kept.text, any_kind.noun(), slot.id);
                    findings
                        .warning(codes::PATCH_CONFLICT, kept.span, message)
                        .label("this one wins")
                        .also(lost.span, "this one is lost");
                },
            );
        }
        own = own.map(|own| merge(&own, patch)).filter(|fields| !matches!(fields.value, Value::Invalid));
    }

    let fields = slot.depth.and_then(|_| {
        let parents = slot.parents.iter().map(|parent| earlier[*parent as usize].fields.clone());
        parents.chain([own]).reduce(|under, over| Some(merge(&under?, &over?)))?
    });
    let def = fields.as_ref().filter(|_| position < catalog.shipped().len()).and_then(|fields| {
        let name = (any_kind.noun(), slot.id.as_str(), base.id.span);
        is_complete(&files.registry.shapes, fields, files.registry.definition_shapes[kind], name, &mut findings)
            .then_some(())?;
        let def = match files.registry.declaration(any_kind.name(), Subject::ExtraFields) {
            None => any_kind.deserialize(fields),
            Some(_) => {
                let built_in = fields.value.entries().iter().filter(|entry| entry.key.text != CUSTOM_FIELD);
                any_kind.deserialize(&Node { span: fields.span, value: Value::Map(built_in.cloned().collect()) })
            }
        };
        def.map_err(|error| {
            _ = findings.error(
                codes::WRONG_TYPE,
                base.id.span,
                format!("{} {:?} cannot be read: {error}", name.0, name.1),
            )
        })
        .ok()
    });
    let row = files.registry.declarations.iter().find(|declaration| declaration.name.text == any_kind.name());
    let row_bytes = || row.zip(fields.as_ref()).map_or(0, |(row, fields)| row.baked_bytes(fields));
    let before = &earlier[position];
    let is_only_moved = before.fields.as_ref().zip(fields.as_ref()).is_some_and(|(old, new)| old.says_the_same(new));
    Resolved {
        baked_bytes: def.as_ref().map_or(0, |def| any_kind.baked_bytes(def).saturating_add(row_bytes())),
        def,
        findings: findings.owned_by(base.id.span),
        changed_at: now,
        edited_at: if is_only_moved { before.edited_at } else { now },
        values: fields.as_ref().filter(|_| slot.is_extended).map_or(0, count_values),
        fields,
        id: base.id.span,
    }
}
