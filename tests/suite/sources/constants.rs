//! `Const`, `Times` and `Plus`.

use fwc_runtime::constants::Constant;
use fwc_tests::{built, bundle, codes, compile, compile_files, diagnostics, get, rendered};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{COMBAT, described};

#[test]
fn a_constant_stands_wherever_a_number_does() {
    let game = |three: &str, half: &str| {
        bundle(&format!(
            r#"(
                constants: {{ "three": (value: 3), "half": (value: 0.5) }},
                items: {{ "gem": (mass: {half}) }},
                xp_curves: {{ "hero": (max_level: {three}, growth: Table([{three}, 9])) }},
                loot_tables: {{ "t": (drop: OneOf([(weight: {half}, drop: Item("gem")), (weight: 1, drop: Nothing)])) }},
                effects: {{ "puff": (emitters: {{ "it": (burst: {three}, render: (color: 1), spawn: (lifetime: Random({half}, 2), position: (0, {three}, 0))) }}) }},
            )"#
        ))
    };
    let with_constants = game(r#"Const("three")"#, r#"Const("half")"#);
    assert_eq!(with_constants, game("3", "0.5"));
    assert_eq!(get::<Constant>(&with_constants, "half").value(), 0.5);
}

#[test]
fn arithmetic_is_as_exact_as_writing_the_result() {
    let heavy = |fields: &str| {
        let ron = format!(
            r#"(weapons: {{ "mid": (extends: "sling", magazine: (capacity: 100, reload: 1.1)), "heavy": (extends: "mid", {fields}) }})"#
        );
        built(&compile_files(&[("content/a.ron", COMBAT), ("content/b.ron", &ron)]))
    };
    assert_eq!(
        heavy("magazine: (capacity: Times(1.1), reload: Plus(-1)), pellets: Plus(2), damage: (base: Times(0.07))"),
        heavy("magazine: (capacity: 110, reload: 0.1), pellets: 3, damage: (base: 0.7)")
    );
}

/// Random chains of parents and patches, against the same sums in whole numbers.
#[test]
fn a_chain_applies_in_order() {
    for seed in 0..60 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut step = |value: &mut i64, constant: i64| {
            let uses_constant = rng.random_bool(0.3);
            let amount = if uses_constant { constant } else { rng.random_range(1..5) };
            let operand = if uses_constant { json!({ "Const": "k" }) } else { json!(amount) };
            let (result, written) = match rng.random_range(0..5) {
                0 => (amount, operand),
                1 | 2 => (*value * amount, json!({ "Times": operand })),
                _ => (*value + amount, json!({ "Plus": operand })),
            };
            *value = result;
            written
        };
        // The second mod doubles the constant for every folder.
        let mut folders = [json!({ "constants": { "k": { "value": 2 } } }), json!({}), json!({})];
        folders[2]["constants"] = json!({ "k": { "patch": true, "value": { "Times": 2 } } });
        folders[0]["items"]["i0"] = json!({ "mass": 1 });
        let (mut value, mut expected) = (1, Vec::new());
        for generation in 1..4 {
            let id = format!("i{generation}");
            folders[0]["items"][&id] =
                json!({ "extends": format!("i{}", generation - 1), "mass": step(&mut value, 4) });
            for folder in &mut folders[1..] {
                folder["items"][&id] = json!({ "patch": true, "mass": step(&mut value, 4) });
            }
            expected.push((id, value));
        }
        let texts = folders.map(|folder| folder.to_string());
        let build = compile_files(&[("base/a.json", &texts[0]), ("one/a.json", &texts[1]), ("two/a.json", &texts[2])]);
        for (id, mass) in expected {
            assert_eq!(described(&build, "items", &id)["mass"], mass as f64, "{texts:#?}");
        }
    }
}

#[test]
fn a_template_can_scale_whatever_comes_before_it() {
    let build = compile(
        r#"(items: {
            "rope": (mass: 3), "heavy": (abstract: true, mass: Times(2)),
            "hawser": (extends: ["rope", "heavy"], mass: Plus(1)),
        })"#,
    );
    assert_eq!(described(&build, "items", "hawser")["mass"], 7.0);
}

#[test]
fn two_mods_that_scale_do_not_conflict() {
    let scale = r#"(items: { "rope": (patch: true, mass: Times(2)) })"#;
    let mut files =
        vec![("base/a.ron", r#"(items: { "rope": (mass: 3) })"#), ("one/a.ron", scale), ("two/a.ron", scale)];
    assert_eq!(rendered(&compile_files(&files)), "");
    files[2].1 = r#"(items: { "rope": (patch: true, mass: 1) })"#;
    assert_eq!(codes(&compile_files(&files)), ["patch-conflict"]);
}

#[test]
fn a_game_s_own_table_keeps_the_name_of_a_built_in_kind() {
    let schema = |name: &str| {
        json!({ "x-fwc-table": name, "type": "object", "properties": {
            "text": { "type": "string" }, "size": { "type": "number" }, "real": { "x-ref": "fwc_pools" }, "own": { "x-ref": "pools" },
        } })
        .to_string()
    };
    let ron = r#"(
        constants: { "motto": (text: "Onward", size: Const("two"), real: "gem", own: "gem") },
        fwc_constants: { "two": (value: 2) },
        pools: { "axe": (), "gem": () },
        fwc_pools: { "gem": (capacity: 1) },
    )"#;
    let build = compile_files(&[
        ("content/a.schema.json", schema("constants")),
        ("content/b.schema.json", schema("pools")),
        ("content/a.ron", ron.into()),
    ]);
    assert_eq!(
        described(&build, "constants", "motto"),
        json!({ "text": "Onward", "size": 2.0, "real": "gem", "own": "gem" })
    );
    assert_eq!(described(&build, "fwc_pools", "gem")["capacity"], 1.0);
    let listed: Vec<_> =
        fwc_compiler::contents(&built(&build)).into_iter().map(|(kind, ids)| (kind, ids.len())).collect();
    assert_eq!(listed, build.kinds().map(|(kind, count)| (kind.to_owned(), count)).collect::<Vec<_>>());
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            constants: {
                "levels": (value: 25),
                "egg": (value: Const("hen")),
                "hen": (value: Const("egg")),
            },
            items: {
                "rope": (mass: Const("egg")),
                "hook": (mass: Const("level")),
                "line": (mass: Plus(-1)),
            },
            xp_curves: {
                "hero": (max_level: Const("levels"), growth: Flat(step: 10)),
                "pet": (extends: "hero", max_level: Plus(-20)),
                "flea": (extends: "pet", max_level: Times(0.2)),
                "mount": (extends: "hero", max_level: Times(0.5)),
                "boss": (max_level: Times(2), growth: Flat(step: Times("two"))),
            },
        )"#
    ));
}
