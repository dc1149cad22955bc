//! Telling the caller how far a build has come.

use std::sync::atomic::{AtomicUsize, Ordering};

/// How far one stage of a build has come. Stages with nothing to do are not reported.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being worked on, to show to people: `"files"`, `"measurements"`, or the name of a kind.
    pub stage: &'a str,
    /// How many of those are done.
    pub done: usize,
    /// How many the stage has.
    pub total: usize,
}

pub type Listen = dyn Fn(Progress) + Send + Sync;

/// Counts one stage's steps across threads.
pub struct Meter<'a> {
    listener: Option<&'a Listen>,
    stage: &'a str,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Meter<'a> {
    pub fn new(listener: Option<&'a Listen>, stage: &'a str, total: usize) -> Self {
        Self { listener, stage, done: AtomicUsize::new(0), total }
    }

    /// The listener hears of about one step in a hundred, and of the last.
    pub fn step(&self) {
        let Some(listener) = self.listener else { return };
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if done == self.total || done.is_multiple_of(self.total.div_ceil(100)) {
            listener(Progress { stage: self.stage, done, total: self.total });
        }
    }
}
