//! Content as studios keep it: sheets, constants, mods, and the corners of RON and JSON.

mod constants;
mod csv;
mod mods;
mod sheets;
mod syntax;
mod workbooks;

use fwc_compiler::Build;
use serde_json::Value;

/// Enough for a weapon to build.
const COMBAT: &str = r#"(
    resistance_classes: { "hide": () }, damage_types: { "blunt": () }, damage_tables: { "main": () },
    weapons: { "sling": (rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 30), damage: (type: "blunt", base: 10)) },
)"#;

#[track_caller]
fn described(build: &Build, kind: &str, id: &str) -> Value {
    serde_json::from_str(&fwc_compiler::describe(&fwc_tests::built(build), kind, id).unwrap()).unwrap()
}
