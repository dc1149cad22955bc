//! What the proof found, in a designer's words.

mod contradictions;
mod reach;

use fwc_runtime::loot::Item;
use fwc_runtime::missions::format::{Row, Test};
use fwc_runtime::missions::{EncounterStatus, Flag, Signal, Unlock};

use super::action::Action;
use super::board::{Board, Move};
use super::head_start::HeadStart;
use super::needs::{Fact, Field, Needs, Site};
use super::player::{Player, narrate};
use super::prover::{Play, Prover};
use super::rules::{Actor, Rules, Var, tested};
use super::search::Undecided;
use super::slice::Slice;
use super::survey::Promise;
use super::{Step, step};
use crate::diagnostics::Finding;
use crate::missions::codes::{DEAD_END, ESSENTIAL_CAN_BE_LOST, NEEDS_HEAD_START, NO_ORDER_OF_PLAY, PROOF_UNDECIDED};
use crate::missions::conditions::{holds, members};
use crate::missions::encounters::Encounters;
use crate::missions::missions::Missions;
use crate::missions::signals::Signals;
use crate::pipeline::Member;
use crate::prelude::*;
use crate::tree::Span;

/// The most places that one diagnostic marks for one reason.
const MAX_NOTES: usize = 6;

type Note = (Span, String);

pub struct Reporter<'c, 'a> {
    rules: &'c Rules,
    needs: &'c Needs,
    cx: &'c mut Context<'a>,
    missions: Vec<Member<'a, Missions>>,
    encounters: Vec<Member<'a, Encounters>>,
    signals: Vec<Member<'a, Signals>>,
}

impl<'c, 'a> Reporter<'c, 'a> {
    pub fn new(rules: &'c Rules, needs: &'c Needs, cx: &'c mut Context<'a>) -> Self {
        let missions = cx.all::<Missions>().collect();
        let encounters = cx.all::<Encounters>().collect();
        let signals = cx.all::<Signals>().collect();
        Self { rules, needs, cx, missions, encounters, signals }
    }

    pub fn impossible(&mut self, prover: &mut Prover, slice: &Slice, furthest: &[Action]) {
        let mut board = Board::new(slice, &mut prover.scratch);
        board.player.steps = Some(Vec::new());
        for action in furthest {
            board.perform(*action);
        }
        let mut notes = self.obstacles(board.player, slice.goal);
        let failures = self.failures_ahead(&mut board);
        let steps = board.player.steps.take().unwrap_or_default();
        notes.extend(failures);
        let message = format!("no order of play finishes {}", self.name(slice.goal));
        let mut help = String::new();
        if !steps.is_empty() {
            help = format!("the play that gets furthest: {}\n", step::in_words(&steps, &self.rules.bundle));
        }
        help += "loosen what stops it, or give it another way";
        let at = self.place(slice.goal).key();
        annotate(self.cx.error(NO_ORDER_OF_PLAY, at, message).help(help), notes);
    }

    /// Where the goal's encounter fails on the next move from the board's state, or did on the last.
    fn failures_ahead(&self, board: &mut Board) -> Vec<Note> {
        let Some(encounter) = self.rules.encounter_of(board.slice.goal) else { return Vec::new() };
        let state = board.save();
        let known = board.player.steps.as_ref().map_or(0, Vec::len);
        let moves = board.moves().into_iter().filter(|step| !matches!(step, Move::Do(Action::Fail(_))));
        for step in [None].into_iter().chain(moves.map(Some)) {
            board.load(&state);
            if let Some(step) = step {
                board.player.steps.iter_mut().for_each(|steps| steps.truncate(known));
                board.make(step, &mut Vec::new());
            }
            if board.player.encounter_status(encounter) == EncounterStatus::Failed {
                return self.failures(board.player.steps.as_deref().unwrap_or_default(), encounter);
            }
        }
        board.player.steps.iter_mut().for_each(|steps| steps.truncate(known));
        Vec::new()
    }

    /// What failed the phases that these steps end by failing.
    fn failures(&self, steps: &[Step], encounter: usize) -> Vec<Note> {
        let failed = steps.iter().rev().map_while(|step| match step {
            Step::FailPhase(phase) if phase.encounter().handle().index() == encounter => Some(phase.index()),
            _ => None,
        });
        let Some(lowered) = self.encounters[encounter].lowered else { return Vec::new() };
        let notes = failed.flat_map(|phase| {
            let record = &lowered.record.phases[phase];
            let spans = &lowered.spans[phase];
            let deadline = record.deadline.map(|_| (spans.deadline, format!("phase {:?} runs out of time", record.id)));
            let fail_when = spans.fail_when.first().map(|at| (*at, format!("this fails phase {:?}", record.id)));
            fail_when.into_iter().chain(deadline)
        });
        notes.collect()
    }

    /// What keeps a goal from being finished in the player's present state.
    fn obstacles(&self, player: &Player, goal: Actor) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Actor::Mission(mission) = goal {
            let record = &self.rules.missions[mission];
            let is_accepted = player.status(mission).is_accepted();
            if !is_accepted {
                for row in unmet(&record.requires, 0, &|row| player.passes(row, None)) {
                    notes.push((
                        self.span(Site::Requires { mission, row }),
                        self.why_not(player, &record.requires[row]),
                    ));
                }
            }
            for (objective, (wanted, progress)) in record.objectives.iter().zip(player.progress(mission)).enumerate() {
                if self.rules.supplied_item(wanted.goal).is_some() && !wanted.optional && progress < wanted.count {
                    let note = format!("this gets no further than {progress} of {}", wanted.count);
                    notes.push((self.span(Site::Objective { mission, objective }), note));
                }
            }
        }
        if let Some(encounter) = self.rules.encounter_of(goal)
            && let Some(cursor) = player.playing(encounter).first()
            && let Some(lowered) = self.encounters[encounter].lowered
        {
            let phase = &lowered.record.phases[cursor.phase];
            let is_no_obstacle = |row: &Row| {
                matches!(row.test, Test::Timer(_) | Test::Gained(..) | Test::Manual) || player.passes(row, None)
            };
            let rows = unmet(&phase.until, 0, &is_no_obstacle);
            if rows.is_empty() {
                notes.push((lowered.spans[cursor.phase].id, "play gets no further than this phase".into()));
            }
            for row in rows {
                let site = Site::Phase { encounter, phase: cursor.phase, field: Field::Until, row };
                notes.push((self.span(site), self.why_not(player, &phase.until[row])));
            }
        }
        notes.truncate(MAX_NOTES);
        notes
    }

    fn why_not(&self, player: &Player, row: &Row) -> String {
        let Some((var, wants_high)) = tested(row) else { return "this does not hold".into() };
        let culprits = self.rules.writes(var).iter().filter(|write| (write.amount > 0) != wants_high);
        let culprits = suggest::listed(culprits.map(|write| self.name(write.actor)).take(3), "or");
        match var {
            Var::Level => format!("by then the player is at level {}", player.campaign.level()),
            Var::Signal(signal) => format!("by then {} is at {}", self.subject(var), player.signal(signal)),
            Var::Done(_) if !wants_high => format!("by then {} is completed", self.subject(var)),
            Var::Flag(_) if !culprits.is_empty() => {
                format!("this does not hold by then: {culprits} {} it", if wants_high { "clears" } else { "sets" })
            }
            Var::Unlock(_) if !wants_high && !culprits.is_empty() => format!("by then {culprits} has granted it"),
            _ => "this cannot be had along with the rest".into(),
        }
    }

    pub fn lost(&mut self, mission: usize, promise: Promise, play: &Play) {
        let goal = Actor::Mission(mission);
        let (steps, mut player) = narrate(self.rules, &play.actions);
        let mut notes = self.choices(mission, &steps, &player);
        if promise == Promise::NoDeadEnd {
            // Going on from there shows what is in the way.
            player.steps = Some(steps.clone());
            if !player.status(mission).is_accepted() {
                player.perform(Action::Accept(mission));
            }
            notes = self.obstacles(&player, goal);
            if let Some(encounter) = self.rules.encounter_of(goal) {
                notes.extend(self.failures(player.steps.as_deref().unwrap_or_default(), encounter));
            }
        }
        let play = format!("it is lost by this play: {}", step::in_words(&steps, &self.rules.bundle));
        let name = self.name(goal);
        let (code, at, message, advice) = match promise {
            Promise::NoDeadEnd => (
                DEAD_END,
                self.place(goal).key().span(),
                format!("{name} can be left open with no way to finish it"),
                "give the player a way back, or if this is a choice, shut the mission in its `requires`",
            ),
            Promise::Essential => (
                ESSENTIAL_CAN_BE_LOST,
                self.place(goal).field("essential").key().span(),
                format!("{name} is essential, but can be lost"),
                "give it another way in with `Any`, or take the choice away",
            ),
        };
        annotate(self.cx.error(code, at, message).help(format!("{play}\n{advice}")), notes);
    }

    /// The prerequisites on the way to a mission that the last step of a play has gone against.
    fn choices(&self, mission: usize, steps: &[Step], player: &Player) -> Vec<Note> {
        let Some(last) = steps.iter().rfind(|step| !step.is_outcome()) else { return Vec::new() };
        let last = step::in_words(std::slice::from_ref(last), &self.rules.bundle);
        let mut waiting = vec![self.needs.finish(Actor::Mission(mission))];
        let mut seen = foldhash::HashSet::from_iter(waiting.clone());
        let mut notes = Vec::new();
        while let Some(node) = waiting.pop() {
            for input in &self.needs.nodes[node].inputs {
                if let Some(site @ Site::Requires { mission, row }) = input.site
                    && let row = &self.rules.missions[mission].requires[row]
                    && let Some((var, wants_high)) = tested(row)
                    && !player.passes(row, None)
                    && player.completions(mission) == 0
                    && (var == Var::Level && !wants_high
                        || self.rules.writes(var).iter().any(|write| (write.amount > 0) != wants_high))
                {
                    notes.push((self.span(site), format!("this shuts {:?} after: {last}", self.missions[mission].id)));
                }
                if seen.insert(input.from) {
                    waiting.push(input.from);
                }
            }
        }
        notes.truncate(MAX_NOTES);
        notes
    }

    pub fn head_start(&mut self, late: &HeadStart) {
        let site = Site::Phase { encounter: late.encounter, phase: late.phase, field: Field::Until, row: late.row };
        let phase = &self.rules.encounters[late.encounter].phases[late.phase].id;
        let signal = self.subject(Var::Signal(late.signal));
        let message = format!(
            "phase {phase:?} must be over after {} s, but {signal} takes {:.0} s to get there",
            late.allowed,
            late.needed.ceil()
        );
        let at = self.span(site);
        self.cx
            .error(NEEDS_HEAD_START, at, message)
            .allowable()
            .label("from its initial value, at its fastest")
            .also(self.signals[late.signal].at.field("kind"), "it is declared here")
            .help("allow more time, lower the threshold or raise the rate");
    }

    /// `claim` is what could not be decided of them.
    pub fn undecided(&mut self, goals: &[(Actor, Undecided)], claim: &str) {
        let reasons = [
            (
                Undecided::Bound,
                "the search reached its bound",
                "fewer `Not` prerequisites and cleared flags make the search smaller",
            ),
            (
                Undecided::Timing,
                "it depends on how fast a signal moves, against a timer or another signal",
                "have the phase wait for a flag or a timer instead, or let a failed try be made again at no cost",
            ),
        ];
        for (reason, label, advice) in reasons {
            let goals: Vec<_> = goals.iter().filter(|(_, why)| *why == reason).map(|(goal, _)| *goal).collect();
            let Some(first) = goals.first() else { continue };
            let names = suggest::listed(goals.iter().map(|goal| self.name(*goal)), "or");
            let at = self.place(*first).key();
            let way_out = "to build without a proof of this and what depends on it, add \"proof-undecided\" to `allow` in fwc.ron";
            self.cx
                .error(PROOF_UNDECIDED, at, format!("could not decide whether {names} {claim}"))
                .allowable()
                .label(label)
                .help(format!("{advice}\n{way_out}"));
        }
    }

    fn span(&self, site: Site) -> Span {
        let found = match site {
            Site::Requires { mission, row } => self.missions[mission].lowered.map(|lowered| lowered.spans[row]),
            Site::Objective { mission, objective } => {
                self.missions[mission].lowered.map(|lowered| lowered.goals[objective])
            }
            Site::Phase { encounter, phase, field, row } => {
                self.encounters[encounter].lowered.map(|lowered| match field {
                    Field::Until => lowered.spans[phase].until[row],
                    Field::FailWhen => lowered.spans[phase].fail_when[row],
                    Field::Branch(branch) => lowered.spans[phase].branches[branch][row],
                })
            }
            Site::Boost { signal } => Some(self.signals[signal].at.field("kind").field("boost").field("flag").span()),
        };
        found.expect("everything in a bundle was lowered")
    }

    /// The mission or the encounter that a need is written in.
    fn owner(&self, site: Site) -> Option<Actor> {
        match site {
            Site::Requires { mission, .. } | Site::Objective { mission, .. } => Some(Actor::Mission(mission)),
            Site::Phase { encounter, .. } => {
                Some(self.rules.owners[encounter].map_or(Actor::Encounter(encounter), Actor::Mission))
            }
            Site::Boost { .. } => None,
        }
    }

    fn subject(&self, var: Var) -> String {
        match var {
            Var::Done(mission) => self.name(Actor::Mission(mission)),
            Var::Flag(flag) => format!("flag {:?}", self.rules.id::<Flag>(flag)),
            Var::Unlock(unlock) => format!("unlock {:?}", self.rules.id::<Unlock>(unlock)),
            Var::Signal(signal) => format!("signal {:?}", self.rules.id::<Signal>(signal)),
            Var::Item(item) => format!("item {:?}", self.rules.id::<Item>(item)),
            Var::Level => "the level".into(),
        }
    }

    /// A fact, as what follows "needs".
    fn wanted(&self, fact: Fact) -> String {
        match fact.var {
            Var::Done(mission) => format!("{:?}", self.missions[mission].id),
            Var::Flag(_) => format!("{} {}", self.subject(fact.var), if fact.is_high { "set" } else { "clear" }),
            var => self.subject(var),
        }
    }

    fn name(&self, actor: Actor) -> String {
        let noun = match actor {
            Actor::Mission(_) => "mission",
            Actor::Encounter(_) => "encounter",
            Actor::Track(_) => "stage track",
            Actor::Exchange(_) => "row",
        };
        format!("{noun} {:?}", self.rules.actor_id(actor))
    }

    fn place(&self, goal: Actor) -> Place<'a> {
        match goal {
            Actor::Mission(mission) => self.missions[mission].at,
            Actor::Encounter(encounter) => self.encounters[encounter].at,
            Actor::Track(_) | Actor::Exchange(_) => unreachable!("only missions and encounters are goals"),
        }
    }
}

/// The positions of the tests that keep a condition from holding. `first` is that of `rows` in the whole.
fn unmet(rows: &[Row], first: usize, passes: &dyn Fn(&Row) -> bool) -> Vec<usize> {
    if holds(rows, &mut |row| passes(row)) {
        return Vec::new();
    }
    if !matches!(rows[0].test, Test::Group(_)) {
        return vec![first];
    }
    let mut found = Vec::new();
    let mut start = first + 1;
    for member in members(rows) {
        found.extend(unmet(member, start, passes));
        start += member.len();
    }
    found
}

/// Adds the first note for each place.
fn annotate(finding: &mut Finding, notes: Vec<Note>) {
    let mut marked = vec![finding.span];
    for (at, text) in notes {
        if !marked.contains(&at) {
            marked.push(at);
            finding.also(at, text);
        }
    }
}

/// A chain of notes without the middle of a long one.
fn shortened(mut notes: Vec<Note>) -> Vec<Note> {
    if notes.len() > MAX_NOTES {
        notes.drain(MAX_NOTES / 2..notes.len() - MAX_NOTES / 2);
    }
    notes
}
