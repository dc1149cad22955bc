//! What generated code is written against. It is not for code written by hand.
//!
//! A kernel's functions are plain loops over 16 lanes. They are inlined into a copy of each driver
//! for every instruction set, and the best that the processor has is picked at run time.

#![allow(missing_docs)]

use std::ops::Range;

pub use super::advance::{Outcome, Pace, Step};
use super::advance::{advance_evenly, advance_exactly};
pub use super::math::*;
use crate::instructions::{Supported, for_each_instruction_set};
use crate::media::Texture;

pub const LANES: usize = 16;
pub type Lanes = [f32; LANES];

/// The age of a free slot, and the `ended` of a living particle in a shader.
pub(super) const NEVER: f32 = 1e30;

// A particle's rows. Whole numbers are kept as the bits of a float.
pub const POSITION: usize = 0;
/// Negative while a reaction's child waits to be born.
pub const AGE: usize = 3;
/// The age at which it dies, or died. It is alive while its age is from 0 up to this.
pub(super) const END: usize = 4;
pub const LIFETIME: usize = 5;
pub(super) const SEED: usize = 6;
pub(super) const ID: usize = 7;
pub(super) const LINK: usize = 8;
pub(super) const EVENTS: usize = 9;
/// Its position and age when its last step began.
pub(super) const ORIGIN: usize = 10;
pub const ATTRIBUTES: usize = 14;

// The rows of `Drawn`.
pub(super) const CENTER: usize = 0;
pub(super) const BASIS: usize = 3;
pub(super) const SIZE: usize = 12;
pub(super) const COLOR: usize = 15;
pub type Drawn = [Lanes; 19];

/// One field of 16 particles, on a cache line of its own.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Row(pub Lanes);

/// 16 particles. Each field is a run of memory of its own, so a step touches only those that it uses.
#[derive(Debug)]
pub struct Block<'a> {
    pub(super) rows: &'a mut [Row],
    pub(super) stride: usize,
    /// When a strip is drawn, each joint's metres from its head.
    pub(super) distances: &'a Lanes,
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub(super) fn new(rows: &'a mut [Row], stride: usize) -> Self {
        Self { rows, stride, distances: &[0.0; LANES] }
    }

    #[inline(always)]
    pub fn distances(&self) -> Lanes {
        *self.distances
    }

    #[inline(always)]
    pub fn load(&self, row: usize) -> Lanes {
        self.rows[row * self.stride].0
    }

    #[inline(always)]
    pub fn store(&mut self, row: usize, lanes: Lanes) {
        self.rows[row * self.stride].0 = lanes;
    }

    #[inline(always)]
    pub fn seeds(&self) -> [u32; LANES] {
        bytemuck::cast(self.load(SEED))
    }

    #[inline(always)]
    pub fn ids(&self) -> Lanes {
        let ids = self.load(ID);
        each(|i| (ids[i].to_bits() & 0xff_ffff).cast_signed() as f32)
    }
}

/// `std::array::from_fn` is not always inlined, and then it is compiled without the caller's instruction set.
#[inline(always)]
pub(super) fn each(lane: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (i, value) in lanes.iter_mut().enumerate() {
        *value = lane(i);
    }
    lanes
}

/// One emitter or mesh of one instance, at one moment.
#[derive(Debug)]
pub struct Part<'a> {
    pub time: f32,
    pub scale: f32,
    pub matrix: [f32; 12],
    pub velocity: [f32; 3],
    pub spin: [f32; 3],
    pub(super) parameters: &'a [f32],
    /// Those of the emitter, or of the look that is being drawn.
    pub(super) numbers: &'a [u32],
    pub(super) table: &'a [f32],
    /// What the game has put in place of the table's start.
    pub(super) skin: &'a [f32],
    pub(super) textures: &'a [Texture],
    pub(super) instructions: Supported,
}

impl Part<'_> {
    #[inline(always)]
    pub fn parameter(&self, float: usize) -> f32 {
        self.parameters.get(float).copied().unwrap_or(0.0)
    }

    /// The first `N` numbers. Only a forged bundle has fewer.
    #[inline(always)]
    pub fn numbers<const N: usize>(&self) -> &[u32; N] {
        self.numbers.first_chunk().unwrap_or(const { &[0; N] })
    }

    /// The first `N` channels of `curve` in `numbers.wgsl`.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]
    pub fn curve<const N: usize>(&self, place: u32, t: &Lanes) -> [Lanes; N] {
        let groups: &[[f32; 4]] = bytemuck::cast_slice(self.numbers.as_chunks::<4>().0);
        let mut values = [[0.0; LANES]; N];
        let Some([first, spans @ ..]) = groups.get(place as usize & 0xffff..=place as usize >> 16) else {
            return values;
        };
        for channel in 0..N {
            values[channel] = [first[channel]; LANES];
        }
        for &[[start, scale, linear, square], to] in spans.as_chunks().0 {
            for i in 0..LANES {
                let u = min(max((t[i] - start) * scale, 0.0), 1.0);
                let share = u * (linear + u * (square + u * (1.0 - linear - square)));
                for channel in 0..N {
                    values[channel][i] = mix(values[channel][i], to[channel], share);
                }
            }
        }
        values
    }

    #[inline(always)]
    pub fn table(&self, index: u32) -> f32 {
        self.skin.get(index as usize).or(self.table.get(index as usize)).copied().unwrap_or(0.0)
    }

    pub fn sample(&self, slot: usize, u: f32, v: f32) -> [f32; 4] {
        self.textures.get(slot).map_or([0.0; 4], |texture| texture.sample([u, v]))
    }

    /// Reads only the pixels of a rectangle, as `inside` in `sampling.wgsl` does for the full image.
    pub fn sample_within(&self, slot: usize, u: f32, v: f32, [x, y, width, height]: [f32; 4]) -> [f32; 4] {
        let Some(texture) = self.textures.get(slot) else { return [0.0; 4] };
        let inside = |at: f32, start: f32, length: f32, pixels: u32| {
            let (pixels, middle) = (pixels as f32, start + 0.5 * length);
            let low = ((start * pixels - 0.01).ceil() + 0.5) / pixels;
            let high = (((start + length) * pixels + 0.01).floor() - 0.5) / pixels;
            min(max(at, min(low, middle)), max(high, middle))
        };
        texture.sample([inside(u, x, width, texture.width()), inside(v, y, height, texture.height())])
    }
}

/// Where each of a block's particles is born, and what its parent hands down.
#[derive(Debug, Default)]
pub struct Births {
    pub matrix: [Lanes; 12],
    pub burst_index: Lanes,
    pub burst_count: Lanes,
    pub(super) inherited: [Lanes; crate::effects::format::MAX_INHERITED],
    /// A bit for each inherited float that the parent has.
    pub(super) given: u32,
}

impl Births {
    #[inline(always)]
    pub fn inherited(&self, float: usize) -> Lanes {
        self.inherited.get(float).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn inherits(&self, float: u32) -> f32 {
        (self.given.unbounded_shr(float) & 1) as f32
    }
}

#[derive(Debug)]
pub struct Camera {
    pub view: [f32; 12],
    pub pose: [f32; 12],
    /// A pixel's height in metres at the camera, and its growth for each metre of depth.
    pub pixel_scale: [f32; 2],
}

pub trait Simulate {
    /// Nothing reads this, but the modules that release 1 generated define it.
    const COST: usize = 0;

    fn spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>);
    /// Gives 1 for each particle that was hit.
    fn update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes;
}

pub trait Draw {
    fn draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Simulator {
    pub spawn: fn(&Part<'_>, &Births, &mut Block<'_>),
    pub advance_exactly: fn(&Part<'_>, &mut Block<'_>, &Lanes) -> Lanes,
    pub advance_evenly: AdvanceEvenlyFn,
}

type AdvanceEvenlyFn = fn(&Part<'_>, &[u32], &mut [Row], usize, Range<usize>, f32) -> usize;
pub(super) type DrawFn = fn(&Part<'_>, &Camera, &Block<'_>, &Lanes) -> Drawn;

#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub(super) simulator: Option<Simulator>,
    pub(super) draw_fn: Option<DrawFn>,
    /// How many attribute rows it uses.
    pub(super) attributes: usize,
}

impl Code {
    pub const fn simulate<K: Simulate>(attributes: usize) -> Self {
        let simulator =
            Simulator { spawn: spawn::<K>, advance_exactly: advance_exactly::<K>, advance_evenly: advance_evenly::<K> };
        Self { simulator: Some(simulator), draw_fn: None, attributes }
    }

    pub const fn draw<K: Draw>(attributes: usize) -> Self {
        Self { simulator: None, draw_fn: Some(draw::<K>), attributes }
    }
}

/// The compiled code of one emitter or one look. `fwc codegen` writes a list of them, named `KERNELS`.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    pub(super) hash: u64,
    pub(super) code: Code,
}

impl Kernel {
    #[doc(hidden)]
    pub const fn new(hash: u64, code: Code) -> Self {
        Self { hash, code }
    }
}

for_each_instruction_set! {
    #[on(part.instructions)]
    pub(super) fn spawn<K: Simulate>(part: &Part<'_>, births: &Births, block: &mut Block<'_>) {
        K::spawn(part, births, block);
    }

    #[on(part.instructions)]
    pub(super) fn draw<K: Draw>(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn {
        K::draw(part, camera, block, along)
    }
}
