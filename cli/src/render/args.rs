//! The flags of `fwc render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::value_parser;
use glam::Vec3;

const EXAMPLES: &str = "\
Examples:
  fwc render build/content.fwb campfire --set level=0.5 -o campfire.png
  fwc render build/content.fwb explosion --sheet 12 --size 256 -o explosion.png
  fwc render build/content.fwb portal --fps 20 -o portal.gif
  fwc render build/content.fwb art_packs/cellar_tiles -o tiles.png";

/// Play an effect with no window, and write a picture or an animation
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The bundle
    pub file: PathBuf,
    /// An effect, or art_packs/ID for a pack's sample map. Several make a grid
    #[arg(required = true, value_name = "EFFECT")]
    pub shots: Vec<String>,
    /// A .png, or a .gif for an animation
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub force: crate::out_file::Force,
    /// Pixels of each picture: one number for a square, or WIDTHxHEIGHT
    #[arg(long, default_value = "512", value_parser = size)]
    pub size: [u32; 2],
    /// Sets a parameter: level=0.5, tint=1,0.4,0.1 or tint=#ff8040
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    pub parameters: Vec<(String, Value)>,
    /// Picks the random values
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Plays at one of the bundle's quality tiers
    #[arg(long, value_name = "TIER")]
    pub quality: Option<String>,
    /// Turns the effect so that its +Y points this way
    #[arg(long, value_name = "X,Y,Z", value_parser = direction, allow_hyphen_values = true)]
    pub direction: Option<Vec3>,
    /// Gives the bundle's SPIR-V to the driver unchecked. Only for a bundle that you built
    #[arg(long)]
    pub trusted: bool,
    #[command(flatten)]
    pub timing: Timing,
    #[command(flatten)]
    pub camera: CameraArgs,
    #[command(flatten)]
    pub picture: PictureArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Time")]
pub struct Timing {
    /// Seconds after the effect starts. Left out, a picture takes the moment with the most detail
    #[arg(long, value_name = "S", value_parser = within(0.0..=600.0))]
    pub time: Option<f32>,
    /// Makes a contact sheet of this many moments
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    pub sheet: Option<u32>,
    /// Makes a flipbook texture of this many frames, evenly spaced and with no captions
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256), conflicts_with = "sheet")]
    pub flipbook: Option<u32>,
    /// Seconds that an animation, sheet or flipbook covers, from --time [default: the whole effect, or one lap]
    #[arg(long, value_name = "S", value_parser = within(0.01..=600.0))]
    pub duration: Option<f32>,
    /// Frames a second of an animation
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..=50))]
    pub fps: u32,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Camera (frames the effect by itself unless told)")]
pub struct CameraArgs {
    /// Degrees around the effect; 0 looks along -Z
    #[arg(long, value_name = "DEGREES", value_parser = within(-360.0..=360.0))]
    pub yaw: Option<f32>,
    /// Degrees above the horizon; 90 looks straight down
    #[arg(long, value_name = "DEGREES", value_parser = within(-90.0..=90.0))]
    pub pitch: Option<f32>,
    /// Degrees from the picture's bottom to its top; 0 is orthographic
    #[arg(long, value_name = "DEGREES", value_parser = within(0.0..=150.0))]
    pub fov: Option<f32>,
    /// Magnifies the picture
    #[arg(long, value_parser = within(0.01..=100.0), conflicts_with = "distance")]
    pub zoom: Option<f32>,
    /// Metres from the camera to the point that it looks at
    #[arg(long, value_name = "METRES", value_parser = within(0.01..=10_000.0))]
    pub distance: Option<f32>,
    /// The point in the middle of the picture, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    pub look_at: Option<Vec3>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// Brightens or darkens, in stops
    #[arg(long, value_name = "STOPS", default_value_t = 0.0, value_parser = within(-16.0..=16.0))]
    pub exposure: f32,
    /// How strongly bright light glows; 0 for not at all
    #[arg(long, default_value_t = 1.0, value_parser = within(0.0..=16.0))]
    pub bloom: f32,
    /// The colour behind everything
    #[arg(long, value_name = "#RRGGBB", value_parser = color)]
    pub background: Option<[f32; 4]>,
    /// Leaves out the background and the floor, and writes alpha
    #[arg(long, conflicts_with_all = ["background", "sheet"])]
    pub transparent: bool,
    /// Writes the light as it is, clipped at white, for a texture that a game will tone map itself
    #[arg(long)]
    pub no_tone_map: bool,
    /// Leaves out the floor
    #[arg(long)]
    pub no_floor: bool,
    /// Pictures in each row of a sheet, flipbook or grid
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub columns: Option<u32>,
}

#[derive(Clone)]
pub enum Value {
    Numbers(Vec<f32>),
    /// Fits a parameter with or without alpha.
    Color([f32; 4]),
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn numbers(text: &str) -> Result<Vec<f32>, String> {
    text.split(',').map(within(-1e9..=1e9)).collect()
}

fn vector(text: &str) -> Result<Vec3, String> {
    numbers(text)?.try_into().map(Vec3::from_array).map_err(|_| "expected three numbers, such as 0,1.5,0".into())
}

fn direction(text: &str) -> Result<Vec3, String> {
    vector(text)?.try_normalize().ok_or_else(|| "it points nowhere; 0,1,0 is up".into())
}

fn color(text: &str) -> Result<[f32; 4], String> {
    fwc_compiler::parse_color(text).ok_or_else(|| "expected a colour, such as '#203040'".into())
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=4096).contains(side));
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    side(width).zip(side(height)).map(Into::into).ok_or_else(|| "expected 512 or 640x360, from 16 to 4096".into())
}

fn assignment(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE, such as level=0.5")?;
    Ok((
        name.into(),
        if value.starts_with('#') { Value::Color(color(value)?) } else { Value::Numbers(numbers(value)?) },
    ))
}
