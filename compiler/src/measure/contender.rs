//! What is measured when the question is about a weapon: one as authored, or a roll of some gear.

use fwc_runtime::Kind;
use fwc_runtime::combat::{Crit, DamageTable, Delivery, Duel, FireMode, Pool, Status, Target, Weapon};
use fwc_runtime::loot::format::End;
use fwc_runtime::loot::{Gear, GearCatalog, PinnedCatalog};

use super::dependencies::{AnyHandle, catalog_dependencies, status_dependencies, weapon_dependencies};
use super::rolls::{Contest, Figure, Fought, POINT_BLANK, Rolls};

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

/// A weapon as authored, one end of what one base can roll, or one roll.
pub struct Contender {
    /// For gear, that of its base.
    pub weapon: Weapon,
    rolls: Option<Rolls>,
    /// With its id.
    roll: Option<(Gear, String)>,
}

impl From<Weapon> for Contender {
    fn from(weapon: Weapon) -> Self {
        Self { weapon, rolls: None, roll: None }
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
                let (catalog, pinned, lists) = (catalog.clone(), pinned.clone(), Default::default());
                let rolls = Rolls { catalog, base: base.into(), pinned, end, level: filter.level, lists };
                Self { rolls: Some(rolls), ..weapon.clone().into() }
            }));
        }
        contenders
    }

    /// Just this roll. `None` unless it is a weapon.
    pub fn of_roll(gear: Gear, id: String) -> Option<Self> {
        Some(Self { weapon: gear.weapon()?.0, rolls: None, roll: Some((gear, id)) })
    }

    /// For an end of some gear: its catalog, its base, and "best" or "worst".
    pub fn gear(&self) -> Option<(&GearCatalog, &str, &'static str)> {
        let rolls = self.rolls.as_ref()?;
        Some((&rolls.catalog, &rolls.base, if rolls.end == End::Highest { "best" } else { "worst" }))
    }

    /// A weapon's id, or as in `guns/rifle (best)`.
    pub fn id(&self) -> String {
        match self.gear() {
            Some((catalog, base, end)) => format!("{}/{base} ({end})", catalog.id()),
            None => self.roll.as_ref().map_or(self.weapon.id(), |(_, id)| id.as_str()).into(),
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
        found.extend(self.own_roll().into_iter().flat_map(status_dependencies));
        found
    }

    /// For gear, the roll that comes out best or worst by `figure` in this very fight. The summary's `work` counts
    /// every roll that was tried.
    ///
    /// # Panics
    /// The target or the table is of another bundle.
    pub fn fight(&self, target: &Target, table: &DamageTable, setup: Setup, figure: Figure) -> Fought {
        let played = self.fights(target, table, setup, figure);
        let work = played.iter().map(|fought| fought.summary.work).sum();
        let mut fought = played.into_iter().next().expect("something is always played");
        fought.summary.work = work;
        fought
    }

    /// That fight, and then those of the other rolls that were tried, most of them only roughly.
    pub(crate) fn fights(&self, target: &Target, table: &DamageTable, setup: Setup, figure: Figure) -> Vec<Fought> {
        /// These cost about as much as so many pellets.
        const SETTING_UP: u64 = 40;
        const RESTARTING: u64 = 4;
        let measure = |gear: Option<&Gear>, tolerance: f64| {
            let duel = self.duel(gear, target, table, Setup { tolerance, ..setup });
            let mut summary = if setup.seed.is_some() { duel.simulate().into() } else { duel.measure() };
            summary.work += SETTING_UP + RESTARTING * u64::from(summary.fights);
            Fought { duel, summary, gear: gear.cloned() }
        };
        let played = self.rolls.as_ref().map(|rolls| {
            let measure = |gear: &Gear, tolerance: f64| measure(Some(gear), tolerance);
            let contest = Contest { measure: &measure, tolerance: setup.tolerance, figure };
            rolls.play(setup.distance, self.is_plain(rolls, target, setup.distance), contest)
        });
        played.filter(|played| !played.is_empty()).unwrap_or_else(|| vec![measure(self.own_roll(), setup.tolerance)])
    }

    /// Whether nothing in a fight can turn more of a good number against the shooter.
    fn is_plain(&self, rolls: &Rolls, target: &Target, distance: f64) -> bool {
        let weapon = &self.weapon;
        matches!(weapon.delivery(), Delivery::Hitscan | Delivery::Beam)
            && matches!(weapon.fire_mode(), FireMode::Auto | FireMode::Single)
            && weapon.submunitions().is_none()
            && weapon.blasts().all(|blast| blast.delay() == 0.0)
            && (distance == 0.0 || weapon.spread().is_none_or(|spread| spread.per_shot == 0.0))
            && target.one_shot_protection().is_none()
            && target.meters().next().is_none()
            && weapon_dependencies(weapon).iter().all(|it| ![Status::NAME, Pool::NAME].contains(&it.kind))
            && rolls.unbeaten(distance).iter().all(|gear| gear.statuses().next().is_none())
    }

    /// Whether both ends of its gear choose among the same rolls.
    pub(crate) fn has_few_rolls(&self, distance: f64) -> bool {
        self.rolls.as_ref().is_some_and(|rolls| rolls.others(distance).is_some())
    }

    /// What the blasts of one round deal from `miss` metres, and for gear, the roll whose blasts are best or worst.
    ///
    /// # Panics
    /// The target or the table is of another bundle.
    pub fn blasts(&self, target: &Target, table: &DamageTable, miss: f64) -> (f64, Option<Gear>) {
        self.extreme(1, |gear| self.duel(gear, target, table, Setup::default()).blast_damage(miss))
    }

    /// Damage a second before resistance, and for gear, the roll that has the most or the least.
    pub fn damage_rate(&self, is_sustained: bool) -> (f64, Option<Gear>) {
        self.extreme(if is_sustained { POINT_BLANK.len() } else { 3 }, |gear| {
            let figures = self.weapon.figures(gear.and_then(Gear::weapon).map_or(self.weapon.numbers(), |it| it.1));
            let rate = if is_sustained { figures.sustained_rate() } else { figures.peak_rate() };
            rate * figures.shot_damage(self.weapon.min_range())
        })
    }

    /// `figure` depends on only the first `count` numbers of `POINT_BLANK`, and more of it is better.
    fn extreme(&self, count: usize, figure: impl Fn(Option<&Gear>) -> f64) -> (f64, Option<Gear>) {
        let rolled = self.rolls.as_ref().and_then(|rolls| {
            let shortlist = rolls.pinned.extreme_weapons(rolls.end, &POINT_BLANK[..count], &[], rolls.level);
            let all = rolls.others(0.0).map(|others| rolls.unbeaten(0.0).iter().chain(others));
            let figures = shortlist.iter().chain(all.into_iter().flatten()).map(|gear| (figure(Some(gear)), gear));
            figures.min_by(|a, b| rolls.end.order(a.0, b.0)).map(|(figure, gear)| (figure, Some(gear.clone())))
        });
        rolled.unwrap_or_else(|| (figure(self.own_roll()), self.own_roll().cloned()))
    }

    fn own_roll(&self) -> Option<&Gear> {
        self.roll.as_ref().map(|(gear, _)| gear)
    }

    /// A fight with one roll of its weapon, or with the weapon as authored.
    ///
    /// # Panics
    /// The target or the table is of another bundle.
    pub fn duel(&self, gear: Option<&Gear>, target: &Target, table: &DamageTable, setup: Setup) -> Duel {
        let mut duel = Duel::new(&self.weapon, target, table).expect("they are from one bundle");
        if let Some(gear) = gear {
            duel.numbers = gear.weapon().map_or(duel.numbers, |(_, numbers)| numbers);
            duel.extra_statuses = gear.statuses().collect();
        }
        duel.distance = setup.distance;
        duel.zone = target.hit_zones().zip(setup.zone).and_then(|(zones, name)| zones.zone(name).ok());
        duel.crits = setup.crits;
        duel.from_hip = setup.from_hip;
        duel.tolerance = setup.tolerance;
        duel.seed = setup.seed.unwrap_or_default();
        duel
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
