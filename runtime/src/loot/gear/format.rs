//! A gear catalog as a bundle holds it. Its members refer to each other by position, and sets of
//! stats or pools are bit masks.

#![allow(missing_docs)]

use rkyv::{Archive, Archived, Serialize};

use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Stat, Weapon, WeaponNumber};
use crate::loot::equip::CarriedRecord;
use crate::loot::renames::Renames;
use crate::loot::weighted::{self, Weighted};

pub(super) const MAX_STATS: usize = 32;
/// Stats in a [`ChangeBlock`].
pub(super) const BLOCK: usize = 8;
pub(super) const MAX_SLOTS: usize = 12;
pub(super) const MAX_AFFIXES: usize = 8;
pub(super) const MAX_BASE_POOLS: usize = 16;

#[derive(Archive, Serialize, Clone)]
pub struct GearCatalogRecord {
    /// In id order.
    pub stats: Vec<GearStatRecord>,
    pub bases: Vec<BaseRecord>,
    pub rarities: Vec<RarityRecord>,
    /// A catalog with no makers has one here, with no id.
    pub makers: Vec<MakerRecord>,
    pub parts: Vec<PartRecord>,
    pub pools: Vec<PoolRecord>,
    pub affixes: Vec<AffixRecord>,
    pub maker_draw: Vec<Weighted>,
    pub rarity_draw: Vec<Weighted>,
    /// One for each different set of categories that a slot accepts.
    pub part_draws: Vec<Vec<Weighted>>,
    pub level_scale: Vec<LevelPointRecord>,
    pub max_level: u32,
    pub renames: GearRenames,
}

#[derive(Archive, Serialize, Clone)]
pub struct GearRenames {
    pub bases: Renames,
    pub rarities: Renames,
    pub makers: Renames,
    pub parts: Renames,
    pub affixes: Renames,
}

#[derive(Archive, Serialize, Clone)]
pub struct GearStatRecord {
    pub stat: Link<Stat>,
    pub by_level: bool,
    pub by_rarity: bool,
    /// A `WeaponNumber`.
    pub weapon: Option<u8>,
    /// Ten to the power of its decimals, or 0 when it is not rounded.
    pub grid: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Archive, Serialize, Clone)]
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

#[derive(Archive, Serialize, Clone)]
pub struct SlotRecord {
    pub id: String,
    pub part_draw: u32,
}

/// An entry for every stat of the catalog, so that applying them takes no unpredictable branch.
#[derive(Archive, Serialize, Clone)]
pub struct Changes {
    /// The stats that this gives to gear that lacks them.
    pub gives: u32,
    pub(super) blocks: Vec<ChangeBlock>,
}

/// The changes to several stats, laid out to be applied as vectors.
#[derive(Archive, Serialize, Clone)]
pub struct ChangeBlock {
    pub(super) adds: [f64; BLOCK],
    pub(super) multipliers: [f64; BLOCK],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    pub add: f64,
    pub multiply: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct RarityRecord {
    pub id: String,
    pub word: String,
    pub min_affixes: u8,
    pub max_affixes: u8,
    pub stat_scale: f64,
    pub pools: u64,
}

#[derive(Archive, Serialize, Clone)]
pub struct MakerRecord {
    pub id: String,
    pub name: String,
    pub changes: Changes,
    pub base_draw: Vec<Weighted>,
    pub favored_pools: u64,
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
pub struct PoolRecord {
    pub id: String,
    /// The sum of its affixes' weights.
    pub weight: f64,
    pub affix_draw: Vec<Weighted>,
}

#[derive(Archive, Serialize, Clone)]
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

#[derive(Archive, Serialize, Clone)]
pub struct LevelPointRecord {
    pub level: u32,
    pub factor: f64,
}

/// Positions that a roll takes instead of drawing them.
#[derive(Archive, Serialize, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pins {
    pub maker: Option<u8>,
    pub base: Option<u8>,
    pub rarity: Option<u8>,
}

impl Change {
    pub const NONE: Self = Self { add: 0.0, multiply: 1.0 };

    #[inline]
    pub(super) fn of_affix(multiplies: bool, value: f64) -> Self {
        // Exact arithmetic, where a branch would be mispredicted half the time.
        let (multiplies, adds) = (f64::from(multiplies), f64::from(!multiplies));
        Self { add: value * adds, multiply: value * multiplies + adds }
    }

    #[inline]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { add: self.add + other.add, multiply: self.multiply * other.multiply }
    }
}

impl Changes {
    /// For a catalog with this many stats.
    pub fn none(stats: usize) -> Self {
        let block = ChangeBlock { adds: [0.0; BLOCK], multipliers: [1.0; BLOCK] };
        Self { gives: 0, blocks: vec![block; stats.div_ceil(BLOCK)] }
    }

    pub fn of(&self, stat: usize) -> Change {
        let block = &self.blocks[stat / BLOCK];
        Change { add: block.adds[stat % BLOCK], multiply: block.multipliers[stat % BLOCK] }
    }

    pub fn set(&mut self, stat: usize, change: Change) {
        let block = &mut self.blocks[stat / BLOCK];
        (block.adds[stat % BLOCK], block.multipliers[stat % BLOCK]) = (change.add, change.multiply);
    }
}

impl ArchivedChanges {
    pub fn of(&self, stat: usize) -> Change {
        let block = &self.blocks[stat / BLOCK];
        Change { add: block.adds[stat % BLOCK].into(), multiply: block.multipliers[stat % BLOCK].into() }
    }
}

impl ArchivedPins {
    pub fn to_native(&self) -> Pins {
        let [maker, base, rarity] = [&self.maker, &self.base, &self.rarity].map(|pin| pin.as_ref().copied());
        Pins { maker, base, rarity }
    }
}

/// A stat's last step: rounding to `1 / grid` with halves going up, then its bounds. It never
/// reverses the order of two values, which the compiler's proof relies on.
#[inline]
pub fn settle(raw: f64, grid: f64, min: f64, max: f64) -> f64 {
    // Adding and removing this rounds to a whole number, with no call to `floor` on older processors.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let steps = raw * grid;
    let nearest = steps + WHOLE - WHOLE;
    let rounded = (nearest + if steps - nearest == 0.5 { 1.0 } else { 0.0 }) / grid;
    let value = if grid > 0.0 && steps.abs() < (1u64 << 51) as f64 { rounded } else { raw };
    let value = if value < min { min } else { value };
    if value > max { max } else { value }
}

impl ArchivedGearCatalogRecord {
    pub(in crate::loot) fn has_pins(&self, pins: Pins) -> bool {
        let has = |pin: Option<u8>, count: usize| pin.is_none_or(|pin| usize::from(pin) < count);
        has(pins.maker, self.makers.len()) && has(pins.base, self.bases.len()) && has(pins.rarity, self.rarities.len())
    }

    fn verify_changes(&self, changes: &ArchivedChanges) -> Verified {
        let is_sound = |block: &ArchivedChangeBlock| {
            block.adds.into_iter().all(is_signed) && block.multipliers.into_iter().all(is_amount)
        };
        let fits = changes.blocks.len() == self.stats.len().div_ceil(BLOCK)
            && u64::from(changes.gives.to_native()) >> self.stats.len() == 0;
        require(fits && changes.blocks.iter().all(is_sound), "a change to its stats is malformed")
    }

    fn verify_base(&self, base: &ArchivedBaseRecord, check: &Verifier) -> Verified {
        base.weapon.verify(check).and(base.carried.verify(check)).and(self.verify_changes(&base.changes))?;
        weighted::verify(&base.maker_draw, |maker| maker < self.makers.len())?;
        let has_draw = |slot: &ArchivedSlotRecord| (slot.part_draw.to_native() as usize) < self.part_draws.len();
        require(base.slots.len() <= MAX_SLOTS && base.slots.iter().all(has_draw), "a base's slots are malformed")?;
        let is_pool = |pool: &u8| usize::from(*pool) < self.pools.len();
        require(base.pools.len() <= MAX_BASE_POOLS && base.pools.iter().all(is_pool), "a base's pools are malformed")
    }
}

fn is_amount(number: Archived<f64>) -> bool {
    (0.0..=1e9).contains(&number.to_native())
}

fn is_signed(number: Archived<f64>) -> bool {
    number.to_native().abs() <= 1e9
}

/// These ranges keep every stat finite: it is a product of at most two dozen such numbers.
impl Verify for ArchivedGearCatalogRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let counts = [self.bases.len(), self.rarities.len(), self.makers.len()];
        let fits = counts.iter().all(|count| *count <= 256) && self.parts.len().max(self.affixes.len()) < 1 << 16;
        require(fits && self.stats.len() <= MAX_STATS && self.pools.len() <= 64, "it is too large")?;
        require(self.stats.is_sorted_by(|a, b| a.stat < b.stat), "its stats are out of order")?;
        for stat in self.stats.iter() {
            stat.stat.verify(check)?;
            let is_number = stat.weapon.as_ref().is_none_or(|number| usize::from(*number) < WeaponNumber::ALL.len());
            let is_bounded =
                stat.min <= stat.max && stat.min.to_native().is_finite() && stat.max.to_native().is_finite();
            let is_grid = stat.grid == 0.0 || stat.grid >= 1.0 && is_amount(stat.grid);
            require(is_number && is_bounded && is_grid, "a stat is malformed")?;
        }
        self.bases.iter().try_for_each(|base| self.verify_base(base, check))?;
        for rarity in self.rarities.iter() {
            let counts = rarity.min_affixes <= rarity.max_affixes && usize::from(rarity.max_affixes) <= MAX_AFFIXES;
            require(counts && is_amount(rarity.stat_scale), "a rarity is malformed")?;
        }
        for maker in self.makers.iter() {
            self.verify_changes(&maker.changes)?;
            weighted::verify(&maker.base_draw, |base| base < self.bases.len())?;
            require(is_amount(maker.favored_weight), "a maker is malformed")?;
        }
        self.parts.iter().try_for_each(|part| self.verify_changes(&part.changes))?;
        for pool in self.pools.iter() {
            weighted::verify(&pool.affix_draw, |affix| affix < self.affixes.len())?;
        }
        for affix in self.affixes.iter() {
            let is_placed = usize::from(affix.stat) < self.stats.len() && usize::from(affix.pool) < self.pools.len();
            let is_range = is_signed(affix.min) && is_signed(affix.max) && affix.min <= affix.max;
            let is_scale = !affix.multiplies || is_amount(affix.min);
            require(is_placed && is_range && is_scale, "an affix is malformed")?;
        }
        weighted::verify(&self.maker_draw, |maker| maker < self.makers.len())?;
        weighted::verify(&self.rarity_draw, |rarity| rarity < self.rarities.len())?;
        self.part_draws.iter().try_for_each(|draw| weighted::verify(draw, |part| part < self.parts.len()))?;
        let is_curve = self.level_scale.is_sorted_by(|a, b| a.level < b.level)
            && self.level_scale.iter().all(|point| is_amount(point.factor));
        require(is_curve && self.max_level >= 1, "its levels are malformed")
    }
}
