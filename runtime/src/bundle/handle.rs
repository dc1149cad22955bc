//! References to definitions, as a game holds them.

use super::link::{Link, copy_and_compare_by};

/// Names one definition in one bundle. It is eight bytes and `Copy`.
///
/// Any other bundle refuses it with [`Error::ForeignHandle`](crate::Error::ForeignHandle), unless
/// the two are the same byte for byte. Saves should hold ids, never handles.
pub struct Handle<K> {
    pub(super) link: Link<K>,
    pub(super) bundle: u32,
}

impl<K> Handle<K> {
    /// The position among the bundle's definitions of this kind, in id order. Use it to index the
    /// game's own arrays.
    #[inline]
    pub const fn index(self) -> usize {
        self.link.index()
    }

    /// The whole handle as one number, with the index in its low half.
    #[inline]
    pub(crate) const fn key(self) -> u64 {
        (self.bundle as u64) << 32 | self.index() as u64
    }
}

copy_and_compare_by!(Handle, |handle| (handle.index(), handle.bundle));
