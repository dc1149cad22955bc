//! The source files of a build, kept from one build to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use fwc_schemas::Limits;
use rayon::prelude::*;
use twox_hash::XxHash3_128;

use super::progress::{Listener, Meter};
use crate::diagnostics::Findings;
use crate::kinds::{BUILT_IN, Registry};
use crate::source::Sources;
use crate::source::file::{SourceFile, Syntax};
use crate::source::folder::Folder;
use crate::tables;
use crate::tree::FileId;

/// Counts the builds of one compiler, from 1.
pub type Generation = u32;

/// What may differ from the last build.
#[derive(Clone, Copy)]
pub enum Changes<'a> {
    Unknown,
    Only(&'a HashSet<&'a Path>),
}

impl Changes<'_> {
    pub fn may_touch(self, path: &Path) -> bool {
        match self {
            Self::Unknown => true,
            Self::Only(paths) => path.ancestors().any(|path| paths.contains(path)),
        }
    }
}

pub struct File {
    pub path: Arc<Path>,
    pub source: SourceFile,
    pub changed_at: Generation,
    hash: Option<u128>,
    /// Set while the file is content.
    syntax: Option<Syntax>,
}

pub struct Files {
    pub folders: Vec<Folder>,
    /// The content files and the folder of each, by folder and then by path.
    pub order: Vec<(FileId, usize)>,
    /// When the set of files or the settings last changed.
    pub listing_changed_at: Generation,
    pub limits: Limits,
    pub registry: Arc<Registry>,
    pub registry_changed_at: Generation,
    schema_findings: Findings,
    all: Vec<File>,
    ids: HashMap<Arc<Path>, FileId>,
}

impl std::ops::Index<FileId> for Files {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.all[id as usize]
    }
}

impl Files {
    pub fn new() -> Self {
        let (folders, order, limits, schema_findings, all, ids) = Default::default();
        Self {
            folders,
            order,
            listing_changed_at: 0,
            limits,
            registry: BUILT_IN.clone(),
            registry_changed_at: 0,
            schema_findings,
            all,
            ids,
        }
    }

    /// About the folders, their settings and the schemas that declare tables.
    pub fn setup_findings(&self) -> impl Iterator<Item = &Findings> {
        self.folders.iter().map(|folder| &folder.findings).chain([&self.schema_findings])
    }

    pub fn register(&mut self, path: &Path) -> FileId {
        if let Some(id) = self.ids.get(path) {
            return *id;
        }
        let (path, id): (Arc<Path>, _) = (path.into(), self.all.len() as FileId);
        self.ids.insert(path.clone(), id);
        self.all.push(File { path, source: SourceFile::default(), changed_at: 0, hash: None, syntax: None });
        id
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.order.iter().map(|(id, _)| &self[*id].source)
    }

    /// Brings the files up to date, parsing only those whose bytes changed.
    pub fn refresh(
        &mut self,
        folders: &[PathBuf],
        sources: &dyn Sources,
        changes: Changes,
        now: Generation,
        listener: Listener,
    ) {
        let is_content = |path: &&Path| self.ids.get(*path).is_some_and(|id| self[*id].syntax.is_some());
        // Saving a content file is the common change, and needs no new listing unless the file is gone.
        if let Changes::Only(paths) = changes
            && paths.iter().all(is_content)
            && self.read(sources, |file| paths.contains(&*file.path), now, listener)
        {
            return;
        }
        let limits = self.limits.clone();
        self.list(folders, sources, now);
        let changes = if self.limits == limits { changes } else { Changes::Unknown };
        self.read(sources, |file| file.hash.is_none() || changes.may_touch(&file.path), now, listener);
    }

    fn list(&mut self, paths: &[PathBuf], sources: &dyn Sources, now: Generation) {
        let mut folders: Vec<_> =
            paths.iter().map(|path| Folder::open(path, sources, &mut |path| self.register(path))).collect();
        let is_same = |(old, new): (&Folder, &Folder)| old.listing == new.listing && old.settings == new.settings;
        if self.folders.is_empty() || !self.folders.iter().zip(&folders).all(is_same) {
            self.listing_changed_at = now;
        }
        self.limits = folders.first().map(|folder| folder.settings.limits.clone()).unwrap_or_default();

        let setup = |folders: &[Folder]| {
            folders
                .iter()
                .flat_map(|folder| folder.schemas.iter().map(|(text, tree)| (text.clone(), tree.span.file())))
                .collect::<Vec<_>>()
        };
        if setup(&self.folders) != setup(&folders) {
            let schemas: Vec<_> =
                folders.iter().flat_map(|folder| &folder.schemas).map(|(_, tree)| tree.clone()).collect();
            self.schema_findings = Findings::default();
            (self.registry, self.registry_changed_at) = (tables::declare(&schemas, &mut self.schema_findings), now);
        }

        for file in &mut self.all {
            file.syntax = None;
            // What a file means depends on the kinds that there are.
            file.hash = file.hash.filter(|_| self.registry_changed_at != now);
        }
        self.order.clear();
        for (index, folder) in folders.iter_mut().enumerate() {
            for (id, syntax) in folder.content(&self.registry.clone(), &mut |path| self.register(path)) {
                // A folder given twice, or inside another, adds nothing the second time.
                if self.all[id as usize].syntax.replace(syntax).is_none() {
                    self.order.push((id, index));
                }
            }
        }
        for file in self.all.iter_mut().filter(|file| file.syntax.is_none()) {
            (file.source, file.hash) = (SourceFile::default(), None);
        }
        for (id, text) in folders.iter().flat_map(|folder| folder.setup_files.clone()) {
            self.all[id as usize].source.text = text;
        }
        self.folders = folders;
    }

    /// Whether every wanted file could be read.
    fn read(
        &mut self,
        sources: &dyn Sources,
        wanted: impl Fn(&File) -> bool,
        now: Generation,
        listener: Listener,
    ) -> bool {
        let (max_bytes, registry) = (self.limits.file_bytes, &*self.registry);
        let stale: Vec<_> = self
            .all
            .iter_mut()
            .enumerate()
            .filter_map(|(id, file)| Some((id, file.syntax.filter(|_| wanted(file))?, file)))
            .collect();
        let meter = Meter::new(listener, "files", stale.len());
        let unreadable = stale.into_par_iter().map(|(id, syntax, file)| {
            let bytes = sources.read(&file.path, max_bytes);
            let hash = bytes.as_deref().ok().map(XxHash3_128::oneshot);
            if hash.is_none() || hash != file.hash {
                file.source = SourceFile::read(&bytes, id as FileId, syntax, max_bytes, registry);
                (file.hash, file.changed_at) = (hash, now);
            }
            meter.step();
            usize::from(hash.is_none())
        });
        unreadable.sum::<usize>() == 0
    }
}
