//! Finding a real way to one move, or the few facts that rule every way out.
//!
//! The search starts with no fact strict. Its way is then played for real, each fact that it
//! cheated on becomes strict, and it runs again. So only the choices that the goal hangs on are
//! ever searched, however many the campaign has.

use std::rc::Rc;

use super::plan::{Clash, Plan};
use super::puzzle::{Id, Puzzle};
use super::search::{Budget, Undecided, search};

pub enum Verdict {
    /// These moves work, and none of them is idle.
    Possible(Vec<Id>),
    Impossible(Vec<Obstacle>),
}

/// A fact that has to be strict, with a way to the goal that shows why.
#[derive(Clone)]
pub struct Obstacle {
    pub plan: Rc<Plan>,
    pub clash: Clash,
}

pub fn solve(puzzle: &Puzzle, goal: Id, budget: &mut Budget) -> Result<Verdict, Undecided> {
    let (mut obstacles, mut strict) = (Vec::new(), strict_facts(puzzle, &[]));
    loop {
        budget.spend(puzzle.size)?;
        let Some(moves) = search(puzzle, goal, &strict, budget)? else { return Ok(Verdict::Impossible(obstacles)) };
        let plan = Rc::new(Plan::of(puzzle, moves, |fact| strict[fact]));
        let steps = plan.essential();
        let clashes = plan.clashes(puzzle, &steps);
        if clashes.is_empty() {
            return Ok(Verdict::Possible(plan.moves_of(&steps)));
        }
        for clash in clashes {
            if !std::mem::replace(&mut strict[clash.cause.fact], true) {
                strict[puzzle.opposite(clash.cause.fact)] = true;
                obstacles.push(Obstacle { plan: plan.clone(), clash });
            }
        }
    }
}

/// Drops the obstacles that the goal is impossible without, as far as the budget allows.
pub fn narrow(puzzle: &Puzzle, goal: Id, obstacles: &mut Vec<Obstacle>, budget: &mut Budget) {
    let mut chunk = obstacles.len();
    while chunk > 1 {
        chunk = chunk.div_ceil(2);
        let mut start = 0;
        while start < obstacles.len() {
            let rest = [&obstacles[..start], &obstacles[obstacles.len().min(start + chunk)..]].concat();
            match search(puzzle, goal, &strict_facts(puzzle, &rest), budget) {
                Ok(None) => *obstacles = rest,
                Ok(Some(_)) => start += chunk,
                Err(Undecided) => return,
            }
        }
    }
}

fn strict_facts(puzzle: &Puzzle, obstacles: &[Obstacle]) -> Vec<bool> {
    let mut strict = vec![false; puzzle.vertices.len()];
    for fact in obstacles.iter().map(|obstacle| obstacle.clash.cause.fact) {
        (strict[fact], strict[puzzle.opposite(fact)]) = (true, true);
    }
    strict
}

/// All that one proof, or one route, may spend on searching.
pub fn budget_for(puzzle: &Puzzle) -> Budget {
    Budget((16_000_000 + 500 * puzzle.size).min(64_000_000))
}
