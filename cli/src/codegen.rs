//! `fwc codegen`.

use std::path::PathBuf;

use crate::build::{self, Folders, Format, Target};
use crate::failure::{Failure, Outcome};
use crate::out_file::{Force, Kind, OutFile};
use crate::terminal::GREEN;

/// Write a Rust module with typed ids, accessors for the game's own tables, and CPU particle kernels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc codegen content/ -o src/content.rs\n  fwc codegen content/ -o src/content.rs --bundle assets/game.fwb"
)]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    target: Target,
    /// Where to write the module
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where to write the bundle that goes with it [default: beside the module, ending in .fwb]
    #[arg(long, value_name = "FILE")]
    bundle: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = args.bundle.clone().unwrap_or_else(|| args.output.with_extension("fwb"));
    let bundle = OutFile::new(&bundle, Kind::Bundle, args.force)?;
    let module = OutFile::new(&args.output, Kind::Module, args.force)?;
    if bundle.is_same_file(&module) {
        return Err(Failure::call("the module and its bundle would be one file; change --output or --bundle"));
    }
    let build = args.folders.compiler()?.platform(args.target.platform).generate_rust().build();
    let bytes = build::report(&build, Format::Human, false)?;
    module.check(build.dependencies())?;
    bundle.write(bytes, build.dependencies())?;
    // An untouched file spares the game a recompile when only numbers changed.
    let rust = build.rust().unwrap_or_default();
    if std::fs::read(module.path()).ok().as_deref() != Some(rust.as_bytes()) {
        module.write(rust.as_bytes(), build.dependencies())?;
    }
    say!("{GREEN}Generated{GREEN:#} {} and {}", module.path().display(), bundle.path().display())
}
