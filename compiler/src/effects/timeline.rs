//! Checking events, and finding where the timeline ends.

use fwc_runtime::effects::format::{CueRecord, EventRecord, Flow, MAX_TIME, NEVER, TimelineRecord};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::effects::{CountDef, EffectDef, EventDef, MeshDef, RandomCount, RateUnit};
use indexmap::IndexSet;

use super::codes::{AFTER_TIMELINE, CONFLICTING_SETTINGS};
use super::parts::{Parts, Role};
use crate::diagnostics::codes::{MISSING_FIELD, OUT_OF_RANGE};
use crate::prelude::*;

/// How long the timeline is: as authored, or else as long as all that is in it.
pub struct TimelineLength<'a> {
    authored: Option<u64>,
    looping: bool,
    reached: u64,
    at: Place<'a>,
}

impl<'a> TimelineLength<'a> {
    pub fn new(def: &EffectDef, at: Place<'a>, cx: &mut Context) -> Self {
        let at = at.field("timeline");
        let (duration, looping) =
            def.timeline.as_ref().map_or((None, false), |timeline| (timeline.duration, timeline.looping));
        if looping && duration.is_none() {
            cx.error(MISSING_FIELD, at.field("looping"), "a timeline that loops needs a `duration`");
        }
        // Lights that nothing times stay on.
        let only_lights = def.emitters.is_empty()
            && def.meshes.is_empty()
            && def.effects.is_empty()
            && def.timeline.as_ref().is_none_or(|timeline| timeline.tracks.is_empty());
        Self {
            authored: duration.map(|duration| micros(duration.0)),
            looping,
            reached: if only_lights { NEVER } else { 0 },
            at,
        }
    }

    pub fn length(&self) -> u64 {
        self.authored.unwrap_or(self.reached)
    }

    pub fn reach(&mut self, time: u64) {
        self.reached = self.reached.max(time);
    }

    pub fn check_key(&self, time: u64, at: Place, cx: &mut Context) {
        self.check(time, true, "key", at, cx);
    }

    /// When a mesh appears and goes.
    pub fn place_mesh(&mut self, mesh: &MeshDef, at: Place, cx: &mut Context) -> (u64, u64) {
        let start = micros(mesh.start.0);
        let end = mesh.duration.map_or(NEVER, |duration| start + micros(duration.0));
        self.check(start, false, "mesh", at.field("start"), cx);
        self.reach(end);
        if start < self.length() {
            warn_if_cut_short(end, self.length(), "this mesh", at.field("duration"), cx);
        }
        (start, if end == NEVER { NEVER } else { end.min(self.length()) })
    }

    fn check(&self, time: u64, may_be_at_end: bool, what: &str, at: Place, cx: &mut Context) {
        let Some(length) = self.authored.filter(|&length| time > length || (time == length && !may_be_at_end)) else {
            return;
        };
        let message = format!(
            "this {what} is at {} s, but the timeline {} at {} s",
            seconds(time),
            if self.looping { "loops" } else { "ends" },
            seconds(length)
        );
        cx.error(AFTER_TIMELINE, at, message).also(self.at.field("duration"), "its duration");
    }
}

/// A mesh that outlasts the timeline would vanish part of the way through its life.
pub fn warn_if_cut_short(end: u64, length: u64, mesh: &str, at: Place, cx: &mut Context) {
    if end != NEVER && end > length {
        let [end, length] = [end, length].map(seconds);
        let message = format!("{mesh} lasts until {end} s, but the timeline cuts it off at {length} s");
        cx.warning(AFTER_TIMELINE, at, message).help("lengthen the timeline's `duration`, or shorten the mesh's");
    }
}

/// The timeline and the names of its cues. Call it last, once tracks and meshes have reached as far as they do. Events count emitters in authored order.
pub fn lower(
    def: &EffectDef,
    parts: &Parts,
    mut span: TimelineLength,
    cx: &mut Context,
) -> (TimelineRecord, Vec<String>) {
    let (mut events, mut cues, mut names) = (Vec::new(), Vec::new(), IndexSet::new());
    for ((emitter, def), part) in (0..).zip(def.emitters.values()).zip(&parts.0) {
        let every = def.burst_every.map(|every| micros(every.0));
        let flow = def.burst.map(|count| burst(count, every, part.at.field("burst"), cx));
        events.extend(flow.map(|flow| EventRecord { emitter, start: 0, end: every.map_or(0, |_| NEVER), flow }));
        events.extend(def.rate.map(|rate| EventRecord {
            emitter,
            start: 0,
            end: NEVER,
            flow: Flow::PerSecond(rate.0 as f32),
        }));
        if every.is_some() && flow.is_none() {
            cx.error(CONFLICTING_SETTINGS, part.at.field("burst_every").key(), "there is no `burst` to repeat");
        }
    }
    for (index, event) in def.timeline.iter().flat_map(|timeline| &timeline.events).enumerate() {
        let at = span.at.field("events").index(index);
        let (EventDef::Burst { time, .. } | EventDef::Play { time, .. } | EventDef::Cue { time, .. }) = event;
        let start = micros(time.0);
        let (emitter, end, flow) = match *event {
            EventDef::Cue { ref name, .. } => {
                span.check(start, !span.looping, "cue", at.field("time"), cx);
                span.reach(start);
                cues.push(CueRecord { time: start, name: names.insert_full(name.clone()).0 as u32, clock: 0 });
                continue;
            }
            EventDef::Burst { ref emitter, count, every, times, .. } => {
                let every = every.map(|every| micros(every.0));
                (emitter, last_burst(start, every, times, at, cx), burst(count, every, at.field("count"), cx))
            }
            EventDef::Play { ref emitter, rate, duration, per, .. } => {
                let flow = if per == RateUnit::Meter { Flow::PerMetre } else { Flow::PerSecond };
                (emitter, if duration.0 == 0.0 { NEVER } else { start + micros(duration.0) }, flow(rate.0 as f32))
            }
        };
        span.check(start, start == end && !span.looping, "event", at.field("time"), cx);
        let emitter = parts.find(emitter, &[Role::Emitter], at.field("emitter"), cx);
        events.extend(emitter.map(|emitter| EventRecord { emitter: emitter as u32, start, end, flow }));
    }
    events
        .retain(|event| !matches!(event.flow, Flow::Burst { max: 0, .. } | Flow::PerSecond(0.0) | Flow::PerMetre(0.0)));
    for event in &events {
        span.reach(event.end);
    }
    let length = span.length();
    for event in &mut events {
        // A burst that repeats to the end does not fire at the end itself, where the next lap would.
        let stops_short =
            matches!(event.flow, Flow::Burst { .. }) && length != NEVER && (span.looping || event.end == NEVER);
        event.end = event.end.min(length.saturating_sub(stops_short.into())).max(event.start);
    }
    cues.sort_by_key(|cue| cue.time);
    let timeline = TimelineRecord { length, looping: span.looping, events, cues, ..TimelineRecord::default() };
    (timeline, names.into_iter().collect())
}

/// The least and the most of a count.
pub fn count_range(count: CountDef, at: Place, cx: &mut Context) -> [u32; 2] {
    let [min, max] = match count {
        CountDef::Exactly(count) => [count; 2],
        CountDef::Between(RandomCount::Random(min, max)) => [min, max],
    };
    if min > max {
        cx.error(OUT_OF_RANGE, at, format!("the least of this count, {min}, is above its most, {max}"));
    }
    [min.min(max), max]
}

fn burst(count: CountDef, every: Option<u64>, at: Place, cx: &mut Context) -> Flow {
    let [min, max] = count_range(count, at, cx);
    Flow::Burst { min, max, every: every.unwrap_or(0) }
}

fn last_burst(start: u64, every: Option<u64>, times: Option<u32>, at: Place, cx: &mut Context) -> u64 {
    match (every, times) {
        (None, None) => start,
        (Some(_), None) => NEVER,
        (None, Some(_)) => {
            cx.error(
                MISSING_FIELD,
                at.field("times").key(),
                "a burst that has `times` needs `every`, the seconds between them",
            );
            start
        }
        (Some(every), Some(times)) => {
            let last = start + every * u64::from(times - 1);
            if last > MAX_TIME {
                let message = format!(
                    "the last of these bursts is at {} s, and the latest time is {} s",
                    seconds(last),
                    seconds(MAX_TIME)
                );
                cx.error(OUT_OF_RANGE, at.field("times"), message)
                    .help("leave `times` out to repeat it to the timeline's end");
            }
            last
        }
    }
}
