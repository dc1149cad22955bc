//! The state of a weapon that a patch has removed.

use std::sync::Arc;

use super::{Weapon, WeaponSnapshot, WeaponState};
use crate::bundle::kind::Stored;
use crate::bundle::link::{Link, NO_PART};
use crate::bundle::placeholder;
use crate::bundle::tables::Reader;
use crate::combat::DamageType;
use crate::combat::format::{
    DamageTypeRecord, DeliveryRecord, FireModeRecord, MechanismRecord, WeaponParts, WeaponRecord,
};
use crate::save::Adjustments;
use crate::{Change, Error};

impl WeaponState {
    /// Whether its weapon was gone from the content that it was restored under. Such a state never fires, and its
    /// [`weapon`](Self::weapon) is an empty one with the same id. Its snapshot is the one that it came from, so it
    /// loses nothing if the weapon comes back.
    #[inline]
    pub fn is_removed(&self) -> bool {
        self.kept_save.is_some()
    }

    pub(super) fn placeholder(id: &str, save: &WeaponSnapshot) -> Result<Self, Error> {
        let mut adjustments = Adjustments::default();
        adjustments.add(Weapon::NOUN, id, Change::Removed, 1);
        let mut state = Self::new(&empty_weapon(id)?);
        state.kept_save = Some(Arc::new(save.clone()));
        state.adjustments = adjustments[..].into();
        Ok(state)
    }
}

fn empty_weapon(id: &str) -> Result<Weapon, Error> {
    let mechanism = MechanismRecord {
        ads_time: 1.0,
        fire_mode: FireModeRecord::Single,
        damage_type: Link::new(0),
        spread: None,
        recoil: None,
        falloff: None,
        feedback: None,
        extras: None,
        pellets: 1,
        max_shots_per_tick: None,
        auto_reload: false,
        is_named: false,
    };
    let parts =
        WeaponParts { mechanisms: vec![mechanism], deliveries: vec![DeliveryRecord::InPlace], ..Default::default() };
    let weapon =
        WeaponRecord { rounds_per_minute: 60.0, mechanism: 0, delivery: 0, damage: NO_PART, magazine: NO_PART };
    let damage_type = DamageTypeRecord { name: None, bypass_armor: false, heals: false };
    placeholder::open(
        &[
            &placeholder::section::<Weapon>(id, weapon, parts)?,
            &placeholder::section::<DamageType>(id, damage_type, ())?,
        ],
        const { &[Reader::of::<Weapon>(), Reader::of::<DamageType>()] },
    )
}
