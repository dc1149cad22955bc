//! Bind group layouts. Bindings are numbered from 0 with no gaps: wgpu renumbers them that way on
//! Vulkan, and cannot renumber the SPIR-V that is passed through to match.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, BufferBindingType, Device, Queue, ShaderStages,
    TextureSampleType,
};

use super::RenderError;
use super::error::catching;
use crate::effects::format::MAX_TEXTURES;

pub(super) const UNIFORM: BindingType = buffer_type(BufferBindingType::Uniform, false);
pub(super) const JOB: BindingType = buffer_type(BufferBindingType::Uniform, true);
pub(super) const READ: BindingType = buffer_type(BufferBindingType::Storage { read_only: true }, false);
pub(super) const WRITE: BindingType = buffer_type(BufferBindingType::Storage { read_only: false }, false);
pub(super) const DATA: BindingType = texture_type(TextureSampleType::Uint, false);

/// A texture of any colour or depth format, read without a sampler.
const UNFILTERED: BindingType = texture_type(TextureSampleType::Float { filterable: false }, false);
/// The sampler for one.
const NEAREST: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
/// A texture and its sampler.
pub(super) const SAMPLED: [BindingType; 2] = [
    texture_type(TextureSampleType::Float { filterable: true }, false),
    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
];

const fn buffer_type(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture_type(sample_type: TextureSampleType, multisampled: bool) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled }
}

/// Where draws find their particles and the frame's data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fetch {
    Buffers,
    /// A device without compute shaders has no storage buffers either.
    Texture,
}

/// Those of drawing.
#[derive(Clone)]
pub(super) struct Layouts {
    /// The view, the job, the frame's data, the scene's depth, the shadow map and its sampler, the effects' own
    /// depth, the scene's colour, the point lights and a sampler for depth. New ones go last, for the shaders of earlier formats.
    pub view: BindGroupLayout,
    /// An emitter's particles and their order, unless they are in the frame's data.
    pub particle_group: BindGroupLayout,
    /// A look's textures and samplers, and then its numbers, by the count of textures.
    pub textures: [BindGroupLayout; MAX_TEXTURES + 1],
    /// The view, the host's depth or colour, and a sampler: plain, and multisampled.
    pub depth: [BindGroupLayout; 2],
}

impl Layouts {
    pub fn new(device: &Device, fetch: Fetch) -> Self {
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        // The sort binds the view too.
        let (sort, frame, particle_group) = match fetch {
            Fetch::Buffers => (ShaderStages::COMPUTE, READ, &[(vertex, READ); 2][..]),
            Fetch::Texture => (ShaderStages::NONE, DATA, &[][..]),
        };
        let sampled = SAMPLED.map(|ty| (vertex | fragment, ty));
        let view = [
            (vertex | fragment | sort, UNIFORM),
            (vertex | sort, JOB),
            (vertex | sort, frame),
            (fragment, DATA),
            (fragment, texture_type(TextureSampleType::Depth, false)),
            (fragment, BindingType::Sampler(wgpu::SamplerBindingType::Comparison)),
            (fragment, UNFILTERED),
            (fragment, UNFILTERED),
            (fragment, UNIFORM),
            (fragment, NEAREST),
        ];
        let depth = |multisampled| {
            let host_depth = texture_type(TextureSampleType::Float { filterable: false }, multisampled);
            layout(device, "fwc depth", &[(fragment, UNIFORM), (fragment, host_depth), (fragment, NEAREST)])
        };
        Self {
            view: layout(device, "fwc view", &view),
            particle_group: layout(device, "fwc particles", particle_group),
            textures: std::array::from_fn(|count| {
                layout(device, "fwc look", &[sampled.repeat(count), vec![(vertex | fragment, UNIFORM)]].concat())
            }),
            depth: [false, true].map(depth),
        }
    }
}

pub(super) fn layout(device: &Device, label: &str, bindings: &[(ShaderStages, BindingType)]) -> BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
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

/// For a group with the host's textures in it. One that wgpu refuses must not get into the host's encoder.
pub(super) fn bind_checked<'a>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> Result<BindGroup, RenderError> {
    catching(device, || Ok(bind(device, layout, resources)))
}

/// A buffer of zeros that can be written to by a copy.
pub(super) fn buffer(device: &Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

/// Unlike wgpu's `create_buffer_init`, this does not panic on a lost device.
pub(super) fn filled_buffer(
    device: &Device,
    queue: &Queue,
    label: &str,
    bytes: &[u8],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    // An empty buffer cannot be bound.
    let filled = buffer(device, label, bytes.len().max(48) as u64, usage);
    queue.write_buffer(&filled, 0, bytes);
    filled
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

/// A pass of the renderer's own, which clears its attachments: colour to zero, and depth to the value beside it.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&wgpu::TextureView>,
    depth: Option<(&wgpu::TextureView, f32)>,
) -> wgpu::RenderPass<'a> {
    let color = color.map(|view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("fwc"),
        color_attachments: color.as_slice(),
        depth_stencil_attachment: depth.map(|(view, clear)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
