//! Kinds that the compiler reads and the bundle does not hold.

use std::any::TypeId;
use std::marker::PhantomData;

use fwc_runtime::Bundle;
use fwc_runtime::format::PackedSection;
use fwc_schemas::{Definition, KindSchema};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::Context;
use super::kind::{AnyKind, Erased};
use crate::tree::{Node, Place};

/// A kind that is used up by the build. Other kinds read it through `Context::def`.
pub trait SourceKind: 'static {
    /// The authored type.
    type Def: Definition;

    /// Checks one definition, as `Kind::lower` does.
    fn check(def: &Self::Def, at: Place, cx: &mut Context);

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
    fn ships(&self) -> bool {
        false
    }

    fn name(&self) -> &str {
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
        K::check(def.downcast_ref()?, at, cx);
        None
    }

    fn link(&self, _: &mut Context) -> Option<PackedSection> {
        None
    }

    fn check(&self, _: &mut Context) {}

    fn play(&self, bundle: &Bundle, cx: &mut Context) {
        K::play(bundle, cx);
    }

    fn ids(&self, _: &Bundle) -> Vec<String> {
        Vec::new()
    }

    fn describe(&self, _: &Bundle, _: &str) -> Option<Json> {
        None
    }
}
