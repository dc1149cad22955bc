//! The outside of a bundle: a header, a table of sections, then the sections end to end.
//! `docs/bundle-format.md` describes it byte by byte.

use std::hash::Hasher;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use twox_hash::XxHash3_64;

use crate::Error;

/// Every section starts at a multiple of this.
pub const ALIGNMENT: usize = 16;
/// Archives use signed 32-bit offsets.
pub const MAX_BUNDLE_BYTES: usize = i32::MAX as usize;

/// The line endings catch a transfer in text mode.
const SIGNATURE: [u8; 8] = *b"\x89FWB\r\n\x1a\n";
const CHECKSUM_END: usize = std::mem::offset_of!(Header, length);
const OPTIONAL: [u16; 3] = [0; 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    signature: [u8; 8],
    /// Covers the rest of the header and the table, and so, through their checksums, the sections.
    checksum: [u8; 8],
    length: [u8; 8],
    sections: [u8; 8],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    name: [u8; 32],
    version: [u8; 2],
    needs_runtime: [[u8; 2]; 3],
    offset: [u8; 8],
    length: [u8; 8],
    /// Covers the section and the padding after it.
    checksum: [u8; 8],
}

/// One section, ready to be assembled into a bundle.
#[derive(Debug, Clone)]
pub struct PackedSection {
    row: SectionInfo,
    checksum: u64,
    /// Without the gap.
    padded: Vec<u8>,
    /// The part of the section that is filled in as the bundle is assembled.
    gap: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct SectionInfo {
    pub name: String,
    pub version: u16,
    /// The first runtime that reads this section. `None` lets a runtime that cannot read it skip it.
    pub needs_runtime: Option<[u16; 3]>,
    pub bytes: Range<usize>,
}

impl PackedSection {
    /// Wraps an archive. `name` is at most 32 bytes.
    pub fn new(name: &str, version: u16, needs_runtime: Option<[u16; 3]>, archive: &[u8]) -> Self {
        let mut padded = Vec::with_capacity(archive.len().next_multiple_of(ALIGNMENT));
        padded.extend_from_slice(archive);
        padded.resize(archive.len().next_multiple_of(ALIGNMENT), 0);
        let row = SectionInfo { name: name.into(), version, needs_runtime, bytes: 0..archive.len() };
        Self { row, checksum: XxHash3_64::oneshot(&padded), padded, gap: 0..0 }
    }

    /// Wraps an archive that lacks `pieces` at the offset `at`.
    pub(super) fn with_gap(
        name: &str,
        version: u16,
        needs_runtime: Option<[u16; 3]>,
        mut archive: Vec<u8>,
        at: usize,
        pieces: &[&[u8]],
    ) -> Self {
        let gap = at..at + pieces.iter().map(|piece| piece.len()).sum::<usize>();
        let length = archive.len() + gap.len();
        archive.resize(length.next_multiple_of(ALIGNMENT) - gap.len(), 0);
        let mut hasher = XxHash3_64::new();
        hasher.write(&archive[..at]);
        pieces.iter().for_each(|piece| hasher.write(piece));
        hasher.write(&archive[at..]);
        let row = SectionInfo { name: name.into(), version, needs_runtime, bytes: 0..length };
        Self { row, checksum: hasher.finish(), padded: archive, gap }
    }

    /// The size of the bundle that these sections make.
    pub fn bundle_size(sections: &[&Self]) -> usize {
        size_of::<Header>()
            + sections.iter().map(|section| size_of::<Row>() + section.padded.len() + section.gap.len()).sum::<usize>()
    }
}

/// Joins sections that have no gaps into a bundle.
pub fn assemble(sections: &[&PackedSection]) -> Vec<u8> {
    assemble_over(Vec::new(), sections, |_, _| ())
}

/// As `assemble`, in the memory of `bytes`. For each gap, `fill` extends the bundle to the given length.
pub fn assemble_over(
    mut bytes: Vec<u8>,
    sections: &[&PackedSection],
    mut fill: impl FnMut(&mut Vec<u8>, usize),
) -> Vec<u8> {
    let length = PackedSection::bundle_size(sections);
    let table_end = size_of::<Header>() + sections.len() * size_of::<Row>();
    bytes.clear();
    bytes.reserve(length);
    bytes.extend_from_slice(bytemuck::bytes_of(&Header {
        signature: SIGNATURE,
        checksum: [0; 8],
        length: (length as u64).to_le_bytes(),
        sections: (sections.len() as u64).to_le_bytes(),
    }));
    let mut offset = table_end;
    for PackedSection { row, checksum, padded, gap } in sections {
        let mut name = [0; 32];
        name[..row.name.len()].copy_from_slice(row.name.as_bytes());
        bytes.extend_from_slice(bytemuck::bytes_of(&Row {
            name,
            version: row.version.to_le_bytes(),
            needs_runtime: row.needs_runtime.unwrap_or(OPTIONAL).map(u16::to_le_bytes),
            offset: (offset as u64).to_le_bytes(),
            length: (row.bytes.len() as u64).to_le_bytes(),
            checksum: checksum.to_le_bytes(),
        }));
        offset += padded.len() + gap.len();
    }
    let checksum = XxHash3_64::oneshot(&bytes[CHECKSUM_END..]);
    bytes[SIGNATURE.len()..CHECKSUM_END].copy_from_slice(&checksum.to_le_bytes());
    for PackedSection { padded, gap, .. } in sections {
        bytes.extend_from_slice(&padded[..gap.start]);
        let gap_end = bytes.len() + gap.len();
        fill(&mut bytes, gap_end);
        bytes.extend_from_slice(&padded[gap.start..]);
    }
    bytes
}

/// How much of a bundle is checked as it opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    Everything,
    /// The header, the table and the length.
    TableOnly,
}

/// Compares bytes with their checksums. Returns the header's checksum and the sections.
pub fn read(bytes: &[u8], checks: Checks) -> Result<(u64, Vec<SectionInfo>), Error> {
    if !SIGNATURE.starts_with(&bytes[..bytes.len().min(SIGNATURE.len())]) {
        return Err(Error::NotABundle);
    }
    let found = bytes.len() as u64;
    let Some((header, rest)) = bytes.split_at_checked(size_of::<Header>()) else {
        return Err(Error::WrongLength { expected: size_of::<Header>() as u64, found });
    };
    let header: &Header = bytemuck::from_bytes(header);
    let expected = u64::from_le_bytes(header.length);
    let damaged = |reason| Error::damaged("its header", reason);
    let table = usize::try_from(u64::from_le_bytes(header.sections))
        .ok()
        .and_then(|count| rest.get(..count.checked_mul(size_of::<Row>())?));
    let Some(table) = table else {
        return Err(if found < expected {
            Error::WrongLength { expected, found }
        } else {
            damaged("it lists more sections than fit")
        });
    };
    let mut offset = size_of::<Header>() + table.len();
    let checksum = u64::from_le_bytes(header.checksum);
    if XxHash3_64::oneshot(&bytes[CHECKSUM_END..offset]) != checksum {
        return Err(damaged("the checksum does not match"));
    }
    if found != expected {
        return Err(Error::WrongLength { expected, found });
    }

    let mut sections = Vec::new();
    for row in bytemuck::cast_slice::<u8, Row>(table) {
        let name = String::from_utf8_lossy(&row.name).trim_end_matches('\0').to_owned();
        let damaged = |reason| Error::damaged(format!("section {name:?}"), reason);
        let length = u64::from_le_bytes(row.length).min(found) as usize;
        let padded = bytes[offset..].get(..length.next_multiple_of(ALIGNMENT));
        let Some(padded) = padded.filter(|_| u64::from_le_bytes(row.offset) == offset as u64) else {
            return Err(damaged("it does not lie where the table says"));
        };
        if checks == Checks::Everything && XxHash3_64::oneshot(padded) != u64::from_le_bytes(row.checksum) {
            return Err(damaged("the checksum does not match"));
        }
        sections.push(SectionInfo {
            name,
            version: u16::from_le_bytes(row.version),
            needs_runtime: Some(row.needs_runtime.map(u16::from_le_bytes)).filter(|needs| *needs != OPTIONAL),
            bytes: offset..offset + length,
        });
        offset += padded.len();
    }
    if offset != bytes.len() {
        return Err(damaged("the sections do not fill the bundle"));
    }
    Ok((checksum, sections))
}
