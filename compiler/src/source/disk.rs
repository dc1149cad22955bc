use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::{Obstacle, Sources, Walk, is_hidden};

/// The file system. Symbolic links are followed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Disk;

impl Sources for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let walk = self.walk(folder, &|_| false)?;
        for (name, obstacle) in walk.obstacles {
            if let Obstacle::Unreadable(error) = obstacle {
                return Err(io::Error::new(error.kind(), format!("{}: {error}", folder.join(name).display())));
            }
        }
        Ok(walk.files)
    }

    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe would wait for a writer, and a device may never end.
        if !metadata.is_file() && !metadata.is_dir() {
            return Err(io::Error::other("it is a pipe or a device, not a file"));
        }
        if metadata.len() > max_bytes as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::read(path)
    }

    fn walk(&self, root: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> io::Result<Walk> {
        let mut walker = Walker { root, is_skipped, walk: Walk::default(), route: vec![root.canonicalize()?] };
        walker.visit_folder(Path::new(""))?;
        Ok(walker.walk)
    }
}

struct Walker<'a> {
    root: &'a Path,
    is_skipped: &'a dyn Fn(&Path) -> bool,
    walk: Walk,
    /// The real path of each folder on the way to the one that is being listed.
    route: Vec<PathBuf>,
}

impl Walker<'_> {
    fn visit_folder(&mut self, folder: &Path) -> io::Result<()> {
        let entries: Vec<_> = fs::read_dir(self.root.join(folder))?.collect::<Result<_, _>>()?;
        self.walk.folders.push(folder.to_owned());
        for entry in entries.iter().filter(|entry| !is_hidden(&entry.file_name())) {
            let name = folder.join(entry.file_name());
            match self.visit_entry(entry, &name) {
                // It was deleted during the walk.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => self.walk.obstacles.push((name, Obstacle::Unreadable(error))),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn visit_entry(&mut self, entry: &DirEntry, name: &Path) -> io::Result<()> {
        let file_type = entry.file_type()?;
        let is_link = file_type.is_symlink();
        let is_folder = file_type.is_dir() || is_link && entry.path().is_dir();
        let is_dangling = is_link && !entry.path().exists();
        if (is_folder || is_dangling) && (self.is_skipped)(name) {
            return Ok(());
        }
        let real = match self.route.last() {
            _ if !is_folder => None,
            Some(parent) if !is_link => Some(parent.join(entry.file_name())),
            _ => Some(entry.path().canonicalize()?),
        };
        if real.as_ref().is_some_and(|real| self.route.iter().any(|folder| folder.starts_with(real))) {
            self.walk.obstacles.push((name.to_owned(), Obstacle::Loop));
            return Ok(());
        }
        if is_link {
            self.walk.links.push(name.to_owned());
        }
        if let Some(real) = real {
            self.route.push(real);
            let visited = self.visit_folder(name);
            self.route.pop();
            return visited;
        }
        // A broken link with an ending is reported if it is read. One without may have been a folder of content.
        if is_dangling && name.extension().is_none() {
            self.walk.obstacles.push((name.to_owned(), Obstacle::Dangling));
        } else {
            self.walk.files.push(name.to_owned());
        }
        Ok(())
    }
}
