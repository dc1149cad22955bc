//! `fwc watch`.

mod places;
mod watcher;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Instant;

use fwc_compiler::{Build, Style};
pub use places::Survey;
pub use watcher::{WatchOptions, Watcher};

use crate::build::{Checks, Destination, Progress, built_verdict, report, summary};
use crate::failure::Outcome;
use crate::out_file;
use crate::terminal::{CYAN, DIM, counted, printable};

/// Build, and build again on every save
///
/// Only what a save affects is compiled again, and the bundle is always the one that `fwc build` would write.
/// While there are errors, the last good bundle stays in place. Stop with Ctrl+C.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc watch content/\n  fwc watch content/ mods/hard_mode/ -o ../game/assets/content.fwb"
)]
pub struct Args {
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    options: WatchOptions,
}

pub fn run(args: &Args) -> Outcome {
    let Checks { folders, format, deny_warnings } = &args.checks;
    let cache = args.destination.cache(folders)?;
    let progress = Progress::default();
    let mut compiler = cache.attach(progress.attach(folders.compiler()?));
    let mut watcher = Watcher::new(&folders.paths, args.options)?;
    let names: Vec<_> = folders.paths.iter().map(|path| path.display().to_string()).collect();
    format.tell(&format!("{CYAN}Watching{CYAN:#} {} {DIM}(Ctrl+C stops){DIM:#}", names.join(", ")))?;

    let (mut last, mut changed) = (None::<Build>, Vec::<PathBuf>::new());
    loop {
        let start = Instant::now();
        let build = progress.during(|| compiler.rebuild(&changed));
        let output = args.destination.output(folders, &build);
        let read: HashSet<_> = build.dependencies().collect();
        let edited: Vec<_> = changed.iter().filter(|path| read.contains(path.as_path())).collect();
        // Backups, logs and the like change nothing, and are not worth a line.
        if !edited.is_empty() || last.as_ref().is_none_or(|last| differ(last, &build)) {
            if last.is_some() {
                format.tell(&format!("\n{CYAN}Changed{CYAN:#} {}", listed(&edited, &changed)))?;
            }
            let written = report(&build, *format, *deny_warnings).and_then(|bytes| {
                // A game that reloads when the file changes should not do so for a comment.
                if holds(&output, bytes).unwrap_or(false) {
                    return Ok(format!("{}, the same as before", built_verdict(&output, bytes)));
                }
                out_file::write_draft(&output, bytes, build.dependencies())?;
                Ok(built_verdict(&output, bytes))
            });
            match written {
                Ok(verdict) => format.tell(&summary(&verdict, &build, start))?,
                Err(failure) => {
                    _ = failure.report();
                    if output.is_file() {
                        note!("{DIM}{} is still the last good build{DIM:#}", output.display());
                    }
                }
            }
            cache.trim();
        }
        last = Some(build);
        let ignored: Vec<_> = std::iter::once(&*output).chain(cache.folder()).collect();
        changed = watcher.wait(&ignored)?;
    }
}

/// Stops at the first difference, which for two bundles is in the header's checksum.
fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let (mut file, mut rest) = (BufReader::new(File::open(path)?), bytes);
    loop {
        let read = file.fill_buf()?;
        match rest.strip_prefix(read) {
            Some(after) if !read.is_empty() => {
                file.consume(rest.len() - after.len());
                rest = after;
            }
            after => return Ok(after.is_some_and(<[u8]>::is_empty)),
        }
    }
}

/// Whether two builds have different bundles, or different things to say.
pub fn differ(old: &Build, new: &Build) -> bool {
    let said = |build: &Build| build.diagnostics().iter().map(|said| said.render(Style::Json)).collect::<Vec<_>>();
    old.bundle() != new.bundle() || old.output() != new.output() || said(old) != said(new)
}

fn listed(edited: &[&PathBuf], changed: &[PathBuf]) -> String {
    let Some(first) = edited.first().copied().or(changed.last()) else { return String::new() };
    let first = printable(&first.display().to_string());
    match edited.len() {
        0 | 1 => first,
        count => format!("{first} and {}", counted(count - 1, "other file")),
    }
}
