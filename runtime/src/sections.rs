//! The list of every section that this runtime reads, and opening a bundle with it.

use crate::bundle::container::Checks;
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

    platform: [BuiltFor],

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

    squads: [
        CoverMap, Squad,
    ],

    routines: [
        Need, Place, Routine, Population, Station,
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

    /// As [`open`](Self::open), for a bundle that the game shipped. It checks the header and the length, and reads no
    /// record or pixel. So it takes microseconds at any size, and a memory map loads only the pages that the game uses.
    ///
    /// It does read bytes that must be copied to align them, and sections of an earlier format, which it converts.
    ///
    /// # Errors
    /// The bytes are not a bundle, were cut short, or need a newer runtime.
    ///
    /// # Safety
    /// Unless the header or the length is wrong, the bytes must be exactly as `fwc` wrote them. Use it where they are
    /// as safe from change as the program is: inside the executable, or in a signed package. Open mods, downloads
    /// and other files that a player can change with [`open`](Self::open).
    pub unsafe fn open_trusted(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        // SAFETY: the compiler writes only bundles that `open` has accepted.
        unsafe { Tables::open_with(Box::new(bytes), READERS, Checks::TableOnly) }.map(Self::new)
    }

    /// As [`open`](Self::open), for borrowed bytes, which it copies.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn copy_from(bytes: &[u8]) -> Result<Self, Error> {
        Tables::open(tables::aligned_copy(bytes)?, READERS).map(Self::new)
    }
}
