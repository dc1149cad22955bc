//! Items and the tables that drop them.

pub mod currencies;
pub mod items;
pub mod loot_tables;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[row::<items::Items>(), row::<currencies::Currencies>(), row::<loot_tables::LootTables>()],
    codes: &[],
};
