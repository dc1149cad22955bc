//! Unsaved files, their history, and keeping them in step with the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use fwc_compiler::analysis::DefinitionName;

use super::merge::{Merged, merge};

/// A file that is not there is empty.
pub type Bytes = Arc<[u8]>;

/// Past this, the oldest steps are forgotten.
const MAX_HISTORY_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Files {
    open: BTreeMap<PathBuf, File>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the next edit joins the last step, as every frame of a drag does.
    is_step_open: bool,
    /// Since `take_changes`.
    changed: BTreeSet<PathBuf>,
    /// Counts changes of any file, and saves.
    pub revision: u64,
}

struct File {
    /// What `current` was edited from.
    saved: Bytes,
    current: Bytes,
    /// What the disk has, while that cannot be merged with `current`.
    conflict: Option<Bytes>,
}

/// What undoing or redoing puts back.
struct Step {
    files: BTreeMap<PathBuf, Bytes>,
    shown: Option<DefinitionName>,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> Result<Bytes> {
        if !self.open.contains_key(path) {
            let saved = read_disk(path)?;
            self.open.insert(path.into(), File { current: saved.clone(), saved, conflict: None });
        }
        Ok(self.open[path].current.clone())
    }

    /// `shown` is the definition that undoing this should show.
    pub fn edit(&mut self, path: &Path, bytes: Bytes, shown: Option<&DefinitionName>) -> Result<()> {
        let before = self.read(path)?;
        if before == bytes {
            return Ok(());
        }
        if !std::mem::replace(&mut self.is_step_open, true) {
            self.undo.push(Step { files: BTreeMap::new(), shown: shown.cloned() });
        }
        self.redo.clear();
        if let Some(step) = self.undo.last_mut() {
            step.files.entry(path.into()).or_insert(before);
        }
        self.replace(path, bytes);
        Ok(())
    }

    pub fn end_step(&mut self) {
        if !std::mem::take(&mut self.is_step_open) {
            return;
        }
        // A drag may end where it began.
        self.undo.pop_if(|step| step.files.iter().all(|(path, bytes)| self.open[path].current == *bytes));
        let size = |step: &Step| step.files.values().map(|bytes| bytes.len()).sum::<usize>();
        while self.undo.len() > 1 && self.undo.iter().map(size).sum::<usize>() > MAX_HISTORY_BYTES {
            self.undo.remove(0);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Changes `shown` to the definition that the step was made in.
    pub fn undo(&mut self, shown: &mut Option<DefinitionName>) {
        self.end_step();
        let reverse = self.undo.pop().map(|step| self.restore(step, shown));
        self.redo.extend(reverse);
    }

    pub fn redo(&mut self, shown: &mut Option<DefinitionName>) {
        self.end_step();
        let reverse = self.redo.pop().map(|step| self.restore(step, shown));
        self.undo.extend(reverse);
    }

    fn restore(&mut self, mut step: Step, shown: &mut Option<DefinitionName>) -> Step {
        for (path, bytes) in &mut step.files {
            *bytes = self.replace(path, bytes.clone());
        }
        if step.shown.is_some() {
            std::mem::swap(&mut step.shown, shown);
        }
        step
    }

    fn file(&mut self, path: &Path) -> &mut File {
        self.revision += 1;
        self.changed.insert(path.into());
        self.open.get_mut(path).expect("a file is never closed")
    }

    fn replace(&mut self, path: &Path, bytes: Bytes) -> Bytes {
        std::mem::replace(&mut self.file(path).current, bytes)
    }

    /// What the compiler must read in place of each file that has changed. With `None`, it is the disk again.
    pub fn take_changes(&mut self) -> Vec<(PathBuf, Option<Bytes>)> {
        let held = |path: PathBuf| {
            let file = &self.open[&path];
            let is_on_disk = file.current == file.saved && file.conflict.is_none();
            (path, (!is_on_disk).then(|| file.current.clone()))
        };
        std::mem::take(&mut self.changed).into_iter().map(held).collect()
    }

    /// Each with what it was edited from, and what it is now.
    pub fn unsaved(&self) -> impl Iterator<Item = (&Path, &Bytes, &Bytes)> {
        let unsaved = self.open.iter().filter(|(_, file)| file.current != file.saved);
        unsaved.map(|(path, file)| (path.as_path(), &file.saved, &file.current))
    }

    pub fn is_unsaved(&self, path: &Path) -> bool {
        self.open.get(path).is_some_and(|file| file.current != file.saved)
    }

    /// Takes up the edits of an earlier run, as if the disk had changed under them since.
    pub fn recover(&mut self, path: &Path, saved: Bytes, current: Bytes) -> Result<()> {
        self.edit(path, current, None)?;
        self.file(path).saved = saved;
        Ok(())
    }

    /// Takes in what other programs have saved. Returns the files where that was merged with unsaved edits.
    pub fn follow_disk(&mut self) -> Vec<PathBuf> {
        let mut merged = Vec::new();
        for path in Vec::from_iter(self.open.keys().cloned()) {
            // The build reports a file that cannot be read.
            let Ok(disk) = read_disk(&path) else { continue };
            let File { saved, current, conflict } = &self.open[&path];
            if disk == *conflict.as_ref().unwrap_or(saved) {
                continue;
            }
            let is_edited = current != saved && *current != disk;
            let Merged { favouring_ours, favouring_theirs } = merge(saved, current, &disk);
            if favouring_ours == favouring_theirs {
                self.accept_disk(&path, disk, favouring_ours.into());
                merged.extend(is_edited.then_some(path));
            } else {
                self.file(&path).conflict = Some(disk);
            }
        }
        merged
    }

    /// A file that changed on disk just where it has unsaved edits.
    pub fn conflict(&self) -> Option<&Path> {
        self.open.iter().find(|(_, file)| file.conflict.is_some()).map(|(path, _)| path.as_path())
    }

    /// The answer is only about the values that both have changed. Undoing gives the other answer.
    pub fn resolve_conflict(&mut self, path: &Path, keeps_edits: bool) {
        let File { saved, current, conflict } = self.file(path);
        let Some(disk) = conflict.take() else { return };
        let Merged { favouring_ours: ours, favouring_theirs: theirs } = merge(saved, current, &disk);
        let (chosen, other) = if keeps_edits { (ours, theirs) } else { (theirs, ours) };
        self.accept_disk(path, disk, other.into());
        self.end_step();
        self.edit(path, chosen.into(), None).expect("the file is open");
        self.end_step();
    }

    fn accept_disk(&mut self, path: &Path, disk: Bytes, current: Bytes) {
        // The whole history gets the other program's change, so that undoing takes back only what was done here.
        let before = &self.open[path].current;
        for bytes in self.undo.iter_mut().chain(&mut self.redo).filter_map(|step| step.files.get_mut(path)) {
            *bytes = merge(before, bytes, &current).favouring_theirs.into();
        }
        *self.file(path) = File { saved: disk, current, conflict: None };
    }

    /// Each file is replaced whole or not at all. One that fails stays unsaved.
    pub fn save(&mut self) -> Result<()> {
        self.follow_disk();
        if let Some(path) = self.conflict() {
            bail!("{} has changed on disk, so nothing was saved", path.display());
        }
        let mut paths: Vec<_> = self.unsaved().map(|(path, ..)| path.to_owned()).collect();
        // New files first, so that no saved file names a picture that is not there.
        paths.sort_by_key(|path| !self.open[path].saved.is_empty());
        for path in paths {
            let file = self.file(&path);
            write_disk(&path, &file.current).with_context(|| format!("cannot save {}", path.display()))?;
            file.saved = file.current.clone();
        }
        Ok(())
    }
}

fn read_disk(path: &Path) -> Result<Bytes> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Bytes::default()),
        read => Ok(read.with_context(|| format!("cannot read {}", path.display()))?.into()),
    }
}

fn write_disk(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Only undoing its creation leaves a file empty.
    if bytes.is_empty() {
        return fs::remove_file(path);
    }
    // A link stays a link, and what it leads to changes.
    let real = match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return fwc_compiler::write_atomically(path, bytes),
        real => real?,
    };
    let permissions = fs::metadata(&real)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut aside = tempfile::Builder::new().prefix(".fwc-").tempfile_in(real.parent().unwrap_or(&real))?;
    aside.write_all(bytes)?;
    aside.as_file().set_permissions(permissions)?;
    aside.as_file().sync_data()?;
    fwc_compiler::rename_over(&mut aside.into_temp_path(), &real)
}
