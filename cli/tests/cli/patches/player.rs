//! A player with every sort of state that can be saved, who plays at random.

use std::collections::BTreeMap;

use fwc_runtime::combat::{
    Arena, Dose, FrameClock, Hit, Look, Meter, Modifier, Pools, Ray, Stat, StatSheet, Status, Target, WeaponState,
};
use fwc_runtime::loot::{Currency, Drops, Gear, GearCatalog, Item, LootTable, Looter, Pity, PityCounter};
use fwc_runtime::missions::{Campaign, Flag, Mission, MissionStatus, Signal, Unlock};
use fwc_runtime::progression::{Belonging, DraftRun, Equipment, Experience, Inventory, Skills};
use fwc_runtime::{Adjustment, Bundle, Error, Kind, Rng};

use super::content::RENAMED;

/// How much the player has of each thing. A name is a sort of thing followed by ids, as they were before any renaming.
pub type Holdings = BTreeMap<Vec<String>, u64>;

pub struct Player {
    bundle: Bundle,
    rng: Rng,
    weapons: Vec<WeaponState>,
    arena: Arena,
    pools: Pools,
    stats: StatSheet,
    clock: FrameClock,
    pity: Pity,
    /// Gear that is in no inventory.
    trophies: Vec<Gear>,
    inventories: Vec<Inventory>,
    equipment: Equipment,
    experience: Vec<Experience>,
    skills: Vec<Skills>,
    runs: Vec<DraftRun>,
    campaign: Campaign,
}

/// Restores a state from its save as JSON text, and checks that `retune` comes to the same.
macro_rules! restore {
    ($type:ident, $state:expr, $bundle:expr) => {{
        let save = serde_json::to_string(&$state.snapshot()).unwrap();
        $type::restore($bundle, &serde_json::from_str(&save).unwrap()).inspect(|restored| {
            let mut retuned = $state.clone();
            retuned.retune($bundle).unwrap();
            assert_eq!((retuned.snapshot(), retuned.adjustments()), (restored.snapshot(), restored.adjustments()));
        })
    }};
}

macro_rules! restore_each {
    ($type:ident, $states:expr, $bundle:expr) => {
        $states.iter().map(|state| restore!($type, state, $bundle)).collect::<Result<_, _>>()
    };
}

fn any<T>(rng: &mut Rng, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = options.clone().count() as u64;
    options.nth(rng.below(count) as usize)
}

impl Player {
    pub fn new(bundle: &Bundle, seed: u64) -> Self {
        let mut arena = Arena::new(&bundle.lookup("pve").unwrap(), 4);
        for target in bundle.handles::<Target>() {
            arena.add(target).unwrap();
        }
        Self {
            bundle: bundle.clone(),
            rng: Rng::from_seed(seed),
            weapons: bundle.all().map(|weapon| WeaponState::new(&weapon)).collect(),
            arena,
            pools: Pools::new(bundle),
            stats: StatSheet::new(bundle, 8),
            clock: FrameClock::new(&bundle.lookup("feel").unwrap()),
            pity: Pity::new(bundle),
            trophies: bundle.all::<GearCatalog>().map(|catalog| catalog.roll(3, &mut Rng::from_seed(seed))).collect(),
            inventories: bundle.all().map(|rules| Inventory::new(&rules)).collect(),
            equipment: Equipment::new(bundle),
            experience: bundle.all().map(|curve| Experience::new(&curve)).collect(),
            skills: bundle.all().map(|tree| Skills::new(&tree)).collect(),
            runs: bundle.all().map(|draft| DraftRun::new(&draft)).collect(),
            campaign: Campaign::new(bundle),
        }
    }

    pub fn restored(&self, bundle: &Bundle) -> Result<Self, Error> {
        Ok(Self {
            bundle: bundle.clone(),
            rng: self.rng.clone(),
            weapons: restore_each!(WeaponState, self.weapons, bundle)?,
            arena: restore!(Arena, self.arena, bundle)?,
            pools: restore!(Pools, self.pools, bundle)?,
            stats: restore!(StatSheet, self.stats, bundle)?,
            clock: restore!(FrameClock, self.clock, bundle)?,
            pity: restore!(Pity, self.pity, bundle)?,
            trophies: restore_each!(Gear, self.trophies, bundle)?,
            inventories: restore_each!(Inventory, self.inventories, bundle)?,
            equipment: restore!(Equipment, self.equipment, bundle)?,
            experience: restore_each!(Experience, self.experience, bundle)?,
            skills: restore_each!(Skills, self.skills, bundle)?,
            runs: restore_each!(DraftRun, self.runs, bundle)?,
            campaign: restore!(Campaign, self.campaign, bundle)?,
        })
    }

    pub fn adjustments(&self) -> Vec<Adjustment> {
        let mut lists = vec![
            self.arena.adjustments(),
            self.pools.adjustments(),
            self.stats.adjustments(),
            self.clock.adjustments(),
            self.pity.adjustments(),
            self.equipment.adjustments(),
            self.campaign.adjustments(),
        ];
        lists.extend(self.weapons.iter().map(WeaponState::adjustments));
        lists.extend(self.trophies.iter().map(Gear::adjustments));
        lists.extend(self.inventories.iter().map(Inventory::adjustments));
        lists.extend(self.experience.iter().map(Experience::adjustments));
        lists.extend(self.skills.iter().map(Skills::adjustments));
        lists.extend(self.runs.iter().map(DraftRun::adjustments));
        lists.concat()
    }

    pub fn play(&mut self, turns: u64) {
        for _ in 0..turns {
            self.fight();
            self.train();
            self.gather();
            self.quest();
        }
    }

    fn fight(&mut self) {
        let Self { bundle, rng, arena, .. } = self;
        let dt = self.clock.tick(0.1).raw;
        arena.tick(dt, |_| {});
        for weapon in &mut self.weapons {
            weapon.set_trigger(rng.below(4) > 0);
            weapon.tick(dt, Look::default(), &mut |_: &Ray| None, arena, rng, |_| {}).unwrap();
        }
        for target in Vec::from_iter(arena.targets()) {
            arena.apply(target, Dose::new(any(rng, bundle.handles::<Status>()).unwrap()), None, rng).unwrap();
            arena.hit(target, &Hit::new(bundle.find("kinetic").unwrap(), 0.25), rng, |_| {}).unwrap();
            _ = arena.build_up(target, any(rng, bundle.handles::<Meter>()).unwrap(), 2.0, rng, |_| {});
        }
        self.stats
            .set(rng.below(2), any(rng, bundle.handles::<Stat>()).unwrap(), Modifier::new(3.0, 1.0), None)
            .unwrap();
    }

    fn train(&mut self) {
        let rng = &mut self.rng;
        for experience in &mut self.experience {
            experience.grant(rng.below(12));
        }
        for skills in &mut self.skills {
            skills.grant_points(u32::from(rng.below(3) == 0));
            if let Some(skill) = any(rng, skills.tree().skills()) {
                _ = skills.buy(&skill);
            }
        }
        for run in &mut self.runs {
            let offer = run.presented().next();
            match offer {
                Some(offer) if rng.below(3) == 0 => _ = run.choose(&offer).unwrap(),
                Some(_) => {}
                None => _ = run.present(2, rng),
            }
        }
    }

    fn gather(&mut self) {
        let Self { bundle, rng, .. } = self;
        let (level, mut drops) = (self.experience[0].level(), Drops::default());
        for id in ["empty", "chest"] {
            let looter = Looter::at_level(level).pity(&mut self.pity);
            bundle.lookup::<LootTable>(id).unwrap().roll_for(looter, rng, &mut drops).unwrap();
        }
        self.equipment.raise_level(level);
        for inventory in &mut self.inventories {
            inventory.raise_level(level);
            drops.iter().for_each(|loot| _ = inventory.collect(loot));
            let Some((thing, count)) = any(rng, inventory.pack().iter()).map(|(it, count)| (it.clone(), count)) else {
                continue;
            };
            _ = self.equipment.auto_equip(&thing);
            _ = match rng.below(4) {
                0 | 1 => inventory.auto_equip(&thing).map(drop),
                2 => inventory.deposit(&thing, count),
                _ => inventory.remove(&thing, count),
            };
        }
    }

    fn quest(&mut self) {
        let Self { bundle, rng, campaign, .. } = self;
        campaign.tick(0.5, |_| {});
        let mission = any(rng, bundle.handles::<Mission>()).unwrap();
        _ = campaign.accept(mission, |_| {});
        _ = campaign.turn_in(mission, |_, _| true, |_| {});
        if rng.below(2) == 0 {
            campaign.kill(bundle.handle_at(0).unwrap()).unwrap();
        }
        _ = campaign.add_to_signal(any(rng, bundle.handles::<Signal>()).unwrap(), 1.0);
    }

    pub fn holdings(&self) -> Holdings {
        let mut holdings = Holdings::new();
        let mut hold = |name: &[&str], count: u64| {
            let name = name.iter().map(|id| id.trim_end_matches(RENAMED).into()).collect();
            *holdings.entry(name).or_default() += count;
        };
        self.count_combat(&mut hold);
        self.count_belongings(&mut hold);
        self.count_progression(&mut hold);
        self.count_campaign(&mut hold);
        holdings
    }

    fn count_combat(&self, hold: &mut impl FnMut(&[&str], u64)) {
        let bundle = &self.bundle;
        for weapon in &self.weapons {
            let id = weapon.weapon().id();
            // A weapon with no magazine has no rounds to lose.
            let rounds = weapon.loaded().zip(weapon.reserve()).map(|(loaded, reserve)| loaded + reserve);
            hold(&["rounds", id], rounds.unwrap_or(0).into());
            hold(&["projectiles", id], weapon.projectiles().len() as u64);
            hold(&["blasts", id], if weapon.is_removed() { 0 } else { waiting_blasts(weapon) });
        }
        for target in self.arena.targets() {
            let id = bundle.id(self.arena.profile(target).unwrap()).unwrap();
            hold(&["target", id], 1);
            hold(&["shield", id], u64::from(self.arena.shield(target).unwrap() > 0.0));
            for active in self.arena.statuses(target) {
                hold(&["status", id, bundle.id(active.status).unwrap()], 1);
            }
            for (meter, level) in self.arena.meters(target) {
                hold(&["meter", id, bundle.id(meter).unwrap()], level as u64);
            }
        }
        for stat in bundle.all::<Stat>() {
            hold(&["stat", stat.id()], (self.stats.value(stat.handle()).unwrap() - stat.base()) as u64);
        }
    }

    fn count_belongings(&self, hold: &mut impl FnMut(&[&str], u64)) {
        let bundle = &self.bundle;
        let trophies = self.trophies.iter().filter(|gear| !gear.is_removed()).cloned().map(Belonging::Gear);
        let trophies = Vec::from_iter(trophies);
        let mut things: Vec<_> = self.equipment.taken_off().iter().chain(&trophies).map(|thing| (thing, 1)).collect();
        for equipment in self.inventories.iter().map(Inventory::equipment).chain([&self.equipment]) {
            for (slot, thing) in equipment.iter() {
                hold(&["worn", bundle.id(slot).unwrap()], 1);
                things.push((thing, 1));
            }
        }
        for inventory in &self.inventories {
            things.extend(inventory.pack().iter().chain(inventory.stash().iter()));
            for currency in bundle.all::<Currency>() {
                hold(&["money", currency.id()], inventory.balance(currency.handle()));
            }
        }
        for (thing, count) in things {
            let count = u64::from(count);
            match thing {
                Belonging::Item(item) => hold(&["item", item.id()], count),
                Belonging::Gear(gear) => {
                    // A unique follows its definition to another base.
                    let (catalog, what) = (gear.catalog().id(), gear.unique().unwrap_or(gear.base()));
                    hold(&[if gear.unique().is_some() { "unique" } else { "gear" }, catalog, what], count);
                    hold(&["gear level", what], count * u64::from(gear.level()));
                    hold(&["rarity", gear.rarity()], count);
                    gear.maker().into_iter().for_each(|maker| hold(&["maker", maker], count));
                    gear.parts().for_each(|(_, part)| hold(&["part", part], count));
                    gear.affixes().for_each(|affix| {
                        hold(&["affix", catalog, what, affix.id], count * (1 + (affix.fraction * 1e6) as u64))
                    });
                }
                _ => unreachable!(),
            }
        }
        for counter in bundle.all::<PityCounter>() {
            // No counter here pays sooner than this.
            hold(&["misses", counter.id()], self.pity.misses(counter.handle()).unwrap().min(30).into());
        }
    }

    fn count_progression(&self, hold: &mut impl FnMut(&[&str], u64)) {
        for experience in &self.experience {
            hold(&["xp", experience.curve().id()], experience.total());
            hold(&["level", experience.curve().id()], experience.level().into());
        }
        for skills in &self.skills {
            hold(&["points", skills.tree().id()], (skills.points() + skills.spent()).into());
            skills.tree().skills().for_each(|skill| hold(&["ranks", skill.id()], skills.rank(&skill).into()));
        }
        for run in &self.runs {
            let id = run.draft().id();
            hold(&["picks", id], u64::from(run.refunded_picks()) + u64::from(run.presented().len() > 0));
            for offer in run.draft().offers() {
                hold(&["stacks", offer.id()], run.stacks(&offer).into());
                hold(&["picks", id], run.stacks(&offer).into());
            }
        }
    }

    fn count_campaign(&self, hold: &mut impl FnMut(&[&str], u64)) {
        let (bundle, campaign) = (&self.bundle, &self.campaign);
        bundle.all::<Flag>().for_each(|flag| hold(&["flag", flag.id()], campaign.is_set(flag.handle()).into()));
        bundle.all::<Unlock>().for_each(|it| hold(&["unlock", it.id()], campaign.is_unlocked(it.handle()).into()));
        bundle.all::<Signal>().for_each(|it| hold(&["signal", it.id()], campaign.signal(it.handle()).unwrap() as u64));
        for (mission, status) in campaign.journal() {
            let id = bundle.id(mission).unwrap();
            hold(&["completed", id], campaign.completions(mission).unwrap().into());
            hold(&["under way", id], matches!(status, MissionStatus::Active | MissionStatus::Ready).into());
        }
    }
}

/// No method counts them, so this reads the save.
fn waiting_blasts(weapon: &WeaponState) -> u64 {
    serde_json::to_value(weapon.snapshot()).unwrap()["delayed_blasts"].as_array().unwrap().len() as u64
}

/// Whether a holding is one that no patch may reduce, since its definition is still there.
pub fn must_stay(name: &[String], bundle: &Bundle) -> bool {
    fn exists<K: Kind>(bundle: &Bundle, id: &str) -> bool {
        bundle.find::<K>(id).is_ok()
    }
    let catalog = |id: &str| bundle.lookup::<GearCatalog>(id).ok();
    match Vec::from_iter(name.iter().map(String::as_str))[..] {
        ["item", id] => exists::<Item>(bundle, id),
        ["money", id] => exists::<Currency>(bundle, id),
        ["gear", id, base] => catalog(id).is_some_and(|catalog| catalog.pin().base(base).is_ok()),
        ["unique", id, unique] => catalog(id).is_some_and(|catalog| catalog.pin().unique(unique).is_ok()),
        ["affix", id, base, affix] => catalog(id).is_some_and(|catalog| {
            catalog.pin().base(base).is_ok() && catalog.record().find_affix(affix, None).is_some()
        }),
        ["misses", id] => exists::<PityCounter>(bundle, id),
        ["xp" | "picks", _] => true,
        ["target", id] => exists::<Target>(bundle, id),
        ["stat", id] => exists::<Stat>(bundle, id),
        ["flag", id] => exists::<Flag>(bundle, id),
        ["unlock", id] => exists::<Unlock>(bundle, id),
        ["completed", id] => exists::<Mission>(bundle, id),
        _ => false,
    }
}
