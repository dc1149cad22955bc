//! Slow, pure work, kept on disk by the hash of its inputs.

use std::any::TypeId;
use std::hash::BuildHasher;

use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Serialize};
use twox_hash::XxHash3_128;

use super::Context;
use super::output::write_parts_unflushed;
use crate::source::{Disk, Sources};

impl Context<'_> {
    /// What `make` returned for the same `inputs` in an earlier build, or else what it returns now.
    /// The inputs must decide the result; start them with a name for the work. An entry that is
    /// damaged or cannot be written costs only time.
    pub fn cached<E>(&self, inputs: &[&[u8]], make: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Vec<u8>, E> {
        let folder = match (&self.pass.options.cache_folder, &self.pass.options.memory_cache) {
            (Some(folder), _) => folder,
            (None, Some(memory)) => return memory.get_or_make(key_of(inputs), make),
            (None, None) => return make(),
        };
        let key = key_of(inputs);
        // Seeded by the key, so an entry under another's name is damaged too.
        let checksum = |bytes: &[u8]| XxHash3_128::oneshot_with_seed(key as u64, bytes).to_le_bytes();

        // The ending tells an entry, which may be deleted, from anything else in the folder.
        let path = folder.join(format!("{key:032x}.fwc-cache"));
        if let Ok(mut entry) = Disk.read(&path, usize::MAX)
            && let Some((bytes, stored)) = entry.split_last_chunk()
            && checksum(bytes) == *stored
        {
            entry.truncate(bytes.len());
            return Ok(entry);
        }
        let bytes = make()?;
        _ = write_parts_unflushed(&path, &[&bytes, &checksum(&bytes)]);
        Ok(bytes)
    }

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

fn key_of(inputs: &[&[u8]]) -> u128 {
    let mut key = compiler_identity().to_le_bytes().to_vec();
    key.extend(inputs.iter().flat_map(|input| XxHash3_128::oneshot(input).to_le_bytes()));
    XxHash3_128::oneshot(&key)
}

/// Differs whenever the code that does the work may. The build script hashes this crate's source. A `TypeId` is
/// made from its crate's identity, into which Cargo mixes the version and features of every dependency at any
/// depth: naga, `image` and its decoders among them.
fn compiler_identity() -> u64 {
    foldhash::quality::FixedState::default().hash_one((env!("FWC_SOURCE_HASH"), TypeId::of::<Context>()))
}
