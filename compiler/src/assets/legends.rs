//! Legends: a table from characters to kinds, with every name resolved.

use std::collections::BTreeMap;

use fwc_runtime::assets::Legend;
use fwc_runtime::assets::format::{LegendRecord, MAX_LAYERS, RoleRecord, SceneKindRecord};
use fwc_schemas::assets::{LegendDef, RoleDef, SceneKindDef};

use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::prelude::*;

codes! {
    /// A name is not one of a legend's `kinds`.
    UNKNOWN_SCENE_KIND = "unknown-scene-kind";
    /// One character stands for two kinds of a legend.
    DUPLICATE_SYMBOL = "duplicate-symbol";
    /// A legend's sample map has a character that stands for none of its kinds.
    UNKNOWN_SYMBOL = "unknown-symbol";
    /// A legend's kinds sit `over` each other in a circle. The message gives the path.
    OVER_CYCLE = "over-cycle";
}

pub struct Legends;

impl Kind for Legends {
    type Def = LegendDef;
    type Target = Legend;
    type Lowered = LegendRecord;

    fn lower(def: &LegendDef, at: Place, cx: &mut Context) -> Option<LegendRecord> {
        let kinds_at = at.field("kinds");
        let kinds: Vec<_> =
            def.kinds.iter().map(|(name, kind)| lower_kind(name, kind, def, kinds_at.field(name), cx)).collect();
        check_stacks(&kinds, kinds_at, cx);
        let symbols = symbols(def, kinds_at, cx);
        for (index, row) in def.sample.iter().enumerate() {
            let unknown = (1..).zip(row.chars()).find(|(_, symbol)| *symbol != ' ' && !symbols.contains_key(symbol));
            if let Some((column, symbol)) = unknown {
                let message = format!("{symbol:?}, in column {column} of this row, stands for no kind");
                let known = suggest::listed(symbols.keys().map(|symbol| format!("{symbol:?}")), "and");
                cx.error(UNKNOWN_SYMBOL, at.field("sample").index(index), message)
                    .help(format!("the legend has {known}"));
            }
        }
        Some(LegendRecord { kinds, symbols: symbols.into_iter().collect(), sample: def.sample.clone() })
    }

    fn link(cx: &mut Context) -> Option<Linked<Legend>> {
        cx.as_lowered::<Self>()
    }

    fn describe(legend: &Legend) -> Json {
        let (record, bundle) = (legend.record(), legend.bundle());
        let kinds = legend.kinds().zip(record.kinds.iter()).map(|((name, kind), stored)| {
            let symbols = record.symbols.iter().filter(|symbol| symbol.1.to_native() as usize == kind.index());
            let described = json!({
                "symbols": symbols.map(|symbol| symbol.0.to_native()).collect::<String>(),
                "role": legend.role(kind).map(|role| format!("{role:?}")),
                "over": stored.over.as_ref().map(|below| record.kinds[below.to_native() as usize].name.as_str()),
                "effect": super::id_of(bundle, stored.effect.as_ref()),
                "hazard": super::id_of(bundle, stored.hazard.as_ref()),
            });
            (name.to_owned(), described)
        });
        let sample: Vec<_> = record.sample.iter().map(|row| row.as_str()).collect();
        json!({ "kinds": Json::Object(kinds.collect()), "sample": sample })
    }
}

fn lower_kind(name: &str, kind: &SceneKindDef, legend: &LegendDef, at: Place, cx: &mut Context) -> SceneKindRecord {
    let over = kind.over.as_ref().and_then(|below| {
        let index = legend.kinds.get_index_of(below);
        if index.is_none() {
            cx.error(UNKNOWN_SCENE_KIND, at.field("over"), format!("this legend has no kind named {below:?}"))
                .suggest(below, legend.kinds.keys().map(String::as_str));
        }
        index
    });
    SceneKindRecord {
        name: name.into(),
        role: match kind.role {
            RoleDef::Terrain => RoleRecord::Terrain,
            RoleDef::Feature => RoleRecord::Feature,
            RoleDef::Actor => RoleRecord::Actor,
        },
        over: over.map(|index| index as u32),
        effect: kind.effect.as_ref().map(|effect| cx.link(effect)),
        hazard: kind.hazard.as_ref().map(|effect| cx.link(effect)),
    }
}

fn symbols(def: &LegendDef, at: Place, cx: &mut Context) -> BTreeMap<char, u32> {
    let mut symbols = BTreeMap::new();
    for (index, (name, kind)) in (0..).zip(&def.kinds) {
        let taken = kind.symbols.chars().map(|symbol| (symbol, *symbols.entry(symbol).or_insert(index)));
        if let Some((symbol, first)) = taken.filter(|(_, first)| *first != index).min() {
            let first = def.kinds.get_index(first as usize).map_or("", |(name, _)| name);
            cx.error(
                DUPLICATE_SYMBOL,
                at.field(name).field("symbols"),
                format!("{symbol:?} stands for both {first:?} and {name:?}"),
            )
            .also(at.field(first).field("symbols"), "first given here");
        }
    }
    symbols
}

fn check_stacks(kinds: &[SceneKindRecord], at: Place, cx: &mut Context) {
    for (top, kind) in kinds.iter().enumerate() {
        let stack = std::iter::successors(Some(top), |kind| kinds[*kind].over.map(|below| below as usize));
        let stack: Vec<_> = stack.take(kinds.len() + 1).collect();
        let path = |length: usize| suggest::path(stack[..length].iter().map(|kind| kinds[*kind].name.as_str()));
        let at = at.field(&kind.name).field("over");
        match stack[1..].iter().position(|below| *below == top) {
            // A circle is reported at its first member, and not at the kinds that stand on it.
            Some(steps) if stack.iter().all(|below| *below >= top) => {
                cx.error(OVER_CYCLE, at, format!("these kinds sit over each other in a circle: {}", path(steps + 2)));
            }
            None if stack.len() == MAX_LAYERS + 1 && stack.len() <= kinds.len() => {
                cx.error(LIMIT_EXCEEDED, at, format!("a cell holds at most {MAX_LAYERS} kinds: {}", path(stack.len())));
            }
            _ => {}
        }
    }
}
