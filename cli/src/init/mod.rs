//! `fwc init`.

mod new_files;

use std::fs;
use std::path::PathBuf;

use new_files::NewFiles;

use crate::failure::Outcome;
use crate::terminal::{CYAN, GREEN, YELLOW};

/// Start a project: a little content that builds, editor settings and a CI workflow
///
/// No file is ever overwritten. A project that already has content gets only the files around it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc init my_game\n  fwc init .")]
pub struct Args {
    /// The project's folder, which is made if need be
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
}

const CONTENT: [(&str, &str); 5] = [
    ("content/combat.ron", include_str!("starter/content/combat.ron")),
    ("content/effects.ron", include_str!("starter/content/effects.ron")),
    ("content/expectations.ron", include_str!("starter/content/expectations.ron")),
    ("content/progress.json", include_str!("starter/content/progress.json")),
    ("content/weapons.ron", include_str!("starter/content/weapons.ron")),
];

pub fn run(args: &Args) -> Outcome {
    let schema = fwc_compiler::schema();
    let surroundings = [
        ("content.schema.json", schema.as_str()),
        (".vscode/settings.json", include_str!("starter/vscode.json")),
        (".github/workflows/content.yml", include_str!("starter/workflow.yml")),
        (".gitignore", "/build/\n"),
    ];
    // The starter's ids could clash with the project's own.
    let has_content = fs::read_dir(args.folder.join("content"))
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut lines = Vec::new();
    let mut files = surroundings.to_vec();
    if has_content {
        lines.push(format!("{YELLOW}   Kept{YELLOW:#} {}", args.folder.join("content").display()));
    } else {
        files.splice(0..0, CONTENT);
    }
    let mut new_files = NewFiles::default();
    for (name, text) in files {
        let path = args.folder.join(name);
        // A link to nowhere has the name too.
        if path.symlink_metadata().is_ok() {
            lines.push(format!("{YELLOW}   Kept{YELLOW:#} {}", path.display()));
        } else {
            new_files.stage(&path, text)?;
            lines.push(format!("{GREEN}Created{GREEN:#} {}", path.display()));
        }
    }
    new_files.commit()?;
    say!("{}", lines.join("\n"))?;
    say!(
        "\nIn {}:\n  {CYAN}fwc build content{CYAN:#}    compiles build/content.fwb\n  \
         {CYAN}fwc play content{CYAN:#}     previews the effects as you edit them\n  \
         {CYAN}fwc report content{CYAN:#}   charts the balance in build/report.html",
        args.folder.display()
    )
}
