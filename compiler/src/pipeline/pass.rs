//! One build, stage by stage.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use fwc_runtime::Bundle;
use fwc_runtime::format::{PackedSection, assemble_over};
use rayon::prelude::*;

use super::database::KindState;
use super::files::Changes;
use super::memo::{Change, ChangedKinds, KindSet, Memo};
use super::progress::Meter;
use super::resolve::Resolved;
use super::{Context, Database, Erased, KindId, Options, SharedBytes, references, resolve};
use crate::diagnostics::{Findings, codes};
use crate::source::folder::Folder;
use crate::span::Span;

/// In one kind, past the usual few of each definition. Every heir of a template finds all its mistakes again.
const MAX_FINDINGS: usize = 100_000;
const USUAL_FINDINGS: usize = 4;
/// Decoding takes several times the memory of its result, so no more than about this much is decoded at once.
const BATCH_ASSET_BYTES: usize = 48 << 20;

pub struct Pass<'a> {
    pub(super) options: &'a Options,
    pub(super) database: &'a mut Database,
    pub(super) changes: Changes<'a>,
    pub(super) limits_changed: bool,
    pub(super) changed_ids: KindSet,
    pub(super) changed_kinds: ChangedKinds,
    /// Whether every file was read and every definition lowered.
    pub(super) is_sound: bool,
    pub(super) operations_spent: AtomicUsize,
    /// Where to report a mistake about the content as a whole.
    whole: Span,
}

#[derive(Default)]
pub struct Outcome {
    /// It is there even when playing it found errors.
    pub bundle: Option<(Bundle, SharedBytes)>,
    /// Without those that the settings allow.
    pub findings: Findings,
    pub published: Vec<serde_json::Value>,
}

impl<'a> Pass<'a> {
    /// Brings the database's files up to date.
    pub fn begin(options: &'a Options, database: &'a mut Database, changes: Changes<'a>) -> Self {
        database.now += 1;
        let limits = database.files.limits.clone();
        database.files.refresh(options, changes, database.now);
        if database.files.registry_changed_at == database.now {
            database.forget_definitions();
        }
        let first_folder = options.folders.first().map_or(Path::new("."), PathBuf::as_path);
        Self {
            whole: Span::whole_file(database.files.register(first_folder)),
            limits_changed: database.files.limits != limits,
            changed_ids: KindSet::default(),
            changed_kinds: ChangedKinds::default(),
            is_sound: false,
            operations_spent: AtomicUsize::new(0),
            options,
            database,
            changes,
        }
    }

    pub fn compile(&mut self) -> Outcome {
        let mut outcome = Outcome::default();
        let findings = &mut outcome.findings;
        if self.lower_all(findings).is_none() {
            self.database.forget_definitions();
        } else {
            self.is_sound = !findings.has_errors();
            self.link_and_check(findings);
            if !findings.has_errors() && !self.is_cancelled() {
                outcome.bundle = self.assemble(findings);
            }
        }
        self.database.remembered.forget_stale(self);
        self.play(&mut outcome);
        if outcome.bundle.is_some() {
            self.database.remembered.forget_unused(self.database.now);
        }

        let allowed: Vec<_> = self.database.files.folders.iter().flat_map(|folder| &folder.settings.allow).collect();
        outcome
            .findings
            .0
            .retain(|finding| !(finding.is_allowable && allowed.iter().any(|code| *code == finding.code)));
        outcome
    }

    /// A cancelled pass still reads and resolves every file, and still finds each step that is out of date. It leaves
    /// those for the next pass to repeat, so no finished work is lost.
    fn is_cancelled(&self) -> bool {
        self.options.cancel.load(Ordering::Relaxed)
    }

    /// A window on the content, for work that follows `compile`.
    pub fn context(&self) -> Context<'_> {
        Context::new(self, None)
    }

    /// `None` when the build had to stop part way, which leaves what the database holds of no use.
    fn lower_all(&mut self, findings: &mut Findings) -> Option<()> {
        self.database.files.setup_findings().for_each(|setup| findings.extend(setup));
        // Without the settings and the tables' schemas, good files would be reported too.
        if findings.has_errors() {
            return None;
        }
        self.check_table_names(findings)?;
        self.within_definition_limit(findings)?;
        self.database.files.sources().for_each(|source| findings.extend(&source.findings));
        self.resolve(findings)?;
        self.within_baked_limit(findings)?;
        if references::check(self.database, findings) {
            self.database.references_good_at = self.database.now;
        }
        self.require_content(findings);
        (0..self.database.kinds.len()).try_for_each(|kind| self.lower(kind, findings))
    }

    /// A table may take a built-in kind's name, but not from an earlier folder that uses that kind.
    fn check_table_names(&self, findings: &mut Findings) -> Option<()> {
        let files = &self.database.files;
        for (id, table) in files.registry.kinds().enumerate() {
            let Some(declared_at) = table.declared_at().filter(|_| files.built_in.named(table.name()).is_some()) else {
                continue;
            };
            let declares = |folder: &Folder| folder.setup_files.iter().any(|(file, _)| *file == declared_at.file());
            let folder = files.folders.iter().position(declares).unwrap_or(0);
            let earlier = files
                .order
                .iter()
                .filter(|(_, owner)| *owner < folder)
                .flat_map(|(file, _)| &files[*file].source.groups);
            if let Some(used) = earlier.filter(|group| group.kind == id).find_map(|group| group.definitions.first()) {
                findings
                    .error(
                        codes::DUPLICATE_ID,
                        declared_at,
                        format!("an earlier folder uses the built-in kind `{}`", table.name()),
                    )
                    .label("give this table another name")
                    .also(used.id.span, "this would become one of its rows");
                return None;
            }
        }
        Some(())
    }

    fn within_definition_limit(&self, findings: &mut Findings) -> Option<()> {
        let files = &self.database.files;
        let count: usize = files.sources().flat_map(|source| &source.groups).map(|group| group.definitions.len()).sum();
        let limit = files.limits.definitions;
        if count > limit {
            let message = format!("there are {count} definitions, and the limit is {limit} (`definitions`)");
            findings.error(codes::LIMIT_EXCEEDED, self.whole, message);
            return None;
        }
        Some(())
    }

    /// `None` past a limit.
    fn resolve(&mut self, findings: &mut Findings) -> Option<()> {
        let Database { files, kinds, constants, now, .. } = &mut *self.database;
        let now = *now;
        kinds.resize_with(files.registry.kinds().len(), KindState::default);
        kinds.par_iter_mut().enumerate().for_each(|(kind, state)| state.refresh_catalog(kind, files, now));
        constants.refresh(&kinds[files.registry.shapes.constants].catalog, files, now);
        findings.extend(&constants.findings);
        let refresh = |state: &mut KindState| -> Result<(), Findings> {
            state.summary = resolve::refresh(&mut state.resolved, &state.catalog, files, constants, now)?;
            Ok(())
        };
        let refusals: Vec<_> = kinds.par_iter_mut().filter_map(|state| refresh(state).err()).collect();
        if !refusals.is_empty() {
            refusals.iter().for_each(|refusal| findings.extend(refusal));
            return None;
        }

        let ids_are_hidden = files.sources().any(|source| source.hides_definitions());
        for (kind, state) in kinds.iter().enumerate() {
            if state.catalog.changed_at == now {
                self.changed_ids.insert(kind);
            }
            if let Some(change) = state.summary.change {
                self.changed_kinds.insert(kind, change);
            }
            let is_certain = |code| !(ids_are_hidden && code == codes::NOTHING_TO_PATCH.name);
            findings.0.extend(state.catalog.findings.0.iter().filter(|finding| is_certain(finding.code)).cloned());
            if state.summary.has_findings {
                state.resolved.iter().for_each(|resolved| findings.extend(&resolved.findings));
            }
        }
        Some(())
    }

    fn require_content(&mut self, findings: &mut Findings) {
        let files = &mut self.database.files;
        for folder in 0..files.folders.len() {
            if !files.has_content(folder) {
                let span = Span::whole_file(files.register(&files.folders[folder].path.clone()));
                findings.error(codes::NO_CONTENT, span, "this folder holds no content").help(
                    "content is in `.ron` and `.json` files that map kinds to ids to definitions, and in sheets named after a kind",
                );
            }
        }
        if !findings.has_errors() && self.database.kinds.iter().all(|state| state.catalog.shipped().is_empty()) {
            findings
                .error(codes::NO_CONTENT, self.whole, "there is nothing to ship")
                .help("definitions marked `abstract` are only templates");
        }
    }

    /// `None` when there is too much to report.
    fn lower(&mut self, kind: KindId, findings: &mut Findings) -> Option<()> {
        let mut lowered = std::mem::take(&mut self.database.kinds[kind].lowered);
        let Database { files, kinds, now, .. } = &*self.database;
        let (state, now) = (&kinds[kind], *now);
        let mut has_findings = false;
        let mut stale: Vec<_> = (lowered.iter_mut().zip(&state.resolved).enumerate())
            .inspect(|(_, (memo, _))| has_findings |= !memo.findings.0.is_empty())
            .filter(|(_, (memo, resolved))| resolved.changed_at > memo.made_at || memo.has_seen(Change::Move, self))
            .collect();
        let name = files.registry.name(kind);
        let meter = Meter::new(self.options.on_progress.as_deref(), name, stale.len());
        let surplus_findings = AtomicUsize::new(0);
        let lower = |position: usize, memo: &mut Memo<Erased>, resolved: &Resolved| {
            let is_edited = resolved.edited_at > memo.made_at || memo.has_seen(Change::Edit, self);
            if self.is_cancelled() {
                memo.put_off(if is_edited { Change::Edit } else { Change::Move });
                return Some(None);
            }
            let edited_at = if is_edited { now } else { memo.edited_at };
            let mut cx = Context::new(self, Some((kind, position)));
            let value =
                resolved.def.as_ref().and_then(|def| files.registry.kind(kind).lower(def, resolved.place(), &mut cx));
            cx.findings = cx.findings.owned_by(resolved.place().span());
            *memo = Memo { edited_at, ..cx.finish(value) };
            meter.step();
            let surplus = memo.findings.0.len().saturating_sub(USUAL_FINDINGS);
            if surplus > 0 && surplus_findings.fetch_add(surplus, Ordering::Relaxed) + surplus > MAX_FINDINGS {
                return None;
            }
            Some(Some(Change::of(edited_at, now)))
        };
        let mut batch_bytes = 0;
        let mut batches = stale.split_inclusive_mut(|(position, _)| {
            batch_bytes += state.asset_bytes.get(*position).and_then(|memo| memo.value).unwrap_or(0);
            let is_full = batch_bytes >= BATCH_ASSET_BYTES;
            if is_full {
                batch_bytes = 0;
            }
            is_full
        });
        let change = batches.try_fold(None, |change: Option<Change>, batch| {
            let changes_made =
                batch.par_iter_mut().map(|(position, (memo, resolved))| lower(*position, memo, resolved));
            Some(change.max(changes_made.try_reduce(|| None, |a, b| Some(a.max(b)))?))
        });
        let Some(change) = change else {
            let message = format!("`{name}` have more than {MAX_FINDINGS} errors and warnings, so only some are shown");
            findings.error(codes::LIMIT_EXCEEDED, self.whole, message);
            findings.0.extend(lowered.iter().flat_map(|memo| &memo.findings.0).take(100).cloned());
            return None;
        };
        if let Some(change) = change {
            self.changed_kinds.insert(kind, change);
        }
        if has_findings || stale.iter().any(|(_, (memo, _))| !memo.findings.0.is_empty()) {
            lowered.iter().for_each(|memo| findings.extend(&memo.findings));
        }
        self.database.kinds[kind].lowered = lowered;
        Some(())
    }

    fn link_and_check(&mut self, findings: &mut Findings) {
        let registry = self.database.files.registry.clone();
        let relink = |(id, state): (KindId, &KindState)| {
            if state.section.holds(self) {
                return None;
            }
            if self.is_cancelled() {
                return Some(Memo::default());
            }
            let mut cx = Context::new(self, None);
            cx.reads.whole_kinds.insert(id);
            let section = if state.lowered.is_empty() { None } else { registry.kind(id).link_and_check(&mut cx) };
            Some(cx.finish(section))
        };
        let fresh: Vec<_> = self.database.kinds.par_iter().enumerate().map(relink).collect();
        for (state, fresh) in self.database.kinds.iter_mut().zip(fresh) {
            if let Some(fresh) = fresh {
                state.section = fresh;
            }
            findings.extend(&state.section.findings);
        }

        self.database.shared_sections.resize_with(registry.list.shared_sections.len(), Memo::default);
        for (index, link) in registry.list.shared_sections.iter().enumerate() {
            if !self.database.shared_sections[index].holds(self) {
                if self.is_cancelled() {
                    self.database.shared_sections[index] = Memo::default();
                    continue;
                }
                let mut cx = Context::new(self, None);
                let section = link(&mut cx);
                self.database.shared_sections[index] = cx.finish(section);
            }
            findings.extend(&self.database.shared_sections[index].findings);
        }
    }

    /// The runtime opens what was made, so no bundle leaves here that it would refuse.
    fn assemble(&mut self, findings: &mut Findings) -> Option<(Bundle, SharedBytes)> {
        let Database { files, kinds, shared_sections, recent_bundles, .. } = &mut *self.database;
        let (mut sections, mut bulks) = (Vec::new(), Vec::new());
        for (state, kind) in kinds.iter_mut().zip(files.registry.kinds()) {
            if !kind.ships() || state.lowered.is_empty() {
                continue;
            }
            let Some(own) = &state.section.value else {
                let message = format!("`{}` failed to compile with no reason given", kind.name());
                findings.error(codes::INTERNAL, self.whole, message);
                return None;
            };
            sections.push(own);
            if kind.has_bulk() {
                bulks.extend(state.lowered.iter_mut().filter_map(|memo| kind.bulk(memo.value.as_mut()?)));
            }
        }
        sections.extend(shared_sections.iter().filter_map(|memo| memo.value.as_ref()));

        let (size, limit) = (PackedSection::bundle_size(&sections), files.limits.bundle_bytes);
        if size > limit {
            let message = format!("the bundle would have {size} bytes, and the limit is {limit} (`bundle_bytes`)");
            findings.error(codes::LIMIT_EXCEEDED, self.whole, message);
            return None;
        }
        let mut waiting = bulks.iter_mut();
        let fill_gap = |bytes: &mut Vec<u8>, end: usize| {
            while bytes.len() < end
                && let Some(bulk) = waiting.next()
            {
                bulk.move_into(bytes);
            }
        };
        let bytes = recent_bundles.next(|memory| assemble_over(memory, &sections, fill_gap));
        bulks.into_iter().for_each(|bulk| bulk.attach(&bytes));
        match Bundle::open(bytes.clone()) {
            Ok(bundle) => Some((bundle, bytes)),
            Err(error) => {
                findings.error(codes::INTERNAL, self.whole, format!("the runtime refuses what was compiled: {error}"));
                None
            }
        }
    }

    fn play(&mut self, outcome: &mut Outcome) {
        let registry = self.database.files.registry.clone();
        for (id, kind) in registry.kinds().enumerate().take(self.database.kinds.len()) {
            let state = &self.database.kinds[id];
            let holds = kind.play_reads_only_context() && state.played.holds(self);
            let is_played = kind.plays_when_empty() || !state.lowered.is_empty();
            let Some((bundle, _)) = outcome.bundle.as_ref().filter(|_| is_played && !self.is_cancelled()) else {
                // What changed in this build will not be known in the next.
                if !holds {
                    self.database.kinds[id].played = Memo::default();
                }
                continue;
            };
            if !holds {
                let mut cx = Context::new(self, None);
                cx.reads.whole_kinds.insert(id);
                kind.play(bundle, &mut cx);
                let published = std::mem::take(&mut cx.published);
                self.database.kinds[id].played = Memo { value: Some(published), ..cx.finish(None) };
            }
            let played = &self.database.kinds[id].played;
            outcome.findings.extend(&played.findings);
            outcome.published.extend(played.value.iter().flatten().cloned());
        }
    }
}
