//! Items and the tables that drop them.

mod currency;
mod item;
mod loot_table;

pub use currency::Currency;
pub use item::Item;
pub use loot_table::LootTable;

area!(Loot: Item, Currency, LootTable);
