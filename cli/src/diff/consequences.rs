//! What the changes do to the game: figures that the runtime gives differently for the two bundles.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::combat::{DamageTable, Target, Weapon};
use fwc_runtime::effects::Effect;
use fwc_runtime::loot::{GearCatalog, LootTable, Odds};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Error, Kind};

use super::definitions::{Change, What};
use super::players::{Player, players};
use crate::figures::{Fights, blast_distances, number};

pub struct Measure {
    /// In JSON.
    pub name: &'static str,
    pub title: &'static str,
    pub subjects: &'static [&'static str],
    pub show: fn(f64) -> String,
}

/// The kinds that drop odds depend on.
const LOOT_KINDS: [&str; 4] = ["gear_catalogs", "loot_inputs", "loot_tables", "pity_counters"];

const FIGHT: &[&str] = &["weapon", "target", "damage_table", "distance"];
const DROP: &[&str] = &["loot_table", "drop", "level"];
const TIME_TO_KILL: Measure = Measure {
    name: "time_to_kill",
    title: "Time to kill",
    subjects: FIGHT,
    show: |seconds| format!("{} s", number(seconds)),
};
const BLAST_DAMAGE: Measure = Measure {
    name: "blast_damage",
    title: "Blast damage, before resistance",
    subjects: &["weapon", "miss"],
    show: number,
};
const CHANCE: Measure = Measure {
    name: "drop_chance",
    title: "Drop chance",
    subjects: DROP,
    show: |share| format!("{}%", number(share * 100.0)),
};
const MEAN_DROPS: Measure = Measure { name: "mean_drops", title: "Mean count a roll", subjects: DROP, show: number };
const TOTAL_XP: Measure =
    Measure { name: "total_xp", title: "XP to reach a level", subjects: &["xp_curve", "level"], show: number };
const PARTICLES: Measure = Measure { name: "particles", title: "Most particles", subjects: &["effect"], show: number };

pub struct Consequence {
    pub measure: &'static Measure,
    /// One for each of the measure's: an id in the new bundle, or a number.
    pub subjects: Vec<Subject>,
    /// For a drop: the flags and inputs that show the change.
    pub player: Player,
    /// `None` is never.
    pub old: Option<f64>,
    pub new: Option<f64>,
}

pub type Subject = serde_json::Value;

impl Consequence {
    pub fn ratio(&self) -> Option<f64> {
        Some(self.new? / self.old?).filter(|ratio| ratio.is_finite())
    }

    /// Halving and doubling are as large as each other, and coming or going is largest.
    fn size(&self) -> f64 {
        self.ratio().map_or(f64::INFINITY, |ratio| ratio.ln().abs())
    }
}

#[derive(Default)]
pub struct Consequences {
    /// By measure, and then largest first.
    pub found: Vec<Consequence>,
    /// What was left out, as sentences.
    pub omitted: Vec<&'static str>,
}

pub fn of(old: &Bundle, new: &Bundle, changes: &[Change]) -> Result<Consequences, Error> {
    let mut all = Consequences::default();
    all.fights(old, new, changes)?;
    all.blasts(old, new);
    if changes.iter().any(|change| LOOT_KINDS.contains(&&*change.kind)) {
        all.drops(old, new)?;
    }
    for (old, new) in pairs::<XpCurve>(old, new, XpCurve::id) {
        let last = old.max_level().min(new.max_level());
        // The last level stands for the curve, unless only an earlier one has moved.
        let levels = old.start_level().max(new.start_level())..=last;
        if let Some(level) = levels.rev().find(|level| old.total(*level) != new.total(*level)) {
            all.note(&TOTAL_XP, [old, new.clone()].map(|curve| Some(curve.total(level) as f64)), || {
                vec![new.id().into(), level.into()]
            });
        }
    }
    for (old, new) in pairs::<Effect>(old, new, Effect::id) {
        all.note(&PARTICLES, [&old, &new].map(|effect| Some(effect.capacity().into())), || vec![new.id().into()]);
    }
    let order = |one: &Consequence| {
        [TIME_TO_KILL, BLAST_DAMAGE, CHANCE, MEAN_DROPS, TOTAL_XP, PARTICLES]
            .iter()
            .position(|measure| measure.name == one.measure.name)
    };
    all.found.sort_by(|a, b| order(a).cmp(&order(b)).then(b.size().total_cmp(&a.size())));
    Ok(all)
}

/// Each old definition with what it has become.
fn pairs<K: Kind>(old: &Bundle, new: &Bundle, id: fn(&K) -> &str) -> Vec<(K, K)> {
    old.all().filter_map(|old| new.lookup(id(&old)).ok().map(|new| (old, new))).collect()
}

fn differ([old, new]: [Option<f64>; 2]) -> bool {
    old.zip(new).map_or(old != new, |(old, new)| (old - new).abs() > 1e-9 * old.abs())
}

impl Consequences {
    fn note(
        &mut self,
        measure: &'static Measure,
        [old, new]: [Option<f64>; 2],
        subjects: impl FnOnce() -> Vec<Subject>,
    ) {
        if differ([old, new]) {
            self.found.push(Consequence { measure, subjects: subjects(), player: Player::default(), old, new });
        }
    }

    fn fights(&mut self, old: &Bundle, new: &Bundle, changes: &[Change]) -> Result<(), Error> {
        let changes = || changes.iter().filter(|change| !matches!(change.what, What::Added | What::Removed));
        let changed = |kind: &str| {
            changes().filter(|change| change.kind == kind).map(|change| &*change.id).collect::<BTreeSet<_>>()
        };
        let (weapons, targets, tables) = (changed("weapons"), changed("targets"), changed("damage_tables"));
        const SHARED: [&str; 7] =
            ["pools", "damage_types", "resistance_classes", "statuses", "hit_zones", "meters", "stats"];
        let touches_all = changes().any(|change| SHARED.contains(&&*change.kind));

        let all_tables = pairs(old, new, DamageTable::id);
        let all_targets = pairs(old, new, Target::id);
        let mut all_weapons = pairs(old, new, Weapon::id);
        all_weapons.sort_by_key(|(_, weapon)| !weapons.contains(weapon.id()));
        let mut fights = Fights::new();
        for (old_weapon, weapon) in &all_weapons {
            let distances = distances([old_weapon, weapon]);
            let is_touched = touches_all || chain(weapon).any(|stage| weapons.contains(stage.id()));
            for (old_table, table) in &all_tables {
                let is_touched = is_touched || tables.contains(table.id());
                for (old_target, target) in
                    all_targets.iter().filter(|(_, target)| is_touched || targets.contains(target.id()))
                {
                    // A longer range is looked at only where the nearer ones show nothing.
                    for &metres in &distances {
                        if fights.are_spent() {
                            self.omitted.push(
                                "There were too many fights to play them all, so other times to kill may have changed.",
                            );
                            return Ok(());
                        }
                        let seconds = [
                            fights.play(old_weapon, old_target, old_table, metres)?.seconds,
                            fights.play(weapon, target, table, metres)?.seconds,
                        ];
                        self.note(&TIME_TO_KILL, seconds, || {
                            vec![weapon.id().into(), target.id().into(), table.id().into(), metres.into()]
                        });
                        if differ(seconds) {
                            break;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A time to kill is for direct hits, and does not show what happens to a near miss.
    fn blasts(&mut self, old: &Bundle, new: &Bundle) {
        let damage = |weapon: &Weapon, miss: f64| {
            weapon.blasts().fold(0.0, |sum, blast| sum + blast.payload().base() * blast.share(miss))
        };
        for (old, new) in pairs(old, new, Weapon::id) {
            let mut misses = [blast_distances(&old), blast_distances(&new)].concat();
            misses.sort_by(f64::total_cmp);
            let figures = misses.into_iter().map(|miss| (miss, [&old, &new].map(|weapon| damage(weapon, miss))));
            let gap = |[old, new]: [f64; 2]| (old - new).abs();
            let widest = figures.rev().max_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
            if let Some((miss, figures)) = widest {
                self.note(&BLAST_DAMAGE, figures.map(Some), || vec![new.id().into(), miss.into()]);
            }
        }
    }

    fn drops(&mut self, old: &Bundle, new: &Bundle) -> Result<(), Error> {
        let (players, is_cut) = players(old, new)?;
        if is_cut {
            self.omitted
                .push("There were too many levels, flags and inputs to try them all, so other odds may have changed.");
        }
        let kept: BTreeSet<_> = pairs(old, new, LootTable::id).into_iter().map(|(_, table)| table.handle()).collect();
        // A change is told for the plainest player who sees it.
        let mut told = BTreeSet::new();
        for player in players {
            let mut both: BTreeMap<(String, String), [Odds; 2]> = BTreeMap::new();
            for (side, bundle) in [old, new].into_iter().enumerate() {
                for (table, odds) in player.odds(bundle) {
                    let Some(table) =
                        new.find::<LootTable>(bundle.id(table)?).ok().filter(|table| kept.contains(table))
                    else {
                        continue;
                    };
                    for (outcome, odds) in odds.iter() {
                        both.entry((new.id(table)?.into(), drop_name(bundle, outcome, new)?)).or_default()[side] = odds;
                    }
                }
            }
            for ((table, drop), odds) in both {
                let (chances, means) =
                    (odds.map(|odds| Some(odds.long_run_share())), odds.map(|odds| Some(odds.expected)));
                let (measure, [old, new]) = if differ(chances) { (&CHANCE, chances) } else { (&MEAN_DROPS, means) };
                if differ([old, new]) && told.insert((table.clone(), drop.clone())) {
                    let subjects = vec![table.into(), drop.into(), player.level.into()];
                    self.found.push(Consequence { measure, subjects, player: player.clone(), old, new });
                }
            }
        }
        Ok(())
    }
}

/// Point blank, and each distance at which either version of a weapon changes its ways.
fn distances(weapons: [&Weapon; 2]) -> Vec<f64> {
    const FURTHEST: f64 = 10_000.0;
    let ends = weapons.iter().filter_map(|weapon| weapon.falloff()).flat_map(|falloff| [falloff.start, falloff.end]);
    let mut distances: Vec<_> = ends
        .chain(weapons.map(Weapon::range))
        .chain(weapons.map(Weapon::min_range))
        .chain([0.0])
        .filter(|metres| *metres <= FURTHEST)
        .collect();
    distances.sort_by(f64::total_cmp);
    distances.dedup();
    distances
}

/// A weapon, its submunitions, and theirs.
fn chain(weapon: &Weapon) -> impl Iterator<Item = Weapon> {
    std::iter::successors(Some(weapon.clone()), |stage| stage.bundle().get(stage.submunitions()?.weapon).ok())
}

/// As `items/gem`, by the id that it has in `new` if it is still there.
fn drop_name(bundle: &Bundle, outcome: fwc_runtime::loot::Outcome, new: &Bundle) -> Result<String, Error> {
    use fwc_runtime::loot::Outcome;
    fn id<'a, K: Kind>(bundle: &'a Bundle, handle: fwc_runtime::Handle<K>, new: &'a Bundle) -> Result<&'a str, Error> {
        let id = bundle.id(handle)?;
        new.find::<K>(id).map_or(Ok(id), |handle| new.id(handle))
    }
    Ok(match outcome {
        Outcome::Item(item) => format!("items/{}", id(bundle, item, new)?),
        Outcome::Currency(currency) => format!("currencies/{}", id(bundle, currency, new)?),
        Outcome::Gear(catalog) => format!("gear_catalogs/{}", id(bundle, catalog, new)?),
        Outcome::GearOfRarity(catalog, rarity) => {
            let (id, own) = (id(bundle, catalog, new)?, bundle.get(catalog)?);
            let name = own.rarities().nth(rarity).unwrap_or_default();
            let successor = new.lookup::<GearCatalog>(id).ok();
            let renamed = successor.as_ref().and_then(|successor| match successor.of_rarity(name) {
                Ok(Outcome::GearOfRarity(_, rarity)) => successor.rarities().nth(rarity),
                _ => None,
            });
            format!("gear_catalogs/{id} ({})", renamed.unwrap_or(name))
        }
        Outcome::Unique(catalog, unique) => {
            let (id, own) = (id(bundle, catalog, new)?, bundle.get(catalog)?);
            let name = own.uniques().nth(unique).unwrap_or_default();
            let successor = new.lookup::<GearCatalog>(id).ok();
            let renamed = successor.as_ref().and_then(|successor| match successor.of_unique(name) {
                Ok(Outcome::Unique(_, unique)) => successor.uniques().nth(unique),
                _ => None,
            });
            format!("gear_catalogs/{id} (unique {})", renamed.unwrap_or(name))
        }
        _ => format!("{outcome:?}"),
    })
}
