//! The stored layouts of progression's saves. A released version never changes.
//!
//! A save that holds another holds its public snapshot, which carries a version of its own.

pub mod v1;
pub mod v2;
