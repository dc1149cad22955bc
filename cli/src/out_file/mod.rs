//! Writing the files that a command makes, without destroying one that a person made.

mod kind;

use std::fs;
use std::path::{Path, PathBuf};

use fwc_compiler::{write_atomically, write_unflushed};
pub use kind::Kind;

use crate::failure::{Failure, Outcome};

#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace an output file even if fwc did not write it
    #[arg(long, display_order = 99)]
    force: bool,
}

/// A path that a command may write to. Make it before the work, so that a bad one is refused at once.
pub struct OutFile {
    path: PathBuf,
    kind: Kind,
    force: Force,
}

impl OutFile {
    pub fn new(path: &Path, kind: Kind, force: Force) -> Outcome<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        // The next build would take it for content.
        if kind == Kind::Bundle && SOURCE_EXTENSIONS.contains(&extension.as_str()) {
            return Err(unwritten(path, "that is a source file's name; a bundle's ends in .fwb"));
        }
        let file = Self { path: path.to_owned(), kind, force };
        file.check([])?;
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        resolve(&self.path) == resolve(&other.path)
    }

    /// The earlier output that a write would replace. Empty if there is none.
    pub fn read_earlier(&self) -> Outcome<Vec<u8>> {
        let cannot_read = |error| Failure::call(format!("cannot read {}: {error}", self.path.display()));
        if !self.path.is_file() || !self.kind.recognises(&self.path).map_err(cannot_read)? {
            return Ok(Vec::new());
        }
        fs::read(&self.path).map_err(cannot_read)
    }

    /// Replaces the file whole or not at all. Not even `--force` replaces one of the `inputs` that it was made from.
    pub fn write<'a>(&self, bytes: &[u8], inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
        write_atomically(&self.check(inputs)?, &self.kind.marked(bytes)).map_err(|error| unwritten(&self.path, error))
    }

    /// As [`write`](Self::write), without waiting for the disk, for a file that the next run checks and makes again.
    pub fn write_unflushed<'a>(&self, bytes: &[u8], inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
        write_unflushed(&self.check(inputs)?, &self.kind.marked(bytes)).map_err(|error| unwritten(&self.path, error))
    }

    /// Where a write would land, if what is there now may be replaced.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome<PathBuf> {
        let refuse = |reason: &str| Err(unwritten(&self.path, reason));
        let real = resolve(&self.path);
        let found = match fs::metadata(&real) {
            Ok(found) => found,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(real),
            Err(error) => return Err(unwritten(&self.path, error)),
        };
        if found.is_dir() {
            return refuse("it is a folder; name a file");
        }
        // A rename would put a file in its place, even in that of `/dev/null`.
        if !found.is_file() {
            return refuse("it is a device or a pipe; name a file");
        }
        if self.kind.recognises(&real).unwrap_or(false) {
            return Ok(real);
        }
        if inputs.into_iter().any(|input| resolve(input) == real) {
            return refuse("it is one of the files that were read");
        }
        if found.len() > 0 && !self.force.force {
            let noun = self.kind.noun();
            return refuse(&format!(
                "it exists, and is not {noun}; choose another name, or pass --force to replace it"
            ));
        }
        Ok(real)
    }
}

const SOURCE_EXTENSIONS: [&str; 10] = ["ron", "json", "jsonc", "csv", "tsv", "xlsx", "xlsm", "xls", "ods", "po"];

/// Follows every link, even one to a file that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !path.exists() => path.set_file_name(target),
            _ => break,
        }
    }
    // Missing folders will be made as plain ones, so a `..` after one only takes it back.
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(&path).unwrap_or(path).components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

pub fn unwritten(path: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::call(format!("cannot write {}: {reason}", path.display()))
}
