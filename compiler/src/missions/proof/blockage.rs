//! Why missions cannot be reached even when nothing is ever undone: something that nothing
//! brings about, or a circle with no way in.

use std::collections::VecDeque;

use foldhash::HashMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::board::Board;
use super::label::Owner;
use super::plan::Cause;
use super::puzzle::{Id, Input, Puzzle, Role};
use crate::tree::Span;

/// A fact that authors ask for and nothing brings about.
pub struct Missing {
    pub fact: Id,
    /// Those that block come first.
    pub uses: Vec<Span>,
    /// The nearest goal that cannot do without it.
    pub blocks: Option<Id>,
}

#[derive(Default)]
pub struct Blockages {
    pub missing: Vec<Missing>,
    /// In each, a move's cause comes from the next move, and the last one's from the first.
    pub circles: Vec<Vec<(Id, Cause)>>,
    /// The facts to take as given, so that what follows from these mistakes stays quiet.
    pub excused: Vec<Id>,
}

pub fn find(puzzle: &Puzzle, goals: &[Id]) -> Blockages {
    let (mut board, mut found) = (Board::new(puzzle).explored(), Blockages::default());
    let blocked = blocked_goals(&board, goals);
    for fact in puzzle.ids().filter(|id| matches!(puzzle[*id].role, Role::Fact { initial: false, .. })) {
        if puzzle[fact].inputs.is_empty() {
            found.missing.extend(missing(puzzle, fact, &blocked));
        }
    }
    let blocking = found.missing.iter().filter(|missing| missing.blocks.is_some());
    excuse(blocking.map(|missing| missing.fact), &mut board, &mut found.excused);

    let mut waits = DiGraphMap::<Id, ()>::new();
    let blocked = blocked_goals(&board, goals);
    for id in puzzle.ids().filter(|id| blocked[*id].is_some()) {
        waits.extend(lacking(&board, id).map(|input| (id, input.from)));
    }
    let goal_of: HashMap<Owner, Id> =
        goals.iter().filter(|goal| !board.holds[**goal]).map(|goal| (puzzle[*goal].label.owner(), *goal)).collect();
    // A group comes after those that it waits for.
    for mut group in kosaraju_scc(&waits) {
        group.retain(|id| !board.holds[*id]);
        group.sort_unstable();
        let is_stuck = |id: &Id| goal_of.get(&puzzle[*id].label.owner()).is_some_and(|goal| !board.holds[*goal]);
        if let Some(circle) = circle_in(&board, &group).filter(|circle| circle.iter().any(|(id, _)| is_stuck(id))) {
            found.circles.push(circle);
            excuse(group.into_iter().filter(|id| puzzle.is_fact(*id)), &mut board, &mut found.excused);
        }
    }
    found
}

fn excuse(facts: impl Iterator<Item = Id>, board: &mut Board, excused: &mut Vec<Id>) {
    excused.extend(facts.inspect(|fact| board.change(*fact, true)));
    board.explore();
}

fn lacking<'a>(board: &'a Board, id: Id) -> impl Iterator<Item = &'a Input> {
    board.puzzle[id].inputs.iter().filter(|input| !board.holds[input.from])
}

/// For each vertex, the nearest goal that waits for it in vain.
fn blocked_goals(board: &Board, goals: &[Id]) -> Vec<Option<Id>> {
    let mut blocked = vec![None; board.holds.len()];
    let mut waiting: VecDeque<_> =
        goals.iter().filter(|goal| !board.holds[**goal]).map(|goal| (*goal, *goal)).collect();
    while let Some((id, goal)) = waiting.pop_front() {
        if blocked[id].is_none() {
            blocked[id] = Some(goal);
            waiting.extend(lacking(board, id).map(|input| (input.from, goal)));
        }
    }
    blocked
}

fn missing(puzzle: &Puzzle, fact: Id, blocked: &[Option<Id>]) -> Option<Missing> {
    let mut gates: Vec<_> = puzzle[fact].outputs.iter().map(|(gate, _)| *gate).collect();
    gates.dedup();
    gates.sort_by_key(|gate| blocked[*gate].is_none());
    let uses_in =
        |gate: Id| puzzle[gate].inputs.iter().filter(move |input| input.from == fact).filter_map(|input| input.at);
    let first = *gates.iter().find(|gate| uses_in(**gate).next().is_some())?;
    Some(Missing { fact, uses: gates.into_iter().flat_map(uses_in).collect(), blocks: blocked[first] })
}

/// A shortest circle through the first thing that an author asked for within `group`, which is sorted.
fn circle_in(board: &Board, group: &[Id]) -> Option<Vec<(Id, Cause)>> {
    let within = |id: Id| lacking(board, id).filter(|input| group.binary_search(&input.from).is_ok());
    let (start, first) = group.iter().find_map(|id| Some((*id, *within(*id).find(|input| input.at.is_some())?)))?;
    let (mut needed_by, mut waiting) = (HashMap::default(), VecDeque::from([(start, first)]));
    while !needed_by.contains_key(&start) {
        let (id, input) = waiting.pop_front()?;
        needed_by.entry(input.from).or_insert_with(|| {
            waiting.extend(within(input.from).map(|next| (input.from, *next)));
            (id, input)
        });
    }
    let back = std::iter::successors(Some(needed_by[&start]), |(id, _)| (*id != start).then(|| needed_by[id]));
    let mut edges: Vec<(Id, Input)> = back.collect();
    edges.reverse();
    // `start` may be a gate, and belongs to the last move.
    let own_move = edges.iter().rposition(|(id, _)| board.puzzle.is_move(*id)).filter(|_| !board.puzzle.is_move(start));
    edges.rotate_left(own_move.unwrap_or(0));
    let hops = edges.chunk_by(|_, (next, _)| !board.puzzle.is_move(*next)).filter_map(|hop| {
        let at = hop.iter().rev().find_map(|(_, input)| input.at);
        Some((hop.first()?.0, Cause { fact: hop.last()?.0, at, supplier: None }))
    });
    Some(hops.collect())
}
