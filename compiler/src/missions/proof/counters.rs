//! How far a counter has to be followed past its thresholds.
//!
//! Repeatable missions can take a counter anywhere. Once it is further out than all that can bring it back a limited
//! number of times, only a change that can be repeated for ever matters, and that covers any distance.
//!
//! Where the way back uses up what the way out gave, each round can lose a little. A search meets that loss near the
//! thresholds, by going out and back in turn. It is followed further only if the way out can shut before the way back.

use std::collections::BTreeSet;

use fwc_runtime::missions::format::{Row, Source, Test};

use super::inputs::{Inputs, conditions, gcd};
use super::rules::{Actor, Rules, Var, tested};

/// The most values of a counter that are told apart beyond its margins.
const MAX_PERIOD: u64 = 60;

/// What can bring a counter back from one side.
#[derive(Clone, Copy, Default)]
pub struct Margin {
    /// By how much in all, counting once what can be repeated for ever.
    pub width: f64,
    /// Repeats in steps of more than one can land on a threshold or pass over it. Values this far apart do the same.
    /// It is 0 when nothing brings the counter back.
    pub period: u64,
}

/// Below the thresholds, and above them.
pub fn margins(rules: &Rules, inputs: &Inputs, kept: &BTreeSet<Actor>, counter: usize) -> [Margin; 2] {
    [1, -1].map(|sign| {
        let mut margin = Margin::default();
        for write in rules.writes(Var::Signal(counter)).iter().filter(|write| write.amount * sign > 0) {
            let plays = match write.actor {
                Actor::Mission(mission) if kept.contains(&write.actor) => most_plays(rules, inputs, mission, counter),
                _ => 1.0,
            };
            let (step, period) = (write.amount.unsigned_abs(), margin.period.max(1));
            margin.width += step as f64 * plays;
            margin.period = (period / gcd(period, step) * step).min(MAX_PERIOD);
        }
        margin.width += longest_run(rules, inputs, kept, counter, sign);
        margin
    })
}

/// How far out a run of repeats must go for a small loss on each to add up to the counter's whole range. It is 0
/// unless that run can be followed by a point of no return, and then by a way back that has a cost.
fn longest_run(rules: &Rules, inputs: &Inputs, kept: &BTreeSet<Actor>, counter: usize, sign: i64) -> f64 {
    let writes = rules.writes(Var::Signal(counter));
    let repeats = writes.iter().filter_map(|write| match write.actor {
        Actor::Mission(mission) if kept.contains(&write.actor) && rules.missions[mission].repeatable => {
            Some((mission, write.amount * sign))
        }
        _ => None,
    });
    let is_other = |var: Var| var != Var::Signal(counter);
    let has_cost = |mission: usize| {
        rules.writes_of(Actor::Mission(mission)).into_iter().any(|(var, _)| match var {
            Var::Item(item) => inputs.items.contains_key(&item),
            Var::Signal(signal) => is_other(var) && inputs.signals.contains_key(&signal),
            _ => false,
        })
    };
    let can_shut = |mission: usize| {
        rules.missions[mission].requires.iter().filter_map(tested).any(|(var, wants_high)| match var {
            Var::Done(_) | Var::Unlock(_) | Var::Level => !wants_high,
            Var::Flag(_) => !rules.is_free(var),
            _ => false,
        })
    };
    if !repeats.clone().any(|(mission, amount)| amount > 0 && has_cost(mission)) {
        return 0.0;
    }
    let steps = repeats.filter(|(mission, amount)| *amount < 0 && can_shut(*mission));
    let step = steps.map(|(_, amount)| amount.unsigned_abs()).max().unwrap_or(0);
    let least_loss = writes.iter().fold(0, |unit, write| gcd(unit, write.amount.unsigned_abs())).max(1);
    let start = rules.signals[counter].initial.unwrap_or_default();
    let range = inputs.signals[&counter].values.iter().map(|value| (value - start).abs()).fold(0.0, f64::max);
    (range / least_loss as f64 + 1.0).ceil() * step as f64
}

/// No fewer than the times that a mission can be played before it has used up something other than `counter`. It is 1
/// for a mission that uses nothing up.
fn most_plays(rules: &Rules, inputs: &Inputs, mission: usize, counter: usize) -> f64 {
    let record = &rules.missions[mission];
    if !record.repeatable {
        return 1.0;
    }
    let mut plays: f64 = 1.0;
    for objective in &record.objectives {
        if let Some(item) = rules.supplied_item(objective.goal).and_then(|item| inputs.items.get(&item)) {
            plays = plays.max(item.max_held.div_ceil(objective.count.max(1).into()) as f64);
        }
    }
    let phases = record.encounter.iter().flat_map(|encounter| &rules.encounters[encounter.index()].phases);
    for row in record.requires.iter().chain(phases.flat_map(conditions)) {
        if tested(row).is_some_and(|(var, _)| var != Var::Signal(counter)) {
            plays = plays.max(plays_within(rules, mission, row));
        }
    }
    plays
}

/// No fewer than the times that a mission can be played before what it does itself changes the result of a test.
fn plays_within(rules: &Rules, mission: usize, row: &Row) -> f64 {
    let Some((var, _)) = tested(row) else { return 1.0 };
    let xp = rules.missions[mission].xp;
    let writes = rules.writes(var);
    let is_own = writes.iter().any(|write| rules.mission_of(write.actor) == Some(mission));
    let all_changes: f64 = writes.iter().map(|write| write.amount.unsigned_abs() as f64).sum();
    match row.test {
        Test::Level(level) if row.negated && xp > 0 => rules.levels.xp_for(level).div_ceil(xp) as f64,
        Test::Flag(_) if is_own => all_changes,
        Test::AtLeast(signal, bound) | Test::AtMost(signal, bound) if is_own => {
            let signal = &rules.signals[signal.index()];
            match signal.source {
                Source::Counter => (bound - signal.initial.unwrap_or_default()).abs().ceil() + all_changes,
                _ => 1.0,
            }
        }
        _ => 1.0,
    }
}
