//! Who is woken by what.

use std::ops::Range;

use crate::Bundle;
use crate::bundle::link::Link;
use crate::combat::Target;
use crate::loot::Item;
use crate::missions::format::ArchivedGoalRecord;
use crate::missions::format::ArchivedSource;
use crate::missions::format::{ArchivedRow, ArchivedTest};
use crate::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};

/// Something that can happen or change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Done(Link<Mission>),
    Accepted(Link<Mission>),
    Flag(Link<Flag>),
    Unlock(Link<Unlock>),
    Level,
    Signal(Link<Signal>),
    Happened(Link<Signal>),
    Killed(Link<Target>),
    Collected(Link<Item>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watcher {
    Mission(Link<Mission>),
    Objective(Link<Mission>, u32),
    Encounter(Link<Encounter>),
    Track(Link<StageTrack>),
    Follower(Link<Signal>),
}

/// Every topic with each of its watchers, sorted.
#[derive(Clone)]
pub struct Watchers(Vec<(Topic, Watcher)>);

impl Watchers {
    pub fn new(bundle: &Bundle) -> Self {
        let mut all = Vec::new();
        for (index, mission) in bundle.missions().enumerate() {
            let link = Link::new(index);
            all.extend(topics(mission.requires).map(|topic| (topic, Watcher::Mission(link))));
            all.extend(mission.objectives.iter().zip(0..).map(|(objective, index)| {
                let topic = match objective.goal {
                    ArchivedGoalRecord::Kill(target) => Topic::Killed(target),
                    ArchivedGoalRecord::Collect(item) | ArchivedGoalRecord::HandIn(item) => Topic::Collected(item),
                    ArchivedGoalRecord::Signal(signal) => Topic::Happened(signal),
                };
                (topic, Watcher::Objective(link, index))
            }));
        }
        for (index, encounter) in bundle.records::<Encounter>().iter().enumerate() {
            let topics = encounter.phases.iter().flat_map(|phase| topics(&phase.until).chain(topics(&phase.fail_when)));
            all.extend(topics.map(|topic| (topic, Watcher::Encounter(Link::new(index)))));
        }
        for (index, track) in bundle.records::<StageTrack>().iter().enumerate() {
            let accepted = track.mission.as_ref().map(|mission| Topic::Accepted(*mission));
            let topics = accepted.into_iter().chain([Topic::Signal(track.signal)]);
            all.extend(topics.map(|topic| (topic, Watcher::Track(Link::new(index)))));
        }
        for (index, signal) in bundle.records::<Signal>().iter().enumerate() {
            let follower = Watcher::Follower(Link::new(index));
            all.extend(signal.source.followed().map(|source| (Topic::Signal(source), follower)));
            if let ArchivedSource::Accumulated { boost, .. } = &signal.source {
                all.extend(boost.as_ref().map(|flag| (Topic::Flag(*flag), follower)));
            }
        }
        all.sort_unstable();
        all.dedup();
        Self(all)
    }

    /// Positions rather than a slice, so that the caller can change the state as it goes.
    pub fn of(&self, topic: Topic) -> Range<usize> {
        self.0.partition_point(|(other, _)| *other < topic)..self.0.partition_point(|(other, _)| *other <= topic)
    }

    pub fn at(&self, position: usize) -> Watcher {
        self.0[position].1
    }
}

fn topics(rows: &[ArchivedRow]) -> impl Iterator<Item = Topic> {
    rows.iter().filter_map(|row| match &row.test {
        ArchivedTest::Done(mission) => Some(Topic::Done(*mission)),
        ArchivedTest::Flag(flag) => Some(Topic::Flag(*flag)),
        ArchivedTest::Unlocked(unlock) => Some(Topic::Unlock(*unlock)),
        ArchivedTest::Level(_) => Some(Topic::Level),
        test => test.signal().map(Topic::Signal),
    })
}

/// What has to be looked at.
#[derive(Clone)]
pub struct Awake {
    /// By position in `State::followers`.
    pub followers: IndexSet,
    pub tracks: IndexSet,
    pub runs: IndexSet,
    pub missions: IndexSet,
}

impl Awake {
    #[inline]
    pub fn any(&self) -> bool {
        self.followers.len | self.tracks.len | self.runs.len | self.missions.len != 0
    }
}

/// Indices that are visited in order, so play does not depend on the order of waking.
#[derive(Clone)]
pub struct IndexSet {
    words: Vec<u64>,
    len: usize,
}

impl IndexSet {
    pub fn empty(capacity: usize) -> Self {
        Self { words: vec![0; capacity.div_ceil(64)], len: 0 }
    }

    pub fn full(capacity: usize) -> Self {
        let mut set = Self::empty(capacity);
        for index in 0..capacity {
            set.insert(index);
        }
        set
    }

    pub fn clear(&mut self) {
        if self.len > 0 {
            self.words.fill(0);
            self.len = 0;
        }
    }

    pub fn insert(&mut self, index: usize) {
        let (word, bit) = (&mut self.words[index / 64], 1 << (index % 64));
        self.len += usize::from(*word & bit == 0);
        *word |= bit;
    }

    pub fn remove(&mut self, index: usize) {
        let (word, bit) = (&mut self.words[index / 64], 1 << (index % 64));
        self.len -= usize::from(*word & bit != 0);
        *word &= !bit;
    }

    /// The first member at or after `from`, which it moves past that member.
    pub fn next(&self, from: &mut usize) -> Option<usize> {
        if self.len == 0 {
            return None;
        }
        loop {
            let rest = self.words.get(*from / 64)? >> (*from % 64);
            if rest != 0 {
                *from += rest.trailing_zeros() as usize + 1;
                return Some(*from - 1);
            }
            *from = (*from / 64 + 1) * 64;
        }
    }

    /// As `next`, and removes the member. One put back is left for the next pass.
    pub fn take_next(&mut self, from: &mut usize) -> Option<usize> {
        self.next(from).inspect(|index| self.remove(*index))
    }
}
