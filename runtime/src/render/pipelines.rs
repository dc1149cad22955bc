//! Making pipelines from a bundle's shaders. Equal pipelines are made once, for all effects and threads.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, ComputePipeline, PipelineCache, RenderPipeline, TextureFormat,
};

use super::error::catching;
use super::library::Library;
use super::memo::Memo;
use super::scene::OWN_DEPTH_FORMAT;
use super::shaders::Shaders;
use super::target::nearer;
use super::{RenderError, RenderTarget};
use crate::effects::format::{Blend, LookRecord, Shape};

/// What a render pipeline depends on, beside its shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RenderKey {
    Look { blend: Blend, mesh: bool, culled: bool, textures: usize, target: RenderTarget, pass: LookPass },
    SceneCopy { fragment: &'static str, format: TextureFormat, multisampled: bool },
}

/// What a look is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LookPass {
    Color,
    Shadow,
    /// The depth of the effects' own opaque looks.
    OwnDepth,
}

/// A library's pipelines. Each is known by its shader's identity, so it can serve a later bundle too.
pub(super) struct PipelineStore {
    kernels: Memo<(u64, &'static str), ComputePipeline>,
    renders: Memo<(u64, RenderKey), RenderPipeline>,
    cache: Option<PipelineCache>,
    created: AtomicU32,
}

impl PipelineStore {
    /// `earlier` is of a library with the same device, shader tier and way to fetch particles.
    pub fn new(cache: Option<PipelineCache>, earlier: Option<&Self>) -> Self {
        Self {
            kernels: Memo::new(earlier.map(|earlier| &earlier.kernels)),
            renders: Memo::new(earlier.map(|earlier| &earlier.renders)),
            cache,
            created: AtomicU32::new(0),
        }
    }

    /// How many it has created, on all threads.
    pub fn created(&self) -> u32 {
        self.created.load(Relaxed)
    }
}

/// Finds or makes the pipelines of one effect.
pub(super) struct Pipelines<'a> {
    pub library: &'a Library,
    /// How many of them were new.
    pub created: u32,
    shaders: Shaders<'a>,
}

impl<'a> Pipelines<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, created: 0, shaders: Shaders::new(library) }
    }

    pub fn kernel(
        &mut self,
        shader: u32,
        entry: &'static str,
        groups: &[&BindGroupLayout],
    ) -> Result<ComputePipeline, RenderError> {
        let Library { device, pipelines: store, .. } = self.library;
        store.kernels.get_or_make((self.shaders.identity(shader), entry), || {
            self.create(|this| {
                Ok(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(entry),
                    layout: Some(&this.layout(groups)),
                    module: &this.shaders.module(shader, entry)?,
                    entry_point: Some(entry),
                    // The one shader with workgroup memory zeroes it itself.
                    compilation_options: wgpu::PipelineCompilationOptions {
                        zero_initialize_workgroup_memory: false,
                        ..Default::default()
                    },
                    cache: store.cache.as_ref(),
                }))
            })
        })
    }

    pub fn scene_copy(
        &mut self,
        shader: u32,
        fragment: &'static str,
        format: TextureFormat,
        multisampled: bool,
    ) -> Result<RenderPipeline, RenderError> {
        let key = RenderKey::SceneCopy { fragment, format, multisampled };
        let stages = Stages { fragment, targets: &[Some(format.into())], ..Stages::default() };
        self.render(shader, key, &[&self.library.layouts.depth[usize::from(multisampled)]], stages)
    }

    pub fn look(
        &mut self,
        look: &LookRecord,
        target: &RenderTarget,
        pass: LookPass,
    ) -> Result<RenderPipeline, RenderError> {
        let mesh = matches!(look.shape, Shape::Mesh(_) | Shape::Model(_) | Shape::Decal(_));
        let (culled, textures) = (mesh && !look.two_sided, look.textures.len());
        let key = RenderKey::Look { blend: look.blend, mesh, culled, textures, target: *target, pass };

        let color = [Some(wgpu::ColorTargetState { blend: blend_state(look.blend), ..target.color.into() })];
        let depth_test = |format, write, reversed, bias: i32| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(write),
            depth_compare: Some(nearer(reversed)),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { constant: bias, slope_scale: bias as f32, clamp: 0.0 },
        };
        let stages = if pass == LookPass::OwnDepth {
            let depth = Some(depth_test(OWN_DEPTH_FORMAT, true, target.reversed_depth, 0));
            Stages { fragment: "fragment", mesh, culled, depth, ..Stages::default() }
        } else if pass == LookPass::Shadow {
            // The bias keeps a lit mesh from shading itself.
            let (reversed, bias) = (target.reversed_shadow_depth, if target.reversed_shadow_depth { -2 } else { 2 });
            let depth = target.shadow.map(|format| depth_test(format, true, reversed, bias));
            Stages { fragment: "cast_shadow", mesh, depth, ..Stages::default() }
        } else {
            let depth =
                target.depth.map(|format| depth_test(format, look.blend == Blend::Solid, target.reversed_depth, 0));
            let multisample = wgpu::MultisampleState { count: target.samples, ..Default::default() };
            Stages { fragment: "fragment", mesh, culled, depth, multisample, targets: &color }
        };
        let layouts = &self.library.layouts;
        self.render(look.shader, key, &[&layouts.view, &layouts.particle_group, &layouts.textures[textures]], stages)
    }

    fn render(
        &mut self,
        shader: u32,
        key: RenderKey,
        groups: &[&BindGroupLayout],
        stages: Stages,
    ) -> Result<RenderPipeline, RenderError> {
        let (renders, key) = (&self.library.pipelines.renders, (self.shaders.identity(shader), key));
        renders.get_or_make(key, || self.create(|this| this.render_pipeline(shader, groups, stages)))
    }

    /// A pipeline that wgpu has refused is an error, so that no other effect is given it.
    fn create<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T, RenderError>) -> Result<T, RenderError> {
        let library = self.library;
        let pipeline = catching(&library.device, || make(self))?;
        self.created += 1;
        library.pipelines.created.fetch_add(1, Relaxed);
        Ok(pipeline)
    }

    fn render_pipeline(
        &mut self,
        shader: u32,
        groups: &[&BindGroupLayout],
        stages: Stages,
    ) -> Result<RenderPipeline, RenderError> {
        let vertices = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<[f32; 12]>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        })];
        Ok(self.library.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("fwc"),
            layout: Some(&self.layout(groups)),
            vertex: wgpu::VertexState {
                module: &self.shaders.module(shader, "vertex")?,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: if stages.mesh { &vertices } else { &[] },
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: stages.culled.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: stages.depth,
            multisample: stages.multisample,
            fragment: Some(wgpu::FragmentState {
                module: &self.shaders.module(shader, stages.fragment)?,
                entry_point: Some(stages.fragment),
                compilation_options: Default::default(),
                targets: stages.targets,
            }),
            multiview_mask: None,
            cache: self.library.pipelines.cache.as_ref(),
        }))
    }

    fn layout(&self, groups: &[&BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.library.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("fwc"),
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
    }
}

#[derive(Default)]
struct Stages<'a> {
    fragment: &'static str,
    mesh: bool,
    culled: bool,
    depth: Option<wgpu::DepthStencilState>,
    multisample: wgpu::MultisampleState,
    targets: &'a [Option<wgpu::ColorTargetState>],
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    let keep_alpha = sum(BlendFactor::Zero, BlendFactor::One);
    match blend {
        Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blend::Add => Some(wgpu::BlendState { color: sum(BlendFactor::One, BlendFactor::One), alpha: keep_alpha }),
        Blend::Multiply => {
            Some(wgpu::BlendState { color: sum(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha), alpha: keep_alpha })
        }
        Blend::Solid => None,
    }
}
