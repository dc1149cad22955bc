//! Rolls, ranges and the proof under groups, limits, levels and uniques, against every order of drawing in small
//! random catalogs.

use std::collections::BTreeMap;

use fwc_compiler::Build;
use fwc_runtime::Rng;
use fwc_runtime::loot::{Gear, GearCatalog};
use fwc_tests::{built, codes, compile_files, get, rendered};
use serde_json::{Value, json};

use super::{ARMS, assert_share, pick};

const CASES: usize = 200;
/// The level factor at levels 1 to 3. All numbers here are small binary fractions, so that no result is rounded.
const FACTORS: [f64; 3] = [1.0, 1.25, 1.5];

struct Affix {
    /// An addition and a multiplier on spread, at each end of its range.
    ends: [(f64, f64); 2],
    weight: f64,
    group: Option<&'static str>,
    words: [bool; 2],
    levels: (u32, u32),
}

struct Case {
    start: f64,
    count: (usize, usize),
    limits: [usize; 2],
    affixes: Vec<Affix>,
    unique: Vec<Affix>,
}

impl Affix {
    fn random(rng: &mut Rng) -> Self {
        let (add, multiply) = (pick(rng, &[-14.0, -6.0, -3.0, 3.0, 8.0, 12.0]), pick(rng, &[0.25, 0.5, 1.25, 1.5]));
        let adds = [(add, 1.0), (add + 2.0, 1.0)];
        Self {
            ends: pick(rng, &[adds, adds, [(0.0, multiply), (0.0, multiply + 0.25)], [(0.0, 1.0); 2]]),
            weight: pick(rng, &[1.0, 4.0]),
            group: pick(rng, &[None, None, Some("x"), Some("x"), Some("y")]),
            words: pick(
                rng,
                &[[true, false], [true, false], [false, true], [false, true], [true, true], [false, false]],
            ),
            levels: pick(rng, &[(1, 3), (1, 3), (1, 3), (1, 1), (2, 3), (3, 3), (1, 2)]),
        }
    }

    /// Each also adds to luck, so that some have two stats.
    fn effect(&self) -> Value {
        let mut stats = json!({ "luck": { "Add": { "min": 1, "max": 2 } } });
        let [low, high] = self.ends;
        if low.0 != high.0 {
            stats["spread"] = json!({ "Add": { "min": low.0, "max": high.0 } });
        } else if low.1 != high.1 {
            stats["spread"] = json!({ "Multiply": { "min": low.1, "max": high.1 } });
        }
        json!({ "stats": stats })
    }
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let fewest = rng.below(4) as usize;
        Self {
            start: pick(rng, &[10.0, 18.0, 30.0, 40.0]),
            count: (fewest, fewest + rng.below(3) as usize),
            limits: [(); 2].map(|()| pick(rng, &[0, 1, 1, 2, 8])),
            affixes: (0..6).map(|_| Affix::random(rng)).collect(),
            unique: (0..rng.below(3)).map(|_| Affix::random(rng)).collect(),
        }
    }

    fn catalog(&self, is_weapon: bool) -> Value {
        let pooled = self.affixes.iter().enumerate().map(|(index, affix)| {
            let [prefix, suffix] = affix.words.map(|has| if has { "Word" } else { "" });
            let definition = json!({
                "stats": affix.effect()["stats"], "weight": affix.weight, "group": affix.group, "prefix": prefix, "suffix": suffix,
                "min_level": affix.levels.0, "max_level": affix.levels.1,
            });
            (index.to_string(), definition)
        });
        let own: serde_json::Map<_, _> =
            self.unique.iter().enumerate().map(|(index, it)| (index.to_string(), it.effect())).collect();
        json!({
            "max_level": 3,
            "level_scale": [{ "level": 1, "factor": FACTORS[0] }, { "level": 3, "factor": FACTORS[2] }],
            "stats": { "spread": { "scales": "Level", "weapon": "Spread" }, "luck": { "scales": "Fixed" } },
            "bases": { "gun": { "weapon": is_weapon.then_some("rifle"), "stats": { "spread": self.start }, "pools": ["all"] } },
            "rarities": {
                "rare": {
                    "weight": 1, "affixes": { "min": self.count.0, "max": self.count.1 },
                    "max_prefixes": self.limits[0], "max_suffixes": self.limits[1],
                },
                "unique": { "weight": 1 },
            },
            "pools": { "all": Value::from_iter(pooled) },
            "uniques": { "one": { "base": "gun", "rarity": "unique", "affixes": own } },
        })
    }

    /// The chance of each set of affixes, as a bit mask.
    fn sets(&self, level: u32) -> BTreeMap<u32, f64> {
        let mut sets = BTreeMap::new();
        let counts = self.count.0..=self.count.1;
        let mut unread: Vec<_> = counts.clone().map(|left| (0u32, left, 1.0 / counts.clone().count() as f64)).collect();
        while let Some((set, left, chance)) = unread.pop() {
            let held = || self.affixes.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, it)| it);
            let is_open = |(index, affix): &(usize, &Affix)| {
                set >> index & 1 == 0
                    && (affix.levels.0..=affix.levels.1).contains(&level)
                    && (affix.group.is_none() || held().all(|held| held.group != affix.group))
                    && (0..2).all(|side| {
                        !affix.words[side] || held().filter(|it| it.words[side]).count() < self.limits[side]
                    })
            };
            let open: Vec<_> = self.affixes.iter().enumerate().filter(is_open).collect();
            if left == 0 || open.is_empty() {
                *sets.entry(set).or_default() += chance;
                continue;
            }
            let total: f64 = open.iter().map(|(_, affix)| affix.weight).sum();
            unread
                .extend(open.iter().map(|(index, affix)| (set | 1 << index, left - 1, chance * affix.weight / total)));
        }
        sets
    }

    /// The spread of every roll at one level, with each affix at both its ends.
    fn spreads(&self, level: u32, is_unique: bool) -> Vec<f64> {
        let of_set = |set: u32| {
            self.affixes.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|it| it.1).collect()
        };
        let sets: Vec<Vec<&Affix>> = if is_unique {
            vec![self.unique.iter().collect()]
        } else {
            self.sets(level).into_keys().map(of_set).collect()
        };
        let totals = sets.iter().flat_map(|set| {
            set.iter().fold(vec![(self.start, 1.0)], |totals, affix| {
                totals.iter().flat_map(|sum| affix.ends.map(|end| (sum.0 + end.0, sum.1 * end.1))).collect()
            })
        });
        totals.map(|(add, multiply)| add * multiply * FACTORS[level as usize - 1]).collect()
    }
}

fn compile_cases(is_weapon: bool) -> (Vec<Case>, Build) {
    let mut rng = Rng::from_seed(22);
    let cases: Vec<_> = (0..CASES).map(|_| Case::random(&mut rng)).collect();
    let file = |(index, case): (usize, &Case)| {
        let content = json!({ "gear_catalogs": { format!("c{index}"): case.catalog(is_weapon) } });
        (format!("content/{index}.json"), content.to_string())
    };
    let mut files: Vec<_> = cases.iter().enumerate().map(file).collect();
    files.push(("content/arms.ron".into(), ARMS.into()));
    files.push(("content/fwc.ron".into(), r#"(allow: ["never-drops"])"#.into()));
    (cases, compile_files(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>()))
}

#[test]
fn a_catalog_is_refused_exactly_when_some_roll_is_invalid_and_the_roll_named_is_real() {
    let (cases, build) = compile_cases(true);
    assert!(codes(&build).iter().all(|code| *code == "invalid-roll"), "{}", rendered(&build));
    let reports: Vec<_> = build.diagnostics().iter().map(ToString::to_string).collect();
    let mut refused = 0;
    for (index, case) in cases.iter().enumerate() {
        let spreads: Vec<_> =
            (1..=3).flat_map(|level| [false, true].map(|it| case.spreads(level, it))).flatten().collect();
        for (limit, is_bad) in
            [("at least 0", spreads.iter().any(|it| *it < 0.0)), ("at most 90", spreads.iter().any(|it| *it > 90.0))]
        {
            let place = format!("content/{index}.json");
            let report = reports.iter().find(|report| report.contains(&place) && report.contains(limit));
            assert_eq!(report.is_some(), is_bad, "{limit}: {}", case.catalog(true));
            if let Some(report) = report {
                let named: f64 = report.split_once("= ").unwrap().1.split_once(',').unwrap().0.parse().unwrap();
                assert!(spreads.iter().any(|spread| (spread - named).abs() < 1e-9), "{report}");
                refused += 1;
            }
        }
    }
    assert!((30..CASES).contains(&refused), "{refused}");
}

#[test]
fn a_stat_s_range_is_that_of_its_rolls() {
    let (cases, build) = compile_cases(false);
    let bundle = built(&build);
    for (index, case) in cases.iter().enumerate() {
        let catalog: GearCatalog = get(&bundle, &format!("c{index}"));
        for (level, rarity) in (1..=3).flat_map(|level| [(level, "rare"), (level, "unique")]) {
            let spreads = case.spreads(level, rarity == "unique").into_iter();
            let range = spreads.clone().fold(f64::MAX, f64::min)..=spreads.fold(f64::MIN, f64::max);
            let found = catalog.pin().rarity(rarity).unwrap().stat_ranges(level).pop();
            assert_eq!(
                found,
                Some((bundle.find("spread").unwrap(), range)),
                "level {level} of {}",
                case.catalog(false)
            );
        }
    }
}

#[test]
fn rolls_give_each_set_of_affixes_its_chance_and_pass_the_check() {
    const ROLLS: usize = 1500;
    let (cases, build) = compile_cases(false);
    let (bundle, mut rng) = (built(&build), Rng::from_seed(1));
    for (index, case) in cases.iter().enumerate().take(40) {
        let rares = get::<GearCatalog>(&bundle, &format!("c{index}")).pin().rarity("rare").unwrap();
        let (level, mut tally) = (pick(&mut rng, &[1, 2, 3]), BTreeMap::<u32, usize>::new());
        for roll in 0..ROLLS {
            let gear = rares.roll(level, &mut rng);
            *tally.entry(gear.affix_ids().map(|id| 1 << id.parse::<u32>().unwrap()).sum()).or_default() += 1;
            assert!(roll > 30 || Gear::check(&bundle, &gear.snapshot()).is_empty());
        }
        let chances = case.sets(level);
        assert!(tally.keys().all(|set| chances.contains_key(set)), "{}", case.catalog(false));
        // Too few hits are not normally distributed.
        for (set, chance) in chances.into_iter().filter(|(_, chance)| *chance > 0.02) {
            assert_share(tally[&set], ROLLS, chance.min(1.0));
        }
    }
}
