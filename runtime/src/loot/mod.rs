//! Items and generated gear, the tables that drop them, and their exact odds.
//!
//! ```no_run
//! # let bundle = fwc_runtime::Bundle::open(Vec::new())?;
//! use fwc_runtime::Rng;
//! use fwc_runtime::loot::{Drops, Loot, LootTable};
//!
//! let chest: LootTable = bundle.lookup("chest")?;
//! let (mut rng, mut drops) = (Rng::from_seed(7), Drops::for_bundle(&bundle));
//! chest.roll(&mut rng, &mut drops);
//! for loot in &drops {
//!     if let Loot::Item { item, count, .. } = loot {
//!         println!("{count} x {}", bundle.get(item)?.name());
//!     }
//! }
//! # Ok::<(), fwc_runtime::Error>(())
//! ```

mod currency;
mod drops;
mod equip;
#[doc(hidden)]
pub mod format;
mod gear;
mod input;
mod item;
mod looter;
mod odds;
mod pity;
mod renames;
mod save;
mod table;
pub(crate) mod weighted;

pub use currency::Currency;
pub use drops::{Drops, DropsIter, Loot};
pub use equip::{EquipmentSlot, ItemKind};
pub(crate) use gear::CatalogText;
#[doc(hidden)]
pub use gear::RangeFinder;
pub(crate) use gear::weighted_score;
pub use gear::{Affix, Gear, GearCatalog, GearComparison, GearFault, GearSnapshot, PinnedCatalog, StatDelta};
pub use input::LootInput;
pub use item::Item;
pub use looter::Looter;
pub use odds::{Odds, Outcome, TableOdds, every_table_odds, sources};
pub use pity::{Pity, PityCounter, PitySnapshot};
pub(crate) use renames::member_position;
pub use table::{LootTable, Reads};

use crate::combat::format::StatModifierRecord;
use crate::combat::{Modifier, Stat};
use crate::{Bundle, Handle};

/// Stored modifiers, as the public API gives them.
pub(crate) fn modifiers<'a>(
    bundle: &'a Bundle,
    records: &'a [rkyv::Archived<StatModifierRecord>],
) -> impl Iterator<Item = (Handle<Stat>, Modifier)> + Clone {
    records.iter().map(|record| (bundle.handle(record.stat), record.modifier()))
}
