use fwc_tests::rendered;
use insta::assert_snapshot;
use schemars::generate::SchemaSettings;
use serde_json::json;

use super::meaning::tagged;
use super::{rust_types, table};

#[test]
fn mistakes_in_tagged_variants() {
    let rows = r#""a": (does: (type: "heal", amount: 30)),
"b": (does: (type: "hael", amount: 3)),
"c": (does: (amount: 3)),
"d": (does: (type: "call_pet", amount: 1)),
"e": (does: CallPet(who: "cat", amount: 3)),
"f": (does: (type: "call_pet", who: "cat")),
"g": (extends: "f", does: (type: "heal", amount: 1)),
"h": (does: 3),
"i": (does: Hael(amount: 3)),"#;
    assert_snapshot!(rendered(&table(&tagged(), rows)));
}

#[test]
fn mistakes_in_a_rust_enum() {
    let mut definitions = rust_types::schema(SchemaSettings::draft2020_12());
    let schema = json!({
        "properties": { "does": { "$ref": "#/$defs/Effect" }, "cost": { "$ref": "#/$defs/Cost" } },
        "$defs": definitions["$defs"].take(),
    });
    let rows = r#""a": (does: Hael(amount: 3)),
"b": (does: Twice(Heal(amount: 300))),
"c": (does: Heal),
"d": (does: Heal()),
"e": (cost: (mana: 1)),
"f": (cost: -1),"#;
    assert_snapshot!(rendered(&table(&schema, rows)));
}

#[test]
fn schemas_that_cannot_be_used() {
    let field = |schema| rendered(&table(&json!({ "properties": { "a": schema } }), r#""a": ()"#));
    let draft_07 = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "properties": { "a": { "type": "number" }, "b": { "$ref": "#/properties/a", "maximum": 1 } },
    });
    assert_snapshot!(
        [
            field(json!({ "$ref": "#/properties/a" })),
            field(json!({ "anyOf": [{ "type": "null" }, { "$ref": "#/properties/a" }] })),
            field(json!({ "$ref": "#", "default": {} })),
            field(json!({ "anyOf": [{ "x-ref": "items" }, { "x-ref": "weapons" }] })),
            field(json!({ "type": "array", "x-ref": "items" })),
            rendered(&table(&draft_07, r#""a": ()"#)),
        ]
        .join("\n\n")
    );
}
