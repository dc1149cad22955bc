//! What the saves of every area share: their versions, and the list of what restoring changed.

mod adjustment;
#[cfg(feature = "serde")]
pub(crate) mod dispatch;

pub(crate) use adjustment::Adjustments;
pub use adjustment::{Adjustment, Change};

/// The first field of every stored save, named `version`. It is written as the number `N`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Version<const N: u32>;

/// Implements serde's traits for a public snapshot, which wraps the stored type of the newest version.
/// Each earlier version converts to that type by `From`.
///
/// ```text
/// pub struct ExperienceSnapshot(v2::ExperienceSnapshot);
/// save_versions!(ExperienceSnapshot: 1 => v1::ExperienceSnapshot, 2 => v2::ExperienceSnapshot);
/// ```
macro_rules! save_versions {
    ($name:ident: $($version:literal => $stored:ty),+ $(,)?) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::de::Error;
            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            use $crate::save::dispatch::{self, Versioned};

            impl Versioned for $name {
                const NAME: &'static str = stringify!($name);

                fn read<'de, D: Deserializer<'de>>(version: u32, save: D) -> Result<Self, D::Error> {
                    match version {
                        $($version => <$stored>::deserialize(save).map(|stored| Self(stored.into())),)+
                        _ => Err(D::Error::custom(dispatch::unknown_version(version, &[$($version),+]))),
                    }
                }
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.0.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    dispatch::deserialize(deserializer)
                }
            }
        };
    };
}
