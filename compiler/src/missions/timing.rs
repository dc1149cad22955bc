//! The quickest way through each phase, which shows what can never be in time or never be reached.

use fwc_runtime::format::seconds;
use fwc_runtime::missions::format::{OnFail, PhaseRecord, Row, Test};
use petgraph::algo::dijkstra;
use petgraph::graphmap::DiGraphMap;

use super::codes::{DEADLINE_TOO_SHORT, ENDLESS_PHASES, LATE_CUE, UNREACHABLE_PHASE};
use super::conditions::members;
use super::encounters::{Layout, Written};
use crate::prelude::*;

/// In microseconds. One phase's time is held to 64 bits, so a sum over a list cannot overflow.
type Time = u128;

/// The least time that a phase can take.
#[derive(Clone, Copy, Default)]
struct Quickest {
    /// Through all of its iterations.
    completion: Time,
    /// Until it fails; `None` when it cannot.
    failure: Option<Time>,
}

struct Timing<'a> {
    phases: &'a [PhaseRecord],
    written: &'a [Written<'a>],
    layout: Layout,
    quickest: Vec<Quickest>,
}

pub fn check(phases: &[PhaseRecord], written: &[Written], cx: &mut Context) {
    let quickest = vec![Quickest::default(); phases.len()];
    let mut timing = Timing { phases, written, layout: Layout::of(phases), quickest };
    for index in (0..phases.len()).rev() {
        timing.quickest[index] = timing.measure(index, cx);
        timing.check_cues_and_branches(index, cx);
    }
    timing.through_list(0, false, cx);
}

impl Timing<'_> {
    fn list(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |phase| self.layout.next[*phase])
    }

    fn measure(&self, index: usize, cx: &mut Context) -> Quickest {
        let (phase, at, first_child) = (&self.phases[index], self.written[index].at, self.layout.first_child[index]);
        let passed_up = self.list(first_child).filter(|child| matches!(self.phases[*child].on_fail, OnFail::Fail));
        let own = [phase.deadline.map(Time::from), (!phase.fail_when.is_empty()).then(|| least_wait(&phase.fail_when))];
        let failure = passed_up.map(|child| self.quickest[child].failure).chain(own).flatten().min();

        let may_loop = failure.is_some() || phase.skippable;
        let inside = first_child.map_or(0, |first| self.through_list(first, may_loop, cx));
        let mut once = inside.max(least_wait(&phase.until));
        if let Some((field, verb, limit)) = missed_limit(phase, once) {
            let (limit, least) = (seconds(limit), seconds(once.try_into().unwrap_or(u64::MAX)));
            let message = format!("phase {:?} {verb} {limit} s, but takes at least {least} s", phase.id);
            let finding = cx.error(DEADLINE_TOO_SHORT, at.field(field), message);
            if once > inside {
                finding.also(at.field("until"), format!("this waits for {least} s"));
            } else {
                for child in self.list(first_child).filter(|child| self.quickest[*child].completion > 0).take(8) {
                    let time = seconds(self.quickest[child].completion as u64);
                    finding.also(self.written[child].at.field("id"), format!("this takes at least {time} s"));
                }
            }
            // The phases around it are judged as if this were mended.
            once = 0;
        }
        let all = once.saturating_mul(Time::from(phase.repeat) + 1).min(u64::MAX.into());
        Quickest { completion: if phase.skippable { 0 } else { all }, failure }
    }

    /// The least time from entering a list of phases to leaving it. `may_loop` says that there is
    /// another way out of it than its end.
    fn through_list(&self, first: usize, may_loop: bool, cx: &mut Context) -> Time {
        // `None` is the end of the list.
        let mut ways = DiGraphMap::<Option<usize>, Time>::new();
        let mut add = |from, to, time: Time| {
            let known = ways.edge_weight(Some(from), to).copied();
            ways.add_edge(Some(from), to, known.map_or(time, |known| known.min(time)));
        };
        for index in self.list(Some(first)) {
            let (phase, quickest, next) = (&self.phases[index], self.quickest[index], self.layout.next[index]);
            let always = phase.branches.iter().position(|branch| branch.when.is_empty());
            for branch in phase.branches.iter().take(always.map_or(usize::MAX, |always| always + 1)) {
                add(index, branch.to.map(|to| to as usize), quickest.completion);
            }
            if always.is_none() {
                add(index, next, quickest.completion);
            }
            match (phase.on_fail, quickest.failure) {
                (OnFail::Continue, Some(time)) => add(index, next, time),
                (OnFail::Goto(to), Some(time)) => add(index, Some(to as usize), time),
                _ => {}
            }
        }
        let times = dijkstra(&ways, Some(first), None, |(_, _, time)| *time);
        for index in self.list(Some(first)).filter(|index| !times.contains_key(&Some(*index))) {
            let message = format!("phase {:?} never plays, because no way leads to it", self.phases[index].id);
            cx.warning(UNREACHABLE_PHASE, self.written[index].at.field("id"), message);
        }
        if !times.contains_key(&None) && !may_loop && !self.has_way_out_around(first) {
            let last = self.list(Some(first)).filter(|index| times.contains_key(&Some(*index))).last().unwrap_or(first);
            let message = format!("phase {:?} always leads back, so these phases never end", self.phases[last].id);
            cx.error(ENDLESS_PHASES, self.written[last].at.field("branches"), message)
                .help("give the branch a `when`, or add one that leaves the loop");
        }
        times.get(&None).copied().unwrap_or(0)
    }

    fn has_way_out_around(&self, index: usize) -> bool {
        let parent = |phase: &&PhaseRecord| phase.parent.map(|parent| &self.phases[parent as usize]);
        let mut around = std::iter::successors(parent(&&self.phases[index]), parent);
        around.any(|phase| phase.skippable || phase.deadline.is_some() || !phase.fail_when.is_empty())
    }

    fn check_cues_and_branches(&self, index: usize, cx: &mut Context) {
        let (phase, Written { def, at, .. }) = (&self.phases[index], &self.written[index]);
        let timer = match phase.until[..] {
            _ if self.layout.first_child[index].is_some() => None,
            [] => Some(0),
            [Row { test: Test::Timer(wait), .. }] => Some(wait),
            _ => None,
        };
        if let Some(end) = timer.into_iter().chain(phase.deadline).min().map(seconds) {
            for (index, cue) in def.cues.iter().enumerate().filter(|(_, cue)| cue.at.0 > end + 1e-6 && !cue.lasting) {
                let message = format!("this cue is at {} s, but phase {:?} is over after {end} s", cue.at.0, phase.id);
                cx.warning(LATE_CUE, at.field("cues").index(index).field("at"), message)
                    .help("move it earlier, or mark it `lasting` to have it fire as the phase ends");
            }
        }
        if phase.branches.iter().rev().skip(1).any(|branch| branch.when.is_empty()) {
            let message = "a branch with no `when` is always taken, so those after it never are";
            cx.warning(UNREACHABLE_PHASE, at.field("branches"), message).help("put it last");
        }
    }
}

/// The field that fails a phase before `needed` has passed, what it does in words, and when. A
/// deadline loses a tie, and `fail_when` wins one.
fn missed_limit(phase: &PhaseRecord, needed: Time) -> Option<(&'static str, &'static str, u64)> {
    let deadline = phase.deadline.filter(|limit| Time::from(*limit) < needed);
    let failure = (!phase.fail_when.is_empty()).then(|| wait(&phase.fail_when, Time::MAX));
    let failure = failure.filter(|time| *time <= needed).map(|time| ("fail_when", "always fails after", time as u64));
    deadline.map(|limit| ("deadline", "must be over in", limit)).or(failure)
}

/// The least time before a condition can hold.
fn least_wait(rows: &[Row]) -> Time {
    wait(rows, 0)
}

/// The time before a condition holds, if each test that is not a timer takes `others`.
fn wait(rows: &[Row], others: Time) -> Time {
    match rows.first().map(|row| row.test) {
        None | Some(Test::Group(0)) => 0,
        Some(Test::Timer(wait)) => wait.into(),
        Some(Test::Group(need)) => {
            let mut waits: Vec<_> = members(rows).map(|member| wait(member, others)).collect();
            waits.sort_unstable();
            waits[need as usize - 1]
        }
        Some(_) => others,
    }
}
