//! The few values, amounts and waits that are worth trying in a slice.
//!
//! Signals and clocks have endless values, but content only compares them with thresholds. One value from each range
//! between those stands for the whole range.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use fwc_runtime::missions::format::{GoalRecord, OnFail, PhaseRecord, Row, Scope, Source, Test};

use super::counters::{Margin, margins};
use super::rules::{Actor, Rules, Var, tested};
use super::slice::Uses;
use crate::missions::encounters::Layout;
use crate::missions::signals::values;

/// With more inputs than this, only those that a nearby phase reads are changed.
const MAX_INPUTS_AT_ONCE: usize = 5;
/// Clocks that run together are stepped through every offset when that takes no more steps than this.
const MAX_GRAINS: u64 = 12;
const SECOND: u64 = 1_000_000;
const MAX_DEMAND: u64 = 1_000_000_000;

/// The test `value >= at`, or with `is_upper`, `value <= at`.
#[derive(Clone, Copy, PartialEq)]
pub struct Cut {
    pub at: f64,
    pub is_upper: bool,
}

#[derive(Default)]
pub struct SignalInputs {
    pub cuts: Vec<Cut>,
    /// The values to try, or for an event, the totals, rising.
    pub values: Vec<f64>,
    pub has_followers: bool,
    /// The most occurrences that a phase or an objective counts.
    pub max_count: f64,
    /// For a counter: below its thresholds, and above them.
    pub margins: [Margin; 2],
}

impl SignalInputs {
    /// Equal for two values that no test tells apart.
    pub fn class(&self, value: f64) -> u64 {
        self.cuts.iter().filter(|cut| if cut.is_upper { value > cut.at } else { value >= cut.at }).count() as u64
    }
}

#[derive(Default)]
pub struct ItemInputs {
    /// How many to pick up at once.
    pub amounts: BTreeSet<u32>,
    /// Enough for everything in the slice.
    pub demand: u64,
    /// Holding more than this makes no difference.
    pub max_held: u64,
}

/// The game's inputs that matter at each point of an encounter.
pub struct Nearby {
    pub at_start: Vec<Var>,
    /// For each phase, as it is entered and while it plays.
    pub on_entry: Vec<Vec<Var>>,
    pub while_playing: Vec<Vec<Var>>,
}

#[derive(Default)]
pub struct Inputs {
    pub signals: HashMap<usize, SignalInputs>,
    pub items: HashMap<usize, ItemInputs>,
    pub levels: BTreeSet<u32>,
    /// Amounts of XP to try besides those that levels begin at.
    pub xp_totals: BTreeSet<u64>,
    /// The smoothed and `Accumulated` signals.
    pub timed_signals: Vec<usize>,
    /// By encounter, for each phase: its timers and its deadline, rising.
    pub timers: HashMap<usize, Vec<Vec<u64>>>,
    /// Whether two clocks can run at once, so that it matters when between two timers something is done.
    pub has_rival_clocks: bool,
    /// The step by which time passes. Without one it jumps to the next timer.
    pub grain: Option<u64>,
    /// How often that step has been halved, to settle a race.
    pub halvings: u32,
    /// By encounter. Empty when there are few enough inputs to try them all everywhere.
    pub nearby: HashMap<usize, Nearby>,
}

pub fn conditions(phase: &PhaseRecord) -> impl Iterator<Item = &Row> {
    phase.until.iter().chain(&phase.fail_when).chain(phase.branches.iter().flat_map(|branch| &branch.when))
}

impl Inputs {
    pub fn new(rules: &Rules, kept: &BTreeSet<Actor>, vars: &BTreeMap<Var, Uses>, scope: &Scope) -> Self {
        let mut inputs = Self::default();
        inputs.signals.extend(scope.signals.iter().map(|signal| (*signal, SignalInputs::default())));
        inputs.items.extend(scope.items.iter().map(|item| (*item, ItemInputs::default())));
        for actor in kept {
            inputs.note_actor(rules, *actor);
        }
        for item in &scope.items {
            let supply = &rules.supplies[item];
            let gates = supply.drops.iter().map(|drop| &drop.when).chain(supply.gifts.iter().map(|gift| &gift.when));
            gates.flatten().for_each(|row| inputs.note_row(row));
        }
        inputs.choose_values(rules, scope);
        inputs.choose_amounts(rules, kept);
        inputs.choose_grain(rules, scope);
        for &signal in scope.signals.iter().filter(|signal| matches!(rules.signals[**signal].source, Source::Counter)) {
            let margins = margins(rules, &inputs, kept, signal);
            inputs.signals.entry(signal).or_default().margins = margins;
        }
        if vars.keys().filter(|var| rules.is_free(**var)).count() > MAX_INPUTS_AT_ONCE {
            let nearby = |encounter: &usize| (*encounter, Nearby::new(rules, &rules.encounters[*encounter].phases));
            inputs.nearby = scope.encounters.iter().map(nearby).collect();
        }
        inputs
    }

    /// Whether timers and thresholds can come in more than one order.
    pub fn does_timing_matter(&self) -> bool {
        self.has_rival_clocks || self.timed_signals.len() > 1
    }

    /// Lets time pass in steps that are this many halvings shorter than usual.
    pub fn halve_steps(&mut self, halvings: u32) {
        let longest = self.timers.values().flatten().flatten().max().copied().unwrap_or(SECOND);
        let usual = self.grain.unwrap_or(longest / MAX_GRAINS);
        self.grain = Some((usual >> halvings).max(1));
        self.halvings = halvings;
    }

    /// Also tries what another campaign tells apart in one of these signals.
    pub fn add_signal_inputs(&mut self, signal: usize, other: &SignalInputs) {
        other.cuts.iter().for_each(|cut| self.note_cut(signal, *cut));
        let inputs = self.signals.entry(signal).or_default();
        inputs.max_count = inputs.max_count.max(other.max_count);
        inputs.has_followers |= other.has_followers;
        inputs.values.extend(&other.values);
        inputs.values.sort_by(f64::total_cmp);
        inputs.values.dedup();
    }

    /// After `timers` has changed. Each wait then goes to the next of them.
    pub fn try_every_timer(&mut self, rules: &Rules, scope: &Scope) {
        self.choose_grain(rules, scope);
        self.grain = None;
    }

    fn note_actor(&mut self, rules: &Rules, actor: Actor) {
        if let Some(encounter) = rules.encounter_of(actor) {
            let phases = &rules.encounters[encounter].phases;
            phases.iter().flat_map(conditions).for_each(|row| self.note_row(row));
            let timers = phases.iter().map(|phase| {
                let timers = conditions(phase).filter_map(|row| match row.test {
                    Test::Timer(wait @ 1..) => Some(wait),
                    _ => None,
                });
                timers.chain(phase.deadline).collect::<BTreeSet<_>>().into_iter().collect()
            });
            self.timers.insert(encounter, timers.collect());
        }
        match actor {
            Actor::Mission(mission) => {
                let luck = rules.luck.get(&mission).into_iter().flatten();
                rules.missions[mission].requires.iter().chain(luck).for_each(|row| self.note_row(row));
                for objective in &rules.missions[mission].objectives {
                    if let GoalRecord::Signal(signal) = objective.goal
                        && let Some(signal) = self.signals.get_mut(&signal.index())
                    {
                        signal.max_count = signal.max_count.max(objective.count.into());
                    }
                    if let Some(item) = rules.supplied_item(objective.goal).and_then(|item| self.items.get_mut(&item)) {
                        item.amounts.insert(objective.count);
                        item.demand += u64::from(objective.count);
                    }
                }
            }
            Actor::Track(track) => {
                let track = &rules.tracks[track];
                let back = if track.falling { track.hysteresis } else { -track.hysteresis };
                for stage in track.stages.iter().filter(|stage| !stage.results.is_empty() || !stage.on_leave.is_empty())
                {
                    self.note_cut(track.signal.index(), Cut { at: stage.at, is_upper: track.falling });
                    self.note_cut(track.signal.index(), Cut { at: stage.at + back, is_upper: track.falling });
                }
            }
            Actor::Encounter(_) | Actor::Exchange(_) => {}
        }
    }

    fn note_row(&mut self, row: &Row) {
        match row.test {
            Test::Level(level) => _ = self.levels.insert(level),
            Test::AtLeast(signal, at) => self.note_cut(signal.index(), Cut { at, is_upper: false }),
            Test::AtMost(signal, at) => self.note_cut(signal.index(), Cut { at, is_upper: true }),
            Test::Gained(signal, count) => {
                let signal = self.signals.entry(signal.index()).or_default();
                signal.max_count = signal.max_count.max(count);
            }
            _ => {}
        }
    }

    fn note_cut(&mut self, signal: usize, cut: Cut) {
        let cuts = &mut self.signals.entry(signal).or_default().cuts;
        if !cuts.contains(&cut) {
            cuts.push(cut);
        }
    }

    /// Works from each follower back to what the game reports.
    fn choose_values(&mut self, rules: &Rules, scope: &Scope) {
        let followed = |signal: &usize| rules.followed(*signal);
        let mut signals = scope.signals.clone();
        let depth = |signal: &usize| std::iter::successors(Some(*signal), followed).take(scope.signals.len()).count();
        signals.sort_by_cached_key(|signal| std::cmp::Reverse(depth(signal)));
        for signal in signals {
            let source = &rules.signals[signal].source;
            let inputs = self.signals.entry(signal).or_default();
            inputs.add_own_values(source);
            let wanted: Vec<_> = match *source {
                Source::Mapped { input: [low, high], output: [first, last], power, .. } => {
                    let shares = inputs.values.iter().map(|value| (value - first) / (last - first));
                    let inside = shares.filter(|share| *share > 0.0 && *share < 1.0);
                    inside.map(|share| low + libm::pow(share, 1.0 / power) * (high - low)).chain([low, high]).collect()
                }
                Source::Accumulated { .. } => {
                    let fast = 1000.0 * inputs.values.last().map_or(1.0, |largest| largest.clamp(1.0, 1e12));
                    vec![-fast, 0.0, fast]
                }
                _ => continue,
            };
            if let Some(source) = followed(&signal).and_then(|source| self.signals.get_mut(&source)) {
                source.has_followers = true;
                source.values.extend(wanted);
            }
        }
    }

    fn choose_amounts(&mut self, rules: &Rules, kept: &BTreeSet<Actor>) {
        let direct: HashMap<_, _> = self.items.iter().map(|(item, inputs)| (*item, inputs.demand)).collect();
        let exchanges = kept.iter().filter_map(|actor| match actor {
            Actor::Exchange(exchange) => Some(&rules.exchanges[*exchange]),
            _ => None,
        });
        let exchanges: Vec<_> = exchanges.collect();
        // Each round carries the demand one recipe further back. Recipes that lead in a circle add to it every time.
        for _ in 0..exchanges.len().min(4) {
            let mut demand = direct.clone();
            for exchange in &exchanges {
                let times = self.times_wanted(&exchange.gives).max(1);
                for stack in &exchange.takes {
                    demand.entry(stack.item.index()).and_modify(|demand| {
                        *demand = (*demand + u64::from(times) * u64::from(stack.count)).min(MAX_DEMAND);
                    });
                    self.items.entry(stack.item.index()).and_modify(|item| _ = item.amounts.insert(stack.count));
                }
            }
            for (item, inputs) in &mut self.items {
                inputs.demand = demand[item];
            }
        }
        for (item, inputs) in &mut self.items {
            inputs.amounts.insert(inputs.demand.clamp(1, MAX_DEMAND) as u32);
            let gifts: u64 = rules.supplies[item].gifts.iter().map(|gift| u64::from(gift.count)).sum();
            inputs.max_held = inputs.demand + gifts;
        }
    }

    /// How often an exchange must be used to give all that the slice can want.
    pub fn times_wanted(&self, gives: &[fwc_runtime::missions::format::Stack]) -> u32 {
        let times = gives
            .iter()
            .filter_map(|stack| Some(self.items.get(&stack.item.index())?.demand.div_ceil(stack.count.into())));
        times.max().unwrap_or(0).min(MAX_DEMAND) as u32
    }

    fn choose_grain(&mut self, rules: &Rules, scope: &Scope) {
        let is_timed = |signal: &usize| match rules.signals[*signal].source {
            Source::Mapped { smoothing, .. } => smoothing > 0.0,
            Source::Accumulated { .. } => true,
            _ => false,
        };
        self.timed_signals = scope.signals.iter().copied().filter(is_timed).collect();
        let has_moving_signal = !self.timed_signals.is_empty();
        let mut clocks = usize::from(has_moving_signal);
        for (encounter, timers) in &self.timers {
            let mut depths: Vec<usize> = Vec::new();
            for (phase, timers) in rules.encounters[*encounter].phases.iter().zip(timers) {
                depths.push(phase.parent.map_or(0, |parent| depths[parent as usize]) + usize::from(!timers.is_empty()));
            }
            clocks += depths.into_iter().max().unwrap_or(0);
        }
        self.has_rival_clocks = clocks > 1;
        let timers = self.timers.values().flatten().flatten().copied();
        let grain = timers.clone().fold(if has_moving_signal { SECOND } else { 0 }, gcd);
        if self.has_rival_clocks && timers.max().is_some_and(|longest| longest <= grain.saturating_mul(MAX_GRAINS)) {
            self.grain = Some(grain);
        }
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl SignalInputs {
    /// Adds one value from each range between its cuts to those that its followers want.
    fn add_own_values(&mut self, source: &Source) {
        let range = values(source);
        let is_whole = matches!(source, Source::Event | Source::Count);
        let allowed = |value: f64| (if is_whole { value.ceil() } else { value }).clamp(*range.start(), *range.end());
        let mut points: Vec<_> = self.cuts.iter().map(|cut| cut.at).collect();
        points.sort_by(f64::total_cmp);
        let between = points.windows(2).map(|pair| f64::midpoint(pair[0], pair[1]));
        let beside = points.iter().flat_map(|point| [point - 1.0, point + 1.0, point.next_down(), point.next_up()]);
        // A signal that follows another may never quite arrive at a value on the edge of a range.
        let candidates: Vec<_> = match source {
            Source::Mapped { output, .. } => {
                output.iter().copied().chain(between).chain(points.iter().copied()).collect()
            }
            _ if is_whole => points.iter().copied().chain(beside).collect(),
            _ => points.iter().copied().chain(between).chain(beside).collect(),
        };
        let mut chosen: Vec<_> = self.values.iter().map(|value| allowed(*value)).collect();
        let mut classes: BTreeSet<_> = BTreeSet::new();
        chosen.extend(candidates.into_iter().map(allowed).filter(|value| classes.insert(self.class(*value))));
        chosen.sort_by(f64::total_cmp);
        chosen.dedup();
        self.values = chosen;
    }
}

impl Nearby {
    fn new(rules: &Rules, phases: &[PhaseRecord]) -> Self {
        let layout = Layout::of(phases);
        let after = |phase: usize| {
            let record = &phases[phase];
            let on_fail = if let OnFail::Goto(to) = record.on_fail { Some(to) } else { None };
            let jumps = record.branches.iter().filter_map(|branch| branch.to).chain(on_fail).map(|to| to as usize);
            let starts_again = record.repeat > 0 || matches!(record.on_fail, OnFail::Retry);
            jumps.chain(layout.next[phase]).chain(starts_again.then_some(phase)).collect::<Vec<_>>()
        };
        let free_vars = |phase: usize| {
            conditions(&phases[phase]).filter_map(tested).map(|(var, _)| var).filter(|var| rules.is_free(*var))
        };
        // Entering a phase enters its first child, and passes straight through one that waits for nothing.
        let entering = |mut waiting: Vec<usize>| {
            let mut seen = BTreeSet::new();
            while let Some(phase) = waiting.pop() {
                if seen.len() < 64 && seen.insert(phase) {
                    match layout.first_child[phase] {
                        Some(child) => waiting.push(child),
                        None if phases[phase].until.is_empty() => waiting.extend(after(phase)),
                        None => {}
                    }
                }
            }
            seen.into_iter().flat_map(free_vars).collect::<Vec<_>>()
        };
        let around = |phase: usize| {
            std::iter::successors(Some(phase), |phase| phases[*phase].parent.map(|parent| parent as usize))
        };
        Self {
            at_start: entering(vec![0]),
            on_entry: (0..phases.len())
                .map(|phase| around(phase).flat_map(free_vars).chain(entering(vec![phase])).collect())
                .collect(),
            while_playing: (0..phases.len())
                .map(|phase| free_vars(phase).chain(entering(after(phase))).collect())
                .collect(),
        }
    }
}
