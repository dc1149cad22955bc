use std::ffi::OsString;

use fwc_compiler::analysis::{Mention, Role};
use serde_json::{Value as Json, json};

use crate::failure::Outcome;
use crate::terminal::{printable, table};

/// List every place that names a definition
///
/// That is its definition, its patches, the definitions that extend it, its translations, and every reference
/// to it: in templates, graphs, sheets and the game's own tables too. The content need not build.
#[derive(clap::Args)]
#[command(
    override_usage = "fwc uses [OPTIONS] <DIR>... <KIND/ID>",
    after_help = "Examples:\n  fwc uses content/ weapons/rifle\n  fwc uses content/ mods/hard_mode/ items/scrap --json"
)]
pub struct Args {
    /// The content folders, and then the definition
    #[arg(value_names = ["DIR", "KIND/ID"], num_args = 2.., required = true)]
    arguments: Vec<OsString>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let (mut analysis, name) = super::open(&args.arguments)?;
    let mentions = analysis.mentions(&name);
    for file in analysis.unread_files(&name.id) {
        warning!("{} cannot be read in full, so some uses may be missing", printable(&file.display().to_string()));
    }
    if mentions.is_empty() {
        return Err(super::unknown_id(&mut analysis, &name));
    }
    if args.json {
        return say!("{}", json!({ "uses": Json::from_iter(mentions.iter().map(to_json)) }));
    }
    let row = |mention: &Mention| {
        let within = mention.within.as_ref().map(ToString::to_string).unwrap_or_default();
        [&mention.location.to_string(), role(mention), &within, &mention.path].map(printable)
    };
    say!("{}", table(["place", "use", "in", "field"], 4, mentions.iter().map(row)))
}

fn role(mention: &Mention) -> &'static str {
    match mention.role {
        Role::Definition => "definition",
        Role::Patch => "patch",
        Role::Parent => "parent",
        Role::Reference => "reference",
        Role::Translation => "translation",
    }
}

fn to_json(mention: &Mention) -> Json {
    let Mention { location, within, path, .. } = mention;
    json!({
        "file": location.file().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        "line": location.line(), "column": location.column(), "sheet": location.sheet(), "cell": location.cell(),
        "use": role(mention), "in": within.as_ref().map(ToString::to_string), "field": path,
    })
}
