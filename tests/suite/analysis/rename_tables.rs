//! Renames in a game's own tables. In each text, `ID` is the id that must change, and `gem` is a word that must not.

use super::rename::{refusal, renamed};

const ITEMS: (&str, &str) = ("content/items.ron", r#"(items: { "gem": (), "coin": () })"#);

fn schema(keywords: &str) -> String {
    format!(r#"{{ "x-fwc-table": "things", "type": "object", {keywords} }}"#)
}

#[track_caller]
fn check(keywords: &str, rows: &str, po: &str) {
    let texts = [schema(keywords), format!("(things: {{ {rows} }})"), format!("msgid \"\"\nmsgstr \"\"\n\n{po}")];
    let [schema, rows, po] = texts.each_ref().map(|text| text.replace("ID", "gem"));
    let files = [("content/t.schema.json", &*schema), ("content/t.ron", &*rows), ("content/de.po", &*po), ITEMS];
    let after = renamed(&files, "items/gem", "ruby");
    assert_eq!(after[..3], texts.map(|text| text.replace("ID", "ruby")));
}

#[test]
fn ids_in_a_schema_follow_and_plain_texts_do_not() {
    for keywords in [
        r#""properties": { "m": { "type": "object", "propertyNames": { "x-ref": "items", "enum": ["ID", "coin"] },
            "additionalProperties": { "type": "string" }, "required": ["ID"], "default": { "ID": "gem" },
            "dependentRequired": { "coin": ["ID"] } } }"#,
        r#""properties": { "a": { "x-ref": "items" }, "gem": { "type": "string" } },
            "if": { "properties": { "a": { "const": "ID" }, "gem": { "const": "gem" } } }, "then": { "required": ["gem"] },
            "else": { "properties": { "a": { "not": { "enum": ["ID"] } } } }"#,
        r#""properties": { "a": { "x-ref": "items", "enum": ["ID", "coin"], "examples": ["ID"] }, "b": { "enum": ["gem"] } }"#,
        r##""$defs": { "item": { "x-ref": "items" } }, "properties": {
            "a": { "anyOf": [{ "$ref": "#/$defs/item" }, { "type": "null" }], "default": "ID" },
            "l": { "type": "array", "items": { "$ref": "#/$defs/item" }, "contains": { "const": "ID" } },
            "t": { "type": "array", "prefixItems": [{ "$ref": "#/$defs/item" }, { "type": "string" }], "default": ["ID", "gem"] },
            "next": { "$ref": "#" } }"##,
        r#""properties": { "p": { "default": { "type": "give", "what": "ID" }, "examples": [{ "type": "say", "what": "gem" }],
            "oneOf": [
              { "type": "object", "properties": { "type": { "const": "give" }, "what": { "x-ref": "items", "default": "ID" } } },
              { "type": "object", "properties": { "type": { "const": "say" }, "what": { "type": "string", "default": "gem" } } }
            ], "not": { "properties": { "type": { "const": "say" }, "what": { "const": "gem" } } } } }"#,
    ] {
        check(keywords, "", "");
    }
}

#[test]
fn a_rule_about_a_row_s_own_id_follows_it() {
    let keywords = r#""properties": { "id": { "type": "string" }, "n": { "type": "integer" } },
        "if": { "properties": { "id": { "const": "gem" } } }, "then": { "required": ["n"] }"#;
    let schema = schema(keywords);
    let files = [("content/t.schema.json", &*schema), ("content/t.ron", r#"(things: { "gem": (n: 1) })"#), ITEMS];
    assert_eq!(renamed(&files, "things/gem", "ruby")[0], schema.replace("gem", "ruby"));
    assert_eq!(renamed(&files, "items/gem", "ruby")[0], schema);
}

#[test]
fn a_schema_s_text_with_two_meanings_or_with_the_new_id_is_refused() {
    let refused = |keywords| refusal(&[ITEMS, ("content/t.schema.json", &schema(keywords))], "items/gem", "ruby");
    let shared = r##""$defs": { "few": { "enum": ["gem", "coin"] } },
        "properties": { "a": { "x-ref": "items", "$ref": "#/$defs/few" }, "b": { "$ref": "#/$defs/few" } }"##;
    assert!(refused(shared).contains("write it once for each"));
    let dormant = r#""properties": { "a": { "x-ref": "items", "not": { "const": "ruby" } } }"#;
    assert!(refused(dormant).contains("would start to apply"));
}

#[test]
fn translations_that_are_keyed_by_the_id_follow() {
    let keywords = r#""properties": {
        "d": { "type": "object", "propertyNames": { "x-ref": "items" },
            "additionalProperties": { "type": "object", "additionalProperties": { "x-text": true } } },
        "l": { "type": "array", "items": { "type": "object", "properties": { "id": { "x-ref": "items" }, "t": { "x-text": true } } } } }"#;
    let rows = r#""gem": (was: ["old"], d: { "ID": { "gem": "T" }, "coin": { "gem": "T" } }, l: [(id: "ID", t: "T")]),
        "heir": (extends: "gem")"#;
    let keys = ["gem.d.ID.gem", "gem.d.coin.gem", "old.l.ID.t", "heir.d.ID.gem"];
    let po = keys.map(|key| format!("msgctxt \"things/{key}\"\nmsgid \"T\"\nmsgstr \"U\"\n")).join("\n");
    check(keywords, rows, &po);
}
