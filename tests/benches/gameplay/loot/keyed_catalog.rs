//! The baseline of `gear_roll`: a catalog as serde loads it, rolled with no compiled tables.
//!
//! It has a fast hasher, reuses its scratch space and formats no name. Like a `Gear`, the item that it
//! makes borrows nothing, so that a game can keep it.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashMapExt};
use fwc_runtime::Rng;
use fwc_schemas::IndexMap;
use fwc_schemas::combat::ModifierDef;
use fwc_schemas::loot::{AffixCount, AffixRoll, LevelPoint, StatScaling};
use serde::Deserialize;

/// In declared order, as seeded rolls need.
type Map<T> = IndexMap<String, T, RandomState>;

#[derive(Deserialize)]
pub struct KeyedCatalog {
    level_scale: Vec<LevelPoint>,
    stats: Map<Stat>,
    bases: Map<Base>,
    parts: Map<Part>,
    pools: Map<Map<Affix>>,
    makers: Map<Maker>,
    rarities: Map<Rarity>,
}

#[derive(Deserialize)]
struct Stat {
    scales: StatScaling,
    decimals: usize,
    min: f64,
    max: f64,
}

#[derive(Deserialize)]
struct Base {
    weight: f64,
    stats: Map<f64>,
    slots: Map<Vec<String>>,
    pools: Vec<String>,
}

#[derive(Deserialize)]
struct Part {
    category: String,
    weight: f64,
    modifiers: Map<ModifierDef>,
}

#[derive(Deserialize)]
struct Affix {
    stat: String,
    weight: f64,
    roll: AffixRoll,
}

#[derive(Deserialize)]
struct Maker {
    weight: f64,
    bases: Vec<String>,
    modifiers: Map<ModifierDef>,
    favored_pools: Vec<String>,
    favored_weight: f64,
}

#[derive(Deserialize)]
struct Rarity {
    weight: f64,
    stat_scale: f64,
    affixes: AffixCount,
}

pub struct KeyedItem {
    /// The maker, the base and the rarity.
    _ids: [String; 3],
    _parts: Vec<String>,
    pub affixes: Vec<(String, f64)>,
    pub stats: HashMap<String, f64>,
}

/// An id, what it names, and its weight.
type Choice<'a, T> = (&'a String, &'a T, f64);

pub struct Roller<'a> {
    catalog: &'a KeyedCatalog,
    bases: Vec<Choice<'a, Base>>,
    parts: Vec<Choice<'a, Part>>,
    affixes: Vec<Choice<'a, Affix>>,
    /// Each stat's additions and multipliers so far.
    totals: HashMap<&'a str, (f64, f64)>,
}

impl<'a> Roller<'a> {
    pub fn new(catalog: &'a KeyedCatalog) -> Self {
        Self { catalog, bases: Vec::new(), parts: Vec::new(), affixes: Vec::new(), totals: HashMap::new() }
    }

    pub fn roll(&mut self, level: u32, rng: &mut Rng) -> KeyedItem {
        let catalog = self.catalog;
        let (maker_id, maker) = pick_from(&catalog.makers, |maker| maker.weight, rng);
        self.bases.clear();
        self.bases.extend(maker.bases.iter().map(|id| (id, &catalog.bases[id])).map(|(id, it)| (id, it, it.weight)));
        let (base_id, base, _) = take(&mut self.bases, rng);
        let (rarity_id, rarity) = pick_from(&catalog.rarities, |rarity| rarity.weight, rng);

        for (stat, value) in &base.stats {
            let by_rarity = matches!(catalog.stats[stat].scales, StatScaling::Rarity | StatScaling::LevelAndRarity);
            self.change(stat, value * if by_rarity { rarity.stat_scale } else { 1.0 }, 1.0);
        }
        self.modify(&maker.modifiers);
        let parts = base.slots.values().map(|accepts| self.roll_part(accepts, rng)).collect();
        let affixes = self.roll_affixes(maker, base, rarity.affixes, rng);

        let level_factor = level_factor(&catalog.level_scale, level);
        let stats = self.totals.drain().map(|(id, (add, multiply))| {
            let stat = &catalog.stats[id];
            let by_level = matches!(stat.scales, StatScaling::Level | StatScaling::LevelAndRarity);
            let raw = add * multiply * if by_level { level_factor } else { 1.0 };
            let grid = [1.0, 10.0, 100.0, 1000.0][stat.decimals];
            (id.into(), ((raw * grid).round() / grid).clamp(stat.min, stat.max))
        });
        let ids = [maker_id, base_id, rarity_id].map(String::clone);
        KeyedItem { _ids: ids, _parts: parts, affixes, stats: stats.collect() }
    }

    fn roll_part(&mut self, accepts: &[String], rng: &mut Rng) -> String {
        let fitting = self.catalog.parts.iter().filter(|(_, part)| accepts.contains(&part.category));
        self.parts.clear();
        self.parts.extend(fitting.map(|(id, part)| (id, part, part.weight)));
        let (id, part, _) = take(&mut self.parts, rng);
        self.modify(&part.modifiers);
        id.clone()
    }

    fn roll_affixes(&mut self, maker: &Maker, base: &Base, count: AffixCount, rng: &mut Rng) -> Vec<(String, f64)> {
        let count = count.min + rng.below(u64::from(count.max - count.min) + 1) as u32;
        self.affixes.clear();
        for pool in base.pools.iter().filter(|_| count > 0) {
            let favor = if maker.favored_pools.contains(pool) { maker.favored_weight } else { 1.0 };
            self.affixes.extend(self.catalog.pools[pool].iter().map(|(id, affix)| (id, affix, affix.weight * favor)));
        }
        let roll = |_| {
            let (id, affix, _) = take(&mut self.affixes, rng);
            let fraction = rng.unit();
            match affix.roll {
                AffixRoll::Add { min, max, .. } => self.change(&affix.stat, min.0 + fraction * (max.0 - min.0), 1.0),
                AffixRoll::Multiply { min, max, .. } => {
                    self.change(&affix.stat, 0.0, min.0 + fraction * (max.0 - min.0))
                }
                AffixRoll::MultiplyWearer { .. } => unreachable!("the benchmark has none"),
            }
            (id.clone(), fraction)
        };
        (0..count).map(roll).collect()
    }

    fn modify(&mut self, modifiers: &'a Map<ModifierDef>) {
        modifiers.iter().for_each(|(stat, modifier)| self.change(stat, modifier.add.0, modifier.multiply.0));
    }

    fn change(&mut self, stat: &'a str, add: f64, multiply: f64) {
        let total = self.totals.entry(stat).or_insert((0.0, 1.0));
        *total = (total.0 + add, total.1 * multiply);
    }
}

fn pick(weights: impl ExactSizeIterator<Item = f64> + Clone, rng: &mut Rng) -> usize {
    let (last, mut rest) = (weights.len() - 1, rng.unit() * weights.clone().sum::<f64>());
    let is_reached = |weight| {
        rest -= weight;
        rest < 0.0
    };
    weights.into_iter().position(is_reached).unwrap_or(last)
}

fn pick_from<'a, T>(map: &'a Map<T>, weight: impl Fn(&T) -> f64 + Clone, rng: &mut Rng) -> (&'a String, &'a T) {
    map.get_index(pick(map.values().map(weight), rng)).unwrap()
}

fn take<'a, T>(choices: &mut Vec<Choice<'a, T>>, rng: &mut Rng) -> Choice<'a, T> {
    choices.swap_remove(pick(choices.iter().map(|choice| choice.2), rng))
}

fn level_factor(points: &[LevelPoint], level: u32) -> f64 {
    let level = level.clamp(points[0].level, points[points.len() - 1].level);
    let [from, to] = points.array_windows().find(|[_, to]| level <= to.level).unwrap();
    from.factor.0 + (to.factor.0 - from.factor.0) * f64::from(level - from.level) / f64::from(to.level - from.level)
}
