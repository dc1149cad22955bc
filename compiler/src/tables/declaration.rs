//! One `*.schema.json` file that declares a table or extra fields.

use std::sync::Arc;

use super::BAD_TABLE_SCHEMA;
use super::exchanges::{self, EXCHANGE_KEYWORD};
use super::layout::{Layout, Type};
use super::outline::{Outline, outline};
use super::rows::NO_FIELDS;
use super::schema::{Document, Validators, read_layout};
use super::size::DefaultSizes;
use crate::diagnostics::Findings;
use crate::pipeline::CUSTOM_FIELD;
use crate::rust_names::is_snake_case;
use crate::shape::HEADER_FIELDS;
use crate::tree::{Name, Node, Span, Value};

const TABLE_KEYWORD: &str = "x-fwc-table";
const CUSTOM_KEYWORD: &str = "x-fwc-custom";
/// Every keyword of fwc's that may stand at the top of a schema.
const KEYWORDS: [&str; 3] = [TABLE_KEYWORD, CUSTOM_KEYWORD, EXCHANGE_KEYWORD];

#[derive(Debug)]
pub struct Declaration {
    /// The table's name, or that of the kind that gains fields.
    pub name: Name,
    pub subject: Subject,
    /// The schema object that holds fwc's keywords.
    pub root: Node,
    pub layout: Layout,
    pub(super) validators: Validators,
    default_sizes: DefaultSizes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Table,
    ExtraFields,
}

impl Declaration {
    /// `None` after reporting a mistake.
    pub fn read(root: &Node, findings: &mut Findings) -> Option<Arc<Self>> {
        let document = Document::new(root, findings);
        let top = document.top(findings)?;
        let (name, subject) = read_name(top, findings)?;
        let layout = read_layout(&document, findings)?;
        if subject == Subject::Table {
            check_field_names(&layout, findings);
        }
        exchanges::check(root, &layout, findings);
        let validators = Validators::new(&document, &layout, findings)?;
        let default_sizes = DefaultSizes::new(&layout, findings)?;
        Some(Arc::new(Self { name, subject, root: top.clone(), layout, validators, default_sizes }))
    }

    /// The name of its table in the bundle.
    pub fn table_name(&self) -> String {
        match self.subject {
            Subject::Table => self.name.text.to_string(),
            Subject::ExtraFields => format!("{}.{CUSTOM_FIELD}", self.name.text),
        }
    }

    pub fn description(&self) -> &str {
        match self.root.get("description") {
            Some(Node { value: Value::Text(text), .. }) => text,
            _ => "",
        }
    }

    pub(super) fn outline(&self) -> Outline {
        let mut outline = outline(&self.layout, &self.table_name(), self.subject == Subject::Table);
        if !self.description().is_empty() {
            outline.row["description"] = self.description().into();
        }
        outline
    }

    /// About how many bytes a definition's row takes, defaults included.
    pub fn baked_bytes(&self, definition: &Node) -> usize {
        let row = match self.subject {
            Subject::Table => definition,
            Subject::ExtraFields => definition.get(CUSTOM_FIELD).unwrap_or(&NO_FIELDS),
        };
        self.default_sizes.of_row(&self.layout, row)
    }
}

fn check_field_names(layout: &Layout, findings: &mut Findings) {
    for (name, field) in layout.row_groups().into_iter().flat_map(|group| &group.fields) {
        if HEADER_FIELDS.contains(&name.as_str()) {
            findings
                .error(BAD_TABLE_SCHEMA, field.span, format!("every row already has `{name}`"))
                .label("choose another name");
        } else if name == "id" && !matches!(layout[field.slot.type_id], Type::Text | Type::Integer) {
            findings
                .error(BAD_TABLE_SCHEMA, field.span, "`id` holds the row's id, so it must be a string or an integer")
                .label("change its type, or choose another name");
        }
    }
}

fn read_name(root: &Node, findings: &mut Findings) -> Option<(Name, Subject)> {
    let keys = || root.value.entries().iter().map(|entry| &entry.key);
    if let Some(key) = keys().find(|key| key.text.starts_with("x-fwc-") && !KEYWORDS.contains(&key.text.as_str())) {
        findings
            .error(BAD_TABLE_SCHEMA, key.span, format!("fwc has no keyword {:?}", key.text))
            .suggest(&key.text, KEYWORDS);
        return None;
    }
    let (keyword, node, subject) = match (root.get(TABLE_KEYWORD), root.get(CUSTOM_KEYWORD)) {
        (Some(node), None) => (TABLE_KEYWORD, node, Subject::Table),
        (None, Some(node)) => (CUSTOM_KEYWORD, node, Subject::ExtraFields),
        _ => {
            let message = format!("a schema needs exactly one of `{TABLE_KEYWORD}` and `{CUSTOM_KEYWORD}` at its top");
            findings.error(BAD_TABLE_SCHEMA, Span::whole_file(root.span.file()), message);
            return None;
        }
    };
    let Value::Text(text) = &node.value else {
        findings.error(BAD_TABLE_SCHEMA, node.span, format!("`{keyword}` must be a name in quotes"));
        return None;
    };
    if subject == Subject::Table && !is_snake_case(text) {
        findings
            .error(BAD_TABLE_SCHEMA, node.span, "a table's name must be in snake_case")
            .help("it is written as a field in RON files: `vehicles`, `shop_stock`");
        return None;
    }
    Some((Name { text: text.clone(), span: node.span }, subject))
}
