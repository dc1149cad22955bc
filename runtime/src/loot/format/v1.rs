//! Version 1 of the loot sections. These layouts never change.

use rkyv::with::Niche;
use rkyv::{Archive, Deserialize, Serialize};

use crate::bundle::link::Link;
use crate::combat::format::StatModifierRecord;
use crate::combat::{Stat, Weapon};
use crate::flags::Flag;
use crate::loot::{Currency, EquipmentSlot, GearCatalog, Item, ItemKind, LootTable, PityCounter};

/// What players see: empty when that is the id.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct NameRecord(pub String);

/// Former ids of a definition's own members, each with the id that it now leads to.
#[derive(Archive, Serialize, Deserialize, Clone, Default)]
pub struct Renames(pub Vec<(String, String)>);

/// One entry of a weighted list, and the column of the alias table at the same position.
#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub struct Weighted {
    /// The share of this column that is this entry's own, out of 2^64.
    pub threshold: u64,
    pub weight: f64,
    /// The position of the entry that has the rest of this column.
    pub alias: u32,
    /// What the entry stands for: an index whose meaning the list's owner gives.
    pub value: u32,
    /// The value of the entry at `alias`, so that a draw reads just one column.
    pub alias_value: u32,
}

/// Part of a list.
#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
#[rkyv(derive(Clone, Copy))]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

#[derive(Archive, Serialize, Clone)]
pub struct EquipmentSlotRecord {
    pub name: NameRecord,
    pub accepts: Vec<Link<ItemKind>>,
}

#[derive(Archive, Deserialize)]
pub struct ItemRecord {
    pub name: NameRecord,
    pub carried: CarriedRecord,
    pub external: bool,
}

#[derive(Archive, Deserialize)]
pub struct CarriedRecord {
    pub mass: f64,
    pub kind: Option<Link<ItemKind>>,
    #[rkyv(with = Niche)]
    pub equip: Option<Box<EquipRecord>>,
}

/// The compiler has checked that each slot accepts the item's kind.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct EquipRecord {
    pub slots: Vec<Link<EquipmentSlot>>,
    pub blocks: Vec<Link<EquipmentSlot>>,
    pub modifiers: Vec<StatModifierRecord>,
}

#[derive(Archive, Serialize, Deserialize)]
pub struct LootTableRecord {
    pub root: u32,
    pub room: RollRoom,
    pub pity: Vec<Link<PityCounter>>,
}

/// The most that one roll can put in each of the buffers of a `Drops`.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Default)]
pub struct RollRoom {
    pub drops: u32,
    pub gear: u32,
    pub pending: u32,
}

#[derive(Archive, Deserialize)]
pub struct DropNodes {
    pub nodes: Vec<DropNode>,
    pub children: Vec<u32>,
    pub entries: Vec<Weighted>,
    pub gates: Vec<GateRecord>,
}

#[derive(Archive, Deserialize)]
pub enum DropNode {
    Nothing,
    Item(Link<Item>),
    Stack { item: Link<Item>, min: u32, max: u32 },
    Currency { currency: Link<Currency>, min: u32, max: u32 },
    Gear { pins: Pins, level_offset: i16, catalog: Link<GearCatalog> },
    Table(Link<LootTable>),
    All(Run),
    OneOf(Run),
    OneOfOpen(Run),
    Distinct { min: u8, max: u8, of: Run },
    Chance { node: u32, p: f64 },
    Repeat { node: u32, min: u32, max: u32 },
    Gated { node: u32, gate: u32 },
    GatedEntry { node: u32, gate: u32 },
}

#[derive(Archive, Deserialize)]
pub struct GateRecord {
    pub min_level: u32,
    pub max_level: u32,
    pub flags: Vec<Link<Flag>>,
    pub not_flags: Vec<Link<Flag>>,
}

#[derive(Archive, Deserialize)]
pub struct Pins {
    pub maker: Option<u8>,
    pub base: Option<u8>,
    pub rarity: Option<u8>,
}

#[derive(Archive, Deserialize)]
pub struct PityCounterRecord {
    pub guarantees: GuaranteeRecord,
    pub after: u32,
    pub gate: GateRecord,
}

#[derive(Archive, Deserialize)]
pub enum GuaranteeRecord {
    Item(Link<Item>),
    Gear(Link<GearCatalog>, Pins),
}

#[derive(Archive, Deserialize)]
pub struct GearCatalogRecord {
    pub stats: Vec<GearStatRecord>,
    pub bases: Vec<BaseRecord>,
    pub rarities: Vec<RarityRecord>,
    pub makers: Vec<MakerRecord>,
    pub parts: Vec<PartRecord>,
    pub pools: Vec<PoolRecord>,
    pub affixes: Vec<AffixRecord>,
    pub maker_draw: Vec<Weighted>,
    pub rarity_draw: Vec<Weighted>,
    pub part_draws: Vec<Vec<Weighted>>,
    pub level_scale: Vec<LevelPointRecord>,
    pub max_level: u32,
    pub renames: GearRenames,
}

#[derive(Archive, Deserialize)]
pub struct GearRenames {
    pub bases: Renames,
    pub rarities: Renames,
    pub makers: Renames,
    pub parts: Renames,
    pub affixes: Renames,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct GearStatRecord {
    pub stat: Link<Stat>,
    pub by_level: bool,
    pub by_rarity: bool,
    /// A position in `WeaponNumber::ALL`.
    pub weapon: Option<u8>,
    /// Ten to the power of its decimals, or 0 when it is not rounded.
    pub grid: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Archive, Deserialize)]
pub struct BaseRecord {
    pub id: String,
    pub name: String,
    pub weight: f64,
    pub weapon: Option<Link<Weapon>>,
    pub changes: Changes,
    pub slots: Vec<SlotRecord>,
    pub pools: Vec<u8>,
    pub maker_draw: Vec<Weighted>,
    pub carried: CarriedRecord,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SlotRecord {
    pub id: String,
    pub part_draw: u32,
}

#[derive(Archive, Deserialize)]
pub struct Changes {
    pub gives: u32,
    pub blocks: Vec<ChangeBlock>,
}

/// Stats in a [`ChangeBlock`].
pub const BLOCK: usize = 8;

/// The changes to several stats, laid out to be applied as vectors.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ChangeBlock {
    pub adds: [f64; BLOCK],
    pub multipliers: [f64; BLOCK],
}

#[derive(Archive, Deserialize)]
pub struct RarityRecord {
    pub id: String,
    pub word: String,
    pub min_affixes: u8,
    pub max_affixes: u8,
    pub stat_scale: f64,
    /// A bit for each pool. All are set when the rarity lists none.
    pub pools: u64,
}

#[derive(Archive, Deserialize)]
pub struct MakerRecord {
    pub id: String,
    pub name: String,
    pub changes: Changes,
    pub base_draw: Vec<Weighted>,
    pub favored_pools: u64,
    pub favored_weight: f64,
}

#[derive(Archive, Deserialize)]
pub struct PartRecord {
    pub id: String,
    pub word: String,
    pub category: String,
    pub weight: f64,
    pub changes: Changes,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct PoolRecord {
    pub id: String,
    /// The sum of its affixes' weights.
    pub weight: f64,
    pub affix_draw: Vec<Weighted>,
}

#[derive(Archive, Deserialize)]
pub struct AffixRecord {
    pub id: String,
    pub prefix: String,
    pub suffix: String,
    pub stat: u8,
    pub pool: u8,
    pub multiplies: bool,
    pub min: f64,
    pub max: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct LevelPointRecord {
    pub level: u32,
    pub factor: f64,
}
