//! KTX2 files that hold Basis Universal or ASTC.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use fwc_runtime::assets::PixelFormat;
use fwc_runtime::assets::format::{mip_size, normal_z, read_pixel};

use super::Image;

const DAMAGED: &str = "has damaged Basis Universal or ASTC data";

pub struct Basis<'a> {
    transcoder: Transcoder<'a>,
    channels: Channels,
}

/// What the decoded red, green, blue and alpha hold.
#[derive(Clone, Copy, PartialEq)]
enum Channels {
    Color,
    Light,
    Grey,
    /// A normal map's X is in red, and its Y in this channel.
    Normal(usize),
}

impl<'a> Basis<'a> {
    /// Whether a file in this Vulkan format is read here.
    pub fn reads(format: Option<ktx2::Format>) -> bool {
        const ASTC_4X4_HDR: u32 = 1_000_066_000;
        const ASTC_6X6_HDR: u32 = 1_000_066_004;
        format.is_none_or(|format| matches!(format.value(), 157..=184 | ASTC_4X4_HDR | ASTC_6X6_HDR))
    }

    /// `descriptor` is the file's data format descriptor.
    pub fn open(file: &'a [u8], descriptor: &[u8], is_data: bool) -> Result<Self, String> {
        let transcoder = Transcoder::new(file).map_err(|_| DAMAGED)?;
        if transcoder.is_video() {
            return Err("is a video".into());
        }
        // The channel ids of its samples, from the Khronos Data Format Specification.
        let samples = [31, 47].map(|offset| descriptor.get(offset).map(|byte| byte & 15));
        let channels = match (transcoder.source_format(), samples) {
            _ if transcoder.supports(TargetFormat::RgbaHalf) => Channels::Light,
            (SourceFormat::Etc1s, [Some(3), None]) | (SourceFormat::UastcLdr, [Some(4), _]) => Channels::Grey,
            (SourceFormat::Etc1s, [Some(3), Some(4)]) | (SourceFormat::UastcLdr, [Some(5), _]) if is_data => {
                Channels::Normal(3)
            }
            (SourceFormat::UastcLdr, [Some(6), _]) if is_data => Channels::Normal(1),
            _ => Channels::Color,
        };
        Ok(Self { transcoder, channels })
    }

    pub fn format(&self) -> PixelFormat {
        match self.channels {
            Channels::Light => PixelFormat::Rgba32Float,
            Channels::Grey => PixelFormat::R8,
            Channels::Color | Channels::Normal(_) => PixelFormat::Rgba8,
        }
    }

    pub fn decode(&self, level: u32) -> Result<Image, String> {
        let (target, decoded) = match self.channels {
            Channels::Light => (TargetFormat::RgbaHalf, PixelFormat::Rgba16Float),
            _ => (TargetFormat::Rgba32, PixelFormat::Rgba8),
        };
        let bytes = self.transcoder.transcode(level, target, DecodeFlags::NONE).map_err(|_| DAMAGED)?;
        let size = mip_size(self.transcoder.base_dimensions().into(), level);
        Ok(Image::from_fn(size, self.format(), |index| {
            let pixel = read_pixel(decoded, &bytes[index * decoded.bytes_per_pixel()..]);
            match self.channels {
                Channels::Normal(y) => [pixel[0], pixel[y], normal_z(pixel[0], pixel[y]), 1.0],
                _ => pixel,
            }
        }))
    }
}
