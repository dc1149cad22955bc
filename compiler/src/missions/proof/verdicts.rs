//! Deciding every goal, with as little searching as will do.

use super::board::Board;
use super::plan::Plan;
use super::puzzle::{Id, Puzzle, Slice};
use super::search::{Budget, Undecided};
use super::solve::{Obstacle, Verdict, budget_for, narrow, solve};
use super::tour::tour;

/// The searching, in passes over the puzzle, that earns another tour. It doubles while tours prove nothing.
const PATIENCE: usize = 4;
/// In passes over its slice. The build fails anyway, so thousands of mistakes should not make it slow.
const COST_OF_A_MISTAKE: usize = 16;

struct Prover<'a> {
    puzzle: &'a mut Puzzle,
    /// For each vertex, whether it is a goal that has no verdict yet.
    open: Vec<bool>,
    open_count: usize,
    budget: Budget,
}

/// Calls `on_impossible` for each goal that no order of play reaches, and returns those that stay
/// undecided. Either sort is then waived, so a goal that only depends on one is not reported.
pub fn decide(puzzle: &mut Puzzle, goals: &[Id], mut on_impossible: impl FnMut(&Slice, &[Obstacle])) -> Vec<Id> {
    let reach = Board::new(puzzle).explored();
    let mut goals = goals.to_vec();
    if !puzzle.order_matters() {
        goals.retain(|goal| !reach.holds[*goal]);
    }
    goals.sort_by_key(|goal| (!reach.holds[*goal], reach.since[*goal]));
    let mut open = vec![false; puzzle.vertices.len()];
    goals.iter().for_each(|goal| open[*goal] = true);
    let mut prover = Prover { budget: budget_for(puzzle), puzzle, open, open_count: goals.len() };

    prover.tour_while_it_pays(&[]);
    // A way to the furthest goal passes most of the others.
    if let Some(furthest) = goals.iter().rfind(|goal| prover.open[**goal])
        && let (slice, Ok(Verdict::Possible(moves))) = prover.solve(*furthest, 4)
    {
        prover.tour_while_it_pays(&slice.in_whole(&moves));
    }

    let (mut undecided, mut toured_at, mut patience) = (Vec::new(), prover.budget.0, PATIENCE);
    for goal in goals {
        if !std::mem::take(&mut prover.open[goal]) {
            continue;
        }
        prover.open_count -= 1;
        if prover.budget.0 == 0 {
            undecided.push(goal);
            continue;
        }
        let (slice, verdict) = prover.solve(goal, 2);
        let mut opening = Vec::new();
        match verdict {
            Ok(Verdict::Possible(moves)) => opening = slice.in_whole(&moves),
            Ok(Verdict::Impossible(mut obstacles)) => {
                prover.with_share(4, |budget| narrow(&slice.puzzle, slice.goal, &mut obstacles, budget));
                on_impossible(&slice, &obstacles);
                prover.budget.charge(COST_OF_A_MISTAKE * slice.puzzle.size);
                prover.puzzle.waive(goal);
            }
            Err(Undecided) => {
                undecided.push(goal);
                prover.puzzle.waive(goal);
            }
        }
        // Touring again whenever searching has cost as much keeps either from costing much more than the other.
        if toured_at - prover.budget.0 > patience * prover.puzzle.size {
            let before = prover.open_count;
            prover.tour_while_it_pays(&opening);
            (toured_at, patience) = (prover.budget.0, if prover.open_count < before { PATIENCE } else { 2 * patience });
        }
    }
    undecided
}

impl Prover<'_> {
    fn tour_while_it_pays(&mut self, mut opening: &[Id]) {
        if self.open_count == 0 {
            return;
        }
        let relaxed = Plan::relaxed(self.puzzle);
        loop {
            let (goals, before) = (self.open.clone(), self.open_count);
            tour(self.puzzle, &relaxed, &goals, std::mem::take(&mut opening), |id, _| {
                self.open_count -= usize::from(std::mem::take(&mut self.open[id]));
            });
            if self.open_count == 0 || before - self.open_count <= before / 8 {
                return;
            }
        }
    }

    fn solve(&mut self, goal: Id, share: usize) -> (Slice, Result<Verdict, Undecided>) {
        let slice = self.puzzle.slice(goal);
        self.budget.charge(slice.puzzle.size);
        let verdict = self.with_share(share, |budget| solve(&slice.puzzle, slice.goal, budget));
        (slice, verdict)
    }

    /// Gives `work` one `share`th of the budget, so that a hard goal leaves some for the others.
    fn with_share<T>(&mut self, share: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        let granted = self.budget.0 / share;
        let mut budget = Budget(granted);
        let result = work(&mut budget);
        self.budget.0 -= granted - budget.0;
        result
    }
}
