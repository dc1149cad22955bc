//! Phases that wait for their signals to have values that they cannot have, or that would fail the phase.

use std::collections::BTreeMap;

use fwc_runtime::missions::Signal;
use fwc_runtime::missions::format::{PhaseRecord, Row, Test};

use super::codes::CONTRADICTORY_CONDITIONS;
use super::conditions;
use super::encounters::Written;
use super::signals::{Signals, values};
use crate::prelude::*;

/// Rows tested for one pair of conditions. Past it, the pair is taken to agree.
const MAX_WORK: usize = 20_000;

pub fn check(phases: &[PhaseRecord], written: &[Written], cx: &mut Context) {
    for (index, phase) in phases.iter().enumerate() {
        let until = written[index].at.field("until");
        if !can_hold_without(&phase.until, &[], cx) {
            let message = format!("phase {:?} waits for thresholds that can never be met together", phase.id);
            cx.error(CONTRADICTORY_CONDITIONS, until, message).help("if one of them should be enough, write `Any`");
            continue;
        }
        let parent = |index: &usize| Some(phases[*index].parent? as usize);
        let mut around = std::iter::successors(Some(index), parent);
        // A `fail_when` that holds whatever is waited for is reported for its own phase alone.
        let failing = around.find(|other| {
            let fail_when = &phases[*other].fail_when;
            thresholds(fail_when).next().is_some()
                && !can_hold_without(&phase.until, fail_when, cx)
                && (*other == index || can_hold_without(&[], fail_when, cx))
        });
        if let Some(other) = failing {
            let message = format!("phase {:?} always fails before it can be completed", phase.id);
            let finding = cx.error(CONTRADICTORY_CONDITIONS, written[other].at.field("fail_when"), message);
            if phase.until.is_empty() {
                finding.label("this always holds");
            } else {
                finding.label("this holds whenever `until` does").also(until, "it waits for this");
            }
        }
    }
}

fn thresholds(rows: &[Row]) -> impl Iterator<Item = (Link<Signal>, f64)> {
    rows.iter().filter_map(|row| match row.test {
        Test::AtLeast(signal, threshold) | Test::AtMost(signal, threshold) => Some((signal, threshold)),
        _ => None,
    })
}

/// Tries each signal on, below and above each of its thresholds, which covers every way that they can fall.
fn can_hold_without(wanted: &[Row], avoided: &[Row], cx: &mut Context) -> bool {
    let mut choices = BTreeMap::<Link<Signal>, Vec<f64>>::new();
    for (signal, threshold) in thresholds(wanted).chain(thresholds(avoided)) {
        let Some(range) = cx.lowered_at::<Signals>(signal).map(|record| values(&record.source)) else { return true };
        let near = [threshold, threshold.next_down(), threshold.next_up()];
        choices.entry(signal).or_default().extend(near.map(|value| value.max(*range.start()).min(*range.end())));
    }
    let ways = choices.values().fold(1_usize, |ways, values| ways.saturating_mul(values.len()));
    ways.saturating_mul(wanted.len() + avoided.len()) > MAX_WORK
        || (0..ways).any(|mut way| {
            let chosen = choices.iter().map(|(signal, values)| {
                let value = values[way % values.len()];
                way /= values.len();
                (*signal, value)
            });
            let chosen = chosen.collect();
            (wanted.is_empty() || holds(wanted, &chosen, true))
                && (avoided.is_empty() || !holds(avoided, &chosen, false))
        })
}

/// Whether a condition holds at these values, if each test that is not a threshold gives `others`.
fn holds(rows: &[Row], chosen: &BTreeMap<Link<Signal>, f64>, others: bool) -> bool {
    conditions::holds(rows, &mut |row| match row.test {
        Test::AtLeast(signal, threshold) => chosen[&signal] >= threshold,
        Test::AtMost(signal, threshold) => chosen[&signal] <= threshold,
        _ => others,
    })
}
