use std::collections::BTreeMap;

use fwc_runtime::progression::{Experience, ExperienceSnapshot, XpCurve};
use fwc_tests::{allocations, bundle, bundle_from_json, diagnostics, get, samples};
use serde_json::json;

fn curve(fields: &str) -> XpCurve {
    get(&bundle(&format!(r#"(xp_curves: {{ "c": ({fields}) }})"#)), "c")
}

fn costs(fields: &str) -> Vec<u64> {
    let curve = curve(fields);
    (curve.start_level()..=curve.max_level()).map(|level| curve.cost(level)).collect()
}

#[test]
fn each_growth_follows_its_formula() {
    assert_eq!(costs("max_level: 3, growth: Flat(step: 7.2)"), [8, 8, 0]);
    assert_eq!(costs("max_level: 4, growth: Linear(step: 10, rate: 2.5), round: Floor"), [10, 12, 15, 0]);
    assert_eq!(costs("max_level: 4, growth: Linear(step: 10, rate: 2.5), round: Round"), [10, 13, 15, 0]);
    assert_eq!(costs("start_level: 5, max_level: 8, growth: Power(step: 3, rate: 2)"), [3, 12, 27, 0]);
    assert_eq!(costs("max_level: 3, growth: Table([4, 9, 1000])"), [4, 9, 0]);
    assert_eq!(costs("max_level: 4, growth: Totals([0, 10, 33, 80])"), [10, 23, 47, 0]);
    assert_eq!(costs("max_level: 3, growth: Flat(step: 0.1), round: Floor"), [1, 1, 0]);
}

#[test]
fn float_noise_is_not_rounded_up() {
    assert_eq!(costs("max_level: 4, growth: Geometric(step: 100, rate: 1.1)"), [100, 110, 121, 0]);
}

#[test]
fn totals_past_the_precision_of_floats_are_exact() {
    assert_eq!(curve("max_level: 2, growth: Totals([0, 18446744073709551615])").total(2), u64::MAX);
}

#[test]
fn a_grant_reports_each_level_and_stops_at_the_cap() {
    let curve = curve("max_level: 4, growth: Totals([0, 10, 33, 80])");
    let mut pet = Experience::new(&curve);
    let mut gained = [0..0, 0..0, 0..0, 0..0];
    let allocated = allocations::during(|| gained = [9, 30, u64::MAX, 1].map(|xp| pet.grant(xp)));
    assert_eq!((gained, allocated.calls), ([2..2, 2..4, 4..5, 5..5], 0));
    let at = |xp| (curve.progress(xp).level, curve.progress(xp).surplus, curve.progress(xp).cost);
    assert_eq!([at(0), at(39), at(500)], [(1, 0, 10), (3, 6, 47), (4, 0, 0)]);
    assert_eq!([curve.cost(0), curve.cost(u32::MAX)], [10, 0]);
}

#[test]
fn a_save_follows_a_renamed_and_retuned_curve() {
    let mut pet = Experience::new(&curve("max_level: 3, growth: Flat(step: 10)"));
    pet.grant(35);
    let mut save = serde_json::to_value(pet.snapshot()).unwrap();
    let rebuilt = bundle(r#"(xp_curves: { "pet": (was: ["c"], max_level: 9, growth: Flat(step: 10)) })"#);
    let restore =
        |save: &serde_json::Value| Experience::restore(&rebuilt, &serde_json::from_value(save.clone()).unwrap());
    assert_eq!(restore(&save).unwrap().level(), 4);
    save["version"] = 99.into();
    assert!(serde_json::from_value::<ExperienceSnapshot>(save).unwrap_err().to_string().contains("version 99"));
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (xp_curves: {
            "backwards": (start_level: 9, max_level: 5, growth: Flat(step: 1)),
            "huge": (max_level: 99, growth: Geometric(step: 100, rate: 3)),
            "vast": (max_level: 4000000000, growth: Flat(step: 1)),
            "short": (max_level: 5, growth: Table([10, 20])),
            "fraction": (max_level: 3, growth: Table([10.5, 0])),
            "costs": (max_level: 4, growth: Totals([10, 20, 20, 30])),
        })"#
    ));
}

#[test]
#[ignore = "needs FWC_SAMPLES"]
fn a_real_game_s_curves_come_back_exactly() {
    let folder = samples("pokeapi");
    let mut totals: BTreeMap<String, BTreeMap<u32, u64>> = BTreeMap::new();
    for row in csv::Reader::from_path(folder.join("experience.csv")).unwrap().deserialize() {
        let (curve, level, total) = row.unwrap();
        totals.entry(curve).or_default().insert(level, total);
    }
    let definition = |levels: &BTreeMap<u32, u64>| json!({ "max_level": levels.len(), "growth": { "Totals": levels.values().collect::<Vec<_>>() } });
    let bundle = bundle_from_json(
        &json!({ "xp_curves": totals.iter().map(|(id, levels)| (id, definition(levels))).collect::<BTreeMap<_, _>>() }),
    );
    assert_eq!(totals.values().map(BTreeMap::len).collect::<Vec<_>>(), [100; 6]);
    for (id, levels) in &totals {
        let curve: XpCurve = get(&bundle, id);
        for (level, total) in levels {
            assert_eq!((curve.total(*level), curve.progress(*total).level), (*total, *level));
        }
    }
}
