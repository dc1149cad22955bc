//! Reading a section that an earlier release wrote.
//!
//! The old archive is rewritten in the current layout as the bundle opens, and the result is verified like any
//! other section. So the rest of the runtime knows one layout.

use rkyv::api::high::{HighDeserializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::{BoxedError, Failure};
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize};

use super::kind::Stored;
use super::section::Section;

/// A section version that is still read.
pub struct EarlierLayout {
    pub version: u16,
    /// Gives the archive in the current layout, or `None` when the old one is malformed.
    pub upgrade: fn(&[u8]) -> Option<AlignedVec>,
}

/// A stored type of an earlier version. It derives `Archive` and `Deserialize`.
pub trait Earlier:
    Sized + Archive<Archived: for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<Self, HighDeserializer<Failure>>>
{
}

impl<T> Earlier for T where
    T: Archive<Archived: for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, HighDeserializer<Failure>>>
{
}

/// Passes an old section's records and shared data through `convert`, and keeps its ids.
///
/// What `convert` is given is well-formed but not verified: it must not panic on any index or number.
pub fn rewrite<K: Stored, Record: Earlier, Shared: Earlier>(
    archive: &[u8],
    convert: impl Fn(Vec<Record>, Shared) -> Option<(Vec<K::Record>, K::Shared)>,
) -> Option<AlignedVec> {
    let old = rkyv::from_bytes::<Section<Record, Shared>, Failure>(archive).ok()?;
    let (records, shared) = convert(old.records, old.shared)?;
    rkyv::to_bytes::<BoxedError>(&Section { names: old.names, records, shared }).ok()
}

/// The usual conversion: each record by `From`, and the shared data as it is.
pub fn convert_each<Old: Into<New>, New, Shared>(records: Vec<Old>, shared: Shared) -> Option<(Vec<New>, Shared)> {
    Some((records.into_iter().map(Old::into).collect(), shared))
}

#[cfg(test)]
mod tests;
