//! Ids that carry their kind, as generated code declares them.

use std::marker::PhantomData;

use super::link::copy_and_compare_by;

/// The id of a `K`. Generated code declares one constant for each definition, so a typo, or a
/// weapon's id where a loot table's belongs, does not compile. Unlike a [`Handle`](crate::Handle)
/// it is not tied to one bundle: it resolves again after a hot reload or under a mod.
pub struct Id<K> {
    text: &'static str,
    kind: PhantomData<fn() -> K>,
}

impl<K> Id<K> {
    /// Gives `text` a kind. Nothing is looked up.
    pub const fn new(text: &'static str) -> Self {
        Self { text, kind: PhantomData }
    }

    /// The id as content spells it.
    pub const fn as_str(self) -> &'static str {
        self.text
    }
}

copy_and_compare_by!(Id, |id| id.text);

/// What a `K` can be looked up by: an [`Id<K>`], or a reference to any text.
pub trait Name<K> {
    /// The id as content spells it.
    fn text(&self) -> &str;
}

impl<K> Name<K> for Id<K> {
    fn text(&self) -> &str {
        self.text
    }
}

impl<K, T: AsRef<str> + ?Sized> Name<K> for &T {
    fn text(&self) -> &str {
        (*self).as_ref()
    }
}
