//! Loot tables become flat lists of nodes, joined in the order that they nest.

mod cost;
mod describe;
mod link;
mod lower;
mod order;
mod overrides;

use std::collections::BTreeSet;

use fwc_runtime::loot::format::{DropNodes, GuaranteeRecord};
use fwc_runtime::loot::{Item, LootTable, PityCounter};
use fwc_schemas::loot::LootTableDef;

use super::pity_counters::PityCounters;
use crate::prelude::*;

codes! {
    /// Loot tables drop each other in a circle, so a roll might never end. The message gives the path.
    LOOT_CYCLE = "loot-cycle";
    /// Every entry of a weighted draw has a weight of 0, or every rarity's can be 0, so there is nothing to choose.
    NO_WEIGHT = "no-weight";
    /// A warning: an entry can never drop, because its weight, chance or count is 0, because no player can pass
    /// all the gates on the way to it, or because an earlier entry of its `FirstOf` always applies.
    NEVER_DROPS = "never-drops";
    /// A warning: a pity counter counts only rolls of the tables that list it. Either no table lists
    /// it, or one that does is nested in one that does not.
    UNCOUNTED_PITY = "uncounted-pity";
}

pub struct LootTables;

/// One table, with indices that count from its own first node. Its root is its last node.
pub struct LoweredTable {
    pub nodes: DropNodes,
    pub pity: Vec<Link<PityCounter>>,
    /// The items that it names in entries that can drop.
    live_items: Vec<Link<Item>>,
}

impl LoweredTable {
    pub fn root(&self) -> u32 {
        self.nodes.nodes.len() as u32 - 1
    }
}

impl Kind for LootTables {
    type Def = LootTableDef;
    type Target = LootTable;
    type Lowered = LoweredTable;

    fn lower(def: &LootTableDef, at: Place, cx: &mut Context) -> Option<LoweredTable> {
        Some(lower::table(def, at, cx))
    }

    fn link(cx: &mut Context) -> Option<Linked<LootTable>> {
        link::tables(cx)
    }

    fn describe(table: &LootTable) -> Json {
        describe::table(table)
    }
}

/// Every item that some table can drop, for a player who passes the gates. `None` when one has an error.
pub fn all_droppable_items(cx: &mut Context) -> Option<BTreeSet<Link<Item>>> {
    let mut items = Vec::new();
    for table in cx.all_lowered::<LootTables>()? {
        items.extend(&table.live_items);
        items.extend(guaranteed_items(table, cx)?);
    }
    Some(items.into_iter().collect())
}

fn guaranteed_items(table: &LoweredTable, cx: &mut Context) -> Option<Vec<Link<Item>>> {
    let mut items = Vec::new();
    for counter in &table.pity {
        match cx.lowered_at::<PityCounters>(*counter)?.guarantees {
            GuaranteeRecord::Item(item) => items.push(item),
            GuaranteeRecord::Gear(..) => {}
        }
    }
    Some(items)
}
