use std::ffi::OsString;

use fwc_compiler::Style;
use fwc_compiler::analysis::RenameError;

use super::replace::replace_all;
use crate::failure::{Failure, Outcome};
use crate::terminal::{GREEN, YELLOW, counted, printable};

/// Give a definition another id, everywhere
///
/// This rewrites every reference, and adds the old id to `was` so that saves keep working. Comments, layout and
/// line endings stay as they are. It changes all the files or none, and none if the content would gain an error.
/// Workbooks are never written: the cells that you must change are listed.
#[derive(clap::Args)]
#[command(
    override_usage = "fwc rename [OPTIONS] <DIR>... <KIND/OLD> <NEW>",
    after_help = "Examples:\n  fwc rename content/ weapons/rifle service_rifle\n  \
        fwc rename content/ mods/hard_mode/ items/scrap scrap_iron --dry-run"
)]
pub struct Args {
    /// The content folders, then the definition, then its new id
    #[arg(value_names = ["DIR", "KIND/OLD", "NEW"], num_args = 3.., required = true)]
    arguments: Vec<OsString>,
    /// List what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args) -> Outcome {
    let (new, rest) = args.arguments.split_last().ok_or(Failure::call("give the new id"))?;
    let new = new.to_str().ok_or(Failure::call("the new id is not Unicode"))?;
    let (mut analysis, name) = super::open(rest)?;
    if new.strip_prefix(&name.kind).is_some_and(|rest| rest.starts_with('/')) {
        return Err(Failure::call(format!("give the new id without `{}/`", name.kind)));
    }
    let rename = match analysis.rename(&name, new) {
        Ok(rename) => rename,
        Err(RenameError::Id(_)) if analysis.value(&name, &[]).is_none() => {
            return Err(super::unknown_id(&mut analysis, &name));
        }
        Err(RenameError::Id(reason)) => return Err(Failure::call(printable(&reason))),
        Err(RenameError::Content(reason, causes)) => {
            causes.iter().for_each(|cause| note!("{}\n", cause.render(Style::Colored)));
            return Err(Failure::content(format!("{reason}, so nothing was changed")));
        }
    };
    if !args.dry_run {
        replace_all(&rename.files)?;
    }
    rename.warnings.iter().for_each(|warning| note!("{}\n", warning.render(Style::Colored)));
    let verb = if args.dry_run { "Would rename" } else { "Renamed" };
    say!(
        "{GREEN}{verb}{GREEN:#} {} to {new:?} in {}",
        printable(&name.to_string()),
        counted(rename.files.len(), "file")
    )?;
    for file in &rename.files {
        say!("  {}", printable(&file.path.display().to_string()))?;
    }
    if !rename.cells.is_empty() {
        say!("{YELLOW}To finish{YELLOW:#}, change {} by hand:", counted(rename.cells.len(), "workbook cell"))?;
    }
    for cell in &rename.cells {
        say!("  {}", printable(&format!("{}: {}", cell.location, cell.instruction)))?;
    }
    Ok(())
}
