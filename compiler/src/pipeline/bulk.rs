//! Bytes that a build holds only once, since they can be most of the bundle.

use std::io;
use std::ops::{Deref, Range};

use memmap2::MmapMut;

use super::SharedBytes;

/// A lowered definition's large bytes, such as a texture's pixels. Its section is packed with a gap for them.
/// Assembling moves them into the bundle, and the next build takes them from there.
pub struct Bulk(Storage);

enum Storage {
    /// The system has these pages back at once, where an allocator would keep them while the bundle grows.
    Own(MmapMut),
    InBundle(SharedBytes, Range<usize>),
}

impl Bulk {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let mut pages = MmapMut::map_anon(bytes.len())?;
        pages.copy_from_slice(bytes);
        Ok(Self(Storage::Own(pages)))
    }

    /// Appends its bytes to an unfinished bundle. It cannot be read again before [`Bulk::attach`].
    pub(super) fn move_into(&mut self, bundle: &mut Vec<u8>) {
        let start = bundle.len();
        bundle.extend_from_slice(self);
        self.0 = Storage::InBundle(SharedBytes::default(), start..bundle.len());
    }

    /// Gives it the finished bundle that it moved into.
    pub(super) fn attach(&mut self, finished: &SharedBytes) {
        if let Storage::InBundle(bundle, _) = &mut self.0 {
            *bundle = finished.clone();
        }
    }
}

impl Deref for Bulk {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Own(pages) => pages,
            Storage::InBundle(bundle, range) => &bundle.as_ref()[range.clone()],
        }
    }
}
