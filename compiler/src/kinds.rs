//! The list of content kinds, and what can be asked of it.

use std::any::TypeId;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_runtime::tables::Table;
use fwc_schemas::ContentSchema;
use serde_json::json;

use crate::diagnostics::{self, Code};
use crate::pipeline::AnyKind;
use crate::shape::{ShapeId, Shapes};
use crate::tables::{self, CUSTOM_FIELD, Declaration, Subject, TableKind};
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

/// A kind's position in a `Registry`. Built-in kinds come first, and have the same in every one.
pub type KindId = usize;

/// The kinds of one game, and the shapes that its sources are checked against.
pub struct Registry {
    pub shapes: Shapes,
    /// For each kind, a definition with the fields that all kinds share.
    pub definition_shapes: Vec<ShapeId>,
    pub settings_shape: ShapeId,
    /// Sorted by the names of their tables, as the bundle has them.
    pub declarations: Vec<Arc<Declaration>>,
    built_in: Vec<&'static dyn AnyKind>,
    tables: Vec<TableKind>,
    schema: ContentSchema,
    by_def: HashMap<TypeId, KindId>,
}

/// The registry of a game that declares nothing of its own.
pub static BUILT_IN: LazyLock<Arc<Registry>> = LazyLock::new(|| Arc::new(Registry::new(Vec::new())));

impl Registry {
    /// Each declaration has its own name, and refers only to kinds that exist.
    pub fn new(mut declarations: Vec<Arc<Declaration>>) -> Self {
        declarations.sort_by_key(|declaration| declaration.table_name());
        let built_in: Vec<_> = AREAS.iter().flat_map(|area| area.kinds).copied().collect();
        let mut schema = ContentSchema::new(built_in.iter().filter_map(|kind| Some(kind.authored_type()?.1)));
        let mut tables = Vec::new();
        for declaration in &declarations {
            let name = declaration.name.text.as_str();
            if declaration.subject == Subject::Table {
                schema.kinds.insert(name.into(), declaration.schema.clone());
                tables.push(TableKind::new(name));
                continue;
            }
            let definition = &mut schema.kinds[name];
            definition["properties"][CUSTOM_FIELD] = declaration.schema.clone();
            if declaration.schema["required"] != json!([]) {
                let required = definition["required"].as_array().into_iter().flatten().cloned();
                definition["required"] = required.chain([CUSTOM_FIELD.into()]).collect();
            }
        }

        let mut shapes = Shapes::default();
        let mut reader = shapes.reader(&schema);
        let definition_shapes = schema.kinds.keys().map(|kind| reader.definition(kind)).collect();
        let settings_shape = reader.shape(&schema.settings);
        let by_def = built_in.iter().enumerate().filter_map(|(id, kind)| Some((kind.authored_type()?.0, id))).collect();
        Self { shapes, definition_shapes, settings_shape, declarations, built_in, tables, schema, by_def }
    }

    pub fn kind(&self, id: KindId) -> &dyn AnyKind {
        self.built_in.get(id).copied().unwrap_or_else(|| &self.tables[id - self.built_in.len()])
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &dyn AnyKind> + Clone {
        (0..self.definition_shapes.len()).map(|id| self.kind(id))
    }

    pub fn named(&self, name: &str) -> Option<KindId> {
        self.kinds().position(|kind| kind.name() == name)
    }

    /// The kind whose authored type is `D`.
    pub fn of<D: 'static>(&self) -> KindId {
        self.by_def[&TypeId::of::<D>()]
    }

    pub fn declaration(&self, name: &str, subject: Subject) -> Option<&Declaration> {
        self.declarations
            .iter()
            .map(|declaration| &**declaration)
            .find(|declaration| declaration.name.text == name && declaration.subject == subject)
    }

    /// The JSON Schema of a content file, as JSON text.
    pub fn file_schema(&self) -> String {
        let mut schema = self.schema.clone();
        for kind in self.kinds() {
            kind.refine_schema(&mut schema.named);
        }
        format!("{:#}\n", schema.for_files())
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.kinds().map(AnyKind::name)).finish()
    }
}

/// The JSON Schema of a content file, as JSON text. [`Build::schema`](crate::Build::schema) adds a
/// game's own tables.
pub fn schema() -> String {
    BUILT_IN.file_schema()
}

/// Every code that a diagnostic can have.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    let areas = AREAS.iter().flat_map(|area| area.codes).copied().flatten();
    diagnostics::codes::CODES.iter().chain(areas).chain(tables::CODES)
}

/// Each kind and table that a bundle holds, by name, with its ids in order.
pub fn contents(bundle: &Bundle) -> Vec<(String, Vec<String>)> {
    let built_in = BUILT_IN.kinds().map(|kind| {
        let ids = (0..).map_while(|index| kind.id_at(bundle, index));
        (kind.name().to_owned(), ids.map(Into::into).collect())
    });
    let mut contents: Vec<(_, Vec<_>)> =
        built_in.chain(tables::row_ids(bundle)).filter(|(_, ids)| !ids.is_empty()).collect();
    contents.sort();
    contents
}

/// The former ids of one kind or table in a bundle, each with the id that it now leads to.
pub fn former_ids(bundle: &Bundle, kind: &str) -> Vec<(String, String)> {
    let owned = |(former, current): (&str, &str)| (former.into(), current.into());
    match (BUILT_IN.named(kind), bundle.find::<Table>(kind).and_then(|table| bundle.get(table))) {
        (Some(built_in), _) => BUILT_IN.kind(built_in).former_ids(bundle).into_iter().map(owned).collect(),
        (None, table) => table.iter().flat_map(Table::former_ids).map(owned).collect(),
    }
}

/// One definition as the bundle holds it, after inheritance and defaults, as JSON text. `id` may be
/// a former id. `None` when the bundle has no such kind or id.
pub fn describe(bundle: &Bundle, kind: &str, id: &str) -> Option<String> {
    let Some(built_in) = BUILT_IN.named(kind) else { return Some(tables::describe_row(bundle, kind, id)?.to_string()) };
    let mut description = BUILT_IN.kind(built_in).describe(bundle, id)?;
    if let Some(custom) = tables::describe_row(bundle, &format!("{kind}.{CUSTOM_FIELD}"), id) {
        description[CUSTOM_FIELD] = custom;
    }
    Some(description.to_string())
}
