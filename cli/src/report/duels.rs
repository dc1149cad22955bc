//! Time to kill: every weapon against every target, measured as `fwc query ttk` measures it.

use fwc_compiler::measure::{Contender, Figure, Setup};
use fwc_runtime::Bundle;
use fwc_runtime::combat::{DamageTable, DuelEnd, DuelSummary, Target};
use serde_json::{Map, Value, json};

use super::{about, short};
use crate::build::Progress;
use crate::figures::{FIGHT_BUDGET, every_weapon, map_in_batches, number, rounded};

/// These keep the page to a few megabytes.
const MAX_FIGHTS: usize = 400_000;
const MAX_TARGETS: usize = 200;
const MAX_TABLES: usize = 8;
/// The work for fights that are only a convenience: at finer distances, and with gear beyond point blank. Gear costs
/// many times what an authored weapon does, since each fight has to find its best and worst roll.
const SPARE_BUDGET: u64 = 2_000_000;

/// `reaches` has that of each authored weapon.
pub fn duels(bundle: &Bundle, wanted_distances: &[f64], reaches: &[f64], progress: &Progress) -> Value {
    let (tables, targets) = (bundle.all::<DamageTable>(), bundle.all::<Target>());
    let harmful = every_weapon(bundle, None).into_iter().filter(|contender| !contender.heals());
    let (mut weapons, mut gear): (Vec<_>, Vec<_>) = harmful.partition(|contender| contender.gear().is_none());
    let whole = [weapons.len(), gear.len(), targets.len(), tables.len(), wanted_distances.len()];
    let (mut distances, [needed, needed_for_gear]) = if wanted_distances.is_empty() {
        let (distances, coarse) =
            round_distances(weapons.iter().map(|it| reaches[it.weapon.handle().index()]).collect());
        (distances, [coarse, 1])
    } else {
        (wanted_distances.to_vec(), [wanted_distances.len(); 2])
    };

    let (tables, targets) = (tables.take(MAX_TABLES).collect(), targets.take(MAX_TARGETS).collect());
    let mut schedule = Schedule { tables, targets, progress, fights: 0, spent: 0, spent_on_spare: 0 };
    // Every weapon at one distance tells more than some weapons at several.
    let mut authored = vec![schedule.first_distance(&mut weapons, distances[0])];
    let mut rolled = vec![schedule.first_distance(&mut gear, distances[0])];
    authored.extend(schedule.further_distances(&weapons, &distances[1..], needed - 1));
    distances.truncate(authored.len());
    rolled.extend(schedule.further_distances(&gear, &distances[1..], needed_for_gear - 1));
    let mut cells = Cells::default();
    for (nth, authored) in authored.iter().enumerate() {
        authored.iter().chain(rolled.get(nth).into_iter().flatten()).for_each(|summary| cells.add(summary));
    }

    let Schedule { tables, targets, .. } = schedule;
    let shown = [weapons.len(), gear.len(), targets.len(), tables.len(), distances.len()];
    let nouns = ["weapons", "rolls of gear", "targets", "damage tables", "distances"];
    let cut = (0..nouns.len()).filter(|at| shown[*at] < whole[*at]);
    let cut: Vec<_> = cut.map(|at| format!("{} of {} {}", shown[at], whole[at], nouns[at])).collect();
    let omitted = (!cut.is_empty()).then(|| {
        format!("To keep the page small, this has the first {}. `fwc query ttk` gives any pair.", cut.join(" and "))
    });
    json!({
        "tables": tables.iter().map(DamageTable::id).collect::<Value>(), "distances": distances,
        "weapons": weapons.iter().map(|it| it.weapon.handle().index()).collect::<Value>(),
        "gear": gear.iter().filter_map(roll).collect::<Value>(), "gearDistances": rolled.len(),
        "targets": targets.iter().map(target).collect::<Value>(),
        "seconds": cells.seconds, "shots": cells.shots, "ends": cells.ends, "spreads": cells.spreads, "omitted": omitted,
    })
}

/// Plays rows of fights, each one weapon against every target under every table, until a budget runs out.
struct Schedule<'a> {
    tables: Vec<DamageTable>,
    targets: Vec<Target>,
    progress: &'a Progress,
    fights: usize,
    spent: u64,
    spent_on_spare: u64,
}

impl Schedule<'_> {
    fn row_length(&self) -> usize {
        self.tables.len() * self.targets.len()
    }

    /// Removes the weapons that it does not get to.
    fn first_distance(&mut self, weapons: &mut Vec<Contender>, distance: f64) -> Vec<DuelSummary> {
        let summaries = self.rows(weapons, distance, FIGHT_BUDGET);
        if let Some(rows) = summaries.len().checked_div(self.row_length()) {
            weapons.truncate(rows);
        }
        summaries
    }

    /// Every weapon at each distance in turn. All but the first `needed` are spare.
    fn further_distances(&mut self, weapons: &[Contender], distances: &[f64], needed: usize) -> Vec<Vec<DuelSummary>> {
        let mut played = Vec::new();
        for (nth, &distance) in distances.iter().enumerate() {
            let (before, is_spare) = (self.spent, nth >= needed);
            let limit = if is_spare { before + SPARE_BUDGET.saturating_sub(self.spent_on_spare) } else { u64::MAX };
            let summaries = self.rows(weapons, distance, limit.min(FIGHT_BUDGET));
            if is_spare {
                self.spent_on_spare += self.spent - before;
            }
            if summaries.len() < weapons.len() * self.row_length() {
                break;
            }
            played.push(summaries);
        }
        played
    }

    /// Whole rows. None is begun once the work that is spent reaches `limit`.
    fn rows(&mut self, weapons: &[Contender], distance: f64, limit: u64) -> Vec<DuelSummary> {
        let total = self.fights + weapons.len() * self.row_length();
        let mut summaries = Vec::new();
        for weapon in weapons {
            if self.spent >= limit || self.fights + self.row_length() > MAX_FIGHTS {
                break;
            }
            self.progress.show("fights", self.fights, total);
            let cases = self.tables.iter().flat_map(|table| self.targets.iter().map(move |target| (table, target)));
            let setup = Setup { distance, ..Setup::default() };
            let fight = |(table, target)| weapon.fight(target, table, setup, Figure::Seconds).summary;
            let row: Vec<_> = map_in_batches(cases, fight).collect();
            self.fights += row.len();
            self.spent += row.iter().map(|summary| summary.work).sum::<u64>();
            summaries.extend(row);
        }
        summaries
    }
}

#[derive(Default)]
struct Cells {
    seconds: Vec<Option<Value>>,
    shots: Vec<Option<Value>>,
    ends: String,
    /// By position, for those in which fights differ.
    spreads: Map<String, Value>,
}

impl Cells {
    fn len(&self) -> usize {
        self.ends.len()
    }

    fn add(&mut self, summary: &DuelSummary) {
        if let Some((seconds, shots)) = summary.seconds.zip(summary.shots)
            && (seconds.low < seconds.high || shots.low < shots.high || summary.kills < summary.fights)
        {
            let kills = f64::from(summary.kills) / f64::from(summary.fights);
            let spread = [seconds.low, seconds.high, shots.low, shots.high, kills].map(short);
            self.spreads.insert(self.len().to_string(), spread.into_iter().collect());
        }
        self.seconds.push(summary.seconds.map(|it| as_shown(it.mean)));
        self.shots.push(summary.shots.map(|it| short(it.mean)));
        self.ends.push(match summary.end {
            DuelEnd::Killed => 'k',
            DuelEnd::OutOfAmmo => 'a',
            DuelEnd::OutOfRange => 'r',
            DuelEnd::Unharmed => 'u',
            _ => 'o',
        });
    }
}

fn roll(contender: &Contender) -> Option<Value> {
    let (catalog, base, end) = contender.gear()?;
    let about =
        about([Some(format!("{end} roll of {}", catalog.id())), (catalog.max_level() > 1).then(|| "any level".into())]);
    let name = &catalog.record().bases[catalog.record().find_base(base)?].name;
    Some(json!({ "id": contender.id(), "name": format!("{name} ({end})"), "about": about }))
}

fn target(target: &Target) -> Value {
    let armor = (target.armor() > 0.0).then(|| format!("{}\u{a0}armour", number(target.armor())));
    let shield = target.shield().map(|shield| format!("{}\u{a0}shield", number(shield.supply.capacity)));
    let about = about([Some(format!("{} hp", number(target.health()))), shield, armor]);
    json!({ "id": target.id(), "name": target.name(), "about": about })
}

/// The most useful first, since the work may run out: point blank and a few up to about the reach of the middle
/// weapon, and then finer ones as far as any weapon reaches. Also gives how many come before the finer ones.
fn round_distances(mut reaches: Vec<f64>) -> (Vec<f64>, usize) {
    const MAX_FINE_FIGHTS: usize = 4000;
    reaches.sort_by(f64::total_cmp);
    let usual = reaches.get(reaches.len() / 2).copied().unwrap_or_default();
    let longest = reaches.last().copied().unwrap_or_default();
    let mut distances = [0.0, 0.1, 0.25, 0.5, 0.8].map(|share| rounded(share * usual, 1)).to_vec();
    distances.dedup();
    let coarse = distances.len();
    // Far ones come first: few weapons reach them, so they cost little.
    let fine = [200, 100, 70].into_iter().chain((10..100).step_by(10)).chain((5..100).step_by(10));
    let fine = fine.chain([1, 2, 3, 125, 150, 175, 250]);
    let fine = fine.chain((300..=1000).step_by(100)).map(f64::from).filter(|metres| *metres <= longest);
    for metres in fine.take(MAX_FINE_FIGHTS / reaches.len().max(1)) {
        if !distances.contains(&metres) {
            distances.push(metres);
        }
    }
    (distances, coarse)
}

/// Seconds with the digits that the page shows, so that they are rounded only once.
fn as_shown(seconds: f64) -> Value {
    short(if seconds < 10.0 { (seconds * 100.0).round() / 100.0 } else { rounded(seconds, 3) })
}
