//! When a reward that comes by chance can be counted on, without a search of what each miss leads to.
//!
//! It can if the player is able to play the mission again until it comes, and the extra tries change nothing. So the
//! mission must be on offer again straight away, and whatever a try uses up or pushes on must no longer matter.

use std::collections::BTreeMap;

use fwc_runtime::format::Link;
use fwc_runtime::missions::format::{GoalRecord, Moment, Row, Test};

use super::inputs::conditions;
use super::rules::{Actor, Rules, Var, tested};

/// The tests that must all pass after a turn-in for further tries to be free. `None` when they never are.
pub fn tests_for_free_tries(rules: &Rules, mission: usize) -> Option<Vec<Row>> {
    let record = &rules.missions[mission];
    let runs_out = record.objectives.iter().any(|objective| {
        let is_used = !objective.optional || matches!(objective.goal, GoalRecord::HandIn(_));
        is_used && rules.supplied_item(objective.goal).is_some_and(|item| rules.supplies[&item].is_scarce)
    });
    if runs_out {
        return None;
    }
    let mut tests = encounter_tests(rules, mission)?;
    for (signal, amount) in changes_of_one_try(rules, mission) {
        if (0..rules.signals.len()).any(|other| rules.followed(other) == Some(signal)) {
            return None;
        }
        tests.extend(beyond_thresholds(rules, signal, amount));
    }
    if record.xp > 0
        && let Some(last) = rules.levels.last()
        && let Some(limit) = rules.levels.limits.range(..=last).next_back()
    {
        tests.push(row(Test::Level(*limit)));
    }
    Some(tests)
}

fn row(test: Test) -> Row {
    Row { test, negated: false, depth: 0 }
}

/// What the encounter reads, and the game cannot put back, must already suit it.
fn encounter_tests(rules: &Rules, mission: usize) -> Option<Vec<Row>> {
    let actor = Actor::Mission(mission);
    let mut tests = Vec::new();
    for phase in rules.encounter_of(actor).iter().flat_map(|encounter| &rules.encounters[*encounter].phases) {
        if phase.branches.iter().flat_map(|branch| &branch.when).any(|row| !rules.can_be_put_back(row)) {
            return None;
        }
        let spared = phase.fail_when.iter().map(|row| Row { negated: !row.negated, ..*row });
        for test in phase.until.iter().cloned().chain(spared).filter(|row| !rules.can_be_put_back(row)) {
            let (var, wants_high) = tested(&test)?;
            let mut own = rules.writes(var).iter().filter(|write| rules.mission_of(write.actor) == Some(mission));
            if own.any(|write| (write.amount > 0) != wants_high) {
                return None;
            }
            tests.push(Row { depth: 0, ..test });
        }
    }
    Some(tests)
}

/// The counters and events that one try moves, and by how much.
fn changes_of_one_try(rules: &Rules, mission: usize) -> Vec<(usize, i64)> {
    let record = &rules.missions[mission];
    let mut totals = BTreeMap::<usize, i64>::new();
    for results in record.results.iter().filter(|results| matches!(results.moment, Moment::Accept | Moment::TurnIn)) {
        for addition in &results.additions {
            *totals.entry(addition.counter.index()).or_default() += i64::from(addition.amount);
        }
    }
    for objective in record.objectives.iter().filter(|objective| !objective.optional) {
        if let GoalRecord::Signal(event) = objective.goal {
            totals.insert(event.index(), 1);
        }
    }
    let phases = record.encounter.iter().flat_map(|encounter| &rules.encounters[encounter.index()].phases);
    for row in phases.flat_map(|phase| &phase.until) {
        if let Test::Gained(event, _) = row.test {
            totals.insert(event.index(), 1);
        }
    }
    totals.into_iter().filter(|(_, amount)| *amount != 0).collect()
}

/// The test that a signal is too far past every threshold that moving on could spoil, for anything to bring it back.
/// `None` when there is no such threshold.
fn beyond_thresholds(rules: &Rules, signal: usize, amount: i64) -> Option<Row> {
    let is_rising = amount > 0;
    let requires = rules.missions.iter().flat_map(|mission| &mission.requires);
    let against = requires.filter(|row| tested(row).is_some_and(|(_, wants_high)| wants_high != is_rising));
    let in_phases = rules.encounters.iter().flat_map(|encounter| &encounter.phases).flat_map(conditions);
    let bounds = against.chain(in_phases).filter_map(|row| match row.test {
        Test::AtLeast(tested, bound) | Test::AtMost(tested, bound) if tested.index() == signal => Some(bound),
        _ => None,
    });
    let tracks = rules.tracks.iter().filter(|track| track.signal.index() == signal);
    let stages = tracks
        .flat_map(|track| track.stages.iter().flat_map(|it| [-1.0, 1.0].map(|side| it.at + side * track.hysteresis)));
    let bounds = bounds.chain(stages);
    let writes = rules.writes(Var::Signal(signal)).iter();
    let back: i64 = writes.filter(|write| (write.amount > 0) != is_rising).map(|write| write.amount.abs()).sum();
    let (signal, margin) = (Link::new(signal), back as f64 + 1.0);
    let test = if is_rising {
        bounds.reduce(f64::max).map(|highest| Test::AtLeast(signal, highest.floor() + margin))
    } else {
        bounds.reduce(f64::min).map(|lowest| Test::AtMost(signal, lowest.ceil() - margin))
    };
    test.map(row)
}
