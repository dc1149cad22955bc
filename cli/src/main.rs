//! The `fwc` command: arguments, the disk, the terminal and exit codes. The rules of the game are
//! in `fwc-runtime`, and the checks in `fwc-compiler`.

#[macro_use]
mod terminal;
mod build;
mod bundle_file;
mod codegen;
mod completions;
mod diff;
mod explain;
mod failure;
mod figures;
mod init;
mod inspect;
mod loot_input;
mod lsp;
#[cfg(not(feature = "graphics"))]
mod no_graphics;
mod out_file;
#[cfg(feature = "graphics")]
mod play;
mod query;
mod refactor;
#[cfg(feature = "graphics")]
mod render;
mod report;
mod schema;
mod texts;
mod watch;

use std::process::ExitCode;

use clap::builder::Styles;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use failure::Outcome;
use terminal::{CYAN, GREEN, RED, YELLOW};
#[cfg(not(feature = "graphics"))]
use {no_graphics as play, no_graphics as render};

/// A build makes millions of small allocations on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles game content into bundles that cannot fail in the game
#[derive(Parser)]
#[command(bin_name = "fwc", version, styles = STYLES, max_term_width = 120, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` leaves it out for pipes and when NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    color: ColorChoice,
}

const STYLES: Styles = Styles::plain().header(GREEN).usage(GREEN).literal(CYAN).error(RED).valid(GREEN).invalid(YELLOW);

const AFTER_HELP: &str = "\
Examples:
  fwc init my_game
  fwc build content/
  fwc edit content/
  fwc validate content/ --format github --deny-warnings
  fwc inspect build/content.fwb weapons/rifle

Exit status: 0 fine, 1 the content or bundle is at fault, 2 the call is.";

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Build(build::BuildArgs),
    Validate(build::ValidateArgs),
    Watch(watch::Args),
    Play(play::Args),
    Edit(play::EditArgs),
    Report(report::Args),
    Diff(diff::Args),
    Inspect(inspect::Args),
    #[command(
        subcommand,
        after_help = "Examples:\n  fwc query xp build/content.fwb hero\n  fwc query odds build/content.fwb chest --json"
    )]
    Query(query::Query),
    Render(render::Args),
    Codegen(codegen::Args),
    Texts(texts::Args),
    Uses(refactor::uses::Args),
    Rename(refactor::rename::Args),
    Lsp(lsp::Args),
    Schema(schema::Args),
    Explain(explain::Args),
    Completions(completions::Args),
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Build(args) => build::build(&args),
        Command::Validate(args) => build::validate(&args),
        Command::Watch(args) => watch::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Init(args) => init::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Edit(args) => play::edit(&args),
        Command::Report(args) => report::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Query(query) => query.run(),
        Command::Render(args) => render::run(&args),
        Command::Codegen(args) => codegen::run(&args),
        Command::Texts(args) => texts::run(&args),
        Command::Uses(args) => refactor::uses::run(&args),
        Command::Rename(args) => refactor::rename::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Explain(args) => explain::run(&args),
    }
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Mesa looks for a Wayland display even when there is no window, and prints "error:" if this is unset.
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/dev/null") };
    }
    let cli = Cli::parse();
    match cli.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    match run(cli.command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::print_failure(&failure);
            failure.exit_code()
        }
    }
}
