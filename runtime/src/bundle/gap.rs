//! Packing a section without its shared bytes, which can be most of a bundle. They are copied once, straight into the
//! bundle as it is assembled.

use std::ops::Range;

use rkyv::api::high::{HighSerializer, to_bytes_in};
use rkyv::rancor::{BoxedError, Source};
use rkyv::ser::allocator::ArenaHandle;
use rkyv::ser::{Positional, Writer};
use rkyv::vec::{ArchivedVec, VecResolver};
use rkyv::{Archive, Place, Serialize};

use super::container::{MAX_BUNDLE_BYTES, PackedSection};
use super::kind::Stored;
use super::section::{Names, Section, first_runtime};

/// As `pack` with `pieces` end to end as the shared data, except that the section has a gap in their place.
/// The kind's shared data must be laid out as a `Vec<u8>`.
pub fn pack_with_gap<K>(names: Names, records: Vec<K::Record>, pieces: &[&[u8]]) -> Option<PackedSection>
where
    K: Stored<Record: for<'a> Serialize<GapSerializer<'a>>>,
{
    let shared = Gap(pieces.iter().map(|piece| piece.len()).sum());
    let writer = to_bytes_in::<_, BoxedError>(&Section { names, records, shared }, GapWriter::default()).ok()?;
    let needs_runtime = Some(first_runtime(K::VERSION));
    Some(PackedSection::with_gap(K::SECTION, K::VERSION, needs_runtime, writer.written, writer.gap.start, pieces))
}

type GapSerializer<'a> = HighSerializer<GapWriter, ArenaHandle<'a>, BoxedError>;

/// Counts the gap's bytes in its position, and holds only the others.
#[derive(Default)]
pub struct GapWriter {
    written: Vec<u8>,
    gap: Range<usize>,
}

impl Positional for GapWriter {
    fn pos(&self) -> usize {
        self.written.len() + self.gap.len()
    }
}

impl Writer<BoxedError> for GapWriter {
    fn write(&mut self, bytes: &[u8]) -> Result<(), BoxedError> {
        self.written.extend_from_slice(bytes);
        Ok(())
    }
}

/// Archived as a `Vec<u8>` of this length.
struct Gap(usize);

impl Archive for Gap {
    type Archived = ArchivedVec<u8>;
    type Resolver = VecResolver;

    fn resolve(&self, resolver: VecResolver, out: Place<ArchivedVec<u8>>) {
        ArchivedVec::resolve_from_len(self.0, resolver, out);
    }
}

impl Serialize<GapSerializer<'_>> for Gap {
    fn serialize(&self, serializer: &mut GapSerializer<'_>) -> Result<VecResolver, BoxedError> {
        /// For the root, which follows. rkyv panics on an offset that does not fit.
        const ROOM: usize = 256;
        let start = serializer.writer.pos();
        if start + self.0 + ROOM > MAX_BUNDLE_BYTES {
            return Err(BoxedError::new(std::io::Error::from(std::io::ErrorKind::FileTooLarge)));
        }
        serializer.writer.gap = start..start + self.0;
        Ok(VecResolver::from_pos(start))
    }
}
