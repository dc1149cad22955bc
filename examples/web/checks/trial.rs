//! A renderer with nothing around it, made with the plain `build`, so that `browser.mjs` can see what each call returns.

use fwc_runtime::Bundle;
use fwc_runtime::effects::{Pose, World};
use fwc_runtime::render::{RenderTarget, Renderer};
use wasm_bindgen::prelude::*;
use wgpu::TextureFormat;

/// One campfire on WebGPU.
#[wasm_bindgen]
pub struct Trial {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    world: World,
}

#[wasm_bindgen]
impl Trial {
    /// `target` names one of a few targets, of which only `good` can be used.
    pub async fn open(bundle: Vec<u8>, target: String) -> Result<Trial, JsError> {
        let good = RenderTarget::new(TextureFormat::Rgba16Float);
        let target = match target.as_str() {
            "unblendable" => RenderTarget::new(TextureFormat::Rgba32Float),
            "three samples" => good.samples(3),
            "colour as depth" => good.depth(TextureFormat::Rgba8Unorm),
            _ => good.depth(TextureFormat::Depth24Plus).samples(4),
        };
        let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let bundle = Bundle::open(bundle)?;
        let campfire = bundle.find("campfire")?;
        let renderer = Renderer::builder(&device, &queue, &bundle, &target).only(&[campfire]).build()?;
        let mut world = World::new(&bundle, 1);
        world.fire(campfire, Pose::IDENTITY)?;
        Ok(Self { device, queue, renderer, world })
    }

    /// Simulates a frame.
    pub fn frame(&mut self) -> Result<(), JsError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.world.tick(1.0 / 60.0);
        self.renderer.simulate(&mut self.world, &mut encoder)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }
}
