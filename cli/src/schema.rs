//! `fwc schema`.

use crate::failure::Outcome;

/// Print the JSON Schema of content files, for editors
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    say!("{}", fwc_compiler::schema().trim_end())
}
