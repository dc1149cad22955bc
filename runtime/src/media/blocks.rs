//! Decoding compressed blocks, for a device that lacks their format and for sampling on the CPU.

use super::pixels::{BlockFormat, PixelFormat, normal_z, write_pixel};

/// Four rows of four pixels in [`PixelFormat::decoded`], and then padding.
pub(super) type Pixels = [u8; 128];

/// The block that starts `bytes`.
pub(super) fn decode_block(format: BlockFormat, bytes: &[u8]) -> Pixels {
    let mut pixels = [0; 128];
    let word = |index: usize| u64::from_be_bytes(bytes.as_chunks().0[index]);
    match format {
        BlockFormat::Bc1 => bcdec_rs::bc1(bytes, &mut pixels, 16),
        BlockFormat::Bc4 => bcdec_rs::bc4(bytes, &mut pixels, 4, false),
        BlockFormat::Bc5 => {
            let mut pairs = [[0; 2]; 16];
            bcdec_rs::bc5(bytes, pairs.as_flattened_mut(), 8, false);
            write_normals(pairs, &mut pixels);
        }
        BlockFormat::Bc6h => {
            const ONE: u16 = 0x3c00;
            let mut colors = [[0; 3]; 16];
            bcdec_rs::bc6h_half(bytes, colors.as_flattened_mut(), 12, false);
            pixels = bytemuck::cast(colors.map(|[red, green, blue]| [red, green, blue, ONE].map(u16::to_le_bytes)));
        }
        BlockFormat::Bc7 => bcdec_rs::bc7(bytes, &mut pixels, 16),
        BlockFormat::Etc2Rgb => write_etc(word(0), [255; 16], &mut pixels),
        BlockFormat::Etc2Rgba => write_etc(word(1), eac_alpha(word(0)), &mut pixels),
        BlockFormat::EacR11 => pixels[..16].copy_from_slice(&eac_r11(word(0))),
        BlockFormat::EacRg11 => {
            let [red, green] = [word(0), word(1)].map(eac_r11);
            write_normals(std::array::from_fn(|index| [red[index], green[index]]), &mut pixels);
        }
    }
    pixels
}

/// A level's blocks as rows of pixels in [`PixelFormat::decoded`].
pub fn decode_blocks(format: BlockFormat, blocks: &[u8], size: [u32; 2]) -> Vec<u8> {
    let pixel_bytes = PixelFormat::Blocks(format).bytes_per_pixel();
    let row_bytes = size[0] as usize * pixel_bytes;
    let mut image = vec![0; row_bytes * size[1] as usize];
    let block_rows = blocks.chunks_exact(size[0].div_ceil(4) as usize * format.block_bytes());
    for (blocks, rows) in block_rows.zip(image.chunks_mut(4 * row_bytes)) {
        for (column, block) in blocks.chunks_exact(format.block_bytes()).enumerate() {
            let pixels = decode_block(format, block);
            let start = 4 * column * pixel_bytes;
            let length = (4 * pixel_bytes).min(row_bytes - start);
            for (row, source) in rows.chunks_exact_mut(row_bytes).zip(pixels.chunks_exact(4 * pixel_bytes)) {
                row[start..][..length].copy_from_slice(&source[..length]);
            }
        }
    }
    image
}

fn write_normals(pairs: [[u8; 2]; 16], pixels: &mut Pixels) {
    for (pair, target) in pairs.into_iter().zip(pixels.chunks_exact_mut(4)) {
        let [x, y] = pair.map(|value| f32::from(value) / 255.0);
        write_pixel(PixelFormat::Rgba8, [x, y, normal_z(x, y), 1.0], target);
    }
}

fn bits(block: u64, lowest: usize, count: usize) -> i32 {
    (block >> lowest) as i32 & ((1 << count) - 1)
}

/// ETC and EAC number their pixels down each column.
fn column_major(index: usize) -> usize {
    index % 4 * 4 + index / 4
}

/// ETC2's individual and differential modes. The compiler writes none of the other three.
fn write_etc(block: u64, alpha: [u8; 16], pixels: &mut Pixels) {
    const STEPS: [[i32; 2]; 8] = [[2, 8], [5, 17], [9, 29], [13, 42], [18, 60], [24, 80], [33, 106], [47, 183]];
    let (is_flipped, is_differential) = (bits(block, 32, 1) == 1, bits(block, 33, 1) == 1);
    let bases = [56, 48, 40].map(|channel| {
        if !is_differential {
            return [bits(block, channel + 4, 4), bits(block, channel, 4)].map(|value| value * 17);
        }
        let first = bits(block, channel + 3, 5);
        let difference = (bits(block, channel, 3) ^ 4) - 4;
        [first, first + difference].map(|value| (value << 3) | (value >> 2))
    });
    for (index, target) in pixels.as_chunks_mut::<4>().0[..16].iter_mut().enumerate() {
        let half = if is_flipped { index / 8 } else { index % 4 / 2 };
        let bit = column_major(index);
        let step = STEPS[bits(block, 37 - 3 * half, 3) as usize][bits(block, bit, 1) as usize];
        let step = if bits(block, 16 + bit, 1) == 1 { -step } else { step };
        let [red, green, blue] = bases.map(|base| (base[half] + step).clamp(0, 255) as u8);
        *target = [red, green, blue, alpha[index]];
    }
}

/// An EAC block's base, its multiplier, and each pixel's step.
fn eac(block: u64) -> (i32, i32, [i32; 16]) {
    /// The four steps down. Each step up is one less.
    #[rustfmt::skip]
    const STEPS: [[i32; 4]; 16] = [
        [3, 6, 9, 15], [3, 7, 10, 13], [2, 5, 8, 13], [2, 4, 6, 13], [3, 6, 8, 12], [3, 7, 9, 11], [4, 7, 8, 11], [3, 5, 8, 11],
        [2, 6, 8, 10], [2, 5, 8, 10], [2, 4, 8, 10], [2, 5, 7, 10], [3, 4, 7, 10], [1, 2, 3, 10], [4, 6, 8, 9], [3, 5, 7, 9],
    ];
    let table = STEPS[bits(block, 48, 4) as usize];
    let steps = std::array::from_fn(|index| {
        let selector = bits(block, 45 - 3 * column_major(index), 3) as usize;
        if selector < 4 { -table[selector] } else { table[selector - 4] - 1 }
    });
    (bits(block, 56, 8), bits(block, 52, 4), steps)
}

fn eac_alpha(block: u64) -> [u8; 16] {
    let (base, multiplier, steps) = eac(block);
    steps.map(|step| (base + step * multiplier).clamp(0, 255) as u8)
}

fn eac_r11(block: u64) -> [u8; 16] {
    let (base, multiplier, steps) = eac(block);
    let values = steps.map(|step| (8 * base + 4 + step * (8 * multiplier).max(1)).clamp(0, 2047));
    values.map(|value| ((value * 255 + 1023) / 2047) as u8)
}

#[cfg(test)]
mod tests {
    use super::BlockFormat::*;

    #[test]
    fn any_bytes_decode_without_a_panic() {
        let blocks: Vec<_> =
            (0..4096u64).flat_map(|n| twox_hash::XxHash3_64::oneshot(&n.to_le_bytes()).to_le_bytes()).collect();
        for format in [Bc1, Bc4, Bc5, Bc6h, Bc7, Etc2Rgb, Etc2Rgba, EacR11, EacRg11] {
            let pixels = super::decode_blocks(format, &blocks, [255, 127]);
            assert_eq!(pixels.len(), 255 * 127 * super::PixelFormat::Blocks(format).bytes_per_pixel());
        }
    }
}
