//! Which loot tables give an item, and to whom.
//!
//! The game is taken to roll a table as often as it likes, unless another table or a mission's rewards name it and
//! no row of the game's own tables does.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use fwc_runtime::loot::format::{DropNode, GateRecord, GuaranteeRecord, LootInputRecord, PityCounterRecord};
use fwc_runtime::loot::{Item, LootTable};
use fwc_runtime::missions::format::{Gift, Grant, MissionRecord, Row, Supply, Test, WorldDrop};
use fwc_schemas::loot::{ItemDef, LootTableDef};
use fwc_schemas::{Definition, Ref};
use petgraph::algo::toposort;
use petgraph::graphmap::DiGraphMap;

use super::haul::Aim;
use super::looters::Looters;
use super::rolls::{Measure, Rolls};
use super::yields::Yields;
use crate::loot::inputs::LootInputs;
use crate::loot::loot_tables::{LootTables, LoweredTable};
use crate::loot::pity_counters::PityCounters;
use crate::prelude::*;

/// The most conditions that are kept for one item's drops.
const MAX_WAYS: usize = 16;
/// The bound on work for one table and item. It is halved each time that it is reached, down to the second.
const MAX_WORK: usize = 64_000_000;
const MIN_WORK: usize = 1_000_000;

pub struct Tables<'a> {
    tables: Vec<&'a LoweredTable>,
    inputs: Vec<&'a LootInputRecord>,
    counters: Vec<&'a PityCounterRecord>,
    /// From each table to those that drop it.
    nesting: DiGraphMap<usize, ()>,
    is_world: Vec<bool>,
    /// For each table, the missions that roll it.
    givers: Vec<Vec<usize>>,
    /// Items that a table of the game's plainly drops for everyone.
    ungated: HashSet<usize>,
    /// For each other item, the tables that name it.
    holders: HashMap<usize, Vec<usize>>,
    /// Where the bound on work was reached.
    pub undecided: Vec<(Link<LootTable>, Link<Item>)>,
}

impl<'a> Tables<'a> {
    pub fn read(missions: &[&MissionRecord], cx: &mut Context<'a>) -> Option<Self> {
        let lowered = cx.all_lowered::<LootTables>()?;
        let mut nesting = DiGraphMap::new();
        for (index, table) in lowered.iter().enumerate() {
            nesting.add_node(index);
            for node in &table.nodes.nodes {
                if let DropNode::Table(inner) = node {
                    nesting.add_edge(inner.index(), index, ());
                }
            }
        }
        toposort(&nesting, None).ok()?;
        let mut givers = vec![Vec::new(); lowered.len()];
        for (index, mission) in missions.iter().enumerate() {
            rolled_by(mission).for_each(|table| givers[table].push(index));
        }
        let is_unnamed = |table: usize| givers[table].is_empty() && nesting.neighbors(table).next().is_none();
        let mut is_world: Vec<_> = (0..lowered.len()).map(is_unnamed).collect();
        for id in crate::tables::ids_named(LootTableDef::KIND, cx) {
            is_world[cx.index(&Ref::<LootTableDef>::new(id))?] = true;
        }
        let mut tables = Self {
            tables: lowered,
            inputs: cx.all_lowered::<LootInputs>()?,
            counters: cx.all_lowered::<PityCounters>()?,
            ungated: HashSet::default(),
            holders: HashMap::default(),
            undecided: Vec::new(),
            nesting,
            is_world,
            givers,
        };
        tables.find_ungated();
        tables.find_holders();
        Some(tables)
    }

    /// Settles most items of a large game in one pass, by going past no gate, curve or limit.
    fn find_ungated(&mut self) {
        let mut is_visited = self.is_world.clone();
        let world = self.tables.iter().zip(&self.is_world).filter(|(_, is_world)| **is_world);
        let mut waiting: Vec<_> = world.map(|(table, _)| (&table.nodes, table.root())).collect();
        while let Some((nodes, node)) = waiting.pop() {
            match nodes.nodes[node as usize] {
                DropNode::Item(item) | DropNode::Stack { item, max: 1.., .. } => _ = self.ungated.insert(item.index()),
                DropNode::Table(table) if !std::mem::replace(&mut is_visited[table.index()], true) => {
                    let table = self.tables[table.index()];
                    waiting.push((&table.nodes, table.root()));
                }
                DropNode::All(run) => waiting.extend(nodes.children[run.range()].iter().map(|child| (nodes, *child))),
                DropNode::OneOf(of) | DropNode::OneOfOpen { of, .. } | DropNode::Distinct { of, max: 1.., .. } => {
                    waiting.extend(nodes.draw(of).filter(|(_, weight)| *weight > 0.0).map(|(child, _)| (nodes, child)));
                }
                DropNode::Chance { node, p } if p > 0.0 => waiting.push((nodes, node)),
                DropNode::Repeat { node, max: 1.., .. } | DropNode::With { node, .. } => waiting.push((nodes, node)),
                _ => {}
            }
        }
    }

    fn find_holders(&mut self) {
        for (index, table) in self.tables.iter().enumerate() {
            let dropped = table.nodes.nodes.iter().filter_map(|node| match node {
                DropNode::Item(item) | DropNode::Stack { item, .. } => Some(item.index()),
                _ => None,
            });
            let paid = table.pity.iter().filter_map(|counter| guaranteed(self.counters[counter.index()]));
            for item in dropped.chain(paid).filter(|item| !self.ungated.contains(item)) {
                self.holders.entry(item).or_default().push(index);
            }
        }
    }

    /// What tables give of an item. `None` if the game can have it drop at any time.
    pub fn supply(&mut self, item: Link<Item>) -> Option<Supply> {
        if self.ungated.contains(&item.index()) {
            return None;
        }
        let mut relevant = BTreeSet::new();
        let mut waiting = self.holders.get(&item.index()).cloned().unwrap_or_default();
        while let Some(table) = waiting.pop() {
            if relevant.insert(table) {
                waiting.extend(self.nesting.neighbors(table));
            }
        }
        let worth = |other: usize| f64::from(u8::from(other == item.index()));
        let is_relevant = |table: usize| relevant.contains(&table);
        let mut yields = Yields::new(Measure {
            tables: &self.tables,
            inputs: &self.inputs,
            worth: &worth,
            is_relevant: &is_relevant,
        });

        let mut supply = Supply { item, is_scarce: true, drops: Vec::new(), gifts: Vec::new() };
        let mut ways: Vec<Looters> = Vec::new();
        let mut undecided = Vec::new();
        for &table in &relevant {
            let counters = self.tables[table].pity.iter().map(|counter| self.counters[counter.index()]);
            let pity: Vec<&GateRecord> =
                counters.filter(|it| guaranteed(it) == Some(item.index())).map(|it| &it.gate).collect();
            yields.work = (MAX_WORK >> (self.undecided.len() + undecided.len()).min(16)).max(MIN_WORK);
            let found = if self.is_world[table] { yields.can_drop(table, &pity) } else { Vec::new() };
            for way in found {
                if way == Looters::ALL {
                    return None;
                }
                if ways.len() < MAX_WAYS && !ways.iter().any(|known| known.contains(&way)) {
                    supply.drops.push(WorldDrop { table: Link::new(table), when: way.rows() });
                    ways.push(way);
                }
            }
            if !self.givers[table].is_empty() {
                for (condition, [count, most]) in yields.amounts(table, &pity) {
                    let gift = |it: &usize| Gift { mission: Link::new(*it), when: any_of(&condition), count, most };
                    supply.gifts.extend(self.givers[table].iter().map(gift));
                }
            }
            if yields.work == 0 {
                undecided.push((Link::new(table), item));
            }
        }
        supply.gifts.sort_by_key(|gift| gift.mission);
        drop(yields);
        self.undecided.extend(undecided);
        Some(supply)
    }
}

fn rolled_by(mission: &MissionRecord) -> impl Iterator<Item = usize> {
    mission.grants.iter().filter_map(|grant| match grant {
        Grant::Loot(table) => Some(table.index()),
        _ => None,
    })
}

fn guaranteed(counter: &PityCounterRecord) -> Option<usize> {
    match counter.guarantees {
        GuaranteeRecord::Item(item) => Some(item.index()),
        GuaranteeRecord::Gear(..) => None,
    }
}

fn any_of(ways: &[Looters]) -> Vec<Row> {
    if let [only] = ways {
        return only.rows();
    }
    let members = ways.iter().flat_map(Looters::rows).map(|row| Row { depth: row.depth + 1, ..row });
    [Row { test: Test::Group(1), negated: false, depth: 0 }].into_iter().chain(members).collect()
}

/// For each table that a mission rolls, kilograms of items that every roll drops for every player.
pub fn least_mass(missions: &[&MissionRecord], cx: &mut Context) -> Option<HashMap<usize, f64>> {
    let rolled: BTreeSet<_> = missions.iter().flat_map(|mission| rolled_by(mission)).collect();
    if rolled.is_empty() {
        return None;
    }
    let Tables { tables, inputs, .. } = Tables::read(missions, cx)?;
    let items = (0..cx.count::<ItemDef>()).map(|item| cx.def_at::<ItemDef>(item).map_or(0.0, |(item, _)| item.mass.0));
    let masses: Vec<_> = items.collect();
    let measure = Measure { tables: &tables, inputs: &inputs, worth: &|item| masses[item], is_relevant: &|_| true };
    let mut rolls = Rolls::new(measure, Looters::ALL, Aim::Least);
    let least = |table: usize| {
        let mut work = MAX_WORK;
        Some((table, rolls.bounds(table, tables[table].root(), &mut work)?.high.abs()))
    };
    Some(rolled.into_iter().filter_map(least).collect())
}
