//! Typed accessors for one declared table.

use std::fmt::Write;

use super::types::RustTypes;
use super::{RUNTIME, TABLES};
use crate::pipeline::Registry;
use crate::rust_names::{Case, doc, unique_names};
use crate::tables::{Choice, Declaration, Field, Group, Layout, Tuple, Type, TypeId, Union, VariantData, layout_hash};

const RESULT: &str = "::core::result::Result";

/// `extended` is the Rust type of the built-in kind, for a declaration of extra fields.
pub fn accessors(rust: &mut String, declaration: &Declaration, extended: Option<&str>, registry: &Registry) {
    let (table, row) = if extended.is_some() { ("Custom", "CustomRow") } else { ("Table", "Row") };
    write_table(rust, declaration, (table, row), extended, layout_hash(declaration, registry));
    let layout = &declaration.layout;
    let types = RustTypes::new(layout, registry, table, row);
    let mut writer = Writer { rust, layout, types: &types };
    for (id, name) in types.declared() {
        match &layout[id] {
            Type::Choice(choice) => writer.choice(name, choice),
            Type::Group(group) if id != Layout::ROW => writer.group(name, id, group),
            Type::Tuple(tuple) => writer.tuple(name, tuple),
            Type::Union(union) => writer.union(name, id, union),
            _ => {}
        }
    }
    writer.row(row, extended.is_none());
}

fn write_table(
    rust: &mut String,
    declaration: &Declaration,
    (table, row): (&str, &str),
    extended: Option<&str>,
    layout: u64,
) {
    let name = declaration.table_name();
    let lookup = match extended {
        Some(kind) => format!(
            "/// The extra fields of one definition. Allocates nothing; fails for a handle from another bundle.
        pub fn of(&self, handle: {RUNTIME}::Handle<::{kind}>) -> {RESULT}<{row}<'_>, {RUNTIME}::Error> {{
            self.table.row_of(handle).map({TABLES}::FromValue::from_value)
        }}"
        ),
        None => format!(
            "/// The row with this id or former id, or an error. It is a search over text: do it while loading.
        pub fn lookup(&self, id: impl {RUNTIME}::Name<Self>) -> {RESULT}<{row}<'_>, {RUNTIME}::Error> {{
            self.table.lookup(id.text()).map({TABLES}::FromValue::from_value)
        }}

        /// The row whose `index()` this is. Allocates nothing.
        pub fn row(&self, index: usize) -> ::core::option::Option<{row}<'_>> {{
            self.table.row(index).map({TABLES}::FromValue::from_value)
        }}"
        ),
    };
    _ = write!(
        rust,
        "
{}    #[derive(Debug, Clone)]
    pub struct {table} {{ table: {TABLES}::Table }}

    impl {table} {{
        /// Fails when the bundle lacks it, or has other fields or types for it than this code has.
        pub fn open(bundle: &{RUNTIME}::Bundle) -> {RESULT}<Self, {RUNTIME}::Error> {{
            {TABLES}::Table::with_layout(bundle, {name:?}, {layout:#018x}).map(|table| Self {{ table }})
        }}

        {lookup}

        /// Every row, in id order. Allocates nothing.
        pub fn rows(&self) -> impl ::core::iter::ExactSizeIterator<Item = {row}<'_>> + '_ {{
            self.table.rows().map({TABLES}::FromValue::from_value)
        }}
    }}
",
        doc(declaration.description(), "    ")
    );
}

struct Writer<'a> {
    rust: &'a mut String,
    layout: &'a Layout,
    types: &'a RustTypes<'a>,
}

fn field_names(group: &Group, taken: &[&str]) -> Vec<String> {
    let rest = if group.rest.is_some() { &["other_fields"][..] } else { &[] };
    unique_names(&group.fields.keys().map(String::as_str).collect::<Vec<_>>(), Case::Snake, &[taken, rest].concat())
}

/// `read` is the expression for the value.
fn method(name: &str, description: &str, returns: &str, read: &str) -> String {
    format!("{}        #[inline] pub fn {name}(self) -> {returns} {{ {read} }}\n", doc(description, "        "))
}

impl Writer<'_> {
    fn row(&mut self, name: &str, has_own_ids: bool) {
        let mut methods = method("id", "The id that the author gave it.", "&'a str", "self.value.id()");
        methods += &method("index", "Its position in id order.", "usize", "self.value.index()");
        let groups = self.layout.row_groups();
        let is_union = matches!(self.layout[Layout::ROW], Type::Union(_));
        let taken: &[&str] = if is_union { &["id", "index", "variant"] } else { &["id", "index"] };
        let fields = if is_union { format!("self.value.data::<{TABLES}::Value>()") } else { "self.value".into() };
        if is_union {
            let read = format!("{TABLES}::FromValue::from_value(self.value)");
            methods += &method(
                "variant",
                "Which variant it is, with its fields.",
                &self.types.spell(Layout::ROW, None),
                &read,
            );
        }
        for (index, ((text, field), name)) in groups[0].fields.iter().zip(field_names(groups[0], taken)).enumerate() {
            // Where the row has variants, only the fields that they all share are read here.
            let is_same = |(other_text, other): (&String, &Field)| {
                other_text == text && self.types.field(other, None) == self.types.field(field, None)
            };
            let is_shared = groups.iter().all(|group| group.fields.get_index(index).is_some_and(is_same));
            let repeats_id = has_own_ids && text == "id" && matches!(self.layout[field.slot.type_id], Type::Text);
            if is_shared && !repeats_id && !self.types.is_tag(Layout::ROW, text) {
                let read = format!("{fields}.field({index})");
                methods += &method(&name, field.slot.description(), &self.types.field(field, None), &read);
            }
        }
        if !is_union {
            methods += &self.other_fields(groups[0]);
        }
        // Values compare by where they are, which is right only for rows.
        self.view(name, "One row", ", PartialEq, Eq", &methods);
    }

    fn group(&mut self, name: &str, id: TypeId, group: &Group) {
        let mut methods = String::new();
        for (index, ((text, field), name)) in group.fields.iter().zip(field_names(group, &[])).enumerate() {
            if !self.types.is_tag(id, text) {
                let read = format!("self.value.field({index})");
                methods += &method(&name, field.slot.description(), &self.types.field(field, None), &read);
            }
        }
        methods += &self.other_fields(group);
        self.view(name, "A group of fields", "", &methods);
    }

    fn tuple(&mut self, name: &str, tuple: &Tuple) {
        let mut methods = String::new();
        for (index, item) in tuple.items.iter().enumerate() {
            let read = format!("self.value.field({index})");
            methods += &method(&format!("item_{index}"), item.slot.description(), &self.types.field(item, None), &read);
        }
        if let Some(rest) = &tuple.rest {
            let items = format!("impl ::core::iter::ExactSizeIterator<Item = {}>", self.types.slot(rest, None));
            let read = format!("self.value.fields_from({})", tuple.items.len());
            methods += &method("rest", "The items after those.", &(items + " + 'a"), &read);
        }
        self.view(name, "A tuple", "", &methods);
    }

    fn other_fields(&self, group: &Group) -> String {
        let Some(rest) = &group.rest else { return String::new() };
        let map = format!("{TABLES}::Map<'a, {}>", self.types.slot(rest, None));
        let read = format!("self.value.field({})", group.fields.len());
        method("other_fields", "The fields that the schema does not name.", &map, &read)
    }

    fn view(&mut self, name: &str, what: &str, derives: &str, methods: &str) {
        _ = write!(
            self.rust,
            "
    /// {what}. No method parses, allocates or fails.
    #[derive(Debug, Clone, Copy{derives})]
    pub struct {name}<'a> {{ value: {TABLES}::Value<'a> }}

    impl<'a> {TABLES}::FromValue<'a> for {name}<'a> {{
        #[inline] fn from_value(value: {TABLES}::Value<'a>) -> Self {{ Self {{ value: value.followed() }} }}
    }}

    impl<'a> {name}<'a> {{
{methods}    }}
"
        );
    }

    fn choice(&mut self, name: &str, choice: &Choice) {
        let texts: Vec<_> = choice.options.keys().map(String::as_str).collect();
        let names = unique_names(&texts, Case::Type, &[]);
        let mut variants = String::new();
        for (name, description) in names.iter().zip(choice.options.values()) {
            _ = writeln!(variants, "{}        {name},", doc(description, "        "));
        }
        let all: Vec<_> = names.iter().map(|variant| format!("Self::{variant}")).collect();
        _ = write!(
            self.rust,
            "
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum {name} {{
{variants}    }}

    impl {name} {{
        /// As content spells it.
        pub fn as_str(self) -> &'static str {{ {texts:?}[self as usize] }}
    }}

    impl {TABLES}::FromValue<'_> for {name} {{
        #[inline] fn from_value(value: {TABLES}::Value<'_>) -> Self {{ [{}][value.choice().min({})] }}
    }}
",
            all.join(", "),
            all.len() - 1,
        );
    }

    fn union(&mut self, name: &str, id: TypeId, union: &Union) {
        let mut variants = String::new();
        let mut arms = String::new();
        for (index, (variant, name)) in union.variants.iter().zip(variant_names(union)).enumerate() {
            let data = format!("value.data::<{TABLES}::Value>()");
            let mut types = Vec::new();
            let mut reads = Vec::new();
            let (open, close) = match variant.slot() {
                None => ("", ""),
                Some(slot) if let Some(group) = self.types.spread_group(variant) => {
                    for (index, ((text, field), name)) in group.fields.iter().zip(field_names(group, &[])).enumerate() {
                        if !self.types.is_tag(slot.type_id, text) {
                            let about = doc(field.slot.description(), "").replace('\n', " ");
                            types.push(format!("{about}{name}: {}", self.types.field(field, Some(id))));
                            reads.push(format!("{name}: {data}.field({index})"));
                        }
                    }
                    if types.is_empty() { ("", "") } else { (" { ", " }") }
                }
                Some(slot) => {
                    match (&self.layout[slot.type_id], &variant.data) {
                        (Type::Tuple(tuple), VariantData::External(_))
                            if self.types.is_rust_tuple(slot.type_id) && !slot.nullable =>
                        {
                            types.extend(tuple.items.iter().map(|item| self.types.field(item, Some(id))));
                            reads.extend((0..types.len()).map(|index| format!("{data}.field({index})")));
                        }
                        _ => {
                            types.push(self.types.slot(slot, Some(id)));
                            reads.push("value.data()".into());
                        }
                    }
                    ("(", ")")
                }
            };
            let about = doc(&variant.description, "        ");
            _ = writeln!(variants, "{about}        {name}{open}{}{close},", types.join(", "));
            let pattern = if index + 1 == union.variants.len() { "_".into() } else { index.to_string() };
            _ = writeln!(arms, "                {pattern} => Self::{name}{open}{}{close},", reads.join(", "));
        }
        let (lifetime, equality) = if self.types.borrows(id) { ("<'a>", "") } else { ("", ", PartialEq") };
        _ = write!(
            self.rust,
            "
    #[derive(Debug, Clone, Copy{equality})]
    pub enum {name}{lifetime} {{
{variants}    }}

    impl<'a> {TABLES}::FromValue<'a> for {name}{lifetime} {{
        fn from_value(value: {TABLES}::Value<'a>) -> Self {{
            match value.choice() {{
{arms}            }}
        }}
    }}
"
        );
    }
}

/// Untagged variants may share a name, and then the later ones are numbered.
fn variant_names(union: &Union) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    for variant in &union.variants {
        let mut text = variant.name.clone();
        let mut number = 1;
        while texts.contains(&text) {
            number += 1;
            text = format!("{} {number}", variant.name);
        }
        texts.push(text);
    }
    unique_names(&texts.iter().map(String::as_str).collect::<Vec<_>>(), Case::Type, &[])
}
