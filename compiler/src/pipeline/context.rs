//! A kind's window on the rest of the content.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use fwc_runtime::Platform;
use fwc_runtime::format::{Link, Names, PackedSection, Stored, pack};
use fwc_schemas::{Definition, Limits, Ref};

use super::catalog::Catalog;
use super::database::KindState;
use super::kind::{Kind, Linked};
use super::memo::{Memo, Reads};
use super::references::Reporter;
use super::{KindId, Pass, Registry};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::diagnostics::{Code, Finding, Findings};
use crate::shape::Reference;
use crate::syntax::po::Translations;
use crate::tree::{Name, Place, Span};

/// Takes a step's diagnostics, and records everything that it reads.
pub struct Context<'a> {
    pub(super) pass: &'a Pass<'a>,
    kinds: &'a [KindState],
    pub(super) findings: Findings,
    pub(super) reads: Reads,
    pub(super) published: Vec<serde_json::Value>,
    /// The definition being lowered; `None` in the later steps.
    lowering: Option<(KindId, usize)>,
    /// The step went on past a reference to nothing, so its result is of no use.
    has_dangling_link: bool,
    /// Made for the first bad id, and kept, since it indexes the ids that it suggests.
    reporter: Option<Reporter<'a>>,
}

/// One shipped definition of a kind.
pub struct Member<'a, K: Kind> {
    pub link: Link<K::Target>,
    pub id: &'a str,
    pub at: Place<'a>,
    /// `None` when it does not fit its schema.
    pub def: Option<&'a K::Def>,
    /// `None` when it has any error.
    pub lowered: Option<&'a K::Lowered>,
}

impl<'a> Context<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, lowering: Option<(KindId, usize)>) -> Self {
        Self {
            pass,
            kinds: &pass.database.kinds,
            findings: Findings::default(),
            reads: Reads::default(),
            published: Vec::new(),
            lowering,
            has_dangling_link: false,
            reporter: None,
        }
    }

    pub(super) fn finish<T>(self, value: Option<T>) -> Memo<T> {
        let value = if self.has_dangling_link || self.findings.has_errors() { None } else { value };
        let now = self.pass.database.now;
        Memo { value, findings: self.findings, reads: self.reads, made_at: now, edited_at: now }
    }

    /// Reports a mistake. Leave the definition's id out of a message about one value, which several
    /// definitions may inherit: it is reported once, where it is written.
    pub fn error(&mut self, code: Code, place: impl Into<Span>, message: impl Into<String>) -> &mut Finding {
        self.findings.error(code, place, message)
    }

    /// Reports something that plays, but probably not as meant.
    pub fn warning(&mut self, code: Code, place: impl Into<Span>, message: impl Into<String>) -> &mut Finding {
        self.findings.warning(code, place, message)
    }

    /// Whether this step has reported an error.
    pub fn has_errors(&self) -> bool {
        self.findings.has_errors()
    }

    /// Whether every file was read and every definition lowered. A check of the form "nothing
    /// anywhere does X" is only true when this is. Not for `lower`.
    pub fn is_sound(&mut self) -> bool {
        assert!(self.lowering.is_none(), "soundness is not known until every kind is lowered");
        *self.reads.soundness.insert(self.pass.is_sound)
    }

    pub fn limits(&self) -> &'a Limits {
        &self.pass.database.files.limits
    }

    /// `None` when the bundle is for every platform. Cached work that depends on it must say so in its inputs.
    pub fn platform(&self) -> Option<Platform> {
        self.pass.options.platform
    }

    /// The compiler's one value of this type, which lasts from build to build. It may only save work: no result may
    /// depend on what it holds.
    pub fn kept<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut kept = self.pass.database.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Arc::<T>::default();
            kept.push(value.clone());
            value
        })
    }

    /// Counts towards `Limits::effect_operations`, which all the steps of a build share.
    pub fn spend_operations(&self, operations: usize) {
        self.pass.operations_spent.fetch_add(operations, Ordering::Relaxed);
    }

    /// Counting goes on a little past that limit, so that a game that has just outgrown it is told how many it needs.
    pub fn max_operations_counted(&self) -> usize {
        self.limits().effect_operations + self.limits().effect_operations / 4
    }

    /// Whether this build is still counting. If not, the next build repeats this step.
    pub fn has_operations_left(&mut self) -> bool {
        let has_left = self.pass.operations_spent.load(Ordering::Relaxed) <= self.max_operations_counted();
        self.reads.everything |= !has_left;
        has_left
    }

    /// The id of the definition being lowered.
    pub fn id(&self) -> &'a str {
        self.lowering.map_or("", |(kind, position)| &self.kinds[kind].catalog.slots[position].id)
    }

    /// How many definitions of a kind are shipped.
    pub fn count<D: Definition>(&mut self) -> usize {
        self.catalog::<D>().shipped().len()
    }

    /// The id of the definition at `index` in the bundle.
    pub fn id_at<D: Definition>(&mut self, index: usize) -> &'a str {
        &self.catalog::<D>().slots[index].id
    }

    /// A definition's index in the bundle. `None` for an unknown id, which has been reported.
    pub fn index<D: Definition>(&mut self, reference: &Ref<D>) -> Option<usize> {
        let catalog = self.catalog::<D>();
        let index = catalog.position(reference.id()).filter(|position| *position < catalog.shipped().len());
        self.has_dangling_link |= index.is_none();
        index
    }

    /// A reference as the bundle stores it. For an unknown id it gives a meaningless link, so that
    /// the caller can go on to its other checks, and the step's result is discarded.
    pub fn link<D: Definition, T: Stored>(&mut self, reference: &Ref<D>) -> Link<T> {
        assert_same_kind::<D, T>();
        Link::new(self.index(reference).unwrap_or(0))
    }

    /// Another definition, of any kind, as authored and after inheritance.
    pub fn def<D: Definition>(&mut self, reference: &Ref<D>) -> Option<(&'a D, Place<'a>)> {
        let index = self.index(reference)?;
        self.def_at(index)
    }

    /// As `def`, by index in the bundle.
    pub fn def_at<D: Definition>(&mut self, index: usize) -> Option<(&'a D, Place<'a>)> {
        let resolved = &self.kinds[self.read_one::<D>(index)].resolved[index];
        Some((resolved.def.as_ref()?.downcast_ref()?, resolved.place()))
    }

    /// Where the definition at `index` in the bundle is written.
    pub fn place_at<D: Definition>(&mut self, index: usize) -> Place<'a> {
        self.kinds[self.read_one::<D>(index)].resolved[index].place()
    }

    /// Another definition's lowered form. While lowering, its kind must come earlier in the list.
    pub fn lowered<K: Kind>(&mut self, reference: &Ref<K::Def>) -> Option<&'a K::Lowered> {
        let index = self.index(reference)?;
        self.lowered_at::<K>(Link::new(index))
    }

    /// As `lowered`, by link.
    pub fn lowered_at<K: Kind>(&mut self, link: Link<K::Target>) -> Option<&'a K::Lowered> {
        let kind = self.read_one::<K::Def>(link.index());
        self.assert_lowered(kind);
        self.kinds[kind].lowered[link.index()].value.as_ref()?.downcast_ref()
    }

    /// Every shipped definition of a kind, in bundle order. Any edit to that kind repeats this
    /// step. While lowering, the kind must come earlier in the list.
    pub fn all<K: Kind>(&mut self) -> impl ExactSizeIterator<Item = Member<'a, K>> + Clone + use<'a, K> {
        let kind = self.registry().of::<K::Def>();
        self.assert_lowered(kind);
        self.reads.whole_kinds.insert(kind);
        let state = &self.kinds[kind];
        state.lowered.iter().enumerate().map(|(index, lowered)| Member {
            link: Link::new(index),
            id: &state.catalog.slots[index].id,
            at: state.resolved[index].place(),
            def: state.resolved[index].def.as_ref().and_then(|def| def.downcast_ref()),
            lowered: lowered.value.as_ref().and_then(|lowered| lowered.downcast_ref()),
        })
    }

    /// Every lowered definition of a kind, or `None` if any has an error.
    pub fn all_lowered<K: Kind>(&mut self) -> Option<Vec<&'a K::Lowered>> {
        self.all::<K>().map(|member| member.lowered).collect()
    }

    /// `link` for a kind that lowers straight to its records.
    pub fn as_lowered<K>(&mut self) -> Option<Linked<K::Target>>
    where
        K: Kind<Target: Stored<Record = K::Lowered, Shared = ()>>,
    {
        let records = self.all_lowered::<K>()?;
        self.linked::<K>(&records, ())
    }

    /// Makes a section from a record for each definition, in id order.
    pub fn linked<K: Kind>(
        &mut self,
        records: &[impl Borrow<<K::Target as Stored>::Record>],
        shared: <K::Target as Stored>::Shared,
    ) -> Option<Linked<K::Target>> {
        self.packed::<K>(|names| pack::<K::Target>(names, records, shared))
    }

    /// As `linked`, for a kind that packs its own section from its ids.
    pub fn packed<K: Kind>(&mut self, pack: impl FnOnce(Names) -> Option<PackedSection>) -> Option<Linked<K::Target>> {
        let Some(section) = pack(self.catalog::<K::Def>().names()) else {
            let message = format!("`{}` alone would pass the limit of 2 GiB for a bundle", K::Def::KIND);
            let first = self.place_at::<K::Def>(0);
            self.error(LIMIT_EXCEEDED, first, message);
            return None;
        };
        Some(Linked(section, PhantomData))
    }

    pub fn registry(&self) -> &'a Registry {
        &self.pass.database.files.registry
    }

    /// Each PO file that could be read, with the index of its content folder.
    pub fn translation_files(&mut self) -> Vec<(&'a Translations, usize)> {
        self.reads.translations = true;
        let files = self.pass.database.files.po_files();
        files.filter_map(|(file, folder)| Some((file.source.translations.as_deref()?, folder))).collect()
    }

    pub fn findings(&mut self) -> &mut Findings {
        &mut self.findings
    }

    /// For a kind that has no Rust type: its ids, and each shipped definition that fits its schema.
    pub fn whole_kind(&mut self, kind: KindId) -> (&'a Catalog, Vec<Option<Place<'a>>>) {
        self.reads.whole_kinds.insert(kind);
        let state = &self.kinds[kind];
        let shipped = &state.resolved[..state.catalog.shipped().len()];
        (&state.catalog, shipped.iter().map(|resolved| resolved.def.as_ref().map(|_| resolved.place())).collect())
    }

    /// As `index`, for an id that the reader did not see as a reference, because it is inside a
    /// free-form value or a schema's default. A bad one is reported here.
    pub fn index_named(&mut self, kind: KindId, id: &str, at: Span) -> Option<usize> {
        self.reads.ids.insert(kind);
        let catalog = &self.kinds[kind].catalog;
        let index = catalog.position(id).filter(|position| *position < catalog.shipped().len());
        if index.is_none() {
            let reference = Reference { kind, id: Name { text: id.into(), span: at }, may_be_abstract: false };
            let reporter = self.reporter.get_or_insert_with(|| Reporter::new(self.pass.database));
            reporter.report(&reference, &mut self.findings);
            self.has_dangling_link = true;
            self.reads.everything = true;
        }
        index
    }

    /// As `index_named`, giving a reference to use with the other methods.
    pub fn check_id<D: Definition>(&mut self, id: &str, at: impl Into<Span>) -> Option<Ref<D>> {
        self.index_named(self.registry().of::<D>(), id, at.into()).map(|_| Ref::new(id))
    }

    /// Hands a measurement to tools, through `Build::published`. Only `play` can.
    pub fn publish(&mut self, value: serde_json::Value) {
        self.published.push(value);
    }

    pub(super) fn catalog<D: Definition>(&mut self) -> &'a Catalog {
        let kind = self.registry().of::<D>();
        self.reads.ids.insert(kind);
        &self.kinds[kind].catalog
    }

    fn read_one<D: Definition>(&mut self, index: usize) -> KindId {
        let kind = self.registry().of::<D>();
        self.reads.ids.insert(kind);
        self.reads.definitions.push((kind as u32, index as u32));
        kind
    }

    fn assert_lowered(&self, kind: KindId) {
        assert!(
            self.lowering.is_none_or(|(current, _)| kind < current),
            "`{}` is not lowered yet",
            self.registry().name(kind)
        );
    }
}

/// Fails to compile unless the authored type and the runtime's type are of one kind.
pub(super) fn assert_same_kind<D: Definition, T: Stored>() {
    const { assert!(D::KIND.eq_ignore_ascii_case(T::SECTION), "this reference is to another kind") }
}
