//! Joins all tables into one section, each after those that it drops.

use foldhash::HashMap;
use fwc_runtime::loot::LootTable;
use fwc_runtime::loot::format::{
    Draw, DropNode, DropNodes, INLINE_ITEM, LootTableRecord, MAX_ROLL_STEPS, NO_CURVE, RollRoom, Run,
};

use super::cost::{self, Cost};
use super::{LootTables, order, overrides};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::pipeline::Member;
use crate::prelude::*;

/// The exact odds of a `Distinct` inside a `Limit` take time in proportion to the square of its entries.
const MAX_LIMITED_DISTINCT: usize = 64;

pub fn tables(cx: &mut Context) -> Option<Linked<LootTable>> {
    let tables: Vec<_> = cx.all::<LootTables>().collect();
    let mut section = Section::default();
    // A table that fails has no cost, which keeps those that drop it quiet.
    let mut costs = vec![None; tables.len()];
    let mut records: Vec<_> = tables.iter().map(|_| None).collect();
    let order = order::nested_first(&tables, cx);
    overrides::check(&tables, &order, cx);
    for index in order {
        let Some(table) = tables[index].lowered else { continue };
        let Some(cost) = cost::of_table(&table.nodes, &costs) else { continue };
        // A guaranteed drop may be gear.
        let with_pity = table.pity.iter().fold(cost, |cost, _| cost.then(Cost::ONE_GEAR));
        if is_within_limits(with_pity, &tables[index], cx) {
            costs[index] = Some(cost);
            let Cost { drops, gear, pending, .. } = with_pity;
            records[index] = Some(LootTableRecord {
                root: section.append(&table.nodes),
                room: RollRoom { drops: drops as u32, gear: gear as u32, pending: pending as u32 },
            });
        }
    }
    let records: Vec<_> = records.into_iter().collect::<Option<_>>()?;
    section.all.pity = tables.iter().filter_map(|table| Some(&table.lowered?.pity[..])).collect();
    cx.linked::<LootTables>(&records, section.all)
}

fn is_within_limits(cost: Cost, table: &Member<LootTables>, cx: &mut Context) -> bool {
    let (id, limit) = (table.id, cx.limits().drops_per_roll);
    let count = |count: u64| if count == u64::MAX { "over 10^19".into() } else { count.to_string() };
    let (message, help) = if cost.drops > limit as u64 {
        (
            format!(
                "one roll of {id:?} can make {} drops, and the limit is {limit} (`drops_per_roll`)",
                count(cost.drops)
            ),
            "nested `Repeat`s and tables multiply; a `Stack` of any size is one drop",
        )
    } else if cost.steps > MAX_ROLL_STEPS.into() {
        (
            format!("one roll of {id:?} can take {} steps, and the limit is {MAX_ROLL_STEPS}", count(cost.steps)),
            "nested `Repeat`s and tables multiply, even where they drop nothing",
        )
    } else if cost.limited_distinct > MAX_LIMITED_DISTINCT {
        (
            format!(
                "a `Limit` in {id:?} holds a `Distinct` of {} entries, and the limit is {MAX_LIMITED_DISTINCT}",
                cost.limited_distinct
            ),
            "group the entries into tables, or move the `Distinct` out of the `Limit`",
        )
    } else {
        return true;
    };
    cx.error(LIMIT_EXCEEDED, table.at.field("drop"), message).help(help);
    false
}

#[derive(Default)]
struct Section {
    all: DropNodes,
    /// Where the entries with these weights start, by the weights' bits.
    entries: HashMap<Vec<u64>, u32>,
    /// What each node of the table being added has become.
    moved: Vec<u32>,
    weights: Vec<u64>,
}

impl Section {
    /// Copies one table's nodes to the end of the section's, and gives its root.
    fn append(&mut self, table: &DropNodes) -> u32 {
        self.moved.clear();
        for node in &table.nodes {
            let position = if let DropNode::Item(item) = node {
                INLINE_ITEM | item.index() as u32
            } else {
                let node = self.relocate(*node, table);
                self.all.nodes.push(node);
                self.all.nodes.len() as u32 - 1
            };
            self.moved.push(position);
        }
        self.all.gates.extend_from_slice(&table.gates);
        self.all.curves.extend_from_slice(&table.curves);
        self.all.input_changes.extend_from_slice(&table.input_changes);
        self.moved[table.nodes.len() - 1]
    }

    /// The node with the section's positions in place of its table's.
    fn relocate(&mut self, mut node: DropNode, table: &DropNodes) -> DropNode {
        let [gates, curves, input_changes] =
            [self.all.gates.len(), self.all.curves.len(), self.all.input_changes.len()].map(|len| len as u32);
        let shift_curve = |curve: &mut u32| {
            if *curve != NO_CURVE {
                *curve += curves;
            }
        };
        match &mut node {
            DropNode::Nothing | DropNode::Item(_) | DropNode::Stack { .. } | DropNode::Currency { .. } => {}
            DropNode::Gear { .. } | DropNode::Table(_) => {}
            DropNode::All(run) | DropNode::FirstOf(run) => *run = self.children(*run, table),
            DropNode::OneOf(of) | DropNode::OneOfOpen { of, .. } | DropNode::Distinct { of, .. } => {
                *of = Draw { entries: self.entries(*of, table), children: self.children(of.children, table) };
            }
            DropNode::Chance { node, .. } | DropNode::Repeat { node, .. } | DropNode::Limit { node, .. } => {
                *node = self.moved[*node as usize];
            }
            DropNode::VaryingEntry { node, curve } => {
                *node = self.moved[*node as usize];
                shift_curve(curve);
            }
            DropNode::Varying { node, min, max } => {
                *node = self.moved[*node as usize];
                shift_curve(min);
                shift_curve(max);
            }
            DropNode::With { node, changes } => {
                *node = self.moved[*node as usize];
                *changes = Run { start: changes.start + input_changes, end: changes.end + input_changes };
            }
            DropNode::Gated { node, gate } | DropNode::GatedEntry { node, gate } => {
                *node = self.moved[*node as usize];
                *gate += gates;
            }
        }
        node
    }

    fn children(&mut self, run: Run, table: &DropNodes) -> Run {
        let children = table.children[run.range()].iter().map(|child| self.moved[*child as usize]);
        Run::append(&mut self.all.children, children)
    }

    fn entries(&mut self, draw: Draw, table: &DropNodes) -> u32 {
        self.weights.clear();
        self.weights.extend(table.draw(draw).map(|(_, weight)| weight.to_bits()));
        if let Some(start) = self.entries.get(&self.weights) {
            return *start;
        }
        let entries = table.entries[draw.entries as usize..].iter().take(self.weights.len());
        let start = Run::append(&mut self.all.entries, entries.copied()).start;
        self.entries.insert(self.weights.clone(), start);
        start
    }
}
