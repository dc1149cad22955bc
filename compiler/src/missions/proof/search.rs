//! Searching a slice: for one way to its goal, or through every state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fwc_runtime::missions::EncounterStatus;
use fwc_runtime::missions::format::Test;

use super::action::Action;
use super::board::{Board, Match, Move, Seen, State};
use super::rules::Actor;
use super::states::States;
use super::zones::Zones;

/// The work of one move, beyond one for each word of the state.
pub const COST_OF_A_MOVE: usize = 24;
/// A longer way is not tidied, since that takes quadratic time.
const MAX_TIDIED: usize = 64;

/// Why a question has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undecided {
    /// The bound on work was reached. Work is counted, never timed, so every machine gives the same verdict.
    Bound,
    /// It turns on just when something is done, and no play was found that settles it.
    Timing,
}

/// What can be done in a search besides real play.
#[derive(Default)]
pub struct Liberties {
    /// The stubs that may be taken as turned in.
    pub stubs: Vec<usize>,
    /// The kept missions that may be granted, whatever their `requires`.
    pub grants: Vec<usize>,
    pub luck: Luck,
}

/// Which chance rewards a search tries.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Luck {
    /// Those that the player can plainly try for until they come.
    #[default]
    Free,
    /// Those of every repeatable mission.
    Repeated,
    /// All, in every amount.
    Any,
}

#[derive(Clone)]
struct Node {
    state: State,
    is_unsettled: bool,
    /// The node that it was first reached from, unless it is a start, and how.
    from: Option<usize>,
    actions: Vec<Action>,
}

/// The states found so far.
#[derive(Clone, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    seen: Seen,
}

/// One move from a node.
pub struct Edge {
    pub to: usize,
    pub is_new: bool,
    /// The move really leads further out than `to`.
    pub is_further: bool,
    pub via: Via,
}

/// What a move rests on.
#[derive(Clone, Copy, PartialEq)]
pub enum Via {
    Action,
    Wait,
    Stub(usize),
    /// A chance reward. Without it, the move would have led to this node.
    Luck(usize),
    /// Luck that no way on may count on.
    Windfall,
}

/// Names the moves from one node, in the order that `Board::moves_with` gives them.
#[derive(Default)]
pub struct Ways {
    unlucky: Option<usize>,
}

impl Ways {
    /// `to` is the node that the move has led to.
    pub fn via(&mut self, step: Move, to: usize) -> Via {
        match step {
            Move::Wait(_) => Via::Wait,
            Move::Do(Action::Assume(stub)) => Via::Stub(stub),
            Move::Do(Action::Gamble { count: 1, .. }) => self.unlucky.map_or(Via::Windfall, Via::Luck),
            Move::Do(Action::Gamble { .. } | Action::Jackpot(_) | Action::Windfall(_)) => Via::Windfall,
            Move::Do(action) => {
                self.unlucky = matches!(action, Action::Finish(_)).then_some(to);
                Via::Action
            }
        }
    }
}

/// Marks each node that is sure to lead to a marked one: luck counts only where a miss leaves the player just as sure.
/// `allows` is given the node that a move leaves.
pub fn spread_back(is_marked: &mut [bool], sources: &[Vec<(u32, Via)>], allows: impl Fn(usize, Via) -> bool) {
    let has_luck = sources.iter().flatten().any(|(_, via)| matches!(via, Via::Luck(_)));
    let ends = is_marked.to_vec();
    let mut is_hopeful = vec![true; ends.len()];
    loop {
        spread_once(is_marked, sources, |source, via| match via {
            Via::Windfall => false,
            Via::Luck(unlucky) if !is_hopeful[unlucky] => false,
            _ => allows(source, via),
        });
        if !has_luck || is_hopeful == is_marked {
            return;
        }
        is_hopeful.copy_from_slice(is_marked);
        is_marked.copy_from_slice(&ends);
    }
}

fn spread_once(is_marked: &mut [bool], sources: &[Vec<(u32, Via)>], allows: impl Fn(usize, Via) -> bool) {
    let mut waiting: Vec<_> = (0..is_marked.len()).filter(|node| is_marked[*node]).collect();
    while let Some(node) = waiting.pop() {
        for &(source, via) in &sources[node] {
            let source = source as usize;
            if !is_marked[source] && allows(source, via) {
                is_marked[source] = true;
                waiting.push(source);
            }
        }
    }
}

impl Graph {
    /// Adds the board's present state, unless it is known. Returns its node.
    pub fn add_start(&mut self, board: &Board) -> usize {
        self.add(board, None, Vec::new()).node
    }

    fn add(&mut self, board: &Board, from: Option<usize>, actions: Vec<Action>) -> Match {
        let found = self.seen.find_or_add(board, board.key(), self.nodes.len());
        if found.node == self.nodes.len() {
            self.nodes.push(Node { state: board.save(), is_unsettled: board.player.is_unsettled, from, actions });
        }
        found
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
        let mut ways = Ways::default();
        for step in board.moves_with(liberties) {
            self.visit(board, node);
            let mut actions = Vec::new();
            let is_made = board.make(step, &mut actions);
            let cost = COST_OF_A_MOVE * actions.len().max(1) + self.nodes[node].state.len();
            *work = work.checked_sub(cost).ok_or(Undecided::Bound)?;
            if is_made {
                let count = self.nodes.len();
                let Match { node: to, is_further } = self.add(board, Some(node), actions);
                on_edge(board, Edge { to, is_new: to == count, is_further, via: ways.via(step, to) });
            }
        }
        Ok(())
    }

    /// The start that a node was first reached from.
    pub fn start_of(&self, node: usize) -> usize {
        std::iter::successors(Some(node), |node| self.nodes[*node].from).last().unwrap_or(node)
    }

    pub fn path(&self, node: usize) -> Vec<Action> {
        let nodes = std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.from?]));
        let mut path: Vec<_> = nodes.flat_map(|node| node.actions.iter().rev().copied()).collect();
        path.reverse();
        path
    }
}

pub enum Search {
    Found(Vec<Action>),
    /// There is no way. This is the play that got furthest.
    Exhausted(Vec<Action>),
}

/// Looks for a way from the board's present state to its goal, trying first what has got furthest. Time
/// passes only to chosen moments, so where timing matters it can miss one.
pub fn search(board: &mut Board, liberties: &Liberties, work: &mut usize) -> Result<Search, Undecided> {
    let goal = board.slice.goal;
    if board.player.has_finished(goal) {
        return Ok(Search::Found(Vec::new()));
    }
    let mut graph = Graph::default();
    graph.add_start(board);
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

/// As `search`, but it misses no way. `None` when there may be one, and no play of it was found.
pub fn search_fully(board: &mut Board, liberties: &Liberties, work: &mut usize) -> Result<Option<Search>, Undecided> {
    let (goal, start, is_unsettled) = (board.slice.goal, board.save(), board.player.is_unsettled);
    let outcome = search(board, liberties, work)?;
    if matches!(outcome, Search::Found(_)) {
        return Ok(Some(outcome));
    }
    let go_back = |board: &mut Board| {
        board.load(&start);
        board.player.is_unsettled = is_unsettled;
    };
    if board.has_repeated_chance() {
        go_back(board);
        let mut states = States::default();
        states.add(board);
        let (stubs, grants) = (liberties.stubs.clone(), liberties.grants.clone());
        states.grow(board, &Liberties { stubs, grants, luck: Luck::Repeated }, work)?;
        if states.with_way_on(|_, _| true)[0] {
            // A replay shows only the lucky way, so what a miss leads to must be exact.
            let end = states.is_finished.iter().position(|is_finished| *is_finished);
            return Ok(end.filter(|_| board.slice.stubs.is_empty()).map(|end| Search::Found(states.graph.path(end))));
        }
    }
    if !board.slice.inputs.does_timing_matter() {
        return Ok(Some(outcome));
    }
    go_back(board);
    let (mut count, mut end) = (0, None);
    let zones = Zones::explore(board, liberties, work, |board| {
        end = end.or(board.player.has_finished(goal).then_some(count));
        count += 1;
        end.is_none()
    })?;
    Ok(match end {
        Some(end) => zones.path(end).map(Search::Found),
        None => Some(outcome),
    })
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
