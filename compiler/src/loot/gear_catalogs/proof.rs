//! Proves that every roll of a weapon base, at every level, is a valid weapon.
//!
//! A weapon is valid when each of its numbers is within its own range, so each stat is taken alone.

use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::format::{
    AffixRange, AffixRecord, AffixSet, BaseRecord, Change, End, RarityRecord, Search, Stage, Verdict, Weighted,
    furthest_affixes, settle,
};

use super::stats::weapon_number;
use super::{INVALID_ROLL, Lowered, UNPROVED_ROLL};
use crate::prelude::*;

/// Options looked at for one catalog, after intervals have failed to settle the matter.
const BUDGET: usize = 1_000_000;

pub fn check(catalog: &Lowered, cx: &mut Context) {
    let mut budget = BUDGET;
    for (stat, record) in catalog.record.stats.iter().enumerate() {
        let Some(number) = weapon_number(record) else { continue };
        for end in [End::Lowest, End::Highest] {
            Claim { catalog, stat, number, end }.prove(&mut budget, cx);
        }
    }
}

/// That one stat never passes one end of its weapon number's range.
struct Claim<'a> {
    catalog: &'a Lowered<'a>,
    stat: usize,
    number: WeaponNumber,
    end: End,
}

/// A roll that breaks a claim.
struct Witness<'a> {
    base: &'a BaseRecord,
    rarity: &'a RarityRecord,
    maker: usize,
    parts: Vec<usize>,
    affixes: AffixSet,
    /// A point of the level curve, where the level matters.
    point: Option<usize>,
    value: f64,
}

struct GaveUp;

impl<'a> Claim<'a> {
    fn limit(&self) -> f64 {
        if self.end == End::Lowest { *self.number.range().start() } else { *self.number.range().end() }
    }

    fn settled(&self, raw: f64) -> f64 {
        let stat = &self.catalog.record.stats[self.stat];
        settle(raw, stat.grid, stat.min, stat.max)
    }

    fn is_bad(&self, raw: f64) -> bool {
        if self.end == End::Lowest { self.settled(raw) < self.limit() } else { self.settled(raw) > self.limit() }
    }

    /// One part can break many bases, and that is one mistake: only the first is reported in full.
    fn prove(&self, budget: &mut usize, cx: &mut Context) {
        let record = self.catalog.record;
        let slots: Vec<_> =
            record.part_draws.iter().map(|draw| stage(draw, |part| record.parts[part].changes.of(self.stat))).collect();
        let points = record.level_scale.iter().filter(|_| record.stats[self.stat].by_level);
        let levels = points.map(|point| Change { add: 0.0, multiply: point.factor }).enumerate().collect::<Vec<_>>();
        let levels = (!levels.is_empty()).then(|| Stage::new(levels));

        let mut witnesses = Vec::new();
        for base in record.bases.iter().filter(|base| base.weapon.is_some() && base.changes.gives >> self.stat & 1 == 1)
        {
            match self.witness(base, &slots, levels.as_ref(), budget) {
                Ok(witness) => witnesses.extend(witness),
                Err(GaveUp) if witnesses.is_empty() => return self.report_unproved(base, cx),
                Err(GaveUp) => break,
            }
        }
        if let Some((first, others)) = witnesses.split_first() {
            self.report(first, others, cx);
        }
    }

    fn witness(
        &self,
        base: &'a BaseRecord,
        slots: &[Stage],
        levels: Option<&Stage>,
        budget: &mut usize,
    ) -> Result<Option<Witness<'a>>, GaveUp> {
        let record = self.catalog.record;
        let makers = stage(&base.maker_draw, |maker| record.makers[maker].changes.of(self.stat));
        let mut worst: Option<Witness> = None;
        for rarity in &record.rarities {
            let mut affix_sets = self.affix_sets(base, rarity);
            let affixes = Stage::of_affixes(&affix_sets);
            let parts = base.slots.iter().map(|slot| &slots[slot.part_draw as usize]);
            let stages: Vec<_> = [&makers].into_iter().chain(parts).chain([&affixes]).chain(levels).collect();
            let scale = if record.stats[self.stat].by_rarity { rarity.stat_scale } else { 1.0 };
            let start = Change { add: base.changes.of(self.stat).add * scale, multiply: 1.0 };

            match (Search { end: self.end, is_bad: &|raw| self.is_bad(raw), budget }).run(start, &stages) {
                Verdict::Safe => {}
                Verdict::GaveUp => return worst.map(Some).ok_or(GaveUp),
                Verdict::Reaches(choices, raw) => {
                    let (value, (parts, rest)) = (self.settled(raw), choices[1..].split_at(base.slots.len()));
                    if worst.as_ref().is_none_or(|worst| self.end.order(value, worst.value).is_lt()) {
                        let (affixes, point) = (affix_sets.swap_remove(rest[0]), rest.get(1).copied());
                        worst = Some(Witness {
                            base,
                            rarity,
                            maker: choices[0],
                            parts: parts.into(),
                            affixes,
                            point,
                            value,
                        });
                    }
                }
            }
        }
        Ok(worst)
    }

    fn affix_sets(&self, base: &BaseRecord, rarity: &RarityRecord) -> Vec<AffixSet> {
        let record = self.catalog.record;
        let pools = base.pools.iter().filter(|pool| rarity.pools >> **pool & 1 == 1);
        let candidates = pools.flat_map(|pool| &record.pools[usize::from(*pool)].affix_draw).map(|entry| {
            let affix = entry.value as usize;
            let AffixRecord { stat, multiplies, min, max, .. } = record.affixes[affix];
            (usize::from(stat) == self.stat).then_some(AffixRange { affix, multiplies, min, max })
        });
        furthest_affixes(candidates, rarity.min_affixes..=rarity.max_affixes, self.end)
    }

    fn report(&self, witness: &Witness, others: &[Witness], cx: &mut Context) {
        let Lowered { record, stats, at } = *self.catalog;
        let Witness { base, rarity, affixes, value, .. } = witness;
        let (id, limit, maker) = (stats[self.stat], self.limit(), &record.makers[witness.maker]);
        let (bound, field) = if self.end == End::Lowest { ("least", "min") } else { ("most", "max") };
        let parts: Vec<_> = witness.parts.iter().map(|part| &record.parts[*part]).collect();

        let mut roll = vec![format!("rarity {:?}", rarity.id)];
        roll.extend((!maker.id.is_empty()).then(|| format!("maker {:?}", maker.id)));
        let changers = parts.iter().filter(|part| part.changes.of(self.stat) != Change::NONE);
        roll.extend(changers.clone().map(|part| format!("part {:?}", part.id)));
        roll.extend(affixes.iter().map(|(affix, _)| format!("affix {:?}", record.affixes[*affix].id)));
        roll.extend(witness.point.map(|point| format!("level {}", record.level_scale[point].level)));
        let message = format!(
            "base {:?} can roll {id:?} = {}, but a weapon's `{:?}` must be at {bound} {limit}: with {}",
            base.id,
            shown(*value),
            self.number,
            suggest::listed(roll, "and"),
        );
        let finding = cx.error(INVALID_ROLL, at.field("bases").field(&base.id).field("stats").field(id), message);
        finding.label("it starts from this");
        if record.stats[self.stat].by_rarity && rarity.stat_scale != 1.0 {
            let place = at.field("rarities").field(&rarity.id).field("stat_scale");
            finding.also(place, format!("multiplies the starting value by {}", rarity.stat_scale));
        }
        let changes = [("maker", &maker.id, maker.changes.of(self.stat))]
            .into_iter()
            .chain(changers.map(|part| ("part", &part.id, part.changes.of(self.stat))))
            .chain(affixes.iter().map(|(affix, change)| ("affix", &record.affixes[*affix].id, *change)));
        for (noun, id, change) in changes.filter(|(.., change)| *change != Change::NONE) {
            finding.also(self.catalog.change_place(noun, id, self.stat), in_words(change));
        }
        if let Some(point) = witness.point.filter(|point| record.level_scale[*point].factor != 1.0) {
            let words = in_words(Change { add: 0.0, multiply: record.level_scale[point].factor });
            finding.also(at.field("level_scale").index(point).field("factor"), words);
        }
        let mut help =
            format!("change one of these numbers, or give the catalog's stat {id:?} a `{field}` of at {bound} {limit}");
        if !others.is_empty() {
            let others = suggest::listed(others.iter().map(|other| format!("{:?}", other.base.id)), "and");
            help += &format!("; {others} can break in the same way");
        }
        finding.help(help);
    }

    fn report_unproved(&self, base: &BaseRecord, cx: &mut Context) {
        let (id, range) = (self.catalog.stats[self.stat], self.number.range());
        let message =
            format!("there are too many close calls to prove that base {:?} always rolls a valid {id:?}", base.id);
        cx.error(UNPROVED_ROLL, self.catalog.at.field("stats").field(id), message).help(format!(
            "give it a `min` and a `max` between {} and {}",
            range.start(),
            range.end()
        ));
    }
}

fn stage(draw: &[Weighted], change: impl Fn(usize) -> Change) -> Stage {
    Stage::new(draw.iter().map(|entry| (entry.value as usize, change(entry.value as usize))))
}

fn in_words(change: Change) -> String {
    let add = (change.add != 0.0).then(|| format!("adds {}", change.add));
    let multiply = (change.multiply != 1.0).then(|| format!("multiplies by {}", change.multiply));
    suggest::listed(add.into_iter().chain(multiply), "and")
}

/// Twelve significant digits, which hides the noise of floating point.
fn shown(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value) + 0.0
}
