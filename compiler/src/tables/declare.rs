//! What a game's schemas add to the built-in kinds.

use std::any::Any;
use std::sync::Arc;

use super::outline::Outline;
use super::{BAD_TABLE_SCHEMA, Declaration, Subject};
use crate::diagnostics::Findings;
use crate::pipeline::{AnyKind, Declared, Erased, OwnKinds, Registry};
use crate::tree::{Name, Node, Span};

/// The kinds that no table has ever been named after. This list never grows: a later kind yields its name instead.
const RESERVED: &str = "art_modes art_packs currencies damage_tables damage_types drafts effects encounters \
    equipment_slots expectations feel_profiles flags gear_catalogs gear_scores hit_zones inventories item_kinds items \
    legends loot_tables meters missions models pity_counters quality_tiers resistance_classes resistance_matrices \
    signals skill_trees spawn_points stage_tracks stats statuses subgraphs targets textures unlocks weapons xp_curves";

/// Sorted by the names of their tables, as the bundle has them.
struct Sorted(Vec<Arc<Declaration>>);

impl Declared for Sorted {
    fn baked_bytes(&self, kind: &str, definition: &Node) -> usize {
        let declaration = self.0.iter().find(|declaration| declaration.name.text == kind);
        declaration.map_or(0, |declaration| declaration.baked_bytes(definition))
    }
}

/// A registry's tables and extra fields.
pub trait Declarations {
    /// Sorted by the names of their tables, as the bundle has them.
    fn declarations(&self) -> &[Arc<Declaration>];

    fn declaration(&self, name: &str, subject: Subject) -> Option<&Declaration> {
        let mut declarations = self.declarations().iter().map(|declaration| &**declaration);
        declarations.find(|declaration| declaration.name.text == name && declaration.subject == subject)
    }
}

impl Declarations for Registry {
    fn declarations(&self) -> &[Arc<Declaration>] {
        let sorted = self.declared().and_then(|declared| (declared as &dyn Any).downcast_ref::<Sorted>());
        sorted.map_or(&[], |sorted| &sorted.0)
    }
}

/// `schemas` are the trees of the files that mention an fwc keyword. `None` when there are none, or after an error.
pub fn declare(built_in: &Registry, schemas: &[Node], findings: &mut Findings) -> Option<OwnKinds> {
    let mut declarations: Vec<Arc<Declaration>> = Vec::new();
    for schema in schemas {
        let mut own = Findings::default();
        if let Some(declaration) = Declaration::read(schema, &mut own) {
            let name = &declaration.name;
            if let Some(earlier) = declarations.iter().find(|earlier| earlier.table_name() == declaration.table_name())
            {
                own.error(BAD_TABLE_SCHEMA, name.span, format!("two schemas declare `{}`", declaration.table_name()))
                    .label("again here")
                    .also(earlier.name.span, "first here");
            }
            declarations.push(declaration);
        }
        findings.extend(&own);
    }
    if declarations.len() == schemas.len() {
        check_kind_names(built_in, &declarations, findings);
    }
    if declarations.is_empty() || findings.has_errors() {
        return None;
    }

    declarations.sort_by_key(|declaration| declaration.table_name());
    let mut own = OwnKinds::default();
    for declaration in &declarations {
        let name = declaration.name.text.as_str();
        let Outline { row: schema, named } = declaration.outline();
        own.named.extend(named);
        match declaration.subject {
            Subject::Table => own.tables.push((Box::new(TableKind::new(&declaration.name)), schema)),
            Subject::ExtraFields => own.extra_fields.push((name.into(), schema)),
        }
    }
    own.declared = Some(Box::new(Sorted(declarations)));
    Some(own)
}

/// Checks each name that must be of a kind that bundles hold.
fn check_kind_names(built_in: &Registry, declarations: &[Arc<Declaration>], findings: &mut Findings) {
    let with_subject = |subject| declarations.iter().filter(move |declaration| declaration.subject == subject);
    let tables: Vec<_> = with_subject(Subject::Table).map(|table| table.name.text.as_str()).collect();
    let shipped = built_in.kinds().filter(|kind| kind.ships());
    let shipped: Vec<_> =
        shipped.map(|kind| Registry::name_beside_tables(kind.name(), |name| tables.contains(&name))).collect();
    let shipped = || shipped.iter().map(String::as_str);

    for table in with_subject(Subject::Table).map(|declaration| &declaration.name) {
        if RESERVED.split_whitespace().any(|kind| kind == table.text) {
            findings
                .error(BAD_TABLE_SCHEMA, table.span, format!("`{}` is a built-in kind", table.text))
                .help("to give it extra fields, write `x-fwc-custom`");
        }
    }
    for kind in with_subject(Subject::ExtraFields).map(|declaration| &declaration.name) {
        if !shipped().any(|name| name == kind.text) {
            findings
                .error(BAD_TABLE_SCHEMA, kind.span, format!("bundles hold no built-in kind named {:?}", kind.text))
                .suggest(&kind.text, shipped());
        }
    }
    let known = || shipped().chain(tables.iter().copied());
    for kind in declarations.iter().flat_map(|declaration| &declaration.layout.referred_kinds) {
        if !known().any(|name| name == kind.text) {
            findings
                .error(BAD_TABLE_SCHEMA, kind.span, format!("bundles hold no kind or table named {:?}", kind.text))
                .suggest(&kind.text, known());
        }
    }
}

/// A declared table, as one more kind. Its rows stay trees until `link` reads them.
struct TableKind {
    name: String,
    noun: String,
    declared_at: Span,
}

impl TableKind {
    fn new(Name { text, span }: &Name) -> Self {
        Self { name: text.to_string(), noun: format!("{text} row"), declared_at: *span }
    }
}

impl AnyKind for TableKind {
    fn name(&self) -> &str {
        &self.name
    }

    fn noun(&self) -> &str {
        &self.noun
    }

    fn declared_at(&self) -> Option<Span> {
        Some(self.declared_at)
    }

    fn deserialize(&self, _: &Node) -> Result<Erased, String> {
        Ok(Box::new(()))
    }
}
