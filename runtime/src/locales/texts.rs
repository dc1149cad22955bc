//! The key of each text that a built-in kind has. Its path is that of the authored field marked `x-text`.

use super::Locale;
use super::locale::Key;
use crate::assets::{ArtMode, ArtPack};
use crate::combat::{DamageType, Meter, Pool, ResistanceClass, Stat, Status, Target, Weapon};
use crate::loot::{Currency, EquipmentSlot, Gear, Item, ItemKind};
use crate::missions::{Encounter, Mission, Objective, Phase, Unlock};
use crate::progression::{Belonging, Draft, Offer, Skill, SkillTree, Synergy};
use crate::routines::{Need, Place, Station};
use crate::{Kind, tables};

/// What [`Locale::name`] takes.
pub trait HasName {
    #[doc(hidden)]
    fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str;
}

/// What [`Locale::description`] takes.
pub trait HasDescription {
    #[doc(hidden)]
    fn description_in<'a>(&'a self, locale: &'a Locale) -> &'a str;
}

/// What [`Locale::text`] takes.
pub trait HasText<'a> {
    #[doc(hidden)]
    fn text_in(self, locale: &'a Locale) -> &'a str;
}

pub(super) fn key<'a, K: Kind>(id: &'a str, path: &'a [&'a str]) -> Key<'a> {
    Key { kind: K::NAME, id, path }
}

macro_rules! have_names {
    ($($kind:ident),*) => {$(
        impl HasName for $kind {
            fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
                locale.translate(key::<Self>(self.id(), &["name"]), self.name())
            }
        }
    )*};
}

have_names!(ArtMode, ArtPack);
have_names!(DamageType, Meter, Pool, ResistanceClass, Stat, Status, Target, Weapon);
have_names!(Currency, EquipmentSlot, Item, ItemKind, Unlock);
have_names!(Need, Place, Station);

impl HasName for Mission {
    fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Self>(self.id(), &["title"]), self.title())
    }
}

impl HasName for Skill {
    fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<SkillTree>(self.tree.id(), &["skills", self.id(), "name"]), self.name())
    }
}

impl HasName for Synergy {
    fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<SkillTree>(self.tree.id(), &["synergies", self.id(), "name"]), self.name())
    }
}

impl HasName for Offer {
    fn name_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Draft>(self.draft.id(), &["offers", self.id(), "name"]), self.name())
    }
}

impl HasDescription for Mission {
    fn description_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Self>(self.id(), &["description"]), self.description())
    }
}

impl HasDescription for Item {
    fn description_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Self>(self.id(), &["description"]), self.description())
    }
}

impl HasDescription for Gear {
    fn description_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        locale.gear_text(self, &self.description_text())
    }
}

impl HasDescription for Belonging {
    fn description_in<'a>(&'a self, locale: &'a Locale) -> &'a str {
        match self {
            Self::Item(item) => item.description_in(locale),
            Self::Gear(gear) => gear.description_in(locale),
        }
    }
}

impl<'a> HasText<'a> for &'a Objective {
    fn text_in(self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Mission>(self.mission.id(), &["objectives", self.id(), "text"]), self.text())
    }
}

impl<'a> HasText<'a> for &'a Phase {
    fn text_in(self, locale: &'a Locale) -> &'a str {
        locale.translate(key::<Encounter>(self.encounter.id(), &["phases", self.id(), "text"]), self.text())
    }
}

impl<'a, 'table: 'a> HasText<'a> for tables::Text<'table> {
    fn text_in(self, locale: &'a Locale) -> &'a str {
        locale.translation(self.key).unwrap_or(self.source())
    }
}
