//! A slice in play: its states, the moves between them, and which states are alike.

mod key;
mod moves;
mod relevance;
mod seen;
mod time;

use std::collections::BTreeSet;

use fwc_runtime::missions::EncounterStatus;
use fwc_runtime::missions::format::{Probe, Scope};

use self::relevance::Relevance;
pub use self::seen::{Match, Seen};
pub use self::time::Clock;
use super::action::Action;
use super::player::{Player, Playing};
use super::rules::{Actor, Rules, Var};
use super::slice::Slice;

/// "Just before a timer ends", in microseconds.
const MOMENT: u64 = 1000;

/// A campaign's state within a slice, as `Probe` saves it, and then the XP.
pub type State = Vec<u64>;

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Do(Action),
    /// Let time pass until a timer ends or a signal reaches a threshold, for this many microseconds at most.
    Wait(u64),
}

/// How the board treats one kept mission.
struct Kept {
    mission: usize,
    /// Nothing is gained by waiting between accepting it and turning it in.
    is_instant: bool,
    can_abandon: bool,
    /// The objectives whose progress matters.
    followed: Vec<usize>,
    /// The slice's items that it can give more of than it is sure to.
    chances: Vec<usize>,
}

/// The campaign that slices are searched in. Outside the present slice it holds leftovers, which nothing reads.
pub struct Scratch<'a> {
    player: Player<'a>,
    start: Player<'a>,
}

impl<'a> Scratch<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let start = Player::new(rules);
        Self { player: start.clone(), start }
    }
}

pub struct Board<'s, 'a> {
    pub slice: &'s Slice,
    pub player: &'s mut Player<'a>,
    rules: &'a Rules,
    kept: Vec<Kept>,
    /// The stubs that make a difference each time that they are turned in.
    counted_stubs: Vec<usize>,
    /// The scope without the flags that the game can change at will.
    discrete: Scope,
    relevance: Relevance,
    /// The start of a campaign, in which nothing is left running.
    original: State,
}

impl Drop for Board<'_, '_> {
    fn drop(&mut self) {
        let original = std::mem::take(&mut self.original);
        self.load(&original);
    }
}

fn save(player: &Player, slice: &Slice) -> State {
    let mut state = Vec::new();
    Probe::save(&player.campaign, &slice.scope, &mut state);
    state.push(player.xp);
    state
}

impl<'s, 'a> Board<'s, 'a> {
    /// At the start of a campaign.
    pub fn new(slice: &'s Slice, Scratch { player, start }: &'s mut Scratch<'a>) -> Self {
        let rules = player.rules;
        let kept = slice.missions().map(|mission| {
            let record = &rules.missions[mission];
            let objectives = record.objectives.iter().enumerate();
            let followed: Vec<_> =
                objectives.filter(|(_, it)| slice.follows(rules, it.goal)).map(|(index, _)| index).collect();
            let can_abandon = slice.is_of_saves || slice.starts_something(rules, mission) || !followed.is_empty();
            let gifts = rules.gifts[mission].iter().filter(|(_, gift)| gift.most > gift.count);
            let mut chances: Vec<_> =
                gifts.map(|(item, _)| *item).filter(|it| slice.scope.items.contains(it)).collect();
            chances.dedup();
            let is_instant = !can_abandon && !rules.can_lapse(mission) && !record.external && chances.is_empty();
            Kept { mission, is_instant, can_abandon, followed, chances }
        });
        let is_counted = |stub: &usize| {
            rules.writes_of(Actor::Mission(*stub)).into_iter().any(|(var, write)| match (var, slice.vars.get(&var)) {
                (Var::Unlock(_), _) | (_, None) => false,
                // A mission that mends a flag for another's sake can do so only once.
                (Var::Flag(_), Some(uses)) => {
                    uses.is_inside && rules.writes(var).iter().any(|other| other.amount != write.amount)
                }
                _ => true,
            })
        };
        let mut discrete = slice.scope.clone();
        discrete.flags.retain(|flag| !rules.flags[*flag].external);
        let counted_stubs = slice.stubs.iter().copied().filter(|stub| slice.is_of_saves || is_counted(stub)).collect();
        let (relevance, original) = (Relevance::new(rules, slice), save(start, slice));
        let mut board =
            Self { slice, player, rules, kept: kept.collect(), counted_stubs, discrete, relevance, original };
        board.take_over(start);
        board
    }

    /// Whether a mission here can be played again and again for a chance reward.
    pub fn has_repeated_chance(&self) -> bool {
        self.kept.iter().any(|kept| !kept.chances.is_empty() && self.rules.missions[kept.mission].repeatable)
    }

    /// Goes on from where a real play stands.
    pub fn take_over(&mut self, real: &Player) {
        self.load(&save(real, self.slice));
        self.player.is_unsettled = real.is_unsettled;
    }

    pub fn save(&self) -> State {
        save(self.player, self.slice)
    }

    pub fn load(&mut self, state: &State) {
        Probe::load(&mut self.player.campaign, &self.slice.scope, state);
        self.player.xp = state.last().copied().unwrap_or_default();
    }

    /// Makes a move, and adds what was done to `actions`. Returns whether it could be made.
    pub fn make(&mut self, step: Move, actions: &mut Vec<Action>) -> bool {
        match step {
            Move::Do(action) => {
                actions.push(action);
                self.perform(action)
            }
            Move::Wait(limit) => {
                self.wait(limit, actions);
                true
            }
        }
    }

    pub fn perform(&mut self, action: Action) -> bool {
        self.player.perform_within(action, &self.slice.kept)
    }

    fn playing(&self) -> Vec<Playing> {
        self.slice.scope.encounters.iter().flat_map(|encounter| self.player.playing(*encounter)).collect()
    }

    fn timers(&self, phase: &Playing) -> &[u64] {
        &self.slice.inputs.timers[&phase.encounter][phase.phase]
    }

    /// The inputs that only phases read are left alone until one of those is near. `None` when all are tried.
    fn nearby(&self, playing: &[Playing]) -> Option<BTreeSet<Var>> {
        if self.slice.inputs.nearby.is_empty() {
            return None;
        }
        let mut vars: BTreeSet<_> =
            self.slice.vars.iter().filter(|(_, uses)| uses.is_outside_phases).map(|(var, _)| *var).collect();
        for (encounter, nearby) in &self.slice.inputs.nearby {
            match (self.player.encounter_status(*encounter), Probe::checkpoint(&self.player.campaign, *encounter)) {
                (EncounterStatus::Playing, _) => {}
                (EncounterStatus::Failed, Some(checkpoint)) => vars.extend(&nearby.on_entry[checkpoint]),
                _ => vars.extend(&nearby.at_start),
            }
        }
        for phase in playing {
            vars.extend(&self.slice.inputs.nearby[&phase.encounter].while_playing[phase.phase]);
        }
        Some(vars)
    }
}
