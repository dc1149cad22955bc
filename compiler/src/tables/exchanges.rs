//! `x-fwc-exchange`: tables whose rows take and give items, such as recipes and shops. The proof of missions uses them.

use fwc_schemas::loot::ItemDef;
use fwc_schemas::missions::{Amount, UnlockDef};
use fwc_schemas::routines::StationDef;
use fwc_schemas::{Definition, RefMap};

use super::cell::{Cell, Content};
use super::complete::Row;
use super::rows::complete;
use super::{BAD_TABLE_SCHEMA, Declaration, Declarations, Layout};
use crate::diagnostics::Findings;
use crate::pipeline::Context;
use crate::tree::{Node, Value};

pub const EXCHANGE_KEYWORD: &str = "x-fwc-exchange";
const ROLES: [&str; 3] = ["takes", "gives", "requires"];

/// One row of such a table, or a station.
pub struct Exchange<'a> {
    pub table: String,
    pub row: &'a str,
    pub takes: Vec<Named<'a>>,
    pub gives: Vec<Named<'a>>,
    pub requires: Vec<Named<'a>>,
}

/// A definition that a row names, and how many of it.
pub struct Named<'a> {
    pub kind: &'a str,
    pub id: &'a str,
    pub count: i64,
}

/// The names of the fields that have a role.
fn fields<'a>(root: &'a Node, role: &str) -> &'a [Node] {
    match root.get(EXCHANGE_KEYWORD).and_then(|roles| roles.get(role)) {
        Some(Node { value: Value::List(names), .. }) => names,
        Some(name) => std::slice::from_ref(name),
        None => &[],
    }
}

pub(super) fn check(root: &Node, layout: &Layout, findings: &mut Findings) {
    let Some(roles) = root.get(EXCHANGE_KEYWORD) else { return };
    if roles.value.entries().is_empty() {
        findings
            .error(
                BAD_TABLE_SCHEMA,
                roles.span,
                format!("`{EXCHANGE_KEYWORD}` must say which fields a row takes and gives"),
            )
            .help(r#"write it as { "takes": "ingredients", "gives": "result" }"#);
    }
    for key in roles.value.entries().iter().map(|entry| &entry.key).filter(|key| !ROLES.contains(&key.text.as_str())) {
        findings
            .error(BAD_TABLE_SCHEMA, key.span, format!("an exchange has no part {:?}", key.text))
            .suggest(&key.text, ROLES);
    }
    let groups = layout.row_groups();
    let known: Vec<_> = groups.iter().flat_map(|group| group.fields.keys()).map(String::as_str).collect();
    for name in ROLES.into_iter().flat_map(|role| fields(root, role)) {
        match &name.value {
            Value::Text(text) if known.contains(&text.as_str()) => {}
            Value::Text(text) => {
                findings
                    .error(BAD_TABLE_SCHEMA, name.span, format!("a row has no field {text:?}"))
                    .suggest(text, known.clone());
            }
            _ => _ = findings.error(BAD_TABLE_SCHEMA, name.span, "this must be the name of a field, in quotes"),
        }
    }
}

/// Every row of every table that declares an exchange, and every station. One with a mistake is left out.
pub fn exchanges<'a>(cx: &mut Context<'a>) -> Vec<Exchange<'a>> {
    let mut found = Vec::new();
    let declares = |declaration: &Declaration| declaration.root.get(EXCHANGE_KEYWORD).is_some();
    for_each_row(cx, declares, |declaration, id, row| {
        let [takes, gives, requires] = ROLES.map(|role| {
            let mut named = Vec::new();
            for name in fields(&declaration.root, role) {
                if let Value::Text(name) = &name.value
                    && let Some(cell) = field(&row.cell, name)
                {
                    gather(cell, row, &mut named);
                }
            }
            named.retain(|named| named.count > 0);
            named
        });
        found.push(Exchange { table: declaration.table_name(), row: id, takes, gives, requires });
    });
    found.extend((0..cx.count::<StationDef>()).filter_map(|index| station(index, cx)));
    found
}

fn station<'a>(index: usize, cx: &mut Context<'a>) -> Option<Exchange<'a>> {
    let (station, _) = cx.def_at::<StationDef>(index)?;
    let items = |stacks: &'a RefMap<ItemDef, Amount>| {
        stacks.iter().map(|(item, count)| Named { kind: ItemDef::KIND, id: item.id(), count: count.0.into() }).collect()
    };
    let unlock = station.unlock.iter().map(|unlock| Named { kind: UnlockDef::KIND, id: unlock.id(), count: 1 });
    Some(Exchange {
        table: cx.registry().name(cx.registry().of::<StationDef>()).into(),
        row: cx.id_at::<StationDef>(index),
        takes: items(&station.takes),
        gives: items(&station.gives),
        requires: unlock.collect(),
    })
}

/// The id of each definition of `kind` that some row names.
pub fn ids_named<'a>(kind: &str, cx: &mut Context<'a>) -> Vec<&'a str> {
    let mut named = Vec::new();
    let refers = |declaration: &Declaration| declaration.layout.referred_kinds.iter().any(|other| other.text == kind);
    for_each_row(cx, refers, |_, _, row| gather(&row.cell, row, &mut named));
    named.into_iter().filter(|named| named.kind == kind).map(|named| named.id).collect()
}

fn for_each_row<'a>(
    cx: &mut Context<'a>,
    is_wanted: impl Fn(&Declaration) -> bool,
    mut visit: impl FnMut(&'a Declaration, &'a str, &Row<'a>),
) {
    let registry = cx.registry();
    for declaration in registry.declarations().iter().filter(|declaration| is_wanted(declaration)) {
        let Some(kind) = registry.named(&declaration.name.text) else { continue };
        let (catalog, places) = cx.whole_kind(kind);
        for (slot, place) in catalog.slots.iter().zip(places) {
            // Linking the tables is what reports their mistakes.
            if let Some(row) = place.and_then(|place| complete(declaration, &slot.id, place, &mut Findings::default()))
            {
                visit(declaration, &slot.id, &row);
            }
        }
    }
}

fn field<'c, 'a>(row: &'c Cell<'a>, name: &str) -> Option<&'c Cell<'a>> {
    match &row.content {
        Content::Group { group, fields } => fields.get(group.fields.get_index_of(name)?),
        Content::Variant { data, .. } => field(data, name),
        _ => None,
    }
}

/// Adds the definitions that a cell names. A whole number is the count of the one that it stands with.
fn gather<'a>(cell: &Cell<'a>, row: &Row<'a>, named: &mut Vec<Named<'a>>) {
    match &cell.content {
        Content::Reference { kind, id } => named.push(Named { kind, id, count: 1 }),
        Content::Integer(count) => {
            if let Some(last) = named.last_mut() {
                last.count = *count;
            }
        }
        Content::List(items) => items.iter().for_each(|item| gather(item, row, named)),
        Content::Map(entries) => {
            for (id, value) in entries {
                let mut inner = Vec::new();
                let key = row.key_references.iter().find(|(_, key)| key.text == *id);
                inner.extend(key.map(|(kind, _)| Named { kind, id, count: 1 }));
                gather(value, row, &mut inner);
                named.append(&mut inner);
            }
        }
        Content::Group { group, fields } => {
            let mut inner = Vec::new();
            let (numbers, others): (Vec<_>, Vec<_>) =
                fields.iter().partition(|field| matches!(field.content, Content::Integer(_)));
            others.into_iter().for_each(|field| gather(field, row, &mut inner));
            let count = group.fields.get_index_of("count").map(|index| &fields[index]).or(numbers.first().copied());
            if let (Some(count), 1) = (count, inner.len()) {
                gather(count, row, &mut inner);
            }
            named.append(&mut inner);
        }
        Content::Variant { data, .. } => gather(data, row, named),
        _ => {}
    }
}
