//! Deadlines that an `Accumulated` signal cannot meet from its initial value.
//!
//! Such a phase can be won, by letting the total grow before the encounter starts or over failed tries, so the search
//! finds a route. No author means that.

use fwc_runtime::format::seconds;
use fwc_runtime::missions::format::{OnFail, PhaseRecord, Row, Source, Test};

use super::inputs::conditions;
use super::needs::unavoidable_phases;
use super::rules::{Rules, Var, tested};
use crate::missions::conditions::holds;
use crate::missions::signals::values;

pub struct HeadStart {
    pub encounter: usize,
    pub phase: usize,
    /// The row of its `until`, and that row's signal.
    pub row: usize,
    pub signal: usize,
    /// In seconds from the start of the encounter.
    pub needed: f64,
    pub allowed: f64,
}

pub fn find(rules: &Rules) -> Vec<HeadStart> {
    let mut found = Vec::new();
    for (encounter, record) in rules.encounters.iter().enumerate() {
        let phases = &record.phases;
        let is_unavoidable = unavoidable_phases(phases);
        for phase in (0..phases.len()).filter(|phase| is_unavoidable[*phase]) {
            let until = &phases[phase].until;
            let times = until.iter().enumerate().filter_map(|(row, test)| Some((row, time_to_reach(rules, test)?)));
            let Some((row, (signal, needed))) = times.max_by(|a, b| a.1.1.total_cmp(&b.1.1)) else { continue };
            let Some(allowed) = latest_end(phases, phase) else { continue };
            let is_in_time = |row: &Row| {
                time_to_reach(rules, row)
                    .is_none_or(|(signal, time)| time <= allowed || is_awaited_elsewhere(rules, signal, encounter))
            };
            if !holds(until, &mut |row| is_in_time(row)) {
                found.push(HeadStart { encounter, phase, row, signal, needed, allowed });
            }
        }
    }
    found
}

/// For a test of an `Accumulated` signal: the signal, and the seconds that it takes at its fastest.
fn time_to_reach(rules: &Rules, row: &Row) -> Option<(usize, f64)> {
    let Test::AtLeast(signal, bound) = row.test else { return None };
    let record = &rules.signals[signal.index()];
    let Source::Accumulated { rate, factor, .. } = record.source else { return None };
    let fastest = values(&rules.signals[rate.index()].source).end() * factor.max(1.0);
    (fastest > 0.0).then(|| (signal.index(), (bound - record.initial.unwrap_or_default()) / fastest))
}

/// The most seconds from the start of the encounter in which a phase can be completed, if there is a most.
fn latest_end(phases: &[PhaseRecord], phase: usize) -> Option<f64> {
    let around = std::iter::successors(Some(phase), |phase| phases[*phase].parent.map(|parent| parent as usize));
    let limits = around.filter_map(|limited| {
        let mut total = phases[limited].deadline?;
        for earlier in &phases[..limited] {
            let waits = match earlier.until[..] {
                [] => 0,
                [Row { test: Test::Timer(wait), .. }] => wait,
                _ => earlier.deadline?,
            };
            total = total.saturating_add(waits);
        }
        Some(total)
    });
    let goes_round = |(index, phase): (usize, &PhaseRecord)| {
        let mut jumps = phase.branches.iter().filter_map(|branch| branch.to);
        phase.repeat > 0
            || matches!(phase.on_fail, OnFail::Retry | OnFail::Goto(_))
            || jumps.any(|to| to as usize <= index)
    };
    if phases[..=phase].iter().enumerate().any(goes_round) { None } else { limits.min().map(seconds) }
}

/// Whether other content waits for the signal, so that a head start may be meant.
fn is_awaited_elsewhere(rules: &Rules, signal: usize, encounter: usize) -> bool {
    let others = rules.encounters.iter().enumerate().filter(|(other, _)| *other != encounter);
    let rows = others.flat_map(|(_, other)| other.phases.iter().flat_map(conditions));
    let mut rows = rows.chain(rules.missions.iter().flat_map(|mission| &mission.requires));
    let mut tracks = rules.tracks.iter().filter(|track| track.signal.index() == signal);
    rows.any(|row| tested(row).is_some_and(|(var, _)| var == Var::Signal(signal)))
        || tracks.any(|track| {
            let is_own = track.mission.is_some_and(|mission| Some(mission.index()) == rules.owners[encounter]);
            !is_own && track.stages.iter().any(|stage| !stage.results.is_empty())
        })
}
