//! A world, a renderer and something to draw into.

use std::collections::BTreeMap;

use fwc_runtime::Bundle;
use fwc_runtime::effects::cpu::Kernel;
use fwc_runtime::effects::{Effect, Instance, Pose, World};
use fwc_runtime::render::{FrameStats, RenderTarget, Renderer, View};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3};
use wgpu::{CommandEncoder, LoadOp, TextureFormat, TextureUsages, TextureView};

use super::{Gpu, Picture};

/// A view and a projection.
#[derive(Clone, Copy)]
pub struct Camera {
    /// From the world.
    pub view: Mat4,
    /// To clip space.
    pub projection: Mat4,
}

impl Camera {
    /// A camera at `eye` that looks at the origin with no perspective, and sees `reach` metres to each side.
    pub fn flat(eye: Vec3, reach: f32) -> Self {
        let up = if eye.cross(Vec3::Y) == Vec3::ZERO { Vec3::NEG_Z } else { Vec3::Y };
        Self {
            view: view::look_at_mat4(eye, Vec3::ZERO, up),
            projection: directx::orthographic(-reach, reach, -reach, reach, 0.0, 40.0),
        }
    }

    /// A camera at `eye` that looks at `center`, and sees 45 degrees from top to bottom.
    pub fn perspective(eye: Vec3, center: Vec3, aspect: f32) -> Self {
        Self {
            view: view::look_at_mat4(eye, center, Vec3::Y),
            projection: directx::perspective(45f32.to_radians(), aspect, 0.1, 1000.0),
        }
    }

    /// As the renderer takes it.
    pub fn view(&self) -> View<'static> {
        View::new(self.view.to_cols_array_2d(), self.projection.to_cols_array_2d())
    }
}

/// What a stage draws with and into.
#[derive(Clone)]
pub struct Setup {
    /// The device.
    pub gpu: Gpu,
    /// In pixels.
    pub size: [u32; 2],
    /// The colour format.
    pub format: TextureFormat,
    /// Samples in a pixel.
    pub samples: u32,
    /// The format of its depth attachment.
    pub depth_format: TextureFormat,
    /// Whether depth is 1 near the camera, and near the light.
    pub reversed_depth: bool,
    /// Whether to ask for the SPIR-V tier.
    pub trusted: bool,
    /// What to fall back on, if the device has no compute shaders.
    pub kernels: Option<&'static [Kernel]>,
    /// The ids of the effects to load. With none, it loads them all.
    pub only: &'static [&'static str],
}

impl Default for Setup {
    fn default() -> Self {
        Self::on(Gpu::standard())
    }
}

impl Setup {
    /// The defaults, on a device that is already open.
    pub fn on(gpu: Gpu) -> Self {
        Self {
            gpu,
            size: [128; 2],
            format: TextureFormat::Rgba8Unorm,
            samples: 1,
            depth_format: Stage::DEPTH,
            reversed_depth: false,
            trusted: true,
            kernels: None,
            only: &[],
        }
    }
}

/// A particle that was read back.
#[derive(Clone, Debug, PartialEq)]
pub struct Particle {
    /// Which ring it is in.
    pub ring: usize,
    /// In the space that it is simulated in.
    pub position: Vec3,
    /// Seconds.
    pub age: f32,
    /// Its stored attributes.
    pub attributes: BTreeMap<String, Vec<f32>>,
}

/// Plays one bundle's effects. Its camera starts 10 m along +Z, with no perspective, and sees 4 m to each side.
pub struct Stage {
    /// The device.
    pub gpu: Gpu,
    /// The content.
    pub bundle: Bundle,
    /// What is playing.
    pub world: World,
    /// What draws it.
    pub renderer: Renderer,
    /// From where.
    pub camera: Camera,
    /// The colour that a picture starts from.
    pub background: wgpu::Color,
    /// The depth attachment.
    pub depth: TextureView,
    /// The colour attachment, resolved.
    pub color: TextureView,
    multisampled: Option<TextureView>,
    far: f32,
}

impl Stage {
    /// The format of shadow maps, and by default of its depth.
    pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

    /// Compiles the inside of an `effects` map.
    #[track_caller]
    pub fn of(effects: &str) -> Self {
        Self::new(&crate::bundle(&format!("(effects: {{{effects}}})")), &Setup::default())
    }

    /// Loads every effect of a bundle.
    pub fn new(bundle: &Bundle, setup: &Setup) -> Self {
        let Setup { gpu, size, format, samples, depth_format, reversed_depth, trusted, kernels, only } = setup.clone();
        let only: Vec<_> = only.iter().map(|id| crate::get::<Effect>(bundle, id).handle()).collect();
        let target = RenderTarget::new(format).depth(depth_format).samples(samples).shadows(Self::DEPTH);
        let target = if reversed_depth { target.reversed_depth().reversed_shadow_depth() } else { target };
        let builder = Renderer::builder(&gpu.device, &gpu.queue, bundle, &target);
        let builder = if only.is_empty() { builder } else { builder.only(&only) };
        // SAFETY: the tests compile their own bundles.
        let builder = if trusted { unsafe { builder.trusted() } } else { builder };
        let builder = if let Some(kernels) = kernels { builder.cpu_fallback(kernels) } else { builder };
        // GL cannot read a multisampled texture.
        let is_readable = samples == 1 || gpu.device.adapter_info().backend != wgpu::Backend::Gl;
        let readable = if is_readable { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
        Self {
            bundle: bundle.clone(),
            world: World::new(bundle, 1),
            renderer: builder.build().unwrap_or_else(|error| panic!("{error}")),
            camera: Camera::flat(Vec3::Z * 10.0, 4.0),
            background: wgpu::Color::BLACK,
            depth: Self::attachment(&gpu, size, depth_format, samples, readable),
            color: Self::attachment(&gpu, size, format, 1, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING),
            multisampled: (samples > 1).then(|| Self::attachment(&gpu, size, format, samples, TextureUsages::empty())),
            far: if reversed_depth { 0.0 } else { 1.0 },
            gpu,
        }
    }

    /// A texture to draw into.
    pub fn attachment(
        gpu: &Gpu,
        [width, height]: [u32; 2],
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> TextureView {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// An effect that must exist.
    #[track_caller]
    pub fn effect(&self, id: &str) -> Effect {
        crate::get(&self.bundle, id)
    }

    /// Spawns an effect at a position, and does not play it.
    #[track_caller]
    pub fn spawn(&mut self, id: &str, position: [f32; 3]) -> Instance {
        self.world.spawn(self.effect(id).handle(), Pose::at(position)).unwrap()
    }

    /// Spawns an effect at a position, and plays it.
    #[track_caller]
    pub fn play(&mut self, id: &str, position: [f32; 3]) -> Instance {
        let instance = self.spawn(id, position);
        self.world.play(instance).unwrap();
        instance
    }

    /// Ticks the world by `dt` seconds and simulates that.
    pub fn step(&mut self, dt: f64) -> FrameStats {
        self.world.tick(dt);
        self.gpu.run(|encoder| self.renderer.simulate(&mut self.world, encoder)).unwrap();
        self.renderer.stats()
    }

    /// Takes the steps that fill some seconds at a frame rate.
    pub fn run(&mut self, seconds: f64, frames_a_second: u32) -> FrameStats {
        for _ in 0..(seconds * f64::from(frames_a_second)).round() as u32 {
            self.step(1.0 / f64::from(frames_a_second));
        }
        self.renderer.stats()
    }

    /// Prepares and draws a view. `depth` clears the depth attachment to a value, or with `None` keeps it.
    pub fn draw(&mut self, view: &View, depth: Option<f32>, encoder: &mut CommandEncoder) {
        self.renderer.prepare(&self.world, view, encoder).unwrap();
        self.draw_prepared(depth, encoder);
    }

    /// Draws the view that was last prepared. `depth` is as for [`Stage::draw`].
    pub fn draw_prepared(&self, depth: Option<f32>, encoder: &mut CommandEncoder) {
        let color = wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(&self.color),
            depth_slice: None,
            resolve_target: self.multisampled.as_ref().map(|_| &self.color),
            ops: wgpu::Operations { load: LoadOp::Clear(self.background), ..Default::default() },
        };
        let depth_stencil_attachment = Some(depth_attachment(&self.depth, depth));
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment,
            ..Default::default()
        };
        self.renderer.draw(&mut encoder.begin_render_pass(&pass));
    }

    /// Clears a shadow map and draws the casters that a light sees.
    pub fn cast_shadows(&mut self, light: &Camera, map: &TextureView) {
        self.gpu.run(|encoder| {
            self.renderer.prepare_shadows(&self.world, &light.view(), encoder).unwrap();
            let pass = wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(depth_attachment(map, Some(self.far))),
                ..Default::default()
            };
            self.renderer.draw_shadows(&mut encoder.begin_render_pass(&pass));
        });
    }

    /// What the camera sees now.
    pub fn picture(&mut self) -> Picture {
        self.picture_of(&self.camera.view(), Some(self.far))
    }

    /// What a view sees now. `depth` is as for [`Stage::draw`].
    pub fn picture_of(&mut self, view: &View, depth: Option<f32>) -> Picture {
        self.gpu.clone().run(|encoder| self.draw(view, depth, encoder));
        self.last_picture()
    }

    /// What was last drawn.
    pub fn last_picture(&self) -> Picture {
        let texture = self.color.texture();
        Picture(image::RgbaImage::from_raw(texture.width(), texture.height(), self.gpu.read_texture(texture)).unwrap())
    }

    /// Every particle of an emitter that holds a slot and has been born, in the order of the slots.
    #[track_caller]
    pub fn particles(&self, effect: &str, emitter: &str) -> Vec<Particle> {
        let effect = self.effect(effect);
        let index = effect.emitters().position(|(name, _)| name == emitter).unwrap();
        let record = effect.unpack().emitters.swap_remove(index);
        let bytes = self.gpu.read_buffer(self.renderer.particle_buffer(effect.emitter(emitter).unwrap()).unwrap());
        let floats: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes);
        let slots = floats.chunks(4 * record.layout.stride as usize).enumerate();
        let born = slots.filter(|(_, words)| words[3].to_bits() != 0 && words[3] >= 0.0);
        let particles = born.map(|(slot, words)| {
            let attributes = record
                .layout
                .attributes
                .iter()
                .map(|it| (it.name.clone(), words[it.word as usize..][..it.width as usize].to_vec()));
            Particle {
                ring: slot / record.capacity as usize,
                position: Vec3::from_slice(words),
                age: words[3].abs(),
                attributes: attributes.collect(),
            }
        });
        particles.collect()
    }
}

fn depth_attachment(view: &TextureView, clear: Option<f32>) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops =
        Some(wgpu::Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
