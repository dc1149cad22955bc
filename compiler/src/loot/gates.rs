//! Conditions on the looter's level, flags and inputs.

use fwc_runtime::Bundle;
use fwc_runtime::loot::format::{
    ArchivedConditionRecord, ArchivedGateRecord, ConditionRecord, GateRecord, InputRangeRecord,
};
use fwc_schemas::loot::{ConditionDef, GateDef, InputRange, LootInputDef};
use fwc_schemas::missions::FlagDef;
use fwc_schemas::{Ref, RefMap};

use super::{check_ascending, id_at};
use crate::prelude::*;

pub const OPEN: GateRecord = GateRecord {
    all: ConditionRecord {
        min_level: 1,
        max_level: u32::MAX,
        flags: Vec::new(),
        not_flags: Vec::new(),
        inputs: Vec::new(),
    },
    any_of: Vec::new(),
};

/// A gate's own fields, or one of its alternatives.
#[derive(Clone, Copy)]
struct Condition<'a> {
    min_level: Option<u32>,
    max_level: Option<u32>,
    flags: &'a [Ref<FlagDef>],
    not_flags: &'a [Ref<FlagDef>],
    inputs: &'a RefMap<LootInputDef, InputRange>,
}

impl<'a> From<&'a GateDef> for Condition<'a> {
    fn from(GateDef { min_level, max_level, flags, not_flags, inputs, .. }: &'a GateDef) -> Self {
        Self { min_level: *min_level, max_level: *max_level, flags, not_flags, inputs }
    }
}

impl<'a> From<&'a ConditionDef> for Condition<'a> {
    fn from(ConditionDef { min_level, max_level, flags, not_flags, inputs }: &'a ConditionDef) -> Self {
        Self { min_level: *min_level, max_level: *max_level, flags, not_flags, inputs }
    }
}

pub fn lower(def: &GateDef, at: Place, cx: &mut Context) -> GateRecord {
    let all = lower_condition(def.into(), at, cx);
    let choices = def.any_of.iter().enumerate();
    let any_of = choices.map(|(index, choice)| lower_condition(choice.into(), at.field("any_of").index(index), cx));
    GateRecord { all, any_of: any_of.collect() }
}

fn lower_condition(def: Condition, at: Place, cx: &mut Context) -> ConditionRecord {
    let (min_level, max_level) = (def.min_level.unwrap_or(1), def.max_level.unwrap_or(u32::MAX));
    check_ascending(("min_level", min_level), ("max_level", max_level), at, cx);
    let mut inputs = Vec::new();
    for (input, range) in def.inputs.iter() {
        let (min, max) = (range.min.map_or(f64::MIN, |min| min.0), range.max.map_or(f64::MAX, |max| max.0));
        check_ascending(("min", min), ("max", max), at.field("inputs").field(input.id()), cx);
        inputs.push(InputRangeRecord { input: cx.link(input), min, max });
    }
    ConditionRecord {
        min_level,
        max_level,
        flags: def.flags.iter().map(|flag| cx.link(flag)).collect(),
        not_flags: def.not_flags.iter().map(|flag| cx.link(flag)).collect(),
        inputs,
    }
}

/// Why no player passes all of these gates at once, if their levels or flags show that none does.
/// Inputs are not compared, since a `With` may change them between two gates.
pub fn contradiction(gates: &[&GateDef]) -> Option<String> {
    let required: Vec<Condition> = gates.iter().map(|gate| (*gate).into()).collect();
    if let Some(reason) = conflict(&required) {
        return Some(reason);
    }
    let is_ruled_out = |choice: &ConditionDef| conflict(&[&required[..], &[choice.into()]].concat()).is_some();
    let has_no_choice = gates.iter().any(|gate| !gate.any_of.is_empty() && gate.any_of.iter().all(is_ruled_out));
    has_no_choice.then(|| "no alternative in `any_of` can hold".into())
}

fn conflict(conditions: &[Condition]) -> Option<String> {
    let least = conditions.iter().filter_map(|condition| condition.min_level).max();
    let most = conditions.iter().filter_map(|condition| condition.max_level).min();
    if let Some((least, most)) = least.zip(most)
        && most < least
    {
        return Some(format!("the level must be at least {least} and at most {most}"));
    }
    let mut set = conditions.iter().flat_map(|condition| condition.flags);
    let flag = set.find(|flag| conditions.iter().any(|condition| condition.not_flags.contains(flag)))?;
    Some(format!("flag {flag:?} must be both set and clear"))
}

pub fn describe(gate: &ArchivedGateRecord, bundle: &Bundle) -> Json {
    let mut description = describe_condition(&gate.all, bundle);
    description["any_of"] = gate.any_of.iter().map(|choice| describe_condition(choice, bundle)).collect();
    description
}

fn describe_condition(condition: &ArchivedConditionRecord, bundle: &Bundle) -> Json {
    let bound = |bound: f64| Some(bound).filter(|bound| bound.abs() < f64::MAX);
    let inputs = condition.inputs.iter().map(|range| {
        (id_at(bundle, range.input), json!({ "min": bound(range.min.into()), "max": bound(range.max.into()) }))
    });
    json!({
        "min_level": condition.min_level.to_native(),
        "max_level": Some(condition.max_level.to_native()).filter(|level| *level != u32::MAX),
        "flags": condition.flags.iter().map(|flag| id_at(bundle, *flag)).collect::<Json>(),
        "not_flags": condition.not_flags.iter().map(|flag| id_at(bundle, *flag)).collect::<Json>(),
        "inputs": inputs.collect::<Json>(),
    })
}
