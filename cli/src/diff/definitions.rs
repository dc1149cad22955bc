//! Which definitions came, went and changed.

use std::collections::{BTreeMap, BTreeSet};

use fwc_compiler::{contents, describe, former_ids};
use fwc_runtime::Bundle;
use serde_json::Value;

use super::fields::{self, FieldChange};

pub struct Change {
    pub kind: String,
    /// In the new bundle, unless it was removed.
    pub id: String,
    pub what: What,
    pub fields: Vec<FieldChange>,
}

#[derive(PartialEq)]
pub enum What {
    Added,
    Removed,
    Changed,
    /// From this id.
    Renamed(String),
}

impl Change {
    pub fn old_id(&self) -> &str {
        if let What::Renamed(id) = &self.what { id } else { &self.id }
    }
}

/// By kind and then id.
pub fn changes(old: &Bundle, new: &Bundle) -> Vec<Change> {
    let mut kinds: BTreeMap<String, [BTreeSet<String>; 2]> = BTreeMap::new();
    for (side, bundle) in [old, new].into_iter().enumerate() {
        for (kind, ids) in contents(bundle).into_iter().chain(fwc_compiler::locale_listing(bundle)) {
            kinds.entry(kind).or_default()[side].extend(ids);
        }
    }
    let mut changes = Vec::new();
    for (kind, [old_ids, new_ids]) in &kinds {
        let mut add =
            |id: &String, what, fields| changes.push(Change { kind: kind.clone(), id: id.clone(), what, fields });
        let fields = |old_id: &str, new_id: &str| match (describe(old, kind, old_id), describe(new, kind, new_id)) {
            (Some(old), Some(new)) if old != new => fields::changes(&parsed(&old), &parsed(&new)),
            _ => Vec::new(),
        };
        let successors: BTreeMap<_, _> = former_ids(new, kind).into_iter().collect();
        let mut added: BTreeSet<_> = new_ids.difference(old_ids).collect();
        for id in old_ids {
            if new_ids.contains(id) {
                let fields = fields(id, id);
                if !fields.is_empty() {
                    add(id, What::Changed, fields);
                }
            } else if let Some(successor) = successors.get(id) {
                added.remove(successor);
                add(successor, What::Renamed(id.clone()), fields(id, successor));
            } else {
                add(id, What::Removed, Vec::new());
            }
        }
        added.into_iter().for_each(|id| add(id, What::Added, Vec::new()));
    }
    changes.sort_by(|a, b| (&a.kind, &a.id).cmp(&(&b.kind, &b.id)));
    changes
}

/// A description too deep to parse is compared as one text.
pub fn parsed(description: &str) -> Value {
    serde_json::from_str(description).unwrap_or_else(|_| description.into())
}
