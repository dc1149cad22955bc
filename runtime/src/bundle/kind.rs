//! How a content kind is declared.

use rkyv::util::AlignedVec;

use super::entry::Entry;
use super::section::Storable;

/// A kind of definition that a bundle holds, such as [`Weapon`](crate::combat::Weapon).
/// Only this crate implements it.
pub trait Kind: Stored + Clone + Send + Sync {
    /// The kind as content spells it, such as `"weapons"`.
    const NAME: &'static str = Self::SECTION;
}

/// A kind's layout in the bundle.
pub trait Stored: Listed + Sized + 'static {
    /// The section's name, which is also the kind's name in content.
    const SECTION: &'static str;
    /// One of them, in words.
    const NOUN: &'static str;
    /// The layout that `Record` and `Shared` describe.
    const VERSION: u16 = 1;
    /// The first runtime that reads this layout.
    const NEEDS_RUNTIME: [u16; 3] = [0, 1, 0];
    /// A reader for each earlier layout that was released.
    const EARLIER: &[EarlierLayout] = &[];
    /// One definition.
    type Record: Storable;
    /// Data that belongs to the kind as a whole.
    type Shared: Storable;

    /// Makes the public value.
    fn wrap(entry: Entry<Self>) -> Self;
}

/// A section version that is still read, by rewriting it in the current layout as it is opened.
pub struct EarlierLayout {
    pub version: u16,
    /// Validates the old archive and gives a new one, which is then checked like any other.
    pub upgrade: fn(&[u8]) -> Option<AlignedVec>,
}

/// What `area!` knows of a kind.
pub trait Listed {
    /// Its place among an open bundle's tables. It is never written to a file.
    const SLOT: usize;
    /// Its public path, for generated code.
    const PATH: &'static str;
}

/// The groups of kinds. Each lists its own with `area!`.
pub enum Area {
    Assets,
    Effects,
    Combat,
    Loot,
    Progression,
    Missions,
    Tables,
}

pub const KINDS_PER_AREA: usize = 16;
pub const SLOTS: usize = (Area::Tables as usize + 1) * KINDS_PER_AREA;

/// Declares the public type of a kind: a cheap, owned view of one record.
macro_rules! kind {
    ($(#[$doc:meta])* $name:ident { section: $section:literal, noun: $noun:literal, record: $record:ty $(,)? }) => {
        kind! { $(#[$doc])* $name { section: $section, noun: $noun, record: $record, shared: () } }
    };
    ($(#[$doc:meta])* $name:ident { section: $section:literal, noun: $noun:literal, record: $record:ty, shared: $shared:ty $(,)? }) => {
        $(#[$doc])*
        ///
        /// A view into its [`Bundle`](crate::Bundle), which it keeps alive. Cloning allocates nothing.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $name(pub(crate) $crate::bundle::entry::Entry<$name>);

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
            type Record = $record;
            type Shared = $shared;

            fn wrap(entry: $crate::bundle::entry::Entry<Self>) -> Self {
                Self(entry)
            }
        }
    };
}

/// Lists an area's kinds, giving each a slot of its own.
macro_rules! area {
    ($area:ident: $($kind:ident),* $(,)?) => {
        pub(crate) const KINDS: &[$crate::bundle::tables::Reader] = &[$($crate::bundle::tables::Reader::of::<$kind>()),*];

        const _: () = {
            use $crate::bundle::kind::{Area, KINDS_PER_AREA, Listed};
            enum Position { $($kind),* }
            assert!(KINDS.len() <= KINDS_PER_AREA);
            $(#[doc(hidden)] impl Listed for $kind {
                const SLOT: usize = Area::$area as usize * KINDS_PER_AREA + Position::$kind as usize;
                const PATH: &'static str = concat!(module_path!(), "::", stringify!($kind));
            })*
        };
    };
}
