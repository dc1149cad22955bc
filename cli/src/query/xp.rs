use std::path::PathBuf;

use fwc_runtime::progression::XpCurve;
use serde_json::json;

use crate::bundle_file;
use crate::failure::Outcome;
use crate::terminal::table;

/// The XP that each level of a curve takes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc query xp build/content.fwb hero\n  fwc query xp build/content.fwb hero --json"
)]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The XP curve
    #[arg(value_name = "CURVE")]
    id: String,
    /// Print JSON: the lifetime totals, from the first level to the last
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let curve: XpCurve = bundle_file::find(&bundle_file::open(&args.file)?, &args.id)?;
    let levels = curve.start_level()..=curve.max_level();
    if args.json {
        return say!("{}", json!({ "totals": levels.map(|level| curve.total(level)).collect::<Vec<_>>() }));
    }
    let rows = levels.map(|level| [level.into(), curve.total(level), curve.cost(level)]);
    say!("{}", table(["level", "total XP", "to next"], 0, rows))
}
