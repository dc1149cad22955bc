//! A frame: the effect's shadows, a floor that its lights fall on, the effect, and bloom.

use bytemuck::{Pod, Zeroable};
use fwc_runtime::effects::World;
use fwc_runtime::render::{RenderError, RenderTarget, Renderer, View};
use glam::Vec3;
use wgpu::{BindingResource, CommandEncoder, LoadOp, TextureView};

use super::gpu::{DEPTH, Gpu, HDR, Screen, begin_pass};
use super::post::{Bloom, Post};
use super::shots::{Camera, Orbit, Shot};

const TOWARDS_SUN: Vec3 = Vec3::new(-0.36, 0.8, 0.48);

/// `Scene` in `floor.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scene {
    clip_from_world: [[f32; 4]; 4],
    world_from_clip: [[f32; 4]; 4],
    shadow_from_world: [[f32; 4]; 4],
    floor: f32,
    span: f32,
    tile: f32,
    lamp_count: u32,
    lamps: [[[f32; 4]; 2]; 8],
}

pub struct Stage {
    gpu: Gpu,
    scene: wgpu::Buffer,
    floor: Screen,
    shadow_map: TextureView,
    post: Post,
    canvas: Option<Canvas>,
}

/// The textures for one size of picture.
struct Canvas {
    light: TextureView,
    depth: TextureView,
    bloom: Bloom,
}

impl Stage {
    /// What a renderer must be made for.
    pub fn target() -> RenderTarget {
        RenderTarget::new(HDR).depth(DEPTH).shadows(DEPTH)
    }

    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let scene = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Scene>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("floor.wgsl"));
        let (shadow_map, test) =
            (gpu.attachment([1024; 2], DEPTH), gpu.sampler(Some(wgpu::CompareFunction::LessEqual)));
        let inputs =
            [scene.as_entire_binding(), BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&test)];
        let floor = Screen::new(gpu, &gpu.pipeline(&module, "fragment", HDR.into(), Some(depth)), &inputs);
        Self { gpu: gpu.clone(), scene, floor, shadow_map, post: Post::new(gpu, format), canvas: None }
    }

    /// Draws a world that the renderer has simulated.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        world: &World,
        shot: &Shot,
        orbit: Orbit,
        picture: &TextureView,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let size = [picture.texture().width(), picture.texture().height()];
        let (camera, sun) = (shot.camera(orbit, size[0] as f32 / size[1] as f32), shot.light_camera(TOWARDS_SUN));
        let scene = Scene::new(world, shot, &camera, &sun);
        self.gpu.queue.write_buffer(&self.scene, 0, bytemuck::bytes_of(&scene));
        self.canvas.take_if(|canvas| canvas.light.texture().size() != picture.texture().size());
        let Canvas { light, depth, bloom } = self.canvas.get_or_insert_with(|| {
            let light = self.gpu.attachment(size, HDR);
            Canvas { bloom: self.post.bloom(&self.gpu, &light), depth: self.gpu.attachment(size, DEPTH), light }
        });

        renderer.prepare_shadows(world, &view_of(&sun), encoder)?;
        renderer.draw_shadows(&mut begin_pass(encoder, None, Some((&self.shadow_map, LoadOp::Clear(1.0)))));
        self.floor.draw(&mut begin_pass(encoder, Some(light), Some((depth, LoadOp::Clear(1.0)))));

        let view = view_of(&camera)
            .light(TOWARDS_SUN.into(), [0.85, 0.85, 0.9])
            .ambient([0.17, 0.19, 0.25])
            .shadow_map(&self.shadow_map, scene.shadow_from_world)
            .scene_depth(depth)
            .scene_color(light);
        renderer.prepare(world, &view, encoder)?;
        renderer.draw(&mut begin_pass(encoder, Some(light), Some((depth, LoadOp::Load))));
        bloom.draw(picture, encoder);
        Ok(())
    }
}

fn view_of(camera: &Camera) -> View<'static> {
    View::new(camera.view.to_cols_array_2d(), camera.projection.to_cols_array_2d())
}

impl Scene {
    fn new(world: &World, shot: &Shot, camera: &Camera, sun: &Camera) -> Self {
        let clip_from_world = camera.projection * camera.view;
        let mut scene = Self {
            clip_from_world: clip_from_world.to_cols_array_2d(),
            world_from_clip: clip_from_world.inverse().to_cols_array_2d(),
            shadow_from_world: (sun.projection * sun.view).to_cols_array_2d(),
            // Just below, so that what lies on the ground shows.
            floor: shot.floor - 1e-3 * shot.span,
            span: shot.span,
            tile: (shot.span / 6.0).log2().round().exp2(),
            ..Self::zeroed()
        };
        for (lamp, light) in scene.lamps.iter_mut().zip(world.lights()) {
            let color = Vec3::from(light.color) * light.intensity;
            *lamp = [Vec3::from(light.position).extend(light.range).into(), color.extend(0.0).into()];
            scene.lamp_count += 1;
        }
        scene
    }
}
