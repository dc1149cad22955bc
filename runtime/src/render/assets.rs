//! Uploading textures, meshes and baked tables. Each is uploaded once, however many looks use it.

use std::collections::HashMap;

use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, Buffer, BufferUsages, Device, Features, Queue, Sampler,
    TextureFormat, TextureUsages, TextureView,
};

use super::layouts::{bind, filled_buffer, flat_texture};
use super::numbers::{NumberPages, Numbers};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::effects::Effect;
use crate::effects::format::{LookRecord, Shape, TABLE_WIDTH};
use crate::media::format::{convert_pixels, read_linear_pixel};
use crate::media::{BlockFormat, Filter, Model, PixelFormat, Texture, Wrap};

#[derive(Clone)]
pub(super) struct Mesh {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub index_count: u32,
}

pub(super) struct Assets {
    device: Device,
    queue: Queue,
    bundle: Bundle,
    textures: HashMap<Link<Texture>, (TextureView, Sampler)>,
    samplers: HashMap<(Wrap, Filter), Sampler>,
    models: HashMap<Link<Model>, Mesh>,
    shapes: HashMap<u32, Mesh>,
    numbers: NumberPages,
}

impl Assets {
    pub fn new(device: &Device, queue: &Queue, bundle: &Bundle) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            bundle: bundle.clone(),
            textures: HashMap::new(),
            samplers: HashMap::new(),
            models: HashMap::new(),
            shapes: HashMap::new(),
            numbers: NumberPages::default(),
        }
    }

    pub fn texture(&mut self, link: Link<Texture>) -> (TextureView, Sampler) {
        if !self.textures.contains_key(&link) {
            let texture = self.bundle.view(link);
            let uploaded = (self.upload(&texture), self.sampler(texture.wrap(), texture.filter()));
            self.textures.insert(link, uploaded);
        }
        self.textures[&link].clone()
    }

    pub fn numbers(&mut self, words: &[u32]) -> Numbers {
        self.numbers.upload(&self.device, &self.queue, words)
    }

    /// A look's textures and numbers.
    pub fn look_group(&mut self, look: &LookRecord, layout: &BindGroupLayout) -> BindGroup {
        let pairs: Vec<_> = look.textures.iter().map(|&link| self.texture(link)).collect();
        let numbers = self.numbers(&look.numbers);
        let sampled = pairs
            .iter()
            .flat_map(|(view, sampler)| [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]);
        bind(&self.device, layout, sampled.chain([numbers.binding()]))
    }

    /// `None` for the shapes that are made of the shared quads.
    pub fn mesh(&mut self, shape: &Shape) -> Option<Mesh> {
        let (device, queue) = (&self.device, &self.queue);
        let built_in = self.bundle.shared::<Effect>().map_or(&[][..], |shared| &shared.meshes);
        let mesh = match *shape {
            Shape::Quad | Shape::Ribbon | Shape::Trail | Shape::Beam(_) => return None,
            Shape::Mesh(index) | Shape::Decal(index) => self.shapes.entry(index).or_insert_with(|| {
                let record = &built_in[index as usize];
                let vertices: Vec<_> = record.vertices.iter().map(|vertex| vertex.map(f32::from)).collect();
                let indices: Vec<_> = record.indices.iter().map(u32::from).collect();
                upload_mesh(device, queue, bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices))
            }),
            Shape::Model(link) => self.models.entry(link).or_insert_with(|| {
                let geometry = self.bundle.view(link).geometry();
                upload_mesh(device, queue, geometry.vertex_bytes(), geometry.index_bytes())
            }),
        };
        Some(mesh.clone())
    }

    pub fn table(&self, table: &[f32]) -> TextureView {
        let rows = (table.len() as u32).div_ceil(TABLE_WIDTH);
        let mut padded = table.to_vec();
        padded.resize((rows * TABLE_WIDTH) as usize, 0.0);
        let descriptor =
            flat_texture("fwc table", [TABLE_WIDTH, rows], TextureFormat::R32Uint, TextureUsages::TEXTURE_BINDING);
        self.create(&descriptor, bytemuck::cast_slice(&padded))
    }

    /// Leaves out the levels that are larger than the device takes, and decodes blocks that it cannot sample.
    fn upload(&self, texture: &Texture) -> TextureView {
        let (most, count) = (self.device.limits().max_texture_dimension_2d, texture.mip_count());
        let first = (0..count).find(|&level| texture.mip_size(level).iter().all(|&side| side <= most)).unwrap_or(0);
        let (size, is_srgb, features) = (texture.mip_size(first), texture.is_srgb(), self.device.features());
        let create = |format, pixels: &[u8]| {
            let descriptor = flat_texture(texture.id(), size, format, TextureUsages::TEXTURE_BINDING);
            self.create(&wgpu::TextureDescriptor { mip_level_count: count - first, ..descriptor }, pixels)
        };
        if let PixelFormat::Blocks(blocks) = texture.format() {
            let format = block_format(blocks, is_srgb);
            // wgpu takes only whole blocks in the largest level.
            if features.contains(format.required_features()) && size.iter().all(|side| side.is_multiple_of(4)) {
                return create(
                    format,
                    &(first..count).map(|level| texture.stored_mip(level)).collect::<Vec<_>>().concat(),
                );
            }
        }
        let mut pixels: Vec<u8> = (first..count).map(|level| texture.decoded_mip(level)).collect::<Vec<_>>().concat();
        let stored = texture.format().decoded();
        let (uploaded, format) = upload_format(stored, is_srgb, features);
        if uploaded != stored {
            let decodes = is_srgb && !format.is_srgb();
            pixels = convert_pixels(&pixels, stored, uploaded, |bytes| read_linear_pixel(stored, decodes, bytes));
        }
        create(format, &pixels)
    }

    fn create(&self, descriptor: &wgpu::TextureDescriptor, bytes: &[u8]) -> TextureView {
        self.device
            .create_texture_with_data(&self.queue, descriptor, TextureDataOrder::MipMajor, bytes)
            .create_view(&Default::default())
    }

    fn sampler(&mut self, wrap: Wrap, filter: Filter) -> Sampler {
        let address = match wrap {
            Wrap::Clamp => AddressMode::ClampToEdge,
            Wrap::Repeat => AddressMode::Repeat,
            Wrap::Mirror => AddressMode::MirrorRepeat,
        };
        let (within, between) = match filter {
            Filter::Linear => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
            Filter::Nearest => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
        };
        let descriptor = wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            mag_filter: within,
            min_filter: within,
            mipmap_filter: between,
            ..Default::default()
        };
        self.samplers.entry((wrap, filter)).or_insert_with(|| self.device.create_sampler(&descriptor)).clone()
    }
}

fn block_format(format: BlockFormat, is_srgb: bool) -> TextureFormat {
    let linear = match format {
        BlockFormat::Bc1 => TextureFormat::Bc1RgbaUnorm,
        BlockFormat::Bc4 => TextureFormat::Bc4RUnorm,
        BlockFormat::Bc5 => TextureFormat::Bc5RgUnorm,
        BlockFormat::Bc6h => TextureFormat::Bc6hRgbUfloat,
        BlockFormat::Bc7 => TextureFormat::Bc7RgbaUnorm,
        BlockFormat::Etc2Rgb => TextureFormat::Etc2Rgb8Unorm,
        BlockFormat::Etc2Rgba => TextureFormat::Etc2Rgba8Unorm,
        BlockFormat::EacR11 => TextureFormat::EacR11Unorm,
        BlockFormat::EacRg11 => TextureFormat::EacRg11Unorm,
    };
    if is_srgb { linear.add_srgb_suffix() } else { linear }
}

/// The nearest format that the device can filter. Only 8-bit RGBA has an sRGB format, and half floats work everywhere.
fn upload_format(stored: PixelFormat, is_srgb: bool, features: Features) -> (PixelFormat, TextureFormat) {
    let takes_shorts = !is_srgb && features.contains(Features::TEXTURE_FORMAT_16BIT_NORM);
    let takes_floats = features.contains(Features::FLOAT32_FILTERABLE);
    match stored {
        PixelFormat::Rgba8 | PixelFormat::R8 if is_srgb => (PixelFormat::Rgba8, TextureFormat::Rgba8UnormSrgb),
        PixelFormat::Rgba8 => (stored, TextureFormat::Rgba8Unorm),
        PixelFormat::R8 => (stored, TextureFormat::R8Unorm),
        PixelFormat::Rgba16 if takes_shorts => (stored, TextureFormat::Rgba16Unorm),
        PixelFormat::R16 if takes_shorts => (stored, TextureFormat::R16Unorm),
        PixelFormat::Rgba32Float if takes_floats => (stored, TextureFormat::Rgba32Float),
        PixelFormat::R32Float if takes_floats => (stored, TextureFormat::R32Float),
        _ if stored.channels() == 1 => (PixelFormat::R16Float, TextureFormat::R16Float),
        _ => (PixelFormat::Rgba16Float, TextureFormat::Rgba16Float),
    }
}

fn upload_mesh(device: &Device, queue: &Queue, vertices: &[u8], indices: &[u8]) -> Mesh {
    let upload = |bytes, usage| filled_buffer(device, queue, "fwc mesh", bytes, usage);
    Mesh {
        vertices: upload(vertices, BufferUsages::VERTEX),
        indices: upload(indices, BufferUsages::INDEX),
        index_count: (indices.len() / 4) as u32,
    }
}
