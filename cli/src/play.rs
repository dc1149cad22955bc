//! `fwc play` and `fwc edit`: one window, which starts as a viewer or as an editor.

use std::sync::{Arc, Mutex, PoisonError};

use fwc_compiler::Build;
use fwc_studio::{Options, Report};

use crate::build::{self, Folders, Format, Target};
use crate::failure::{Failure, Outcome};
use crate::terminal::{GREEN, print_failure, printable};
use crate::watch::{WatchOptions, Watcher, differ};

/// Preview effects in a window that reloads on every save
///
/// Drag to orbit, drag with the right button to pan, and scroll to zoom. Space pauses, the left and right arrows step
/// a frame, up and down choose an effect, R restarts, F frames the effect and Q changes the quality tier.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc play content/\n  fwc play content/ --effect campfire")]
pub struct Args {
    #[command(flatten)]
    window: Window,
}

/// Edit effects with live controls, curves, a timeline and a node canvas
///
/// It saves to the content's own RON or JSON, and rewrites only the values that you change. Ctrl+S saves, Ctrl+Z undoes
/// and Ctrl+Shift+Z redoes. The picture takes the same keys as in `fwc play`.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc edit content/\n  fwc edit content/ --effect explosion")]
pub struct EditArgs {
    #[command(flatten)]
    window: Window,
}

#[derive(clap::Args)]
struct Window {
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    target: Target,
    /// The effect to start with [default: the first]
    #[arg(long, value_name = "ID")]
    effect: Option<String>,
    #[command(flatten)]
    options: WatchOptions,
}

pub fn run(args: &Args) -> Outcome {
    open(&args.window, false)
}

pub fn edit(args: &EditArgs) -> Outcome {
    open(&args.window, true)
}

fn open(window: &Window, is_editing: bool) -> Outcome {
    // No cache: its entries are not from this process, and their SPIR-V would reach the driver unchecked.
    let compiler = window.folders.compiler()?.platform(window.target.platform);
    let mut watcher = Watcher::new(&window.folders.paths, window.options)?;
    let last = Mutex::new(None);
    Ok(fwc_studio::run(Options {
        compiler,
        folders: window.folders.paths.clone(),
        watcher: Box::new(move |places| watcher.wait(places, &[]).map_err(anyhow::Error::msg)),
        report: Arc::new(move |report| print(&report, &mut last.lock().unwrap_or_else(PoisonError::into_inner))),
        effect: window.effect.clone(),
        is_editing,
    })?)
}

/// Diagnostics go to the terminal too, where a text editor can follow the links.
fn print(report: &Report, last: &mut Option<Build>) {
    let outcome = match *report {
        Report::Built(new) if last.replace(new.clone()).is_some_and(|last| !differ(&last, new)) => Ok(()),
        Report::Built(new) => build::report(new, Format::Human, false).map(drop),
        Report::Playing(id) => say!("{GREEN}Playing{GREEN:#} {}", printable(id)),
        Report::Failed(message) => Err(Failure::call(message)),
    };
    if let Err(failure) = outcome {
        print_failure(&failure);
    }
}
