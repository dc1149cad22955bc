//! References to definitions, as a game holds them.

use std::marker::PhantomData;
use std::num::NonZeroU64;

use super::link::{Link, copy_and_compare_by};

/// Names one definition in one bundle. It is eight bytes and `Copy`.
///
/// Any other bundle refuses it with [`Error::ForeignHandle`](crate::Error::ForeignHandle), unless
/// the two are the same byte for byte. Saves should hold ids, never handles.
pub struct Handle<K> {
    /// The bundle's tag, with the index in its low half. As two fields it would be stored in halves
    /// and loaded whole, which stalls a processor.
    key: NonZeroU64,
    kind: PhantomData<fn() -> K>,
}

/// The high half of each of a bundle's handles.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tag(NonZeroU64);

impl Tag {
    pub fn of(fingerprint: u64) -> Self {
        Self(NonZeroU64::new(fingerprint << 32).unwrap_or(const { NonZeroU64::new(1 << 32).unwrap() }))
    }

    #[inline]
    pub fn handle<K>(self, link: Link<K>) -> Handle<K> {
        Handle { key: self.0 | link.index() as u64, kind: PhantomData }
    }

    /// The index of a handle with this tag. For any other it is past the end of every list.
    #[inline]
    pub fn index<K>(self, handle: Handle<K>) -> usize {
        usize::try_from(handle.key.get() ^ self.0.get()).unwrap_or(usize::MAX)
    }
}

impl<K> Handle<K> {
    /// The position among the bundle's definitions of this kind, in id order. Use it to index the
    /// game's own arrays.
    #[inline]
    pub const fn index(self) -> usize {
        self.key.get() as u32 as usize
    }

    /// The whole handle as one number, with the index in its low half.
    #[inline]
    pub(crate) const fn key(self) -> u64 {
        self.key.get()
    }
}

copy_and_compare_by!(Handle, |handle| (handle.index(), (handle.key() >> 32) as u32));
