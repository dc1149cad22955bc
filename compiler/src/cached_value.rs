//! The build cache, for values that are not plain bytes.

use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Serialize};

use crate::prelude::Context;

impl Context<'_> {
    /// As [`Context::cached`]. An entry that cannot be read as a `T` is made again.
    pub fn cached_value<T, E>(&self, inputs: &[&[u8]], make: impl Fn() -> Result<T, E>) -> Result<T, E>
    where
        T: Archive + for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Failure>>,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, HighDeserializer<Failure>>,
    {
        let mut made = None;
        let bytes = self.cached(inputs, || {
            let archive = rkyv::to_bytes::<Failure>(made.insert(make()?));
            Ok(archive.map(AlignedVec::into_vec).unwrap_or_default())
        })?;
        if let Some(value) = made {
            return Ok(value);
        }
        let mut aligned = AlignedVec::<16>::new();
        aligned.extend_from_slice(&bytes);
        rkyv::from_bytes::<T, Failure>(&aligned).or_else(|_| make())
    }
}
