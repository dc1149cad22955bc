//! What a bundle must prove on opening, beyond being a well-formed archive: that every link leads
//! somewhere and every number is one that playing can rely on.

use rkyv::Archived;
use rkyv::option::ArchivedOption;
use rkyv::vec::ArchivedVec;

use super::kind::Stored;
use super::link::Link;
use super::tables::Tables;

/// On failure, what is wrong.
pub type Verified = Result<(), &'static str>;

/// Implemented by each archived record.
pub trait Verify {
    /// Checks this value's links and invariants.
    fn verify(&self, check: &Verifier) -> Verified;
}

/// A view of the bundle that is being opened.
pub struct Verifier<'a> {
    pub(super) tables: &'a Tables,
    /// The index of the record being verified, for rules such as "links only point backwards".
    pub index: usize,
}

impl Verifier<'_> {
    /// Every record of a kind. They are well-formed, but may not have been verified yet.
    #[inline]
    pub fn records<K: Stored>(&self) -> &[Archived<K::Record>] {
        self.tables.records::<K>()
    }

    /// How many definitions there are of the kind that content spells `name`.
    pub fn count_named(&self, name: &str) -> usize {
        self.tables.count_named(name)
    }

    /// A kind's shared data, on the same terms. `None` when the bundle has none of that kind.
    #[inline]
    pub fn shared<K: Stored>(&self) -> Option<&Archived<K::Shared>> {
        self.tables.section::<K>().map(|section| &section.shared)
    }
}

/// Fails with `fault` unless `holds`.
#[inline]
pub fn require(holds: bool, fault: &'static str) -> Verified {
    if holds { Ok(()) } else { Err(fault) }
}

impl<K: Stored> Verify for Link<K> {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.index() < check.records::<K>().len(), "it refers to a definition that is not in the bundle")
    }
}

impl<T: Verify> Verify for ArchivedOption<T> {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.as_ref().map_or(Ok(()), |value| value.verify(check))
    }
}

impl<T: Verify> Verify for ArchivedVec<T> {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.iter().try_for_each(|value| value.verify(check))
    }
}

impl Verify for () {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}
