//! Particles on the CPU, for machines without compute shaders and engines without wgpu.
//!
//! `fwc codegen`, or the same call from a `build.rs`, writes each effect's graphs as Rust: a list named
//! `KERNELS`. A [`Simulation`] runs those with AVX-512 or AVX2 where the processor has them, and with the
//! target's own vectors, such as NEON, elsewhere.
//!
//! ```no_run
//! use fwc_runtime::effects::{World, cpu::Simulation};
//!
//! # let (bundle, view) = (fwc_runtime::Bundle::open(Vec::new())?, [[0.0; 4]; 4]);
//! # const KERNELS: &[fwc_runtime::effects::cpu::Kernel] = &[];
//! let mut world = World::new(&bundle, 7);
//! let mut simulation = Simulation::new(&bundle, KERNELS)?;
//!
//! // Each frame:
//! world.tick(1.0 / 60.0);
//! simulation.step(&mut world)?;
//! simulation.draw(&world, view, |batch| {
//!     for particle in batch.particles {
//!         println!("{:?} in {:?}", particle.transform(), particle.color);
//!     }
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advance;
mod batch;
mod births;
mod draw;
mod job;
#[doc(hidden)]
pub mod kernel;
mod math;
mod ribbon;
mod ring;
mod simulation;
mod state;
mod store;

#[doc(hidden)]
pub use crate::instructions::InstructionSet;
pub use batch::{Batch, Blend, Facing, Particle, Shape};
pub use job::Job;
#[doc(inline)]
pub use kernel::Kernel;
pub use simulation::{KernelError, Simulation};
