//! The Rust type for each type of a table.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::{RUNTIME, TABLES};
use crate::pipeline::Registry;
use crate::rust_names::{self, Case, module_name};
use crate::tables::{Field, Group, Layout, Slot, Tuple, Type, TypeId, Variant, VariantData};

/// The longest tuple for which Rust implements `Debug`.
const MAX_TUPLE: usize = 12;
/// Lists, maps and tuples have no names, so one that contains itself must be cut off.
const MAX_UNNAMED_DEPTH: usize = 32;

pub struct RustTypes<'a> {
    layout: &'a Layout,
    registry: &'a Registry,
    /// The structs and enums to declare, in the order that the schema first uses them.
    names: IndexMap<TypeId, String>,
    /// Each union or group that has a tag, with the tag. The variant already says what it holds.
    tags: HashSet<(TypeId, &'a str)>,
}

impl<'a> RustTypes<'a> {
    /// A type is named after its key in `$defs`, or else after the fields that lead to it.
    pub fn new(layout: &'a Layout, registry: &'a Registry, table: &str, row: &str) -> Self {
        let mut types = Self { layout, registry, names: IndexMap::new(), tags: HashSet::default() };
        let mut taken = vec![table.to_owned(), row.to_owned()];
        let mut seen = HashSet::default();
        let mut waiting = vec![(Layout::ROW, String::new())];
        while let Some((id, path)) = waiting.pop() {
            if !seen.insert(id) {
                continue;
            }
            let own_name = match &layout[id] {
                Type::Group(_) if id == Layout::ROW => None,
                Type::Union(_) if id == Layout::ROW => Some("Variant"),
                Type::Choice(choice) => Some(choice.name.as_deref().unwrap_or(&path)),
                Type::Group(group) => Some(group.name.as_deref().unwrap_or(&path)),
                Type::Union(union) => Some(union.name.as_deref().unwrap_or(&path)),
                _ => None,
            };
            let name = own_name.map(|text| rust_names::name(text, Case::Type, &taken));
            let prefix = if id == Layout::ROW { "" } else { name.as_deref().unwrap_or(&path) };
            waiting.extend(types.inner_types(id, prefix).into_iter().rev());
            if let Some(name) = name {
                taken.push(name.clone());
                types.names.insert(id, name);
            }
        }
        types
    }

    /// The types that `id` mentions, each with the words that it would be named after.
    fn inner_types(&mut self, id: TypeId, prefix: &str) -> Vec<(TypeId, String)> {
        let mut inner = Vec::new();
        let mut add_group = |group: &Group, prefix: &str, tag: Option<&str>| {
            for (name, field) in group.fields.iter().filter(|(name, _)| Some(name.as_str()) != tag) {
                inner.push((field.slot.type_id, format!("{prefix} {name}")));
            }
            inner.extend(group.rest.iter().map(|rest| (rest.type_id, format!("{prefix} other"))));
        };
        let layout = self.layout;
        match &layout[id] {
            Type::List(slot) | Type::Map(slot) => return vec![(slot.type_id, prefix.into())],
            Type::Tuple(tuple) => return tuple_slots(tuple).map(|slot| (slot.type_id, prefix.into())).collect(),
            Type::Group(group) => {
                let tag = group.fields.keys().find(|name| self.is_tag(id, name));
                add_group(group, prefix, tag.map(String::as_str));
            }
            Type::Union(union) => {
                let mut whole = Vec::new();
                for variant in &union.variants {
                    let Some(slot) = variant.slot() else { continue };
                    let tag = if let VariantData::Tagged(_) = variant.data { union.tag.as_deref() } else { None };
                    self.tags.extend(tag.into_iter().flat_map(|tag| [(id, tag), (slot.type_id, tag)]));
                    let path = format!("{prefix} {}", variant.name);
                    match self.spread_group(variant) {
                        // The fields that a row's variants share are the row's own.
                        Some(group) => add_group(group, if id == Layout::ROW { "" } else { &path }, tag),
                        None => whole.push((slot.type_id, path)),
                    }
                }
                inner.extend(whole);
            }
            _ => {}
        }
        inner
    }

    pub fn declared(&self) -> impl Iterator<Item = (TypeId, &str)> {
        self.names.iter().map(|(id, name)| (*id, name.as_str()))
    }

    pub fn is_tag(&self, owner: TypeId, field: &str) -> bool {
        self.tags.contains(&(owner, field))
    }

    /// The group whose fields become the variant's own, as in `Heal { amount }`.
    pub fn spread_group(&self, variant: &Variant) -> Option<&'a Group> {
        let slot = variant.slot()?;
        let group = self.layout.group(slot.type_id)?;
        let is_newtype = matches!(variant.data, VariantData::External(_)) && group.name.is_some();
        if slot.nullable || is_newtype || group.rest.is_some() { None } else { Some(group) }
    }

    /// `within` is the enum that holds the value, if one does.
    pub fn field(&self, field: &Field, within: Option<TypeId>) -> String {
        optional(self.spell(field.slot.type_id, within, 0), field.is_optional())
    }

    pub fn slot(&self, slot: &Slot, within: Option<TypeId>) -> String {
        self.spell_slot(slot, within, 0)
    }

    pub fn of(&self, id: TypeId) -> String {
        self.spell(id, None, 0)
    }

    fn spell_slot(&self, slot: &Slot, within: Option<TypeId>, depth: usize) -> String {
        let is_any = matches!(self.layout[slot.type_id], Type::Any);
        optional(self.spell(slot.type_id, within, depth), slot.nullable && !is_any)
    }

    fn spell(&self, id: TypeId, within: Option<TypeId>, depth: usize) -> String {
        let inside = |slot: &Slot| self.spell_slot(slot, None, depth + 1);
        match &self.layout[id] {
            Type::List(_) | Type::Map(_) | Type::Tuple(_) if depth == MAX_UNNAMED_DEPTH || self.holds_itself(id) => {
                format!("{TABLES}::Any<'a>")
            }
            Type::Any => format!("{TABLES}::Any<'a>"),
            Type::Bool => "bool".into(),
            Type::Integer => "i64".into(),
            Type::Number => "f64".into(),
            Type::Text => "&'a str".into(),
            Type::Translatable => format!("{TABLES}::Text<'a>"),
            Type::Curve { .. } => format!("{TABLES}::Curve<'a>"),
            Type::Gradient => format!("{TABLES}::Gradient<'a>"),
            Type::List(item) => format!("{TABLES}::List<'a, {}>", inside(item)),
            Type::Map(value) => format!("{TABLES}::Map<'a, {}>", inside(value)),
            Type::Reference(kind) => match self.built_in_type(kind) {
                Some(built_in) => format!("{RUNTIME}::Handle<::{built_in}>"),
                None => format!("super::{}::Row<'a>", module_name(kind)),
            },
            Type::Tuple(tuple) if fits_rust_tuple(tuple) => {
                let item =
                    |item: &Field| optional(self.spell(item.slot.type_id, within, depth + 1), item.is_optional());
                let items: Vec<_> = tuple.items.iter().map(item).collect();
                format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
            }
            Type::Tuple(tuple) => {
                let items: Vec<_> = tuple_slots(tuple).map(inside).collect();
                match items.iter().all(|item| *item == items[0]) {
                    true => format!("{TABLES}::List<'a, {}>", items[0]),
                    false => format!("{TABLES}::List<'a, {TABLES}::Any<'a>>"),
                }
            }
            Type::Choice(_) => self.names[&id].clone(),
            Type::Group(_) => format!("{}<'a>", self.names[&id]),
            Type::Union(_) => {
                let name = format!("{}{}", self.names[&id], if self.borrows(id) { "<'a>" } else { "" });
                match within.is_some_and(|within| self.held_by_value(id).contains(&within)) {
                    true => format!("{TABLES}::Nested<'a, {name}>"),
                    false => name,
                }
            }
        }
    }

    pub fn is_rust_tuple(&self, id: TypeId) -> bool {
        matches!(&self.layout[id], Type::Tuple(tuple) if fits_rust_tuple(tuple)) && !self.holds_itself(id)
    }

    fn built_in_type(&self, kind: &str) -> Option<&str> {
        self.registry.kind(self.registry.named(kind)?).rust_type()
    }

    /// Whether a union's enum has a lifetime.
    pub fn borrows(&self, id: TypeId) -> bool {
        self.held_by_value(id).into_iter().any(|held| match &self.layout[held] {
            Type::Bool | Type::Integer | Type::Number | Type::Choice(_) => false,
            Type::Reference(kind) => self.built_in_type(kind).is_none(),
            Type::Tuple(_) => !self.is_rust_tuple(held),
            Type::Union(_) => self.held_by_value(held).contains(&held),
            _ => true,
        })
    }

    /// Every type that lies inside an enum or a tuple itself, and not behind a view.
    fn held_by_value(&self, id: TypeId) -> HashSet<TypeId> {
        self.reached_from(id, |of| match of {
            Type::Tuple(tuple) if fits_rust_tuple(tuple) => tuple_slots(tuple).map(|slot| slot.type_id).collect(),
            Type::Union(union) => {
                let mut held = Vec::new();
                for variant in &union.variants {
                    let Some(slot) = variant.slot() else { continue };
                    match self.spread_group(variant) {
                        Some(group) => {
                            let fields = group.fields.iter().filter(|(name, _)| !self.is_tag(slot.type_id, name));
                            held.extend(fields.map(|(_, field)| field.slot.type_id));
                        }
                        None => held.push(slot.type_id),
                    }
                }
                held
            }
            _ => Vec::new(),
        })
    }

    /// Whether a list, map or tuple contains itself with no named type between.
    fn holds_itself(&self, id: TypeId) -> bool {
        let reached = self.reached_from(id, |of| match of {
            Type::List(slot) | Type::Map(slot) => vec![slot.type_id],
            Type::Tuple(tuple) => tuple_slots(tuple).map(|slot| slot.type_id).collect(),
            _ => Vec::new(),
        });
        reached.contains(&id)
    }

    fn reached_from(&self, start: TypeId, next: impl Fn(&Type) -> Vec<TypeId>) -> HashSet<TypeId> {
        let mut reached = HashSet::default();
        let mut waiting = next(&self.layout[start]);
        while let Some(id) = waiting.pop() {
            if reached.insert(id) {
                waiting.extend(next(&self.layout[id]));
            }
        }
        reached
    }
}

fn fits_rust_tuple(tuple: &Tuple) -> bool {
    tuple.rest.is_none() && tuple.items.len() <= MAX_TUPLE
}

fn tuple_slots(tuple: &Tuple) -> impl Iterator<Item = &Slot> {
    tuple.items.iter().map(|item| &item.slot).chain(&tuple.rest)
}

fn optional(of: String, is_optional: bool) -> String {
    if is_optional { format!("::core::option::Option<{of}>") } else { of }
}
