//! Standing in for a definition that a save needs and the content no longer has.

use super::Bundle;
use super::container::assemble;
use super::kind::Stored;
use super::link::Link;
use super::section::{Names, pack};
use super::tables::{Reader, Tables};
use crate::save::Adjustments;
use crate::{Change, Error, Kind};

impl Bundle {
    /// The definition with this id. If it is gone, that is listed in `adjustments`, and the result is an `empty` one
    /// with the same id in a bundle of its own. A state can then keep the rest of what it holds, and save it again.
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
        let names = Names::new([id].into_iter(), std::iter::empty());
        let section = pack::<K>(names, &[empty()], K::Shared::default());
        let bytes = assemble(&[&section.ok_or_else(|| Error::bad_snapshot("one of its ids is too long"))?]);
        let tables = Tables::open(Box::new(bytes), const { &[Reader::of::<K>()] })?;
        Ok(Self::new(tables).view(Link::new(0)))
    }
}
