//! Puts tables after those that they drop, and reports circles.

use fwc_runtime::loot::format::DropNode;
use fwc_schemas::Ref;
use fwc_schemas::loot::{DropDef, LootTableDef};

use super::{LOOT_CYCLE, LootTables};
use crate::pipeline::Member;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    /// At this depth of the current path.
    Open(usize),
    Done,
}

/// Every table's index. A table in a circle comes before one that it drops.
pub fn nested_first(tables: &[Member<LootTables>], cx: &mut Context) -> Vec<usize> {
    let mut visits = vec![Visit::Unseen; tables.len()];
    let mut order = Vec::with_capacity(tables.len());
    // Each table on the path, and what it drops that is still to be visited.
    let mut path: Vec<(usize, Vec<usize>)> = Vec::new();
    // Circles through the path's first `tangled` tables would repeat one that has been reported.
    let mut tangled = 0;
    for first in 0..tables.len() {
        let mut next = Some(first);
        loop {
            match next.map(|table| (table, visits[table])) {
                Some((table, Visit::Unseen)) => {
                    visits[table] = Visit::Open(path.len());
                    path.push((table, nested_in(&tables[table], cx)));
                }
                Some((_, Visit::Open(depth))) if depth >= tangled => {
                    report(&path[depth..].iter().map(|(table, _)| &tables[*table]).collect::<Vec<_>>(), cx);
                    tangled = path.len();
                }
                Some(_) => {}
                None => {
                    if let Some((table, _)) = path.pop() {
                        visits[table] = Visit::Done;
                        order.push(table);
                    }
                    tangled = tangled.min(path.len());
                }
            }
            let Some((_, unvisited)) = path.last_mut() else { break };
            next = unvisited.pop();
        }
    }
    order
}

fn nested_in(table: &Member<LootTables>, cx: &mut Context) -> Vec<usize> {
    match table.lowered {
        Some(lowered) => {
            let nested = |node: &DropNode| if let DropNode::Table(table) = node { Some(table.index()) } else { None };
            lowered.nodes.nodes.iter().filter_map(nested).collect()
        }
        // Another mistake in a table must not hide its part in a circle.
        None => mentions(table).into_iter().filter_map(|(nested, _)| cx.index(nested)).collect(),
    }
}

/// Each `Table(..)` that a table writes.
fn mentions<'a>(table: &Member<'a, LootTables>) -> Vec<(&'a Ref<LootTableDef>, Place<'a>)> {
    let mut found = Vec::new();
    let mut unread: Vec<_> = table.def.map(|def| (&def.drop, table.at.field("drop"))).into_iter().collect();
    while let Some((drop, at)) = unread.pop() {
        match drop {
            DropDef::Table(nested) => found.push((nested, at.inner())),
            DropDef::All(drops) => unread.extend(drops.iter().enumerate().map(|(index, drop)| (drop, at.index(index)))),
            DropDef::OneOf(entries) | DropDef::Distinct { of: entries, .. } => {
                let at = if matches!(drop, DropDef::OneOf(_)) { at } else { at.field("of") };
                let entries = entries.iter().enumerate();
                unread.extend(entries.map(|(index, entry)| (&entry.drop, at.index(index).field("drop"))));
            }
            DropDef::FirstOf(entries) => {
                let entries = entries.iter().enumerate();
                unread.extend(entries.map(|(index, entry)| (&entry.drop, at.index(index).field("drop"))));
            }
            DropDef::Chance { drop, .. }
            | DropDef::Repeat { drop, .. }
            | DropDef::Gated { drop, .. }
            | DropDef::Limit { drop, .. }
            | DropDef::With { drop, .. } => {
                unread.push((drop, at.field("drop")));
            }
            DropDef::Nothing
            | DropDef::Item(_)
            | DropDef::Stack { .. }
            | DropDef::Currency { .. }
            | DropDef::Gear { .. } => {}
        }
    }
    found
}

fn report(circle: &[&Member<LootTables>], cx: &mut Context) {
    const STEPS_SHOWN: usize = 5;
    let next = |index: usize| circle[(index + 1) % circle.len()].id;
    let place = |index: usize| {
        let mention = mentions(circle[index]).into_iter().rfind(|(nested, _)| nested.id() == next(index));
        mention.map_or(circle[index].at, |(_, at)| at)
    };
    let path = suggest::path(circle.iter().chain(&circle[..1]).map(|table| table.id));
    let finding = cx.error(LOOT_CYCLE, place(0), format!("loot table {:?} drops itself: {path}", circle[0].id));
    for (index, table) in circle.iter().enumerate().take(STEPS_SHOWN).skip(1) {
        finding.also(place(index), format!("{:?} drops {:?} here", table.id, next(index)));
    }
    finding.help("a roll might never end; to roll a table several times, use `Repeat`");
}
