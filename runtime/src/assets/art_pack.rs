//! A style for maps.

use super::entitlement::{Account, Entitlement};
use super::format::{ArchivedArtPackRecord, ArchivedLookRecord, ArchivedProjectionRecord, ArtPackRecord};
use super::look::{Appearance, Facing};
use super::{Legend, SceneKind, index};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::{Error, Handle};

kind! {
    /// A look for every kind of its legends.
    ArtPack { section: "art_packs", noun: "art pack", record: ArtPackRecord }
}

/// A view of a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Projection {
    /// From straight above, with north at the top.
    TopDown,
    /// From the south-east, without perspective.
    Isometric,
    /// From a camera in the world.
    ThreeD,
}

impl ArchivedProjectionRecord {
    pub(super) fn get(&self) -> Projection {
        match self {
            Self::TopDown => Projection::TopDown,
            Self::Isometric => Projection::Isometric,
            Self::ThreeD => Projection::ThreeD,
        }
    }
}

impl Verify for ArchivedArtPackRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.looks.verify(check)?;
        let mut host_models = self.looks.iter().filter_map(|look| index(&look.host_model));
        require(host_models.all(|model| model < self.host_models.len()), "a look has no such host model")?;
        self.coverage.iter().try_for_each(|coverage| {
            coverage.legend.verify(check)?;
            let kinds = check.records::<Legend>()[coverage.legend.index()].kinds.len();
            let has_looks = coverage.looks.iter().all(|look| (look.to_native() as usize) < self.looks.len());
            require(has_looks && coverage.looks.len() == kinds, "it does not cover a legend")
        })
    }
}

impl ArtPack {
    /// What players see it called.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The view that its art is drawn for.
    pub fn projection(&self) -> Projection {
        self.0.projection.get()
    }

    /// Its place in a menu, lowest first.
    pub fn order(&self) -> i32 {
        self.0.order.to_native()
    }

    /// Who may choose it.
    pub fn entitlement(&self) -> Entitlement<'_> {
        self.0.entitlement.get()
    }

    /// Whether an account may choose it. This selects art and is not access control: every pack is in the bundle.
    pub fn is_unlocked(&self, account: &Account) -> bool {
        account.meets(self.entitlement())
    }

    /// The legends that it covers. Allocates nothing.
    pub fn legends(&self) -> impl ExactSizeIterator<Item = Legend> + Clone {
        self.0.coverage.iter().map(|coverage| self.bundle().view(coverage.legend))
    }

    /// The names of the models that its looks leave to the game to load. Allocates nothing.
    pub fn host_models(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.host_models.iter().map(|name| name.as_str())
    }

    /// What to draw for a kind, such as an actor that has left the cell where it started. Allocates nothing.
    ///
    /// # Errors
    /// The kind is from another bundle, or from a legend that this pack does not cover.
    pub fn appearance(&self, kind: SceneKind, facing: Option<Facing>) -> Result<Appearance, Error> {
        let look = self.looks_of(kind.legend)?.get(kind.index()).ok_or(Error::ForeignHandle { kind: "kind" })?;
        Ok(look.appearance(facing, self.bundle()))
    }

    /// The look of each kind of a legend.
    pub(super) fn looks_of(&self, legend: Handle<Legend>) -> Result<Looks<'_>, Error> {
        let legend = self.bundle().link(legend)?;
        let coverage = self.0.coverage.iter().find(|coverage| coverage.legend == legend);
        let coverage = coverage.ok_or(Error::InvalidArgument { reason: "the art pack does not cover this legend" })?;
        Ok(Looks { all: &self.0.looks, of_kinds: &coverage.looks })
    }

    /// The stored form, for `fwc inspect`.
    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedArtPackRecord {
        &self.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Looks<'a> {
    all: &'a [ArchivedLookRecord],
    of_kinds: &'a [rkyv::Archived<u32>],
}

impl<'a> Looks<'a> {
    pub fn get(self, kind: usize) -> Option<&'a ArchivedLookRecord> {
        self.all.get(self.of_kinds.get(kind)?.to_native() as usize)
    }
}
