//! `fwc schema`.

use std::path::PathBuf;

use crate::build::{self, Folders, Format};
use crate::failure::Outcome;

/// Print the JSON Schema of content files, for editors
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc schema > content.schema.json\n  fwc schema content/ > content.schema.json")]
pub struct Args {
    /// Content folders whose own tables and extra fields are to be included
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    if args.folders.is_empty() {
        return say!("{}", fwc_compiler::schema().trim_end());
    }
    let build = Folders { paths: args.folders.clone() }.compiler()?.build();
    // Mistakes in rows are no obstacle: the schema is what helps to mend them.
    match build.schema() {
        Some(schema) => say!("{}", schema.trim_end()),
        None => build::report(&build, Format::Human, false).map(|_| ()),
    }
}
