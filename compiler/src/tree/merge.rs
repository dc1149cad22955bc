//! The one rule behind `extends` and `patch`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Entry, Name, Node, Value, Variant};

/// Lays `over` on `base`. Maps merge key by key, as do the contents of one variant; anything else
/// replaces. Each value keeps the span where it was written.
pub fn merge(base: &Node, over: &Node) -> Node {
    let value = match (&base.value, &over.value) {
        (Value::Map(base), Value::Map(over)) => Value::Map(merge_entries(base, over)),
        (Value::Variant(base), Value::Variant(over)) if base.name.text == over.name.text => {
            let payload = match (&base.payload, &over.payload) {
                (Some(base), Some(over)) => Some(merge(base, over)),
                (_, over) => over.clone(),
            };
            Value::Variant(Arc::new(Variant { name: over.name.clone(), payload, declared: over.declared }))
        }
        _ => over.value.clone(),
    };
    Node { span: over.span, value }
}

fn by_key(entries: &[Entry]) -> IndexMap<&str, &Entry, foldhash::fast::FixedState> {
    entries.iter().map(|entry| (entry.key.text.as_str(), entry)).collect()
}

/// A removal that finds its key is used up. One that does not is kept, for a later parent or an error.
fn merge_entries(base: &[Entry], over: &[Entry]) -> Arc<[Entry]> {
    let mut unmatched: IndexMap<_, _, foldhash::fast::FixedState> =
        over.iter().map(|entry| (entry.key.text.as_str(), Some(entry))).collect();
    let mut merged = Vec::with_capacity(base.len() + over.len());
    for old in base {
        match unmatched.get_mut(old.key.text.as_str()).and_then(Option::take) {
            None => merged.push(old.clone()),
            Some(new) if new.node.value.is_null() && !old.node.value.is_null() => {}
            Some(new) => merged.push(Entry { key: new.key.clone(), node: merge(&old.node, &new.node) }),
        }
    }
    merged.extend(unmatched.into_values().flatten().cloned());
    merged.into()
}

/// Calls `found` with both keys wherever merging `over` would replace something that `base` wrote.
pub fn overlaps(base: &[Entry], over: &[Entry], found: &mut impl FnMut(&Name, &Name)) {
    let base = by_key(base);
    for new in over {
        let Some(old) = base.get(new.key.text.as_str()) else { continue };
        let (mut a, mut b) = (&old.node, &new.node);
        while let (Value::Variant(x), Value::Variant(y)) = (&a.value, &b.value)
            && let (true, Some(x), Some(y)) = (x.name.text == y.name.text, &x.payload, &y.payload)
        {
            (a, b) = (x, y);
        }
        match (&a.value, &b.value) {
            (Value::Map(a), Value::Map(b)) => overlaps(a, b, found),
            _ => found(&old.key, &new.key),
        }
    }
}
