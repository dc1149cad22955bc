//! Groups of plain numbers, and the ranges that keep every result finite.

use std::ops::RangeInclusive;

use rkyv::niche::option_box::ArchivedOptionBox;
use rkyv::option::ArchivedOption;
use rkyv::string::ArchivedString;

use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::time::micros;

/// The largest number that content can hold.
pub(super) const BILLION: f64 = 1e9;
/// The longest time that content can hold, in microseconds.
pub(super) const LONGEST: u64 = 1_000_000_000_000_000;
pub(super) const AMOUNT: RangeInclusive<f64> = 0.0..=BILLION;
pub(super) const POSITIVE: RangeInclusive<f64> = f64::from_bits(1)..=BILLION;
pub(super) const SIGNED: RangeInclusive<f64> = -BILLION..=BILLION;
pub(super) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const SCALE: RangeInclusive<f64> = 0.0..=1000.0;

#[inline]
pub(super) fn within(value: impl Into<f64>, range: RangeInclusive<f64>) -> Verified {
    require(range.contains(&value.into()), "one of its numbers is out of range")
}

/// A caller's number, held to `range`. One that is not a number counts as the nearest to zero.
#[inline]
pub(super) fn held(value: f64, range: RangeInclusive<f64>) -> f64 {
    if value.is_nan() { 0.0 } else { value }.clamp(*range.start(), *range.end())
}

/// Microseconds for a clock that only goes up, where one absurd step must not use up all the rest.
#[inline]
pub(super) fn span(seconds: f64) -> u64 {
    micros(seconds).min(LONGEST)
}

/// Room to reserve on restoring, which is too small a number for a bad snapshot to exhaust memory with.
pub(super) fn saved_capacity(capacity: usize) -> u16 {
    capacity.try_into().unwrap_or(u16::MAX)
}

pub(super) fn name_or<'a>(name: &'a ArchivedOption<ArchivedString>, id: &'a str) -> &'a str {
    name.as_deref().unwrap_or(id)
}

/// Declares a public group of numbers and its record, which is verified against each field's range.
macro_rules! numbers {
    ($(#[$doc:meta])* $name:ident / $record:ident { $($(#[$field_doc:meta])* $field:ident: $range:expr,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: f64,)*
        }

        #[derive(rkyv::Archive, rkyv::Serialize, Clone, Copy)]
        #[allow(missing_docs)]
        pub struct $record {
            $(pub $field: f64,)*
        }

        impl $crate::bundle::verify::Verify for rkyv::Archived<$record> {
            #[inline]
            fn verify(&self, _: &$crate::bundle::verify::Verifier) -> $crate::bundle::verify::Verified {
                $($crate::combat::numbers::within(self.$field, $range)?;)*
                Ok(())
            }
        }

        impl $name {
            #[inline]
            pub(crate) fn read(record: &rkyv::Archived<$record>) -> Self {
                Self { $($field: record.$field.to_native(),)* }
            }

            /// Each field's name and value, for `fwc inspect`.
            #[doc(hidden)]
            pub fn fields(self) -> impl Iterator<Item = (&'static str, f64)> {
                [$((stringify!($field), self.$field),)*].into_iter()
            }
        }
    };
}

/// Parts that most definitions lack are boxed, to keep records small.
impl<T: Verify> Verify for ArchivedOptionBox<T> {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.as_deref().map_or(Ok(()), |part| part.verify(check))
    }
}
