//! One real playthrough that finishes as much as it can. It takes linear time and proves nearly
//! every mission of a real campaign, which leaves few for the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Board;
use super::plan::Plan;
use super::puzzle::{Id, Puzzle};

/// Moves are taken in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    Harmless,
    /// It ends a fact that another wanted move still relies on.
    Harmful,
    Unwanted,
}

struct Tour<'a, F> {
    board: Board<'a>,
    relaxed: &'a Plan,
    /// For each wanted move, its place in the order that would suit the goals, and its step in `relaxed`.
    wanted: Vec<Option<(usize, usize)>>,
    /// For each fact, how many wanted moves that have yet to be played rely on it.
    relied_on: Vec<usize>,
    played: Vec<bool>,
    tried: Vec<bool>,
    on_possible: F,
}

/// Plays `opening`, then heads for `goals`, the furthest first. `relaxed` is every move, played with
/// no fact strict. `on_possible` hears of each move that could really be played, with the moves before it.
pub fn tour(puzzle: &Puzzle, relaxed: &Plan, goals: &[bool], opening: &[Id], on_possible: impl FnMut(Id, &[Id])) {
    let count = puzzle.vertices.len();
    let (mut wanted, mut relied_on) = (vec![None; count], vec![0; count]);
    let ends = (0..relaxed.moves.len()).rev().filter(|step| goals[relaxed.moves[*step]]);
    for (rank, step) in relaxed.needed_by(ends).into_iter().enumerate() {
        wanted[relaxed.moves[step]] = Some((rank, step));
        relaxed.causes[step].iter().for_each(|cause| relied_on[cause.fact] += 1);
    }
    let (played, tried) = (vec![false; count], vec![false; count]);
    Tour { board: Board::new(puzzle), relaxed, wanted, relied_on, played, tried, on_possible }.run(opening);
}

impl<F: FnMut(Id, &[Id])> Tour<'_, F> {
    fn run(mut self, opening: &[Id]) {
        let (mut queue, mut harmful, mut opening) = (BinaryHeap::new(), Vec::new(), opening.iter());
        loop {
            while let Some(id) = self.next_possible() {
                let appeal = self.appeal(id);
                queue.push(Reverse((appeal, self.wanted[id], id)));
                harmful.extend((appeal == Appeal::Harmful).then_some(id));
            }
            let mut best = std::iter::from_fn(|| queue.pop()).map(|Reverse((appeal, _, id))| (appeal, id));
            let next = opening.next().map(|id| (Appeal::Harmful, *id));
            let Some((appeal, id)) = next.or_else(|| best.find(|(_, id)| self.is_playable(*id))) else { return };
            if appeal != Appeal::Harmless {
                harmful.drain(..).for_each(|other| self.try_out(other));
            }
            self.play(id);
        }
    }

    fn is_playable(&self, id: Id) -> bool {
        self.board.holds[id] && !self.played[id]
    }

    fn next_possible(&mut self) -> Option<Id> {
        loop {
            let id = self.board.opened.pop_front()?;
            if self.is_playable(id) {
                (self.on_possible)(id, &self.board.trail);
                return Some(id);
            }
        }
    }

    fn appeal(&self, id: Id) -> Appeal {
        let Some((_, step)) = self.wanted[id] else { return Appeal::Unwanted };
        let own = |fact| self.relaxed.causes[step].iter().filter(|cause| cause.fact == fact).count();
        let mut ended = self.board.puzzle.effects(id).iter().map(|fact| self.board.puzzle.opposite(*fact));
        let harms = ended.any(|fact| self.board.holds[fact] && self.relied_on[fact] > own(fact));
        if harms { Appeal::Harmful } else { Appeal::Harmless }
    }

    fn play(&mut self, id: Id) {
        let puzzle = self.board.puzzle;
        self.board.play(id, |_| true);
        let is_first = !std::mem::replace(&mut self.played[id], true);
        let Some((_, step)) = self.wanted[id].filter(|_| is_first) else { return };
        for cause in &self.relaxed.causes[step] {
            self.relied_on[cause.fact] -= 1;
            if self.relied_on[cause.fact] <= 1 {
                // The moves that end this fact may have become harmless.
                self.board.opened.extend(puzzle[puzzle.opposite(cause.fact)].inputs.iter().map(|input| input.from));
            }
        }
    }

    /// Follows a choice as far as it leads and takes it back, so that one tour sees every arm of a fork.
    fn try_out(&mut self, choice: Id) {
        let (mark, mut waiting) = (self.board.mark(), vec![choice]);
        while let Some(id) = waiting.pop() {
            if self.is_playable(id) && self.wanted[id].is_some() && !std::mem::replace(&mut self.tried[id], true) {
                self.board.play(id, |_| true);
                waiting.extend(std::iter::from_fn(|| self.next_possible()));
            }
        }
        self.board.rewind(mark);
    }
}
