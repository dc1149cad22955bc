//! How tables are stored. Shared with `fwc-compiler`, and no part of the public API.
#![allow(missing_docs)]

pub(super) mod v1;
pub(super) mod v2;
mod verify;

pub use v2::{Cell, Run, Stop, TableRecord};

pub use super::form::Form;
