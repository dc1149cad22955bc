//! Every save of a slice of the old campaign that the old or the new content tells from the others.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use fwc_runtime::missions::{Campaign, Encounter};

use super::patch::Patch;
use crate::missions::proof::action::Action;
use crate::missions::proof::board::{Board, Clock, Move};
use crate::missions::proof::needs::Needs;
use crate::missions::proof::player::Player;
use crate::missions::proof::rules::{Actor, Var};
use crate::missions::proof::search::{COST_OF_A_MOVE, Liberties, Luck, Undecided, Via};
use crate::missions::proof::slice::Slice;
use crate::missions::proof::states::States;
use crate::missions::proof::zones::{Zone, Zones};

/// The work of saving and restoring a campaign, for each of its missions.
const WORK_PER_MISSION: usize = 4;
/// The most amounts of XP that some of a slice's missions can add up to.
const MAX_XP_SUMS: usize = 256;

pub struct Save {
    pub play: Vec<Action>,
    /// Where it stands in the old campaign, as nodes of `Saves::zones`.
    before: Vec<usize>,
    /// Its node in `Saves::restored`.
    pub restored: usize,
    /// Its clocks in the old campaign. Each one in the new goes on from one of these, counting from 1, or starts at 0.
    clocks: Vec<Clock>,
    sources: Vec<usize>,
}

pub struct Saves {
    /// Shortest first.
    pub saves: Vec<Save>,
    /// The new campaign's states, so far only those that the saves restore to.
    pub restored: States,
    zones: Zones,
    /// For each node of `zones`, whether the goals are done.
    is_done: Vec<bool>,
}

impl Patch<'_> {
    /// The slice of the old campaign that decides how a save stands in `slice`. It also keeps the missions `also`.
    pub fn former_slice(&self, slice: &Slice, also: &[usize]) -> Result<Slice, Undecided> {
        let (old, new) = (self.old, self.new);
        let mut kept: Vec<_> = slice.kept.iter().filter_map(|actor| self.actors.get(actor).copied()).collect();
        kept.extend(also.iter().map(|mission| Actor::Mission(*mission)));
        let vars = slice.vars.keys().copied().chain(slice.stubs.iter().map(|stub| Var::Done(*stub)));
        let mut vars: Vec<_> = vars.filter_map(|var| self.vars.get(&var).copied()).collect();
        vars.retain(|var| !matches!(var, Var::Item(item) if !old.supplies.contains_key(item)));
        let mut former = Slice::of_saves(old, slice.goal, kept, &vars);

        let inputs = &mut former.inputs;
        inputs.levels.extend(&slice.inputs.levels);
        for (signal, wanted) in &slice.inputs.signals {
            if let Some(Var::Signal(signal)) = self.vars.get(&Var::Signal(*signal)) {
                inputs.add_signal_inputs(*signal, wanted);
            }
        }
        for (encounter, timers) in &slice.inputs.timers {
            let former = self.actors.get(&Actor::Encounter(*encounter)).and_then(|actor| old.encounter_of(*actor));
            let Some((former, own)) = former.and_then(|it| Some((it, inputs.timers.get_mut(&it)?))) else { continue };
            let present = new.get::<Encounter>(*encounter);
            for (phase, own) in old.encounters[former].phases.iter().zip(own) {
                own.extend(present.phase(phase.id.as_str()).iter().flat_map(|phase| &timers[phase.index()]));
                own.sort_unstable();
                own.dedup();
            }
        }
        inputs.try_every_timer(old, &former.scope);
        if slice.has_level_limit() && old.levels.last().is_some() {
            inputs.xp_totals = self.xp_totals(slice)?;
        }
        Ok(former)
    }

    /// The least XP with which some of the slice's missions now take the player to a level that it tests.
    fn xp_totals(&self, slice: &Slice) -> Result<BTreeSet<u64>, Undecided> {
        let mut sums = BTreeSet::from([0u64]);
        for mission in &slice.scope.missions {
            let more: Vec<_> = sums.iter().map(|sum| sum.saturating_add(self.new.missions[*mission].xp)).collect();
            sums.extend(more);
            if sums.len() > MAX_XP_SUMS {
                return Err(Undecided::Bound);
            }
        }
        let totals = slice.inputs.levels.iter().map(|level| self.new.levels.xp_for(*level));
        Ok(totals.flat_map(|total| sums.iter().filter_map(move |sum| total.checked_sub(*sum))).collect())
    }

    /// Whether a clock of the new campaign goes on from one of the old.
    fn continues(&self, clock: &Clock, old: &Clock) -> bool {
        let former = self.actors.get(&Actor::Encounter(clock.phase.0)).and_then(|actor| self.old.encounter_of(*actor));
        let id = self.old.encounters[old.phase.0].phases[old.phase.1].id.as_str();
        former == Some(old.phase.0)
            && clock.elapsed == old.elapsed
            && self.new.get::<Encounter>(clock.phase.0).phase(id).is_ok_and(|phase| phase.index() == clock.phase.1)
    }

    /// The old campaign's player, as the new content finds them.
    pub fn restored(&self, saved: &Player) -> Result<Player<'_>, Undecided> {
        let campaign = Campaign::restore(&self.new.bundle, &saved.campaign.snapshot()).map_err(|_| Undecided::Bound)?;
        Ok(Player::resume(self.new, campaign, saved.xp))
    }
}

impl Saves {
    /// The boards are for the old slice and the new. `goals` are missions of the old campaign.
    pub fn find(
        patch: &Patch,
        needs: &Needs,
        [old, new]: [&mut Board; 2],
        goals: &[usize],
        work: &mut usize,
    ) -> Result<Self, Undecided> {
        let liberties =
            Liberties { stubs: old.slice.stubs.iter().copied().collect(), grants: Vec::new(), luck: Luck::Any };
        let mut is_done = Vec::new();
        let mut nodes = HashMap::<_, Vec<_>>::default();
        let zones = Zones::explore(old, &liberties, work, |board| {
            nodes.entry(board.timeless_key()).or_default().push(is_done.len());
            is_done.push(goals.iter().all(|goal| board.player.completions(*goal) > 0));
            true
        })?;
        let earlier = liberties.stubs.iter().map(|stub| {
            let necessary = needs.necessary(needs.finish(Actor::Mission(*stub)));
            let missions = old.slice.scope.missions.iter().copied();
            (
                *stub,
                missions
                    .filter(|it| it != stub && necessary.contains_key(&needs.finish(Actor::Mission(*it))))
                    .collect(),
            )
        });
        let mut walk = Walk {
            patch,
            start: Player::new(patch.old),
            earlier: earlier.collect(),
            seen: HashSet::default(),
            waiting: VecDeque::new(),
            found: Self { saves: Vec::new(), restored: States::default(), zones, is_done },
            liberties,
            nodes,
        };
        walk.go_from(Vec::new(), old, new, work)?;
        if old.slice.inputs.does_timing_matter() {
            walk.go_where_only_timing_leads(old, new, work)?;
        }
        Ok(walk.found)
    }

    /// The ages that phases can have once any save that this one stands for is restored. The board has restored it.
    pub fn ages(&self, save: &Save, board: &Board) -> Vec<Zone> {
        let stays = save.before.iter().flat_map(|node| self.zones.stays(*node, &save.clocks));
        let mut ages: Vec<_> = stays.map(|zone| zone.carried_over(&save.sources)).collect();
        if ages.is_empty() {
            ages.push(Zone::of(board));
        }
        ages
    }

    /// For each save, whether the old campaign may be able to finish the goals from it, without the `barred` stubs.
    pub fn with_hope(&self, barred: &[usize]) -> Vec<bool> {
        let mut has_hope = self.is_done.clone();
        self.zones.spread_back(&mut has_hope, |via| !matches!(via, Via::Stub(stub) if barred.contains(&stub)));
        self.saves.iter().map(|save| save.before.is_empty() || save.before.iter().any(|node| has_hope[*node])).collect()
    }
}

/// Plays whole campaigns, since a restore reads more of a save than a slice holds.
struct Walk<'w, 'a> {
    patch: &'w Patch<'a>,
    start: Player<'a>,
    liberties: Liberties,
    /// For each stub, the slice's missions that are always done before it.
    earlier: HashMap<usize, Vec<usize>>,
    /// The nodes of the zones, by their timeless keys.
    nodes: HashMap<Vec<u64>, Vec<usize>>,
    seen: HashSet<[Vec<u64>; 2]>,
    waiting: VecDeque<usize>,
    found: Saves,
}

impl<'a> Walk<'_, 'a> {
    fn replay(&self, play: &[Action], slice: &Slice, work: &mut usize) -> Result<Player<'a>, Undecided> {
        *work = work.checked_sub(COST_OF_A_MOVE * play.len()).ok_or(Undecided::Bound)?;
        let mut player = self.start.clone();
        for action in play {
            player.perform_within(*action, &slice.kept);
        }
        Ok(player)
    }

    fn go_from(
        &mut self,
        play: Vec<Action>,
        old: &mut Board,
        new: &mut Board,
        work: &mut usize,
    ) -> Result<(), Undecided> {
        let player = self.replay(&play, old.slice, work)?;
        self.note(&player, play, old, new, work)?;
        while let Some(save) = self.waiting.pop_front() {
            let play = self.found.saves[save].play.clone();
            let before = self.replay(&play, old.slice, work)?;
            old.take_over(&before);
            for step in old.moves_with(&self.liberties) {
                if let Move::Do(Action::Assume(stub)) = step
                    && self.earlier[&stub].iter().any(|mission| before.completions(*mission) == 0)
                {
                    continue;
                }
                let mut actions = Vec::new();
                old.take_over(&before);
                if old.make(step, &mut actions) {
                    let mut player = before.clone();
                    for action in &actions {
                        player.perform_within(*action, &old.slice.kept);
                    }
                    self.note(&player, [&play[..], &actions].concat(), old, new, work)?;
                }
            }
        }
        Ok(())
    }

    fn note(
        &mut self,
        player: &Player,
        play: Vec<Action>,
        old: &mut Board,
        new: &mut Board,
        work: &mut usize,
    ) -> Result<(), Undecided> {
        let cost = 8 * COST_OF_A_MOVE + WORK_PER_MISSION * self.patch.new.missions.len() + play.len();
        *work = work.checked_sub(cost).ok_or(Undecided::Bound)?;
        old.take_over(player);
        new.take_over(&self.patch.restored(player)?);
        let keys = [old.timeless_key(), new.timeless_key()];
        if !self.seen.contains(&keys) {
            let before = self.nodes.get(&keys[0]).cloned().unwrap_or_default();
            self.waiting.push_back(self.found.saves.len());
            let clocks = old.clocks();
            let source = |clock| clocks.iter().position(|old| self.patch.continues(&clock, old)).map_or(0, |it| it + 1);
            let sources = new.clocks().into_iter().map(source).collect();
            self.found.saves.push(Save { play, before, restored: self.found.restored.add(new), clocks, sources });
            self.seen.insert(keys);
        }
        Ok(())
    }

    fn go_where_only_timing_leads(
        &mut self,
        old: &mut Board,
        new: &mut Board,
        work: &mut usize,
    ) -> Result<(), Undecided> {
        let mut is_saved = vec![false; self.found.zones.len()];
        let mut marked = 0;
        let mut is_any_missed = false;
        for node in 0..is_saved.len() {
            for save in &self.found.saves[marked..] {
                save.before.iter().for_each(|node| is_saved[*node] = true);
            }
            marked = self.found.saves.len();
            self.found.zones.load(old, node);
            let is_out_of_order = |(stub, earlier): (&usize, &Vec<usize>)| {
                old.player.completions(*stub) > 0 && earlier.iter().any(|mission| old.player.completions(*mission) == 0)
            };
            if is_saved[node] || self.earlier.iter().any(is_out_of_order) {
                continue;
            }
            match self.found.zones.path(node) {
                Some(play) => self.go_from(play, old, new, work)?,
                None => is_any_missed = true,
            }
        }
        if is_any_missed { Err(Undecided::Timing) } else { Ok(()) }
    }
}
