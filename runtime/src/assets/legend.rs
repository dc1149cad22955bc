//! What the characters of a map stand for.

use super::format::{ArchivedLegendRecord, ArchivedRoleRecord, LegendRecord};
use super::{index, unknown};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

use crate::{Error, Handle};

/// The most kinds in one cell, each over the next.
pub const MAX_LAYERS: usize = 8;

kind! {
    /// The kinds of thing that a [`TileMap`](super::TileMap) can hold, and the characters that stand for them.
    Legend { section: "legends", noun: "legend", record: LegendRecord }
}

/// What part a kind plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The ground and the walls.
    Terrain,
    /// Something that stays in its cell: an entrance, an exit, treasure.
    Feature,
    /// Something that moves. The map says where it starts.
    Actor,
}

impl ArchivedRoleRecord {
    pub(super) fn get(&self) -> Role {
        match self {
            Self::Terrain => Role::Terrain,
            Self::Feature => Role::Feature,
            Self::Actor => Role::Actor,
        }
    }
}

/// One of a legend's kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SceneKind {
    pub(super) legend: Handle<Legend>,
    pub(super) index: u32,
}

impl SceneKind {
    /// Its position among [`Legend::kinds`], for the game's own tables.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl ArchivedLegendRecord {
    /// A kind and those beneath it, from the top down.
    pub(super) fn stack(&self, top: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(top), |kind| index(&self.kinds[*kind].over))
    }
}

impl Verify for ArchivedLegendRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let count = self.kinds.len();
        let named = self.symbols.iter().map(|symbol| symbol.1.to_native() as usize);
        let mut named = named.chain(self.kinds.iter().filter_map(|kind| index(&kind.over)));
        require(named.all(|kind| kind < count), "it has no such kind")?;
        require((0..count).all(|kind| self.stack(kind).nth(MAX_LAYERS).is_none()), "its kinds stack too high")?;
        self.kinds.iter().try_for_each(|kind| kind.effect.verify(check).and(kind.hazard.verify(check)))
    }
}

impl Legend {
    /// Its kinds and their names, in the order written. Allocates nothing.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&str, SceneKind)> + Clone {
        self.0.kinds.iter().enumerate().map(|(index, kind)| (kind.name.as_str(), self.kind_at(index)))
    }

    /// The kind of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn kind(&self, name: &str) -> Result<SceneKind, Error> {
        self.kinds().find(|(known, _)| *known == name).map(|(_, kind)| kind).ok_or_else(|| unknown("kind", name))
    }

    /// The kind that a map's character stands for. Allocates nothing.
    pub fn kind_of(&self, symbol: char) -> Option<SceneKind> {
        let found = self.0.symbols.binary_search_by_key(&symbol, |known| known.0.to_native()).ok()?;
        Some(self.kind_at(self.0.symbols[found].1.to_native() as usize))
    }

    pub(super) fn kind_at(&self, index: usize) -> SceneKind {
        SceneKind { legend: self.handle(), index: index as u32 }
    }

    /// The stored form, for `fwc inspect`.
    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedLegendRecord {
        &self.0
    }

    /// What part a kind plays. `None` for a kind of another legend.
    pub fn role(&self, kind: SceneKind) -> Option<Role> {
        if kind.legend != self.handle() {
            return None;
        }
        self.0.kinds.get(kind.index()).map(|kind| kind.role.get())
    }
}
