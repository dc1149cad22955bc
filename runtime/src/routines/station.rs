//! Places of work.

use super::format::{ArchivedStackRecord, ArchivedStationRecord, MAX_WORKERS, StationRecord};
use crate::Handle;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::Stat;
use crate::combat::limits::AMOUNT;
use crate::loot::Item;
use crate::missions::Unlock;

kind! {
    /// Something that turns items into other items, at a rate that comes from its workers.
    Station { section: "stations", noun: "station", record: StationRecord, version: 2 }
}

impl Verify for ArchivedStationRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let numbers = [self.base_rate, self.rate_per_stat, self.efficiency];
        require(numbers.iter().all(|number| AMOUNT.contains(&number.to_native())), "a rate is out of range")?;
        require(self.slots.to_native() as usize <= MAX_WORKERS, "it has too many slots")?;
        for stacks in [&self.takes, &self.gives] {
            require(stacks.is_sorted_by(|a, b| a.item < b.item), "its items are out of order")?;
            for stack in stacks.iter() {
                require(stack.count > 0, "an item has a count of 0")?;
                stack.item.verify(check)?;
            }
        }
        self.stat.verify(check)?;
        self.unlock.verify(check)
    }
}

impl Station {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
    }

    /// How many workers count.
    pub fn slots(&self) -> usize {
        self.0.slots.to_native() as usize
    }

    /// The stat that the game should give for each worker, if the author said.
    pub fn stat(&self) -> Option<Handle<Stat>> {
        self.0.stat.as_ref().map(|stat| self.bundle().handle(*stat))
    }

    /// What the player must have been granted, for the game to let them use it.
    pub fn unlock(&self) -> Option<Handle<Unlock>> {
        self.0.unlock.as_ref().map(|unlock| self.bundle().handle(*unlock))
    }

    /// What one cycle uses up, in id order.
    pub fn takes(&self) -> impl ExactSizeIterator<Item = (Handle<Item>, u32)> + Clone {
        self.stacks(&self.0.takes)
    }

    /// What one cycle makes, in id order.
    pub fn gives(&self) -> impl ExactSizeIterator<Item = (Handle<Item>, u32)> + Clone {
        self.stacks(&self.0.gives)
    }

    fn stacks(&self, stacks: &[ArchivedStackRecord]) -> impl ExactSizeIterator<Item = (Handle<Item>, u32)> + Clone {
        stacks.iter().map(|stack| (self.bundle().handle(stack.item), stack.count.into()))
    }

    /// The most of each input, and of each output, that it holds, if there is a limit.
    pub fn capacity(&self) -> Option<u32> {
        let capacity = self.0.capacity.to_native();
        (capacity != u32::MAX).then_some(capacity)
    }

    /// Cycles a second, given each worker's stat. Workers past its slots do not count. `efficiency` multiplies the
    /// station's own, and their product counts as at most 1. A number that is negative or not finite counts as 0, and
    /// so does such a result.
    pub fn rate(&self, workers: impl IntoIterator<Item = f64>, efficiency: f64) -> f64 {
        let stats = workers.into_iter().take(self.slots()).fold(0.0, |sum, stat| sum + or_zero(stat));
        let efficiency = (self.0.efficiency.to_native() * or_zero(efficiency)).min(1.0);
        or_zero((self.0.base_rate.to_native() + self.0.rate_per_stat.to_native() * stats) * efficiency)
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedStationRecord {
        &self.0
    }
}

pub(super) fn or_zero(number: f64) -> f64 {
    if number.is_finite() && number > 0.0 { number } else { 0.0 }
}
