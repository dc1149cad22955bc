//! Tests of progression.

mod drafts;
mod equipment;
mod inventory;
mod manual;
mod patches;
mod skill_mistakes;
mod skill_proof;
mod skills;
mod stacks;

use fwc_runtime::combat::{Modifier, Stat};
use fwc_runtime::{Bundle, Handle};

/// Each modifier as its stat's id, its addition and its multiplier.
fn named(bundle: &Bundle, modifiers: impl Iterator<Item = (Handle<Stat>, Modifier)>) -> Vec<(&str, f64, f64)> {
    modifiers.map(|(stat, modifier)| (bundle.id(stat).unwrap(), modifier.add, modifier.multiply)).collect()
}
