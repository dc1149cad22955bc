//! Finding every mod, whatever it holds and whenever it was made.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::{ITEMS, TABLE, codes};
use crate::{Project, sample_game};

const PATCH: &str = "id,patch,mass\ngem,true,2\n";
const PO: &str = "msgctxt \"items/gem.name\"\nmsgid \"gem\"\nmsgstr \"Stein\"\n";

/// Of the first id in a file like `ITEMS`.
fn rename(client: &mut Client, file: &str, new: &str) -> Value {
    client.at("rename", file, [0, 12], json!({ "newName": new }))
}

#[track_caller]
fn assert_edits(client: &Client, edit: &Value, files: &[&str]) {
    let mut expected = Vec::from_iter(files.iter().map(|file| client.uri(file)));
    expected.sort();
    let changes = edit["changes"].as_object().unwrap_or_else(|| panic!("{edit}"));
    assert_eq!(Vec::from_iter(changes.keys().cloned()), expected);
}

#[test]
fn a_rename_reaches_mods_of_sheets_translations_or_rows_alone() {
    let schema = r#"{ "x-fwc-table": "things", "type": "object", "properties": { "a": { "x-ref": "items" } } }"#;
    let edited = [
        ("content/i.ron", ITEMS),
        ("mods/sheet/data/items.csv", "id,extends\nheir,gem\n"),
        ("mods/german/de.po", PO),
        ("mods/rows/t.ron", r#"(things: { "x": (a: "gem") })"#),
        ("dlc/items.csv", PATCH),
        ("french/fr.po", PO),
    ];
    let others = [("content/t.schema.json", schema), ("french/fwc.ron", ""), ("exports/items.csv", "id\ngem\n")];
    let project = Project::new(&[&edited[..], &others[..]].concat());
    let mut client = Client::start(&project, "", &[]);
    let edit = rename(&mut client, "content/i.ron", "ruby");
    assert_edits(&client, &edit, &edited.map(|(file, _)| file));
    assert_eq!(codes(&client.open("mods/sheet/data/items.csv", "id,extends\nheir,gme\n")), ["unknown-id"]);
}

#[test]
fn a_mod_of_workbooks_alone_is_checked() {
    let project = Project::new(&[("content/i.ron", r#"(constants: { "scavenger_gear_chance": (value: 1) })"#)]);
    project.write("mods/a/balance.xlsx", std::fs::read(format!("{}/balance.xlsx", sample_game())).unwrap());
    let mut client = Client::start(&project, "", &[]);
    let uri = client.uri("mods/a/balance.xlsx");
    assert!(codes(&client.wait_for(|params| params["uri"] == uri)["diagnostics"]).contains(&"duplicate-id"));
}

#[test]
fn a_game_of_sheets_alone_has_diagnostics_references_and_rename() {
    let (file, text) = ("content/items.csv", "id,extends,mass\ngem,,-2\nheir,gem,1\n");
    let project = Project::new(&[(file, text), ("mods/a/items.csv", PATCH)]);
    let mut client = Client::start(&project, "", &[]);
    assert_eq!(codes(&client.open(file, text)), ["out-of-range"]);
    assert_eq!(client.at("prepareRename", file, [2, 6], json!({}))["range"], range(2, 5, 8));
    let used = client.at("references", file, [2, 6], json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(used.as_array().unwrap().len(), 3);
    let edit = client.at("rename", "mods/a/items.csv", [1, 1], json!({ "newName": "ruby" }));
    assert_edits(&client, &edit, &[file, "mods/a/items.csv"]);
}

#[test]
fn a_rename_reaches_a_mod_that_was_made_after_the_server_started() {
    let project = Project::new(&[("content/i.ron", ITEMS)]);
    let mut client = Client::start(&project, "", &[]);
    client.open("content/i.ron", ITEMS);
    project.write("mods/new/t.ron", TABLE);
    let edit = rename(&mut client, "content/i.ron", "ruby");
    assert_edits(&client, &edit, &["content/i.ron", "mods/new/t.ron"]);
}

#[test]
fn a_game_may_be_in_a_folder_named_mods_or_have_one_in_its_content() {
    for (root, items, table) in [
        ("mods/game", "mods/game/content/i.ron", "mods/game/mods/a/t.ron"),
        ("", "mods/game/content/i.ron", "mods/game/mods/a/t.ron"),
        ("", "content/mods/scopes/i.ron", "mods/a/t.ron"),
    ] {
        let base = format!("{}content/fwc.ron", items.split_once("content").unwrap().0);
        let project = Project::new(&[(items, ITEMS), (table, TABLE), (&base, "")]);
        let mut client = Client::start(&project, root, &[]);
        let edit = rename(&mut client, items, "ruby");
        assert_edits(&client, &edit, &[items, table]);
    }
}

#[test]
fn an_id_that_another_mod_uses_is_refused() {
    let other = r#"(items: { "ruby": (was: ["opal"]), "jade": (patch: IfPresent, mass: 1) })"#;
    let eel = ITEMS.replace("gem", "eel");
    let project = Project::new(&[("content/i.ron", ITEMS), ("mods/a/i.ron", &eel), ("mods/b/i.ron", other)]);
    let mut client = Client::start(&project, "", &[]);
    for file in ["mods/a/i.ron", "content/i.ron"] {
        for (new, cause) in [("ruby", "already defined"), ("opal", "former id"), ("jade", "would start to change")] {
            let answer = rename(&mut client, file, new);
            assert!(answer["message"].as_str().is_some_and(|message| message.contains(cause)), "{answer}");
        }
    }
}
