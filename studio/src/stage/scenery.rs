//! What effects are shown against. See `scenery.wgsl`.

use bytemuck::{Pod, Zeroable};
use fwc_runtime::assets::Vertex;
use fwc_runtime::render::PointLight;
use glam::{Vec2, Vec3};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView as Texture};
use wgpu::util::DeviceExt;
use wgpu::{FilterMode, TextureFormat, TextureUsages, TextureView};

use super::camera::Camera;
use super::gpu::{Gpu, describe_pipeline, describe_texture};
use super::post::HDR;

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const SUN: [f32; 3] = [0.85, 0.85, 0.9];
pub const AMBIENT: [f32; 3] = [0.17, 0.19, 0.25];

/// A plain triangle list with one sRGB image. Props are blended in the order given.
pub struct SceneryMesh {
    pub vertices: Vec<Vertex>,
    pub image: RgbaImage,
    pub filter: FilterMode,
}

impl SceneryMesh {
    pub fn untextured(vertices: Vec<Vertex>) -> Self {
        Self { vertices, image: RgbaImage::from_pixel(1, 1, [255; 4].into()), filter: FilterMode::Nearest }
    }

    /// Dark tiles around `centre`, which fade out at `radius`. A tile's side is a power of ten metres.
    pub fn floor(centre: Vec3, radius: f32) -> Self {
        const FADE_STEPS: f32 = 24.0;
        let tile = 10f32.powf((radius / 2.5).log10().floor());
        let parts = (tile * FADE_STEPS / radius).ceil();
        let (step, reach) = (tile / parts, (radius * parts / tile).ceil() as i32);
        let (middle, mut vertices) = (Vec2::new(centre.x, centre.z), Vec::new());
        for (column, row) in (-reach..reach).flat_map(|row| (-reach..reach).map(move |column| (column, row))) {
            let cell = (middle / step).round() + Vec2::new(column as f32, row as f32);
            let is_dark = ((cell + 0.5) / parts).floor().element_sum().rem_euclid(2.0) == 0.0;
            let shade = if is_dark { 0.022 } else { 0.026 };
            vertices.extend(QUAD.map(|corner| {
                let point = (cell + corner) * step;
                let opacity = (1.0 - point.distance_squared(middle) / (radius * radius)).max(0.0).powi(3);
                let color = [shade, shade * 1.04, shade * 1.15, opacity];
                Vertex { position: [point.x, centre.y, point.y], normal: [0.0, 1.0, 0.0], uv: [0.0; 2], color }
            }));
        }
        Self::untextured(vertices)
    }
}

/// The two triangles of a unit square.
pub const QUAD: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];

/// `Lighting` in `scenery.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lighting {
    clip_from_world: [[f32; 4]; 4],
    shadow_from_world: [[f32; 4]; 4],
    towards_sun: [f32; 3],
    lamp_count: f32,
    sun: [f32; 4],
    ambient: [f32; 4],
    lamps: [[[f32; 4]; 2]; 32],
}

pub struct Scenery {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    lighting: wgpu::Buffer,
    group: wgpu::BindGroup,
    props: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
}

impl Scenery {
    pub fn new(gpu: &Gpu, shadow_map: &TextureView) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("scenery.wgsl"));
        let targets = [Some(wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..HDR.into() })];
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        })];
        let mut descriptor = describe_pipeline(&module, "fragment", &targets);
        descriptor.vertex.buffers = &buffers;
        descriptor.depth_stencil = Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        });
        let pipeline = gpu.device.create_render_pipeline(&descriptor);
        let lighting = gpu.uniform::<Lighting>();
        let shadow_test = gpu.sampler(FilterMode::Linear, Some(wgpu::CompareFunction::LessEqual));
        let group = gpu.bind(&pipeline, 0, &[lighting.as_entire_binding(), Texture(shadow_map), Sampler(&shadow_test)]);
        Self { gpu: gpu.clone(), pipeline, lighting, group, props: Vec::new() }
    }

    pub fn set(&mut self, props: &[SceneryMesh]) {
        let Gpu { device, queue } = &self.gpu;
        let upload = |prop: &SceneryMesh| {
            let vertices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: Vertex::bytes(&prop.vertices),
                usage: wgpu::BufferUsages::VERTEX,
            });
            let size = prop.image.dimensions().into();
            let descriptor = describe_texture(size, TextureFormat::Rgba8UnormSrgb, TextureUsages::TEXTURE_BINDING);
            let image = device.create_texture_with_data(queue, &descriptor, Default::default(), &prop.image);
            let (image, sampler) = (image.create_view(&Default::default()), self.gpu.sampler(prop.filter, None));
            (vertices, self.gpu.bind(&self.pipeline, 1, &[Texture(&image), Sampler(&sampler)]))
        };
        self.props = props.iter().filter(|prop| !prop.vertices.is_empty()).map(upload).collect();
    }

    /// Lit by the sun, which looks on through a camera of its own, and by the first few lights.
    pub fn draw(
        &self,
        clip_from_world: [[f32; 4]; 4],
        sun: &Camera,
        lights: &[PointLight],
        pass: &mut wgpu::RenderPass,
    ) {
        let padded = |color| Vec3::from_array(color).extend(0.0).to_array();
        let mut lighting = Lighting {
            clip_from_world,
            shadow_from_world: sun.clip_from_world(1.0),
            towards_sun: (sun.rotation() * Vec3::Z).into(),
            sun: padded(SUN),
            ambient: padded(AMBIENT),
            ..Zeroable::zeroed()
        };
        for (lamp, light) in lighting.lamps.iter_mut().zip(lights) {
            *lamp = [Vec3::from(light.position).extend(light.range).into(), padded(light.color)];
            lighting.lamp_count += 1.0;
        }
        self.gpu.queue.write_buffer(&self.lighting, 0, bytemuck::bytes_of(&lighting));

        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        for (vertices, image) in &self.props {
            pass.set_bind_group(1, image, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.draw(0..(vertices.size() / size_of::<Vertex>() as u64) as u32, 0..1);
        }
    }
}
