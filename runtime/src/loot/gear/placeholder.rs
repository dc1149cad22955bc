//! Gear whose base or catalog a patch has removed.

use super::choices::Choices;
use super::{Gear, GearCatalog};
use crate::Error;
use crate::bundle::placeholder;
use crate::bundle::tables::Reader;
use crate::loot::format::{
    BaseRecord, CarriedRecord, Changes, GearCatalogRecord, MakerRecord, PoolSet, RarityRecord, Weighted,
};
use crate::loot::save::v2::GearSnapshot;

impl Gear {
    /// Whether its base or its catalog was gone from the content that it was restored under. Such gear has only its
    /// level and the ids of its catalog, base and rarity, and no inventory takes it. Its snapshot is the one that it
    /// came from, so it loses nothing if they come back.
    pub fn is_removed(&self) -> bool {
        self.kept_save().is_some()
    }

    pub(super) fn placeholder(saved: &GearSnapshot) -> Result<Self, Error> {
        let section = placeholder::section::<GearCatalog>(&saved.catalog, empty_catalog(saved), ())?;
        let catalog = placeholder::open(&[&section], const { &[Reader::of::<GearCatalog>()] })?;
        Ok(Self::from_choices(catalog, Choices::at_level(saved.level)))
    }
}

fn empty_catalog(saved: &GearSnapshot) -> GearCatalogRecord {
    let only_one = || vec![Weighted { threshold: 0, weight: 1.0, alias: 0, value: 0, alias_value: 0 }];
    let base = BaseRecord {
        id: saved.base.clone(),
        name: saved.base.clone(),
        weight: 1.0,
        weapon: None,
        changes: Changes::none(0),
        slots: Vec::new(),
        pools: Vec::new(),
        uniques: Vec::new(),
        maker_draw: only_one(),
        carried: CarriedRecord { mass: 0.0, kind: None, equip: None, details: None },
    };
    let rarity = RarityRecord {
        id: saved.rarity.clone(),
        word: String::new(),
        min_affixes: 0,
        max_affixes: 0,
        max_prefixes: 0,
        max_suffixes: 0,
        fallback: None,
        stat_scale: 1.0,
        barred_pools: PoolSet(Vec::new()),
    };
    let maker = MakerRecord {
        id: String::new(),
        name: String::new(),
        changes: Changes::none(0),
        base_draw: only_one(),
        favored_pools: PoolSet(Vec::new()),
        favored_weight: 1.0,
    };
    GearCatalogRecord {
        bases: vec![base],
        rarities: vec![rarity],
        makers: vec![maker],
        maker_draw: only_one(),
        rarity_draw: only_one(),
        max_level: saved.level,
        ..GearCatalogRecord::default()
    }
}
