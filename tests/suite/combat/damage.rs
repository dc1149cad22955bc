//! Tables, zones, matrices, and the arena that holds the targets.

use std::collections::BTreeMap;

use fwc_runtime::combat::{Arena, Crit, DamageTable, HitZones, ResistanceMatrix, Verdict};
use fwc_runtime::{Error, Rng};
use fwc_tests::{bundle_from_json, get, samples};
use serde_json::{Value, json};

use super::{Fight, assert_near, game, patch};

#[test]
fn armour_follows_its_curve_up_to_the_cap_unless_bypassed() {
    let bundle = game(&[]);
    let table: DamageTable = get(&bundle, "pve");
    let net =
        |sort, armor| table.matchup(bundle.find(sort).unwrap(), bundle.find("flesh").unwrap(), armor).unwrap().net();
    for (armor, wanted) in
        [(-50.0, 1.0), (f64::NAN, 1.0), (100.0, 0.5), (300.0, 0.25), (1e6, 0.1), (f64::INFINITY, 0.1)]
    {
        assert_near(net("kinetic", armor), wanted);
        assert_eq!((net("fire", armor), net("mending", armor)), (1.5, 1.0));
    }
}

#[test]
fn a_table_inherits_cell_by_cell() {
    let bundle = game(&[r#"damage_tables: {
        "pvp": (extends: "pve", default_multiplier: 0.25, multipliers: { "fire": { "plate": 3 } }),
    }"#]);
    let cell = |sort, class| {
        let table: DamageTable = get(&bundle, "pvp");
        table.matchup(bundle.find(sort).unwrap(), bundle.find(class).unwrap(), 0.0).unwrap().multiplier
    };
    assert_eq!([cell("fire", "flesh"), cell("fire", "plate"), cell("kinetic", "plate")], [1.5, 3.0, 0.25]);
}

#[test]
#[ignore = "needs FWC_SAMPLES"]
fn a_real_game_s_type_chart_comes_back_exactly() {
    let folder = samples("pokeapi");
    let rows = |file| csv::Reader::from_path(folder.join(file)).unwrap().into_records().map(Result::unwrap);
    let names: BTreeMap<_, _> = rows("types.csv").map(|row| (row[0].to_owned(), row[1].to_owned())).collect();
    let cells: Vec<_> = rows("type_efficacy.csv")
        .map(|row| (&names[&row[0]], &names[&row[1]], row[2].parse::<f64>().unwrap() / 100.0))
        .collect();
    assert_eq!(cells.len(), 18 * 18);
    let mut multipliers = json!({});
    for (attack, defence, factor) in cells.iter().filter(|cell| cell.2 != 1.0) {
        multipliers[attack][defence] = json!(factor);
    }
    let declared: Value = names.values().map(|name| (name, json!({}))).collect();
    let bundle = bundle_from_json(&json!({
        "damage_types": declared, "resistance_classes": declared, "damage_tables": { "chart": { "multipliers": multipliers } },
    }));
    let table: DamageTable = get(&bundle, "chart");
    for (attack, defence, factor) in cells {
        let matchup = table.matchup(bundle.find(attack.as_str()).unwrap(), bundle.find(defence.as_str()).unwrap(), 0.0);
        assert_eq!(matchup.unwrap().net(), factor, "{attack} against {defence}");
    }
}

#[test]
fn a_table_too_large_to_spread_out_gives_the_same_hits() {
    let declared: Value = (0..300).map(|index| (format!("{index:03}"), json!({}))).collect();
    let bundle = bundle_from_json(&json!({
        "damage_types": declared, "resistance_classes": declared,
        "damage_tables": { "vast": { "multipliers": { "299": { "000": 2, "218": 3, "299": 4 }, "000": { "218": 5 } } } },
        "targets": { "000": { "resistance": "000" }, "218": { "resistance": "218" }, "299": { "resistance": "299" } },
    }));
    let mut arena = Arena::new(&get(&bundle, "vast"), 0);
    let cells =
        [("299", "000", 2.0), ("299", "218", 3.0), ("299", "299", 4.0), ("000", "218", 5.0), ("000", "299", 1.0)];
    for (sort, class, wanted) in cells {
        let target = arena.add(bundle.find(class).unwrap()).unwrap();
        let hit = fwc_runtime::combat::Hit::new(bundle.find(sort).unwrap(), 1.0);
        assert_eq!(arena.hit(target, &hit, &mut Rng::from_seed(0), |_| {}).unwrap().damage, wanted);
    }
}

#[test]
fn every_stage_of_a_hit_is_reported() {
    let mut fight = Fight::new(&[
        &patch("targets", "dummy", "armor: 300"),
        &patch("damage_tables", "pve", "default_multiplier: 0.5"),
    ]);
    let head = get::<HitZones>(&fight.bundle, "humanoid").zone("head").unwrap();
    let mut hit = fight.blow("kinetic", 40.0);
    (hit.zone, hit.source) = (Some(head), Some(9));
    let (plain, _) = fight.land(&hit);
    assert_eq!((plain.target, plain.source, plain.base, plain.armor), (fight.target, Some(9), 40.0, 300.0));
    assert_eq!((plain.zone.zone, plain.zone.multiplier, plain.zone.crit), (Some(head), 2.0, false));
    assert_eq!((plain.matchup.multiplier, plain.matchup.mitigation), (0.5, 0.75));
    assert_eq!((plain.amount, plain.damage, plain.health, plain.killed), (10.0, 10.0, 990.0, false));
    hit.crit = Crit::Always;
    assert_eq!(fight.land(&hit).0.damage, 15.0, "x3 instead of x2, and not on top of it");
}

#[test]
fn a_crit_is_one_draw_against_the_sum_of_both_chances() {
    let bundle = game(&[r#"hit_zones: { "lucky": (default_zone: "body", crit_chance: 0.1, zones: {
        "body": (crit_chance: 0.2), "shield": (crit_chance: -1), "eye": (crit_chance: 1),
    }) }"#]);
    let zones: HitZones = get(&bundle, "lucky");
    let (mut rng, mut twin) = (Rng::from_seed(1), Rng::from_seed(1));
    let unknown = get::<HitZones>(&bundle, "humanoid").zone("head").ok();
    for named in [None, unknown].repeat(200) {
        let hit = zones.resolve(named, Crit::Rolled, &mut rng);
        let crit = twin.unit() < 0.3;
        assert_eq!((hit.crit, hit.multiplier), (crit, if crit { 2.0 } else { 1.0 }));
        assert_eq!((hit.zone, hit.fallback), (Some(zones.default_zone()), named.is_some()));
    }
    assert!(!zones.resolve(zones.zone("shield").ok(), Crit::Rolled, &mut rng).crit);
    assert!(!zones.resolve(zones.zone("eye").ok(), Crit::Never, &mut rng).crit);
    assert_eq!(rng, twin, "nothing is drawn at no chance, or when the caller decides");
    assert!(zones.resolve(zones.zone("eye").ok(), Crit::Rolled, &mut rng).crit);
    assert_eq!(zones.zone("tail").unwrap_err().to_string(), r#"no hit zone is named "tail""#);
}

#[test]
fn a_target_without_zones_takes_every_hit_alike() {
    let mut fight = Fight::with_target("hit_zones: None");
    let mut hit = fight.blow("kinetic", 10.0);
    (hit.zone, hit.crit) = (get::<HitZones>(&fight.bundle, "humanoid").zone("head").ok(), Crit::Always);
    let (report, _) = fight.land(&hit);
    assert_eq!((report.damage, report.zone.zone, report.zone.fallback, report.zone.crit), (10.0, None, true, false));
}

#[test]
fn healing_passes_armour_and_the_cap_and_raises_no_dead() {
    let mut fight = Fight::with_target(r#"resistance: "plate", armor: 900, interceptors: (damage_cap: 1)"#);
    fight.arena.set_health(fight.target, 900.0).unwrap();
    let report = fight.hit("mending", 120.0);
    assert_eq!((report.damage, report.healed, report.health, report.capped), (0.0, 60.0, 960.0, false));
    assert_eq!(fight.hit("mending", 120.0).healed, 40.0);
    fight.arena.set_health(fight.target, -5.0).unwrap();
    assert_eq!((fight.hit("mending", 120.0).healed, fight.health()), (0.0, 0.0));
}

#[test]
fn ten_tenths_kill_and_only_once() {
    let mut fight = Fight::with_target("health: 1");
    let killed: Vec<_> = (1..=12).filter(|_| fight.hit("kinetic", 0.1).killed).collect();
    assert_eq!((killed, fight.health()), (vec![10], 0.0));
}

#[test]
fn the_game_can_replace_health_and_armour() {
    let mut fight = Fight::new(&[]);
    fight.hit("kinetic", 250.0);
    fight.arena.set_max_health(fight.target, 200.0).unwrap();
    fight.arena.set_armor(fight.target, 125.0).unwrap();
    fight.apply("shred");
    assert_eq!((fight.arena.max_health(fight.target), fight.arena.armor(fight.target)), (Some(200.0), Some(100.0)));
    assert_eq!(fight.hit("kinetic", 100.0).health, 100.0);
}

#[test]
fn a_removed_target_is_gone_even_when_its_place_is_taken() {
    let mut fight = Fight::new(&[]);
    fight.apply("burn");
    assert!(fight.arena.remove(fight.target) && !fight.arena.remove(fight.target));
    let knight = fight.arena.add(fight.bundle.find("knight").unwrap()).unwrap();
    assert_eq!((knight.index(), fight.arena.health(fight.target)), (fight.target.index(), None));
    assert_eq!((fight.arena.targets().collect::<Vec<_>>(), fight.wait(9.0)), (vec![knight], vec![]));
    let hit = fight.blow("kinetic", 1.0);
    let error = fight.arena.hit(fight.target, &hit, &mut fight.rng, |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "invalid argument: the target is not in the arena");
}

#[test]
fn a_bad_hit_changes_nothing() {
    let mut fight = Fight::new(&[&patch("hit_zones", "humanoid", "crit_chance: 0.5")]);
    let (other, before) = (Fight::new(&[]), (fight.arena.snapshot(), fight.rng.clone()));
    let mut overdose = fight.dose("burn");
    overdose.duration_scale = f64::NAN;
    let doses = [[fight.dose("burn"), overdose], [fight.dose("burn"), other.dose("burn")]];
    let mut hits: Vec<_> = [-1.0, f64::NAN, f64::INFINITY].map(|base| fight.blow("kinetic", base)).into();
    hits.push(other.blow("kinetic", 1.0));
    hits.extend(doses.iter().map(|doses| {
        let mut hit = fight.blow("kinetic", 1.0);
        hit.statuses = doses;
        hit
    }));
    for hit in hits {
        let result = fight.arena.hit(fight.target, &hit, &mut fight.rng, |_| {});
        assert!(matches!(result, Err(Error::InvalidArgument { .. } | Error::ForeignHandle { .. })), "{hit:?}");
    }
    assert_eq!((fight.arena.snapshot(), fight.rng), before);
}

const MATRICES: &str = r#"resistance_matrices: {
    "open": (categories: { "fire": { "wet": Resist, "oily": Vulnerable, "stone": Immune, "plain": Normal } }),
    "strict": (extends: "open", category_ids: ["fire", "ice"], property_ids: ["wet", "oily", "stone", "plain", "dry"], default: Resist),
    "tuned": (extends: "open", unknown_category: Immune, multipliers: (immune: 0.1, resist: 0.8, normal: 0.9, vulnerable: 3)),
    "blank": (default: Vulnerable),
    "void": (),
}"#;

#[test]
fn a_matrix_multiplies_over_the_properties_that_it_lists() {
    let bundle = game(&[MATRICES]);
    let resolve = |id, category, properties: &[&str]| {
        let matrix: ResistanceMatrix = get(&bundle, id);
        let properties = properties.iter().map(|name| matrix.property(name)).collect::<Result<Vec<_>, _>>().ok()?;
        let result = matrix.resolve(matrix.category(category).ok()?, &properties).unwrap();
        Some((result.multiplier, result.verdict))
    };
    assert_eq!(resolve("open", "fire", &["wet", "wet", "other"]), Some((0.25, Verdict::Resist)));
    assert_eq!(resolve("open", "fire", &["wet", "oily"]), Some((1.0, Verdict::Normal)));
    assert_eq!(resolve("open", "fire", &["oily", "stone"]), Some((0.0, Verdict::Immune)));
    assert_eq!(resolve("open", "fire", &["other"]), Some((1.0, Verdict::Normal)));
    assert_eq!(resolve("open", "ice", &[]), None);

    assert_eq!(resolve("strict", "fire", &["dry"]), Some((0.5, Verdict::Resist)));
    assert_eq!(resolve("strict", "ice", &["oily"]), Some((0.5, Verdict::Resist)));
    assert_eq!(resolve("strict", "fire", &["plain"]), Some((1.0, Verdict::Normal)));
    assert_eq!((resolve("strict", "fire", &["other"]), resolve("strict", "acid", &[])), (None, None));

    assert_eq!(resolve("tuned", "fire", &["oily"]), Some((3.0, Verdict::Vulnerable)));
    assert_eq!(resolve("tuned", "fire", &["plain"]), Some((0.9, Verdict::Normal)));
    assert_eq!(resolve("tuned", "fire", &["stone"]), Some((0.0, Verdict::Immune)));
    assert_eq!(resolve("tuned", "acid", &["oily"]), Some((0.1, Verdict::Immune)));

    assert_eq!((resolve("blank", "acid", &[]), resolve("void", "acid", &[])), (Some((2.0, Verdict::Vulnerable)), None));
    let [open, tuned] = ["open", "tuned"].map(|id| get::<ResistanceMatrix>(&bundle, id));
    assert!(open.resolve(tuned.category("fire").unwrap(), &[]).is_err());
    assert!(open.resolve(open.category("fire").unwrap(), &[tuned.property("wet").unwrap()]).is_err());
}
