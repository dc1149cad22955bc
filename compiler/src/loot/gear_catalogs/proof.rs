//! Proves that every roll of a weapon base, at every level, is a valid weapon.
//!
//! A weapon is valid when each of its numbers is within its own range, so each stat is taken alone. The choices of a
//! roll become stages of a search: the maker, each part, the set of affixes and the level.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::HashMap;
use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::format::{
    AffixCandidate, AffixLimits, AffixSet, BaseRecord, End, RarityRecord, RollOperation, Search, Stage, StatChange,
    UniqueRecord, Verdict, Weighted, furthest_affixes, interpolate, settle, unique_affix_sets,
};

use super::stats::weapon_number;
use super::{INVALID_ROLL, Lowered, Source, UNPROVED_ROLL};
use crate::prelude::*;

/// The work left for one catalog.
struct Budget {
    /// Options to look at after intervals have failed to settle the matter.
    search: usize,
    /// Steps for finding the sets of affixes, which are far cheaper.
    affixes: usize,
}

pub fn check(catalog: &Lowered, cx: &mut Context) {
    let mut budget = Budget { search: 1_000_000, affixes: 100_000_000 };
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
    unique: Option<&'a UniqueRecord>,
    maker: usize,
    parts: Vec<usize>,
    affixes: AffixSet,
    /// Where the level matters.
    level: Option<u32>,
    value: f64,
}

/// The sets of affixes that can be rolled at some levels.
struct AffixOptions {
    sets: Vec<AffixSet>,
    stage: Stage,
    levels: RangeInclusive<u32>,
}

impl AffixOptions {
    fn new(sets: Vec<AffixSet>, levels: RangeInclusive<u32>) -> Self {
        Self { stage: Stage::of_affixes(&sets), sets, levels }
    }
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

    fn level_factor(&self, level: u32) -> f64 {
        interpolate(self.catalog.record.level_scale.iter().map(|it| (it.level.into(), it.factor)), level.into())
    }

    fn scales_by_level(&self) -> bool {
        self.catalog.record.stats[self.stat].by_level && !self.catalog.record.level_scale.is_empty()
    }

    /// One part can break many bases, and that is one mistake: only the first is reported in full.
    fn prove(&self, budget: &mut Budget, cx: &mut Context) {
        // The stat's own bounds may settle it.
        if !self.is_bad(if self.end == End::Lowest { f64::MIN } else { f64::MAX }) {
            return;
        }
        let record = self.catalog.record;
        let slots = record.part_draws.iter().map(|draw| stage(draw, |part| record.parts[part].changes.of(self.stat)));
        let mut prover = Prover { claim: self, slots: slots.collect(), budget, known: HashMap::default() };
        let mut witnesses = Vec::new();
        for base in record.bases.iter().filter(|base| base.weapon.is_some()) {
            if !base.changes.given().any(|stat| stat == self.stat) {
                continue;
            }
            let mut worst = None;
            let outcome = prover.search_base(base, &mut worst);
            witnesses.extend(worst);
            match outcome {
                Ok(()) => {}
                Err(GaveUp) if witnesses.is_empty() => return self.report_unproved(base, cx),
                Err(GaveUp) => break,
            }
        }
        if let Some((first, others)) = witnesses.split_first() {
            self.report(first, others, cx);
        }
    }

    fn candidate(&self, affix: usize) -> AffixCandidate {
        let record = &self.catalog.record.affixes[affix];
        let roll = record.rolls.iter().find(|roll| usize::from(roll.stat) == self.stat);
        let [least, most] = match roll.map(|roll| (roll.operation, [roll.min, roll.max])) {
            Some((RollOperation::Add, ends)) => ends.map(StatChange::adding),
            Some((RollOperation::Multiply, ends)) => ends.map(StatChange::multiplying),
            Some((RollOperation::MultiplyWearer, _)) | None => [StatChange::NONE; 2],
        };
        let (is_prefix, is_suffix) = (!record.prefix.is_empty(), !record.suffix.is_empty());
        AffixCandidate { affix, group: record.group, is_prefix, is_suffix, least, most }
    }

    fn report(&self, witness: &Witness, others: &[Witness], cx: &mut Context) {
        let Lowered { record, stats, at } = *self.catalog;
        let Witness { base, rarity, value, .. } = witness;
        let (id, limit, maker) = (stats[self.stat], self.limit(), &record.makers[witness.maker]);
        let (bound, field) = if self.end == End::Lowest { ("least", "min") } else { ("most", "max") };
        let parts = witness.parts.iter().map(|part| (Source::Part(*part), record.parts[*part].changes.of(self.stat)));
        let mut changes = vec![(Source::Maker(witness.maker), maker.changes.of(self.stat))];
        changes.extend(parts.chain(witness.affixes.iter().map(|(affix, change)| (Source::Affix(*affix), *change))));
        changes.retain(|(_, change)| *change != StatChange::NONE);

        let mut roll = vec![match witness.unique {
            Some(unique) => format!("unique {:?}", unique.id),
            None => format!("rarity {:?}", rarity.id),
        }];
        if !maker.id.is_empty() {
            roll.push(format!("maker {:?}", maker.id));
        }
        for (source, _) in changes.iter().filter(|(source, _)| !matches!(source, Source::Maker(_))) {
            let (noun, id) = self.catalog.name_of(*source);
            roll.push(format!("{noun} {id:?}"));
        }
        roll.extend(witness.level.map(|level| format!("level {level}")));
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
        for (source, change) in changes {
            finding.also(self.catalog.change_place(source, self.stat), in_words(change));
        }
        if let Some(level) = witness.level
            && self.scales_by_level()
            && self.level_factor(level) != 1.0
        {
            let point = record.level_scale.iter().position(|point| point.level == level);
            let place =
                point.map_or(at.field("level_scale"), |point| at.field("level_scale").index(point).field("factor"));
            finding.also(place, in_words(StatChange::multiplying(shown(self.level_factor(level)))));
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
        let (id, (min, max)) = (self.catalog.stats[self.stat], self.number.range().into_inner());
        let message =
            format!("there are too many close calls to prove that base {:?} always rolls a valid {id:?}", base.id);
        cx.error(UNPROVED_ROLL, self.catalog.at.field("stats").field(id), message)
            .help(format!("give it a `min` and a `max` between {min} and {max}"));
    }
}

/// How closely a list of `AffixOptions` follows the levels at which affixes are drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Precision {
    /// Any affixes at any level. If that is safe, there is no need to go through the levels.
    Loose,
    Exact,
}

/// Pools and a rarity, which many bases share.
type OptionsKey<'a> = (&'a [u16], usize, Precision);

struct Prover<'a, 'p> {
    claim: &'p Claim<'a>,
    /// The stage of each of the catalog's part draws.
    slots: Vec<Stage>,
    budget: &'p mut Budget,
    known: HashMap<OptionsKey<'a>, Rc<[AffixOptions]>>,
}

impl<'a> Prover<'a, '_> {
    /// Leaves in `worst` the roll of this base that breaks the claim furthest.
    fn search_base(&mut self, base: &'a BaseRecord, worst: &mut Option<Witness<'a>>) -> Result<(), GaveUp> {
        let (claim, record) = (self.claim, self.claim.catalog.record);
        let mut keep_worst = |witness: Option<Witness<'a>>| {
            if let Some(witness) = witness
                && worst.as_ref().is_none_or(|worst| claim.end.order(witness.value, worst.value).is_lt())
            {
                *worst = Some(witness);
            }
        };
        for (position, rarity) in record.rarities.iter().enumerate().filter(|(_, rarity)| rarity.fallback.is_none()) {
            let loose = self.affix_options(base, position, Precision::Loose)?;
            if loose.iter().any(|options| matches!(self.search(base, rarity, options), Ok(None))) {
                continue;
            }
            for options in self.affix_options(base, position, Precision::Exact)?.iter() {
                keep_worst(self.search(base, rarity, options)?);
            }
        }
        for unique in base.uniques.iter().map(|unique| &record.uniques[usize::from(*unique)]) {
            let affixes = unique.affixes.start as usize..unique.affixes.end as usize;
            let candidates: Vec<_> = affixes.map(|affix| claim.candidate(affix)).collect();
            // A pin can roll a unique at any level.
            let options = AffixOptions::new(unique_affix_sets(&candidates, claim.end), 1..=record.max_level);
            let witness = self.search(base, &record.rarities[usize::from(unique.rarity)], &options)?;
            keep_worst(witness.map(|witness| Witness { unique: Some(unique), ..witness }));
        }
        Ok(())
    }

    /// One entry for each span of levels with the same affixes. `Loose` gives none if there is only one span.
    fn affix_options(
        &mut self,
        base: &'a BaseRecord,
        rarity: usize,
        precision: Precision,
    ) -> Result<Rc<[AffixOptions]>, GaveUp> {
        let key = (&base.pools[..], rarity, precision);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (claim, record) = (self.claim, self.claim.catalog.record);
        let rarity = &record.rarities[rarity];
        let pools =
            base.pools.iter().map(|pool| usize::from(*pool)).filter(|pool| !rarity.barred_pools.contains(*pool));
        let affixes: Vec<_> =
            pools.flat_map(|pool| &record.pools[pool].affix_draw).map(|it| it.value as usize).collect();
        let levels = |affix: usize| record.affixes[affix].min_level..=record.affixes[affix].max_level;
        let starts = affixes.iter().flat_map(|affix| [*levels(*affix).start(), levels(*affix).end().saturating_add(1)]);
        let starts: BTreeSet<_> = starts.chain([1]).filter(|level| *level <= record.max_level).collect();
        let ends = starts.iter().skip(1).map(|next| next - 1).chain([record.max_level]);
        let mut spans: Vec<_> = starts.iter().zip(ends).map(|(start, end)| *start..=end).collect();

        let RarityRecord { min_affixes: min, max_affixes: max, max_prefixes, max_suffixes, .. } = *rarity;
        let mut limits = AffixLimits { min, max, max_prefixes, max_suffixes };
        if precision == Precision::Loose {
            spans = if spans.len() > 1 { vec![1..=record.max_level] } else { Vec::new() };
            limits.min = 0;
        }
        let mut options = Vec::new();
        for span in spans {
            let drawn =
                affixes.iter().filter(|affix| precision == Precision::Loose || levels(**affix).contains(span.start()));
            let candidates: Vec<_> = drawn.map(|affix| claim.candidate(*affix)).collect();
            self.budget.affixes = self.budget.affixes.checked_sub(affixes.len()).ok_or(GaveUp)?;
            let sets = furthest_affixes(&candidates, limits, claim.end, &mut self.budget.affixes).ok_or(GaveUp)?;
            options.push(AffixOptions::new(sets, span));
        }
        Ok(self.known.entry(key).or_insert(options.into()).clone())
    }

    fn search(
        &mut self,
        base: &'a BaseRecord,
        rarity: &'a RarityRecord,
        affixes: &AffixOptions,
    ) -> Result<Option<Witness<'a>>, GaveUp> {
        let (claim, record) = (self.claim, self.claim.catalog.record);
        let makers = stage(&base.maker_draw, |maker| record.makers[maker].changes.of(claim.stat));
        let parts = base.slots.iter().map(|slot| &self.slots[slot.part_draw as usize]);
        let levels = self.level_stage(&affixes.levels);
        let stages: Vec<_> = [&makers].into_iter().chain(parts).chain([&affixes.stage]).chain(&levels).collect();
        let scale = if record.stats[claim.stat].by_rarity { rarity.stat_scale } else { 1.0 };
        let start = StatChange::adding(base.changes.of(claim.stat).add * scale);

        let mut search = Search { end: claim.end, is_bad: &|raw| claim.is_bad(raw), budget: &mut self.budget.search };
        let (choices, raw) = match search.run(start, &stages) {
            Verdict::Safe => return Ok(None),
            Verdict::GaveUp => return Err(GaveUp),
            Verdict::Reaches(choices, raw) => (choices, raw),
        };
        let (parts, rest) = choices[1..].split_at(base.slots.len());
        let is_every_level = affixes.levels == (1..=record.max_level);
        Ok(Some(Witness {
            base,
            rarity,
            unique: None,
            maker: choices[0],
            parts: parts.into(),
            affixes: affixes.sets[rest[0]].clone(),
            level: rest.get(1).map(|level| *level as u32).or((!is_every_level).then_some(*affixes.levels.start())),
            value: claim.settled(raw),
        }))
    }

    /// The level factor is linear between its points, so its extremes are at those or at the ends of the span.
    fn level_stage(&self, span: &RangeInclusive<u32>) -> Option<Stage> {
        if !self.claim.scales_by_level() {
            return None;
        }
        let points = self.claim.catalog.record.level_scale.iter().filter(|point| span.contains(&point.level));
        let ends = [*span.start(), *span.end()].map(|level| (level, self.claim.level_factor(level)));
        let options = points.map(|point| (point.level, point.factor)).chain(ends);
        Some(Stage::new(options.map(|(level, factor)| (level as usize, StatChange::multiplying(factor)))))
    }
}

fn stage(draw: &[Weighted], change: impl Fn(usize) -> StatChange) -> Stage {
    Stage::new(draw.iter().map(|entry| (entry.value as usize, change(entry.value as usize))))
}

fn in_words(change: StatChange) -> String {
    let add = (change.add != 0.0).then(|| format!("adds {}", change.add));
    let multiply = (change.multiply != 1.0).then(|| format!("multiplies by {}", change.multiply));
    suggest::listed(add.into_iter().chain(multiply), "and")
}

/// Twelve significant digits, which hides the noise of floating point.
fn shown(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value) + 0.0
}
