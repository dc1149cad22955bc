//! A gear catalog, and pins on its rolls.

use super::Gear;
use crate::bundle::upgrade::convert_each;
use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedUniqueRecord, GearCatalogRecord, NO_MEMBER, Pins, v1};
use crate::loot::looter::Scope;
use crate::loot::{Looter, Outcome};
use crate::{Error, Rng};

kind! {
    /// Generates gear. The compiler has proved that every roll of a weapon base is a valid weapon.
    GearCatalog {
        section: "gear_catalogs", noun: "gear catalog", record: GearCatalogRecord,
        version: 2, earlier: [1 => convert_each::<v1::GearCatalogRecord, _, _>],
    }
}

impl GearCatalog {
    /// Rolls one piece of gear, with every loot input at its default. `level` is held between 1 and
    /// [`max_level`](Self::max_level). Allocates nothing.
    #[inline]
    pub fn roll(&self, level: u32, rng: &mut Rng) -> Gear {
        self.roll_with(Pins::NONE, &Looter::at_level(level), rng)
    }

    /// As [`roll`](Self::roll), with the looter's level and inputs, such as magic find.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the looter's inputs belong to another bundle.
    pub fn roll_for(&self, looter: &Looter, rng: &mut Rng) -> Result<Gear, Error> {
        looter.check_inputs(self.bundle())?;
        Ok(self.roll_with(Pins::NONE, looter, rng))
    }

    /// Starts a set of pins, for rolls with a chosen maker, base, rarity or unique.
    pub fn pin(&self) -> PinnedCatalog {
        PinnedCatalog { catalog: self.clone(), pins: Pins::NONE }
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

    /// The ids of its uniques, as declared. [`Outcome::Unique`] counts in this order.
    pub fn uniques(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.uniques.iter().map(|unique| unique.id.as_str())
    }

    /// Its gear of one rarity, as something to ask the odds of.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when it has no such rarity.
    pub fn of_rarity(&self, rarity: &str) -> Result<Outcome, Error> {
        Ok(Outcome::GearOfRarity(self.handle(), known("rarity", rarity, self.0.find_rarity(rarity))?))
    }

    /// One of its uniques, as something to ask the odds of.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when it has no such unique.
    pub fn of_unique(&self, unique: &str) -> Result<Outcome, Error> {
        Ok(Outcome::Unique(self.handle(), known("unique", unique, self.0.find_unique(unique))?))
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedGearCatalogRecord {
        &self.0
    }

    #[inline]
    fn roll_with(&self, pins: Pins, looter: &Looter, rng: &mut Rng) -> Gear {
        let mut scope = Scope::new(self.bundle(), looter, &[]);
        scope.level = self.0.gear_level(scope.level, 0);
        Gear::roll(self, pins, &scope, rng)
    }
}

/// A catalog with some of its choices made in advance. A pin draws nothing from the generator.
/// Pinning compares text, so do it while loading.
///
/// Each method gives [`Error::UnknownId`] for an id that the catalog lacks, and [`Error::InvalidArgument`] when no
/// gear could have all the pins.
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
    /// The catalog has no such maker, or it does not make what else is pinned.
    pub fn maker(mut self, id: &str) -> Result<Self, Error> {
        let maker = if id.is_empty() { None } else { self.catalog.0.find_maker(id) };
        self.pins.maker = known("maker", id, maker)? as u16;
        self.checked()
    }

    /// Pins the base.
    ///
    /// # Errors
    /// The catalog has no such base, or the other pins rule it out.
    pub fn base(mut self, id: &str) -> Result<Self, Error> {
        self.pins.base = known("base", id, self.catalog.0.find_base(id))? as u16;
        self.checked()
    }

    /// Pins the rarity. For a rarity of uniques, every roll is one of them.
    ///
    /// # Errors
    /// The catalog has no such rarity, or the other pins rule it out.
    pub fn rarity(mut self, id: &str) -> Result<Self, Error> {
        self.pins.rarity = known("rarity", id, self.catalog.0.find_rarity(id))? as u16;
        self.checked()
    }

    /// Pins a unique, and so its base and rarity. It can then be rolled at any level.
    ///
    /// # Errors
    /// The catalog has no such unique, or the other pins rule it out.
    pub fn unique(mut self, id: &str) -> Result<Self, Error> {
        let unique = known("unique", id, self.catalog.0.find_unique(id))?;
        self.pins.unique = unique as u16;
        self = self.checked()?;
        self.pins = self.catalog.0.pin_unique(self.pins, unique);
        Ok(self)
    }

    /// As [`GearCatalog::roll`].
    pub fn roll(&self, level: u32, rng: &mut Rng) -> Gear {
        self.catalog.roll_with(self.pins, &Looter::at_level(level), rng)
    }

    /// As [`GearCatalog::roll_for`].
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the looter's inputs belong to another bundle.
    pub fn roll_for(&self, looter: &Looter, rng: &mut Rng) -> Result<Gear, Error> {
        looter.check_inputs(self.catalog.bundle())?;
        Ok(self.catalog.roll_with(self.pins, looter, rng))
    }

    fn checked(self) -> Result<Self, Error> {
        let (catalog, pins) = (&*self.catalog.0, self.pins);
        if pins.maker().zip(pins.base()).is_some_and(|(maker, base)| !catalog.makes(maker, base)) {
            return Err(Error::InvalidArgument { reason: "the pinned maker does not make the pinned base" });
        }
        let is_possible = match pins.unique() {
            Some(unique) => catalog.suits(&catalog.uniques[unique], pins),
            None => !catalog.pins_rarity_of_uniques(pins) || catalog.pinned_uniques(pins, 1).next().is_some(),
        };
        if !is_possible {
            return Err(Error::InvalidArgument { reason: "no unique has the pinned maker, base and rarity" });
        }
        Ok(self)
    }
}

/// Each of these finds a member by its id, or by a former one.
#[allow(missing_docs)]
impl ArchivedGearCatalogRecord {
    pub fn find_base(&self, id: &str) -> Option<usize> {
        self.renames.bases.position(id, self.bases.iter().map(|base| &*base.id))
    }

    pub fn find_maker(&self, id: &str) -> Option<usize> {
        self.renames.makers.position(id, self.makers.iter().map(|maker| &*maker.id))
    }

    pub fn find_rarity(&self, id: &str) -> Option<usize> {
        self.renames.rarities.position(id, self.rarities.iter().map(|rarity| &*rarity.id))
    }

    pub fn find_part(&self, id: &str) -> Option<usize> {
        self.renames.parts.position(id, self.parts.iter().map(|part| &*part.id))
    }

    pub fn find_unique(&self, id: &str) -> Option<usize> {
        self.renames.uniques.position(id, self.uniques.iter().map(|unique| &*unique.id))
    }

    /// An affix of this unique, or with `None`, an affix of the pools.
    pub fn find_affix(&self, id: &str, unique: Option<&ArchivedUniqueRecord>) -> Option<usize> {
        let Some(unique) = unique else {
            let pooled = self.affixes.iter().take_while(|affix| affix.pool != NO_MEMBER);
            return self.renames.affixes.position(id, pooled.map(|affix| &*affix.id));
        };
        let own = unique.affixes.of(&self.affixes).iter().map(|affix| &*affix.id);
        Some(unique.affixes.range().start + unique.affix_renames.position(id, own)?)
    }

    pub(super) fn makes(&self, maker: usize, base: usize) -> bool {
        self.bases[base].maker_draw.iter().any(|entry| entry.value() == maker)
    }
}

fn known(kind: &'static str, id: &str, position: Option<usize>) -> Result<usize, Error> {
    position.ok_or_else(|| Error::UnknownId { kind, id: id.into() })
}
