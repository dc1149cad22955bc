//! Damage types, resistance classes, and the tables that set one against the other.

use super::format::{ArchivedArmorCurveRecord, DamageTableRecord, DamageTypeRecord, ResistanceClassRecord};
use super::limits::{MAX_BASE, clamp_to};
use crate::bundle::link::Link;
use crate::{Error, Handle};

kind! {
    /// What a target is made of: a column of every [`DamageTable`].
    ResistanceClass { section: "resistance_classes", noun: "resistance class", record: ResistanceClassRecord }
}

impl ResistanceClass {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }
}

kind! {
    /// A sort of damage or healing: a row of every [`DamageTable`].
    DamageType { section: "damage_types", noun: "damage type", record: DamageTypeRecord }
}

impl DamageType {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// Whether armour does nothing against it. True of all healing.
    pub fn bypasses_armor(&self) -> bool {
        self.0.bypass_armor || self.0.heals
    }

    /// Whether it restores health.
    pub fn heals(&self) -> bool {
        self.0.heals
    }
}

kind! {
    /// How well each damage type does against each resistance class, and what armour is worth.
    DamageTable { section: "damage_tables", noun: "damage table", record: DamageTableRecord }
}

/// The curve from armour to mitigation.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ArmorCurve {
    /// The armour that stops half of the damage.
    pub half_value: f64,
    /// The largest share of damage that armour can stop.
    pub max_mitigation: f64,
}

impl From<&ArchivedArmorCurveRecord> for ArmorCurve {
    #[inline]
    fn from(record: &ArchivedArmorCurveRecord) -> Self {
        Self { half_value: record.half_value.into(), max_mitigation: record.max_mitigation.into() }
    }
}

impl ArmorCurve {
    /// The share of damage that `armor` stops. Armour below zero counts as none.
    #[inline]
    pub fn mitigation(&self, armor: f64) -> f64 {
        let armor = clamp_to(armor, 0.0..=f64::MAX);
        self.max_mitigation.min(armor / (armor + self.half_value.max(1e-6)))
    }
}

/// How much of one damage type gets through to one class at one armour value.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Matchup {
    /// The table's entry for the type and the class.
    pub multiplier: f64,
    /// The share that armour stops.
    pub mitigation: f64,
}

impl Matchup {
    /// What one point of damage becomes: `multiplier * (1 - mitigation)`.
    #[inline]
    pub fn net(&self) -> f64 {
        self.multiplier * (1.0 - self.mitigation)
    }
}

/// A [`Matchup`] before the armour is known.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pairing {
    multiplier: f64,
    /// 1, or 0 for a type that bypasses armour: a product is cheaper than a branch.
    armor_counts: f64,
    /// The bits of the first base that does not wound, which for healing is 0.
    wounds_below: u64,
}

impl Pairing {
    pub fn heals(self) -> bool {
        self.wounds_below == 0
    }

    /// Whether it does damage and `base` is in range, in one test. By their bits, negative numbers and NaN are above
    /// every positive number.
    #[inline]
    pub fn wounds_with(self, base: f64) -> bool {
        base.to_bits() < self.wounds_below
    }

    #[inline]
    pub fn with_mitigation(self, mitigation: f64) -> Matchup {
        Matchup { multiplier: self.multiplier, mitigation: mitigation * self.armor_counts }
    }
}

impl DamageTable {
    /// The multiplier of every pair that the table does not list.
    pub fn default_multiplier(&self) -> f64 {
        self.0.default_multiplier.into()
    }

    /// What armour is worth.
    pub fn armor(&self) -> ArmorCurve {
        ArmorCurve::from(&self.0.armor)
    }

    /// The pairs that the table lists, by type and then class, each in id order.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = (Handle<DamageType>, Handle<ResistanceClass>, f64)> {
        let bundle = self.bundle();
        self.0
            .multipliers
            .iter()
            .map(|cell| (bundle.handle(cell.damage_type), bundle.handle(cell.class), cell.value.into()))
    }

    /// How `damage_type` does against `class` behind `armor`. Allocates nothing.
    ///
    /// # Errors
    /// A handle is from another bundle.
    pub fn matchup(
        &self,
        damage_type: Handle<DamageType>,
        class: Handle<ResistanceClass>,
        armor: f64,
    ) -> Result<Matchup, Error> {
        let pairing = self.pairing(self.bundle().link(damage_type)?, self.bundle().link(class)?);
        Ok(pairing.with_mitigation(self.armor().mitigation(armor)))
    }

    pub(super) fn pairing(&self, damage_type: Link<DamageType>, class: Link<ResistanceClass>) -> Pairing {
        let cells = &self.0.multipliers;
        let found = cells.binary_search_by_key(&(damage_type, class), |cell| (cell.damage_type, cell.class));
        let sort = self.bundle().record(damage_type);
        Pairing {
            multiplier: found.map_or(self.0.default_multiplier, |index| cells[index].value).into(),
            armor_counts: if sort.bypass_armor || sort.heals { 0.0 } else { 1.0 },
            wounds_below: if sort.heals { 0 } else { MAX_BASE.next_up().to_bits() },
        }
    }
}
