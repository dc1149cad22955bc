//! Values inside a row that are read only when asked for.

use std::fmt;
use std::marker::PhantomData;

use super::{FromValue, Value};
use crate::bundle::section::search;

/// A list in a row. No method allocates.
pub struct List<'a, T> {
    value: Value<'a>,
    item: PhantomData<fn() -> T>,
}

impl<'a, T: FromValue<'a>> List<'a, T> {
    /// How many items it has.
    pub fn len(&self) -> usize {
        self.value.children().len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<T> {
        self.value.children().nth(index).map(|item| T::from_value(self.value.at(item)))
    }

    /// The items, in the order written.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone + use<'a, T> {
        let list = self.value;
        list.children().map(move |item| T::from_value(list.at(item)))
    }
}

/// A map from text to values in a row. No method allocates.
pub struct Map<'a, T> {
    value: Value<'a>,
    item: PhantomData<fn() -> T>,
}

impl<'a, T: FromValue<'a>> Map<'a, T> {
    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.value.children().len() / 2
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value for `key`, by binary search.
    pub fn get(&self, key: &str) -> Option<T> {
        let entry = search(self.len(), key, |entry| Some(self.value.field(2 * entry)))?;
        Some(self.value.field(2 * entry + 1))
    }

    /// The entries, in the order of their keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a str, T)> + DoubleEndedIterator + Clone + use<'a, T> {
        let map = self.value;
        (0..self.len()).map(move |entry| (map.field(2 * entry), map.field(2 * entry + 1)))
    }
}

/// A variant inside another variant of the same enum, where Rust would use a `Box`.
pub struct Nested<'a, T> {
    value: Value<'a>,
    item: PhantomData<fn() -> T>,
}

impl<'a, T: FromValue<'a>> Nested<'a, T> {
    /// Reads it. Allocates nothing.
    pub fn get(&self) -> T {
        T::from_value(self.value)
    }
}

impl<'a, T: FromValue<'a> + fmt::Debug> fmt::Debug for List<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a, T: FromValue<'a> + fmt::Debug> fmt::Debug for Map<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<'a, T: FromValue<'a> + fmt::Debug> fmt::Debug for Nested<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Derives would ask the same of `T`, which is only a marker.
macro_rules! views {
    ($($name:ident),*) => {$(
        impl<'a, T> FromValue<'a> for $name<'a, T> {
            fn from_value(value: Value<'a>) -> Self {
                Self { value, item: PhantomData }
            }
        }

        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<'_, T> {}
    )*};
}

views!(List, Map, Nested);
