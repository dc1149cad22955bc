//! Every state of a small campaign, and what they show.

use foldhash::HashMap;
use fwc_runtime::Handle;
use fwc_runtime::missions::{EncounterStatus, Mission, MissionStatus};
use serde_json::Value;

use super::situation::situation;
use super::world::{Deed, Setting, World};

pub struct States<'a> {
    pub worlds: Vec<World<'a>>,
    known: HashMap<Vec<u8>, usize>,
    /// For each state, the deeds that can lead to it.
    sources: Vec<Vec<Source>>,
    limit: usize,
    /// The content that saves are restored under. States that it tells apart are kept apart.
    patch: Option<&'a Setting<'a>>,
}

struct Source {
    state: usize,
    /// The mission that it grants against its `requires`.
    grant: Option<Handle<Mission>>,
    /// The other states that chance may lead to instead.
    others: Vec<usize>,
}

impl<'a> States<'a> {
    /// `None` when there are more than `limit`.
    pub fn explore(starts: Vec<World<'a>>, limit: usize, patch: Option<&'a Setting>) -> Option<(Self, Vec<usize>)> {
        let mut states = Self { worlds: Vec::new(), known: HashMap::default(), sources: Vec::new(), limit, patch };
        let starts = starts.into_iter().map(|world| states.add(world)).collect();
        states.grow(0, &[])?;
        Some((states, starts))
    }

    fn add(&mut self, world: World<'a>) -> usize {
        let mut key = situation(&world);
        key.extend(self.patch.iter().flat_map(|patch| situation(&world.patched(patch))));
        let index = *self.known.entry(key).or_insert(self.worlds.len());
        if index == self.worlds.len() {
            self.worlds.push(world);
            self.sources.push(Vec::new());
        }
        index
    }

    fn try_deed(&mut self, from: usize, deed: Deed, grant: Option<Handle<Mission>>) {
        if !self.worlds[from].allows(deed) {
            return;
        }
        let mut ends = Vec::new();
        for deed in self.worlds[from].outcomes(deed) {
            let mut world = self.worlds[from].clone();
            if world.perform(deed) {
                ends.push(self.add(world));
            }
        }
        for &end in &ends {
            let others = ends.iter().copied().filter(|other| *other != end).collect();
            self.sources[end].push(Source { state: from, grant, others });
        }
    }

    fn grow(&mut self, mut next: usize, grants: &[Handle<Mission>]) -> Option<()> {
        let setting = self.worlds[0].setting;
        let is_all_asked = self.patch.is_none() && setting.content["encounters"].get("free").is_none();
        while next < self.worlds.len() {
            // Once every mission is done, nothing more can be lost.
            if !is_all_asked || !setting.bundle.handles().all(|mission| self.worlds[next].is_done(mission)) {
                for deed in &setting.deeds {
                    self.try_deed(next, *deed, None);
                }
                for mission in grants {
                    self.try_deed(next, Deed::Grant(*mission), Some(*mission));
                }
            }
            next += 1;
            if self.worlds.len() > self.limit {
                return None;
            }
        }
        Some(())
    }

    /// For each state, whether the player can be sure to finish the mission from it, with these granted at will.
    pub fn can_finish(&self, mission: Handle<Mission>, grants: &[Handle<Mission>]) -> Vec<bool> {
        self.can_reach(|world| world.is_done(mission), grants)
    }

    /// For each state, whether some play leads to it from one of these.
    pub fn reached_from(&self, starts: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut targets = vec![Vec::new(); self.worlds.len()];
        for (state, sources) in self.sources.iter().enumerate() {
            sources.iter().for_each(|source| targets[source.state].push(state));
        }
        let mut is_reached = vec![false; self.worlds.len()];
        let mut waiting: Vec<_> = starts.collect();
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[state], true) {
                waiting.extend(&targets[state]);
            }
        }
        is_reached
    }

    /// A player can be sure if there is some way, however unlikely, on which no roll leaves them unsure.
    fn can_reach(&self, is_end: impl Fn(&World) -> bool, grants: &[Handle<Mission>]) -> Vec<bool> {
        let ends: Vec<_> = self.worlds.iter().map(is_end).collect();
        let mut is_sure = vec![true; ends.len()];
        loop {
            let mut has_way = ends.clone();
            let mut waiting: Vec<_> = (0..ends.len()).filter(|state| ends[*state]).collect();
            while let Some(state) = waiting.pop() {
                for source in &self.sources[state] {
                    if source.grant.is_none_or(|grant| grants.contains(&grant))
                        && source.others.iter().all(|other| is_sure[*other])
                        && !std::mem::replace(&mut has_way[source.state], true)
                    {
                        waiting.push(source.state);
                    }
                }
            }
            if has_way == is_sure {
                return is_sure;
            }
            is_sure = has_way;
        }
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

pub fn truth(setting: &Setting, limit: usize) -> Option<Truth> {
    let bundle = &setting.bundle;
    let (mut states, _) = States::explore(vec![World::new(setting)], limit, None)?;
    let real = states.worlds.len();
    let mut truth = Truth::default();
    let missions: Vec<Mission> = bundle.all().collect();
    let unfinishable = missions.iter().filter(|mission| !states.can_finish(mission.handle(), &[])[0]);
    truth.unfinishable.extend(unfinishable.map(|mission| mission.id().to_owned()));
    if let Ok(free) = bundle.find("free")
        && !states.can_reach(|world| world.campaign.encounter_status(free) == Ok(EncounterStatus::Completed), &[])[0]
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
    let sure: Vec<_> = everything.iter().map(|mission| states.can_finish(*mission, &[])).collect();
    for state in (0..real).filter(|state| sure.iter().any(|can_finish| !can_finish[*state])) {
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
pub fn is_open(world: &World, mission: &Mission) -> bool {
    let content = world.setting.content;
    let written = &content["missions"][mission.id()];
    let track = &content["stage_tracks"]["track"];
    let own_stages = if track["mission"] == mission.id() { &track["stages"] } else { &Value::Null };
    let is_own = |flag: &str| {
        [&written["on_accept"], &content["encounters"][mission.id()], own_stages].iter().any(|part| changes(part, flag))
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
