//! Searching a slice: for one way to its goal, or through every state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use fwc_runtime::missions::EncounterStatus;
use fwc_runtime::missions::format::Test;

use super::board::{Board, Move, State};
use super::player::Action;
use super::rules::Actor;

/// The work of one move, beyond one for each word of the state.
const COST_OF_A_MOVE: usize = 24;
/// A longer way is not tidied, since that takes quadratic time.
const MAX_TIDIED: usize = 64;

/// The bound on work was reached. Work is counted, never timed, so every machine gives the same verdict.
#[derive(Debug, Clone, Copy)]
pub struct Undecided;

/// What can be done in a search besides real play.
#[derive(Default)]
pub struct Liberties {
    /// The stubs that may be taken as turned in.
    pub stubs: Vec<usize>,
    /// The kept missions that may be granted, whatever their `requires`.
    pub grants: Vec<usize>,
}

struct Node {
    state: State,
    is_unsettled: bool,
    /// The node that it was first reached from, and how.
    origin: Option<(usize, Vec<Action>)>,
}

/// The states found so far.
pub struct Graph {
    nodes: Vec<Node>,
    keys: HashMap<Vec<u64>, usize>,
}

/// One move from a node.
pub struct Edge {
    pub to: usize,
    pub is_new: bool,
    pub step: Move,
}

impl Graph {
    /// Starts from the board's present state, which is node 0.
    pub fn new(board: &Board) -> Self {
        let node = Node { state: board.save(), is_unsettled: board.player.is_unsettled, origin: None };
        Self { nodes: vec![node], keys: HashMap::from_iter([(board.key(), 0)]) }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn visit(&self, board: &mut Board, node: usize) {
        board.load(&self.nodes[node].state);
        board.player.is_unsettled = self.nodes[node].is_unsettled;
    }

    /// Makes each move from a node. `on_edge` is called with the board in the state that it leads to.
    pub fn expand(
        &mut self,
        board: &mut Board,
        node: usize,
        liberties: &Liberties,
        work: &mut usize,
        mut on_edge: impl FnMut(&Board, Edge),
    ) -> Result<(), Undecided> {
        self.visit(board, node);
        let mut moves = board.moves();
        moves.extend(board.assumptions(&liberties.stubs));
        let idle = liberties.grants.iter().filter(|mission| !board.player.status(**mission).is_accepted());
        moves.extend(idle.map(|mission| Move::Do(Action::Grant(*mission))));
        for step in moves {
            self.visit(board, node);
            let mut actions = Vec::new();
            let is_made = board.make(step, &mut actions);
            let cost = COST_OF_A_MOVE * actions.len().max(1) + self.nodes[node].state.len();
            *work = work.checked_sub(cost).ok_or(Undecided)?;
            if is_made {
                let count = self.nodes.len();
                let to = *self.keys.entry(board.key()).or_insert(count);
                if to == count {
                    let is_unsettled = board.player.is_unsettled;
                    self.nodes.push(Node { state: board.save(), is_unsettled, origin: Some((node, actions)) });
                }
                on_edge(board, Edge { to, is_new: to == count, step });
            }
        }
        Ok(())
    }

    pub fn path(&self, node: usize) -> Vec<Action> {
        let origins =
            std::iter::successors(self.nodes[node].origin.as_ref(), |(from, _)| self.nodes[*from].origin.as_ref());
        let mut path: Vec<_> = origins.flat_map(|(_, actions)| actions.iter().rev().copied()).collect();
        path.reverse();
        path
    }
}

pub enum Search {
    Found(Vec<Action>),
    /// Every state was tried. This is the play that got furthest.
    Exhausted(Vec<Action>),
}

/// Looks for a way from the board's present state to its goal, trying first what has got furthest.
pub fn search(board: &mut Board, liberties: &Liberties, work: &mut usize) -> Result<Search, Undecided> {
    let goal = board.slice.goal;
    if board.player.has_finished(goal) {
        return Ok(Search::Found(Vec::new()));
    }
    let mut graph = Graph::new(board);
    let mut furthest = (progress(board), Reverse(0));
    let mut waiting = BinaryHeap::from([furthest.clone()]);
    while let Some((_, Reverse(node))) = waiting.pop() {
        let mut end = None;
        graph.expand(board, node, liberties, work, |board, edge| {
            if board.player.has_finished(goal) {
                end = end.or(Some(edge.to));
            } else if edge.is_new {
                let entry = (progress(board), Reverse(edge.to));
                if entry > furthest {
                    furthest = entry.clone();
                }
                waiting.push(entry);
            }
        })?;
        if let Some(end) = end {
            return Ok(Search::Found(tidied(board, &graph, graph.path(end))));
        }
    }
    Ok(Search::Exhausted(graph.path(furthest.1.0)))
}

/// Leaves out each action that the goal is reached without.
fn tidied(board: &mut Board, graph: &Graph, mut path: Vec<Action>) -> Vec<Action> {
    if path.len() > MAX_TIDIED {
        return path;
    }
    // Waiting and the last step are always needed, in practice.
    for index in (0..path.len() - 1).rev() {
        if matches!(path[index], Action::Wait(_)) {
            continue;
        }
        graph.visit(board, 0);
        let mut rest = path[..index].iter().chain(&path[index + 1..]);
        // The game forces only a phase that is ready for it, which the campaign itself does not check.
        let is_played = rest.all(|action| {
            (!matches!(action, Action::Force(_)) || board.moves().contains(&Move::Do(*action)))
                && board.perform(*action)
        });
        if is_played && board.player.has_finished(board.slice.goal) {
            path.remove(index);
        }
    }
    path
}

/// Greater when the goal looks nearer.
fn progress(board: &Board) -> Vec<u64> {
    let player = &*board.player;
    let rules = player.rules;
    let mut objectives = 0;
    if let Actor::Mission(mission) = board.slice.goal {
        let record = &rules.missions[mission];
        let is_accepted = player.status(mission).is_accepted();
        if !is_accepted || record.encounter.is_none() {
            // A mission that is done stays done, so it counts for more than a test that can lapse.
            let met = record.requires.iter().filter(|row| player.passes(row, None));
            objectives = met.map(|row| if matches!(row.test, Test::Done(_)) && !row.negated { 2 } else { 1 }).sum();
        }
        if !is_accepted {
            return vec![0, objectives];
        }
        if !record.objectives.is_empty() {
            objectives += player.progress(mission).into_iter().map(u64::from).sum::<u64>();
        }
    }
    let Some(encounter) = rules.encounter_of(board.slice.goal) else { return vec![3, objectives] };
    match player.encounter_status(encounter) {
        EncounterStatus::Completed => vec![3, objectives],
        EncounterStatus::Playing => {
            let playing = player.playing(encounter);
            let mut place = vec![2];
            place.extend(playing.iter().rev().flat_map(|phase| [phase.phase as u64, phase.iteration.into()]));
            let until = &rules.encounters[encounter].phases[playing[0].phase].until;
            // A phase that is the cursor has none left inside it.
            place.extend([u64::MAX, until.iter().filter(|row| player.passes(row, Some(&playing[0]))).count() as u64]);
            place
        }
        EncounterStatus::Failed => vec![1],
        _ => vec![0, 0],
    }
}
