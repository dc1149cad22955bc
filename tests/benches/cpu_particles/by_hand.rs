//! The two effects as vectorised loops written for nothing else.

use fwc_runtime::effects::cpu::InstructionSet;
use multiversion::multiversion;

const GRAVITY: f32 = -9.81;
const DRAG: f32 = 0.5;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([f32; 16]);

/// Position, velocity, age and lifetime, each in a run of its own.
pub struct Particles {
    lanes: Vec<Lanes>,
    blocks: usize,
}

impl Particles {
    pub fn new(particles: &[[f32; 8]]) -> Self {
        let blocks = particles.as_chunks::<16>().0;
        // Separate allocations, or an even stride, could put all the runs on the same sets of the cache.
        let padding = || std::iter::repeat_n(Lanes::default(), 1 - blocks.len() % 2);
        let run = |field: usize| blocks.iter().map(move |block| Lanes(block.map(|particle| particle[field])));
        Self { lanes: (0..8).flat_map(|field| run(field).chain(padding())).collect(), blocks: blocks.len() }
    }

    /// The position of each living particle.
    pub fn living(&self) -> Vec<[f32; 3]> {
        let field = |field: usize, index: usize| self.lanes[field * (self.blocks | 1) + index / 16].0[index % 16];
        let living = (0..self.blocks * 16).filter(|&index| field(6, index) < field(7, index));
        living.map(|index| [0, 1, 2].map(|axis| field(axis, index))).collect()
    }

    pub fn step(&mut self, set: InstructionSet, turbulent: bool, dt: f32) {
        let mut runs = self.lanes.chunks_mut(self.blocks | 1).map(|run| &mut run[..self.blocks]);
        let [x, y, z, vx, vy, vz, age, lifetime] = std::array::from_fn(|_| runs.next().unwrap());
        let steps: [Step; 2] = match set {
            InstructionSet::Baseline => [step::<false>, step::<true>],
            InstructionSet::Avx2 => [step_avx2::<false>, step_avx2::<true>],
            InstructionSet::Avx512 => [step_avx512::<false>, step_avx512::<true>],
        };
        steps[usize::from(turbulent)](x, y, z, vx, vy, vz, age, lifetime, dt);
    }
}

type Run<'a> = &'a mut [Lanes];
type Step = fn(Run, Run, Run, Run, Run, Run, Run, &[Lanes], f32);

macro_rules! step_for {
    ($name:ident, $target:literal) => {
        #[allow(clippy::too_many_arguments, reason = "as for `step`")]
        #[multiversion(targets($target))]
        fn $name<const TURBULENT: bool>(
            x: Run,
            y: Run,
            z: Run,
            vx: Run,
            vy: Run,
            vz: Run,
            age: Run,
            lifetime: &[Lanes],
            dt: f32,
        ) {
            step::<TURBULENT>(x, y, z, vx, vy, vz, age, lifetime, dt);
        }
    };
}

step_for!(step_avx2, "x86_64+avx2");
step_for!(step_avx512, "x86_64+avx512f+avx512bw+avx512dq+avx512vl");

#[allow(clippy::too_many_arguments, reason = "separate arguments tell the compiler that the arrays do not overlap")]
#[inline(always)]
fn step<const TURBULENT: bool>(
    x: &mut [Lanes],
    y: &mut [Lanes],
    z: &mut [Lanes],
    vx: &mut [Lanes],
    vy: &mut [Lanes],
    vz: &mut [Lanes],
    age: &mut [Lanes],
    lifetime: &[Lanes],
    dt: f32,
) {
    let (keep, count) = ((-DRAG * dt).exp(), lifetime.len());
    let (x, y, z, age) = (&mut x[..count], &mut y[..count], &mut z[..count], &mut age[..count]);
    let (vx, vy, vz) = (&mut vx[..count], &mut vy[..count], &mut vz[..count]);
    for block in 0..count {
        let (x, y, z, age) = (&mut x[block].0, &mut y[block].0, &mut z[block].0, &mut age[block].0);
        let (vx, vy, vz, lifetime) = (&mut vx[block].0, &mut vy[block].0, &mut vz[block].0, &lifetime[block].0);
        for i in 0..16 {
            age[i] += dt;
            let half_step = if age[i] < lifetime[i] { 0.5 * dt } else { 0.0 };
            let push = if TURBULENT { noise([x[i], y[i], z[i]]) } else { [0.0; 3] };
            let new = if TURBULENT {
                [
                    (vx[i] + push[0] * dt) * keep,
                    (vy[i] + (push[1] + GRAVITY) * dt) * keep,
                    (vz[i] + push[2] * dt) * keep,
                ]
            } else {
                [vx[i] * keep, (vy[i] + GRAVITY * dt) * keep, vz[i] * keep]
            };
            x[i] += (vx[i] + new[0]) * half_step;
            y[i] += (vy[i] + new[1]) * half_step;
            z[i] += (vz[i] + new[2]) * half_step;
            (vx[i], vy[i], vz[i]) = (new[0], new[1], new[2]);
        }
    }
}

/// One axis of a lattice cell.
#[derive(Clone, Copy)]
struct Axis {
    hashes: [u32; 2],
    offsets: [f32; 2],
    weight: f32,
}

#[inline(always)]
fn axis(at: f32, prime: u32) -> Axis {
    let (hash, t) = ((at.floor() + 12_582_912.0).to_bits().wrapping_mul(prime), at - at.floor());
    Axis {
        hashes: [hash, hash.wrapping_add(prime)],
        offsets: [t, t - 1.0],
        weight: t * t * t * (t * (t * 6.0 - 15.0) + 10.0),
    }
}

#[inline(always)]
fn blend(a: [f32; 3], b: [f32; 3], t: f32) -> [f32; 3] {
    [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t]
}

#[inline(always)]
fn corner(hash: u32, x: f32, y: f32, z: f32) -> [f32; 3] {
    let hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
    let hash = hash ^ (hash >> 16);
    let slope = |shift: u32| (hash << shift).cast_signed() as f32;
    [
        slope(0) * x + slope(3) * y + slope(6) * z,
        slope(9) * x + slope(12) * y + slope(15) * z,
        slope(18) * x + slope(21) * y + slope(24) * z,
    ]
}

#[inline(always)]
fn edge(x: Axis, hash: u32, y: f32, z: f32) -> [f32; 3] {
    blend(corner(x.hashes[0] ^ hash, x.offsets[0], y, z), corner(x.hashes[1] ^ hash, x.offsets[1], y, z), x.weight)
}

#[inline(always)]
fn face(x: Axis, y: Axis, hash: u32, z: f32) -> [f32; 3] {
    blend(edge(x, y.hashes[0] ^ hash, y.offsets[0], z), edge(x, y.hashes[1] ^ hash, y.offsets[1], z), y.weight)
}

/// The three fields of the `Turbulence` node, so that the results can be compared.
#[inline(always)]
fn noise(at: [f32; 3]) -> [f32; 3] {
    let (x, y, z) = (axis(at[0], 0x8da6_b343), axis(at[1], 0xd816_3841), axis(at[2], 0xcb1a_b31f));
    let sum = blend(face(x, y, z.hashes[0], z.offsets[0]), face(x, y, z.hashes[1], z.offsets[1]), z.weight);
    let scaled = |field: f32| (field * (1.55 / 2_147_483_648.0)).clamp(-1.0, 1.0);
    [scaled(sum[0]), scaled(sum[1]), scaled(sum[2])]
}
