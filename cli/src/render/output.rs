//! Contact sheets and PNG files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageResult, RgbaImage, imageops};

use super::text::TextRasterizer;

const GAP: u32 = 2;

/// Pictures of one size in a grid, each with a caption.
pub fn sheet(cells: &[(String, &RgbaImage)], columns: Option<u32>, rasterizer: &mut TextRasterizer) -> RgbaImage {
    let (count, (width, height)) = (cells.len() as u32, cells[0].1.dimensions());
    let columns = columns.unwrap_or_else(|| if count <= 4 { count } else { (count - 1).isqrt() + 1 }).min(count);
    let (across, down) = (width + GAP, height + GAP);
    let mut sheet =
        RgbaImage::from_pixel(columns * across - GAP, count.div_ceil(columns) * down - GAP, [0, 0, 0, 255].into());
    for (index, (caption, picture)) in (0..).zip(cells) {
        let mut cell = RgbaImage::clone(picture);
        let mut caption = rasterizer.line(caption, (height as f32 / 24.0).clamp(11.0, 24.0).round());
        caption.pixels_mut().for_each(|pixel| pixel.0 = [170, 176, 190, pixel[3]]);
        let backing = RgbaImage::from_pixel(caption.width() + 10, caption.height() + 6, [12, 14, 20, 190].into());
        imageops::overlay(&mut cell, &backing, 0, 0);
        imageops::overlay(&mut cell, &caption, 5, 3);
        imageops::overlay(&mut sheet, &cell, (index % columns * across).into(), (index / columns * down).into());
    }
    sheet
}

/// Pictures of one size in a grid with nothing between them, as `AnimatedTexture` reads it.
pub fn flipbook(frames: &[RgbaImage], columns: Option<u32>) -> RgbaImage {
    let (count, (width, height)) = (frames.len() as u32, frames[0].dimensions());
    let columns = columns.unwrap_or((count - 1).isqrt() + 1).min(count);
    let mut sheet = RgbaImage::new(columns * width, count.div_ceil(columns) * height);
    for (index, frame) in (0..).zip(frames) {
        imageops::replace(&mut sheet, frame, (index % columns * width).into(), (index / columns * height).into());
    }
    sheet
}

pub fn png(picture: RgbaImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    if picture.pixels().all(|pixel| pixel[3] == u8::MAX) {
        DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder)?;
    } else {
        picture.write_with_encoder(encoder)?;
    }
    Ok(bytes)
}
