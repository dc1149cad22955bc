//! The layout as a plain JSON Schema of what authors write.
//!
//! Sources are checked against it as they are read, and editors get it through `fwc schema`. It has the form of the
//! built-in kinds' schemas, so rows get the same messages, inheritance and sheet columns. It never refuses what the
//! author's schema allows: where several groups can stand in one place, it has one group with all their fields, and
//! `complete` tells them apart after inheritance.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value as Json, json};

use super::layout::{Group, Layout, Slot, Tuple, Type, TypeId, VariantData};

/// Lists and maps nested deeper than this get a name, since they may contain themselves.
const MAX_INLINE_DEPTH: usize = 3;
/// Merging the groups of a union makes sets of types, and there could be very many sets.
const MAX_NAMED: usize = 20_000;

#[derive(Debug)]
pub struct Outline {
    pub row: Json,
    /// What the `$ref`s in `row` and in these name.
    pub named: Map<String, Json>,
}

/// `table` starts each name in `named`.
pub fn outline(layout: &Layout, table: &str, has_ids: bool) -> Outline {
    let mut writer = Writer { layout, table, named: IndexSet::new() };
    let mut row = writer.groups(&layout.row_groups(), !matches!(layout[Layout::ROW], Type::Union(_)));
    if let Some(required) = row["required"].as_array_mut() {
        required.retain(|name| !has_ids || name != "id");
    }
    let mut named = Map::new();
    while let Some(types) = writer.named.get_index(named.len()).cloned() {
        let name = format!("{table}.{}", named.len());
        named.insert(name, writer.types(&types, 0));
    }
    let any = writer.any();
    let list = json!({ "type": "array", "items": { "anyOf": [any, kept_null()] } });
    let map = json!({ "type": "object", "additionalProperties": { "anyOf": [any, kept_null()] } });
    named.insert(format!("{table}.any"), json!({ "anyOf": [list, map, { "x-dynamic": true }] }));
    Outline { row, named }
}

struct Writer<'a> {
    layout: &'a Layout,
    table: &'a str,
    named: IndexSet<Vec<TypeId>>,
}

/// What a set of types allows, by sort of value.
#[derive(Default)]
struct Sorts<'a> {
    unit_variants: IndexMap<&'a str, &'a str>,
    data_variants: IndexMap<String, Vec<&'a Slot>>,
    /// Tagged variants, which can also be written as `Heal(..)`.
    bracketed: IndexMap<String, Vec<&'a Group>>,
    groups: Vec<&'a Group>,
    maps: IndexSet<TypeId>,
    lists: IndexSet<TypeId>,
    texts: IndexSet<TypeId>,
    has_bool: bool,
    has_number: bool,
    has_any: bool,
}

/// Here `None` is a value, and does not remove an inherited one.
fn kept_null() -> Json {
    json!({ "type": "null", "x-kept": true })
}

impl<'a> Writer<'a> {
    fn any(&self) -> Json {
        json!({ "$ref": format!("#/$defs/{}.any", self.table) })
    }

    /// For a place that one of `slots` describes. `keeps_null` makes `None` a value here, and not a removal.
    fn slots(&mut self, slots: &[&Slot], keeps_null: bool, depth: usize) -> Json {
        let mut types: Vec<_> = slots.iter().map(|slot| slot.type_id).collect();
        types.sort();
        types.dedup();
        let is_inline = |id: &TypeId| match self.layout[*id] {
            Type::Group(_) | Type::Union(_) => false,
            Type::List(_) | Type::Map(_) | Type::Tuple(_) => depth < MAX_INLINE_DEPTH,
            _ => true,
        };
        let mut schema = if types.iter().all(is_inline) {
            self.types(&types, depth + 1)
        } else if self.named.len() < MAX_NAMED {
            json!({ "$ref": format!("#/$defs/{}.{}", self.table, self.named.insert_full(types).0) })
        } else {
            self.any()
        };

        let mut keywords = slots[0].keywords.clone();
        keywords.retain(|keyword, value| {
            keyword == "description" || slots.iter().all(|slot| slot.keywords.get(keyword) == Some(value))
        });
        if keeps_null && slots.iter().any(|slot| slot.nullable) {
            let shown = ["description", "default"].into_iter().filter_map(|key| keywords.shift_remove_entry(key));
            let mut outer: Map<_, _> = shown.collect();
            add_keywords(&mut schema, keywords);
            outer.insert("anyOf".into(), json!([schema, kept_null()]));
            return outer.into();
        }
        add_keywords(&mut schema, keywords);
        schema
    }

    fn types(&mut self, types: &[TypeId], depth: usize) -> Json {
        let [only] = types else { return self.mixed(types, depth) };
        let key = |second| {
            let number = json!({ "type": "number" });
            json!({ "type": "array", "prefixItems": [number, second], "minItems": 2, "maxItems": 2 })
        };
        match &self.layout[*only] {
            Type::Any => self.any(),
            Type::Bool => json!({ "type": "boolean" }),
            Type::Integer => json!({ "type": "integer" }),
            Type::Number => json!({ "type": "number" }),
            Type::Text | Type::Translatable => json!({ "type": "string" }),
            Type::Reference(kind) => json!({ "type": "string", "x-ref": kind }),
            Type::Choice(choice) => json!({ "type": "string", "enum": choice.options.keys().collect::<Vec<_>>() }),
            Type::Curve { .. } => json!({ "type": "array", "items": key(json!({ "type": "number" })), "minItems": 1 }),
            Type::Gradient => {
                json!({ "type": "array", "items": key(json!({ "type": "string", "format": "color" })), "minItems": 1 })
            }
            Type::List(item) => json!({ "type": "array", "items": self.slots(&[item], true, depth) }),
            Type::Tuple(tuple) => self.tuple(tuple, depth),
            Type::Map(value) => json!({ "type": "object", "additionalProperties": self.slots(&[value], true, depth) }),
            Type::Group(group) => self.groups(&[group], true),
            Type::Union(_) => self.mixed(types, depth),
        }
    }

    fn tuple(&mut self, tuple: &Tuple, depth: usize) -> Json {
        let items: Vec<_> = tuple.items.iter().map(|item| self.slots(&[&item.slot], true, depth)).collect();
        let needed = tuple.items.iter().rposition(|item| item.required && item.default.is_none());
        let mut schema =
            json!({ "type": "array", "prefixItems": items, "minItems": needed.map_or(0, |last| last + 1) });
        match &tuple.rest {
            Some(rest) => schema["items"] = self.slots(&[rest], true, depth),
            None => schema["maxItems"] = tuple.items.len().into(),
        }
        schema
    }

    /// One group with the fields of all of `groups`. Unless `is_exact`, none is required.
    fn groups(&mut self, groups: &[&Group], is_exact: bool) -> Json {
        let mut fields: IndexMap<&str, Vec<_>> = IndexMap::new();
        for (name, field) in groups.iter().flat_map(|group| &group.fields) {
            fields.entry(name).or_default().push(field);
        }
        let rests: Vec<_> = groups.iter().filter_map(|group| group.rest.as_ref()).collect();
        let mut properties = Map::new();
        let mut required = Vec::new();
        for (name, uses) in fields {
            let mut slots: Vec<_> = uses.iter().map(|field| &field.slot).collect();
            let lacking = groups.iter().filter(|group| !group.fields.contains_key(name));
            slots.extend(lacking.filter_map(|group| group.rest.as_ref()));
            // Without a default, removing a field is the same as setting it to null.
            let keeps_null = uses.iter().any(|field| field.default.is_some());
            properties.insert(name.into(), self.slots(&slots, keeps_null, 0));
            if is_exact && uses[0].is_needed() {
                required.push(name);
            }
        }
        let others = if rests.is_empty() { false.into() } else { self.slots(&rests, true, 0) };
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": others })
    }

    fn mixed(&mut self, types: &[TypeId], depth: usize) -> Json {
        let mut sorts = Sorts::default();
        for id in types {
            self.add_sorts(*id, &mut sorts);
        }
        let has_clash = sorts.bracketed.keys().any(|name| sorts.data_variants.contains_key(name))
            || sorts.unit_variants.keys().any(|name| sorts.data_variants.contains_key(*name));
        let has_objects = !sorts.groups.is_empty() || !sorts.data_variants.is_empty();
        if sorts.has_any || has_clash || sorts.maps.len() > 1 || !sorts.maps.is_empty() && has_objects {
            return self.any();
        }

        let mut choices = Vec::from_iter(self.variants(&sorts));
        if !sorts.groups.is_empty() {
            choices.push(self.groups(&sorts.groups, false));
        }
        let several_lists = json!({ "type": "array", "items": self.any() });
        for (types, several) in
            [(sorts.maps, self.any()), (sorts.lists, several_lists), (sorts.texts, json!({ "type": "string" }))]
        {
            match types.as_slice().len() {
                0 => {}
                1 => choices.push(self.types(&[types[0]], depth)),
                _ => choices.push(several),
            }
        }
        if sorts.has_number {
            choices.push(json!({ "type": "number" }));
        }
        if sorts.has_bool {
            choices.push(json!({ "type": "boolean" }));
        }
        if choices.len() == 1 { choices.remove(0) } else { json!({ "anyOf": choices }) }
    }

    fn variants(&mut self, sorts: &Sorts) -> Option<Json> {
        let with_data = |name: &str, data: Json| json!({ "type": "object", "properties": { name: data }, "required": [name], "additionalProperties": false });
        let mut variants = Vec::new();
        for (name, description) in &sorts.unit_variants {
            variants.push(json!({ "type": "string", "const": name, "description": description }));
        }
        for (name, slots) in &sorts.data_variants {
            variants.push(with_data(name, self.slots(slots, true, 0)));
        }
        for (name, groups) in &sorts.bracketed {
            if !sorts.unit_variants.contains_key(name.as_str()) {
                variants.push(with_data(name, self.groups(groups, false)));
            }
        }
        if variants.is_empty() { None } else { Some(json!({ "oneOf": variants })) }
    }

    fn add_sorts(&self, id: TypeId, sorts: &mut Sorts<'a>) {
        match &self.layout[id] {
            Type::Any => sorts.has_any = true,
            Type::Bool => sorts.has_bool = true,
            Type::Integer | Type::Number => sorts.has_number = true,
            Type::Text | Type::Translatable | Type::Reference(_) => sorts.texts.extend([id]),
            Type::Curve { .. } | Type::Gradient | Type::List(_) | Type::Tuple(_) => sorts.lists.extend([id]),
            Type::Map(_) => sorts.maps.extend([id]),
            Type::Group(group) => sorts.groups.push(group),
            Type::Choice(choice) => {
                sorts.unit_variants.extend(choice.options.iter().map(|(name, about)| (name.as_str(), about.as_str())));
            }
            Type::Union(union) => {
                for variant in &union.variants {
                    match &variant.data {
                        VariantData::Unit => sorts.unit_variants.extend([(&*variant.name, &*variant.description)]),
                        VariantData::External(slot) => {
                            sorts.data_variants.entry(variant.name.clone()).or_default().push(slot);
                        }
                        VariantData::Tagged(slot) => {
                            let group = self.layout.group(slot.type_id);
                            sorts.groups.extend(group);
                            sorts.bracketed.entry(variant.bracket_name()).or_default().extend(group);
                        }
                        VariantData::Untagged { slot, .. } => self.add_sorts(slot.type_id, sorts),
                    }
                }
            }
        }
    }
}

/// Adds the author's keywords, except where the type has set its own.
fn add_keywords(schema: &mut Json, keywords: Map<String, Json>) {
    let Some(schema) = schema.as_object_mut() else { return };
    for (keyword, value) in keywords {
        schema.entry(keyword).or_insert(value);
    }
}
