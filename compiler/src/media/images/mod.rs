//! Decoding image files. A file's format is told by its bytes, whatever it is called, except that TGA has no signature.
//!
//! An error completes the sentence "the file ...".

mod basis;
mod exr;
mod gpu_containers;

use std::io::Cursor;

use fwc_runtime::assets::PixelFormat;
use fwc_runtime::assets::format::{read_pixel, write_pixel};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;

use self::gpu_containers::Container;

/// The formats that are read, for messages.
pub const FORMATS: &str = "PNG, JPEG, WebP, TGA, DDS, KTX2, EXR or HDR";

/// What a file says of itself before its pixels.
#[derive(Clone, Copy)]
pub struct Header {
    pub size: [u32; 2],
    /// What it is decoded to.
    pub format: PixelFormat,
    /// Whether the file says that it holds data rather than colours.
    pub is_data: bool,
    pub is_premultiplied: bool,
    /// The most pixels that a file of its format and length can hold.
    pub max_pixels: u64,
}

/// One mip level.
pub struct Image {
    pub size: [u32; 2],
    pub format: PixelFormat,
    pub bytes: Vec<u8>,
}

impl Image {
    pub fn from_fn(size: [u32; 2], format: PixelFormat, mut pixel: impl FnMut(usize) -> [f32; 4]) -> Self {
        let mut bytes = vec![0; size[0] as usize * size[1] as usize * format.bytes_per_pixel()];
        for (index, target) in bytes.chunks_exact_mut(format.bytes_per_pixel()).enumerate() {
            write_pixel(format, pixel(index), target);
        }
        Self { size, format, bytes }
    }

    fn offset(&self, x: u32, y: u32) -> usize {
        (y as usize * self.size[0] as usize + x as usize) * self.format.bytes_per_pixel()
    }

    /// The bytes from this pixel on.
    pub fn at(&self, x: u32, y: u32) -> &[u8] {
        &self.bytes[self.offset(x, y)..]
    }

    pub fn get(&self, x: u32, y: u32) -> [f32; 4] {
        read_pixel(self.format, self.at(x, y))
    }

    pub fn set(&mut self, x: u32, y: u32, pixel: [f32; 4]) {
        let offset = self.offset(x, y);
        write_pixel(self.format, pixel, &mut self.bytes[offset..]);
    }

    pub fn all(&self, test: impl Fn([f32; 4]) -> bool + Sync) -> bool {
        let [width, height] = self.size;
        (0..height).into_par_iter().all(|y| (0..width).all(|x| test(self.get(x, y))))
    }

    pub fn update(&mut self, f: impl Fn([f32; 4]) -> [f32; 4]) {
        for bytes in self.bytes.chunks_exact_mut(self.format.bytes_per_pixel()) {
            write_pixel(self.format, f(read_pixel(self.format, bytes)), bytes);
        }
    }
}

/// A file whose header has been read.
pub struct ImageFile<'a> {
    pub header: Header,
    decoder: Decoder<'a>,
}

enum Decoder<'a> {
    Plain(Box<dyn ImageDecoder + 'a>, Orientation),
    Exr(&'a [u8]),
    Container(Box<Container<'a>>),
}

impl<'a> ImageFile<'a> {
    pub fn open(bytes: &'a [u8], name: &str) -> Result<Self, String> {
        let container = |container: Container<'a>| Self {
            header: container.header(),
            decoder: Decoder::Container(Box::new(container)),
        };
        if bytes.starts_with(b"\xabKTX 20") {
            return Container::ktx2(bytes).map(container);
        }
        let format = match image::guess_format(bytes) {
            Ok(ImageFormat::Dds) => return Container::dds(bytes).map(container),
            Ok(ImageFormat::OpenExr) => return Ok(Self { header: exr::header(bytes)?, decoder: Decoder::Exr(bytes) }),
            Ok(ImageFormat::Jpeg) if !jpeg_ends(bytes) => return Err("is cut short".into()),
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Hdr)) => format,
            _ if bytes.starts_with(b"#?RGBE") => ImageFormat::Hdr,
            _ if name.to_ascii_lowercase().ends_with(".tga") => ImageFormat::Tga,
            Ok(other) => return Err(format!("is in the {} format", format!("{other:?}").to_uppercase())),
            Err(_) if bytes.starts_with(b"\xabKTX 11") => return Err("is in the KTX 1 format".into()),
            Err(_) => return Err("is not an image that fwc reads".into()),
        };
        let mut decoder: Box<dyn ImageDecoder> = match format {
            ImageFormat::Hdr => Box::new(image::codecs::hdr::HdrDecoder::new_nonstrict(bytes).map_err(damaged)?),
            _ => Box::new(ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?),
        };
        let orientation = decoder.orientation().map_err(damaged)?;
        let header = Header {
            size: upright_size(decoder.dimensions(), orientation),
            format: match decoder.color_type() {
                ColorType::L8 => PixelFormat::R8,
                ColorType::L16 => PixelFormat::R16,
                ColorType::La16 | ColorType::Rgb16 | ColorType::Rgba16 => PixelFormat::Rgba16,
                ColorType::Rgb32F | ColorType::Rgba32F => PixelFormat::Rgba32Float,
                _ => PixelFormat::Rgba8,
            },
            is_data: false,
            is_premultiplied: false,
            max_pixels: max_pixels(format, bytes.len() as u64),
        };
        Ok(Self { header, decoder: Decoder::Plain(decoder, orientation) })
    }

    /// The image, and then any mip levels that the file has.
    pub fn decode(self) -> Result<Vec<Image>, String> {
        let Header { size, format, .. } = self.header;
        let (decoder, orientation) = match self.decoder {
            Decoder::Plain(decoder, orientation) => (decoder, orientation),
            Decoder::Exr(bytes) => return Ok(vec![exr::decode(bytes, self.header)?]),
            Decoder::Container(container) => return container.decode(),
        };
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let bytes = match format {
            PixelFormat::R8 => image.into_luma8().into_raw(),
            PixelFormat::R16 => image.into_luma16().iter().flat_map(|value| value.to_le_bytes()).collect(),
            PixelFormat::Rgba16 => image.into_rgba16().iter().flat_map(|value| value.to_le_bytes()).collect(),
            PixelFormat::Rgba32Float => image.into_rgba32f().iter().flat_map(|value| value.to_le_bytes()).collect(),
            _ => image.into_rgba8().into_raw(),
        };
        Ok(vec![Image { size, format, bytes }])
    }
}

/// Whether an end marker follows the headers. The decoder fills a missing end with grey and says nothing.
fn jpeg_ends(bytes: &[u8]) -> bool {
    // A thumbnail inside a header has an end marker of its own.
    let mut rest = &bytes[2..];
    while let [0xff, 0xe0..=0xef, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default();
    }
    rest.array_windows().any(|marker| *marker == [0xff, 0xd9])
}

/// What the format's best compression fits in the file. A decoder would make room for all that a header
/// claims, and for a JPEG would go on to invent it.
fn max_pixels(format: ImageFormat, bytes: u64) -> u64 {
    match format {
        // It spends a bit or more on each block of 8 x 8.
        ImageFormat::Jpeg => 8 * 64 * bytes,
        // Deflate packs at most 1,032 one-bit pixels in a bit.
        ImageFormat::Png => 8 * 1032 * bytes,
        // A run of 128 pixels takes two bytes or more.
        ImageFormat::Tga => 64 * bytes,
        _ => u64::MAX,
    }
}

pub fn damaged(error: impl ToString) -> String {
    format!("cannot be decoded: {}", error.to_string().trim())
}

fn upright_size((width, height): (u32, u32), orientation: Orientation) -> [u32; 2] {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    if is_on_its_side { [height, width] } else { [width, height] }
}
