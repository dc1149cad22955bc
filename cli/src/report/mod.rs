//! `fwc report`: the runtime's figures as JSON, inside a page that draws them.

mod combat;
mod curves;
mod duels;
mod galleries;
mod loot;
mod missions;
mod odds;
#[cfg(feature = "graphics")]
mod pictures;
mod prerequisites;

use std::path::PathBuf;

use fwc_runtime::locales::Locale;
use indicatif::HumanBytes;
use serde_json::{Value, json};

use crate::build::{self, Folders, Format, Progress};
use crate::failure::{Failure, Outcome};
use crate::figures::map_in_batches;
use crate::loot_input::{self, InputArg};
use crate::out_file::{Force, Kind, OutFile};
use crate::terminal::GREEN;

/// Write a balance report: one HTML page that needs no network
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fwc report content/ -o report.html
  fwc report content/ mods/hard_mode/ -o hard.html --title \"Hard mode\" --no-pictures")]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// Where to write the page
    #[arg(short, long, value_name = "FILE", default_value = "build/report.html")]
    output: PathBuf,
    /// The page's heading [default: the first folder's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the pictures of effects and art packs, which take the most time
    #[arg(long)]
    no_pictures: bool,
    /// Distances to measure time to kill at [default: round ones, up to the weapons' range]
    #[arg(long, value_delimiter = ',', value_parser = crate::query::amount, value_name = "METRES,..")]
    distance: Vec<f64>,
    /// Levels to include even where a large game's gear and XP curves have to skip some
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..), value_name = "N,..")]
    level: Vec<u32>,
    /// One more value of a loot input to give odds for, as in luck=2.5; may be repeated
    #[arg(long = "input", value_name = "ID=VALUE")]
    inputs: Vec<InputArg>,
    #[command(flatten)]
    force: Force,
}

/// It has a `@@` for each of the style, the figures and the script, in that order.
const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPT: &str = concat!(
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/link.js"),
    include_str!("page/controls.js"),
    include_str!("page/tables.js"),
    include_str!("page/charts.js"),
    include_str!("page/combat.js"),
    include_str!("page/loot.js"),
    include_str!("page/odds.js"),
    include_str!("page/layout.js"),
    include_str!("page/missions.js"),
    include_str!("page/languages.js"),
    include_str!("page/expectations.js"),
    include_str!("page/main.js"),
);

pub fn run(args: &Args) -> Outcome {
    let output = OutFile::new(&args.output, Kind::Report, args.force)?;
    // The charts are most wanted when the balance is off.
    let build = build::once(args.folders.compiler()?.forgive("expectation-broken"));
    build::report(&build, Format::Human, false)?;
    let bundle = build.bundle().ok_or_else(|| Failure::content("the content does not build"))?;
    let inputs = loot_input::resolve(bundle, &args.inputs)?;
    let folders: Vec<_> =
        args.folders.paths.iter().map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).collect();
    // A broken expectation may really be an error, so the page lists those apart.
    let warnings = build.diagnostics().iter().filter(|warning| warning.code != "expectation-broken");
    let warnings = warnings
        .map(|warning| json!({ "code": warning.code, "message": warning.message, "at": warning.location.to_string() }));
    let [missions, conditions] = missions::graph(bundle)?;
    let [effects, packs] = galleries::galleries(bundle, !args.no_pictures);
    let reaches: Vec<_> = map_in_batches(bundle.all(), combat::reach).collect();
    let progress = Progress::default();
    // `page/data.js` describes these.
    let figures = json!({
        "title": args.title.clone().unwrap_or_else(|| args.folders.name().to_string_lossy().into()),
        "folders": folders.join(" + "),
        "fingerprint": format!("{:016x}", bundle.fingerprint()),
        "version": env!("CARGO_PKG_VERSION"),
        "counts": build.kinds().collect::<Vec<_>>(),
        "warnings": warnings.collect::<Value>(),
        "expectations": build.published(),
        "weapons": combat::weapons(bundle, &reaches)?,
        "duels": progress.during(|| duels::duels(bundle, &args.distance, &reaches, &progress)),
        "damage": combat::damage(bundle),
        "curves": curves::curves(bundle, &args.level),
        "loot": odds::odds(bundle, &inputs)?,
        "gear": loot::gear(bundle, &args.level)?,
        "missions": missions,
        "conditions": conditions,
        "effects": effects,
        "packs": packs,
        "languages": Locale::all(bundle).map(|locale| coverage(&locale)).collect::<Value>(),
    });
    // With no `<` in the figures, no author's text can end their element or start another.
    let figures = figures.to_string().replace('<', "\\u003c");
    let page: String = PAGE.split("@@").zip([STYLE, &figures, SCRIPT, ""]).flat_map(<[_; 2]>::from).collect();
    output.write(page.as_bytes(), build.dependencies())?;
    say!("{GREEN}Wrote{GREEN:#} {} ({})", args.output.display(), HumanBytes(page.len() as u64))
}

fn coverage(locale: &Locale) -> Value {
    let (translated, total) = locale.counts();
    json!({ "tag": locale.tag(), "translated": translated, "total": total })
}

/// The page shows three digits, so more than a few would only make it larger.
fn short(value: f64) -> Value {
    let is_short = value.abs() >= 1e5 || value.fract() == 0.0;
    let value = if is_short { value.round() } else { crate::figures::rounded(value, 5) };
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// Small facts on one line.
fn about(facts: impl IntoIterator<Item = Option<String>>) -> String {
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
