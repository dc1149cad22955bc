//! A random game with every kind that saves refer to. Each choice in it is a named gene, and a patch changes a few.

use std::cell::RefCell;
use std::collections::BTreeSet;

use fwc_runtime::Rng;
use serde_json::{Map, Value, json};

/// What a renamed id ends with.
pub const RENAMED: &str = "_renamed";

pub struct Genes {
    seed: u64,
    changed: BTreeSet<String>,
    used: RefCell<BTreeSet<String>>,
}

impl Genes {
    pub fn new(seed: u64) -> Self {
        Self { seed, changed: BTreeSet::new(), used: RefCell::default() }
    }

    /// The same game with some of its genes changed. Call it after `game`.
    pub fn mutated(&self, count: u64, rng: &mut Rng) -> Self {
        let used = Vec::from_iter(self.used.borrow().iter().cloned());
        let changed = (0..count).map(|_| used[rng.below(used.len() as u64) as usize].clone()).collect();
        Self { changed, ..Self::new(self.seed) }
    }

    /// A generator for this gene alone, and whether the patch changes it.
    fn read(&self, owner: &str, gene: &str) -> (Rng, bool) {
        let name = format!("{}.{gene}", owner.trim_end_matches(RENAMED));
        let seed = name.bytes().fold(self.seed, |seed, byte| Rng::from_seed(seed ^ u64::from(byte)).next_u64());
        let is_changed = self.changed.contains(&name);
        self.used.borrow_mut().insert(name);
        (Rng::from_seed(seed), is_changed)
    }

    fn chance(&self, owner: &str, gene: &str, chance: f64) -> bool {
        let (mut rng, is_changed) = self.read(owner, gene);
        (rng.unit() < chance) != is_changed
    }

    fn pick<T: Clone>(&self, owner: &str, gene: &str, options: &[T]) -> T {
        let (mut rng, is_changed) = self.read(owner, gene);
        let count = options.len() as u64;
        let first = rng.below(count);
        let index = if is_changed { (first + 1 + rng.below(count - 1)) % count } else { first };
        options[index as usize].clone()
    }

    /// Up to `count` ids. The first is always there.
    fn ids(&self, prefix: &str, count: usize) -> Vec<String> {
        let ids = (0..count).map(|index| (index, format!("{prefix}{index}")));
        let present = ids.filter(|(index, id)| *index == 0 || self.chance(id, "exists", 0.9));
        present.map(|(_, id)| if self.chance(&id, "renamed", 0.0) { id + RENAMED } else { id }).collect()
    }

    fn some(&self, owner: &str, gene: &str, ids: &[String], chance: f64) -> Vec<String> {
        let is_chosen = |id: &&String| self.chance(owner, &format!("{gene}.{}", id.trim_end_matches(RENAMED)), chance);
        ids.iter().filter(is_chosen).cloned().collect()
    }
}

fn with_was(id: &str, mut definition: Value) -> Value {
    if let Some(former) = id.strip_suffix(RENAMED) {
        definition["was"] = json!([former]);
    }
    definition
}

fn define(ids: &[String], definition: impl Fn(&str) -> Value) -> Value {
    Value::Object(ids.iter().map(|id| (id.clone(), with_was(id, definition(id)))).collect())
}

pub fn game(genes: &Genes) -> Value {
    let (stats, weapons) = (genes.ids("stat", 3), genes.ids("weapon", 2));
    let (items, targets) = (genes.ids("item", 5), genes.ids("target", 2));
    let parts = [
        combat(genes, &stats, &weapons, &targets),
        loot(genes, &stats[0], &weapons[0], &items),
        progression(genes),
        missions(genes, &targets[0]),
    ];
    parts.into_iter().flat_map(|part| part.as_object().unwrap().clone()).collect::<Map<_, _>>().into()
}

fn combat(genes: &Genes, stats: &[String], weapons: &[String], targets: &[String]) -> Value {
    let (statuses, meters, pools) = (genes.ids("status", 3), genes.ids("meter", 2), genes.ids("pool", 3));
    let shards = genes.ids("shard", 2);
    let blasts = |id: &str| {
        let blast = |name: String| {
            let delay = genes.pick(id, &format!("{name}.delay"), &[0, 1, 3]);
            json!({ "damage": { "type": "kinetic", "base": 9 }, "shares": [[0, 1], [2, 0]], "delay": delay })
        };
        Vec::from_iter(genes.some(id, "blasts", &["first".into(), "second".into()], 0.6).into_iter().map(blast))
    };
    let splits = |id: &str, into: &[String]| {
        let weapon = genes.some(id, "splits", into, 0.6).pop()?;
        Some(json!({ "weapon": weapon, "count": genes.pick(id, "shards", &[1, 2]), "cone": 90 }))
    };
    let delivery = |id: &str| {
        let fuse = genes.pick(id, "fuse", &["Impact", "Timed", "ImpactOrTimed"]);
        let projectile = json!({ "Projectile": { "speed": 5, "lifetime": 1.5, "step": 0.1, "fuse": fuse } });
        if genes.chance(id, "flies", 0.75) { projectile } else { json!({ "Hitscan": { "max_range": 50 } }) }
    };
    let shard = |id: &str| {
        let later = &shards[shards.iter().position(|other| other == id).unwrap() + 1..];
        json!({
            "rounds_per_minute": 1, "fire_mode": "Single", "delivery": delivery(id), "damage": { "type": "kinetic", "base": 5 },
            "blasts": blasts(id), "submunitions": splits(id, later),
        })
    };
    let weapon = |id: &str| {
        let magazine = json!({ "capacity": genes.pick(id, "capacity", &[4, 9, 30]), "reload": 1, "reserve": 500 });
        json!({
            "rounds_per_minute": genes.pick(id, "rate", &[60, 120, 300]), "fire_mode": "Auto",
            "delivery": delivery(id), "blasts": blasts(id), "submunitions": splits(id, &shards),
            "damage": { "type": "kinetic", "base": genes.pick(id, "damage", &[20, 35, 50]) },
            "costs": Map::from_iter(genes.some(id, "costs", &pools, 0.4).into_iter().map(|pool| (pool, json!(1)))),
            "magazine": genes.chance(id, "magazine", 0.8).then_some(magazine),
        })
    };
    let status = |id: &str| {
        let stacking = genes.pick(
            id,
            "stacking",
            &[json!("Refresh"), json!({ "Stack": { "max": 2 } }), json!({ "Stack": { "max": 5 } })],
        );
        json!({ "duration": genes.pick(id, "duration", &[20, 60]), "stacking": stacking })
    };
    let target = |id: &str| {
        let shield = json!({ "resistance": "flesh", "capacity": genes.pick(id, "shield capacity", &[40, 90]) });
        json!({
            "resistance": "flesh", "health": genes.pick(id, "health", &[80, 100, 150]),
            "meters": genes.some(id, "meters", &meters, 0.7), "shield": genes.chance(id, "shield", 0.7).then_some(shield),
        })
    };
    let mut all_weapons = define(weapons, weapon);
    all_weapons.as_object_mut().unwrap().append(define(&shards, shard).as_object_mut().unwrap());
    let time_scales = genes.some("feel", "scales", &["slow".into(), "slower".into()], 0.9);
    json!({
        "stats": define(stats, |id| json!({ "base": genes.pick(id, "base", &[0, 5]) })),
        "resistance_classes": { "flesh": {} }, "damage_types": { "kinetic": {} }, "damage_tables": { "pve": {} },
        "weapons": all_weapons, "statuses": define(&statuses, status), "targets": define(targets, target),
        "pools": define(&pools, |id| json!({ "capacity": genes.pick(id, "capacity", &[200, 400]), "shared": genes.chance(id, "shared", 0.2) })),
        "meters": define(&meters, |id| json!({ "threshold": genes.pick(id, "threshold", &[500, 900]), "decay": 0, "status": statuses[0] })),
        "feel_profiles": { "feel": { "time_scales": Map::from_iter(time_scales.into_iter().map(|id| (id, json!(0.5)))) } },
    })
}

fn loot(genes: &Genes, stat: &str, weapon: &str, items: &[String]) -> Value {
    let (slots, catalogs) = (genes.ids("slot", 4), genes.ids("catalog", 2));
    let (currencies, counters) = (genes.ids("currency", 2), genes.ids("pity", 2));
    let equip = |id: &str| {
        let (own, blocks) = (genes.some(id, "slots", &slots, 0.4), genes.some(id, "blocks", &slots, 0.08));
        let level = genes.pick(id, "required_level", &[1, 2, 40]);
        (!own.is_empty()).then(|| json!({ "slots": own, "blocks": blocks, "required_level": level }))
    };
    let item = |id: &str| json!({ "mass": genes.pick(id, "mass", &[0, 1, 3]), "max_stack": genes.pick(id, "max_stack", &[None, Some(2), Some(9)]), "equip": equip(id) });
    let mut drops: Vec<_> = items.iter().map(|id| json!({ "Stack": { "item": id, "min": 0, "max": 2 } })).collect();
    drops.extend(currencies.iter().map(|id| json!({ "Currency": { "currency": id, "min": 1, "max": 9 } })));
    drops.extend(catalogs.iter().map(|id| json!({ "Gear": { "catalog": id } })));
    let counter = |id: &str| json!({ "guarantees": { "Item": items[0] }, "after": genes.pick(id, "after", &[30, 90]) });
    json!({
        "equipment_slots": define(&slots, |_| json!({})), "currencies": define(&currencies, |_| json!({})),
        "items": define(items, item), "pity_counters": define(&counters, counter),
        "gear_catalogs": define(&catalogs, |id| catalog(genes, id.trim_end_matches(RENAMED), stat, weapon, &equip)),
        "loot_tables": { "chest": { "drop": { "All": drops } }, "empty": { "pity": counters, "drop": "Nothing" } },
    })
}

fn catalog(genes: &Genes, id: &str, stat: &str, weapon: &str, equip: &dyn Fn(&str) -> Option<Value>) -> Value {
    let ids = |noun: &str, count| genes.ids(&format!("{id}_{noun}"), count);
    let (bases, parts, rarities) = (ids("base", 2), ids("part", 3), ids("rarity", 2));
    let effect =
        |id: &str| json!({ "stat": stat, "roll": { "Add": { "min": 1, "max": genes.pick(id, "max", &[2, 5]) } } });
    let affix = |id: &str| {
        let mut affix = effect(id);
        affix["group"] = json!(genes.chance(id, "group", 0.3).then_some("group"));
        affix["min_level"] = json!(genes.pick(id, "min_level", &[1, 3]));
        affix["required_level"] = json!(genes.pick(id, "required_level", &[1, 2, 3]));
        affix
    };
    let base = |id: &str| {
        let slots = genes.some(id, "sockets", &["grip".into(), "sight".into()], 0.7);
        json!({
            "weapon": genes.chance(id, "weapon", 0.5).then_some(weapon), "stats": { stat: 10 }, "equip": equip(id),
            "slots": Map::from_iter(slots.into_iter().map(|slot| (slot, json!(["fitting"])))),
            "pools": genes.some(id, "pools", &["first".into(), "second".into()], 0.8),
        })
    };
    let part = |id: &str| json!({ "category": if id == parts[0] || genes.chance(id, "fits", 0.9) { "fitting" } else { "other" } });
    let mut grades = define(
        &rarities,
        |id| json!({ "weight": 2, "affixes": { "min": 1, "max": genes.pick(id, "affixes", &[1, 3]) } }),
    );
    grades["named"] = json!({ "weight": 1 });
    let unique = |id: &str| {
        let affixes = define(&genes.ids(&format!("{}_affix", id.trim_end_matches(RENAMED)), 2), effect);
        let base = if genes.chance(id, "base", 0.5) { bases.first() } else { bases.last() };
        json!({ "base": base, "rarity": "named", "required_level": genes.pick(id, "required_level", &[1, 40]), "affixes": affixes })
    };
    json!({
        "max_level": genes.pick(id, "max_level", &[3, 50]),
        "stats": { stat: { "scales": "Fixed", "weapon": "Damage" } },
        "bases": define(&bases, base), "parts": define(&parts, part), "rarities": grades,
        "pools": { "first": define(&ids("first", 2), affix), "second": define(&ids("second", 2), affix) },
        "makers": define(&ids("maker", 2), |_| json!({})), "uniques": define(&ids("unique", 2), unique),
    })
}

fn progression(genes: &Genes) -> Value {
    let curve = |id: &str| json!({ "max_level": genes.pick(id, "max_level", &[6, 30]), "growth": { "Flat": { "step": genes.pick(id, "step", &[20, 30, 50]) } } });
    let tree = |id: &str| {
        let skills = genes.ids(&format!("{}_skill", id.trim_end_matches(RENAMED)), 4);
        let skill = |id: &str| {
            let earlier = &skills[..skills.iter().position(|other| other == id).unwrap()];
            let requires = genes.some(id, "requires", earlier, 0.15).into_iter().map(|id| (id, json!(1)));
            json!({
                "cost": genes.pick(id, "cost", &[1, 2, 3]), "max_rank": genes.pick(id, "max_rank", &[2, 3]),
                "requires": Map::from_iter(requires), "excludes": genes.some(id, "excludes", earlier, 0.04),
                "branch_points": if earlier.len() > 1 { genes.pick(id, "branch_points", &[0, 2, 4]) } else { 0 },
            })
        };
        json!({ "points": genes.pick(id, "points", &[0, 3]), "max_points": genes.pick(id, "max_points", &[None, Some(18)]), "skills": define(&skills, skill) })
    };
    let draft = |id: &str| {
        let offer = |id: &str| json!({ "weight": genes.pick(id, "weight", &[1, 4]), "max_stacks": genes.pick(id, "max_stacks", &[None, Some(1), Some(3)]) });
        json!({ "choices": 2, "offers": define(&genes.ids(&format!("{}_offer", id.trim_end_matches(RENAMED)), 3), offer) })
    };
    let inventory = |id: &str| {
        let [pack, stash] = ["pack", "stash"].map(|gene| genes.pick(id, gene, &[4, 12, 30]));
        json!({ "capacity": genes.pick(id, "capacity", &[20, 500]), "pack_stacks": pack, "stash_stacks": stash })
    };
    json!({
        "xp_curves": define(&genes.ids("curve", 2), curve), "skill_trees": define(&genes.ids("tree", 2), tree),
        "drafts": define(&genes.ids("draft", 2), draft), "inventories": define(&genes.ids("inventory", 2), inventory),
    })
}

fn missions(genes: &Genes, target: &str) -> Value {
    let (flags, unlocks, counters) = (genes.ids("flag", 3), genes.ids("unlock", 2), genes.ids("counter", 2));
    let (missions, encounter) = (genes.ids("mission", 3), &genes.ids("encounter", 1)[0]);
    let results = |id: &str| json!({ "set": genes.some(id, "set", &flags, 0.3), "unlocks": genes.some(id, "unlocks", &unlocks, 0.3) });
    let mission = |id: &str| {
        let objectives = genes.ids(&format!("{}_objective", id.trim_end_matches(RENAMED)), 2);
        let objective = |id: &str| json!({ "goal": { "Kill": target }, "count": genes.pick(id, "count", &[3, 9, 25]) });
        let position = missions.iter().position(|other| other == id).unwrap();
        let earlier = missions[..position].last().filter(|_| genes.chance(id, "requires", 0.6));
        json!({
            "requires": earlier.map(|earlier| json!({ "Done": earlier })), "objectives": define(&objectives, objective),
            "encounter": (position == 0 && genes.chance(id, "encounter", 0.9)).then_some(encounter), "rewards": results(id),
        })
    };
    let phase = |id: &String| {
        with_was(
            id,
            json!({ "id": id, "until": { "Timer": genes.pick(id, "timer", &[2, 9, 20]) }, "results": results(id) }),
        )
    };
    let mut phases: Vec<_> = genes.ids("phase", 3).iter().map(phase).collect();
    if genes.chance("phases", "reversed", 0.5) {
        phases.reverse();
    }
    json!({
        "flags": define(&flags, |_| json!({})), "unlocks": define(&unlocks, |_| json!({})),
        "signals": define(&counters, |id| json!({ "kind": genes.pick(id, "kind", &["Counter", "Metric"]) })),
        "missions": define(&missions, mission),
        "encounters": define(std::slice::from_ref(encounter), |_| json!({ "phases": phases })),
    })
}
