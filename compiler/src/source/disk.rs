use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::{Sources, is_hidden};

/// The file system. Symbolic links are followed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Disk;

impl Sources for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if !fs::metadata(folder)?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let mut files = Vec::new();
        for entry in WalkDir::new(folder)
            .min_depth(1)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry.file_name()))
        {
            let path = match &entry {
                Ok(entry) if entry.file_type().is_file() => entry.path(),
                Ok(_) => continue,
                // A link to nowhere, such as an editor's lock, matters only if it is read.
                Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                    Some(link) if link.file_name().is_some_and(is_hidden) => continue,
                    Some(link) => link,
                    None => return Err(io::Error::other(error.to_string())),
                },
            };
            files.extend(path.strip_prefix(folder).map(Path::to_owned));
        }
        Ok(files)
    }

    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        if fs::metadata(path)?.len() > max_bytes as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::read(path)
    }
}
