//! Every state of a small campaign, and what they show.

use std::collections::HashMap;

use fwc_runtime::missions::{EncounterStatus, Mission, MissionStatus};
use fwc_runtime::{Bundle, Handle};
use serde_json::Value;

use super::world::{Deed, World, deeds};

pub struct States<'a> {
    pub worlds: Vec<World<'a>>,
    deeds: Vec<Deed>,
    known: HashMap<Vec<u8>, usize>,
    /// For each state, those that lead to it, and the mission that is granted against its `requires` to do so.
    sources: Vec<Vec<(usize, Option<Handle<Mission>>)>>,
    limit: usize,
}

impl<'a> States<'a> {
    /// `None` when there are more than `limit`.
    pub fn explore(starts: Vec<World<'a>>, limit: usize) -> Option<(Self, Vec<usize>)> {
        let deeds = deeds(starts[0].content, starts[0].campaign.bundle());
        let mut states = Self { worlds: Vec::new(), deeds, known: HashMap::new(), sources: Vec::new(), limit };
        let starts = starts.into_iter().map(|world| states.add(world)).collect();
        states.grow(0, &[])?;
        Some((states, starts))
    }

    fn add(&mut self, world: World<'a>) -> usize {
        let index = *self.known.entry(world.situation()).or_insert(self.worlds.len());
        if index == self.worlds.len() {
            self.worlds.push(world);
            self.sources.push(Vec::new());
        }
        index
    }

    fn try_deed(&mut self, from: usize, deed: Deed, grant: Option<Handle<Mission>>) {
        if self.worlds[from].allows(deed) {
            let mut world = self.worlds[from].clone();
            if world.perform(deed) {
                let to = self.add(world);
                self.sources[to].push((from, grant));
            }
        }
    }

    fn grow(&mut self, mut next: usize, grants: &[Handle<Mission>]) -> Option<()> {
        while next < self.worlds.len() {
            for index in 0..self.deeds.len() {
                self.try_deed(next, self.deeds[index], None);
            }
            for mission in grants {
                self.try_deed(next, Deed::Grant(*mission), Some(*mission));
            }
            next += 1;
            if self.worlds.len() > self.limit {
                return None;
            }
        }
        Some(())
    }

    /// For each state, whether some play from it finishes the mission, with these granted at will.
    pub fn can_finish(&self, mission: Handle<Mission>, grants: &[Handle<Mission>]) -> Vec<bool> {
        let mut can_finish: Vec<_> = self.worlds.iter().map(|world| world.is_done(mission)).collect();
        let mut waiting: Vec<_> = (0..can_finish.len()).filter(|state| can_finish[*state]).collect();
        while let Some(state) = waiting.pop() {
            for (source, grant) in &self.sources[state] {
                if grant.is_none_or(|grant| grants.contains(&grant))
                    && !std::mem::replace(&mut can_finish[*source], true)
                {
                    waiting.push(*source);
                }
            }
        }
        can_finish
    }
}

#[derive(Debug, Default)]
pub struct Truth {
    /// Missions and encounters.
    pub unfinishable: Vec<String>,
    /// These are looked for only when everything can be finished.
    pub dead_ends: Vec<String>,
    pub losable_essentials: Vec<String>,
}

pub fn truth(content: &Value, bundle: &Bundle, limit: usize) -> Option<Truth> {
    let (mut states, _) = States::explore(vec![World::new(content, bundle)], limit)?;
    let real = states.worlds.len();
    let mut truth = Truth::default();
    let missions: Vec<Mission> = bundle.all().collect();
    let unfinishable =
        missions.iter().filter(|mission| !states.worlds.iter().any(|world| world.is_done(mission.handle())));
    truth.unfinishable.extend(unfinishable.map(|mission| mission.id().to_owned()));
    if let Ok(free) = bundle.find("free")
        && !states.worlds.iter().any(|world| world.campaign.encounter_status(free) == Ok(EncounterStatus::Completed))
    {
        truth.unfinishable.push("free".into());
    }
    if !truth.unfinishable.is_empty() {
        return Some(truth);
    }

    let mut stuck = Vec::new();
    for mission in &missions {
        let can_finish = states.can_finish(mission.handle(), &[]);
        if mission.is_essential() && can_finish.contains(&false) {
            truth.losable_essentials.push(mission.id().into());
        }
        stuck.push(
            (0..real)
                .filter(|state| !can_finish[*state] && is_open(&states.worlds[*state], mission))
                .collect::<Vec<_>>(),
        );
    }
    if stuck.iter().all(Vec::is_empty) {
        return Some(truth);
    }
    // A mission that is stuck only because some `requires` is in the way was lost by a choice that the author wrote.
    let everything: Vec<_> = bundle.handles().collect();
    states.limit = 4 * limit;
    for state in 0..real {
        for mission in &everything {
            states.try_deed(state, Deed::Grant(*mission), Some(*mission));
        }
    }
    states.grow(real, &everything)?;
    for (mission, stuck) in missions.iter().zip(stuck) {
        let comes_first = |other: &Handle<Mission>| {
            states.worlds[..real].iter().any(|world| world.is_done(*other) && !world.is_done(mission.handle()))
        };
        let grants: Vec<_> = everything.iter().copied().filter(comes_first).chain([mission.handle()]).collect();
        let can_finish = states.can_finish(mission.handle(), &grants);
        if stuck.iter().any(|state| !can_finish[*state]) {
            truth.dead_ends.push(mission.id().into());
        }
    }
    Some(truth)
}

/// Whether it is on offer or in the journal, and its `requires` holds but for what it has changed itself.
fn is_open(world: &World, mission: &Mission) -> bool {
    let written = &world.content["missions"][mission.id()];
    let track = &world.content["stage_tracks"]["track"];
    let own_stages = if track["mission"] == mission.id() { &track["stages"] } else { &Value::Null };
    let is_own = |flag: &str| {
        [&written["on_accept"], &world.content["encounters"][mission.id()], own_stages]
            .iter()
            .any(|part| changes(part, flag))
            && ![&written["on_fail"], &written["on_abandon"]].iter().any(|part| changes(part, flag))
    };
    world.campaign.status(mission.handle()) != Ok(MissionStatus::Locked)
        && (written["requires"].is_null() || holds(world, &written["requires"], true, &is_own))
}

fn changes(part: &Value, flag: &str) -> bool {
    match part {
        Value::Object(fields) => fields.iter().any(|(key, value)| match key.as_str() {
            "set" | "clear" => value[0] == flag,
            _ => changes(value, flag),
        }),
        Value::Array(items) => items.iter().any(|item| changes(item, flag)),
        _ => false,
    }
}

/// Whether a requirement has the value `wanted`, taking each test of an own flag to suit.
fn holds(world: &World, requirement: &Value, wanted: bool, is_own: &dyn Fn(&str) -> bool) -> bool {
    let (campaign, bundle) = (&world.campaign, world.campaign.bundle());
    let (kind, inside) = requirement.as_object().unwrap().iter().next().unwrap();
    let at_least = |count: usize, members: &Value| {
        let members = members.as_array().unwrap();
        let suiting = members.iter().filter(|member| holds(world, member, wanted, is_own)).count();
        suiting >= if wanted { count } else { members.len() + 1 - count }
    };
    let id = inside.as_str().unwrap_or_default();
    let found = match kind.as_str() {
        "Not" => return holds(world, inside, !wanted, is_own),
        "All" => return at_least(inside.as_array().unwrap().len(), inside),
        "Any" => return at_least(1, inside),
        "Quorum" => return at_least(2, &inside["of"]),
        "Flag" if is_own(id) => return true,
        "Flag" => campaign.is_set(bundle.find(id).unwrap()),
        "Done" => world.is_done(bundle.find(id).unwrap()),
        "Unlocked" => campaign.is_unlocked(bundle.find(id).unwrap()),
        "Level" => u64::from(campaign.level()) >= inside.as_u64().unwrap(),
        _ => {
            let value = campaign.signal(bundle.find(inside["signal"].as_str().unwrap()).unwrap()).unwrap();
            inside["at_least"].as_f64().is_none_or(|low| value >= low)
                && inside["at_most"].as_f64().is_none_or(|high| value <= high)
        }
    };
    found == wanted
}
