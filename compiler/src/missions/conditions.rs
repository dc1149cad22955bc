//! Prerequisites and phases' conditions become flat tables.

use fwc_runtime::format::micros;
use fwc_runtime::missions::format::{MAX_DEPTH, MAX_PHASE_ROWS, Row, Test};
use fwc_schemas::missions::{Condition, Requirement, Since};

use super::codes::{NEEDS_COMPANION, QUORUM_TOO_LARGE, UNREACHABLE_THRESHOLD};
use super::signals::{Sort, check_starts_above, check_threshold, link_as};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::prelude::*;
use crate::tree::Span;

/// Rows, and where each was written.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    pub spans: Vec<Span>,
}

impl Table {
    pub fn of_requirement(requirement: &Requirement, at: Place, cx: &mut Context) -> Self {
        let mut table = Self::default();
        table.requirement(requirement, false, 0, at, cx);
        table.check_limits(usize::MAX, at, cx);
        table
    }

    pub fn of_condition(condition: &Condition, at: Place, cx: &mut Context) -> Self {
        let mut table = Self::default();
        table.condition(condition, 0, at, cx);
        table.check_limits(MAX_PHASE_ROWS, at, cx);
        table
    }

    /// As `of_condition`, but what always holds takes no row.
    pub fn unless_immediate(condition: &Condition, at: Place, cx: &mut Context) -> Self {
        if matches!(condition, Condition::Immediate) { Self::default() } else { Self::of_condition(condition, at, cx) }
    }

    fn push(&mut self, test: Test, negated: bool, depth: u8, at: Place) {
        self.rows.push(Row { test, negated, depth });
        self.spans.push(at.span());
    }

    /// Negation moves inward: "not all" is "any not".
    fn requirement(&mut self, requirement: &Requirement, negated: bool, depth: u8, at: Place, cx: &mut Context) {
        let test = match requirement {
            Requirement::Done(mission) => Test::Done(cx.link(mission)),
            Requirement::Flag(flag) => Test::Flag(cx.link(flag)),
            Requirement::Unlocked(unlock) => Test::Unlocked(cx.link(unlock)),
            Requirement::Level(level) => Test::Level(*level),
            Requirement::Not(inner) => return self.requirement(inner, !negated, depth, at.inner(), cx),
            Requirement::Counter { signal, at_least, at_most } => {
                let bounds = [at_least, at_most].map(|bound| bound.map(f64::from));
                for (bound, falling, name) in [(bounds[0], false, "at_least"), (bounds[1], true, "at_most")] {
                    bound.inspect(|bound| check_threshold(signal, *bound, falling, at.field(name), cx));
                }
                let first = self.rows.len();
                self.bounds(
                    "Counter",
                    link_as(Sort::Whole, "`Counter`", signal, at.field("signal"), cx),
                    bounds,
                    depth,
                    at,
                    cx,
                );
                for row in self.rows[first..].iter_mut().filter(|_| negated) {
                    match &mut row.test {
                        Test::Group(need) => *need = 1,
                        _ => row.negated = true,
                    }
                }
                return;
            }
            Requirement::All(members) => return self.list(members.len(), members, negated, depth, at, cx),
            Requirement::Any(members) => return self.list(1, members, negated, depth, at, cx),
            Requirement::Quorum { count, of } => {
                check_quorum(*count, of.len(), at, cx);
                return self.list(*count as usize, of, negated, depth, at.field("of"), cx);
            }
        };
        self.push(test, negated, depth, at.inner());
    }

    fn list(&mut self, need: usize, members: &[Requirement], negated: bool, depth: u8, at: Place, cx: &mut Context) {
        let need = if negated { (members.len() + 1).saturating_sub(need) } else { need };
        self.push(Test::Group(need as u32), false, depth, at);
        for (index, member) in members.iter().enumerate() {
            self.requirement(member, negated, depth.saturating_add(1), at.index(index), cx);
        }
    }

    fn condition(&mut self, condition: &Condition, depth: u8, at: Place, cx: &mut Context) {
        let test = match condition {
            Condition::Immediate => Test::Group(0),
            Condition::Manual => Test::Manual,
            Condition::Flag(flag) | Condition::NotFlag(flag) => {
                return self.push(
                    Test::Flag(cx.link(flag)),
                    matches!(condition, Condition::NotFlag(_)),
                    depth,
                    at.inner(),
                );
            }
            Condition::Timer(wait) => Test::Timer(micros(wait.0)),
            Condition::Cleared { signal, remaining } => {
                Test::AtMost(link_as(Sort::Count, "`Cleared`", signal, at.field("signal"), cx), f64::from(*remaining))
            }
            Condition::Event { signal, count, since } => {
                let signal = link_as(Sort::Event, "`Event`", signal, at.field("signal"), cx);
                match since {
                    Since::Entry => Test::Gained(signal, f64::from(*count)),
                    Since::Start => Test::AtLeast(signal, f64::from(*count)),
                }
            }
            Condition::Metric { signal, at_least, at_most } => {
                for (bound, falling, name) in [(at_least, false, "at_least"), (at_most, true, "at_most")] {
                    bound.inspect(|bound| check_threshold(signal, bound.0, falling, at.field(name), cx));
                }
                if let (None, Some(most)) = (at_least, at_most) {
                    check_starts_above(signal, most.0, at.field("at_most"), cx);
                }
                let bounds = [at_least, at_most].map(|bound| bound.map(|bound| bound.0));
                return self.bounds("Metric", cx.link(signal), bounds, depth, at, cx);
            }
            Condition::All(members) => return self.group(members.len() as u32, members, depth, at, at, cx),
            Condition::Any(members) => return self.group(1, members, depth, at, at, cx),
            Condition::Quorum { count, of } => {
                let need = count.unwrap_or(of.len() as u32);
                check_quorum(need, of.len(), at, cx);
                return self.group(need, of, depth, at, at.field("of"), cx);
            }
        };
        self.push(test, false, depth, at);
    }

    fn group(&mut self, need: u32, members: &[Condition], depth: u8, at: Place, list: Place, cx: &mut Context) {
        self.push(Test::Group(need), false, depth, at);
        for (index, member) in members.iter().enumerate() {
            self.condition(member, depth.saturating_add(1), list.index(index), cx);
        }
    }

    fn bounds(
        &mut self,
        name: &str,
        signal: Link<fwc_runtime::missions::Signal>,
        [least, most]: [Option<f64>; 2],
        mut depth: u8,
        at: Place,
        cx: &mut Context,
    ) {
        match (least, most) {
            (None, None) => _ = cx.error(NEEDS_COMPANION, at, format!("`{name}` needs `at_least`, `at_most` or both")),
            (Some(least), Some(most)) if least > most => {
                cx.error(
                    UNREACHABLE_THRESHOLD,
                    at.field("at_most"),
                    format!("no value is at least {least} and at most {most}"),
                );
            }
            (Some(_), Some(_)) => {
                self.push(Test::Group(2), false, depth, at);
                depth = depth.saturating_add(1);
            }
            _ => {}
        }
        let tests = [least.map(|least| Test::AtLeast(signal, least)), most.map(|most| Test::AtMost(signal, most))];
        tests.into_iter().flatten().for_each(|test| self.push(test, false, depth, at));
    }

    fn check_limits(&self, max_rows: usize, at: Place, cx: &mut Context) {
        if self.rows.iter().any(|row| row.depth > MAX_DEPTH) {
            cx.error(LIMIT_EXCEEDED, at, format!("this condition is nested past the limit of {MAX_DEPTH} lists"));
        }
        if self.rows.len() > max_rows {
            let message = format!("this condition has {} parts, and the limit is {max_rows}", self.rows.len());
            cx.error(LIMIT_EXCEEDED, at, message);
        }
    }
}

/// The rows of each member of the group that `rows` starts with.
pub fn members(rows: &[Row]) -> impl Iterator<Item = &[Row]> + Clone {
    let depth = rows[0].depth;
    rows[1..].chunk_by(move |_, next| next.depth - 1 > depth)
}

/// Whether a condition holds, given the answer for each row that is not a group. An empty one does.
pub fn holds(rows: &[Row], passes: &mut impl FnMut(&Row) -> bool) -> bool {
    match rows.first() {
        None => true,
        Some(Row { test: Test::Group(need), .. }) => {
            members(rows).filter(|member| holds(member, passes)).count() >= *need as usize
        }
        Some(row) => passes(row),
    }
}

fn check_quorum(need: u32, listed: usize, at: Place, cx: &mut Context) {
    if need as usize > listed {
        let message = format!("this quorum needs {need} of its conditions to hold, but lists only {listed}");
        cx.error(QUORUM_TOO_LARGE, at.field("count"), message).help("lower `count`, or list more in `of`");
    }
}
