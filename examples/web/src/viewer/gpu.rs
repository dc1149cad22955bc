//! The wgpu calls that every pass repeats. Each pass of the page's own is one triangle over its whole target.

use wgpu::{BindingResource, LoadOp, RenderPipeline, TextureFormat, TextureUsages, TextureView};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// A texture to draw into and then read.
    pub fn attachment(&self, [width, height]: [u32; 2], format: TextureFormat) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub fn sampler(&self, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        self.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, compare, ..Default::default() })
    }

    /// From a module's `vertex` and one of its fragment entry points.
    pub fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        fragment: &str,
        target: wgpu::ColorTargetState,
        depth_stencil: Option<wgpu::DepthStencilState>,
    ) -> RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pipeline with its inputs.
pub struct Screen {
    pipeline: RenderPipeline,
    inputs: wgpu::BindGroup,
}

impl Screen {
    /// The bindings count up from 0.
    pub fn new(gpu: &Gpu, pipeline: &RenderPipeline, resources: &[BindingResource]) -> Self {
        let entries = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let inputs =
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        Self { pipeline: pipeline.clone(), inputs }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// The colour is kept. The depth is kept or cleared, as the operation beside it says.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&TextureView>,
    depth: Option<(&TextureView, LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let ops = wgpu::Operations { load: LoadOp::Load, store };
    let color =
        color.map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: color.as_slice(),
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
