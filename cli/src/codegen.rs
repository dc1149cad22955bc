//! `fwc codegen`.

use std::path::PathBuf;

use crate::build::{self, Folders, Format};
use crate::failure::{Failure, Outcome};
use crate::out_file;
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
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where to write the bundle that goes with it [default: beside the module, ending in .fwb]
    #[arg(long, value_name = "FILE")]
    bundle: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = args.bundle.clone().unwrap_or_else(|| args.output.with_extension("fwb"));
    if out_file::resolve_bundle(&bundle)? == out_file::resolve(&args.output)? {
        return Err(Failure::call("the module and its bundle would be one file; change --output or --bundle"));
    }
    let build = args.folders.compiler()?.generate_rust().build();
    let bytes = build::report(&build, Format::Human, false)?;
    out_file::write(&bundle, bytes, build.dependencies())?;
    // An untouched file spares the game a recompile when only numbers changed.
    let rust = build.rust().unwrap_or_default();
    if std::fs::read(&args.output).ok().as_deref() != Some(rust.as_bytes()) {
        out_file::write(&args.output, rust.as_bytes(), build.dependencies())?;
    }
    say!("{GREEN}Generated{GREEN:#} {} and {}", args.output.display(), bundle.display())
}
