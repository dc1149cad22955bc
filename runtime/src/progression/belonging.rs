//! Anything that a character can hold.

use crate::combat::{Modifier, Stat};
use crate::loot::format::ArchivedCarriedRecord;
use crate::loot::{Gear, GearSnapshot, Item};
use crate::{Bundle, Error, Handle};

/// An item or a piece of gear. Cloning allocates nothing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "boxing gear would allocate on every pickup")]
pub enum Belonging {
    /// An authored item. All with one id are alike.
    Item(Item),
    /// A rolled piece of gear.
    Gear(Gear),
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum SavedBelonging {
    Item(String),
    Gear(Box<GearSnapshot>),
}

impl From<Item> for Belonging {
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}

impl From<Gear> for Belonging {
    fn from(gear: Gear) -> Self {
        Self::Gear(gear)
    }
}

impl Belonging {
    /// What players see.
    pub fn name(&self) -> impl std::fmt::Display {
        std::fmt::from_fn(move |f| match self {
            Self::Item(item) => f.write_str(item.name()),
            Self::Gear(gear) => write!(f, "{}", gear.name()),
        })
    }

    /// The mass of one, in kilograms.
    pub fn mass(&self) -> f64 {
        self.carried().mass.into()
    }

    /// What it does to the stats of whoever equips it.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        let (item, gear) = match self {
            Self::Item(item) => (Some(item.modifiers()), None),
            Self::Gear(gear) => (None, Some(gear.modifiers())),
        };
        item.into_iter().flatten().chain(gear.into_iter().flatten())
    }

    pub(super) fn bundle(&self) -> &Bundle {
        match self {
            Self::Item(item) => item.bundle(),
            Self::Gear(gear) => gear.catalog().bundle(),
        }
    }

    pub(super) fn carried(&self) -> &ArchivedCarriedRecord {
        match self {
            Self::Item(item) => item.carried(),
            Self::Gear(gear) => gear.carried(),
        }
    }

    pub(super) fn save(&self) -> SavedBelonging {
        match self {
            Self::Item(item) => SavedBelonging::Item(item.id().into()),
            Self::Gear(gear) => SavedBelonging::Gear(gear.snapshot().into()),
        }
    }
}

impl SavedBelonging {
    pub fn restore(&self, bundle: &Bundle) -> Result<Belonging, Error> {
        Ok(match self {
            Self::Item(id) => Belonging::Item(bundle.lookup(id)?),
            Self::Gear(gear) => Belonging::Gear(Gear::restore(bundle, gear)?),
        })
    }
}
