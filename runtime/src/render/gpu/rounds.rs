//! Grouping playback's steps into rounds, each of which is one set of dispatches.

use crate::effects::work::{Births, Tick, Work};

/// The order in which to take one effect's work. It is kept between frames for its memory.
#[derive(Default)]
pub(super) struct Rounds {
    /// A round and a tick.
    ticks: Vec<(u32, u32)>,
    /// A round and an emitter, and a batch of births.
    births: Vec<((u32, u32), u32)>,
}

/// Steps that touch different instances, and so can run together.
pub(super) struct Round<'a> {
    work: &'a Work,
    number: u32,
    ticks: &'a [(u32, u32)],
    births: &'a [((u32, u32), u32)],
}

impl Rounds {
    pub fn of<'a>(&'a mut self, work: &'a Work) -> impl Iterator<Item = Round<'a>> {
        self.ticks.clear();
        self.ticks.reserve(work.ticks.capacity());
        self.ticks.extend(work.ticks.iter().map(|tick| tick.round).zip(0..));
        self.ticks.sort_unstable();

        let key = |births: &Births| (work.ticks[births.tick as usize].round, births.emitter);
        self.births.clear();
        self.births.reserve(work.births.capacity());
        self.births.extend(work.births.iter().map(key).zip(0..));
        self.births.sort_unstable();

        let births = &self.births;
        self.ticks.chunk_by(|a, b| a.0 == b.0).map(move |ticks| Round { work, number: ticks[0].0, ticks, births })
    }
}

impl<'a> Round<'a> {
    pub fn ticks(&self) -> impl Iterator<Item = &'a Tick> + use<'a> {
        let work = self.work;
        self.ticks.iter().map(move |&(_, tick)| &work.ticks[tick as usize])
    }

    pub fn births(&self, emitter: usize) -> impl Iterator<Item = &'a Births> + use<'a> {
        let (work, key) = (self.work, (self.number, emitter as u32));
        let from_first = &self.births[self.births.partition_point(|entry| entry.0 < key)..];
        from_first.iter().take_while(move |entry| entry.0 == key).map(move |entry| &work.births[entry.1 as usize])
    }
}
