//! What a content kind provides, and the same with its types erased.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use fwc_runtime::Bundle;
use fwc_runtime::format::{Listed, PackedSection};
use fwc_schemas::{Definition, KindSchema};
use serde_json::{Map, Value as Json};

use super::{Bulk, Context};
use crate::tree::{Node, Place, Span};

/// One content kind. The steps run in the order below, each for every kind before the next begins.
///
/// A step sees other definitions only through its [`Context`], which records what it read; a
/// rebuild repeats just the steps whose inputs changed. Where the context gives `None` for a
/// definition, its mistake has been reported already: stay quiet about what follows from it.
pub trait Kind: Sized + 'static {
    /// The authored type.
    type Def: Definition;
    /// The runtime's type.
    type Target: fwc_runtime::Kind;
    /// What `lower` makes: usually the record itself.
    type Lowered: Send + Sync + 'static;

    /// For a kind that decodes files: the bytes that one definition's will make, going by their headers.
    /// It gives `None` for a file that `lower` will refuse.
    const ASSET_BYTES: Option<Measure<Self::Def>> = None;

    /// For a kind whose section is packed with a gap: each definition's part of what fills it.
    const BULK: Option<BulkOf<Self::Lowered>> = None;

    /// Whether `play` runs even when this kind has no definitions.
    const PLAYS_WHEN_EMPTY: bool = false;

    /// Whether `play` reads through its context every kind that it uses in the bundle. A rebuild then repeats it
    /// only when one of those has changed.
    const PLAY_READS_ONLY_CONTEXT: bool = false;

    /// For a kind in which a few numbers can ask for a large record: about how many bytes that takes.
    /// Content past `Limits::baked_bytes` is then refused before any of it is made.
    fn baked_bytes(_def: &Self::Def) -> usize {
        0
    }

    /// Checks and converts one definition, which already fits its schema. Report every independent
    /// mistake before giving up; after any error the result is discarded. Runs in parallel.
    fn lower(def: &Self::Def, at: Place, cx: &mut Context) -> Option<Self::Lowered>;

    /// Makes the section from all the lowered definitions. Most kinds return `cx.as_lowered::<Self>()`.
    fn link(cx: &mut Context) -> Option<Linked<Self::Target>>;

    /// Checks that span definitions or kinds. Runs even when there are errors elsewhere.
    fn check(_cx: &mut Context) {}

    /// Checks that need a rule of the game, made by playing the finished bundle. Runs on every
    /// build that has no errors, so keep it in proportion to this kind's definitions.
    fn play(_bundle: &Bundle, _cx: &mut Context) {}

    /// Everything that the bundle holds for one definition, with authored names and units and with
    /// ids for links. `fwc inspect` prints it and `fwc diff` compares it.
    fn describe(target: &Self::Target) -> Json;

    /// Fills in the published schema of this kind's free-form values.
    fn refine_schema(_named: &mut Map<String, Json>) {}

    /// Adds names for the parts of its definitions to this kind's module in generated Rust.
    fn generate_parts(_bundle: &Bundle, _rust: &mut String) {}

    /// Adds top-level items to generated Rust. Start each with `rust_names::ITEM_ATTRIBUTES`.
    fn generate(_bundle: &Bundle, _cx: &mut Context, _rust: &mut String) {}
}

pub type Measure<Def> = fn(&Def, Place, &mut Context) -> Option<usize>;
pub type BulkOf<Lowered> = fn(&mut Lowered) -> &mut Bulk;

/// One kind's section, from `Context::linked`.
pub struct Linked<T>(pub(super) PackedSection, pub(super) PhantomData<T>);

pub type Erased = Box<dyn Any + Send + Sync>;

/// The provided methods suit a kind that has no authored type and no section of its own.
pub trait AnyKind: Sync {
    /// Its own name. In a game with a table of that name, content uses another: see `Registry::name`.
    fn name(&self) -> &str;
    fn noun(&self) -> &str;
    fn deserialize(&self, node: &Node) -> Result<Erased, String>;

    fn authored_type(&self) -> Option<(TypeId, KindSchema)> {
        None
    }

    /// For a game's own table, where its schema names it.
    fn declared_at(&self) -> Option<Span> {
        None
    }

    /// The path of the runtime's type.
    fn rust_type(&self) -> Option<&'static str> {
        None
    }

    /// Whether the bundle has a section for it.
    fn ships(&self) -> bool {
        self.rust_type().is_some()
    }

    fn baked_bytes(&self, _def: &Erased) -> usize {
        0
    }

    fn plays_when_empty(&self) -> bool {
        false
    }

    fn play_reads_only_context(&self) -> bool {
        false
    }

    fn has_assets(&self) -> bool {
        false
    }
    fn asset_bytes(&self, _def: &Erased, _at: Place, _cx: &mut Context) -> Option<usize> {
        None
    }

    fn has_bulk(&self) -> bool {
        false
    }

    fn bulk<'l>(&self, _lowered: &'l mut Erased) -> Option<&'l mut Bulk> {
        None
    }

    fn lower(&self, _def: &Erased, _at: Place, _cx: &mut Context) -> Option<Erased> {
        None
    }

    fn link_and_check(&self, _cx: &mut Context) -> Option<PackedSection> {
        None
    }

    fn id_at<'b>(&self, _bundle: &'b Bundle, _index: usize) -> Option<&'b str> {
        None
    }

    fn former_ids<'b>(&self, _bundle: &'b Bundle) -> Vec<(&'b str, &'b str)> {
        Vec::new()
    }

    fn describe(&self, _bundle: &Bundle, _id: &str) -> Option<Json> {
        None
    }

    fn refine_schema(&self, _named: &mut Map<String, Json>) {}
    fn play(&self, _bundle: &Bundle, _cx: &mut Context) {}
    fn generate_parts(&self, _bundle: &Bundle, _rust: &mut String) {}
    fn generate(&self, _bundle: &Bundle, _cx: &mut Context, _rust: &mut String) {}
}

/// A row of an area's list of kinds.
pub const fn row<K: Kind>() -> &'static dyn AnyKind {
    &Row::<K>(PhantomData)
}

struct Row<K>(PhantomData<fn() -> K>);

impl<K: Kind> AnyKind for Row<K> {
    fn name(&self) -> &str {
        super::context::assert_same_kind::<K::Def, K::Target>();
        K::Def::KIND
    }

    fn noun(&self) -> &str {
        K::Def::NOUN
    }

    fn deserialize(&self, node: &Node) -> Result<Erased, String> {
        deserialize::<K::Def>(node)
    }

    fn authored_type(&self) -> Option<(TypeId, KindSchema)> {
        Some((TypeId::of::<K::Def>(), KindSchema::of::<K::Def>()))
    }

    fn rust_type(&self) -> Option<&'static str> {
        Some(<K::Target as Listed>::PATH)
    }

    fn baked_bytes(&self, def: &Erased) -> usize {
        def.downcast_ref().map_or(0, K::baked_bytes)
    }

    fn plays_when_empty(&self) -> bool {
        K::PLAYS_WHEN_EMPTY
    }

    fn play_reads_only_context(&self) -> bool {
        K::PLAY_READS_ONLY_CONTEXT
    }

    fn has_assets(&self) -> bool {
        K::ASSET_BYTES.is_some()
    }

    fn asset_bytes(&self, def: &Erased, at: Place, cx: &mut Context) -> Option<usize> {
        K::ASSET_BYTES?(def.downcast_ref()?, at, cx)
    }

    fn has_bulk(&self) -> bool {
        K::BULK.is_some()
    }

    fn bulk<'l>(&self, lowered: &'l mut Erased) -> Option<&'l mut Bulk> {
        Some(K::BULK?(lowered.downcast_mut()?))
    }

    fn lower(&self, def: &Erased, at: Place, cx: &mut Context) -> Option<Erased> {
        Some(Box::new(K::lower(def.downcast_ref()?, at, cx)?))
    }

    fn link_and_check(&self, cx: &mut Context) -> Option<PackedSection> {
        let linked = K::link(cx);
        K::check(cx);
        Some(linked?.0)
    }

    fn id_at<'b>(&self, bundle: &'b Bundle, index: usize) -> Option<&'b str> {
        bundle.id(bundle.handle_at::<K::Target>(index)?).ok()
    }

    fn former_ids<'b>(&self, bundle: &'b Bundle) -> Vec<(&'b str, &'b str)> {
        bundle.former_ids::<K::Target>().collect()
    }

    fn describe(&self, bundle: &Bundle, id: &str) -> Option<Json> {
        Some(K::describe(&bundle.get(bundle.find(id).ok()?).ok()?))
    }

    fn refine_schema(&self, named: &mut Map<String, Json>) {
        K::refine_schema(named);
    }

    fn play(&self, bundle: &Bundle, cx: &mut Context) {
        K::play(bundle, cx);
    }

    fn generate_parts(&self, bundle: &Bundle, rust: &mut String) {
        K::generate_parts(bundle, rust);
    }

    fn generate(&self, bundle: &Bundle, cx: &mut Context, rust: &mut String) {
        K::generate(bundle, cx, rust);
    }
}

pub(super) fn deserialize<D: Definition>(node: &Node) -> Result<Erased, String> {
    Ok(Box::new(D::deserialize(node).map_err(|error| error.to_string())?))
}
