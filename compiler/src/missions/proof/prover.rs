//! Finding a real play that finishes each mission, or showing that there is none.

use std::collections::BTreeSet;

use foldhash::HashMap;
use fwc_runtime::missions::MissionStatus;

use super::action::Action;
use super::board::{Board, Scratch};
use super::needs::Needs;
use super::order::{Event, Scheduler};
use super::player::Player;
use super::rules::{Actor, Rules, Var, tested};
use super::search::{Liberties, Search, Undecided, search, search_fully};
use super::slice::Slice;
use crate::missions::conditions::holds;

/// Bounds on work: for a whole proof, for each mission in it, and for one question.
const WORK_IN_ALL: usize = 60_000_000;
const WORK_PER_MISSION: usize = 20_000;
pub const WORK_PER_QUESTION: usize = 15_000_000;
/// For getting through one mission in a tour, with more for each time that a phase repeats.
const WORK_PER_SEARCH: usize = 1_000_000;
const WORK_PER_REPEAT: usize = 600;
/// A tour looks this many missions away for what one lacks, and at no more than this many.
const MAX_DETOUR: (usize, usize) = (2, 12);

/// A real play from the start of a campaign.
#[derive(Clone)]
pub struct Play<'a> {
    pub player: Player<'a>,
    /// Refused ones too, so that playing these again gives the same state.
    pub actions: Vec<Action>,
    /// Each goal that it has finished, with the number of actions that had been taken.
    finished: Vec<(Actor, usize)>,
}

impl Play<'_> {
    pub fn perform(&mut self, action: Action) -> bool {
        self.actions.push(action);
        let is_done = self.player.perform(action);
        if is_done && let Some(mission) = action.finishes() {
            self.finished.push((Actor::Mission(mission), self.actions.len()));
        }
        is_done
    }
}

pub enum Verdict<'a> {
    Finished(Play<'a>),
    /// With the slice that shows it, and the play in that which gets furthest.
    Impossible(Slice, Vec<Action>),
}

pub struct Prover<'a> {
    pub rules: &'a Rules,
    pub needs: &'a Needs,
    /// As `Needs::reach` gives it.
    pub reach: Vec<Option<usize>>,
    scheduler: Scheduler,
    pub scratch: Scratch<'a>,
    pub work: usize,
    plays: Vec<Vec<Action>>,
    /// For each goal that has been finished: in which play, and after how many actions.
    witnesses: HashMap<Actor, (usize, usize)>,
}

impl<'a> Prover<'a> {
    pub fn new(rules: &'a Rules, needs: &'a Needs) -> Self {
        let reach = needs.reach(&[], &[]);
        let repeats: usize = (0..rules.encounters.len()).map(|encounter| repeats(rules, encounter)).sum();
        Self {
            scheduler: Scheduler::new(rules, needs, &reach),
            scratch: Scratch::new(rules),
            work: WORK_IN_ALL + WORK_PER_MISSION * rules.missions.len() + WORK_PER_REPEAT * repeats,
            plays: Vec::new(),
            witnesses: HashMap::default(),
            rules,
            needs,
            reach,
        }
    }

    /// Every mission, mostly after those that it needs.
    pub fn ranked(&self) -> &[usize] {
        &self.scheduler.ranked
    }

    pub fn is_proved(&self, goal: Actor) -> bool {
        self.witnesses.contains_key(&goal)
    }

    /// A real play that finishes the goal, if one has been found.
    pub fn witness(&self, goal: Actor) -> Option<&[Action]> {
        self.witnesses.get(&goal).map(|(play, length)| &self.plays[*play][..*length])
    }

    /// Whether a play that has been found finishes `first` while `second` is still to do.
    pub fn is_seen_before(&self, first: usize, second: usize) -> bool {
        let [first, second] = [first, second].map(|mission| self.witnesses.get(&Actor::Mission(mission)));
        first.zip(second).is_some_and(|(first, second)| first < second)
    }

    /// Gives `task` its share of the work that is left.
    pub fn with_work<T>(&mut self, limit: usize, task: impl FnOnce(&mut Self, &mut usize) -> T) -> T {
        let granted = limit.min(self.work);
        let mut work = granted;
        let result = task(self, &mut work);
        self.work = self.work.saturating_sub(granted - work);
        result
    }

    pub fn ask<T>(&mut self, question: impl FnOnce(&mut Self, &mut usize) -> T) -> T {
        self.with_work(WORK_PER_QUESTION, question)
    }

    pub fn new_play(&mut self) -> Play<'a> {
        self.work = self.work.saturating_sub(4 * self.rules.missions.len());
        Play { player: Player::new(self.rules), actions: Vec::new(), finished: Vec::new() }
    }

    /// Returns whether it proves anything new.
    pub fn record(&mut self, play: Play) -> bool {
        let before = self.witnesses.len();
        for (goal, length) in play.finished {
            self.witnesses.entry(goal).or_insert((self.plays.len(), length));
        }
        if self.witnesses.len() > before {
            self.plays.push(play.actions);
        }
        self.witnesses.len() > before
    }

    /// A campaign with choices takes one tour for each arm of its widest fork.
    pub fn tour_while_it_pays(&mut self) {
        let mut is_paying = true;
        while is_paying && self.work > 0 && (0..self.rules.missions.len()).any(|it| !self.is_proved(Actor::Mission(it)))
        {
            let play = self.new_play();
            is_paying = self.tour(play);
        }
    }

    /// Plays as many of the missions that are still unproved as one order allows, from where `play` stands.
    pub fn tour(&mut self, mut play: Play<'a>) -> bool {
        let is_open = |mission: &usize| {
            let goal = Actor::Mission(*mission);
            !self.is_proved(goal) && self.reach[self.needs.finish(goal)].is_some()
        };
        let goals: Vec<_> = self.ranked().iter().copied().filter(is_open).collect();
        if !goals.is_empty() {
            self.achieve(&mut play, &goals, &BTreeSet::new());
        }
        self.record(play)
    }

    /// Follows an order for `goals`, leaving out the missions in `except`.
    pub fn achieve(&mut self, play: &mut Play<'a>, goals: &[usize], except: &BTreeSet<Actor>) {
        for event in self.ask(|prover, work| prover.scheduler.schedule(goals, work)) {
            let (Event::Accept(mission) | Event::TurnIn(mission)) = event;
            if play.player.completions(mission) > 0 || except.contains(&Actor::Mission(mission)) {
                continue;
            }
            self.work = self.work.saturating_sub(100);
            let is_available = play.player.status(mission) == MissionStatus::Available;
            match event {
                Event::Accept(_) if is_available => _ = play.perform(Action::Accept(mission)),
                Event::Accept(_) => {}
                Event::TurnIn(_) => _ = self.play_through(play, Actor::Mission(mission)),
            }
        }
    }

    /// Finishes one goal from where `play` stands, with a short detour if it needs one.
    pub fn play_through(&mut self, play: &mut Play<'a>, goal: Actor) -> bool {
        let rules = self.rules;
        if let Actor::Mission(mission) = goal {
            let record = &rules.missions[mission];
            let status = play.player.status(mission);
            if record.encounter.is_none()
                && record.objectives.iter().all(|it| it.optional || rules.supplied_item(it.goal).is_none())
            {
                let action = if status.is_accepted() { Action::Finish(mission) } else { Action::Play(mission) };
                if status != MissionStatus::Locked && play.perform(action) {
                    return true;
                }
            }
            let is_in_turn = holds(&record.requires, &mut |row| {
                !matches!(tested(row), Some((Var::Done(_), _))) || play.player.passes(row, None)
            });
            if !is_in_turn && !record.external {
                return false;
            }
        }
        let limit = WORK_PER_SEARCH
            + WORK_PER_REPEAT * rules.encounter_of(goal).map_or(0, |encounter| repeats(rules, encounter));
        let mut slice = Slice::local(rules, goal, []);
        for _ in 0..=MAX_DETOUR.0 {
            let outcome = self.with_work(limit, |prover, work| {
                let mut board = Board::new(&slice, &mut prover.scratch);
                board.take_over(&play.player);
                search(&mut board, &Liberties::default(), work)
            });
            if let Ok(Search::Found(actions)) = outcome {
                return actions.into_iter().all(|action| play.perform(action)) && play.note(goal);
            }
            let can_help = |stub: &usize| rules.missions[*stub].repeatable || play.player.completions(*stub) == 0;
            let helpers: Vec<_> =
                slice.stubs.iter().copied().filter(can_help).take(MAX_DETOUR.1).map(Actor::Mission).collect();
            if helpers.is_empty() || outcome.is_err() {
                break;
            }
            slice = Slice::local(rules, goal, slice.kept.iter().copied().chain(helpers));
        }
        false
    }

    /// Searches ever more exact slices, until a way through one can really be played or there is none.
    pub fn decide(&mut self, goal: Actor) -> Result<Verdict<'a>, Undecided> {
        let rules = self.rules;
        self.ask(|prover, work| {
            let mut slice = Slice::new(rules, goal, []);
            let mut depth = 1;
            loop {
                let (given, stubs): (Vec<_>, Vec<_>) =
                    slice.stubs.iter().partition(|stub| slice.only_helps(rules, **stub));
                let liberties = Liberties { stubs, ..Liberties::default() };
                let outcome = search_fully(&mut prover.board(&slice, &given), &liberties, work);
                let actions = match outcome.map_err(|why| slice.blame(why))? {
                    None => Vec::new(),
                    Some(Search::Found(actions)) => actions,
                    Some(Search::Exhausted(actions)) => {
                        let given = given.into_iter().map(Action::Assume);
                        return Ok(Verdict::Impossible(slice, given.chain(actions).collect()));
                    }
                };
                if let Some(mut play) = prover.realise(&slice, &given, &actions)
                    && play.note(goal)
                {
                    return Ok(Verdict::Finished(play));
                }
                slice = refined(rules, &slice, &given, &actions, &mut depth)?;
                *work = work.checked_sub(100 * slice.kept.len() + 4 * rules.missions.len()).ok_or(Undecided::Bound)?;
            }
        })
    }

    /// A board at the start of a campaign, with these stubs turned in.
    pub fn board<'s>(&'s mut self, slice: &'s Slice, given: &[usize]) -> Board<'s, 'a> {
        let mut board = Board::new(slice, &mut self.scratch);
        for stub in given {
            board.perform(Action::Assume(*stub));
        }
        board
    }

    /// Plays a slice's actions in a whole campaign, with a real play in place of each stub.
    pub fn realise(&mut self, slice: &Slice, given: &[usize], actions: &[Action]) -> Option<Play<'a>> {
        let mut play = self.new_play();
        for &action in actions {
            match action {
                Action::Assume(stub) if play.player.completions(stub) > 0 && self.rules.missions[stub].repeatable => {
                    let (before, action) = (play.finished.len(), Action::Play(stub));
                    play.perform(action);
                    if play.finished.len() == before {
                        return None;
                    }
                }
                Action::Windfall(_) => return None,
                Action::Assume(stub) => {
                    self.achieve(&mut play, &[stub], &slice.kept);
                    if play.player.completions(stub) == 0 {
                        return None;
                    }
                }
                _ => {
                    // What was given at the start is played only once it is missed, and no more of it than that takes.
                    let mut missing = given.iter();
                    while !is_ready(&play.player, action) || !play.perform(action) {
                        let stub = missing.find(|stub| play.player.completions(**stub) == 0)?;
                        self.achieve(&mut play, &[*stub], &slice.kept);
                        if self.work == 0 {
                            return None;
                        }
                        if matches!(action, Action::Accept(mission) if play.player.status(mission).is_accepted()) {
                            break;
                        }
                    }
                }
            }
        }
        Some(play)
    }
}

/// Whether an action is worth trying, and may be taken.
fn is_ready(player: &Player, action: Action) -> bool {
    match action {
        Action::Accept(mission) | Action::Play(mission) => player.status(mission) == MissionStatus::Available,
        _ => true,
    }
}

impl Play<'_> {
    /// Notes the goal if it has been finished, and says whether it has.
    fn note(&mut self, goal: Actor) -> bool {
        let is_finished = self.player.has_finished(goal);
        if is_finished {
            self.finished.push((goal, self.actions.len()));
        }
        is_finished
    }
}

/// A more exact slice, after `actions` turned out not to be real.
pub fn refined(
    rules: &Rules,
    slice: &Slice,
    given: &[usize],
    actions: &[Action],
    depth: &mut usize,
) -> Result<Slice, Undecided> {
    let assumed =
        actions.iter().filter_map(|action| if let Action::Assume(stub) = action { Some(*stub) } else { None });
    let mut stubs: Vec<_> = assumed.chain(slice.behind_windfalls(rules, actions)).collect();
    if stubs.is_empty() {
        stubs.extend(slice.stubs.iter().filter(|stub| !given.contains(stub)));
    }
    if stubs.is_empty() {
        stubs.extend(given);
    }
    if stubs.is_empty() {
        return slice.finer(rules).ok_or(slice.why_undecided());
    }
    Ok(slice.widened(rules, &stubs, deepen(depth)))
}

/// How many missions back the next round of widening goes. The first rounds go one each. After those, doubling gets to
/// the start of a long chain soon.
pub fn deepen(depth: &mut usize) -> usize {
    *depth += (*depth / 2).max(1);
    (*depth / 4).max(1)
}

/// How many more times phases are played in one pass through an encounter, up to a limit.
fn repeats(rules: &Rules, encounter: usize) -> usize {
    const MAX_REPEATS: usize = 2_000_000;
    let mut times: Vec<usize> = Vec::new();
    for phase in &rules.encounters[encounter].phases {
        let around = phase.parent.map_or(1, |parent| times[parent as usize]);
        times.push(around.saturating_mul(phase.repeat as usize + 1).min(MAX_REPEATS));
    }
    times.into_iter().sum::<usize>().min(MAX_REPEATS)
}
