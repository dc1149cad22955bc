//! Ranges and values as the field reference prints them.

use serde_json::Value;

/// Text that can stand in one cell of a Markdown table.
pub fn cell(text: &str) -> String {
    text.replace("\n\n", " ").replace('\n', " ").replace('|', "\\|")
}

/// The range of a number, or the length of a text, list or map.
pub fn range(schema: &Value) -> Option<String> {
    let bound = |keyword: &str| schema[keyword].as_f64();
    let lower = match (bound("minimum"), bound("exclusiveMinimum")) {
        (_, Some(above)) => Some(format!("above {}, up", number(above))),
        (least, None) => least.map(number),
    };
    let upper = match (bound("maximum"), bound("exclusiveMaximum")) {
        (_, Some(below)) => Some(format!("below {}", number(below))),
        (most, None) => most.map(number),
    };
    if let (Some(lower), Some(upper)) = (lower, upper) {
        return Some(format!("{lower} to {upper}"));
    }
    for (suffix, noun) in [("Items", "items"), ("Properties", "entries"), ("Length", "characters")] {
        match (bound(&format!("min{suffix}")), bound(&format!("max{suffix}"))) {
            // A fixed length is part of the type, and an id is never empty.
            (least, most) if least == most || schema.get("x-ref").is_some() => {}
            (Some(1.0), None) => return Some("not empty".into()),
            (Some(least), None) => return Some(format!("at least {} {noun}", number(least))),
            (None, Some(most)) => return Some(format!("up to {} {noun}", number(most))),
            (Some(least), Some(most)) => return Some(format!("{} to {} {noun}", number(least), number(most))),
            (None, None) => {}
        }
    }
    None
}

fn number(value: f64) -> String {
    let size = value.abs();
    let sign = if value < 0.0 { "−" } else { "" };
    let digits = plain(size);
    if size == 1e9 {
        return format!("{sign}10⁹");
    }
    if size < 1e4 || size.fract() != 0.0 {
        return format!("{sign}{digits}");
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// Without the digits that an `f32` gains as an `f64`.
fn plain(value: f64) -> String {
    if value.fract() != 0.0 && f64::from(value as f32) == value {
        (value as f32).to_string()
    } else {
        value.to_string()
    }
}

/// A default in RON. JSON does not tell a variant from text, or a group from a map, so the field's `schema` does.
pub fn ron(value: &Value, schema: &Value) -> String {
    let inner = |value| ron(value, &Value::Null);
    let is_variant = |name: &str| name.starts_with(char::is_uppercase) && schema.get("type").is_none();
    match value {
        Value::Null => "None".into(),
        Value::Number(number) => plain(number.as_f64().unwrap()),
        Value::String(name) if is_variant(name) => name.clone(),
        Value::Bool(_) | Value::String(_) => value.to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) if schema["additionalProperties"].is_object() => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key:?}: {}", inner(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        Value::Object(fields) => match fields.iter().next() {
            Some((name, contents)) if is_variant(name) && contents.is_object() => format!("{name}{}", inner(contents)),
            Some((name, contents)) if is_variant(name) => format!("{name}({})", inner(contents)),
            _ => {
                let set = fields.iter().filter(|(_, value)| !value.is_null());
                format!(
                    "({})",
                    set.map(|(name, value)| format!("{name}: {}", inner(value))).collect::<Vec<_>>().join(", ")
                )
            }
        },
    }
}
