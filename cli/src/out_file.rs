//! Writing the files that a command makes.

use std::path::{Path, PathBuf};

use fwc_compiler::{write_atomically, write_unflushed};

use crate::failure::{Failure, Outcome};

/// Replaces the file whole or not at all, unless it is one of the `inputs` that it was made from.
pub fn write<'a>(path: &Path, bytes: &[u8], inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    write_atomically(&resolve_apart(path, inputs)?, bytes).map_err(|error| unwritten(path, error))
}

/// As [`write`], without waiting for the disk, for a file that the next run checks and makes again.
pub fn write_draft<'a>(path: &Path, bytes: &[u8], inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    write_unflushed(&resolve_apart(path, inputs)?, bytes).map_err(|error| unwritten(path, error))
}

fn resolve_apart<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome<PathBuf> {
    let real = resolve(path)?;
    let is_it = |input: &Path| input.file_name() == path.file_name() && input.canonicalize().is_ok_and(|it| it == real);
    if inputs.into_iter().any(is_it) {
        return Err(unwritten(path, "it is one of the files that were read"));
    }
    Ok(real)
}

/// Where a write to `path` lands. A rename would put a file in place of a link or a device such as `/dev/null`.
pub fn resolve(path: &Path) -> Outcome<PathBuf> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(unwritten(path, "it is a folder; name a file")),
        Ok(found) if !found.is_file() => Err(unwritten(path, "it is a device or a pipe; name a file")),
        _ => Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned())),
    }
}

/// As [`resolve`]. A slip of the shell's completion must not put a bundle in place of someone's source file.
pub fn resolve_bundle(path: &Path) -> Outcome<PathBuf> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("ron" | "json" | "csv") => Err(unwritten(path, "that is a source file's name; a bundle's ends in .fwb")),
        _ => resolve(path),
    }
}

pub fn unwritten(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::call(format!("cannot write {}: {reason}", path.display()))
}
