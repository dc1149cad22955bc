//! Cloning that keeps reserved room, so that rolling a state back with `clone_from` allocates nothing.

use std::collections::BinaryHeap;
use std::ops::{Deref, DerefMut};

/// A collection whose clones have as much room as it has.
#[derive(Debug, Default)]
pub(crate) struct Reserved<C>(C);

pub(crate) trait Collection: Clone {
    fn with_capacity(capacity: usize) -> Self;
    fn capacity(&self) -> usize;
}

impl<T: Clone> Collection for Vec<T> {
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity(capacity)
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }
}

impl<T: Clone + Ord> Collection for BinaryHeap<T> {
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity(capacity)
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }
}

impl<C: Collection> Reserved<C> {
    pub fn new(capacity: usize) -> Self {
        Self(C::with_capacity(capacity))
    }
}

impl<C: Collection> Clone for Reserved<C> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.0.capacity());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<C> Deref for Reserved<C> {
    type Target = C;

    #[inline]
    fn deref(&self) -> &C {
        &self.0
    }
}

impl<C> DerefMut for Reserved<C> {
    #[inline]
    fn deref_mut(&mut self) -> &mut C {
        &mut self.0
    }
}

/// Implements `Clone` with a `clone_from` that reuses each field's buffers. The derived one would not.
macro_rules! clone_by_field {
    ($name:ident { $($field:ident),+ $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(crate) use clone_by_field;
