//! The games in the editor's workspace, and the files that it has open.
//!
//! A game is a list of content folders, as given to `fwc build`. A base folder is a game by itself, and so is each mod
//! together with its base. A mod is checked only while one of its files is open, unless it has only workbooks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fwc_compiler::analysis::Analysis;
use fwc_compiler::{Compiler, Diagnostic, Places, absolute};
use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};

use super::discovery::Stack;
use super::positions::Lines;
use super::{Event, Inbox, discovery, warn};
use crate::watch::{WatchOptions, Watcher};

pub struct Workspace {
    roots: Vec<PathBuf>,
    /// From the command line. With none, the folders are searched for.
    given: Vec<PathBuf>,
    /// Each base comes before its mods.
    pub games: Vec<Game>,
    pub documents: BTreeMap<PathBuf, Document>,
    watched: BTreeSet<PathBuf>,
    inbox: Inbox,
    /// Whether the games, or which of them are checked, changed since the last check.
    is_rearranged: bool,
}

pub struct Game {
    pub analysis: Analysis,
    /// Of its last finished check.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether those are of the content as it stands.
    pub is_checked: bool,
    is_on_demand: bool,
}

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

impl Game {
    /// The folder that it adds to the others.
    pub fn own_folder(&self) -> &Path {
        self.analysis.folders().last().expect("a game has a folder")
    }
}

impl Workspace {
    pub fn new(given: Vec<PathBuf>, inbox: Inbox) -> Self {
        let (documents, watched) = Default::default();
        Self { roots: Vec::new(), given, games: Vec::new(), documents, watched, inbox, is_rearranged: false }
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub fn set_roots(&mut self, roots: Vec<PathBuf>) {
        self.roots = roots;
        self.find_games();
    }

    /// Searches the workspace anew. It changes the positions of `games`.
    pub fn find_games(&mut self) {
        let found = if self.given.is_empty() {
            let open = self.documents.iter().map(|(path, document)| (path.as_path(), document.text.as_str()));
            discovery::games(&self.roots, &open.collect())
        } else {
            // The editor names files from its root, which may be reached through a link.
            let root = self.roots.first().cloned().unwrap_or_default();
            let folders = self.given.iter().map(|folder| absolute(&root.join(folder))).collect();
            vec![Stack { folders, is_on_demand: false }]
        };
        let mut earlier = std::mem::take(&mut self.games);
        for Stack { folders, is_on_demand } in found {
            let game = match earlier.iter().position(|game| game.analysis.folders() == folders) {
                Some(index) => earlier.swap_remove(index),
                None => self.start_game(folders),
            };
            self.games.push(Game { is_on_demand, ..game });
        }
        self.is_rearranged = true;
    }

    fn start_game(&mut self, folders: Vec<PathBuf>) -> Game {
        for folder in &folders {
            if self.watched.insert(folder.clone()) {
                watch(folder.clone(), self.inbox.clone());
            }
        }
        Game { analysis: self.analysis_of(folders), diagnostics: Vec::new(), is_checked: false, is_on_demand: false }
    }

    /// Of these folders, with the text that is open in them.
    pub fn analysis_of(&self, folders: Vec<PathBuf>) -> Analysis {
        let mut analysis = Analysis::new(Compiler::new(folders));
        for (path, document) in &self.documents {
            if analysis.holds(path) {
                analysis.set_text(path, Some(&document.text));
            }
        }
        analysis
    }

    /// The game whose own folder is nearest around a file.
    pub fn owner(&self, path: &Path) -> Option<usize> {
        let holders = self.games.iter().enumerate().rev().filter(|(_, game)| game.analysis.holds(path));
        let depth = |game: &Game| path.starts_with(game.own_folder()).then(|| game.own_folder().iter().count());
        holders.max_by_key(|(_, game)| depth(game)).map(|(index, _)| index)
    }

    pub fn is_active(&self, game: &Game) -> bool {
        !game.is_on_demand || self.documents.keys().any(|path| path.starts_with(game.own_folder()))
    }

    fn unchecked(&self) -> Option<usize> {
        self.games.iter().position(|game| !game.is_checked && self.is_active(game))
    }

    pub fn has_work(&self) -> bool {
        self.is_rearranged || self.unchecked().is_some()
    }

    /// Checks one game. False when that was cancelled.
    pub fn check_next(&mut self, cancel: &Arc<AtomicBool>) -> bool {
        if let Some(index) = self.unchecked() {
            let game = &mut self.games[index];
            let Some(build) = game.analysis.check_unless(cancel) else { return false };
            game.diagnostics = build.diagnostics().to_vec();
            game.is_checked = true;
        }
        self.is_rearranged = false;
        true
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let Ok(path) = uri.to_file_path() else { return };
        self.documents.insert(path.clone(), Document { uri, version, text: without_mark(text) });
        self.edited(&path);
        if self.may_start_game(&path) {
            self.find_games();
        }
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Ok(path) = uri.to_file_path() else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        document.version = version;
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => document.text = without_mark(whole.text),
                Change::TextDocumentContentChangePartial(part) => {
                    let range = Lines::new(&document.text).offsets(part.range);
                    document.text.replace_range(range, &part.text);
                }
            }
        }
        self.edited(&path);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Ok(path) = uri.to_file_path()
            && self.documents.remove(&path).is_some()
        {
            self.edited(&path);
        }
    }

    fn edited(&mut self, path: &Path) {
        let text = self.documents.get(path).map(|document| document.text.as_str());
        for game in self.games.iter_mut().filter(|game| game.analysis.holds(path)) {
            game.analysis.set_text(path, text);
            game.is_checked = false;
        }
        self.is_rearranged |= text.is_none();
        if self.given.is_empty()
            && self.owner(path).is_none()
            && text.is_some_and(|text| discovery::looks_like_content(path, &[(path, text)].into()))
        {
            self.find_games();
        }
    }

    /// Takes in that a file, or anything in a folder, changed on disk.
    pub fn saved(&mut self, path: &Path) {
        for game in self.games.iter_mut().filter(|game| game.analysis.holds(path)) {
            game.analysis.mark_changed(path);
            game.is_checked = false;
        }
        if discovery::is_settings(path) || self.watched.contains(path) || self.may_start_game(path) {
            self.find_games();
        }
    }

    /// Whether a file that no game has may be the first of a new one.
    fn may_start_game(&self, path: &Path) -> bool {
        let open = self.documents.get(path).map(|document| (path, document.text.as_str()));
        self.given.is_empty()
            && self.owner(path).is_none()
            && discovery::may_be_content(path, &open.into_iter().collect())
    }
}

/// A space is as wide as a byte-order mark to the editor, and the compiler would not count the mark.
fn without_mark(text: String) -> String {
    if text.starts_with('\u{feff}') { text.replacen('\u{feff}', " ", 1) } else { text }
}

/// Not every editor reports what other programs do, such as a switch of branch or a saved workbook.
fn watch(folder: PathBuf, inbox: Inbox) {
    let report = |failure| warn(format!("{failure}. Until then, changes from other programs are missed."));
    let folders = [folder];
    // Before the first check, so that no save falls between the two.
    let mut watcher = match Watcher::new(&folders, WatchOptions::default()) {
        Ok(watcher) => watcher,
        Err(failure) => return report(failure),
    };
    std::thread::spawn(move || {
        let mut places = Places::default();
        loop {
            let changed = match watcher.wait(&places, &[]) {
                Ok(changed) => changed,
                Err(failure) => return report(failure),
            };
            if changed.iter().any(|path| discovery::is_settings(path)) {
                places = fwc_compiler::survey(&folders);
            }
            if !inbox.send(Event::Saved(changed)) {
                return;
            }
        }
    });
}
