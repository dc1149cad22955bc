//! The inside of a section: every definition of one kind, sorted by id.

use std::borrow::Borrow;
use std::cmp::Ordering;

use rkyv::api::high::{HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::{BoxedError, Failure, Fallible};
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Place, Serialize};

use super::container::{MAX_BUNDLE_BYTES, PackedSection};
use super::kind::Stored;
use super::lists::{ArchivedTexts, Texts};
use super::verify::Verify;

/// A value that a section can hold.
pub trait Storable:
    'static
    + Archive<Archived: Verify + Sync + for<'a> CheckBytes<HighValidator<'a, Failure>>>
    + for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, BoxedError>>
{
}

impl<T> Storable for T where
    T: 'static
        + Archive<Archived: Verify + Sync + for<'a> CheckBytes<HighValidator<'a, Failure>>>
        + for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, BoxedError>>
{
}

#[derive(Archive, Serialize, Deserialize)]
pub struct Section<Record, Shared> {
    pub names: Names,
    pub records: Vec<Record>,
    pub shared: Shared,
}

/// The ids of one kind, sorted.
#[derive(Archive, Serialize, Deserialize, Default)]
pub struct Names {
    ids: Texts,
    /// Ids that definitions used to have, and the index that each now leads to.
    former_ids: Texts,
    former_indices: Vec<u32>,
}

/// Binary search over `count` sorted texts that are not in a slice.
pub fn search<'a>(count: usize, wanted: &str, text_at: impl Fn(usize) -> Option<&'a str>) -> Option<usize> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        match text_at(middle)?.cmp(wanted) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return Some(middle),
            Ordering::Greater => high = middle,
        }
    }
    None
}

impl Names {
    /// Both are sorted. Each former id comes with the index that it leads to.
    pub fn new<'a>(ids: impl Iterator<Item = &'a str>, former: impl Iterator<Item = (&'a str, u32)>) -> Self {
        let (former_ids, former_indices): (Vec<_>, _) = former.unzip();
        Self { ids: ids.collect(), former_ids: former_ids.into_iter().collect(), former_indices }
    }
}

impl ArchivedNames {
    pub fn id(&self, index: u32) -> &str {
        self.ids.get(index as usize)
    }

    pub fn find(&self, id: &str) -> Option<u32> {
        let position = |texts: &ArchivedTexts| search(texts.count(), id, |index| Some(texts.get(index)));
        match position(&self.ids) {
            Some(index) => Some(index as u32),
            None => Some(self.former_indices.get(position(&self.former_ids)?)?.to_native()),
        }
    }

    /// Each former id, and the id that it now leads to.
    pub fn former(&self) -> impl Iterator<Item = (&str, &str)> {
        self.former_indices
            .iter()
            .enumerate()
            .map(|(nth, index)| (self.former_ids.get(nth), self.id(index.to_native())))
    }

    /// Whether `find` can only give indices below `count`.
    pub fn fit(&self, count: usize) -> bool {
        self.ids.count() == count && self.former_indices.iter().all(|index| (index.to_native() as usize) < count)
    }
}

/// Archives one kind, whose `records` follow its ids. `None` when that alone is past the size limit.
pub fn pack<K: Stored>(names: Names, records: &[impl Borrow<K::Record>], shared: K::Shared) -> Option<PackedSection> {
    let records = records.iter().map(|record| Lent(record.borrow())).collect();
    let archive = rkyv::to_bytes::<BoxedError>(&Section::<Lent<K::Record>, _> { names, records, shared }).ok()?;
    (archive.len() <= MAX_BUNDLE_BYTES)
        .then(|| PackedSection::new(K::SECTION, K::VERSION, Some(first_runtime(K::VERSION)), &archive))
}

/// Archives a side section. `None` when that alone is past the size limit.
pub fn pack_side<S: Stored<Record = ()>>(data: S::Shared) -> Option<PackedSection> {
    pack::<S>(Names::default(), &[(); 0], data)
}

/// The release that brought in a format: format 1 came with 0.1.0, and so on.
pub(super) const fn first_runtime(format: u16) -> [u16; 3] {
    [0, format, 0]
}

/// Archived as what it borrows, which spares copying every record.
struct Lent<'a, T>(&'a T);

impl<T: Archive> Archive for Lent<'_, T> {
    type Archived = T::Archived;
    type Resolver = T::Resolver;

    fn resolve(&self, resolver: T::Resolver, out: Place<T::Archived>) {
        self.0.resolve(resolver, out);
    }
}

impl<T: Serialize<S>, S: Fallible + ?Sized> Serialize<S> for Lent<'_, T> {
    fn serialize(&self, serializer: &mut S) -> Result<T::Resolver, S::Error> {
        self.0.serialize(serializer)
    }
}
