//! The definitions that a figure depends on.

use fwc_runtime::combat::{Dose, Payload, StatusEffect, Target, Weapon};
use fwc_runtime::loot::{Gear, GearCatalog, LootTable, Reads};
use fwc_runtime::{Bundle, Handle, Kind};

/// A handle to a definition of any built-in kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnyHandle {
    /// The kind's own name.
    pub kind: &'static str,
    /// In the bundle.
    pub index: usize,
}

impl<K: Kind> From<Handle<K>> for AnyHandle {
    fn from(handle: Handle<K>) -> Self {
        Self { kind: K::NAME, index: handle.index() }
    }
}

/// The weapon, its submunitions, and the pools, damage types and statuses of each.
pub fn weapon_dependencies(weapon: &Weapon) -> Vec<AnyHandle> {
    let mut found = Vec::new();
    for stage in weapon.stages() {
        found.push(stage.handle().into());
        found.extend(stage.costs().map(|(pool, _)| AnyHandle::from(pool)));
        found.extend(stage.magazine().and_then(|magazine| magazine.pool).map(AnyHandle::from));
        let payloads: Vec<Payload> = stage.payload().into_iter().chain(stage.blasts().map(|it| it.payload())).collect();
        for payload in payloads {
            found.push(payload.damage_type().into());
            for dose in payload.statuses() {
                add_status(weapon.bundle(), dose, &mut found);
            }
        }
    }
    found
}

/// The catalog, and the statuses of its affixes.
pub fn catalog_dependencies(catalog: &GearCatalog) -> Vec<AnyHandle> {
    let bundle = catalog.bundle();
    let mut found = vec![catalog.handle().into()];
    let doses = catalog.record().affixes.iter().flat_map(|affix| affix.statuses.iter());
    for status in doses.filter_map(|dose| bundle.handle_at(dose.status.index())) {
        add_status(bundle, Dose::new(status), &mut found);
    }
    found
}

/// The statuses of one roll.
pub fn status_dependencies(gear: &Gear) -> Vec<AnyHandle> {
    let mut found = Vec::new();
    for dose in gear.statuses() {
        add_status(gear.catalog().bundle(), dose, &mut found);
    }
    found
}

/// The target, its zones, and its meters with their statuses.
pub fn target_dependencies(target: &Target) -> Vec<AnyHandle> {
    let bundle = target.bundle();
    let mut found = vec![target.handle().into()];
    found.extend(target.hit_zones().map(|zones| AnyHandle::from(zones.handle())));
    for meter in target.meters().filter_map(|meter| bundle.get(meter).ok()) {
        found.push(meter.handle().into());
        add_status(bundle, Dose::new(meter.status()), &mut found);
    }
    found
}

/// The tables, their pity counters, and the tables, catalogs and inputs that `reads` found in them.
pub fn loot_dependencies(tables: &[LootTable], reads: &Reads) -> Vec<AnyHandle> {
    let mut found: Vec<_> = tables.iter().map(|table| AnyHandle::from(table.handle())).collect();
    found.extend(tables.iter().flat_map(LootTable::pity_counters).map(AnyHandle::from));
    found.extend(reads.nested.iter().copied().map(AnyHandle::from));
    found.extend(reads.catalogs.iter().copied().map(AnyHandle::from));
    found.extend(reads.inputs.keys().copied().map(AnyHandle::from));
    found
}

fn add_status(bundle: &Bundle, dose: Dose, found: &mut Vec<AnyHandle>) {
    found.push(dose.status.into());
    match bundle.get(dose.status).ok().and_then(|status| status.effect()) {
        Some(StatusEffect::Damage(damage_type)) => found.push(damage_type.into()),
        Some(StatusEffect::Stat(stat)) => found.push(stat.into()),
        _ => {}
    }
}
