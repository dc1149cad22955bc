//! A puzzle part-way through play.
//!
//! Only a *strict* fact ends its opposite. A fact that is not strict leaves both holding, which can
//! only make more moves possible: what cannot be done even so cannot be done at all.

use std::collections::VecDeque;

use super::puzzle::{Id, Puzzle, Role};

pub struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub holds: Vec<bool>,
    /// For each gate and move, the weight of its inputs that hold.
    pub weight: Vec<u64>,
    /// How many moves had been played when each vertex last came to hold.
    pub since: Vec<usize>,
    pub trail: Vec<Id>,
    /// Moves that have come to hold, for the caller to take. They may have ceased to since.
    pub opened: VecDeque<Id>,
    flipped: Vec<Id>,
    spreading: VecDeque<Id>,
}

/// A point in play to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    flipped: usize,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::with_facts(puzzle, |id| matches!(puzzle[id].role, Role::Fact { initial: true, .. }))
    }

    pub fn with_facts(puzzle: &'a Puzzle, holds: impl Fn(Id) -> bool) -> Self {
        let count = puzzle.vertices.len();
        let mut board = Self {
            puzzle,
            holds: vec![false; count],
            weight: vec![0; count],
            since: vec![0; count],
            trail: Vec::new(),
            opened: VecDeque::new(),
            flipped: Vec::new(),
            spreading: VecDeque::new(),
        };
        for (id, vertex) in puzzle.vertices.iter().enumerate() {
            if if let Role::Fact { .. } = vertex.role { holds(id) } else { vertex.need == 0 } {
                board.set(id, true);
            }
        }
        board
    }

    /// Plays every move that comes to hold, nearest first, with no fact strict.
    pub fn explore(&mut self) {
        while let Some(id) = self.opened.pop_front() {
            self.play(id, |_| false);
        }
    }

    pub fn explored(mut self) -> Self {
        self.explore();
        self
    }

    pub fn play(&mut self, id: Id, is_strict: impl Fn(Id) -> bool) {
        self.trail.push(id);
        for &fact in self.puzzle.effects(id) {
            if is_strict(fact) {
                self.change(self.puzzle.opposite(fact), false);
            }
            self.change(fact, true);
        }
    }

    pub fn change(&mut self, fact: Id, value: bool) {
        if self.holds[fact] != value {
            self.flipped.push(fact);
            self.set(fact, value);
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), flipped: self.flipped.len() }
    }

    /// Restores all but `since`, and leaves `opened` empty.
    pub fn rewind(&mut self, mark: Mark) {
        self.trail.truncate(mark.trail);
        for fact in self.flipped.split_off(mark.flipped).into_iter().rev() {
            self.set(fact, !self.holds[fact]);
        }
        self.opened.clear();
    }

    fn set(&mut self, id: Id, value: bool) {
        let (vertices, mut next) = (&self.puzzle.vertices[..], Some(id));
        while let Some(id) = next {
            if std::mem::replace(&mut self.holds[id], value) != value {
                if value {
                    self.since[id] = self.trail.len();
                    if let Role::Move(_) = vertices[id].role {
                        self.opened.push_back(id);
                    }
                }
                for &(gate, weight) in &vertices[id].outputs {
                    let total = &mut self.weight[gate];
                    *total = if value { *total + u64::from(weight) } else { *total - u64::from(weight) };
                    if (*total >= vertices[gate].need) == value {
                        self.spreading.push_back(gate);
                    }
                }
            }
            next = self.spreading.pop_front();
        }
    }
}
