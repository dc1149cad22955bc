//! Resistance matrices become sorted names and a sorted list of cells.

use fwc_runtime::combat::format::{MatrixRecord, VerdictMultipliersRecord};
use fwc_runtime::combat::{ResistanceMatrix, Verdict};
use fwc_schemas::combat::{ResistanceMatrixDef, VerdictDef};

use super::{UNDECLARED_NAME, check_unrepeated};
use crate::prelude::*;

pub struct ResistanceMatrices;

impl Kind for ResistanceMatrices {
    type Def = ResistanceMatrixDef;
    type Target = ResistanceMatrix;
    type Lowered = MatrixRecord;

    fn lower(def: &ResistanceMatrixDef, at: Place, cx: &mut Context) -> Option<MatrixRecord> {
        let used = def.categories.values().flat_map(|row| row.keys());
        let categories = Names::new("category_ids", &def.category_ids, def.categories.keys(), at, cx);
        let properties = Names::new("property_ids", &def.property_ids, used, at, cx);
        let mut cells = Vec::new();
        for (category, verdicts) in &def.categories {
            let row_at = || at.field("categories").field(category);
            let row = categories.position(category, row_at, cx);
            for (property, verdict) in verdicts {
                let column = properties.position(property, || row_at().field(property), cx);
                cells.push([row, column, stored(*verdict).into()]);
            }
        }
        cells.sort_unstable();
        let worth = &def.multipliers;
        Some(MatrixRecord {
            // A matrix that is nothing but a default gives that to every category.
            unknown_category: def.unknown_category.or(def.default.filter(|_| categories.sorted.is_empty())).map(stored),
            categories: categories.sorted,
            properties: properties.sorted,
            cells,
            default: stored(def.default.unwrap_or(VerdictDef::Normal)),
            refuses_other_properties: def.property_ids.is_some(),
            multipliers: VerdictMultipliersRecord {
                immune: worth.immune.0,
                resist: worth.resist.0,
                normal: worth.normal.0,
                vulnerable: worth.vulnerable.0,
            },
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<ResistanceMatrix>> {
        cx.as_lowered::<Self>()
    }

    fn describe(matrix: &ResistanceMatrix) -> Json {
        let word = |verdict: Verdict| format!("{verdict:?}");
        let mut categories: Json = matrix.categories().map(|category| (category, json!({}))).collect();
        for (category, property, verdict) in matrix.listed() {
            categories[category][property] = word(verdict).into();
        }
        json!({
            "categories": categories,
            "default": word(matrix.default_verdict()),
            "unknown_category": matrix.unknown_category().map(word),
            "property_ids": matrix.declared_properties().map(Vec::from_iter),
            "multipliers": object!(matrix.multipliers() => immune, resist, normal, vulnerable),
        })
    }
}

fn stored(verdict: VerdictDef) -> u8 {
    (match verdict {
        VerdictDef::Immune => Verdict::Immune,
        VerdictDef::Resist => Verdict::Resist,
        VerdictDef::Normal => Verdict::Normal,
        VerdictDef::Vulnerable => Verdict::Vulnerable,
    }) as u8
}

/// The categories or the properties: those declared in `field`, or else those used.
struct Names {
    field: &'static str,
    sorted: Vec<String>,
}

impl Names {
    fn new<'a>(
        field: &'static str,
        declared: &Option<Vec<String>>,
        used: impl Iterator<Item = &'a String>,
        at: Place,
        cx: &mut Context,
    ) -> Self {
        check_unrepeated(declared.iter().flatten().map(String::as_str), |index| at.field(field).index(index), cx);
        let mut sorted = declared.clone().unwrap_or_else(|| used.cloned().collect());
        sorted.sort_unstable();
        sorted.dedup();
        Self { field, sorted }
    }

    fn position<'p>(&self, name: &String, at: impl Fn() -> Place<'p>, cx: &mut Context) -> u32 {
        let found = self.sorted.binary_search(name).unwrap_or_else(|_| {
            cx.error(UNDECLARED_NAME, at().key(), format!("{name:?} is not in `{}`", self.field))
                .suggest(name, self.sorted.iter().map(String::as_str));
            0
        });
        found as u32
    }
}
