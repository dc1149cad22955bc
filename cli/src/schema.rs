//! `fwc schema`.

use std::path::{Path, PathBuf};

use crate::build::{self, Folders, Format};
use crate::failure::Outcome;
use crate::out_file::{Force, Kind, OutFile};
use crate::terminal::GREEN;

/// Write the JSON Schema of content files, for editors
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc schema -o content.schema.json\n  fwc schema content/ -o content.schema.json")]
pub struct Args {
    /// Content folders whose own tables and extra fields are to be included
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Outcome {
    let file = args.output.as_ref().map(|path| OutFile::new(path, Kind::Schema, args.force)).transpose()?;
    if args.folders.is_empty() {
        return write(&fwc_compiler::schema(), file, []);
    }
    let build = Folders { paths: args.folders.clone() }.compiler()?.build();
    // Mistakes in rows are no obstacle: the schema is what helps to mend them.
    match build.schema() {
        Some(schema) => write(&schema, file, build.dependencies()),
        None => build::report(&build, Format::Human, false).map(|_| ()),
    }
}

fn write<'a>(schema: &str, file: Option<OutFile>, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    let Some(file) = file else { return say!("{}", schema.trim_end()) };
    file.write(schema.as_bytes(), inputs)?;
    say!("{GREEN}Wrote{GREEN:#} {}", file.path().display())
}
