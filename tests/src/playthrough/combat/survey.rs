use std::hint::black_box;

use fwc_runtime::combat::{
    Arena, Bodies, Crit, DamageTable, DamageType, Duel, FeelProfile, HitZones, Look, Meter, Pool, ResistanceClass,
    ResistanceMatrix, Standing, Stat, Status, Target, Weapon,
};
use fwc_runtime::{Bundle, Rng};

use crate::playthrough::{Facts, every, id, ids, list, turn};

pub fn survey(bundle: &Bundle, facts: &mut Facts) {
    for stat in every::<Stat>(bundle, facts) {
        let range = [f64::MIN, f64::MAX].map(|end| stat.clamp(end).clamp(-1e9, 1e9));
        fact!(facts, "stat {}: {}, base {}, within {range:?}", stat.id(), stat.name(), stat.base());
    }
    survey_damage(bundle, facts);
    for status in every::<Status>(bundle, facts) {
        black_box((status.name(), status.stacking(), status.effect()));
        let (id, magnitude, interval) = (status.id(), status.magnitude(), status.interval());
        let (immune, visual) = (ids(bundle, status.immune_classes()), ids(bundle, status.visual()));
        let (duration, chance) = (status.duration(), status.chance());
        fact!(facts, "status {id}: {magnitude} each {interval} s for {duration} s, chance {chance}");
        fact!(facts, "status {id}: shown as {visual}, spares {immune}");
    }
    for meter in every::<Meter>(bundle, facts) {
        black_box((meter.name(), meter.rule()));
        let fed = list(meter.fed_by().map(|(damage, share)| format!("{} x{share}", id(bundle, damage))));
        fact!(facts, "meter {}: gives {}, fed by {fed}", meter.id(), id(bundle, meter.status()));
    }
    for target in every::<Target>(bundle, facts) {
        black_box((target.damage_cap(), target.one_shot_protection(), target.shield(), target.immune_to().count()));
        let (name, class, meters) = (target.name(), id(bundle, target.resistance()), ids(bundle, target.meters()));
        let (health, armor) = (target.health(), target.armor());
        fact!(facts, "target {}: {name}, {class}, health {health}, armor {armor}, meters {meters}", target.id());
    }
    for pool in every::<Pool>(bundle, facts) {
        let (supply, lockout) = (pool.supply(), list(pool.lockout()));
        let (id, start, capacity, refill) = (pool.id(), pool.start(), supply.capacity, supply.refill);
        fact!(facts, "pool {id}: {}, {start} of {capacity}, refill {refill:.4}, lockout {lockout}", pool.name());
    }
    for (weapon, nth) in every::<Weapon>(bundle, facts).iter().zip(0..) {
        survey_weapon(weapon, nth, facts);
    }
    every::<FeelProfile>(bundle, facts).iter().for_each(|feel| survey_feel(feel, facts));
}

fn survey_damage(bundle: &Bundle, facts: &mut Facts) {
    let classes = every::<ResistanceClass>(bundle, facts);
    let types = every::<DamageType>(bundle, facts);
    for table in every::<DamageTable>(bundle, facts) {
        black_box(table.listed().count());
        for damage in &types {
            let shares = classes.iter().map(|class| {
                format!("{} {:.4}", class.id(), table.matchup(damage.handle(), class.handle(), 50.0).unwrap().net())
            });
            fact!(facts, "in {}, through 50 armor, {} does: {}", table.id(), damage.name(), list(shares));
        }
    }
    for matrix in every::<ResistanceMatrix>(bundle, facts) {
        let pairs = matrix.listed().filter_map(|(category, property, _)| {
            let found = matrix.resolve(matrix.category(category).ok()?, &[matrix.property(property).ok()?]).ok()?;
            Some(format!("{category} on {property} x{}", found.multiplier))
        });
        fact!(facts, "matrix {}: {}", matrix.id(), list(pairs));
    }
    for zones in every::<HitZones>(bundle, facts) {
        let hits = zones.zones().map(|(zone, name, _)| {
            format!("{name} x{}", zones.resolve(Some(zone), Crit::Always, &mut Rng::from_seed(1)).multiplier)
        });
        fact!(facts, "crits on {}: {}; by default {}", zones.id(), list(hits), list(zones.name(zones.default_zone())));
    }
}

fn survey_weapon(weapon: &Weapon, nth: u32, facts: &mut Facts) {
    let (bundle, feedback) = (weapon.bundle(), weapon.feedback());
    black_box((weapon.fire_mode(), weapon.delivery(), weapon.spread(), weapon.recoil(), weapon.muzzle_node()));
    let (name, rate, damage) = (weapon.name(), weapon.sustained_rate(), weapon.shot_damage(30.0));
    let (kind, magazine) = (id(bundle, weapon.damage_type()), list(weapon.magazine().map(|it| it.capacity)));
    let id = weapon.id();
    fact!(facts, "weapon {id}: {name}, {rate:.4} shots a second, {damage:.4} {kind} at 30 m, magazine {magazine}");
    let effects = ids(bundle, [feedback.muzzle, feedback.tracer, feedback.impact].into_iter().flatten());
    fact!(facts, "weapon {id}: model {}, effects {effects}", ids(bundle, weapon.model()));

    if let Some((target, table)) = turn(bundle.all::<Target>(), nth).zip(turn(bundle.all::<DamageTable>(), nth))
        && let Ok(duel) = Duel::new(weapon, &target, &table)
    {
        let (end, shots) = (duel.simulate(), list(duel.formula().shots));
        if weapon.blasts().len() > 0 {
            let damage = list([0.0, 1.0, 3.0].map(|miss| format!("{:.3}", duel.blast_damage(miss))));
            fact!(facts, "weapon {id}: blasts deal {damage} to {} at 0, 1 and 3 m", target.id());
        }
        let seconds = list(end.seconds.map(|seconds| format!("{seconds:.3}")));
        let rivals = format!("weapon {id} against {} in {}", target.id(), table.id());
        fact!(facts, "{rivals}: {:?}, {} shots ({shots} by formula), {seconds} s", end.end, list(end.shots));
    }
}

fn survey_feel(feel: &FeelProfile, facts: &mut Facts) {
    let bundle = feel.bundle();
    let scales = list(feel.time_scales().map(|(name, scale)| format!("{name} {scale}")));
    fact!(facts, "feel {}: scales {scales}; phases {}", feel.id(), list(feel.phases().map(|(_, name)| name)));

    let Some(table) = bundle.all().next() else { return };
    let mut arena = Arena::new(&table, 1);
    let distances = bundle.all::<Target>().map(|target| {
        let standing = [Standing::new(arena.add(target.handle()).unwrap(), target.body(), [0.0, 0.0, -10.0])];
        let eye = [0.0, 0.5, 0.0];
        let aim = feel.aim(Look::along(eye, [0.0, 0.0, -1.0]), eye, &mut Bodies::new(feel, &standing));
        arena.remove(standing[0].target);
        format!("{} {}", target.id(), list(aim.contact.map(|contact| format!("{:.3}", contact.distance))))
    });
    fact!(facts, "feel {} aims at: {}", feel.id(), list(distances));
}
