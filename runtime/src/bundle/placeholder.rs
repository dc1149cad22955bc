//! Standing in for a definition that a save needs and the content no longer has.
//!
//! A placeholder is an empty definition with the same id, in a bundle of its own.

use super::Bundle;
use super::container::{PackedSection, assemble};
use super::kind::Stored;
use super::link::Link;
use super::section::{Names, pack};
use super::tables::{Reader, Tables};
use crate::save::Adjustments;
use crate::{Change, Error, Kind};

impl Bundle {
    pub(crate) fn is_placeholder(&self) -> bool {
        self.0.is_placeholder
    }

    /// The definition with this id. If it is gone, that is listed in `adjustments`, and the result is an `empty`
    /// placeholder. A state can then keep the rest of what it holds, and save it again.
    pub(crate) fn lookup_or_empty<K: Kind + Stored<Shared: Default>>(
        &self,
        id: &str,
        adjustments: &mut Adjustments,
        empty: impl FnOnce() -> K::Record,
    ) -> Result<K, Error> {
        if let Ok(found) = self.lookup(id) {
            return Ok(found);
        }
        adjustments.add(K::NOUN, id, Change::Removed, 1);
        open(&[&section::<K>(id, empty(), K::Shared::default())?], const { &[Reader::of::<K>()] })
    }
}

/// A section with one definition.
pub(crate) fn section<K: Stored>(id: &str, record: K::Record, shared: K::Shared) -> Result<PackedSection, Error> {
    let names = Names::new([id].into_iter(), std::iter::empty());
    pack::<K>(names, &[record], shared).ok_or_else(|| Error::bad_snapshot("one of its ids is too long"))
}

/// The one `K` in `sections`.
pub(crate) fn open<K: Kind>(sections: &[&PackedSection], readers: &'static [Reader]) -> Result<K, Error> {
    let mut tables = Tables::open(Box::new(assemble(sections)), readers)?;
    tables.is_placeholder = true;
    Ok(Bundle::new(tables).view(Link::new(0)))
}
