use super::{BASE, Game};

fn hover(mut game: Game) -> String {
    game.analysis.hover(&game.path, game.offset).map(|hover| hover.markdown).unwrap_or_default()
}

#[test]
fn fields_variants_nodes_and_ids() {
    let shown = [
        r#"(wea‸pons: {})"#,
        r#"(weapons: { "a": (extends: "rifle", magazine: (capacity: 3, rel‸oad: 2)) })"#,
        r#"(weapons: { "a": (extends: "rifle", fire_mode: Bu‸rst(count: 3)) })"#,
        r#"(weapons: { "‸a": (extends: "rifle", pellets: 2, damage: (base: Const("ten"))) })"#,
        r#"{ "items": { "a": { "mass": { "Const": "t‸en" } } } }"#,
        r#"(effects: { "e": (emitters: { "a": (rate: 1, update: (forces: [Dr‸ag(1)])) }) })"#,
        r#"(effects: { "e": (emitters: { "a": (rate: 1, update: (forces: [Drag(‸1)])) }) })"#,
        r#"(effects: { "e": (emitters: { "a": (rate: 1, render: (nodes: { "n": Random(1, 2) }, size: "‸n")) }) })"#,
    ];
    insta::assert_snapshot!(shown.map(|text| format!("> {text}\n{}", hover(Game::with(text)))).join("\n\n"));
}

#[test]
fn a_value_shows_each_step_of_its_inheritance() {
    let heir = ("content/a.ron", r#"(weapons: { "heavy": (extends: "rifle", damage: (ba‸se: Times(2))) })"#);
    let patch = ("mod/a.ron", r#"(weapons: { "rifle": (patch: true, damage: (base: Plus(Const("ten")))) })"#);
    let text = hover(Game::new(&[BASE, heir, patch])).replace('\\', "/");
    let expected = r#"Comes to `60`:
- `20` from `rifle`, in `content/base.ron:6`
- `Plus(Const("ten"))` from a patch of `rifle`, in `mod/a.ron:1`
- `Times(2)` from `heavy`, in `content/a.ron:1`"#;
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn authors_text_stays_text() {
    let schema = r#"{ "x-fwc-table": "t", "type": "object", "properties": { "n": { "type": "string", "description": "![x](y) <b>" } } }"#;
    let with = |text| hover(Game::new(&[("content/t.schema.json", schema), ("content/a.ron", text)]));
    assert!(with(r#"(t: { "a": (‸n: "") })"#).ends_with(r"\!\[x\](y) \<b\>"));
    assert!(with(r#"(t: { "‸a": (n: "```") })"#).starts_with("````text\n"));
}

#[test]
fn there_is_nothing_to_say_of_space_or_of_a_field_that_does_not_exist() {
    assert_eq!(hover(Game::with(r#"(items: { "a": (mass: 1,  ‸  ) })"#)), "");
    assert_eq!(hover(Game::with(r#"(weapons: { "a": (damage: (zz‸z: 1)) })"#)), "");
}

#[test]
fn only_an_edit_itself_shows_the_whole_list() {
    let with = |edit: &str| {
        let base = r#""t": (drop: OneOf([(weight: 3, drop: Item("gem"))]))"#;
        hover(Game::with(&format!(r#"(loot_tables: {{ {base}, "u": (extends: "t", drop: OneOf({edit})) }})"#)))
    };
    assert!(with("Ed‸it(add: [(weight: 4, drop: Nothing)])").contains("Comes to"));
    let inside = with("Edit(add: [(wei‸ght: 4, drop: Nothing)])");
    assert!(inside.contains("weight") && !inside.contains("Comes to"), "{inside}");
}
