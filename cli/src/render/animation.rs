//! GIF files. All the frames share one palette, so a still background neither flickers nor is stored twice.

use std::collections::{BTreeSet, HashMap};

use anyhow::Context;
use color_quant::NeuQuant;
use image::RgbaImage;

/// The palette's last entry, which lets the frame before show through.
const UNCHANGED: u8 = 255;
const SAMPLES: usize = 200_000;

/// There is at least one frame, and all are of one size.
pub fn gif(frames: &[RgbaImage], fps: u32) -> anyhow::Result<Vec<u8>> {
    let [width, height] = [frames[0].width(), frames[0].height()].map(u16::try_from);
    let (width, height) = width.ok().zip(height.ok()).context("a GIF's side is at most 65,535 pixels")?;
    let palette = palette(frames);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let (mut shown, mut nearest) = (vec![UNCHANGED; frames[0].len() / 4], HashMap::new());
    for (index, frame) in (0..).zip(frames) {
        let changes = frame.pixels().zip(&mut shown).map(|(pixel, shown)| {
            let entry = *nearest.entry(pixel.0).or_insert_with(|| palette.index_of(&pixel.0) as u8);
            if std::mem::replace(shown, entry) == entry { UNCHANGED } else { entry }
        });
        // A GIF counts time in hundredths of a second, so frames take turns to round up and down.
        let delay = ((index + 1) * 100 / fps - index * 100 / fps) as u16;
        let (buffer, transparent) = (changes.collect(), Some(UNCHANGED));
        encoder.write_frame(&gif::Frame { width, height, delay, transparent, buffer, ..Default::default() })?;
    }
    Ok(encoder.into_inner()?)
}

/// Learnt half from pixels and half from distinct colours: by pixels alone, the background would crowd out the sparks.
fn palette(frames: &[RgbaImage]) -> NeuQuant {
    let pixels = frames.iter().flat_map(|frame| frame.as_chunks::<4>().0);
    // An odd step does not fall on the same columns of every row.
    let step = (frames.len() * frames[0].len() / 4 / SAMPLES) | 1;
    let mut samples: Vec<_> = pixels.step_by(step).copied().collect();
    let distinct: BTreeSet<_> = samples.iter().copied().collect();
    samples.extend(distinct.iter().cycle().take(samples.len()));
    NeuQuant::new(4, UNCHANGED.into(), samples.as_flattened())
}
