//! Weapons.

mod checks;
mod describe;
mod handling;
mod rounds;

use fwc_runtime::Bundle;
use fwc_runtime::combat::format::{
    ChargeRecord, ComboRecord, DeliveryRecord, ExtrasRecord, FireModeRecord, MagazineRecord, MechanismRecord,
    PayloadRecord, PierceRecord, ReserveRecord, StrikeRecord, SubmunitionsRecord, WeaponParts, WeaponRecord,
};
use fwc_runtime::combat::{Weapon, WeaponNumber};
use fwc_runtime::format::NO_PART;
use fwc_schemas::combat::{AffectsDef, DamageDef, DeliveryDef, FireModeDef, MagazineDef, WeaponDef, WeaponNumberDef};
use handling::{lower_falloff, lower_feedback, lower_recoil, lower_spread};
use rounds::{lower_affects, lower_blast, lower_delivery, lower_payload};

use super::{CONFLICTING_FIELDS, require_at_least};
use crate::pipeline::{DistinctParts, Part};
use crate::prelude::*;

pub struct Weapons;

pub struct LoweredWeapon {
    name: String,
    rounds_per_minute: f64,
    mechanism: Part<MechanismRecord>,
    delivery: Part<DeliveryRecord>,
    damage: Option<Part<PayloadRecord>>,
    magazine: Option<Part<MagazineRecord>>,
}

impl Kind for Weapons {
    type Def = WeaponDef;
    type Target = Weapon;
    type Lowered = LoweredWeapon;

    fn lower(def: &WeaponDef, at: Place, cx: &mut Context) -> Option<LoweredWeapon> {
        checks::check_parts(def, at, cx);
        let main_damage = checks::follow_submunitions(def, at, cx);
        let (handling, handling_at) = (&def.handling, at.field("handling"));
        Some(LoweredWeapon {
            name: def.name.clone().unwrap_or_default(),
            rounds_per_minute: def.rounds_per_minute.0,
            delivery: Part::new(lower_delivery(&def.delivery, at.field("delivery"), cx)),
            damage: def.damage.as_ref().map(|damage| Part::new(lower_payload(damage, at.field("damage"), cx))),
            magazine: def.magazine.as_ref().map(|it| Part::new(lower_magazine(it, at.field("magazine"), cx))),
            mechanism: Part::new(MechanismRecord {
                ads_time: handling.ads_time.0,
                fire_mode: lower_fire_mode(def.fire_mode, at.field("fire_mode"), cx),
                spread: handling.spread.as_ref().map(|spread| lower_spread(spread, handling_at.field("spread"), cx)),
                recoil: handling.recoil.as_ref().map(|recoil| lower_recoil(recoil, handling_at.field("recoil"), cx)),
                falloff: def.falloff.as_ref().map(|falloff| lower_falloff(falloff, at.field("falloff"), cx)),
                feedback: def.feedback.as_ref().map(|feedback| lower_feedback(feedback, at.field("feedback"), cx)),
                extras: lower_extras(def, at, cx),
                pellets: def.pellets as u8,
                max_shots_per_tick: def.max_shots_per_tick.map(|max| max as u8),
                auto_reload: def.auto_reload,
                is_named: def.name.is_some(),
                damage_type: cx.link(&main_damage?.damage_type),
            }),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Weapon>> {
        let weapons = cx.all_lowered::<Self>()?;
        let (mut mechanisms, mut deliveries) = (DistinctParts::default(), DistinctParts::default());
        let (mut damages, mut magazines) = (DistinctParts::default(), DistinctParts::default());
        let mut records = Vec::with_capacity(weapons.len());
        for weapon in &weapons {
            records.push(WeaponRecord {
                rounds_per_minute: weapon.rounds_per_minute,
                mechanism: mechanisms.add(&weapon.mechanism),
                delivery: deliveries.add(&weapon.delivery),
                damage: weapon.damage.as_ref().map_or(NO_PART, |damage| damages.add(damage)),
                magazine: weapon.magazine.as_ref().map_or(NO_PART, |magazine| magazines.add(magazine)),
            });
        }
        let parts = WeaponParts {
            names: weapons.iter().map(|weapon| weapon.name.as_str()).collect(),
            mechanisms: mechanisms.list,
            deliveries: deliveries.list,
            damages: damages.list,
            magazines: magazines.list,
        };
        cx.linked::<Self>(&records, parts)
    }

    fn play(bundle: &Bundle, cx: &mut Context) {
        checks::check_room(bundle, cx);
    }

    fn describe(weapon: &Weapon) -> Json {
        describe::weapon(weapon)
    }
}

pub fn number(def: WeaponNumberDef) -> WeaponNumber {
    match def {
        WeaponNumberDef::RoundsPerMinute => WeaponNumber::RoundsPerMinute,
        WeaponNumberDef::Damage => WeaponNumber::Damage,
        WeaponNumberDef::Pellets => WeaponNumber::Pellets,
        WeaponNumberDef::Range => WeaponNumber::Range,
        WeaponNumberDef::Speed => WeaponNumber::Speed,
        WeaponNumberDef::Capacity => WeaponNumber::Capacity,
        WeaponNumberDef::Reload => WeaponNumber::Reload,
        WeaponNumberDef::Spread => WeaponNumber::Spread,
        WeaponNumberDef::Recoil => WeaponNumber::Recoil,
        WeaponNumberDef::AdsTime => WeaponNumber::AdsTime,
    }
}

/// Why gear cannot replace one of a weapon's numbers, as in "this weapon ...". `None` when it can.
pub fn lacks(weapon: &WeaponDef, number: WeaponNumber) -> Option<&'static str> {
    let has_base = |damage: &DamageDef| damage.base.is_some_and(|base| base.0 > 0.0);
    match number {
        WeaponNumber::Damage if !payloads(weapon).any(has_base) => Some("has no base damage of its own"),
        WeaponNumber::Range if matches!(weapon.delivery, DeliveryDef::InPlace) => Some("goes off in place"),
        WeaponNumber::Speed if !matches!(weapon.delivery, DeliveryDef::Projectile { .. }) => {
            Some("fires no projectile")
        }
        WeaponNumber::Capacity | WeaponNumber::Reload if weapon.magazine.is_none() => Some("has no magazine"),
        _ => None,
    }
}

/// A weapon's own `damage`, and then that of each blast.
pub fn payloads(weapon: &WeaponDef) -> impl Iterator<Item = &DamageDef> {
    weapon.damage.iter().chain(weapon.blasts.iter().map(|blast| &blast.damage))
}

fn lower_fire_mode(mode: FireModeDef, at: Place, cx: &mut Context) -> FireModeRecord {
    match mode {
        FireModeDef::Single => FireModeRecord::Single,
        FireModeDef::Auto => FireModeRecord::Auto,
        FireModeDef::Burst { count, pause, repeat } => {
            FireModeRecord::Burst { count: count as u8, repeat, pause: pause.0 }
        }
        FireModeDef::Charge { time, min_time, damage_scale, speed_scale, auto_release } => {
            require_at_least(("time", time.0), ("min_time", min_time.0), at, cx);
            FireModeRecord::Charge(Box::new(ChargeRecord {
                time: time.0,
                min_time: min_time.0,
                damage_scale: damage_scale.0,
                speed_scale: speed_scale.0,
                auto_release,
            }))
        }
    }
}

fn lower_magazine(magazine: &MagazineDef, at: Place, cx: &mut Context) -> MagazineRecord {
    if magazine.pool.is_some() && magazine.reserve.is_some() {
        cx.error(CONFLICTING_FIELDS, at.field("pool"), "spare rounds come from a `pool` or a `reserve`, not both")
            .also(at.field("reserve"), "the reserve")
            .help("remove one of them; write `None` for one that is inherited");
    }
    let reserve = match (&magazine.pool, magazine.reserve) {
        (Some(pool), _) => ReserveRecord::Pool(cx.link(pool)),
        (None, Some(rounds)) => ReserveRecord::Rounds(rounds),
        (None, None) => ReserveRecord::Unlimited,
    };
    MagazineRecord { reload: magazine.reload.0, capacity: magazine.capacity, reserve }
}

/// `None` for a plain gun.
fn lower_extras(def: &WeaponDef, at: Place, cx: &mut Context) -> Option<Box<ExtrasRecord>> {
    let is_plain = def.wind_up.0 == 0.0
        && def.recovery.0 == 0.0
        && def.min_range.0 == 0.0
        && def.blasts.is_empty()
        && def.costs.is_empty()
        && def.pierce.is_none()
        && def.submunitions.is_none()
        && def.combo.is_none()
        && !def.passes_obstacles
        && def.affects == AffectsDef::All;
    if is_plain {
        return None;
    }
    let blasts = def.blasts.iter().enumerate();
    let blasts = blasts.map(|(index, blast)| lower_blast(blast, def.affects, at.field("blasts").index(index), cx));
    let combo = def.combo.as_ref().map(|combo| {
        let strikes = combo.strikes.iter().map(|strike| StrikeRecord {
            damage_scale: strike.damage_scale.0,
            wind_up: strike.wind_up.unwrap_or(def.wind_up).0,
            recovery: strike.recovery.unwrap_or(def.recovery).0,
        });
        Box::new(ComboRecord { window: combo.window.0, strikes: strikes.collect() })
    });
    Some(Box::new(ExtrasRecord {
        wind_up: def.wind_up.0,
        recovery: def.recovery.0,
        min_range: def.min_range.0,
        blasts: blasts.collect(),
        costs: def.costs.iter().map(|(pool, cost)| (cx.link(pool), cost.0)).collect(),
        pierce: def
            .pierce
            .map(|pierce| Box::new(PierceRecord { damage_scale: pierce.damage_scale.0, count: pierce.count as u16 })),
        submunitions: def.submunitions.as_ref().map(|next| {
            Box::new(SubmunitionsRecord { cone: next.cone.0, weapon: cx.link(&next.weapon), count: next.count as u8 })
        }),
        combo,
        affects: lower_affects(def.affects),
        passes_obstacles: def.passes_obstacles,
    }))
}
