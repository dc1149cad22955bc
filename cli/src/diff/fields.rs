//! Which values differ between two descriptions of one definition.

use serde_json::Value;

pub struct FieldChange {
    /// As in `damage.statuses[0].chance`.
    pub path: String,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

pub fn changes(old: &Value, new: &Value) -> Vec<FieldChange> {
    let mut found = Vec::new();
    compare("", Some(old), Some(new), &mut found);
    found
}

/// Parsed JSON is at most 128 deep, which bounds the recursion.
fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, found: &mut Vec<FieldChange>) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) if old.keys().any(|key| new.contains_key(key)) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&path, old.get(key), new.get(key), found);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.iter().chain(new).any(|item| !item.is_number()) => {
            // With the equal ends set aside, one inserted entry is one change and does not shift the rest.
            let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let (old, new) = (&old[head..], &new[head..]);
            let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
            let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
            for index in 0..old.len().max(new.len()) {
                compare(&format!("{path}[{}]", head + index), old.get(index), new.get(index), found);
            }
        }
        _ => found.push(FieldChange { path: path.to_owned(), old: old.cloned(), new: new.cloned() }),
    }
}
