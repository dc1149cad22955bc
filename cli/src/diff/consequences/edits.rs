//! Which of the old bundle's definitions play differently in the new one.
//!
//! A figure that reads none of them is the same in both, since it can only come to read something new through a
//! definition that was edited.

use std::collections::BTreeMap;

use fwc_compiler::measure::AnyHandle;
use fwc_runtime::combat::{DamageTable, DamageType, HitZones, Meter, Pool, Stat, Status, Target, Weapon};
use fwc_runtime::loot::{GearCatalog, LootInput, LootTable, PityCounter};
use fwc_runtime::{Bundle, Kind};

use crate::diff::definitions::{Change, What};

/// Fields that no figure reads.
const COSMETIC: [&str; 4] = ["name", "feedback", "visual", "custom"];

/// The paths of each one's changed fields.
pub struct Edits<'a>(BTreeMap<AnyHandle, Vec<&'a str>>);

impl<'a> Edits<'a> {
    pub fn new(old: &Bundle, changes: &'a [Change]) -> Self {
        let mut edits = Self(BTreeMap::new());
        for add in [
            Self::add::<Weapon>,
            Self::add::<Pool>,
            Self::add::<DamageType>,
            Self::add::<DamageTable>,
            Self::add::<Status>,
            Self::add::<Stat>,
            Self::add::<Target>,
            Self::add::<HitZones>,
            Self::add::<Meter>,
            Self::add::<GearCatalog>,
            Self::add::<LootTable>,
            Self::add::<LootInput>,
            Self::add::<PityCounter>,
        ] {
            add(&mut edits, old, changes);
        }
        edits
    }

    fn add<K: Kind>(&mut self, old: &Bundle, changes: &'a [Change]) {
        // A built-in kind's name gains a prefix when a game's own table takes it.
        for change in changes.iter().filter(|change| change.kind.ends_with(K::NAME)) {
            let Ok(handle) = old.find::<K>(change.old_id()) else { continue };
            let paths = change.fields.iter().map(|field| field.path.as_str());
            let mut paths: Vec<_> =
                paths.filter(|path| !COSMETIC.contains(&path.split('.').next().unwrap_or(path))).collect();
            if matches!(change.what, What::Added | What::Removed) {
                paths.push("");
            }
            if !paths.is_empty() {
                self.0.entry(handle.into()).or_default().extend(paths);
            }
        }
    }

    pub fn touch(&self, handles: impl IntoIterator<Item = AnyHandle>) -> bool {
        handles.into_iter().any(|handle| self.0.contains_key(&handle))
    }

    pub fn fields(&self, handle: impl Into<AnyHandle>) -> &[&'a str] {
        self.0.get(&handle.into()).map_or(&[], Vec::as_slice)
    }
}
