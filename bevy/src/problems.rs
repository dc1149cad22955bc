//! Logging what would otherwise be logged in every frame.

use std::fmt::Display;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use fwc_runtime::Adjustment;

/// The errors that have been logged already.
#[derive(Default)]
pub(crate) struct Problems(HashSet<String>);

impl Problems {
    /// Logs the error, unless it has before. `failure` says what it prevents, such as "a weapon cannot fire".
    pub fn check<T>(&mut self, failure: &str, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.report(format!("{failure}: {error}"))).ok()
    }

    pub fn report(&mut self, message: String) {
        if !self.0.contains(&message) {
            error!("{message}");
            self.0.insert(message);
        }
    }
}

/// Tells the designer what a reload has taken away.
pub(crate) fn log_adjustments(adjustments: &[Adjustment]) {
    for adjustment in adjustments {
        info!("after the reload: {adjustment}");
    }
}
