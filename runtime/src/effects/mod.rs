//! Visual effects: what is born when and where, with no GPU.
//!
//! ```no_run
//! use fwc_runtime::effects::{Effect, Pose, World};
//!
//! # let bundle = fwc_runtime::Bundle::open(Vec::new())?;
//! let campfire: Effect = bundle.get(bundle.find("campfire")?)?;
//! let level = campfire.parameter("level")?;
//! let mut world = World::new(&bundle, 7);
//! let fire = world.fire(campfire.handle(), Pose::at([2.0, 0.0, -5.0]))?;
//!
//! // Each frame:
//! world.set_parameter(fire, level, &[0.5])?;
//! world.tick(1.0 / 60.0);
//! for light in world.lights() {
//!     println!("{} at {:?}", light.intensity, light.position);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod control;
pub mod cpu;
mod effect;
mod error;
#[doc(hidden)]
pub mod format;
pub(crate) mod frame;
pub(crate) mod frustum;
pub(crate) mod playback;
pub(crate) mod pool;
pub(crate) mod pose;
mod quality;
mod reload;
pub(crate) mod reports;
mod rotation;
mod verify;
pub(crate) mod work;
mod world;

pub use control::{Emission, Emit, InstanceStatus};
pub use effect::{Cue, Effect, Emitter, Parameter, ParameterInfo};
pub use error::EffectError;
pub use frame::Frame;
pub use pose::Pose;
pub use quality::{Governor, QualityTier};
pub use reports::{ParticleEvent, ParticleEventKind};
pub use world::{Instance, Light, World, WorldEvent};
