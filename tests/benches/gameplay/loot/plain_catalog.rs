//! The baseline of `gear_roll`: this one catalog's roll as a game would write it by hand.
//!
//! Its members are indices into vectors, its weights are summed as it loads, and its stats and slots are arrays of a
//! fixed size. A roll allocates nothing.

use fwc_runtime::Rng;
use serde_json::Value;

use super::gear_roll::{POOLS, SLOTS, STATS};

const MAX_AFFIXES: usize = 5;

type Stats = [f64; STATS.len()];

pub struct PlainCatalog {
    level_scale: Vec<(f64, f64)>,
    stats: [Stat; STATS.len()],
    bases: Vec<Stats>,
    parts: Vec<Modifiers>,
    affixes: Vec<Affix>,
    makers: Vec<Maker>,
    rarities: Vec<Rarity>,
    maker_draw: Draw,
    rarity_draw: Draw,
    part_draws: [Draw; SLOTS.len()],
}

struct Stat {
    by_level: bool,
    by_rarity: bool,
    grid: f64,
    min: f64,
    max: f64,
}

struct Modifiers {
    adds: Stats,
    multipliers: Stats,
}

struct Affix {
    stat: usize,
    multiplies: bool,
    min: f64,
    max: f64,
}

struct Maker {
    modifiers: Modifiers,
    base_draw: Draw,
    /// By base, with the maker's favour worked in.
    affix_draws: Vec<Draw>,
}

struct Rarity {
    stat_scale: f64,
    min_affixes: u64,
    max_affixes: u64,
}

#[derive(Default)]
pub struct PlainItem {
    level: u32,
    maker: u16,
    base: u16,
    rarity: u16,
    parts: [u16; SLOTS.len()],
    pub affix_count: u8,
    affixes: [u16; MAX_AFFIXES],
    fractions: [f64; MAX_AFFIXES],
    pub stats: Stats,
}

impl PlainCatalog {
    pub fn roll(&self, level: u32, rng: &mut Rng) -> PlainItem {
        let mut item = PlainItem { level, maker: self.maker_draw.draw(rng), ..PlainItem::default() };
        let maker = &self.makers[usize::from(item.maker)];
        item.base = maker.base_draw.draw(rng);
        item.rarity = self.rarity_draw.draw(rng);
        let (base, rarity) = (&self.bases[usize::from(item.base)], &self.rarities[usize::from(item.rarity)]);

        let mut total = Modifiers { adds: *base, multipliers: [1.0; STATS.len()] };
        for (add, stat) in total.adds.iter_mut().zip(&self.stats) {
            *add *= if stat.by_rarity { rarity.stat_scale } else { 1.0 };
        }
        total.include(&maker.modifiers);
        for (part, draw) in item.parts.iter_mut().zip(&self.part_draws) {
            *part = draw.draw(rng);
            total.include(&self.parts[usize::from(*part)]);
        }

        let count = rarity.min_affixes + rng.below(rarity.max_affixes - rarity.min_affixes + 1);
        let affix_draw = &maker.affix_draws[usize::from(item.base)];
        let mut taken = 0u64;
        while u64::from(item.affix_count) < count {
            let position = affix_draw.draw(rng);
            if taken >> position & 1 == 1 {
                continue;
            }
            taken |= 1 << position;
            let (affix, fraction) = (&self.affixes[usize::from(position)], rng.unit());
            let value = affix.min + fraction * (affix.max - affix.min);
            if affix.multiplies {
                total.multipliers[affix.stat] *= value;
            } else {
                total.adds[affix.stat] += value;
            }
            item.affixes[usize::from(item.affix_count)] = position;
            item.fractions[usize::from(item.affix_count)] = fraction;
            item.affix_count += 1;
        }

        let level_factor = self.level_factor(item.level);
        for (index, stat) in self.stats.iter().enumerate() {
            let raw = total.adds[index] * total.multipliers[index] * if stat.by_level { level_factor } else { 1.0 };
            // No stat is negative, so a cast rounds it with no call to the maths library.
            item.stats[index] = ((raw * stat.grid + 0.5) as i64 as f64 / stat.grid).clamp(stat.min, stat.max);
        }
        item
    }

    fn level_factor(&self, level: u32) -> f64 {
        let points = &self.level_scale;
        let level = f64::from(level).clamp(points[0].0, points[points.len() - 1].0);
        let [from, to] = points.array_windows().find(|[_, to]| level <= to.0).unwrap();
        from.1 + (to.1 - from.1) * (level - from.0) / (to.0 - from.0)
    }

    /// Reads the catalog as it is authored.
    pub fn new(catalog: &Value) -> Self {
        let affixes =
            Vec::from_iter(POOLS.iter().flat_map(|pool| members(&catalog["pools"][pool]).map(move |it| (pool, it))));
        let affix_draw = |maker: &Value, base: &Value| {
            let drawn = affixes.iter().enumerate().filter(|(_, (pool, _))| lists(&base["pools"], pool));
            let favor =
                |pool| if lists(&maker["favored_pools"], pool) { number(&maker["favored_weight"]) } else { 1.0 };
            Draw::new(drawn.map(|(index, (pool, affix))| (index, number(&affix["weight"]) * favor(pool))))
        };
        let bases = catalog["bases"].as_object().unwrap();
        let maker = |maker: &Value| Maker {
            modifiers: Modifiers::new(&maker["modifiers"]),
            base_draw: Draw::among(&catalog["bases"], |id, _| lists(&maker["bases"], id)),
            affix_draws: bases.values().map(|base| affix_draw(maker, base)).collect(),
        };
        let rarity = |rarity: &Value| Rarity {
            stat_scale: number(&rarity["stat_scale"]),
            min_affixes: number(&rarity["affixes"]["min"]) as u64,
            max_affixes: number(&rarity["affixes"]["max"]) as u64,
        };
        let points = catalog["level_scale"].as_array().unwrap().iter();
        Self {
            level_scale: points.map(|point| (number(&point["level"]), number(&point["factor"]))).collect(),
            stats: STATS.map(|id| Stat::new(&catalog["stats"][id])),
            bases: bases.values().map(|base| STATS.map(|id| number(&base["stats"][id]))).collect(),
            parts: members(&catalog["parts"]).map(|part| Modifiers::new(&part["modifiers"])).collect(),
            affixes: affixes.iter().map(|(_, affix)| Affix::new(affix)).collect(),
            makers: members(&catalog["makers"]).map(maker).collect(),
            rarities: members(&catalog["rarities"]).map(rarity).collect(),
            maker_draw: Draw::among(&catalog["makers"], |_, _| true),
            rarity_draw: Draw::among(&catalog["rarities"], |_, _| true),
            part_draws: SLOTS.map(|slot| Draw::among(&catalog["parts"], |_, part| part["category"] == slot)),
        }
    }
}

/// The running totals of some weights, and the index that each stands for.
struct Draw {
    ends: Vec<u32>,
    indices: Vec<u16>,
}

impl Draw {
    /// The weights are whole.
    fn new(entries: impl Iterator<Item = (usize, f64)>) -> Self {
        let mut total = 0;
        let (indices, ends) = entries
            .map(|(index, weight)| {
                total += weight as u32;
                (index as u16, total)
            })
            .unzip();
        Self { ends, indices }
    }

    fn among(members: &Value, is_drawn: impl Fn(&str, &Value) -> bool) -> Self {
        let drawn = members.as_object().unwrap().iter().enumerate().filter(|(_, (id, member))| is_drawn(id, member));
        Self::new(drawn.map(|(index, (_, member))| (index, number(&member["weight"]))))
    }

    /// The search has no branch that depends on the draw.
    #[inline]
    fn draw(&self, rng: &mut Rng) -> u16 {
        let point = rng.below(self.ends[self.ends.len() - 1].into()) as u32;
        self.indices[self.ends.partition_point(|end| *end <= point)]
    }
}

impl Stat {
    fn new(stat: &Value) -> Self {
        let scales = stat["scales"].as_str().unwrap();
        Self {
            by_level: scales.contains("Level"),
            by_rarity: scales.contains("Rarity"),
            grid: 10f64.powf(number(&stat["decimals"])),
            min: number(&stat["min"]),
            max: number(&stat["max"]),
        }
    }
}

impl Modifiers {
    fn new(modifiers: &Value) -> Self {
        let read = |field: &str, absent: f64| STATS.map(|id| modifiers[id][field].as_f64().unwrap_or(absent));
        Self { adds: read("add", 0.0), multipliers: read("multiply", 1.0) }
    }

    #[inline]
    fn include(&mut self, other: &Self) {
        for index in 0..STATS.len() {
            self.adds[index] += other.adds[index];
            self.multipliers[index] *= other.multipliers[index];
        }
    }
}

impl Affix {
    fn new(affix: &Value) -> Self {
        let (operation, range) = affix["roll"].as_object().unwrap().iter().next().unwrap();
        Self {
            stat: STATS.iter().position(|id| affix["stat"] == *id).unwrap(),
            multiplies: operation == "Multiply",
            min: number(&range["min"]),
            max: number(&range["max"]),
        }
    }
}

fn members(map: &Value) -> impl Iterator<Item = &Value> {
    map.as_object().unwrap().values()
}

fn lists(list: &Value, id: &str) -> bool {
    list.as_array().unwrap().iter().any(|listed| listed == id)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
