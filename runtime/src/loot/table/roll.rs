//! Rolling a loot table: a walk over its nodes with a stack of its own, so that nesting needs no recursion.

use rkyv::Archived;

use crate::bundle::link::Link;
use crate::loot::drops::Dropped;
use crate::loot::format::{
    ArchivedDraw, ArchivedDropNode as Node, ArchivedDropNodes, INLINE_ITEM, MAX_ROLL_STEPS, MAX_SMALL_COUNT,
};
use crate::loot::looter::Scope;
use crate::loot::weighted::{self, between};
use crate::loot::{Drops, LootTable, Looter};
use crate::{Bundle, Error, Rng};

/// What a roll has still to do.
#[derive(Debug, Clone, Copy)]
pub enum Pending {
    /// The rest of an `All`: never empty.
    Children { next: u32, end: u32 },
    /// One node, at least once more.
    Node { node: u32, times: u32 },
    /// Leave a `Limit`, going back to the limit outside it.
    EndLimit { outer_limit: u32 },
    /// Leave a `With`, keeping only the overrides from outside it.
    EndWith { outer_overrides: u32 },
}

impl LootTable {
    /// Rolls once for a player of level 1 with no flags, default inputs and no pity, replacing what `drops` held.
    /// Allocates nothing when `drops` was made for this table or its bundle.
    #[inline]
    pub fn roll(&self, rng: &mut Rng, drops: &mut Drops) {
        if let Some(node) = self.begin_roll(rng, drops) {
            self.walk(node, &Looter::default(), rng, drops);
        }
    }

    /// As [`roll`](Self::roll), for one player. Guaranteed drops come last.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the looter's inputs or [`Pity`](crate::loot::Pity) belong to another bundle.
    /// Nothing is rolled.
    pub fn roll_for(&self, mut looter: Looter, rng: &mut Rng, drops: &mut Drops) -> Result<(), Error> {
        looter.check_inputs(self.bundle())?;
        let pity = looter.pity.take();
        if let Some(pity) = &pity {
            pity.check_bundle(self.bundle())?;
        }
        if let Some(node) = self.begin_roll(rng, drops) {
            self.walk(node, &looter, rng, drops);
        }
        if let Some(pity) = pity {
            pity.count_roll(self.pity(), &looter, rng, drops);
        }
        Ok(())
    }

    /// The commonest table is one draw of one item, which needs no stack. Gives the node to walk from for any other.
    #[inline(always)]
    fn begin_roll(&self, rng: &mut Rng, drops: &mut Drops) -> Option<Archived<u32>> {
        drops.clear();
        let (children, entries) = self.root_draw();
        if entries.is_empty() {
            return Some(self.0.root);
        }
        let node = children[weighted::draw_value(entries, rng)];
        let Some(item) = node.to_native().checked_sub(INLINE_ITEM) else { return Some(node) };
        drops.list.push(Dropped::Item(self.bundle().handle(Link::new(item as usize)), 1));
        None
    }

    #[inline(never)]
    fn walk(&self, first: Archived<u32>, looter: &Looter, rng: &mut Rng, drops: &mut Drops) {
        drops.pending.clear();
        let walk = Walk { bundle: self.bundle(), nodes: self.0.shared(), looter, steps: 0, limit: self.max_drops() };
        walk.run(first, rng, drops);
    }
}

#[inline(always)]
fn draw_one(nodes: &ArchivedDropNodes, draw: ArchivedDraw, rng: &mut Rng) -> Archived<u32> {
    let (children, entries) = nodes.draw(draw);
    children[weighted::draw_value(entries, rng)]
}

struct Walk<'a> {
    bundle: &'a Bundle,
    nodes: &'a ArchivedDropNodes,
    looter: &'a Looter<'a>,
    steps: usize,
    /// The number of drops at which the innermost `Limit`, or else the whole roll, stops.
    limit: usize,
}

impl Walk<'_> {
    #[inline]
    fn run(mut self, first: Archived<u32>, rng: &mut Rng, drops: &mut Drops) {
        let mut next = Some(first);
        // The compiler has checked the steps, so only a forged bundle runs out of them.
        while self.steps < MAX_ROLL_STEPS as usize {
            let Some(node) = next.or_else(|| self.resume(drops)) else { break };
            if drops.len() < self.limit {
                next = self.visit(&self.nodes.node(node), rng, drops);
            } else {
                abandon_to_limit(drops);
                next = None;
            }
        }
        drops.overrides.clear();
    }

    /// Does one node's own work, and gives the node to go on to, if it leads to just one.
    #[inline]
    fn visit(&mut self, node: &Node, rng: &mut Rng, drops: &mut Drops) -> Option<Archived<u32>> {
        self.steps += 1;
        let nodes = self.nodes;
        match *node {
            Node::Nothing => None,
            Node::Item(item) => {
                drops.list.push(Dropped::Item(self.bundle.handle(item), 1));
                None
            }
            Node::Stack { item, min, max } => {
                if let count @ 1.. = between(min.into(), max.into(), rng) {
                    drops.list.push(Dropped::Item(self.bundle.handle(item), count));
                }
                None
            }
            Node::Currency { currency, min, max } => {
                if let amount @ 1.. = between(min.into(), max.into(), rng) {
                    drops.list.push(Dropped::Currency(self.bundle.handle(currency), amount));
                }
                None
            }
            Node::Gear { catalog, pins, level_offset } => {
                drops.roll_gear(self.bundle.view(catalog), pins.to_native(), level_offset.into(), self.looter, rng);
                None
            }
            Node::Table(table) => Some(self.bundle.record(table).root),
            Node::All(run) => {
                drops.pending.push(Pending::Children { next: run.start.into(), end: run.end.into() });
                None
            }
            Node::OneOf(draw) => Some(draw_one(nodes, draw, rng)),
            Node::OneOfOpen { weights_vary, of } => {
                self.draw_distinct(of, weights_vary, 1, rng, drops);
                None
            }
            Node::Distinct { min, max, weights_vary, of } => {
                let count = between(min.into(), max.into(), rng);
                self.draw_distinct(of, weights_vary, count as usize, rng, drops);
                None
            }
            Node::Chance { node, p } => (rng.unit() < p.to_native()).then_some(node),
            Node::Repeat { node, min, max } => {
                if let times @ 1.. = between(min.into(), max.into(), rng) {
                    drops.pending.push(Pending::Node { node: node.into(), times });
                }
                None
            }
            Node::Gated { node, gate } => nodes.is_open(gate, &self.scope(drops)).then_some(node),
            Node::GatedEntry { node, .. } | Node::VaryingEntry { node, .. } => Some(node),
            Node::Varying { node, min, max } => {
                let varied = nodes.vary(node, [min, max], &self.scope(drops));
                self.visit_varied(&varied, rng, drops)
            }
            Node::FirstOf(run) => {
                self.steps += run.range().len();
                let scope = self.scope(drops);
                run.of(&nodes.children).iter().copied().find(|entry| nodes.applies(*entry, &scope))
            }
            Node::Limit { max, node } => {
                drops.pending.push(Pending::EndLimit { outer_limit: self.limit as u32 });
                self.limit = self.limit.min(drops.len() + usize::from(max));
                Some(node)
            }
            Node::With { node, changes } => {
                drops.pending.push(Pending::EndWith { outer_overrides: drops.overrides.len() as u32 });
                for change in changes.of(&nodes.input_changes) {
                    drops.overrides.push(self.scope(drops).changed(change));
                }
                Some(node)
            }
        }
    }

    /// Out of line, so that `visit` can be inlined. No `Varying` holds another, so this recurses only once.
    #[inline(never)]
    fn visit_varied(&mut self, node: &Node, rng: &mut Rng, drops: &mut Drops) -> Option<Archived<u32>> {
        self.visit(node, rng, drops)
    }

    /// The next node that is waiting.
    #[inline]
    fn resume(&mut self, drops: &mut Drops) -> Option<Archived<u32>> {
        loop {
            let (node, is_finished) = match drops.pending.last_mut()? {
                Pending::Children { next, end } => {
                    *next += 1;
                    (Some(self.nodes.children[*next as usize - 1].to_native()), next == end)
                }
                Pending::Node { node, times } => {
                    *times -= 1;
                    (Some(*node), *times == 0)
                }
                Pending::EndLimit { outer_limit } => {
                    self.limit = *outer_limit as usize;
                    (None, true)
                }
                Pending::EndWith { outer_overrides } => {
                    drops.overrides.truncate(*outer_overrides as usize);
                    (None, true)
                }
            };
            if is_finished {
                drops.pending.pop();
            }
            if let Some(node) = node {
                return Some(node.into());
            }
        }
    }

    #[inline(never)]
    fn draw_distinct(&mut self, of: ArchivedDraw, weights_vary: bool, count: usize, rng: &mut Rng, drops: &mut Drops) {
        let (children, entries) = self.nodes.draw(of);
        self.steps += entries.len() * count;
        let scope = self.scope(drops);
        let mut taken = [0u32; MAX_SMALL_COUNT];
        let mut drawn = 0;
        while drawn < count {
            let is_left = |position: usize| !taken[..drawn].contains(&(position as u32));
            let position = if weights_vary {
                let left = (0..entries.len()).filter(|position| is_left(*position));
                let weight = |position: usize| self.nodes.weight(children[position], &entries[position], &scope);
                weighted::search(left.map(|position| (position, weight(position))), rng)
            } else {
                let is_open = |position: usize| is_left(position) && self.nodes.applies(children[position], &scope);
                weighted::draw_among(entries, rng, is_open)
            };
            let Some(position) = position else { break };
            taken[drawn] = position as u32;
            drawn += 1;
        }
        let nodes = taken[..drawn].iter().rev().map(|position| children[*position as usize].to_native());
        drops.pending.extend(nodes.map(|node| Pending::Node { node, times: 1 }));
    }

    fn scope<'a>(&'a self, drops: &'a Drops) -> Scope<'a> {
        Scope::new(self.bundle, self.looter, &drops.overrides)
    }
}

/// Gives up what is waiting inside the innermost `Limit`, or everything if there is none.
fn abandon_to_limit(drops: &mut Drops) {
    while let Some(pending) = drops.pending.pop_if(|pending| !matches!(pending, Pending::EndLimit { .. })) {
        if let Pending::EndWith { outer_overrides } = pending {
            drops.overrides.truncate(outer_overrides as usize);
        }
    }
}
