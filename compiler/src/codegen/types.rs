//! The Rust type for each type of a table.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::{RUNTIME, TABLES};
use crate::pipeline::Registry;
use crate::rust_names::{self, Case, module_name};
use crate::tables::{Field, Group, Layout, Slot, Tuple, Type, TypeId, Variant, VariantData};

/// The longest tuple for which Rust implements `Debug`.
const MAX_TUPLE: usize = 12;
/// Lists, maps and tuples have no names, so they are written out wherever they are used. This bounds that text.
const MAX_UNNAMED_PARTS: usize = 64;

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
                Type::Tuple(_) if !types.is_rust_tuple(id) => Some(path.as_str()),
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
            Type::Tuple(tuple) => {
                return tuple_slots(tuple).map(|slot| (slot.type_id, format!("{prefix} item"))).collect();
            }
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
        optional(self.spell(field.slot.type_id, within), field.is_optional())
    }

    pub fn slot(&self, slot: &Slot, within: Option<TypeId>) -> String {
        let is_any = matches!(self.layout[slot.type_id], Type::Any);
        optional(self.spell(slot.type_id, within), slot.nullable && !is_any)
    }

    pub fn spell(&self, id: TypeId, within: Option<TypeId>) -> String {
        match &self.layout[id] {
            Type::List(_) | Type::Map(_) if self.is_endless(id) => format!("{TABLES}::Any<'a>"),
            Type::Any => format!("{TABLES}::Any<'a>"),
            Type::Bool => "bool".into(),
            Type::Integer => "i64".into(),
            Type::Number => "f64".into(),
            Type::Text => "&'a str".into(),
            Type::Translatable => format!("{TABLES}::Text<'a>"),
            Type::Curve { .. } => format!("{TABLES}::Curve<'a>"),
            Type::Gradient => format!("{TABLES}::Gradient<'a>"),
            Type::List(item) => format!("{TABLES}::List<'a, {}>", self.slot(item, None)),
            Type::Map(value) => format!("{TABLES}::Map<'a, {}>", self.slot(value, None)),
            Type::Reference(kind) => match self.built_in_type(kind) {
                Some(built_in) => format!("{RUNTIME}::Handle<::{built_in}>"),
                None => format!("super::{}::Row<'a>", module_name(kind)),
            },
            Type::Tuple(tuple) if self.is_rust_tuple(id) => {
                let items: Vec<_> = tuple.items.iter().map(|item| self.field(item, within)).collect();
                format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
            }
            Type::Choice(_) => self.names[&id].clone(),
            Type::Group(_) | Type::Tuple(_) => format!("{}<'a>", self.names[&id]),
            Type::Union(_) => {
                let name = format!("{}{}", self.names[&id], if self.borrows(id) { "<'a>" } else { "" });
                if within.is_some_and(|within| self.held_by_value(id).contains(&within)) {
                    return format!("{TABLES}::Nested<'a, {name}>");
                }
                name
            }
        }
    }

    /// Any other tuple becomes a struct: one with further items, a long one, or one that contains itself.
    pub fn is_rust_tuple(&self, id: TypeId) -> bool {
        if !matches!(&self.layout[id], Type::Tuple(tuple) if tuple.rest.is_none() && tuple.items.len() <= MAX_TUPLE) {
            return false;
        }
        let mut waiting = vec![id];
        for _ in 0..MAX_UNNAMED_PARTS {
            match waiting.pop().map(|id| &self.layout[id]) {
                Some(Type::List(slot) | Type::Map(slot)) => waiting.push(slot.type_id),
                Some(Type::Tuple(tuple)) => waiting.extend(tuple_slots(tuple).map(|slot| slot.type_id)),
                Some(_) => {}
                None => return true,
            }
        }
        false
    }

    /// Whether a list or map holds only lists and maps, all the way down.
    fn is_endless(&self, mut id: TypeId) -> bool {
        for _ in 0..MAX_UNNAMED_PARTS {
            let (Type::List(slot) | Type::Map(slot)) = &self.layout[id] else { return false };
            id = slot.type_id;
        }
        true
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
        let mut held = HashSet::default();
        let mut waiting = self.members(id);
        while let Some(id) = waiting.pop() {
            if held.insert(id) {
                waiting.extend(self.members(id));
            }
        }
        held
    }

    fn members(&self, id: TypeId) -> Vec<TypeId> {
        let mut members = Vec::new();
        match &self.layout[id] {
            Type::Tuple(tuple) if self.is_rust_tuple(id) => members.extend(tuple_slots(tuple).map(|slot| slot.type_id)),
            Type::Union(union) => {
                for variant in &union.variants {
                    let Some(slot) = variant.slot() else { continue };
                    match self.spread_group(variant) {
                        Some(group) => {
                            let fields = group.fields.iter().filter(|(name, _)| !self.is_tag(slot.type_id, name));
                            members.extend(fields.map(|(_, field)| field.slot.type_id));
                        }
                        None => members.push(slot.type_id),
                    }
                }
            }
            _ => {}
        }
        members
    }
}

fn tuple_slots(tuple: &Tuple) -> impl Iterator<Item = &Slot> {
    tuple.items.iter().map(|item| &item.slot).chain(&tuple.rest)
}

fn optional(of: String, is_optional: bool) -> String {
    if is_optional { format!("::core::option::Option<{of}>") } else { of }
}
