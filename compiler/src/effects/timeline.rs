//! Checking events, and finding where the timeline ends.

use fwc_runtime::effects::format::{EventRecord, Flow, NEVER, TimelineRecord};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::effects::{EffectDef, EventDef, MeshDef, RateUnit};

use super::codes::AFTER_TIMELINE;
use super::parts::{Parts, Role};
use crate::diagnostics::codes::MISSING_FIELD;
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

/// Call it last, once tracks and meshes have reached as far as they do. Events count emitters in authored order.
pub fn lower(def: &EffectDef, parts: &Parts, mut span: TimelineLength, cx: &mut Context) -> TimelineRecord {
    let mut events = Vec::new();
    for (emitter, def) in (0..).zip(def.emitters.values()) {
        events.extend(def.burst.map(|count| EventRecord { emitter, start: 0, end: 0, flow: Flow::Burst(count) }));
        events.extend(def.rate.map(|rate| EventRecord {
            emitter,
            start: 0,
            end: NEVER,
            flow: Flow::PerSecond(rate.0 as f32),
        }));
    }
    for (index, event) in def.timeline.iter().flat_map(|timeline| &timeline.events).enumerate() {
        let at = span.at.field("events").index(index);
        let (EventDef::Burst { emitter, time, .. } | EventDef::Play { emitter, time, .. }) = event;
        let start = micros(time.0);
        let (end, flow) = match *event {
            EventDef::Burst { count, .. } => (start, Flow::Burst(count)),
            EventDef::Play { rate, duration, per, .. } => {
                let flow = if per == RateUnit::Meter { Flow::PerMetre } else { Flow::PerSecond };
                (if duration.0 == 0.0 { NEVER } else { start + micros(duration.0) }, flow(rate.0 as f32))
            }
        };
        span.check(start, start == end && !span.looping, "event", at.field("time"), cx);
        let emitter = parts.find(emitter, &[Role::Emitter], at.field("emitter"), cx);
        events.extend(emitter.map(|emitter| EventRecord { emitter: emitter as u32, start, end, flow }));
    }
    events.retain(|event| !matches!(event.flow, Flow::Burst(0) | Flow::PerSecond(0.0) | Flow::PerMetre(0.0)));
    for event in &events {
        span.reach(event.end);
    }
    let length = span.length();
    for event in &mut events {
        event.end = event.end.min(length).max(event.start);
    }
    TimelineRecord { length, looping: span.looping, events }
}
