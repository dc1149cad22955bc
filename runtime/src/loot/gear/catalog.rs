//! A gear catalog, and pins on its rolls.

use super::Gear;
use super::format::{ArchivedGearCatalogRecord, GearCatalogRecord, Pins};
use crate::loot::Outcome;
use crate::{Error, Rng};

kind! {
    /// Generates gear. The compiler has proved that every roll of a weapon base is a valid weapon.
    GearCatalog { section: "gear_catalogs", noun: "gear catalog", record: GearCatalogRecord }
}

impl GearCatalog {
    /// Rolls one piece of gear. `level` is held between 1 and [`max_level`](Self::max_level).
    /// Allocates nothing.
    #[inline]
    pub fn roll(&self, level: u32, rng: &mut Rng) -> Gear {
        Gear::roll(self.clone(), Pins::default(), level, rng)
    }

    /// Starts a set of pins, for rolls with a chosen maker, base or rarity.
    pub fn pin(&self) -> PinnedCatalog {
        PinnedCatalog { catalog: self.clone(), pins: Pins::default() }
    }

    /// The highest level of its gear.
    pub fn max_level(&self) -> u32 {
        self.0.max_level.to_native()
    }

    /// The ids of its bases, as declared.
    pub fn bases(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.bases.iter().map(|base| base.id.as_str())
    }

    /// The ids of its rarities, as declared. [`Outcome::GearOfRarity`] counts in this order.
    pub fn rarities(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.rarities.iter().map(|rarity| rarity.id.as_str())
    }

    /// The ids of its makers, as declared.
    pub fn makers(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.makers.iter().map(|maker| maker.id.as_str()).filter(|id| !id.is_empty())
    }

    /// Its gear of one rarity, as something to ask the odds of.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when it has no such rarity.
    pub fn of_rarity(&self, rarity: &str) -> Result<Outcome, Error> {
        Ok(Outcome::GearOfRarity(self.handle(), pin("rarity", rarity, self.0.find_rarity(rarity))?.into()))
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedGearCatalogRecord {
        &self.0
    }
}

/// A catalog with some of its choices made in advance. A pin draws nothing from the generator.
/// Pinning compares text, so do it while loading.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct PinnedCatalog {
    pub(super) catalog: GearCatalog,
    pub(super) pins: Pins,
}

impl PinnedCatalog {
    /// Pins the maker.
    ///
    /// # Errors
    /// The catalog has no such maker, or it does not make the pinned base.
    pub fn maker(mut self, id: &str) -> Result<Self, Error> {
        self.pins.maker = Some(pin("maker", id, self.catalog.0.find_maker(id).filter(|_| !id.is_empty()))?);
        self.checked()
    }

    /// Pins the base.
    ///
    /// # Errors
    /// The catalog has no such base, or the pinned maker does not make it.
    pub fn base(mut self, id: &str) -> Result<Self, Error> {
        self.pins.base = Some(pin("base", id, self.catalog.0.find_base(id))?);
        self.checked()
    }

    /// Pins the rarity.
    ///
    /// # Errors
    /// The catalog has no such rarity.
    pub fn rarity(mut self, id: &str) -> Result<Self, Error> {
        self.pins.rarity = Some(pin("rarity", id, self.catalog.0.find_rarity(id))?);
        Ok(self)
    }

    /// As [`GearCatalog::roll`].
    pub fn roll(&self, level: u32, rng: &mut Rng) -> Gear {
        Gear::roll(self.catalog.clone(), self.pins, level, rng)
    }

    fn checked(self) -> Result<Self, Error> {
        match self.pins.maker.zip(self.pins.base) {
            Some((maker, base)) if !self.catalog.0.makes(maker.into(), base.into()) => {
                Err(Error::InvalidArgument { reason: "the pinned maker does not make the pinned base" })
            }
            _ => Ok(self),
        }
    }
}

impl ArchivedGearCatalogRecord {
    pub(super) fn find_base(&self, id: &str) -> Option<usize> {
        self.renames.bases.position(id, self.bases.iter().map(|base| &*base.id))
    }

    pub(super) fn find_maker(&self, id: &str) -> Option<usize> {
        self.renames.makers.position(id, self.makers.iter().map(|maker| &*maker.id))
    }

    pub(super) fn find_rarity(&self, id: &str) -> Option<usize> {
        self.renames.rarities.position(id, self.rarities.iter().map(|rarity| &*rarity.id))
    }

    pub(super) fn makes(&self, maker: usize, base: usize) -> bool {
        self.makers[maker].base_draw.iter().any(|entry| entry.value() == base)
    }
}

fn pin(kind: &'static str, id: &str, position: Option<usize>) -> Result<u8, Error> {
    position.map(|position| position as u8).ok_or_else(|| Error::UnknownId { kind, id: id.into() })
}
