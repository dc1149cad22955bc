//! Stands in for an engine: plain wgpu that draws lit models into a float texture, and shows it in the window.

use eframe::egui::{self, Color32, Rect, TextureId, pos2};
use eframe::egui_wgpu::RenderState;
use fwc_runtime::Bundle;
use fwc_runtime::assets::{Model, Vertex};
use fwc_runtime::effects::World;
use glam::{Mat4, Vec3};
use wgpu::util::DeviceExt;
use wgpu::{
    Buffer, BufferUsages, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureFormat, TextureUsages, TextureView,
};

use super::props::Prop;

pub const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;
/// What egui shows.
const SCREEN: TextureFormat = TextureFormat::Rgba8Unorm;
/// As in `studio.wgsl`.
const LAMPS: usize = 16;

pub struct Studio {
    graphics: RenderState,
    models: RenderPipeline,
    develop: RenderPipeline,
    /// Each model's vertices and indices, by its handle's index.
    meshes: Vec<[Buffer; 2]>,
    canvas: Option<(Canvas, TextureId)>,
}

#[derive(Clone)]
pub struct Canvas {
    depth: TextureView,
    samples: TextureView,
    light: TextureView,
    screen: TextureView,
}

impl Studio {
    pub fn new(graphics: &RenderState, bundle: &Bundle) -> Self {
        let device = &graphics.device;
        let module = &device.create_shader_module(wgpu::include_wgsl!("studio.wgsl"));
        let pipeline = |[vertex, fragment]: [&str; 2], format: TextureFormat, buffers: &[_], depth_stencil, count| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil,
                multisample: wgpu::MultisampleState { count, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        };
        let props = wgpu::VertexBufferLayout {
            array_stride: size_of::<[[f32; 4]; 5]>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4],
        };
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let meshes = bundle.all::<Model>().map(|model| model.geometry()).map(|geometry| {
            [
                upload(device, geometry.vertex_bytes(), BufferUsages::VERTEX),
                upload(device, geometry.index_bytes(), BufferUsages::INDEX),
            ]
        });
        Self {
            graphics: graphics.clone(),
            models: pipeline(["place", "shade"], LIGHT, &[Some(vertices), Some(props)], Some(depth), SAMPLES),
            develop: pipeline(["cover", "develop"], SCREEN, &[], None, 1),
            meshes: meshes.collect(),
            canvas: None,
        }
    }

    /// Starts a picture with `props`, lit by the sun and by the lights of the world's effects.
    pub fn draw(
        &mut self,
        ui: &egui::Ui,
        view: Mat4,
        projection: Mat4,
        props: &[Prop],
        world: &World,
        encoder: &mut CommandEncoder,
    ) -> Canvas {
        let canvas = self.fit_canvas(ui);
        let mut scene = (projection * view).to_cols_array_2d().to_vec();
        scene.push(view.inverse().w_axis.into());
        for light in world.lights().filter(|light| light.intensity > 0.0).take(LAMPS) {
            let color = Vec3::from(light.color) * light.intensity;
            scene.extend([Vec3::from(light.position).extend(light.range), color.extend(0.0)].map(<[f32; 4]>::from));
        }
        scene.resize(5 + 2 * LAMPS, [0.0; 4]);
        let placings: Vec<_> =
            props.iter().flat_map(|prop| prop.matrix.to_cols_array().into_iter().chain(prop.tint)).collect();
        let device = &self.graphics.device;
        let scene = upload(device, bytemuck::cast_slice(&scene), BufferUsages::UNIFORM);
        let placings = upload(device, bytemuck::cast_slice(&placings), BufferUsages::VERTEX);

        let mut pass = begin_pass(encoder, &canvas.samples, None, Some(&canvas.depth), true);
        self.bind(&mut pass, &self.models, 0, scene.as_entire_binding());
        pass.set_vertex_buffer(1, placings.slice(..));
        for (instance, prop) in (0..).zip(props) {
            let [vertices, indices] = &self.meshes[prop.model.index()];
            if indices.size() > 0 {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..indices.size() as u32 / 4, 0, instance..instance + 1);
            }
        }
        canvas
    }

    /// Turns the canvas's light into colours, and submits the frame.
    pub fn present(&self, ui: &egui::Ui, canvas: &Canvas, mut encoder: CommandEncoder) {
        let mut pass = begin_pass(&mut encoder, &canvas.screen, None, None, true);
        self.bind(&mut pass, &self.develop, 1, wgpu::BindingResource::TextureView(&canvas.light));
        pass.draw(0..3, 0..1);
        drop(pass);
        self.graphics.queue.submit([encoder.finish()]);
        if let Some((_, id)) = self.canvas {
            ui.painter().image(id, ui.max_rect(), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
    }

    fn bind(&self, pass: &mut RenderPass, pipeline: &RenderPipeline, binding: u32, resource: wgpu::BindingResource) {
        let (layout, entries) = (&pipeline.get_bind_group_layout(0), &[wgpu::BindGroupEntry { binding, resource }]);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &self.graphics.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
    }

    fn fit_canvas(&mut self, ui: &egui::Ui) -> Canvas {
        let pixels = (ui.max_rect().size() * ui.pixels_per_point()).round().max(egui::Vec2::splat(1.0));
        let size = wgpu::Extent3d { width: pixels.x as u32, height: pixels.y as u32, depth_or_array_layers: 1 };
        if let Some((canvas, _)) = self.canvas.as_ref().filter(|(canvas, _)| canvas.screen.texture().size() == size) {
            return canvas.clone();
        }
        self.free_canvas();
        let RenderState { adapter, device, renderer, .. } = &self.graphics;
        let texture = |format, sample_count| {
            // On GL, wgpu cannot read a multisampled texture.
            let mut usage = TextureUsages::RENDER_ATTACHMENT;
            usage.set(
                TextureUsages::TEXTURE_BINDING,
                sample_count == 1 || adapter.get_info().backend != wgpu::Backend::Gl,
            );
            let dimension = wgpu::TextureDimension::D2;
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count,
                dimension,
                format,
                usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let canvas = Canvas {
            depth: texture(DEPTH, SAMPLES),
            samples: texture(LIGHT, SAMPLES),
            light: texture(LIGHT, 1),
            screen: texture(SCREEN, 1),
        };
        let id = renderer.write().register_native_texture(device, &canvas.screen, wgpu::FilterMode::Nearest);
        self.canvas = Some((canvas.clone(), id));
        canvas
    }

    fn free_canvas(&mut self) {
        if let Some((_, id)) = self.canvas.take() {
            self.graphics.renderer.write().free_texture(&id);
        }
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.free_canvas();
    }
}

impl Canvas {
    /// The scene's colour and depth, where shaders can read them.
    pub fn readable(&self) -> Option<[&TextureView; 2]> {
        self.depth.texture().usage().contains(TextureUsages::TEXTURE_BINDING).then_some([&self.samples, &self.depth])
    }

    /// A last pass over what has been drawn.
    pub fn continue_pass<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        begin_pass(encoder, &self.samples, Some(&self.light), Some(&self.depth), false)
    }
}

fn upload(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    resolve_target: Option<&TextureView>,
    depth: Option<&TextureView>,
    clears: bool,
) -> RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let ops = wgpu::Operations { load: if clears { LoadOp::Clear(wgpu::Color::BLACK) } else { LoadOp::Load }, store };
    let depth_ops = Some(wgpu::Operations { load: if clears { LoadOp::Clear(1.0) } else { LoadOp::Load }, store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
