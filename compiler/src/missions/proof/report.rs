//! What the proof found, in a designer's words.

use foldhash::HashSet;
use fwc_schemas::loot::ItemDef;
use fwc_schemas::missions::{EncounterDef, FlagDef, MissionDef, StageTrackDef, UnlockDef};
use indexmap::IndexSet;

use super::blockage::Missing;
use super::label::{Label, Owner, Subject};
use super::model::{Rules, Shortfall};
use super::plan::Cause;
use super::puzzle::{Id, Puzzle, Slice};
use super::solve::Obstacle;
use crate::diagnostics::{Code, Finding};
use crate::missions::codes::{
    EXCLUSIVE_MISSIONS, FLAG_NEVER_SET, FORBIDS_DEPENDENCY, ITEM_NEVER_GIVEN, NO_ORDER_OF_PLAY, PREREQUISITE_CYCLE,
    PROOF_UNDECIDED, UNLOCK_NEVER_GRANTED,
};
use crate::prelude::*;
use crate::tree::Span;

/// The most places that one chain of reasons marks, and the most obstacles that one diagnostic shows.
const MOST_SHOWN: usize = 6;

type Note = (Span, String);

pub struct Reporter<'c, 'a> {
    cx: &'c mut Context<'a>,
    /// Those that have been called impossible.
    blamed: HashSet<Owner>,
}

impl<'c, 'a> Reporter<'c, 'a> {
    pub fn new(cx: &'c mut Context<'a>) -> Self {
        Self { cx, blamed: HashSet::default() }
    }

    pub fn shortfall(&mut self, shortfall: &Shortfall, rules: &Rules) {
        let Some(mission) = rules.missions[shortfall.mission] else { return };
        let (objective, item) =
            (&mission.record.objectives[shortfall.objective], self.cx.id_at::<ItemDef>(shortfall.item));
        let message = match shortfall.given {
            0 => format!("nothing gives item {item:?} for this objective to collect"),
            given => {
                format!("this objective collects {} of item {item:?}, and only {given} can be had", objective.count)
            }
        };
        let label = match shortfall.given {
            0 => "no loot table drops it and no other mission rewards it".into(),
            given => format!("no loot table drops it, and other missions reward {given} in all"),
        };
        self.report(!objective.optional, ITEM_NEVER_GIVEN, mission.goals[shortfall.objective], message)
            .label(label)
            .help("if the game hands it out itself, mark the item `external: true`");
    }

    pub fn missing(&mut self, puzzle: &Puzzle, missing: &Missing) {
        let (code, message, help) = match puzzle[missing.fact].label {
            Label::Fact(Subject::Flag(flag), is_set) => {
                let verb = if is_set { "set" } else { "clear" };
                let help =
                    format!("add it to a `{verb}` list, or if the game {verb}s it, mark the flag `external: true`");
                (FLAG_NEVER_SET, format!("nothing {verb}s flag {:?}", self.cx.id_at::<FlagDef>(flag)), help)
            }
            Label::Fact(Subject::Unlock(unlock), _) => {
                let help = "add it to an `unlocks` list, or if the game grants it, mark the unlock `external: true`";
                (
                    UNLOCK_NEVER_GRANTED,
                    format!("nothing grants unlock {:?}", self.cx.id_at::<UnlockDef>(unlock)),
                    help.into(),
                )
            }
            _ if missing.blocks.is_none() => return,
            _ => (NO_ORDER_OF_PLAY, "this condition can never hold".into(), "remove it, or the `Not` around it".into()),
        };
        let label = match missing.blocks {
            Some(goal) => format!("so {} can never be finished", self.name(puzzle[goal].label.owner())),
            None => "so this always goes the same way".into(),
        };
        let notes = missing.uses.iter().map(|at| (*at, "it is also asked for here".into())).take(MOST_SHOWN).collect();
        annotate(self.report(missing.blocks.is_some(), code, missing.uses[0], message).label(label).help(help), notes);
    }

    pub fn circle(&mut self, puzzle: &Puzzle, circle: &[(Id, Cause)]) {
        let mut owners: Vec<_> = circle.iter().map(|(id, _)| puzzle[*id].label.owner()).collect();
        owners.push(owners[0]);
        let notes = self.chain(puzzle, circle, owners[0]);
        owners.dedup();
        let message = match owners[..] {
            [only] => format!("{} waits for something that only it brings about", self.name(only)),
            _ => format!("missions wait for each other in a circle with no way in: {}", self.path(&owners)),
        };
        let help = "remove one of these conditions, add another way in with `Any`, or mark what the game supplies `external: true`";
        let (at, label) = notes[0].clone();
        annotate(self.cx.error(PREREQUISITE_CYCLE, at, message).label(label).help(help), notes);
    }

    pub fn impossible(&mut self, slice: &Slice, obstacles: &[Obstacle]) {
        let (puzzle, goal) = (&slice.puzzle, slice.puzzle[slice.goal].label.owner());
        let owner = |obstacle: &Obstacle, step: usize| puzzle[obstacle.plan.moves[step]].label.owner();
        let written: Vec<_> = obstacles.iter().filter(|obstacle| obstacle.clash.cause.at.is_some()).collect();
        let victims: Vec<_> = written.iter().map(|obstacle| owner(obstacle, obstacle.clash.victim)).collect();
        let is_known = !victims.is_empty() && victims.iter().all(|victim| self.blamed.contains(victim));
        self.blamed.insert(goal);
        if is_known {
            return;
        }

        let (mut notes, mut ways) = (Vec::new(), IndexSet::new());
        for (obstacle, victim) in written.iter().zip(&victims).take(MOST_SHOWN) {
            let (clash, culprit) = (obstacle.clash, owner(obstacle, obstacle.clash.culprit));
            notes.extend(clash.cause.at.map(|at| (at, self.clash(*victim, puzzle[clash.cause.fact].label, culprit))));
            for (end, end_owner) in [(clash.victim, *victim), (clash.culprit, culprit)] {
                let chain = obstacle.plan.chain_to(end);
                notes.extend(self.chain(puzzle, &chain, end_owner));
                let mut owners: Vec<_> =
                    chain.iter().map(|(id, _)| puzzle[*id].label.owner()).chain([end_owner]).collect();
                owners.dedup();
                if owners.len() > 2 {
                    ways.insert(self.path(&owners));
                }
            }
        }

        let facts: Vec<_> = written.iter().map(|obstacle| puzzle[obstacle.clash.cause.fact].label).collect();
        let rivals = facts.iter().map(|fact| match fact {
            Label::Fact(Subject::Done(mission), false) => Some(format!("{:?}", self.cx.id_at::<MissionDef>(*mission))),
            _ => None,
        });
        let rivals = rivals.collect::<Option<std::collections::BTreeSet<_>>>().filter(|rivals| rivals.len() > 1);
        let name = self.name(goal);
        let (code, message, advice) = if facts.iter().any(|fact| matches!(fact, Label::Fact(Subject::Given(_), _))) {
            let advice = "an objective counts only what is gained after its mission is accepted; make the mission available \
                          before the one that gives the item, or a follow-up of it";
            (NO_ORDER_OF_PLAY, format!("no order of play gives {name} its items in time"), advice)
        } else if !facts.is_empty()
            && victims.iter().all(|victim| *victim == goal)
            && facts.iter().all(|fact| matches!(fact, Label::Fact(_, false)))
        {
            let forbidden = suggest::listed(facts.iter().map(|fact| self.subject(*fact)), "and");
            let which = if facts.len() == 1 { "it" } else { "one of them" };
            let message = format!("{name} forbids {forbidden}, but cannot be finished without {which}");
            (FORBIDS_DEPENDENCY, message, "drop what it forbids, or give it another way in with `Any`")
        } else if let Some(rivals) = rivals {
            let message = format!("{name} depends on {}, which exclude each other", suggest::listed(rivals, "and"));
            (EXCLUSIVE_MISSIONS, message, "if one of them should be enough, write `Any`; otherwise drop a `Not`")
        } else if obstacles.is_empty() {
            let advice = "every way through its phases goes round a loop or ends in failure; give the loop a branch that \
                          leaves it, or the phase around it `on_fail: Continue`";
            (NO_ORDER_OF_PLAY, format!("no order of play finishes {name}"), advice)
        } else {
            let advice = "these cannot all be met, in any order; loosen one, or make a mission that has to be played again `repeatable`";
            (NO_ORDER_OF_PLAY, format!("no order of play finishes {name}"), advice)
        };
        let help: Vec<_> = ways
            .into_iter()
            .map(|way| format!("one way that it depends on this: {way}"))
            .chain([advice.into()])
            .collect();
        let at = self.place(goal).key();
        annotate(self.cx.error(code, at, message).help(help.join("\n")), notes);
    }

    pub fn undecided(&mut self, owners: IndexSet<Owner>) {
        let Some(first) = owners.first() else { return };
        let names = suggest::listed(owners.iter().map(|owner| self.name(*owner)), "or");
        let at = self.place(*first).key();
        self.cx
            .warning(PROOF_UNDECIDED, at, format!("could not decide whether any order of play finishes {names}"))
            .label("the search reached its bound")
            .help("what depends on it was checked as if it could be finished; fewer `Not` prerequisites and cleared flags make the search smaller");
    }

    fn report(&mut self, is_error: bool, code: Code, at: Span, message: String) -> &mut Finding {
        if is_error { self.cx.error(code, at, message) } else { self.cx.warning(code, at, message) }
    }

    /// The written links of a chain that ends at a move of `last`, without the middle of a long one.
    fn chain(&mut self, puzzle: &Puzzle, chain: &[(Id, Cause)], last: Owner) -> Vec<Note> {
        let suppliers = chain.iter().skip(1).map(|(id, _)| puzzle[*id].label.owner()).chain([last]);
        let links = chain
            .iter()
            .zip(suppliers)
            .filter_map(|((id, cause), supplier)| Some((cause.at?, *id, cause.fact, supplier)));
        let mut links: Vec<_> = links.collect();
        if links.len() > MOST_SHOWN {
            links.drain(MOST_SHOWN / 2..links.len() - MOST_SHOWN / 2);
        }
        let notes = links.into_iter().map(|(at, id, fact, supplier)| {
            let (who, fact) = (self.id(puzzle[id].label.owner()), puzzle[fact].label);
            let need = format!("{who:?} needs {}", self.state(fact));
            match fact {
                Label::Fact(Subject::Done(_) | Subject::Level(_), _) => (at, need),
                _ => (at, format!("{need}, which comes from {}", self.name(supplier))),
            }
        });
        notes.collect()
    }

    fn clash(&mut self, victim: Owner, fact: Label, culprit: Owner) -> String {
        let (victim, state, culprit) = (self.id(victim), self.state(fact), self.name(culprit));
        match fact {
            Label::Fact(Subject::Done(mission), _) => {
                format!("{victim:?} must come before {:?}", self.cx.id_at::<MissionDef>(mission))
            }
            Label::Fact(Subject::Flag(_), true) => format!("{victim:?} needs {state}, and {culprit} clears it"),
            Label::Fact(Subject::Flag(_), false) => format!("{victim:?} needs {state}, and {culprit} sets it"),
            Label::Fact(Subject::Unlock(_), _) => format!("{victim:?} needs {state}, and {culprit} grants it"),
            Label::Fact(Subject::Given(_), _) => format!("{victim:?} needs {state} after it is accepted"),
            _ => format!("{victim:?} needs {state}"),
        }
    }

    fn subject(&mut self, fact: Label) -> String {
        match fact {
            Label::Fact(Subject::Done(mission), _) => self.name(Owner::Mission(mission)),
            Label::Fact(Subject::Flag(flag), _) => format!("flag {:?}", self.cx.id_at::<FlagDef>(flag)),
            Label::Fact(Subject::Unlock(unlock), _) => format!("unlock {:?}", self.cx.id_at::<UnlockDef>(unlock)),
            Label::Fact(Subject::Given(item), _) => format!("item {:?}", self.cx.id_at::<ItemDef>(item)),
            Label::Fact(Subject::Level(level), _) => format!("level {level}"),
            _ => "this".into(),
        }
    }

    /// A fact, as what follows "needs".
    fn state(&mut self, fact: Label) -> String {
        let subject = self.subject(fact);
        match fact {
            Label::Fact(Subject::Done(mission), true) => format!("{:?}", self.cx.id_at::<MissionDef>(mission)),
            Label::Fact(Subject::Flag(_), is_set) => format!("{subject} {}", if is_set { "set" } else { "clear" }),
            Label::Fact(Subject::Level(_), false) => format!("the player below {subject}"),
            Label::Fact(_, false) => format!("to be without {subject}"),
            _ => subject,
        }
    }

    fn path(&mut self, owners: &[Owner]) -> String {
        suggest::path(owners.iter().filter(|owner| **owner != Owner::Game).map(|owner| self.id(*owner)))
    }

    fn id(&mut self, owner: Owner) -> &'a str {
        match owner {
            Owner::Mission(index) => self.cx.id_at::<MissionDef>(index),
            Owner::Encounter(index) => self.cx.id_at::<EncounterDef>(index),
            Owner::Track(index) => self.cx.id_at::<StageTrackDef>(index),
            Owner::Game => "",
        }
    }

    fn name(&mut self, owner: Owner) -> String {
        match owner {
            Owner::Mission(_) => format!("mission {:?}", self.id(owner)),
            Owner::Encounter(_) => format!("encounter {:?}", self.id(owner)),
            Owner::Track(_) => format!("stage track {:?}", self.id(owner)),
            Owner::Game => "the game".into(),
        }
    }

    /// Only missions and encounters are goals.
    fn place(&mut self, goal: Owner) -> Place<'a> {
        match goal {
            Owner::Encounter(index) => self.cx.place_at::<EncounterDef>(index),
            Owner::Mission(index) => self.cx.place_at::<MissionDef>(index),
            Owner::Track(_) | Owner::Game => unreachable!("this is not a goal"),
        }
    }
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
