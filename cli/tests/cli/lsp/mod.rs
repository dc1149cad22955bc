//! `fwc lsp`. What each answer holds is tested on the analysis layer; these tests are of the protocol and the workspace.

mod client;
mod mods;

use std::path::Path;
use std::process::{Command, Stdio};

use client::{Client, range};
use serde_json::{Value, json};

use crate::Project;

const ITEMS: &str = r#"(items: { "gem": () })"#;
const TABLE: &str = r#"(loot_tables: { "t": (drop: Item("gem")) })"#;

fn codes(diagnostics: &Value) -> Vec<&str> {
    diagnostics.as_array().unwrap().iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

#[test]
fn positions_count_utf_16_units_on_lines_that_end_in_any_way() {
    let project = Project::new(&[("my game/content/é.ron", ITEMS)]);
    let (mut client, file) = (Client::start(&project, "my game", &[]), "my game/content/new.ron");
    // The id starts after 31 characters, which are 33 units and 37 bytes.
    let diagnostics = client.open(file, "(\r\n\rloot_tables:{\"😀😀\":(drop: Item( \"gme\"))}\r\n)");
    assert_eq!((codes(&diagnostics), &diagnostics[0]["range"]), (vec!["unknown-id"], &range(2, 33, 38)));

    let offered = client.at("completion", file, [2, 35], json!({}));
    assert_eq!(offered["items"][0]["textEdit"], json!({ "range": range(2, 34, 37), "newText": "gem" }));
    let fixes = client.at(
        "codeAction",
        file,
        [0, 0],
        json!({ "range": range(2, 34, 34), "context": { "diagnostics": diagnostics } }),
    );
    let edit = &fixes[0]["edit"]["changes"][client.uri(file)][0];
    client.replace(file, &edit["range"], edit["newText"].as_str().unwrap());
    assert_eq!(client.diagnostics(file), json!([]));

    let defined = json!([{ "uri": client.uri("my game/content/é.ron"), "range": range(0, 10, 15) }]);
    assert_eq!(client.at("definition", file, [2, 35], json!({})), defined);
    let used = client.at("references", file, [2, 35], json!({ "context": { "includeDeclaration": false } }));
    assert_eq!(used, json!([{ "uri": client.uri(file), "range": range(2, 33, 38) }]));
    assert_eq!(client.at("hover", file, [99, 99], json!({})), Value::Null);
}

#[test]
fn typing_ends_on_what_validate_reports() {
    let project = Project::starter();
    let file = "content/weapons.ron";
    let text = std::fs::read_to_string(project.path(file)).unwrap().replace("kinetic", "kinetik");
    let mut client = Client::start(&project, "", &[]);
    client.open(file, "");
    for character in text.chars() {
        client.replace(file, &range(999, 0, 0), &character.to_string());
        client.at("completion", file, [999, 0], json!({}));
    }
    let diagnostics = client.diagnostics(file);
    project.write(file, text);
    let reported = project.fwc(&["validate", "content", "--format", "json"]).out;
    assert!(!reported.is_empty() && reported.lines().count() == codes(&diagnostics).len(), "{reported}\n{diagnostics}");
    for (line, diagnostic) in reported.lines().zip(diagnostics.as_array().unwrap()) {
        let reported: Value = serde_json::from_str(line).unwrap();
        assert!(diagnostic["message"].as_str().unwrap().starts_with(reported["message"].as_str().unwrap()));
        assert_eq!(reported["line"], diagnostic["range"]["start"]["line"].as_u64().unwrap() + 1);
    }
}

#[test]
fn hover_has_the_figures_of_the_unsaved_text() {
    let project = Project::new(&[("content/fwc.ron", "")]);
    let (mut client, file) = (Client::start(&project, "", &[]), "content/a.ron");
    let diagnostics = client.open(
        file,
        r#"(damage_types: { "k": () }, resistance_classes: { "r": () }, damage_tables: { "pve": () }, items: { "gem": () },
targets: { "orc": (health: 100, resistance: "r") }, weapons: {
"gun": (rounds_per_minute: 60, damage: (type: "k", base: 20), fire_mode: Auto, delivery: Hitscan(max_range: 9)) }, loot_tables: {
"box": (drop: Chance(p: 0.25, drop: Item("gem"))) }, effects: {
"puff": (emitters: { "a": (rate: 10, capacity: 64, spawn: (lifetime: 1), render: (color: (1, 1, 1, 1))) }) })"#,
    );
    assert!(diagnostics.as_array().unwrap().iter().all(|it| it["severity"] != 1), "{diagnostics}");
    let hover = |client: &mut Client, line| {
        let answer = client.at("hover", file, [line, 2], json!({}));
        Vec::from_iter(answer["contents"]["value"].as_str().unwrap().split_whitespace()).join(" ")
    };
    assert!(hover(&mut client, 2).contains("orc 5 4.00"), "{}", hover(&mut client, 2));
    assert!(hover(&mut client, 3).contains("gem 25.000% 0.25"));
    assert!(hover(&mut client, 4).contains("64 particles"));
    client.replace(file, &range(2, 57, 59), "50");
    assert!(hover(&mut client, 2).contains("orc 2 1.00") && !hover(&mut client, 2).contains("last build"));
    client.replace(file, &range(2, 57, 59), "-1");
    assert!(hover(&mut client, 2).contains("orc 2 1.00") && hover(&mut client, 2).contains("last build"));
}

#[test]
fn changes_on_disk_are_noticed_and_closing_a_file_drops_its_unsaved_text() {
    let project = Project::new(&[("content/a.ron", TABLE)]);
    let mut client = Client::start(&project, "", &[]);
    let uri = client.uri("content/a.ron");
    let has = |count: usize| {
        let uri = &uri;
        move |params: &Value| params["uri"] == *uri && codes(&params["diagnostics"]).len() == count
    };
    client.wait_for(has(1));
    project.write("content/new/items.csv", "id\ngem\n");
    client.wait_for(has(0));
    assert_eq!(codes(&client.open("content/a.ron", "(")), ["syntax"]);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    client.wait_for(has(0));
}

/// In each layout, the table finds its item only if the right folders are taken together.
#[test]
fn content_folders_are_found() {
    let patch = r#"(items: { "gem": (patch: true) }, loot_tables: { "t": (drop: Item("gem")) })"#;
    let foreign = r#"{ "frames": [1] }"#;
    for (root, items, (file, text), others) in [
        ("", "content/a/i.ron", ("content/b/t.ron", TABLE), &[("Cargo.toml", ""), ("demo/content/i.ron", ITEMS)][..]),
        ("content/b", "content/a/i.ron", ("content/b/t.ron", TABLE), &[]),
        ("elsewhere", "content/a/i.ron", ("content/b/t.ron", TABLE), &[]),
        ("", "assets/data/a/i.ron", ("assets/data/b/t.ron", TABLE), &[("assets/sprites/a.json", foreign)]),
        ("", "x/a/i.ron", ("x/b/t.ron", TABLE), &[("x/fwc.ron", r#"(exclude: ["*.json"])"#), ("x/c.json", foreign)]),
        ("", "content/i.ron", ("mods/a/t.ron", TABLE), &[("mods/b/t.ron", TABLE), ("demo/content/i.ron", TABLE)]),
        ("", "base/i.ron", ("dlc/t.ron", patch), &[("node_modules/a/i.ron", ITEMS)]),
    ] {
        let project = Project::new(&[&[(items, ITEMS), (file, text)], others].concat());
        let mut client = Client::start(&project, root, &[]);
        assert_eq!(client.open(file, text), json!([]), "{file}");
        let found = client.at("definition", file, [0, text.rfind("gem").unwrap() as u32], json!({}));
        assert_eq!(found[0]["uri"], client.uri(items), "{file}");
    }
    let project = Project::new(&[("a/content/i.ron", ITEMS), ("b/content/t.ron", TABLE)]);
    assert_eq!(Client::start(&project, "", &["a/content", "b/content"]).open("b/content/t.ron", TABLE), json!([]));
}

#[test]
fn a_rename_reaches_mods_that_are_not_open_and_the_base_cannot_use_them() {
    let project = Project::new(&[("content/i.ron", ITEMS), ("mods/a/t.ron", TABLE), ("mods/b/t.ron", TABLE)]);
    let mut client = Client::start(&project, "", &[]);
    let edit = client.at("rename", "mods/a/t.ron", [0, 35], json!({ "newName": "ruby" }));
    let expected = json!([{ "range": range(0, 33, 38), "newText": "\"ruby\"" }]);
    assert_eq!(edit["changes"][client.uri("mods/b/t.ron")], expected);
    assert_eq!(edit["changes"].as_object().unwrap().len(), 3);
    assert_eq!(client.at("rename", "content/i.ron", [0, 12], json!({ "newName": "" }))["code"], -32803);
    assert_eq!(codes(&client.open("content/b.ron", r#"(loot_tables: { "u": (drop: Table("t")) })"#)), ["unknown-id"]);
}

#[test]
fn a_rename_in_a_mod_reaches_the_mods_that_build_on_it() {
    let patch = r#"(items: { "eel": (patch: IfPresent, mass: 1) })"#;
    let eel = ITEMS.replace("gem", "eel");
    let project = Project::new(&[
        ("content/i.ron", ITEMS),
        ("mods/a/i.ron", &eel),
        ("mods/b/p.ron", patch),
        ("mods/c/i.ron", &eel),
    ]);
    let mut client = Client::start(&project, "", &[]);
    let edit = client.at("rename", "mods/a/i.ron", [0, 12], json!({ "newName": "pike" }));
    let files = Vec::from_iter(edit["changes"].as_object().unwrap().keys().cloned());
    assert_eq!(files, ["mods/a/i.ron", "mods/b/p.ron"].map(|file| client.uri(file)));
}

#[test]
fn a_game_s_first_file_has_completions() {
    let project = Project::new(&[("Cargo.toml", "")]);
    let mut client = Client::start(&project, "", &[]);
    for (file, text, column) in [("content/a.ron", "", 0), ("data/a.ron", "(items: {}, )", 12)] {
        client.open(file, text);
        let offered = client.at("completion", file, [0, column], json!({}));
        assert!(offered["items"].as_array().unwrap().iter().any(|item| item["label"] == "weapons"), "{file}");
    }
}

#[test]
fn symbols_colours_and_snippets() {
    let text = "(effects: { \"e\": (lights: { \"l\": (color:\n\"#ff0000\", ) }) })";
    let project = Project::new(&[("content/a.ron", text)]);
    let (mut client, file) = (Client::start(&project, "", &[]), "content/a.ron");
    let red = json!({ "red": 1.0, "green": 0.0, "blue": 0.0, "alpha": 1.0 });
    let swatches = client.at("documentColor", file, [0, 0], json!({}));
    assert_eq!((&swatches[0]["range"], &swatches[0]["color"]["green"]), (&range(1, 0, 9), &json!(0.0)));
    let spelt = client.at("colorPresentation", file, [0, 0], json!({ "color": red, "range": range(1, 0, 9) }));
    assert_eq!(spelt[0]["textEdit"]["newText"], "\"#ff0000\"");
    assert_eq!(client.at("documentSymbol", file, [0, 0], json!({}))[2]["name"], "l");
    assert_eq!(client.request("workspace/symbol", json!({ "query": "e" }))[0]["containerName"], "effects");
    assert!(client.at("completion", file, [1, 11], json!({})).to_string().contains("\"flicker: (${1})\""));
}

#[test]
fn wrong_messages_get_errors_and_the_exit_status_follows_the_protocol() {
    let project = Project::new(&[("content/i.ron", ITEMS), ("package.json", "{}")]);
    let mut client = Client::start(&project, "", &["--stdio"]);
    assert_eq!(client.request("textDocument/nonsense", json!({}))["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!({}))["code"], -32602);
    client.notify("textDocument/didChange", json!({}));
    assert_eq!(client.at("completion", "package.json", [0, 1], json!({})), Value::Null);
    assert_eq!(client.request("shutdown", Value::Null), Value::Null);
    assert_eq!(client.request("workspace/symbol", json!({ "query": "" }))["code"], -32600);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::start(&project, "", &[]).exit(), Some(1));
}

/// With the lines from the manual as its whole configuration, and the game in a folder named `mods`.
#[test]
fn neovim_completes_fixes_and_renames() {
    let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(crate_folder.join("../docs/editors.md")).unwrap();
    let table = "(\r\n    loot_tables: { \"😀\": (drop: Item(\"gem\")) }, // 💎\r\n)\r\n";
    let project = Project::new(&[
        ("init.lua", manual.split_once("```lua").unwrap().1.split_once("```").unwrap().0),
        ("session.lua", include_str!("neovim.lua")),
        ("mods/game/content/items.csv", "id,mass\ngem,2\n"),
        ("mods/game/content/table.ron", table),
        ("mods/game/mods/a/t.ron", TABLE),
    ]);
    let programs = Path::new(env!("CARGO_BIN_EXE_fwc")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let output = Command::new("nvim")
        .args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "mods/game/content/table.ron"])
        .args(["-c", "luafile session.lua"])
        .env("PATH", std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path))).unwrap())
        .envs(
            ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]
                .map(|name| (name, project.path(".home"))),
        )
        .current_dir(project.path(""))
        .stdin(Stdio::null())
        .output()
        .expect("this test needs Neovim");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read = |file: &str| std::fs::read_to_string(project.path("mods/game").join(file)).unwrap();
    assert_eq!(read("content/table.ron"), table.replace("gem", "ruby"));
    assert_eq!(read("content/items.csv"), "id,mass,was\nruby,2,gem\n");
    assert_eq!(read("mods/a/t.ron").trim_end(), TABLE.replace("gem", "ruby"));
    project.fwc(&["validate", "mods/game/content", "--deny-warnings"]).success();
}
