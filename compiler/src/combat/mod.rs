//! Damage, statuses, weapons and game feel.

/// A JSON object of the named fields of a value.
macro_rules! object {
    ($value:expr => $($field:ident),+) => {{
        let value = &$value;
        serde_json::json!({ $(stringify!($field): value.$field),+ })
    }};
}

pub mod damage;
pub mod feel;
pub mod hit_zones;
pub mod matrices;
pub mod pools;
pub mod stats;
pub mod statuses;
pub mod targets;
pub mod weapons;

use foldhash::HashMap;
use fwc_runtime::format::Stored;
use fwc_runtime::{Bundle, Handle};
use fwc_schemas::{Definition, Ref};

use crate::diagnostics::codes::{DUPLICATE_KEY, OUT_OF_RANGE};
use crate::prelude::*;

codes! {
    /// `default_zone` or `head_zone` names a zone that the set of hit zones does not have.
    UNKNOWN_ZONE = "unknown-zone";
    /// A warning: a critical hit on a zone deals less than an ordinary one. A crit's multiplier is
    /// used instead of the zone's, not on top of it.
    WEAK_CRIT = "weak-crit";
    /// A resistance matrix uses a category or property that its `category_ids` or `property_ids` leave out.
    UNDECLARED_NAME = "undeclared-name";
    /// A warning: a damaging status ends before its first pulse, so on its own it deals nothing.
    STATUS_NEVER_PULSES = "status-never-pulses";
    /// A warning: a value is written that can change nothing, given the values around it.
    HAS_NO_EFFECT = "has-no-effect";
    /// A warning: at 60 ticks a second, `max_shots_per_tick` keeps the weapon below its rate of fire.
    RATE_UNREACHABLE = "rate-unreachable";
    /// A warning: a weapon's muzzle, impact, blast or hitscan tracer effect never ends, so each shot would leave one playing.
    ENDLESS_SHOT_EFFECT = "endless-shot-effect";
    /// Two fields of a weapon or a pool cannot be used together, such as a beam and a `fire_mode` other than `Auto`.
    CONFLICTING_FIELDS = "conflicting-fields";
    /// A phase that sets time scales comes after one that uses world time, so it would act a frame late.
    PHASE_ORDER = "phase-order";
}

pub const AREA: Area = Area {
    kinds: &[
        row::<stats::Stats>(),
        row::<damage::ResistanceClasses>(),
        row::<damage::DamageTypes>(),
        row::<damage::DamageTables>(),
        row::<matrices::ResistanceMatrices>(),
        row::<hit_zones::HitZoneSets>(),
        row::<statuses::Statuses>(),
        row::<statuses::Meters>(),
        row::<targets::Targets>(),
        row::<pools::Pools>(),
        row::<weapons::Weapons>(),
        row::<feel::FeelProfiles>(),
    ],
    codes: &[CODES],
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

fn ids<K: fwc_runtime::Kind>(bundle: &Bundle, handles: impl Iterator<Item = Handle<K>>) -> Json {
    handles.map(|handle| id(bundle, handle)).collect()
}

/// Reports each name that a list repeats. `place` gives where an item is written.
pub fn check_unrepeated<'a, 'p>(
    names: impl IntoIterator<Item = &'a str>,
    place: impl Fn(usize) -> Place<'p>,
    cx: &mut Context,
) {
    let mut firsts = HashMap::default();
    for (index, name) in names.into_iter().enumerate() {
        let first = *firsts.entry(name).or_insert(index);
        if first != index {
            cx.error(DUPLICATE_KEY, place(index), format!("{name:?} is listed twice")).also(place(first), "first here");
        }
    }
}

/// Links a list of references, in which a repeat is a mistake.
pub fn link_all<D: Definition, T: Stored>(references: &[Ref<D>], at: Place, cx: &mut Context) -> Vec<Link<T>> {
    check_unrepeated(references.iter().map(Ref::id), |index| at.index(index), cx);
    references.iter().map(|reference| cx.link(reference)).collect()
}
