//! Numbers that content gives a name.

use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A number from `constants`. Wherever content uses it, the compiler has already put its value.
    Constant { section: "constants", noun: "constant", record: format::ConstantRecord, version: 2 }
}

impl Constant {
    /// Its value, which is finite.
    pub fn value(&self) -> f64 {
        self.0.value.to_native()
    }
}

impl Verify for format::ArchivedConstantRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        require(self.value.to_native().is_finite(), "its value is not finite")
    }
}

/// Version 2 of the section, which is its first.
#[doc(hidden)]
pub mod format {
    #[derive(rkyv::Archive, rkyv::Serialize)]
    pub struct ConstantRecord {
        pub value: f64,
    }
}
