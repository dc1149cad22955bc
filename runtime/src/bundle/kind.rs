//! How a content kind, or a side section, is declared.

use super::entry::Entry;
use super::section::Storable;
use super::upgrade::EarlierLayout;

/// A kind of definition that a bundle holds, such as [`Weapon`](crate::combat::Weapon).
/// Only this crate implements it.
pub trait Kind: Stored + Clone + Send + Sync {
    /// The kind as content spells it, such as `"weapons"`.
    const NAME: &'static str = Self::SECTION;
}

/// A section's layout in the bundle.
pub trait Stored: Listed + Sized + 'static {
    /// The section's name. For a kind, this is also its name in content.
    const SECTION: &'static str;
    /// One definition, in words.
    const NOUN: &'static str;
    /// The number of the format that brought in the layout of `Record` and `Shared`.
    const VERSION: u16 = 1;
    /// A reader for each earlier layout that was released.
    const EARLIER: &[EarlierLayout] = &[];
    /// One definition.
    type Record: Storable;
    /// Data that belongs to the section as a whole.
    type Shared: Storable;

    /// Makes the public value.
    fn wrap(entry: Entry<Self>) -> Self;
}

/// What the list in `sections.rs` says of a section.
pub trait Listed {
    /// Its place among an open bundle's tables. It is never written to a file.
    const SLOT: usize;
    /// Its public path, for generated code.
    const PATH: &'static str;
}

/// Room for every section that the runtime reads.
pub const SLOTS: usize = 64;

/// Declares the public type of a kind: a cheap, owned view of one record.
///
/// ```text
/// kind! {
///     /// What it is.
///     XpCurve {
///         section: "xp_curves", noun: "XP curve", record: v2::XpCurve,
///         shared: v2::Shared,                                // optional
///         version: 2,                                        // optional
///         earlier: [1 => convert_each::<v1::XpCurve, _, _>], // optional: see `upgrade.rs`
///     }
/// }
/// ```
///
/// `Name(Cache) { .. }` gives the view a second field, which is made `From` its entry.
macro_rules! kind {
    ($(#[$doc:meta])* $name:ident $(($cache:ty))? { section: $section:literal, noun: $noun:literal, record: $record:ty, shared: $shared:ty $(, $($versions:tt)*)? }) => {
        $(#[$doc])*
        ///
        /// A view into its [`Bundle`](crate::Bundle), which it keeps alive. Cloning allocates nothing.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $name(pub(crate) $crate::bundle::entry::Entry<$name> $(, $cache)?);

        impl $name {
            /// The id that the author gave it.
            pub fn id(&self) -> &str {
                self.0.id()
            }

            /// Its handle.
            #[inline]
            pub fn handle(&self) -> $crate::Handle<Self> {
                self.0.bundle().handle(self.0.link())
            }

            /// The bundle that it belongs to.
            #[inline]
            pub fn bundle(&self) -> &$crate::Bundle {
                self.0.bundle()
            }
        }

        impl $crate::Kind for $name {}

        #[doc(hidden)]
        impl $crate::bundle::kind::Stored for $name {
            const SECTION: &'static str = $section;
            const NOUN: &'static str = $noun;
            section_versions! { $($($versions)*)? }
            type Record = $record;
            type Shared = $shared;

            #[allow(clippy::init_numbered_fields, reason = "the cache borrows the entry before it moves")]
            fn wrap(entry: $crate::bundle::entry::Entry<Self>) -> Self {
                Self { $(1: <$cache>::from(&entry),)? 0: entry }
            }
        }
    };
    ($(#[$doc:meta])* $name:ident { section: $section:literal, noun: $noun:literal, record: $record:ty $(, $($versions:tt)*)? }) => {
        kind! { $(#[$doc])* $name { section: $section, noun: $noun, record: $record, shared: (), $($($versions)*)? } }
    };
}

/// Declares a side section: data that few games use, written only when they do. It has no records, and
/// `Bundle::shared` gives its data. The name holds a dot, as in `"weapons.blasts"`, so that no kind can take it.
macro_rules! side_section {
    ($(#[$doc:meta])* $name:ident { section: $section:literal, data: $data:ty, $($versions:tt)+ }) => {
        $(#[$doc])*
        #[doc(hidden)]
        pub struct $name;

        #[doc(hidden)]
        impl $crate::bundle::kind::Stored for $name {
            const SECTION: &'static str = $section;
            const NOUN: &'static str = $section;
            section_versions! { $($versions)+ }
            type Record = ();
            type Shared = $data;

            fn wrap(_: $crate::bundle::entry::Entry<Self>) -> Self {
                Self
            }
        }
    };
}

macro_rules! section_versions {
    () => {};
    (version: $version:literal $(, earlier: [$($earlier:literal => $convert:expr),* $(,)?])? $(,)?) => {
        const VERSION: u16 = $version;
        const EARLIER: &[$crate::bundle::upgrade::EarlierLayout] = &[$($($crate::bundle::upgrade::EarlierLayout {
            version: $earlier,
            upgrade: |archive| $crate::bundle::upgrade::rewrite::<Self, _, _>(archive, $convert),
        }),*)?];
    };
}
