//! Finding where a value of an authored type was written.

use super::{Node, Span, Value};

/// A cursor into a definition's source, which follows the same path as the authored type:
/// `at.field("magazine").field("capacity")`. Steps pass through variants. A step to something that
/// was left to its default stays at the nearest thing that was written.
#[derive(Debug, Clone, Copy)]
pub struct Place<'a> {
    /// `None` once the path has left what was written.
    node: Option<&'a Node>,
    key: Span,
}

impl<'a> Place<'a> {
    pub fn new(node: Option<&'a Node>, key: Span) -> Self {
        Self { node, key }
    }

    /// A field of a struct or struct variant, or a key of a map.
    pub fn field(self, name: &str) -> Self {
        // A free-form JSON object with one capitalised key is read as a map, and stored as a variant.
        if matches!(self.node, Some(Node { value: Value::Variant(variant), .. }) if variant.declared && variant.name.text == name)
        {
            return self.inner();
        }
        let entries = self.contents().map_or(&[][..], Value::entries);
        match entries.iter().find(|entry| entry.key.text == name && !entry.node.value.is_null()) {
            Some(entry) => Self::new(Some(&entry.node), entry.key.span),
            None => self.unwritten(),
        }
    }

    /// Every field or key that is written, in order. Quicker than `field` for each of a large map.
    pub fn fields(self) -> impl Iterator<Item = Self> {
        let (entries, variant) = match self.node.map(|node| &node.value) {
            Some(Value::Variant(variant)) if variant.declared => (&[][..], Some(self.inner())),
            _ => (self.contents().map_or(&[][..], Value::entries), None),
        };
        let written = entries.iter().filter(|entry| !entry.node.value.is_null());
        written.map(|entry| Self::new(Some(&entry.node), entry.key.span)).chain(variant)
    }

    /// An item of a list, tuple or tuple variant.
    pub fn index(self, index: usize) -> Self {
        match self.contents() {
            Some(Value::List(items)) if index < items.len() => Self::new(Some(&items[index]), items[index].span),
            _ => self.unwritten(),
        }
    }

    /// What is inside a variant's brackets, such as the `"gem"` of `Item("gem")`.
    pub fn inner(self) -> Self {
        match self.node.map(|node| &node.value) {
            Some(Value::Variant(variant)) if variant.payload.is_some() => {
                Self::new(variant.payload.as_ref(), variant.name.span)
            }
            _ => self,
        }
    }

    /// The key or id that leads here, in place of the value.
    pub fn key(self) -> Self {
        Self::new(None, self.key)
    }

    pub fn node(self) -> Option<&'a Node> {
        self.node
    }

    /// Whether the author wrote this value, here or in a parent.
    pub fn is_written(self) -> bool {
        self.node.is_some()
    }

    /// A plain value's own text, a variant's name, or the key of a list or map.
    pub fn span(self) -> Span {
        match self.node {
            Some(Node { value: Value::Variant(variant), .. }) => variant.name.span,
            Some(Node { value: Value::List(_) | Value::Map(_), .. }) | None => self.key,
            Some(node) => node.span,
        }
    }

    fn unwritten(self) -> Self {
        Self::new(None, self.span())
    }

    fn contents(self) -> Option<&'a Value> {
        let mut value = &self.node?.value;
        while let Value::Variant(variant) = value {
            value = &variant.payload.as_ref()?.value;
        }
        Some(value)
    }
}

impl From<Place<'_>> for Span {
    fn from(place: Place<'_>) -> Self {
        place.span()
    }
}
