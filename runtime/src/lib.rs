//! Opens and plays the bundles that `fwc build` writes.
//!
//! A [`Bundle`] is immutable and checked once, when it is opened. Look definitions up by id while
//! loading, and keep the [`Handle`]s or the definitions themselves. The game owns all state, and
//! passes in time and a seeded [`Rng`], so the same seed and inputs replay bit for bit.
//!
//! ```no_run
//! use fwc_runtime::Bundle;
//! use fwc_runtime::progression::{Experience, XpCurve};
//!
//! let bundle = Bundle::open(std::fs::read("build/content.fwb")?)?;
//! let curve: XpCurve = bundle.lookup("hero")?;
//! let mut hero = Experience::new(&curve);
//! for level in hero.grant(500) {
//!     println!("reached level {level}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod bundle;
#[macro_use]
mod save;
mod error;
mod flags;
mod ground;
mod media;
mod platform;
mod rng;
mod sections;
mod time;

pub mod assets;
pub mod combat;
pub mod constants;
pub mod effects;
mod instructions;
pub mod locales;
pub mod loot;
pub mod missions;
pub mod progression;
#[cfg(feature = "wgpu-30")]
pub mod render;
pub mod routines;
pub mod squads;
pub mod tables;

pub use bundle::{Bundle, Handle, Id, Kind, Name};
pub use error::Error;
pub use platform::Platform;
pub use rng::Rng;
pub use save::{Adjustment, Change};

/// The bundle's layout, shared with `fwc-compiler`. No part of the public API.
#[doc(hidden)]
pub mod format {
    pub use crate::bundle::container::{MAX_BUNDLE_BYTES, PackedSection, assemble, assemble_over};
    pub use crate::bundle::gap::pack_with_gap;
    pub use crate::bundle::kind::{Listed, Stored};
    pub use crate::bundle::link::{Link, NO_PART};
    pub use crate::bundle::lists::Texts;
    pub use crate::bundle::section::{Names, pack, pack_side};
    pub use crate::platform::{BuiltFor, PlatformRecord};
    pub use crate::time::{micros, seconds};
}
