//! Listing every text that players see.

use foldhash::HashMap;
use fwc_runtime::locales::format::NAME_ORDER_FIELD;
use fwc_schemas::loot::GearCatalogDef;
use indexmap::IndexMap;

use super::name_order;
use crate::pipeline::{Context, KindId};
use crate::tables::{self, Declarations};

#[derive(Debug, Default)]
pub struct Texts {
    /// By key: by kind, then by id, then in the order of the fields.
    pub all: IndexMap<String, Text, foldhash::fast::FixedState>,
    /// Each built-in kind whose name a game's own table has taken, and the name that it has in keys.
    pub kind_names: Vec<[String; 2]>,
    /// For each former id, `kind/former` and `kind/current`.
    renames: HashMap<String, String>,
}

#[derive(Debug)]
pub struct Text {
    pub source: String,
    /// What its field is for.
    pub about: String,
    pub is_name_order: bool,
}

impl Texts {
    /// `None` when some definition has a mistake, which another step reports.
    pub fn gather(cx: &mut Context) -> Option<Self> {
        let registry = cx.registry();
        let mut kinds: Vec<_> = (0..registry.kinds().len()).collect();
        kinds.sort_by_key(|kind| registry.name(*kind));
        let mut texts = Self::default();
        for kind in kinds {
            texts.add_kind(kind, cx)?;
        }
        Some(texts)
    }

    fn add_kind(&mut self, kind: KindId, cx: &mut Context) -> Option<()> {
        let registry = cx.registry();
        let shape = registry.shapes.kinds[kind].definition;
        let has_own_texts = registry.shapes.has_texts(shape);
        let mut declarations = registry.declarations().iter();
        let declaration = declarations.find(|it| it.name.text == registry.name(kind) && it.layout.has_texts());
        if !has_own_texts && declaration.is_none() {
            return Some(());
        }

        let name = registry.name(kind);
        if name != registry.kind(kind).name() {
            self.kind_names.push([registry.kind(kind).name().into(), name.into()]);
        }
        let (catalog, places) = cx.whole_kind(kind);
        for (slot, place) in catalog.slots.iter().zip(places) {
            let (id, place) = (slot.id.as_str(), place?);
            if kind == registry.of::<GearCatalogDef>() {
                let order = Text { source: name_order::source(), about: name_order::ABOUT.into(), is_name_order: true };
                self.all.insert(format!("{name}/{id}.{NAME_ORDER_FIELD}"), order);
            }
            if has_own_texts {
                registry.shapes.visit_texts(place.node()?, shape, id, &mut |path, source, field| {
                    self.add(format!("{name}/{id}.{}", path.join(".")), source, &field.description);
                });
            }
            if let Some(declaration) = declaration {
                tables::visit_texts(declaration, id, place, &mut |key, source, about| {
                    self.add(key.into(), source, about)
                })?;
            }
        }
        for (former, position) in &catalog.former_ids {
            let current = &catalog.slots[*position as usize].id;
            self.renames.insert(format!("{name}/{former}"), format!("{name}/{current}"));
        }
        Some(())
    }

    fn add(&mut self, key: String, source: &str, about: &str) {
        // gettext gives these two characters a meaning of its own.
        if !source.trim().is_empty() && !source.contains(['\0', '\u{4}']) {
            self.all.entry(key).or_insert_with(|| Text {
                source: source.into(),
                about: about.into(),
                is_name_order: false,
            });
        }
    }

    /// The position of the text that a PO file's `msgctxt` names, which may use a definition's former id.
    pub fn position(&self, context: &str) -> Option<usize> {
        self.all.get_index_of(context).or_else(|| {
            // An id may hold dots too.
            context.match_indices('.').find_map(|(dot, _)| {
                let (definition, path) = context.split_at(dot);
                self.all.get_index_of(&format!("{}{path}", self.renames.get(definition)?))
            })
        })
    }
}
