//! Typed accessors for one declared table.

use std::fmt::Write;

use serde_json::Value as Json;

use crate::pipeline::Registry;
use crate::rust_names::{self, Case, doc, module_name, unique_names};
use crate::tables::{Column, Declaration, Type, layout_hash};

const RUNTIME: &str = "::fwc_runtime";
const TABLES: &str = "::fwc_runtime::tables";
const RESULT: &str = "::core::result::Result";

/// `extended` is the Rust type of the built-in kind, for a declaration of extra fields.
pub fn accessors(rust: &mut String, declaration: &Declaration, extended: Option<&str>, registry: &Registry) {
    let (table, row) = if extended.is_some() { ("Custom", "CustomRow") } else { ("Table", "Row") };
    let (name, layout) = (declaration.table_name(), layout_hash(declaration, registry));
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
        doc(&declaration.description, "    ")
    );
    let mut writer = Writer { rust, registry, taken: vec![table.into(), row.into()], declared: Vec::new() };
    writer.group(row, &declaration.columns, true);
}

struct Writer<'a> {
    rust: &'a mut String,
    registry: &'a Registry,
    /// The module's type names so far.
    taken: Vec<String>,
    /// Each of the author's types so far: what it is named after, its signature, and its name.
    declared: Vec<(String, Json, String)>,
}

impl Writer<'_> {
    fn group(&mut self, name: &str, columns: &[Column], is_row: bool) {
        let texts: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let mut methods = String::new();
        if is_row {
            methods +=
                "        /// The id that the author gave it.\n        pub fn id(self) -> &'a str { self.value.id() }\n";
            methods +=
                "        /// Its position in id order.\n        pub fn index(self) -> usize { self.value.index() }\n";
        }
        let names = unique_names(&texts, Case::Snake, if is_row { &["id", "index"] } else { &[] });
        for (index, (column, method)) in columns.iter().zip(names).enumerate() {
            let path = if is_row { column.name.clone() } else { format!("{name} {}", column.name) };
            let value = self.rust_type(&column.value, &path);
            let value = if column.optional { format!("::core::option::Option<{value}>") } else { value };
            _ = writeln!(
                methods,
                "{}        #[inline] pub fn {method}(self) -> {value} {{ self.value.field({index}) }}",
                doc(&column.description, "        ")
            );
        }
        // Values compare by where they are, which is right only for rows.
        let (what, equality) = if is_row { ("One row", ", PartialEq, Eq") } else { ("A group of fields", "") };
        _ = write!(
            self.rust,
            "
    /// {what}. No method parses, allocates or fails.
    #[derive(Debug, Clone, Copy{equality})]
    pub struct {name}<'a> {{ value: {TABLES}::Value<'a> }}

    impl<'a> {TABLES}::FromValue<'a> for {name}<'a> {{
        #[inline] fn from_value(value: {TABLES}::Value<'a>) -> Self {{ Self {{ value: value.followed() }} }}
    }}

    impl<'a> {name}<'a> {{
{methods}    }}
"
        );
    }

    fn choice(&mut self, name: &str, choices: &[String]) {
        let variants = unique_names(&choices.iter().map(String::as_str).collect::<Vec<_>>(), Case::Type, &[]);
        let all: Vec<_> = variants.iter().map(|variant| format!("Self::{variant}")).collect();
        _ = write!(
            self.rust,
            "
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum {name} {{ {} }}

    impl {name} {{
        /// As content spells it.
        pub fn as_str(self) -> &'static str {{ {choices:?}[self as usize] }}
    }}

    impl {TABLES}::FromValue<'_> for {name} {{
        #[inline] fn from_value(value: {TABLES}::Value<'_>) -> Self {{ [{}][value.choice().min({})] }}
    }}
",
            variants.join(", "),
            all.join(", "),
            all.len() - 1,
        );
    }

    /// Declares the type first, if it is the author's own. `path` leads to the field that has it.
    fn rust_type(&mut self, of: &Type, path: &str) -> String {
        match of {
            Type::Bool => "bool".into(),
            Type::Whole => "i64".into(),
            Type::Number => "f64".into(),
            Type::Text => "&'a str".into(),
            Type::Curve { .. } => format!("{TABLES}::Curve<'a>"),
            Type::Gradient => format!("{TABLES}::Gradient<'a>"),
            Type::List(item) => format!("{TABLES}::List<'a, {}>", self.rust_type(item, path)),
            Type::Map(value) => format!("{TABLES}::Map<'a, {}>", self.rust_type(value, path)),
            Type::Reference(kind) => {
                match self.registry.named(kind).and_then(|kind| self.registry.kind(kind).rust_type()) {
                    Some(built_in) => format!("{RUNTIME}::Handle<::{built_in}>"),
                    None => format!("super::{}::Row<'a>", module_name(kind)),
                }
            }
            Type::Choice { name, choices } => {
                self.declare(name.as_deref().unwrap_or(path), of, |writer, name| writer.choice(name, choices))
            }
            Type::Group { name, columns } => {
                self.declare(name.as_deref().unwrap_or(path), of, |writer, name| writer.group(name, columns, false))
                    + "<'a>"
            }
        }
    }

    /// Names a type after `text`, and writes it unless it is there already.
    fn declare(&mut self, text: &str, of: &Type, write: impl FnOnce(&mut Self, &str)) -> String {
        let signature = of.signature();
        if let Some((.., name)) = self.declared.iter().find(|earlier| earlier.0 == text && earlier.1 == signature) {
            return name.clone();
        }
        let name = rust_names::name(text, Case::Type, &self.taken);
        self.taken.push(name.clone());
        self.declared.push((text.into(), signature, name.clone()));
        write(self, &name);
        name
    }
}
