//! A slice in play: its states, the moves between them, and which states are alike.

use std::collections::BTreeSet;

use fwc_runtime::format::micros;
use fwc_runtime::missions::format::{GoalRecord, Probe, Scope, Source, Test};
use fwc_runtime::missions::{CampaignEvent, EncounterStatus, MissionStatus};

use super::inputs::conditions;
use super::player::{Action, Player, Playing};
use super::rules::{Actor, Rules, Var, tested};
use super::slice::Slice;
use crate::missions::conditions::holds;

/// An event that nothing counts past this is tried at every count.
const MAX_SMALL_COUNT: f64 = 4.0;
/// "Just before a timer ends", in microseconds.
const MOMENT: u64 = 1000;
/// A clock or a total that varies freely is told apart in this many steps.
const BUCKETS: f64 = 16.0;
/// The most ticks in one wait for a signal to reach a threshold.
const MAX_TICKS: usize = 200;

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
            let can_abandon = slice.starts_something(rules, mission) || !followed.is_empty();
            let can_lapse = record.requires.iter().filter_map(tested).any(|(var, wants_high)| match var {
                Var::Done(_) | Var::Unlock(_) => false,
                Var::Level => !wants_high,
                _ => true,
            });
            Kept { mission, is_instant: !can_abandon && !can_lapse && !record.external, can_abandon, followed }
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
        let counted_stubs = slice.stubs.iter().copied().filter(is_counted).collect();
        let mut board =
            Self { slice, player, rules, kept: kept.collect(), counted_stubs, discrete, original: save(start, slice) };
        board.take_over(start);
        board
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
        let is_done = self.player.perform(action);
        // A follow-up outside the slice has no bearing on it, and would not be put back by `load`.
        for event in &self.player.events {
            if let CampaignEvent::MissionAccepted(mission) = event
                && !self.slice.kept.contains(&Actor::Mission(mission.index()))
            {
                Probe::drop_mission(&mut self.player.campaign, mission.index());
            }
        }
        is_done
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

    /// Equal for states from which play can go the same ways.
    pub fn key(&self) -> Vec<u64> {
        let player = &*self.player;
        let inputs = &self.slice.inputs;
        let mut key = Vec::with_capacity(self.original.len());
        Probe::save_discrete(&player.campaign, &self.discrete, &mut key);
        key.push(player.is_unsettled.into());
        key.push(inputs.levels.range(..=player.campaign.level()).count() as u64);
        if self.slice.has_level_limit() {
            key.push(player.xp.min(self.rules.levels.xp_for(inputs.levels.last().copied().unwrap_or(1))));
        }
        key.extend(self.counted_stubs.iter().map(|stub| u64::from(player.completions(*stub).min(1))));
        for kept in &self.kept {
            self.mission_key(kept, &mut key);
        }
        key.extend(self.slice.scope.items.iter().map(|item| player.held(*item).min(inputs.items[item].max_held)));
        let playing = self.playing();
        let nearby = self.nearby(&playing);
        for var in self.slice.vars.keys() {
            match *var {
                var if self.rules.is_free(var) && nearby.as_ref().is_some_and(|nearby| !nearby.contains(&var)) => {}
                Var::Flag(flag) if self.rules.flags[flag].external => key.push(player.is_set(flag).into()),
                Var::Signal(signal) => key.push(self.signal_key(signal)),
                _ => {}
            }
        }
        for phase in &playing {
            let timers = self.timers(phase);
            let passed = timers.partition_point(|timer| *timer <= phase.elapsed);
            key.push(passed as u64);
            if let Some(next) = timers.get(passed).filter(|_| inputs.has_rival_clocks) {
                key.push(match inputs.grain {
                    Some(grain) => phase.elapsed / grain,
                    None if next - phase.elapsed <= MOMENT => u64::MAX,
                    None => (phase.elapsed as f64 / *next as f64 * BUCKETS) as u64,
                });
            }
            for row in conditions(&self.rules.encounters[phase.encounter].phases[phase.phase]) {
                if let Test::Gained(signal, count) = row.test {
                    key.push(player.gained(phase, signal.index()).min(count) as u64);
                }
            }
        }
        key
    }

    fn mission_key(&self, kept: &Kept, key: &mut Vec<u64>) {
        let record = &self.rules.missions[kept.mission];
        let completions = self.player.completions(kept.mission);
        key.push(completions.min(1).into());
        if kept.followed.is_empty() || completions > 0 && !record.repeatable {
            return;
        }
        let is_accepted = self.player.status(kept.mission).is_accepted();
        let progress = self.player.progress(kept.mission);
        for &index in &kept.followed {
            let objective = &record.objectives[index];
            key.push(if is_accepted { progress[index].into() } else { 0 });
            if let GoalRecord::Collect(item) = objective.goal
                && self.rules.supplies[&item.index()].is_scarce
            {
                let count = u64::from(objective.count);
                let unused = Probe::collected(&self.player.campaign, item.index())
                    .saturating_sub(count * u64::from(completions));
                key.push(unused.min(if record.repeatable {
                    self.slice.inputs.items[&item.index()].max_held
                } else {
                    count
                }));
            }
        }
    }

    fn signal_key(&self, signal: usize) -> u64 {
        let inputs = &self.slice.inputs.signals[&signal];
        let value = self.player.signal(signal);
        let (Some(&low), Some(&high)) = (inputs.values.first(), inputs.values.last()) else { return 0 };
        let bucket = |last: f64| inputs.class(value) << 8 | ((value / last).clamp(0.0, 2.0) * BUCKETS) as u64;
        match self.rules.signals[signal].source {
            Source::Counter => {
                // Further from every threshold than all the changes together, it is as good as at that distance.
                // Values between its start and a threshold all differ, since repeats can cover any distance.
                let start = self.rules.signals[signal].initial.unwrap_or_default();
                let writes = self.rules.writes(Var::Signal(signal));
                let total = |sign: i64| writes.iter().map(|write| (write.amount * sign).max(0) as f64).sum::<f64>();
                (value.clamp(low.min(start) - total(1), high.max(start) + total(-1)) + 0.0).to_bits()
            }
            Source::Event => value.min(high).to_bits(),
            Source::Accumulated { .. } if self.slice.inputs.has_rival_clocks || inputs.has_followers => bucket(high),
            Source::Mapped { output: [first, last], smoothing, .. } if smoothing > 0.0 && inputs.has_followers => {
                inputs.class(value) << 8 | ((value - first) / (last - first) * BUCKETS) as u64
            }
            Source::Count | Source::Metric if inputs.has_followers => (value.clamp(low, high) + 0.0).to_bits(),
            _ => inputs.class(value),
        }
    }

    /// All that the player and the game can do now, with what makes progress before what sets it back.
    pub fn moves(&self) -> Vec<Move> {
        let playing = self.playing();
        let mut actions = Vec::new();
        let mut setbacks = Vec::new();
        for kept in &self.kept {
            self.mission_actions(kept, &mut actions, &mut setbacks);
        }
        self.input_actions(&playing, &mut actions);
        self.supply_actions(&mut actions);
        for &encounter in &self.slice.scope.encounters {
            self.encounter_actions(encounter, &playing, &mut actions, &mut setbacks);
        }
        if self.player.is_unsettled {
            actions.push(Action::Wait(0));
        }
        let mut moves: Vec<_> = actions.into_iter().map(Move::Do).collect();
        let remaining = |phase: &Playing| {
            self.timers(phase).iter().find(|timer| **timer > phase.elapsed).map(|timer| timer - phase.elapsed)
        };
        let next_timer = playing.iter().filter_map(remaining).min();
        if next_timer.is_some() || self.next_crossing().is_some() {
            let limit = next_timer.unwrap_or(u64::MAX);
            moves.push(Move::Wait(self.slice.inputs.grain.map_or(limit, |grain| grain.min(limit))));
            match (self.slice.inputs.grain, next_timer) {
                (Some(_), None) => moves.push(Move::Wait(limit)),
                (None, Some(_)) if self.slice.inputs.has_rival_clocks && limit > MOMENT => {
                    moves.push(Move::Wait(limit - MOMENT))
                }
                _ => {}
            }
        }
        moves.extend(setbacks.into_iter().map(Move::Do));
        moves
    }

    /// Taking each of these stubs as turned in, if it can still be.
    pub fn assumptions(&self, stubs: &[usize]) -> Vec<Move> {
        let is_used_up = |stub: usize| {
            !self.rules.missions[stub].repeatable
                && self.counted_stubs.contains(&stub)
                && self.player.completions(stub) > 0
        };
        stubs.iter().filter(|stub| !is_used_up(**stub)).map(|stub| Move::Do(Action::Assume(*stub))).collect()
    }

    fn mission_actions(&self, kept: &Kept, actions: &mut Vec<Action>, setbacks: &mut Vec<Action>) {
        let mission = kept.mission;
        let record = &self.rules.missions[mission];
        let status = self.player.status(mission);
        if !status.is_accepted() {
            if status == MissionStatus::Available {
                actions.push(if kept.is_instant { Action::Play(mission) } else { Action::Accept(mission) });
            }
            if record.external && (record.repeatable || status != MissionStatus::Completed) {
                actions.push(Action::Grant(mission));
            }
            return;
        }
        if kept.can_abandon {
            setbacks.push(Action::Abandon(mission));
        }
        let is_over =
            record.encounter.is_none_or(|it| self.player.encounter_status(it.index()) == EncounterStatus::Completed);
        let progress = if kept.followed.is_empty() { Vec::new() } else { self.player.progress(mission) };
        let mut is_met = true;
        for &index in &kept.followed {
            let objective = &record.objectives[index];
            let left = objective.count - progress[index];
            is_met &= objective.optional || left == 0;
            if let (GoalRecord::Signal(signal), 1..) = (objective.goal, left) {
                actions.push(Action::AddToSignal(signal.index(), left.into()));
            }
        }
        if is_over && is_met {
            actions.push(Action::Finish(mission));
        }
    }

    fn encounter_actions(
        &self,
        encounter: usize,
        playing: &[Playing],
        actions: &mut Vec<Action>,
        setbacks: &mut Vec<Action>,
    ) {
        let is_free = self.rules.owners[encounter].is_none();
        match self.player.encounter_status(encounter) {
            EncounterStatus::Playing => {
                let phases = &self.rules.encounters[encounter].phases;
                let mut playing = playing.iter().filter(|phase| phase.encounter == encounter);
                if playing.clone().any(|phase| phases[phase.phase].skippable) {
                    setbacks.push(Action::Skip(encounter));
                }
                // The game forces a phase that waits for it, once all else that the phase waits for holds.
                if let Some(cursor) = playing.next()
                    && let until = &phases[cursor.phase].until
                    && until.iter().any(|row| matches!(row.test, Test::Manual))
                    && holds(until, &mut |row| {
                        matches!(row.test, Test::Manual) || self.player.passes(row, Some(cursor))
                    })
                {
                    actions.push(Action::Force(encounter));
                }
                setbacks.push(Action::Fail(encounter));
                if is_free {
                    setbacks.push(Action::Stop(encounter));
                }
                return;
            }
            EncounterStatus::Failed => actions.push(Action::Retry(encounter)),
            _ => {}
        }
        if is_free {
            actions.push(Action::Start(encounter));
        }
    }

    fn input_actions(&self, playing: &[Playing], actions: &mut Vec<Action>) {
        let player = &*self.player;
        let nearby = self.nearby(playing);
        for var in self.slice.vars.keys() {
            match *var {
                var if self.rules.is_free(var) && nearby.as_ref().is_some_and(|nearby| !nearby.contains(&var)) => {}
                Var::Flag(flag) if self.rules.flags[flag].external => {
                    actions.push(Action::SetFlag(flag, !player.is_set(flag)))
                }
                Var::Unlock(unlock)
                    if self.rules.unlocks[unlock].external
                        && !player.campaign.is_unlocked(self.rules.handle(unlock)) =>
                {
                    actions.push(Action::Unlock(unlock));
                }
                Var::Level => {
                    let higher = self.slice.inputs.levels.iter().filter(|level| **level > player.campaign.level());
                    actions.extend(higher.map(|level| Action::ReachLevel(*level)));
                }
                Var::Signal(signal) if self.rules.is_free(*var) => {
                    let values = self.slice.inputs.signals[&signal]
                        .values
                        .iter()
                        .filter(|value| **value != player.signal(signal));
                    actions.extend(values.map(|value| Action::SetSignal(signal, *value)));
                }
                Var::Signal(signal) if matches!(self.rules.signals[signal].source, Source::Event) => {
                    let amounts = self.event_amounts(signal, playing);
                    actions.extend(amounts.into_iter().map(|amount| Action::AddToSignal(signal, amount as f64)));
                }
                _ => {}
            }
        }
    }

    fn event_amounts(&self, signal: usize, playing: &[Playing]) -> BTreeSet<u64> {
        let inputs = &self.slice.inputs.signals[&signal];
        let total = self.player.signal(signal);
        let mut gaps: Vec<_> = inputs.values.iter().map(|value| value - total).collect();
        for phase in playing {
            for row in conditions(&self.rules.encounters[phase.encounter].phases[phase.phase]) {
                if let Test::Gained(counted, count) = row.test
                    && counted.index() == signal
                {
                    gaps.push(count - self.player.gained(phase, signal));
                }
            }
        }
        let largest = gaps.iter().copied().fold(0.0, f64::max).ceil();
        if inputs.max_count.max(largest) <= MAX_SMALL_COUNT {
            return (1..=largest as u64).collect();
        }
        gaps.into_iter().filter(|gap| *gap > 0.0).map(|gap| gap.ceil() as u64).collect()
    }

    fn supply_actions(&self, actions: &mut Vec<Action>) {
        for &item in &self.slice.scope.items {
            if let Some(drop) = self.rules.supplies[&item].drops.iter().position(|drop| self.player.holds(&drop.when)) {
                actions.extend(self.slice.inputs.items[&item].amounts.iter().map(|count| Action::Loot {
                    item,
                    drop,
                    count: *count,
                }));
            }
        }
        for actor in self.slice.kept.range(Actor::Exchange(0)..) {
            let Actor::Exchange(exchange) = *actor else { continue };
            let affordable = self.player.times_affordable(exchange);
            let wanted = self.slice.inputs.times_wanted(&self.rules.exchanges[exchange].gives);
            if affordable.min(wanted) > 1 {
                actions.push(Action::Exchange { exchange, times: affordable.min(wanted) });
            }
            if affordable > 0 {
                actions.push(Action::Exchange { exchange, times: 1 });
            }
        }
    }

    fn wait(&mut self, limit: u64, actions: &mut Vec<Action>) {
        let classes = |board: &Self| {
            let signals = board.slice.scope.signals.iter();
            signals
                .map(|signal| board.slice.inputs.signals[signal].class(board.player.signal(*signal)))
                .collect::<Vec<_>>()
        };
        let before = classes(self);
        let mut left = limit;
        for _ in 0..MAX_TICKS {
            let time = match self.next_crossing() {
                Some(crossing) => crossing.min(left),
                None if limit == u64::MAX => return,
                None => left,
            };
            actions.push(Action::Wait(time));
            self.perform(Action::Wait(time));
            left -= time;
            if left == 0 || classes(self) != before {
                return;
            }
        }
    }

    /// About how long until a signal that is moving passes a threshold. A real tick then shows whether it has.
    fn next_crossing(&self) -> Option<u64> {
        let player = &*self.player;
        let times = self.slice.scope.signals.iter().filter_map(|&signal| {
            let inputs = &self.slice.inputs.signals[&signal];
            let value = player.signal(signal);
            let passing = |end: f64| {
                let cuts = inputs.cuts.iter().filter(move |cut| {
                    let passes = |value: f64| if cut.is_upper { value <= cut.at } else { value >= cut.at };
                    passes(value) != passes(end)
                });
                cuts.map(|cut| cut.at).min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
            };
            match self.rules.signals[signal].source {
                Source::Accumulated { rate, max, boost, factor } => {
                    let is_boosted = boost.is_some_and(|flag| player.is_set(flag.index()));
                    let rate = player.signal(rate.index()) * if is_boosted { factor } else { 1.0 };
                    let end = if rate > 0.0 { max } else { 0.0 };
                    let wanted = inputs
                        .values
                        .iter()
                        .copied()
                        .filter(|wanted| inputs.has_followers && (wanted - value) * rate > 0.0);
                    let targets = passing(end).into_iter().chain(wanted).filter(|_| rate != 0.0);
                    targets.map(|target| (target - value) / rate).min_by(f64::total_cmp)
                }
                Source::Mapped { from, input: [low, high], output: [first, last], power, smoothing }
                    if smoothing > 0.0 =>
                {
                    let share = libm::pow(((player.signal(from.index()) - low) / (high - low)).clamp(0.0, 1.0), power);
                    let goal = first * (1.0 - share) + last * share;
                    // What follows it sees it move in small steps, as it would over many frames.
                    if inputs.has_followers && (value - goal).abs() > 1e-4 * (last - first).abs() {
                        return Some(smoothing / 8.0);
                    }
                    let share_left = (passing(goal)? - goal) / (value - goal);
                    Some(-smoothing * libm::log(share_left.clamp(1e-10, 1.0)))
                }
                _ => None,
            }
        });
        times.map(|time| micros(time).clamp(1, 1 << 50)).min()
    }
}
