//! Smaller copies of an image, averaged as light rather than as stored bytes.

use std::array::from_fn;

use fwc_runtime::assets::format::{full_mip_count, mip_size};
use fwc_schemas::assets::ColorSpace;
use image::RgbaImage;
use rayon::prelude::*;

/// The image and every level below it, down to one pixel.
pub fn chain(image: RgbaImage, space: ColorSpace) -> Vec<RgbaImage> {
    let transfer = Transfer::new(space);
    let count = full_mip_count(image.dimensions().into());
    let mut levels = vec![image];
    for level in 1..count as usize {
        levels.push(halve(&levels[level - 1], &transfer));
    }
    levels
}

/// Gives each fully transparent pixel the colour of the level below, which is that of its surroundings.
pub fn bleed(levels: &mut [RgbaImage]) {
    for level in (1..levels.len()).rev() {
        let [fine, coarse] = &mut levels[level - 1..=level] else { continue };
        let (width, height) = fine.dimensions();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if fine[(x, y)][3] > 0 {
                continue;
            }
            // Filtering mixes a pixel with its direct neighbours, so their colour matters most.
            let around = (y.saturating_sub(1)..height.min(y + 2))
                .flat_map(|y| (x.saturating_sub(1)..width.min(x + 2)).map(move |x| (x, y)));
            let nearest = around.map(|at| fine[at]).max_by_key(|pixel| pixel[3]).filter(|pixel| pixel[3] > 0);
            let source = nearest.unwrap_or(coarse[(x * coarse.width() / width, y * coarse.height() / height)]);
            fine[(x, y)].0[..3].copy_from_slice(&source.0[..3]);
        }
    }
}

struct Transfer {
    /// The linear value of each byte.
    linear: [f32; 256],
    /// Where each byte gives way to the next.
    steps: [f32; 255],
    /// Alpha is opacity, so a transparent pixel's colour must not count.
    weighs_by_alpha: bool,
}

impl Transfer {
    fn new(space: ColorSpace) -> Self {
        let decode = |byte: f32| match (space, byte / 255.0) {
            (ColorSpace::Linear, value) => value,
            (ColorSpace::Srgb, value) => crate::color::srgb_to_linear(value),
        };
        Self {
            linear: from_fn(|byte| decode(byte as f32)),
            steps: from_fn(|byte| decode(byte as f32 + 0.5)),
            weighs_by_alpha: space == ColorSpace::Srgb,
        }
    }
}

fn halve(image: &RgbaImage, transfer: &Transfer) -> RgbaImage {
    let [width, height] = mip_size(image.dimensions().into(), 1);
    let columns: Vec<_> = (0..width).map(|x| footprint(x, width, image.width())).collect();
    let mut half = RgbaImage::new(width, height);
    half.par_chunks_mut(4 * width as usize).enumerate().for_each(|(y, row)| {
        let rows = footprint(y as u32, height, image.height());
        for (pixel, columns) in row.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            let (mut color, mut color_weight, mut alpha) = ([0.0; 3], 0.0, 0.0);
            for &(y, y_share) in &rows {
                for &(x, x_share) in columns {
                    let (source, share) = (image[(x, y)].0, x_share * y_share);
                    let opacity = f32::from(source[3]);
                    // The small constant keeps a colour where everything is transparent.
                    let weight = if transfer.weighs_by_alpha { share * (opacity + 1e-6) } else { share };
                    color = from_fn(|channel| color[channel] + weight * transfer.linear[usize::from(source[channel])]);
                    color_weight += weight;
                    alpha += share * opacity;
                }
            }
            let [r, g, b] = color.map(|sum| transfer.steps.partition_point(|step| *step <= sum / color_weight) as u8);
            *pixel = [r, g, b, (alpha + 0.5) as u8];
        }
    });
    half
}

/// The pixels of a line of `from` that pixel `index` of a line of `to` covers, with each one's share.
/// An odd line has no whole pairs, and dropping its last pixel would shift the image.
fn footprint(index: u32, to: u32, from: u32) -> Vec<(u32, f32)> {
    let (start, end) = (index * from, (index + 1) * from);
    let share = |source: u32| (end.min((source + 1) * to) - start.max(source * to)) as f32 / from as f32;
    (start / to..end.div_ceil(to)).map(|source| (source, share(source))).collect()
}
