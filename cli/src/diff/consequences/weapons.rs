//! The consequences for weapons, both authored and generated.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use fwc_compiler::measure::{Contender, GearFilter, status_dependencies, target_dependencies};
use fwc_runtime::combat::{ArmorCurve, DamageTable, DamageType, Target, Weapon};
use fwc_runtime::loot::{Gear, GearCatalog};
use fwc_runtime::{Bundle, Kind};

use super::edits::Edits;
use super::fights::{Matchup, distances, same_roll};
use super::{BLAST_DAMAGE, Consequence, Consequences, DAMAGE_RATE, pairs};
use crate::figures::{FIGHT_BUDGET, best_and_worst, blast_distances, every_weapon, map_in_batches};

/// One weapon before and after.
struct Pair<'a> {
    contenders: [&'a Contender; 2],
    is_edited: bool,
    /// It stands for all gear with some status, which has been edited.
    must_differ: bool,
    distances: OnceLock<Vec<f64>>,
}

pub fn compare(bundles: [&Bundle; 2], edits: &Edits, all: &mut Consequences) {
    let (old, new) = (every_weapon(bundles[0], None), every_weapon(bundles[1], None));
    let new: BTreeMap<_, _> = new.iter().map(|contender| (contender.id(), contender)).collect();
    let pair = |old| {
        let contenders = [old, *new.get(&successor(old, bundles[1])?)?];
        Some(Pair {
            contenders,
            is_edited: edits.touch(old.dependencies()),
            must_differ: false,
            distances: OnceLock::new(),
        })
    };
    let mut weapons: Vec<_> = old.iter().filter_map(pair).collect();
    let with_statuses = with_statuses(bundles, edits);
    weapons.extend(with_statuses.iter().map(|(contenders, must_differ)| {
        let is_edited = *must_differ || edits.touch(contenders[0].dependencies());
        Pair { contenders: contenders.each_ref(), is_edited, must_differ: *must_differ, distances: OnceLock::new() }
    }));
    // The work may run out, so what was edited itself comes before what merely uses an edited status or pool.
    weapons.sort_by_key(|pair| (edits.fields(pair.contenders[0].weapon.handle()).is_empty(), !pair.is_edited));

    let told = fights(bundles, &weapons, edits, all);
    if weapons.iter().enumerate().any(|(nth, pair)| pair.must_differ && !told.contains(&nth)) {
        all.omitted.push("A status on gear has changed, in a way that the fights that were played do not show.".into());
    }
    for (_, pair) in weapons.iter().enumerate().filter(|(nth, pair)| pair.is_edited && !told.contains(nth)) {
        // No plain fight is long enough for its reload to count, or there is no target to fight.
        let rates = pair.contenders.map(|contender| Some(contender.damage_rate(true).0));
        all.found.extend(Consequence::of(&DAMAGE_RATE, rates, || vec![pair.contenders[1].id().into()]));
    }
    all.found.extend(pairs(bundles, Weapon::id).iter().filter_map(blast));
}

/// For each base, one roll with each affix or unique that has statuses, before and after. Such gear is seldom the best
/// or the worst. Also gives whether those statuses have changed.
fn with_statuses(bundles: [&Bundle; 2], edits: &Edits) -> Vec<([Contender; 2], bool)> {
    let doses = |gear: &Gear| {
        let id = |status| gear.catalog().bundle().id(status).unwrap_or_default().to_owned();
        let doses = gear.statuses().map(|it| (id(it.status), it.chance_scale, it.duration_scale, it.magnitude_scale));
        doses.collect::<Vec<_>>()
    };
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for catalogs in pairs(bundles, GearCatalog::id) {
        for (side, catalog) in catalogs.iter().enumerate() {
            for (_, pinned) in GearFilter::default().bases(catalog) {
                for (name, gear) in pinned.weapons_with_statuses() {
                    let Some(other) = same_roll(&gear, bundles[1 - side]) else { continue };
                    let word = if gear.unique().is_some() { "unique" } else { "with" };
                    let [old, new] = if side == 0 { [gear, other] } else { [other, gear] };
                    let id = format!("{}/{} ({word} {name})", catalogs[1].id(), new.base());
                    if !seen.insert(id.clone()) {
                        continue;
                    }
                    let is_edited = doses(&old) != doses(&new) || edits.touch(status_dependencies(&old));
                    let both = Contender::of_roll(old, id.clone()).zip(Contender::of_roll(new, id));
                    found.extend(both.map(|(old, new)| ([old, new], is_edited)));
                }
            }
        }
    }
    found
}

/// The id of what it has become.
fn successor(old: &Contender, new: &Bundle) -> Option<String> {
    let Some((catalog, base, end)) = old.gear() else {
        return Some(new.lookup::<Weapon>(old.weapon.id()).ok()?.id().into());
    };
    let catalog: GearCatalog = new.lookup(catalog.id()).ok()?;
    let base = catalog.bases().nth(catalog.record().find_base(base)?);
    let both = best_and_worst(&catalog, GearFilter { base, ..GearFilter::default() });
    both.iter().find(|it| it.gear().is_some_and(|(.., own)| own == end)).map(Contender::id)
}

/// Gives the positions of the weapons that have a consequence in a plain fight.
fn fights(bundles: [&Bundle; 2], weapons: &[Pair], edits: &Edits, all: &mut Consequences) -> BTreeSet<usize> {
    let (tables, targets) = (pairs(bundles, DamageTable::id), pairs(bundles, Target::id));
    let every_target: Vec<_> = targets.iter().map(|it| (it, edits.touch(target_dependencies(&it[0])))).collect();
    let edited_targets: Vec<_> = every_target.iter().copied().filter(|(_, is_edited)| *is_edited).collect();
    let harmful = weapons.iter().enumerate().filter(|(_, pair)| !pair.contenders.iter().all(|it| it.heals()));
    let cases = harmful.flat_map(|weapon| tables.iter().map(move |tables| (weapon, tables)));
    let cases = cases.flat_map(|((nth, pair), tables)| {
        let is_edited = pair.is_edited || edits.touch([tables[0].handle().into()]);
        let targets = if is_edited { &every_target } else { &edited_targets };
        let may_differ = move |(targets, is_edited): &&(&[Target; 2], bool)| {
            let [old, new] = [0, 1].map(|side| move || rules(&tables[side], pair.contenders[side], &targets[side]));
            pair.is_edited || *is_edited || old() != new()
        };
        targets.iter().filter(may_differ).map(move |(targets, _)| (nth, pair, *targets, tables))
    });
    let results = map_in_batches(cases, |(nth, pair, targets, tables)| {
        let distances = pair.distances.get_or_init(|| distances(pair.contenders.map(|it| &it.weapon)));
        (nth, Matchup { contenders: pair.contenders, targets, tables, distances, work: 0 }.compare())
    });

    let mut told = BTreeSet::new();
    let mut spent = 0;
    for (nth, (found, work)) in results {
        if spent > FIGHT_BUDGET {
            all.omitted
                .push("There were too many fights to play them all, so other times to kill may have changed.".into());
            break;
        }
        spent += work;
        if found.iter().any(|it| it.terms.is_empty()) {
            told.insert(nth);
        }
        all.found.extend(found);
    }
    told
}

/// All that one fight takes from a damage table: its armour curve, and the multipliers that come into play.
fn rules(table: &DamageTable, contender: &Contender, target: &Target) -> (ArmorCurve, Vec<f64>) {
    let read = contender.dependencies().into_iter().chain(target_dependencies(target));
    let types = read.filter(|it| it.kind == DamageType::NAME).filter_map(|it| table.bundle().handle_at(it.index));
    let classes = [Some(target.resistance()), target.shield().map(|shield| shield.resistance)];
    let cells = types.flat_map(|sort| classes.into_iter().flatten().map(move |class| table.matchup(sort, class, 0.0)));
    (table.armor(), cells.flatten().map(|matchup| matchup.multiplier).collect())
}

/// A time to kill is for direct hits, and does not show what happens to a near miss.
fn blast([old, new]: &[Weapon; 2]) -> Option<Consequence> {
    let damage = |weapon: &Weapon, miss: f64| {
        weapon.blasts().fold(0.0, |sum, blast| sum + blast.payload().base() * blast.share(miss))
    };
    let mut misses = [blast_distances(old), blast_distances(new)].concat();
    misses.sort_by(f64::total_cmp);
    let figures = misses.into_iter().map(|miss| (miss, [old, new].map(|weapon| damage(weapon, miss))));
    let gap = |[old, new]: [f64; 2]| (old - new).abs();
    let (miss, figures) = figures.rev().max_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?;
    Consequence::of(&BLAST_DAMAGE, figures.map(Some), || vec![new.id().into(), miss.into()])
}
