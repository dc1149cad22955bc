//! `fwc diff`.

mod consequences;
mod definitions;
mod fields;
mod print;
mod saves;

use std::path::PathBuf;

use consequences::Consequences;
use definitions::Change;
use saves::Breaking;

use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::terminal::counted;

/// Compare two bundles: what changed, and what that does to the game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fwc diff released.fwb build/content.fwb
  fwc diff main.fwb branch.fwb --format markdown >> \"$GITHUB_STEP_SUMMARY\"
  fwc diff released.fwb build/content.fwb --deny-breaking")]
pub struct Args {
    /// The earlier bundle
    old: PathBuf,
    /// The later bundle
    new: PathBuf,
    /// How to print the differences
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Exit with 1 if a save made with the earlier bundle could lose something
    #[arg(long)]
    deny_breaking: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Text for a terminal
    #[default]
    #[value(alias = "text")]
    Human,
    /// For a pull request
    Markdown,
    /// One object, with nothing shortened
    Json,
}

struct Diff {
    is_identical: bool,
    changes: Vec<Change>,
    consequences: Consequences,
    breaking: Vec<Breaking>,
}

pub fn run(args: &Args) -> Outcome {
    let (old, new) = (bundle_file::open(&args.old)?, bundle_file::open(&args.new)?);
    let changes = definitions::changes(&old, &new);
    let diff = Diff {
        is_identical: old == new,
        consequences: consequences::of(&old, &new, &changes),
        breaking: saves::breaking(&old, &new, &changes),
        changes,
    };
    let text = match if args.json { Format::Json } else { args.format } {
        Format::Human => print::text(&diff),
        Format::Markdown => print::markdown(&diff),
        Format::Json => print::json(&diff).to_string(),
    };
    say!("{text}")?;
    if args.deny_breaking && !diff.breaking.is_empty() {
        let changes = counted(diff.breaking.len(), "change");
        return Err(Failure::content(format!("{changes} could cost a save something, and --deny-breaking is set")));
    }
    Ok(())
}
