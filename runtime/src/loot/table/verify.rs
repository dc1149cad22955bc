//! What a bundle's loot tables must satisfy as it opens.
//!
//! The cost of a roll is not worked out again here. Rolling stops at `MAX_ROLL_STEPS` and at the table's own `room`,
//! whatever the nodes say.

use rkyv::Archived;

use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::loot::format::v1::ArchivedLootTableRecord;
use crate::loot::format::{
    ArchivedDropNode as Node, ArchivedDropNodes, ArchivedRun, MAX_DROPS, MAX_ROLL_STEPS, MAX_SMALL_COUNT, NO_CURVE,
    Pins, RollRoom,
};
use crate::loot::{GearCatalog, LootTable, weighted};

impl Verify for ArchivedLootTableRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        let nodes = check.shared::<LootTable>().map_or(0, |shared| shared.nodes.len());
        require((self.root.to_native() as usize) < nodes, "its drop is missing")?;
        let RollRoom { drops, gear, pending } = self.room.to_native();
        require(drops <= MAX_DROPS && gear <= drops && pending <= MAX_ROLL_STEPS, "it claims too many drops")?;
        require(self.pity.len() <= 16, "it has too many pity counters")?;
        self.pity.verify(check)
    }
}

impl Verify for ArchivedDropNodes {
    fn verify(&self, check: &Verifier) -> Verified {
        let mut nodes = NodeVerifier { all: self, check, index: 0, children_end: 0, entries_end: 0 };
        for node in self.nodes.iter() {
            nodes.verify(node)?;
            nodes.index += 1;
        }
        for change in self.input_changes.iter() {
            change.input.verify(check)?;
        }
        self.gates.verify(check)?;
        self.curves.verify(check)
    }
}

struct NodeVerifier<'a> {
    all: &'a ArchivedDropNodes,
    check: &'a Verifier<'a>,
    index: usize,
    /// Where the last run ended. Runs may not overlap, or checking them would take quadratic time.
    children_end: usize,
    entries_end: usize,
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
            Node::All(run) | Node::FirstOf(run) => {
                follows(run, &mut self.children_end)?;
                let children = run.of(&self.all.children);
                require(!children.is_empty(), "a list of drops is empty")?;
                children.iter().try_for_each(|child| self.earlier(*child))
            }
            Node::OneOf(of) | Node::OneOfOpen { of, .. } => self.entries(of),
            Node::Distinct { min, max, of, .. } => {
                let fits = min <= max && usize::from(max) <= MAX_SMALL_COUNT && of.range().len() <= 1024;
                require(fits, "a draw without replacement is too large")?;
                self.entries(of)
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
    fn earlier(&self, node: Archived<u32>) -> Verified {
        require((node.to_native() as usize) < self.index, "a drop comes before one of its parts")
    }

    fn entries(&mut self, run: ArchivedRun) -> Verified {
        follows(run, &mut self.entries_end)?;
        weighted::verify(run.of(&self.all.entries), |node| node < self.index)
    }

    fn curve(&self, curve: Archived<u32>) -> Verified {
        require(curve == NO_CURVE || (curve.to_native() as usize) < self.all.curves.len(), "a curve is missing")
    }
}

fn follows(run: ArchivedRun, end: &mut usize) -> Verified {
    require(run.range().start == *end, "lists of drops overlap")?;
    *end = run.range().end;
    Ok(())
}

pub fn verify_gear(catalog: Link<GearCatalog>, pins: Pins, check: &Verifier) -> Verified {
    let catalog = check.records::<GearCatalog>().get(catalog.index());
    require(catalog.is_some_and(|catalog| catalog.has_pins(pins)), "it drops gear that is not in the bundle")
}
