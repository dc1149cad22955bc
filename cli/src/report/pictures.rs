//! Thumbnails of effects, and each art pack's sample map.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fwc_runtime::Bundle;
use fwc_runtime::assets::{ArtPack, Projection};
use fwc_runtime::effects::{Effect, Pose};
use fwc_runtime::render::Renderer;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, ImageResult, RgbaImage};
use serde_json::{Value, json};

use super::about;
use crate::build::Progress;
use crate::failure::{Failure, Outcome};
use crate::figures::number;
use crate::render::capture::{Capture, Shot, When};
use crate::render::gpu::Gpu;
use crate::render::pack_preview::Preview;
use crate::render::scenario::{PlacedEffect, Scenario};
use crate::render::stage::Stage;
use crate::render::{CameraArgs, output};
use crate::terminal::counted;

/// Each adds some tens of kilobytes to the page.
const MOST_PICTURES: usize = 200;

struct Card {
    name: String,
    about: String,
    /// `None` for a pack with no sample map.
    shot: Option<Shot>,
}

/// Those of effects and of packs. Without pictures, the cards still have their facts.
pub fn galleries(bundle: &Bundle, is_wanted: bool) -> [Value; 2] {
    let shot = |name: &str, effects, map| Shot {
        name: name.into(),
        scenario: Scenario { bundle: bundle.clone(), seed: 0, quality: None, effects },
        map,
    };
    let effects = bundle.all().map(|effect: Effect| {
        let length = effect.duration().map_or("endless".into(), |seconds| format!("{seconds:.2} s"));
        let particles = match effect.capacity() {
            0 => None,
            1 => Some(counted(1, "particle")),
            count => Some(format!("{} particles", number(count.into()))),
        };
        let placed = PlacedEffect { effect: effect.clone(), pose: Pose::IDENTITY, parameters: Vec::new() };
        Card {
            name: effect.id().into(),
            about: about([particles, Some(length)]),
            shot: Some(shot(effect.id(), vec![placed], None)),
        }
    });
    let packs = bundle.all().map(|pack: ArtPack| {
        let shot = Preview::new(&pack).ok().and_then(|map| Some(shot(pack.id(), map.effects().ok()?, Some(map))));
        let projection = match pack.projection() {
            Projection::TopDown => "top-down",
            Projection::Isometric => "isometric",
            _ => "3D",
        };
        let about = about([Some(projection.into()), shot.is_none().then(|| "its legend has no sample map".into())]);
        Card { name: pack.id().into(), about, shot }
    });
    let (effects, packs): (Vec<_>, Vec<_>) = (effects.collect(), packs.collect());

    let (mut stage, mut reason) = (None, None);
    if is_wanted && effects.len() + packs.len() > 0 {
        match Gpu::headless() {
            Ok(gpu) => stage = Some(Stage::new(&gpu)),
            Err(failure) => {
                warning!("the report has no pictures: {failure}");
                reason =
                    Some("There are no pictures, since the machine that made this had no graphics adapter.".to_owned());
            }
        }
    }
    let progress = Progress::default();
    let mut gallery = |cards: &[Card], size, format| {
        let mut pictures = Vec::new();
        for (index, Card { name, about, shot }) in cards.iter().enumerate() {
            progress.show("pictures", index, cards.len().min(MOST_PICTURES));
            let scene = stage.as_mut().zip(shot.as_ref()).filter(|_| index < MOST_PICTURES);
            // An effect may be too large for this machine's adapter, which is no reason to lose the report.
            let warn = |failure: &Failure| warning!("{name:?} has no picture: {failure}");
            let image = scene.and_then(|(stage, shot)| picture(stage, shot, size, format).inspect_err(warn).ok());
            pictures.push(json!({ "name": name, "about": about, "image": image }));
        }
        let cut = (stage.is_some() && cards.len() > MOST_PICTURES)
            .then(|| format!("To keep the page small, the first {MOST_PICTURES} have pictures."));
        json!({ "pictures": pictures, "omitted": reason.clone().or(cut) })
    };
    // Glows are many times smaller as JPEG, which would smear pixel art.
    progress
        .during(|| [gallery(&effects, [400, 300], ImageFormat::Jpeg), gallery(&packs, [640, 480], ImageFormat::Png)])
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
