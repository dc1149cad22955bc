//! `Edit`, optional patches, and what a patch removes.

use fwc_tests::{built, codes, compile_files, rendered};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::described;

const MARSH: &str = r#"(
    items: { "reed": (), "frog": (external: true), "eel": (), "leech": () },
    loot_tables: { "marsh": (drop: OneOf([(weight: 3, drop: Item("reed")), (weight: 1, drop: Item("frog"))])) },
)"#;

fn marsh(list: &str) -> String {
    format!(r#"(loot_tables: {{ "marsh": (patch: true, drop: OneOf({list})) }})"#)
}

#[test]
fn two_mods_that_edit_one_list_both_count() {
    let eel = marsh(r#"Edit(add: [(weight: 1, drop: Item("eel"))], remove: [(drop: Item("frog"))])"#);
    let leech = marsh(r#"Edit(add: [(weight: 2, drop: Item("leech"))])"#);
    let build = compile_files(&[("base/a.ron", MARSH), ("eel/a.ron", &eel), ("leech/a.ron", &leech)]);
    assert_eq!(rendered(&build), "");
    let whole =
        marsh(r#"[(weight: 3, drop: Item("reed")), (weight: 1, drop: Item("eel")), (weight: 2, drop: Item("leech"))]"#);
    assert_eq!(built(&build), built(&compile_files(&[("base/a.ron", MARSH), ("mod/a.ron", &whole)])));
    assert_eq!(
        codes(&compile_files(&[("base/a.ron", MARSH), ("eel/a.ron", &eel), ("all/a.ron", &whole)])),
        ["patch-conflict"]
    );
}

#[test]
fn the_sample_s_mod_builds_over_the_sample() {
    let build = fwc_compiler::Compiler::new(["content", "mods/eel_season"].map(fwc_tests::repository)).build();
    assert_eq!(rendered(&build), "");
    assert_eq!(described(&build, "items", "smoked_eel")["mass"], 0.5);
    assert_eq!(described(&build, "constants", "scavenger_gear_chance")["value"], 0.1);
    let salvage = described(&build, "loot_tables", "salvage").to_string();
    assert!(salvage.contains("eel_skin") && salvage.contains("scrap"));
}

const RECIPES: &str = r#"{ "x-fwc-table": "recipes", "type": "object", "properties": {
    "tags": { "type": "array", "items": { "type": "string" } },
    "steps": { "type": "array", "maxItems": 40, "items": { "type": "object", "required": ["id"], "properties": {
        "id": { "type": "string" }, "seconds": { "type": "integer", "default": 1 }
    } } }
} }"#;

/// Random edits by heirs and mods, against the same done to a `Vec`.
#[test]
fn edits_give_the_list_that_writing_it_out_gives() {
    for seed in 0..60 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut steps = vec![("s0".to_owned(), 5), ("s1".to_owned(), 1)];
        let written = |steps: &[(String, i64)]| {
            steps.iter().map(|(id, seconds)| json!({ "id": id, "seconds": seconds })).collect::<Value>()
        };
        let base = written(&steps);
        let mut edit = |nth: usize| {
            let mut edit = json!({ "add": [{ "id": format!("new{nth}") }] });
            if rng.random_bool(0.6) {
                let (id, seconds) = steps.remove(rng.random_range(0..steps.len()));
                edit["remove"] = if rng.random() { json!([id]) } else { json!([{ "seconds": seconds, "id": id }]) };
            }
            if rng.random_bool(0.6) {
                let index = rng.random_range(0..steps.len());
                steps[index].1 += 2;
                edit["change"] = json!([{ "id": steps[index].0, "seconds": { "Plus": 2 } }]);
            }
            steps.push((format!("new{nth}"), 1));
            json!({ "Edit": edit })
        };
        let edits: Vec<_> = (0..4).map(&mut edit).collect();
        let folders = [
            json!({ "recipes": { "soup": { "steps": base }, "stew": { "extends": "soup", "steps": edits[2] } } }),
            json!({ "recipes": { "soup": { "patch": true, "steps": edits[0] } } }),
            json!({ "recipes": { "soup": { "patch": true, "steps": edits[1] }, "stew": { "patch": true, "steps": edits[3] } } }),
        ]
        .map(|folder| folder.to_string());
        let build = compile_files(&[
            ("base/a.schema.json", RECIPES),
            ("base/a.json", &folders[0]),
            ("one/a.json", &folders[1]),
            ("two/a.json", &folders[2]),
        ]);
        assert_eq!(rendered(&build), "", "{folders:#?}");
        assert_eq!(described(&build, "recipes", "stew")["steps"], written(&steps), "{folders:#?}");
    }
}

#[test]
fn a_list_that_was_never_written_can_be_added_to_and_so_can_a_graph_s() {
    let base = r#"(
        recipes: { "soup": () },
        effects: { "puff": (emitters: { "it": (burst: 1, render: (color: 1), spawn: (lifetime: 1), update: (forces: [Gravity, Drag(1)])) }) },
    )"#;
    let modded = |tags: &str, forces: &str| {
        let patch = format!(
            r#"(recipes: {{ "soup": (patch: true, tags: {tags}) }}, effects: {{ "puff": (patch: true, emitters: {{ "it": (update: (forces: {forces})) }}) }})"#
        );
        built(&compile_files(&[("base/a.schema.json", RECIPES), ("base/a.ron", base), ("mod/a.ron", &patch)]))
    };
    assert_eq!(
        modded(r#"Edit(add: ["hot"])"#, "Edit(remove: [Gravity], add: [Drag(2)])"),
        modded(r#"["hot"]"#, "[Drag(1), Drag(2)]")
    );
}

#[test]
fn an_optional_patch_applies_only_where_its_definition_is() {
    let base = ("base/a.ron", r#"(items: { "rope": () })"#);
    let magic = ("magic/a.ron", r#"(item_kinds: { "arcane": () }, items: { "wand": (mass: 1) })"#);
    let lighter = (
        "lighter/a.ron",
        r#"(
            items: { "rope": (patch: IfPresent, mass: 0.5), "wand": (patch: IfPresent, mass: Times(0.5), kind: "arcane") },
            spell_books: { "fire": (patch: IfPresent, pages: 3) },
        )"#,
    );
    let without = compile_files(&[base, lighter]);
    assert_eq!(rendered(&without), "");
    assert_eq!(built(&without), fwc_tests::bundle(r#"(items: { "rope": (mass: 0.5) })"#));
    assert_eq!(described(&compile_files(&[base, magic, lighter]), "items", "wand")["mass"], 0.5);
    assert_eq!(
        codes(&compile_files(&[base, lighter, magic])),
        ["nothing-to-patch"],
        "the folders are in the wrong order"
    );
}

#[test]
fn none_in_a_patch_removes_as_it_does_in_a_child() {
    let base = r#"(
        items: { "coin": (external: true), "map": (external: true) },
        missions: {
            "errand": (abstract: true, giver: "Clerk", rewards: (items: { "coin": 1, "map": 1 })),
            "post": (extends: "errand"),
            "parcel": (extends: "errand", giver: "Porter", rewards: (items: { "map": 2 })),
        },
    )"#;
    let removal = r#"giver: None, rewards: (items: { "map": None })"#;
    for id in ["post", "parcel"] {
        let with = |definition: String| {
            compile_files(&[("base/a.ron", base), ("mod/a.ron", &format!("(missions: {{ {definition} }})"))])
        };
        let patched = described(&with(format!("{id:?}: (patch: true, {removal})")), "missions", id);
        let child = described(&with(format!(r#""child": (extends: {id:?}, {removal})"#)), "missions", "child");
        assert_eq!((&patched["giver"], &patched["rewards"]), (&json!(""), &child["rewards"]));
        assert!(!patched["rewards"].to_string().contains("map"));
    }
}

#[test]
fn a_later_patch_does_not_bring_back_what_an_earlier_one_removed() {
    let base = r#"(currencies: { "gold": (), "silver": () }, items: { "tool": (price: { "gold": 100 }), "axe": (extends: "tool") })"#;
    let patch = |price: &str| format!(r#"(items: {{ "axe": (patch: true, price: {price}) }})"#);
    let build = compile_files(&[
        ("base/a.ron", base),
        ("one/a.ron", &patch("None")),
        ("two/a.ron", &patch(r#"{ "silver": 1 }"#)),
    ]);
    assert!(!described(&build, "items", "axe")["price"].to_string().contains("gold"));
}

#[test]
fn two_mods_can_add_the_same_tag() {
    let patch = r#"(items: { "axe": (patch: true, tags: Edit(add: ["sharp"])) })"#;
    let build =
        compile_files(&[("base/a.ron", r#"(items: { "axe": () })"#), ("one/a.ron", patch), ("two/a.ron", patch)]);
    assert_eq!(built(&build), fwc_tests::bundle(r#"(items: { "axe": (tags: ["sharp"]) })"#));
}

#[test]
fn a_mod_s_table_cannot_take_over_the_game_s_definitions() {
    let schema = r#"{ "x-fwc-table": "constants", "type": "object", "properties": { "value": { "type": "number" } } }"#;
    let build =
        compile_files(&[("base/a.ron", r#"(constants: { "two": (value: 2) })"#), ("mod/a.schema.json", schema)]);
    assert_eq!(codes(&build), ["duplicate-id"]);
    assert!(build.diagnostics()[0].location.file().ends_with("a.schema.json"));
}

#[test]
fn a_patch_of_a_renamed_definition_is_one_error_that_names_the_new_id() {
    for patch in ["true", "IfPresent"] {
        let patch = format!(r#"(items: {{ "stone": (patch: {patch}, name: "Edelstein") }})"#);
        let build = compile_files(&[("base/a.ron", r#"(items: { "jewel": (was: ["stone"]) })"#), ("de/a.ron", &patch)]);
        assert_eq!(codes(&build), ["nothing-to-patch"]);
        assert_eq!(build.diagnostics()[0].label.as_deref(), Some("it was renamed to \"jewel\""));
    }
}

#[test]
fn mistakes() {
    let base = r#"(
    items: { "reed": (), "frog": () },
    loot_tables: {
        "marsh": (drop: OneOf([(weight: 1, drop: Item("reed")), (weight: 1, drop: Item("frog"))])),
        "bank": (drop: Item("reed")),
    },
    recipes: { "soup": (tags: ["hot"], steps: [(id: "chop"), (id: "boil")]) },
)"#;
    let one = r#"(recipes: { "soup": (patch: true, tags: Edit(remove: ["hot"])) })"#;
    let two = r#"(
    loot_tables: {
        "marsh": (patch: true, drop: OneOf(Edit(remove: [(weight: 1), (drop: Item("newt"))]))),
        "bank": (patch: true, drop: All(Edit(add: [Item("frog")]))),
    },
    recipes: {
        "soup": (patch: true, tags: Edit(remove: ["hot"]), steps: Edit(remove: ["chip"], change: [(id: "broil", seconds: 2)])),
        "stew": (was: Edit(add: ["broth"]), steps: Edit(change: [(seconds: 2)], append: [])),
    },
)"#;
    let files = [("base/a.schema.json", RECIPES), ("base/a.ron", base), ("one/a.ron", one), ("two/a.ron", two)];
    insta::assert_snapshot!(rendered(&compile_files(&files)));
}
