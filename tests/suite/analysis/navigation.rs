use fwc_compiler::analysis::{Swatch, Symbol};

use super::{BASE, Game, name};

fn definitions(mut game: Game) -> Vec<String> {
    game.analysis.definition(&game.path, game.offset).iter().map(ToString::to_string).collect()
}

#[test]
fn an_id_leads_to_its_definition_and_its_patches() {
    let patch = ("mod/a.ron", r#"(items: { "gem": (patch: true) }, loot_tables: { "t": (drop: Item("g‸em")) })"#);
    assert_eq!(definitions(Game::new(&[BASE, patch])), ["content/base.ron:4:14", "mod/a.ron:1:11"]);
    let texture = ("content/a.ron", r#"(textures: { "t": (file: "art/‸a.png") })"#);
    assert_eq!(definitions(Game::new(&[texture, ("content/art/a.png", "")])), ["content/art/a.png:1:1"]);
}

#[test]
fn a_wire_leads_to_an_inherited_node_and_back() {
    let text = r#"(effects: {
"base": (emitters: { "a": (rate: 1, render: (nodes: { "n": 1 }, size: "n")), "b": (rate: 1, render: (nodes: { "n": 2 }, size: "n")) }),
"heir": (extends: "base", emitters: { "a": (render: (color: "‸n.x")) }),
})"#;
    assert_eq!(definitions(Game::with(text)), ["content/a.ron:2:55"]);
    let mut game = Game::with(text);
    let found = game.analysis.references(&game.path, game.offset);
    assert_eq!(Vec::from_iter(found.iter().map(|(at, _)| (at.line(), at.column()))), [(2, 55), (2, 71), (3, 61)]);
}

#[test]
fn only_references_of_the_right_kind_are_mentions() {
    let text = r#"(
        // "fire"
        items: { "fire": (name: "fire", tags: ["fire"]) },
        damage_tables: { "t": (multipliers: { "fire": {} }) },
        weapons: {
            "template": (abstract: true, damage: (type: "\u{66}ire")),
            "half_typed": (damage: (type: "fire", base:
        },
    )"#;
    let mentions = Game::with(text).analysis.mentions(&name("damage_types/fire"));
    let shown = mentions.iter().map(|it| format!("{:?} {} {}", it.role, it.within.as_ref().unwrap(), it.path));
    let expected = [
        "Reference damage_tables/t multipliers.fire",
        "Reference weapons/template damage.type",
        "Reference weapons/half_typed damage.type",
        "Definition damage_types/fire ",
        "Reference weapons/rifle damage.type",
    ];
    assert_eq!(Vec::from_iter(shown), expected);
}

#[test]
fn symbols_nest_and_are_found_by_a_part_of_their_id() {
    fn shown(symbols: &[Symbol]) -> String {
        symbols.iter().map(|symbol| format!("{}[{}]", symbol.name, shown(&symbol.children))).collect()
    }
    let mut game =
        Game::with(r#"‸(effects: { "e": (emitters: { "a": () }) }, encounters: { "x": (phases: [(id: "p")]) })"#);
    assert_eq!(shown(&game.analysis.outline(&game.path)), "effects[e[a[]]]encounters[x[p[]]]");
    assert_eq!(shown(&game.analysis.search("FR")), "frost[]fire[]");
    assert_eq!(shown(&game.analysis.search("items/te")), "template[]");
}

#[test]
fn a_colour_that_is_picked_is_written_as_it_was() {
    let text = r##"‸(items: { "a": (name: "#123456") },
        effects: { "e": (emitters: { "a": (render: (color: "#ff8040", size: [1, 1, 1])) }, lights: { "l": (color: (1, 0.2159, 0)) }) })"##;
    let mut game = Game::with(text);
    let swatches = game.analysis.swatches(&game.path);
    let written: Vec<_> = swatches.iter().map(|swatch| &game.text[swatch.location.range()]).collect();
    assert_eq!(written, ["\"#ff8040\"", "(1, 0.2159, 0)"]);
    for (swatch, written) in swatches.iter().zip(written) {
        assert_eq!((swatch.color[1] * 255.0).round(), 128.0);
        assert_eq!(Swatch::spelling(swatch.color, written), written);
    }
}

#[test]
fn ids_are_found_in_csv_and_po_files() {
    let id_at = |path, text| {
        let mut game = Game::new(&[BASE, (path, text)]);
        let (name, location) = game.analysis.id_at(&game.path, game.offset)?;
        assert_eq!(game.text[location.range()], name.id);
        assert!((location.range().start..=location.range().end).contains(&game.offset));
        assert!(!game.analysis.definition(&game.path, game.offset).is_empty());
        Some(name.to_string())
    };
    for (path, text, expected) in [
        ("content/items.csv", "id,name\n‸a,gem\n", Some("items/a")),
        ("content/items.csv", "id,name\na,g‸em\n", None),
        ("content/items.csv", "id,extends\na,template | g‸em\n", Some("items/gem")),
        ("content/weapons.csv", "id,damage\na,\"(type: \"\"fir‸e\"\", base: 1)\"\n", Some("damage_types/fire")),
        ("content/damage_tables.csv", "id,multipliers.f‸ire.x\na,1\n", Some("damage_types/fire")),
        ("content/damage_tables.csv", "id,multipliers.fire.x\nid,multipliers.f‸ire.x\n", Some("damage_types/fire")),
        ("content/de.po", "msgctxt \"items/g‸em.name\"\nmsgid \"gem\"\nmsgstr \"Stein\"\n", Some("items/gem")),
        ("content/de.po", "msgctxt \"items/gem.name\"\nmsgid \"g‸em\"\nmsgstr \"Stein\"\n", None),
    ] {
        assert_eq!(id_at(path, text).as_deref(), expected, "{text}");
    }
}
