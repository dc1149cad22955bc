//! The field reference, which is generated from the schema.

mod fields;
mod notation;

use fwc_schemas::ContentSchema;
use serde_json::Value;

fn schema() -> Value {
    serde_json::from_str(&fwc_compiler::schema()).unwrap()
}

fn page() -> String {
    fields::page(&schema(), &ContentSchema::new([]))
}

#[test]
fn the_field_reference_is_current() {
    fwc_tests::assert_current("docs/fields.md", &page());
}

/// Finds the descriptions by a plain walk, so a part of the schema that the page's writer does not follow is noticed.
#[test]
fn the_field_reference_has_every_field_of_the_schema() {
    fn visit(value: &Value, page: &str, missing: &mut Vec<String>) {
        for (name, field) in value["properties"].as_object().into_iter().flatten() {
            if let Some(description) = field["description"].as_str()
                && !page.contains(&notation::cell(description))
            {
                missing.push(format!("{name}: {description}"));
            }
        }
        match value {
            // `allOf` holds the syntax that any number or list may use.
            Value::Object(values) => {
                values.iter().filter(|(key, _)| *key != "allOf").for_each(|(_, value)| visit(value, page, missing))
            }
            Value::Array(values) => values.iter().for_each(|value| visit(value, page, missing)),
            _ => {}
        }
    }
    let page = page();
    let mut missing = Vec::new();
    for (name, definition) in schema()["$defs"].as_object().unwrap() {
        if !name.ends_with(".partial") && name != fields::GRAPH_VALUE && !fields::is_shared_syntax(name) {
            visit(definition, &page, &mut missing);
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
