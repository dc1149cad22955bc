//! What a gear catalog must satisfy as its bundle opens: every position leads somewhere, and every stat is finite.
//! A stat is a product of at most 32 numbers of up to a billion each.

use rkyv::Archived;

use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::WeaponNumber;
use crate::loot::format::{
    ArchivedAffixRecord, ArchivedBaseRecord, ArchivedChanges, ArchivedGearCatalogRecord, ArchivedGearStatRecord,
    ArchivedRarityRecord, ArchivedRollOperation, ArchivedStatBlock, ArchivedUniqueRecord, ArchivedWeightCurves, BLOCK,
    DENSE_STATS, MAX_AFFIX_STATS, MAX_AFFIXES, MAX_DRAWN_AFFIXES, MAX_SLOTS, NO_MEMBER, Pins,
};
use crate::loot::weighted;

impl Verify for ArchivedGearCatalogRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let counts = [
            self.stats.len(),
            self.bases.len(),
            self.rarities.len(),
            self.makers.len(),
            self.parts.len(),
            self.pools.len(),
            self.affixes.len(),
            self.groups.len(),
            self.uniques.len(),
        ];
        require(counts.iter().all(|count| *count <= NO_MEMBER.into()), "it is too large")?;
        require(self.stats.is_sorted_by(|a, b| a.stat < b.stat), "its stats are out of order")?;
        self.stats.verify(check)?;
        let blocks = self.stats.len().min(DENSE_STATS).div_ceil(BLOCK);
        require(self.stat_blocks.len() == blocks && self.stat_blocks.iter().all(is_stat_block), "a stat is malformed")?;
        self.bases.iter().try_for_each(|base| self.verify_base(base, check))?;
        self.rarities.iter().try_for_each(|rarity| self.verify_rarity(rarity))?;
        self.affixes.iter().try_for_each(|affix| self.verify_affix(affix, check))?;
        self.uniques.iter().try_for_each(|unique| self.verify_unique(unique, check))?;
        for maker in self.makers.iter() {
            self.verify_changes(&maker.changes)?;
            weighted::verify(&maker.base_draw, |base| base < self.bases.len())?;
            require(is_amount(maker.favored_weight), "a maker is malformed")?;
        }
        for part in self.parts.iter() {
            self.verify_changes(&part.changes)?;
        }
        for pool in self.pools.iter() {
            weighted::verify(&pool.affix_draw, |affix| affix < self.affixes.len())?;
        }
        for draw in self.part_draws.iter() {
            weighted::verify(draw, |part| part < self.parts.len())?;
        }
        weighted::verify(&self.maker_draw, |maker| maker < self.makers.len())?;
        weighted::verify(&self.rarity_draw, |rarity| rarity < self.rarities.len())?;
        let ArchivedWeightCurves { makers, bases, rarities, uniques, parts, affixes } = &self.weight_curves;
        [makers, bases, rarities, uniques, parts, affixes].into_iter().try_for_each(|curves| curves.verify(check))?;
        let is_curve = self.level_scale.is_sorted_by(|a, b| a.level < b.level)
            && self.level_scale.iter().all(|point| is_amount(point.factor));
        require(is_curve && self.max_level >= 1, "its levels are malformed")
    }
}

impl Verify for ArchivedGearStatRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.stat.verify(check)?;
        let is_number = self.weapon.as_ref().is_none_or(|number| usize::from(*number) < WeaponNumber::ALL.len());
        require(is_number && is_rounding(self.grid, self.min, self.max), "a stat is malformed")
    }
}

fn is_stat_block(block: &ArchivedStatBlock) -> bool {
    (0..BLOCK).all(|lane| is_rounding(block.grids[lane], block.mins[lane], block.maxes[lane]))
}

fn is_rounding(grid: Archived<f64>, min: Archived<f64>, max: Archived<f64>) -> bool {
    [f64::MIN, min.into(), max.into(), f64::MAX].is_sorted() && (grid == 0.0 || grid >= 1.0 && is_amount(grid))
}

impl ArchivedGearCatalogRecord {
    pub(in crate::loot) fn has_pins(&self, pins: Pins) -> bool {
        let has = |pin: Option<usize>, count: usize| pin.is_none_or(|pin| pin < count);
        has(pins.maker(), self.makers.len())
            && has(pins.base(), self.bases.len())
            && has(pins.rarity(), self.rarities.len())
            && has(pins.unique(), self.uniques.len())
    }

    fn verify_changes(&self, changes: &ArchivedChanges) -> Verified {
        const FAULT: &str = "a change to its stats is malformed";
        let dense = self.stats.len().min(DENSE_STATS);
        require(changes.blocks.len() == dense.div_ceil(BLOCK), FAULT)?;
        require(u64::from(changes.gives.to_native()) >> dense == 0, FAULT)?;
        for block in changes.blocks.iter() {
            require(block.adds.into_iter().all(is_signed) && block.multipliers.into_iter().all(is_amount), FAULT)?;
        }
        for change in changes.sparse.iter() {
            let is_stat = is_position(change.stat, self.stats.len());
            require(is_stat && is_signed(change.add) && is_amount(change.multiply), FAULT)?;
        }
        Ok(())
    }

    fn verify_base(&self, base: &ArchivedBaseRecord, check: &Verifier) -> Verified {
        base.weapon.verify(check)?;
        base.carried.verify(check)?;
        self.verify_changes(&base.changes)?;
        weighted::verify(&base.maker_draw, |maker| maker < self.makers.len())?;
        let has_draws = base.slots.iter().all(|slot| (slot.part_draw.to_native() as usize) < self.part_draws.len());
        require(base.slots.len() <= MAX_SLOTS && has_draws, "a base's slots are malformed")?;
        require(base.pools.iter().all(|pool| is_position(*pool, self.pools.len())), "a base's pools are malformed")?;
        require(base.uniques.iter().all(|it| is_position(*it, self.uniques.len())), "a base's uniques are malformed")
    }

    fn verify_rarity(&self, rarity: &ArchivedRarityRecord) -> Verified {
        let counts = [rarity.min_affixes.into(), rarity.max_affixes.into(), MAX_DRAWN_AFFIXES];
        let has_fallback = rarity.fallback.as_ref().is_none_or(|it| usize::from(*it) < self.rarities.len());
        require(counts.is_sorted() && has_fallback && is_amount(rarity.stat_scale), "a rarity is malformed")
    }

    fn verify_affix(&self, affix: &ArchivedAffixRecord, check: &Verifier) -> Verified {
        const FAULT: &str = "an affix is malformed";
        require(affix.pool == NO_MEMBER || is_position(affix.pool, self.pools.len()), FAULT)?;
        require(affix.group == NO_MEMBER || is_position(affix.group, self.groups.len()), FAULT)?;
        require(affix.rolls.len() <= MAX_AFFIX_STATS, FAULT)?;
        for (index, roll) in affix.rolls.iter().enumerate() {
            let is_repeat = affix.rolls[..index].iter().any(|earlier| earlier.stat == roll.stat);
            let is_range = is_signed(roll.min) && is_signed(roll.max) && roll.min <= roll.max;
            let is_scale = roll.operation == ArchivedRollOperation::Add || is_amount(roll.min);
            require(is_position(roll.stat, self.stats.len()) && !is_repeat && is_range && is_scale, FAULT)?;
        }
        affix.statuses.verify(check)
    }

    fn verify_unique(&self, unique: &ArchivedUniqueRecord, check: &Verifier) -> Verified {
        let is_placed = unique.base() < self.bases.len() && unique.rarity() < self.rarities.len();
        let has_affixes = self.affixes.get(unique.affixes.range()).is_some_and(|own| own.len() <= MAX_AFFIXES);
        require(is_placed && has_affixes && is_amount(unique.weight), "a unique is malformed")?;
        unique.details.verify(check)
    }
}

fn is_position(position: Archived<u16>, count: usize) -> bool {
    usize::from(position.to_native()) < count
}

fn is_amount(number: Archived<f64>) -> bool {
    (0.0..=1e9).contains(&number.to_native())
}

fn is_signed(number: Archived<f64>) -> bool {
    number.to_native().abs() <= 1e9
}
