use fwc_tests::{compile_files, rendered};
use insta::assert_snapshot;

#[test]
fn mistakes_in_rows() {
    let schema = r#"{
  "x-fwc-table": "shops", "type": "object", "required": ["name"],
  "properties": {
    "name": { "type": "string", "pattern": "^[A-Z]", "description": "The sign over the door." },
    "size": { "enum": ["stall", "store"] },
    "stock": { "type": "array", "items": { "x-ref": "items" }, "uniqueItems": true },
    "staff": { "type": "integer", "minimum": 1, "default": 0 },
    "prices": { "x-baked": "curve" },
    "lamp": { "x-baked": "gradient" }
  }
}"#;
    let extras = r#"{ "x-fwc-custom": "items", "type": "object", "required": ["icon"], "properties": { "icon": { "type": "string" } } }"#;
    let rows = r##"(
    items: { "gem": (custom: (icon: "g")), "ore": (), "bar": (custom: (ikon: "b")) },
    shops: {
        "base": (abstract: true, name: "the shop", staff: 1),
        "a": (extends: "base"),
        "b": (extends: "base", stock: ["gem", "gem"]),
        "c": (size: "stal", stock: ["gems"]),
        "d": (name: "D", staff: 2, prices: [(0, 1), (0, 2)], lamp: [(0, "red")]),
        "e": (name: "E"),
        "f": (name: "F"),
    },
)"##;
    assert_snapshot!(rendered(&compile_files(&[
        ("content/shops.schema.json", schema),
        ("content/items.schema.json", extras),
        ("content/game.ron", rows)
    ])));
}

#[test]
fn mistakes_in_schemas() {
    let table = |name: &str, fields: &str| {
        format!("{{ \"x-fwc-table\": \"{name}\", \"type\": \"object\", \"properties\": {{\n  {fields}\n}} }}")
    };
    let alone = |schema: String| rendered(&compile_files(&[("content/a.schema.json", schema)]));
    assert_snapshot!(
        [
            alone(table("Shop Stock", "")),
            alone(table("match_", "")),
            alone(table("shops", r#""size": { "enum": ["stall", "store", "stall"] }"#)),
            alone(r#"{ "x-fwc-custom": "weapon", "type": "object", "properties": {} }"#.into()),
            alone(r#"{ "x-fwc-tabel": "shops" }"#.into()),
            alone(table(
                "shops",
                "\"a\": { \"minimum\": 1 },\n  \"b\": { \"type\": \"list\" },\n  \"c\": { \"$ref\": \"other.json\" }"
            )),
            alone(table("shops", r#""was": { "type": "string" }, "a": { "x-ref": "item" }"#)),
            alone(table("shops", r#""a": { "type": "string", "minLength": "two" }"#)),
        ]
        .join("\n\n")
    );
}
