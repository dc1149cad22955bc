use fwc_compiler::Compiler;
use fwc_tests::{codes, compile_files, rendered, repository};
use serde_json::{Value, json};

use super::{row, table};

fn case(name: &str) -> fwc_compiler::Build {
    Compiler::new([repository("tests/suite/tables/faults").join(name)]).build()
}

#[test]
fn valid_schemas_are_accepted() {
    for (name, expected) in [
        ("schema-allof-ref", json!({ "n": "a" })),
        ("schema-prop-named-definitions", json!({ "definitions": "z", "k": 1.0 })),
        ("schema-pyd-optional", json!({ "n": "x" })),
        ("schema-pyd-tuple", json!({ "n": [1.0, 2.0, 3.0] })),
        ("schema-ref-anchor", json!({ "n": 5.0 })),
        ("schema-ref-escaped", json!({ "n": 5.0 })),
        ("schema-schemars-docenum", json!({ "n": "Light" })),
    ] {
        let build = case(name);
        assert_eq!((rendered(&build).as_str(), row(&build, "vehicles", "a")), ("", expected), "{name}");
    }
    assert_eq!(row(&case("table-variants"), "spells", "mend"), json!({ "does": { "Heal": { "amount": 3.0 } } }));
}

#[test]
fn keywords_beside_a_ref_apply_as_well_as_its_own() {
    assert_eq!(codes(&case("schema-ref-siblings")), ["out-of-range"]);
    assert_eq!(codes(&case("schema-ref-siblings-props")), ["missing-field"]);
}

#[test]
fn draft_07_ignores_keywords_beside_a_ref_and_fwc_says_so() {
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "properties": { "n": { "$ref": "#/definitions/n", "maximum": 1, "default": 7 } },
        "definitions": { "n": { "type": "integer", "maximum": 9 } },
    });
    let build = table(&schema, r#""a": (n: 5), "b": ()"#);
    assert_eq!(codes(&build), ["ignored-keyword"]);
    assert_eq!([row(&build, "t", "a"), row(&build, "t", "b")], [json!({ "n": 5 }), json!({ "n": 7 })]);
}

#[test]
fn a_ref_can_name_an_id_in_the_same_file() {
    let schema = json!({
        "$id": "https://example.com/t.json",
        "properties": { "a": { "$ref": "n.json" }, "b": { "$ref": "https://example.com/t.json#/$defs/n" } },
        "$defs": { "n": { "$id": "https://example.com/n.json", "type": "integer", "multipleOf": 2 } },
    });
    assert_eq!(row(&table(&schema, r#""a": (a: 2, b: 4)"#), "t", "a"), json!({ "a": 2, "b": 4 }));
    assert_eq!(codes(&table(&schema, r#""a": (a: 3)"#)), ["schema-violation"]);
}

pub fn tagged() -> Value {
    let variant = |tag: &str, fields: Value, required: &str| {
        let mut variant = json!({ "type": "object", "properties": fields, "required": ["type", required] });
        variant["properties"]["type"] = json!({ "const": tag });
        variant
    };
    json!({ "type": "object", "properties": { "does": { "oneOf": [
        variant("heal", json!({ "amount": { "type": "integer", "maximum": 9 }, "over": { "type": "number", "default": 1 } }), "amount"),
        variant("call_pet", json!({ "who": { "type": "string" }, "amount": { "type": "integer", "maximum": 2 } }), "who"),
    ] } } })
}

#[test]
fn a_tagged_variant_can_be_written_either_way_and_inherited() {
    let rows = r#"
        "a": (does: (type: "heal", amount: 3)),
        "b": (does: Heal(amount: 3)),
        "c": (extends: "a", does: (amount: Times(2))),
        "d": (extends: "b", does: Heal(amount: 6)),
        "e": (extends: "a", does: CallPet(who: "cat")),
        "f": (extends: "a", does: (type: "call_pet", who: "cat", amount: None)),"#;
    let build = table(&tagged(), rows);
    let heal = |amount| json!({ "amount": amount, "over": 1.0, "type": "heal" });
    let pet = json!({ "who": "cat", "amount": null, "type": "call_pet" });
    let found = ["a", "b", "c", "d", "e", "f"].map(|id| row(&build, "t", id)["does"].take());
    assert_eq!(found, [heal(3), heal(3), heal(6), heal(6), pet.clone(), pet]);
}

#[test]
fn a_sheet_reaches_into_variants() {
    let mut schema = tagged();
    schema["x-fwc-table"] = "t".into();
    let sheet = "id,does.type,does.amount,does.who\na,heal,3,\nb,call_pet,,cat\n";
    let build = compile_files(&[("content/t.schema.json", schema.to_string()), ("content/t.csv", sheet.into())]);
    assert_eq!(
        (&row(&build, "t", "a")["does"]["amount"], &row(&build, "t", "b")["does"]["who"]),
        (&json!(3), &json!("cat"))
    );
}

#[test]
fn none_is_a_value_where_the_schema_allows_null_and_has_a_default() {
    let schema = json!({ "properties": {
        "limit": { "type": ["integer", "null"], "default": 5 },
        "seats": { "type": "integer", "default": 2 },
    } });
    let build = table(&schema, r#""a": (), "b": (limit: 1, seats: 1), "c": (extends: "b", limit: None, seats: None)"#);
    assert_eq!(row(&build, "t", "a"), json!({ "limit": 5, "seats": 2 }));
    assert_eq!(row(&build, "t", "c"), json!({ "limit": null, "seats": 2 }));
}

#[test]
fn an_id_field_holds_the_row_s_id() {
    let schema = |id: Value| json!({ "required": ["id"], "properties": { "id": id, "n": { "type": "integer" } } });
    let text = schema(json!({ "type": "string", "pattern": "^[a-z]+$" }));
    let build = table(&text, r#""a": (), "b": (id: "b")"#);
    assert_eq!([&row(&build, "t", "a")["id"], &row(&build, "t", "b")["id"]], ["a", "b"]);
    assert_eq!(codes(&table(&text, r#""A": ()"#)), ["schema-violation"]);
    assert_eq!(codes(&table(&text, r#""a": (id: "b")"#)), ["schema-violation"]);
    assert_eq!(row(&table(&schema(json!({ "type": "integer" })), r#""25": ()"#), "t", "25")["id"], 25);
}

#[test]
fn a_one_of_that_only_constrains_leaves_the_type_alone() {
    let schema = json!({
        "type": "object",
        "properties": { "a": { "type": "number", "anyOf": [{ "maximum": 0 }, { "minimum": 10 }] }, "b": { "type": "string" } },
        "oneOf": [{ "required": ["a"] }, { "required": ["b"] }],
    });
    assert_eq!(row(&table(&schema, r#""x": (a: 10)"#), "t", "x"), json!({ "a": 10.0, "b": null }));
    for bad in [r#""x": (a: 5)"#, r#""x": (a: 10, b: "")"#, r#""x": ()"#] {
        assert_eq!(codes(&table(&schema, bad)), ["schema-violation"], "{bad}");
    }
}

#[test]
fn untagged_variants_with_the_same_fields_are_told_apart_by_their_constraints() {
    let size = |bound: &str, label: &str| json!({ "required": ["n"], "properties": { "n": { "type": "integer", bound: 10 }, "label": { "type": "string", "default": label } } });
    let schema = json!({ "properties": { "size": { "anyOf": [size("maximum", "small"), size("minimum", "large")] } } });
    let build = table(&schema, r#""a": (size: (n: 1)), "b": (size: (n: 11))"#);
    assert_eq!(["a", "b"].map(|id| row(&build, "t", id)["size"]["label"].take()), ["small", "large"]);
}

#[test]
fn a_row_keeps_the_other_fields_that_its_schema_asks_for() {
    let schema = json!({ "properties": { "n": { "type": "integer" } }, "additionalProperties": { "type": "number" } });
    let build = table(&schema, r#""a": (n: 1, z: 2.5), "b": (extends: "a", y: 1, z: Times(2))"#);
    assert_eq!(row(&build, "t", "b"), json!({ "n": 1, "y": 1.0, "z": 5.0 }));
    assert_eq!(codes(&table(&schema, r#""a": (z: "far")"#)), ["wrong-type"]);
}

/// Each level has two fields of the next.
fn doubling(levels: usize, default: Option<Value>) -> Value {
    let mut schema = json!({ "$ref": "#/$defs/d0", "$defs": { format!("d{levels}"): { "properties": {} } } });
    for level in 0..levels {
        let mut field = json!({ "$ref": format!("#/$defs/d{}", level + 1) });
        field["default"] = default.clone().into();
        schema["$defs"][format!("d{level}")] = json!({ "properties": { "a": field, "b": field } });
    }
    schema
}

#[test]
fn a_schema_that_doubles_costs_only_what_its_rows_hold() {
    assert_eq!(
        row(&table(&doubling(28, None), r#""a": (b: ())"#), "t", "a"),
        json!({ "a": null, "b": { "a": null, "b": null } })
    );
    assert_eq!(codes(&table(&doubling(28, Some(json!({}))), r#""a": ()"#)), ["limit-exceeded"]);
}

/// 200,000 rows of 33 columns fit the default limit if this many fit a hundredth of it.
#[test]
fn a_large_sheet_fits_the_default_limit_on_baked_bytes() {
    let columns: Vec<_> = (0..32).map(|n| format!("x{n}")).collect();
    let properties: Value = columns.iter().map(|name| (name, json!({ "type": "number" }))).collect();
    let rows: String = (0..2000).map(|n| format!("line_{n}{}\n", ",1".repeat(32))).collect();
    let build = compile_files(&[
        ("content/t.schema.json", json!({ "x-fwc-table": "t", "properties": properties }).to_string()),
        ("content/t.csv", format!("id,{}\n{rows}", columns.join(","))),
        ("content/fwc.ron", format!("(limits: (baked_bytes: {}))", (256 << 20) / 100)),
    ]);
    assert_eq!(row(&build, "t", "line_1999")["x31"], 1.0);
}

#[test]
fn the_table_s_name_may_be_where_pydantic_puts_it_for_a_model_that_contains_itself() {
    let node = json!({ "x-fwc-table": "t", "properties": { "next": { "$ref": "#/$defs/Node" } } });
    let schema = json!({ "$defs": { "Node": node }, "$ref": "#/$defs/Node" }).to_string();
    let build = compile_files(&[("content/t.schema.json", &*schema), ("content/t.ron", r#"(t: { "a": (next: ()) })"#)]);
    assert_eq!(row(&build, "t", "a"), json!({ "next": { "next": null } }));
}

#[test]
fn a_field_that_only_a_condition_names_can_be_written() {
    let schema = json!({
        "properties": { "sort": { "type": "string" } },
        "if": { "properties": { "sort": { "const": "boat" } } },
        "then": { "required": ["size"], "properties": { "size": { "type": "integer" } } },
        "else": { "properties": { "size": { "enum": ["small", "large"] } } },
    });
    let build = table(&schema, r#""a": (sort: "boat", size: 3), "b": (sort: "car", size: small)"#);
    assert_eq!(["a", "b"].map(|id| row(&build, "t", id)["size"].take()), [json!(3), json!("small")]);
    assert_eq!(codes(&table(&schema, r#""a": (sort: "car", size: 3)"#)), ["schema-violation"]);
}

#[test]
fn nested_values_that_could_each_be_two_variants_do_not_multiply_the_work() {
    let node = |own: &str| json!({ "type": "object", "properties": { "a": { "$ref": "#/$defs/e" }, own: { "type": "integer" } } });
    let schema = json!({
        "properties": { "e": { "$ref": "#/$defs/e" } },
        "$defs": { "e": { "anyOf": [{ "type": "integer" }, node("left"), node("right")] } },
    });
    let nested = |leaf: &str| table(&schema, &format!(r#""a": (e: {}{leaf}{})"#, "(a: ".repeat(40), ")".repeat(40)));
    assert_eq!(row(&nested("1"), "t", "a").pointer(&format!("/e{}", "/a".repeat(40))), Some(&json!(1)));
    assert_eq!(codes(&nested("1.5")), ["wrong-type"]);
}
