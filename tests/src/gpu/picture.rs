//! Pixels that were read back.

use image::RgbaImage;

/// An 8-bit picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub RgbaImage);

impl Picture {
    /// The red, green and blue at a point given as shares of the width and height, from the top left.
    pub fn at(&self, across: f32, down: f32) -> [u8; 3] {
        let [red, green, blue, _] =
            self.0[((across * self.0.width() as f32) as u32, (down * self.0.height() as f32) as u32)].0;
        [red, green, blue]
    }

    /// The column and row of each pixel that is not black.
    pub fn lit(&self) -> impl Iterator<Item = [u32; 2]> {
        self.0.enumerate_pixels().filter(|(.., pixel)| pixel.0[..3] != [0; 3]).map(|(x, y, _)| [x, y])
    }

    /// The left, top, right and bottom of the lit pixels, with the last two just outside them.
    pub fn lit_box(&self) -> Option<[u32; 4]> {
        let boxes = self.lit().map(|[x, y]| [x, y, x + 1, y + 1]);
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    /// How many pixels differ from another picture's by more than `tolerance` in some channel.
    pub fn differences(&self, other: &Self, tolerance: u8) -> usize {
        let pairs = self.0.pixels().zip(other.0.pixels());
        pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > tolerance)).count()
    }

    /// Writes it as a PNG in the folder that `FWC_PICTURES` names, if that is set, for a person to look at.
    pub fn keep(&self, name: &str) {
        if let Some(folder) = std::env::var_os("FWC_PICTURES") {
            let opaque = image::DynamicImage::from(self.0.clone()).to_rgb8();
            opaque.save(std::path::Path::new(&folder).join(name).with_extension("png")).unwrap();
        }
    }
}
