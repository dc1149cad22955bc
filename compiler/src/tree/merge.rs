//! The one rule behind `extends` and `patch`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Derived, Entry, Name, Node, Value, Variant};

/// Lays `over` on `base`. Maps merge key by key, as do the contents of one variant. `Times`, `Plus` and `Edit`
/// build on what they cover, and anything else replaces it. Each value keeps the span where it was written.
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
        (_, Value::Derived(derived)) => Value::Derived(Arc::new(derived.over(base))),
        _ => over.value.clone(),
    };
    Node { span: over.span, value }
}

/// A removal that finds its key is used up. One that does not is kept, for a later parent or an error.
fn merge_entries(base: &[Entry], over: &[Entry]) -> Arc<[Entry]> {
    let mut unmatched: IndexMap<_, _, foldhash::fast::FixedState> =
        over.iter().map(|entry| (entry.key.text.as_str(), Some(entry))).collect();
    let mut merged = Vec::with_capacity(base.len() + over.len());
    for old in base {
        let Some(new) = unmatched.get_mut(old.key.text.as_str()).and_then(Option::take) else {
            merged.push(old.clone());
            continue;
        };
        if !new.node.value.is_null() || old.node.value.is_null() {
            merged.push(Entry { key: new.key.clone(), node: merge(&old.node, &new.node) });
        }
    }
    merged.extend(unmatched.into_values().flatten().cloned());
    merged.into()
}

/// Calls `found` with both keys wherever merging `over` would replace something that `base` wrote.
pub fn overlaps(base: &Node, over: &Node, found: &mut dyn FnMut(&Name, &Name)) {
    is_replaced(base, over, found);
}

/// Whether the whole of `base` is replaced. Where only parts are, they go to `found`.
fn is_replaced(base: &Node, over: &Node, found: &mut dyn FnMut(&Name, &Name)) -> bool {
    match (&base.value, &over.value) {
        (Value::Map(base), Value::Map(over)) => {
            let base: foldhash::HashMap<_, _> = base.iter().map(|entry| (&entry.key.text, entry)).collect();
            for new in over.iter() {
                if let Some(old) = base.get(&new.key.text)
                    && is_replaced(&old.node, &new.node, found)
                {
                    found(&old.key, &new.key);
                }
            }
            false
        }
        (Value::Variant(base), Value::Variant(over)) => match (&base.payload, &over.payload) {
            (Some(old), Some(new)) if base.name.text == over.name.text => is_replaced(old, new, found),
            _ => true,
        },
        (Value::Derived(base), Value::Derived(over))
            if let (Derived::Edit { edit: earlier, .. }, Derived::Edit { edit: later, .. }) = (&**base, &**over) =>
        {
            for new in &later.change {
                for old in earlier.change.iter().filter(|old| old.entry_id() == new.entry_id()) {
                    overlaps(old, new, &mut |lost, kept| {
                        if kept.text != "id" {
                            found(lost, kept);
                        }
                    });
                }
            }
            false
        }
        (_, Value::Derived(over)) => matches!(**over, Derived::Const(_)),
        _ => true,
    }
}
