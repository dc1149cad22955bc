//! `fwc init`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::failure::Outcome;
use crate::out_file::unwritten;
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
    if has_content {
        say!("{YELLOW}   Kept{YELLOW:#} {}", args.folder.join("content").display())?;
    }
    for (name, text) in CONTENT.iter().filter(|_| !has_content).chain(&surroundings) {
        let path = args.folder.join(name);
        match create(&path, text).map_err(|error| unwritten(&path, error))? {
            true => say!("{GREEN}Created{GREEN:#} {}", path.display())?,
            false => say!("{YELLOW}   Kept{YELLOW:#} {}", path.display())?,
        }
    }
    say!(
        "\nIn {}:\n  {CYAN}fwc build content{CYAN:#}    compiles build/content.fwb\n  \
         {CYAN}fwc play content{CYAN:#}     previews the effects as you edit them\n  \
         {CYAN}fwc report content{CYAN:#}   charts the balance in build/report.html",
        args.folder.display()
    )
}

/// `false` if something, even a link to nowhere, already has the name.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}
