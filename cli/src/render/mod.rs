//! `fwc render`, and the pictures that it shares with the report.

mod animation;
mod args;
pub mod capture;
pub mod output;
pub mod pack_preview;
mod text;

use fwc_runtime::Bundle;
use fwc_runtime::assets::ArtPack;
use fwc_runtime::effects::{Effect, Pose};
use fwc_runtime::render::{Renderer, ShaderTier};
use image::RgbaImage;

pub use self::args::{Args, CameraArgs};
use self::args::{PictureArgs, Timing, Value};
use self::capture::{Capture, Picture, Shot, When};
use self::pack_preview::Preview;
use self::text::TextRasterizer;
use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::out_file;
use crate::terminal::{GREEN, counted};
use fwc_studio::stage::Stage;
use fwc_studio::stage::gpu::Gpu;
use fwc_studio::stage::post::Grade;
use fwc_studio::stage::scenario::{PlacedEffect, Scenario, Span};

impl From<fwc_runtime::render::RenderError> for Failure {
    fn from(error: fwc_runtime::render::RenderError) -> Self {
        Self::call(error)
    }
}

/// The stage fails only when the graphics device does.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::call(format!("{error:#}"))
    }
}

/// All the frames are held until they are written, and this many pixels take 1 GiB.
const MAX_PIXELS: u64 = 1 << 28;

#[derive(Clone, Copy, PartialEq)]
enum OutputKind {
    Still,
    Sheet(u32),
    Flipbook(u32),
    Animation,
}

pub fn run(args: &Args) -> Outcome {
    let kind = kind(args)?;
    let file = out_file::OutFile::new(&args.output, out_file::Kind::Picture, args.force)?;
    let bundle = bundle_file::open(&args.file)?;
    let shots = shots(&bundle, args)?;
    let schedules = schedules(&shots, kind, args)?;

    let gpu = Gpu::headless()?;
    let mut renderer = renderer(&gpu, &bundle, &shots, args.trusted)?;
    let mut stage = Stage::new(&gpu);
    let PictureArgs { exposure, bloom, no_tone_map, transparent, no_floor, .. } = args.picture;
    stage.grade = Grade { exposure, bloom, maps_tones: !no_tone_map, is_transparent: transparent, ..Grade::default() };
    if let Some([red, green, blue, _]) = args.picture.background {
        stage.background = [red, green, blue];
    }
    let capture = Capture { size: args.size, camera: &args.camera, has_floor: !no_floor && !transparent };
    let sequences =
        shots.iter().zip(schedules).map(|(shot, when)| capture.pictures(&mut stage, &mut renderer, shot, when));
    let sequences: Vec<_> = sequences.collect::<Outcome<_>>()?;

    let moments = match &sequences[..] {
        [sequence] if sequence.len() == 1 => format!("at {:.2} s", sequence[0].time),
        [sequence, ..] if kind == OutputKind::Animation => counted(sequence.len(), "frame"),
        _ => counted(sequences.iter().map(Vec::len).sum(), "picture"),
    };
    let mut frames = arrange(&shots, sequences, kind, args.picture.columns);
    let (width, height) = frames[0].dimensions();
    let bytes = if kind == OutputKind::Animation {
        animation::gif(&frames, args.timing.fps)
    } else {
        output::png(frames.remove(0)).map_err(Into::into)
    };
    file.write(&bytes.map_err(|error| out_file::unwritten(&args.output, error))?, [&*args.file])?;

    let path = args.output.display();
    let adapter = gpu.device.adapter_info();
    let tier = if renderer.shader_tier() == ShaderTier::SpirV { "SPIR-V" } else { "WGSL" };
    say!(
        "{GREEN}Rendered{GREEN:#} {path} ({width} x {height}, {moments}) from {tier} on {}, {:?}",
        adapter.name,
        adapter.backend
    )
}

fn kind(args: &Args) -> Outcome<OutputKind> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "gif" && (args.picture.transparent || args.timing.flipbook.is_some()) {
        return Err(Failure::call("write a --transparent picture or a --flipbook to a .png"));
    }
    if args.shots.len() > 1 && (args.picture.transparent || args.timing.flipbook.is_some()) {
        return Err(Failure::call("a --transparent picture or a --flipbook shows one effect"));
    }
    if let (Some("png"), Some(count)) = (extension.to_str(), args.timing.flipbook) {
        return Ok(OutputKind::Flipbook(count));
    }
    match (extension.to_str(), args.timing.sheet, args.timing.duration) {
        (Some("png"), None, None) => Ok(OutputKind::Still),
        (Some("png"), None, Some(_)) => Err(Failure::call("--duration is for an animation (-o OUT.gif) or a --sheet")),
        (Some("png"), Some(count), _) => Ok(OutputKind::Sheet(count)),
        (Some("gif"), None, _) => Ok(OutputKind::Animation),
        (Some("gif"), Some(_), _) => Err(Failure::call("a --sheet is one picture, so write it to a .png")),
        _ => Err(Failure::call(format!("{} must end in .png or .gif", args.output.display()))),
    }
}

fn shots(bundle: &Bundle, args: &Args) -> Outcome<Vec<Shot>> {
    let quality = args.quality.as_ref().map(|tier| bundle_file::find(bundle, tier)).transpose()?;
    let shot = |name: &String| {
        let (effects, map) = match name.strip_prefix("art_packs/") {
            Some(pack) if bundle.find::<Effect>(name).is_err() => {
                let map = Preview::new(&bundle_file::find(bundle, pack)?)?;
                (map.effects()?, Some(map))
            }
            None if bundle.find::<Effect>(name).is_err() && bundle.find::<ArtPack>(name).is_ok() => {
                return Err(Failure::call(format!("{name:?} is an art pack, so write it as art_packs/{name}")));
            }
            _ => {
                let pose = Pose::IDENTITY.pointing(args.direction.unwrap_or_default().into());
                (vec![PlacedEffect { effect: bundle_file::find(bundle, name)?, pose, parameters: Vec::new() }], None)
            }
        };
        Ok(Shot {
            name: name.clone(),
            scenario: Scenario { bundle: bundle.clone(), seed: args.seed, quality: quality.clone(), effects },
            map,
        })
    };
    let mut shots: Vec<_> = args.shots.iter().map(shot).collect::<Outcome<_>>()?;
    let mut effects: Vec<_> = shots.iter_mut().flat_map(|shot| &mut shot.scenario.effects).collect();
    for (name, value) in &args.parameters {
        assign(&mut effects, name, value)?;
    }
    Ok(shots)
}

/// Sets a parameter of every effect that has it.
fn assign(effects: &mut [&mut PlacedEffect], name: &str, value: &Value) -> Outcome {
    let mut is_known = false;
    for placed in effects.iter_mut() {
        let Some(info) = placed.effect.parameters().find(|info| info.name == name) else { continue };
        if info.tracked {
            let effect = placed.effect.id();
            return Err(Failure::call(format!(
                "a track of {effect:?} drives the parameter {name:?}, so it cannot be set"
            )));
        }
        let (parameter, width) = (info.parameter, info.width);
        let numbers = match value {
            Value::Numbers(numbers) if numbers.len() == width => numbers.clone(),
            Value::Numbers(rgb) if (rgb.len(), width) == (3, 4) => [&rgb[..], &[1.0]].concat(),
            Value::Color(color) if width >= 3 => color[..width].to_vec(),
            _ => return Err(Failure::call(format!("the parameter {name:?} takes {}", counted(width, "number")))),
        };
        // A game's value is clamped, but a person who types one should hear of it.
        if let Some(at) = (0..width).find(|&at| !(info.min[at]..=info.max[at]).contains(&numbers[at])) {
            return Err(Failure::call(format!(
                "the parameter {name:?} goes from {} to {}",
                info.min[at], info.max[at]
            )));
        }
        placed.parameters.push((parameter, numbers));
        is_known = true;
    }
    let known = effects.iter().flat_map(|placed| placed.effect.parameters()).map(|info| info.name);
    if is_known { Ok(()) } else { Err(bundle_file::unknown(format!("no parameter is named {name:?}"), name, known)) }
}

fn schedules(shots: &[Shot], kind: OutputKind, args: &Args) -> Outcome<Vec<When>> {
    let Timing { time, duration, fps, .. } = args.timing;
    let span = |shot: &Shot| {
        let whole = shot.scenario.span();
        let start = time.unwrap_or(whole.start);
        let rest = if whole.ends { (whole.length - start).max(0.0) } else { whole.length };
        Span { start, length: duration.unwrap_or(rest), ends: whole.ends && duration.is_none() }
    };
    let longest = shots.iter().map(|shot| span(shot).length).fold(0.0, f32::max);
    let count = match kind {
        OutputKind::Still => 1,
        OutputKind::Sheet(count) | OutputKind::Flipbook(count) => count,
        OutputKind::Animation => ((longest * fps as f32).round() as u32).max(1),
    };
    let pictures = count as usize * shots.len();
    if pictures as u64 * u64::from(args.size[0] * args.size[1]) > MAX_PIXELS {
        return Err(Failure::call(format!(
            "{pictures} pictures of this size are too many; lower --size, --duration or --fps"
        )));
    }
    let when = |shot| match kind {
        OutputKind::Still => time.map_or(When::Best, |time| When::At(vec![time])),
        OutputKind::Sheet(_) => When::At(span(shot).moments(count).collect()),
        // Each frame shows the middle of its time, so the first is not empty.
        OutputKind::Flipbook(_) => {
            let Span { start, length, .. } = span(shot);
            When::At((0..count).map(|frame| start + length * (frame as f32 + 0.5) / count as f32).collect())
        }
        OutputKind::Animation => {
            When::At((0..count).map(|frame| span(shot).start + (frame as f32 + 0.5) / fps as f32).collect())
        }
    };
    Ok(shots.iter().map(when).collect())
}

fn renderer(gpu: &Gpu, bundle: &Bundle, shots: &[Shot], is_trusted: bool) -> Outcome<Renderer> {
    let effects: Vec<_> =
        shots.iter().flat_map(|shot| &shot.scenario.effects).map(|placed| placed.effect.handle()).collect();
    let mut builder = Renderer::builder(&gpu.device, &gpu.queue, bundle, &Stage::target()).only(&effects);
    if is_trusted {
        // SAFETY: `--trusted` is the user's word that they built the bundle.
        builder = unsafe { builder.trusted() };
    }
    Ok(builder.build()?)
}

/// The frames of the file: one, unless it is an animation.
fn arrange(shots: &[Shot], mut sequences: Vec<Vec<Picture>>, kind: OutputKind, columns: Option<u32>) -> Vec<RgbaImage> {
    let is_sheet = matches!(kind, OutputKind::Sheet(_));
    if shots.len() == 1 && !is_sheet {
        let frames: Vec<_> = sequences.remove(0).into_iter().map(|picture| picture.image).collect();
        return if matches!(kind, OutputKind::Flipbook(_)) { vec![output::flipbook(&frames, columns)] } else { frames };
    }
    let mut rasterizer = TextRasterizer::new();
    let named = || shots.iter().map(|shot| &shot.name).zip(&sequences);
    if is_sheet {
        let pictures = named().flat_map(|(name, sequence)| sequence.iter().map(move |picture| (name, picture)));
        let cells: Vec<_> =
            pictures.map(|(name, picture)| (format!("{name} {:.2} s", picture.time), &picture.image)).collect();
        let a_row_each = (shots.len() > 1).then_some(sequences[0].len() as u32);
        return vec![output::sheet(&cells, columns.or(a_row_each), &mut rasterizer)];
    }
    let grid = |frame: usize| {
        let cells: Vec<_> = named().map(|(name, sequence)| (name.clone(), &sequence[frame].image)).collect();
        output::sheet(&cells, columns, &mut rasterizer)
    };
    (0..sequences[0].len()).map(grid).collect()
}
