//! What is measured when the question is about a weapon: one as authored, or the best or the worst roll of some gear.

use std::sync::OnceLock;

use fwc_runtime::combat::{Crit, DamageTable, Duel, DuelSummary, Target, Weapon, WeaponNumber, WeaponNumbers};
use fwc_runtime::loot::format::End;
use fwc_runtime::loot::{Gear, GearCatalog, PinnedCatalog};

use super::dependencies::{AnyHandle, catalog_dependencies, weapon_dependencies};

/// Which of a catalog's gear. What is left out may be anything.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs)]
pub struct GearFilter<'a> {
    pub base: Option<&'a str>,
    pub rarity: Option<&'a str>,
    pub unique: Option<&'a str>,
    pub level: Option<u32>,
}

impl<'a> GearFilter<'a> {
    /// The first name that the catalog lacks: what it should be, the name, and those that the catalog has.
    pub fn unknown_name<'c>(&self, catalog: &'c GearCatalog) -> Option<(&'static str, &'a str, Vec<&'c str>)> {
        let named: [(_, _, Vec<_>); 3] = [
            ("base", self.base, catalog.bases().collect()),
            ("rarity", self.rarity, catalog.rarities().collect()),
            ("unique", self.unique, catalog.uniques().collect()),
        ];
        let mut named = named.into_iter().filter_map(|(noun, name, known)| Some((noun, name?, known)));
        named.find(|(_, name, known)| !known.contains(name))
    }

    /// Each base that has such gear, with the pins that roll it.
    pub fn bases<'c>(&self, catalog: &'c GearCatalog) -> Vec<(&'c str, PinnedCatalog)> {
        let pinned = self.unique.map_or(Ok(catalog.pin()), |unique| catalog.pin().unique(unique));
        let pin = |base: &'c str| {
            let pinned = pinned.clone().and_then(|pinned| pinned.base(base)).ok()?;
            Some((base, self.rarity.map_or(Ok(pinned.clone()), |rarity| pinned.rarity(rarity)).ok()?))
        };
        catalog.bases().filter(|known| self.base.is_none_or(|base| base == *known)).filter_map(pin).collect()
    }
}

/// The terms of a fight. The fields are those of [`Duel`].
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Setup<'a> {
    pub distance: f64,
    /// A target that lacks it takes its default.
    pub zone: Option<&'a str>,
    pub crits: Crit,
    pub from_hip: bool,
    pub tolerance: f64,
    /// Plays only the one fight that has this seed.
    pub seed: Option<u64>,
}

impl Default for Setup<'_> {
    fn default() -> Self {
        Self { distance: 0.0, zone: None, crits: Crit::Never, from_hip: false, tolerance: 0.02, seed: None }
    }
}

/// A tolerance for a first look, such as at which rolls are worth measuring well.
pub const ROUGH: f64 = 0.1;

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

/// A weapon as authored, or one end of what one base can roll.
pub struct Contender {
    /// For gear, that of its base.
    pub weapon: Weapon,
    rolls: Option<Rolls>,
}

struct Rolls {
    catalog: GearCatalog,
    base: String,
    pinned: PinnedCatalog,
    end: End,
    level: Option<u32>,
    /// Those worth trying point blank, and at any other distance.
    shortlists: [OnceLock<Vec<Gear>>; 2],
}

/// No other number makes a difference point blank.
const POINT_BLANK: &[WeaponNumber] = &[
    WeaponNumber::Damage,
    WeaponNumber::Pellets,
    WeaponNumber::RoundsPerMinute,
    WeaponNumber::Capacity,
    WeaponNumber::Reload,
];

impl From<Weapon> for Contender {
    fn from(weapon: Weapon) -> Self {
        Self { weapon, rolls: None }
    }
}

impl Contender {
    /// These `ends` of each base that has a weapon. `End::Highest` is the best. The rolls are found when first needed.
    pub fn of_catalog(catalog: &GearCatalog, filter: GearFilter, ends: &[End]) -> Vec<Self> {
        let (bundle, record) = (catalog.bundle(), catalog.record());
        let weapon_of = |base: &str| {
            let weapon = record.bases[record.find_base(base)?].weapon.as_ref()?;
            bundle.get::<Weapon>(bundle.handle_at(weapon.index())?).ok()
        };
        let mut contenders = Vec::new();
        for (base, pinned) in filter.bases(catalog) {
            let Some(weapon) = weapon_of(base) else { continue };
            contenders.extend(ends.iter().map(|&end| {
                let (catalog, pinned, shortlists) = (catalog.clone(), pinned.clone(), Default::default());
                let rolls = Rolls { catalog, base: base.into(), pinned, end, level: filter.level, shortlists };
                Self { weapon: weapon.clone(), rolls: Some(rolls) }
            }));
        }
        contenders
    }

    /// For gear: its catalog, its base, and "best" or "worst".
    pub fn gear(&self) -> Option<(&GearCatalog, &str, &'static str)> {
        let rolls = self.rolls.as_ref()?;
        Some((&rolls.catalog, &rolls.base, if rolls.end == End::Highest { "best" } else { "worst" }))
    }

    /// A weapon's id, or as in `guns/rifle (best)`.
    pub fn id(&self) -> String {
        match self.gear() {
            Some((catalog, base, end)) => format!("{}/{base} ({end})", catalog.id()),
            None => self.weapon.id().into(),
        }
    }

    /// Whether its weapon is for healing.
    pub fn heals(&self) -> bool {
        self.weapon.bundle().get(self.weapon.damage_type()).is_ok_and(|sort| sort.heals())
    }

    /// All that its figures depend on, but for the target and the damage table.
    pub fn dependencies(&self) -> Vec<AnyHandle> {
        let mut found = weapon_dependencies(&self.weapon);
        found.extend(self.rolls.iter().flat_map(|rolls| catalog_dependencies(&rolls.catalog)));
        found
    }

    /// For gear, the roll that comes out best or worst by `figure` in this very fight. The summary's `work` counts
    /// every roll that was tried.
    ///
    /// # Panics
    /// The target or the table is of another bundle.
    pub fn fight(&self, target: &Target, table: &DamageTable, setup: Setup, figure: Figure) -> Fought {
        const FINALISTS: usize = 3;
        /// These cost about as much as so many pellets.
        const SETTING_UP: u64 = 40;
        const RESTARTING: u64 = 4;
        let measure = |gear: Option<&Gear>, tolerance: f64| {
            let mut duel = self.duel(gear, target, table);
            duel.distance = setup.distance;
            duel.zone = target.hit_zones().zip(setup.zone).and_then(|(zones, name)| zones.zone(name).ok());
            duel.crits = setup.crits;
            duel.from_hip = setup.from_hip;
            duel.tolerance = tolerance;
            duel.seed = setup.seed.unwrap_or_default();
            let mut summary = if setup.seed.is_some() { duel.simulate().into() } else { duel.measure() };
            summary.work += SETTING_UP + RESTARTING * u64::from(summary.fights);
            Fought { duel, summary, gear: gear.cloned() }
        };
        let Some(rolls) = &self.rolls else { return measure(None, setup.tolerance) };

        let order = |a: &Fought, b: &Fought| {
            let order = rank(&a.summary, figure).partial_cmp(&rank(&b.summary, figure));
            let order = order.unwrap_or(std::cmp::Ordering::Equal);
            if rolls.end == End::Highest { order } else { order.reverse() }
        };
        let shortlist = rolls.shortlist(setup.distance == 0.0);
        let rough = shortlist.iter().map(|gear| measure(Some(gear), ROUGH.max(setup.tolerance)));
        let mut rough: Vec<_> = rough.collect();
        let mut work: u64 = rough.iter().map(|fought| fought.summary.work).sum();
        rough.sort_by(order);
        rough.truncate(FINALISTS);
        for fought in rough.iter_mut().filter(|fought| !fought.summary.is_exact && setup.tolerance < ROUGH) {
            *fought = measure(fought.gear.as_ref(), setup.tolerance);
            work += fought.summary.work;
        }
        let Some(mut fought) = rough.into_iter().min_by(order) else { return measure(None, setup.tolerance) };
        fought.summary.work = work;
        fought
    }

    /// What the blasts of one round deal from `miss` metres, and for gear, the roll whose blasts are best or worst.
    ///
    /// # Panics
    /// The target or the table is of another bundle.
    pub fn blasts(&self, target: &Target, table: &DamageTable, miss: f64) -> (f64, Option<Gear>) {
        let (_, gear) = self.extreme(&[WeaponNumber::Damage], |it| it.get(WeaponNumber::Damage).unwrap_or_default());
        (self.duel(gear.as_ref(), target, table).blast_damage(miss), gear)
    }

    /// Damage a second before resistance, and for gear, the roll that has the most or the least.
    pub fn damage_rate(&self, is_sustained: bool) -> (f64, Option<Gear>) {
        self.extreme(if is_sustained { POINT_BLANK } else { &POINT_BLANK[..3] }, |numbers| {
            let figures = self.weapon.figures(numbers);
            let rate = if is_sustained { figures.sustained_rate() } else { figures.peak_rate() };
            rate * figures.shot_damage(self.weapon.min_range())
        })
    }

    /// `figure` depends on no other numbers than these, and more of it is better.
    fn extreme(&self, numbers: &[WeaponNumber], figure: impl Fn(WeaponNumbers) -> f64) -> (f64, Option<Gear>) {
        let rolled = self.rolls.as_ref().and_then(|rolls| {
            let shortlist = rolls.pinned.extreme_weapons(rolls.end, numbers, rolls.level).into_iter();
            let figures = shortlist.filter_map(|gear| Some((figure(gear.weapon()?.1), Some(gear))));
            figures.min_by(|a, b| rolls.end.order(a.0, b.0))
        });
        rolled.unwrap_or_else(|| (figure(self.weapon.numbers()), None))
    }

    fn duel(&self, gear: Option<&Gear>, target: &Target, table: &DamageTable) -> Duel {
        let mut duel = Duel::new(&self.weapon, target, table).expect("they are from one bundle");
        if let Some(gear) = gear {
            duel.numbers = gear.weapon().map_or(duel.numbers, |(_, numbers)| numbers);
            duel.extra_statuses = gear.statuses().collect();
        }
        duel
    }
}

impl Rolls {
    fn shortlist(&self, is_point_blank: bool) -> &[Gear] {
        let numbers = if is_point_blank { POINT_BLANK } else { WeaponNumber::ALL };
        self.shortlists[usize::from(is_point_blank)]
            .get_or_init(|| self.pinned.extreme_weapons(self.end, numbers, self.level))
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

/// All that it takes to roll it again, as in `level 3 "epic", with "long_barrel", "hot"`.
pub fn describe_roll(gear: &Gear) -> String {
    let mut words = format!("level {} ", gear.level());
    words += &gear.unique().map_or_else(|| format!("{:?}", gear.rarity()), |unique| format!("unique {unique:?}"));
    if let Some(maker) = gear.maker() {
        words += &format!(" by {maker:?}");
    }
    let members: Vec<_> =
        gear.parts().map(|(_, part)| part).chain(gear.affix_ids()).map(|id| format!("{id:?}")).collect();
    if !members.is_empty() {
        words += &format!(", with {}", members.join(", "));
    }
    words
}
