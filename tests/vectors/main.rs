//! Compiles each case of the gameplay vectors into a bundle, and plays it through the public API.
//! The cases are those in this folder, or in the one that `FWC_VECTORS` names.

mod content;
mod damage;
mod encounter;
mod falloff;
mod handling;
mod projectile;
mod status;
mod ttk;
mod weapon;
mod xp;
mod zones;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde_json::Value;

fn folder() -> PathBuf {
    let folder = std::env::var_os("FWC_VECTORS").map_or_else(|| fwc_tests::repository("tests/vectors"), PathBuf::from);
    // Cargo runs tests in their package's folder, and a relative path is more likely from the repository's.
    if folder.is_dir() { folder } else { fwc_tests::repository("").join(folder) }
}

/// Gives `play` the `in` of every case of a suite, and compares what it returns with the case's
/// `fixed`, or else its `out`.
fn check(suite: &str, play: impl Fn(&Value) -> Value) {
    let mut path = folder().join(suite).with_extension("json");
    if !path.exists() {
        path = fwc_tests::repository("tests/vectors").join(suite).with_extension("json");
    }
    let cases = read_cases(&path);
    assert!(!cases.is_empty(), "{} has no cases", path.display());
    let failures = cases.iter().enumerate().filter_map(|(index, case)| {
        let wanted = case.get("fixed").unwrap_or(&case["out"]);
        let found = catch_unwind(AssertUnwindSafe(|| play(&case["in"])));
        found
            .map_or(Some(": cannot be played, as told above".into()), |found| difference(wanted, &found))
            .map(|difference| format!("case {index}{difference}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(
        failures.is_empty(),
        "{} of {} `{suite}` cases differ:\n{}",
        failures.len(),
        cases.len(),
        failures.join("\n")
    );
    println!("{suite}: {} cases match", cases.len());
}

fn read_cases(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .unwrap_or_else(|error| panic!("{} is not a list of cases: {error}", path.display()))
}

/// The path to the first difference, and both values. Counts must be equal, and other numbers near.
fn difference(wanted: &Value, found: &Value) -> Option<String> {
    let within = |key: String, wanted, found| difference(wanted, found).map(|rest| format!("[{key}]{rest}"));
    let agree = match (wanted, found) {
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
            return wanted.iter().zip(found).enumerate().find_map(|(index, (a, b))| within(index.to_string(), a, b));
        }
        (Value::Object(fields), Value::Object(others)) if fields.len() == others.len() => {
            return fields.iter().find_map(|(key, wanted)| within(key.clone(), wanted, &found[key]));
        }
        (Value::Number(_), Value::Number(ours)) => {
            let (wanted, found) = (number(wanted), number(found));
            (wanted - found).abs() <= if ours.is_f64() { 1e-9 * wanted.abs() + 1e-12 } else { 0.0 }
        }
        _ => wanted == found,
    };
    (!agree).then(|| format!(": wanted {wanted}, found {found}"))
}

/// A list's items. An absent list has none.
#[track_caller]
fn items(list: &Value) -> &[Value] {
    assert!(list.is_array() || list.is_null(), "{list} is not a list");
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Refuses an object that has any field but these, so that none is silently passed over.
#[track_caller]
fn only(object: &Value, fields: &str) {
    assert!(object.is_object() || object.is_null(), "{object} is not an object");
    for name in object.as_object().into_iter().flat_map(|object| object.keys()) {
        assert!(fields.split(' ').any(|field| field == name), "unknown field {name:?}; there are: {fields}");
    }
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// JSON spells a time that is not finite as null.
fn time_step(value: &Value) -> f64 {
    if value.is_null() { f64::NAN } else { number(value) }
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[test]
fn the_comparison_is_exact_for_counts_and_near_for_measures() {
    use serde_json::json;
    assert_eq!(difference(&json!([1, "a", 0.3]), &json!([1.0, "a", 0.1 + 0.2])), None);
    assert_eq!(difference(&json!({ "a": [0.3] }), &json!({ "a": [0.31] })).unwrap(), "[a][0]: wanted 0.3, found 0.31");
    assert!(difference(&json!(10_000_000_000u64), &json!(10_000_000_001u64)).is_some());
    assert!(difference(&json!([1]), &json!([1, 2])).is_some());
    assert!(difference(&json!(null), &json!(0)).is_some());
}

#[test]
#[should_panic = "unknown field \"jam\""]
fn a_field_that_is_not_played_is_refused() {
    content::Stage::armed(&serde_json::json!({ "weapon": { "magazine": { "capacity": 1, "reloadMs": 1, "jam": 1 } } }));
}

#[test]
fn there_are_cases_and_every_file_of_them_has_a_suite() {
    let folder = folder();
    let entries =
        std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut cases = 0;
    for entry in entries.map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(suite) = name.strip_suffix(".json").filter(|suite| !suite.starts_with('.')) {
            assert!(include_str!("main.rs").contains(&format!("mod {suite};")), "no suite plays {name}");
            cases += read_cases(&entry.path()).len();
        }
    }
    assert!(cases > 0, "{} has no cases", folder.display());
}
