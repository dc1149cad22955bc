//! A compiled table, spelt as its JSON source would be.

use foldhash::HashSet;
use fwc_runtime::Bundle;
use fwc_runtime::loot::format::{ArchivedDraw, ArchivedDropNode as Node, ArchivedDropNodes, INLINE_ITEM, Pins};
use fwc_runtime::loot::{GearCatalog, LootTable};

use crate::loot::inputs::describe_curve;
use crate::loot::{gates, get_at, id_at, id_of};
use crate::prelude::*;

/// The reader's nesting limit, which no compiled table is past.
const MAX_DEPTH: usize = 128;

pub fn table(table: &LootTable) -> Json {
    let bundle = table.bundle();
    let drop = bundle
        .shared::<LootTable>()
        .map(|shared| Description { bundle, shared, seen: HashSet::default() }.node(table.root() as u32, 0));
    let pity: Vec<_> = table.pity_counters().map(|counter| id_of(bundle, counter)).collect();
    json!({ "drop": drop, "pity": pity, "max_drops": table.max_drops() })
}

struct Description<'a> {
    bundle: &'a Bundle,
    shared: &'a ArchivedDropNodes,
    seen: HashSet<u32>,
}

impl Description<'_> {
    fn node(&mut self, node: u32, depth: usize) -> Json {
        // A compiled table is a shallow tree. A forged one need not be.
        if depth > MAX_DEPTH || node < INLINE_ITEM && !self.seen.insert(node) {
            return Json::Null;
        }
        let (bundle, shared, depth) = (self.bundle, self.shared, depth + 1);
        let (node, [min_curve, max_curve]) = match shared.node(node.into()) {
            Node::Varying { node, min, max } => (shared.node(node), [min, max].map(|curve| self.curve(curve.into()))),
            node => (node, [None, None]),
        };
        let min_field = |min: u32| ("min", min_curve.unwrap_or(min.into()));
        let max_or = |fixed: Json| max_curve.unwrap_or(fixed);
        let (name, fields) = match node {
            Node::Nothing => return json!("Nothing"),
            Node::Item(item) => ("Item", json!(id_at(bundle, item))),
            Node::Stack { item, min, max } => {
                let item = ("item", json!(id_at(bundle, item)));
                ("Stack", object([item, min_field(min.into()), ("max", max_or(max.to_native().into()))]))
            }
            Node::Currency { currency, min, max } => {
                let currency = ("currency", json!(id_at(bundle, currency)));
                ("Currency", object([currency, min_field(min.into()), ("max", max_or(max.to_native().into()))]))
            }
            Node::Gear { catalog, pins, level_offset } => {
                ("Gear", gear(bundle, catalog, pins.to_native(), level_offset.into()))
            }
            Node::Table(table) => ("Table", json!(id_at(bundle, table))),
            Node::All(run) => {
                ("All", run.of(&shared.children).iter().map(|child| self.node(child.into(), depth)).collect())
            }
            Node::OneOf(of) | Node::OneOfOpen { of, .. } => ("OneOf", self.entries(of, depth)),
            Node::Distinct { min, max, of, .. } => (
                "Distinct",
                object([min_field(min.into()), ("max", max_or(max.into())), ("of", self.entries(of, depth))]),
            ),
            Node::Chance { node, p } => {
                ("Chance", object([("p", max_or(p.to_native().into())), ("drop", self.node(node.into(), depth))]))
            }
            Node::Repeat { node, min, max } => {
                let drop = ("drop", self.node(node.into(), depth));
                ("Repeat", object([min_field(min.into()), ("max", max_or(max.to_native().into())), drop]))
            }
            Node::Gated { node, gate } => {
                ("Gated", object([("when", self.gate(gate.into())), ("drop", self.node(node.into(), depth))]))
            }
            Node::FirstOf(run) => {
                let entries = run.of(&shared.children).iter();
                ("FirstOf", entries.map(|entry| self.entry(json!({}), entry.into(), depth)).collect())
            }
            Node::Limit { max, node } => {
                ("Limit", object([("max", max_or(max.into())), ("drop", self.node(node.into(), depth))]))
            }
            Node::With { node, changes } => {
                let changes = changes.of(&shared.input_changes).iter();
                let changes = changes.map(|it| {
                    (id_at(bundle, it.input), json!({ format!("{:?}", it.operation): it.value.to_native() }))
                });
                ("With", object([("inputs", changes.collect()), ("drop", self.node(node.into(), depth))]))
            }
            // Only a forged bundle has these outside a list of entries.
            Node::GatedEntry { .. } | Node::VaryingEntry { .. } | Node::Varying { .. } => return Json::Null,
        };
        object([(name, fields)])
    }

    fn entries(&mut self, of: ArchivedDraw, depth: usize) -> Json {
        let mut entries = Vec::new();
        let (children, weights) = self.shared.draw(of);
        for (child, entry) in children.iter().zip(weights) {
            let (node, curve) = match self.shared.node(*child) {
                Node::VaryingEntry { node, curve } => (node.into(), self.curve(curve.into())),
                _ => (child.into(), None),
            };
            let weight = curve.unwrap_or(entry.weight.to_native().into());
            entries.push(self.entry(object([("weight", weight)]), node, depth));
        }
        entries.into()
    }

    /// Adds an entry's `drop` and `when` to its other fields.
    fn entry(&mut self, mut fields: Json, node: u32, depth: usize) -> Json {
        if let Node::GatedEntry { node, gate } = self.shared.node(node.into()) {
            fields["drop"] = self.node(node.into(), depth);
            fields["when"] = self.gate(gate.into());
        } else {
            fields["drop"] = self.node(node, depth);
        }
        fields
    }

    fn gate(&self, gate: u32) -> Json {
        gates::describe(&self.shared.gates[gate as usize], self.bundle)
    }

    fn curve(&self, curve: u32) -> Option<Json> {
        self.shared.curves.get(curve as usize).map(|curve| describe_curve(curve, self.bundle))
    }
}

fn gear(bundle: &Bundle, catalog: Link<GearCatalog>, pins: Pins, level_offset: i16) -> Json {
    let Some(catalog) = get_at(bundle, catalog) else {
        return Json::Null;
    };
    json!({
        "catalog": catalog.id(),
        "maker": pins.maker().and_then(|maker| catalog.makers().nth(maker)),
        "base": pins.base().and_then(|base| catalog.bases().nth(base)),
        "rarity": pins.rarity().and_then(|rarity| catalog.rarities().nth(rarity)),
        "unique": pins.unique().and_then(|unique| catalog.uniques().nth(unique)),
        "level_offset": level_offset,
    })
}

/// Moves its fields, where `json!` would copy a whole subtree at each level.
fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    fields.into_iter().collect()
}
