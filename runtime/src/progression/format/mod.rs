//! The records of the progression sections, shared with `fwc-compiler`. No part of the public API.

#![allow(missing_docs)]

mod v1;

pub use v1::*;
