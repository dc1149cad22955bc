//! A step's result, kept with what the step read, so a rebuild can tell whether it still holds.

use std::path::{Path, PathBuf};

use thin_vec::ThinVec;
use twox_hash::XxHash3_128;

use super::files::Generation;
use super::{KindId, Pass};
use crate::diagnostics::Findings;

/// Kinds 64 apart share a bit, which can only cause a needless repeat.
#[derive(Debug, Clone, Copy, Default)]
pub struct KindSet(u64);

impl KindSet {
    pub fn insert(&mut self, kind: KindId) {
        self.0 |= 1 << (kind % 64);
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Saving a file moves the definitions in it, though it may edit only one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Only spans differ, which matters to findings but never reaches a bundle.
    Move,
    Edit,
}

impl Change {
    /// For something that was made again in this build.
    pub fn of(edited_at: Generation, now: Generation) -> Self {
        if edited_at == now { Self::Edit } else { Self::Move }
    }
}

/// The kinds in which some definition changed.
#[derive(Debug, Clone, Copy, Default)]
pub struct ChangedKinds {
    moved: KindSet,
    edited: KindSet,
}

impl ChangedKinds {
    pub fn insert(&mut self, kind: KindId, change: Change) {
        self.moved.insert(kind);
        if change == Change::Edit {
            self.edited.insert(kind);
        }
    }

    fn by_at_least(self, change: Change) -> KindSet {
        if change == Change::Edit { self.edited } else { self.moved }
    }
}

#[derive(Debug, Default)]
pub struct Reads {
    /// Kinds whose list of ids mattered.
    pub ids: KindSet,
    /// Kinds in which any definition mattered.
    pub whole_kinds: KindSet,
    /// Kinds and positions.
    pub definitions: ThinVec<(u32, u32)>,
    /// Each asset and the hash of its bytes; `None` for one that could not be found or read.
    pub assets: ThinVec<(PathBuf, Option<u128>)>,
    /// It read the PO files.
    pub translations: bool,
    /// What `Context::is_sound` answered.
    pub soundness: Option<bool>,
    /// It advised on a bad id, or met a limit on the whole build. Either draws on every file.
    pub everything: bool,
    /// A cancelled pass saw something that it read move, and did not repeat it.
    pub has_moved: bool,
}

/// Every step that is still wanted is checked in every build, so "changed" means "in this build".
pub struct Memo<T> {
    pub value: Option<T>,
    pub findings: Findings,
    pub reads: Reads,
    pub made_at: Generation,
    /// When it was last made because of more than a move.
    pub edited_at: Generation,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { value: None, findings: Findings::default(), reads: Reads::default(), made_at: 0, edited_at: 0 }
    }
}

impl<T> Memo<T> {
    /// For a step whose result has no spans, such as bytes of the bundle: whether it need not be repeated.
    pub fn holds(&self, pass: &Pass) -> bool {
        !self.has_seen(if self.findings.0.is_empty() { Change::Edit } else { Change::Move }, pass)
    }

    /// Leaves a step for the next pass to repeat. A move must not become an edit, which would repeat the proofs too.
    pub fn put_off(&mut self, change: Change) {
        if change == Change::Edit {
            *self = Self::default();
        } else {
            self.findings = Findings::default();
            self.reads.has_moved = true;
        }
    }

    /// Whether anything that the step read has changed at least this much.
    pub fn has_seen(&self, change: Change, pass: &Pass) -> bool {
        let Reads { ids, whole_kinds, definitions, assets, translations, soundness, everything, has_moved } =
            &self.reads;
        let kinds = &pass.database.kinds;
        self.made_at == 0
            || *everything
            || *has_moved && change == Change::Move
            || pass.limits_changed
            || ids.intersects(pass.changed_ids)
            || whole_kinds.intersects(pass.changed_kinds.by_at_least(change))
            || soundness.is_some_and(|was| was != pass.is_sound)
            || definitions
                .iter()
                .any(|(kind, position)| kinds[*kind as usize].changed_at(*position as usize, change) > self.made_at)
            || *translations && self.have_translations_changed(pass)
            || assets.iter().any(|(path, hash)| self.has_asset_changed(path, *hash, pass))
    }

    fn have_translations_changed(&self, pass: &Pass) -> bool {
        let files = &pass.database.files;
        files.listing_changed_at > self.made_at || files.po_files().any(|(file, _)| file.changed_at > self.made_at)
    }

    fn has_asset_changed(&self, path: &Path, hash: Option<u128>, pass: &Pass) -> bool {
        let files = &pass.database.files;
        if files.listing_changed_at > self.made_at && (hash.is_none() || !files.is_listed(path, &*pass.options.sources))
        {
            return true;
        }
        let read = || pass.options.sources.read(path, files.limits.file_bytes).ok();
        pass.changes.may_touch(path) && read().as_deref().map(XxHash3_128::oneshot) != hash
    }
}
