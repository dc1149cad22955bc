//! The engine of a build. It names no kind: the driver hands it a [`KindList`].
//!
//! [`Options`] are fixed for a compiler's life. The [`Database`] keeps every step's result from one build to the
//! next, with what that step read. A [`Pass`] is one build: it goes through the stages in order (read, catalogue,
//! resolve, lower, link, check, assemble, play), and repeats only the steps whose inputs have changed.

mod assets;
mod baked_size;
mod bulk;
mod cache;
mod catalog;
mod constants;
mod context;
mod database;
mod files;
mod inheritance;
mod kind;
mod memo;
mod memory_cache;
mod options;
mod output;
mod parts;
mod pass;
mod progress;
mod references;
mod registry;
mod remembered;
mod resolve;
mod source_kind;
mod view;

pub use assets::{Asset, relative_to};
pub use bulk::Bulk;
pub use catalog::{Catalog, canonical};
pub use context::{Context, Member};
pub use database::{Database, SharedBytes};
pub use files::{Changes, Files};
pub use kind::{AnyKind, BulkOf, Erased, Kind, Linked, Measure, row};
pub use memory_cache::MemoryCache;
pub use options::Options;
pub use output::{rename_over, write_atomically, write_unflushed};
pub use parts::{DistinctParts, Part};
pub use pass::Pass;
pub use progress::Progress;
pub use registry::{Area, CUSTOM_FIELD, Declared, KindList, OwnKinds, Registry};
pub use source_kind::{SourceKind, source_row};

pub use crate::shape::KindId;
