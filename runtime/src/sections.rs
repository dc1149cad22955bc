//! The list of every section that this runtime reads, and opening a bundle with it.

use crate::bundle::kind::{Listed, SLOTS};
use crate::bundle::tables::{self, Reader, Tables};
use crate::{Bundle, Error};

/// Gives each kind and side section a reader and a slot of its own.
macro_rules! sections {
    ($($area:ident: [$($section:ident),* $(,)?],)*) => {
        const READERS: &[Reader] = &[$($(Reader::of::<crate::$area::$section>(),)*)*];

        enum Position { $($($section,)*)* }

        $($(#[doc(hidden)] impl Listed for crate::$area::$section {
            const SLOT: usize = Position::$section as usize;
            const PATH: &'static str = concat!("fwc_runtime::", stringify!($area), "::", stringify!($section));
        })*)*
    };
}

sections! {
    assets: [
        Texture, Model, Legend, ArtPack, ArtMode,
    ],

    constants: [Constant],

    effects: [
        Effect, QualityTier,
    ],

    combat: [
        Stat, ResistanceClass, DamageType, DamageTable, ResistanceMatrix, HitZones, Status, Meter, Target, Pool, Weapon, FeelProfile,
    ],

    loot: [
        ItemKind, EquipmentSlot, Item, Currency, LootInput, GearCatalog, PityCounter, LootTable,
    ],

    progression: [
        XpCurve, SkillTree, Draft, GearScore, InventoryRules,
    ],

    missions: [
        Flag, Unlock, Signal, SpawnPoints, Encounter, StageTrack, Mission,
    ],

    locales: [
        Translations,
    ],

    tables: [
        Table,
    ],
}

const _: () = assert!(READERS.len() <= SLOTS);

impl Bundle {
    /// Takes the bytes of a bundle (a `Vec<u8>`, a `&'static [u8]`, a memory map) and checks all of
    /// them. Bytes that start at a multiple of 16 are used in place; others are copied once.
    ///
    /// # Errors
    /// The bytes are not a bundle, were cut short or altered, or need a newer runtime.
    pub fn open(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Tables::open(Box::new(bytes), READERS).map(Self::new)
    }

    /// As [`open`](Self::open), for borrowed bytes, which it copies.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn copy_from(bytes: &[u8]) -> Result<Self, Error> {
        Tables::open(tables::aligned_copy(bytes)?, READERS).map(Self::new)
    }
}
