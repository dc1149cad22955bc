//! Playing and drawing effects with no window.

mod agreement;
mod device;
mod picture;
mod stage;

pub use agreement::assert_cpu_agrees_with_gpu;
pub use device::Gpu;
pub use picture::Picture;
pub use stage::{Camera, Particle, Setup, Stage};
