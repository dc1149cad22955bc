use fwc_tests::{built, codes, compile_files, generated_game, rendered};
use serde_json::json;

const RON: &str = "(\n  // A note.\n  items: { \"épée\": (name: \"Two\nlines\") },\n  loot_tables: { \"t\": (drop: Repeat(min: 1, max: 0x10, drop: OneOf([(weight: 1_000, drop: Item(\"épée\")), (weight: 0.5, drop: Nothing)]))) },\n)\n";
const JSON: &str = r#"{
  "$schema": "content.schema.json", // A note.
  "items": { "épée": { "name": "Two\nlines", } },
  "loot_tables": { "t": { "drop": { "Repeat": { "min": 1.0, "max": 16, "drop": { "OneOf": [
    { "weight": 1e3, "drop": { "Item": "épée" } }, { "weight": 0.5, "drop": "Nothing" },
  ] } } } } }
}"#;

fn fingerprint(files: &[(&str, impl AsRef<[u8]>)]) -> u64 {
    built(&compile_files(files)).fingerprint()
}

#[test]
fn ron_and_json_give_the_same_bundle_however_they_were_saved() {
    let clean = fingerprint(&[("content/a.ron", RON)]);
    for (path, text) in
        [("content/a.ron", RON), ("my content/deep/er/É.RON", RON), ("content/a.json", JSON), ("content/A.Json", JSON)]
    {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            text.into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            utf16,
        ] {
            assert_eq!(fingerprint(&[(path, &bytes)]), clean, "{path}: {}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn ron_s_optional_spellings_are_accepted() {
    let plain = fingerprint(&[(
        "content/a.ron",
        r#"(items: { "a": (name: "A") }, xp_curves: { "c": (max_level: 3, growth: Flat(step: 2)) })"#,
    )]);
    let spelt = r##"#![enable(implicit_some)] /* a /* nested */ note */
        (items: { r#"a"#: (name: Some("\x41"), r#abstract: false, extends: None) }, xp_curves: { "c": (max_level: +3, growth: Flat(step: 2.), round: None) })"##;
    assert_eq!(fingerprint(&[("content/a.ron", spelt)]), plain);
}

#[test]
fn what_is_not_content_is_passed_over() {
    let mut files = vec![("content/a.ron", RON), ("content/fwc.ron", r#"(exclude: ["drafts/", "*.meta.json"])"#)];
    for junk in [
        "a.ron~",
        "a.ron.bak",
        "a.ron.orig",
        "#a.ron#",
        ".#a.ron",
        ".a.ron.swp",
        ".git/x.json",
        "content.schema.json",
        "X.SCHEMA.JSON",
        "drafts/old/a.ron",
        "art/fox.meta.json",
        "prices.csv",
    ] {
        files.push((format!("content/{junk}").leak(), "not content ("));
    }
    files.extend([
        ("content/empty.ron", ""),
        ("content/empty.json", " \r\n"),
        ("content/notes.ron", "// later"),
        ("content/unit.ron", "()"),
        ("content/bom.json", "\u{feff}"),
    ]);
    let build = compile_files(&files);
    assert_eq!(rendered(&build), "");
    assert_eq!(built(&build).fingerprint(), fingerprint(&[("content/a.ron", RON)]));
}

#[test]
fn line_endings_do_not_move_a_diagnostic() {
    let text = "(\n  items: {\n    \"a\": (nme: 1) })";
    let clean = rendered(&compile_files(&[("content/a.ron", text)]));
    assert_eq!(
        rendered(&compile_files(&[("content/a.ron", format!("\u{feff}{}", text.replace('\n', "\r\n")))])),
        clean
    );
}

#[test]
fn only_templates_is_no_content() {
    assert_eq!(codes(&compile_files(&[("content/a.ron", r#"(items: { "a": (abstract: true) })"#)])), ["no-content"]);
}

#[test]
fn no_cut_or_changed_character_panics() {
    for (path, text) in [("content/a.ron", RON), ("content/a.json", JSON)] {
        let memory = fwc_compiler::Memory::default();
        let mut compiler = fwc_compiler::Compiler::new(["content"]).sources(memory.clone());
        for (at, _) in text.char_indices() {
            for edited in [
                text[..at].to_owned(),
                format!("{}é{}", &text[..at], &text[at..]),
                format!("{}\"{}", &text[..at], &text[at..]),
                format!("{}\\{}", &text[..at], &text[at..]),
            ] {
                memory.insert(path, edited);
                let build = compiler.build();
                assert!(build.bundle().is_some() || rendered(&build).starts_with("error["));
                assert!(!codes(&build).contains(&"internal"));
            }
        }
    }
}

#[test]
fn numbers_and_texts_read_as_the_ron_crate_reads_them() {
    for number in [
        "2.", "+2.", "2.e1", ".5", "1_0.", "1_0.2_5", "5e-1", "0b11", "0o17", "0xfF", "3.5f64", "1.2.", "1..2", "2 .",
        "0x1.",
    ] {
        let Some(expected) = ron::from_str::<f64>(number).ok().or(ron::from_str::<u8>(number).ok().map(f64::from))
        else {
            assert_eq!(
                codes(&fwc_tests::compile(&format!(r#"(damage_tables: {{ "t": (default_multiplier: {number}) }})"#))),
                ["syntax"],
                "{number}"
            );
            continue;
        };
        let table =
            |number: &str| fwc_tests::bundle(&format!(r#"(damage_tables: {{ "t": (default_multiplier: {number}) }})"#));
        assert_eq!(table(number), table(&format!("{expected:?}")), "{number}");
    }
    for text in [r#""a 2. \" ) 3.""#, r##"r#"a " 2. \"#"##, r#""\u{e9}\\" /* " 2. /* ( */ */"#, "\"// 1.\" // \" 1.\n"]
    {
        let bundle = fwc_tests::bundle(&format!(
            r#"(items: {{ "a": (name: {text}) }}, damage_tables: {{ "t": (default_multiplier: 2.) }})"#
        ));
        assert_eq!(super::described(&bundle, "items", "a")["name"], ron::from_str::<String>(text).unwrap());
    }
}

/// Lists and maps long enough to be read in pieces, one inside the other.
fn long_file() -> serde_json::Value {
    let curve = |levels: u64| json!({ "max_level": levels, "growth": { "Totals": (0..levels).map(|level| level * level).collect::<Vec<_>>() } });
    let curves: serde_json::Map<_, _> =
        (0..900).map(|nth| (format!("curve é {nth}"), curve(if nth % 400 == 7 { 9000 } else { 3 }))).collect();
    json!({ "xp_curves": curves })
}

#[test]
fn a_long_ron_file_gives_what_its_json_gives() {
    let (ron, json) = (generated_game::to_ron(&long_file()), long_file().to_string());
    assert_eq!(fingerprint(&[("content/a.ron", ron)]), fingerprint(&[("content/a.json", json)]));
}

#[test]
fn a_mistake_deep_in_a_long_ron_file_is_found_where_it_is() {
    let ron = generated_game::to_ron(&long_file());
    for (good, bad, code, marked) in [
        (", 64000000,", ", -64000000,", "out-of-range", "-64000000"),
        (", 64000000,", ", 64000000 1234567,", "syntax", "1234567"),
        ("\"curve é 600\": (", "\"curve é 600\": (stray: 1,", "unknown-field", "stray"),
        ("\"curve é 600\"", "\"curve é 1\" ", "duplicate-id", "\"curve é 1\" "),
        ("xp_curves: {", "xp_curves: { ?", "syntax", "?"),
    ] {
        let text = ron.replacen(good, bad, 1);
        let before = &text[..text.find(marked).unwrap()];
        let build = compile_files(&[("content/a.ron", &text)]);
        assert_eq!(codes(&build), [code], "{bad}");
        let found = &build.diagnostics()[0].location;
        let expected = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
        assert_eq!((found.line(), found.column()), expected, "{bad}");
    }
}
