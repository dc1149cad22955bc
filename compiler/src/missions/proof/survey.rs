//! Whether a promise holds in every state of a slice.

use fwc_runtime::missions::MissionStatus;
use fwc_runtime::missions::format::{ChangeRecord, Moment};

use super::action::Action;
use super::board::Board;
use super::player::Player;
use super::rules::{Rules, Var, tested};
use super::search::{Graph, Liberties, Luck, Search, Undecided, Via, search_fully, spread_back};
use super::states::States;
use super::zones::{Zone, Zones};
use crate::missions::conditions::holds;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    /// While its `requires` holds, nothing but a `requires` stands between the player and finishing it.
    NoDeadEnd,
    /// It can be finished after any play at all.
    Essential,
}

pub struct Survey {
    pub mission: usize,
    pub promise: Promise,
    /// The stubs that may be turned in at any time, and those of them that a way on may count on.
    pub stubs: Vec<usize>,
    pub reliable: Vec<usize>,
    /// The missions that a way on may have granted. No real play does that.
    pub grants: Vec<usize>,
}

/// A play that may break the promise.
pub struct Suspect {
    /// A position among the starts.
    pub start: usize,
    pub play: Vec<Action>,
}

impl Survey {
    /// The shortest play from the board's state to one with no way on, or with none that rests only on reliable stubs.
    /// It is empty if there seems to be such a state, but no play to it was found.
    pub fn find_suspect(&self, board: &mut Board, work: &mut usize) -> Result<Option<Vec<Action>>, Undecided> {
        let mut states = States::default();
        let start = (states.add(board), Zone::of(board));
        Ok(self.find_suspect_from(states, &[start], board, work)?.map(|suspect| suspect.play))
    }

    /// The same from each of `states`. `starts` has each one's node, with the ages that its phases can have.
    pub fn find_suspect_from(
        &self,
        mut states: States,
        starts: &[(usize, Zone)],
        board: &mut Board,
        work: &mut usize,
    ) -> Result<Option<Suspect>, Undecided> {
        let beginnings = states.graph.clone();
        states.grow(board, &self.liberties(&[]), work)?;
        let played = states.graph.len();
        let has_way_on = self.with_way_on(&states);
        let mut stuck: Vec<_> = (0..has_way_on.len()).filter(|node| !has_way_on[*node]).collect();
        stuck.retain(|node| {
            states.graph.visit(board, *node);
            is_promised(board.player, self.mission, self.promise)
        });
        let has_way_on = self.with_way_on_by_grants(&mut states, board, &stuck, work)?;
        stuck.retain(|node| !has_way_on[*node]);
        if stuck.is_empty() {
            stuck.extend(self.first_too_far_out(&states, played, board, work)?);
        }
        if let Some(first) = stuck.first() {
            let might_have_way_on = states.with_way_on(|_, _| true);
            let worst = stuck.iter().find(|node| !might_have_way_on[**node]).unwrap_or(first);
            let root = states.graph.start_of(*worst);
            let start = starts.iter().position(|(node, _)| *node == root).unwrap_or(0);
            return Ok(Some(Suspect { start, play: states.graph.path(*worst) }));
        }
        if !board.slice.inputs.does_timing_matter() {
            return Ok(None);
        }
        self.try_every_timing(states, (&beginnings, starts), board, work)
    }

    /// A state in which no clock runs needs a way on of its own. Any other must lead to such a state without waiting,
    /// as by failing its encounters, since then the ages of its phases do not matter.
    fn try_every_timing(
        &self,
        mut states: States,
        starts: (&Graph, &[(usize, Zone)]),
        board: &mut Board,
        work: &mut usize,
    ) -> Result<Option<Suspect>, Undecided> {
        let mut is_owed = Vec::new();
        let mut twins = Vec::new();
        let zones = Zones::explore_from(board, starts, &self.liberties(&[]), work, |board| {
            let is_finished = board.player.completions(self.mission) > 0;
            is_owed.push(is_promised(board.player, self.mission, self.promise));
            twins.push((is_finished || board.clocks().is_empty()).then(|| states.add(board)));
            !is_finished
        })?;
        states.grow(board, &self.liberties(&[]), work)?;
        let wanted: Vec<_> = twins.iter().flatten().copied().collect();
        let has_way_on = self.with_way_on_by_grants(&mut states, board, &wanted, work)?;
        let mut is_safe: Vec<_> = twins.iter().map(|twin| twin.is_some_and(|twin| has_way_on[twin])).collect();
        zones.spread_back(&mut is_safe, |via| via == Via::Action);
        let stuck = (0..zones.len()).filter(|node| is_owed[*node] && !is_safe[*node]);
        let worst = stuck.min_by_key(|node| twins[*node].is_none());
        Ok(worst.map(|node| Suspect { start: zones.start_of(node), play: zones.path(node).unwrap_or_default() }))
    }

    fn liberties(&self, grants: &[usize]) -> Liberties {
        Liberties { stubs: self.stubs.clone(), grants: grants.to_vec(), luck: Luck::Any }
    }

    fn with_way_on(&self, states: &States) -> Vec<bool> {
        states.with_way_on(|_, via| self.can_count_on(via))
    }

    fn can_count_on(&self, via: Via) -> bool {
        !matches!(via, Via::Stub(stub) if !self.reliable.contains(&stub))
    }

    /// A node whose way on is not real, because a nearer state stood in for one along it. Only the first `played`
    /// are looked at, since it takes a grant to reach the rest.
    fn first_too_far_out(
        &self,
        states: &States,
        played: usize,
        board: &mut Board,
        work: &mut usize,
    ) -> Result<Option<usize>, Undecided> {
        let Some(sources) = states.exact_sources() else { return Ok(None) };
        let liberties = Liberties { stubs: self.reliable.clone(), grants: self.grants.clone(), luck: Luck::Free };
        let mut has_way_on = states.is_finished.clone();
        spread_back(&mut has_way_on, &sources, |_, via| self.can_count_on(via));
        // A way on from a late node serves all that lead to it. An early one has the shorter play to show.
        let mut is_stuck = |node: usize| -> Result<bool, Undecided> {
            if has_way_on[node] {
                return Ok(false);
            }
            states.graph.visit(board, node);
            if !is_promised(board.player, self.mission, self.promise) {
                return Ok(false);
            }
            if !matches!(search_fully(board, &liberties, work)?, Some(Search::Found(_))) {
                return Ok(true);
            }
            *work = work.checked_sub(played).ok_or(Undecided::Bound)?;
            has_way_on[node] = true;
            spread_back(&mut has_way_on, &sources, |_, via| self.can_count_on(via));
            Ok(false)
        };
        for late in (0..played).rev() {
            if !is_stuck(late)? {
                continue;
            }
            for early in 0..late {
                if is_stuck(early)? {
                    return Ok(Some(early));
                }
            }
            return Ok(Some(late));
        }
        Ok(None)
    }

    /// Grants are tried only if one of `wanted` has no way on without them.
    fn with_way_on_by_grants(
        &self,
        states: &mut States,
        board: &mut Board,
        wanted: &[usize],
        work: &mut usize,
    ) -> Result<Vec<bool>, Undecided> {
        let has_way_on = self.with_way_on(states);
        if self.grants.is_empty() || wanted.iter().all(|node| has_way_on[*node]) {
            return Ok(has_way_on);
        }
        let liberties = self.liberties(&self.grants);
        for node in (0..has_way_on.len()).filter(|node| !has_way_on[*node]) {
            states.expand(board, node, &liberties, work)?;
        }
        states.grow(board, &liberties, work)?;
        Ok(self.with_way_on(states))
    }
}

/// Whether the promise says that the mission can be finished from here.
pub fn is_promised(player: &Player, mission: usize, promise: Promise) -> bool {
    let status = player.status(mission);
    match promise {
        _ if player.completions(mission) > 0 => false,
        Promise::Essential => true,
        Promise::NoDeadEnd if status == MissionStatus::Locked => false,
        // What the mission itself has changed since it was accepted is no choice of the player's.
        Promise::NoDeadEnd => holds(&player.rules.missions[mission].requires, &mut |row| {
            player.passes(row, None)
                || tested(row).is_some_and(|(var, _)| changes_while_under_way(player.rules, mission, var))
        }),
    }
}

/// Whether accepting the mission, its phases or its stages change a flag, and its penalties do not.
fn changes_while_under_way(rules: &Rules, mission: usize, var: Var) -> bool {
    let Var::Flag(flag) = var else { return false };
    let penalties =
        rules.missions[mission].results.iter().filter(|it| matches!(it.moment, Moment::Fail | Moment::Abandon));
    let mut penalties = penalties.flat_map(|results| &results.changes);
    rules.writes(var).iter().any(|write| !write.is_at_turn_in && rules.mission_of(write.actor) == Some(mission))
        && !penalties.any(|change| matches!(change, ChangeRecord::Flag(changed, _) if changed.index() == flag))
}
