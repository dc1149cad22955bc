//! The stored layouts of loot's saves. A released version never changes.

pub mod v1;
pub mod v2;
