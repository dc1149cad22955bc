//! A table's first draw, found once so that a roll need not follow the bundle's offsets to it.

use std::fmt;
use std::ptr::NonNull;

use rkyv::Archived;

use super::LootTable;
use crate::bundle::entry::Entry;
use crate::loot::format::{ArchivedDropNode as Node, ArchivedWeighted};

/// Both lists are empty unless the table's root is a `OneOf`.
#[derive(Clone)]
pub(crate) struct RootDraw {
    children: NonNull<[Archived<u32>]>,
    entries: NonNull<[ArchivedWeighted]>,
}

// SAFETY: both are shared borrows of `Sync` archives.
unsafe impl Send for RootDraw {}
// SAFETY: as above.
unsafe impl Sync for RootDraw {}

impl From<&Entry<LootTable>> for RootDraw {
    #[inline]
    fn from(table: &Entry<LootTable>) -> Self {
        let nodes = table.shared();
        let (children, entries) = match nodes.node(table.root) {
            Node::OneOf(draw) => nodes.draw(draw),
            _ => Default::default(),
        };
        Self { children: children.into(), entries: entries.into() }
    }
}

impl LootTable {
    /// The nodes and entries of its root, if that is a `OneOf`.
    #[inline(always)]
    pub(super) fn root_draw(&self) -> (&[Archived<u32>], &[ArchivedWeighted]) {
        // SAFETY: they were borrowed from the bundle that `self.0` keeps alive, whose bytes never move or change.
        unsafe { (self.1.children.as_ref(), self.1.entries.as_ref()) }
    }
}

/// It follows from the table, so it tells no two tables apart.
impl PartialEq for RootDraw {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for RootDraw {}

impl fmt::Debug for RootDraw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
