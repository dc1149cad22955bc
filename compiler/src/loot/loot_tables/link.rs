//! Joins all tables into one section, each after those that it drops.

use fwc_runtime::loot::LootTable;
use fwc_runtime::loot::format::{
    DropNode, DropNodes, LootTableRecord, MAX_ROLL_STEPS, NO_CURVE, RollRoom, Run, Weighted,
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
    let mut shared = DropNodes::default();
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
                root: append(&mut shared, &table.nodes),
                room: RollRoom { drops: drops as u32, gear: gear as u32, pending: pending as u32 },
                pity: table.pity.clone(),
            });
        }
    }
    cx.linked::<LootTables>(&records.into_iter().collect::<Option<Vec<_>>>()?, shared)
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

/// Copies one table's nodes to the end of the section's, and gives its root.
fn append(all: &mut DropNodes, table: &DropNodes) -> u32 {
    let [nodes, children, entries, gates] =
        [all.nodes.len(), all.children.len(), all.entries.len(), all.gates.len()].map(|len| len as u32);
    let (curves, input_changes) = (all.curves.len() as u32, all.input_changes.len() as u32);
    let shift_curve = |curve: &mut u32| {
        if *curve != NO_CURVE {
            *curve += curves;
        }
    };
    let shift = |run: &mut Run, by: u32| *run = Run { start: run.start + by, end: run.end + by };
    all.nodes.extend(table.nodes.iter().copied().map(|mut moved| {
        match &mut moved {
            DropNode::Nothing | DropNode::Item(_) | DropNode::Stack { .. } | DropNode::Currency { .. } => {}
            DropNode::Gear { .. } | DropNode::Table(_) => {}
            DropNode::All(run) | DropNode::FirstOf(run) => shift(run, children),
            DropNode::OneOf(run) | DropNode::OneOfOpen { of: run, .. } | DropNode::Distinct { of: run, .. } => {
                shift(run, entries)
            }
            DropNode::Chance { node, .. } | DropNode::Repeat { node, .. } | DropNode::Limit { node, .. } => {
                *node += nodes
            }
            DropNode::VaryingEntry { node, curve } => {
                *node += nodes;
                shift_curve(curve);
            }
            DropNode::Varying { node, min, max } => {
                *node += nodes;
                shift_curve(min);
                shift_curve(max);
            }
            DropNode::With { node, changes } => {
                *node += nodes;
                shift(changes, input_changes);
            }
            DropNode::Gated { node, gate } | DropNode::GatedEntry { node, gate } => {
                *node += nodes;
                *gate += gates;
            }
        }
        moved
    }));
    all.children.extend(table.children.iter().map(|child| child + nodes));
    let moved =
        |entry: &Weighted| Weighted { value: entry.value + nodes, alias_value: entry.alias_value + nodes, ..*entry };
    all.entries.extend(table.entries.iter().map(moved));
    all.gates.extend_from_slice(&table.gates);
    all.curves.extend_from_slice(&table.curves);
    all.input_changes.extend_from_slice(&table.input_changes);
    all.nodes.len() as u32 - 1
}
