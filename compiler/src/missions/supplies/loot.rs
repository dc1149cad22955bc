//! What loot tables can drop, and what they are sure to.
//!
//! The game is taken to roll a table as often as it likes, unless another table or a mission's rewards name it and
//! no row of the game's own tables does.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::Item;
use fwc_runtime::missions::format::{Gift, Grant, MissionRecord, Row, Supply, WorldDrop};
use fwc_schemas::loot::{ItemDef, LootTableDef};
use fwc_schemas::{Definition, Ref};
use petgraph::algo::toposort;
use petgraph::graphmap::DiGraphMap;

use super::shape::{Reader, Shape, group};
use crate::prelude::*;

/// The most ways to one item that are kept for one table, and for the whole game.
const MAX_WAYS: usize = 16;

/// One way that an item can drop: behind all these gates, and then from `count` to `most` of it.
#[derive(Clone)]
struct Way {
    gates: BTreeSet<usize>,
    count: u32,
    most: u32,
}

type Ways = BTreeMap<Link<Item>, Vec<Way>>;

#[derive(Default)]
pub struct Tables {
    shapes: Vec<Shape>,
    gates: Vec<Vec<Row>>,
    nesting: DiGraphMap<usize, ()>,
    /// Each after those that it drops.
    order: Vec<usize>,
    world: Vec<usize>,
    ungated: BTreeSet<Link<Item>>,
}

impl Tables {
    pub fn read(missions: &[&MissionRecord], cx: &mut Context) -> Option<Self> {
        let mut tables = Self::default();
        for index in 0..cx.count::<LootTableDef>() {
            let mut reader = Reader { gates: &mut tables.gates, nested: Vec::new(), cx };
            tables.shapes.push(reader.table(index)?);
            tables.nesting.add_node(index);
            tables.nesting.extend(reader.nested.into_iter().map(|inner| (inner, index)));
        }
        tables.order = toposort(&tables.nesting, None).ok()?;
        let rewards = missions.iter().flat_map(|mission| &mission.grants).filter_map(|grant| match grant {
            Grant::Loot(table) => Some(table.index()),
            _ => None,
        });
        let mut named: BTreeSet<_> = rewards.chain(tables.nesting.all_edges().map(|(inner, ..)| inner)).collect();
        for id in crate::tables::ids_named(LootTableDef::KIND, cx) {
            named.remove(&cx.index(&Ref::<LootTableDef>::new(id))?);
        }
        tables.world = (0..tables.shapes.len()).filter(|table| !named.contains(table)).collect();
        tables.find_ungated();
        Some(tables)
    }

    /// Visits each table once, however many others drop it.
    fn find_ungated(&mut self) {
        let mut is_visited = vec![false; self.shapes.len()];
        let mut waiting: Vec<_> = self.world.iter().map(|table| &self.shapes[*table]).collect();
        while let Some(shape) = waiting.pop() {
            match shape {
                Shape::Item(item) => _ = self.ungated.insert(*item),
                Shape::Table(table) if !std::mem::replace(&mut is_visited[*table], true) => {
                    waiting.push(&self.shapes[*table])
                }
                Shape::All(parts) | Shape::OneOf(parts) => waiting.extend(parts),
                Shape::Times(.., inner) => waiting.push(inner),
                Shape::Nothing | Shape::Table(_) | Shape::Gated(..) => {}
            }
        }
    }

    /// Whether the game can have it drop at any time.
    pub fn always_drops(&self, item: Link<Item>) -> bool {
        self.ungated.contains(&item)
    }

    pub fn add_sources(&self, missions: &[&MissionRecord], items: &mut BTreeMap<Link<Item>, Supply>) {
        if items.is_empty() {
            return;
        }
        let mut ways = vec![Ways::new(); self.shapes.len()];
        for &table in &self.order {
            ways[table] = Self::ways(&self.shapes[table], &ways, items);
        }
        let mut seen = BTreeSet::new();
        for &table in &self.world {
            for (item, ways) in &ways[table] {
                let Some(supply) = items.get_mut(item) else { continue };
                for way in ways {
                    if supply.drops.len() < MAX_WAYS && seen.insert((*item, &way.gates)) {
                        supply.drops.push(WorldDrop { table: Link::new(table), when: self.rows(way) });
                    }
                }
            }
        }
        for (index, mission) in missions.iter().enumerate() {
            for grant in &mission.grants {
                let Grant::Loot(table) = grant else { continue };
                for (item, ways) in &ways[table.index()] {
                    let gifts = ways.iter().map(|way| Gift {
                        mission: Link::new(index),
                        when: self.rows(way),
                        count: way.count,
                        most: way.most,
                    });
                    items.entry(*item).and_modify(|supply| supply.gifts.extend(gifts));
                }
            }
        }
    }

    fn ways(shape: &Shape, tables: &[Ways], wanted: &BTreeMap<Link<Item>, Supply>) -> Ways {
        let inner = |shape| Self::ways(shape, tables, wanted);
        match shape {
            Shape::Item(item) if wanted.contains_key(item) => {
                Ways::from([(*item, vec![Way { gates: BTreeSet::new(), count: 1, most: 1 }])])
            }
            Shape::Nothing | Shape::Item(..) => Ways::new(),
            Shape::Table(table) => tables[*table].clone(),
            Shape::All(parts) => merged(parts.iter().map(inner)),
            Shape::OneOf(parts) => {
                let parts: Vec<_> = parts.iter().map(inner).collect();
                let mut all = merged(parts.iter().cloned());
                for (item, ways) in &mut all {
                    // Only what every entry gives is sure.
                    for way in ways {
                        let gives = |part: &Ways| {
                            let same = part.get(item).into_iter().flatten().find(|it| it.gates == way.gates);
                            same.map_or((0, 0), |it| (it.count, it.most))
                        };
                        way.count = parts.iter().map(|part| gives(part).0).min().unwrap_or(0);
                        way.most = parts.iter().map(|part| gives(part).1).max().unwrap_or(0);
                    }
                }
                all
            }
            Shape::Times(least, most, shape) => {
                let mut all = inner(shape);
                for way in all.values_mut().flatten() {
                    way.count = way.count.saturating_mul(*least);
                    way.most = way.most.saturating_mul(*most);
                }
                all
            }
            Shape::Gated(gate, shape) => {
                let mut all = inner(shape);
                for way in all.values_mut().flatten() {
                    way.gates.insert(*gate);
                }
                all
            }
        }
    }

    fn rows(&self, way: &Way) -> Vec<Row> {
        let gates: Vec<_> = way.gates.iter().map(|gate| self.gates[*gate].clone()).collect();
        if gates.is_empty() { Vec::new() } else { group(gates.len(), gates) }
    }
}

/// Adds up what comes behind the same gates.
fn merged(parts: impl Iterator<Item = Ways>) -> Ways {
    let mut all = Ways::new();
    for (item, ways) in parts.flatten() {
        let known = all.entry(item).or_default();
        for way in ways {
            if let Some(same) = known.iter_mut().find(|other| other.gates == way.gates) {
                same.count = same.count.saturating_add(way.count);
                same.most = same.most.saturating_add(way.most);
            } else if known.len() < MAX_WAYS || way.gates.is_empty() {
                known.push(way);
            }
        }
    }
    all
}

/// For each table, the kilograms of items that every roll drops. Empty when no mission rolls one.
pub fn least_mass(missions: &[&MissionRecord], cx: &mut Context) -> Option<Vec<f64>> {
    fn mass(shape: &Shape, tables: &[f64], cx: &mut Context) -> f64 {
        match shape {
            Shape::Nothing | Shape::Gated(..) => 0.0,
            Shape::Item(item) => cx.def_at::<ItemDef>(item.index()).map_or(0.0, |(item, _)| item.mass.0),
            Shape::Table(table) => tables[*table],
            Shape::All(parts) => parts.iter().map(|part| mass(part, tables, cx)).sum(),
            Shape::OneOf(parts) => {
                parts.iter().map(|part| mass(part, tables, cx)).min_by(f64::total_cmp).unwrap_or(0.0)
            }
            Shape::Times(times, _, inner) => f64::from(*times) * mass(inner, tables, cx),
        }
    }
    if !missions.iter().flat_map(|mission| &mission.grants).any(|grant| matches!(grant, Grant::Loot(_))) {
        return Some(Vec::new());
    }
    let tables = Tables::read(missions, cx)?;
    let mut masses = vec![0.0; tables.shapes.len()];
    for &table in &tables.order {
        masses[table] = mass(&tables.shapes[table], &masses, cx);
    }
    Some(masses)
}
