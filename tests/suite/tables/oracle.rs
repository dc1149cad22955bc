//! Rows are changed at random, and fwc must agree with a plain validator that sees only the schema and the row.
//!
//! `tools/` holds what pydantic 2.14, zod 4.6 and zod-to-json-schema 3.25 wrote for one model of a spell, with
//! `x-fwc-table` added. schemars writes its schemas as the tests run.

use std::collections::BTreeSet;

use fwc_compiler::Build;
use fwc_runtime::Rng;
use fwc_tests::{compile_files, rendered};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{row, rust_types};

const ROWS: usize = 250;

/// Row `n` is on line `n + 2`.
fn build(schema: &Value, rows: &[&Value]) -> Build {
    let lines: Vec<_> = rows.iter().enumerate().map(|(n, row)| format!("\"r{n}\": {row}")).collect();
    let file = format!("{{ \"spells\": {{\n{}\n}} }}", lines.join(",\n"));
    compile_files(&[("content/spells.schema.json", schema.to_string()), ("content/spells.json", file)])
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(n, item)| pointers(item, format!("{at}/{n}"), all)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| pointers(field, format!("{at}/{name}"), all)),
        _ => {}
    }
    if !at.is_empty() {
        all.push(at);
    }
}

/// The row with one value replaced or removed, and whether that left a field without a value.
fn mutated(rows: &[Value], rng: &mut Rng) -> (Value, bool) {
    let mut below = |count: usize| rng.below(count as u64) as usize;
    let mut pick = || {
        let row = &rows[below(rows.len())];
        let mut all = Vec::new();
        pointers(row, String::new(), &mut all);
        (row.clone(), all.swap_remove(below(all.len())))
    };
    let ((mut row, at), (donor, from)) = (pick(), pick());
    let odd = json!([null, true, 0, -1, 2, 2.5, 300, "", "Aa", "zz", "frost", "heal", [], [1], {}]);
    let (parent, key) = at.rsplit_once('/').unwrap();
    let is_field = row.pointer(parent).unwrap().is_object();
    let new = match below(5) {
        0 => {
            match row.pointer_mut(parent).unwrap() {
                Value::Array(items) => drop(items.remove(key.parse().unwrap())),
                fields => drop(fields.as_object_mut().unwrap().remove(key)),
            }
            return (row, is_field);
        }
        1 => donor.pointer(&from).unwrap().clone(),
        _ => odd[below(15)].clone(),
    };
    let is_emptied = is_field && new.is_null();
    *row.pointer_mut(&at).unwrap() = new;
    (row, is_emptied)
}

/// Whether everything in `written` is in `baked`, which also has the defaults.
fn holds(baked: &Value, written: &Value) -> bool {
    match (baked, written) {
        (Value::Object(baked), Value::Object(written)) => {
            written.iter().all(|(name, field)| baked.get(name).is_some_and(|baked| holds(baked, field)))
        }
        (Value::Array(baked), Value::Array(written)) => {
            baked.len() >= written.len() && baked.iter().zip(written).all(|(baked, item)| holds(baked, item))
        }
        (Value::Number(baked), Value::Number(written)) => baked.as_f64() == written.as_f64(),
        _ => baked == written,
    }
}

#[track_caller]
fn assert_agrees(schema: &Value, good_rows: &[Value]) {
    let validator = jsonschema::options().should_validate_formats(true).build(schema).unwrap();
    assert!(good_rows.iter().all(|row| validator.is_valid(row)));
    let mut rng = Rng::from_seed(16);
    let mut cases: Vec<_> = good_rows.iter().map(|row| (row.clone(), false)).collect();
    cases.extend((0..ROWS).map(|_| mutated(good_rows, &mut rng)));
    let all = build(schema, &cases.iter().map(|(row, _)| row).collect::<Vec<_>>());
    let is_in_a_row = |diagnostic: &fwc_compiler::Diagnostic| diagnostic.location.to_string().contains("spells.json:");
    assert!(all.diagnostics().iter().all(is_in_a_row), "{}", rendered(&all));

    let mut valid = Vec::new();
    let mut refused = 0;
    for (n, (row, is_emptied)) in cases.iter().enumerate() {
        let own = all.diagnostics().iter().filter(|diagnostic| diagnostic.location.line() == n + 2);
        let codes: BTreeSet<_> = own.clone().map(|diagnostic| diagnostic.code).collect();
        let messages: Vec<_> = own.map(|diagnostic| &diagnostic.message).collect();
        match (validator.is_valid(row), codes.is_empty()) {
            (true, true) => valid.push(row),
            (false, false) => refused += 1,
            // A field that no schema names would be lost, so fwc refuses it even where the schema is silent.
            // Without its tag, a variant's fields are such fields to the variant that pydantic makes the default.
            (true, false) => assert!(
                n >= good_rows.len()
                    && (codes.contains("unknown-field") || messages.iter().all(|it| it.ends_with("needs `kind`"))),
                "{row}\n{messages:?}"
            ),
            // An empty field takes its default, or is null where it may be. The last test covers what that gives.
            (false, true) => assert!(is_emptied, "this was accepted: {row}"),
        }
    }
    assert!(valid.len() > ROWS / 10 && refused > ROWS / 3, "{} valid, {refused} refused", valid.len());

    let accepted = build(schema, &valid);
    for (n, written) in valid.iter().enumerate() {
        let baked = row(&accepted, "spells", &format!("r{n}"));
        assert!(holds(&baked, written), "{written}\nbecame\n{baked}");
    }
    let editor = jsonschema::validator_for(&serde_json::from_str(&accepted.schema().unwrap()).unwrap()).unwrap();
    for written in valid {
        assert!(editor.is_valid(&json!({ "spells": { "a": written } })), "an editor would refuse {written}");
    }
}

fn zod_rows() -> [Value; 2] {
    let heal = json!({ "kind": "heal", "amount": 2.5 });
    let summon = json!({ "kind": "summon", "who": "wolf", "amount": 2 });
    [
        json!({
            "name": "Mend", "school": "frost", "tier": 1, "note": "a", "owner": null, "does": heal, "also": [summon, heal],
            "at": [1, 2.5, "hand"], "path": ["a", 1, 2], "cost": "free", "resist": { "fire": 1, "frost": 0.5 },
            "limits": { "a": 1, "b": null }, "gaps": [1, 2], "anything": { "a": [1, null, "x"] },
            "script": { "say": "a", "then": [{ "say": "b", "then": [{ "say": "c" }] }] }, "loose": { "size": 1, "more": "x" },
            "both": { "a": 1, "b": "x" }, "shape": { "width": 1, "height": 2 }, "mode": 3, "mail": "a@example.com",
        }),
        json!({
            "name": "Zap", "school": "fire", "tier": 2, "owner": "me", "does": summon, "also": [], "cost": 3,
            "shape": { "radius": 2 }, "mode": "b",
        }),
    ]
}

#[test]
fn zod_s_schemas_mean_what_they_do_to_a_validator() {
    for schema in
        [include_str!("tools/zod4.json"), include_str!("tools/zod4-draft7.json"), include_str!("tools/zod3.json")]
    {
        assert_agrees(&serde_json::from_str(schema).unwrap(), &zod_rows());
    }
}

#[test]
fn pydantic_s_schema_means_what_it_does_to_a_validator() {
    let summon = json!({ "kind": "summon", "who": "wolf", "amount": 2 });
    let rows = [
        json!({
            "name": "Mend", "school": "frost", "tier": 1, "note": "a", "charges": null, "owner": null,
            "does": { "amount": 2.5 }, "also": [summon, { "kind": "heal", "amount": 1 }], "at": [1, 2.5, "hand"],
            "point": [1], "cost": "free", "scale": 1.5, "price": "2.50", "tags": ["a", "b"], "resist": { "fire": 1 },
            "gaps": [1, null], "limits": { "a": 1, "b": null }, "extra": { "a": { "B": [null] } }, "anything": [1, "x"],
            "script": { "say": "a", "then": [{ "say": "b" }], "otherwise": { "say": "c" } },
            "loose": { "size": 2, "more": [true] }, "mode": 3, "added": "2026-01-31",
        }),
        json!({ "name": "Zap", "tier": 2, "owner": "me", "does": summon, "charges": 2 }),
    ];
    assert_agrees(&serde_json::from_str(include_str!("tools/pydantic.json")).unwrap(), &rows);
}

#[test]
fn schemars_s_schemas_mean_what_they_do_to_a_validator() {
    for settings in [SchemaSettings::draft2020_12(), SchemaSettings::draft07()] {
        assert_agrees(&rust_types::schema(settings), &rust_types::rows());
    }
}

#[test]
fn serde_reads_a_baked_row_as_it_reads_the_written_one() {
    let schema = rust_types::schema(SchemaSettings::draft2020_12());
    let mut rows = rust_types::rows().to_vec();
    for emptied in ["note", "backfire"] {
        let mut row = rows[0].clone();
        row[emptied] = Value::Null;
        rows.push(row);
    }
    let build = build(&schema, &rows.iter().collect::<Vec<_>>());
    for (n, written) in rows.into_iter().enumerate() {
        let read = |row| serde_json::from_value::<rust_types::Spell>(row).unwrap();
        assert_eq!(read(row(&build, "spells", &format!("r{n}"))), read(written));
    }
}
