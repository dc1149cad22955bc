//! What a save made with the old bundle could lose under the new one.
//!
//! Every save restores, so a breaking change is one that makes `restore` take something away. That is a name that is
//! gone (`names`), or a tighter rule on something that is still there (`rules`). So is one that locks a save out of a mission.

mod names;
mod rules;

use fwc_compiler::campaign::lockouts;
use fwc_runtime::Bundle;

use super::definitions::Change;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Breaking {
    pub kind: String,
    pub id: String,
    /// What sort of part it concerns, and its name. `None` for the whole definition.
    pub part: Option<(&'static str, String)>,
    /// What changed and what that costs, to follow the name in a sentence. `None` when the name is gone.
    pub reason: Option<String>,
}

pub fn breaking(old: &Bundle, new: &Bundle, changes: &[Change]) -> Vec<Breaking> {
    let mut found = names::lost(old, new, changes);
    found.extend(rules::tightened(old, new, changes));
    for lockout in lockouts(old, new) {
        found.push(Breaking { kind: "missions".into(), id: lockout.mission, part: None, reason: Some(lockout.reason) });
    }
    found.sort();
    found.dedup();
    found
}
