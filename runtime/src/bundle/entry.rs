//! What each kind's public type holds.

use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

use rkyv::Archived;

use super::Bundle;
use super::kind::Stored;
use super::link::Link;

/// One record and the bundle that keeps it alive. It dereferences to the archived record.
pub struct Entry<K> {
    bundle: Bundle,
    link: Link<K>,
    record: NonNull<()>,
}

// SAFETY: `record` is a shared borrow of a `Sync` archive that `bundle` keeps alive.
unsafe impl<K> Send for Entry<K> {}
// SAFETY: as above.
unsafe impl<K> Sync for Entry<K> {}

impl<K: Stored> Entry<K> {
    #[inline]
    pub(super) fn new(bundle: &Bundle, link: Link<K>) -> Self {
        Self { bundle: bundle.clone(), link, record: NonNull::from(bundle.record(link)).cast() }
    }

    #[inline]
    pub(crate) fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    #[inline]
    pub(crate) fn link(&self) -> Link<K> {
        self.link
    }

    /// The shared data of its kind.
    #[inline]
    pub(crate) fn shared(&self) -> &Archived<K::Shared> {
        self.bundle.shared_of(self.link)
    }

    pub(crate) fn id(&self) -> &str {
        self.bundle.id_of(self.link)
    }
}

impl<K: Stored> Deref for Entry<K> {
    type Target = Archived<K::Record>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        // SAFETY: `new` made the pointer from a reference of this type into `self.bundle`, whose
        // bytes never move or change.
        unsafe { self.record.cast().as_ref() }
    }
}

impl<K> Clone for Entry<K> {
    fn clone(&self) -> Self {
        Self { bundle: self.bundle.clone(), link: self.link, record: self.record }
    }
}

impl<K> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.link == other.link && self.bundle == other.bundle
    }
}

impl<K> Eq for Entry<K> {}

impl<K: Stored> fmt::Debug for Entry<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}
