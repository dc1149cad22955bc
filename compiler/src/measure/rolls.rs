//! The search among one base's rolls for the one that does best, or worst, in one fight.
//!
//! It starts with the rolls that no other beats in every number. That is not always enough, since a faster gun blooms
//! wider, overheats, and gives a burn less time. So where there are few rolls it plays them all. Where there are many,
//! it tries those of the opposite pace, and then changes the leader one choice at a time for as long as that helps.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use fwc_runtime::combat::{Duel, DuelSummary, WeaponNumber};
use fwc_runtime::loot::format::End;
use fwc_runtime::loot::{Gear, GearCatalog, PinnedCatalog};

/// A tolerance for a first look, such as at which rolls are worth measuring well.
pub const ROUGH: f64 = 0.1;

/// No other number makes a difference point blank.
pub const POINT_BLANK: &[WeaponNumber] = &[
    WeaponNumber::Damage,
    WeaponNumber::Pellets,
    WeaponNumber::RoundsPerMinute,
    WeaponNumber::Capacity,
    WeaponNumber::Reload,
];
const PACE: &[WeaponNumber] = &[WeaponNumber::RoundsPerMinute, WeaponNumber::Capacity, WeaponNumber::Reload];

/// Up to this many different weapons are all played.
const FEW: usize = 256;
/// The same, in a fight in which more of each number is known to be better.
const FEW_IF_PLAIN: usize = 64;
/// Among too many, the rolls and the work after which no more are tried in one step of the search.
const MAX_TRIES: usize = 48;
const MAX_WORK: u64 = 4000;
const MAX_STEPS: usize = 8;

/// What decides which roll is best.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Figure {
    Seconds,
    Shots,
}

/// A fight that has been measured.
#[allow(missing_docs)]
pub struct Fought {
    pub duel: Duel,
    pub summary: DuelSummary,
    /// The roll that fought it.
    pub gear: Option<Gear>,
}

/// One end of what one base can roll.
pub struct Rolls {
    pub catalog: GearCatalog,
    pub base: String,
    pub pinned: PinnedCatalog,
    pub end: End,
    pub level: Option<u32>,
    /// For point blank, and for any other distance.
    pub lists: [Lists; 2],
}

#[derive(Default)]
pub struct Lists {
    unbeaten: OnceLock<Vec<Gear>>,
    opposite_pace: OnceLock<Vec<Gear>>,
    others: OnceLock<Option<Vec<Gear>>>,
}

impl Rolls {
    /// Those that no other beats in every number.
    pub fn unbeaten(&self, distance: f64) -> &[Gear] {
        let (lists, numbers) = self.at(distance);
        lists.unbeaten.get_or_init(|| self.pinned.extreme_weapons(self.end, numbers, &[], self.level))
    }

    /// Every other weapon that it can roll, if there are few.
    pub fn others(&self, distance: f64) -> Option<&[Gear]> {
        let (lists, numbers) = self.at(distance);
        let find = || {
            let mut all = self.pinned.every_weapon(numbers, self.level, FEW)?;
            let known: BTreeSet<_> = self.unbeaten(distance).iter().map(|gear| gear.weapon_key(numbers)).collect();
            all.retain(|gear| !known.contains(&gear.weapon_key(numbers)));
            Some(all)
        };
        lists.others.get_or_init(find).as_deref()
    }

    fn at(&self, distance: f64) -> (&Lists, &'static [WeaponNumber]) {
        if distance == 0.0 { (&self.lists[0], POINT_BLANK) } else { (&self.lists[1], WeaponNumber::ALL) }
    }

    /// Every roll that the search played, with the one that it found first.
    pub fn play(&self, distance: f64, is_plain: bool, contest: Contest) -> Vec<Fought> {
        let mut search = Search { contest, end: self.end, leader: None, beaten: Vec::new() };
        search.heat(self.unbeaten(distance), Finalists::Top(3), u64::MAX);
        match self.others(distance) {
            Some(others) if !is_plain || others.len() <= FEW_IF_PLAIN => {
                search.heat(others, Finalists::Top(8), u64::MAX);
            }
            _ if is_plain => {}
            _ => self.climb(distance, &mut search),
        }
        search.leader.into_iter().chain(search.beaten).collect()
    }

    fn climb(&self, distance: f64, search: &mut Search) {
        let (lists, numbers) = self.at(distance);
        let opposite = || self.pinned.extreme_weapons(self.end, numbers, PACE, self.level);
        let mut rolls = lists.opposite_pace.get_or_init(opposite).clone();
        let mut seen: BTreeSet<_> = self.unbeaten(distance).iter().map(|gear| gear.weapon_key(numbers)).collect();
        let mut last = None;
        for _ in 0..MAX_STEPS {
            let unseen = rolls.into_iter().filter(|gear| seen.insert(gear.weapon_key(numbers)));
            search.heat(&Vec::from_iter(unseen.take(MAX_TRIES)), Finalists::Ahead(2), MAX_WORK);
            let leader = search.leader.as_ref().and_then(|leader| leader.gear.clone());
            let Some(leader) = leader.filter(|leader| last.as_ref() != Some(leader)) else { return };
            // The work may run out, and it is most often the pace that is better for being less.
            let pace = leader.weapon_key(PACE);
            rolls = self.pinned.weapons_near(&leader, numbers);
            rolls.sort_by_cached_key(|gear| gear.weapon_key(PACE) == pace);
            last = Some(leader);
        }
    }
}

/// One fight, for any roll.
pub struct Contest<'a> {
    /// Plays a roll to a tolerance.
    pub measure: &'a dyn Fn(&Gear, f64) -> Fought,
    pub tolerance: f64,
    pub figure: Figure,
}

/// Which rolls are measured well after a first look.
#[derive(Clone, Copy)]
enum Finalists {
    Top(usize),
    /// Only those that seem to beat the leader.
    Ahead(usize),
}

struct Search<'a> {
    contest: Contest<'a>,
    end: End,
    leader: Option<Fought>,
    beaten: Vec<Fought>,
}

impl Search<'_> {
    /// Plays rolls until `budget` is spent. The leader stays unless one beats it outright.
    fn heat(&mut self, rolls: &[Gear], finalists: Finalists, budget: u64) {
        let Contest { measure, tolerance, .. } = self.contest;
        let (mut played, mut work) = (Vec::new(), 0);
        for gear in rolls {
            if work >= budget {
                break;
            }
            let fought = measure(gear, ROUGH.max(tolerance));
            work += fought.summary.work;
            played.push(fought);
        }
        played.sort_by(|a, b| self.order(a, b));
        for (place, mut fought) in played.into_iter().enumerate() {
            let mut is_settled = fought.summary.is_exact || tolerance >= ROUGH;
            let is_finalist = match finalists {
                Finalists::Top(count) => place < count,
                Finalists::Ahead(count) => place < count && self.is_ahead(&fought),
            };
            if let Some(gear) = fought.gear.as_ref().filter(|_| is_finalist && !is_settled) {
                let mut again = measure(gear, tolerance);
                again.summary.work += fought.summary.work;
                (fought, is_settled) = (again, true);
            }
            let loser = if is_settled && self.is_ahead(&fought) { self.leader.replace(fought) } else { Some(fought) };
            self.beaten.extend(loser);
        }
    }

    fn is_ahead(&self, fought: &Fought) -> bool {
        self.leader.as_ref().is_none_or(|leader| self.order(fought, leader).is_lt())
    }

    fn order(&self, a: &Fought, b: &Fought) -> Ordering {
        let [a, b] = [a, b].map(|fought| rank(&fought.summary, self.contest.figure));
        let order = a.partial_cmp(&b).unwrap_or(Ordering::Equal);
        if self.end == End::Highest { order } else { order.reverse() }
    }
}

/// The least is the best.
fn rank(summary: &DuelSummary, figure: Figure) -> [f64; 4] {
    let [seconds, shots] = [summary.seconds, summary.shots].map(|it| it.map_or(0.0, |it| it.mean));
    let failures = 1.0 - f64::from(summary.kills) / f64::from(summary.fights);
    match figure {
        Figure::Seconds => [failures, seconds, shots, summary.health],
        Figure::Shots => [failures, shots, seconds, summary.health],
    }
}
