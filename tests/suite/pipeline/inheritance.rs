use fwc_tests::{built, bundle, codes, compile, compile_files, diagnostics};
use serde_json::json;

use super::described;

const DAMAGE: &str = r#"damage_types: { "Fire": (), "Ice": () }, resistance_classes: { "flesh": (), "plate": () }"#;

fn same_as(written_out: &str, inherited: &str) {
    assert_eq!(bundle(&format!("({DAMAGE}, {inherited})")), bundle(&format!("({DAMAGE}, {written_out})")));
}

#[test]
fn groups_and_maps_merge_key_by_key() {
    same_as(
        r#"damage_tables: { "t": (multipliers: { "Fire": { "flesh": 2, "plate": 5 }, "Ice": { "flesh": 4 } }, armor: (half_value: 50, max_mitigation: 0.5)) }"#,
        r#"damage_tables: {
            "a": (abstract: true, multipliers: { "Fire": { "flesh": 2, "plate": 3 } }, armor: (half_value: 50)),
            "b": (abstract: true, extends: "a", multipliers: { "Ice": { "flesh": 4 } }),
            "t": (extends: "b", multipliers: { "Fire": { "plate": 5 } }, armor: (max_mitigation: 0.5)),
        }"#,
    );
}

#[test]
fn the_same_variant_merges_and_another_or_a_list_replaces() {
    let bundle = built(&compile_files(&[
        (
            "content/a.ron",
            r#"(xp_curves: { "line": (max_level: 3, growth: Linear(step: 10, rate: 5)), "table": (extends: "line", growth: Table([1, 2, 3])) })"#,
        ),
        (
            "content/b.json",
            r#"{ "xp_curves": {
            "steeper": { "extends": "line", "growth": { "Linear": { "rate": 20 } } },
            "power": { "extends": "line", "growth": { "Power": { "step": 2 } } },
            "shorter": { "extends": "table", "growth": { "Table": [7, 8] } } } }"#,
        ),
    ]));
    let totals = |id| described(&bundle, "xp_curves", id)["totals"].clone();
    assert_eq!(
        [totals("steeper"), totals("power"), totals("shorter")],
        [json!([0, 10, 40]), json!([0, 2, 6]), json!([0, 7, 15])]
    );
}

#[test]
fn a_later_parent_wins_and_may_remove() {
    same_as(
        r#"damage_tables: { "t": (default_multiplier: 3, multipliers: { "Ice": { "flesh": 1.5 } }) }"#,
        r#"damage_tables: {
            "a": (abstract: true, default_multiplier: 2, multipliers: { "Fire": { "flesh": 2 }, "Ice": { "flesh": 1.5 } }, armor: (half_value: 7)),
            "b": (abstract: true, default_multiplier: 3, multipliers: { "Fire": None }),
            "t": (extends: ["a", "b"], armor: None),
        }"#,
    );
}

#[test]
fn mistakes_are_reported_once_where_they_are_written() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (
            xp_curves: {
                "template": (abstract: true, max_level: 9, growth: Table([1, 2])),
                "one": (extends: "template"),
                "two": (extends: "template", max_level: 8),
                "gutted": (extends: "one", growth: None),
                "a": (extends: "b"),
                "b": (extends: ["one", "c"]),
                "c": (extends: "a"),
                "hanger_on": (extends: "c"),
                "orphan": (extends: "templat"),
            },
            damage_types: { "fire": (), "any": (abstract: true) },
            damage_tables: {
                "pve": (multipliers: { "fire": {}, "any": {} }),
                "pvp": (extends: "pve", multipliers: { "fir": None }),
            },
        )"#
    ));
}

#[test]
fn long_and_doubling_chains_end_quickly() {
    let chain = |length: usize, parents: fn(usize) -> String| {
        let links: String =
            (1..length).map(|link| format!(r#""c{link}": (extends: {}),"#, parents(link - 1))).collect();
        codes(&compile(&format!(r#"(xp_curves: {{ "c0": (max_level: 2, growth: Flat(step: 1)), {links} }})"#)))
    };
    assert_eq!(chain(200, |parent| format!(r#"["c{parent}", "c{parent}"]"#)), [""; 0]);
    assert_eq!(chain(10_000, |parent| format!(r#""c{parent}""#)), ["limit-exceeded"]);
    assert_eq!(chain(10_000, |parent| format!(r#""c{}""#, (parent + 1) % 9_999 + 1)), ["inheritance-cycle"]);
}
