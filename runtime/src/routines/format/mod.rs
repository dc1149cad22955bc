//! The records of this area's sections, shared with `fwc-compiler`. No part of the public API.

#![allow(missing_docs)]

mod v2;

pub use v2::*;
