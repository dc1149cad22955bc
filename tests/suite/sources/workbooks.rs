//! The files in `workbooks/` hold the same sheets as LibreOffice saved them, in English and in German. They have a
//! title, formulas, a percentage, a merged cell, and a tab of notes. `damaged.xlsx` was written by a script.

use fwc_compiler::{Build, Style};
use fwc_tests::{built, compile_files, rendered, repository};

use super::COMBAT;

const SAME_IN_RON: &str = r#"(
    constants: { "sling_damage": (value: 12.5) },
    items: {
        "pebble": (name: "Pebble", mass: 0.1, external: true),
        "1001": (name: "Épée \"longue\"\nzwei Zeilen", mass: 1250.5, external: true),
        "boulder": (name: "007", mass: 1250.5, external: false),
    },
    loot_tables: {
        "pouch": (drop: OneOf([(weight: 3, drop: Item("pebble")), (weight: 1, drop: Item("boulder"))])),
        "rare": (drop: Chance(p: 0.15, drop: Item("1001"))),
    },
    weapons: {
        "heavy_sling": (extends: "sling", rounds_per_minute: 40, fire_mode: Burst(count: 3), damage: (base: 25), magazine: (capacity: 110, reload: 1.5)),
        "long_sling": (extends: "heavy_sling", delivery: Hitscan(max_range: 80), damage: (base: 12.5), magazine: None),
    },
)"#;

fn compile(name: &str) -> Build {
    let bytes = std::fs::read(repository("tests/suite/sources/workbooks").join(name)).unwrap();
    compile_files(&[("content/a.ron", COMBAT.as_bytes()), (&format!("content/{name}"), &bytes)])
}

#[test]
fn every_format_and_locale_gives_what_ron_gives() {
    let expected = built(&compile_files(&[("content/a.ron", COMBAT), ("content/b.ron", SAME_IN_RON)]));
    for name in ["english.xlsx", "english.xlsm", "english.xls", "english.ods", "german.xlsx", "german.ods"] {
        let build = compile(name);
        assert_eq!(rendered(&build), "", "{name}");
        assert_eq!(built(&build), expected, "{name}");
    }
}

#[test]
fn a_diagnostic_names_the_sheet_and_the_cell_and_shows_the_row() {
    let build = compile("damaged.xlsx");
    let first = &build.diagnostics()[0];
    assert_eq!(first.location.to_string(), "content/damaged.xlsx, Rare items!C3");
    let json: serde_json::Value = first.render(Style::Json).parse().unwrap();
    assert_eq!((&json["sheet"], &json["cell"], &json["line"]), (&"Rare items".into(), &"C3".into(), &3.into()));
    assert!(first.render(Style::Github).contains("::content/damaged.xlsx, Rare items!C3: "));
    insta::assert_snapshot!(rendered(&build));
}

#[test]
fn a_workbook_that_is_cut_short_is_an_error() {
    for name in ["english.xlsx", "english.xls", "english.ods"] {
        let bytes = std::fs::read(repository("tests/suite/sources/workbooks").join(name)).unwrap();
        for length in (0..bytes.len() * 9 / 10).step_by(397) {
            let build =
                compile_files(&[("content/a.ron", COMBAT.as_bytes()), (&format!("content/{name}"), &bytes[..length])]);
            assert_eq!(fwc_tests::codes(&build), ["unreadable"], "{name} cut to {length}");
        }
    }
}
