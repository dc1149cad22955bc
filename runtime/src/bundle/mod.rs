//! Opening a bundle and finding things in it.

#[macro_use]
pub(crate) mod kind;
pub(crate) mod container;
pub(crate) mod entry;
pub(crate) mod gap;
mod handle;
mod id;
pub(crate) mod link;
pub(crate) mod lists;
pub(crate) mod placeholder;
pub(crate) mod section;
pub(crate) mod tables;
pub(crate) mod upgrade;
pub(crate) mod verify;

use std::fmt;
use std::sync::Arc;

pub use handle::Handle;
pub(crate) use handle::Tag;
pub use id::{Id, Name};
pub use kind::Kind;
use rkyv::Archived;

use crate::error::Error;
use entry::Entry;
use kind::Stored;
use link::Link;
use tables::Tables;

/// Compiled content: immutable, fully checked, and shared between threads. Cloning it allocates
/// nothing. Two bundles are equal when their fingerprints are.
#[derive(Clone)]
pub struct Bundle(Arc<Tables>);

impl Bundle {
    /// Looks a definition up by its id, or by a former id from its `was` list. It is a binary
    /// search over text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn find<K: Kind>(&self, id: impl Name<K>) -> Result<Handle<K>, Error> {
        self.find_link(id.text()).map(|link| self.handle(link))
    }

    /// The definition that a handle names. Allocates nothing.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the handle came from another bundle.
    #[inline]
    pub fn get<K: Kind>(&self, handle: Handle<K>) -> Result<K, Error> {
        self.link(handle).map(|link| self.view(link))
    }

    /// The definition with this id: [`find`](Self::find) and then [`get`](Self::get). Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn lookup<K: Kind>(&self, id: impl Name<K>) -> Result<K, Error> {
        self.get(self.find(id)?)
    }

    /// The id of the definition that a handle names. Allocates nothing.
    ///
    /// # Errors
    /// [`Error::ForeignHandle`] when the handle came from another bundle.
    pub fn id<K: Kind>(&self, handle: Handle<K>) -> Result<&str, Error> {
        self.link(handle).map(|link| self.id_of(link))
    }

    /// Every definition of one kind, in id order. Allocates nothing.
    pub fn all<K: Kind>(&self) -> impl ExactSizeIterator<Item = K> + DoubleEndedIterator + Clone {
        (0..self.records::<K>().len()).map(|index| self.view(Link::new(index)))
    }

    /// The handle of every definition of one kind, in id order. Allocates nothing.
    pub fn handles<K: Kind>(&self) -> impl ExactSizeIterator<Item = Handle<K>> + DoubleEndedIterator + Clone {
        (0..self.records::<K>().len()).map(|index| self.handle(Link::new(index)))
    }

    /// Each former id of one kind, from `was`, with the id that it now leads to. Allocates nothing.
    pub fn former_ids<K: Kind>(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.section::<K>().into_iter().flat_map(|section| section.names.former())
    }

    /// The handle whose [`index`](Handle::index) this is, if there are that many.
    pub fn handle_at<K: Kind>(&self, index: usize) -> Option<Handle<K>> {
        (index < self.records::<K>().len()).then(|| self.handle(Link::new(index)))
    }

    /// A hash of every byte. Players whose fingerprints match have the same content. It detects
    /// accidents, and is no defence against forgery.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }
}

/// Links come from this bundle's verified records or from `link`, so they are always in range.
impl Bundle {
    /// Where the texture at `index`, of `count`, keeps its pixels as 8-bit RGBA.
    pub(crate) fn converted_pixels(&self, index: usize, count: usize) -> &std::sync::OnceLock<Vec<u8>> {
        &self.0.converted_pixels.get_or_init(|| vec![Default::default(); count].into())[index]
    }

    pub(crate) fn new(tables: Tables) -> Self {
        Self(Arc::new(tables))
    }

    #[inline]
    pub(crate) fn records<K: Stored>(&self) -> &[Archived<K::Record>] {
        self.0.records::<K>()
    }

    #[inline]
    pub(crate) fn record<K: Stored>(&self, link: Link<K>) -> &Archived<K::Record> {
        &self.records::<K>()[link.index()]
    }

    /// A kind's shared data, or a side section's. `None` when the bundle lacks that section.
    #[doc(hidden)]
    #[inline]
    pub fn shared<K: Stored>(&self) -> Option<&Archived<K::Shared>> {
        self.0.section::<K>().map(|section| &section.shared)
    }

    /// The shared data of a kind that has a definition.
    #[inline]
    pub(crate) fn shared_of<K: Stored>(&self, _: Link<K>) -> &Archived<K::Shared> {
        self.shared::<K>().expect("a link leads into a section")
    }

    #[inline]
    pub(crate) fn view<K: Stored>(&self, link: Link<K>) -> K {
        K::wrap(Entry::new(self, link))
    }

    #[inline]
    pub(crate) fn handle<K>(&self, link: Link<K>) -> Handle<K> {
        self.0.tag.handle(link)
    }

    #[inline]
    pub(crate) fn link<K: Stored>(&self, handle: Handle<K>) -> Result<Link<K>, Error> {
        let index = self.0.tag.index(handle);
        if index < self.records::<K>().len() {
            Ok(Link::new(index))
        } else {
            Err(Error::ForeignHandle { kind: K::NOUN })
        }
    }

    pub(crate) fn tag(&self) -> Tag {
        self.0.tag
    }

    pub(crate) fn find_link<K: Stored>(&self, id: &str) -> Result<Link<K>, Error> {
        let index = self.0.section::<K>().and_then(|section| section.names.find(id));
        index.map(|index| Link::new(index as usize)).ok_or_else(|| Error::UnknownId { kind: K::NOUN, id: id.into() })
    }

    pub(crate) fn id_of<K: Stored>(&self, link: Link<K>) -> &str {
        self.0.section::<K>().map_or("", |section| section.names.id(link.index() as u32))
    }
}

impl PartialEq for Bundle {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.fingerprint() == other.fingerprint()
    }
}

impl Eq for Bundle {}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bundle({:016x}, {} bytes)", self.0.fingerprint, self.0.size)
    }
}
