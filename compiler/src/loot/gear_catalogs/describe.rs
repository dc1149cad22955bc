//! A compiled catalog, spelt as its JSON source would be.

use std::collections::BTreeSet;

use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::GearCatalog;
use fwc_runtime::loot::format::{
    ArchivedAffixRecord, ArchivedBaseRecord, ArchivedChanges, ArchivedGearCatalogRecord, ArchivedGearStatRecord,
    ArchivedRenames, ArchivedRollRecord, ArchivedUniqueRecord, ArchivedWeighted, StatChange, WeightCurveList,
};

use crate::loot::equipment::{describe_carried, describe_details};
use crate::loot::inputs::describe_curve;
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
        "bases": record.bases.iter().enumerate().map(|(position, base)| (base.id.as_str(), it.base(position, base))).collect::<Json>(),
        "rarities": record.rarity_draw.iter().map(|entry| it.rarity(entry)).collect::<Json>(),
        "parts": it.parts(),
        "pools": it.pools(),
        "uniques": record.uniques.iter().enumerate().map(|(position, unique)| (unique.id.as_str(), it.unique(position, unique))).collect::<Json>(),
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

fn roll(roll: &ArchivedRollRecord) -> Json {
    let (min, max, steps) = (roll.min.to_native(), roll.max.to_native(), roll.steps.to_native());
    let step = (steps > 0).then(|| (max - min) / f64::from(steps));
    json!({ format!("{:?}", roll.operation): { "min": min, "max": max, "step": step } })
}

fn level_limit(level: u32) -> Json {
    json!(Some(level).filter(|level| *level != u32::MAX))
}

struct Description<'a> {
    catalog: &'a GearCatalog,
    record: &'a ArchivedGearCatalogRecord,
    stats: Vec<&'a str>,
}

impl<'a> Description<'a> {
    fn base(&self, position: usize, base: &ArchivedBaseRecord) -> Json {
        let record = self.record;
        let stats = self.changes(&base.changes).enumerate();
        let stats = stats.filter(|(index, _)| base.changes.gives(*index));
        let slots = base.slots.iter().map(|slot| {
            let parts = record.part_draws[slot.part_draw.to_native() as usize].iter();
            let categories: BTreeSet<_> = parts.map(|entry| record.parts[entry.value()].category.as_str()).collect();
            (slot.id.as_str(), json!(categories))
        });
        let description = json!({
            "name": base.name.as_str(),
            "weight": self.weight(&record.weight_curves.bases, position, base.weight.into()),
            "weapon": base.weapon.as_ref().map(|weapon| id_at(self.catalog.bundle(), *weapon)),
            "stats": stats.map(|(_, (id, own))| (*id, own.add)).collect::<Json>(),
            "slots": slots.collect::<Json>(),
            "pools": base.pools.iter().map(|pool| record.pools[usize::from(pool.to_native())].id.as_str()).collect::<Json>(),
            "was": describe_formers(&record.renames.bases, &base.id),
        });
        describe_carried(description, &base.carried, self.catalog.bundle())
    }

    fn rarity(&self, entry: &ArchivedWeighted) -> (&'a str, Json) {
        let rarity = &self.record.rarities[entry.value()];
        let limit = |max: u8| Some(max).filter(|max| *max != u8::MAX);
        let bars_any = (0..self.record.pools.len()).any(|pool| rarity.barred_pools.contains(pool));
        let description = json!({
            "weight": self.weight(&self.record.weight_curves.rarities, entry.value(), entry.weight.into()),
            "word": rarity.word.as_str(),
            "affixes": { "min": rarity.min_affixes, "max": rarity.max_affixes },
            "max_prefixes": limit(rarity.max_prefixes),
            "max_suffixes": limit(rarity.max_suffixes),
            "stat_scale": rarity.stat_scale.to_native(),
            "pools": self.pool_ids(|pool| bars_any && !rarity.barred_pools.contains(pool)),
            "was": describe_formers(&self.record.renames.rarities, &rarity.id),
        });
        (&rarity.id, description)
    }

    fn maker(&self, entry: &ArchivedWeighted) -> (&'a str, Json) {
        let maker = &self.record.makers[entry.value()];
        let description = json!({
            "name": maker.name.as_str(),
            "weight": self.weight(&self.record.weight_curves.makers, entry.value(), entry.weight.into()),
            "bases": maker.base_draw.iter().map(|base| self.record.bases[base.value()].id.as_str()).collect::<Json>(),
            "modifiers": self.modifiers(&maker.changes),
            "favored_pools": self.pool_ids(|pool| maker.favored_pools.contains(pool)),
            "favored_weight": maker.favored_weight.to_native(),
            "was": describe_formers(&self.record.renames.makers, &maker.id),
        });
        (&maker.id, description)
    }

    fn parts(&self) -> Json {
        let parts = self.record.parts.iter().enumerate().map(|(position, part)| {
            let description = json!({
                "category": part.category.as_str(),
                "weight": self.weight(&self.record.weight_curves.parts, position, part.weight.into()),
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
            let mut description = self.affix(affix, &self.record.renames.affixes);
            description["weight"] = self.weight(&self.record.weight_curves.affixes, entry.value(), entry.weight.into());
            description["group"] =
                json!(self.record.groups.get(usize::from(affix.group.to_native())).map(|it| it.as_str()));
            description["min_level"] = json!(affix.min_level.to_native());
            description["max_level"] = level_limit(affix.max_level.into());
            description["required_level"] = json!(affix.required_level.to_native());
            description["prefix"] = json!(affix.prefix.as_str());
            description["suffix"] = json!(affix.suffix.as_str());
            (affix.id.as_str(), description)
        };
        self.record
            .pools
            .iter()
            .map(|pool| (pool.id.as_str(), pool.affix_draw.iter().map(affix).collect::<Json>()))
            .collect()
    }

    fn unique(&self, position: usize, unique: &ArchivedUniqueRecord) -> Json {
        let affixes = unique.affixes.of(&self.record.affixes).iter();
        let affixes = affixes.map(|affix| (affix.id.as_str(), self.affix(affix, &unique.affix_renames)));
        let description = json!({
            "name": unique.name.as_str(),
            "base": self.record.bases[unique.base()].id.as_str(),
            "rarity": self.record.rarities[unique.rarity()].id.as_str(),
            "weight": self.weight(&self.record.weight_curves.uniques, position, unique.weight.into()),
            "min_level": unique.min_level.to_native(),
            "max_level": level_limit(unique.max_level.into()),
            "required_level": unique.details.required_level.to_native(),
            "affixes": affixes.collect::<Json>(),
            "was": describe_formers(&self.record.renames.uniques, &unique.id),
        });
        describe_details(description, Some(&unique.details), self.catalog.bundle())
    }

    /// The fields that the affixes of pools and of uniques share.
    fn affix(&self, affix: &ArchivedAffixRecord, renames: &ArchivedRenames) -> Json {
        let bundle = self.catalog.bundle();
        let mut description = match &affix.rolls[..] {
            [only] => json!({ "stat": self.stats[only.stat()], "roll": roll(only) }),
            rolls => json!({ "stats": rolls.iter().map(|it| (self.stats[it.stat()], roll(it))).collect::<Json>() }),
        };
        let statuses = affix.statuses.iter().map(|dose| {
            let scales = json!({
                "chance_scale": dose.chance_scale.to_native(),
                "duration_scale": dose.duration_scale.to_native(),
                "magnitude_scale": dose.magnitude_scale.to_native(),
            });
            (id_at(bundle, dose.status), scales)
        });
        description["statuses"] = statuses.collect();
        description["was"] = describe_formers(renames, &affix.id);
        description
    }

    fn weight(&self, curves: &WeightCurveList, member: usize, stored: f64) -> Json {
        let curve = curves.get(member).and_then(|curve| curve.as_ref());
        curve.map_or(stored.into(), |curve| describe_curve(curve, self.catalog.bundle()))
    }

    fn changes(&self, changes: &ArchivedChanges) -> impl Iterator<Item = (&&'a str, StatChange)> {
        self.stats.iter().enumerate().map(|(stat, id)| (id, changes.of(stat)))
    }

    fn modifiers(&self, changes: &ArchivedChanges) -> Json {
        self.changes(changes)
            .filter(|(_, change)| *change != StatChange::NONE)
            .map(|(id, change)| (*id, json!({ "add": change.add, "multiply": change.multiply })))
            .collect()
    }

    fn pool_ids(&self, is_listed: impl Fn(usize) -> bool) -> Json {
        let pools = self.record.pools.iter().enumerate().filter(|(index, _)| is_listed(*index));
        pools.map(|(_, pool)| pool.id.as_str()).collect()
    }
}
