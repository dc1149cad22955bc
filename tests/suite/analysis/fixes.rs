use super::{BASE, Game, applied};

/// The file after the fix with this title, which must leave no error.
#[track_caller]
fn fixed_in(mut game: Game, title: &str) -> String {
    let fixes = game.analysis.fixes(&game.path, game.offset..game.offset);
    let fix = fixes.iter().find(|fix| fix.title == title);
    let fix = fix.unwrap_or_else(|| panic!("{fixes:#?}\n{}", fwc_tests::rendered(game.analysis.check())));
    let text = applied(&game.text, &fix.edits);
    game.analysis.set_text(&game.path, Some(&text));
    fwc_tests::built(game.analysis.check());
    text
}

#[test]
fn each_fix_mends_its_mistake() {
    let weapon = |inside: &str| format!(r#"(weapons: {{ "a": (extends: "rifle", {inside}) }})"#);
    for (written, title, mended) in [
        (r#"damage: (type: "fi‸er")"#, r#"Change to "fire""#, r#"damage: (type: "fire")"#),
        ("dam‸ge: (base: 1)", "Change to damage", "damage: (base: 1)"),
        ("fire_mode: Bru‸st(count: 2)", "Change to Burst", "fire_mode: Burst(count: 2)"),
        ("zz‸z: 1, pellets: 2", "Remove this field", "pellets: 2"),
        (r#"pellets: "‸2""#, "Remove the quotes", "pellets: 2"),
        ("damage: (type: fi‸re)", "Add quotes", r#"damage: (type: "fire")"#),
        ("pellets: 2 ‸fire_mode: Auto", "Add a comma", "pellets: 2, fire_mode: Auto"),
        ("maga‸zine: ()", "Add `capacity` and `reload`", "magazine: (capacity: 1, reload: 1)"),
    ] {
        assert_eq!(fixed_in(Game::with(&weapon(written)), title), weapon(mended));
    }
}

#[test]
fn fixes_in_json_graphs_paths_and_mods() {
    let json = |key: &str| format!(r#"{{ "items": {{ "a": {{ "{key}": 1 }} }} }}"#);
    assert_eq!(fixed_in(Game::with(&json("ma‸s")), r#"Change to "mass""#), json("mass"));

    let effect = |node: &str| {
        format!(
            r#"(effects: {{ "e": (emitters: {{ "a": (rate: 1, spawn: (lifetime: {node}(1, 2)), render: (color: (1, 1, 1, 1))) }}) }})"#
        )
    };
    assert_eq!(fixed_in(Game::with(&effect("Rand‸m")), "Change to Random"), effect("Random"));

    let game = Game::new(&[BASE, ("mod/a.ron", r#"(items: { "g‸em": (mass: 2) })"#)]);
    assert_eq!(fixed_in(game, "Make this a patch"), r#"(items: { "gem": (mass: 2, patch: true) })"#);
}

#[test]
fn a_missing_id_is_defined_in_the_layout_of_the_file() {
    let text = "(\r\n\tloot_tables: {\r\n\t\t\"a\": (drop: Item(\"pe‸arl\")), // rare\r\n\t},\r\n)\r\n";
    let expected = text.replace('‸', "").replace("\t},\r\n", "\t},\r\n\titems: { \"pearl\": () },\r\n");
    assert_eq!(fixed_in(Game::with(text), r#"Define item "pearl" in this file"#), expected);
}

#[test]
fn a_fix_keeps_lone_carriage_returns() {
    let mut game = Game::with("(\r    loot_tables: { \"t\": (drop: Item(\"‸nothing_like_it\")) },\r)");
    let fix = game.analysis.fixes(&game.path, game.offset..game.offset).pop().unwrap();
    let after = applied(&game.text, &fix.edits);
    assert!(after.contains("\r    items: ") && !after.contains('\n'), "{after:?}");
}
