//! All that one compiler keeps from one build to the next.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_runtime::format::PackedSection;

use super::catalog::Catalog;
use super::constants::Constants;
use super::files::{Files, Generation};
use super::memo::{Change, Memo};
use super::remembered::Remembered;
use super::resolve::{Resolved, Summary};
use super::{Erased, KindId, Registry};
use crate::diagnostics::{Diagnostic, Findings, locate};
use crate::source::listing::Places;

pub struct Database {
    pub(super) files: Files,
    pub(super) kinds: Vec<KindState>,
    pub(super) constants: Constants,
    /// One for each of `KindList::shared_sections`.
    pub(super) shared_sections: Vec<Memo<PackedSection>>,
    pub(super) remembered: Remembered,
    pub(super) recent_bundles: RecentBundles,
    /// See [`Context::kept`](super::Context::kept).
    pub(super) kept: std::sync::Mutex<Vec<Arc<dyn std::any::Any + Send + Sync>>>,
    /// The build under way, or else the last.
    pub(super) now: Generation,
    /// The last build in which every reference was good.
    pub(super) references_good_at: Generation,
}

#[derive(Default)]
pub(super) struct KindState {
    pub catalog: Catalog,
    /// One for each slot of the catalog.
    pub resolved: Vec<Resolved>,
    pub summary: Summary,
    /// One for each shipped slot.
    pub lowered: Vec<Memo<Erased>>,
    /// As `lowered`, for a kind that has assets.
    pub asset_bytes: Vec<Memo<usize>>,
    /// From `link` and `check`.
    pub section: Memo<PackedSection>,
    /// From `play`: what it published.
    pub played: Memo<Vec<serde_json::Value>>,
}

impl KindState {
    /// Brings the catalog up to date, and moves each definition's results to its new position.
    pub fn refresh_catalog(&mut self, kind: KindId, files: &Files, now: Generation) {
        let Some(earlier) = self.catalog.refresh(kind, files, now) else { return };
        let shipped = &earlier[..self.catalog.shipped().len()];
        rearrange(&mut self.resolved, &earlier);
        rearrange(&mut self.lowered, shipped);
        if files.registry.kind(kind).has_assets() {
            rearrange(&mut self.asset_bytes, shipped);
        }
    }

    /// When a definition, or its lowered form, last changed at least this much.
    pub fn changed_at(&self, position: usize, change: Change) -> Generation {
        let (resolved, lowered) = (&self.resolved[position], self.lowered.get(position));
        match change {
            Change::Move => resolved.changed_at.max(lowered.map_or(0, |lowered| lowered.made_at)),
            Change::Edit => resolved.edited_at.max(lowered.map_or(0, |lowered| lowered.edited_at)),
        }
    }
}

/// Makes a list of what stood at each of the `earlier` positions. The rest start afresh.
fn rearrange<T: Default>(results: &mut Vec<T>, earlier: &[Option<u32>]) {
    let take =
        |position: &Option<u32>| position.map(|at| std::mem::take(&mut results[at as usize])).unwrap_or_default();
    *results = earlier.iter().map(take).collect();
}

impl Database {
    /// `built_in` is the registry of a game that declares nothing of its own.
    pub fn new(built_in: Arc<Registry>) -> Self {
        Self {
            files: Files::new(built_in),
            kinds: Vec::new(),
            constants: Constants::default(),
            shared_sections: Vec::new(),
            remembered: Remembered::default(),
            recent_bundles: RecentBundles::default(),
            kept: Default::default(),
            now: 0,
            references_good_at: 0,
        }
    }

    pub fn has_built(&self) -> bool {
        self.now > 0
    }

    pub(super) fn forget_definitions(&mut self) {
        self.kinds.clear();
        self.references_good_at = 0;
        self.constants = Constants::default();
        self.shared_sections.clear();
        self.remembered = Remembered::default();
    }

    /// The game's kinds. `None` when its settings or its tables' schemas have errors.
    pub fn registry(&self) -> Option<Arc<Registry>> {
        (!self.files.setup_findings().any(Findings::has_errors)).then(|| self.files.registry.clone())
    }

    pub fn locate(&self, findings: Findings) -> Vec<Diagnostic> {
        locate(findings.0.into(), |file| (&self.files[file].path, &self.files[file].source.text))
    }

    /// Each kind that has definitions to ship, by name, and how many.
    pub fn counts(&self) -> Vec<(String, usize)> {
        let counts = self.kinds.iter().map(|state| state.catalog.shipped().len()).enumerate();
        let mut counts: Vec<_> = counts
            .filter(|(_, count)| *count > 0)
            .map(|(kind, count)| (self.files.registry.name(kind).to_owned(), count))
            .collect();
        counts.sort();
        counts
    }

    /// Where the first folder's settings ask for the bundle.
    pub fn output(&self) -> Option<PathBuf> {
        let folder = self.files.folders.first()?;
        Some(folder.path.join(folder.settings.output.as_ref()?))
    }

    pub fn places(&self) -> Places {
        self.files.places()
    }

    /// Every file that the last build read.
    pub fn dependencies(&self) -> Vec<Arc<Path>> {
        let settings = self.files.folders.iter().flat_map(|folder| &folder.setup_files).map(|(file, _)| *file);
        let sources =
            settings.chain(self.files.order.iter().map(|(file, _)| *file)).map(|file| self.files[file].path.clone());
        let of_kinds = self
            .kinds
            .iter()
            .flat_map(|state| state.lowered.iter().map(|memo| &memo.reads).chain([&state.section.reads]));
        let assets: BTreeSet<_> = of_kinds
            .chain(self.shared_sections.iter().map(|memo| &memo.reads))
            .flat_map(|reads| &reads.assets)
            .filter(|(_, hash)| hash.is_some())
            .map(|(path, _)| path.as_path())
            .collect();
        sources.chain(assets.into_iter().map(Arc::from)).collect()
    }
}

/// A bundle's bytes.
#[derive(Clone, Default)]
pub struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// The last two bundles, since a caller often holds one while it builds the next. The other's memory is used
/// again: having the system clear fresh pages takes several times as long as filling them.
#[derive(Default)]
pub(super) struct RecentBundles([Arc<Vec<u8>>; 2]);

impl RecentBundles {
    pub fn next(&mut self, fill: impl FnOnce(Vec<u8>) -> Vec<u8>) -> SharedBytes {
        self.0.swap(0, 1);
        let memory = Arc::into_inner(std::mem::take(&mut self.0[0])).unwrap_or_default();
        self.0[0] = Arc::new(fill(memory));
        SharedBytes(self.0[0].clone())
    }
}
