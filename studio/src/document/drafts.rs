//! Copies of unsaved edits, for after a crash.
//!
//! Each content folder keeps its own, in a hidden folder that builds skip and Git ignores. A running editor holds a
//! lock on its draft, so one that can be locked was left behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Bytes, Files};

const FOLDER: &str = ".fwc-drafts";
const LOCK: &str = "lock";
const EDITS: &str = "edits.json";
const GIT_IGNORE: &str = ".gitignore";

/// By a file's path within its content folder: what it was edited from and what it became, in Base64.
type Edits = BTreeMap<PathBuf, [String; 2]>;

pub struct Drafts {
    /// Each content folder, and this editor's draft there.
    own: Vec<(PathBuf, Option<Draft>)>,
    abandoned: Vec<Draft>,
    /// The abandoned drafts' files, each with what it was edited from and what it became.
    found: Vec<(PathBuf, Bytes, Bytes)>,
}

struct Draft {
    folder: PathBuf,
    lock: File,
}

impl Drafts {
    pub fn open(folders: &[PathBuf]) -> Self {
        let own = folders.iter().map(|folder| (folder.clone(), None)).collect();
        let mut drafts = Self { own, abandoned: Vec::new(), found: Vec::new() };
        for content in folders {
            for entry in fs::read_dir(content.join(FOLDER)).into_iter().flatten().flatten() {
                let Ok(draft) = Draft::lock(entry.path()) else { continue };
                let Some(edits) = draft.read(content) else { continue };
                // Two drafts of one file are offered one run after the other.
                if edits.iter().all(|(path, ..)| drafts.found().all(|found| found != path)) {
                    drafts.found.extend(edits);
                    drafts.abandoned.push(draft);
                }
            }
        }
        drafts
    }

    /// The files that an earlier run left unsaved.
    pub fn found(&self) -> impl Iterator<Item = &Path> {
        self.found.iter().map(|(path, ..)| path.as_path())
    }

    pub fn restore(&mut self, files: &mut Files) -> Result<()> {
        for (path, saved, current) in std::mem::take(&mut self.found) {
            files.recover(&path, saved, current)?;
        }
        files.end_step();
        files.follow_disk();
        self.write(files)?;
        self.discard_found();
        Ok(())
    }

    pub fn discard_found(&mut self) {
        self.found.clear();
        self.abandoned.drain(..).for_each(Draft::remove);
    }

    pub fn discard_own(&mut self) {
        self.own.iter_mut().filter_map(|(_, draft)| draft.take()).for_each(Draft::remove);
    }

    /// Makes the drafts hold just what is unsaved.
    pub fn write(&mut self, files: &Files) -> Result<()> {
        for (content, draft) in &mut self.own {
            let edit = |(path, saved, current): (&Path, &Bytes, &Bytes)| {
                Some((path.strip_prefix(&*content).ok()?.into(), [saved, current].map(|it| BASE64_STANDARD.encode(it))))
            };
            let edits: Edits = files.unsaved().filter_map(edit).collect();
            if edits.is_empty() {
                draft.take().into_iter().for_each(Draft::remove);
                continue;
            }
            let failure = || format!("cannot keep a draft in {}, so save often", content.join(FOLDER).display());
            let draft = match draft {
                Some(draft) => draft,
                None => draft.insert(Draft::create(content).with_context(failure)?),
            };
            let bytes = serde_json::to_vec(&edits).with_context(failure)?;
            fwc_compiler::write_atomically(&draft.folder.join(EDITS), &bytes).with_context(failure)?;
        }
        Ok(())
    }
}

impl Draft {
    fn create(content: &Path) -> Result<Self> {
        let drafts = content.join(FOLDER);
        fwc_compiler::write_unflushed(&drafts.join(GIT_IGNORE), b"*\n")?;
        let folder = tempfile::Builder::new().prefix("draft-").tempdir_in(&drafts)?.keep();
        File::create(folder.join(LOCK))?;
        Self::lock(folder)
    }

    fn lock(folder: PathBuf) -> Result<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn read(&self, content: &Path) -> Option<Vec<(PathBuf, Bytes, Bytes)>> {
        let edits: Edits = serde_json::from_slice(&fs::read(self.folder.join(EDITS)).ok()?).ok()?;
        let edit = |(path, versions): (PathBuf, [String; 2])| {
            // A draft that came with someone else's folder must not reach outside it.
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return None;
            }
            let [saved, current] = versions.map(|text| BASE64_STANDARD.decode(text).ok().map(Bytes::from));
            Some((content.join(path), saved?, current?))
        };
        edits.into_iter().map(edit).collect()
    }

    /// A draft that cannot be removed is only offered again, so failures are not reported.
    fn remove(self) {
        drop(self.lock);
        _ = fs::remove_dir_all(&self.folder);
        let Some(drafts) = self.folder.parent() else { return };
        if fs::read_dir(drafts).is_ok_and(|entries| entries.count() == 1) {
            _ = fs::remove_file(drafts.join(GIT_IGNORE));
            _ = fs::remove_dir(drafts);
        }
    }
}
