//! The proof, and the ranges of stats, against every roll of small random catalogs.

use fwc_runtime::Rng;
use fwc_runtime::loot::GearCatalog;
use fwc_tests::{built, codes, compile_files, get, rendered};
use serde_json::{Value, json};

use super::{ARMS, pick};

/// An addition and a multiplier. All are small binary fractions, so that no result is rounded.
type Change = (f64, f64);

struct Affix {
    is_on_spread: bool,
    ends: [Change; 2],
}

struct Case {
    start: f64,
    factor: f64,
    rarities: Vec<(f64, u32, u32)>,
    makers: Vec<Change>,
    slots: Vec<Vec<Change>>,
    affixes: Vec<Affix>,
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let add = |rng: &mut Rng| pick(rng, &[-9.0, -4.0, -1.0, 0.0, 0.0, 2.0, 6.0]);
        let multiply = |rng: &mut Rng| pick(rng, &[0.25, 0.5, 1.0, 1.0, 1.25, 2.0]);
        let changes = |rng: &mut Rng| (0..=rng.below(2)).map(|_| (add(rng), multiply(rng))).collect();
        let affix = |rng: &mut Rng| {
            let (add, multiply) = (add(rng), multiply(rng));
            let ends = pick(rng, &[[(add, 1.0), (add + 2.0, 1.0)], [(0.0, multiply), (0.0, multiply + 0.25)]]);
            Affix { is_on_spread: rng.below(4) > 0, ends }
        };
        let rarity = |rng: &mut Rng| {
            let fewest = rng.below(4) as u32;
            (pick(rng, &[0.5, 1.0, 1.5]), fewest, fewest + rng.below(2) as u32)
        };
        Self {
            start: pick(rng, &[8.0, 14.0, 22.0, 30.0]),
            factor: pick(rng, &[0.5, 1.0, 1.5]),
            rarities: (0..2).map(|_| rarity(rng)).collect(),
            makers: changes(rng),
            slots: (0..2).map(|_| changes(rng)).collect(),
            affixes: (0..4).map(|_| affix(rng)).collect(),
        }
    }

    fn catalog(&self, is_weapon: bool) -> Value {
        fn named<T>(prefix: &str, members: &[T], member: impl Fn(&T) -> Value) -> Vec<(String, Value)> {
            members.iter().enumerate().map(|(index, it)| (format!("{prefix}{index}"), member(it))).collect()
        }
        let modifiers = |change: &Change| json!({ "spread": { "add": change.0, "multiply": change.1 } });
        let parts = ["s0", "s1"].into_iter().zip(&self.slots).flat_map(|(slot, parts)| {
            named(slot, parts, |part| json!({ "category": slot, "modifiers": modifiers(part) }))
        });
        let affixes = named("a", &self.affixes, |&Affix { is_on_spread, ends: [low, high] }| {
            let roll = if low.1 == high.1 {
                json!({ "Add": { "min": low.0, "max": high.0 } })
            } else {
                json!({ "Multiply": { "min": low.1, "max": high.1 } })
            };
            json!({ "stat": if is_on_spread { "spread" } else { "luck" }, "roll": roll })
        });
        let rarities = named(
            "r",
            &self.rarities,
            |(scale, min, max)| json!({ "weight": 1, "stat_scale": scale, "affixes": { "min": min, "max": max } }),
        );
        let mut base = json!({ "stats": { "spread": self.start, "luck": 1 }, "slots": { "s0": ["s0"], "s1": ["s1"] }, "pools": ["all"] });
        if is_weapon {
            base["weapon"] = "rifle".into();
        }
        json!({
            "level_scale": [{ "level": 1, "factor": 1 }, { "level": 9, "factor": self.factor }],
            "stats": { "spread": { "scales": "LevelAndRarity", "weapon": "Spread" }, "luck": { "scales": "Fixed" } },
            "bases": { "gun": base },
            "rarities": Value::from_iter(rarities),
            "makers": Value::from_iter(named("m", &self.makers, |maker| json!({ "modifiers": modifiers(maker) }))),
            "parts": Value::from_iter(parts),
            "pools": { "all": Value::from_iter(affixes) },
        })
    }

    /// The least and most spread at level 1, from every choice with each affix at both its ends.
    fn extremes(&self) -> (f64, f64) {
        let mut values = Vec::new();
        for &(scale, fewest, most) in &self.rarities {
            for set in (0..16u32).filter(|set| (fewest..=most).contains(&set.count_ones())) {
                let drawn =
                    self.affixes.iter().enumerate().filter(|(index, it)| set >> index & 1 == 1 && it.is_on_spread);
                let stages =
                    self.slots.iter().chain([&self.makers]).map(Vec::as_slice).chain(drawn.map(|it| &it.1.ends[..]));
                let totals = stages.fold(vec![(self.start * scale, 1.0)], |totals, options| {
                    totals.iter().flat_map(|sum| options.iter().map(|it| (sum.0 + it.0, sum.1 * it.1))).collect()
                });
                values.extend(totals.iter().map(|(add, multiply)| add * multiply));
            }
        }
        values.iter().fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(*value), most.max(*value)))
    }
}

const CASES: usize = 150;

fn compile_cases(is_weapon: bool) -> (Vec<Case>, fwc_compiler::Build) {
    let mut rng = Rng::from_seed(21);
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
fn a_catalog_is_refused_exactly_when_some_roll_is_invalid() {
    let (cases, build) = compile_cases(true);
    assert!(codes(&build).iter().all(|code| *code == "invalid-roll"), "{}", rendered(&build));
    let reports: Vec<_> = build.diagnostics().iter().map(ToString::to_string).collect();
    let mut verdicts = [0; 4];
    for (index, case) in cases.iter().enumerate() {
        let (least, most) = case.extremes();
        let (least, most) = (least.min(least * case.factor), most.max(most * case.factor));
        let reported = |limit: &str| {
            let place = format!("content/{index}.json");
            let report = reports.iter().find(|report| report.contains(&place) && report.contains(limit))?;
            report.split_once("= ")?.1.split_once(',')?.0.parse::<f64>().ok()
        };
        let (low, high) = (reported("must be at least 0"), reported("must be at most 90"));
        assert_eq!((low.is_some(), high.is_some()), (least < 0.0, most > 90.0), "{}", case.catalog(true));
        assert!(low.is_none_or(|low| (least - 1e-9..0.0).contains(&low)), "{low:?} is not reached");
        assert!(high.is_none_or(|high| 90.0 < high && high <= most + 1e-9), "{high:?} is not reached");
        verdicts[usize::from(low.is_some()) + 2 * usize::from(high.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|count| *count >= 5), "{verdicts:?}");
}

#[test]
fn a_stat_s_range_is_that_of_its_rolls() {
    let (cases, build) = compile_cases(false);
    let (bundle, mut rng) = (built(&build), Rng::from_seed(1));
    let spread = bundle.find("spread").unwrap();
    for (index, case) in cases.iter().enumerate() {
        let (catalog, (least, most)): (GearCatalog, _) = (get(&bundle, &format!("c{index}")), case.extremes());
        let range = least * case.factor..=most * case.factor;
        assert!(catalog.pin().stat_ranges(9).contains(&(spread, range.clone())), "{range:?}: {}", case.catalog(false));
        assert!((0..20).all(|_| range.contains(&catalog.roll(9, &mut rng).stat(spread).unwrap())));
    }
}
