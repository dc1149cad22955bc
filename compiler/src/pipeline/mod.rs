//! The stages of a build: read, catalogue, resolve, lower, link, check, assemble, play.

mod assets;
mod baked_size;
mod cache;
mod catalog;
mod compiler;
mod context;
mod files;
mod kind;
mod memo;
mod output;
mod progress;
mod references;
mod resolve;
mod source_kind;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use assets::Asset;
pub use compiler::Compiler;
pub use context::{Context, Member};
use fwc_runtime::Bundle;
use fwc_runtime::format::{PackedSection, assemble_over};
pub use kind::{AnyKind, Erased, Kind, Linked, Measure, row};
pub use output::{Build, write_atomically, write_unflushed};
use progress::Meter;
pub use progress::Progress;
use rayon::prelude::*;
pub use source_kind::{SourceKind, source_row};

use crate::diagnostics::{Findings, Severity, codes, locate};
use crate::expectations::EXPECTATION_BROKEN;
use crate::kinds::KindId;
use crate::source::{Disk, Sources};
use crate::tree::{MAX_FILES, Span};
use crate::{codegen, tables};
use catalog::Catalog;
use files::{Changes, Files, Generation};
use memo::{Change, ChangedKinds, KindSet, Memo};
use output::{RecentBundles, SharedBytes};
use resolve::Resolved;

/// In one kind, past the usual few of each definition. Every heir of a template finds all its mistakes again.
const MOST_FINDINGS: usize = 100_000;
const USUAL_FINDINGS: usize = 4;

/// Everything that one compiler knows, kept from one build to the next.
struct Content {
    sources: Arc<dyn Sources>,
    cache_folder: Option<PathBuf>,
    on_progress: Option<Box<progress::Listen>>,
    generates_rust: bool,
    forgives_expectations: bool,
    files: Files,
    kinds: Vec<KindState>,
    /// The one section for all of a game's own tables.
    tables: Memo<PackedSection>,
    recent_bundles: RecentBundles,
    now: Generation,
    /// The last build in which every reference was good.
    references_good_at: Generation,

    // The rest describe the build under way.
    limits_changed: bool,
    changed_ids: KindSet,
    changed_kinds: ChangedKinds,
    is_sound: bool,
    operations_spent: AtomicUsize,
}

#[derive(Default)]
struct KindState {
    catalog: Catalog,
    /// One for each slot of the catalog.
    resolved: Vec<Resolved>,
    /// One for each shipped slot.
    lowered: Vec<Memo<Erased>>,
    /// As `lowered`, for a kind that has assets.
    asset_bytes: Vec<Memo<usize>>,
    /// From `link` and `check`.
    section: Memo<Vec<PackedSection>>,
}

impl KindState {
    /// When a definition, or its lowered form, last changed at least this much.
    fn changed_at(&self, position: usize, change: Change) -> Generation {
        let (resolved, lowered) = (&self.resolved[position], self.lowered.get(position));
        match change {
            Change::Move => resolved.changed_at.max(lowered.map_or(0, |lowered| lowered.made_at)),
            Change::Edit => resolved.edited_at.max(lowered.map_or(0, |lowered| lowered.edited_at)),
        }
    }
}

impl Content {
    fn new() -> Self {
        Self {
            sources: Arc::new(Disk),
            cache_folder: None,
            on_progress: None,
            generates_rust: false,
            forgives_expectations: false,
            files: Files::new(),
            kinds: Vec::new(),
            tables: Memo::default(),
            recent_bundles: RecentBundles::default(),
            now: 0,
            references_good_at: 0,
            limits_changed: false,
            changed_ids: KindSet::default(),
            changed_kinds: ChangedKinds::default(),
            is_sound: false,
            operations_spent: AtomicUsize::new(0),
        }
    }

    fn build(&mut self, folders: &[PathBuf], changes: Changes) -> Build {
        self.now += 1;
        *self.operations_spent.get_mut() = 0;
        let limits = self.files.limits.clone();
        self.files.refresh(folders, &*self.sources, changes, self.now, self.on_progress.as_deref());
        self.limits_changed = self.files.limits != limits;
        if self.files.registry_changed_at == self.now {
            self.forget_definitions();
        }
        let whole = Span::whole_file(self.files.register(folders.first().map_or(Path::new("."), PathBuf::as_path)));

        let (mut findings, mut published) = (Findings::default(), Vec::new());
        let bundle = self.compile(changes, whole, &mut findings, &mut published);
        let allowed: Vec<_> = self.files.folders.iter().flat_map(|folder| &folder.settings.allow).collect();
        findings
            .0
            .retain(|finding| finding.severity == Severity::Error || !allowed.iter().any(|code| *code == finding.code));
        if self.forgives_expectations {
            let broken = findings.0.iter_mut().filter(|finding| finding.code == EXPECTATION_BROKEN.name);
            broken.for_each(|finding| finding.severity = Severity::Warning);
        }

        let counts = self
            .kinds
            .iter()
            .zip(self.files.registry.kinds())
            .map(|(state, kind)| (kind.name().to_owned(), state.catalog.shipped().len()));
        let mut counts: Vec<_> = counts.filter(|(_, count)| *count > 0).collect();
        counts.sort();
        let bundle = bundle.filter(|_| !findings.has_errors());
        let generated_for = bundle.as_ref().filter(|_| self.generates_rust);
        Build {
            rust: generated_for.map(|(bundle, _)| codegen::module(bundle, &mut Context::new(self, None))),
            registry: (!self.files.setup_findings().any(Findings::has_errors)).then(|| self.files.registry.clone()),
            bundle,
            diagnostics: locate(findings.0.into(), |file| (&self.files[file].path, &self.files[file].source.text)),
            dependencies: self.dependencies(),
            counts,
            published,
            output: self
                .files
                .folders
                .first()
                .and_then(|folder| Some(folder.path.join(folder.settings.output.as_ref()?))),
        }
    }

    fn compile(
        &mut self,
        changes: Changes,
        whole: Span,
        findings: &mut Findings,
        published: &mut Vec<serde_json::Value>,
    ) -> Option<(Bundle, SharedBytes)> {
        self.files.setup_findings().for_each(|setup| findings.extend(setup));
        // Without the settings and the tables' schemas, good files would be reported too.
        if findings.has_errors() || !self.within_definition_limit(whole, findings) {
            self.forget_definitions();
            return None;
        }
        self.files.sources().for_each(|source| findings.extend(&source.findings));
        if self.resolve(findings).and_then(|()| self.within_baked_limit(changes, findings)).is_none() {
            self.forget_definitions();
            return None;
        }
        if references::check(self, self.references_good_at, findings) {
            self.references_good_at = self.now;
        }
        self.require_content(whole, findings);
        if (0..self.kinds.len()).try_for_each(|kind| self.lower(kind, changes, whole, findings)).is_none() {
            self.forget_definitions();
            return None;
        }
        self.is_sound = !findings.has_errors();
        self.link_and_check(changes, findings);
        if findings.has_errors() {
            return None;
        }

        let (bundle, bytes) = self.assemble(whole, findings)?;
        for (kind, _) in self.files.registry.kinds().zip(&self.kinds).filter(|(_, state)| !state.lowered.is_empty()) {
            let mut cx = Context::new(self, None);
            kind.play(&bundle, &mut cx);
            findings.extend(&cx.findings);
            published.append(&mut cx.published);
        }
        Some((bundle, bytes))
    }

    fn forget_definitions(&mut self) {
        (self.kinds, self.tables) = Default::default();
    }

    fn within_definition_limit(&self, whole: Span, findings: &mut Findings) -> bool {
        let count: usize =
            self.files.sources().flat_map(|source| &source.groups).map(|group| group.definitions.len()).sum();
        if self.files.count() > MAX_FILES {
            findings.error(codes::LIMIT_EXCEEDED, whole, format!("there are more than the limit of {MAX_FILES} files"));
            return false;
        }
        let limit = self.files.limits.definitions;
        if count > limit {
            findings.error(
                codes::LIMIT_EXCEEDED,
                whole,
                format!("there are {count} definitions, and the limit is {limit} (`definitions`)"),
            );
        }
        count <= limit
    }

    fn within_bundle_limit(&self, size: usize, whole: Span, findings: &mut Findings) -> Option<()> {
        let limit = self.files.limits.bundle_bytes;
        if size > limit {
            let message = format!("the bundle would have {size} bytes, and the limit is {limit} (`bundle_bytes`)");
            findings.error(codes::LIMIT_EXCEEDED, whole, message);
        }
        (size <= limit).then_some(())
    }

    /// `None` past a limit.
    fn resolve(&mut self, findings: &mut Findings) -> Option<()> {
        let (files, now) = (&self.files, self.now);
        self.kinds.resize_with(files.registry.kinds().len(), KindState::default);
        let changed: Vec<_> = self
            .kinds
            .par_iter_mut()
            .enumerate()
            .map(|(kind, state)| {
                state.catalog.refresh(kind, files, now);
                resolve::refresh(&mut state.resolved, kind, &state.catalog, files, now)
            })
            .collect();

        changed.iter().filter_map(|outcome| outcome.as_ref().err()).for_each(|refusal| findings.extend(refusal));
        let changed: Vec<Option<Change>> = changed.into_iter().map(Result::ok).collect::<Option<_>>()?;

        (self.changed_ids, self.changed_kinds) = Default::default();
        let ids_are_hidden = files.sources().any(|source| source.hides_definitions);
        for (kind, state) in self.kinds.iter().enumerate() {
            if state.catalog.changed_at == now {
                self.changed_ids.insert(kind);
            }
            if let Some(change) = changed[kind] {
                self.changed_kinds.insert(kind, change);
            }
            let is_certain = |code| !(ids_are_hidden && code == codes::NOTHING_TO_PATCH.name);
            findings.0.extend(state.catalog.findings.0.iter().filter(|finding| is_certain(finding.code)).cloned());
            state.resolved.iter().for_each(|resolved| findings.extend(&resolved.findings));
        }
        Some(())
    }

    fn require_content(&mut self, whole: Span, findings: &mut Findings) {
        let is_used = |folder: usize| {
            self.files.order.iter().any(|(file, owner)| {
                let source = &self.files[*file].source;
                *owner == folder
                    && (source.hides_definitions || source.groups.iter().any(|group| !group.definitions.is_empty()))
            })
        };
        let empty: Vec<_> = self
            .files
            .folders
            .iter()
            .enumerate()
            .filter(|(index, _)| !is_used(*index))
            .map(|(_, folder)| folder.path.clone())
            .collect();
        for path in empty {
            let span = Span::whole_file(self.files.register(&path));
            findings
                .error(codes::NO_CONTENT, span, "this folder holds no content")
                .help("content is in `.ron` and `.json` files, at any depth, that map kinds to ids to definitions");
        }
        if !findings.has_errors() && self.kinds.iter().all(|state| state.catalog.shipped().is_empty()) {
            findings
                .error(codes::NO_CONTENT, whole, "there is nothing to ship")
                .help("definitions marked `abstract` are only templates");
        }
    }

    /// `None` when there is too much to report.
    fn lower(&mut self, kind: KindId, changes: Changes, whole: Span, findings: &mut Findings) -> Option<()> {
        let mut lowered = std::mem::take(&mut self.kinds[kind].lowered);
        let state = &self.kinds[kind];
        if state.catalog.changed_at == self.now {
            lowered.clear();
            lowered.resize_with(state.catalog.shipped().len(), Memo::default);
        }
        let stale = lowered.iter_mut().zip(&state.resolved).enumerate();
        let stale: Vec<_> = stale
            .filter(|(_, (memo, resolved))| resolved.changed_at > memo.made_at || memo.is_stale(self, changes))
            .collect();
        let meter = Meter::new(self.on_progress.as_deref(), self.files.registry.kind(kind).name(), stale.len());
        let flood = AtomicUsize::new(0);
        let changes_made = stale.into_par_iter().map(|(position, (memo, resolved))| {
            let is_edited = resolved.edited_at > memo.made_at || memo.has_seen(Change::Edit, self, changes);
            let edited_at = if is_edited { self.now } else { memo.edited_at };
            let mut cx = Context::new(self, Some((kind, position)));
            let value = resolved
                .def
                .as_ref()
                .and_then(|def| self.files.registry.kind(kind).lower(def, resolved.place(), &mut cx));
            cx.findings = cx.findings.owned_by(resolved.place().span());
            *memo = Memo { edited_at, ..cx.finish(value, self.now) };
            meter.step();
            let surplus = memo.findings.0.len().saturating_sub(USUAL_FINDINGS);
            (surplus == 0 || flood.fetch_add(surplus, Ordering::Relaxed) + surplus <= MOST_FINDINGS)
                .then_some(Some(Change::of(edited_at, self.now)))
        });
        let Some(change) = changes_made.try_reduce(|| None, |a, b| Some(a.max(b))) else {
            let name = self.files.registry.kind(kind).name();
            let message =
                format!("`{name}` have more than {MOST_FINDINGS} errors and warnings, so only some are shown");
            findings.error(codes::LIMIT_EXCEEDED, whole, message);
            findings.0.extend(lowered.iter().flat_map(|memo| &memo.findings.0).take(100).cloned());
            return None;
        };
        if let Some(change) = change {
            self.changed_kinds.insert(kind, change);
        }
        lowered.iter().for_each(|memo| findings.extend(&memo.findings));
        self.kinds[kind].lowered = lowered;
        Some(())
    }

    fn link_and_check(&mut self, changes: Changes, findings: &mut Findings) {
        let fresh: Vec<_> = self
            .kinds
            .par_iter()
            .enumerate()
            .map(|(id, state)| {
                state.section.is_outdated(self, changes).then(|| {
                    let (kind, mut cx) = (self.files.registry.kind(id), Context::new(self, None));
                    cx.reads.whole_kinds.insert(id);
                    let section = if state.lowered.is_empty() { None } else { kind.link_and_check(&mut cx) };
                    cx.finish(section, self.now)
                })
            })
            .collect();
        for (state, fresh) in self.kinds.iter_mut().zip(fresh) {
            if let Some(fresh) = fresh {
                state.section = fresh;
            }
            findings.extend(&state.section.findings);
        }
        if !self.files.registry.declarations.is_empty() && self.tables.is_outdated(self, changes) {
            let mut cx = Context::new(self, None);
            let section = tables::link(&mut cx);
            self.tables = cx.finish(section, self.now);
        }
        findings.extend(&self.tables.findings);
    }

    /// The runtime opens what was made, so no bundle leaves here that it would refuse.
    fn assemble(&mut self, whole: Span, findings: &mut Findings) -> Option<(Bundle, SharedBytes)> {
        let mut sections = Vec::new();
        for (state, kind) in self
            .kinds
            .iter()
            .zip(self.files.registry.kinds())
            .filter(|(state, kind)| kind.ships() && !state.lowered.is_empty())
        {
            let Some(section) = &state.section.value else {
                findings.error(
                    codes::INTERNAL,
                    whole,
                    format!("`{}` failed to compile with no reason given", kind.name()),
                );
                return None;
            };
            sections.extend(section);
        }
        sections.extend(&self.tables.value);
        self.within_bundle_limit(PackedSection::bundle_size(&sections), whole, findings)?;
        let bytes = self.recent_bundles.next(|memory| assemble_over(memory, &sections));
        let bundle = Bundle::open(bytes.clone()).map_err(|error| {
            _ = findings.error(codes::INTERNAL, whole, format!("the runtime refuses what was compiled: {error}"))
        });
        Some((bundle.ok()?, bytes))
    }

    fn dependencies(&self) -> Vec<Arc<Path>> {
        let settings = self.files.folders.iter().flat_map(|folder| &folder.setup_files).map(|(file, _)| *file);
        let sources =
            settings.chain(self.files.order.iter().map(|(file, _)| *file)).map(|file| self.files[file].path.clone());
        let reads = self
            .kinds
            .iter()
            .flat_map(|state| state.lowered.iter().map(|memo| &memo.reads).chain([&state.section.reads]));
        let assets: std::collections::BTreeSet<_> = reads
            .flat_map(|reads| &reads.assets)
            .filter(|(_, hash)| hash.is_some())
            .map(|(path, _)| path.as_path())
            .collect();
        sources.chain(assets.into_iter().map(Arc::from)).collect()
    }
}
