use std::collections::BTreeSet;

use fwc_compiler::Style;
use fwc_tests::{assert_current, codes, compile, compile_files, diagnostics, rendered, repository};
use insta::assert_snapshot;

#[test]
fn misspelt_names_get_the_nearest() {
    assert_snapshot!(diagnostics(
        r#"
        (
            damage_types: { "incendiary": (), "kinetic": (bypassArmor: true) },
            resistance_classes: { "flesh": () },
            damage_tables: { "pve": (multipliers: { "incendary": { "flesh": 2, "kinetic": 1 } }) },
            xp_curves: { "hero": (max_level: 9, growth: Powr(step: 1), colour: 3) },
            loot_table: { "chest": (drop: Nothing) },
            notes: "draft",
        )"#
    ));
}

#[test]
fn values_of_the_wrong_sort_or_size() {
    assert_snapshot!(diagnostics(
        r#"
        (xp_curves: {
            "a": (max_level: "9", growth: Flat(step: 0), round: Ceil()),
            "b": (max_level: 2.5, growth: Power),
            "c": (max_level: 9, growth: Flat(step: NaN), extends: a),
            "d": (max_level: 9, growth: Linear(rate: 1e999)),
            "e": [],
            "f": (),
        })"#
    ));
}

#[test]
fn duplicates_show_both_places() {
    let first = "(xp_curves: {\n    \"hero\": (max_level: 9, growth: Flat(step: 1), max_level: 8),\n    \"\": (abstract: true),\n})";
    let second = "{\n  \"xp_curves\": { \"hero\": { \"abstract\": true } },\n  \"xp_curves\": { \"a\\tb\": { \"abstract\": true } }\n}";
    assert_snapshot!(rendered(&compile_files(&[("content/a.ron", first), ("content/b.json", second)])));
}

#[test]
fn syntax_errors_say_what_probably_happened() {
    assert_snapshot!(rendered(&compile_files(&[
        ("content/bare_key.ron", "(items: { gem: () })".as_bytes()),
        ("content/comma.json", b"{ \"items\": { \"a\": {} \"b\": {} } }"),
        ("content/comma.ron", b"(items: {\n    \"c\": ()\n    \"d\": (),\n})"),
        ("content/conflict.ron", b"(\n<<<<<<< HEAD\n    items: {},\n)"),
        ("content/curly.ron", "(items: { “e”: () })".as_bytes()),
        ("content/latin1.ron", b"(items: { \"\xe9p\xe9e\": () })"),
        ("content/list.json", b"[]"),
        ("content/open.ron", b"(items: {\n    \"f\": (name: \"F\"),\n\n"),
        ("content/slip_bracket.ron", b"(forces: [Gravity, Drag(0.2])"),
        ("content/slip_colour.ron", b"(color: #ffffff)"),
        ("content/slip_entry.ron", b"(items: {\n    \"g\": (mass: 1,\n    \"h\": (),\n})"),
        ("content/slip_equals.ron", b"(items: { \"i\": (mass = 1) })"),
        ("content/slip_quote.ron", b"(items: {\n    \"j: (),\n    \"k\": (),\n})"),
    ])));
}

#[test]
fn settings_and_folders() {
    let settings = r#"(exclude: ["[a"], allow: ["patch-conflit"])"#;
    assert_snapshot!(
        [
            rendered(&compile_files(&[("content/fwc.ron", settings)])),
            rendered(&compile_files(&[("content/fwc.ron", "(limits: (definitions: 2000000), ouput: \"a\")")])),
            rendered(&compile_files(&[("content/notes.txt", ""), ("content/empty.ron", "")])),
            rendered(&fwc_compiler::Compiler::new(["no/such/folder"]).build()).replace(
                "The system cannot find the path specified. (os error 3)",
                "No such file or directory (os error 2)"
            ),
        ]
        .join("\n\n")
    );
}

#[test]
fn limits_are_named() {
    let limited = |limits: &str| {
        let items = r#"(items: { "a": (), "b": (), "c": () })"#;
        rendered(&compile_files(&[
            ("content/fwc.ron", format!("(limits: ({limits}))").as_str()),
            ("content/items.ron", items),
        ]))
    };
    assert_snapshot!([limited("definitions: 2"), limited("file_bytes: 20"), limited("bundle_bytes: 64")].join("\n\n"));
}

#[test]
fn deep_nesting_is_refused() {
    for (path, open, close) in [
        ("content/a.ron", "(a:", ")"),
        ("content/a.ron", "A(", ")"),
        ("content/a.ron", "Some(", ")"),
        ("content/a.ron", "A(/*)*/", ")"),
        ("content/a.json", "[", "]"),
    ] {
        for depth in [200, 100_000] {
            let text = open.repeat(depth) + "1" + &close.repeat(depth);
            assert_eq!(codes(&compile_files(&[(path, text)])), ["limit-exceeded"], "{open} x {depth}");
        }
    }
}

#[test]
fn one_mistake_gives_one_error() {
    let user = r#"(loot_tables: { "t": (drop: Item("gem")) }, xp_curves: { "child": (extends: "base") })"#;
    let base = r#""base": (max_level: 3, growth: Flat(step: 1))"#;
    for (broken, code) in [
        (format!(r#"(items: {{ "gem": () }} xp_curves: {{ {base} }})"#), "syntax"),
        (format!(r#"(itmes: {{ "gem": () }}, xp_curves: {{ {base} }})"#), "unknown-kind"),
        (format!(r#"(items: {{ "gem": (nme: "Gem") }}, xp_curves: {{ {base} }})"#), "unknown-field"),
        (format!(r#"(items: {{ "gem": 3 }}, xp_curves: {{ {base} }})"#), "wrong-type"),
        (
            r#"(items: { "gem": () }, xp_curves: { "base": (max_lvl: 3, growth: Flat(step: 1)) })"#.into(),
            "unknown-field",
        ),
        (r#"(items: { "gem": () }, xp_curves: { "base": (cap: 3, growth: Flat(step: 1)) })"#.into(), "unknown-field"),
        (r#"(items: { "gem": () }, xp_curves: { "base": (extend: "x") })"#.into(), "unknown-field"),
        (r#"(items: { "gem": () }, xp_curves: { "base": (extends: "nothing") })"#.into(), "unknown-id"),
        (r#"(items: { "gem": () }, xp_curves: { "base": 1 })"#.into(), "wrong-type"),
    ] {
        let build = compile_files(&[("content/broken.ron", broken.as_str()), ("content/user.ron", user)]);
        assert_eq!(codes(&build), [code], "{broken}\n{}", rendered(&build));
    }
}

#[test]
fn a_broken_file_does_not_hide_mistakes_elsewhere() {
    let build = compile_files(&[
        ("content/a.ron", r#"(items: { "gem": "#),
        ("content/b.ron", r#"(loot_tables: { "t": (drop: Item("sword")) })"#),
    ]);
    assert_eq!(codes(&build), ["syntax", "unknown-id"]);
}

#[test]
fn columns_count_characters() {
    let build = compile(r#"(items: { "épée✦": (nme: "x") })"#);
    assert_eq!(build.diagnostics()[0].location.to_string(), "content/game.ron:1:21");
}

#[test]
fn an_author_s_text_cannot_steer_a_terminal_or_a_workflow() {
    let build = compile_files(&[("content/a.json", r#"{ "items": { "a": { "x\n::error::100%\u001b[2J": 1 } } }"#)]);
    for style in [Style::Json, Style::Github] {
        let text = build.diagnostics()[0].render(style);
        assert!(!text.contains(['\n', '\x1b']), "{text}");
    }
    assert!(!rendered(&build).contains('\x1b') && !rendered(&build).contains("\n::"));
}

#[test]
fn every_code_is_in_a_snapshot() {
    let (mut snapshots, mut folders) = (String::new(), vec![repository("tests/suite")]);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("snap" | "rs") => snapshots += &std::fs::read_to_string(path).unwrap(),
                _ if path.is_dir() => folders.push(path),
                _ => {}
            }
        }
    }
    // No content can cause `internal`: it reports a fault in fwc.
    let names = fwc_compiler::codes().map(|code| code.name).filter(|name| *name != "internal");
    let missing: Vec<_> = names.filter(|name| !snapshots.contains(&format!("[{name}]: "))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_code_is_explained_once_in_the_manual() {
    let mut codes: Vec<_> = fwc_compiler::codes().collect();
    codes.sort_by_key(|code| code.name);
    assert_eq!(
        codes.iter().map(|code| code.name).collect::<BTreeSet<_>>().len(),
        codes.len(),
        "two codes share a name"
    );
    let rows: String =
        codes.iter().map(|code| format!("| `{}` | {} |\n", code.name, code.explanation.replace('|', "\\|"))).collect();
    let intro = "Every error and warning has a code, shown in square brackets: `error[unknown-id]`. An error stops the build, and a\n\
                 warning does not. To turn a warning off, list its code under `allow` in [`fwc.ron`](content.md#settings).\n\n\
                 `fwc explain CODE` prints the same text as this page, which is generated from the compiler.";
    assert_current(
        "docs/diagnostics.md",
        &format!("# Diagnostics\n\n{intro}\n\n| Code | Meaning |\n|---|---|\n{rows}"),
    );
}

#[test]
fn a_minified_file_shows_only_the_text_around_the_mistake() {
    let items: String = (0..400).map(|nth| format!(r#""é{nth}":{{"name":"x"}},"#)).collect();
    let json =
        format!(r#"{{"items":{{{items}"last":{{"nmae":"x"}},{}}}}}"#, items.replace('é', "b").replace("b7\"", "é7\""));
    let build = compile_files(&[("content/a.json", &json)]);
    assert_eq!(build.diagnostics()[0].location.column(), json[..json.find("\"nmae").unwrap()].chars().count() + 1);
    insta::assert_snapshot!(rendered(&build));
}
