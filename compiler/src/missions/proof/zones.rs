//! Every timing of a slice, where clocks run together.
//!
//! A search lets time pass to chosen moments. That finds real plays, but cannot show that there are no others. Here
//! the ages of the phases are a *zone*, as in checkers of timed automata: bounds on each age and on each difference of
//! two. A zone stands for every timing at once, so this visits all that play can reach. The campaign itself still says
//! what each move and each timer leads to.
//!
//! A signal that moves may reach its next threshold at any time, or never, which allows more than real play does.

use super::action::Action;
use super::board::{Board, Clock, Move, Seen, State};
use super::search::{COST_OF_A_MOVE, Graph, Liberties, Undecided, Via, Ways, spread_back};

/// Longer than any timer, and safe to add.
const NEVER: i64 = 1 << 60;
/// With more clocks and moving signals than this, the ways in which they can tie are too many to try.
const MAX_CLOCKS: usize = 12;

/// For each two clocks, the most by which the first is ahead of the second, in microseconds. Clock 0 is always at 0.
/// No bound follows from others that is tighter than the one stored.
#[derive(Clone)]
pub struct Zone(Vec<Vec<i64>>);

impl Zone {
    /// Just the ages that the board's phases have.
    pub fn of(board: &Board) -> Self {
        let ages: Vec<_> = board.clocks().iter().map(|clock| bounded(clock.elapsed)).collect();
        let ages = || [0].iter().chain(&ages);
        Self(ages().map(|first| ages().map(|second| first - second).collect()).collect())
    }

    fn range(&self, clock: usize) -> (i64, i64) {
        (-self.0[0][clock], self.0[clock][0])
    }

    /// After any wait.
    fn delayed(&self) -> Self {
        let mut zone = self.clone();
        for row in &mut zone.0[1..] {
            row[0] = NEVER;
        }
        zone
    }

    /// The part in which a clock is from `low` to `high`, if there is one.
    fn within(mut self, clock: usize, low: i64, high: i64) -> Option<Self> {
        for (first, second, bound) in [(clock, 0, high), (0, clock, -low)] {
            if self.0[second][first] + bound < 0 {
                return None;
            }
            let onward = self.0[second].clone();
            for row in &mut self.0 {
                let so_far = row[first] + bound;
                for (cell, rest) in row.iter_mut().zip(&onward) {
                    *cell = (*cell).min(so_far + rest);
                }
            }
        }
        Some(self)
    }

    /// The zone of other clocks, each of which goes on from one of these.
    pub fn carried_over(&self, sources: &[usize]) -> Self {
        let sources = || [0].iter().chain(sources);
        Self(sources().map(|first| sources().map(|second| self.0[*first][*second]).collect()).collect())
    }

    fn contains(&self, other: &Self) -> bool {
        self.0.iter().flatten().zip(other.0.iter().flatten()).all(|(own, other)| own >= other)
    }
}

/// A state of the slice, whatever the ages of its phases between two timers.
struct Node {
    state: State,
    is_unsettled: bool,
    is_open: bool,
    /// Positions in `Zones::visits`.
    visits: Vec<usize>,
}

/// A node, with the ages at which it can be entered by one way.
struct Visit {
    node: usize,
    zone: Zone,
    origin: Option<Origin>,
    /// The start that this way comes from.
    start: usize,
}

struct Origin {
    visit: usize,
    /// The ages at which that visit can be left this way.
    leaving: Zone,
    /// For each clock here, the one there that it goes on from, or 0 for a new one.
    sources: Vec<usize>,
    /// `None` when a timer ends.
    action: Option<Action>,
    /// Whether a signal was moving, so that a real wait may go otherwise.
    is_loose: bool,
}

/// All that can be reached from some starts, the first of which is node 0.
#[derive(Default)]
pub struct Zones {
    nodes: Vec<Node>,
    seen: Seen,
    visits: Vec<Visit>,
    /// The start that is being followed.
    start: usize,
    /// For each node, those that lead to it.
    sources: Vec<Vec<(u32, Via)>>,
}

impl Zones {
    /// Starts from the board's state. `goes_on` is called for each node in turn, with the board in its state, and says
    /// whether to look beyond it.
    pub fn explore(
        board: &mut Board,
        liberties: &Liberties,
        work: &mut usize,
        mut goes_on: impl FnMut(&Board) -> bool,
    ) -> Result<Self, Undecided> {
        let mut zones = Self::default();
        zones.go_from(board, Zone::of(board), liberties, work, &mut goes_on)?;
        Ok(zones)
    }

    /// As `explore`, from nodes of a graph, each with the ages that its phases can have.
    pub fn explore_from(
        board: &mut Board,
        (graph, starts): (&Graph, &[(usize, Zone)]),
        liberties: &Liberties,
        work: &mut usize,
        mut goes_on: impl FnMut(&Board) -> bool,
    ) -> Result<Self, Undecided> {
        let mut zones = Self::default();
        for (node, zone) in starts {
            graph.visit(board, *node);
            zones.go_from(board, zone.clone(), liberties, work, &mut goes_on)?;
            zones.start += 1;
        }
        Ok(zones)
    }

    fn go_from(
        &mut self,
        board: &mut Board,
        zone: Zone,
        liberties: &Liberties,
        work: &mut usize,
        goes_on: &mut impl FnMut(&Board) -> bool,
    ) -> Result<(), Undecided> {
        let mut next = self.visits.len();
        self.arrive(board, zone, None, goes_on);
        while next < self.visits.len() {
            self.leave(board, next, liberties, work, goes_on)?;
            next += 1;
        }
        Ok(())
    }

    /// The position of the first start that leads to a node.
    pub fn start_of(&self, node: usize) -> usize {
        self.visits[self.nodes[node].visits[0]].start
    }

    /// All the ages that a node's clocks can have while play stays in it.
    pub fn stays(&self, node: usize, clocks: &[Clock]) -> impl Iterator<Item = Zone> {
        self.nodes[node].visits.iter().filter_map(move |visit| {
            let mut ends = clocks.iter().map(|clock| bounded(clock.next_timer)).zip(1..);
            ends.try_fold(self.visits[*visit].zone.delayed(), |zone, (end, clock)| zone.within(clock, 0, end - 1))
        })
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn load(&self, board: &mut Board, node: usize) {
        board.load(&self.nodes[node].state);
        board.player.is_unsettled = self.nodes[node].is_unsettled;
    }

    /// Marks each node that leads to a marked one, by moves that `allows`.
    pub fn spread_back(&self, is_marked: &mut [bool], allows: impl Fn(Via) -> bool) {
        spread_back(is_marked, &self.sources, |_, via| allows(via));
    }

    fn arrive(
        &mut self,
        board: &mut Board,
        zone: Zone,
        origin: Option<Origin>,
        goes_on: &mut impl FnMut(&Board) -> bool,
    ) -> usize {
        // No clock is left at 0, so that one which a move starts can be told from the others.
        for clock in board.clocks() {
            board.set_elapsed(&clock, clock.last_timer.max(1).min(clock.next_timer - 1));
        }
        let mut key = board.timeless_key();
        key.extend(board.slice.inputs.timed_signals.iter().map(|signal| board.player.signal(*signal).to_bits()));
        let index = self.seen.find_or_add(board, key, self.nodes.len()).node;
        if index == self.nodes.len() {
            let is_unsettled = board.player.is_unsettled;
            self.nodes.push(Node { state: board.save(), is_unsettled, is_open: goes_on(board), visits: Vec::new() });
            self.sources.push(Vec::new());
        }
        let (node, delayed) = (&mut self.nodes[index], zone.delayed());
        if !node.visits.iter().any(|visit| self.visits[*visit].zone.delayed().contains(&delayed)) {
            node.visits.push(self.visits.len());
            self.visits.push(Visit { node: index, zone, origin, start: self.start });
        }
        index
    }

    /// Tries each action before any timer ends, and each set of timers and thresholds that can come next.
    fn leave(
        &mut self,
        board: &mut Board,
        visit: usize,
        liberties: &Liberties,
        work: &mut usize,
        goes_on: &mut impl FnMut(&Board) -> bool,
    ) -> Result<(), Undecided> {
        let node = self.visits[visit].node;
        if !self.nodes[node].is_open {
            return Ok(());
        }
        self.load(board, node);
        let (clocks, signals) = (board.clocks(), board.next_signal_values());
        let count = clocks.len() + signals.len();
        if count > MAX_CLOCKS {
            return Err(Undecided::Timing);
        }
        let actions = board.moves_with(liberties).into_iter().filter_map(|step| match step {
            Move::Do(action) => Some((0, Some(action))),
            Move::Wait(_) => None,
        });
        let mut ways = Ways::default();
        for (ending, action) in actions.chain((1..1usize << count).map(|ending| (ending, None))) {
            let cost = COST_OF_A_MOVE + self.nodes[node].state.len() + self.nodes[node].visits.len();
            *work = work.checked_sub(cost).ok_or(Undecided::Bound)?;
            let is_ending = |index: usize| ending >> index & 1 == 1;
            let leaving =
                clocks.iter().enumerate().try_fold(self.visits[visit].zone.delayed(), |zone, (index, clock)| {
                    let end = bounded(clock.next_timer);
                    if is_ending(index) { zone.within(index + 1, end, end) } else { zone.within(index + 1, 0, end - 1) }
                });
            let Some(leaving) = leaving else { continue };
            self.load(board, node);
            for (_, clock) in clocks.iter().enumerate().filter(|(index, _)| is_ending(*index)) {
                board.set_elapsed(clock, clock.next_timer);
            }
            for (_, (signal, value)) in signals.iter().enumerate().filter(|(index, _)| is_ending(clocks.len() + index))
            {
                board.move_signal(*signal, *value);
            }
            if !board.perform(action.unwrap_or(Action::Wait(0))) {
                continue;
            }
            let sources = board.clocks().into_iter().map(|clock| {
                let source = clocks.iter().position(|other| other.phase == clock.phase && clock.elapsed > 0);
                source.map_or(0, |index| index + 1)
            });
            let sources: Vec<_> = sources.collect();
            let zone = leaving.carried_over(&sources);
            let origin = Origin { visit, leaving, sources, action, is_loose: !signals.is_empty() };
            let to = self.arrive(board, zone, Some(origin), goes_on);
            self.sources[to].push((node as u32, ways.via(action.map_or(Move::Wait(0), Move::Do), to)));
        }
        Ok(())
    }

    /// A play that leads to a node, with each wait in the middle of its range. `None` if a signal moves on the way.
    pub fn path(&self, node: usize) -> Option<Vec<Action>> {
        let mut visit = &self.visits[self.nodes[node].visits[0]];
        let mut ages = middle(visit.zone.clone())?;
        let mut path = Vec::new();
        loop {
            // `ages` are those at which the visit is left. The wait is how much younger they were as it began.
            let ranges = ages.iter().zip(1..).map(|(age, clock)| (age, visit.zone.range(clock)));
            let shortest = ranges.clone().map(|(age, (_, high))| age - high).fold(0, i64::max);
            let longest = ranges.map(|(age, (low, _))| age - low).min().unwrap_or(0);
            let wait = shortest.midpoint(longest);
            if wait > 0 {
                path.push(Action::Wait(wait as u64));
            }
            let Some(origin) = &visit.origin else { break };
            if origin.is_loose {
                return None;
            }
            path.extend(origin.action);
            let mut known = origin.sources.iter().zip(&ages).filter(|(source, _)| **source > 0);
            let leaving = origin.leaving.clone();
            ages =
                middle(known.try_fold(leaving, |zone, (source, age)| zone.within(*source, age - wait, age - wait))?)?;
            visit = &self.visits[origin.visit];
        }
        path.reverse();
        Some(path)
    }
}

fn bounded(time: u64) -> i64 {
    time.min(NEVER as u64 / 2) as i64
}

/// Ages well inside a zone.
fn middle(mut zone: Zone) -> Option<Vec<i64>> {
    let mut ages = Vec::new();
    for clock in 1..zone.0.len() {
        let (low, high) = zone.range(clock);
        let age = low.midpoint(high);
        zone = zone.within(clock, age, age)?;
        ages.push(age);
    }
    Some(ages)
}
