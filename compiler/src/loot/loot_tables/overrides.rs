//! Limits how many different ways `With` can have changed the inputs by the time that a table is rolled.
//!
//! The odds work a table out once for each, and nested `Add`s could otherwise make exponentially many.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::format::{DropNode, DropNodes, InputChangeRecord, InputOperation};
use fwc_schemas::loot::LootInputDef;

use super::LootTables;
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::loot::inputs;
use crate::pipeline::Member;
use crate::prelude::*;

const MAX_WAYS: usize = 1024;

/// What has been done to each input. Any run of changes comes to an addition and then a lower and an upper bound,
/// which are held here as bits so that they can be compared.
type Overrides = BTreeMap<usize, [u64; 3]>;

/// `nested_first` has each table after those that it drops.
pub fn check(tables: &[Member<LootTables>], nested_first: &[usize], cx: &mut Context) {
    if tables.iter().filter_map(|table| table.lowered).all(|table| table.nodes.input_changes.is_empty()) {
        return;
    }
    let count = cx.count::<LootInputDef>();
    let range = |index| cx.def_at::<LootInputDef>(index).map_or([f64::MIN, f64::MAX], |(def, _)| inputs::range(def));
    let ranges: Vec<_> = (0..count).map(range).collect();
    let mut ways = vec![BTreeSet::from([Overrides::new()]); tables.len()];
    for &index in nested_first.iter().rev() {
        let Some(table) = tables[index].lowered else { continue };
        let outer_ways = std::mem::take(&mut ways[index]);
        for (nested, changes) in nested_tables(&table.nodes) {
            for outer in &outer_ways {
                ways[nested].insert(changes.iter().fold(outer.clone(), |sum, change| changed(sum, change, &ranges)));
            }
            if ways[nested].len() > MAX_WAYS {
                let Member { id, at, .. } = tables[nested];
                let message = format!("`With` can change the inputs of {id:?} in over {MAX_WAYS} different ways");
                cx.error(LIMIT_EXCEEDED, at.key(), message)
                    .help("nested `Add`s multiply; `Set` and `AtLeast` repeat more often");
                return;
            }
        }
    }
}

/// Each table that this one drops, with the changes on the way to it, outermost first.
fn nested_tables(table: &DropNodes) -> Vec<(usize, Vec<InputChangeRecord>)> {
    let mut found = Vec::new();
    let mut unread = vec![(table.nodes.len() as u32 - 1, Vec::new())];
    while let Some((node, mut changes)) = unread.pop() {
        match table.nodes[node as usize] {
            DropNode::Nothing
            | DropNode::Item(_)
            | DropNode::Stack { .. }
            | DropNode::Currency { .. }
            | DropNode::Gear { .. } => {}
            DropNode::Table(nested) => found.push((nested.index(), changes)),
            DropNode::All(run) | DropNode::FirstOf(run) => {
                unread.extend(table.children[run.range()].iter().map(|child| (*child, changes.clone())));
            }
            DropNode::OneOf(of) | DropNode::OneOfOpen { of, .. } | DropNode::Distinct { of, .. } => {
                unread.extend(table.draw(of).map(|(child, _)| (child, changes.clone())));
            }
            DropNode::With { node, changes: own } => {
                changes.extend(&table.input_changes[own.range()]);
                unread.push((node, changes));
            }
            DropNode::Chance { node, .. }
            | DropNode::Repeat { node, .. }
            | DropNode::Gated { node, .. }
            | DropNode::GatedEntry { node, .. }
            | DropNode::VaryingEntry { node, .. }
            | DropNode::Varying { node, .. }
            | DropNode::Limit { node, .. } => unread.push((node, changes)),
        }
    }
    found
}

fn changed(mut overrides: Overrides, change: &InputChangeRecord, ranges: &[[f64; 2]]) -> Overrides {
    let (input, value) = (change.input.index(), change.value);
    let [min, max] = ranges[input];
    let [add, low, high] = overrides.get(&input).map_or([0.0, min, max], |bits| bits.map(f64::from_bits));
    let (add, bounds) = match change.operation {
        InputOperation::Set => (0.0, [value, value]),
        InputOperation::Add => (add + value, [low + value, high + value]),
        InputOperation::AtLeast => (add, [low.max(value), high.max(value)]),
    };
    let [low, high] = bounds.map(|bound| bound.max(min).min(max));
    let add = if low == high { 0.0 } else { add };
    overrides.insert(input, [add, low, high].map(f64::to_bits));
    overrides
}
