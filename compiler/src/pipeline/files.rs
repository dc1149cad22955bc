//! The source files of a build, kept from one build to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use fwc_schemas::Limits;
use rayon::prelude::*;
use twox_hash::XxHash3_128;

use super::progress::Meter;
use super::{Options, Registry};
use crate::diagnostics::{Findings, codes};
use crate::source::Sources;
use crate::source::file::{Reading, SourceFile, Syntax};
use crate::source::folder::Folder;
use crate::source::listing::Places;
use crate::source::sheet::SheetNames;
use crate::span::FileId;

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
    /// Set while the file is content: its syntax, and the index of its folder.
    content: Option<(Syntax, usize)>,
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
    pub built_in: Arc<Registry>,
    pub sheet_names: SheetNames,
    schema_findings: Findings,
    sheet_name_findings: Findings,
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
    pub fn new(built_in: Arc<Registry>) -> Self {
        Self {
            folders: Vec::new(),
            order: Vec::new(),
            listing_changed_at: 0,
            limits: Limits::default(),
            registry: built_in.clone(),
            registry_changed_at: 0,
            built_in,
            sheet_names: SheetNames::default(),
            schema_findings: Findings::default(),
            sheet_name_findings: Findings::default(),
            all: Vec::new(),
            ids: HashMap::default(),
        }
    }

    /// About the folders, their settings and the schemas that declare tables.
    pub fn setup_findings(&self) -> impl Iterator<Item = &Findings> {
        self.folders.iter().map(|folder| &folder.findings).chain([&self.schema_findings, &self.sheet_name_findings])
    }

    pub fn register(&mut self, path: &Path) -> FileId {
        if let Some(id) = self.ids.get(path) {
            return *id;
        }
        let path: Arc<Path> = path.into();
        let id = self.all.len() as FileId;
        self.ids.insert(path.clone(), id);
        self.all.push(File { path, source: SourceFile::default(), changed_at: 0, hash: None, content: None });
        id
    }

    /// A content file's id, and the index of its folder.
    pub fn find(&self, path: &Path) -> Option<(FileId, usize)> {
        let id = *self.ids.get(path)?;
        Some((id, self[id].content?.1))
    }

    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.order.iter().map(|(id, _)| &self[*id].source)
    }

    pub fn is_listed(&self, path: &Path, sources: &dyn Sources) -> bool {
        self.folders.iter().any(|folder| {
            path.strip_prefix(&folder.path)
                .is_ok_and(|name| folder.listing.find(name, sources).as_deref() == Some(name))
        })
    }

    pub fn places(&self) -> Places {
        let mut places = Places::default();
        for folder in &self.folders {
            folder.listing.add_places(&mut places);
        }
        places
    }

    /// Whether a folder defines anything, or may.
    pub fn has_content(&self, folder: usize) -> bool {
        let mut sources = self.order.iter().filter(|(_, owner)| *owner == folder).map(|(file, _)| &self[*file].source);
        sources.any(SourceFile::has_content) || self.po_files().any(|(_, owner)| owner == folder)
    }

    /// Each PO file and its folder.
    pub fn po_files(&self) -> impl Iterator<Item = (&File, usize)> {
        let files = self.order.iter().map(|(id, folder)| (&self[*id], *folder));
        files.filter(|(file, _)| matches!(file.content, Some((Syntax::Po, _))))
    }

    /// Brings the files up to date, parsing only those whose bytes changed.
    pub fn refresh(&mut self, options: &Options, changes: Changes, now: Generation) {
        let is_content = |path: &&Path| self.ids.get(*path).is_some_and(|id| self[*id].content.is_some());
        // Saving a content file is the common change, and needs no new listing unless the file is gone.
        if let Changes::Only(paths) = changes
            && paths.iter().all(is_content)
            && self.read(options, |file| paths.contains(&*file.path), now)
        {
            return;
        }
        let limits = self.limits.clone();
        self.list(options, now);
        let changes = if self.limits == limits { changes } else { Changes::Unknown };
        self.read(options, |file| file.hash.is_none() || changes.may_touch(&file.path), now);
    }

    fn list(&mut self, options: &Options, now: Generation) {
        let built_in = self.built_in.clone();
        let open = |path: &PathBuf| {
            Folder::open(path, &options.folders, &*options.sources, built_in.settings_rules(), &mut |path| {
                self.register(path)
            })
        };
        let folders: Vec<_> = options.folders.iter().map(open).collect();
        let mut is_same = !self.folders.is_empty();
        for (old, new) in self.folders.iter().zip(&folders) {
            is_same &= new.listing.take_over_from(&old.listing, &*options.sources) && old.settings == new.settings;
        }
        if !is_same {
            self.listing_changed_at = now;
        }
        self.limits = folders.first().map(|folder| folder.settings.limits.clone()).unwrap_or_default();
        if !schema_texts(&self.folders).eq(schema_texts(&folders)) {
            self.declare(&folders);
            self.registry_changed_at = now;
        }
        let sheet_names = self.read_sheet_names(&folders);

        // What a file means depends on the kinds that there are, and on their names.
        let must_reread = self.registry_changed_at == now || sheet_names != self.sheet_names;
        self.sheet_names = sheet_names;
        for file in &mut self.all {
            file.content = None;
            if must_reread {
                file.hash = None;
            }
        }
        self.order.clear();
        for (index, folder) in folders.iter().enumerate() {
            for &(id, syntax) in &folder.content {
                // A folder given twice, or inside another, adds nothing the second time.
                let content = &mut self.all[id as usize].content;
                if content.is_none() {
                    *content = Some((syntax, index));
                    self.order.push((id, index));
                }
            }
        }
        for file in self.all.iter_mut().filter(|file| file.content.is_none()) {
            file.source = SourceFile::default();
            file.hash = None;
        }
        for (id, text) in folders.iter().flat_map(|folder| folder.setup_files.clone()) {
            self.all[id as usize].source = SourceFile::with_text(text);
        }
        self.folders = folders;
    }

    fn declare(&mut self, folders: &[Folder]) {
        let schemas: Vec<_> = folders.iter().flat_map(|folder| &folder.schemas).map(|(_, tree)| tree.clone()).collect();
        self.schema_findings = Findings::default();
        let list = self.built_in.list;
        self.registry = match (list.declare)(&self.built_in, &schemas, &mut self.schema_findings) {
            Some(own) => Registry::new(list, own),
            None => self.built_in.clone(),
        };
    }

    /// A mod's sheets can use the names that the base game's settings give.
    fn read_sheet_names(&mut self, folders: &[Folder]) -> SheetNames {
        self.sheet_name_findings = Findings::default();
        let mut names = SheetNames::default();
        for (sheet, kind) in folders.iter().flat_map(|folder| &folder.sheet_names) {
            if let Some(kind) = self.registry.named(&kind.text) {
                names.0.retain(|(earlier, _)| earlier != sheet);
                names.0.push((sheet.clone(), kind));
            } else if !self.schema_findings.has_errors() {
                self.sheet_name_findings
                    .error(codes::BAD_SETTING, kind.span, format!("there is no content kind named {:?}", kind.text))
                    .suggest(&kind.text, self.registry.shapes.kinds.iter().map(|kind| kind.name.as_str()));
            }
        }
        names
    }

    /// Whether every wanted file could be read.
    fn read(&mut self, options: &Options, wanted: impl Fn(&File) -> bool, now: Generation) -> bool {
        let (shapes, sheet_names) = (&self.registry.shapes, &self.sheet_names);
        let max_bytes = self.limits.file_bytes;
        let files = self.all.iter_mut().enumerate().filter(|(_, file)| file.content.is_some() && wanted(file));
        let stale: Vec<_> = files.filter_map(|(id, file)| Some((id as FileId, file.content?, file))).collect();
        let meter = Meter::new(options.on_progress.as_deref(), "files", stale.len());
        let unreadable = stale.into_par_iter().map(|(id, (syntax, folder), file)| {
            let bytes = options.sources.read(&file.path, max_bytes);
            let hash = bytes.as_deref().ok().map(XxHash3_128::oneshot);
            if hash.is_none() || hash != file.hash {
                let path = file.path.strip_prefix(&options.folders[folder]).unwrap_or(&file.path);
                file.source =
                    SourceFile::read(&bytes, &Reading { file: id, path, syntax, max_bytes, shapes, sheet_names });
                file.hash = hash;
                file.changed_at = now;
            }
            meter.step();
            usize::from(hash.is_none())
        });
        unreadable.sum::<usize>() == 0
    }
}

fn schema_texts(folders: &[Folder]) -> impl Iterator<Item = (&str, FileId)> {
    folders.iter().flat_map(|folder| &folder.schemas).map(|(source, tree)| (source.text.as_str(), tree.span.file()))
}
