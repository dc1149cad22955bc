//! Playing and drawing effects with no window.

mod device;
mod picture;
mod stage;

pub use device::Gpu;
pub use picture::Picture;
pub use stage::{Camera, Particle, Setup, Stage};
