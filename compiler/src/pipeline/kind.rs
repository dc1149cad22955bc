//! What a content kind provides, and the same with its types erased.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use fwc_runtime::Bundle;
use fwc_runtime::format::{PackedSection, Stored, pack};
use fwc_schemas::{Definition, KindSchema};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::Context;
use crate::diagnostics::codes;
use crate::tree::{Node, Place};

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
}

/// One section's contents: a record for each definition, in id order.
pub struct Linked<T: Stored> {
    pub records: Vec<T::Record>,
    pub shared: T::Shared,
}

pub type Erased = Box<dyn Any + Send + Sync>;

pub trait AnyKind: Sync {
    /// Whether the bundle has a section for it.
    fn ships(&self) -> bool;
    fn name(&self) -> &str;
    fn noun(&self) -> &str;
    fn def_type(&self) -> TypeId;
    fn schema(&self) -> KindSchema;
    fn refine_schema(&self, named: &mut Map<String, Json>);
    fn deserialize(&self, node: &Node) -> Result<Erased, String>;
    fn lower(&self, def: &Erased, at: Place, cx: &mut Context) -> Option<Erased>;
    fn link(&self, cx: &mut Context) -> Option<PackedSection>;
    fn check(&self, cx: &mut Context);
    fn play(&self, bundle: &Bundle, cx: &mut Context);
    fn ids(&self, bundle: &Bundle) -> Vec<String>;
    fn describe(&self, bundle: &Bundle, id: &str) -> Option<Json>;
}

/// A row of an area's list of kinds.
pub const fn row<K: Kind>() -> &'static dyn AnyKind {
    &Row::<K>(PhantomData)
}

struct Row<K>(PhantomData<fn() -> K>);

impl<K: Kind> AnyKind for Row<K> {
    fn ships(&self) -> bool {
        true
    }

    fn name(&self) -> &str {
        super::context::assert_same_kind::<K::Def, K::Target>();
        K::Def::KIND
    }

    fn noun(&self) -> &str {
        K::Def::NOUN
    }

    fn def_type(&self) -> TypeId {
        TypeId::of::<K::Def>()
    }

    fn schema(&self) -> KindSchema {
        KindSchema::of::<K::Def>()
    }

    fn refine_schema(&self, named: &mut Map<String, Json>) {
        K::refine_schema(named);
    }

    fn deserialize(&self, node: &Node) -> Result<Erased, String> {
        Ok(Box::new(K::Def::deserialize(node).map_err(|error| error.to_string())?))
    }

    fn lower(&self, def: &Erased, at: Place, cx: &mut Context) -> Option<Erased> {
        Some(Box::new(K::lower(def.downcast_ref()?, at, cx)?))
    }

    fn link(&self, cx: &mut Context) -> Option<PackedSection> {
        let Linked { records, shared } = K::link(cx)?;
        let catalog = cx.catalog::<K::Def>();
        let former_ids: Vec<_> = catalog.former_ids.iter().map(|(id, index)| (id.as_str(), *index)).collect();
        let section =
            pack::<K::Target>(catalog.shipped().iter().map(|slot| slot.id.as_str()), &former_ids, records, shared);
        if section.is_none() {
            let first = cx.place_at::<K::Def>(0);
            cx.error(
                codes::LIMIT_EXCEEDED,
                first,
                format!("`{}` alone would pass the limit of 2 GiB for a bundle", K::Def::KIND),
            );
        }
        section
    }

    fn check(&self, cx: &mut Context) {
        K::check(cx);
    }

    fn play(&self, bundle: &Bundle, cx: &mut Context) {
        K::play(bundle, cx);
    }

    fn ids(&self, bundle: &Bundle) -> Vec<String> {
        bundle.handles::<K::Target>().filter_map(|handle| bundle.id(handle).ok()).map(Into::into).collect()
    }

    fn describe(&self, bundle: &Bundle, id: &str) -> Option<Json> {
        Some(K::describe(&bundle.get(bundle.find(id).ok()?).ok()?))
    }
}
