//! References between definitions, as a bundle stores them.

use std::marker::PhantomData;

use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Fallible;
use rkyv::rend::u32_le;
use rkyv::{Archive, Deserialize, Portable, Serialize};

/// Stands for no part, where a record gives a part's position in a list of its section. It is past every list's end.
pub const NO_PART: u32 = u32::MAX;

/// The index of a `K` in the bundle that holds this link. It is its own archived form.
#[derive(Archive, Serialize, Portable, CheckBytes)]
#[rkyv(as = Self)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(C)]
pub struct Link<K> {
    index: u32_le,
    #[rkyv(omit_bounds)]
    kind: PhantomData<fn() -> K>,
}

impl<K> Link<K> {
    /// Links to the definition at `index` in id order.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self { index: u32_le::from_native(index as u32), kind: PhantomData }
    }

    /// The definition's position in id order.
    #[inline]
    pub const fn index(self) -> usize {
        self.index.to_native() as usize
    }
}

impl<K, D: Fallible + ?Sized> Deserialize<Link<K>, D> for Link<K> {
    fn deserialize(&self, _: &mut D) -> Result<Self, D::Error> {
        Ok(*self)
    }
}

/// Derives would ask the same of `K`, which is only a marker.
macro_rules! copy_and_compare_by {
    ($name:ident, |$this:ident| $key:expr) => {
        impl<K> Clone for $name<K> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<K> Copy for $name<K> {}
        impl<K> PartialEq for $name<K> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }
        impl<K> Eq for $name<K> {}
        impl<K> PartialOrd for $name<K> {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<K> Ord for $name<K> {
            #[inline]
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                let key = |$this: &Self| $key;
                key(self).cmp(&key(other))
            }
        }
        impl<K> std::hash::Hash for $name<K> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $this = self;
                $key.hash(state);
            }
        }
        impl<K> std::fmt::Debug for $name<K> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $this = self;
                write!(f, "{}({:?})", stringify!($name), $key)
            }
        }
    };
}
pub(super) use copy_and_compare_by;

copy_and_compare_by!(Link, |link| link.index());
