//! Which states are alike.

use fwc_runtime::missions::format::{GoalRecord, Probe, Source, Test};

use super::seen::Overshoot;
use super::{Board, Kept, MOMENT};
use crate::missions::proof::inputs::conditions;
use crate::missions::proof::rules::Var;

/// A clock or a total that varies freely is told apart in this many steps.
const BUCKETS: f64 = 16.0;

impl Board<'_, '_> {
    /// Equal for states from which play can go the same ways.
    pub fn key(&self) -> Vec<u64> {
        self.key_with(true)
    }

    /// Also equal for states that differ only in how near their clocks and moving signals are to the next threshold.
    pub fn timeless_key(&self) -> Vec<u64> {
        self.key_with(false)
    }

    fn key_with(&self, is_timed: bool) -> Vec<u64> {
        let player = &*self.player;
        let inputs = &self.slice.inputs;
        let mut key = Vec::with_capacity(self.original.len());
        Probe::save_discrete(&player.campaign, &self.discrete, &mut key);
        key.push(player.is_unsettled.into());
        let idle = self.relevance.idle(player);
        let level = if idle.contains(&Var::Level) { 0 } else { player.campaign.level() };
        key.push(inputs.levels.range(..=level).count() as u64);
        if self.slice.has_level_limit() || !inputs.xp_totals.is_empty() {
            let for_levels = self.rules.levels.xp_for(inputs.levels.last().copied().unwrap_or(1));
            key.push(player.xp.min(for_levels.max(inputs.xp_totals.last().copied().unwrap_or(0))));
        }
        key.extend(self.counted_stubs.iter().map(|stub| u64::from(player.completions(*stub).min(1))));
        for kept in &self.kept {
            self.mission_key(kept, &mut key);
        }
        for item in &self.slice.scope.items {
            let is_idle = idle.contains(&Var::Item(*item));
            key.push(if is_idle { 0 } else { player.held(*item).min(inputs.items[item].max_held) });
        }
        let playing = self.playing();
        let nearby = self.nearby(&playing);
        for var in self.slice.vars.keys() {
            match *var {
                var if idle.contains(&var) => {}
                var if self.rules.is_free(var) && nearby.as_ref().is_some_and(|nearby| !nearby.contains(&var)) => {}
                Var::Flag(flag) if self.rules.flags[flag].external => key.push(player.is_set(flag).into()),
                Var::Signal(signal) => key.push(self.signal_key(signal, is_timed)),
                _ => {}
            }
        }
        for phase in &playing {
            let timers = self.timers(phase);
            let passed = timers.partition_point(|timer| *timer <= phase.elapsed);
            key.push(passed as u64);
            if let Some(next) = timers.get(passed)
                && is_timed
                && inputs.has_rival_clocks
            {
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

    fn signal_key(&self, signal: usize, is_timed: bool) -> u64 {
        let inputs = &self.slice.inputs.signals[&signal];
        let value = self.player.signal(signal);
        let (Some(&low), Some(&high)) = (inputs.values.first(), inputs.values.last()) else { return 0 };
        let buckets = BUCKETS * f64::from(1 << self.slice.inputs.halvings);
        let bucket = |last: f64| inputs.class(value) << 16 | ((value / last).clamp(0.0, 2.0) * buckets) as u64;
        match self.rules.signals[signal].source {
            Source::Counter => {
                let (beyond, period) = self.beyond_margins(signal);
                (value - beyond + beyond % period.max(1) as f64 + 0.0).to_bits()
            }
            Source::Event => value.min(high).to_bits(),
            Source::Accumulated { .. } | Source::Mapped { .. } if !is_timed => inputs.class(value),
            Source::Accumulated { .. } if self.slice.inputs.has_rival_clocks || inputs.has_followers => bucket(high),
            Source::Mapped { output: [first, last], smoothing, .. } if smoothing > 0.0 && inputs.has_followers => {
                inputs.class(value) << 16 | ((value - first) / (last - first) * buckets) as u64
            }
            Source::Count | Source::Metric if inputs.has_followers => (value.clamp(low, high) + 0.0).to_bits(),
            _ => inputs.class(value),
        }
    }

    /// How far a counter is past its margins, and the period of that side.
    fn beyond_margins(&self, counter: usize) -> (f64, u64) {
        let inputs = &self.slice.inputs.signals[&counter];
        let (Some(low), Some(high)) = (inputs.values.first(), inputs.values.last()) else { return (0.0, 0) };
        // Values between its start and a threshold all differ, since repeats can cover any distance.
        let (start, value) = (self.rules.signals[counter].initial.unwrap_or_default(), self.player.signal(counter));
        let [below, above] = inputs.margins;
        let beyond = value - value.clamp(low.min(start) - below.width, high.max(start) + above.width);
        (beyond, if beyond < 0.0 { below.period } else { above.period })
    }

    /// It is empty when no counter can come back.
    pub(super) fn overshoot(&self) -> Overshoot {
        let inputs = &self.slice.inputs;
        let mut overshoot = Overshoot::default();
        for &counter in &self.slice.scope.signals {
            if inputs.signals[&counter].margins.iter().all(|margin| margin.period == 0) {
                continue;
            }
            let (beyond, period) = self.beyond_margins(counter);
            let distance = if period > 0 { beyond.abs() as u64 } else { 0 };
            let uses = &self.slice.vars[&Var::Signal(counter)];
            let is_harmful = uses.is_forcing || if beyond < 0.0 { uses.wants_high } else { uses.wants_low };
            overshoot.debts.push(if is_harmful { distance } else { 0 });
            overshoot.reserves.push(if is_harmful { 0 } else { distance });
        }
        if !overshoot.debts.is_empty() {
            let spare = |item: &usize| self.player.held(*item).saturating_sub(inputs.items[item].max_held);
            overshoot.reserves.extend(self.slice.scope.items.iter().map(spare));
        }
        overshoot
    }
}
