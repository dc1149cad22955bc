//! What a bundle was made from, in the Makefile syntax that Ninja, Make and CMake read.

use std::path::{Path, PathBuf};

use fwc_compiler::Build;

use crate::failure::{Failure, Outcome};
use crate::survey::Survey;

/// Folders are listed too: adding or removing a file changes its folder's time.
pub fn depfile(bundle: &Path, build: &Build, roots: &[PathBuf]) -> Outcome<Vec<u8>> {
    // Writing the bundle changes its own folder, which would make every build look out of date.
    let bundle_folder = bundle.parent().and_then(|folder| folder.canonicalize().ok());
    let holds_only_output = |folder: &Path| {
        folder.canonicalize().ok() == bundle_folder && !build.dependencies().any(|file| file.starts_with(folder))
    };
    let folders = Survey::of(roots).folders;
    let folders = folders.iter().map(PathBuf::as_path).filter(|folder| !holds_only_output(folder));
    let inputs: Vec<_> = build.dependencies().chain(folders).map(escaped).collect::<Outcome<_>>()?;

    let mut text = [&escaped(bundle)?[..], b":"].concat();
    for input in &inputs {
        text.extend([b" \\\n  ", &input[..]].concat());
    }
    text.push(b'\n');
    // Without a rule of its own, an input that has been deleted would stop Make.
    for input in &inputs {
        text.extend([&input[..], b":\n"].concat());
    }
    Ok(text)
}

fn escaped(path: &Path) -> Outcome<Vec<u8>> {
    let path: PathBuf = path.components().collect();
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' | b'\t' => {
                return Err(Failure::call(format!("a depfile cannot name {path:?}, which has a tab or a line break")));
            }
            b'\\' if cfg!(windows) => escaped.push(b'/'),
            b':' if cfg!(windows) => escaped.push(byte),
            b' ' | b'#' | b':' => escaped.extend([b'\\', byte]),
            b'$' => escaped.extend(b"$$"),
            _ => escaped.push(byte),
        }
    }
    Ok(escaped)
}
