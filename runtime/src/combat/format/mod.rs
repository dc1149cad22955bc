//! Combat's records as a bundle stores them, shared with `fwc-compiler`. No part of the public API.
//!
//! There is a module for each format version. The names at this level are the ones in use.

#![allow(missing_docs)]

pub mod v1;
mod verify;

pub use v1::*;

pub use super::limits::{MAX_FLIGHT_STEPS, MAX_PULSES};
pub use super::status::scaled_life;
