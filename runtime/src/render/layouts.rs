//! Bind group layouts. Bindings are numbered from 0 with no gaps: wgpu renumbers them that way on
//! Vulkan, and cannot renumber the SPIR-V that is passed through to match.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, BufferBindingType, Device, ShaderStages,
    TextureSampleType,
};

use crate::effects::format::MOST_TEXTURES;

pub(super) struct Layouts {
    /// The job, the frame's data and the totals.
    pub step: BindGroupLayout,
    /// An emitter's particles, rings and table.
    pub emitter: BindGroupLayout,
    /// A reaction and its parent's particles.
    pub reaction: BindGroupLayout,
    /// The view, the job, the frame's data, the scene's depth and the shadow map.
    pub view: BindGroupLayout,
    /// An emitter's particles and their order.
    pub subject: BindGroupLayout,
    /// A look's textures and samplers, by their number.
    pub textures: [BindGroupLayout; MOST_TEXTURES + 1],
    /// An emitter's particles, their order and the histograms.
    pub sort: BindGroupLayout,
    /// The view and the host's depth.
    pub depth: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &Device, multisampled: bool) -> Self {
        let layout = |label: &str, bindings: &[(ShaderStages, BindingType)]| {
            let entry =
                |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let texture = |sample_type, multisampled| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled,
        };
        let (uniform, job) = (buffer(BufferBindingType::Uniform, false), buffer(BufferBindingType::Uniform, true));
        let [read, write] = [true, false].map(|read_only| buffer(BufferBindingType::Storage { read_only }, false));
        let data = texture(TextureSampleType::Uint, false);
        let (compute, vertex, fragment) = (ShaderStages::COMPUTE, ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let sampled = [
            (vertex | fragment, texture(TextureSampleType::Float { filterable: true }, false)),
            (vertex | fragment, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        let view = [
            (vertex | fragment | compute, uniform),
            (vertex | compute, job),
            (vertex | compute, read),
            (fragment, data),
            (fragment, texture(TextureSampleType::Depth, false)),
            (fragment, BindingType::Sampler(wgpu::SamplerBindingType::Comparison)),
        ];
        let host_depth = texture(TextureSampleType::Float { filterable: false }, multisampled);
        Self {
            step: layout("fwc step", &[(compute, job), (compute, read), (compute, write)]),
            emitter: layout("fwc emitter", &[(compute, write), (compute, write), (compute, data)]),
            reaction: layout("fwc reaction", &[(compute, uniform), (compute, read)]),
            view: layout("fwc view", &view),
            subject: layout("fwc subject", &[(vertex, read), (vertex, read)]),
            textures: std::array::from_fn(|count| layout("fwc textures", &sampled.repeat(count))),
            sort: layout("fwc sort", &[(compute, read), (compute, write), (compute, write)]),
            depth: layout("fwc depth", &[(fragment, uniform), (fragment, host_depth)]),
        }
    }
}

/// A bind group of these resources, in order.
pub(super) fn bind<'a>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("fwc"), layout, entries: &entries })
}

/// A buffer of zeros that can be written to by a copy.
pub(super) fn buffer(device: &Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

/// A flat texture with one level.
pub(super) fn flat_texture(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
