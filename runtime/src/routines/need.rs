//! Levels that run down through the day.

use super::format::{ArchivedNeedRecord, NeedRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::SIGNED;

kind! {
    /// A level that changes steadily and is refilled at stops, such as food or rest.
    Need { section: "needs", noun: "need", record: NeedRecord, version: 2 }
}

impl Verify for ArchivedNeedRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let numbers = [self.min, self.start, self.max, self.decay].map(f64::from);
        require(numbers.iter().all(|number| SIGNED.contains(number)), "a number is out of range")?;
        require(numbers[..3].is_sorted(), "it starts outside its bounds")
    }
}

impl ArchivedNeedRecord {
    #[inline]
    pub(super) fn bounded(&self, level: f64) -> f64 {
        level.clamp(self.min.into(), self.max.into())
    }
}

impl Need {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
    }

    /// Its lowest level.
    pub fn min(&self) -> f64 {
        self.0.min.into()
    }

    /// Its highest level.
    pub fn max(&self) -> f64 {
        self.0.max.into()
    }

    /// A new resident's level.
    pub fn start(&self) -> f64 {
        self.0.start.into()
    }

    /// What it loses each second. A negative decay makes it rise.
    pub fn decay(&self) -> f64 {
        self.0.decay.into()
    }
}
