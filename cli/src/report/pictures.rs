//! Thumbnails of effects, and each art pack's sample map.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fwc_runtime::Bundle;
use fwc_runtime::assets::ArtPack;
use fwc_runtime::effects::{Effect, Pose};
use fwc_runtime::render::Renderer;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, ImageResult, RgbaImage};
use serde_json::Value;

use crate::build::Progress;
use crate::failure::{Failure, Outcome};
use crate::render::capture::{Capture, Shot, When};
use crate::render::pack_preview::Preview;
use crate::render::{CameraArgs, output};
use fwc_studio::stage::Stage;
use fwc_studio::stage::gpu::Gpu;
use fwc_studio::stage::scenario::{PlacedEffect, Scenario};

/// Each adds some tens of kilobytes to the page.
const MAX_PICTURES: usize = 200;

/// Gives pictures to the cards of the effects' gallery and the packs', which are in the bundle's order.
pub fn add(bundle: &Bundle, [effects, packs]: &mut [Value; 2]) -> Outcome {
    let mut stage = Stage::new(&Gpu::headless()?);
    let shot = |name: &str, effects, map| Shot {
        name: name.into(),
        scenario: Scenario { bundle: bundle.clone(), seed: 0, quality: None, effects },
        map,
    };
    let effect_shots = bundle.all().map(|effect: Effect| {
        let placed = PlacedEffect { effect: effect.clone(), pose: Pose::IDENTITY, parameters: Vec::new() };
        Some(shot(effect.id(), vec![placed], None))
    });
    let pack_shots = bundle.all().map(|pack: ArtPack| {
        let map = Preview::new(&pack).ok()?;
        Some(shot(pack.id(), map.effects().ok()?, Some(map)))
    });

    let progress = Progress::default();
    let mut illustrate = |gallery: &mut Value, shots: Vec<Option<Shot>>, size, format| {
        for (index, shot) in shots.iter().enumerate().take(MAX_PICTURES) {
            progress.show("pictures", index, shots.len().min(MAX_PICTURES));
            let Some(shot) = shot else { continue };
            match picture(&mut stage, shot, size, format) {
                Ok(image) => gallery["pictures"][index]["image"] = image.into(),
                // An effect may be too large for this machine's adapter, which is no reason to lose the report.
                Err(failure) => warning!("{:?} has no picture: {failure}", shot.name),
            }
        }
        if shots.len() > MAX_PICTURES {
            gallery["omitted"] = format!("To keep the page small, the first {MAX_PICTURES} have pictures.").into();
        }
    };
    progress.during(|| {
        // Glows are many times smaller as JPEG, which would smear pixel art.
        illustrate(effects, effect_shots.collect(), [400, 300], ImageFormat::Jpeg);
        illustrate(packs, pack_shots.collect(), [640, 480], ImageFormat::Png);
    });
    Ok(())
}

/// As a data URL.
fn picture(stage: &mut Stage, shot: &Shot, size: [u32; 2], format: ImageFormat) -> Outcome<String> {
    let effects: Vec<_> = shot.scenario.effects.iter().map(|placed| placed.effect.handle()).collect();
    let builder = Renderer::builder(&stage.gpu.device, &stage.gpu.queue, &shot.scenario.bundle, &Stage::target());
    let mut renderer = builder.only(&effects).build()?;
    let capture = Capture { size, camera: &CameraArgs::default(), has_floor: true };
    let image = capture.pictures(stage, &mut renderer, shot, When::Best)?.remove(0).image;
    let bytes = if format == ImageFormat::Jpeg { jpeg(&image) } else { output::png(image) };
    Ok(format!("data:{};base64,{}", format.to_mime_type(), BASE64_STANDARD.encode(bytes.map_err(Failure::call)?)))
}

fn jpeg(image: &RgbaImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 90).encode_image(image)?;
    Ok(bytes)
}
