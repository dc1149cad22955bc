use fwc_tests::{assert_current, compile_files, rendered, sample_game};
use serde_json::{Value, json};

fn schema() -> Value {
    serde_json::from_str(&fwc_compiler::schema()).unwrap()
}

#[test]
fn the_committed_schema_is_current() {
    assert_current("schemas/content.schema.json", &fwc_compiler::schema());
}

#[test]
fn every_field_is_described_and_every_number_is_bounded() {
    fn visit(schema: &Value, path: &str, faults: &mut Vec<String>) {
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| schema.get(keyword).is_some());
        let types = schema["type"].to_string();
        if schema["x-dynamic"].is_null()
            && (types.contains("\"number\"") || types.contains("\"integer\""))
            && !(has(&["minimum", "exclusiveMinimum"]) && has(&["maximum", "exclusiveMaximum"]))
        {
            faults.push(format!("{path} has no range"));
        }
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            if field["description"].is_null() && !name.starts_with(char::is_uppercase) {
                faults.push(format!("{path}.{name} has no description"));
            }
            visit(field, &format!("{path}.{name}"), faults);
        }
        let choices = ["oneOf", "anyOf", "prefixItems"]
            .iter()
            .flat_map(|keyword| schema[keyword].as_array().into_iter().flatten());
        for inner in
            choices.chain([&schema["items"], &schema["additionalProperties"]]).filter(|inner| inner.is_object())
        {
            visit(inner, path, faults);
        }
    }
    let mut faults = Vec::new();
    for (name, schema) in schema()["$defs"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| !name.ends_with(".partial") && *name != "may_be_incomplete")
    {
        visit(schema, name, &mut faults);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Codes for mistakes that a schema can see. The rest need other definitions or a rule of the game.
const STRUCTURAL: [&str; 8] = [
    "unknown-kind",
    "unknown-field",
    "unknown-variant",
    "wrong-type",
    "out-of-range",
    "missing-field",
    "wrong-length",
    "invalid-id",
];

#[test]
fn the_schema_and_the_compiler_agree() {
    let validator = jsonschema::validator_for(&schema()).unwrap();
    let curve = |fields: Value| json!({ "xp_curves": { "base": { "max_level": 3, "growth": { "Power": { "step": 80, "rate": 1.45 } } }, "c": fields } });
    let table = |drop: Value| json!({ "items": { "gem": {} }, "loot_tables": { "t": { "drop": drop } } });
    let good = [
        curve(json!({ "max_level": 3.0, "growth": { "Table": [1, 2] }, "round": "Floor" })),
        curve(json!({ "max_level": 3, "growth": { "Flat": { "step": 1 } }, "round": null, "abstract": false })),
        curve(json!({ "extends": "base", "growth": { "Power": { "rate": null } } })),
        curve(json!({ "extends": ["base"], "was": ["old"] })),
        curve(json!({ "abstract": true, "growth": { "Linear": {} } })),
        table(json!({ "OneOf": [{ "weight": 3, "drop": { "Item": "gem" } }, { "weight": 0.5, "drop": "Nothing" }] })),
        curve(
            json!({ "extends": "base", "max_level": { "Plus": 1 }, "growth": { "Power": { "step": { "Times": 2 } } } }),
        ),
        json!({ "constants": { "top": { "value": 3 } }, "items": { "gem": { "mass": { "Const": "top" } } } }),
        json!({ "items": { "gem": {}, "wand": { "patch": "IfPresent", "mass": { "Times": 2 } } } }),
        json!({ "items": { "gem": {} }, "loot_tables": {
            "a": { "drop": { "All": [{ "Item": "gem" }] } },
            "b": { "extends": "a", "drop": { "All": { "Edit": { "add": [{ "Item": "gem" }] } } } },
        } }),
        json!({ "$schema": "x", "items": { "a b/ç": {} }, "weapons": {} }),
    ];
    let bad = [
        curve(json!({ "max_level": 3 })),
        curve(json!({ "abstract": false, "extends": [] })),
        curve(json!({ "extends": "base", "max_level": 1 })),
        curve(json!({ "extends": "base", "max_level": 2.5 })),
        curve(json!({ "extends": "base", "max_level": "3" })),
        curve(json!({ "extends": 7 })),
        curve(json!({ "extends": "base", "maxLevel": 3 })),
        curve(json!({ "extends": "base", "round": "ceil" })),
        curve(json!({ "extends": "base", "round": { "Ceil": {} } })),
        curve(json!({ "extends": "base", "growth": "Flat" })),
        curve(json!({ "extends": "base", "growth": { "Flat": { "step": 0 } } })),
        curve(json!({ "extends": "base", "growth": { "Flat": { "step": 1 }, "Table": [] } })),
        curve(json!({ "extends": "base", "growth": { "Table": [1, null] } })),
        curve(json!({ "max_level": null, "growth": { "Flat": { "step": 1 } } })),
        curve(json!(null)),
        curve(json!({ "extends": "base", "max_level": { "Times": "2" } })),
        curve(json!({ "extends": "base", "max_level": { "Minus": 1 } })),
        curve(json!({ "extends": "base", "growth": { "Table": { "Edit": { "append": [1] } } } })),
        table(json!({ "Chance": { "p": 1.5, "drop": "Nothing" } })),
        table(json!({ "OneOf": [{ "weight": 1 }] })),
        table(json!({ "Item": "" })),
        json!({ "itemz": {} }),
        json!({ "items": [] }),
        json!({ "items": { "": {} } }),
        json!({ "items": { "a\u{85}": {} } }),
    ];
    for (content, is_good) in
        good.iter().map(|content| (content, true)).chain(bad.iter().map(|content| (content, false)))
    {
        let build = compile_files(&[("content/a.json", content.to_string())]);
        assert_eq!(
            (validator.is_valid(content), build.bundle().is_some()),
            (is_good, is_good),
            "{content}\n{}",
            rendered(&build)
        );
        assert!(
            is_good || fwc_tests::codes(&build).iter().all(|code| STRUCTURAL.contains(code)),
            "{}",
            rendered(&build)
        );
    }
}

#[test]
fn the_sample_game_s_json_fits_its_schema() {
    let validator =
        jsonschema::validator_for(&serde_json::from_str(&sample_game().schema().unwrap()).unwrap()).unwrap();
    let is_content = |path: &&std::path::Path| {
        path.extension().is_some_and(|ending| ending == "json") && !path.to_string_lossy().ends_with(".schema.json")
    };
    let files: Vec<_> = sample_game().dependencies().filter(is_content).collect();
    assert!(!files.is_empty());
    for path in files {
        let content =
            jsonc_parser::parse_to_serde_value(&std::fs::read_to_string(path).unwrap(), &Default::default()).unwrap();
        let errors: Vec<_> =
            validator.iter_errors(&content).map(|error| format!("{}: {error}", error.instance_path())).collect();
        assert!(errors.is_empty(), "{}: {errors:#?}", path.display());
    }
}
