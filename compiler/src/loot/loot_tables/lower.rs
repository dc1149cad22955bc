//! Checks one table and flattens its tree of drops. The reader's nesting limit bounds the recursion.

use fwc_runtime::loot::format::{Draw, DropNode, DropNodes, InputChangeRecord, InputOperation, NO_CURVE, Run};
use fwc_schemas::loot::{Amount, DropDef, FirstEntry, GateDef, InputChange, LootEntry, LootInputDef, LootTableDef};
use fwc_schemas::{Ref, RefMap};

use super::{LoweredTable, NEVER_DROPS, NO_WEIGHT, UNCOUNTED_PITY};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::loot::gear_catalogs::{PinIds, lower_pins};
use crate::loot::inputs::{Number, Scalar};
use crate::loot::{alias, gates, link_all};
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

/// A lowered `min` and `max`.
struct Count {
    /// The extremes.
    min: u32,
    max: u32,
    curves: [u32; 2],
    /// Whether anything can come of it.
    is_live: bool,
}

impl<'a> Lowering<'a, '_> {
    /// Gives the drop's node. `is_live` is false inside something that has been reported as never dropping.
    fn drop(&mut self, def: &'a DropDef, at: Place, is_live: bool) -> u32 {
        const FIXED: [u32; 2] = [NO_CURVE; 2];
        let (node, curves) = match def {
            DropDef::Nothing => (DropNode::Nothing, FIXED),
            DropDef::Item(item) => {
                let item = self.cx.link(item);
                if is_live {
                    self.table.live_items.push(item);
                }
                (DropNode::Item(item), FIXED)
            }
            DropDef::Stack { item, min, max } => {
                let item = self.cx.link(item);
                let Count { min, max, curves, is_live } = self.count(min, max, at, is_live);
                if is_live {
                    self.table.live_items.push(item);
                }
                (DropNode::Stack { item, min, max }, curves)
            }
            DropDef::Currency { currency, min, max } => {
                let Count { min, max, curves, .. } = self.count(min, max, at, is_live);
                (DropNode::Currency { currency: self.cx.link(currency), min, max }, curves)
            }
            DropDef::Gear { catalog, maker, base, rarity, unique, level_offset } => {
                let [maker, base, rarity, unique] = [maker, base, rarity, unique].map(Option::as_deref);
                let pins = lower_pins(catalog, PinIds { maker, base, rarity, unique }, at, self.cx);
                (DropNode::Gear { pins, level_offset: *level_offset as i16, catalog: self.cx.link(catalog) }, FIXED)
            }
            DropDef::Table(table) => (self.nested(table, at, is_live), FIXED),
            DropDef::All(drops) => {
                let nodes = drops.iter().enumerate().map(|(index, drop)| self.drop(drop, at.index(index), is_live));
                let nodes: Vec<_> = nodes.collect();
                (DropNode::All(Run::append(&mut self.table.nodes.children, nodes)), FIXED)
            }
            DropDef::OneOf(entries) => {
                let (of, weights_vary) = (self.entries(entries, at, is_live), weights_vary(entries));
                let is_plain = !weights_vary && entries.iter().all(|entry| entry.when.is_none());
                (if is_plain { DropNode::OneOf(of) } else { DropNode::OneOfOpen { weights_vary, of } }, FIXED)
            }
            DropDef::Distinct { min, max, of } => {
                let Count { min, max, curves, is_live } = self.count(min, max, at, is_live);
                let (weights_vary, of) = (weights_vary(of), self.entries(of, at.field("of"), is_live));
                self.check_drawable(of, max, at);
                (DropNode::Distinct { min: min as u8, max: max as u8, weights_vary, of }, curves)
            }
            DropDef::Chance { p, drop } => {
                let p = Number::lower(p, at.field("p"), self.cx);
                let is_live = self.lives_unless(p.most == 0.0, at.field("p"), "its chance is 0", is_live);
                let node = self.drop(drop, at.field("drop"), is_live);
                (DropNode::Chance { node, p: p.most }, [NO_CURVE, self.curve(p)])
            }
            DropDef::Repeat { min, max, drop } => {
                let Count { min, max, curves, is_live } = self.count(min, max, at, is_live);
                (DropNode::Repeat { node: self.drop(drop, at.field("drop"), is_live), min, max }, curves)
            }
            DropDef::Gated { when, drop } => {
                let (node, gate) = self.gated(when, drop, at, is_live);
                (DropNode::Gated { node, gate }, FIXED)
            }
            DropDef::FirstOf(entries) => (self.first_of(entries, at, is_live), FIXED),
            DropDef::Limit { max, drop } => {
                let Count { max, curves, is_live, .. } = self.count(&Amount::Fixed(0), max, at, is_live);
                (DropNode::Limit { max: max as u8, node: self.drop(drop, at.field("drop"), is_live) }, curves)
            }
            DropDef::With { inputs, drop } => {
                let node = self.drop(drop, at.field("drop"), is_live);
                (DropNode::With { node, changes: self.input_changes(inputs) }, FIXED)
            }
        };
        let node = self.push(node);
        if curves == FIXED { node } else { self.push(DropNode::Varying { node, min: curves[0], max: curves[1] }) }
    }

    fn push(&mut self, node: DropNode) -> u32 {
        Run::append(&mut self.table.nodes.nodes, [node]).start
    }

    /// The position of a number's curve, if it has one.
    fn curve(&mut self, number: Number) -> u32 {
        number.curve.map_or(NO_CURVE, |curve| Run::append(&mut self.table.nodes.curves, [curve]).start)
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
                let is_shut_out =
                    is_shut(&inner.drop, &mut self.gates.clone()) && !is_shut(&inner.drop, &mut Vec::new());
                let reason = format!("no player passes both the gates here and those in {table:?}");
                self.lives_unless(is_shut_out, at.inner(), &reason, true);
            }
        }
        DropNode::Table(self.cx.link(table))
    }

    fn entries(&mut self, entries: &'a [LootEntry], at: Place, is_live: bool) -> Draw {
        let weight = |(index, entry): (usize, &LootEntry)| match entry.weight {
            // Finding the place takes longer than all the rest, and a fixed weight needs none.
            Amount::Fixed(_) => Number::lower(&entry.weight, at, self.cx),
            Amount::Varying(_) => Number::lower(&entry.weight, at.index(index).field("weight"), self.cx),
        };
        let weights: Vec<_> = entries.iter().enumerate().map(weight).collect();
        let has_weight = weights.iter().any(|weight| weight.most > 0.0);
        if !has_weight {
            self.cx.error(NO_WEIGHT, at, "every entry here has a weight of 0").help("to drop nothing, write `Nothing`");
        }
        let mut lowered = Vec::with_capacity(entries.len());
        for (index, (entry, weight)) in entries.iter().zip(weights).enumerate() {
            let (at, most) = (at.index(index), weight.most);
            let is_live = self.lives_unless(most == 0.0, at.field("weight"), "its weight is 0", is_live && has_weight);
            let mut node = self.entry(entry.when.as_deref(), &entry.drop, at, is_live);
            if weight.curve.is_some() {
                let curve = self.curve(weight);
                node = self.push(DropNode::VaryingEntry { node, curve });
            }
            lowered.push((node, most));
        }
        let weights = lowered.iter().map(|(_, weight)| *weight).enumerate();
        Draw {
            entries: Run::append(&mut self.table.nodes.entries, alias::table(weights)).start,
            children: Run::append(&mut self.table.nodes.children, lowered.iter().map(|(node, _)| *node)),
        }
    }

    fn check_drawable(&mut self, draw: Draw, max: u32, at: Place) {
        let drawable = self.table.nodes.draw(draw).filter(|(_, weight)| *weight > 0.0).count();
        if (1..max as usize).contains(&drawable) {
            let message = format!("`max` is {max}, but only {drawable} of the entries can be drawn");
            let finding = self.cx.error(OUT_OF_RANGE, at.field("max"), message);
            finding.help("to let an entry come more than once, use `Repeat` around a `OneOf`");
        }
    }

    fn first_of(&mut self, entries: &'a [FirstEntry], at: Place, mut is_live: bool) -> DropNode {
        let mut nodes = Vec::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let is_shadowed = index > 0 && entries[index - 1].when.is_none();
            is_live = self.lives_unless(is_shadowed, at.index(index), "the entry before it always applies", is_live);
            nodes.push(self.entry(entry.when.as_deref(), &entry.drop, at.index(index), is_live));
        }
        DropNode::FirstOf(Run::append(&mut self.table.nodes.children, nodes))
    }

    fn entry(&mut self, when: Option<&'a GateDef>, drop: &'a DropDef, at: Place, is_live: bool) -> u32 {
        let Some(when) = when else { return self.drop(drop, at.field("drop"), is_live) };
        let (node, gate) = self.gated(when, drop, at, is_live);
        self.push(DropNode::GatedEntry { node, gate })
    }

    /// Lowers a `drop` and its `when`, giving the node and the gate.
    fn gated(&mut self, when: &'a GateDef, drop: &'a DropDef, at: Place, is_live: bool) -> (u32, u32) {
        let gate = gates::lower(when, at.field("when"), self.cx);
        self.gates.push(when);
        let mut is_live = is_live && gate.all.min_level <= gate.all.max_level;
        if let Some(reason) = gates::contradiction(&self.gates) {
            is_live = self.lives_unless(true, at.field("when"), &reason, is_live);
        }
        let node = self.drop(drop, at.field("drop"), is_live);
        self.gates.pop();
        (node, Run::append(&mut self.table.nodes.gates, [gate]).start)
    }

    fn input_changes(&mut self, changes: &RefMap<LootInputDef, InputChange>) -> Run {
        let records = changes.iter().map(|(input, change)| {
            let (operation, value) = match *change {
                InputChange::Set(value) => (InputOperation::Set, value.0),
                InputChange::Add(value) => (InputOperation::Add, value.0),
                InputChange::AtLeast(value) => (InputOperation::AtLeast, value.0),
            };
            InputChangeRecord { input: self.cx.link(input), operation, value }
        });
        Run::append(&mut self.table.nodes.input_changes, records)
    }

    fn count<A: Scalar, B: Scalar>(&mut self, min: &Amount<A>, max: &Amount<B>, at: Place, is_live: bool) -> Count {
        let min = Number::lower(min, at.field("min"), self.cx);
        let max = Number::lower(max, at.field("max"), self.cx);
        let descent = min.exceeds(&max);
        if let Some((low, high)) = descent {
            let message = if min.curve.is_none() && max.curve.is_none() {
                format!("`max` must be at least `min`, which is {low}, but is {high}")
            } else {
                format!("`max` must be at least `min`, but can be {high} while `min` is {low}")
            };
            self.cx.error(OUT_OF_RANGE, at.field("max"), message);
        }
        let [least, most] = [min.least, max.most].map(|count| (count + 0.5).floor() as u32);
        let is_live =
            self.lives_unless(most == 0, at.field("max"), "its count is always 0", is_live && descent.is_none());
        Count { min: least.min(most), max: most, curves: [self.curve(min), self.curve(max)], is_live }
    }

    /// Warns of the outermost reason that something never drops, and says whether it still can.
    fn lives_unless(&mut self, is_dead: bool, at: Place, reason: &str, is_live: bool) -> bool {
        if is_live && is_dead {
            self.cx.warning(NEVER_DROPS, at, "this entry can never drop").label(reason);
        }
        is_live && !is_dead
    }
}

fn weights_vary(entries: &[LootEntry]) -> bool {
    entries.iter().any(|entry| matches!(entry.weight, Amount::Varying(_)))
}

/// Whether `gates` shut out every player that a drop's own gates let in.
fn is_shut<'a>(drop: &'a DropDef, gates: &mut Vec<&'a GateDef>) -> bool {
    match drop {
        DropDef::Nothing => true,
        DropDef::All(drops) => drops.iter().all(|drop| is_shut(drop, gates)),
        DropDef::OneOf(entries) | DropDef::Distinct { of: entries, .. } => {
            entries.iter().all(|entry| is_shut_behind(entry.when.as_deref(), &entry.drop, gates))
        }
        DropDef::FirstOf(entries) => {
            entries.iter().all(|entry| is_shut_behind(entry.when.as_deref(), &entry.drop, gates))
        }
        DropDef::Chance { drop, .. }
        | DropDef::Repeat { drop, .. }
        | DropDef::Limit { drop, .. }
        | DropDef::With { drop, .. } => is_shut(drop, gates),
        DropDef::Gated { when, drop } => is_shut_behind(Some(when), drop, gates),
        DropDef::Item(_)
        | DropDef::Stack { .. }
        | DropDef::Currency { .. }
        | DropDef::Gear { .. }
        | DropDef::Table(_) => false,
    }
}

fn is_shut_behind<'a>(gate: Option<&'a GateDef>, drop: &'a DropDef, gates: &mut Vec<&'a GateDef>) -> bool {
    let Some(gate) = gate else { return is_shut(drop, gates) };
    gates.push(gate);
    let is_shut = gates::contradiction(gates).is_some() || is_shut(drop, gates);
    gates.pop();
    is_shut
}
