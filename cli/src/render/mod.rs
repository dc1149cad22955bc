//! `fwc render`, and the stage that it shares with the previewer and the report.

mod animation;
mod args;
pub mod camera;
pub mod framing;
pub mod gpu;
mod lettering;
pub mod output;
pub mod pack_preview;
pub mod post;
pub mod scenery;
pub mod shoot;
pub mod stage;
pub mod take;

use fwc_runtime::Bundle;
use fwc_runtime::assets::ArtPack;
use fwc_runtime::effects::{Effect, Pose};
use fwc_runtime::render::{Renderer, ShaderTier};
use image::RgbaImage;

pub use self::args::{Args, CameraArgs};
use self::args::{Timing, Value};
use self::gpu::Gpu;
use self::lettering::Lettering;
use self::pack_preview::Preview;
use self::post::Grade;
use self::shoot::{Picture, Shoot, Subject, When};
use self::stage::Stage;
use self::take::{Actor, Cast, Span};
use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::out_file;
use crate::terminal::{GREEN, counted};

/// All the frames are held until they are written, and this many pixels take 1 GiB.
const MOST_PIXELS: u64 = 1 << 28;

#[derive(Clone, Copy, PartialEq)]
enum Product {
    Still,
    Sheet(u32),
    Animation,
}

pub fn run(args: &Args) -> Outcome {
    let product = product(args)?;
    let bundle = bundle_file::open(&args.file)?;
    let subjects = subjects(&bundle, args)?;
    let schedules = schedules(&subjects, product, args)?;

    let gpu = Gpu::headless()?;
    let mut renderer = renderer(&gpu, &bundle, &subjects, args.trusted)?;
    let mut stage = Stage::new(&gpu);
    stage.grade = Grade { exposure: args.picture.exposure, bloom: args.picture.bloom };
    if let Some([red, green, blue, _]) = args.picture.background {
        stage.background = [red, green, blue];
    }
    let shoot = Shoot { size: args.size, camera: &args.camera, has_floor: !args.picture.no_floor };
    let reels =
        subjects.iter().zip(schedules).map(|(subject, when)| shoot.pictures(&mut stage, &mut renderer, subject, when));
    let reels: Vec<_> = reels.collect::<Outcome<_>>()?;

    let moments = match &reels[..] {
        [reel] if reel.len() == 1 => format!("at {:.2} s", reel[0].time),
        [reel, ..] if product == Product::Animation => counted(reel.len(), "frame"),
        _ => counted(reels.iter().map(Vec::len).sum(), "picture"),
    };
    let mut frames = arrange(&subjects, reels, product, args.picture.columns);
    let (width, height) = frames[0].dimensions();
    let bytes = if product == Product::Animation {
        animation::gif(&frames, args.timing.fps)
    } else {
        output::png(frames.remove(0)).map_err(Into::into)
    };
    out_file::write(&args.output, &bytes.map_err(|error| out_file::unwritten(&args.output, error))?, [&*args.file])?;

    let path = args.output.display();
    let adapter = gpu.device.adapter_info();
    let tier = if renderer.shader_tier() == ShaderTier::SpirV { "SPIR-V" } else { "WGSL" };
    say!(
        "{GREEN}Rendered{GREEN:#} {path} ({width} x {height}, {moments}) from {tier} on {}, {:?}",
        adapter.name,
        adapter.backend
    )
}

fn product(args: &Args) -> Outcome<Product> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    match (extension.to_str(), args.timing.sheet, args.timing.duration) {
        (Some("png"), None, None) => Ok(Product::Still),
        (Some("png"), None, Some(_)) => Err(Failure::call("--duration is for an animation (-o OUT.gif) or a --sheet")),
        (Some("png"), Some(count), _) => Ok(Product::Sheet(count)),
        (Some("gif"), None, _) => Ok(Product::Animation),
        (Some("gif"), Some(_), _) => Err(Failure::call("a --sheet is one picture, so write it to a .png")),
        _ => Err(Failure::call(format!("{} must end in .png or .gif", args.output.display()))),
    }
}

fn subjects(bundle: &Bundle, args: &Args) -> Outcome<Vec<Subject>> {
    let quality = args.quality.as_ref().map(|tier| bundle_file::find(bundle, tier)).transpose()?;
    let subject = |name: &String| {
        let (actors, map) = match name.strip_prefix("art_packs/").filter(|_| bundle.find::<Effect>(name).is_err()) {
            Some(pack) => {
                let map = Preview::new(&bundle_file::find(bundle, pack)?)?;
                (map.actors()?, Some(map))
            }
            None if bundle.find::<Effect>(name).is_err() && bundle.find::<ArtPack>(name).is_ok() => {
                return Err(Failure::call(format!("{name:?} is an art pack, so write it as art_packs/{name}")));
            }
            None => {
                let pose = Pose::IDENTITY.pointing(args.direction.unwrap_or_default().into());
                (vec![Actor { effect: bundle_file::find(bundle, name)?, pose, parameters: Vec::new() }], None)
            }
        };
        Ok(Subject {
            name: name.clone(),
            cast: Cast { bundle: bundle.clone(), seed: args.seed, quality: quality.clone(), actors },
            map,
        })
    };
    let mut subjects: Vec<_> = args.subjects.iter().map(subject).collect::<Outcome<_>>()?;
    let mut actors: Vec<_> = subjects.iter_mut().flat_map(|subject| &mut subject.cast.actors).collect();
    for (name, value) in &args.parameters {
        assign(&mut actors, name, value)?;
    }
    Ok(subjects)
}

/// Sets a parameter of every effect that has it.
fn assign(actors: &mut [&mut Actor], name: &str, value: &Value) -> Outcome {
    let mut is_known = false;
    for actor in actors.iter_mut() {
        let Some(info) = actor.effect.parameters().find(|info| info.name == name) else { continue };
        if info.tracked {
            let effect = actor.effect.id();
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
        actor.parameters.push((parameter, numbers));
        is_known = true;
    }
    let known = actors.iter().flat_map(|actor| actor.effect.parameters()).map(|info| info.name);
    if is_known { Ok(()) } else { Err(bundle_file::unknown(format!("no parameter is named {name:?}"), name, known)) }
}

fn schedules(subjects: &[Subject], product: Product, args: &Args) -> Outcome<Vec<When>> {
    let Timing { time, duration, fps, .. } = args.timing;
    let span = |subject: &Subject| {
        let whole = subject.cast.span();
        let start = time.unwrap_or(whole.start);
        let rest = if whole.ends { (whole.length - start).max(0.0) } else { whole.length };
        Span { start, length: duration.unwrap_or(rest), ends: whole.ends && duration.is_none() }
    };
    let longest = subjects.iter().map(|subject| span(subject).length).fold(0.0, f32::max);
    let count = match product {
        Product::Still => 1,
        Product::Sheet(count) => count,
        Product::Animation => ((longest * fps as f32).round() as u32).max(1),
    };
    let pictures = count as usize * subjects.len();
    if pictures as u64 * u64::from(args.size[0] * args.size[1]) > MOST_PIXELS {
        return Err(Failure::call(format!(
            "{pictures} pictures of this size are too many; lower --size, --duration or --fps"
        )));
    }
    let when = |subject| match product {
        Product::Still => time.map_or(When::Best, |time| When::At(vec![time])),
        Product::Sheet(_) => When::At(span(subject).moments(count).collect()),
        // Each frame shows the middle of its time, so the first is not empty.
        Product::Animation => {
            When::At((0..count).map(|frame| span(subject).start + (frame as f32 + 0.5) / fps as f32).collect())
        }
    };
    Ok(subjects.iter().map(when).collect())
}

fn renderer(gpu: &Gpu, bundle: &Bundle, subjects: &[Subject], is_trusted: bool) -> Outcome<Renderer> {
    let effects: Vec<_> =
        subjects.iter().flat_map(|subject| &subject.cast.actors).map(|actor| actor.effect.handle()).collect();
    let builder = Renderer::builder(&gpu.device, &gpu.queue, bundle, &Stage::target()).only(&effects);
    // SAFETY: `--trusted` is the user's word that they built the bundle.
    Ok(if is_trusted { unsafe { builder.trusted() } } else { builder }.build()?)
}

/// The frames of the file: one, unless it is an animation.
fn arrange(
    subjects: &[Subject],
    mut reels: Vec<Vec<Picture>>,
    product: Product,
    columns: Option<u32>,
) -> Vec<RgbaImage> {
    let is_sheet = matches!(product, Product::Sheet(_));
    if subjects.len() == 1 && !is_sheet {
        return reels.remove(0).into_iter().map(|picture| picture.image).collect();
    }
    let mut lettering = Lettering::new();
    let named = || subjects.iter().map(|subject| &subject.name).zip(&reels);
    if is_sheet {
        let pictures = named().flat_map(|(name, reel)| reel.iter().map(move |picture| (name, picture)));
        let cells: Vec<_> =
            pictures.map(|(name, picture)| (format!("{name} {:.2} s", picture.time), &picture.image)).collect();
        let a_row_each = (subjects.len() > 1).then_some(reels[0].len() as u32);
        return vec![output::sheet(&cells, columns.or(a_row_each), &mut lettering)];
    }
    let grid = |frame: usize| {
        let cells: Vec<_> = named().map(|(name, reel)| (name.clone(), &reel[frame].image)).collect();
        output::sheet(&cells, columns, &mut lettering)
    };
    (0..reels[0].len()).map(grid).collect()
}
