//! `fwc explain`.

use fwc_compiler::codes;

use crate::bundle_file::unknown;
use crate::failure::Outcome;

/// Say what a diagnostic's code means, or list the codes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc explain unknown-id\n  fwc explain")]
pub struct Args {
    /// The name between the square brackets
    code: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let Some(name) = &args.code else {
        let mut names: Vec<_> = codes().map(|code| code.name).collect();
        names.sort_unstable();
        return say!("{}", names.join("\n"));
    };
    match codes().find(|code| code.name == name) {
        Some(code) => say!("{}", code.explanation),
        None => Err(unknown(format!("no diagnostic has the code {name:?}"), name, codes().map(|code| code.name))),
    }
}
