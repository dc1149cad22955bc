//! Items and the tables that drop them.

mod currencies;
mod items;
mod loot_tables;

pub use currencies::CurrencyDef;
pub use items::ItemDef;
pub use loot_tables::LootTableDef;
