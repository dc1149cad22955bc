//! Rolling a loot table.

use super::drops::Dropped;
use super::loot_table::{ArchivedDropNode as Node, ArchivedDropNodes, MAX_DISTINCT, MAX_ROLL_STEPS};
use super::weighted::{self, ArchivedWeighted};
use super::{Drops, LootTable, Looter};
use crate::{Bundle, Error, Rng};

/// What a roll has still to do.
#[derive(Debug, Clone, Copy)]
pub(super) enum Pending {
    /// The rest of an `All`: never empty.
    Children { next: u32, end: u32 },
    /// One node, at least once more.
    Node { node: u32, times: u32 },
}

impl LootTable {
    /// Rolls once for a player of level 1 with no flags and no pity, replacing what `drops` held.
    /// Allocates nothing when `drops` was made for this table or its bundle.
    #[inline]
    pub fn roll(&self, rng: &mut Rng, drops: &mut Drops) {
        self.walk(&Looter::default(), rng, drops);
    }

    /// As [`roll`](Self::roll), for one player. Guaranteed drops come last.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the looter's [`Pity`](super::Pity) belongs to another bundle.
    /// Nothing is rolled.
    pub fn roll_for(&self, mut looter: Looter, rng: &mut Rng, drops: &mut Drops) -> Result<(), Error> {
        let pity = looter.pity.take();
        if let Some(pity) = &pity {
            pity.check_bundle(self.bundle())?;
        }
        self.walk(&looter, rng, drops);
        if let Some(pity) = pity {
            self.0.pity.iter().for_each(|counter| pity.count_roll(*counter, &looter, rng, drops));
        }
        Ok(())
    }

    #[inline]
    fn walk(&self, looter: &Looter, rng: &mut Rng, drops: &mut Drops) {
        drops.clear();
        let Some(shared) = self.bundle().shared::<Self>() else { return };
        let mut node = self.root();
        // The commonest table is one draw of one item, which needs no stack.
        if let Node::OneOf(run) = &shared.nodes[node] {
            node = weighted::draw_value(run.of(&shared.entries), rng);
            if let Node::Item(item) = &shared.nodes[node] {
                return drops.list.push(Dropped::Item(self.bundle().handle(*item), 1));
            }
        }
        Walk { bundle: self.bundle(), shared, looter, steps: 0 }.run(node, self.max_drops(), rng, drops);
    }
}

struct Walk<'a> {
    bundle: &'a Bundle,
    shared: &'a ArchivedDropNodes,
    looter: &'a Looter<'a>,
    steps: usize,
}

impl Walk<'_> {
    #[inline(never)]
    fn run(mut self, first: usize, max_drops: usize, rng: &mut Rng, drops: &mut Drops) {
        let mut next = Some(first);
        // The compiler has checked both bounds, so they cut short only the rolls of a forged bundle.
        while let Some(node) = next.filter(|_| self.steps < MAX_ROLL_STEPS as usize && drops.len() < max_drops) {
            next = self.visit(node, rng, drops).or_else(|| self.resume(&mut drops.pending));
        }
    }

    /// Does one node's own work, and gives the node to go on to, if it leads to just one.
    #[inline]
    fn visit(&mut self, node: usize, rng: &mut Rng, drops: &mut Drops) -> Option<usize> {
        self.steps += 1;
        match &self.shared.nodes[node] {
            Node::Nothing => {}
            Node::Item(item) => drops.list.push(Dropped::Item(self.bundle.handle(*item), 1)),
            Node::Stack { item, min, max } => {
                if let count @ 1.. = between(min.into(), max.into(), rng) {
                    drops.list.push(Dropped::Item(self.bundle.handle(*item), count));
                }
            }
            Node::Currency { currency, min, max } => {
                if let amount @ 1.. = between(min.into(), max.into(), rng) {
                    drops.list.push(Dropped::Currency(self.bundle.handle(*currency), amount));
                }
            }
            Node::Gear { catalog, pins, level_offset } => {
                let level = self.looter.level.saturating_add_signed(level_offset.to_native().into());
                drops.roll_gear(self.bundle.view(*catalog), pins.to_native(), level, rng);
            }
            Node::Table(table) => return Some(self.bundle.record(*table).root.to_native() as usize),
            Node::All(run) => drops.pending.push(Pending::Children { next: run.start.into(), end: run.end.into() }),
            Node::OneOf(run) => return Some(weighted::draw_value(run.of(&self.shared.entries), rng)),
            Node::OneOfOpen(run) => self.draw_distinct(run.of(&self.shared.entries), 1, rng, drops),
            Node::Distinct { min, max, of } => {
                let count = between((*min).into(), (*max).into(), rng);
                self.draw_distinct(of.of(&self.shared.entries), count as usize, rng, drops);
            }
            Node::Chance { node, p } => return (rng.unit() < p.to_native()).then_some(node.to_native() as usize),
            Node::Repeat { node, min, max } => {
                if let times @ 1.. = between(min.into(), max.into(), rng) {
                    drops.pending.push(Pending::Node { node: node.into(), times });
                }
            }
            Node::Gated { node, gate } => {
                let is_open = self.looter.passes(&self.shared.gates[gate.to_native() as usize], self.bundle);
                return is_open.then_some(node.to_native() as usize);
            }
            Node::GatedEntry { node, .. } => return Some(node.to_native() as usize),
        }
        None
    }

    #[inline]
    fn resume(&self, pending: &mut Vec<Pending>) -> Option<usize> {
        let (node, is_finished) = match pending.last_mut()? {
            Pending::Children { next, end } => {
                *next += 1;
                (self.shared.children[*next as usize - 1].to_native(), next == end)
            }
            Pending::Node { node, times } => {
                *times -= 1;
                (*node, *times == 0)
            }
        };
        if is_finished {
            pending.pop();
        }
        Some(node as usize)
    }

    #[inline(never)]
    fn draw_distinct(&mut self, entries: &[ArchivedWeighted], count: usize, rng: &mut Rng, drops: &mut Drops) {
        self.steps += entries.len() * count;
        let (mut taken, mut drawn) = ([0u32; MAX_DISTINCT], 0);
        while drawn < count {
            let is_open = |position: usize| {
                !taken[..drawn].contains(&(position as u32))
                    && self.shared.is_in_draw(&entries[position], self.looter, self.bundle)
            };
            let Some(position) = weighted::draw_among(entries, rng, is_open) else { break };
            taken[drawn] = position as u32;
            drawn += 1;
        }
        let nodes = taken[..drawn].iter().rev().map(|position| entries[*position as usize].value.to_native());
        drops.pending.extend(nodes.map(|node| Pending::Node { node, times: 1 }));
    }
}

impl ArchivedDropNodes {
    pub(super) fn is_in_draw(&self, entry: &ArchivedWeighted, looter: &Looter, bundle: &Bundle) -> bool {
        match &self.nodes[entry.value()] {
            Node::GatedEntry { gate, .. } => looter.passes(&self.gates[gate.to_native() as usize], bundle),
            _ => true,
        }
    }
}

/// A whole number from `min` to `max`. A fixed one draws nothing.
#[inline]
pub(super) fn between(min: u32, max: u32, rng: &mut Rng) -> u32 {
    if min == max { min } else { min + rng.below(u64::from(max - min) + 1) as u32 }
}
