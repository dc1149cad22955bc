//! The `fwc` command: arguments, the disk, the terminal and exit codes. The rules of the game are
//! in `fwc-runtime`, and the checks in `fwc-compiler`.

#[macro_use]
mod terminal;
mod build;
mod bundle_file;
mod codegen;
mod explain;
mod failure;
mod inspect;
mod query;
mod render;
mod schema;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Outcome;

/// A build makes millions of small allocations on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles game content into bundles that cannot fail in the game
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  fwc build content/
  fwc validate content/ --format github --deny-warnings
  fwc inspect build/content.fwb weapons/rifle

Exit status: 0 fine, 1 the content or bundle is at fault, 2 the call is.";

#[derive(Subcommand)]
enum Command {
    Build(build::BuildArgs),
    Validate(build::ValidateArgs),
    Inspect(inspect::Args),
    #[command(subcommand)]
    Query(query::Query),
    Render(render::Args),
    Codegen(codegen::Args),
    Schema(schema::Args),
    Explain(explain::Args),
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Build(args) => build::build(&args),
        Command::Validate(args) => build::validate(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Query(query) => query.run(),
        Command::Render(args) => render::run(&args),
        Command::Codegen(args) => codegen::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Explain(args) => explain::run(&args),
    }
}

fn main() -> ExitCode {
    run(Cli::parse().command).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
