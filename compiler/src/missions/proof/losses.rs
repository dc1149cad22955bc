//! Looking for a play after which a mission can no longer be finished.
//!
//! Most missions are safe for a plain reason, such as needing nothing that can run out. For the rest, every state of a
//! slice is visited, and each must have a way on to the goal. A loss is reported only once it has really been played.

use std::collections::VecDeque;

use foldhash::HashMap;
use fwc_runtime::missions::MissionStatus;
use fwc_runtime::missions::format::{ChangeRecord, GoalRecord, Moment, Row, Source, Test};

use super::board::{Board, Move};
use super::inputs::conditions;
use super::needs::Role;
use super::player::{Action, Player};
use super::prover::{Play, Prover, refined};
use super::rules::{Actor, Rules, Var, tested};
use super::search::{Graph, Liberties, Search, Undecided, search};
use super::slice::Slice;
use crate::missions::conditions::holds;

/// The work and the rounds of refining that are spent on showing that one mission on the way is always finishable.
const WORK_PER_LEMMA: usize = 300_000;
const ROUNDS_PER_LEMMA: usize = 2;
/// How many missions on the way to an essential one are looked at for a play that loses them.
const MAX_SUSPECTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    /// While its `requires` holds, nothing but a `requires` stands between the player and finishing it.
    NoDeadEnd,
    /// It can be finished after any play at all.
    Essential,
}

pub struct Losses<'p, 'a> {
    prover: &'p mut Prover<'a>,
    /// For each mission, whether it is known to be finishable after any play. Filled in when first needed.
    is_sure: Vec<bool>,
    /// The last mission that was left out, and what can be reached without it.
    reach_without: Option<(usize, Vec<Option<usize>>)>,
}

/// What visiting every state of a slice shows.
enum Survey {
    Safe,
    /// The shortest play to a state with no way on, or with none that does not rest on a stub.
    Suspect(Vec<Action>),
}

impl<'p, 'a> Losses<'p, 'a> {
    pub fn new(prover: &'p mut Prover<'a>) -> Self {
        Self { prover, is_sure: Vec::new(), reach_without: None }
    }

    /// The shortest play that was found to break the promise.
    pub fn find(&mut self, mission: usize, promise: Promise) -> Result<Option<Play<'a>>, Undecided> {
        if promise == Promise::NoDeadEnd {
            return if self.is_plainly_finishable(mission, promise) {
                Ok(None)
            } else {
                self.examine(mission, promise)
            };
        }
        let goal = self.prover.needs.finish(Actor::Mission(mission));
        if self.is_sure.is_empty() {
            let rules = self.prover.rules;
            self.find_sure_missions(|mission| rules.missions[mission].essential);
        }
        // To lose what it cannot do without is to lose it.
        let needs = self.prover.needs;
        for other in self.first_unsure(mission) {
            self.prover.work = self.prover.work.saturating_sub(needs.nodes.len());
            if needs.reach(&[], &[needs.finish(Actor::Mission(other))])[goal].is_some() {
                continue;
            }
            match self.examine(other, promise) {
                Ok(None) => self.is_sure[other] = true,
                Ok(Some(play)) => return Ok(Some(play)),
                Err(Undecided) => break,
            }
        }
        if self.is_sure[mission] { Ok(None) } else { self.examine(mission, promise) }
    }

    /// The earliest missions on the way to this one that play might lose, leaving out those behind a sure one.
    fn first_unsure(&self, mission: usize) -> Vec<usize> {
        let needs = self.prover.needs;
        let mut is_seen = vec![false; needs.nodes.len()];
        let mut waiting = vec![needs.finish(Actor::Mission(mission))];
        let mut found = Vec::new();
        while let Some(node) = waiting.pop() {
            match needs.nodes[node].role {
                _ if std::mem::replace(&mut is_seen[node], true) => continue,
                Role::Finish(Actor::Mission(other)) if self.is_sure[other] => continue,
                Role::Finish(Actor::Mission(other)) if other != mission => found.push(other),
                _ => {}
            }
            waiting.extend(needs.nodes[node].inputs.iter().map(|input| input.from));
        }
        found.sort_by_key(|other| self.prover.reach[needs.finish(Actor::Mission(*other))]);
        found.truncate(MAX_SUSPECTS);
        found
    }

    /// Whether it forbids a mission that comes within reach before it is done, so that it is hardly worth a survey.
    fn has_rival(&self, mission: usize) -> bool {
        let (needs, reach) = (self.prover.needs, &self.prover.reach);
        self.prover.rules.missions[mission].requires.iter().any(|row| match row.test {
            Test::Done(rival) if row.negated && row.depth <= 1 && rival.index() != mission => {
                reach[needs.accept(rival.index())] < reach[needs.finish(Actor::Mission(mission))]
            }
            _ => false,
        })
    }

    /// For each mission, whether it is known to be finishable after any play.
    pub fn sure_missions(mut self) -> Vec<bool> {
        self.find_sure_missions(|_| true);
        self.is_sure
    }

    /// Goes through the missions that lead to a wanted one, in order, so that each can rest on those before it.
    fn find_sure_missions(&mut self, is_wanted: impl Fn(usize) -> bool) {
        let rules = self.prover.rules;
        let needs = self.prover.needs;
        self.is_sure = vec![false; rules.missions.len()];
        let mut is_relevant = vec![false; needs.nodes.len()];
        let wanted = (0..rules.missions.len()).filter(|mission| is_wanted(*mission));
        let mut waiting: Vec<_> = wanted.map(|mission| needs.finish(Actor::Mission(mission))).collect();
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_relevant[node], true) {
                waiting.extend(needs.nodes[node].inputs.iter().map(|input| input.from));
            }
        }
        let mut missions: Vec<_> =
            (0..rules.missions.len()).filter(|mission| is_relevant[needs.accept(*mission)]).collect();
        missions.sort_by_key(|mission| self.prover.reach[needs.finish(Actor::Mission(*mission))]);
        let mut spare = self.prover.work / 2;
        for mission in missions {
            let record = &rules.missions[mission];
            let is_always_open = record.external || holds(&record.requires, &mut |row| self.is_sure_row(row));
            if is_always_open && self.is_plainly_finishable(mission, Promise::Essential) {
                self.is_sure[mission] = true;
            } else if spare > 0 && !self.has_rival(mission) {
                let granted = WORK_PER_LEMMA.min(spare);
                let mut work = granted;
                self.is_sure[mission] = self.is_sure_by_survey(mission, &mut work);
                spare -= granted - work;
                self.prover.work = self.prover.work.saturating_sub(granted - work);
            }
        }
    }

    fn is_sure_by_survey(&mut self, mission: usize, work: &mut usize) -> bool {
        let rules = self.prover.rules;
        let mut slice = Slice::new(rules, Actor::Mission(mission), []);
        for _ in 0..=ROUNDS_PER_LEMMA {
            let given = self.given(&slice, Promise::Essential);
            match self.survey(&slice, &given, Promise::Essential, work) {
                Ok(Survey::Safe) => return true,
                Ok(Survey::Suspect(_)) => {}
                Err(Undecided) => return false,
            }
            let stubs: Vec<_> = slice.stubs.iter().copied().filter(|stub| !given.contains(stub)).collect();
            if stubs.is_empty() {
                return false;
            }
            slice = slice.widened(rules, &stubs, 1);
        }
        false
    }

    /// Whether a test can always be made to hold, and then holds for good.
    fn is_sure_row(&self, row: &Row) -> bool {
        let rules = self.prover.rules;
        let Some((var, wants_high)) = tested(row) else { return false };
        let writes = rules.writes(var);
        let is_one_way = writes.iter().all(|write| (write.amount > 0) == wants_high);
        let mut sure = writes
            .iter()
            .filter(|write| write.is_at_turn_in && rules.mission_of(write.actor).is_some_and(|it| self.is_sure[it]));
        match (var, row.test) {
            (Var::Flag(flag), _) if rules.flags[flag].external => false,
            (Var::Flag(flag), _) => is_one_way && (rules.flags[flag].initial == wants_high || sure.next().is_some()),
            (Var::Unlock(unlock), _) => wants_high && (rules.unlocks[unlock].external || sure.next().is_some()),
            (Var::Done(_), _) => wants_high && sure.next().is_some(),
            (_, Test::Level(level)) => wants_high && rules.levels.last().is_none_or(|last| level <= last),
            (Var::Signal(signal), Test::AtLeast(_, bound)) if wants_high => match rules.signals[signal].source {
                Source::Event => true,
                Source::Counter => {
                    let start = rules.signals[signal].initial.unwrap_or_default();
                    is_one_way && start + sure.map(|write| write.amount as f64).sum::<f64>() >= bound
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether an accepted mission can be finished whatever has happened, for a reason that takes no search.
    fn is_plainly_finishable(&mut self, mission: usize, promise: Promise) -> bool {
        let rules = self.prover.rules;
        can_start_afresh(rules, mission)
            && rules.missions[mission].objectives.iter().all(|objective| {
                objective.optional
                    || rules.supplied_item(objective.goal).is_none()
                    || self.has_enough(mission, objective.goal, objective.count, promise)
            })
    }

    /// Whether missions that can be relied on give enough of a scarce item, whatever else takes it.
    fn has_enough(&mut self, mission: usize, goal: GoalRecord, count: u32, promise: Promise) -> bool {
        let rules = self.prover.rules;
        let Some(item) = rules.supplied_item(goal).filter(|item| rules.supplies[item].is_scarce) else { return false };
        let mut needed = u64::from(count);
        if let GoalRecord::HandIn(_) = goal {
            for write in rules.writes(Var::Item(item)).iter().filter(|write| write.amount < 0) {
                match write.actor {
                    Actor::Mission(other) if other == mission => {}
                    Actor::Mission(other) if !rules.missions[other].repeatable => needed += write.amount.unsigned_abs(),
                    _ => return false,
                }
            }
        }
        let gifts =
            rules.supplies[&item].gifts.iter().filter(|gift| gift.when.is_empty() && gift.mission.index() != mission);
        let reliable = gifts.filter(|gift| match promise {
            Promise::NoDeadEnd => self.can_be_granted(gift.mission.index(), mission),
            Promise::Essential => self.is_sure[gift.mission.index()],
        });
        reliable.map(|gift| u64::from(gift.count)).sum::<u64>() >= needed
    }

    /// Whether nothing but its `requires` could keep `other` from being played for the sake of `mission`.
    fn can_be_granted(&mut self, other: usize, mission: usize) -> bool {
        let rules = self.prover.rules;
        can_start_afresh(rules, other)
            && rules.missions[other].objectives.iter().all(|it| it.optional || rules.supplied_item(it.goal).is_none())
            && self.may_come_before(other, mission)
    }

    fn may_come_before(&mut self, other: usize, mission: usize) -> bool {
        if self.prover.is_seen_before(other, mission) {
            return true;
        }
        let needs = self.prover.needs;
        if self.reach_without.as_ref().is_none_or(|(left_out, _)| *left_out != mission) {
            self.prover.work = self.prover.work.saturating_sub(needs.nodes.len());
            self.reach_without = Some((mission, needs.reach(&[], &[needs.finish(Actor::Mission(mission))])));
        }
        self.reach_without.as_ref().is_some_and(|(_, reach)| reach[needs.finish(Actor::Mission(other))].is_some())
    }

    /// The stubs that a survey can take as turned in from the start, without hiding a loss.
    fn given(&self, slice: &Slice, promise: Promise) -> Vec<usize> {
        let rules = self.prover.rules;
        let is_harmless = |stub: usize| match promise {
            Promise::NoDeadEnd => !slice.is_needed_inside(rules, stub),
            Promise::Essential => self.is_sure[stub],
        };
        slice.stubs.iter().copied().filter(|stub| is_harmless(*stub) && slice.only_helps(rules, *stub)).collect()
    }

    fn examine(&mut self, mission: usize, promise: Promise) -> Result<Option<Play<'a>>, Undecided> {
        let granted = self.prover.ask(|_, work| *work);
        let mut work = granted;
        let outcome = self.examine_within(mission, promise, &mut work);
        self.prover.work = self.prover.work.saturating_sub(granted - work);
        outcome
    }

    fn examine_within(
        &mut self,
        mission: usize,
        promise: Promise,
        work: &mut usize,
    ) -> Result<Option<Play<'a>>, Undecided> {
        let rules = self.prover.rules;
        let mut slice = Slice::new(rules, Actor::Mission(mission), []);
        let mut depth = 1;
        loop {
            let given = self.given(&slice, promise);
            let Survey::Suspect(actions) = self.survey(&slice, &given, promise, work)? else { return Ok(None) };
            if let Some(mut play) = self.prover.realise(&slice, &given, &actions) {
                if !is_promised(&play.player, mission, promise) {
                    self.prover.achieve(&mut play, &given, &slice.kept);
                }
                if is_promised(&play.player, mission, promise) && self.is_lost(&slice, &play, promise, work)? {
                    return Ok(Some(play));
                }
            }
            slice = refined(rules, &slice, &given, &actions, &mut depth).ok_or(Undecided)?;
            *work = work.checked_sub(100 * slice.kept.len() + 4 * rules.missions.len()).ok_or(Undecided)?;
        }
    }

    /// Whether the goal is out of reach after a real play, even with every stub to be had for nothing.
    fn is_lost(&mut self, slice: &Slice, play: &Play, promise: Promise, work: &mut usize) -> Result<bool, Undecided> {
        let rules = self.prover.rules;
        let Actor::Mission(mission) = slice.goal else { return Ok(false) };
        let is_left = |stub: &usize| rules.missions[*stub].repeatable || play.player.completions(*stub) == 0;
        let (given, stubs): (Vec<_>, Vec<_>) =
            slice.stubs.iter().copied().filter(is_left).partition(|stub| slice.only_helps(rules, *stub));
        let liberties = Liberties { stubs, grants: self.grants(slice, mission, promise) };
        let mut board = Board::new(slice, &mut self.prover.scratch);
        board.take_over(&play.player);
        for stub in given {
            board.perform(Action::Assume(stub));
        }
        Ok(matches!(search(&mut board, &liberties, work)?, Search::Exhausted(_)))
    }

    /// The kept missions whose `requires` is waived, in telling a dead end from a choice that the author wrote.
    fn grants(&mut self, slice: &Slice, mission: usize, promise: Promise) -> Vec<usize> {
        match promise {
            Promise::NoDeadEnd => {
                slice.missions().filter(|other| *other == mission || self.may_come_before(*other, mission)).collect()
            }
            Promise::Essential => Vec::new(),
        }
    }

    fn survey(
        &mut self,
        slice: &Slice,
        given: &[usize],
        promise: Promise,
        work: &mut usize,
    ) -> Result<Survey, Undecided> {
        let Actor::Mission(mission) = slice.goal else { return Ok(Survey::Safe) };
        let stubs: Vec<_> = slice.stubs.iter().copied().filter(|stub| !given.contains(stub)).collect();
        let is_reliable: HashMap<_, _> = stubs
            .iter()
            .map(|stub| (*stub, promise == Promise::NoDeadEnd && self.can_be_granted(*stub, mission)))
            .collect();
        let grants = self.grants(slice, mission, promise);
        let mut board = self.prover.board(slice, given);
        let mut states = States::new(&board, mission, promise);
        let mut liberties = Liberties { stubs, grants: Vec::new() };
        states.expand(&mut board, [0].into(), &liberties, &is_reliable, work)?;
        // Only real play leads to the states so far. A grant merely shows the way on from them.
        let promised: Vec<_> = (0..states.graph.len()).filter(|node| states.is_promised[*node]).collect();
        let mut has_way_on = states.with_way_on(false);
        if !grants.is_empty() && promised.iter().any(|node| !has_way_on[*node]) {
            liberties.grants = grants;
            let stuck = (0..states.graph.len()).filter(|node| !has_way_on[*node]);
            states.expand(&mut board, stuck.collect(), &liberties, &is_reliable, work)?;
            has_way_on = states.with_way_on(false);
        }
        let Some(first) = promised.iter().find(|node| !has_way_on[**node]) else { return Ok(Survey::Safe) };
        let might_have_way_on = states.with_way_on(true);
        let worst = promised.iter().find(|node| !might_have_way_on[**node]).unwrap_or(first);
        Ok(Survey::Suspect(states.graph.path(*worst)))
    }
}

/// A slice's states, and the moves that lead to each.
struct States {
    graph: Graph,
    mission: usize,
    promise: Promise,
    is_finished: Vec<bool>,
    is_promised: Vec<bool>,
    /// For each node, where it can be reached from, and whether that takes a stub that cannot be relied on.
    sources: Vec<Vec<(u32, bool)>>,
}

impl States {
    fn new(board: &Board, mission: usize, promise: Promise) -> Self {
        let is_promised = vec![is_promised(board.player, mission, promise)];
        Self {
            graph: Graph::new(board),
            mission,
            promise,
            is_finished: vec![false],
            is_promised,
            sources: vec![Vec::new()],
        }
    }

    /// Breadth first, so that each node's path is a shortest one.
    fn expand(
        &mut self,
        board: &mut Board,
        mut waiting: VecDeque<usize>,
        liberties: &Liberties,
        is_reliable: &HashMap<usize, bool>,
        work: &mut usize,
    ) -> Result<(), Undecided> {
        while let Some(node) = waiting.pop_front() {
            self.graph.expand(board, node, liberties, work, |board, edge| {
                if edge.is_new {
                    let is_finished = board.player.completions(self.mission) > 0;
                    self.is_finished.push(is_finished);
                    self.is_promised.push(is_promised(board.player, self.mission, self.promise));
                    self.sources.push(Vec::new());
                    if !is_finished {
                        waiting.push_back(edge.to);
                    }
                }
                let is_doubtful = matches!(edge.step, Move::Do(Action::Assume(stub)) if !is_reliable[&stub]);
                self.sources[edge.to].push((node as u32, is_doubtful));
            })?;
        }
        Ok(())
    }

    fn with_way_on(&self, trusts_every_stub: bool) -> Vec<bool> {
        let mut has_way_on = self.is_finished.clone();
        let mut waiting: Vec<_> = (0..has_way_on.len()).filter(|node| has_way_on[*node]).collect();
        while let Some(node) = waiting.pop() {
            for &(source, is_doubtful) in &self.sources[node] {
                if (trusts_every_stub || !is_doubtful) && !std::mem::replace(&mut has_way_on[source as usize], true) {
                    waiting.push(source as usize);
                }
            }
        }
        has_way_on
    }
}

/// Whether the promise says that the mission can be finished from here.
pub fn is_promised(player: &Player, mission: usize, promise: Promise) -> bool {
    let status = player.status(mission);
    match promise {
        _ if player.completions(mission) > 0 => false,
        Promise::Essential => true,
        Promise::NoDeadEnd if status == MissionStatus::Locked => false,
        // What the mission itself has changed since it was accepted is no choice of the player's.
        Promise::NoDeadEnd => holds(&player.rules.missions[mission].requires, &mut |row| {
            player.passes(row, None)
                || tested(row).is_some_and(|(var, _)| changes_while_under_way(player.rules, mission, var))
        }),
    }
}

/// Whether accepting the mission, its phases or its stages change a flag, and its penalties do not.
fn changes_while_under_way(rules: &Rules, mission: usize, var: Var) -> bool {
    let Var::Flag(flag) = var else { return false };
    let penalties =
        rules.missions[mission].results.iter().filter(|it| matches!(it.moment, Moment::Fail | Moment::Abandon));
    let mut penalties = penalties.flat_map(|results| &results.changes);
    rules.writes(var).iter().any(|write| !write.is_at_turn_in && rules.mission_of(write.actor) == Some(mission))
        && !penalties.any(|change| matches!(change, ChangeRecord::Flag(changed, _) if changed.index() == flag))
}

/// Whether the mission's encounter reads only what the game can put back, so that every try is as good as the first.
pub fn can_start_afresh(rules: &Rules, mission: usize) -> bool {
    let phases =
        rules.encounter_of(Actor::Mission(mission)).map_or(&[][..], |encounter| &rules.encounters[encounter].phases);
    let source = |var: &Var| match *var {
        Var::Signal(signal) => match rules.signals[signal].source {
            Source::Mapped { from, .. } => Some(Var::Signal(from.index())),
            _ => None,
        },
        _ => None,
    };
    phases.iter().flat_map(conditions).all(|row| match tested(row) {
        Some((var, _)) if !matches!(row.test, Test::Gained(..)) => {
            std::iter::successors(Some(var), source).take(rules.signals.len() + 1).any(|var| rules.is_free(var))
        }
        _ => true,
    })
}
