//! One step of a block: ageing and death round a kernel's update, by the rules of the shaders' `advance`.
//!
//! The shape of this code decides whether it is vectorised. Run the `cpu_particles` benchmark after any change.

#![allow(missing_docs)]

use super::kernel::{AGE, ATTRIBUTES, Block, END, LANES, Lanes, POSITION, Part, Simulate, each, max, min, select};

/// An update of more operations than this gains too little from an even pace to be compiled twice.
const MAX_COST_OF_TWO_COPIES: usize = 200;

/// How far a block's particles are to move.
#[derive(Clone, Copy, Debug)]
pub struct Pace<'a> {
    dt: &'a Lanes,
    /// Set when all the living take this whole step. What depends only on it, such as drag, is then worked out once.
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

/// One particle, as its step ends.
#[derive(Debug)]
pub struct Outcome<const N: usize> {
    pub position: [f32; 3],
    pub attributes: [f32; N],
    pub kill: bool,
    pub hit: bool,
}

#[inline(always)]
pub(super) fn advance_block<K: Simulate>(part: &Part<'_>, block: &mut Block<'_>, dt: &Lanes) -> Lanes {
    let (ages, ends) = (block.load(AGE), block.load(END));
    if !any(|i| ages[i] < ends[i]) {
        block.store(AGE, each(|i| ages[i] + dt[i]));
        [0.0; LANES]
    } else if K::COST <= MAX_COST_OF_TWO_COPIES
        && !any(
            #[inline(always)]
            |i| (ages[i] < ends[i]) & !(lives_through(ages[i], dt[i], ends[i]) & (dt[i] == dt[0])),
        )
    {
        K::update(part, block, Pace { dt, even: Some(dt[0]) })
    } else {
        K::update(part, block, Pace { dt, even: None })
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

#[inline(always)]
fn lives_through(age: f32, dt: f32, end: f32) -> bool {
    (age >= 0.0) & (age + dt <= end)
}

impl Block<'_> {
    /// Moves each particle through the part of the step for which it lives, and gives 1 for each that was
    /// hit. `written` are the attribute floats that `update` gives.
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
        let (ages, ends) = (self.load(AGE), self.load(END));
        let [x, y, z] = [self.load(POSITION), self.load(POSITION + 1), self.load(POSITION + 2)];
        let [mut new_ages, mut new_ends, mut new_x, mut new_y, mut new_z, mut hits] = [[0.0; LANES]; 6];
        let (mut attributes, mut any_died) = ([[0.0; LANES]; N], 0);
        for i in 0..LANES {
            let (before, after, end) = (ages[i], ages[i] + pace.dt[i], ends[i]);
            // At an even pace, all the living have been born.
            let (moves, age) = ((before < end) & (pace.even.is_some() | (after >= 0.0)), min(after, end));
            let dt = select(lives_through(before, pace.dt[i], end), pace.dt[i], age - max(before, 0.0));
            let outcome = update(i, Step { position: [x[i], y[i], z[i]], age, dt: pace.even.unwrap_or(dt), moves });

            let [to_x, to_y, to_z] = outcome.position;
            let is_finite = (to_x + to_y + to_z).is_finite();
            let dies = moves & (outcome.kill | !is_finite);
            any_died |= u32::from(dies);
            new_ages[i] = after;
            new_ends[i] = select(dies, age, end);
            hits[i] = select(outcome.hit, 1.0, 0.0);
            new_x[i] = select(moves & is_finite, to_x, x[i]);
            new_y[i] = select(moves & is_finite, to_y, y[i]);
            new_z[i] = select(moves & is_finite, to_z, z[i]);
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
        if any_died != 0 {
            self.store(END, new_ends);
        }
        hits
    }
}
