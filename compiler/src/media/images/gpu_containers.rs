//! KTX2 and DDS, which hold mip levels in the GPU's own formats. Compressed blocks are decoded, since no block format
//! works on every device.

use std::borrow::Cow;
use std::io::Read;

use ddsfile::{AlphaMode, Caps2, D3DFormat, Dds, DxgiFormat};
use fwc_runtime::assets::PixelFormat;
use fwc_runtime::assets::format::{full_mip_count, mip_size, normal_z, read_pixel};
use ktx2::{LevelIndex, SupercompressionScheme};

use super::basis::Basis;
use super::{Header, Image, damaged};

const CUT_SHORT: &str = "is cut short";
const NOT_FLAT: &str = "is a cube map, an array or a volume, and fwc reads only 2D textures";

/// How a file stores its pixels.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// Channels of the size that the one-channel format has, in this order. `X` is padding, and `L` is grey.
    Channels(PixelFormat, &'static str),
    Bc1,
    /// BC1 whose transparent entry is opaque black.
    Bc1Opaque,
    Bc2,
    Bc3,
    Bc4,
    Bc5,
    Bc6 {
        is_signed: bool,
    },
    Bc7,
}

pub struct Container<'a> {
    size: [u32; 2],
    payload: Payload<'a>,
    is_data: bool,
    is_premultiplied: bool,
    /// KTX2 can say that its rows run from the bottom up.
    is_upside_down: bool,
    supercompression: Option<SupercompressionScheme>,
    levels: Vec<&'a [u8]>,
}

enum Payload<'a> {
    Plain(Encoding),
    Basis(Box<Basis<'a>>),
}

impl<'a> Container<'a> {
    /// `ktx2::Reader` panics on a damaged format descriptor, so only the header and the index go through that crate.
    pub fn ktx2(bytes: &'a [u8]) -> Result<Self, String> {
        const LINEAR_TRANSFER: u8 = 1;
        const PREMULTIPLIED_FLAG: u8 = 1;
        let (header, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
        let header = ktx2::Header::from_bytes(header).map_err(damaged)?;
        if header.face_count > 1 || header.layer_count > 1 || header.pixel_depth > 1 {
            return Err(NOT_FLAT.into());
        }
        let part = |start: u64, length: u64| {
            let (start, length) = usize::try_from(start).ok().zip(usize::try_from(length).ok()).ok_or(CUT_SHORT)?;
            bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or(CUT_SHORT)
        };
        let index = rest.as_chunks().0.get(..header.level_count.max(1) as usize).ok_or(CUT_SHORT)?;
        let index = index.iter().map(LevelIndex::from_bytes);
        let levels = index.clone().map(|level| part(level.byte_offset, level.byte_length)).collect::<Result<_, _>>()?;
        let descriptor = part(header.index.dfd_byte_offset.into(), header.index.dfd_byte_length.max(16).into())?;
        let (transfer, flags) = (descriptor[14], descriptor[15]);
        let metadata = part(header.index.kvd_byte_offset.into(), header.index.kvd_byte_length.into())?;
        let size = [header.pixel_width, header.pixel_height.max(1)];
        let is_data = transfer == LINEAR_TRANSFER;
        let payload = match header.format {
            Some(format) if !Basis::reads(header.format) => {
                Payload::Plain(vulkan_encoding(format).ok_or_else(|| unsupported(format))?)
            }
            _ => {
                // The transcoder trusts these lengths, and no block is smaller than BC7's.
                part(header.index.sgd_byte_offset, header.index.sgd_byte_length)?;
                if index.into_iter().any(|level| level.uncompressed_byte_length > Encoding::Bc7.bytes(size) as u64) {
                    return Err("has a level that is longer than its size allows".into());
                }
                Payload::Basis(Box::new(Basis::open(bytes, descriptor, is_data)?))
            }
        };
        Ok(Self {
            size,
            payload,
            is_data,
            is_premultiplied: flags & PREMULTIPLIED_FLAG != 0,
            is_upside_down: metadata.array_windows().any(|entry| entry == b"KTXorientation\0ru"),
            supercompression: header.supercompression_scheme,
            levels,
        })
    }

    pub fn dds(bytes: &'a [u8]) -> Result<Self, String> {
        let dds = Dds::read(bytes).map_err(damaged)?;
        let is_array = dds.header10.as_ref().is_some_and(|header| header.array_size > 1);
        if is_array || dds.header.caps2.intersects(Caps2::CUBEMAP | Caps2::VOLUME) {
            return Err(NOT_FLAT.into());
        }
        let four_cc = dds.header.spf.fourcc.as_ref().map(|code| code.0.to_le_bytes());
        let is_grey = dds.header.spf.flags.contains(ddsfile::PixelFormatFlags::LUMINANCE);
        let encoding = match (dds.get_dxgi_format(), dds.get_d3d_format(), four_cc.as_ref()) {
            (Some(format), ..) => dxgi_encoding(format).ok_or_else(|| unsupported(format))?,
            (_, Some(format), _) => d3d_encoding(format).ok_or_else(|| unsupported(format))?,
            // Pillow writes grey with masks that match no Direct3D format.
            _ if is_grey && dds.header.spf.rgb_bit_count == Some(8) => Encoding::Channels(PixelFormat::R8, "L"),
            (.., Some(b"BC4U")) => Encoding::Bc4,
            (.., Some(b"BC5U")) => Encoding::Bc5,
            _ => return Err("has a pixel format that fwc does not know".into()),
        };
        let size = [dds.get_width(), dds.get_height()];
        let (mut rest, mut levels) = (&bytes[bytes.len() - dds.data.len()..], Vec::new());
        for level in 0..dds.get_num_mipmap_levels().clamp(1, full_mip_count(size)) {
            let length = encoding.bytes(mip_size(size, level));
            levels.push(rest.split_off(..length).ok_or(CUT_SHORT)?);
        }
        let says_premultiplied = dds.header10.as_ref().is_some_and(|it| it.alpha_mode == AlphaMode::PreMultiplied);
        Ok(Self {
            size,
            payload: Payload::Plain(encoding),
            // Most tools mark colours as UNORM too, so only these two formats are a sign of data.
            is_data: matches!(encoding, Encoding::Bc4 | Encoding::Bc5),
            is_premultiplied: says_premultiplied || matches!(four_cc.as_ref(), Some(b"DXT2" | b"DXT4")),
            is_upside_down: false,
            supercompression: None,
            levels,
        })
    }

    pub fn header(&self) -> Header {
        let Self { size, is_premultiplied, .. } = *self;
        let stored = self.levels.first().map_or(0, |level| level.len() as u64);
        // BC1 has two pixels in a byte, and the largest blocks of ASTC have nine.
        let (format, pixels_in_byte) = match &self.payload {
            Payload::Plain(encoding) => (encoding.decoded(), 2),
            Payload::Basis(basis) => (basis.format(), 9),
        };
        let max_pixels = if self.supercompression.is_some() { u64::MAX } else { pixels_in_byte * stored };
        Header { size, format, is_data: self.is_data && !format.is_float(), is_premultiplied, max_pixels }
    }

    pub fn decode(&self) -> Result<Vec<Image>, String> {
        let mut images = Vec::new();
        for (level, stored) in (0..full_mip_count(self.size)).zip(&self.levels) {
            let size = mip_size(self.size, level);
            let mut image = match &self.payload {
                Payload::Plain(encoding) => encoding.decode(&self.inflate(stored, encoding.bytes(size))?, size),
                Payload::Basis(basis) => basis.decode(level)?,
            };
            if self.is_upside_down {
                let rows = image.bytes.rchunks(size[0] as usize * image.format.bytes_per_pixel());
                image.bytes = rows.flatten().copied().collect();
            }
            images.push(image);
        }
        if images.is_empty() { Err("has no pixels".into()) } else { Ok(images) }
    }

    fn inflate<'b>(&self, stored: &'b [u8], length: usize) -> Result<Cow<'b, [u8]>, String> {
        let read = |source: &mut dyn Read| {
            let mut bytes = Vec::new();
            source.take(length as u64).read_to_end(&mut bytes).map_err(damaged)?;
            Ok::<_, String>(Cow::Owned(bytes))
        };
        let bytes = match self.supercompression {
            None => Cow::Borrowed(stored),
            Some(SupercompressionScheme::Zstandard) => {
                read(&mut ruzstd::decoding::StreamingDecoder::new(stored).map_err(damaged)?)?
            }
            Some(SupercompressionScheme::ZLIB) => read(&mut flate2::read::ZlibDecoder::new(stored))?,
            Some(other) => return Err(format!("is supercompressed with {other:?}")),
        };
        if bytes.len() < length { Err(CUT_SHORT.into()) } else { Ok(bytes) }
    }
}

impl Encoding {
    fn decoded(self) -> PixelFormat {
        match self {
            Self::Channels(PixelFormat::R16Float, "L") => PixelFormat::R32Float,
            Self::Channels(channel, "L") => channel,
            Self::Channels(PixelFormat::R16, _) => PixelFormat::Rgba16,
            Self::Channels(PixelFormat::R16Float | PixelFormat::R32Float, _) | Self::Bc6 { .. } => {
                PixelFormat::Rgba32Float
            }
            Self::Bc4 => PixelFormat::R8,
            _ => PixelFormat::Rgba8,
        }
    }

    /// The side of a block in pixels, and its size in bytes.
    fn block(self) -> (u32, usize) {
        match self {
            Self::Channels(channel, order) => (1, channel.bytes_per_pixel() * order.len()),
            Self::Bc1 | Self::Bc1Opaque | Self::Bc4 => (4, 8),
            _ => (4, 16),
        }
    }

    /// The length of a level.
    fn bytes(self, size: [u32; 2]) -> usize {
        let (side, bytes) = self.block();
        size.iter().fold(bytes, |bytes, pixels| bytes.saturating_mul(pixels.div_ceil(side) as usize))
    }

    fn decode(self, bytes: &[u8], size: [u32; 2]) -> Image {
        let (side, length) = self.block();
        let mut image = Image::from_fn(size, self.decoded(), |_| [0.0; 4]);
        let corners =
            (0..size[1]).step_by(side as usize).flat_map(|y| (0..size[0]).step_by(side as usize).map(move |x| (x, y)));
        for ((left, top), block) in corners.zip(bytes.chunks_exact(length)) {
            if let Self::Channels(channel, order) = self {
                image.set(left, top, read_channels(block, channel, order));
                continue;
            }
            for (index, pixel) in (0..).zip(self.decode_block(block)) {
                let (x, y) = (left + index % 4, top + index / 4);
                if x < size[0] && y < size[1] {
                    image.set(x, y, pixel);
                }
            }
        }
        image
    }

    fn decode_block(self, block: &[u8]) -> [[f32; 4]; 16] {
        let mut bytes = [0; 64];
        match self {
            Self::Bc1 | Self::Bc1Opaque => bcdec_rs::bc1(block, &mut bytes, 16),
            Self::Bc2 => bcdec_rs::bc2(block, &mut bytes, 16),
            Self::Bc3 => bcdec_rs::bc3(block, &mut bytes, 16),
            Self::Bc4 => bcdec_rs::bc4(block, &mut bytes, 4, false),
            Self::Bc5 => bcdec_rs::bc5(block, &mut bytes, 8, false),
            Self::Bc6 { is_signed } => {
                let mut floats = [0.0; 48];
                bcdec_rs::bc6h_float(block, &mut floats, 12, is_signed);
                return std::array::from_fn(|index| {
                    [floats[3 * index], floats[3 * index + 1], floats[3 * index + 2], 1.0]
                });
            }
            Self::Bc7 | Self::Channels(..) => bcdec_rs::bc7(block, &mut bytes, 16),
        }
        let order = match self {
            Self::Bc1Opaque => "RGBX",
            Self::Bc4 => "L",
            Self::Bc5 => "RG",
            _ => "RGBA",
        };
        std::array::from_fn(|index| {
            let mut pixel = read_channels(&bytes[index * order.len()..], PixelFormat::R8, order);
            if self == Self::Bc5 {
                // BC5 holds normal maps without their Z.
                pixel[2] = normal_z(pixel[0], pixel[1]);
            }
            pixel
        })
    }
}

fn read_channels(bytes: &[u8], channel: PixelFormat, order: &str) -> [f32; 4] {
    let blank = if order == "A" { 1.0 } else { 0.0 };
    let mut pixel = [blank, blank, blank, 1.0];
    for (name, bytes) in order.chars().zip(bytes.chunks(channel.bytes_per_pixel())) {
        let value = read_pixel(channel, bytes)[0];
        match "RGBA".find(name) {
            Some(index) => pixel[index] = value,
            None if name == 'L' => pixel[..3].fill(value),
            None => {}
        }
    }
    pixel
}

fn unsupported(format: impl std::fmt::Debug) -> String {
    format!(
        "has the pixel format {format:?}; fwc reads BC1 to BC7, ASTC, Basis Universal, and plain 8-bit, 16-bit and float channels"
    )
}

fn vulkan_encoding(format: ktx2::Format) -> Option<Encoding> {
    use Encoding::Channels;
    use PixelFormat::{R8, R16, R16Float, R32Float};
    use ktx2::Format as F;
    Some(match format {
        F::R8_UNORM | F::R8_SRGB => Channels(R8, "L"),
        F::R8G8_UNORM | F::R8G8_SRGB => Channels(R8, "RG"),
        F::R8G8B8_UNORM | F::R8G8B8_SRGB => Channels(R8, "RGB"),
        F::B8G8R8_UNORM | F::B8G8R8_SRGB => Channels(R8, "BGR"),
        F::R8G8B8A8_UNORM | F::R8G8B8A8_SRGB => Channels(R8, "RGBA"),
        F::B8G8R8A8_UNORM | F::B8G8R8A8_SRGB => Channels(R8, "BGRA"),
        F::R16_UNORM => Channels(R16, "L"),
        F::R16G16_UNORM => Channels(R16, "RG"),
        F::R16G16B16_UNORM => Channels(R16, "RGB"),
        F::R16G16B16A16_UNORM => Channels(R16, "RGBA"),
        F::R16_SFLOAT => Channels(R16Float, "L"),
        F::R16G16_SFLOAT => Channels(R16Float, "RG"),
        F::R16G16B16_SFLOAT => Channels(R16Float, "RGB"),
        F::R16G16B16A16_SFLOAT => Channels(R16Float, "RGBA"),
        F::R32_SFLOAT => Channels(R32Float, "L"),
        F::R32G32_SFLOAT => Channels(R32Float, "RG"),
        F::R32G32B32_SFLOAT => Channels(R32Float, "RGB"),
        F::R32G32B32A32_SFLOAT => Channels(R32Float, "RGBA"),
        F::BC1_RGB_UNORM_BLOCK | F::BC1_RGB_SRGB_BLOCK => Encoding::Bc1Opaque,
        F::BC1_RGBA_UNORM_BLOCK | F::BC1_RGBA_SRGB_BLOCK => Encoding::Bc1,
        F::BC2_UNORM_BLOCK | F::BC2_SRGB_BLOCK => Encoding::Bc2,
        F::BC3_UNORM_BLOCK | F::BC3_SRGB_BLOCK => Encoding::Bc3,
        F::BC4_UNORM_BLOCK => Encoding::Bc4,
        F::BC5_UNORM_BLOCK => Encoding::Bc5,
        F::BC6H_UFLOAT_BLOCK => Encoding::Bc6 { is_signed: false },
        F::BC6H_SFLOAT_BLOCK => Encoding::Bc6 { is_signed: true },
        F::BC7_UNORM_BLOCK | F::BC7_SRGB_BLOCK => Encoding::Bc7,
        _ => return None,
    })
}

fn dxgi_encoding(format: DxgiFormat) -> Option<Encoding> {
    use DxgiFormat as F;
    use Encoding::Channels;
    use PixelFormat::{R8, R16, R16Float, R32Float};
    Some(match format {
        F::R8_UNorm => Channels(R8, "L"),
        F::A8_UNorm => Channels(R8, "A"),
        F::R8G8_UNorm => Channels(R8, "RG"),
        F::R8G8B8A8_Typeless | F::R8G8B8A8_UNorm | F::R8G8B8A8_UNorm_sRGB => Channels(R8, "RGBA"),
        F::B8G8R8A8_Typeless | F::B8G8R8A8_UNorm | F::B8G8R8A8_UNorm_sRGB => Channels(R8, "BGRA"),
        F::B8G8R8X8_UNorm | F::B8G8R8X8_UNorm_sRGB => Channels(R8, "BGRX"),
        F::R16_UNorm => Channels(R16, "L"),
        F::R16G16_UNorm => Channels(R16, "RG"),
        F::R16G16B16A16_UNorm => Channels(R16, "RGBA"),
        F::R16_Float => Channels(R16Float, "L"),
        F::R16G16_Float => Channels(R16Float, "RG"),
        F::R16G16B16A16_Float => Channels(R16Float, "RGBA"),
        F::R32_Float => Channels(R32Float, "L"),
        F::R32G32_Float => Channels(R32Float, "RG"),
        F::R32G32B32_Float => Channels(R32Float, "RGB"),
        F::R32G32B32A32_Float => Channels(R32Float, "RGBA"),
        F::BC1_Typeless | F::BC1_UNorm | F::BC1_UNorm_sRGB => Encoding::Bc1,
        F::BC2_Typeless | F::BC2_UNorm | F::BC2_UNorm_sRGB => Encoding::Bc2,
        F::BC3_Typeless | F::BC3_UNorm | F::BC3_UNorm_sRGB => Encoding::Bc3,
        F::BC4_Typeless | F::BC4_UNorm => Encoding::Bc4,
        F::BC5_Typeless | F::BC5_UNorm => Encoding::Bc5,
        F::BC6H_UF16 => Encoding::Bc6 { is_signed: false },
        F::BC6H_SF16 => Encoding::Bc6 { is_signed: true },
        F::BC7_Typeless | F::BC7_UNorm | F::BC7_UNorm_sRGB => Encoding::Bc7,
        _ => return None,
    })
}

/// Direct3D 9 names a pixel's channels from its highest bits down.
fn d3d_encoding(format: D3DFormat) -> Option<Encoding> {
    use D3DFormat as F;
    use Encoding::Channels;
    use PixelFormat::{R8, R16, R16Float, R32Float};
    Some(match format {
        F::L8 => Channels(R8, "L"),
        F::A8 => Channels(R8, "A"),
        F::A8L8 => Channels(R8, "LA"),
        F::R8G8B8 => Channels(R8, "BGR"),
        F::A8R8G8B8 => Channels(R8, "BGRA"),
        F::X8R8G8B8 => Channels(R8, "BGRX"),
        F::A8B8G8R8 => Channels(R8, "RGBA"),
        F::X8B8G8R8 => Channels(R8, "RGBX"),
        F::L16 => Channels(R16, "L"),
        F::G16R16 => Channels(R16, "RG"),
        F::A16B16G16R16 => Channels(R16, "RGBA"),
        F::R16F => Channels(R16Float, "L"),
        F::G16R16F => Channels(R16Float, "RG"),
        F::A16B16G16R16F => Channels(R16Float, "RGBA"),
        F::R32F => Channels(R32Float, "L"),
        F::G32R32F => Channels(R32Float, "RG"),
        F::A32B32G32R32F => Channels(R32Float, "RGBA"),
        F::DXT1 => Encoding::Bc1,
        F::DXT2 | F::DXT3 => Encoding::Bc2,
        F::DXT4 | F::DXT5 => Encoding::Bc3,
        _ => return None,
    })
}
