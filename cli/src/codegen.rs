//! `fwc codegen`.

use std::path::PathBuf;

use crate::build::{self, Folders, Format};
use crate::failure::Outcome;
use crate::terminal::GREEN;

/// Write a Rust module with typed ids, accessors for the game's own tables, and CPU particle kernels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc codegen content/ -o src/content.rs\n  fwc codegen content/ -o src/content.rs --bundle assets/game.fwb"
)]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// Where to write the module
    #[arg(short, long, value_name = "OUT.rs")]
    output: PathBuf,
    /// Where to write the bundle that goes with it [default: beside the module, ending in .fwb]
    #[arg(long, value_name = "FILE")]
    bundle: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let build = args.folders.compiler()?.generate_rust().build();
    let bytes = build::report(&build, Format::Human, false)?;
    let bundle = args.bundle.clone().unwrap_or_else(|| args.output.with_extension("fwb"));
    build::write(&bundle, bytes)?;
    // An untouched file spares the game a recompile when only numbers changed.
    let rust = build.rust().unwrap_or_default();
    if std::fs::read(&args.output).ok().as_deref() != Some(rust.as_bytes()) {
        build::write(&args.output, rust.as_bytes())?;
    }
    say!("{GREEN}Generated{GREEN:#} {} and {}", args.output.display(), bundle.display())
}
