//! What JSON Schema's keywords are for.

use serde_json::{Map, Value as Json};

use super::document::{Part, to_json};

/// Keywords that decide a value's Rust type, apart from `type`.
pub const STRUCTURAL: [&str; 14] = [
    "properties",
    "required",
    "additionalProperties",
    "patternProperties",
    "unevaluatedProperties",
    "items",
    "prefixItems",
    "additionalItems",
    "enum",
    "const",
    "x-ref",
    "x-baked",
    "x-text",
    "propertyNames",
];

const LOWER_BOUNDS: [&str; 5] = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS: [&str; 5] = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/// Of these, the most particular one is shown.
const SHOWN: [&str; 11] = [
    "uniqueItems",
    "description",
    "default",
    "examples",
    "deprecated",
    "title",
    "pattern",
    "format",
    "multipleOf",
    "uniqueItems",
    "x-unit",
];

/// Whether a keyword lets every value pass.
pub fn is_annotation(keyword: &str) -> bool {
    const ANNOTATIONS: [&str; 11] = [
        "title",
        "description",
        "markdownDescription",
        "default",
        "examples",
        "deprecated",
        "readOnly",
        "writeOnly",
        "definitions",
        "discriminator",
        "id",
    ];
    keyword.starts_with('$') || keyword.starts_with("x-") || ANNOTATIONS.contains(&keyword)
}

/// The annotations of `parts`, and the tightest of each of their bounds.
pub fn merged(parts: &[Part]) -> Map<String, Json> {
    let mut merged = Map::new();
    for entry in parts.iter().flat_map(|part| part.entries()) {
        let keyword = entry.key.text.as_str();
        let is_lower = LOWER_BOUNDS.contains(&keyword);
        if is_lower || UPPER_BOUNDS.contains(&keyword) {
            let value = to_json(&entry.node);
            // Draft-04's `"exclusiveMinimum": true` is left to the validator.
            let Some(bound) = value.as_f64() else { continue };
            let earlier = merged.get(keyword).and_then(Json::as_f64);
            if earlier.is_none_or(|earlier| if is_lower { bound > earlier } else { bound < earlier }) {
                merged.insert(keyword.into(), value);
            }
        } else if SHOWN.contains(&keyword) {
            merged.entry(keyword).or_insert_with(|| to_json(&entry.node));
        }
    }
    merged
}
