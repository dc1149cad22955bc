//! Signals, and the checks on how they are used.

use std::ops::RangeInclusive;

use fwc_runtime::missions::Signal;
use fwc_runtime::missions::format::{SignalRecord, Source};
use fwc_schemas::Ref;
use fwc_schemas::missions::{SignalDef, SignalKind};
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::codes::{NO_INITIAL_VALUE, SIGNAL_CYCLE, UNREACHABLE_THRESHOLD, WRONG_SIGNAL_KIND};
use super::describe;
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

pub struct Signals;

impl Kind for Signals {
    type Def = SignalDef;
    type Target = Signal;
    type Lowered = SignalRecord;

    fn lower(def: &SignalDef, at: Place, cx: &mut Context) -> Option<SignalRecord> {
        let source = match &def.kind {
            SignalKind::Event => Source::Event,
            SignalKind::Count => Source::Count,
            SignalKind::Metric => Source::Metric,
            SignalKind::Counter => Source::Counter,
            SignalKind::Mapped { from, input, output, power, smoothing } => {
                if input[0] == input[1] {
                    cx.error(OUT_OF_RANGE, at.field("kind").field("input"), "the two ends of `input` must differ");
                }
                let (input, output) = (input.map(|end| end.0), output.map(|end| end.0));
                Source::Mapped { from: cx.link(from), input, output, power: power.0, smoothing: smoothing.0 }
            }
            SignalKind::Accumulated { rate, max, boost } => Source::Accumulated {
                rate: cx.link(rate),
                max: max.map_or(Source::UNBOUNDED, |max| max.0),
                boost: boost.as_ref().map(|boost| cx.link(&boost.flag)),
                factor: boost.as_ref().map_or(1.0, |boost| boost.factor.0),
            },
        };
        let (initial, values) = (def.initial.map(|initial| initial.0), values(&source));
        if let Some(initial) = initial.filter(|initial| !values.contains(initial)) {
            let message = format!("`initial` is {initial}, but this signal is always {}", in_words(&values));
            cx.error(OUT_OF_RANGE, at.field("initial"), message);
        }
        if matches!(source, Source::Counter) && initial.is_some_and(|initial| initial.fract() != 0.0) {
            cx.error(OUT_OF_RANGE, at.field("initial"), "a `Counter` starts at a whole number");
        }
        Some(SignalRecord { source, initial })
    }

    fn link(cx: &mut Context) -> Option<Linked<Signal>> {
        cx.as_lowered::<Self>()
    }

    fn check(cx: &mut Context) {
        let signals: Vec<_> = cx.all::<Self>().collect();
        let source = |signal: &usize| match signals[*signal].lowered?.source {
            Source::Mapped { from: source, .. } | Source::Accumulated { rate: source, .. } => Some(source.index()),
            _ => None,
        };
        let follows: DiGraphMap<usize, ()> =
            (0..signals.len()).filter_map(|signal| Some((signal, source(&signal)?))).collect();
        for group in kosaraju_scc(&follows) {
            let first = group.iter().copied().min().unwrap_or_default();
            if group.len() > 1 || follows.contains_edge(first, first) {
                let circle = std::iter::successors(Some(first), source).take(group.len() + 1);
                let path = suggest::path(circle.map(|signal| signals[signal].id));
                cx.error(
                    SIGNAL_CYCLE,
                    signals[first].at.field("kind"),
                    format!("signals follow each other in a circle: {path}"),
                )
                .help("a chain of `Mapped` and `Accumulated` signals must start at one that the game reports");
            }
        }
    }

    fn describe(signal: &Signal) -> Json {
        describe::signal(signal)
    }
}

/// The sorts of signal that some uses insist on.
#[derive(Clone, Copy, Debug)]
pub enum Sort {
    Event,
    Count,
    Counter,
    /// Any of those.
    Whole,
}

/// Links to a signal that `user`, in words, needs to be of one sort.
pub fn link_as(sort: Sort, user: &str, signal: &Ref<SignalDef>, at: Place, cx: &mut Context) -> Link<Signal> {
    let Some((def, declared)) = cx.def(signal) else { return cx.link(signal) };
    let (is_right, kinds) = match sort {
        Sort::Event => (matches!(def.kind, SignalKind::Event), "`Event`"),
        Sort::Count => (matches!(def.kind, SignalKind::Count), "`Count`"),
        Sort::Counter => (matches!(def.kind, SignalKind::Counter), "`Counter`"),
        Sort::Whole => (
            matches!(def.kind, SignalKind::Counter | SignalKind::Event | SignalKind::Count),
            "`Counter`, `Event` or `Count`",
        ),
    };
    if !is_right {
        cx.error(WRONG_SIGNAL_KIND, at, format!("{user} needs a signal of kind {kinds}, and {signal:?} is not one"))
            .also(declared.field("kind"), "it is declared here");
    }
    cx.link(signal)
}

/// Checks that a signal can rise to a threshold, or when `falling`, fall to it.
pub fn check_threshold(signal: &Ref<SignalDef>, threshold: f64, falling: bool, at: Place, cx: &mut Context) {
    let Some(values) = cx.lowered::<Signals>(signal).map(|record| values(&record.source)) else { return };
    if if falling { threshold < *values.start() } else { threshold > *values.end() }
        && let Some((_, declared)) = cx.def(signal)
    {
        let message = format!("signal {signal:?} never reaches {threshold}: it is always {}", in_words(&values));
        cx.error(UNREACHABLE_THRESHOLD, at, message).also(declared.field("kind"), "it is declared here");
    }
}

/// Warns when a measurement that nothing has reported yet has already fallen to a threshold.
pub fn check_starts_above(signal: &Ref<SignalDef>, threshold: f64, at: Place, cx: &mut Context) {
    if let Some((SignalDef { kind: SignalKind::Metric, initial: None, .. }, declared)) = cx.def(signal)
        && threshold >= 0.0
    {
        let message = format!("signal {signal:?} starts at 0, so it is down to {threshold} before the game reports it");
        cx.warning(NO_INITIAL_VALUE, at, message)
            .also(declared.field("kind"), "it is declared here")
            .help("give the signal an `initial` value");
    }
}

/// The values that a signal can take.
pub fn values(source: &Source) -> RangeInclusive<f64> {
    match *source {
        Source::Event | Source::Count => 0.0..=Source::UNBOUNDED,
        Source::Metric | Source::Counter => -Source::UNBOUNDED..=Source::UNBOUNDED,
        Source::Mapped { output: [first, last], .. } => first.min(last)..=first.max(last),
        Source::Accumulated { max, .. } => 0.0..=max,
    }
}

fn in_words(values: &RangeInclusive<f64>) -> String {
    match (values.start(), *values.end()) {
        (least, Source::UNBOUNDED) => format!("{least} or more"),
        (least, most) => format!("from {least} to {most}"),
    }
}
