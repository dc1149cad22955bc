//! Items and the tables that drop them.

mod affixes;
mod currencies;
mod equipment;
mod gear_catalogs;
mod inputs;
mod items;
mod loot_tables;
mod pity_counters;

pub use affixes::{AffixDef, AffixRoll, UniqueAffixDef, UniqueDef};
pub use currencies::CurrencyDef;
pub use equipment::{EquipDef, EquipmentSlotDef, ItemKindDef};
pub use gear_catalogs::{
    AffixCount, GearBaseDef, GearCatalogDef, GearPartDef, GearStatDef, LevelPoint, MakerDef, RarityDef, StatScaling,
};
pub use inputs::{Amount, InputChange, InputRange, LEVEL_INPUT, LootInputDef, Varying};
pub use items::{ItemDef, Price};
pub use loot_tables::{ConditionDef, DropDef, FirstEntry, GateDef, LootEntry, LootTableDef, SmallCount};
pub use pity_counters::{Guarantee, PityCounterDef};

/// The highest level that content can name, as for XP curves.
pub const MAX_LEVEL: u32 = 100_000;
/// The most slots on one base.
pub const MAX_SLOTS: usize = 12;
/// The most affixes that a rarity draws.
pub const MAX_DRAWN_AFFIXES: usize = 8;
/// The most affixes on a unique.
pub const MAX_UNIQUE_AFFIXES: usize = 16;
/// The most stats that one affix changes.
pub const MAX_AFFIX_STATS: usize = 4;
/// The most entries that a `Distinct` draws, and the most drops that a `Limit` keeps.
pub const MAX_SMALL_COUNT: usize = 64;
