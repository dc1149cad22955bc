//! The schema as the `jsonschema` crate enforces it.

use foldhash::HashMap;
use jsonschema::paths::LocationSegment;
use jsonschema::{Registry, ValidationError, Validator};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};

use super::document::{Document, to_json};
use crate::diagnostics::Findings;
use crate::tables::BAD_TABLE_SCHEMA;
use crate::tables::layout::{Layout, Type, VariantData};
use crate::tree::Place;

const URI: &str = "fwc:///table";

#[derive(Debug)]
pub struct Validators {
    pub row: Validator,
    /// By JSON pointer, the branches that tell untagged variants apart.
    branches: HashMap<String, Validator>,
}

impl Validators {
    /// `None` after reporting that the file is not valid JSON Schema.
    pub fn new(document: &Document, layout: &Layout, findings: &mut Findings) -> Option<Self> {
        let root = Place::new(Some(document.root), document.root.span);
        let mut refuse = |at: Place, error: &dyn std::fmt::Display| {
            findings.error(BAD_TABLE_SCHEMA, at, format!("this is not valid JSON Schema: {error}"));
        };
        let mut schema = to_json(document.root);
        let keywords = schema.as_object_mut()?;
        // The draft is already chosen, and an id that nothing uses need not be a URI.
        keywords.shift_remove("$schema");
        if !document.refers_to_ids {
            keywords.shift_remove("$id");
        }
        let options = || jsonschema::options().with_draft(document.draft).should_validate_formats(true).offline();
        let row = options().build(&schema).map_err(|error| refuse(follow(root, &error), &error)).ok()?;

        let mut branches = HashMap::default();
        let pointers = branch_pointers(layout);
        if !pointers.is_empty() {
            let registry = Registry::new().draft(document.draft).add(URI, &schema).and_then(|all| all.prepare());
            let registry = registry.map_err(|error| refuse(root, &error)).ok()?;
            for pointer in pointers {
                let steps = pointer.split('/').map(|step| utf8_percent_encode(step, NON_ALPHANUMERIC).to_string());
                let reference = json!({ "$ref": format!("{URI}#{}", steps.collect::<Vec<_>>().join("/")) });
                let validator = options().with_registry(&registry).build(&reference);
                branches.insert(pointer.clone(), validator.map_err(|error| refuse(root, &error)).ok()?);
            }
        }
        Some(Self { row, branches })
    }

    /// Whether `value` satisfies the branch at each of `pointers`.
    pub fn satisfy(&self, pointers: &[String], value: &Json) -> bool {
        pointers.iter().all(|pointer| self.branches[pointer].is_valid(value))
    }
}

fn branch_pointers(layout: &Layout) -> Vec<&String> {
    let mut pointers = Vec::new();
    for of in &layout.types {
        let Type::Union(union) = of else { continue };
        for variant in &union.variants {
            if let VariantData::Untagged { schemas, .. } = &variant.data {
                pointers.extend(schemas);
            }
        }
    }
    pointers.sort();
    pointers.dedup();
    pointers
}

/// Where in the schema the value that `error` complains of is written.
fn follow<'a>(root: Place<'a>, error: &ValidationError) -> Place<'a> {
    error.instance_path().iter().fold(root, |at, step| match step {
        LocationSegment::Property(name) => at.field(&name),
        LocationSegment::Index(index) if at.index(index).is_written() => at.index(index),
        // A key that is all digits looks like an index.
        LocationSegment::Index(index) => at.field(&index.to_string()),
    })
}
