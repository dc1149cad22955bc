//! Putting an inner effect's timeline on the outer effect's.
//!
//! What plays once is moved later and joins the outer timeline. What loops keeps its own times, and gets a clock that
//! starts later. So only what is on clock 0, the timeline itself, is moved or cut here.

use fwc_runtime::effects::format::{Ease, EffectRecord, Flow, KeyRecord, LoopRecord, MAX_TIME, NEVER, TimelineRecord};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::Ref;
use fwc_schemas::effects::{EffectDef, InnerEffectDef};
use indexmap::IndexSet;

use super::codes::AFTER_TIMELINE;
use super::effects::Effects;
use super::timeline::warn_if_cut_short;
use crate::prelude::*;

/// Whether an effect plays until the game stops it, because of its own parts or of those of an effect inside it.
pub fn never_ends(effect: &Ref<EffectDef>, cx: &mut Context) -> bool {
    let mut found: IndexSet<usize> = cx.index(effect).into_iter().collect();
    let mut next = 0;
    while let Some(&index) = found.get_index(next) {
        next += 1;
        if cx.lowered_at::<Effects>(Link::new(index)).is_some_and(|lowered| lowered.record.duration == NEVER) {
            return true;
        }
        if let Some((def, _)) = cx.def_at::<EffectDef>(index)
            && !has_duration(def)
        {
            found.extend(def.effects.values().filter_map(|inner| cx.index(&inner.effect)));
        }
    }
    false
}

/// If so, it cuts its inner effects short.
fn has_duration(def: &EffectDef) -> bool {
    def.timeline.as_ref().is_some_and(|timeline| timeline.duration.is_some())
}

/// Lists a clock for every part and parameter, so that the lists can be joined.
pub fn list_clocks(effect: &mut EffectRecord) {
    effect.timeline.part_clocks.resize(effect.parts.len(), 0);
    effect.timeline.parameter_clocks.resize(effect.parameters.len(), 0);
}

/// Adds to the number of every clock that the timeline names, from `first` on.
pub fn renumber_clocks(timeline: &mut TimelineRecord, first: u8, added: u8) {
    let of_cues = timeline.cues.iter_mut().map(|cue| &mut cue.clock);
    let of_loops = timeline.loops.iter_mut().map(|record| &mut record.clock);
    let clocks = timeline.part_clocks.iter_mut().chain(&mut timeline.parameter_clocks).chain(of_cues).chain(of_loops);
    clocks.filter(|clock| **clock >= first).for_each(|clock| *clock += added);
}

/// Turns a timeline that loops into an endless one, with everything on a loop inside it.
pub fn give_own_clock(timeline: &mut TimelineRecord) {
    renumber_clocks(timeline, 0, 1);
    timeline.loops.insert(0, LoopRecord { clock: 0, start: 0, end: NEVER, length: timeline.length });
    timeline.length = NEVER;
    timeline.looping = false;
}

/// Of the items that these are the clocks of, those on the timeline itself.
fn unlooped<'a, T>(items: &'a mut [T], clocks: &'a [u8]) -> impl Iterator<Item = &'a mut T> {
    items.iter_mut().zip(clocks).filter(|(_, clock)| **clock == 0).map(|(item, _)| item)
}

/// Moves everything later. Its lights shine only from then until it ends.
pub fn delay(inner: &mut EffectRecord, start: u64) {
    let later = |time: &mut u64| *time = time.saturating_add(start);
    inner.emitters.iter_mut().for_each(|emitter| later(&mut emitter.prewarm_at));
    let timeline = &mut inner.timeline;
    let clocks = &timeline.part_clocks;
    let (mesh_clocks, light_clocks) = clocks[inner.emitters.len()..].split_at(inner.meshes.len());
    let of_parts =
        unlooped(&mut inner.parts, clocks).flat_map(|part| [&mut part.position, &mut part.rotation, &mut part.scale]);
    let of_parameters = unlooped(&mut inner.parameters, &timeline.parameter_clocks).map(|it| &mut it.track);
    let of_lights = unlooped(&mut inner.lights, light_clocks).map(|light| &mut light.intensity);
    for track in of_parts.chain(of_parameters).chain(of_lights).filter(|track| track.len() > 1) {
        track.iter_mut().for_each(|key| later(&mut key.time));
    }
    for event in timeline.events.iter_mut().filter(|event| clocks[event.emitter as usize] == 0) {
        later(&mut event.start);
        later(&mut event.end);
    }
    for mesh in unlooped(&mut inner.meshes, mesh_clocks) {
        later(&mut mesh.start);
        later(&mut mesh.end);
    }
    for record in timeline.loops.iter_mut().filter(|record| record.clock == 0) {
        record.end = record.end.min(timeline.length);
        later(&mut record.start);
        later(&mut record.end);
    }
    timeline.cues.iter_mut().filter(|cue| cue.clock == 0).for_each(|cue| later(&mut cue.time));
    later(&mut timeline.length);

    let step = |time, value| KeyRecord { time, value, ease: Ease::Step };
    for light in unlooped(&mut inner.lights, light_clocks) {
        let keys = &mut light.intensity;
        if start > 0 {
            let first = keys[0].value;
            keys.retain(|key| key.time > start);
            keys.splice(..0, [step(0, [0.0; 4]), step(start, first)]);
        }
        if inner.duration != NEVER {
            let end = keys.iter().map(|key| key.time).fold(start + inner.prewarm + inner.duration, u64::max);
            keys.push(step(end + 1, [0.0; 4]));
        }
    }
}

/// Lengthens the outer timeline, or cuts the inner one where the outer is authored to end, and makes room for each lap and play.
pub fn fit_timeline(
    inner: &mut EffectRecord,
    outer: &mut EffectRecord,
    def: &EffectDef,
    placed: &InnerEffectDef,
    at: Place,
    cx: &mut Context,
) -> Option<()> {
    if !has_duration(def) {
        // What ran to the outer timeline's end is endless already, so it needs no lengthening.
        outer.timeline.length = outer.timeline.length.max(inner.timeline.length);
    }
    let (length, looping) = (outer.timeline.length, outer.timeline.looping);
    let last = if looping { length - 1 } else { length };
    if micros(placed.start.0) > last || (length != NEVER && length > MAX_TIME) {
        let message =
            format!("this effect does not fit in the timeline, which ends at {} s", seconds(length.min(MAX_TIME)));
        cx.error(AFTER_TIMELINE, at.field("start"), message);
        return None;
    }
    let TimelineRecord { events, cues, part_clocks, .. } = &mut inner.timeline;
    let is_looped = |emitter: u32| part_clocks[emitter as usize] != 0;
    events.retain(|event| is_looped(event.emitter) || event.start <= last);
    cues.retain(|cue| cue.clock != 0 || cue.time <= last);
    for event in events.iter_mut().filter(|event| !is_looped(event.emitter)) {
        event.end = event.end.min(if matches!(event.flow, Flow::Burst { .. }) { last } else { length });
    }
    for mesh in unlooped(&mut inner.meshes, &part_clocks[inner.emitters.len()..]) {
        if mesh.start < length {
            warn_if_cut_short(mesh.end, length, "a mesh of this effect", at.key(), cx);
        }
        mesh.start = mesh.start.min(length);
        mesh.end = if mesh.end == NEVER { NEVER } else { mesh.end.min(length) };
    }
    let laps = if looping { 1 + inner.memory.div_ceil(length) } else { 1 };
    for emitter in &mut inner.emitters {
        emitter.capacity = (u64::from(emitter.capacity) * laps * u64::from(def.overlap)).try_into().unwrap_or(u32::MAX);
    }
    Some(())
}
