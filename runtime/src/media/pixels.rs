//! The formats that a texture's pixels are stored in.

use std::sync::LazyLock;

use super::format::{ArchivedPixelFormatRecord, PixelFormatRecord};

/// How a texture's pixels are stored. Numbers are little-endian, and alpha is straight. The one channel of an `R`
/// format is grey: it stands for red, green and blue, with an alpha of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Four 8-bit integers.
    Rgba8,
    /// Four 16-bit integers.
    Rgba16,
    /// Four half floats.
    Rgba16Float,
    /// Four floats.
    Rgba32Float,
    /// One 8-bit integer.
    R8,
    /// One 16-bit integer.
    R16,
    /// One half float.
    R16Float,
    /// One float.
    R32Float,
    /// Compressed, in a bundle that was built for a platform.
    Blocks(BlockFormat),
}

/// A GPU's compressed format. Blocks of 4 x 4 pixels run in rows from the top left, and may reach past the edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockFormat {
    /// BC1: opaque colour.
    Bc1,
    /// Unsigned BC4: grey.
    Bc4,
    /// Unsigned BC5: a normal's X and Y. Whatever samples it must work out Z.
    Bc5,
    /// Unsigned BC6H: opaque half floats.
    Bc6h,
    /// BC7: colour and alpha.
    Bc7,
    /// ETC2 RGB8: opaque colour.
    Etc2Rgb,
    /// ETC2 RGBA8: colour and alpha.
    Etc2Rgba,
    /// Unsigned EAC R11: grey.
    EacR11,
    /// Unsigned EAC RG11: a normal's X and Y, as [`Bc5`](Self::Bc5).
    EacRg11,
}

impl BlockFormat {
    /// The size of one block.
    pub fn block_bytes(self) -> usize {
        match self {
            Self::Bc1 | Self::Bc4 | Self::Etc2Rgb | Self::EacR11 => 8,
            Self::Bc5 | Self::Bc6h | Self::Bc7 | Self::Etc2Rgba | Self::EacRg11 => 16,
        }
    }
}

impl PixelFormat {
    /// 4 for colour, 2 for a compressed normal map, or 1 for grey.
    pub fn channels(self) -> usize {
        match self {
            Self::Rgba8 | Self::Rgba16 | Self::Rgba16Float | Self::Rgba32Float => 4,
            Self::R8 | Self::R16 | Self::R16Float | Self::R32Float => 1,
            Self::Blocks(BlockFormat::Bc4 | BlockFormat::EacR11) => 1,
            Self::Blocks(BlockFormat::Bc5 | BlockFormat::EacRg11) => 2,
            Self::Blocks(_) => 4,
        }
    }

    /// The format that blocks decode to. Any other format is its own.
    pub fn decoded(self) -> Self {
        match self {
            Self::Blocks(BlockFormat::Bc6h) => Self::Rgba16Float,
            Self::Blocks(BlockFormat::Bc4 | BlockFormat::EacR11) => Self::R8,
            Self::Blocks(_) => Self::Rgba8,
            plain => plain,
        }
    }

    /// The size of a level of this width and height.
    pub fn level_bytes(self, size: [u32; 2]) -> usize {
        let (side, bytes) = match self {
            Self::Blocks(format) => (4, format.block_bytes()),
            _ => (1, self.bytes_per_pixel()),
        };
        size.iter().fold(bytes, |bytes, pixels| bytes.saturating_mul(pixels.div_ceil(side) as usize))
    }

    /// The size of one pixel, once [decoded](Self::decoded).
    pub fn bytes_per_pixel(self) -> usize {
        let bytes = match self {
            Self::Rgba8 | Self::R8 => 1,
            Self::Rgba16 | Self::R16 | Self::Rgba16Float | Self::R16Float => 2,
            Self::Rgba32Float | Self::R32Float => 4,
            Self::Blocks(_) => return self.decoded().bytes_per_pixel(),
        };
        bytes * self.channels()
    }

    /// Whether its values are floats, which are linear and may be outside 0 to 1.
    pub fn is_float(self) -> bool {
        matches!(self.decoded(), Self::Rgba16Float | Self::Rgba32Float | Self::R16Float | Self::R32Float)
    }
}

impl From<PixelFormat> for PixelFormatRecord {
    fn from(format: PixelFormat) -> Self {
        match format {
            PixelFormat::Rgba8 => Self::Rgba8,
            PixelFormat::Rgba16 => Self::Rgba16,
            PixelFormat::Rgba16Float => Self::Rgba16Float,
            PixelFormat::Rgba32Float => Self::Rgba32Float,
            PixelFormat::R8 => Self::R8,
            PixelFormat::R16 => Self::R16,
            PixelFormat::R16Float => Self::R16Float,
            PixelFormat::R32Float => Self::R32Float,
            PixelFormat::Blocks(BlockFormat::Bc1) => Self::Bc1,
            PixelFormat::Blocks(BlockFormat::Bc4) => Self::Bc4,
            PixelFormat::Blocks(BlockFormat::Bc5) => Self::Bc5,
            PixelFormat::Blocks(BlockFormat::Bc6h) => Self::Bc6h,
            PixelFormat::Blocks(BlockFormat::Bc7) => Self::Bc7,
            PixelFormat::Blocks(BlockFormat::Etc2Rgb) => Self::Etc2Rgb,
            PixelFormat::Blocks(BlockFormat::Etc2Rgba) => Self::Etc2Rgba,
            PixelFormat::Blocks(BlockFormat::EacR11) => Self::EacR11,
            PixelFormat::Blocks(BlockFormat::EacRg11) => Self::EacRg11,
        }
    }
}

impl ArchivedPixelFormatRecord {
    /// The public form.
    pub fn get(&self) -> PixelFormat {
        match self {
            Self::Rgba8 => PixelFormat::Rgba8,
            Self::Rgba16 => PixelFormat::Rgba16,
            Self::Rgba16Float => PixelFormat::Rgba16Float,
            Self::Rgba32Float => PixelFormat::Rgba32Float,
            Self::R8 => PixelFormat::R8,
            Self::R16 => PixelFormat::R16,
            Self::R16Float => PixelFormat::R16Float,
            Self::R32Float => PixelFormat::R32Float,
            Self::Bc1 => PixelFormat::Blocks(BlockFormat::Bc1),
            Self::Bc4 => PixelFormat::Blocks(BlockFormat::Bc4),
            Self::Bc5 => PixelFormat::Blocks(BlockFormat::Bc5),
            Self::Bc6h => PixelFormat::Blocks(BlockFormat::Bc6h),
            Self::Bc7 => PixelFormat::Blocks(BlockFormat::Bc7),
            Self::Etc2Rgb => PixelFormat::Blocks(BlockFormat::Etc2Rgb),
            Self::Etc2Rgba => PixelFormat::Blocks(BlockFormat::Etc2Rgba),
            Self::EacR11 => PixelFormat::Blocks(BlockFormat::EacR11),
            Self::EacRg11 => PixelFormat::Blocks(BlockFormat::EacRg11),
        }
    }
}

/// The red, green, blue and alpha of the pixel that starts `bytes`, with integers scaled to 0 to 1. Blocks must
/// be decoded first.
pub fn read_pixel(format: PixelFormat, bytes: &[u8]) -> [f32; 4] {
    let short = |channel: usize| u16::from_le_bytes(bytes.as_chunks().0[channel]);
    let read = |channel: usize| match format {
        PixelFormat::Rgba8 | PixelFormat::R8 => f32::from(bytes[channel]) / 255.0,
        PixelFormat::Rgba16 | PixelFormat::R16 => f32::from(short(channel)) / 65_535.0,
        PixelFormat::Rgba16Float | PixelFormat::R16Float => from_half(short(channel)),
        PixelFormat::Rgba32Float | PixelFormat::R32Float => f32::from_le_bytes(bytes.as_chunks().0[channel]),
        PixelFormat::Blocks(_) => 0.0,
    };
    if format.channels() == 4 {
        return [read(0), read(1), read(2), read(3)];
    }
    let grey = read(0);
    [grey, grey, grey, 1.0]
}

/// As [`read_pixel`], with sRGB decoded.
pub fn read_linear_pixel(format: PixelFormat, is_srgb: bool, bytes: &[u8]) -> [f32; 4] {
    static BYTES: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| srgb_to_linear(byte as f32 / 255.0)));
    let [red, green, blue, alpha] = read_pixel(format, bytes);
    let decode = |value: f32| match format {
        _ if !is_srgb => value,
        PixelFormat::Rgba8 | PixelFormat::R8 => BYTES[usize::from((value * 255.0 + 0.5) as u8)],
        _ => srgb_to_linear(value),
    };
    [decode(red), decode(green), decode(blue), alpha]
}

/// Stores a pixel at the start of `bytes`, rounded to the nearest value that the format has.
pub fn write_pixel(format: PixelFormat, pixel: [f32; 4], bytes: &mut [u8]) {
    for (channel, &value) in pixel[..format.channels()].iter().enumerate() {
        match format {
            PixelFormat::Rgba8 | PixelFormat::R8 => bytes[channel] = (value * 255.0 + 0.5) as u8,
            PixelFormat::Rgba16 | PixelFormat::R16 => {
                bytes.as_chunks_mut().0[channel] = ((value * 65_535.0 + 0.5) as u16).to_le_bytes();
            }
            PixelFormat::Rgba16Float | PixelFormat::R16Float => {
                bytes.as_chunks_mut().0[channel] = to_half(value).to_le_bytes();
            }
            PixelFormat::Rgba32Float | PixelFormat::R32Float => bytes.as_chunks_mut().0[channel] = value.to_le_bytes(),
            PixelFormat::Blocks(_) => {}
        }
    }
}

/// Pixels in another format. `read` gives the values of the pixel in some bytes.
pub fn convert_pixels(bytes: &[u8], from: PixelFormat, to: PixelFormat, read: impl Fn(&[u8]) -> [f32; 4]) -> Vec<u8> {
    let mut converted = vec![0; bytes.len() / from.bytes_per_pixel() * to.bytes_per_pixel()];
    let targets = converted.chunks_exact_mut(to.bytes_per_pixel());
    for (source, target) in bytes.chunks_exact(from.bytes_per_pixel()).zip(targets) {
        write_pixel(to, read(source), target);
    }
    converted
}

/// The blue of a normal map's pixel, from its red and green. All three run from 0 to 1.
pub fn normal_z(red: f32, green: f32) -> f32 {
    let [x, y] = [red, green].map(|value| 2.0 * value - 1.0);
    0.5 + 0.5 * (1.0 - x * x - y * y).max(0.0).sqrt()
}

/// An sRGB channel from 0 to 1 as an amount of light.
pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

/// The inverse of [`srgb_to_linear`].
pub fn linear_to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}

/// 2^112: the ratio between a float and a half float whose exponent bits are equal.
const HALF_BIAS: f32 = f32::from_bits(0x7780_0000);

fn from_half(bits: u16) -> f32 {
    let magnitude = f32::from_bits(u32::from(bits & 0x7fff) << 13) * HALF_BIAS;
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

/// A value that is too large becomes the largest finite one.
fn to_half(value: f32) -> u16 {
    let magnitude = ((value.abs().min(65_504.0) / HALF_BIAS).to_bits() + 0x1000) >> 13;
    magnitude as u16 | u16::from(value.is_sign_negative()) << 15
}

#[cfg(test)]
mod tests {
    use super::{from_half, to_half};

    #[test]
    fn every_finite_half_float_has_its_ieee_value_and_converts_back() {
        for bits in (0..=u16::MAX).filter(|bits| bits & 0x7c00 != 0x7c00) {
            let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
            let magnitude =
                if exponent == 0 { fraction / 16_384.0 } else { (1.0 + fraction) * 2f64.powi(exponent - 15) };
            assert_eq!(f64::from(from_half(bits)), if bits >> 15 == 0 { magnitude } else { -magnitude });
            assert_eq!(to_half(from_half(bits)), bits);
        }
        assert_eq!([1e9, 1.0004, 1.0006].map(to_half), [0x7bff, 0x3c00, 0x3c01]);
    }
}
