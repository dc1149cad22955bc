//! Flags and unlocks, and the results that change them.

use foldhash::HashMap;
use fwc_runtime::missions::format::{ChangeRecord, FlagRecord, UnlockRecord};
use fwc_runtime::missions::{Flag, Unlock};
use fwc_schemas::Ref;
use fwc_schemas::missions::{FlagDef, ResultsDef, UnlockDef};

use super::codes::CONFLICTING_RESULTS;
use crate::prelude::*;

pub struct Flags;

impl Kind for Flags {
    type Def = FlagDef;
    type Target = Flag;
    type Lowered = FlagRecord;

    fn lower(def: &FlagDef, _: Place, _: &mut Context) -> Option<FlagRecord> {
        Some(FlagRecord { external: def.external, initial: def.initial })
    }

    fn link(cx: &mut Context) -> Option<Linked<Flag>> {
        cx.as_lowered::<Self>()
    }

    fn describe(flag: &Flag) -> Json {
        json!({ "external": flag.is_external(), "initial": flag.initial() })
    }
}

pub struct Unlocks;

impl Kind for Unlocks {
    type Def = UnlockDef;
    type Target = Unlock;
    type Lowered = UnlockRecord;

    fn lower(def: &UnlockDef, _: Place, _: &mut Context) -> Option<UnlockRecord> {
        Some(UnlockRecord { name: def.name.clone(), external: def.external })
    }

    fn link(cx: &mut Context) -> Option<Linked<Unlock>> {
        cx.as_lowered::<Self>()
    }

    fn describe(unlock: &Unlock) -> Json {
        json!({ "name": unlock.name(), "external": unlock.is_external() })
    }
}

pub fn lower_results(results: &ResultsDef, at: Place, cx: &mut Context) -> Vec<ChangeRecord> {
    lower_changes(&results.set, &results.clear, &results.unlocks, at, cx)
}

/// `at` is the struct that has the fields `set` and `clear`.
pub fn lower_changes(
    set: &[Ref<FlagDef>],
    clear: &[Ref<FlagDef>],
    unlocks: &[Ref<UnlockDef>],
    at: Place,
    cx: &mut Context,
) -> Vec<ChangeRecord> {
    if !clear.is_empty() {
        let set_at: HashMap<_, _> = set.iter().zip(0..).collect();
        for (index, flag) in clear.iter().enumerate() {
            if let Some(other) = set_at.get(flag) {
                cx.error(
                    CONFLICTING_RESULTS,
                    at.field("clear").index(index),
                    format!("flag {flag:?} is both set and cleared"),
                )
                .also(at.field("set").index(*other), "it is set here");
            }
        }
    }
    let flags = set.iter().map(|flag| (flag, true)).chain(clear.iter().map(|flag| (flag, false)));
    let mut changes: Vec<_> = flags.map(|(flag, value)| ChangeRecord::Flag(cx.link(flag), value)).collect();
    changes.extend(unlocks.iter().map(|unlock| ChangeRecord::Unlock(cx.link(unlock))));
    changes
}
