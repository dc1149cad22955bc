//! Smaller copies of an image, averaged as light rather than as stored bytes.

use fwc_runtime::assets::format::{full_mip_count, linear_to_srgb, mip_size, read_linear_pixel, write_pixel};
use rayon::prelude::*;

use super::images::Image;

/// What an image's numbers mean.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub is_srgb: bool,
    /// Alpha is opacity, so a transparent pixel's colour must not count.
    pub is_color: bool,
}

/// Adds the levels that are missing, down to one pixel.
pub fn complete(levels: &mut Vec<Image>, meaning: Meaning) {
    for level in levels.len()..full_mip_count(levels[0].size) as usize {
        levels.push(halve(&levels[level - 1], meaning));
    }
}

/// Gives each fully transparent pixel the colour of the level below, which is that of its surroundings.
pub fn bleed(levels: &mut [Image]) {
    for level in (1..levels.len()).rev() {
        let [fine, coarse] = &mut levels[level - 1..=level] else { continue };
        let [width, height] = fine.size;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if fine.get(x, y)[3] > 0.0 {
                continue;
            }
            // Filtering mixes a pixel with its direct neighbours, so their colour matters most.
            let around = (y.saturating_sub(1)..height.min(y + 2))
                .flat_map(|y| (x.saturating_sub(1)..width.min(x + 2)).map(move |x| (x, y)));
            let visible = around.map(|(x, y)| fine.get(x, y)).filter(|pixel| pixel[3] > 0.0);
            let nearest = visible.max_by(|a, b| a[3].total_cmp(&b[3]));
            let below = || coarse.get(x * coarse.size[0] / width, y * coarse.size[1] / height);
            let [red, green, blue, _] = nearest.unwrap_or_else(below);
            fine.set(x, y, [red, green, blue, 0.0]);
        }
    }
}

fn halve(image: &Image, meaning: Meaning) -> Image {
    let (size @ [width, height], format) = (mip_size(image.size, 1), image.format);
    let columns: Vec<_> = (0..width).map(|x| footprint(x, width, image.size[0])).collect();
    let row_bytes = width as usize * format.bytes_per_pixel();
    let mut bytes = vec![0; row_bytes * height as usize];
    bytes.par_chunks_mut(row_bytes).enumerate().for_each(|(y, row)| {
        let rows = footprint(y as u32, height, image.size[1]);
        for (target, columns) in row.chunks_exact_mut(format.bytes_per_pixel()).zip(&columns) {
            let ([mut red, mut green, mut blue, mut alpha], mut color_weight) = ([0.0; 4], 0.0);
            for &(y, y_share) in &rows {
                for &(x, x_share) in columns {
                    let (source, share) =
                        (read_linear_pixel(format, meaning.is_srgb, image.at(x, y)), x_share * y_share);
                    // The small constant keeps a colour where everything is transparent.
                    let weight = if meaning.is_color { share * (source[3].clamp(0.0, 1.0) + 4e-9) } else { share };
                    red += weight * source[0];
                    green += weight * source[1];
                    blue += weight * source[2];
                    alpha += share * source[3];
                    color_weight += weight;
                }
            }
            let encode =
                |sum: f32| if meaning.is_srgb { linear_to_srgb(sum / color_weight) } else { sum / color_weight };
            write_pixel(format, [encode(red), encode(green), encode(blue), alpha], target);
        }
    });
    Image { size, format, bytes }
}

/// The pixels of a line of `from` that pixel `index` of a line of `to` covers, with each one's share.
/// An odd line has no whole pairs, and dropping its last pixel would shift the image.
fn footprint(index: u32, to: u32, from: u32) -> Vec<(u32, f32)> {
    let (start, end) = (index * from, (index + 1) * from);
    let share = |source: u32| (end.min((source + 1) * to) - start.max(source * to)) as f32 / from as f32;
    (start / to..end.div_ceil(to)).map(|source| (source, share(source))).collect()
}
