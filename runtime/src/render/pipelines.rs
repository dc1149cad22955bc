//! Making pipelines from a bundle's shaders, in either tier. Equal pipelines are made once.

use std::collections::HashMap;

use wgpu::{BindGroupLayout, BlendComponent, BlendFactor, ComputePipeline, Device, RenderPipeline, ShaderModule};

use super::RenderTarget;
use super::layouts::Fetch;
use super::library::Library;
use super::scene::OWN_DEPTH_FORMAT;
use super::target::nearer;
use crate::effects::Effect;
use crate::effects::format::{ArchivedShaderRecord, Blend, LookRecord, Shape};

/// The form in which shaders reach the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderTier {
    /// The bundle's SPIR-V goes to Vulkan untouched and unchecked.
    SpirV,
    /// wgpu checks the bundle's WGSL and translates it while loading.
    Wgsl,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LookKey {
    shader: u32,
    blend: Blend,
    mesh: bool,
    culled: bool,
    textures: usize,
    pass: LookPass,
}

/// What a look is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LookPass {
    Color,
    Shadow,
    /// The depth of the effects' own opaque looks.
    OwnDepth,
}

/// Makes the pipelines of one library, for one target.
pub(super) struct Pipelines<'a> {
    pub device: &'a Device,
    pub created: u32,
    library: &'a Library,
    shaders: &'a [ArchivedShaderRecord],
    modules: HashMap<(u32, &'static str), ShaderModule>,
    kernels: HashMap<(u32, &'static str), ComputePipeline>,
    looks: HashMap<LookKey, RenderPipeline>,
}

impl<'a> Pipelines<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            device: &library.device,
            created: 0,
            library,
            shaders: library.bundle.shared::<Effect>().map_or(&[][..], |shared| &shared.shaders),
            modules: HashMap::new(),
            kernels: HashMap::new(),
            looks: HashMap::new(),
        }
    }

    pub fn kernel(&mut self, shader: u32, entry: &'static str, groups: &[&BindGroupLayout]) -> ComputePipeline {
        if let Some(kernel) = self.kernels.get(&(shader, entry)) {
            return kernel.clone();
        }
        let kernel = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.layout(groups)),
            module: &self.module(shader, entry),
            entry_point: Some(entry),
            // The one shader with workgroup memory zeroes it itself.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        self.created += 1;
        self.kernels.insert((shader, entry), kernel.clone());
        kernel
    }

    pub fn scene_copy(
        &mut self,
        shader: u32,
        fragment: &'static str,
        format: wgpu::TextureFormat,
        multisampled: bool,
    ) -> RenderPipeline {
        let stages = Stages { fragment, targets: &[Some(format.into())], ..Stages::default() };
        self.render(shader, &[&self.library.layouts.depth[usize::from(multisampled)]], stages)
    }

    pub fn look(&mut self, look: &LookRecord, target: &RenderTarget, pass: LookPass) -> RenderPipeline {
        let mesh = matches!(look.shape, Shape::Mesh(_) | Shape::Model(_) | Shape::Decal(_));
        let key = LookKey {
            shader: look.shader,
            blend: look.blend,
            mesh,
            culled: mesh && !look.two_sided,
            textures: look.textures.len(),
            pass,
        };
        if let Some(pipeline) = self.looks.get(&key) {
            return pipeline.clone();
        }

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
            Stages { fragment: "fragment", mesh, culled: key.culled, depth, ..Stages::default() }
        } else if pass == LookPass::Shadow {
            // The bias keeps a lit mesh from shading itself.
            let (reversed, bias) = (target.reversed_shadow_depth, if target.reversed_shadow_depth { -2 } else { 2 });
            let depth = target.shadow.map(|format| depth_test(format, true, reversed, bias));
            Stages { fragment: "cast_shadow", mesh, depth, ..Stages::default() }
        } else {
            let depth =
                target.depth.map(|format| depth_test(format, look.blend == Blend::Solid, target.reversed_depth, 0));
            let multisample = wgpu::MultisampleState { count: target.samples, ..Default::default() };
            Stages { fragment: "fragment", mesh, culled: key.culled, depth, multisample, targets: &color }
        };
        let layouts = &self.library.layouts;
        let pipeline = self.render(
            look.shader,
            &[&layouts.view, &layouts.particle_group, &layouts.textures[key.textures]],
            stages,
        );
        self.looks.insert(key, pipeline.clone());
        pipeline
    }

    fn render(&mut self, shader: u32, groups: &[&BindGroupLayout], stages: Stages) -> RenderPipeline {
        let vertices = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<[f32; 12]>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        })];
        self.created += 1;
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("fwc"),
            layout: Some(&self.layout(groups)),
            vertex: wgpu::VertexState {
                module: &self.module(shader, "vertex"),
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
                module: &self.module(shader, stages.fragment),
                entry_point: Some(stages.fragment),
                compilation_options: Default::default(),
                targets: stages.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn layout(&self, groups: &[&BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("fwc"),
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
    }

    fn module(&mut self, shader: u32, entry: &'static str) -> ShaderModule {
        let record = &self.shaders[shader as usize];
        let spirv = record.entries.iter().find(|found| self.library.tier == ShaderTier::SpirV && found.name == entry);
        let Some(spirv) = spirv else {
            let wgsl = match (self.library.fetch, record.portable_wgsl.as_ref()) {
                (Fetch::Texture, Some(portable)) => portable,
                _ => &record.wgsl,
            };
            let descriptor = wgpu::ShaderModuleDescriptor {
                label: Some("fwc"),
                source: wgpu::ShaderSource::Wgsl(wgsl.as_str().into()),
            };
            return self
                .modules
                .entry((shader, ""))
                .or_insert_with(|| self.device.create_shader_module(descriptor))
                .clone();
        };
        let make = || {
            let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
                label: Some(entry),
                // Only Metal reads the workgroup size.
                entry_points: vec![wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size: (0, 0, 0) }]
                    .into(),
                spirv: Some(spirv.spirv.iter().map(|word| word.to_native()).collect()),
                ..Default::default()
            };
            // SAFETY: the caller of `Library::load` vouches that this is the compiler's SPIR-V, which naga validated
            // and gave bounds checks, and which was written for these layouts.
            unsafe { self.device.create_shader_module_passthrough(descriptor) }
        };
        self.modules.entry((shader, entry)).or_insert_with(make).clone()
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
