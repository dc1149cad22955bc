//! What a bundle was made from, in the Makefile syntax that Ninja, Make and CMake read.
//!
//! Make and Ninja share no way to escape some characters. Each of those is written as a wildcard, by which Make finds
//! the file. Ninja finds none and so always runs the rule, which is slow but never stale.

use std::path::{Path, PathBuf};

use fwc_compiler::Build;

use crate::failure::{Failure, Outcome};
use crate::terminal::{counted, printable};

/// Folders are listed too: adding or removing a file changes its folder's time.
pub fn depfile(bundle: &Path, build: &Build) -> Outcome<Vec<u8>> {
    let target = Name::of(bundle);
    if let Some(character) = target.replaced {
        return Err(Failure::call(format!(
            "a depfile cannot hold the {character:?} in {bundle:?}; give the bundle another name"
        )));
    }
    // Writing the bundle changes its own folder, which would make every build look out of date.
    let bundle_folder = bundle.parent().and_then(|folder| folder.canonicalize().ok());
    let holds_only_output = |folder: &Path| {
        folder.canonicalize().ok() == bundle_folder && !build.dependencies().any(|file| file.starts_with(folder))
    };
    let folders = build.places().folders.iter().map(PathBuf::as_path).filter(|folder| !holds_only_output(folder));
    let paths: Vec<_> = build.dependencies().chain(folders).collect();
    let inputs: Vec<_> = paths.iter().map(|path| Name::of(path)).collect();
    warn_of_unwritable_names(&paths, &inputs);

    let mut text = [&target.escaped[..], b":"].concat();
    for input in &inputs {
        text.extend([b" \\\n  ", &input.escaped[..]].concat());
    }
    text.push(b'\n');
    // Without a rule of its own, an input that has been deleted would stop Make.
    for input in &inputs {
        text.extend([&input.escaped[..], b":\n"].concat());
    }
    Ok(text)
}

fn warn_of_unwritable_names(paths: &[&Path], names: &[Name]) {
    let mut faults =
        paths.iter().zip(names).filter_map(|(path, name)| Some((path, name.replaced.or(name.unportable)?)));
    let Some((path, character)) = faults.next() else { return };
    let others = match faults.count() {
        0 => String::new(),
        count => format!(", or such a character in {}", counted(count, "other name")),
    };
    warning!(
        "a depfile cannot hold the {character:?} in {}{others}, in a form that every tool reads. Make will rebuild when it \
         should, but Ninja may rebuild every time. Renaming avoids that",
        printable(&path.display().to_string())
    );
}

struct Name {
    escaped: Vec<u8>,
    /// The first character that had to be written as a wildcard.
    replaced: Option<char>,
    /// The first character that Make reads, and at which Ninja 1.11 splits the name.
    unportable: Option<char>,
}

impl Name {
    fn of(path: &Path) -> Self {
        let mut path: PathBuf = path.components().collect();
        // Make would take "New folder (2)" for a member of an archive.
        if path.as_os_str().as_encoded_bytes().ends_with(b")") && path.is_dir() {
            path.push(".");
        }
        let bytes = path.as_os_str().as_encoded_bytes();
        let mut name = Self { escaped: Vec::new(), replaced: None, unportable: None };
        for (index, &byte) in bytes.iter().enumerate() {
            // Make reads `~user`, `archive(member)` and `grouped&:`, and drops a space at the end of a line.
            let is_syntax = (index == 0 && byte == b'~') || (index == bytes.len() - 1 && b")& ".contains(&byte));
            match byte {
                _ if is_syntax => name.replace(byte),
                b'\\' if cfg!(windows) => name.escaped.push(b'/'),
                b':' if cfg!(windows) => name.escaped.push(byte),
                b' ' | b'#' | b':' => name.escaped.extend([b'\\', byte]),
                b'$' => name.escaped.extend(b"$$"),
                b'=' | b';' | b'%' | b'|' | b'*' | b'?' | b'[' | b'\\' | ..b' ' => name.replace(byte),
                b'&' | b'\'' if index > 0 && bytes[index - 1] != b'/' => {
                    name.unportable.get_or_insert(byte.into());
                    name.escaped.push(byte);
                }
                b'&' | b'\'' | b'"' | b'`' | b'<' | b'>' | b'^' => name.replace(byte),
                _ => name.escaped.push(byte),
            }
        }
        name
    }

    fn replace(&mut self, byte: u8) {
        self.replaced.get_or_insert(byte.into());
        // Ninja would split the name at a `?`.
        self.escaped.extend(b"[!a]");
    }
}
