//! Storing once the parts that several definitions have in common.

use foldhash::HashMap;
use rkyv::Serialize;
use rkyv::api::high::HighSerializer;
use rkyv::rancor::{Panic, ResultExt};
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use twox_hash::XxHash3_128;

/// Part of a lowered definition. It is hashed while lowering, which runs in parallel and which a rebuild seldom repeats.
pub struct Part<T> {
    hash: [u8; 16],
    value: Box<T>,
}

impl<T: for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Panic>>> Part<T> {
    pub fn new(value: T) -> Self {
        let archive = rkyv::to_bytes::<Panic>(&value).always_ok();
        Self { hash: XxHash3_128::oneshot(&archive).to_le_bytes(), value: Box::new(value) }
    }
}

impl<T> std::ops::Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A section's list of parts, no two of which are equal.
pub struct DistinctParts<T> {
    pub list: Vec<T>,
    positions: HashMap<[u8; 16], u32>,
}

impl<T> Default for DistinctParts<T> {
    fn default() -> Self {
        Self { list: Vec::new(), positions: HashMap::default() }
    }
}

impl<T: Clone> DistinctParts<T> {
    /// Gives the part's position in the list.
    pub fn add(&mut self, part: &Part<T>) -> u32 {
        *self.positions.entry(part.hash).or_insert_with(|| {
            self.list.push(T::clone(part));
            self.list.len() as u32 - 1
        })
    }
}
