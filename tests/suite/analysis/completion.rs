use std::path::Path;

use super::{BASE, Game};

fn labels_in(mut game: Game) -> Vec<String> {
    game.analysis.complete(&game.path, game.offset).items.into_iter().map(|item| item.label).collect()
}

fn labels(text: &str) -> Vec<String> {
    labels_in(Game::with(text))
}

#[track_caller]
fn offers(text: &str, wanted: &[&str], unwanted: &[&str]) {
    let labels = labels(text);
    let has = |label: &&str| labels.iter().any(|other| other == label);
    assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{text}\n{labels:?}");
}

/// The text after accepting a completion, with `_` wherever the author is to go on.
#[track_caller]
fn accepted(text: &str, label: &str) -> String {
    let mut game = Game::with(text);
    let items = game.analysis.complete(&game.path, game.offset).items;
    let item = items.iter().find(|item| item.label == label).unwrap_or_else(|| panic!("{text}\n{items:#?}"));
    game.text.replace_range(item.range.clone(), &item.pieces.join("_"));
    game.text
}

#[test]
fn kinds_and_fields_that_are_not_there_yet() {
    offers("‸", &["weapons", "effects"], &[]);
    offers("(‸)", &["weapons", "effects"], &[]);
    offers("(items: {}, we‸)", &["weapons"], &["items"]);
    offers(r#"{ "‸" }"#, &["weapons"], &[]);
    offers(r#"(weapons: { "a": (‸) })"#, &["damage", "extends"], &["weapons", "base"]);
    offers(r#"(weapons: { "a": (extends: "rifle", ma‸) })"#, &["magazine"], &["extends"]);
    offers(r#"(weapons: { "a": (damage: (‸"#, &["type", "base"], &["magazine"]);
    offers(r#"(weapons: { "a": (fire_mode: Burst(‸)) })"#, &["count"], &["Auto"]);
    offers(r#"{ "weapons": { "a": { "damage": { "base": 1, "‸" } } } }"#, &["type"], &["base"]);
    offers(r#"(items: { "a": (extends: "gem", tags: Edit(‸)) })"#, &["add", "remove"], &[]);
}

#[test]
fn ids_are_of_the_right_kind_and_templates_are_only_parents() {
    assert_eq!(labels(r#"(weapons: { "a": (damage: (type: "‸")) })"#), ["fire", "frost"]);
    assert_eq!(labels(r#"(loot_tables: { "a": (drop: Item("‸")) })"#), ["gem"]);
    assert_eq!(labels(r#"(items: { "a": (extends: "‸") })"#), ["gem", "template"]);
    assert_eq!(labels(r#"(items: { "a": (mass: Times(Const("‸"))) })"#), ["ten"]);
    assert_eq!(labels(r#"(damage_tables: { "a": (multipliers: { "fire": {}, ‸ }) })"#), ["frost"]);
    assert_eq!(labels(r#"{ "loot_tables": { "a": { "drop": { "Item": "g‸"#), ["gem"]);
}

#[test]
fn ids_follow_unsaved_text_with_no_check_between() {
    let mut game = Game::with(r#"(items: { "old": () }, loot_tables: { "a": (drop: Item("‸")) })"#);
    game.analysis.check();
    game.analysis.set_text(&game.path, Some(&game.text.replace("old", "new")));
    let offered = game.analysis.complete(&game.path, game.offset).items;
    assert_eq!(Vec::from_iter(offered.iter().map(|item| &item.label)), ["new", "gem"]);
    game.analysis.set_text(Path::new("content/never_saved.ron"), Some(r#"(items: { "pearl": () })"#));
    assert_eq!(labels_in(game), ["new", "gem", "pearl"]);
}

#[test]
fn among_many_ids_the_best_matches_are_offered() {
    let ids: String = (0..900).map(|index| format!("\"ore_{index}\": (),")).collect();
    let many = format!("(items: {{ {ids} }})");
    let mut game =
        Game::new(&[("content/a.ron", &many), ("content/b.ron", r#"(items: { "b": (extends: "ore_89‸") })"#)]);
    let list = game.analysis.complete(&game.path, game.offset);
    assert!(list.is_partial && list.items.len() < 100);
    assert_eq!([&list.items[0].label, &list.items[10].label], ["ore_89", "ore_899"]);
}

#[test]
fn nodes_suit_their_graph_and_wires_name_its_nodes() {
    let emitter = |fields: &str| {
        format!(r#"(effects: {{ "e": (parameters: {{ "heat": (default: 1) }}, emitters: {{ "a": ({fields}) }}) }})"#)
    };
    offers(&emitter("spawn: (lifetime: ‸)"), &["Random", "Const"], &["Drag"]);
    offers(&emitter("update: (forces: [‸])"), &["Drag", "Gravity"], &[]);
    offers(&emitter("spawn: (velocity: ConeBurst(speed: 1, ‸))"), &["angle"], &["speed", "Random"]);
    assert_eq!(labels(&emitter(r#"render: (nodes: { "glow": 1 }, size: "‸")"#)), ["glow"]);
    assert_eq!(labels(&emitter(r#"render: (size: Parameter("‸"))"#)), ["heat"]);
    offers(r#"{ "effects": { "e": { "emitters": { "a": { "update": { "forces": [{ "‸" }] } } } } } }"#, &["Drag"], &[]);
    assert_eq!(
        labels(r#"(encounters: { "e": (phases: [(id: "one"), (id: "two", on_fail: Goto("‸"))]) })"#),
        ["one", "two"]
    );
}

#[test]
fn paths_are_relative_to_the_file_and_of_the_right_sort() {
    let assets = [("content/art/a.png", ""), ("content/art/b.glb", ""), ("content/art/notes.txt", "")];
    let with = |text| labels_in(Game::new(&[&assets[..], &[("content/looks/a.ron", text)]].concat()));
    assert_eq!(with(r#"(textures: { "t": (file: "‸") })"#), ["../art/a.png"]);
    assert_eq!(with(r#"(models: { "m": (file: "../art/‸") })"#), ["../art/b.glb"]);
}

#[test]
fn own_tables_mods_and_settings() {
    let schema = r#"{ "x-fwc-table": "racks", "type": "object", "properties": { "gun": { "x-ref": "weapons" } } }"#;
    let with = |file| labels_in(Game::new(&[BASE, ("content/racks.schema.json", schema), file]));
    assert_eq!(with(("content/a.ron", r#"(racks: { "a": (‸) })"#))[0], "gun");
    assert_eq!(with(("content/a.ron", r#"(racks: { "a": (gun: ‸) })"#)), ["rifle"]);
    assert_eq!(with(("mod/a.ron", "(weapons: { ‸ })")), ["rifle"]);
    assert!(with(("content/fwc.ron", "(‸)")).contains(&"exclude".into()));
    assert!(with(("content/fwc.ron", r#"(allow: ["‸"])"#)).contains(&"patch-conflict".into()));
}

#[test]
fn nothing_is_offered_in_comments_numbers_or_plain_text() {
    for text in ["(\n// a ‸\n)", "(/* ‸ */)", r#"(items: { "a": (mass: 1‸) })"#, r#"(items: { "a": (name: "‸") })"#]
    {
        assert_eq!(labels(text), [""; 0], "{text}");
    }
}

#[test]
fn what_is_written_suits_the_dialect_and_what_is_there() {
    let ron = |inside: &str| format!(r#"(weapons: {{ "a": ({inside}) }})"#);
    for (typed, label, written) in [
        ("dam‸", "damage", "damage: (_)"),
        ("dam‸x: (base: 1)", "damage", "damage: (base: 1)"),
        ("fire_mode: B‸", "Burst", "fire_mode: Burst(count: _)"),
        ("fire_mode: B‸(count: 2)", "Burst", "fire_mode: Burst(count: 2)"),
        ("extends: ri‸", "rifle", r#"extends: "rifle""#),
        (r#"extends: "ri‸x""#, "rifle", r#"extends: "rifle""#),
        (r#"extends: "ri‸"#, "rifle", r#"extends: "rifle""#),
    ] {
        assert_eq!(accepted(&ron(typed), label), ron(written));
    }
    let json = |inside: &str| format!(r#"{{ "weapons": {{ "a": {{ {inside} }} }} }}"#);
    for (typed, label, written) in [
        (r#""dam‸""#, "damage", r#""damage": {_}"#),
        (r#""fire_mode": ‸"#, "Auto", r#""fire_mode": "Auto""#),
        (r#""fire_mode": "B‸""#, "Burst", r#""fire_mode": { "Burst": { "count": _ } }"#),
        (r#""fire_mode": { ‸ }"#, "Burst", r#""fire_mode": { "Burst": { "count": _ } }"#),
    ] {
        assert_eq!(accepted(&json(typed), label), json(written));
    }
}

#[test]
fn a_gear_base_s_slots_take_categories() {
    let parts = r#"{ "long": (category: "barrel"), "short": (category: "barrel"), "dot": (category: "sight") }"#;
    let text =
        format!(r#"(gear_catalogs: {{ "g": (parts: {parts}, bases: {{ "b": (slots: {{ "front": ["‸"] }}) }}) }})"#);
    assert_eq!(labels(&text), ["barrel", "sight"]);
}
