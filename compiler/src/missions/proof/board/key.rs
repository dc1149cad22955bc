//! Which states are alike.

use fwc_runtime::missions::format::{GoalRecord, Probe, Source, Test};

use super::{Board, Kept, MOMENT};
use crate::missions::proof::inputs::{conditions, gcd};
use crate::missions::proof::rules::Var;

/// A clock or a total that varies freely is told apart in this many steps.
const BUCKETS: f64 = 16.0;
/// The most values of a counter that are told apart beyond its thresholds.
const MAX_PERIOD: u64 = 60;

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
        let bucket = |last: f64| inputs.class(value) << 8 | ((value / last).clamp(0.0, 2.0) * BUCKETS) as u64;
        match self.rules.signals[signal].source {
            Source::Counter => {
                // Further from every threshold than all the changes together, it is as good as at that distance.
                // Values between its start and a threshold all differ, since repeats can cover any distance.
                let start = self.rules.signals[signal].initial.unwrap_or_default();
                let writes = self.rules.writes(Var::Signal(signal));
                let total = |sign: i64| writes.iter().map(|write| (write.amount * sign).max(0) as f64).sum::<f64>();
                let (low, high) = (low.min(start) - total(1), high.max(start) + total(-1));
                // Repeats that bring it back in steps of more than one can land on a threshold or pass over it.
                let beyond = value - value.clamp(low, high);
                let back = writes.iter().filter(|write| (write.amount as f64) * beyond < 0.0);
                let period =
                    back.map(|write| write.amount.unsigned_abs()).fold(1, |a, b| (a / gcd(a, b) * b).min(MAX_PERIOD));
                (value - beyond + beyond % period as f64 + 0.0).to_bits()
            }
            Source::Event => value.min(high).to_bits(),
            Source::Accumulated { .. } | Source::Mapped { .. } if !is_timed => inputs.class(value),
            Source::Accumulated { .. } if self.slice.inputs.has_rival_clocks || inputs.has_followers => bucket(high),
            Source::Mapped { output: [first, last], smoothing, .. } if smoothing > 0.0 && inputs.has_followers => {
                inputs.class(value) << 8 | ((value - first) / (last - first) * BUCKETS) as u64
            }
            Source::Count | Source::Metric if inputs.has_followers => (value.clamp(low, high) + 0.0).to_bits(),
            _ => inputs.class(value),
        }
    }
}
