//! Deriving how many slots an emitter's ring needs. Times are microseconds.

use fwc_runtime::effects::format::{CauseRecord, EventRecord, Flow, MAX_STEP, TimelineRecord, Trigger};
use fwc_runtime::format::seconds;

/// What decides how fast one emitter gives birth.
pub struct Demand<'a> {
    /// Its events in the timeline.
    pub events: Vec<EventRecord>,
    /// The most that its rates are multiplied by.
    pub rate_scale: f64,
    pub prewarm: u64,
    pub causes: &'a [CauseRecord],
    /// Its particles die no sooner and no later than this.
    pub life: [u64; 2],
    pub hold: u64,
    /// As authored. The game may fill it with bursts of its own.
    pub capacity: Option<u32>,
}

/// The most births that an emitter can have while one slot is held. It is infinite when a rate has no bound.
/// Parents come before their children.
pub fn derive(target: usize, emitters: &[Demand], timeline: &TimelineRecord) -> f64 {
    // Children born within a window come from parents born within a longer one.
    let mut windows = vec![None; target + 1];
    windows[target] = Some(emitters[target].hold.max(MAX_STEP));
    for child in (0..=target).rev() {
        let Some(window) = windows[child] else { continue };
        for cause in emitters[child].causes {
            let [shortest, longest] = emitters[cause.parent as usize].life;
            let spread = match cause.trigger {
                Trigger::Birth => 0,
                Trigger::Death => longest - shortest,
                Trigger::Collision | Trigger::Life => longest,
            };
            windows[cause.parent as usize] = windows[cause.parent as usize].max(Some(window + cause.delay() + spread));
        }
    }
    let mut births = vec![0.0; target + 1];
    for (index, emitter) in emitters[..=target].iter().enumerate() {
        let Some(window) = windows[index] else { continue };
        let children =
            emitter.causes.iter().map(|cause| births[cause.parent as usize] * children_within(cause, window));
        let derived = emitter.busiest(window, timeline) + children.sum::<f64>();
        births[index] = match emitter.capacity {
            Some(capacity) if index != target => {
                let filled = f64::from(capacity) * (window as f64 / emitter.hold as f64).max(1.0);
                if derived.is_finite() { derived.max(filled) } else { filled }
            }
            _ => derived,
        };
    }
    births[target].ceil()
}

/// The most children that one parent has within a window.
fn children_within(cause: &CauseRecord, window: u64) -> f64 {
    match cause.trigger {
        Trigger::Life => f64::from(cause.count).min((seconds(window) / f64::from(cause.interval)).ceil() + 1.0),
        _ => f64::from(cause.count) * f64::from(cause.times),
    }
}

impl Demand<'_> {
    /// The most births that its own events make within any window. That is greatest when an end of the window meets an end of an event.
    fn busiest(&self, window: u64, timeline: &TimelineRecord) -> f64 {
        let (window, lap) = (window as i64, timeline.looping.then_some(timeline.length as i64));
        let spans: Vec<_> = self.events.iter().map(|event| (self.span(event, lap), event.flow)).collect();
        let starts = spans.iter().flat_map(|&([start, end], _)| [start, end, start - window, end - window]);
        let within = |from: i64| {
            spans.iter().map(|&(span, flow)| self.births(span, flow, lap, [from, from + window])).sum::<f64>()
        };
        starts.map(within).fold(0.0, f64::max)
    }

    /// When an event runs, with its prewarm.
    fn span(&self, event: &EventRecord, lap: Option<i64>) -> [i64; 2] {
        let [start, end] = [event.start, event.end].map(|time| time.min(1 << 50) as i64);
        match lap {
            _ if start > 0 || self.prewarm == 0 || matches!(event.flow, Flow::Burst { .. }) => [start, end],
            Some(lap) => [0, lap],
            None => [-(self.prewarm as i64), end],
        }
    }

    fn births(&self, [start, end]: [i64; 2], flow: Flow, lap: Option<i64>, [from, to]: [i64; 2]) -> f64 {
        match flow {
            Flow::Burst { max, every, .. } => {
                let bursts = (end - start).checked_div(every as i64).unwrap_or(0) + 1;
                let within_lap =
                    |time: i64| if time < start { 0 } else { ((time - start) / every.max(1) as i64 + 1).min(bursts) };
                let fired_by = |time: i64| {
                    lap.map_or(within_lap(time), |lap| time.div_euclid(lap) * bursts + within_lap(time.rem_euclid(lap)))
                };
                // The windows that are tried may miss the one where repeats meet another event or the next lap.
                let spare = i64::from(bursts > 1 && (lap.is_some() || self.events.len() > 1));
                f64::from(max) * (fired_by(to) - fired_by(from - 1) + spare) as f64
            }
            Flow::PerSecond(rate) => {
                let within_lap = |time: i64| time.clamp(start, end) - start;
                let played_by = |time: i64| {
                    lap.map_or(within_lap(time), |lap| {
                        time.div_euclid(lap) * (end - start) + within_lap(time.rem_euclid(lap))
                    })
                };
                // The fraction that a play carries over can make one more.
                match (played_by(to) - played_by(from)) as u64 {
                    0 => 0.0,
                    played => (f64::from(rate) * self.rate_scale * seconds(played)).floor() + 1.0,
                }
            }
            Flow::PerMetre(_) => f64::INFINITY,
        }
    }
}
