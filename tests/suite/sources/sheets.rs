//! Sheets of any kind: which kind a name means, and how headings and cells reach every field.

use std::collections::BTreeMap;

use fwc_tests::{built, codes, compile_files, rendered};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{COMBAT, described};

const SHOP_ITEMS: &str =
    r#"{ "x-fwc-table": "shop_items", "type": "object", "properties": { "mass": { "type": "number" } } }"#;

#[test]
fn a_sheet_holds_the_one_kind_that_its_name_mentions() {
    for (name, kind) in [
        ("items.csv", "items"),
        ("Balance v1.2 - ITEMS (1).csv", "items"),
        ("dlc.items.tsv", "items"),
        ("rareItems2.csv", "items"),
        ("Items/gems and coins.csv", "items"),
        ("weapons/items/tier 1/gems.csv", "items"),
        ("Shop Items - final.csv", "shop_items"),
        ("shop_items.weapons.csv", "shop_items"),
        ("Gegenstände 2026.csv", "items"),
        ("Gegensta\u{308}nde.csv", "items"),
    ] {
        let build = compile_files(&[
            ("content/fwc.ron", r#"(sheets: { "gegenstände": "items" })"#),
            ("content/shop.schema.json", SHOP_ITEMS),
            ("content/~$items.xlsx", "a lock"),
            ("content/Balance - #items scratch.csv", "id\nidea\n"),
            ("content/timings.csv", "frame,ms\n1,16\n"),
            (&format!("content/{name}"), "id,mass\ngem,2\n"),
        ]);
        assert_eq!(rendered(&build), "", "{name}");
        assert_eq!(build.kinds().collect::<Vec<_>>(), [(kind, 1)], "{name}");
    }
}

#[test]
fn a_file_that_looks_like_content_is_never_passed_over_in_silence() {
    let build = compile_files(&[
        ("content/a.jsonc", "// A comment.\n{ \"items\": { \"gem\": {} } }"),
        ("content/b.json5", "{ items: {} }"),
        ("content/c.ron.txt", "(items: {})"),
        ("content/carts.schema.json", "\n"),
        ("content/guns.csv", "id,mass\nrifle,1\n"),
        ("content/items and weapons.csv", "id,mass\nrifle,1\n"),
        ("content/items to do.csv", "name,mass\nrifle,1\n"),
        (
            "content/package.json",
            r#"{ "name": "game", "version": "1", "scripts": { "test": "x" }, "types": "a.d.ts" }"#,
        ),
        ("content/torn.xlsx", "PK\u{3}\u{4}"),
        ("content/tsconfig.jsonc", r#"{ "compilerOptions": { "strict": true } }"#),
    ]);
    assert_eq!(build.diagnostics().len(), 9);
    assert_eq!(build.kinds().collect::<Vec<_>>(), [("items", 1)]);
    insta::assert_snapshot!(rendered(&build));

    let build = compile_files(&[("content/fwc.ron", r#"(sheets: { "guns": "wepons" })"#), ("content/a.ron", COMBAT)]);
    assert_eq!(codes(&build), ["bad-setting"]);
}

#[test]
fn columns_and_cells_combine_into_variants() {
    let sheet = "\
ID,Extends,Fire Mode,fire_mode.Burst.count,Delivery,delivery.Hitscan.max_range,damage.base,Rounds Per Minute
volley,sling,Burst(count: 3),,,80,Times(1.5),Plus(-20)
salvo,sling,burst,2,\"Projectile(speed: 20, lifetime: 2)\",,,
";
    let ron = r#"(weapons: {
        "volley": (extends: "sling", fire_mode: Burst(count: 3), delivery: Hitscan(max_range: 80), damage: (base: 15), rounds_per_minute: 40),
        "salvo": (extends: "sling", fire_mode: Burst(count: 2), delivery: Projectile(speed: 20, lifetime: 2)),
    })"#;
    let from_sheet = compile_files(&[("content/a.ron", COMBAT), ("content/weapons.csv", sheet)]);
    assert_eq!(described(&from_sheet, "weapons", "volley")["rounds_per_minute"], 40.0);
    assert_eq!(built(&from_sheet), built(&compile_files(&[("content/a.ron", COMBAT), ("content/b.ron", ron)])));
}

#[test]
fn a_sheet_can_patch() {
    let build = compile_files(&[
        ("base/a.ron", r#"(items: { "rope": (mass: 2, name: "Rope") })"#),
        ("mod/items.csv", "id,patch,mass,name\nrope,TRUE,Times(2),None\nwand,IfPresent,1,\n"),
    ]);
    assert_eq!(built(&build), fwc_tests::bundle(r#"(items: { "rope": (mass: 4) })"#));
}

/// JSON as RON, for a cell.
fn ron(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Array(items) => format!("[{}]", joined(items.iter().map(ron).collect())),
        Value::Object(fields) => match fields.iter().next() {
            Some((name, Value::Object(_)))
                if name.starts_with(char::is_uppercase) && ron(&fields[name]).starts_with('(') =>
            {
                format!("{name}{}", ron(&fields[name]))
            }
            Some((name, inner)) if name.starts_with(char::is_uppercase) => format!("{name}({})", ron(inner)),
            _ => {
                format!("({})", joined(fields.iter().map(|(name, field)| format!("{name}: {}", ron(field))).collect()))
            }
        },
        plain => plain.to_string(),
    }
}

/// Spreads a value over columns, stopping at random to write the rest as RON.
fn flatten(path: &str, value: &Value, decimal_mark: &str, rng: &mut StdRng, row: &mut BTreeMap<String, String>) {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| ((index + 1).to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && (path.is_empty() || rng.random_bool(0.7)) {
        for (name, part) in parts {
            flatten(format!("{path}.{name}").trim_start_matches('.'), part, decimal_mark, rng, row);
        }
        return;
    }
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().replace('.', decimal_mark),
        other => ron(other),
    };
    row.insert(path.into(), text);
}

fn random_drop(rng: &mut StdRng, depth: u32) -> Value {
    let item = format!("item {}", rng.random_range(0..3));
    match rng.random_range(0..if depth < 3 { 6 } else { 2 }) {
        0 => json!({ "Item": item }),
        1 => json!({ "Stack": { "item": item, "min": 1, "max": rng.random_range(1..2000) } }),
        2 => {
            json!({ "Chance": { "p": f64::from(rng.random_range(1..100)) / 100.0, "drop": random_drop(rng, depth + 1) } })
        }
        3 => json!({ "All": (0..rng.random_range(1..4)).map(|_| random_drop(rng, depth + 1)).collect::<Value>() }),
        _ => {
            let entry =
                |_| json!({ "weight": f64::from(rng.random_range(1..999)) / 4.0, "drop": random_drop(rng, depth + 1) });
            json!({ "OneOf": (0..3).map(entry).collect::<Value>() })
        }
    }
}

/// The `csv` crate writes what JSON also says, in a random dialect and with a random split into columns.
#[test]
fn any_sheet_gives_the_bundle_that_json_gives() {
    for seed in 0..40 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let names = ["plain", "a, b; c", "say \"hi\"", "two\nlines", "=1+1", "é 木"];
        let item = |nth| {
            (
                format!("item {nth}"),
                json!({ "name": names[rng.random_range(0..6)], "mass": 0.25, "external": nth == 1 }),
            )
        };
        let items: Value = (0..3).map(item).collect();
        let tables: Value = (0..5).map(|nth| (format!("t{nth}"), json!({ "drop": random_drop(rng, 0) }))).collect();
        let content = json!({ "items": items, "loot_tables": tables });

        let (delimiter, decimal_mark) = [(b',', "."), (b';', ","), (b'\t', ".")][seed as usize % 3];
        let mut files = Vec::new();
        for (kind, definitions) in content.as_object().unwrap() {
            let mut rows = Vec::new();
            for (id, definition) in definitions.as_object().unwrap() {
                let mut row = BTreeMap::from([("id".to_owned(), id.clone())]);
                flatten("", definition, decimal_mark, rng, &mut row);
                rows.push(row);
            }
            let mut headings: Vec<_> = rows.iter().flat_map(|row| row.keys().cloned()).collect();
            headings.sort();
            headings.dedup();
            headings.shuffle(rng);
            let terminator = if rng.random() { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
            let quoting = if rng.random() { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new()
                .delimiter(delimiter)
                .terminator(terminator)
                .quote_style(quoting)
                .from_writer(Vec::new());
            writer.write_record(&headings).unwrap();
            for row in &rows {
                writer
                    .write_record(headings.iter().map(|heading| row.get(heading).map_or("", String::as_str)))
                    .unwrap();
            }
            files.push((format!("content/{kind}.csv"), String::from_utf8(writer.into_inner().unwrap()).unwrap()));
        }
        let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text)).collect();
        let build = compile_files(&files);
        assert_eq!(build.bundle(), Some(&fwc_tests::bundle_from_json(&content)), "{files:#?}\n{}", rendered(&build));
    }
}
