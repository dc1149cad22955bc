//! Locales as `fwc inspect` and `fwc diff` see them.

use fwc_runtime::Bundle;
use fwc_runtime::locales::Locale;
use fwc_runtime::locales::format::NAME_ORDER_FIELD;
use serde_json::{Value as Json, json};

/// What tools and generated code list locales under, as if they were a kind.
pub const KIND: &str = "locales";

pub fn tags(bundle: &Bundle) -> Vec<String> {
    Locale::all(bundle).filter_map(|locale| Some(locale.tag()?.to_owned())).collect()
}

pub fn describe(bundle: &Bundle, tag: &str) -> Option<Json> {
    let locale = Locale::all(bundle).find(|locale| locale.tag() == Some(tag))?;
    let (translated, total) = locale.counts();
    let texts: Json = locale.own_translations().collect();
    Some(json!({ "translated": translated, "untranslated": total - translated, "texts": texts }))
}

/// Puts the translations of the definition `kind/id` in place of the texts in its description.
pub fn translate_description(description: &mut Json, bundle: &Bundle, locale: &Locale, kind: &str, id: &str) {
    let prefix = format!("{kind}/{id}.");
    for other in Locale::all(bundle) {
        for (key, _) in other.own_translations() {
            let Some(path) = key.strip_prefix(&prefix) else { continue };
            let Some(translation) = locale.translation(key) else { continue };
            if !replace(description, path, translation) && path == NAME_ORDER_FIELD {
                description[path] = translation.into();
            }
        }
    }
}

/// Whether there was a text at `path`. A step of the path is a key, the `id` of a list's item, or an index.
fn replace(value: &mut Json, path: &str, translation: &str) -> bool {
    let replace_under = |value: &mut Json, step: &str| match path.strip_prefix(step) {
        Some("") if value.is_string() => {
            *value = translation.into();
            true
        }
        Some(rest) => rest.strip_prefix('.').is_some_and(|rest| replace(value, rest, translation)),
        None => false,
    };
    match value {
        Json::Object(fields) => fields.iter_mut().any(|(key, field)| replace_under(field, key)),
        Json::Array(items) => items.iter_mut().enumerate().any(|(index, item)| {
            let id = item["id"].as_str().map(str::to_owned);
            // A phase's key does not say which phases it is inside.
            id.is_some_and(|id| replace_under(item, &id))
                || replace_under(item, &index.to_string())
                || item.get_mut("phases").is_some_and(|inner| replace(inner, path, translation))
        }),
        _ => false,
    }
}
