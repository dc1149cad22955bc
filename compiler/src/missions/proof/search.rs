//! The exhaustive search for a way to one move, with only some facts strict.

use std::collections::VecDeque;

use foldhash::HashSet;
use twox_hash::XxHash3_128;

use super::board::Board;
use super::puzzle::{Id, Puzzle};

/// Work that may still be done, in vertices and edges passed over. It is counted rather than timed,
/// so that every machine gives the same verdict.
pub struct Budget(pub usize);

/// The budget ran out.
pub struct Undecided;

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), Undecided> {
        self.0 = self.0.checked_sub(work).ok_or(Undecided)?;
        Ok(())
    }

    /// Counts work that has been done, whether or not there was enough left for it.
    pub fn charge(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work);
    }
}

/// Moves that end with `goal`, or `None` when there are none.
pub fn search(puzzle: &Puzzle, goal: Id, strict: &[bool], budget: &mut Budget) -> Result<Option<Vec<Id>>, Undecided> {
    let (mut board, mut seen, mut forks) = (Board::new(puzzle), HashSet::default(), Vec::new());
    while !board.holds[goal] {
        budget.spend(puzzle.size)?;
        let outlook = Outlook::of(&board, goal, strict);
        if outlook.play_harmless(&mut board) {
            continue;
        }
        if seen.insert(outlook.key) {
            let mark = board.mark();
            forks.extend(outlook.choices(&board).into_iter().rev().map(|choice| (mark, choice)));
        }
        let Some((mark, choice)) = forks.pop() else { return Ok(None) };
        board.rewind(mark);
        board.play(choice, |fact| strict[fact]);
    }
    board.trail.push(goal);
    Ok(Some(board.trail))
}

/// What is left to decide from one point in play.
struct Outlook<'a> {
    puzzle: &'a Puzzle,
    goal: Id,
    strict: &'a [bool],
    /// All that could still come to hold.
    possible: Board<'a>,
    /// The vertices that the goal may yet depend on: possible, and not sure to hold for good.
    matters: Vec<bool>,
    /// The same for two points that differ only in what no longer matters, such as the arm taken
    /// at a fork that has since been joined.
    key: u128,
}

impl<'a> Outlook<'a> {
    fn of(board: &Board<'a>, goal: Id, strict: &'a [bool]) -> Self {
        let puzzle = board.puzzle;
        let possible = Board::with_facts(puzzle, |fact| board.holds[fact]).explored();
        let may_end = |fact: Id| strict[fact] && possible.holds[puzzle.opposite(fact)];
        let settled = Board::with_facts(puzzle, |fact| board.holds[fact] && !may_end(fact));
        let (mut matters, mut waiting, mut state) = (vec![false; puzzle.vertices.len()], vec![goal], Vec::new());
        while let Some(id) = waiting.pop() {
            if possible.holds[id] && !matters[id] && (!settled.holds[id] || puzzle.is_move(id)) {
                matters[id] = true;
                state.push([id as u64 * 2 + u64::from(board.holds[id]), settled.weight[id].min(puzzle[id].need)]);
                if !settled.holds[id] {
                    waiting.extend(puzzle[id].inputs.iter().map(|input| input.from));
                }
            }
        }
        Self { puzzle, goal, strict, possible, matters, key: XxHash3_128::oneshot(bytemuck::cast_slice(&state)) }
    }

    fn ended_by(&self, id: Id) -> impl Iterator<Item = Id> {
        self.puzzle.effects(id).iter().filter(|fact| self.strict[**fact]).map(|fact| self.puzzle.opposite(*fact))
    }

    fn helps(&self, board: &Board, id: Id) -> bool {
        self.puzzle.effects(id).iter().any(|fact| self.matters[*fact] && !board.holds[*fact])
    }

    /// Plays the moves that end nothing that matters, which cannot be mistakes. Returns whether there were any.
    fn play_harmless(&self, board: &mut Board) -> bool {
        let before = board.trail.len();
        board.opened = self.puzzle.ids().filter(|id| board.holds[*id] && self.puzzle.is_move(*id)).collect();
        while let Some(id) = board.opened.pop_front().filter(|_| !board.holds[self.goal]) {
            let is_harmless = || self.ended_by(id).all(|fact| !self.matters[fact]);
            if self.matters[id] && board.holds[id] && self.helps(board, id) && is_harmless() {
                board.play(id, |fact| self.strict[fact]);
            }
        }
        board.trail.len() > before
    }

    /// Moves of which some shortest way to the goal can play one first, the likeliest first: those
    /// toward one thing that the goal lacks, and those that they would get in the way of. Leaving
    /// out the rest (a *stubborn set*) spares trying unrelated choices in every order.
    fn choices(&self, board: &Board) -> Vec<Id> {
        let (puzzle, mut choices, mut waiting) = (self.puzzle, Vec::new(), VecDeque::from([self.goal]));
        let (mut unvisited, mut unthreatened) = (self.matters.clone(), self.matters.clone());
        while let Some(id) = waiting.pop_front() {
            if !std::mem::take(&mut unvisited[id]) {
                continue;
            }
            if !board.holds[id] {
                waiting.extend(self.lacks(board, id));
                continue;
            }
            choices.extend(self.helps(board, id).then_some(id));
            let mut threatened: Vec<_> = self.ended_by(id).collect();
            waiting.extend(threatened.iter().flat_map(|fact| &puzzle[*fact].inputs).map(|input| input.from));
            while let Some(other) = threatened.pop() {
                if std::mem::take(&mut unthreatened[other]) {
                    threatened.extend(puzzle[other].outputs.iter().map(|(gate, _)| *gate));
                    waiting.extend(puzzle.is_move(other).then_some(other));
                }
            }
        }
        choices
    }

    /// Inputs of which one has to come to hold, or for a fact be played, before `id` can hold.
    fn lacks(&self, board: &Board, id: Id) -> Vec<Id> {
        let (vertex, is_fact) = (&self.puzzle[id], self.puzzle.is_fact(id));
        let lacking =
            vertex.inputs.iter().filter(|input| self.matters[input.from] && (is_fact || !board.holds[input.from]));
        let spare = self.possible.weight[id].saturating_sub(vertex.need);
        if let Some(essential) = lacking.clone().find(|input| !is_fact && u64::from(input.weight) > spare) {
            return vec![essential.from];
        }
        let mut lacking: Vec<_> = lacking.map(|input| input.from).collect();
        lacking.sort_by_key(|id| self.possible.since[*id]);
        lacking
    }
}
