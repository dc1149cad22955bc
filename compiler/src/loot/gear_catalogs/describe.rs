//! A compiled catalog, spelt as its JSON source would be.

use std::collections::BTreeSet;

use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::GearCatalog;
use fwc_runtime::loot::format::{
    ArchivedBaseRecord, ArchivedChanges, ArchivedGearCatalogRecord, ArchivedGearStatRecord, ArchivedWeighted, Change,
};

use crate::loot::equipment::describe_carried;
use crate::loot::{describe_formers, id_at};
use crate::prelude::*;

pub fn catalog(catalog: &GearCatalog) -> Json {
    let record = catalog.record();
    let stats = record.stats.iter().map(|stat| id_at(catalog.bundle(), stat.stat)).collect();
    let it = Description { catalog, record, stats };
    let level_scale = record.level_scale.iter();
    let level_scale = level_scale.map(|it| json!({ "level": it.level.to_native(), "factor": it.factor.to_native() }));
    json!({
        "stats": it.stats.iter().copied().zip(record.stats.iter().map(stat)).collect::<Json>(),
        "bases": record.bases.iter().map(|base| (base.id.as_str(), it.base(base))).collect::<Json>(),
        "rarities": record.rarity_draw.iter().map(|entry| it.rarity(entry)).collect::<Json>(),
        "parts": it.parts(),
        "pools": it.pools(),
        "makers": record.maker_draw.iter().map(|entry| it.maker(entry)).filter(|it| !it.0.is_empty()).collect::<Json>(),
        "level_scale": level_scale.collect::<Json>(),
        "max_level": catalog.max_level(),
    })
}

fn stat(stat: &ArchivedGearStatRecord) -> Json {
    let bound = |bound: f64| Some(bound).filter(|bound| bound.abs() < f64::MAX);
    json!({
        "scales": (["Fixed", "Level", "Rarity", "LevelAndRarity"][usize::from(stat.by_level) + 2 * usize::from(stat.by_rarity)]),
        "min": bound(stat.min.into()),
        "max": bound(stat.max.into()),
        "decimals": (stat.grid.to_native() as u32).checked_ilog10(),
        "weapon": stat.weapon.as_ref().map(|number| format!("{:?}", WeaponNumber::ALL[usize::from(*number)])),
    })
}

struct Description<'a> {
    catalog: &'a GearCatalog,
    record: &'a ArchivedGearCatalogRecord,
    stats: Vec<&'a str>,
}

impl<'a> Description<'a> {
    fn base(&self, base: &ArchivedBaseRecord) -> Json {
        let record = self.record;
        let stats = self.changes(&base.changes).enumerate();
        let stats = stats.filter(|(index, _)| base.changes.gives.to_native() >> index & 1 == 1);
        let slots = base.slots.iter().map(|slot| {
            let parts = record.part_draws[slot.part_draw.to_native() as usize].iter();
            let categories: BTreeSet<_> = parts.map(|entry| record.parts[entry.value()].category.as_str()).collect();
            (slot.id.as_str(), json!(categories))
        });
        let description = json!({
            "name": base.name.as_str(),
            "weight": base.weight.to_native(),
            "weapon": base.weapon.as_ref().map(|weapon| id_at(self.catalog.bundle(), *weapon)),
            "stats": stats.map(|(_, (id, own))| (*id, own.add)).collect::<Json>(),
            "slots": slots.collect::<Json>(),
            "pools": base.pools.iter().map(|pool| record.pools[usize::from(*pool)].id.as_str()).collect::<Json>(),
            "was": describe_formers(&record.renames.bases, &base.id),
        });
        describe_carried(description, &base.carried, self.catalog.bundle())
    }

    fn rarity(&self, entry: &ArchivedWeighted) -> (&'a str, Json) {
        let rarity = &self.record.rarities[entry.value()];
        let description = json!({
            "weight": entry.weight.to_native(),
            "word": rarity.word.as_str(),
            "affixes": { "min": rarity.min_affixes, "max": rarity.max_affixes },
            "stat_scale": rarity.stat_scale.to_native(),
            "pools": self.pool_ids(Some(rarity.pools.to_native()).filter(|mask| *mask != u64::MAX).unwrap_or(0)),
            "was": describe_formers(&self.record.renames.rarities, &rarity.id),
        });
        (&rarity.id, description)
    }

    fn maker(&self, entry: &ArchivedWeighted) -> (&'a str, Json) {
        let maker = &self.record.makers[entry.value()];
        let description = json!({
            "name": maker.name.as_str(),
            "weight": entry.weight.to_native(),
            "bases": maker.base_draw.iter().map(|base| self.record.bases[base.value()].id.as_str()).collect::<Json>(),
            "modifiers": self.modifiers(&maker.changes),
            "favored_pools": self.pool_ids(maker.favored_pools.into()),
            "favored_weight": maker.favored_weight.to_native(),
            "was": describe_formers(&self.record.renames.makers, &maker.id),
        });
        (&maker.id, description)
    }

    fn parts(&self) -> Json {
        let parts = self.record.parts.iter().map(|part| {
            let description = json!({
                "category": part.category.as_str(),
                "weight": part.weight.to_native(),
                "word": part.word.as_str(),
                "modifiers": self.modifiers(&part.changes),
                "was": describe_formers(&self.record.renames.parts, &part.id),
            });
            (part.id.as_str(), description)
        });
        parts.collect()
    }

    fn pools(&self) -> Json {
        let affix = |entry: &ArchivedWeighted| {
            let affix = &self.record.affixes[entry.value()];
            let operation = if affix.multiplies { "Multiply" } else { "Add" };
            let description = json!({
                "stat": self.stats[usize::from(affix.stat)],
                "roll": { operation: { "min": affix.min.to_native(), "max": affix.max.to_native() } },
                "weight": entry.weight.to_native(),
                "prefix": affix.prefix.as_str(),
                "suffix": affix.suffix.as_str(),
                "was": describe_formers(&self.record.renames.affixes, &affix.id),
            });
            (affix.id.as_str(), description)
        };
        self.record
            .pools
            .iter()
            .map(|pool| (pool.id.as_str(), pool.affix_draw.iter().map(affix).collect::<Json>()))
            .collect()
    }

    fn changes(&self, changes: &ArchivedChanges) -> impl Iterator<Item = (&&'a str, Change)> {
        self.stats.iter().enumerate().map(|(stat, id)| (id, changes.of(stat)))
    }

    fn modifiers(&self, changes: &ArchivedChanges) -> Json {
        self.changes(changes)
            .filter(|(_, change)| *change != Change::NONE)
            .map(|(id, change)| (*id, json!({ "add": change.add, "multiply": change.multiply })))
            .collect()
    }

    fn pool_ids(&self, mask: u64) -> Json {
        let pools = self.record.pools.iter().enumerate().filter(|(index, _)| mask >> index & 1 == 1);
        pools.map(|(_, pool)| pool.id.as_str()).collect()
    }
}
