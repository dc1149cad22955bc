//! Replacing several files, so that all change or none does.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fwc_compiler::analysis::EditedFile;
use fwc_compiler::rename_over;
use tempfile::TempPath;

use crate::failure::{Failure, Outcome};

/// A file's new and old bytes, each written beside it. Both are removed unless they are renamed into place.
struct Staged {
    real: PathBuf,
    new: TempPath,
    old: TempPath,
}

/// Everything is written aside first, so that only renames are left to fail, and those can be taken back.
pub fn replace_all(files: &[EditedFile]) -> Outcome {
    let refusal = |path: &Path, error: io::Error| format!("cannot write {}: {error}", path.display());
    let mut all = Vec::new();
    for file in files {
        let staged = stage(file).map_err(|error| format!("{}; nothing was changed", refusal(&file.path, error)));
        all.push(staged.map_err(Failure::call)?);
    }
    let mut replaced: Vec<(PathBuf, TempPath)> = Vec::new();
    for Staged { real, mut new, old } in all {
        if let Err(error) = rename_over(&mut new, &real) {
            return Err(Failure::call(format!("{}; {}", refusal(&real, error), restore(replaced))));
        }
        replaced.push((real, old));
    }
    Ok(())
}

fn stage(file: &EditedFile) -> io::Result<Staged> {
    // A link stays a link, and what it leads to changes.
    let real = file.path.canonicalize()?;
    let permissions = fs::metadata(&real)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if fs::read(&real)? != file.before {
        return Err(io::Error::other("another program has just changed it"));
    }
    let aside = |bytes: &[u8]| -> io::Result<TempPath> {
        let mut aside = tempfile::Builder::new().prefix(".fwc-").tempfile_in(real.parent().unwrap_or(&real))?;
        aside.write_all(bytes)?;
        aside.as_file().set_permissions(permissions.clone())?;
        aside.as_file().sync_data()?;
        Ok(aside.into_temp_path())
    };
    let (new, old) = (aside(&file.after)?, aside(&file.before)?);
    Ok(Staged { real, new, old })
}

/// Puts the old files back, and says how that went.
fn restore(replaced: Vec<(PathBuf, TempPath)>) -> String {
    let mut stranded = Vec::new();
    for (real, mut old) in replaced {
        if rename_over(&mut old, &real).is_err() {
            old.disable_cleanup(true);
            stranded.push(format!("{} was changed, and its old text is in {}", real.display(), old.display()));
        }
    }
    if stranded.is_empty() { "nothing was changed".into() } else { stranded.join("; ") }
}
