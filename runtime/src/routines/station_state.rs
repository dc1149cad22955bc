//! One station at work. Progress is a whole number, so any steps add up to the same.

use std::sync::Arc;

use super::Station;
use super::format::{MAX_WORKERS, StationRecord};
use super::save::v2;
use super::station::or_zero;
use crate::bundle::link::Link;
use crate::combat::limits::{MAX_NUMBER, bounded_micros};
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::loot::Item;
use crate::loot::format::NameRecord;
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Handle};

/// The progress that makes one cycle.
const CYCLE: u64 = 1_000_000_000_000_000_000;

/// Whether a station is working, and if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StationStatus {
    /// A cycle is under way.
    Working,
    /// It lacks an input.
    Starved,
    /// It has no room for an output.
    Full,
    /// Its rate is 0.
    Stopped,
}

/// One station's workers, items and progress. Only making one and snapshots allocate.
#[derive(Debug)]
pub struct StationState {
    /// The station's own, unless that has been removed.
    bundle: Bundle,
    station: Station,
    workers: Reserved<Vec<f64>>,
    efficiency: f64,
    /// Progress in each microsecond.
    pace: u128,
    progress: u64,
    /// One for each of the station's `takes`.
    inputs: Vec<(Link<Item>, u32)>,
    /// One for each of its `gives`, and then any that a patch has left it with.
    outputs: Vec<(Link<Item>, u32)>,
    adjustments: Arc<[Adjustment]>,
}

clone_by_field!(StationState { bundle, station, workers, efficiency, pace, progress, inputs, outputs, adjustments });

/// A [`StationState`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct StationSnapshot(v2::StationSnapshot);

save_versions!(StationSnapshot: 2 => v2::StationSnapshot);

impl StationState {
    /// Empty, with no workers.
    pub fn new(station: &Station) -> Self {
        let record = station.record();
        let mut state = Self {
            bundle: station.bundle().clone(),
            station: station.clone(),
            workers: Reserved::new(station.slots()),
            efficiency: 1.0,
            pace: 0,
            progress: 0,
            inputs: record.takes.iter().map(|stack| (stack.item, 0)).collect(),
            outputs: record.gives.iter().map(|stack| (stack.item, 0)).collect(),
            adjustments: Arc::default(),
        };
        state.set_pace();
        state
    }

    /// The station's definition.
    pub fn station(&self) -> &Station {
        &self.station
    }

    /// Says who works there from now on, as each one's stat. Those past its slots are left out.
    pub fn set_workers(&mut self, stats: impl IntoIterator<Item = f64>) {
        self.workers.clear();
        self.workers.extend(stats.into_iter().take(self.station.slots()).map(or_zero));
        self.set_pace();
    }

    /// The stat of each worker who has a slot.
    pub fn workers(&self) -> &[f64] {
        &self.workers
    }

    /// Multiplies the station's own efficiency from now on, as for damage or a lack of power. It starts at 1.
    pub fn set_efficiency(&mut self, efficiency: f64) {
        self.efficiency = or_zero(efficiency);
        self.set_pace();
    }

    /// Cycles a second, while it has its inputs and room for its outputs.
    pub fn rate(&self) -> f64 {
        self.station.rate(self.workers.iter().copied(), self.efficiency)
    }

    fn set_pace(&mut self) {
        // Rounding up lets a rate of a third finish in three seconds, and not a microsecond later.
        self.pace = libm::ceil(self.rate().min(MAX_NUMBER) * 1e12) as u128;
    }

    /// Puts up to `count` of an input in, and returns how many it took. It takes none of any other item.
    pub fn supply(&mut self, item: Handle<Item>, count: u32) -> u32 {
        let capacity = self.station.record().capacity.to_native();
        let Some(held) = find(&mut self.inputs, self.bundle.link(item).ok()) else { return 0 };
        let taken = count.min(capacity.saturating_sub(*held));
        *held += taken;
        taken
    }

    /// Takes up to `count` of an input back out, and returns how many there were.
    pub fn take_input(&mut self, item: Handle<Item>, count: u32) -> u32 {
        take(find(&mut self.inputs, self.bundle.link(item).ok()), count)
    }

    /// Takes up to `count` of an output out, and returns how many there were.
    pub fn take_output(&mut self, item: Handle<Item>, count: u32) -> u32 {
        take(find(&mut self.outputs, self.bundle.link(item).ok()), count)
    }

    /// How many of each input it holds.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = (Handle<Item>, u32)> + Clone {
        self.inputs.iter().map(|(item, count)| (self.bundle.handle(*item), *count))
    }

    /// How many of each output are waiting to be taken.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = (Handle<Item>, u32)> + Clone {
        self.outputs.iter().map(|(item, count)| (self.bundle.handle(*item), *count))
    }

    /// How far the cycle under way has got, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress as f64 / CYCLE as f64
    }

    /// Whether it is working, and if not, why.
    pub fn status(&self) -> StationStatus {
        match (self.cycles_supplied(), self.cycles_with_room(), self.pace) {
            (0, ..) => StationStatus::Starved,
            (_, 0, _) => StationStatus::Full,
            (.., 0) => StationStatus::Stopped,
            _ => StationStatus::Working,
        }
    }

    fn cycles_supplied(&self) -> u64 {
        let inputs = self.inputs.iter().zip(self.station.record().takes.iter());
        inputs.map(|((_, held), stack)| u64::from(held / stack.count.to_native())).min().unwrap_or(u64::MAX)
    }

    fn cycles_with_room(&self) -> u64 {
        let record = self.station.record();
        let room = |held: u32| record.capacity.to_native().saturating_sub(held);
        let outputs = self.outputs.iter().zip(record.gives.iter());
        outputs.map(|((_, held), stack)| u64::from(room(*held) / stack.count.to_native())).min().unwrap_or(u64::MAX)
    }

    /// Works for `dt` seconds, and returns how many cycles it finished. Each uses up its inputs and adds its outputs as it
    /// finishes. It stands still while it lacks an input or room for an output.
    ///
    /// Any steps give the same result, and a step of a month costs no more than a frame. A negative or non-finite `dt`
    /// counts as zero.
    pub fn tick(&mut self, dt: f64) -> u64 {
        let possible = self.cycles_supplied().min(self.cycles_with_room());
        if possible == 0 {
            return 0;
        }
        let work = u128::from(self.progress) + self.pace * u128::from(bounded_micros(dt));
        let cycles = (work / u128::from(CYCLE)).min(possible.into()) as u64;
        self.progress = if cycles == possible { 0 } else { (work % u128::from(CYCLE)) as u64 };
        let record = self.station.record();
        for ((_, held), stack) in self.inputs.iter_mut().zip(record.takes.iter()) {
            *held -= cycles as u32 * stack.count.to_native();
        }
        for ((_, held), stack) in self.outputs.iter_mut().zip(record.gives.iter()) {
            *held += cycles as u32 * stack.count.to_native();
        }
        cycles
    }

    /// Captures the state, naming the station and its items by id. Allocates.
    pub fn snapshot(&self) -> StationSnapshot {
        let save = |bins: &[(Link<Item>, u32)]| {
            let filled = bins.iter().filter(|(_, count)| *count > 0);
            filled.map(|(item, count)| (self.bundle.id_of(*item).into(), *count)).collect()
        };
        StationSnapshot(v2::StationSnapshot {
            version: Version,
            station: self.station.id().into(),
            workers: self.workers.to_vec(),
            efficiency: self.efficiency,
            progress: self.progress,
            inputs: save(&self.inputs),
            outputs: save(&self.outputs),
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. It keeps every item that still exists. An input
    /// that it no longer takes moves to its outputs. A station that is gone makes nothing, and has all its items there.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when the snapshot holds values that play could not have produced.
    pub fn restore(bundle: &Bundle, snapshot: &StationSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        if saved.progress >= CYCLE || saved.workers.len() > MAX_WORKERS {
            return Err(Error::bad_snapshot("a number of the station's is out of range"));
        }
        let mut adjustments = Adjustments::default();
        let station: Station = bundle.lookup_or_empty(&saved.station, &mut adjustments, empty_station)?;
        let mut state = Self { bundle: bundle.clone(), progress: saved.progress, ..Self::new(&station) };
        state.set_efficiency(saved.efficiency);
        state.set_workers(saved.workers.iter().copied());
        adjustments.add("worker", station.id(), Change::Reduced, (saved.workers.len() - state.workers.len()) as u64);
        for (stacks, are_inputs) in [(&saved.inputs, true), (&saved.outputs, false)] {
            for (id, count) in stacks {
                state.put_back(id, *count, are_inputs, &mut adjustments);
            }
        }
        for (item, count) in state.inputs.iter().chain(&state.outputs) {
            let excess = count.saturating_sub(station.record().capacity.into());
            adjustments.add("item", bundle.id_of(*item), Change::OverCapacity, excess.into());
        }
        state.adjustments = adjustments[..].into();
        Ok(state)
    }

    fn put_back(&mut self, id: &str, count: u32, is_input: bool, adjustments: &mut Adjustments) {
        let Ok(item) = self.bundle.find_link::<Item>(id) else {
            return adjustments.add("item", id, Change::Removed, count.into());
        };
        let stays_input = is_input && self.inputs.iter().any(|(input, _)| *input == item);
        if is_input && !stays_input {
            adjustments.add("item", id, Change::Moved, count.into());
        }
        let bins = if stays_input { &mut self.inputs } else { &mut self.outputs };
        match find(bins, Some(item)) {
            Some(held) => {
                let kept = count.min(u32::MAX - *held);
                *held += kept;
                adjustments.add("item", id, Change::Reduced, (count - kept).into());
            }
            None => bins.push((item, count)),
        }
    }

    /// Whether its station was gone from the content that it was restored under. [`station`](Self::station) is then an
    /// empty one with the same id.
    pub fn is_removed(&self) -> bool {
        self.station.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Look items up again. Allocates.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

fn find(bins: &mut [(Link<Item>, u32)], item: Option<Link<Item>>) -> Option<&mut u32> {
    bins.iter_mut().find(|(held, _)| Some(*held) == item).map(|(_, count)| count)
}

fn take(held: Option<&mut u32>, count: u32) -> u32 {
    let Some(held) = held else { return 0 };
    let taken = count.min(*held);
    *held -= taken;
    taken
}

fn empty_station() -> StationRecord {
    StationRecord {
        name: NameRecord(String::new()),
        base_rate: 0.0,
        rate_per_stat: 0.0,
        efficiency: 0.0,
        slots: 0,
        stat: None,
        takes: Vec::new(),
        gives: Vec::new(),
        capacity: u32::MAX,
        unlock: None,
    }
}
