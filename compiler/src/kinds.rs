//! The list of content kinds, and what can be asked of it.

use std::any::TypeId;
use std::sync::LazyLock;

use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_schemas::ContentSchema;
use serde_json::Value as Json;

use crate::diagnostics::{self, Code};
use crate::pipeline::AnyKind;
use crate::shape::{ShapeId, Shapes};
use crate::{assets, combat, effects, expectations, loot, missions, progression};

/// A group of kinds and the diagnostics that they give.
pub struct Area {
    /// In the order that they are lowered.
    pub kinds: &'static [&'static dyn AnyKind],
    pub codes: &'static [&'static [Code]],
}

/// In the order that they are lowered: a kind may read the lowered form of any before it.
const AREAS: &[Area] =
    &[assets::AREA, effects::AREA, combat::AREA, loot::AREA, progression::AREA, missions::AREA, expectations::AREA];

/// A kind's position in `Registry::kinds`.
pub type KindId = usize;

/// Every kind, and the shapes that sources are checked against.
pub struct Registry {
    pub kinds: Vec<&'static dyn AnyKind>,
    pub shapes: Shapes,
    /// For each kind, a definition with the fields that all kinds share.
    pub definition_shapes: Vec<ShapeId>,
    pub settings_shape: ShapeId,
    by_def: HashMap<TypeId, KindId>,
}

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let kinds: Vec<_> = all_kinds().collect();
    let schema = content_schema();
    let mut shapes = Shapes::default();
    let mut reader = shapes.reader(&schema);
    let definition_shapes = kinds.iter().map(|kind| reader.definition(kind.name())).collect();
    let settings_shape = reader.shape(&schema.settings);
    let by_def = kinds.iter().enumerate().map(|(id, kind)| (kind.def_type(), id)).collect();
    Registry { kinds, shapes, definition_shapes, settings_shape, by_def }
});

impl Registry {
    pub fn named(&self, name: &str) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.name() == name)
    }

    /// The kind whose authored type is `D`.
    pub fn of<D: 'static>(&self) -> KindId {
        self.by_def[&TypeId::of::<D>()]
    }
}

fn all_kinds() -> impl Iterator<Item = &'static dyn AnyKind> {
    AREAS.iter().flat_map(|area| area.kinds).copied()
}

fn content_schema() -> ContentSchema {
    ContentSchema::new(all_kinds().map(AnyKind::schema))
}

/// The JSON Schema of a content file, as JSON text.
pub fn schema() -> String {
    let mut schema = content_schema();
    for kind in all_kinds() {
        kind.refine_schema(&mut schema.named);
    }
    format!("{:#}\n", schema.for_files())
}

/// Every code that a diagnostic can have.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    diagnostics::codes::CODES.iter().chain(AREAS.iter().flat_map(|area| area.codes).copied().flatten())
}

/// Each kind that a bundle holds, by name, with its ids in order.
pub fn contents(bundle: &Bundle) -> Vec<(String, Vec<String>)> {
    let mut contents: Vec<_> = all_kinds().map(|kind| (kind.name().to_owned(), kind.ids(bundle))).collect();
    contents.retain(|(_, ids)| !ids.is_empty());
    contents.sort();
    contents
}

/// One definition as the bundle holds it, after inheritance and defaults, as JSON text.
/// `None` when the bundle has no such kind or id.
pub fn describe(bundle: &Bundle, kind: &str, id: &str) -> Option<String> {
    let kind = all_kinds().find(|known| known.name() == kind)?;
    kind.describe(bundle, id).as_ref().map(Json::to_string)
}
