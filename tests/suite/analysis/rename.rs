use std::path::Path;

use fwc_compiler::Sources;
use fwc_compiler::analysis::RenameError;

use super::{BASE, Game, applied, name};

/// Each file after the rename. They must build with nothing to say that was not said before.
#[track_caller]
pub fn renamed(files: &[(&str, &str)], old: &str, new: &str) -> Vec<String> {
    let mut game = Game::new(files);
    let rename = game.analysis.rename(&name(old), new).unwrap();
    for file in &rename.files {
        let before = str::from_utf8(&file.before).unwrap();
        assert_eq!(applied(before, &file.edits).as_bytes(), file.after);
        game.memory.insert(&file.path, file.after.clone());
    }
    let read = |path: &str| String::from_utf8(game.memory.read(Path::new(path), usize::MAX).unwrap()).unwrap();
    let texts: Vec<_> = files.iter().map(|(path, _)| read(path)).collect();
    let after = fwc_tests::compile_files(&Vec::from_iter(files.iter().map(|(path, _)| *path).zip(&texts)));
    fwc_tests::built(&after);
    assert_eq!(fwc_tests::codes(&after), fwc_tests::codes(&fwc_tests::compile_files(files)));
    texts
}

#[track_caller]
pub fn refusal(files: &[(&str, &str)], old: &str, new: &str) -> String {
    let mut game = Game::new(files);
    let before = fwc_tests::rendered(game.analysis.check());
    let error: RenameError = game.analysis.rename(&name(old), new).unwrap_err();
    assert_eq!(fwc_tests::rendered(game.analysis.check()), before);
    error.to_string()
}

#[test]
fn only_the_mentions_change_and_was_is_added() {
    let ron = "(\r\n  items: {\r\n    // The 💎 \"gem\".\r\n    \"gem\": (\r\n      name: \"gem\" // shown\r\n    ),\r\n    \"b\": (extends: [\"gem\"]),\r\n  },\r\n)";
    let json = r#"{ "loot_tables": { "gem": { "drop": { "Item": "gem" } } } }"#;
    let patch = r#"(items: { "gem": (patch: true, mass: 1) })"#;
    let after = renamed(&[("content/a.ron", ron), ("content/b.json", json), ("mod/a.ron", patch)], "items/gem", "ruby");
    let expected = ron.replace("\"gem\": (", "\"ruby\": (").replace("[\"gem\"]", "[\"ruby\"]");
    assert_eq!(after[0], expected.replace("\" // shown", "\", // shown\r\n      was: [\"gem\"]"));
    assert_eq!(after[1], json.replace(r#""Item": "gem""#, r#""Item": "ruby""#));
    assert_eq!(after[2], patch.replace("gem", "ruby"));
}

#[test]
fn was_grows_is_undone_and_is_left_off_templates() {
    let one = |text: &str, old, new| renamed(&[("content/a.ron", text)], old, new).remove(0);
    assert_eq!(one(r#"(items: { "b": (was: ["a"]) })"#, "items/b", "c"), r#"(items: { "c": (was: ["a", "b"]) })"#);
    assert_eq!(one(r#"(items: { "b": (was: ["a"]) })"#, "items/b", "a"), r#"(items: { "a": (was: ["b"]) })"#);
    let template = r#"(items: { "t": (abstract: true), "a": (extends: "t") })"#;
    assert_eq!(one(template, "items/t", "\"u\""), template.replace("\"t\"", r#""\"u\"""#));
}

#[test]
fn csv_cells_headings_and_a_new_column() {
    let types = ("content/damage_types.csv", "Types\r\nid;bypass_armor\r\nfire;\r\n\r\nfrost;yes\r\n");
    let tables = ("content/damage_tables.csv", "id,multipliers.fire.fire\npve,2\n");
    let weapons = (
        "content/weapons.csv",
        "id,rounds_per_minute,fire_mode,delivery.Hitscan.max_range,damage\nfire,60,Auto,9,\"(type: \"\"fire\"\", base: 1)\"\n",
    );
    let classes = ("content/a.ron", r#"(resistance_classes: { "fire": () })"#);
    let after = renamed(&[types, tables, weapons, classes], "damage_types/fire", "v1.0, hot");
    assert_eq!(after[0], "Types\r\nid;bypass_armor;was\r\nv1.0, hot;;fire\r\n\r\nfrost;yes;\r\n");
    assert_eq!(after[1], "id,\"multipliers.\"\"v1.0, hot\"\".fire\"\npve,2\n");
    assert_eq!(after[2], weapons.1.replace("\"\"fire", "\"\"v1.0, hot"));

    let items = ("content/items.csv", "id,extends,tags,Was\r\na,,a,\r\nb,,,x\r\nc,a | b,a | b,\r\n");
    assert_eq!(renamed(&[items], "items/a", "z")[0], "id,extends,tags,Was\r\nz,,a,a\r\nb,,,x\r\nc,z | b,a | b,\r\n");
    assert_eq!(renamed(&[items], "items/b", "z")[0], "id,extends,tags,Was\r\na,,a,\r\nz,,,x | b\r\nc,a | z,a | b,\r\n");
}

#[test]
fn a_table_s_rows_and_its_schema_s_default() {
    let schema = r#"{ "x-fwc-table": "racks", "type": "object", "properties": {
        "gun": { "x-ref": "weapons", "default": "rifle" }, "note": { "type": "string", "default": "rifle" } } }"#;
    let rows = r#"(racks: { "a": (), "b": (gun: "rifle", note: "rifle") })"#;
    let after = renamed(&[("content/r.schema.json", schema), ("content/a.ron", rows), BASE], "weapons/rifle", "gun");
    assert_eq!([&after[0], &after[1]], [&schema.replacen("rifle", "gun", 1), &rows.replacen("rifle", "gun", 1)]);
}

#[test]
fn ids_in_unused_defaults_list_edits_and_unions_that_only_a_whole_row_tells_apart() {
    let schema = r#"{ "x-fwc-table": "kits", "type": "object", "properties": {
        "spare": { "type": "array", "items": { "x-ref": "items" }, "default": ["gem"] },
        "held": { "type": "array", "items": { "type": "object", "properties": { "id": { "x-ref": "items" } } } },
        "prize": { "oneOf": [
            { "type": "object", "required": ["what", "count"], "properties": { "what": { "x-ref": "items" }, "count": { "type": "integer" }, "note": { "type": "string" } } },
            { "type": "object", "required": ["what", "loud"], "properties": { "what": { "type": "string" }, "loud": { "type": "boolean" } } }
        ] } } }"#;
    let rows = r#"(kits: {
        "a": (spare: [], held: [(id: "gem")], prize: (what: "gem", count: 1)),
        "b": (extends: "a", held: Edit(remove: ["gem"])),
        "c": (spare: [], prize: (what: "gem", loud: true)),
    })"#;
    let files = [("content/k.schema.json", schema), ("content/a.ron", rows), BASE];
    let after = renamed(&files, "items/gem", "ruby");
    assert_eq!([&after[0], &after[1]], [&schema.replace("gem", "ruby"), &rows.replacen("gem", "ruby", 3)]);

    let sheet = "id;prize\nd;(what: \"gem\", count: 1, note: \"gem\")\n";
    let files = [&files[..], &[("content/kits.csv", sheet)]].concat();
    assert!(refusal(&files, "items/gem", "ruby").contains("new mistakes"));
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let special = ("content/a.ron", r#"(stats: { "armor": () }, loot_inputs: { "luck": () })"#);
    assert!(refusal(&[special], "stats/armor", "plating").contains("would change the game"));
    assert!(refusal(&[special], "loot_inputs/luck", "level").contains("would change the game"));
    let shipped = ("mod/a.ron", r#"(items: { "template": (patch: true, abstract: false) })"#);
    assert!(refusal(&[BASE, shipped], "items/template", "t").contains("abstract"));
}

#[test]
fn translations_follow_even_where_the_text_was_the_id() {
    let items = ("content/a.ron", r#"(items: { "gem": (), "gem.big": (name: "Big") })"#);
    let po = "msgid \"\"\nmsgstr \"Language: de\\n\"\n\nmsgctxt \"items/gem.name\"\nmsgid \"gem\"\nmsgstr \"Stein\"\n\n\
        msgctxt \"\"\n\"items/gem.big.name\"\nmsgid \"Big\"\nmsgstr \"Groß\"\n";
    let after = |old| renamed(&[items, ("content/de.po", po)], old, "ruby").remove(1);
    assert_eq!(after("items/gem"), po.replace("gem.name", "ruby.name").replace("\"gem\"", "\"ruby\""));
    assert_eq!(after("items/gem.big"), po.replace("\"\"\n\"items/gem.big", "\"items/ruby"));
}

#[test]
fn a_file_keeps_its_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut game = Game::new(&[BASE]);
        game.memory.insert("content/a.ron", encode("\u{feff}/* 😀 */ (items: { \"a\": () })"));
        let rename = game.analysis.rename(&name("items/a"), "é").unwrap();
        assert_eq!(rename.files[0].after, encode("\u{feff}/* 😀 */ (items: { \"é\": (was: [\"a\"]) })"));
    }
}

#[test]
fn what_would_go_wrong_is_refused() {
    let items = ("content/a.ron", r#"(items: { "a": (), "b": (was: ["old"]) })"#);
    assert!(refusal(&[items], "items/a", "b").starts_with("item \"b\" is already defined"));
    assert!(refusal(&[items], "items/a", "old").contains("former id"));
    assert!(refusal(&[items], "items/a", "").contains("empty"));
    assert!(refusal(&[items], "items/c", "d").contains("no item"));
    assert!(refusal(&[items, ("content/b.ron", r#"(loot_tables: "a""#)], "items/a", "c").contains("cannot be read"));
    assert!(refusal(&[items, ("content/fwc.ron", "(")], "items/a", "c").contains("cannot be read"));
    let sheet = ("content/items.csv", "id,extends\nheir,a\n");
    assert!(refusal(&[items, sheet], "items/a", "=1").contains("formula"));
    assert!(refusal(&[items, sheet], "items/a", "None").contains("would not be read"));
    let schema =
        r#"{ "x-fwc-table": "t", "type": "object", "properties": { "i": { "x-ref": "items", "maxLength": 1 } } }"#;
    let table = [items, ("content/t.schema.json", schema), ("content/t.csv", "id,i\nx,a\n")];
    assert!(refusal(&table, "items/a", "long").contains("new mistakes"));
}

#[test]
fn an_id_that_a_dormant_patch_names_is_refused() {
    let patches = [
        ("mod/a.ron", r#"(items: { "ruby": (patch: IfPresent, mass: 99) })"#),
        ("mod/items.csv", "id,patch,mass\nruby,IfPresent,99\n"),
    ];
    for patch in patches {
        assert!(refusal(&[BASE, patch], "items/gem", "ruby").contains("would start to change \"gem\""));
        // A patch that a rename left behind is mended by undoing that rename.
        let mut game = Game::new(&[("content/a.ron", r#"(items: { "gem": (was: ["ruby"]) })"#), patch]);
        game.analysis.rename(&name("items/gem"), "ruby").unwrap();
    }
}

#[test]
fn lone_carriage_returns_are_kept() {
    let one = |path, text| renamed(&[(path, text)], "items/a", "z").remove(0);
    assert_eq!(one("content/items.csv", "id,name\ra,A\rb,B"), "id,name,was\rz,A,a\rb,B,");
    assert_eq!(
        one("content/a.ron", "(items: {\r\"a\": (\rmass: 1,\r),\r// c\r\"b\": ()})"),
        "(items: {\r\"z\": (\rmass: 1,\rwas: [\"a\"],\r),\r// c\r\"b\": ()})"
    );
    assert_eq!(
        one("content/a.ron", "(items: {\r\"a\": (\r\nmass: 1,\r\n),\n\"b\": ()})"),
        "(items: {\r\"z\": (\r\nmass: 1,\r\nwas: [\"a\"],\r\n),\n\"b\": ()})"
    );
}

#[test]
fn a_repeated_header_follows_the_first() {
    let kinds = ("content/a.ron", r#"(damage_types: { "fire": () }, resistance_classes: { "fire": () })"#);
    let sheet = "id,multipliers.fire.fire\nx,2\nid,multipliers.fire.fire\ny,3\nID,Multipliers.Fire.Fire\nz,4\n";
    let after = renamed(&[kinds, ("content/damage_tables.csv", sheet)], "damage_types/fire", "heat").remove(1);
    assert_eq!(after, sheet.replace("s.fire", "s.heat").replace("s.Fire", "s.heat"));
}

#[test]
fn numbered_was_columns_are_filled_and_added() {
    let one = |text, new| renamed(&[("content/items.csv", text)], "items/a", new).remove(0);
    assert_eq!(one("id,was.1,name\na,o,A\nb,,B\n", "z"), "id,was.1,name,was.2\nz,o,A,a\nb,,B,\n");
    assert_eq!(one("id,was.2,was.1\na,,\n", "z"), "id,was.2,was.1\nz,,a\n");
    assert_eq!(one("id,was.1,was.2\na,o\n", "z"), "id,was.1,was.2\nz,o,a\n");
    assert_eq!(one("id,was.1,was.2\na,o,p\n", "p"), "id,was.1,was.2\np,o,a\n");
    assert_eq!(one("id,was,was.1\na,o,\n", "z"), "id,was,was.1\nz,o | a,\n");
}

#[test]
fn a_translation_under_a_former_id_follows_a_name_that_is_the_id() {
    let po = "msgctxt \"items/o.name\"\nmsgid \"gem\"\nmsgstr \"Stein\"\n";
    let files = [("content/a.ron", r#"(items: { "gem": (was: ["o"]) })"#), ("content/de.po", po)];
    for new in ["ruby", "o"] {
        assert_eq!(renamed(&files, "items/gem", new)[1], po.replace("gem", new));
    }
}
