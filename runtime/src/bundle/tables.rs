//! The checked archives of an open bundle, reached by kind in constant time.

use std::ptr::NonNull;

use rkyv::Archived;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

use super::Tag;
use super::container::{self, ALIGNMENT, Checks, SectionInfo};
use super::kind::{SLOTS, Stored};
use super::section::Section;
use super::upgrade::EarlierLayout;
use super::verify::{Verifier, Verify};
use crate::Error;

type Root<K> = Archived<Section<<K as Stored>::Record, <K as Stored>::Shared>>;
type Owner = Box<dyn AsRef<[u8]> + Send + Sync>;

/// What opening needs to know of one kind.
pub struct Reader {
    section: &'static str,
    version: u16,
    earlier: &'static [EarlierLayout],
    slot: usize,
    access: fn(&[u8]) -> Option<Slot>,
    access_unchecked: unsafe fn(&[u8]) -> Slot,
    verify: fn(&Tables) -> Result<(), Error>,
}

impl Reader {
    pub const fn of<K: Stored>() -> Self {
        Self {
            section: K::SECTION,
            version: K::VERSION,
            earlier: K::EARLIER,
            slot: K::SLOT,
            access: access::<K>,
            access_unchecked: access_unchecked::<K>,
            verify: verify::<K>,
        }
    }
}

/// For the kind `K` whose slot this is: its `Root<K>` and that root's records.
#[derive(Clone, Copy)]
struct Slot {
    root: NonNull<()>,
    records: NonNull<()>,
    count: usize,
}

pub struct Tables {
    slots: [Option<Slot>; SLOTS],
    readers: &'static [Reader],
    /// The header's checksum, which depends on every byte.
    pub fingerprint: u64,
    pub(crate) tag: Tag,
    pub size: usize,
    pub(super) is_placeholder: bool,
    /// The slots point into this. It is never borrowed again, and is behind an `Arc` because moving
    /// a `Box` would claim unique access to it.
    _bytes: std::sync::Arc<Owner>,
    /// And into these, for sections in an earlier layout.
    _upgraded: Vec<AlignedVec>,
    /// For each texture that is stored in another format, its pixels as 8-bit RGBA, once a game has asked for them.
    pub(crate) converted_pixels: std::sync::OnceLock<Box<[std::sync::OnceLock<Vec<u8>>]>>,
}

// SAFETY: the pointers are shared borrows of `Sync` archives (`Storable` requires it) inside bytes
// whose owner is `Send + Sync`.
unsafe impl Send for Tables {}
// SAFETY: as above.
unsafe impl Sync for Tables {}

impl Tables {
    /// Checks the sections that `readers` know. No two readers may have the same slot.
    pub fn open(owner: Owner, readers: &'static [Reader]) -> Result<Self, Error> {
        // SAFETY: everything is checked.
        unsafe { Self::open_with(owner, readers, Checks::Everything) }
    }

    /// # Safety
    /// With `Checks::TableOnly`, the sections must be ones that pass `Checks::Everything`.
    pub unsafe fn open_with(owner: Owner, readers: &'static [Reader], checks: Checks) -> Result<Self, Error> {
        let owner = std::sync::Arc::new(owner);
        let bytes = (**owner).as_ref();
        if !bytes.is_empty() && !bytes.as_ptr().addr().is_multiple_of(ALIGNMENT) {
            // SAFETY: they are the same bytes.
            return unsafe { Self::open_with(aligned_copy(bytes)?, readers, checks) };
        }
        let (fingerprint, sections) = container::read(bytes, checks)?;
        let mut slots = [None; SLOTS];
        let mut present = Vec::new();
        let mut upgraded = Vec::new();
        for section in sections {
            let Some(reader) = reader_for(&section, readers)? else { continue };
            let damaged = |reason| Error::damaged(format!("section {:?}", section.name), reason);
            let archive = &bytes[section.bytes.clone()];
            let slot = match reader.earlier.iter().find(|earlier| earlier.version == section.version) {
                Some(earlier) => {
                    (earlier.upgrade)(archive).and_then(|current| (reader.access)(upgraded.push_mut(current)))
                }
                // SAFETY: the caller vouches for the archive, which is aligned and in the reader's layout.
                None if checks == Checks::TableOnly => Some(unsafe { (reader.access_unchecked)(archive) }),
                None => (reader.access)(archive),
            };
            let slot = slot.ok_or_else(|| damaged("its archive is malformed"))?;
            if slots[reader.slot].replace(slot).is_some() {
                return Err(damaged("it appears twice"));
            }
            present.push(reader);
        }
        let tables = Self {
            converted_pixels: Default::default(),
            slots,
            readers,
            fingerprint,
            tag: Tag::of(fingerprint),
            size: bytes.len(),
            is_placeholder: false,
            _bytes: owner,
            _upgraded: upgraded,
        };
        if checks == Checks::Everything {
            present.iter().try_for_each(|reader| (reader.verify)(&tables))?;
        }
        Ok(tables)
    }

    /// How many definitions there are of the kind that content spells `name`.
    pub fn count_named(&self, name: &str) -> usize {
        let reader = self.readers.iter().find(|reader| reader.section == name);
        reader.and_then(|reader| self.slots[reader.slot]).map_or(0, |slot| slot.count)
    }

    #[inline]
    pub fn section<K: Stored>(&self) -> Option<&Root<K>> {
        // SAFETY: `sections!` gives each kind its own slot, and only `access::<K>` fills that of `K`,
        // from bytes that `self` keeps alive and unchanged.
        self.slots[K::SLOT].map(|slot| unsafe { slot.root.cast().as_ref() })
    }

    #[inline]
    pub fn records<K: Stored>(&self) -> &[Archived<K::Record>] {
        match self.slots[K::SLOT] {
            // SAFETY: as in `section`; the pointer and count are those of one slice.
            Some(slot) => unsafe { NonNull::slice_from_raw_parts(slot.records.cast(), slot.count).as_ref() },
            None => &[],
        }
    }
}

pub fn aligned_copy(bytes: &[u8]) -> Result<Owner, Error> {
    if bytes.len() > container::MAX_BUNDLE_BYTES {
        return Err(Error::damaged("its size", "a bundle is smaller than 2 GiB"));
    }
    let mut copy = AlignedVec::<ALIGNMENT>::with_capacity(bytes.len());
    copy.extend_from_slice(bytes);
    Ok(Box::new(copy))
}

/// `None` for a section that may be skipped.
fn reader_for(section: &SectionInfo, readers: &'static [Reader]) -> Result<Option<&'static Reader>, Error> {
    let reads_version = |reader: &&Reader| {
        reader.version == section.version || reader.earlier.iter().any(|earlier| earlier.version == section.version)
    };
    let reader = readers.iter().find(|reader| reader.section == section.name).filter(reads_version);
    match (reader, section.needs_runtime) {
        (None, Some([major, minor, patch])) => Err(Error::NeedsNewerRuntime {
            part: format!("version {} of section {:?}", section.version, section.name),
            needs: format!("{major}.{minor}.{patch}"),
        }),
        _ => Ok(reader),
    }
}

fn access<K: Stored>(bytes: &[u8]) -> Option<Slot> {
    let root = rkyv::access::<Root<K>, Failure>(bytes).ok()?;
    root.names.fit(root.records.len()).then(|| slot::<K>(root))
}

/// # Safety
/// `access::<K>` must accept these bytes.
unsafe fn access_unchecked<K: Stored>(bytes: &[u8]) -> Slot {
    // SAFETY: the caller's promise covers rkyv's checks.
    slot::<K>(unsafe { rkyv::access_unchecked::<Root<K>>(bytes) })
}

fn slot<K: Stored>(root: &Root<K>) -> Slot {
    let records = root.records.as_slice();
    Slot { root: NonNull::from(root).cast(), records: NonNull::from(records).cast(), count: records.len() }
}

fn verify<K: Stored>(tables: &Tables) -> Result<(), Error> {
    let Some(section) = tables.section::<K>() else { return Ok(()) };
    for (index, record) in section.records.iter().enumerate() {
        let damaged = |fault| Error::damaged(format!("{} {:?}", K::NOUN, section.names.id(index as u32)), fault);
        record.verify(&Verifier { tables, index }).map_err(damaged)?;
    }
    // Last, so that checks over the whole kind can rely on each record's own.
    let damaged = |fault| Error::damaged(format!("section {:?}", K::SECTION), fault);
    section.shared.verify(&Verifier { tables, index: 0 }).map_err(damaged)
}
