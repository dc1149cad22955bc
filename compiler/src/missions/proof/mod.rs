//! The proof that each mission can be finished, and that play cannot lose one by accident.
//!
//! Nothing counts until a real `Campaign` has played it (`player`). `order` suggests an order of missions, and `prover`
//! tours the campaign in that order, which proves nearly all of them. What is left is either out of reach even if
//! nothing is ever undone (`needs`), or is searched for in ever more exact slices of the campaign (`slice`, `board`,
//! `search`, and `zones` where timing matters). `losses` then looks for plays that leave a mission unfinishable, and
//! `report` puts it all into words.

mod action;
mod board;
mod counters;
mod head_start;
mod inputs;
mod lockouts;
mod losses;
mod luck;
mod needs;
mod order;
mod player;
mod prover;
mod report;
mod routes;
mod rules;
mod search;
mod slice;
mod states;
mod step;
mod survey;
mod zones;

use fwc_runtime::Bundle;
pub use lockouts::{Lockout, lockouts};
use losses::Losses;
use needs::Needs;
use prover::{Prover, Verdict};
use report::Reporter;
pub use routes::{NoRoute, Planner};
use rules::{Actor, Rules};
use search::Undecided;
pub use step::Step;
use survey::Promise;

use crate::prelude::*;

/// Each error takes a pass over the campaign, and the build fails anyway.
const MAX_ERRORS: usize = 50;

pub fn check(bundle: &Bundle, cx: &mut Context) {
    let rules = Rules::new(bundle);
    let needs = Needs::new(&rules);
    let mut reporter = Reporter::new(&rules, &needs, cx);
    let mut prover = Prover::new(&rules, &needs);
    reporter.out_of_reach(&prover.reach);
    for late in head_start::find(&rules) {
        reporter.head_start(&late);
    }
    let mut undecided = Vec::new();
    let mut errors = 0;
    finish_everything(&mut prover, |prover, goal| {
        if errors >= MAX_ERRORS {
            undecided.push((goal, Undecided::Bound));
            errors += 1;
            return false;
        }
        if !reporter.contradiction(goal) {
            match prover.decide(goal) {
                Ok(Verdict::Finished(play)) => return prover.tour(play),
                Ok(Verdict::Impossible(slice, furthest)) => reporter.impossible(prover, &slice, &furthest),
                Err(why) => undecided.push((goal, why)),
            }
        }
        errors += 1;
        false
    });
    reporter.undecided(&undecided, "can be finished");
    // The author may accept what is undecided, and the rest must hold all the same.
    if errors == undecided.len() && rules.goals().all(|goal| prover.reach[needs.finish(goal)].is_some()) {
        check_losses(&mut prover, &mut reporter);
    }
}

/// Tours the campaign, then calls `decide` for each goal that is left, but for those that rest on one that failed.
fn finish_everything<'a>(prover: &mut Prover<'a>, mut decide: impl FnMut(&mut Prover<'a>, Actor) -> bool) {
    prover.tour_while_it_pays();
    let needs = prover.needs;
    let mut goals: Vec<_> = prover.rules.goals().filter(|goal| !prover.is_proved(*goal)).collect();
    goals.sort_by_key(|goal| prover.reach[needs.finish(*goal)]);
    let mut failed = Vec::new();
    let mut reach = prover.reach.clone();
    for goal in goals {
        if prover.is_proved(goal) || reach[needs.finish(goal)].is_none() {
            continue;
        }
        if !decide(prover, goal) {
            failed.push(needs.finish(goal));
            if failed.len() <= MAX_ERRORS {
                reach = needs.reach(&[], &failed);
            }
        }
    }
}

fn check_losses(prover: &mut Prover, reporter: &mut Reporter) {
    let rules = prover.rules;
    let missions: Vec<_> =
        prover.ranked().iter().copied().filter(|mission| prover.is_proved(Actor::Mission(*mission))).collect();
    let needs = prover.needs;
    let mut losses = Losses::new(prover);
    let mut undecided = Vec::new();
    let mut lost = Vec::new();
    for promise in [Promise::NoDeadEnd, Promise::Essential] {
        for &mission in
            missions.iter().filter(|mission| promise == Promise::NoDeadEnd || rules.missions[**mission].essential)
        {
            let goal = Actor::Mission(mission);
            // One dead end is one error, although it takes with it all that needs that mission.
            let follows = |other: &usize| needs.necessary(needs.finish(goal)).contains_key(other);
            if lost.len() == MAX_ERRORS || promise == Promise::Essential && lost.iter().any(follows) {
                continue;
            }
            match losses.find(mission, promise) {
                Ok(None) => {}
                Ok(Some(play)) => {
                    reporter.lost(mission, promise, &play);
                    lost.push(needs.finish(goal));
                }
                Err(_) if undecided.iter().any(|(other, _)| *other == goal) => {}
                Err(why) => undecided.push((goal, why)),
            }
        }
    }
    reporter.undecided(&undecided, "can always be finished");
}
