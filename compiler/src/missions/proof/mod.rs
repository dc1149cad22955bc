//! The proof that some order of play finishes each mission.
//!
//! `model` turns the campaign into a `puzzle` of facts and moves. `blockage` finds what is out of
//! reach even if nothing is ever undone. `verdicts` decides the rest: a `tour` proves most of it
//! by playing, and `solve` searches for what is left. `report` puts failures into words.

mod blockage;
mod board;
pub mod label;
pub mod model;
mod plan;
mod puzzle;
mod report;
mod search;
mod solve;
mod tour;
mod verdicts;

use label::{Act, Label, Owner};
use model::{Model, Rules};
use plan::Plan;
use report::Reporter;
pub use search::Undecided;
use solve::Verdict;

use super::encounters::Encounters;
use super::flags::{Flags, Unlocks};
use super::missions::{Missions, items_only_missions_give};
use super::signals::boosts;
use super::stage_tracks::StageTracks;
use crate::prelude::*;

pub fn check(cx: &mut Context) {
    // What could not be read might set any flag, grant any unlock or give any item.
    let is_sound = cx.is_sound();
    let scarce_items = if is_sound { items_only_missions_give(cx) } else { Vec::new() };
    let rules = Rules {
        missions: cx.all::<Missions>().map(|mission| mission.lowered).collect(),
        encounters: cx.all::<Encounters>().map(|encounter| encounter.lowered).collect(),
        tracks: cx.all::<StageTracks>().map(|track| track.lowered).collect(),
        flags: cx.all::<Flags>().map(|flag| flag.lowered.filter(|_| is_sound)).collect(),
        unlocks: cx.all::<Unlocks>().map(|unlock| unlock.lowered.filter(|_| is_sound)).collect(),
        scarce_items: &scarce_items,
        boosts: boosts(cx),
    };
    let Model { mut puzzle, goals, shortfalls, unchecked } = Model::of(&rules);
    let mut reporter = Reporter::new(cx);
    shortfalls.iter().for_each(|shortfall| reporter.shortfall(shortfall, &rules));

    let blockages = blockage::find(&puzzle, &goals);
    blockages.missing.iter().for_each(|missing| reporter.missing(&puzzle, missing));
    blockages.circles.iter().for_each(|circle| reporter.circle(&puzzle, circle));
    for fact in blockages.excused {
        puzzle.add_move(Label::Move(Owner::Game, Act::Bookkeeping), Vec::new(), vec![fact]);
    }

    let undecided = verdicts::decide(&mut puzzle, &goals, |slice, obstacles| reporter.impossible(slice, obstacles));
    let undecided = undecided.into_iter().map(|goal| puzzle[goal].label.owner());
    reporter.undecided(undecided.chain(unchecked.into_iter().map(Owner::Mission)).collect());
}

/// The moves that finish a mission, none of them idle; `None` when no order of play does.
pub fn route(model: &Model, mission: usize) -> Result<Option<Vec<Label>>, Undecided> {
    let slice = model.puzzle.slice(model.goals[mission]);
    let (puzzle, goal) = (&slice.puzzle, slice.goal);
    let moves = match solve::solve(puzzle, goal, &mut solve::budget_for(puzzle)) {
        Ok(Verdict::Possible(moves)) => moves,
        Ok(Verdict::Impossible(_)) => return Ok(None),
        // A tour may have been what proved it.
        Err(Undecided) => {
            let (mut found, goals) = (None, puzzle.ids().map(|id| id == goal).collect::<Vec<_>>());
            tour::tour(puzzle, &Plan::relaxed(puzzle), &goals, &[], |id, before| {
                if id == goal {
                    found.get_or_insert_with(|| [before, &[goal]].concat());
                }
            });
            found.ok_or(Undecided)?
        }
    };
    let plan = Plan::of(puzzle, moves, |_| true);
    // It reads best with each step just before the one that needs it.
    let tidy = plan.needed_by([plan.moves.len() - 1]);
    let steps = if plan.clashes(puzzle, &tidy).is_empty() { tidy } else { plan.essential() };
    let labels: Vec<_> = plan.moves_of(&steps).into_iter().map(|id| puzzle[id].label).collect();
    let is_unchecked =
        |label: &Label| matches!(label.owner(), Owner::Mission(mission) if model.unchecked.contains(&mission));
    if labels.iter().any(is_unchecked) { Err(Undecided) } else { Ok(Some(labels)) }
}
