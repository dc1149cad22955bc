//! Every state that a slice reaches from some starts, and which of them have a way on to its goal.

use super::board::Board;
use super::search::{Graph, Liberties, Undecided, Via, spread_back};

#[derive(Default)]
pub struct States {
    pub graph: Graph,
    pub is_finished: Vec<bool>,
    /// For each node, whether a timer or a deadline is running.
    pub has_clock: Vec<bool>,
    /// For each node, those that lead to it.
    sources: Vec<Vec<(u32, Via)>>,
    /// The moves that really lead further out: the node that stands in, and a position among its sources.
    stretched: Vec<(usize, usize)>,
    /// The nodes before this one have had their moves made.
    next: usize,
}

impl States {
    /// Adds the board's state. Returns its node.
    pub fn add(&mut self, board: &Board) -> usize {
        let node = self.graph.add_start(board);
        if node == self.sources.len() {
            self.is_finished.push(board.player.has_finished(board.slice.goal));
            self.has_clock.push(!board.clocks().is_empty());
            self.sources.push(Vec::new());
        }
        node
    }

    /// Follows every move from what has been added. It goes breadth first, so each node's path is a shortest one.
    pub fn grow(&mut self, board: &mut Board, liberties: &Liberties, work: &mut usize) -> Result<(), Undecided> {
        while self.next < self.graph.len() {
            self.expand(board, self.next, liberties, work)?;
            self.next += 1;
        }
        Ok(())
    }

    /// Makes each move from one node.
    pub fn expand(
        &mut self,
        board: &mut Board,
        node: usize,
        liberties: &Liberties,
        work: &mut usize,
    ) -> Result<(), Undecided> {
        if self.is_finished[node] {
            return Ok(());
        }
        self.graph.expand(board, node, liberties, work, |board, edge| {
            if edge.is_new {
                self.is_finished.push(board.player.has_finished(board.slice.goal));
                self.has_clock.push(!board.clocks().is_empty());
                self.sources.push(Vec::new());
            }
            if edge.is_further && !self.is_finished[edge.to] {
                self.stretched.push((edge.to, self.sources[edge.to].len()));
            }
            self.sources[edge.to].push((node as u32, edge.via));
        })
    }

    /// For each node, whether it leads to the goal by moves that `allows`, which is also given the node that they leave.
    pub fn with_way_on(&self, allows: impl Fn(usize, Via) -> bool) -> Vec<bool> {
        self.leading_to(self.is_finished.clone(), allows)
    }

    /// For each node, those that lead exactly to it. `None` when all moves do.
    pub fn exact_sources(&self) -> Option<Vec<Vec<(u32, Via)>>> {
        if self.stretched.is_empty() {
            return None;
        }
        let mut sources = self.sources.clone();
        for &(node, position) in self.stretched.iter().rev() {
            sources[node].remove(position);
        }
        Some(sources)
    }

    pub fn leading_to(&self, mut is_marked: Vec<bool>, allows: impl Fn(usize, Via) -> bool) -> Vec<bool> {
        spread_back(&mut is_marked, &self.sources, allows);
        is_marked
    }
}
