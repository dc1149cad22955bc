//! `fwc watch`.

mod places;
mod watcher;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use fwc_compiler::{Build, Style};
pub use watcher::{WatchOptions, Watcher};

use crate::build::{Checks, Destination, Progress, built_verdict, report, summary};
use crate::failure::Outcome;
use crate::terminal::{CYAN, DIM, counted, print_failure, printable};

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
    let Checks { folders, target, format, deny_warnings } = &args.checks;
    let cache = args.destination.cache(folders)?;
    let progress = Progress::default();
    let mut compiler = cache.attach(progress.attach(folders.compiler()?.platform(target.platform)));
    let mut watcher = Watcher::new(&folders.paths, args.options)?;
    let names: Vec<_> = folders.paths.iter().map(|path| path.display().to_string()).collect();
    format.tell(&format!("{CYAN}Watching{CYAN:#} {} {DIM}(Ctrl+C stops){DIM:#}", names.join(", ")))?;

    let mut last: Option<Rc<Build>> = None;
    let mut unwritten: Option<Unwritten> = None;
    let mut changed: Vec<PathBuf> = Vec::new();
    loop {
        let start = Instant::now();
        let build = Rc::new(progress.during(|| compiler.rebuild(&changed)));
        let output = args.destination.output(folders, &build);
        let read: HashSet<_> = build.dependencies().collect();
        let edited: Vec<_> = changed.iter().filter(|path| read.contains(path.as_path())).collect();
        // Backups, logs and the like change nothing, and are not worth a line.
        if !edited.is_empty() || last.as_ref().is_none_or(|last| differ(last, &build)) {
            if last.is_some() {
                format.tell(&format!("\n{CYAN}Changed{CYAN:#} {}", describe_changes(&edited, &changed)))?;
            }
            let written = report(&build, *format, *deny_warnings).and_then(|bytes| {
                let written = write(&args.destination, &output, bytes, &build);
                unwritten = written.is_err().then(|| Unwritten::new(&build, &output));
                written
            });
            match written {
                Ok(verdict) => format.tell(&summary(&verdict, &build, start))?,
                Err(failure) => {
                    print_failure(&failure);
                    if unwritten.is_some() {
                        note!("{DIM}the last good build will be written as soon as it can be{DIM:#}");
                    } else if output.is_file() {
                        note!("{DIM}{} is still the last good build{DIM:#}", output.display());
                    }
                }
            }
            cache.trim();
        }
        let ignored: Vec<_> = std::iter::once(&*output).chain(cache.folder()).collect();
        changed.clear();
        while changed.is_empty() {
            if let Some(verdict) = unwritten.as_mut().and_then(|unwritten| unwritten.retry(&args.destination)) {
                format.tell(&verdict)?;
                unwritten = None;
            }
            changed = watcher.wait_until(unwritten.as_ref().map(|it| it.due), build.places(), &ignored)?;
        }
        last = Some(build);
    }
}

/// A good build whose bundle could not be written, as when a game on Windows has the old one open.
struct Unwritten {
    build: Rc<Build>,
    output: PathBuf,
    pause: Duration,
    due: Instant,
}

impl Unwritten {
    const FIRST_PAUSE: Duration = Duration::from_millis(250);
    /// Each try writes the whole bundle aside.
    const MAX_PAUSE: Duration = Duration::from_secs(4);

    fn new(build: &Rc<Build>, output: &Path) -> Self {
        let pause = Self::FIRST_PAUSE;
        Self { build: build.clone(), output: output.to_owned(), pause, due: Instant::now() + pause }
    }

    /// Tries again if that is due, and says what happened if it worked. The failure has been reported already.
    fn retry(&mut self, destination: &Destination) -> Option<String> {
        if Instant::now() < self.due {
            return None;
        }
        let written = write(destination, &self.output, self.build.bytes().unwrap_or_default(), &self.build);
        self.pause = Self::MAX_PAUSE.min(2 * self.pause);
        self.due = Instant::now() + self.pause;
        written.ok()
    }
}

/// Writes the bundle if it has changed, and says what happened.
fn write(destination: &Destination, output: &Path, bytes: &[u8], build: &Build) -> Outcome<String> {
    let file = destination.file(output)?;
    // A game that reloads when the file changes should not do so for a comment.
    if file_equals(output, bytes).unwrap_or(false) {
        return Ok(format!("{}, the same as before", built_verdict(output, bytes)));
    }
    file.write_unflushed(bytes, build.dependencies())?;
    Ok(built_verdict(output, bytes))
}

/// Stops at the first difference, which for two bundles is in the header's checksum.
fn file_equals(path: &Path, mut bytes: &[u8]) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    loop {
        let chunk = file.fill_buf()?;
        if chunk.is_empty() {
            return Ok(bytes.is_empty());
        }
        let Some(rest) = bytes.strip_prefix(chunk) else { return Ok(false) };
        file.consume(bytes.len() - rest.len());
        bytes = rest;
    }
}

/// Whether two builds have different bundles, or different diagnostics.
pub fn differ(old: &Build, new: &Build) -> bool {
    let diagnostics = |build: &Build| build.diagnostics().iter().map(|one| one.render(Style::Json)).collect::<Vec<_>>();
    old.bundle() != new.bundle() || old.output() != new.output() || diagnostics(old) != diagnostics(new)
}

fn describe_changes(edited: &[&PathBuf], changed: &[PathBuf]) -> String {
    let Some(first) = edited.first().copied().or(changed.last()) else { return String::new() };
    let first = printable(&first.display().to_string());
    match edited.len() {
        0 | 1 => first,
        count => format!("{first} and {}", counted(count - 1, "other file")),
    }
}
