//! A device with no window, and the few wgpu calls that every pass repeats.

use std::sync::mpsc;

use image::RgbaImage;
use wgpu::{BindingResource, CommandEncoder, Features, TextureFormat, TextureUsages, TextureView};

use anyhow::{Result, anyhow};

pub const NO_ADAPTER: &str = "there is no graphics adapter to render with; a software one will do, such as Mesa's \
    (on Debian and Ubuntu: sudo apt-get install mesa-vulkan-drivers)";

/// A window can lend its own.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// `WGPU_BACKEND` picks the backend.
    pub fn headless() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
        let adapter = adapter.map_err(|_| anyhow!(NO_ADAPTER))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&describe_device(&adapter)))
            .map_err(|error| anyhow!("cannot use {}: {error}", adapter.get_info().name))?;
        Ok(Self { device, queue })
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// A texture to draw into and then sample.
    pub fn attachment(&self, size: [u32; 2], format: TextureFormat) -> TextureView {
        let copies = if format.is_depth_stencil_format() { TextureUsages::empty() } else { TextureUsages::COPY_SRC };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | copies;
        self.device.create_texture(&describe_texture(size, format, usage)).create_view(&Default::default())
    }

    pub fn uniform<T>(&self) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<T>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn sampler(&self, filter: wgpu::FilterMode, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
        let descriptor =
            wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, compare, ..Default::default() };
        self.device.create_sampler(&descriptor)
    }

    /// A group whose bindings count up from 0.
    pub fn bind(&self, pipeline: &wgpu::RenderPipeline, group: u32, resources: &[BindingResource]) -> wgpu::BindGroup {
        let entries = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &pipeline.get_bind_group_layout(group);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Submits the encoder, and waits for what it leaves in an 8-bit RGBA texture.
    pub fn read(&self, mut encoder: CommandEncoder, picture: &TextureView) -> Result<RgbaImage> {
        let size @ wgpu::Extent3d { width, height, .. } = picture.texture().size();
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(picture.texture().as_image_copy(), destination, size);
        self.queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(lost)?;
        receiver.recv().map_err(lost)?.map_err(lost)?;
        let padded = buffer.get_mapped_range(..).map_err(lost)?;
        let mut image = RgbaImage::new(width, height);
        for (row, source) in image.chunks_mut(4 * width as usize).zip(padded.chunks(stride as usize)) {
            row.copy_from_slice(&source[..row.len()]);
        }
        Ok(image)
    }
}

pub fn describe_device(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let wanted = Features::PASSTHROUGH_SHADERS
        | Features::TEXTURE_COMPRESSION_BC
        | Features::TEXTURE_COMPRESSION_ETC2
        | Features::TEXTURE_FORMAT_16BIT_NORM
        | Features::FLOAT32_FILTERABLE;
    wgpu::DeviceDescriptor {
        required_features: adapter.features() & wanted,
        required_limits: adapter.limits(),
        ..Default::default()
    }
}

fn lost(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the graphics device failed: {error}")
}

pub fn describe_texture(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// How a pass starts.
#[derive(Clone, Copy)]
pub enum Start {
    Keep,
    Clear(wgpu::Color),
}

pub fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<&TextureView>,
    depth: Option<&TextureView>,
    start: Start,
) -> wgpu::RenderPass<'a> {
    let (color_load, depth_load) = match start {
        Start::Keep => (wgpu::LoadOp::Load, wgpu::LoadOp::Load),
        Start::Clear(color) => (wgpu::LoadOp::Clear(color), wgpu::LoadOp::Clear(1.0)),
    };
    let store = wgpu::StoreOp::Store;
    let ops = wgpu::Operations { load: color_load, store };
    let color =
        color.map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }));
    let depth_ops = Some(wgpu::Operations { load: depth_load, store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: color.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// A pipeline from a module's `vertex` and one of its fragment entry points.
pub fn describe_pipeline<'a>(
    module: &'a wgpu::ShaderModule,
    fragment: &'a str,
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    }
}
