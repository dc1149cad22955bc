//! What a patch changes, and which missions that can bear on.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use fwc_runtime::Kind;
use fwc_runtime::loot::Item;
use fwc_runtime::missions::format::{OnFail, Test};
use fwc_runtime::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};

use super::cones::Cones;
use crate::missions::describe;
use crate::missions::proof::losses::can_start_afresh;
use crate::missions::proof::rules::{Actor, Rules, Var};
use crate::missions::proof::slice::Slice;
use crate::prelude::*;

pub struct Patch<'a> {
    pub old: &'a Rules,
    pub new: &'a Rules,
    /// What each thing in the new bundle was in the old.
    pub actors: HashMap<Actor, Actor>,
    pub vars: HashMap<Var, Var>,
    /// In the new bundle: what is new or plays otherwise, and what starts or comes about otherwise.
    pub changed_actors: HashSet<Actor>,
    pub changed_vars: HashSet<Var>,
}

/// The position in the new bundle, and in the old, of each definition that both have.
pub fn pairs<K: Kind>(old: &Rules, new: &Rules) -> Vec<(usize, usize)> {
    let pair = |index| Some((new.bundle.find::<K>(old.id::<K>(index)).ok()?.index(), index));
    (0..old.bundle.handles::<K>().len()).filter_map(pair).collect()
}

impl<'a> Patch<'a> {
    /// `cones` are the new campaign's.
    pub fn new(old: &'a Rules, new: &'a Rules, cones: &Cones) -> Self {
        fn both<T>(pairs: &[(usize, usize)], wrap: fn(usize) -> T) -> impl Iterator<Item = (T, T)> {
            pairs.iter().map(move |(new, old)| (wrap(*new), wrap(*old)))
        }
        let missions = pairs::<Mission>(old, new);
        let mut actors: HashMap<_, _> = both(&missions, Actor::Mission).collect();
        actors.extend(both(&pairs::<StageTrack>(old, new), Actor::Track));
        for (encounter, former) in pairs::<Encounter>(old, new) {
            actors.insert(
                Actor::Encounter(encounter),
                old.owners[former].map_or(Actor::Encounter(former), Actor::Mission),
            );
        }
        let rows: HashMap<_, _> = old.exchanges.iter().map(|it| (&it.table, &it.row)).zip(0..).collect();
        for (index, exchange) in new.exchanges.iter().enumerate() {
            if let Some(former) = rows.get(&(&exchange.table, &exchange.row)) {
                actors.insert(Actor::Exchange(index), Actor::Exchange(*former));
            }
        }
        let mut vars: HashMap<_, _> = both(&missions, Var::Done).chain([(Var::Level, Var::Level)]).collect();
        vars.extend(both(&pairs::<Flag>(old, new), Var::Flag));
        vars.extend(both(&pairs::<Unlock>(old, new), Var::Unlock));
        vars.extend(both(&pairs::<Signal>(old, new), Var::Signal));
        vars.extend(both(&pairs::<Item>(old, new), Var::Item));

        let old_cones = Cones::new(old);
        let is_changed = |actor: &Actor| {
            actors.get(actor).is_none_or(|former| logic(old, &old_cones, *former) != logic(new, cones, *actor))
        };
        let changed_actors = new.actors().filter(is_changed).collect();
        let mut patch = Self { old, new, actors, vars, changed_actors, changed_vars: HashSet::default() };
        // A save gains the flags and counters that a patch puts behind it, but no items.
        let items = new.supplies.keys().map(|item| Var::Item(*item));
        patch.changed_vars = patch.vars.keys().copied().chain(items).filter(|var| patch.is_changed(*var)).collect();
        patch
    }

    pub fn former_mission(&self, mission: usize) -> Option<usize> {
        self.old.mission_of(*self.actors.get(&Actor::Mission(mission))?)
    }

    /// Whether a slice of the new campaign may play otherwise than it did.
    pub fn touches(&self, slice: &Slice) -> bool {
        slice.kept.iter().any(|actor| self.changed_actors.contains(actor)) || self.changes_what_is_read(slice)
    }

    pub fn changes_what_is_read(&self, slice: &Slice) -> bool {
        slice.vars.keys().any(|var| self.changed_vars.contains(var))
    }

    fn is_changed(&self, var: Var) -> bool {
        let (old, new) = (self.old, self.new);
        let Some(&former) = self.vars.get(&var) else { return true };
        if var == Var::Level {
            // XP can lock a mission only by taking the player past a level that it has to stay under.
            let mut missions = (0..new.missions.len()).filter_map(|it| Some((it, self.former_mission(it)?)));
            let is_paced_otherwise = missions.any(|(it, former)| new.missions[it].xp != old.missions[former].xp)
                || new.levels.limits.iter().any(|level| new.levels.xp_for(*level) != old.levels.xp_for(*level));
            let last = |rules: &Rules| rules.levels.last().unwrap_or(u32::MAX);
            return last(new) < last(old) || is_paced_otherwise && !new.levels.limits.is_empty();
        }
        // No save has played a new mission, and the player need not.
        let writes = new.writes(var).iter().filter_map(|write| {
            let former = self.actors.get(&write.actor).copied();
            let is_avoidable = former.is_none() && matches!(write.actor, Actor::Mission(_));
            (!is_avoidable).then_some((former, write.amount, write.is_at_turn_in))
        });
        let mut writes: Vec<_> = writes.collect();
        let mut former_writes: Vec<_> =
            old.writes(former).iter().map(|write| (Some(write.actor), write.amount, write.is_at_turn_in)).collect();
        writes.sort_unstable();
        former_writes.sort_unstable();
        writes != former_writes || declared(old, former) != declared(new, var)
    }
}

/// What of an actor bears on which missions can be finished, by id.
fn logic(rules: &Rules, cones: &Cones, actor: Actor) -> Json {
    let mut logic = match actor {
        Actor::Mission(mission) => {
            let mut described = describe::mission(&rules.get(mission));
            let objectives =
                rules.missions[mission].objectives.iter().filter(|it| cones.bears_on_others(rules, it.goal));
            described["objectives"] =
                objectives.map(|objective| described["objectives"][&objective.id].clone()).collect();
            described
        }
        Actor::Track(track) => describe::track(&rules.get(track)),
        Actor::Exchange(exchange) => {
            json!({ "when": describe::condition(&rules.bundle, &rules.exchanges[exchange].when) })
        }
        Actor::Encounter(_) => json!({}),
    };
    // The results of a harmless encounter are compared as the sources of their flags.
    let encounter = rules.encounter_of(actor).filter(|encounter| !is_harmless(rules, cones, *encounter));
    logic["encounter"] = encounter.map_or(Json::Null, |encounter| describe::encounter(&rules.get(encounter)));
    remove_what_is_only_shown(&mut logic);
    logic
}

/// Whether a mission's encounter can always be tried afresh, and gives the same welcome results however it is played.
fn is_harmless(rules: &Rules, cones: &Cones, encounter: usize) -> bool {
    let Some(mission) = rules.owners[encounter] else { return false };
    let phases = &rules.encounters[encounter].phases;
    let is_straight =
        phases.iter().all(|phase| phase.branches.is_empty() && matches!(phase.on_fail, OnFail::Fail | OnFail::Retry));
    let mut writes = rules.writes_of(Actor::Mission(mission)).into_iter().filter(|(_, write)| !write.is_at_turn_in);
    can_start_afresh(rules, mission)
        && (is_straight || phases.iter().all(|phase| phase.results.is_empty()))
        && writes.all(|(var, write)| !cones.is_wanted(var, write.amount < 0))
        && phases.iter().flat_map(|phase| &phase.until).all(|row| match row.test {
            Test::Gained(event, _) => !cones.is_wanted(Var::Signal(event.index()), false),
            _ => true,
        })
}

/// Items and XP are compared as the sources of an item and of the level.
fn remove_what_is_only_shown(described: &mut Json) {
    const TEXT: [&str; 6] = ["title", "description", "giver", "turn_in", "text", "was"];
    const SHOW: [&str; 5] = ["cues", "effect", "points", "party_radius", "essential"];
    const REWARDS: [&str; 4] = ["xp", "items", "currencies", "loot"];
    match described {
        Json::Object(fields) => {
            fields.retain(|key, _| !TEXT.iter().chain(&SHOW).chain(&REWARDS).any(|shown| shown == key));
            fields.iter_mut().filter(|(key, _)| *key != "add").for_each(|(_, value)| remove_what_is_only_shown(value));
        }
        Json::Array(items) => items.iter_mut().for_each(remove_what_is_only_shown),
        _ => {}
    }
}

/// How a variable starts, and what changes it other than an actor.
fn declared(rules: &Rules, var: Var) -> Json {
    let when = |rows| describe::condition(&rules.bundle, rows).to_string();
    match var {
        Var::Done(_) | Var::Level => Json::Null,
        Var::Flag(flag) => json!([rules.flags[flag].initial, rules.flags[flag].external]),
        Var::Unlock(unlock) => json!(rules.unlocks[unlock].external),
        Var::Signal(signal) => describe::signal(&rules.get(signal)),
        Var::Item(item) => rules.supplies.get(&item).map_or(Json::Null, |supply| {
            let drops: BTreeSet<_> = supply.drops.iter().map(|drop| when(&drop.when)).collect();
            let gifts = supply.gifts.iter().filter(|gift| !gift.when.is_empty() || gift.most > gift.count);
            let gifts =
                gifts.map(|gift| (rules.id::<Mission>(gift.mission.index()), when(&gift.when), gift.count, gift.most));
            json!([supply.is_scarce, drops, gifts.collect::<BTreeSet<_>>()])
        }),
    }
}
