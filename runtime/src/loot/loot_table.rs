//! Loot tables as a bundle holds them: one list of nodes for all tables, each after its children.

#![allow(missing_docs)]

use rkyv::{Archive, Serialize};

use super::gear::format::Pins;
use super::looter::GateRecord;
use super::weighted::{self, Weighted};
use super::{Currency, GearCatalog, Item, PityCounter};
use crate::Handle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// What a kill, a chest or a reward drops.
    LootTable { section: "loot_tables", noun: "loot table", record: LootTableRecord, shared: DropNodes }
}

/// Nodes visited and entries searched in one roll.
pub const MAX_ROLL_STEPS: u32 = 1 << 24;
pub(super) const MAX_DROPS: u32 = 1 << 16;
pub(super) const MAX_DISTINCT: usize = 64;

#[derive(Archive, Serialize)]
pub struct LootTableRecord {
    pub root: u32,
    pub room: RollRoom,
    pub pity: Vec<Link<PityCounter>>,
}

/// The most that one roll can put in each of the buffers of a `Drops`.
#[derive(Archive, Serialize, Clone, Copy, Default)]
pub struct RollRoom {
    pub drops: u32,
    pub gear: u32,
    pub pending: u32,
}

#[derive(Archive, Serialize, Default)]
pub struct DropNodes {
    pub nodes: Vec<DropNode>,
    /// The nodes of each `All`.
    pub children: Vec<u32>,
    /// The entries of each draw. Their values are nodes.
    pub entries: Vec<Weighted>,
    pub gates: Vec<GateRecord>,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub enum DropNode {
    Nothing,
    Item(Link<Item>),
    Stack {
        item: Link<Item>,
        min: u32,
        max: u32,
    },
    Currency {
        currency: Link<Currency>,
        min: u32,
        max: u32,
    },
    Gear {
        pins: Pins,
        level_offset: i16,
        catalog: Link<GearCatalog>,
    },
    Table(Link<LootTable>),
    All(Run),
    OneOf(Run),
    /// A `OneOf` with some entries that are `GatedEntry`.
    OneOfOpen(Run),
    Distinct {
        min: u8,
        max: u8,
        of: Run,
    },
    Chance {
        node: u32,
        p: f64,
    },
    Repeat {
        node: u32,
        min: u32,
        max: u32,
    },
    Gated {
        node: u32,
        gate: u32,
    },
    /// As `Gated`, and left out of its draw while closed.
    GatedEntry {
        node: u32,
        gate: u32,
    },
}

/// Part of a list.
#[derive(Archive, Serialize, Clone, Copy)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl ArchivedRun {
    /// Empty when it is outside the list, which verifying refuses.
    #[inline]
    pub fn of<'a, T>(&self, list: &'a [T]) -> &'a [T] {
        list.get(self.start.to_native() as usize..self.end.to_native() as usize).unwrap_or_default()
    }
}

impl RollRoom {
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            drops: self.drops.max(other.drops),
            gear: self.gear.max(other.gear),
            pending: self.pending.max(other.pending),
        }
    }
}

impl ArchivedRollRoom {
    pub(super) fn to_native(&self) -> RollRoom {
        RollRoom { drops: self.drops.into(), gear: self.gear.into(), pending: self.pending.into() }
    }
}

/// The cost of a roll is not worked out again here: rolling stops at `MAX_ROLL_STEPS` and at the
/// table's own `room`, whatever the nodes say.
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
        use ArchivedDropNode as Node;
        const ORDER: &str = "a drop comes before one of its parts";
        let tables = check.records::<LootTable>();
        // Runs may not overlap, or checking them would take quadratic time.
        let (mut children_end, mut entries_end) = (0, 0);
        let follows = |run: &ArchivedRun, end: &mut u32| {
            require(run.start == std::mem::replace(end, run.end.to_native()), "lists of drops overlap")
        };
        for (index, node) in self.nodes.iter().enumerate() {
            let is_earlier = |node: &rkyv::Archived<u32>| (node.to_native() as usize) < index;
            let mut entries = |run: &ArchivedRun| {
                follows(run, &mut entries_end)?;
                weighted::verify(run.of(&self.entries), |node| node < index)
            };
            match node {
                Node::Nothing => {}
                Node::Item(item) => item.verify(check)?,
                Node::Stack { item, min, max } => item.verify(check).and(require(min <= max, "a count descends"))?,
                Node::Currency { currency, min, max } => {
                    currency.verify(check).and(require(min <= max, "an amount descends"))?;
                }
                Node::Gear { catalog, pins, .. } => verify_gear(*catalog, pins.to_native(), check)?,
                Node::Table(table) => {
                    require(tables.get(table.index()).is_some_and(|table| is_earlier(&table.root)), ORDER)?;
                }
                Node::All(run) => {
                    follows(run, &mut children_end)?;
                    let children = run.of(&self.children);
                    require(!children.is_empty() && children.iter().all(is_earlier), ORDER)?;
                }
                Node::OneOf(run) | Node::OneOfOpen(run) => entries(run)?,
                Node::Distinct { min, max, of } => {
                    let fits = min <= max && usize::from(*max) <= MAX_DISTINCT && of.of(&self.entries).len() <= 1024;
                    entries(of).and(require(fits, "a draw without replacement is too large"))?;
                }
                Node::Chance { node, p } => {
                    require(is_earlier(node), ORDER)?;
                    require((0.0..=1.0).contains(&p.to_native()), "a chance is out of range")?;
                }
                Node::Repeat { node, min, max } => {
                    require(is_earlier(node), ORDER).and(require(min <= max, "a count descends"))?;
                }
                Node::Gated { node, gate } | Node::GatedEntry { node, gate } => {
                    require(is_earlier(node), ORDER)?;
                    require((gate.to_native() as usize) < self.gates.len(), "a gate is missing")?;
                }
            }
        }
        self.gates.verify(check)
    }
}

pub(super) fn verify_gear(catalog: Link<GearCatalog>, pins: Pins, check: &Verifier) -> Verified {
    let catalog = check.records::<GearCatalog>().get(catalog.index());
    require(catalog.is_some_and(|catalog| catalog.has_pins(pins)), "it drops gear that is not in the bundle")
}

impl LootTable {
    /// No roll has more drops than this, guaranteed ones included. A stack is one drop.
    #[inline]
    pub fn max_drops(&self) -> usize {
        self.0.room.drops.to_native() as usize
    }

    /// The pity counters that count its rolls.
    pub fn pity_counters(&self) -> impl ExactSizeIterator<Item = Handle<PityCounter>> {
        self.0.pity.iter().map(|counter| self.bundle().handle(*counter))
    }

    #[doc(hidden)]
    #[inline]
    pub fn root(&self) -> usize {
        self.0.root.to_native() as usize
    }
}
