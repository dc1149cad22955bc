//! What every kind shares: reading, inheritance, diagnostics, the bundle and rebuilds.

mod bundle;
mod diagnostics;
mod files;
mod inheritance;
mod manual;
mod overlays;
mod rebuild;
mod schema;
mod xp_curves;

use fwc_runtime::Bundle;
use serde_json::Value;

#[track_caller]
fn described(bundle: &Bundle, kind: &str, id: &str) -> Value {
    serde_json::from_str(&fwc_compiler::describe(bundle, kind, id).unwrap()).unwrap()
}
