//! Text as pixels, in the monospaced font that the previewer's toolkit carries.

use eframe::egui::epaint::text::{FontDefinitions, Fonts};
use eframe::egui::{Color32, FontId};
use image::{Rgba, RgbaImage};

pub struct TextRasterizer(Fonts);

impl TextRasterizer {
    pub fn new() -> Self {
        Self(Fonts::new(Default::default(), FontDefinitions::default()))
    }

    /// One line in white on nothing, with letters `size` pixels tall.
    pub fn line(&mut self, text: &str, size: f32) -> RgbaImage {
        let mut fonts = self.0.with_pixels_per_point(1.0);
        let galley = fonts.layout_no_wrap(text.into(), FontId::monospace(size), Color32::WHITE);
        let (atlas, extent) = (fonts.image(), galley.size().ceil());
        let mut line =
            RgbaImage::from_pixel(extent.x.max(1.0) as u32, extent.y.max(1.0) as u32, Rgba([255, 255, 255, 0]));
        for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
            let (corner, [left, top], [right, bottom]) =
                (glyph.pos + glyph.uv_rect.offset, glyph.uv_rect.min, glyph.uv_rect.max);
            for (u, v) in (top..bottom).flat_map(|v| (left..right).map(move |u| (u, v))) {
                let [x, y] =
                    [corner.x + f32::from(u - left), corner.y + f32::from(v - top)].map(|at| at.round() as u32);
                if let Some(pixel) = line.get_pixel_mut_checked(x, y) {
                    pixel[3] = pixel[3].max(atlas[(usize::from(u), usize::from(v))].a());
                }
            }
        }
        line
    }
}
