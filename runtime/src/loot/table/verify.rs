//! What a bundle's loot tables must satisfy as it opens.
//!
//! The cost of a roll is not worked out again here. Rolling stops at `MAX_ROLL_STEPS` and at the table's own `room`,
//! whatever the nodes say.

use rkyv::Archived;

use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::loot::format::{
    ArchivedDraw, ArchivedDropNode as Node, ArchivedDropNodes, ArchivedLootTableRecord, ArchivedRun, INLINE_ITEM,
    MAX_DROPS, MAX_ROLL_STEPS, MAX_SMALL_COUNT, NO_CURVE, Pins, RollRoom,
};
use crate::loot::{GearCatalog, Item, LootTable, weighted};

impl Verify for ArchivedLootTableRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        let nodes = check.shared::<LootTable>().map_or(0, |shared| shared.nodes.len());
        require(is_drop(self.root, nodes, check.records::<Item>().len()), "its drop is missing")?;
        let RollRoom { drops, gear, pending } = self.room.to_native();
        require(drops <= MAX_DROPS && gear <= drops && pending <= MAX_ROLL_STEPS, "it claims too many drops")
    }
}

impl Verify for ArchivedDropNodes {
    fn verify(&self, check: &Verifier) -> Verified {
        let items = check.records::<Item>().len();
        let mut nodes = NodeVerifier { all: self, check, items, index: 0, children_end: 0, last_entries: (0, 0) };
        for node in self.nodes.iter() {
            nodes.verify(node)?;
            nodes.index += 1;
        }
        for change in self.input_changes.iter() {
            change.input.verify(check)?;
        }
        self.pity.verify_each(|counters| {
            require(counters.len() <= 16, "a table has too many pity counters")?;
            counters.iter().try_for_each(|counter| counter.verify(check))
        })?;
        self.gates.verify(check)?;
        self.curves.verify(check)
    }
}

struct NodeVerifier<'a> {
    all: &'a ArchivedDropNodes,
    check: &'a Verifier<'a>,
    items: usize,
    index: usize,
    /// Where the last run ended. Runs may not overlap, or checking them would take quadratic time.
    children_end: usize,
    /// The start and length of the entries that were checked last. The next draw often shares them.
    last_entries: (u32, usize),
}

impl NodeVerifier<'_> {
    #[inline]
    fn verify(&mut self, node: &Node) -> Verified {
        const DESCENDS: &str = "a count descends";
        let check = self.check;
        match *node {
            Node::Nothing => Ok(()),
            Node::Item(item) => item.verify(check),
            Node::Stack { item, min, max } => item.verify(check).and(require(min <= max, DESCENDS)),
            Node::Currency { currency, min, max } => currency.verify(check).and(require(min <= max, DESCENDS)),
            Node::Gear { catalog, pins, .. } => verify_gear(catalog, pins.to_native(), check),
            Node::Table(table) => {
                table.verify(check)?;
                self.earlier(check.records::<LootTable>()[table.index()].root)
            }
            Node::All(run) | Node::FirstOf(run) => self.children(run),
            Node::OneOf(of) | Node::OneOfOpen { of, .. } => self.draw(of),
            Node::Distinct { min, max, of, .. } => {
                let fits = min <= max && usize::from(max) <= MAX_SMALL_COUNT && of.children.range().len() <= 1024;
                require(fits, "a draw without replacement is too large")?;
                self.draw(of)
            }
            Node::Chance { node, p } => {
                require((0.0..=1.0).contains(&p.to_native()), "a chance is out of range")?;
                self.earlier(node)
            }
            Node::Repeat { node, min, max } => self.earlier(node).and(require(min <= max, DESCENDS)),
            Node::Gated { node, gate } | Node::GatedEntry { node, gate } => {
                require((gate.to_native() as usize) < self.all.gates.len(), "a gate is missing")?;
                self.earlier(node)
            }
            Node::VaryingEntry { node, curve } => self.earlier(node).and(self.curve(curve)),
            Node::Varying { node, min, max } => {
                self.earlier(node).and(self.curve(min)).and(self.curve(max))?;
                require(!matches!(self.all.node(node), Node::Varying { .. }), "a drop varies twice")
            }
            Node::Limit { max, node } => {
                require(usize::from(max) <= MAX_SMALL_COUNT, "a limit is too large")?;
                self.earlier(node)
            }
            Node::With { node, changes } => {
                require((1..=16).contains(&changes.of(&self.all.input_changes).len()), "inputs are malformed")?;
                self.earlier(node)
            }
        }
    }

    /// Nodes lead only to earlier ones, so no roll can loop.
    #[inline]
    fn earlier(&self, node: Archived<u32>) -> Verified {
        require(is_drop(node, self.index, self.items), "a part of a drop comes after it, or is not in the bundle")
    }

    #[inline]
    fn children(&mut self, run: ArchivedRun) -> Verified {
        require(run.range().start == self.children_end, "lists of drops overlap")?;
        self.children_end = run.range().end;
        let children = run.of(&self.all.children);
        require(!children.is_empty(), "a list of drops is empty")?;
        children.iter().try_for_each(|child| self.earlier(*child))
    }

    #[inline]
    fn draw(&mut self, draw: ArchivedDraw) -> Verified {
        self.children(draw.children)?;
        let place = (draw.entries.to_native(), draw.children.range().len());
        if std::mem::replace(&mut self.last_entries, place) == place {
            return Ok(());
        }
        let (children, entries) = self.all.draw(draw);
        weighted::verify(entries, |position| position < children.len())
    }

    fn curve(&self, curve: Archived<u32>) -> Verified {
        require(curve == NO_CURVE || (curve.to_native() as usize) < self.all.curves.len(), "a curve is missing")
    }
}

/// Whether `node` is one of the first `nodes`, or one of `items` inline.
#[inline]
fn is_drop(node: Archived<u32>, nodes: usize, items: usize) -> bool {
    let count = if node < INLINE_ITEM { nodes } else { items };
    ((node.to_native() & !INLINE_ITEM) as usize) < count
}

pub fn verify_gear(catalog: Link<GearCatalog>, pins: Pins, check: &Verifier) -> Verified {
    let catalog = check.records::<GearCatalog>().get(catalog.index());
    require(catalog.is_some_and(|catalog| catalog.has_pins(pins)), "it drops gear that is not in the bundle")
}
