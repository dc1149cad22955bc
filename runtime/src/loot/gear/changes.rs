//! The arithmetic of a stat: its additions are summed, its multipliers multiplied, and the result is rounded.

#![allow(missing_docs)]

use crate::loot::format::{
    ArchivedChanges, ArchivedGearStatRecord, ArchivedPoolSet, ArchivedRollRecord, BLOCK, ChangeBlock, Changes,
    DENSE_STATS, GearStatRecord, PoolSet, SparseChange, StatBlock,
};

/// An addition and a multiplier on one stat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StatChange {
    pub add: f64,
    pub multiply: f64,
}

impl StatChange {
    pub const NONE: Self = Self { add: 0.0, multiply: 1.0 };

    pub const fn adding(add: f64) -> Self {
        Self { add, multiply: 1.0 }
    }

    pub const fn multiplying(multiply: f64) -> Self {
        Self { add: 0.0, multiply }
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
        Self { gives: 0, blocks: vec![block; stats.min(DENSE_STATS).div_ceil(BLOCK)], sparse: Vec::new() }
    }

    /// Sets the change to a stat that has none yet.
    pub fn set(&mut self, stat: usize, change: StatChange, gives: bool) {
        let StatChange { add, multiply } = change;
        if stat < DENSE_STATS {
            let block = &mut self.blocks[stat / BLOCK];
            block.adds[stat % BLOCK] = add;
            block.multipliers[stat % BLOCK] = multiply;
            self.gives |= u32::from(gives) << stat;
        } else {
            let position = self.sparse.partition_point(|other| usize::from(other.stat) < stat);
            self.sparse.insert(position, SparseChange { stat: stat as u16, gives, add, multiply });
        }
    }

    pub fn of(&self, stat: usize) -> StatChange {
        if stat < DENSE_STATS {
            let block = &self.blocks[stat / BLOCK];
            return StatChange { add: block.adds[stat % BLOCK], multiply: block.multipliers[stat % BLOCK] };
        }
        match self.sparse.binary_search_by_key(&stat, |change| change.stat.into()) {
            Ok(position) => StatChange { add: self.sparse[position].add, multiply: self.sparse[position].multiply },
            Err(_) => StatChange::NONE,
        }
    }

    /// The stats that this gives to gear that lacks them, in order.
    pub fn given(&self) -> impl Iterator<Item = usize> {
        let dense = (0..DENSE_STATS).filter(|stat| self.gives >> stat & 1 == 1);
        dense.chain(self.sparse.iter().filter(|change| change.gives).map(|change| change.stat.into()))
    }
}

impl StatBlock {
    /// Those of a catalog's dense stats.
    pub fn all(stats: &[GearStatRecord]) -> Vec<Self> {
        fn lanes<T: Default>(stats: &[GearStatRecord], field: impl Fn(&GearStatRecord) -> T) -> [T; BLOCK] {
            std::array::from_fn(|lane| stats.get(lane).map(&field).unwrap_or_default())
        }
        let mask = |scales: bool| if scales { u64::MAX } else { 0 };
        let block = |stats| Self {
            by_level: lanes(stats, |stat| mask(stat.by_level)),
            by_rarity: lanes(stats, |stat| mask(stat.by_rarity)),
            grids: lanes(stats, |stat| stat.grid),
            mins: lanes(stats, |stat| stat.min),
            maxes: lanes(stats, |stat| stat.max),
        };
        stats.chunks(BLOCK).take(DENSE_STATS / BLOCK).map(block).collect()
    }
}

impl ArchivedChanges {
    pub fn of(&self, stat: usize) -> StatChange {
        if stat < DENSE_STATS {
            let (block, lane) = (&self.blocks[stat / BLOCK], stat % BLOCK);
            return StatChange { add: block.adds[lane].into(), multiply: block.multipliers[lane].into() };
        }
        match self.sparse.binary_search_by_key(&stat, |change| change.stat.to_native().into()) {
            Ok(position) => {
                let change = &self.sparse[position];
                StatChange { add: change.add.into(), multiply: change.multiply.into() }
            }
            Err(_) => StatChange::NONE,
        }
    }

    /// Whether this gives a stat to gear that lacks it.
    pub fn gives(&self, stat: usize) -> bool {
        if stat < DENSE_STATS {
            self.gives.to_native() >> stat & 1 == 1
        } else {
            self.given_sparse().any(|given| given == stat)
        }
    }

    pub(super) fn given_sparse(&self) -> impl Iterator<Item = usize> {
        self.sparse.iter().filter(|change| change.gives).map(|change| change.stat.to_native().into())
    }
}

impl ArchivedRollRecord {
    #[inline]
    pub fn stat(&self) -> usize {
        self.stat.to_native().into()
    }

    /// The value at a fraction of the way up its range, before any scaling by level.
    #[inline]
    pub(super) fn value(&self, fraction: f64) -> f64 {
        let (min, max) = (self.min.to_native(), self.max.to_native());
        let value = match self.steps.to_native() {
            0 => min + fraction * (max - min),
            steps => {
                // Each of the `steps + 1` values takes an equal share of the fractions.
                let step = ((fraction * (f64::from(steps) + 1.0)) as u32).min(steps);
                min + (max - min) * f64::from(step) / f64::from(steps)
            }
        };
        if value > max { max } else { value }
    }

    /// What it does to the gear's own stat.
    #[inline]
    pub(super) fn change(&self, fraction: f64) -> StatChange {
        // A table and exact arithmetic, where a branch would be mispredicted half the time.
        static BY_OPERATION: [[f64; 2]; 3] = [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]];
        let [adds, multiplies] = BY_OPERATION[self.operation as usize];
        let value = self.value(fraction);
        StatChange { add: value * adds, multiply: value * multiplies + (1.0 - multiplies) }
    }
}

impl ArchivedGearStatRecord {
    #[inline]
    pub(super) fn settle(&self, raw: f64) -> f64 {
        settle(raw, self.grid.into(), self.min.into(), self.max.into())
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
    let value = if (grid > 0.0) & (steps.abs() < (1u64 << 51) as f64) { rounded } else { raw };
    let value = if value < min { min } else { value };
    if value > max { max } else { value }
}

impl FromIterator<usize> for PoolSet {
    fn from_iter<I: IntoIterator<Item = usize>>(pools: I) -> Self {
        let mut words = Vec::new();
        for pool in pools {
            words.resize(words.len().max(pool / 64 + 1), 0);
            words[pool / 64] |= 1 << (pool % 64);
        }
        Self(words)
    }
}

impl PoolSet {
    pub fn contains(&self, pool: usize) -> bool {
        self.0.get(pool / 64).is_some_and(|word| word >> (pool % 64) & 1 == 1)
    }
}

impl ArchivedPoolSet {
    #[inline]
    pub fn contains(&self, pool: usize) -> bool {
        self.0.get(pool / 64).map_or(0, |word| word.to_native()) >> (pool % 64) & 1 == 1
    }
}
