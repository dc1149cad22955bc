//! Moves in order, with the reason that each was possible.

use std::collections::VecDeque;

use super::board::Board;
use super::puzzle::{Id, Input, Puzzle};
use crate::tree::Span;

/// A fact that a move relies on.
#[derive(Clone, Copy)]
pub struct Cause {
    pub fact: Id,
    pub at: Option<Span>,
    /// The step that brought it about; `None` when it has held from the start.
    pub supplier: Option<usize>,
}

/// A *step* is a position in both lists.
pub struct Plan {
    pub moves: Vec<Id>,
    pub causes: Vec<Vec<Cause>>,
}

/// A step whose cause another step has ended, once every fact is strict.
#[derive(Clone, Copy)]
pub struct Clash {
    pub victim: usize,
    pub cause: Cause,
    pub culprit: usize,
}

impl Plan {
    pub fn of(puzzle: &Puzzle, moves: Vec<Id>, is_strict: impl Fn(Id) -> bool) -> Self {
        let mut board = Board::new(puzzle);
        let causes = moves.iter().map(|&id| {
            let causes = oldest_causes(&board, id);
            board.play(id, &is_strict);
            causes
        });
        Self { causes: causes.collect(), moves }
    }

    /// Every move that can be played when no fact is strict, nearest first.
    pub fn relaxed(puzzle: &Puzzle) -> Self {
        Self::of(puzzle, Board::new(puzzle).explored().trail, |_| false)
    }

    /// The steps that `ends` rely on, and `ends` themselves, each as late as it is needed.
    pub fn needed_by(&self, ends: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let (mut order, mut seen, mut waiting) = (Vec::new(), vec![false; self.moves.len()], Vec::new());
        for end in ends {
            waiting.push((end, false));
            while let Some((step, is_supplied)) = waiting.pop() {
                if is_supplied {
                    order.push(step);
                } else if !std::mem::replace(&mut seen[step], true) {
                    waiting.push((step, true));
                    let first = waiting.len();
                    waiting.extend(self.causes[step].iter().filter_map(|cause| Some((cause.supplier?, false))));
                    // The longest line of work goes first.
                    waiting[first..].sort_unstable();
                }
            }
        }
        order
    }

    /// The steps that the last one relies on, in their order.
    pub fn essential(&self) -> Vec<usize> {
        let mut steps = self.needed_by([self.moves.len() - 1]);
        steps.sort_unstable();
        steps
    }

    pub fn moves_of(&self, steps: &[usize]) -> Vec<Id> {
        steps.iter().map(|step| self.moves[*step]).collect()
    }

    /// What goes wrong when `steps` are really played. None means that they work.
    pub fn clashes(&self, puzzle: &Puzzle, steps: &[usize]) -> Vec<Clash> {
        let (mut board, mut clashes) = (Board::new(puzzle), Vec::new());
        for &victim in steps {
            let id = self.moves[victim];
            for &cause in self.causes[victim].iter().filter(|cause| !board.holds[id] && !board.holds[cause.fact]) {
                let culprit = steps[board.since[puzzle.opposite(cause.fact)].saturating_sub(1)];
                clashes.push(Clash { victim, cause, culprit });
            }
            board.play(id, |_| true);
        }
        clashes
    }

    /// The shortest chain of causes from the last step back to `end`, each with the move that relies on it.
    pub fn chain_to(&self, end: usize) -> Vec<(Id, Cause)> {
        let mut needed_for: Vec<Option<(usize, Cause)>> = vec![None; self.moves.len()];
        let mut waiting = VecDeque::from([self.moves.len() - 1]);
        while let Some(step) = waiting.pop_front() {
            for cause in &self.causes[step] {
                if let Some(supplier) = cause.supplier.filter(|supplier| needed_for[*supplier].is_none()) {
                    needed_for[supplier] = Some((step, *cause));
                    waiting.push_back(supplier);
                }
            }
        }
        let links = std::iter::successors(needed_for[end], |(step, _)| needed_for[*step]);
        let mut chain: Vec<_> = links.map(|(step, cause)| (self.moves[step], cause)).collect();
        chain.reverse();
        chain
    }
}

/// Enough facts to make a move hold. Where there is a choice, those that have held longest.
fn oldest_causes(board: &Board, id: Id) -> Vec<Cause> {
    let (mut causes, mut waiting) = (Vec::new(), vec![Input::from(id)]);
    while let Some(Input { from, at, .. }) = waiting.pop() {
        if board.puzzle.is_fact(from) {
            causes.push(Cause { fact: from, at, supplier: board.since[from].checked_sub(1) });
            continue;
        }
        let first = waiting.len();
        let holding = board.puzzle[from].inputs.iter().filter(|input| board.holds[input.from]);
        waiting.extend(holding.map(|input| Input { at: input.at.or(at), ..*input }));
        waiting[first..].sort_by_key(|input| board.since[input.from]);
        let mut missing = board.puzzle[from].need;
        let enough = waiting[first..].iter().take_while(|input| {
            let left = missing.saturating_sub(input.weight.into());
            std::mem::replace(&mut missing, left) > 0
        });
        waiting.truncate(first + enough.count());
    }
    causes
}
