//! Conditions on the looter's level and flags.

use fwc_runtime::Bundle;
use fwc_runtime::loot::format::{ArchivedGateRecord, GateRecord};
use fwc_runtime::missions::Flag;
use fwc_schemas::loot::GateDef;

use super::{check_ascending, id_at};
use crate::prelude::*;

pub const OPEN: GateRecord = GateRecord { min_level: 1, max_level: u32::MAX, flags: Vec::new(), not_flags: Vec::new() };

pub fn lower(def: &GateDef, at: Place, cx: &mut Context) -> GateRecord {
    let (min_level, max_level) = (def.min_level.unwrap_or(OPEN.min_level), def.max_level.unwrap_or(OPEN.max_level));
    check_ascending(("min_level", min_level), ("max_level", max_level), at, cx);
    GateRecord {
        min_level,
        max_level,
        flags: def.flags.iter().map(|flag| cx.link(flag)).collect(),
        not_flags: def.not_flags.iter().map(|flag| cx.link(flag)).collect(),
    }
}

/// Why no player passes all of these gates at once, if none does.
pub fn contradiction(gates: &[&GateDef]) -> Option<String> {
    let least = gates.iter().filter_map(|gate| gate.min_level).max();
    let most = gates.iter().filter_map(|gate| gate.max_level).min();
    if let Some((least, most)) = least.zip(most).filter(|(least, most)| most < least) {
        return Some(format!("the level must be at least {least} and at most {most}"));
    }
    let mut set = gates.iter().flat_map(|gate| &gate.flags);
    let flag = set.find(|flag| gates.iter().any(|gate| gate.not_flags.contains(flag)))?;
    Some(format!("flag {flag:?} must be both set and clear"))
}

pub fn describe(gate: &ArchivedGateRecord, bundle: &Bundle) -> Json {
    let ids = |flags: &[Link<Flag>]| flags.iter().map(|flag| id_at(bundle, *flag)).collect::<Vec<_>>();
    json!({
        "min_level": gate.min_level.to_native(),
        "max_level": Some(gate.max_level.to_native()).filter(|level| *level != OPEN.max_level),
        "flags": ids(&gate.flags),
        "not_flags": ids(&gate.not_flags),
    })
}
