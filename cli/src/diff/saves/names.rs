//! The names that a save from the old bundle may hold, and that the new bundle lacks.

use std::collections::BTreeSet;

use fwc_compiler::{contents, describe, former_ids};
use fwc_runtime::Bundle;
use serde_json::Value;

use super::Breaking;
use crate::diff::definitions::{Change, What, parsed};

/// No snapshot names these. Every other kind counts, so a new kind and a game's own tables err on the safe side.
const NEVER_SAVED: [&str; 16] = [
    "art_modes",
    "cover_maps",
    "damage_types",
    "effects",
    "gear_scores",
    "hit_zones",
    "item_kinds",
    "legends",
    "loot_inputs",
    "loot_tables",
    "models",
    "quality_tiers",
    "resistance_classes",
    "resistance_matrices",
    "spawn_points",
    "textures",
];

type NamesIn = fn(&Value) -> Vec<String>;

/// The names inside a definition that snapshots hold: the kind, what they are called, and where its description
/// has them.
const SAVED_PARTS: [(&str, &str, NamesIn); 14] = [
    ("drafts", "offer", |draft| members(&draft["offers"])),
    ("encounters", "phase", phases),
    ("feel_profiles", "time scale", |profile| members(&profile["time_scales"])),
    ("gear_catalogs", "affix", |catalog| entries(&catalog["pools"]).flat_map(|(_, pool)| members(pool)).collect()),
    ("gear_catalogs", "base", |catalog| members(&catalog["bases"])),
    ("gear_catalogs", "maker", |catalog| members(&catalog["makers"])),
    ("gear_catalogs", "part", |catalog| members(&catalog["parts"])),
    ("gear_catalogs", "rarity", |catalog| members(&catalog["rarities"])),
    ("gear_catalogs", "slot", |catalog| nested(&catalog["bases"], "slots")),
    ("gear_catalogs", "unique", |catalog| members(&catalog["uniques"])),
    ("gear_catalogs", "unique's affix", |catalog| nested(&catalog["uniques"], "affixes")),
    ("missions", "objective", |mission| members(&mission["objectives"])),
    ("skill_trees", "skill", |tree| members(&tree["skills"])),
    ("squads", "role", |squad| members(&squad["roles"])),
];

pub fn lost(old: &Bundle, new: &Bundle, changes: &[Change]) -> Vec<Breaking> {
    let mut lost = Vec::new();
    for (kind, _) in contents(old).into_iter().filter(|(kind, _)| !NEVER_SAVED.contains(&kind.as_str())) {
        let removed = changes.iter().filter(|change| change.kind == kind && change.what == What::Removed);
        // A save from before the old bundle may still hold one of its former ids.
        let formers = former_ids(old, &kind).into_iter().map(|(former, _)| former);
        let forgotten = formers.filter(|id| describe(new, &kind, id).is_none());
        let gone = removed.map(|change| change.id.clone()).chain(forgotten);
        lost.extend(gone.map(|id| Breaking { kind: kind.clone(), id, part: None, reason: None }));
    }
    for change in changes.iter().filter(|change| !change.fields.is_empty()) {
        for (kind, noun, names) in SAVED_PARTS.into_iter().filter(|(kind, ..)| *kind == change.kind) {
            let names = |bundle, id| describe(bundle, kind, id).map_or(Vec::new(), |text| names(&parsed(&text)));
            let kept: BTreeSet<_> = names(new, &change.id).into_iter().collect();
            let gone = names(old, change.old_id()).into_iter().filter(|name| !kept.contains(name));
            lost.extend(gone.map(|name| Breaking {
                kind: kind.into(),
                id: change.id.clone(),
                part: Some((noun, name)),
                reason: None,
            }));
        }
    }
    lost
}

pub fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

/// Its id, and each that it used to have.
pub fn names_of(id: &str, member: &Value) -> Vec<String> {
    let formers = member["was"].as_array().into_iter().flatten().filter_map(Value::as_str);
    formers.chain([id]).map(Into::into).collect()
}

fn members(map: &Value) -> Vec<String> {
    entries(map).flat_map(|(id, member)| names_of(id, member)).collect()
}

fn phases(parent: &Value) -> Vec<String> {
    let children = parent["phases"].as_array().into_iter().flatten();
    children
        .flat_map(|phase| [names_of(phase["id"].as_str().unwrap_or_default(), phase), phases(phase)].concat())
        .collect()
}

/// The members in one field of each owner, as `rifle.barrel`.
fn nested(owners: &Value, field: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (id, owner) in entries(owners) {
        let own = members(&owner[field]);
        for owner in names_of(id, owner) {
            names.extend(own.iter().map(|member| format!("{owner}.{member}")));
        }
    }
    names
}
