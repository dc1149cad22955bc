//! Missions that a patch locks some save out of.
//!
//! A mission is safe if nothing in its cone has changed (`patch`, `cones`), or if it can be finished from any state at
//! all. For the rest, each save of a slice of the old campaign is restored under the new content (`saves`). Wherever
//! the mission could be finished before, it still must be.
//!
//! The old slice may take any stub as turned in, so it has every real save and more. The new one counts only on stubs
//! that are known to be within reach. So a slice can show that a mission is safe, and a lock-out is reported once it
//! has really been played. Until one of those happens, the slices grow.
//!
//! A mission that no save is locked out of must also survive whatever is played from the save (`later`).

mod cones;
mod later;
mod patch;
mod saves;

use std::collections::BTreeSet;

use cones::{Cones, Part};
use foldhash::HashSet;
use fwc_runtime::Bundle;
use fwc_runtime::loot::Item;
use fwc_runtime::missions::Mission;
use fwc_runtime::missions::format::GoalRecord;
use patch::{Patch, pairs};
use saves::Saves;

use super::action::Action;
use super::board::Board;
use super::losses::Losses;
use super::needs::Needs;
use super::player::narrate;
use super::prover::{Prover, WORK_PER_QUESTION, deepen};
use super::rules::{Actor, Rules, Var};
use super::search::{Liberties, Luck, Search, Undecided, Via, search_fully};
use super::slice::Slice;
use super::{MAX_ERRORS, step};

/// The most stubs in one slice that a save may or may not still be able to finish. Each set of them is tried.
const MAX_UNSURE: usize = 6;

/// A mission that some save can no longer finish after a patch, or can lose as no new campaign can.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lockout {
    /// Its id in the new bundle.
    pub mission: String,
    /// Which saves, as words that follow its name in a sentence.
    pub reason: String,
}

/// Each mission that some save of `old` could not finish under `new`, or for which that could not be decided. Those
/// that only follow from one are left out.
pub fn lockouts(old: &Bundle, new: &Bundle) -> Vec<Lockout> {
    if old == new {
        return Vec::new();
    }
    let [mut old, new] = [old, new].map(Rules::new);
    let items = pairs::<Item>(&old, &new).into_iter().filter(|(item, _)| new.supplies.contains_key(item));
    old.watched_items = items.map(|(_, former)| former).filter(|item| !old.supplies.contains_key(item)).collect();
    let cones = Cones::new(&new);
    let patch = Patch::new(&old, &new, &cones);
    // A new mission bears on no other, since the player can leave it alone.
    let is_new = |actor: &Actor| matches!(actor, Actor::Mission(_)) && !patch.actors.contains_key(actor);
    let mut affected = cones.affected_by(|part| match part {
        Part::Actor(actor) => patch.changed_actors.contains(&actor) && !is_new(&actor),
        Part::Want(var, _) => patch.changed_vars.contains(&var),
    });
    affected.extend(new.actors().filter(is_new).map(Part::Actor));
    if affected.is_empty() {
        return Vec::new();
    }
    let [old_needs, new_needs] = [&old, &new].map(Needs::new);
    let mut prover = Prover::new(&new, &new_needs);
    let checker = Checker {
        is_settled: vec![false; new.missions.len()],
        old: Prover::new(&old, &old_needs),
        new: Losses::new(&mut prover),
        patch: &patch,
        cones: &cones,
        affected,
    };
    checker.check_all()
}

struct Checker<'c, 'a> {
    patch: &'c Patch<'a>,
    cones: &'c Cones,
    affected: HashSet<Part>,
    old: Prover<'a>,
    /// Its sure missions can be finished from any restored save, after any play.
    new: Losses<'c, 'a>,
    /// For each mission, whether it has been shown to be safe, or reported.
    is_settled: Vec<bool>,
}

/// The stubs that a way on in the new campaign can count on.
#[derive(Default)]
struct Help {
    /// Any save can finish these.
    sure: Vec<usize>,
    /// A save can finish one of these if it could before.
    unsure: Vec<usize>,
    /// These would help, but finishing one may change more than its own results.
    doubtful: Vec<usize>,
}

enum Finding {
    /// It can be finished from every state that any save leads to.
    Sure,
    Safe,
    /// A play of the old slice whose save may be locked out.
    Suspect(Vec<Action>),
}

impl Checker<'_, '_> {
    fn is_affected(&self, mission: usize) -> bool {
        self.affected.contains(&Part::Actor(Actor::Mission(mission)))
    }

    fn check_all(mut self) -> Vec<Lockout> {
        let (patch, needs) = (self.patch, self.new.prover.needs);
        let rules = patch.new;
        let relevant = self.cones.of((0..rules.missions.len()).filter(|mission| self.is_affected(*mission)));
        let mut missions: Vec<_> =
            (0..rules.missions.len()).filter(|it| relevant.contains(&Part::Actor(Actor::Mission(*it)))).collect();
        missions.sort_by_key(|mission| self.new.prover.reach[needs.finish(Actor::Mission(*mission))]);
        let mut reach = self.new.prover.reach.clone();
        let mut locked = Vec::new();
        let mut found = Vec::new();
        let has_essential = missions.iter().any(|it| rules.missions[*it].essential && self.is_affected(*it));
        for mission in missions {
            let goal = Actor::Mission(mission);
            if found.len() == MAX_ERRORS || reach[needs.finish(goal)].is_none() {
                self.is_settled[mission] = true;
                continue;
            }
            let is_plain =
                !patch.changes_what_is_read(&Slice::new(rules, goal, [])) && self.new.is_plainly_sure(mission);
            self.new.is_sure[mission] = is_plain || self.new.is_sure_by_survey(mission, |slice| !patch.touches(slice));
            let outcome =
                if self.new.is_sure[mission] || !self.is_affected(mission) { Ok(None) } else { self.check(mission) };
            self.is_settled[mission] = true;
            let reason = match outcome {
                Ok(None) => {
                    if has_essential && !rules.missions[mission].essential {
                        self.try_every_timing(mission);
                    }
                    continue;
                }
                Ok(Some(reason)) => reason,
                Err(_) => {
                    "depends on what has changed, and the search could not show that every save can finish it".into()
                }
            };
            found.push(Lockout { mission: rules.id::<Mission>(mission).into(), reason });
            locked.push(needs.finish(goal));
            reach = needs.reach(&[], &locked);
        }
        found
    }

    /// Which saves are locked out of a mission or can lose it, as words that follow its name.
    fn check(&mut self, mission: usize) -> Result<Option<String>, Undecided> {
        match self.with_work(WORK_PER_QUESTION, |checker, work| checker.check_within(mission, work))? {
            Some(play) => Ok(Some(format!("cannot be finished from a save made after this play: {play}"))),
            None => self.with_work(WORK_PER_QUESTION, |checker, work| checker.check_later_play(mission, work)),
        }
    }

    /// Gives `task` its share of the work that is left.
    fn with_work<T>(&mut self, limit: usize, task: impl FnOnce(&mut Self, &mut usize) -> T) -> T {
        let granted = limit.min(self.new.prover.work);
        let mut work = granted;
        let outcome = task(self, &mut work);
        self.new.prover.work = self.new.prover.work.saturating_sub(granted - work);
        outcome
    }

    /// The play, in words, that makes a save which is locked out of a mission.
    fn check_within(&mut self, mission: usize, work: &mut usize) -> Result<Option<String>, Undecided> {
        let patch = self.patch;
        let mut slice = Slice::new(patch.new, Actor::Mission(mission), []);
        let mut also = Vec::new();
        let mut depth = 1;
        loop {
            slice.is_of_saves = true;
            let help = self.help(&slice, work)?;
            let is_within_reach = help.unsure.len() <= 1 || help.unsure.iter().all(|stub| !self.is_affected(*stub));
            // Any old way to finish it is still one, once the stubs that it used are done.
            if !patch.touches(&slice) && help.doubtful.is_empty() && is_within_reach {
                return Ok(None);
            }
            let former = patch.former_slice(&slice, &also)?;
            let goals = self.former_goals(&slice);
            let suspect = match self.compare(&slice, &former, &goals, &help, work)? {
                Finding::Suspect(play) => play,
                finding => {
                    self.new.is_sure[mission] = matches!(finding, Finding::Sure);
                    return Ok(None);
                }
            };
            if let Some(play) = self.confirm(&slice, &former, &goals, &suspect, work)? {
                return Ok(Some(play));
            }
            let shared: Vec<_> = slice.stubs.iter().filter_map(|stub| patch.former_mission(*stub)).collect();
            let mut only_former: Vec<_> = former.stubs.iter().copied().filter(|stub| !shared.contains(stub)).collect();
            only_former.extend(former.behind_windfalls(patch.old, &suspect));
            let mut stubs: Vec<_> = slice.stubs.iter().copied().filter(|stub| !help.sure.contains(stub)).collect();
            if stubs.is_empty() {
                stubs = help.sure;
            }
            if stubs.is_empty() && only_former.is_empty() {
                return Err(slice.why_undecided());
            }
            also.extend(only_former);
            slice = slice.widened(patch.new, &stubs, deepen(&mut depth));
        }
    }

    /// What a save must have been able to finish for it to count. For a new mission, that is all that it needs.
    fn former_goals(&self, slice: &Slice) -> Vec<usize> {
        let own = self.patch.new.mission_of(slice.goal).and_then(|mission| self.patch.former_mission(mission));
        let needed =
            || self.needed(slice, slice.goal).into_iter().filter_map(|it| self.patch.former_mission(it)).collect();
        own.map_or_else(needed, |own| vec![own])
    }

    /// The slice's missions that every way to `goal` in the new campaign passes.
    fn needed(&self, slice: &Slice, goal: Actor) -> Vec<usize> {
        let needs = self.new.prover.needs;
        let necessary = needs.necessary(needs.finish(goal));
        let missions = slice.scope.missions.iter().copied();
        missions.filter(|mission| necessary.contains_key(&needs.finish(Actor::Mission(*mission)))).collect()
    }

    fn help(&self, slice: &Slice, work: &mut usize) -> Result<Help, Undecided> {
        let rules = self.patch.new;
        let (helpful, others): (Vec<usize>, Vec<usize>) =
            slice.stubs.iter().partition(|it| slice.only_helps(rules, **it));
        let mut help = Help::default();
        help.doubtful.extend(others.iter().filter(|stub| slice.can_help(rules, **stub)));
        for stub in helpful {
            let cone = self.cones.of([stub]);
            *work = work.checked_sub(cone.len()).ok_or(Undecided::Bound)?;
            if cone.iter().any(|part| disturbs(rules, slice, *part)) || self.may_have_to_be_repeated(stub) {
                help.doubtful.push(stub);
            } else if self.new.is_sure[stub] {
                help.sure.push(stub);
            } else if self.is_settled[stub] || !self.is_affected(stub) {
                help.unsure.push(stub);
            } else {
                help.doubtful.push(stub);
            }
        }
        if help.unsure.len() > MAX_UNSURE {
            help.doubtful.append(&mut help.unsure);
        }
        Ok(help)
    }

    /// Whether a save may have turned a mission in and yet lack its results. It is known only that it can be done once.
    fn may_have_to_be_repeated(&self, stub: usize) -> bool {
        let mut writes = self.patch.new.writes_of(Actor::Mission(stub)).into_iter();
        self.patch.new.missions[stub].repeatable && writes.any(|(var, _)| self.patch.changed_vars.contains(&var))
    }

    fn compare(
        &mut self,
        slice: &Slice,
        former: &Slice,
        goals: &[usize],
        help: &Help,
        work: &mut usize,
    ) -> Result<Finding, Undecided> {
        let (patch, needs) = (self.patch, self.old.needs);
        let mut board = Board::new(slice, &mut self.new.prover.scratch);
        let mut found = Saves::find(patch, needs, [&mut self.old.board(former, &[]), &mut board], goals, work)?;
        let liberties = Liberties { stubs: slice.stubs.iter().copied().collect(), grants: Vec::new(), luck: Luck::Any };
        found.restored.grow(&mut board, &liberties, work)?;
        drop(board);

        let states = &found.restored;
        let does_timing_matter = slice.inputs.does_timing_matter();
        let with_way_on = |stubs: &[usize]| {
            // A stub takes time, which a running clock may not allow.
            let has_way_on = states.with_way_on(|node, via| match via {
                Via::Stub(stub) => stubs.contains(&stub) && !states.has_clock[node],
                _ => true,
            });
            if !does_timing_matter {
                return has_way_on;
            }
            // A save stands for all that differ only in the ages of their phases, so its way on must begin with no wait.
            let nodes = 0..has_way_on.len();
            let is_safe = nodes.map(|node| states.is_finished[node] || has_way_on[node] && !states.has_clock[node]);
            states.leading_to(is_safe.collect(), |_, via| via == Via::Action)
        };
        if !does_timing_matter && !with_way_on(&self.sure_stubs(slice)).contains(&false) {
            return Ok(Finding::Sure);
        }
        let mut suspects = BTreeSet::<usize>::new();
        for (used, barred) in self.cases(slice, help) {
            let barred: Vec<_> = barred.into_iter().filter_map(|stub| patch.former_mission(stub)).collect();
            let ways: Vec<_> = self.within_reach(slice, help, &used).iter().map(|stubs| with_way_on(stubs)).collect();
            let has_hope = found.with_hope(&barred);
            let is_stuck = |save: &usize| ways.iter().all(|has_way_on| !has_way_on[found.saves[*save].restored]);
            suspects.extend((0..has_hope.len()).filter(|save| has_hope[*save] && is_stuck(save)));
        }
        let might_have_way_on = states.with_way_on(|_, _| true);
        let worst = suspects.iter().min_by_key(|save| might_have_way_on[found.saves[**save].restored]);
        Ok(worst.map_or(Finding::Safe, |save| Finding::Suspect(found.saves[*save].play.clone())))
    }

    /// If every state has a way on with these, it does not matter what else finishing them involves.
    fn sure_stubs(&self, slice: &Slice) -> Vec<usize> {
        let is_sure = |stub: &usize| self.new.is_sure[*stub] && !self.may_have_to_be_repeated(*stub);
        slice.stubs.iter().copied().filter(|stub| is_sure(stub) && slice.only_helps(self.patch.new, *stub)).collect()
    }

    /// Each split of the unsure stubs into those that an old way on could finish, and the rest.
    fn cases(&self, slice: &Slice, help: &Help) -> Vec<(Vec<usize>, Vec<usize>)> {
        // A save counts against a new mission only if it counts against the new ones that it needs.
        let is_new_goal = !self.patch.actors.contains_key(&slice.goal);
        let needed = if is_new_goal { self.needed(slice, slice.goal) } else { Vec::new() };
        let (old, new): (Vec<usize>, Vec<usize>) =
            help.unsure.iter().partition(|it| self.patch.former_mission(**it).is_some());
        let mut cases = vec![(new.into_iter().filter(|stub| needed.contains(stub)).collect::<Vec<_>>(), Vec::new())];
        for stub in old {
            let with = |stubs: &Vec<usize>| [&stubs[..], &[stub]].concat();
            let split = |(used, barred): (Vec<_>, Vec<_>)| [(with(&used), barred.clone()), (used, with(&barred))];
            cases = cases.into_iter().flat_map(split).collect();
        }
        cases
    }

    /// The sets of stubs that can be finished together now, if the `used` ones could before. Of those that the patch
    /// affects, it is known only that each can by itself.
    fn within_reach(&self, slice: &Slice, help: &Help, used: &[usize]) -> Vec<Vec<usize>> {
        let (affected, mut unaffected): (Vec<usize>, Vec<usize>) =
            used.iter().partition(|stub| self.is_affected(**stub));
        let implied: Vec<_> = unaffected.iter().flat_map(|stub| self.needed(slice, Actor::Mission(*stub))).collect();
        unaffected.extend(implied.into_iter().filter(|stub| help.unsure.contains(stub)));
        let sets = affected.into_iter().map(|stub| vec![stub]).chain([unaffected]);
        sets.map(|stubs| [&stubs[..], &help.sure].concat()).collect()
    }

    /// Plays a suspect for real. Returns it in words if its save could finish the goals, and now cannot.
    fn confirm(
        &mut self,
        slice: &Slice,
        former: &Slice,
        goals: &[usize],
        suspect: &[Action],
        work: &mut usize,
    ) -> Result<Option<String>, Undecided> {
        let patch = self.patch;
        let Some(play) = self.old.realise(former, &[], suspect) else { return Ok(None) };
        let mut board = Board::new(slice, &mut self.new.prover.scratch);
        board.take_over(&patch.restored(&play.player)?);
        let liberties = Liberties { stubs: slice.stubs.iter().copied().collect(), ..Liberties::default() };
        if !matches!(search_fully(&mut board, &liberties, work)?, Some(Search::Exhausted(_))) {
            return Ok(None);
        }
        if !former.stubs.is_empty() || former.inputs.does_timing_matter() {
            let mut onward = play.clone();
            self.old.achieve(&mut onward, goals, &BTreeSet::new());
            if goals.iter().any(|goal| onward.player.completions(*goal) == 0) {
                return Ok(None);
            }
        }
        Ok(Some(step::in_words(&narrate(patch.old, &play.actions).0, &patch.old.bundle)))
    }
}

/// Whether a play that involves this part may change a slice, other than by turning in stubs that only help.
fn disturbs(rules: &Rules, slice: &Slice, part: Part) -> bool {
    let is_wanted_low = |var| slice.vars.get(&var).is_some_and(|uses| uses.wants_low);
    match part {
        Part::Actor(actor) if slice.kept.contains(&actor) => true,
        Part::Actor(Actor::Mission(mission)) => {
            let record = &rules.missions[mission];
            let mut goals = record.objectives.iter().map(|objective| objective.goal);
            slice.stubs.contains(&mission) && !slice.only_helps(rules, mission)
                || record.xp > 0 && slice.has_level_limit()
                || goals.any(|goal| matches!(goal, GoalRecord::Signal(it) if is_wanted_low(Var::Signal(it.index()))))
        }
        Part::Actor(_) => false,
        // What the game supplies for it can set a stage off, or cannot be taken back.
        Part::Want(var, wants_high) => {
            let sets_off = slice.vars.get(&var).is_some_and(|uses| uses.is_forcing && uses.is_outside_phases);
            rules.writes(var).is_empty() && (sets_off || wants_high && is_wanted_low(var) && !rules.is_free(var))
        }
    }
}
