//! One step of a block: ageing and death round a kernel's update, by the rules of the shaders' `advance`.
//!
//! An exact step moves each particle for just the time that it lives, and leaves the dead as they were. Trails,
//! reactions and reports need that. Most emitters have none, and nothing reads their dead, so they take an even step:
//! every lane moves for the whole of it, with no masks.
//!
//! The shape of this code decides whether it is vectorised. Run the `cpu_particles` benchmark after any change.

#![allow(missing_docs)]

use std::ops::Range;

use super::kernel::{
    AGE, ATTRIBUTES, Block, END, LANES, Lanes, NEVER, POSITION, Part, Row, Simulate, each, max, min, select,
};
use crate::instructions::for_each_instruction_set;

/// How far a block's particles are to move.
#[derive(Clone, Copy, Debug)]
pub struct Pace<'a> {
    dt: &'a Lanes,
    /// The length of an even step. What depends only on it, such as drag, is worked out once for all blocks.
    even: Option<f32>,
}

/// One particle, as its step begins.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub position: [f32; 3],
    /// At the end of the step.
    pub age: f32,
    pub dt: f32,
    /// If not, it is dead or unborn, and the update must give its attributes back as they were.
    pub moves: bool,
}

/// A block's particles, as their step begins.
#[derive(Debug)]
pub struct Steps<'a> {
    pace: Pace<'a>,
    position: [Lanes; 3],
    ages: Lanes,
    ends: Lanes,
}

/// One particle, as its step ends.
#[derive(Debug)]
pub struct Outcome<const N: usize> {
    pub position: [f32; 3],
    pub attributes: [f32; N],
    pub kill: bool,
    pub hit: bool,
}

for_each_instruction_set! {
    /// Moves one block through each lane's `dt`, and gives 1 for each particle that was hit.
    #[on(part.instructions)]
    pub(super) fn advance_exactly<K: Simulate>(part: &Part<'_>, block: &mut Block<'_>, dt: &Lanes) -> Lanes {
        if block.has_living() {
            return K::update(part, block, Pace { dt, even: None });
        }
        let ages = block.load(AGE);
        block.store(AGE, each(|i| ages[i] + dt[i]));
        [0.0; LANES]
    }

    /// Moves the first block, and goes on up to one that holds an unborn particle or no living one. Gives its index.
    ///
    /// `numbers` are the part's. Only as an argument are they known not to change, so that they are read just once.
    #[on(part.instructions)]
    pub(super) fn advance_evenly<K: Simulate>(part: &Part<'_>, numbers: &[u32], rows: &mut [Row], stride: usize, blocks: Range<usize>, dt: f32) -> usize {
        let part = &Part { numbers, ..*part };
        // With the same length for every block, its bounds checks are the same too, and cost less.
        let length = rows.len() + 1 - stride;
        let mut index = blocks.start;
        let mut block = Block::new(&mut rows[index..][..length], stride);
        // The update comes first, so that what is the same for every block can be moved out of the loop.
        loop {
            K::update(part, &mut block, Pace { dt: &[dt; LANES], even: Some(dt) });
            index += 1;
            if index >= blocks.end {
                return index;
            }
            block = Block::new(&mut rows[index..][..length], stride);
            if block.has_unborn() | !block.has_living() {
                return index;
            }
        }
    }
}

/// `Iterator::any` stops early, and `fold` is not always inlined.
#[inline(always)]
fn any(lane: impl Fn(usize) -> bool) -> bool {
    let mut any = 0;
    for i in 0..LANES {
        any |= u32::from(lane(i));
    }
    any != 0
}

impl Steps<'_> {
    #[inline(always)]
    pub fn at(&self, i: usize) -> Step {
        let position = [self.position[0][i], self.position[1][i], self.position[2][i]];
        if let Some(dt) = self.pace.even {
            return Step { position, age: self.ages[i] + dt, dt, moves: true };
        }
        let (before, after, end) = (self.ages[i], self.ages[i] + self.pace.dt[i], self.ends[i]);
        let age = min(after, end);
        let dt = select((before >= 0.0) & (after <= end), self.pace.dt[i], age - max(before, 0.0));
        Step { position, age, dt, moves: (before < end) & (after >= 0.0) }
    }
}

impl Block<'_> {
    /// The unborn count too.
    #[inline(always)]
    pub(super) fn has_living(&self) -> bool {
        let (ages, ends) = (self.load(AGE), self.load(END));
        any(|i| ages[i] < ends[i])
    }

    #[inline(always)]
    pub(super) fn has_unborn(&self) -> bool {
        let ages = self.load(AGE);
        any(|i| ages[i] < 0.0)
    }

    #[inline(always)]
    pub fn steps<'a>(&self, pace: Pace<'a>) -> Steps<'a> {
        let position = [self.load(POSITION), self.load(POSITION + 1), self.load(POSITION + 2)];
        Steps { pace, position, ages: self.load(AGE), ends: self.load(END) }
    }

    /// Moves each particle, and gives 1 for each that was hit. `written` are the attribute floats that `update` gives.
    ///
    /// It is all one loop because short ones are unrolled first, and then only partly vectorised. Its
    /// results have arrays of their own, since a masked store stalls the load that follows it.
    #[inline(always)]
    pub fn advance<const N: usize>(
        &mut self,
        pace: Pace<'_>,
        written: [usize; N],
        update: impl Fn(usize, Step) -> Outcome<N>,
    ) -> Lanes {
        let (steps, is_even) = (self.steps(pace), pace.even.is_some());
        let [mut new_ages, mut new_ends, mut new_x, mut new_y, mut new_z, mut hits] = [[0.0; LANES]; 6];
        let mut attributes = [[0.0; LANES]; N];
        for i in 0..LANES {
            let step = steps.at(i);
            let outcome = update(i, step);
            let [to_x, to_y, to_z] = outcome.position;
            let is_finite = (to_x + to_y + to_z).is_finite();
            let dies = step.moves & (outcome.kill | !is_finite);
            let takes_position = is_even | (step.moves & is_finite);
            new_ages[i] = if is_even { select(dies, NEVER, step.age) } else { steps.ages[i] + pace.dt[i] };
            new_ends[i] = select(dies, step.age, steps.ends[i]);
            hits[i] = select(outcome.hit, 1.0, 0.0);
            new_x[i] = select(takes_position, to_x, step.position[0]);
            new_y[i] = select(takes_position, to_y, step.position[1]);
            new_z[i] = select(takes_position, to_z, step.position[2]);
            #[allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]
            for float in 0..N {
                attributes[float][i] = outcome.attributes[float];
            }
        }
        self.store(AGE, new_ages);
        self.store(POSITION, new_x);
        self.store(POSITION + 1, new_y);
        self.store(POSITION + 2, new_z);
        for float in 0..N {
            self.store(ATTRIBUTES + written[float], attributes[float]);
        }
        if !is_even {
            self.store(END, new_ends);
        }
        hits
    }
}
