use std::hint::black_box;

use fwc_runtime::loot::{Currency, Drops, GearCatalog, Item, LootTable};
use fwc_runtime::progression::{
    Belonging, Draft, DraftRun, DraftRunSnapshot, Equipment, EquipmentSnapshot, Experience, ExperienceSnapshot,
    GearScore, Inventory, InventoryRules, InventorySnapshot, SkillTree, Skills, SkillsSnapshot, Storage, XpCurve,
};
use fwc_runtime::{Bundle, Error, Kind, Rng};
use serde::{Deserialize, Serialize};

use super::{Facts, Part, Player, every, id, list, modifiers, restore_each, turn};

const KINDS: &[&str] = &[XpCurve::NAME, SkillTree::NAME, Draft::NAME, GearScore::NAME, InventoryRules::NAME];

pub const PART: Part = Part::new::<Character>("progression", KINDS, survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    for curve in every::<XpCurve>(bundle, facts) {
        let (first, last) = (curve.start_level(), curve.max_level());
        let (cost, total, level) = (curve.cost(first), curve.total(last), curve.progress(5000).level);
        fact!(
            facts,
            "curve {}: levels {first} to {last}, {cost} for the first, {total} for all; 5000 is level {level}",
            curve.id()
        );
    }
    for tree in every::<SkillTree>(bundle, facts) {
        for skill in tree.skills() {
            let needs = list(skill.requires().map(|(other, rank)| format!("{} {rank}", other.id())));
            let rivals = list(skill.excludes().map(|other| other.id().to_owned()));
            let (name, ranks, cost) = (skill.name(), skill.max_rank(), skill.cost());
            fact!(
                facts,
                "skill {} of {}: {name}, {ranks} ranks at {cost}, needs {needs}, excludes {rivals}",
                skill.id(),
                tree.id()
            );
        }
    }
    for draft in every::<Draft>(bundle, facts) {
        let offers = list(draft.offers().map(|offer| format!("{} {}", offer.name(), offer.weight())));
        fact!(facts, "draft {}: {} of {offers}", draft.id(), draft.choices());
    }
    every::<GearScore>(bundle, facts);
    for rules in every::<InventoryRules>(bundle, facts) {
        let load = rules.load(0.9 * rules.capacity());
        fact!(
            facts,
            "inventory {}: {} kg; nine tenths full is {:?}, speed {:.4}",
            rules.id(),
            rules.capacity(),
            load.mobility,
            load.speed
        );
    }
}

/// Gains experience, skills, upgrades and things, under every set of rules at once.
struct Character {
    bundle: Bundle,
    rng: Rng,
    experience: Vec<Experience>,
    skills: Vec<Skills>,
    runs: Vec<DraftRun>,
    inventories: Vec<Inventory>,
    equipment: Equipment,
    drops: Drops,
}

#[derive(Serialize, Deserialize)]
struct Save {
    rng: Rng,
    experience: Vec<ExperienceSnapshot>,
    skills: Vec<SkillsSnapshot>,
    runs: Vec<DraftRunSnapshot>,
    inventories: Vec<InventorySnapshot>,
    equipment: EquipmentSnapshot,
}

impl Character {
    fn train(&mut self, frame: u32) {
        self.experience.iter_mut().for_each(|experience| _ = experience.grant(17));
        for skills in &mut self.skills {
            skills.grant_points(1);
            if let Some(skill) = turn(skills.tree().clone().skills(), frame) {
                _ = skills.buy(&skill);
            }
            if frame % 250 == 249 {
                skills.respec();
            }
        }
        for run in &mut self.runs {
            if frame.is_multiple_of(70) {
                run.reset();
            }
            let offer = run.presented().next();
            match offer {
                Some(offer) if frame.is_multiple_of(5) => _ = run.choose(&offer),
                Some(_) => {}
                None => _ = run.present(run.draft().choices(), &mut self.rng),
            }
        }
    }

    fn gather(&mut self, frame: u32) {
        let bundle = &self.bundle;
        if let Some(table) = turn(bundle.all::<LootTable>(), frame) {
            table.roll(&mut self.rng, &mut self.drops);
        }
        let item = turn(bundle.all::<Item>(), frame).map(Belonging::from);
        let gear = turn(bundle.all::<GearCatalog>(), frame).map(|catalog| catalog.roll(5, &mut self.rng).into());
        let found = [item, gear.filter(|_| frame % 25 < 2)];
        for inventory in &mut self.inventories {
            self.drops.iter().for_each(|loot| _ = inventory.collect(loot));
            for thing in found.iter().flatten() {
                _ = inventory.pick_up(thing, 1).and_then(|()| inventory.auto_equip(thing));
            }
            let spare = turn(inventory.pack().stacks(), frame).flatten().map(|(thing, count)| (thing.clone(), count));
            if let Some((thing, count)) = spare {
                let is_stashed = frame.is_multiple_of(11) && inventory.deposit(&thing, count).is_ok();
                _ = is_stashed || inventory.remove(&thing, count).is_ok();
            }
            if let Some(currency) = turn(bundle.handles(), frame) {
                _ = inventory.spend(currency, 3);
            }
        }
        found.iter().flatten().for_each(|thing| _ = self.equipment.auto_equip(thing));
    }
}

impl Player for Character {
    type Save = Save;

    fn new(bundle: &Bundle) -> Self {
        Self {
            bundle: bundle.clone(),
            rng: Rng::from_seed(4),
            experience: bundle.all().map(|curve| Experience::new(&curve)).collect(),
            skills: bundle.all().map(|tree| Skills::new(&tree)).collect(),
            runs: bundle.all().map(|draft| DraftRun::new(&draft)).collect(),
            inventories: bundle.all().map(|rules| Inventory::new(&rules)).collect(),
            equipment: Equipment::new(bundle),
            drops: Drops::for_bundle(bundle),
        }
    }

    fn frame(&mut self, frame: u32) {
        self.train(frame);
        self.gather(frame);
    }

    fn report(&self, facts: &mut Facts) {
        let bundle = &self.bundle;
        for experience in &self.experience {
            let (level, share) = (experience.level(), experience.progress().fraction());
            fact!(
                facts,
                "on curve {}, {} is level {level} and {share:.4}",
                experience.curve().id(),
                experience.total()
            );
        }
        for skills in &self.skills {
            let tree = skills.tree();
            let ranks = list(tree.skills().map(|skill| format!("{} {}", skill.id(), skills.rank(&skill))));
            fact!(facts, "tree {} has {} points left; ranks {ranks}", tree.id(), skills.points());
            let synergies = list(skills.synergies().map(|synergy| synergy.id().to_owned()));
            let (actives, boons) = (list(skills.actives().map(|it| it.id())), modifiers(bundle, skills.modifiers()));
            fact!(facts, "tree {} gives synergies {synergies}; actives {actives}; {boons}", tree.id());
        }
        for run in &self.runs {
            let offers = list(run.presented().map(|offer| offer.id().to_owned()));
            fact!(facts, "draft {} offers {offers}; gives {}", run.draft().id(), modifiers(bundle, run.modifiers()));
        }
        for inventory in &self.inventories {
            black_box(Inventory::salvage(bundle, &inventory.snapshot()).is_ok());
            let (id, mass) = (inventory.rules().id(), inventory.load().mass);
            let purse = bundle.all::<Currency>().map(|it| format!("{} {}", inventory.balance(it.handle()), it.id()));
            fact!(
                facts,
                "inventory {id} weighs {mass:.3} kg; purse {}; pack {}",
                list(purse),
                stacks(inventory.pack())
            );
            fact!(facts, "inventory {id} stashes {}", stacks(inventory.stash()));
            fact!(facts, "inventory {id} wears {}", worn(bundle, inventory.equipment()));
        }
        let boons = modifiers(bundle, self.equipment.modifiers());
        fact!(facts, "the equipment is {}; gives {boons}", worn(bundle, &self.equipment));
        for score in bundle.all::<GearScore>() {
            fact!(facts, "score {} rates it {:.4}", score.id(), score.of_loadout(&self.equipment).unwrap().total);
        }
    }

    fn snapshot(&self) -> Save {
        Save {
            rng: self.rng.clone(),
            experience: self.experience.iter().map(Experience::snapshot).collect(),
            skills: self.skills.iter().map(Skills::snapshot).collect(),
            runs: self.runs.iter().map(DraftRun::snapshot).collect(),
            inventories: self.inventories.iter().map(Inventory::snapshot).collect(),
            equipment: self.equipment.snapshot(),
        }
    }

    fn restore(bundle: &Bundle, save: Save) -> Result<Self, Error> {
        Ok(Self {
            bundle: bundle.clone(),
            rng: save.rng,
            experience: restore_each(&save.experience, bundle, Experience::restore)?,
            skills: restore_each(&save.skills, bundle, Skills::restore)?,
            runs: restore_each(&save.runs, bundle, DraftRun::restore)?,
            inventories: restore_each(&save.inventories, bundle, Inventory::restore)?,
            equipment: Equipment::restore(bundle, &save.equipment)?,
            drops: Drops::for_bundle(bundle),
        })
    }
}

fn stacks(storage: &Storage) -> String {
    list(storage.iter().map(|(thing, count)| format!("{count} {}", thing.name())))
}

fn worn(bundle: &Bundle, equipment: &Equipment) -> String {
    list(equipment.iter().map(|(slot, thing)| format!("{} {}", id(bundle, slot), thing.name())))
}
