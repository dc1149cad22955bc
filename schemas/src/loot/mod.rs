//! Items and the tables that drop them.

mod currencies;
mod equipment;
mod gear_catalogs;
mod items;
mod loot_tables;
mod pity_counters;

pub use currencies::CurrencyDef;
pub use equipment::{EquipDef, EquipmentSlotDef, ItemKindDef};
pub use gear_catalogs::{
    AffixCount, AffixDef, AffixRoll, GearBaseDef, GearCatalogDef, GearPartDef, GearStatDef, LevelPoint, MakerDef,
    RarityDef, StatScaling,
};
pub use items::ItemDef;
pub use loot_tables::{DropDef, GateDef, LootEntry, LootTableDef};
pub use pity_counters::{Guarantee, PityCounterDef};

/// The highest level that content can name, as for XP curves.
pub const MAX_LEVEL: u32 = 100_000;
