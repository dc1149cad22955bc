//! Sheets, and the files that pictures are written as.

use std::io::Cursor;

use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Delay, DynamicImage, Frame, ImageResult, RgbaImage, imageops};

use super::lettering::Lettering;

const GAP: u32 = 2;

/// Pictures of one size in a grid, each with a caption.
pub fn sheet(cells: &[(String, &RgbaImage)], columns: Option<u32>, lettering: &mut Lettering) -> RgbaImage {
    let (count, (width, height)) = (cells.len() as u32, cells[0].1.dimensions());
    let columns = columns.unwrap_or_else(|| if count <= 4 { count } else { (count - 1).isqrt() + 1 }).min(count);
    let (across, down) = (width + GAP, height + GAP);
    let mut sheet =
        RgbaImage::from_pixel(columns * across - GAP, count.div_ceil(columns) * down - GAP, [0, 0, 0, 255].into());
    for (index, (caption, picture)) in (0..).zip(cells) {
        let mut cell = RgbaImage::clone(picture);
        let mut caption = lettering.line(caption, (height as f32 / 24.0).clamp(11.0, 24.0).round());
        caption.pixels_mut().for_each(|pixel| pixel.0 = [170, 176, 190, pixel[3]]);
        imageops::overlay(&mut cell, &caption, 7, 5);
        imageops::replace(&mut sheet, &cell, (index % columns * across).into(), (index / columns * down).into());
    }
    sheet
}

pub fn png(picture: RgbaImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder)?;
    Ok(bytes)
}

/// A GIF counts time in hundredths of a second, so frames take turns to round up and down.
pub fn gif(frames: impl IntoIterator<Item = RgbaImage>, fps: u32) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
    encoder.set_repeat(Repeat::Infinite)?;
    for (index, frame) in (0..).zip(frames) {
        let hundredths = (index + 1) * 100 / fps - index * 100 / fps;
        encoder.encode_frame(Frame::from_parts(frame, 0, 0, Delay::from_numer_denom_ms(10 * hundredths, 1)))?;
    }
    drop(encoder);
    Ok(bytes.into_inner())
}
