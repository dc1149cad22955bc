//! What the grammars of RON and JSON allow is read exactly, and a message names the real cause.

use fwc_compiler::Build;
use fwc_tests::{built, codes, compile, compile_files, rendered};
use serde::Deserialize;

use super::described;

const SCHEMA: &str = r#"{ "x-fwc-table": "rows", "type": "object", "properties": {
    "whole": { "type": "integer" }, "number": { "type": "number" }, "text": { "type": "string" }
} }"#;

fn rows(name: &str, text: &str) -> Build {
    compile_files(&[("content/a.schema.json", SCHEMA), (&format!("content/{name}"), text)])
}

/// The `ron` crate defines the dialect, and shares no code with the parser that fwc uses.
#[test]
fn values_are_read_as_the_ron_crate_reads_them() {
    #[derive(Deserialize)]
    struct Row {
        whole: i64,
        number: f64,
        text: String,
    }
    let wholes = [
        "5i64",
        "-5i64",
        "+7",
        "0xFFi64",
        "-0x10",
        "0b1_01",
        "0o17",
        "1_000i64",
        "-9_007_199_254_740_993",
        "0x20000000000001",
        "-9223372036854775808",
    ];
    let numbers = [
        "2.",
        ".5",
        "-.5",
        "2.e3",
        "1e-3",
        "1_0.2_5",
        "3f64",
        "2.5f64",
        "0.1",
        "5e-324",
        "8.41e21",
        "2.2250738585072011e-308",
    ];
    let texts = [r#""smoke1.png .5 2.""#, r##"r#"a "b" \n"#"##, r#""\u{1F600}\t\x41""#, r#""// /* not a comment""#];
    for nth in 0..numbers.len() {
        let row = format!(
            "Row(whole: {}, /* 1. */ number: {}, text: {})",
            wholes[nth % wholes.len()],
            numbers[nth],
            texts[nth % texts.len()]
        );
        let expected: Row = ron::from_str(&row).unwrap();
        let bundle = built(&rows("a.ron", &format!("#![enable(implicit_some)]\nContent(rows: {{ \"a\": {row} }})")));
        let found = fwc_compiler::describe(&bundle, "rows", "a").unwrap();
        let expected = serde_json::json!({ "whole": expected.whole, "number": expected.number, "text": expected.text });
        assert_eq!(found, expected.to_string(), "{row}");
    }
}

#[test]
fn a_suffix_need_not_be_the_field_s_type() {
    let build = rows("a.ron", r#"(rows: { "a": (whole: 0xFFu8, number: -5i32) })"#);
    assert_eq!(described(&build, "rows", "a"), serde_json::json!({ "whole": 255, "number": -5.0, "text": null }));
}

#[test]
fn json_keeps_every_digit() {
    let build =
        rows("a.json", r#"{ "rows": { "a": { "whole": -9007199254740993.0 }, "b": { "whole": 1.234567e18 } } }"#);
    assert_eq!(described(&build, "rows", "a")["whole"], -9_007_199_254_740_993_i64);
    assert_eq!(described(&build, "rows", "b")["whole"], 1_234_567_000_000_000_000_i64);
}

#[test]
fn line_endings_leave_no_trace_in_text() {
    for (name, text) in [
        ("a.ron", "(rows: {\n\"a\": (text: \"x\ny\\r\\n\"),\n})"),
        ("a.json", "{\"rows\": {\n\"a\": {\"text\": \"x\ny\\r\\n\"}\n}}"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(described(&rows(name, &text.replace('\n', ending)), "rows", "a")["text"], "x\ny\r\n");
        }
    }
}

#[test]
fn a_location_is_an_exact_range_of_the_file_as_saved() {
    let value = format!("[\r\n{}]", "\"é😀\",\r\n".repeat(1000));
    let text = format!("(rows: {{\r\n\"😀\": (whole: {value}),\r\n}})");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    for (file, wanted) in [
        (text.clone().into(), value.clone().into()),
        (marked.clone().into(), value.clone().into()),
        (utf16(&marked), utf16(&value)),
    ] {
        let (file, wanted): (Vec<u8>, Vec<u8>) = (file, wanted);
        let build = compile_files(&[("content/a.schema.json", SCHEMA.as_bytes()), ("content/a.ron", &file)]);
        let at = &build.diagnostics()[0].location;
        assert_eq!(file[at.bytes().unwrap()], wanted);
        assert_eq!((at.line(), at.column(), at.end_line(), at.end_column()), (2, 14, 1003, 2));
    }
}

#[test]
fn composed_and_decomposed_accents_are_one_id() {
    let (composed, decomposed) = ("caf\u{e9}", "cafe\u{301}");
    for (defined, used) in [(composed, decomposed), (decomposed, composed)] {
        let base = format!(
            r#"(items: {{ "{defined}": (), "cafz": (extends: "{used}") }}, loot_tables: {{ "t": (drop: Item("{used}")) }})"#
        );
        let patch = format!(r#"(items: {{ "{used}": (patch: true, mass: 2) }})"#);
        let build = compile_files(&[("base/a.ron", base), ("mod/a.ron", patch)]);
        assert_eq!(described(&build, "items", defined)["mass"], 2.0, "the bundle keeps the id as it was defined");
        assert_eq!(described(&build, "items", "cafz")["mass"], 2.0);
    }
    assert_eq!(codes(&compile(&format!(r#"(items: {{ "{composed}": (), "{decomposed}": () }})"#))), ["duplicate-id"]);
}

#[test]
fn every_misspelt_reference_among_many_gets_its_suggestion() {
    let schema = r#"{ "x-fwc-table": "lines", "type": "object", "properties": { "next": { "x-ref": "lines" } } }"#;
    let misspelt = |nth: usize| {
        if nth.is_multiple_of(2) { format!("dialogue_lien_{nth}") } else { format!("dialogue_line_{nth}_") }
    };
    let rows: String = (0..1500).map(|nth| format!("dialogue_line_{nth},{}\n", misspelt(nth))).collect();
    let build = compile_files(&[("content/a.schema.json", schema), ("content/lines.csv", &format!("id,next\n{rows}"))]);
    assert_eq!(build.diagnostics().len(), 1500);
    for (nth, diagnostic) in build.diagnostics().iter().enumerate() {
        assert_eq!(diagnostic.label, Some(format!("did you mean \"dialogue_line_{nth}\"?")));
    }
}

#[test]
fn a_message_names_the_real_cause() {
    let builds = [
        ("a.json", "{\"items\": {\n  \"rope\": {\"name\": \"Long rope”},\n  \"hook\": {\"name\": \"Hook\"}\n}}"),
        ("a.ron", "(items: {\n  \"rope\": (name: \"Long rope”),\n  \"hook\": (),\n})"),
        ("a.json", "{\"items\": {\n<<<<<<< HEAD\n  \"rope\": {}\n=======\n>>>>>>> theirs\n}}"),
        ("a.json", "{\"items\": {\"rope\": {\"mass\": 1,5}}}"),
        ("a.ron", "(items: { \"rope\": (mass: 1,5) })"),
        ("a.ron", "(items: { \"rope\": (mass： 1) })"),
        ("a.ron", "(items: { \"rope\": (mass: \u{200b}1) })"),
        ("a.ron", "(items: { \"rope\": (mаss: 1) })"),
        ("a.ron", "(textures: { \"smoke\": (file: art/smoke1.png) })"),
        ("a.ron", "(textures: { \"smoke\": (file: smoke1.png) })"),
        ("a.ron", "(items: { \"сandle\": () }, loot_tables: { \"crate\": (drop: Item(\"candle\")) })"),
        ("a.ron", "(items: { \"candle\": (), \"сandle\": () })"),
    ]
    .map(|(name, text)| compile_files(&[(&format!("content/{name}"), text)]));
    assert!(builds.iter().all(|build| build.diagnostics().len() == 1));
    insta::assert_snapshot!(builds.map(|build| rendered(&build)).join("\n\n"));
}
