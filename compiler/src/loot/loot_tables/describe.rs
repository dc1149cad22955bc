//! A compiled table, spelt as its JSON source would be.

use foldhash::HashSet;
use fwc_runtime::Bundle;
use fwc_runtime::loot::format::{ArchivedDropNode as Node, ArchivedDropNodes, ArchivedWeighted, Pins};
use fwc_runtime::loot::{GearCatalog, LootTable};

use crate::loot::{gates, get_at, id_at, id_of};
use crate::prelude::*;

/// The reader's nesting limit, which no compiled table is past.
const MAX_DEPTH: usize = 128;

pub fn table(table: &LootTable) -> Json {
    let bundle = table.bundle();
    let drop = bundle
        .shared::<LootTable>()
        .map(|shared| Description { bundle, shared, seen: HashSet::default() }.node(table.root(), 0));
    let pity: Vec<_> = table.pity_counters().map(|counter| id_of(bundle, counter)).collect();
    json!({ "drop": drop, "pity": pity, "max_drops": table.max_drops() })
}

struct Description<'a> {
    bundle: &'a Bundle,
    shared: &'a ArchivedDropNodes,
    seen: HashSet<usize>,
}

impl Description<'_> {
    fn node(&mut self, node: usize, depth: usize) -> Json {
        // A compiled table is a shallow tree. A forged one need not be.
        if depth > MAX_DEPTH || !self.seen.insert(node) {
            return Json::Null;
        }
        let (bundle, shared, depth) = (self.bundle, self.shared, depth + 1);
        let mut part = |node: u32| self.node(node as usize, depth);
        let (name, fields) = match &shared.nodes[node] {
            Node::Nothing => return json!("Nothing"),
            Node::Item(item) => ("Item", json!(id_at(bundle, *item))),
            Node::Stack { item, min, max } => {
                ("Stack", json!({ "item": id_at(bundle, *item), "min": min.to_native(), "max": max.to_native() }))
            }
            Node::Currency { currency, min, max } => (
                "Currency",
                json!({ "currency": id_at(bundle, *currency), "min": min.to_native(), "max": max.to_native() }),
            ),
            Node::Gear { catalog, pins, level_offset } => {
                ("Gear", gear(bundle, *catalog, pins.to_native(), level_offset.into()))
            }
            Node::Table(table) => ("Table", json!(id_at(bundle, *table))),
            Node::All(run) => ("All", run.of(&shared.children).iter().map(|child| part(child.into())).collect()),
            Node::OneOf(run) | Node::OneOfOpen(run) => ("OneOf", self.entries(run.of(&shared.entries), depth)),
            Node::Distinct { min, max, of } => (
                "Distinct",
                object([("min", json!(min)), ("max", json!(max)), ("of", self.entries(of.of(&shared.entries), depth))]),
            ),
            Node::Chance { node, p } => ("Chance", object([("p", json!(p.to_native())), ("drop", part(node.into()))])),
            Node::Repeat { node, min, max } => {
                let (min, max) = (json!(min.to_native()), json!(max.to_native()));
                ("Repeat", object([("min", min), ("max", max), ("drop", part(node.into()))]))
            }
            Node::Gated { node, gate } => {
                let drop = part(node.into());
                ("Gated", object([("when", self.gate(gate.into())), ("drop", drop)]))
            }
            Node::GatedEntry { node, .. } => return part(node.into()),
        };
        object([(name, fields)])
    }

    fn entries(&mut self, entries: &[ArchivedWeighted], depth: usize) -> Json {
        let describe = |entry: &ArchivedWeighted| {
            let mut described =
                object([("weight", json!(entry.weight.to_native())), ("drop", self.node(entry.value(), depth))]);
            if let Node::GatedEntry { gate, .. } = &self.shared.nodes[entry.value()] {
                described["when"] = self.gate(gate.into());
            }
            described
        };
        entries.iter().map(describe).collect()
    }

    fn gate(&self, gate: u32) -> Json {
        gates::describe(&self.shared.gates[gate as usize], self.bundle)
    }
}

fn gear(bundle: &Bundle, catalog: Link<GearCatalog>, pins: Pins, level_offset: i16) -> Json {
    let Some(catalog) = get_at(bundle, catalog) else {
        return Json::Null;
    };
    json!({
        "catalog": catalog.id(),
        "maker": pins.maker.and_then(|maker| catalog.makers().nth(maker.into())),
        "base": pins.base.and_then(|base| catalog.bases().nth(base.into())),
        "rarity": pins.rarity.and_then(|rarity| catalog.rarities().nth(rarity.into())),
        "level_offset": level_offset,
    })
}

/// Moves its fields, where `json!` would copy a whole subtree at each level.
fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    fields.into_iter().collect()
}
