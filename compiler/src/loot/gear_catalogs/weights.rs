//! The weights of a catalog's members.
//!
//! Only a rarity's weight can fall to 0. So the other curves never change which rolls are possible, and the proof
//! need not know of them.

use fwc_runtime::loot::format::{CurveRecord, WeightCurves};
use fwc_schemas::IndexMap;
use fwc_schemas::loot::GearCatalogDef;

use crate::loot::inputs::Number;
use crate::loot::loot_tables::NO_WEIGHT;
use crate::prelude::*;

/// The most that each member's weight can be, by position, and the curves of those that vary.
pub struct Weights {
    pub makers: Vec<f64>,
    pub bases: Vec<f64>,
    pub rarities: Vec<f64>,
    pub uniques: Vec<f64>,
    pub parts: Vec<f64>,
    /// Those of all the pools, end to end.
    pub affixes: Vec<f64>,
    pub curves: WeightCurves,
}

impl Weights {
    pub fn lower(def: &GearCatalogDef, at: Place, cx: &mut Context) -> Self {
        let makers = each(&def.makers, at.field("makers"), |maker, at| Number::lower(&maker.weight, at, cx));
        let bases = each(&def.bases, at.field("bases"), |base, at| Number::lower(&base.weight, at, cx));
        let rarities = each(&def.rarities, at.field("rarities"), |rarity, at| Number::lower(&rarity.weight, at, cx));
        let uniques = each(&def.uniques, at.field("uniques"), |unique, at| Number::lower(&unique.weight, at, cx));
        let parts = each(&def.parts, at.field("parts"), |part, at| Number::lower(&part.weight, at, cx));
        let mut affixes = Vec::new();
        for (id, pool) in &def.pools {
            affixes.extend(each(pool, at.field("pools").field(id), |affix, at| Number::lower(&affix.weight, at, cx)));
        }
        if rarities.iter().all(|weight| weight.least == 0.0) {
            cx.error(NO_WEIGHT, at.field("rarities"), "the weight of every rarity can be 0")
                .help("keep one of them above 0 throughout");
        }
        let mut curves = WeightCurves::default();
        Self {
            makers: split(makers, &mut curves.makers),
            bases: split(bases, &mut curves.bases),
            rarities: split(rarities, &mut curves.rarities),
            uniques: split(uniques, &mut curves.uniques),
            parts: split(parts, &mut curves.parts),
            affixes: split(affixes, &mut curves.affixes),
            curves,
        }
    }
}

fn each<T>(members: &IndexMap<String, T>, at: Place, mut weight: impl FnMut(&T, Place) -> Number) -> Vec<Number> {
    members.iter().map(|(id, member)| weight(member, at.field(id).field("weight"))).collect()
}

/// Returns the most that each can be, and fills `curves` if any varies.
fn split(weights: Vec<Number>, curves: &mut Vec<Option<CurveRecord>>) -> Vec<f64> {
    let most = weights.iter().map(|weight| weight.most).collect();
    if weights.iter().any(|weight| weight.curve.is_some()) {
        curves.extend(weights.into_iter().map(|weight| weight.curve));
    }
    most
}
