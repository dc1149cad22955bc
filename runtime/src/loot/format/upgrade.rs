//! Converting version 1 of the loot sections to version 2.

use super::v1::{Run, Weighted};
use super::v2::{INLINE_ITEM, NO_MEMBER};
use super::{v1, v2};

pub fn upgrade_items(items: Vec<v1::ItemRecord>, (): ()) -> Option<(Vec<v2::ItemRecord>, v2::ItemParts)> {
    let records = (0..items.len() as u32).map(|traits| v2::ItemRecord { traits }).collect();
    let names = items.iter().map(|item| item.name.0.as_str()).collect();
    Some((records, v2::ItemParts { names, traits: convert(items) }))
}

pub fn upgrade_tables(
    tables: Vec<v1::LootTableRecord>,
    mut old: v1::DropNodes,
) -> Option<(Vec<v2::LootTableRecord>, v2::DropNodes)> {
    let mut new = v2::DropNodes::default();
    for node in std::mem::take(&mut old.nodes) {
        let node = upgrade_node(node, &old, &mut new)?;
        new.nodes.push(node);
        // Only lists that overlap can come to more, and copying those could take quadratic time.
        if new.children.len() > old.children.len() + old.entries.len() {
            return None;
        }
    }
    new.gates = convert(old.gates);
    new.pity = tables.iter().map(|table| &table.pity[..]).collect();
    Some((tables.iter().map(|table| v2::LootTableRecord { root: table.root, room: table.room }).collect(), new))
}

/// Adds the node's lists to `new`.
fn upgrade_node(node: v1::DropNode, old: &v1::DropNodes, new: &mut v2::DropNodes) -> Option<v2::DropNode> {
    use v1::DropNode as Old;
    use v2::DropNode as New;
    Some(match node {
        Old::Nothing => New::Nothing,
        Old::Item(item) => New::Item(item),
        Old::Stack { item, min, max } => New::Stack { item, min, max },
        Old::Currency { currency, min, max } => New::Currency { currency, min, max },
        Old::Gear { pins, level_offset, catalog } => New::Gear { pins: pins.into(), level_offset, catalog },
        Old::Table(table) => New::Table(table),
        Old::All(run) => New::All(Run::append(&mut new.children, old.children.get(run.range())?.iter().copied())),
        Old::OneOf(of) => New::OneOf(upgrade_draw(old.entries.get(of.range())?, new)),
        Old::OneOfOpen(of) => {
            New::OneOfOpen { weights_vary: false, of: upgrade_draw(old.entries.get(of.range())?, new) }
        }
        Old::Distinct { min, max, of } => {
            New::Distinct { min, max, weights_vary: false, of: upgrade_draw(old.entries.get(of.range())?, new) }
        }
        Old::Chance { node, p } => New::Chance { node, p },
        Old::Repeat { node, min, max } => New::Repeat { node, min, max },
        Old::Gated { node, gate } => New::Gated { node, gate },
        Old::GatedEntry { node, gate } => New::GatedEntry { node, gate },
    })
}

/// In version 1, an entry's value is its node.
fn upgrade_draw(entries: &[Weighted], new: &mut v2::DropNodes) -> v2::Draw {
    let by_position = |(entry, value): (&Weighted, u32)| Weighted { value, alias_value: entry.alias, ..*entry };
    let child = |entry: &Weighted| match new.nodes.get(entry.value as usize) {
        Some(v2::DropNode::Item(item)) => INLINE_ITEM | item.index() as u32,
        _ => entry.value,
    };
    v2::Draw {
        children: Run::append(&mut new.children, entries.iter().map(child)),
        entries: Run::append(&mut new.entries, entries.iter().zip(0..).map(by_position)).start,
    }
}

fn convert<Old: Into<New>, New>(list: Vec<Old>) -> Vec<New> {
    list.into_iter().map(Old::into).collect()
}

impl From<v1::ItemRecord> for v2::ItemTraits {
    fn from(old: v1::ItemRecord) -> Self {
        Self { carried: old.carried.into(), max_stack: u32::MAX, external: old.external }
    }
}

impl From<v1::CarriedRecord> for v2::CarriedRecord {
    fn from(old: v1::CarriedRecord) -> Self {
        Self { mass: old.mass, kind: old.kind, equip: old.equip, details: None }
    }
}

impl From<v1::GateRecord> for v2::GateRecord {
    fn from(old: v1::GateRecord) -> Self {
        let v1::GateRecord { min_level, max_level, flags, not_flags } = old;
        let all = v2::ConditionRecord { min_level, max_level, flags, not_flags, inputs: Vec::new() };
        Self { all, any_of: Vec::new() }
    }
}

impl From<v1::Pins> for v2::Pins {
    fn from(old: v1::Pins) -> Self {
        let widen = |pin: Option<u8>| pin.map_or(NO_MEMBER, u16::from);
        Self { maker: widen(old.maker), base: widen(old.base), rarity: widen(old.rarity), unique: NO_MEMBER }
    }
}

impl From<v1::PityCounterRecord> for v2::PityCounterRecord {
    fn from(old: v1::PityCounterRecord) -> Self {
        let guarantees = match old.guarantees {
            v1::GuaranteeRecord::Item(item) => v2::GuaranteeRecord::Item(item),
            v1::GuaranteeRecord::Gear(catalog, pins) => v2::GuaranteeRecord::Gear(catalog, pins.into()),
        };
        Self { guarantees, after: old.after, gate: old.gate.into() }
    }
}

impl From<v1::GearCatalogRecord> for v2::GearCatalogRecord {
    fn from(old: v1::GearCatalogRecord) -> Self {
        let v1::GearRenames { bases, rarities, makers, parts, affixes } = old.renames;
        Self {
            stat_blocks: v2::StatBlock::all(&old.stats),
            stats: old.stats,
            bases: convert(old.bases),
            rarities: convert(old.rarities),
            makers: convert(old.makers),
            parts: convert(old.parts),
            pools: old.pools,
            affixes: convert(old.affixes),
            groups: Vec::new(),
            uniques: Vec::new(),
            maker_draw: old.maker_draw,
            rarity_draw: old.rarity_draw,
            weight_curves: v2::WeightCurves::default(),
            part_draws: old.part_draws,
            level_scale: old.level_scale,
            max_level: old.max_level,
            renames: v2::GearRenames { bases, rarities, makers, parts, affixes, uniques: v1::Renames::default() },
        }
    }
}

impl From<v1::BaseRecord> for v2::BaseRecord {
    fn from(old: v1::BaseRecord) -> Self {
        Self {
            id: old.id,
            name: old.name,
            weight: old.weight,
            weapon: old.weapon,
            changes: old.changes.into(),
            slots: old.slots,
            pools: convert(old.pools),
            uniques: Vec::new(),
            maker_draw: old.maker_draw,
            carried: old.carried.into(),
        }
    }
}

impl From<v1::Changes> for v2::Changes {
    fn from(old: v1::Changes) -> Self {
        Self { gives: old.gives, blocks: old.blocks, sparse: Vec::new() }
    }
}

impl From<v1::RarityRecord> for v2::RarityRecord {
    fn from(old: v1::RarityRecord) -> Self {
        Self {
            id: old.id,
            word: old.word,
            min_affixes: old.min_affixes,
            max_affixes: old.max_affixes,
            max_prefixes: u8::MAX,
            max_suffixes: u8::MAX,
            fallback: None,
            stat_scale: old.stat_scale,
            barred_pools: v2::PoolSet(vec![!old.pools]),
        }
    }
}

impl From<v1::MakerRecord> for v2::MakerRecord {
    fn from(old: v1::MakerRecord) -> Self {
        Self {
            id: old.id,
            name: old.name,
            changes: old.changes.into(),
            base_draw: old.base_draw,
            favored_pools: v2::PoolSet(vec![old.favored_pools]),
            favored_weight: old.favored_weight,
        }
    }
}

impl From<v1::PartRecord> for v2::PartRecord {
    fn from(old: v1::PartRecord) -> Self {
        Self { id: old.id, word: old.word, category: old.category, weight: old.weight, changes: old.changes.into() }
    }
}

impl From<v1::AffixRecord> for v2::AffixRecord {
    fn from(old: v1::AffixRecord) -> Self {
        let operation = if old.multiplies { v2::RollOperation::Multiply } else { v2::RollOperation::Add };
        Self {
            id: old.id,
            prefix: old.prefix,
            suffix: old.suffix,
            rolls: vec![v2::RollRecord { stat: old.stat.into(), operation, steps: 0, min: old.min, max: old.max }],
            statuses: Vec::new(),
            pool: old.pool.into(),
            group: NO_MEMBER,
            min_level: 1,
            max_level: u32::MAX,
            required_level: 1,
        }
    }
}
