//! The stored layouts of this area's saves. A released version never changes.

pub mod v2;
