//! Missions that a patch locks some save out of.
//!
//! For each mission whose rules, or those near it, have changed, every state of a slice of the old campaign is played,
//! saved and restored under the new content. From each in which the mission could be finished, it still must be.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use fwc_runtime::loot::Item;
use fwc_runtime::missions::{Campaign, Encounter, Flag, Mission, Signal, StageTrack, Unlock};
use fwc_runtime::{Bundle, Kind};

use super::board::Board;
use super::losses::{Losses, can_start_afresh};
use super::needs::Needs;
use super::player::{Action, Player, narrate};
use super::prover::Prover;
use super::rules::{Actor, Rules, Var};
use super::search::{Graph, Liberties, Search, Undecided, search};
use super::slice::Slice;
use super::step;
use crate::missions::describe;
use crate::prelude::*;

/// A slice is widened while it keeps no more than this many missions, encounters and tracks.
const MAX_KEPT: usize = 7;

/// A mission that some save can no longer finish after a patch.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lockout {
    /// Its id in the new bundle.
    pub mission: String,
    /// Which saves, as words that follow its name in a sentence.
    pub reason: String,
}

/// Each mission that some save of `old` could not finish under `new`. Those that only follow from one are left out.
pub fn lockouts(old: &Bundle, new: &Bundle) -> Vec<Lockout> {
    if old == new {
        return Vec::new();
    }
    let [old, new] = [old, new].map(Rules::new);
    let [old_needs, new_needs] = [&old, &new].map(Needs::new);
    let patch = Patch::new(&old, &new);
    let mut found = Vec::new();
    let changed = patch.changed_actors();
    let changed_vars = patch.changed_vars();
    if changed.is_empty() && changed_vars.is_empty() {
        return found;
    }
    let mut provers = [Prover::new(&old, &old_needs), Prover::new(&new, &new_needs)];
    let mut is_sure = None;
    let mut locked = Vec::new();
    let mut reach = provers[1].reach.clone();
    for mission in provers[1].ranked().to_vec() {
        let goal = Actor::Mission(mission);
        if reach[new_needs.finish(goal)].is_none() {
            continue;
        }
        let slice = widest(&new, goal);
        let mut actors = slice.kept.iter().copied().chain(slice.stubs.iter().map(|stub| Actor::Mission(*stub)));
        if !actors.any(|actor| changed.contains(&actor)) && !slice.vars.keys().any(|var| changed_vars.contains(var)) {
            continue;
        }
        let reason = match patch.locked_save(&slice, &mut provers) {
            Ok(Some(play)) => Some(format!("cannot be finished from a save made after this play: {play}")),
            Err(Undecided) => Some("has changed, and the search could not show that every save can finish it".into()),
            Ok(None) => patch.new_dependency(&slice, &changed, &old_needs).into_iter().find_map(|stub| {
                let is_sure = is_sure.get_or_insert_with(|| Losses::new(&mut provers[1]).sure_missions());
                (!is_sure[stub])
                    .then(|| format!("now depends on {:?}, which a save may have lost", new.id::<Mission>(stub)))
            }),
        };
        if let Some(reason) = reason {
            found.push(Lockout { mission: new.id::<Mission>(mission).into(), reason });
            locked.push(new_needs.finish(goal));
            if locked.len() <= super::MAX_ERRORS {
                reach = new_needs.reach(&[], &locked);
            }
        }
    }
    found
}

fn widest(rules: &Rules, goal: Actor) -> Slice {
    let mut slice = Slice::new(rules, goal, []);
    while !slice.stubs.is_empty() && slice.kept.len() + slice.stubs.len() <= MAX_KEPT {
        slice = slice.widened(rules, &slice.stubs.iter().copied().collect::<Vec<_>>(), 1);
    }
    slice
}

struct Patch<'a> {
    old: &'a Rules,
    new: &'a Rules,
    /// What each thing in the new bundle was in the old.
    actors: HashMap<Actor, Actor>,
    vars: HashMap<Var, Var>,
}

/// The position in the new bundle, and in the old, of each definition that both have.
fn pairs<K: Kind>(old: &Rules, new: &Rules) -> Vec<(usize, usize)> {
    let pair = |index| Some((new.bundle.find::<K>(old.id::<K>(index)).ok()?.index(), index));
    (0..old.bundle.handles::<K>().len()).filter_map(pair).collect()
}

impl<'a> Patch<'a> {
    fn new(old: &'a Rules, new: &'a Rules) -> Self {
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
            actors.extend(
                rows.get(&(&exchange.table, &exchange.row)).map(|old| (Actor::Exchange(index), Actor::Exchange(*old))),
            );
        }
        let mut vars: HashMap<_, _> = both(&missions, Var::Done).chain([(Var::Level, Var::Level)]).collect();
        vars.extend(both(&pairs::<Flag>(old, new), Var::Flag));
        vars.extend(both(&pairs::<Unlock>(old, new), Var::Unlock));
        vars.extend(both(&pairs::<Signal>(old, new), Var::Signal));
        vars.extend(both(&pairs::<Item>(old, new), Var::Item));
        Self { old, new, actors, vars }
    }

    fn changed_actors(&self) -> HashSet<Actor> {
        let is_changed =
            |actor: &Actor| self.actors.get(actor).is_none_or(|old| logic(self.old, *old) != logic(self.new, *actor));
        self.new.actors().filter(is_changed).collect()
    }

    fn changed_vars(&self) -> HashSet<Var> {
        self.vars
            .iter()
            .filter(|(new, old)| sources(self.old, **old) != sources(self.new, **new))
            .map(|(new, _)| *new)
            .collect()
    }

    /// The stubs that a changed mission has come to depend on. A search takes a stub as always to be had.
    fn new_dependency(&self, slice: &Slice, changed: &HashSet<Actor>, old_needs: &Needs) -> Vec<usize> {
        let Some(former) = self.actors.get(&slice.goal).filter(|_| changed.contains(&slice.goal)) else {
            return Vec::new();
        };
        let mut before = HashSet::default();
        let mut waiting = vec![old_needs.finish(*former)];
        while let Some(node) = waiting.pop() {
            if before.insert(node) {
                waiting.extend(old_needs.nodes[node].inputs.iter().map(|input| input.from));
            }
        }
        let is_new = |stub: &usize| {
            self.actors.get(&Actor::Mission(*stub)).is_some_and(|old| !before.contains(&old_needs.finish(*old)))
        };
        let is_wanted = |stub: &usize| slice.vars.get(&Var::Done(*stub)).is_none_or(|uses| uses.wants_high);
        slice.stubs.iter().copied().filter(|stub| is_new(stub) && is_wanted(stub)).collect()
    }

    /// The shortest play of the old campaign whose save is locked out of the slice's goal.
    fn locked_save(&self, slice: &Slice, [old, new]: &mut [Prover<'a>; 2]) -> Result<Option<String>, Undecided> {
        let kept: Vec<_> = slice.kept.iter().filter_map(|actor| self.actors.get(actor).copied()).collect();
        let Some(any_goal) = kept.iter().copied().chain(self.old.goals()).next() else { return Ok(None) };
        let vars = slice.vars.keys().copied().chain(slice.stubs.iter().map(|stub| Var::Done(*stub)));
        let vars = vars.filter_map(|var| self.vars.get(&var).copied());
        let mut vars: Vec<_> =
            vars.filter(|var| !matches!(var, Var::Item(item) if !self.old.supplies.contains_key(item))).collect();
        vars.extend(kept.iter().filter_map(|actor| self.old.mission_of(*actor)).map(Var::Done));
        let former = Slice::with_history(self.old, any_goal, kept, &vars, &slice.inputs.levels);
        // A save that had already lost the mission, or one that a new mission needs, is no worse off.
        let goals: Vec<_> = match self.actors.get(&slice.goal) {
            Some(goal) => vec![*goal],
            None => {
                let necessary = new.needs.necessary(new.needs.finish(slice.goal));
                let needed =
                    slice.missions().map(Actor::Mission).filter(|it| necessary.contains_key(&new.needs.finish(*it)));
                needed.filter_map(|actor| self.actors.get(&actor).copied()).collect()
            }
        };
        let plays = old.ask(|old, work| hopeful_plays(&mut old.board(&former, &[]), &goals, work))?;
        let stubs: Vec<_> = slice.stubs.iter().copied().collect();
        let mut is_fine = HashSet::default();
        new.ask(|new, work| {
            for actions in plays {
                *work = work.checked_sub(30 * (actions.len() + self.old.missions.len())).ok_or(Undecided)?;
                let mut player = Player::new(self.old);
                for action in &actions {
                    player.perform(*action);
                }
                if self.is_locked(&player, slice, &stubs, new, &mut is_fine, work)?
                    && let Some(play) = old.realise(&former, &[], &actions)
                    && self.is_locked(&play.player, slice, &stubs, new, &mut is_fine, work)?
                {
                    return Ok(Some(step::in_words(&narrate(self.old, &play.actions).0, &self.old.bundle)));
                }
            }
            Ok(None)
        })
    }

    fn is_locked(
        &self,
        saved: &Player,
        slice: &Slice,
        stubs: &[usize],
        prover: &mut Prover<'a>,
        is_fine: &mut HashSet<Vec<u64>>,
        work: &mut usize,
    ) -> Result<bool, Undecided> {
        let campaign = Campaign::restore(&self.new.bundle, &saved.campaign.snapshot()).map_err(|_| Undecided)?;
        let player = Player::resume(self.new, campaign, saved.xp);
        let mut board = Board::new(slice, &mut prover.scratch);
        board.take_over(&player);
        let key = board.key();
        if is_fine.contains(&key) {
            return Ok(false);
        }
        let stubs =
            stubs.iter().copied().filter(|stub| self.new.missions[*stub].repeatable || player.completions(*stub) == 0);
        let liberties = Liberties { stubs: stubs.collect(), grants: Vec::new() };
        let is_locked = matches!(search(&mut board, &liberties, work)?, Search::Exhausted(_));
        if !is_locked {
            is_fine.insert(key);
        }
        Ok(is_locked)
    }
}

/// A shortest play to each state of a slice from which every one of `goals` can be finished.
fn hopeful_plays(board: &mut Board, goals: &[Actor], work: &mut usize) -> Result<Vec<Vec<Action>>, Undecided> {
    let finished = |board: &Board| goals.iter().map(|goal| board.player.has_finished(*goal)).collect::<Vec<_>>();
    let liberties = Liberties { stubs: board.slice.stubs.iter().copied().collect(), grants: Vec::new() };
    let mut graph = Graph::new(board);
    let mut can_finish = vec![finished(board)];
    let mut sources = vec![Vec::new()];
    let mut waiting = VecDeque::from([0]);
    while let Some(node) = waiting.pop_front() {
        graph.expand(board, node, &liberties, work, |board, edge| {
            if edge.is_new {
                can_finish.push(finished(board));
                sources.push(Vec::new());
                waiting.push_back(edge.to);
            }
            sources[edge.to].push(node);
        })?;
    }
    for (goal, _) in goals.iter().enumerate() {
        let mut waiting: Vec<_> = (0..graph.len()).filter(|node| can_finish[*node][goal]).collect();
        while let Some(node) = waiting.pop() {
            waiting.extend(
                sources[node].iter().filter(|source| !std::mem::replace(&mut can_finish[**source][goal], true)),
            );
        }
    }
    Ok((0..graph.len()).filter(|node| !can_finish[*node].contains(&false)).map(|node| graph.path(node)).collect())
}

/// What of an actor bears on which missions can be finished, by id.
fn logic(rules: &Rules, actor: Actor) -> Json {
    let encounter = rules.encounter_of(actor).filter(|encounter| {
        let has_results = rules.encounters[*encounter].phases.iter().any(|phase| !phase.results.is_empty());
        has_results || !matches!(actor, Actor::Mission(mission) if can_start_afresh(rules, mission))
    });
    let mut logic = match actor {
        Actor::Mission(mission) => {
            let mut described = describe::mission(&rules.get(mission));
            let objectives =
                rules.missions[mission].objectives.iter().filter(|it| rules.supplied_item(it.goal).is_some());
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
    logic["encounter"] = encounter.map_or(Json::Null, |encounter| describe::encounter(&rules.get(encounter)));
    remove_what_is_only_shown(&mut logic);
    logic
}

/// Items and XP are compared as the sources of an item and of the level.
fn remove_what_is_only_shown(described: &mut Json) {
    const KEYS: [&str; 15] = [
        "title",
        "description",
        "giver",
        "turn_in",
        "text",
        "was",
        "cues",
        "effect",
        "points",
        "party_radius",
        "essential",
        "xp",
        "items",
        "currencies",
        "loot",
    ];
    match described {
        Json::Object(fields) => {
            fields.retain(|key, _| !KEYS.contains(&key.as_str()));
            fields.iter_mut().filter(|(key, _)| *key != "add").for_each(|(_, value)| remove_what_is_only_shown(value));
        }
        Json::Array(items) => items.iter_mut().for_each(remove_what_is_only_shown),
        _ => {}
    }
}

/// How a variable starts and what changes it, by id.
fn sources(rules: &Rules, var: Var) -> Json {
    let writes = rules.writes(var).iter().map(|write| (rules.actor_id(write.actor), write.amount));
    let when = |rows| describe::condition(&rules.bundle, rows);
    let declared = match var {
        Var::Done(_) => Json::Null,
        Var::Flag(flag) => json!([rules.flags[flag].initial, rules.flags[flag].external]),
        Var::Unlock(unlock) => json!(rules.unlocks[unlock].external),
        Var::Signal(signal) => describe::signal(&rules.get(signal)),
        Var::Item(item) => rules.supplies.get(&item).map_or(Json::Null, |supply| {
            let gates = supply
                .drops
                .iter()
                .map(|drop| when(&drop.when))
                .chain(supply.gifts.iter().map(|gift| when(&gift.when)));
            json!([supply.is_scarce, gates.collect::<Vec<_>>()])
        }),
        // XP can lock a mission only by taking the player past a level that it has to stay under.
        Var::Level if rules.levels.limits.is_empty() => Json::Null,
        Var::Level => {
            let totals: Vec<_> = rules.levels.limits.iter().map(|level| rules.levels.xp_for(*level)).collect();
            json!([totals, rules.missions.iter().map(|mission| mission.xp).collect::<Vec<_>>()])
        }
    };
    json!([declared, writes.collect::<BTreeSet<_>>()])
}
