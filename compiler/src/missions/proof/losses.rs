//! Looking for a play after which a mission can no longer be finished.
//!
//! Most missions are safe for a plain reason, such as needing nothing that can run out. For the rest, every state of a
//! slice is visited, and each must have a way on to the goal. A loss is reported only once it has really been played.

use fwc_runtime::missions::format::{GoalRecord, Row, Source, Test};

use super::action::Action;
use super::board::Board;
use super::inputs::conditions;
use super::needs::Role;
use super::prover::{Play, Prover, refined};
use super::rules::{Actor, Rules, Var, tested};
use super::search::{Liberties, Search, Undecided, search_fully};
use super::slice::Slice;
use super::survey::{Promise, Survey, is_promised};
use crate::missions::conditions::holds;

/// The work and the rounds of refining that are spent on showing that one mission on the way is always finishable.
const WORK_PER_LEMMA: usize = 300_000;
const ROUNDS_PER_LEMMA: usize = 2;
/// How many missions on the way to an essential one are looked at for a play that loses them.
const MAX_SUSPECTS: usize = 32;

pub struct Losses<'p, 'a> {
    pub prover: &'p mut Prover<'a>,
    /// For each mission, whether it is known to be finishable after any play.
    pub is_sure: Vec<bool>,
    /// Whether that has been worked out for all that leads to an essential mission.
    knows_essentials: bool,
    /// The work that is left for showing it by surveys.
    spare: usize,
    /// The last mission that was left out, and what can be reached without it.
    reach_without: Option<(usize, Vec<Option<usize>>)>,
}

impl<'p, 'a> Losses<'p, 'a> {
    pub fn new(prover: &'p mut Prover<'a>) -> Self {
        let is_sure = vec![false; prover.rules.missions.len()];
        Self { is_sure, knows_essentials: false, spare: prover.work / 2, reach_without: None, prover }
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
        if !std::mem::replace(&mut self.knows_essentials, true) {
            self.find_sure_missions();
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
                Err(_) => break,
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

    /// Goes through the missions that lead to an essential one, in order, so that each can rest on those before it.
    fn find_sure_missions(&mut self) {
        let rules = self.prover.rules;
        let needs = self.prover.needs;
        let mut is_relevant = vec![false; needs.nodes.len()];
        let wanted = (0..rules.missions.len()).filter(|mission| rules.missions[*mission].essential);
        let mut waiting: Vec<_> = wanted.map(|mission| needs.finish(Actor::Mission(mission))).collect();
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_relevant[node], true) {
                waiting.extend(needs.nodes[node].inputs.iter().map(|input| input.from));
            }
        }
        let mut missions: Vec<_> =
            (0..rules.missions.len()).filter(|mission| is_relevant[needs.accept(*mission)]).collect();
        missions.sort_by_key(|mission| self.prover.reach[needs.finish(Actor::Mission(*mission))]);
        // Looking for dead ends has used some of the work.
        self.spare = self.prover.work / 2;
        for mission in missions {
            self.is_sure[mission] = self.is_plainly_sure(mission) || self.is_sure_by_survey(mission, |_| true);
        }
    }

    /// Whether a mission can be finished after any play, for a reason that takes no search.
    pub fn is_plainly_sure(&mut self, mission: usize) -> bool {
        let record = &self.prover.rules.missions[mission];
        (record.external || holds(&record.requires, &mut |row| self.is_sure_row(row)))
            && self.is_plainly_finishable(mission, Promise::Essential)
    }

    /// Whether a short survey shows that, of a slice that `suits`.
    pub fn is_sure_by_survey(&mut self, mission: usize, suits: impl Fn(&Slice) -> bool) -> bool {
        if self.spare == 0 || self.has_rival(mission) {
            return false;
        }
        let granted = WORK_PER_LEMMA.min(self.spare);
        let mut work = granted;
        let is_sure = self.is_sure_within(mission, suits, &mut work);
        self.spare -= granted - work;
        self.prover.work = self.prover.work.saturating_sub(granted - work);
        is_sure
    }

    fn is_sure_within(&mut self, mission: usize, suits: impl Fn(&Slice) -> bool, work: &mut usize) -> bool {
        let rules = self.prover.rules;
        let mut slice = Slice::new(rules, Actor::Mission(mission), []);
        for _ in 0..=ROUNDS_PER_LEMMA {
            if !suits(&slice) {
                return false;
            }
            let given = self.given(&slice, Promise::Essential);
            match self.survey(&slice, &given, Promise::Essential, work) {
                Ok(None) => return true,
                Ok(Some(_)) => {}
                Err(_) => return false,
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
    pub fn is_plainly_finishable(&mut self, mission: usize, promise: Promise) -> bool {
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
    pub fn given(&self, slice: &Slice, promise: Promise) -> Vec<usize> {
        let rules = self.prover.rules;
        let is_harmless = |stub: usize| match promise {
            Promise::NoDeadEnd => !slice.is_needed_inside(rules, stub),
            Promise::Essential => self.is_sure[stub],
        };
        let is_timeless = |stub: usize| slice.only_helps(rules, stub) && !slice.can_come_too_late(rules, stub);
        slice.stubs.iter().copied().filter(|stub| is_harmless(*stub) && is_timeless(*stub)).collect()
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
            let suspect = self.survey(&slice, &given, promise, work).map_err(|why| slice.blame(why))?;
            let Some(actions) = suspect else { return Ok(None) };
            if let Some(mut play) = self.prover.realise(&slice, &given, &actions) {
                if !is_promised(&play.player, mission, promise) {
                    self.prover.achieve(&mut play, &given, &slice.kept);
                }
                if is_promised(&play.player, mission, promise)
                    && self.is_lost(&slice, &play, promise, work).map_err(|why| slice.blame(why))?
                {
                    return Ok(Some(play));
                }
            }
            slice = refined(rules, &slice, &given, &actions, &mut depth)?;
            *work = work.checked_sub(100 * slice.kept.len() + 4 * rules.missions.len()).ok_or(Undecided::Bound)?;
        }
    }

    /// Whether the goal is out of reach after a real play, even with every stub to be had for nothing.
    fn is_lost(&mut self, slice: &Slice, play: &Play, promise: Promise, work: &mut usize) -> Result<bool, Undecided> {
        let rules = self.prover.rules;
        let Actor::Mission(mission) = slice.goal else { return Ok(false) };
        let is_left = |stub: &usize| rules.missions[*stub].repeatable || play.player.completions(*stub) == 0;
        let (given, stubs): (Vec<_>, Vec<_>) =
            slice.stubs.iter().copied().filter(is_left).partition(|stub| slice.only_helps(rules, *stub));
        let liberties = Liberties { stubs, grants: self.grants(slice, mission, promise), ..Liberties::default() };
        let mut board = Board::new(slice, &mut self.prover.scratch);
        board.take_over(&play.player);
        for stub in given {
            board.perform(Action::Assume(stub));
        }
        Ok(matches!(search_fully(&mut board, &liberties, work)?, Some(Search::Exhausted(_))))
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

    pub fn survey(
        &mut self,
        slice: &Slice,
        given: &[usize],
        promise: Promise,
        work: &mut usize,
    ) -> Result<Option<Vec<Action>>, Undecided> {
        let Some(survey) = self.plan_survey(slice, given, promise) else { return Ok(None) };
        survey.find_suspect(&mut self.prover.board(slice, given), work)
    }

    /// `None` unless the slice's goal is a mission.
    pub fn plan_survey(&mut self, slice: &Slice, given: &[usize], promise: Promise) -> Option<Survey> {
        let Actor::Mission(mission) = slice.goal else { return None };
        let stubs: Vec<_> = slice.stubs.iter().copied().filter(|stub| !given.contains(stub)).collect();
        let mut reliable = stubs.clone();
        reliable.retain(|stub| promise == Promise::NoDeadEnd && self.can_be_granted(*stub, mission));
        Some(Survey { mission, promise, stubs, reliable, grants: self.grants(slice, mission, promise) })
    }
}

/// Whether the mission's encounter reads only what the game can put back, so that every try is as good as the first.
pub fn can_start_afresh(rules: &Rules, mission: usize) -> bool {
    let mut phases = rules.missions[mission].encounter.iter().flat_map(|it| &rules.encounters[it.index()].phases);
    phases.all(|phase| conditions(phase).all(|row| rules.can_be_put_back(row)))
}
