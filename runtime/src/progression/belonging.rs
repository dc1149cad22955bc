//! Anything that a character can hold.

use super::save::v1::SavedBelonging;
use crate::combat::{Modifier, Stat};
use crate::loot::format::ArchivedCarriedRecord;
use crate::loot::{Currency, Gear, Item};
use crate::save::Adjustments;
use crate::{Adjustment, Bundle, Change, Error, Handle};

/// What adjustments call each sort of belonging.
const ITEM: &str = "item";
const GEAR: &str = "gear";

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

    /// Text for a tooltip. It may be empty.
    pub fn description(&self) -> &str {
        match self {
            Self::Item(item) => item.description(),
            Self::Gear(gear) => gear.description(),
        }
    }

    /// The labels that the author gave it.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.either(Item::tags, Gear::tags)
    }

    /// What one costs, in each currency.
    pub fn price(&self) -> impl Iterator<Item = (Handle<Currency>, u64)> {
        self.either(Item::price, Gear::price)
    }

    /// The level that its wearer needs.
    pub fn required_level(&self) -> u32 {
        match self {
            Self::Item(item) => item.required_level(),
            Self::Gear(gear) => gear.required_level(),
        }
    }

    /// The mass of one, in kilograms.
    pub fn mass(&self) -> f64 {
        self.carried().mass.into()
    }

    /// What it does to the stats of whoever equips it.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.either(Item::modifiers, Gear::modifiers)
    }

    fn either<'a, T, I: Iterator<Item = T>, G: Iterator<Item = T>>(
        &'a self,
        of_item: fn(&'a Item) -> I,
        of_gear: fn(&'a Gear) -> G,
    ) -> impl Iterator<Item = T> {
        let (item, gear) = match self {
            Self::Item(item) => (Some(of_item(item)), None),
            Self::Gear(gear) => (None, Some(of_gear(gear))),
        };
        item.into_iter().flatten().chain(gear.into_iter().flatten())
    }

    pub(super) fn max_stack(&self) -> u32 {
        match self {
            Self::Item(item) => item.max_stack().unwrap_or(u32::MAX),
            Self::Gear(_) => u32::MAX,
        }
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Item(_) => ITEM,
            Self::Gear(_) => GEAR,
        }
    }

    /// The id of the item, or of the gear's base.
    pub(super) fn id(&self) -> &str {
        match self {
            Self::Item(item) => item.id(),
            Self::Gear(gear) => gear.base(),
        }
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
    /// Restores `count` of it, and lists what changed. `None` when its definition has been removed.
    pub(super) fn restore(
        &self,
        bundle: &Bundle,
        count: u32,
        adjustments: &mut Adjustments,
    ) -> Result<Option<Belonging>, Error> {
        let (noun, id) = match self {
            Self::Item(id) => match bundle.lookup(id) {
                Ok(item) => return Ok(Some(Belonging::Item(item))),
                Err(_) => (ITEM, id.as_str()),
            },
            Self::Gear(saved) => match saved.rebuild(bundle) {
                Ok((gear, of_each)) => {
                    for Adjustment { kind, id, change, count: each } in of_each.iter() {
                        adjustments.add(kind, id, *change, each.saturating_mul(count.into()));
                    }
                    return Ok(Some(Belonging::Gear(gear)));
                }
                Err(Error::UnknownId { .. }) => (GEAR, saved.base()),
                Err(error) => return Err(error),
            },
        };
        adjustments.add(noun, id, Change::Removed, count.into());
        Ok(None)
    }
}
