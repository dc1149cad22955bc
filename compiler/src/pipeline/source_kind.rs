//! Kinds that the compiler reads and the bundle does not hold.

use std::any::TypeId;
use std::marker::PhantomData;

use fwc_runtime::Bundle;
use fwc_runtime::format::PackedSection;
use fwc_schemas::{Definition, KindSchema};
use serde_json::{Map, Value as Json};

use super::Context;
use super::kind::{AnyKind, Erased, deserialize};
use crate::tree::{Node, Place};

/// A kind that is used up by the build. Other kinds read it through `Context::def`.
pub trait SourceKind: 'static {
    /// The authored type.
    type Def: Definition;

    /// Checks one definition, as `Kind::lower` does.
    fn check(def: &Self::Def, at: Place, cx: &mut Context);

    /// As `Kind::check`: once for the whole kind.
    fn check_all(_cx: &mut Context) {}

    /// As `Kind::play`.
    fn play(_bundle: &Bundle, _cx: &mut Context) {}

    /// As `Kind::refine_schema`.
    fn refine_schema(_named: &mut Map<String, Json>) {}
}

/// A row of an area's list of kinds.
pub const fn source_row<K: SourceKind>() -> &'static dyn AnyKind {
    &Row::<K>(PhantomData)
}

struct Row<K>(PhantomData<fn() -> K>);

impl<K: SourceKind> AnyKind for Row<K> {
    fn name(&self) -> &str {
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

    fn lower(&self, def: &Erased, at: Place, cx: &mut Context) -> Option<Erased> {
        K::check(def.downcast_ref()?, at, cx);
        None
    }

    fn link_and_check(&self, cx: &mut Context) -> Option<PackedSection> {
        K::check_all(cx);
        None
    }

    fn refine_schema(&self, named: &mut Map<String, Json>) {
        K::refine_schema(named);
    }

    fn play(&self, bundle: &Bundle, cx: &mut Context) {
        K::play(bundle, cx);
    }
}
