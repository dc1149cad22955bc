//! `fwc texts`.

use std::path::{Path, PathBuf};

use crate::build::{self, Folders, Format};
use crate::failure::Outcome;
use crate::out_file::{self, Force, Kind, OutFile};
use crate::terminal::GREEN;

/// Write or update a gettext PO file of every text that players see
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fwc texts content/ --locale de -o content/de.po
  fwc texts content/ mods/hard_mode/ --locale pt-BR -o mods/hard_mode/pt-BR.po")]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// The language tag, such as de or pt-BR
    #[arg(long, value_name = "TAG")]
    locale: String,
    /// The file. Translations that it already has are kept
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let file = OutFile::new(&args.output, Kind::Translations, args.force)?;
    // An expectation on this locale cannot hold before its file is written.
    let compiler = args.folders.compiler()?.forgive("expectation-broken").forgive("bad-expectation");
    let build = build::once(compiler.list_texts());
    if build.bundle().is_none() {
        build::report(&build, Format::Human, false)?;
    }

    let existing = file.read_earlier()?;
    let absolute = std::path::absolute(&args.output).unwrap_or_default();
    let real_folder = absolute.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let is_inside = |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| real_folder.starts_with(folder));
    let is_po = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("po"));
    let is_content = is_po(&args.output) && args.folders.paths.iter().any(is_inside);
    let update = build.update_translations(&args.locale, &existing, is_content);
    let update = update.map_err(|reason| out_file::unwritten(&args.output, reason))?;
    if update.text.as_bytes() != existing {
        file.write(update.text.as_bytes(), build.dependencies().filter(|input| !is_po(input)))?;
    }
    say!(
        "{GREEN}Wrote{GREEN:#} {} ({}): {} translated, {} to revise, {} untranslated, {} obsolete",
        args.output.display(),
        update.locale,
        update.translated,
        update.fuzzy,
        update.untranslated,
        update.obsolete,
    )
}
