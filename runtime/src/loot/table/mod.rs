//! Loot tables. The drops of all tables form one list of nodes, which rolling and the odds both read.

mod nodes;
mod reads;
mod roll;
mod root_draw;
mod verify;

pub use reads::Reads;
pub(super) use roll::Pending;
use root_draw::RootDraw;
pub(super) use verify::verify_gear;

use super::PityCounter;
use super::format::{DropNodes, LootTableRecord, upgrade_tables};
use crate::Handle;
use crate::bundle::link::Link;

kind! {
    /// What a kill, a chest or a reward drops.
    LootTable(RootDraw) {
        section: "loot_tables", noun: "loot table", record: LootTableRecord, shared: DropNodes,
        version: 2, earlier: [1 => upgrade_tables],
    }
}

impl LootTable {
    /// No roll has more drops than this, guaranteed ones included. A stack is one drop.
    #[inline]
    pub fn max_drops(&self) -> usize {
        self.0.room.drops.to_native() as usize
    }

    /// The pity counters that count its rolls.
    pub fn pity_counters(&self) -> impl ExactSizeIterator<Item = Handle<PityCounter>> {
        self.pity().iter().map(|counter| self.bundle().handle(*counter))
    }

    #[inline]
    pub(in crate::loot) fn pity(&self) -> &[Link<PityCounter>] {
        let table: Link<Self> = Link::new(self.handle().index());
        self.bundle().shared_of(table).pity.get(table.index())
    }

    #[doc(hidden)]
    #[inline]
    pub fn root(&self) -> usize {
        self.0.root.to_native() as usize
    }
}
