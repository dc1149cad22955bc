//! Version 2 of the sections `items`, `loot_tables`, `pity_counters` and `gear_catalogs`, and `loot_inputs`.
//!
//! The drops of all tables form one list of nodes, each after the nodes that it leads to. A drop of one
//! item, which is the commonest, takes no node: see [`INLINE_ITEM`]. The members of a gear
//! catalog refer to each other by position.

use rkyv::with::Niche;
use rkyv::{Archive, Serialize};

use super::v1::{
    BLOCK, ChangeBlock, EquipRecord, GearStatRecord, LevelPointRecord, PoolRecord, Renames, RollRoom, Run, SlotRecord,
    Weighted,
};
use crate::bundle::link::Link;
use crate::bundle::lists::{Lists, Texts};
use crate::combat::Weapon;
use crate::combat::format::DoseRecord;
use crate::flags::Flag;
use crate::loot::{Currency, GearCatalog, Item, ItemKind, LootInput, LootTable, PityCounter};

/// Nodes visited and entries searched in one roll.
pub const MAX_ROLL_STEPS: u32 = 1 << 24;
pub const MAX_DROPS: u32 = 1 << 16;
/// The most entries that a `Distinct` draws, and the most drops that a `Limit` keeps.
pub const MAX_SMALL_COUNT: usize = 64;
pub const MAX_SLOTS: usize = 12;
/// The most affixes that a rarity draws.
pub const MAX_DRAWN_AFFIXES: usize = 8;
/// The most affixes on one piece of gear.
pub const MAX_AFFIXES: usize = 16;
pub const MAX_AFFIX_STATS: usize = 4;
/// A catalog's first stats, which [`Changes`] stores densely.
pub const DENSE_STATS: usize = 32;
/// Stands for no member, where a position in a catalog is optional.
pub const NO_MEMBER: u16 = u16::MAX;
/// Where a node's position would stand, this bit makes the rest the position of an item to drop.
pub const INLINE_ITEM: u32 = 1 << 31;
/// Stands for no curve in [`DropNode::Varying`].
pub const NO_CURVE: u32 = u32::MAX;

#[derive(Archive, Serialize, Clone)]
pub struct ItemRecord {
    /// A position in [`ItemParts::traits`].
    pub traits: u32,
}

#[derive(Archive, Serialize)]
pub struct ItemParts {
    /// One for each item. It is empty when it is the id.
    pub names: Texts,
    /// Items share those that are equal.
    pub traits: Vec<ItemTraits>,
}

#[derive(Archive, Serialize, Clone)]
pub struct ItemTraits {
    pub carried: CarriedRecord,
    /// `u32::MAX` for no limit.
    pub max_stack: u32,
    pub external: bool,
}

/// What an item and a base of gear have in common.
#[derive(Archive, Serialize, Clone)]
pub struct CarriedRecord {
    pub mass: f64,
    pub kind: Option<Link<ItemKind>>,
    #[rkyv(with = Niche)]
    pub equip: Option<Box<EquipRecord>>,
    #[rkyv(with = Niche)]
    pub details: Option<Box<DetailsRecord>>,
}

/// What many items lack, and so is stored apart.
#[derive(Archive, Serialize, Clone)]
pub struct DetailsRecord {
    pub description: String,
    pub tags: Vec<String>,
    pub price: Vec<(Link<Currency>, u64)>,
    pub required_level: u32,
}

#[derive(Archive, Serialize, Clone)]
pub struct LootInputRecord {
    pub default: f64,
    pub min: f64,
    pub max: f64,
}

/// A number that is linear between its points and flat outside them.
#[derive(Archive, Serialize, Clone)]
pub struct CurveRecord {
    /// `None` for the level.
    pub input: Option<Link<LootInput>>,
    /// (input, result), with the input rising.
    pub points: Vec<(f64, f64)>,
}

#[derive(Archive, Serialize)]
pub struct LootTableRecord {
    pub root: u32,
    pub room: RollRoom,
}

#[derive(Archive, Serialize, Default)]
pub struct DropNodes {
    pub nodes: Vec<DropNode>,
    /// The nodes of each `All`, `FirstOf` and draw.
    pub children: Vec<u32>,
    /// The weights of each draw. Each one's value is its own position, so draws with equal weights share them.
    pub entries: Vec<Weighted>,
    pub gates: Vec<GateRecord>,
    pub curves: Vec<CurveRecord>,
    pub input_changes: Vec<InputChangeRecord>,
    /// One list for each table.
    pub pity: Lists<Link<PityCounter>>,
}

#[derive(Archive, Serialize, Clone, Copy)]
#[rkyv(derive(Clone, Copy))]
pub enum DropNode {
    Nothing,
    Item(Link<Item>),
    Stack {
        item: Link<Item>,
        min: u32,
        max: u32,
    },
    Currency {
        currency: Link<Currency>,
        min: u32,
        max: u32,
    },
    Gear {
        pins: Pins,
        level_offset: i16,
        catalog: Link<GearCatalog>,
    },
    Table(Link<LootTable>),
    All(Run),
    /// A draw of one entry whose alias table always applies.
    OneOf(Draw),
    /// A draw of one entry, where some are `GatedEntry` or `VaryingEntry`.
    OneOfOpen {
        weights_vary: bool,
        of: Draw,
    },
    Distinct {
        min: u8,
        max: u8,
        weights_vary: bool,
        of: Draw,
    },
    Chance {
        node: u32,
        p: f64,
    },
    Repeat {
        node: u32,
        min: u32,
        max: u32,
    },
    Gated {
        node: u32,
        gate: u32,
    },
    /// An entry that its draw or `FirstOf` leaves out while the gate is closed.
    GatedEntry {
        node: u32,
        gate: u32,
    },
    /// An entry whose weight follows a curve. Its `Weighted` holds the most that the weight can be.
    VaryingEntry {
        node: u32,
        curve: u32,
    },
    /// `node`, with numbers that follow curves in place of its own, which are their extremes.
    /// A node with one number takes it from `max`.
    Varying {
        node: u32,
        min: u32,
        max: u32,
    },
    FirstOf(Run),
    Limit {
        max: u8,
        node: u32,
    },
    With {
        node: u32,
        changes: Run,
    },
}

#[derive(Archive, Serialize, Clone, Copy)]
#[rkyv(derive(Clone, Copy))]
pub struct Draw {
    pub children: Run,
    /// Where its entries start. It has one for each child.
    pub entries: u32,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub struct InputChangeRecord {
    pub input: Link<LootInput>,
    pub operation: InputOperation,
    pub value: f64,
}

#[derive(Archive, Serialize, Clone, Copy)]
#[rkyv(derive(Debug))]
pub enum InputOperation {
    Set,
    Add,
    AtLeast,
}

/// It is open when `all` holds, and so does one of `any_of` if there are any.
#[derive(Archive, Serialize, Clone)]
pub struct GateRecord {
    pub all: ConditionRecord,
    pub any_of: Vec<ConditionRecord>,
}

#[derive(Archive, Serialize, Clone)]
pub struct ConditionRecord {
    pub min_level: u32,
    /// `u32::MAX` for no limit.
    pub max_level: u32,
    pub flags: Vec<Link<Flag>>,
    pub not_flags: Vec<Link<Flag>>,
    pub inputs: Vec<InputRangeRecord>,
}

#[derive(Archive, Serialize, Clone)]
pub struct InputRangeRecord {
    pub input: Link<LootInput>,
    pub min: f64,
    pub max: f64,
}

/// Positions that a roll takes instead of drawing them, or [`NO_MEMBER`]. A unique comes with its base and rarity.
#[derive(Archive, Serialize, Debug, Clone, Copy, PartialEq, Eq)]
#[rkyv(derive(Clone, Copy))]
pub struct Pins {
    pub maker: u16,
    pub base: u16,
    pub rarity: u16,
    pub unique: u16,
}

#[derive(Archive, Serialize, Clone)]
pub struct PityCounterRecord {
    pub guarantees: GuaranteeRecord,
    pub after: u32,
    pub gate: GateRecord,
}

#[derive(Archive, Serialize, Clone, Copy, PartialEq)]
pub enum GuaranteeRecord {
    Item(Link<Item>),
    /// Only a rarity or a unique is pinned.
    Gear(Link<GearCatalog>, Pins),
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct GearCatalogRecord {
    /// In id order.
    pub stats: Vec<GearStatRecord>,
    /// The rules of the dense ones again.
    pub stat_blocks: Vec<StatBlock>,
    pub bases: Vec<BaseRecord>,
    pub rarities: Vec<RarityRecord>,
    /// A catalog with no makers has one here, with no id.
    pub makers: Vec<MakerRecord>,
    pub parts: Vec<PartRecord>,
    pub pools: Vec<PoolRecord>,
    /// Those of the pools, then those of the uniques.
    pub affixes: Vec<AffixRecord>,
    pub groups: Vec<String>,
    pub uniques: Vec<UniqueRecord>,
    pub maker_draw: Vec<Weighted>,
    /// One entry for each rarity, in the same order.
    pub rarity_draw: Vec<Weighted>,
    pub weight_curves: WeightCurves,
    /// One for each different set of categories that a slot accepts.
    pub part_draws: Vec<Vec<Weighted>>,
    pub level_scale: Vec<LevelPointRecord>,
    pub max_level: u32,
    pub renames: GearRenames,
}

/// The rules of several stats, laid out to be applied as vectors.
#[derive(Archive, Serialize, Clone)]
pub struct StatBlock {
    /// These two have all bits set where the stat scales.
    pub by_level: [u64; BLOCK],
    pub by_rarity: [u64; BLOCK],
    pub grids: [f64; BLOCK],
    pub mins: [f64; BLOCK],
    pub maxes: [f64; BLOCK],
}

/// Each list is empty when all those weights are fixed. Otherwise it has, for each member, any curve that replaces
/// its weight. The stored weight is then the most that the curve gives.
#[derive(Archive, Serialize, Clone, Default)]
pub struct WeightCurves {
    pub makers: Vec<Option<CurveRecord>>,
    pub bases: Vec<Option<CurveRecord>>,
    pub rarities: Vec<Option<CurveRecord>>,
    pub uniques: Vec<Option<CurveRecord>>,
    pub parts: Vec<Option<CurveRecord>>,
    pub affixes: Vec<Option<CurveRecord>>,
}

/// One of those lists, as it is read.
pub type WeightCurveList = [rkyv::Archived<Option<CurveRecord>>];

#[derive(Archive, Serialize, Clone, Default)]
pub struct GearRenames {
    pub bases: Renames,
    pub rarities: Renames,
    pub makers: Renames,
    pub parts: Renames,
    pub affixes: Renames,
    pub uniques: Renames,
}

#[derive(Archive, Serialize, Clone)]
pub struct BaseRecord {
    pub id: String,
    pub name: String,
    pub weight: f64,
    pub weapon: Option<Link<Weapon>>,
    pub changes: Changes,
    pub slots: Vec<SlotRecord>,
    pub pools: Vec<u16>,
    pub uniques: Vec<u16>,
    pub maker_draw: Vec<Weighted>,
    pub carried: CarriedRecord,
}

/// What a base, a maker or a part does to the catalog's stats.
#[derive(Archive, Serialize, Clone)]
pub struct Changes {
    /// A bit for each dense stat that this gives to gear that lacks it.
    pub gives: u32,
    /// An entry for every dense stat, so that applying them takes no unpredictable branch.
    pub blocks: Vec<ChangeBlock>,
    /// An entry for each later stat that it changes, in order.
    pub sparse: Vec<SparseChange>,
}

#[derive(Archive, Serialize, Clone)]
pub struct SparseChange {
    pub stat: u16,
    pub gives: bool,
    pub add: f64,
    pub multiply: f64,
}

/// A bit for each pool.
#[derive(Archive, Serialize, Clone)]
pub struct PoolSet(pub Vec<u64>);

#[derive(Archive, Serialize, Clone)]
pub struct RarityRecord {
    pub id: String,
    pub word: String,
    pub min_affixes: u8,
    pub max_affixes: u8,
    /// `u8::MAX` for no limit.
    pub max_prefixes: u8,
    pub max_suffixes: u8,
    /// For a rarity of uniques: the rarity that gear gets instead when no unique is available.
    pub fallback: Option<u8>,
    pub stat_scale: f64,
    /// The pools that it rules out.
    pub barred_pools: PoolSet,
}

#[derive(Archive, Serialize, Clone)]
pub struct MakerRecord {
    pub id: String,
    pub name: String,
    pub changes: Changes,
    pub base_draw: Vec<Weighted>,
    pub favored_pools: PoolSet,
    pub favored_weight: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct PartRecord {
    pub id: String,
    pub word: String,
    pub category: String,
    pub weight: f64,
    pub changes: Changes,
}

#[derive(Archive, Serialize, Clone)]
pub struct AffixRecord {
    pub id: String,
    pub prefix: String,
    pub suffix: String,
    pub rolls: Vec<RollRecord>,
    pub statuses: Vec<DoseRecord>,
    /// [`NO_MEMBER`] for the affix of a unique.
    pub pool: u16,
    /// A position in the catalog's `groups`, or [`NO_MEMBER`].
    pub group: u16,
    pub min_level: u32,
    /// `u32::MAX` for no limit.
    pub max_level: u32,
    pub required_level: u32,
}

/// One rolled change to one stat.
#[derive(Archive, Serialize, Clone)]
pub struct RollRecord {
    pub stat: u16,
    pub operation: RollOperation,
    /// How many equal steps lead from `min` to `max`, or 0 for any value between them.
    pub steps: u32,
    pub min: f64,
    pub max: f64,
}

#[derive(Archive, Serialize, Clone, Copy, PartialEq)]
#[rkyv(derive(Debug, Clone, Copy, PartialEq))]
pub enum RollOperation {
    Add,
    Multiply,
    MultiplyWearer,
}

#[derive(Archive, Serialize, Clone)]
pub struct UniqueRecord {
    pub id: String,
    pub name: String,
    pub details: DetailsRecord,
    pub base: u16,
    pub rarity: u16,
    pub weight: f64,
    pub min_level: u32,
    /// `u32::MAX` for no limit.
    pub max_level: u32,
    pub affixes: Run,
    pub affix_renames: Renames,
}
