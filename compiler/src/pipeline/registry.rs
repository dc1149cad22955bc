//! The kinds of one game: those that the driver lists, and those that the game's schemas declare.

use std::any::{Any, TypeId};
use std::sync::Arc;

use foldhash::HashMap;
use fwc_runtime::format::PackedSection;
use fwc_schemas::ContentSchema;
use serde_json::{Value as Json, json};

use super::{AnyKind, Context, KindId};
use crate::diagnostics::{self, Code, Findings};
use crate::shape::Shapes;
use crate::source::settings::SettingsRules;
use crate::tree::Node;

/// The group that holds a definition's extra fields, apart from any that fwc may add later.
pub const CUSTOM_FIELD: &str = "custom";
/// Goes before the name of a built-in kind in a game that has a table of that name.
const YIELDING_PREFIX: &str = "fwc_";

/// A group of kinds and the diagnostics that they give.
pub struct Area {
    /// In the order that they are lowered.
    pub kinds: &'static [&'static dyn AnyKind],
    pub codes: &'static [&'static [Code]],
}

/// All that the engine is told about content.
pub struct KindList {
    /// In the order that they are lowered: a kind may read the lowered form of any before it.
    pub areas: &'static [Area],
    /// The name of the kind that `Const` refers to. Its number is in the field `value`.
    pub constants: &'static str,
    /// Reads the schemas in a game's folders. After an error, or with none, it gives `None`.
    pub declare: fn(built_in: &Registry, schemas: &[Node], &mut Findings) -> Option<OwnKinds>,
    /// Each makes a section that spans kinds, if the content has anything for it.
    pub shared_sections: &'static [fn(&mut Context) -> Option<PackedSection>],
}

/// What a game's schemas declare.
#[derive(Default)]
pub struct OwnKinds {
    /// Each with the schema of one row.
    pub tables: Vec<(Box<dyn AnyKind + Send>, Json)>,
    /// Each a built-in kind's name in this game, and the schema of its extra fields.
    pub extra_fields: Vec<(String, Json)>,
    /// What the `$ref`s in those schemas name.
    pub named: serde_json::Map<String, Json>,
    pub declared: Option<Box<dyn Declared>>,
}

/// The declarations themselves, which the engine keeps for the area that read them.
pub trait Declared: Any + Send + Sync {
    /// About how much memory it takes to bake what is declared for one definition of `kind`.
    fn baked_bytes(&self, kind: &str, definition: &Node) -> usize;
}

pub struct Registry {
    pub shapes: Shapes,
    pub list: &'static KindList,
    /// Every code that a diagnostic can have.
    pub codes: Vec<&'static Code>,
    built_in: Vec<&'static dyn AnyKind>,
    own: OwnKinds,
    schema: ContentSchema,
    by_def: HashMap<TypeId, KindId>,
}

impl Registry {
    pub fn new(list: &'static KindList, own: OwnKinds) -> Arc<Self> {
        let built_in: Vec<_> = list.areas.iter().flat_map(|area| area.kinds).copied().collect();
        let mut schema = ContentSchema::new(built_in.iter().filter_map(|kind| Some(kind.authored_type()?.1)));
        let is_table = |name: &str| own.tables.iter().any(|(table, _)| table.name() == name);
        for kind in built_in.iter().filter(|kind| is_table(kind.name())) {
            schema.rename_kind(kind.name(), &Self::name_beside_tables(kind.name(), is_table));
        }
        for (kind, fields) in &own.extra_fields {
            let definition = &mut schema.kinds[kind];
            definition["properties"][CUSTOM_FIELD] = fields.clone();
            if fields["required"] != json!([]) {
                let required = definition["required"].as_array().into_iter().flatten().cloned();
                definition["required"] = required.chain([CUSTOM_FIELD.into()]).collect();
            }
        }
        schema.named.extend(own.named.clone());
        schema.kinds.extend(own.tables.iter().map(|(table, row)| (table.name().to_owned(), row.clone())));

        let nouns = built_in.iter().map(|kind| kind.noun()).chain(own.tables.iter().map(|(table, _)| table.noun()));
        let constants = built_in.iter().position(|kind| kind.name() == list.constants).expect("the list has constants");
        let shapes = Shapes::read(&schema, nouns.map(Into::into).collect(), built_in.len(), constants);
        let by_def = built_in.iter().enumerate().filter_map(|(id, kind)| Some((kind.authored_type()?.0, id))).collect();
        let area_codes = list.areas.iter().flat_map(|area| area.codes).copied().flatten();
        let codes = diagnostics::codes::CODES.iter().chain(area_codes).collect();
        Arc::new(Self { shapes, list, codes, built_in, own, schema, by_def })
    }

    /// What content calls a built-in kind. A game's own table keeps its name, and the built-in kind yields.
    pub fn name_beside_tables(built_in: &str, is_table: impl Fn(&str) -> bool) -> String {
        let mut name = built_in.to_owned();
        while is_table(&name) {
            name.insert_str(0, YIELDING_PREFIX);
        }
        name
    }

    pub fn kind(&self, id: KindId) -> &dyn AnyKind {
        match self.built_in.get(id) {
            Some(kind) => *kind,
            None => &*self.own.tables[id - self.built_in.len()].0,
        }
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = &dyn AnyKind> + Clone {
        (0..self.shapes.kinds.len()).map(|id| self.kind(id))
    }

    /// A kind as this game's content spells it.
    pub fn name(&self, id: KindId) -> &str {
        &self.shapes.kinds[id].name
    }

    pub fn named(&self, name: &str) -> Option<KindId> {
        self.shapes.kind_named(name)
    }

    /// The kind whose authored type is `D`.
    pub fn of<D: 'static>(&self) -> KindId {
        self.by_def[&TypeId::of::<D>()]
    }

    /// What `KindList::declare` gave.
    pub fn declared(&self) -> Option<&dyn Declared> {
        self.own.declared.as_deref()
    }

    pub(super) fn has_extra_fields(&self, id: KindId) -> bool {
        self.own.extra_fields.iter().any(|(kind, _)| kind == self.name(id))
    }

    pub fn settings_rules(&self) -> SettingsRules<'_> {
        SettingsRules { shapes: &self.shapes, codes: &self.codes }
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
        f.debug_list().entries(self.shapes.kinds.iter().map(|kind| &kind.name)).finish()
    }
}
