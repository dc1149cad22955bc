//! Damage, statuses, weapons and game feel.

pub mod damage;
pub mod stats;
pub mod targets;
pub mod weapons;

use fwc_runtime::{Bundle, Handle};

use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<stats::Stats>(),
        row::<damage::ResistanceClasses>(),
        row::<damage::DamageTypes>(),
        row::<damage::DamageTables>(),
        row::<targets::Targets>(),
        row::<weapons::Weapons>(),
    ],
    codes: &[],
};

/// Reports two fields of the struct at `at` that are the wrong way round, and then gives `None`.
fn require_at_least(high: (&str, f64), low: (&str, f64), at: Place, cx: &mut Context) -> Option<()> {
    let ((high, above), (low, below)) = (high, low);
    if above >= below {
        return Some(());
    }
    let (high_at, low_at) = (at.field(high), at.field(low));
    if high_at.is_written() {
        let error = cx.error(
            OUT_OF_RANGE,
            high_at,
            format!("`{high}` must be at least `{low}`, which is {below}, but is {above}"),
        );
        if low_at.is_written() {
            error.also(low_at, format!("`{low}` is set here"));
        }
    } else {
        cx.error(
            OUT_OF_RANGE,
            low_at,
            format!("`{low}` must be at most `{high}`, which is {above} by default, but is {below}"),
        );
    }
    None
}

fn id<K: fwc_runtime::Kind>(bundle: &Bundle, handle: Handle<K>) -> &str {
    bundle.id(handle).unwrap_or_default()
}

fn object(fields: impl Iterator<Item = (&'static str, f64)>) -> Json {
    fields.collect()
}
