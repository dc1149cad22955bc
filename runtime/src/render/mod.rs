//! Simulates and draws effects with the host's wgpu device.
//!
//! ```no_run
//! # use fwc_runtime::{Bundle, effects::World, render::{Renderer, RenderTarget, View}};
//! # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, bundle: &Bundle, world: &mut World,
//! #     pass: &wgpu::RenderPassDescriptor, camera: [[f32; 4]; 4], projection: [[f32; 4]; 4]) -> Result<(), Box<dyn std::error::Error>> {
//! // Once: this creates every pipeline and runs each of them.
//! let target = RenderTarget::new(wgpu::TextureFormat::Rgba16Float).depth(wgpu::TextureFormat::Depth32Float);
//! let mut renderer = Renderer::new(device, queue, bundle, &target)?;
//!
//! // Each frame, after `world.tick`:
//! let mut encoder = device.create_command_encoder(&Default::default());
//! renderer.simulate(world, &mut encoder)?;
//! renderer.prepare(world, &View::new(camera, projection), &mut encoder)?;
//! renderer.draw(&mut encoder.begin_render_pass(pass));
//! queue.submit([encoder.finish()]);
//! # Ok(()) }
//! ```

mod assets;
mod browser;
mod builder;
mod cpu;
mod error;
mod gpu;
mod jobs;
mod layouts;
mod library;
mod loader;
mod memo;
mod numbers;
mod pipelines;
mod plan;
mod renderer;
mod scene;
mod shaders;
mod stats;
mod target;
mod upload;
mod view;
mod warm;

pub use self::builder::RendererBuilder;
pub use self::error::RenderError;
pub use self::loader::{LoadProgress, Loader};
pub use self::plan::{DrawCall, Phase, ViewPlan};
pub use self::renderer::Renderer;
pub use self::shaders::ShaderTier;
pub use self::stats::{FrameStats, SlowFrame};
pub use self::target::RenderTarget;
pub use self::view::{PointLight, View};
