//! Weapons and the damage chart.

use fwc_runtime::combat::{
    Action, DamageTable, DamageType, Delivery, FireMode, Fuse, Look, Ray, ResistanceClass, Shared, Weapon, WeaponEvent,
    WeaponState,
};
use fwc_runtime::{Bundle, Error, Rng};
use serde_json::{Value, json};

use super::{about, short};
use crate::figures::{blast_distances, number};

/// A projectile with no range of its own is charted to here, in metres.
const FURTHEST: f64 = 1000.0;
const MOST_RECOIL_SHOTS: u32 = 30;

/// `reaches` has the [`reach`] of each.
pub fn weapons(bundle: &Bundle, reaches: &[f64]) -> Result<Value, Error> {
    let weapon = |(weapon, &reach): (Weapon, &f64)| {
        let damage = weapon.shot_damage(weapon.min_range());
        // These are just past each end, which matters where the fall is a step.
        let mut corners = vec![0.0, weapon.min_range().next_down(), weapon.min_range(), reach];
        corners.extend(weapon.falloff().iter().flat_map(|falloff| [falloff.start, falloff.end.next_up()]));
        if weapon.delivery() == Delivery::InPlace {
            corners.extend(blast_distances(&weapon).into_iter().flat_map(|metres| [metres, metres.next_up()]));
        }
        corners.retain(|metres| (0.0..=reach).contains(metres));
        corners.sort_by(f64::total_cmp);
        corners.dedup();
        let falloff: Vec<_> =
            corners.iter().map(|&metres| [short(metres), short(weapon.shot_damage(metres))]).collect();
        Ok(json!({
            "id": weapon.id(), "name": weapon.name(), "about": summary(&weapon)?,
            "damage": short(damage), "rate": short(weapon.rounds_per_minute()), "range": short(reach),
            "burstDps": short(damage * weapon.peak_rate()), "sustainedDps": short(damage * weapon.sustained_rate()),
            "magazine": weapon.magazine().map(|magazine| magazine.capacity), "reload": weapon.magazine().map(|magazine| short(magazine.reload)),
            "falloff": falloff, "recoil": recoil(&weapon)?,
        }))
    };
    bundle.all().zip(reaches).map(weapon).collect()
}

/// Its damage type, and a few words on each of its parts.
fn summary(weapon: &Weapon) -> Result<String, Error> {
    let bundle = weapon.bundle();
    let mode = match (weapon.delivery(), weapon.fire_mode()) {
        (Delivery::Beam, _) => "beam".into(),
        (_, FireMode::Auto) => "auto".into(),
        (_, FireMode::Burst { count, .. }) => format!("bursts of {count}"),
        (_, FireMode::Charge(charge)) => format!("{}\u{a0}s charge", number(charge.time)),
        _ => "single".into(),
    };
    let delivery = match weapon.delivery() {
        Delivery::Melee { .. } => Some("melee"),
        Delivery::InPlace => Some("goes off in place"),
        Delivery::Projectile { homing: Some(_), .. } => Some("homing"),
        Delivery::Projectile { fuse: Fuse::Timed, .. } => Some("timed fuse"),
        Delivery::Projectile { bounce: Some(_), .. } => Some("bouncing"),
        _ => None,
    };
    let radius = weapon.blasts().map(|blast| blast.radius()).reduce(f64::max);
    let pools = weapon.costs().map(|(pool, _)| Ok(bundle.get(pool)?.name().to_lowercase()));
    let pools = pools.collect::<Result<Vec<_>, Error>>()?;
    Ok(about([
        Some(bundle.get(weapon.damage_type())?.name().into()),
        Some(mode),
        delivery.map(Into::into),
        (weapon.pellets() > 1).then(|| format!("{} pellets", weapon.pellets())),
        (weapon.combo().len() > 0).then(|| format!("combo of {}", weapon.combo().len())),
        weapon.pierce().map(|pierce| format!("pierces {}", pierce.count)),
        radius.map(|radius| format!("{}\u{a0}m blast", number(radius))),
        weapon.submunitions().map(|next| format!("splits into {}", next.count)),
        (!pools.is_empty()).then(|| format!("uses {}", pools.join(" and "))),
    ]))
}

pub fn reach(weapon: Weapon) -> f64 {
    match weapon.delivery() {
        Delivery::Projectile { .. } => weapon.reach(weapon.numbers()).min(FURTHEST),
        Delivery::InPlace => blast_distances(&weapon).last().copied().unwrap_or_default(),
        _ => weapon.range(),
    }
}

/// Fires a magazine as fast as the weapon allows, and notes where each shot is aimed.
fn recoil(weapon: &Weapon) -> Result<Vec<[f64; 3]>, Error> {
    const STEPS_A_SHOT: u32 = 8;
    let wanted = weapon.magazine().map_or(u32::MAX, |magazine| magazine.capacity).min(MOST_RECOIL_SHOTS);
    let dt = 60.0 / weapon.rounds_per_minute() / f64::from(STEPS_A_SHOT);
    let (mut gun, mut rng) = (WeaponState::new(weapon), Rng::from_seed(0));
    let mut shots = Vec::new();
    // Pauses between bursts take steps too.
    for _ in 0..wanted * STEPS_A_SHOT * 20 {
        if gun.action() != Action::Charging || gun.action_fraction() == 1.0 {
            gun.set_trigger(false);
            gun.set_trigger(true);
        }
        gun.tick_with(dt, Look::default(), &mut |_: &Ray| None, Shared::default(), &mut rng, |event| {
            if let WeaponEvent::Shot(shot) = event {
                // The look is along +Z, so +X is to the left.
                let [x, y, z] = shot.direction;
                shots
                    .push([-x.atan2(z), y.asin(), shot.cone].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0));
            }
        })?;
        if shots.len() >= wanted as usize {
            break;
        }
    }
    Ok(shots)
}

pub fn damage(bundle: &Bundle) -> Value {
    let sort = |sort: DamageType| {
        let about = if sort.heals() {
            "heals"
        } else if sort.bypasses_armor() {
            "ignores armour"
        } else {
            ""
        };
        json!({ "id": sort.id(), "name": sort.name(), "about": about })
    };
    let table = |table: DamageTable| {
        let curve = table.armor();
        let armor = format!(
            "Armour: {} stops half of a hit, and no amount stops more than {}%.",
            number(curve.half_value),
            number(curve.max_mitigation * 100.0)
        );
        let listed: Value =
            table.listed().map(|(sort, class, value)| json!([sort.index(), class.index(), short(value)])).collect();
        json!({ "id": table.id(), "otherwise": table.default_multiplier(), "listed": listed, "armor": armor })
    };
    json!({
        "types": bundle.all().map(sort).collect::<Value>(),
        "classes": bundle.all().map(|class: ResistanceClass| json!({ "id": class.id(), "name": class.name() })).collect::<Value>(),
        "tables": bundle.all().map(table).collect::<Value>(),
    })
}
