//! The registry of a game: the built-in kinds and whatever its schemas declare.

use std::sync::Arc;

use super::{BAD_TABLE_SCHEMA, Declaration, Subject};
use crate::diagnostics::Findings;
use crate::kinds::{BUILT_IN, Registry};
use crate::pipeline::{AnyKind, Erased};
use crate::tree::Node;

/// `schemas` are the trees of the files that mention an fwc keyword. After an error the result has
/// only the built-in kinds.
pub fn declare(schemas: &[Node], findings: &mut Findings) -> Arc<Registry> {
    let mut declarations: Vec<Arc<Declaration>> = Vec::new();
    for schema in schemas {
        let mut own = Findings::default();
        if let Some(declaration) = Declaration::read(schema, &mut own) {
            let name = &declaration.name;
            if let Some(earlier) = declarations.iter().find(|earlier| earlier.name.text == name.text) {
                own.error(BAD_TABLE_SCHEMA, name.span, format!("two schemas declare `{}`", declaration.table_name()))
                    .label("again here")
                    .also(earlier.name.span, "first here");
            }
            declarations.push(declaration);
        }
        findings.extend(&own);
    }
    if declarations.len() == schemas.len() {
        let tables = declarations
            .iter()
            .filter(|declaration| declaration.subject == Subject::Table)
            .map(|table| table.name.text.as_str());
        let known: Vec<_> =
            BUILT_IN.kinds().filter(|kind| kind.ships()).map(|kind| kind.name()).chain(tables).collect();
        for kind in declarations
            .iter()
            .flat_map(|declaration| &declaration.referred_kinds)
            .filter(|kind| !known.contains(&kind.text.as_str()))
        {
            findings
                .error(BAD_TABLE_SCHEMA, kind.span, format!("bundles hold no kind or table named {:?}", kind.text))
                .suggest(&kind.text, known.iter().copied());
        }
    }
    if declarations.is_empty() || findings.has_errors() {
        BUILT_IN.clone()
    } else {
        Arc::new(Registry::new(declarations))
    }
}

/// A declared table, as one more kind. Its rows stay trees until `link` reads them.
pub struct TableKind {
    name: String,
    noun: String,
}

impl TableKind {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), noun: format!("{name} row") }
    }
}

impl AnyKind for TableKind {
    fn name(&self) -> &str {
        &self.name
    }

    fn noun(&self) -> &str {
        &self.noun
    }

    fn deserialize(&self, _: &Node) -> Result<Erased, String> {
        Ok(Box::new(()))
    }
}
