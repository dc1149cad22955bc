//! Weapons, time to kill and the damage chart.

use fwc_runtime::combat::{
    Action, DamageTable, DamageType, Delivery, DuelEnd, FireMode, Fuse, Look, Ray, ResistanceClass, Shared, Target,
    Weapon, WeaponEvent, WeaponState,
};
use fwc_runtime::{Bundle, Error, Rng};
use serde_json::{Value, json};

use super::{about, short};
use crate::build::Progress;
use crate::figures::{Fights, blast_distances, heals, number, rounded};

/// A projectile with no range of its own is charted to here, in metres.
const FURTHEST: f64 = 1000.0;
const MOST_RECOIL_SHOTS: u32 = 30;
/// These keep the page to a few megabytes.
const MOST_FIGHTS: usize = 400_000;
const MOST_TARGETS: usize = 200;
const MOST_TABLES: usize = 8;

pub fn weapons(bundle: &Bundle) -> Result<Value, Error> {
    let weapon = |weapon: Weapon| {
        let (damage, reach) = (weapon.shot_damage(weapon.min_range()), reach(&weapon));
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
    bundle.all().map(weapon).collect()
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

fn reach(weapon: &Weapon) -> f64 {
    match weapon.delivery() {
        Delivery::Projectile { ballistics, acceleration, .. } => {
            let speed = ballistics.speed + acceleration * ballistics.lifetime / 2.0;
            weapon.range().min(speed * ballistics.lifetime).min(FURTHEST)
        }
        Delivery::InPlace => blast_distances(weapon).last().copied().unwrap_or_default(),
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

pub fn duels(bundle: &Bundle, wanted_distances: &[f64], progress: &Progress) -> Result<Value, Error> {
    let (tables, targets) = (bundle.all::<DamageTable>(), bundle.all::<Target>());
    let weapons: Vec<Weapon> = bundle.all().filter(|weapon| !heals(bundle, weapon)).collect();
    let whole = [weapons.len(), targets.len(), tables.len()];
    let (tables, targets): (Vec<_>, Vec<_>) =
        (tables.take(MOST_TABLES).collect(), targets.take(MOST_TARGETS).collect());
    let cells = (targets.len() * tables.len()).max(1);
    let mut distances = wanted_distances.to_vec();
    if distances.is_empty() {
        distances = round_distances(&weapons, weapons.len() * cells);
    }
    let mut weapons = &weapons[..weapons.len().min(MOST_FIGHTS / cells)];
    distances.truncate((MOST_FIGHTS / (weapons.len() * cells).max(1)).max(1));

    // Every weapon at one distance tells more than some weapons at several, so distances are played in turn.
    let mut fights = Fights::new();
    let mut slices = vec![Vec::new(); distances.len()];
    for (nth, (slice, &metres)) in slices.iter_mut().zip(&distances).enumerate() {
        for weapon in weapons {
            if fights.are_spent() {
                break;
            }
            progress.show("fights", nth * weapons.len() + slice.len(), distances.len() * weapons.len());
            let pairs = tables.iter().flat_map(|table| targets.iter().map(move |target| (table, target)));
            let row = pairs.map(|(table, target)| {
                let end = fights.play(weapon, target, table, metres)?;
                Ok((end.seconds.map(as_shown), end.shots, letter(end.end)))
            });
            slice.push(row.collect::<Result<Vec<_>, Error>>()?);
        }
        if nth == 0 {
            weapons = &weapons[..slice.len()];
        }
    }
    slices.retain(|slice| slice.len() == weapons.len());
    distances.truncate(slices.len());
    let (seconds, shots, ends): (Vec<_>, Vec<_>, String) = slices.into_iter().flatten().flatten().collect();
    let played: Vec<_> = weapons.iter().map(|weapon| weapon.handle().index()).collect();
    let shown = [played.len(), targets.len(), tables.len()];
    let omitted = (shown != whole).then(|| {
        let cut = (0..3).filter(|at| shown[*at] < whole[*at]);
        let cut: Vec<_> = cut
            .map(|at| format!("{} of {} {}", shown[at], whole[at], ["weapons", "targets", "damage tables"][at]))
            .collect();
        format!("To keep the page small, this has the first {}. `fwc query ttk` gives any pair.", cut.join(" and "))
    });
    let target = |target: &Target| {
        let armor = (target.armor() > 0.0).then(|| format!("{}\u{a0}armour", number(target.armor())));
        let shield = target.shield().map(|shield| format!("{}\u{a0}shield", number(shield.supply.capacity)));
        let about = about([Some(format!("{} hp", number(target.health()))), shield, armor]);
        json!({ "id": target.id(), "name": target.name(), "about": about })
    };
    Ok(json!({
        "tables": tables.iter().map(DamageTable::id).collect::<Value>(), "distances": distances, "weapons": played,
        "targets": targets.iter().map(target).collect::<Value>(), "seconds": seconds, "shots": shots, "ends": ends, "omitted": omitted,
    }))
}

fn letter(end: DuelEnd) -> char {
    match end {
        DuelEnd::Killed => 'k',
        DuelEnd::OutOfAmmo => 'a',
        DuelEnd::OutOfRange => 'r',
        DuelEnd::Unharmed => 'u',
        _ => 'o',
    }
}

/// The most useful first, since the work may run out: point blank, a few up to about the reach of the
/// middle weapon, and then, in a game that is small enough, round distances as far as any weapon reaches.
fn round_distances(weapons: &[Weapon], fights_at_each: usize) -> Vec<f64> {
    const MAX_FINE_FIGHTS: usize = 4000;
    let mut reaches: Vec<_> = weapons.iter().map(reach).collect();
    reaches.sort_by(f64::total_cmp);
    let usual = reaches.get(reaches.len() / 2).copied().unwrap_or_default();
    let longest = reaches.last().copied().unwrap_or_default();
    let coarse = [0.0, 0.1, 0.25, 0.5, 0.8].map(|share| rounded(share * usual, 1));
    let fine = (10..=100).step_by(10).chain((5..100).step_by(10)).chain([1, 2, 3, 125, 150, 175, 200, 250]);
    let fine = fine.chain((300..=1000).step_by(100)).map(f64::from).filter(|metres| *metres <= longest);
    let mut distances = Vec::new();
    for metres in coarse.into_iter().chain(fine.take(MAX_FINE_FIGHTS / fights_at_each.max(1))) {
        if !distances.contains(&metres) {
            distances.push(metres);
        }
    }
    distances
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

/// Seconds with the digits that the page shows, so that they are rounded only once.
fn as_shown(seconds: f64) -> Value {
    short(if seconds < 10.0 { (seconds * 100.0).round() / 100.0 } else { rounded(seconds, 3) })
}
