//! Lists the games that the program holds, since wasm has no files: each in `tests/frozen`, and today's sample game.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("frozen");
    println!("cargo::rerun-if-changed={}", frozen.display());
    println!("cargo::rerun-if-env-changed=FWC_MODULE");
    let mut games = String::new();
    for version in entries(&frozen)?.iter().filter(|path| path.is_dir()) {
        for folder in entries(version)? {
            let saves = if folder.join("saves").exists() { entries(&folder.join("saves"))? } else { Vec::new() };
            let name = format!("{}/{}", name_of(version), name_of(&folder));
            writeln!(games, "{},", game(&name, &folder.join("bundle.fwb.lz"), &folder.join("module.rs"), &saves))?;
        }
    }
    // Only a lint builds without it.
    if let Some(module) = env::var_os("FWC_MODULE").map(PathBuf::from) {
        writeln!(games, "{},", game("today", &module.with_extension("fwb"), &module, &[]))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("games.rs"), format!("&[{games}]"))?)
}

/// An expression of the type `Game`.
fn game(name: &str, bundle: &Path, module: &Path, saves: &[PathBuf]) -> String {
    let save = |path: &PathBuf| format!("(\"saves/{}\", include_bytes!({path:?}))", name_of(path));
    let saves = saves.iter().map(save).collect::<Vec<_>>().join(", ");
    let kernels = if module.exists() {
        format!("{{ mod module {{ include!({module:?}); }} Some(module::KERNELS) }}")
    } else {
        "None".into()
    };
    format!("Game {{ name: {name:?}, bundle: include_bytes!({bundle:?}), saves: &[{saves}], kernels: {kernels} }}")
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
