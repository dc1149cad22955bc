//! Items, the tables that drop them, and their exact odds.
//!
//! ```no_run
//! # let bundle = fwc_runtime::Bundle::open(Vec::new())?;
//! use fwc_runtime::Rng;
//! use fwc_runtime::loot::{Drops, Loot, LootTable};
//!
//! let chest: LootTable = bundle.get(bundle.find("chest")?)?;
//! let (mut rng, mut drops) = (Rng::from_seed(7), Drops::for_bundle(&bundle));
//! chest.roll(&mut rng, &mut drops);
//! for loot in &drops {
//!     if let Loot::Item { item, count } = loot {
//!         println!("{count} x {}", bundle.get(item)?.name());
//!     }
//! }
//! # Ok::<(), fwc_runtime::Error>(())
//! ```

mod currency;
mod drops;
mod item;
mod loot_table;
mod looter;
mod odds;
mod pity;
mod roll;
pub(crate) mod weighted;

pub use currency::Currency;
pub use drops::{Drops, DropsIter, Loot};
pub use item::Item;
pub use loot_table::LootTable;
pub use looter::Looter;
pub use odds::{Odds, Outcome, TableOdds, every_table_odds, sources};
pub use pity::{Pity, PityCounter, PitySnapshot};

#[doc(hidden)]
pub mod format {
    pub use super::currency::CurrencyRecord;
    pub use super::item::ItemRecord;
    pub use super::loot_table::{
        ArchivedDropNode, ArchivedDropNodes, DropNode, DropNodes, LootTableRecord, MAX_ROLL_STEPS, RollRoom, Run,
    };
    pub use super::looter::{ArchivedGateRecord, GateRecord};
    pub use super::pity::{GuaranteeRecord, PityCounterRecord};
    pub use super::weighted::{ArchivedWeighted, Weighted};
}

area!(Loot: Item, Currency, PityCounter, LootTable);
