//! Checks one table and flattens its tree of drops. The reader's nesting limit bounds the recursion.

use fwc_runtime::loot::format::{DropNode, DropNodes, Run};
use fwc_schemas::Ref;
use fwc_schemas::loot::{DropDef, GateDef, LootEntry, LootTableDef};

use super::{LoweredTable, NEVER_DROPS, NO_WEIGHT, UNCOUNTED_PITY};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::loot::{alias, check_ascending, gates, gear_catalogs, link_all};
use crate::prelude::*;

pub fn table(def: &LootTableDef, at: Place, cx: &mut Context) -> LoweredTable {
    let pity = link_all(&def.pity, at.field("pity"), cx);
    let table = LoweredTable { nodes: DropNodes::default(), pity, live_items: Vec::new() };
    let mut lowering = Lowering { def, cx, table, gates: Vec::new() };
    lowering.drop(&def.drop, at.field("drop"), true);
    // Kept for the whole of a build, or of a watch.
    lowering.table.nodes.nodes.shrink_to_fit();
    lowering.table
}

struct Lowering<'a, 'cx> {
    def: &'a LootTableDef,
    cx: &'a mut Context<'cx>,
    table: LoweredTable,
    /// The gates around the drop being lowered.
    gates: Vec<&'a GateDef>,
}

impl<'a> Lowering<'a, '_> {
    /// Gives the drop's node. `is_live` is false inside something that has been reported as never dropping.
    fn drop(&mut self, def: &'a DropDef, at: Place, is_live: bool) -> u32 {
        let node = match def {
            DropDef::Nothing => DropNode::Nothing,
            DropDef::Item(item) => {
                let item = self.cx.link(item);
                self.table.live_items.extend(is_live.then_some(item));
                DropNode::Item(item)
            }
            &DropDef::Stack { ref item, min, max } => {
                let (item, is_live) = (self.cx.link(item), self.count(min, max, at, is_live));
                self.table.live_items.extend(is_live.then_some(item));
                DropNode::Stack { item, min, max }
            }
            &DropDef::Currency { ref currency, min, max } => {
                self.count(min, max, at, is_live);
                DropNode::Currency { currency: self.cx.link(currency), min, max }
            }
            DropDef::Gear { catalog, maker, base, rarity, level_offset } => DropNode::Gear {
                pins: gear_catalogs::pins(catalog, [maker, base, rarity].map(Option::as_deref), at, self.cx),
                level_offset: *level_offset as i16,
                catalog: self.cx.link(catalog),
            },
            DropDef::Table(table) => self.nested(table, at, is_live),
            DropDef::All(drops) => {
                let nodes = drops.iter().enumerate().map(|(index, drop)| self.drop(drop, at.index(index), is_live));
                let nodes: Vec<_> = nodes.collect();
                DropNode::All(append(&mut self.table.nodes.children, nodes))
            }
            DropDef::OneOf(entries) => {
                let run = self.entries(entries, at, is_live);
                let is_gated = entries.iter().any(|entry| entry.when.is_some());
                if is_gated { DropNode::OneOfOpen(run) } else { DropNode::OneOf(run) }
            }
            &DropDef::Distinct { min, max, ref of } => {
                let drawable = of.iter().filter(|entry| entry.weight.0 > 0.0).count();
                if (1..max as usize).contains(&drawable) {
                    let message = format!("`max` is {max}, but only {drawable} of the entries can be drawn");
                    let finding = self.cx.error(OUT_OF_RANGE, at.field("max"), message);
                    finding.help("to let an entry come more than once, use `Repeat` around a `OneOf`");
                }
                let is_live = self.count(min, max, at, is_live);
                DropNode::Distinct { min: min as u8, max: max as u8, of: self.entries(of, at.field("of"), is_live) }
            }
            DropDef::Chance { p, drop } => {
                let is_live = self.lives_unless(p.0 == 0.0, at.field("p"), "its chance is 0", is_live);
                DropNode::Chance { node: self.drop(drop, at.field("drop"), is_live), p: p.0 }
            }
            &DropDef::Repeat { min, max, ref drop } => {
                let is_live = self.count(min, max, at, is_live);
                DropNode::Repeat { node: self.drop(drop, at.field("drop"), is_live), min, max }
            }
            DropDef::Gated { when, drop } => {
                let (node, gate) = self.gated(when, drop, at, is_live);
                DropNode::Gated { node, gate }
            }
        };
        self.push(node)
    }

    fn push(&mut self, node: DropNode) -> u32 {
        append(&mut self.table.nodes.nodes, [node]).start
    }

    fn nested(&mut self, table: &Ref<LootTableDef>, at: Place, is_live: bool) -> DropNode {
        if let Some((inner, inner_at)) = self.cx.def(table) {
            for (index, counter) in inner.pity.iter().enumerate().filter(|(_, it)| !self.def.pity.contains(it)) {
                let message = format!("pity counter {counter:?} does not count rolls of {table:?} made from here");
                self.cx
                    .warning(UNCOUNTED_PITY, at.inner(), message)
                    .also(inner_at.field("pity").index(index), "it counts only when the game rolls this table itself")
                    .help(format!("add {counter:?} to the outer table's `pity` too"));
            }
            if is_live && !self.gates.is_empty() {
                self.check_nested_gates(table, &inner.drop, at);
            }
        }
        DropNode::Table(self.cx.link(table))
    }

    /// Warns when the gates around a nested table shut out every player that its own let in.
    fn check_nested_gates(&mut self, table: &Ref<LootTableDef>, inner: &DropDef, at: Place) {
        fn is_shut<'a>(drop: &'a DropDef, gates: &mut Vec<&'a GateDef>) -> bool {
            fn behind<'a>(gate: Option<&'a GateDef>, drop: &'a DropDef, gates: &mut Vec<&'a GateDef>) -> bool {
                let depth = gates.len();
                gates.extend(gate);
                let is_shut = gate.is_some() && gates::contradiction(gates).is_some() || is_shut(drop, gates);
                gates.truncate(depth);
                is_shut
            }
            match drop {
                DropDef::Nothing => true,
                DropDef::All(drops) => drops.iter().all(|drop| is_shut(drop, gates)),
                DropDef::OneOf(entries) | DropDef::Distinct { of: entries, .. } => {
                    entries.iter().all(|entry| behind(entry.when.as_deref(), &entry.drop, gates))
                }
                DropDef::Chance { drop, .. } | DropDef::Repeat { drop, .. } => is_shut(drop, gates),
                DropDef::Gated { when, drop } => behind(Some(when), drop, gates),
                _ => false,
            }
        }
        let is_shut_out = is_shut(inner, &mut self.gates.clone()) && !is_shut(inner, &mut Vec::new());
        let reason = format!("no player passes both the gates here and those in {table:?}");
        self.lives_unless(is_shut_out, at.inner(), &reason, true);
    }

    fn entries(&mut self, entries: &'a [LootEntry], at: Place, is_live: bool) -> Run {
        let has_weight = entries.iter().any(|entry| entry.weight.0 > 0.0);
        if !has_weight {
            self.cx.error(NO_WEIGHT, at, "every entry here has a weight of 0").help("to drop nothing, write `Nothing`");
        }
        let lower = |(index, entry): (usize, &'a LootEntry)| {
            let (at, is_live) = (at.index(index), is_live && has_weight);
            let is_live = self.lives_unless(entry.weight.0 == 0.0, at.field("weight"), "its weight is 0", is_live);
            let node = match &entry.when {
                None => self.drop(&entry.drop, at.field("drop"), is_live),
                Some(when) => {
                    let (node, gate) = self.gated(when, &entry.drop, at, is_live);
                    self.push(DropNode::GatedEntry { node, gate })
                }
            };
            (node as usize, entry.weight.0)
        };
        let table = alias::table(entries.iter().enumerate().map(lower));
        append(&mut self.table.nodes.entries, table)
    }

    /// Lowers a `drop` and its `when`, giving the node and the gate.
    fn gated(&mut self, when: &'a GateDef, drop: &'a DropDef, at: Place, is_live: bool) -> (u32, u32) {
        let gate = gates::lower(when, at.field("when"), self.cx);
        self.gates.push(when);
        let is_live = is_live && gate.min_level <= gate.max_level;
        let is_live = match gates::contradiction(&self.gates) {
            Some(reason) => self.lives_unless(true, at.field("when"), &reason, is_live),
            None => is_live,
        };
        let node = self.drop(drop, at.field("drop"), is_live);
        self.gates.pop();
        (node, append(&mut self.table.nodes.gates, [gate]).start)
    }

    /// Checks a `min` and `max`, and says whether anything can come of them.
    fn count(&mut self, min: u32, max: u32, at: Place, is_live: bool) -> bool {
        check_ascending(("min", min), ("max", max), at, self.cx);
        self.lives_unless(max == 0, at.field("max"), "its count is always 0", is_live && min <= max)
    }

    fn lives_unless(&mut self, is_dead: bool, at: Place, reason: &str, is_live: bool) -> bool {
        if is_live && is_dead {
            self.cx.warning(NEVER_DROPS, at, "this entry can never drop").label(reason);
        }
        is_live && !is_dead
    }
}

fn append<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Run {
    let start = list.len() as u32;
    list.extend(more);
    Run { start, end: list.len() as u32 }
}
