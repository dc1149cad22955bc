//! Changes to a definition that make `restore` take away some of what a save holds of it.
//!
//! A lower maximum on something that play refills (health, shields, pools, needs, status stacks) is a retune: a save that
//! was above it is still full. So is a smaller pack, stash or stack, which keeps everything, and a role's new weapon.

use std::collections::{BTreeMap, BTreeSet};

use fwc_compiler::{contents, describe, former_ids};
use fwc_runtime::combat::{Weapon, WeaponNumber};
use fwc_runtime::progression::{Draft, Skill, SkillTree, XpCurve};
use fwc_runtime::{Bundle, Kind};
use serde_json::Value;

use super::Breaking;
use super::names::{entries, names_of};
use crate::diff::definitions::{Change, What, parsed};

/// Kinds of which a save keeps only one where `was` has made two into one.
const UNMERGEABLE: [&str; 10] = [
    "encounters",
    "equipment_slots",
    "meters",
    "missions",
    "needs",
    "pools",
    "signals",
    "stage_tracks",
    "stats",
    "statuses",
];

const MERGED: &str = "takes the place of several, and a save that holds more than one of them keeps only one";
const HIGHER_LEVEL: &str = "needs a higher level, so it may be taken off";

pub fn tightened(old: &Bundle, new: &Bundle, changes: &[Change]) -> Vec<Breaking> {
    let successors = |(kind, _): (String, _)| {
        let formers = former_ids(new, &kind).into_iter().collect();
        (kind, formers)
    };
    let successors: Successors = contents(new).into_iter().map(successors).collect();
    let old_ids: BTreeMap<_, _> =
        contents(old).into_iter().map(|(kind, ids)| (kind, BTreeSet::from_iter(ids))).collect();
    let mut found = Vec::new();
    let mut targets = BTreeSet::new();
    for change in changes.iter().filter(|change| matches!(change.what, What::Changed | What::Renamed(_))) {
        let mut check = Check { old, new, change, successors: &successors, found: &mut found };
        if matches!(change.what, What::Renamed(_)) {
            // The new id was in the old bundle too, or another old id already leads to it.
            let is_old_id = old_ids.get(&change.kind).is_some_and(|ids| ids.contains(&change.id));
            if !targets.insert((&change.kind, &change.id)) || is_old_id {
                check.merged();
            }
        }
        if !change.fields.is_empty() {
            check.run();
        }
    }
    found
}

/// By kind: each former id, and the id that it now leads to.
type Successors = BTreeMap<String, BTreeMap<String, String>>;

struct Check<'a> {
    old: &'a Bundle,
    new: &'a Bundle,
    change: &'a Change,
    successors: &'a Successors,
    found: &'a mut Vec<Breaking>,
}

type Part<'a> = Option<(&'static str, &'a str)>;

impl Check<'_> {
    fn run(&mut self) {
        match self.change.kind.as_str() {
            "xp_curves" => self.compare(Self::curve),
            "skill_trees" => self.compare(Self::tree),
            "drafts" => self.compare(Self::draft),
            "items" => self.compare_described(Self::item),
            "gear_catalogs" => self.compare_described(Self::catalog),
            "weapons" => {
                self.compare(Self::weapon_numbers);
                self.compare_described(Self::weapon);
            }
            "targets" => self.compare_described(Self::target),
            "pools" => self.compare_described(Self::pool),
            "missions" => self.compare_described(Self::mission),
            "signals" => self.compare_described(Self::signal),
            "routines" => self.compare_described(Self::routine),
            "stations" => self.compare_described(Self::station),
            _ => {}
        }
    }

    fn compare<K: Kind>(&mut self, rule: fn(&mut Self, &K, &K)) {
        if let (Ok(old), Ok(new)) = (self.old.lookup(self.change.old_id()), self.new.lookup(&self.change.id)) {
            rule(self, &old, &new);
        }
    }

    fn compare_described(&mut self, rule: fn(&mut Self, &Value, &Value)) {
        if let Some([old, new]) = self.descriptions() {
            rule(self, &old, &new);
        }
    }

    fn descriptions(&self) -> Option<[Value; 2]> {
        let Change { kind, id, .. } = self.change;
        Some([parsed(&describe(self.old, kind, self.change.old_id())?), parsed(&describe(self.new, kind, id)?)])
    }

    fn add(&mut self, applies: bool, part: Part, reason: &'static str) {
        if applies {
            let (kind, id) = (self.change.kind.clone(), self.change.id.clone());
            let part = part.map(|(noun, name)| (noun, name.into()));
            self.found.push(Breaking { kind, id, part, reason: Some(reason.into()) });
        }
    }

    /// An old reference, by the id that it has now.
    fn renamed(&self, kind: &str, id: &Value) -> Value {
        let successor = id.as_str().and_then(|id| self.successors.get(kind)?.get(id));
        successor.map_or_else(|| id.clone(), |id| id.as_str().into())
    }

    fn merged(&mut self) {
        let kind = self.change.kind.as_str();
        self.add(UNMERGEABLE.contains(&kind), None, MERGED);
        let is_worn = kind == "items" && self.descriptions().is_some_and(|[old, _]| !old["equip"].is_null());
        self.add(is_worn, None, "takes the place of several items, and only one of them can stay equipped");
    }

    fn curve(&mut self, old: &XpCurve, new: &XpCurve) {
        let falls = (old.start_level()..=old.max_level()).any(|level| new.progress(old.total(level)).level < level);
        self.add(falls, None, "gives a lower level for the same XP, so characters lose levels");
    }

    fn tree(&mut self, old: &SkillTree, new: &SkillTree) {
        let limit = |tree: &SkillTree| tree.max_points().unwrap_or(u32::MAX);
        self.add(limit(new) < limit(old), None, "has a lower `max_points`, so characters lose points and ranks");
        let starts_lower = new.starting_points() < old.starting_points();
        self.add(starts_lower, None, "starts with fewer `points`, which saves made by fwc 0.1 lose");

        let now: Vec<_> = old.skills().map(|skill| new.skill(skill.id()).ok()).collect();
        let kept: Vec<(Skill, &Skill)> =
            old.skills().zip(&now).filter_map(|(was, is)| Some((was, is.as_ref()?))).collect();
        let mut seen = BTreeSet::new();
        for (was, is) in &kept {
            let part = Some(("skill", is.id()));
            let is_same = |old: &Skill, new: &Skill| now[old.index()].as_ref() == Some(new);
            let is_stricter = is.requires().any(|(needed, rank)| {
                !was.requires().any(|(before, old_rank)| is_same(&before, &needed) && old_rank >= rank)
            });
            // No save can own a skill that is new.
            let has_new_rival = is.excludes().any(|rival| {
                now.contains(&Some(rival.clone())) && !was.excludes().any(|before| is_same(&before, &rival))
            });
            let mut mates = kept.iter().filter(|(mate, _)| mate.branch() == was.branch() && mate != was);
            let is_branch_short = is.branch_points() > was.branch_points()
                || is.branch_points() > 0
                    && mates.any(|(before, mate)| mate.branch() != is.branch() || mate.cost() < before.cost());
            self.add(!seen.insert(is.index()), part, "takes the place of several, so ranks may be refunded");
            self.add(is.max_rank() < was.max_rank(), part, "has a lower `max_rank`, so ranks are refunded");
            self.add(is.cost() > was.cost(), part, "costs more, so ranks may be refunded");
            self.add(is_stricter, part, "requires more, so its ranks may be refunded");
            self.add(has_new_rival, part, "excludes a skill that saves may own with it, so one is refunded");
            self.add(is_branch_short, part, "may no longer have its `branch_points`, so its ranks may be refunded");
        }
    }

    fn draft(&mut self, old: &Draft, new: &Draft) {
        // Offers that `was` has merged share one limit.
        let mut stacks = BTreeMap::<_, u64>::new();
        for was in old.offers() {
            let Ok(is) = new.offer(was.id()) else { continue };
            let total = stacks.entry(is.index()).or_default();
            *total += u64::from(was.max_stacks().unwrap_or(u32::MAX));
            let is_over = is.max_stacks().is_some_and(|max| *total > max.into());
            self.add(is_over, Some(("offer", is.id())), "has a lower `max_stacks`, so picks are refunded");
        }
    }

    fn item(&mut self, old: &Value, new: &Value) {
        self.equip(None, &old["equip"], &new["equip"]);
    }

    fn equip(&mut self, part: Part, old: &Value, new: &Value) {
        if old.is_null() {
            return;
        }
        let renamed =
            |slots: &Value| items(slots).map(|slot| self.renamed("equipment_slots", slot)).collect::<Vec<_>>();
        let (slots, blocks) = (renamed(&old["slots"]), renamed(&old["blocks"]));
        let has_lost_slot = slots.iter().any(|slot| !items(&new["slots"]).any(|kept| kept == slot));
        self.add(has_lost_slot, part, "no longer goes in one of its slots, so it is taken off");
        let blocks_more = items(&new["blocks"]).any(|slot| !blocks.contains(slot));
        self.add(blocks_more, part, "blocks another slot, so something may be taken off");
        self.add(needs_higher_level(old, new), part, HIGHER_LEVEL);
    }

    fn catalog(&mut self, old: &Value, new: &Value) {
        for (id, was, is) in pairs(entries(&old["bases"]), entries(&new["bases"])) {
            self.equip(Some(("base", id)), &was["equip"], &is["equip"]);
        }
        let [old_affixes, new_affixes] = [old, new].map(|it| entries(&it["pools"]).flat_map(|(_, pool)| entries(pool)));
        self.affixes(pairs(old_affixes, new_affixes));
        for (id, was, is) in pairs(entries(&old["uniques"]), entries(&new["uniques"])) {
            let part = Some(("unique", id));
            let base = is["base"].as_str().unwrap_or_default();
            let has_moved = !names_of(base, &new["bases"][base]).iter().any(|name| was["base"] == **name);
            self.add(has_moved, part, "has another base, so it may lose parts or be taken off");
            self.add(needs_higher_level(was, is), part, HIGHER_LEVEL);
            self.affixes(pairs(entries(&was["affixes"]), entries(&is["affixes"])));
        }
    }

    fn affixes(&mut self, affixes: Vec<(&str, &Value, &Value)>) {
        let mut seen = BTreeSet::new();
        for (id, was, is) in affixes {
            self.add(!seen.insert(id), Some(("affix", id)), MERGED);
            self.add(needs_higher_level(was, is), Some(("affix", id)), HIGHER_LEVEL);
        }
    }

    fn weapon_numbers(&mut self, old: &Weapon, new: &Weapon) {
        for &number in WeaponNumber::ALL {
            let is_gone = old.numbers().get(number).is_some() && new.numbers().get(number).is_none();
            self.add(is_gone, Some(("number", number.name())), "no longer applies, so saves lose a value set on it");
        }
    }

    fn weapon(&mut self, old: &Value, new: &Value) {
        let has_lost_flight = !old["delivery"]["Projectile"].is_null() && new["delivery"]["Projectile"].is_null();
        self.add(has_lost_flight, None, "fires no projectiles, so saves lose those in the air");
        let kept = pools_of(new);
        let has_lost_pool = pools_of(old).iter().any(|pool| !kept.contains(&self.renamed("pools", pool)));
        self.add(has_lost_pool, None, "no longer draws on one of its pools, so saves lose what is in it");
        let has_lost_reserve = !old["magazine"]["reserve"].is_null() && !new["magazine"]["pool"].is_null();
        self.add(has_lost_reserve, None, "reloads from a pool, so saves lose its own spare rounds");
        let has_fewer_blasts = items(&new["blasts"]).count() < items(&old["blasts"]).count();
        self.add(has_fewer_blasts, None, "has fewer blasts, so saves lose those that are yet to go off");
        let inner = self.renamed("weapons", &old["submunitions"]["weapon"]);
        let has_other_rounds = !inner.is_null() && inner != new["submunitions"]["weapon"];
        self.add(has_other_rounds, None, "has lost its submunitions, so saves lose those in the air");
    }

    fn pool(&mut self, old: &Value, new: &Value) {
        self.add(old["shared"] != new["shared"], None, "has changed whether it is shared, so saves lose its level");
    }

    fn target(&mut self, old: &Value, new: &Value) {
        let has_lost_meter = items(&old["meters"]).any(|meter| {
            let meter = self.renamed("meters", meter);
            !items(&new["meters"]).any(|kept| *kept == meter)
        });
        self.add(has_lost_meter, None, "has lost a meter, so saves lose its build-up");
        self.add(
            !old["shield"].is_null() && new["shield"].is_null(),
            None,
            "has no shield, so saves lose what is left of it",
        );
    }

    fn mission(&mut self, old: &Value, new: &Value) {
        let has_other_encounter = self.renamed("encounters", &old["encounter"]) != new["encounter"];
        self.add(has_other_encounter, None, "has another encounter, so a player in the middle of it must retry");
        let mut seen = BTreeSet::new();
        for (id, was, is) in pairs(entries(&old["objectives"]), entries(&new["objectives"])) {
            let (part, item) = (Some(("objective", id)), &is["goal"]["HandIn"]);
            self.add(!seen.insert(id), part, MERGED);
            // Any other goal keeps the progress.
            let is_counted_afresh = !item.is_null() && self.renamed("items", &was["goal"]["HandIn"]) != *item;
            self.add(is_counted_afresh, part, "now hands in an item and counts only what is held, so progress is lost");
        }
    }

    fn signal(&mut self, old: &Value, new: &Value) {
        let variant =
            |kind: &Value| entries(kind).next().map_or_else(|| kind.clone(), |(name, _)| name.as_str().into());
        let max = |signal: &Value| signal["kind"]["Accumulated"]["max"].as_f64().unwrap_or(f64::INFINITY);
        self.add(
            variant(&old["kind"]) != variant(&new["kind"]),
            None,
            "is of another kind, so its saved value may change",
        );
        self.add(max(new) < max(old), None, "has a lower `max`, so saves lose what is above it");
    }

    fn routine(&mut self, old: &Value, new: &Value) {
        let has_lost_need = items(&old["needs"]).any(|need| {
            let need = self.renamed("needs", need);
            !items(&new["needs"]).any(|kept| *kept == need)
        });
        self.add(has_lost_need, None, "has lost a need, so its residents lose their level of it");
    }

    fn station(&mut self, old: &Value, new: &Value) {
        self.add(
            new["slots"].as_u64() < old["slots"].as_u64(),
            None,
            "has fewer `slots`, so workers lose their places",
        );
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn pools_of(weapon: &Value) -> Vec<Value> {
    let costs = entries(&weapon["costs"]).map(|(pool, _)| pool.as_str().into());
    costs.chain(weapon["magazine"].get("pool").cloned()).collect()
}

fn needs_higher_level(old: &Value, new: &Value) -> bool {
    new["required_level"].as_u64() > old["required_level"].as_u64()
}

/// Each old member that is still there: its id now, and its old and new descriptions.
fn pairs<'a>(
    old: impl Iterator<Item = (&'a String, &'a Value)>,
    new: impl Iterator<Item = (&'a String, &'a Value)>,
) -> Vec<(&'a str, &'a Value, &'a Value)> {
    let by_name = new.flat_map(|(id, member)| names_of(id, member).into_iter().map(move |name| (name, (id, member))));
    let by_name: BTreeMap<_, _> = by_name.collect();
    old.filter_map(|(id, was)| by_name.get(id).map(|(id, is)| (id.as_str(), was, *is))).collect()
}
