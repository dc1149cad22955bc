//! Copying effects into those that contain them. The bundle holds only flat effects, so nesting costs nothing in a frame.

use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{
    CueRecord, Ease, EffectRecord, EventRecord, Flow, KeyRecord, MAX_PARAMETERS, MAX_PARTS, MAX_TIME, NEVER,
    PartRecord, max_slots,
};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::effects::limits::MAX_EVENTS;
use fwc_schemas::effects::{EffectDef, InnerEffectDef};
use glam::{Quat, Vec3};

use super::codes::{AFTER_TIMELINE, CONFLICTING_SETTINGS, DUPLICATE_PART};
use super::effects::{Effects, Pools};
use super::front::codes::{TYPE_MISMATCH, UNKNOWN_PARAMETER};
use super::front::literal_floats;
use super::lower::complete;
use super::parts::{padded, point, quaternion};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE};
use crate::pipeline::Member;
use crate::prelude::*;

const MAX_DEPTH: usize = 8;

/// Every effect with its inner effects in it, counting from one set of pools. `None` for one that has a mistake.
pub fn flatten(members: &[Member<Effects>], pools: &mut Pools, cx: &mut Context) -> Vec<Option<EffectRecord>> {
    let mut flattener = Flattener { members, pools, done: vec![None; members.len()], path: Vec::new() };
    (0..members.len()).map(|index| flattener.effect(index, cx)).collect()
}

struct Flattener<'r, 'a> {
    members: &'r [Member<'a, Effects>],
    pools: &'r mut Pools,
    done: Vec<Option<Option<EffectRecord>>>,
    /// The effects that are being flattened, outermost first.
    path: Vec<usize>,
}

impl Flattener<'_, '_> {
    fn effect(&mut self, index: usize, cx: &mut Context) -> Option<EffectRecord> {
        if self.done[index].is_none() {
            self.path.push(index);
            self.done[index] = Some(self.build(index, cx));
            self.path.pop();
        }
        self.done[index].clone().flatten()
    }

    fn build(&mut self, index: usize, cx: &mut Context) -> Option<EffectRecord> {
        let Member { def, lowered, at, .. } = self.members[index];
        let (def, mut outer) = (def?, self.pools.adopt(lowered?));
        for (name, placed) in &def.effects {
            let at = at.field("effects").field(name);
            let mut inner = self.inner(placed, at, cx)?;
            set_parameters(&mut inner, placed, at.field("parameters"), cx)?;
            move_to(&mut inner, placed);
            delay(&mut inner, micros(placed.start.0));
            fit_timeline(&mut inner, &mut outer, def, placed, at, cx)?;
            append(&mut outer, inner, name, self.pools);
            check_limits(&outer, at, cx)?;
        }
        if !def.effects.is_empty() {
            complete(&mut outer, def, at, cx);
        }
        Some(outer)
    }

    fn inner(&mut self, placed: &InnerEffectDef, at: Place, cx: &mut Context) -> Option<EffectRecord> {
        let (index, at) = (cx.link::<_, Effect>(&placed.effect).index(), at.field("effect"));
        if let Some(first) = self.path.iter().position(|&outer| outer == index) {
            let ids = self.path[first..].iter().chain([&index]).map(|&effect| self.members[effect].id);
            cx.error(CONFLICTING_SETTINGS, at, format!("an effect cannot contain itself: {}", suggest::path(ids)));
            return None;
        }
        if self.path.len() > MAX_DEPTH {
            cx.error(LIMIT_EXCEEDED, at, format!("effects may be nested {MAX_DEPTH} deep, and this is deeper"));
            return None;
        }
        let inner = self.effect(index, cx)?;
        if inner.timeline.looping {
            cx.error(
                CONFLICTING_SETTINGS,
                at,
                format!("{:?} loops, and an inner effect has no clock of its own", placed.effect.id()),
            )
            .help("give it `rate` or `burst_every` instead of a looping timeline, or make the outer effect loop");
            return None;
        }
        Some(inner)
    }
}

fn set_parameters(inner: &mut EffectRecord, placed: &InnerEffectDef, at: Place, cx: &mut Context) -> Option<()> {
    for (name, value) in &placed.parameters {
        let at = at.field(name);
        let Some(parameter) = inner.parameters.iter_mut().find(|it| it.name == *name && it.track.is_empty()) else {
            let settable = inner.parameters.iter().filter(|it| it.track.is_empty()).map(|it| it.name.as_str());
            cx.error(
                UNKNOWN_PARAMETER,
                at.key(),
                format!("{:?} has no parameter named {name:?} that can be set", placed.effect.id()),
            )
            .suggest(name, settable);
            return None;
        };
        let floats = literal_floats(value, at, cx)?;
        if floats.len() != parameter.width as usize {
            cx.error(
                TYPE_MISMATCH,
                at,
                format!("{name:?} has {} floats, but this has {}", parameter.width, floats.len()),
            );
            return None;
        }
        if parameter.clamped(&floats) != padded(&floats) {
            cx.error(OUT_OF_RANGE, at, format!("this is outside the `min` and `max` of {name:?}"));
            return None;
        }
        parameter.default = padded(&floats);
    }
    Some(())
}

fn move_to(inner: &mut EffectRecord, placed: &InnerEffectDef) {
    let (origin, scale) = (Vec3::from_slice(&point(placed.position)), placed.scale.0 as f32);
    // In double precision, as `glam` may fuse or reorder single-precision SIMD differently on each platform.
    let turn = Quat::from_array(quaternion(placed.rotation)).as_dquat();
    for part in &mut inner.parts {
        for key in &mut part.position {
            key.value =
                (origin + (turn * Vec3::from_slice(&key.value).as_dvec3()).as_vec3() * scale).extend(0.0).into();
        }
        for key in &mut part.rotation {
            key.value = (turn * Quat::from_array(key.value).as_dquat()).as_quat().into();
        }
        for key in &mut part.scale {
            key.value = key.value.map(|value| value * scale);
        }
        part.detail = part.detail.max(placed.detail);
    }
    // Gravity and the like do not shrink with an effect.
    for look in inner.looks_mut() {
        look.radius =
            look.radius.map(|radius| origin.length() + scale.max(1.0) * radius).filter(|radius| radius.is_finite());
    }
}

/// Moves everything later. Its lights shine only from then until it ends.
fn delay(inner: &mut EffectRecord, start: u64) {
    let later = |time: &mut u64| *time = time.saturating_add(start);
    let of_parts = inner.parts.iter_mut().flat_map(|part| [&mut part.position, &mut part.rotation, &mut part.scale]);
    let of_parameters = inner.parameters.iter_mut().map(|parameter| &mut parameter.track);
    let of_lights = inner.lights.iter_mut().map(|light| &mut light.intensity);
    for track in of_parts.chain(of_parameters).chain(of_lights).filter(|track| track.len() > 1) {
        track.iter_mut().for_each(|key| later(&mut key.time));
    }
    for event in &mut inner.timeline.events {
        later(&mut event.start);
        later(&mut event.end);
    }
    for mesh in &mut inner.meshes {
        later(&mut mesh.start);
        later(&mut mesh.end);
    }
    inner.timeline.cues.iter_mut().for_each(|cue| later(&mut cue.time));
    later(&mut inner.timeline.length);

    let step = |time, value| KeyRecord { time, value, ease: Ease::Step };
    for light in &mut inner.lights {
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
fn fit_timeline(
    inner: &mut EffectRecord,
    outer: &mut EffectRecord,
    def: &EffectDef,
    placed: &InnerEffectDef,
    at: Place,
    cx: &mut Context,
) -> Option<()> {
    if def.timeline.as_ref().is_none_or(|timeline| timeline.duration.is_none()) {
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
    inner.timeline.events.retain(|event| event.start <= last);
    inner.timeline.cues.retain(|cue| cue.time <= last);
    for event in &mut inner.timeline.events {
        event.end = event.end.min(if matches!(event.flow, Flow::Burst { .. }) { last } else { length });
    }
    for mesh in &mut inner.meshes {
        mesh.start = mesh.start.min(length);
        mesh.end = if mesh.end == NEVER { NEVER } else { mesh.end.min(length) };
    }
    let laps = if looping { 1 + inner.memory.div_ceil(length) } else { 1 };
    for emitter in &mut inner.emitters {
        emitter.capacity = (u64::from(emitter.capacity) * laps * u64::from(def.overlap)).try_into().unwrap_or(u32::MAX);
    }
    Some(())
}

fn append(outer: &mut EffectRecord, mut inner: EffectRecord, name: &str, pools: &mut Pools) {
    let first_float = outer.parameters.last().map_or(0, |last| last.offset + last.width);
    let (first_emitter, first_look) = (outer.emitters.len() as u32, outer.looks().count() as u32);
    for parameter in &mut inner.parameters {
        parameter.name = format!("{name}_{}", parameter.name);
        parameter.offset += first_float;
    }
    for emitter in &mut inner.emitters {
        emitter.shader = pools.shift_parameters(emitter.shader, first_float);
        emitter.rate_scale = emitter.rate_scale.map(|float| float + first_float);
        emitter.causes.iter_mut().for_each(|cause| cause.parent += first_emitter);
    }
    for look in inner.looks_mut() {
        look.shader = pools.shift_parameters(look.shader, first_float);
        look.order += first_look;
    }
    for light in &mut inner.lights {
        light.intensity_scale = light.intensity_scale.map(|float| float + first_float);
    }

    // Parts are listed as emitters, then meshes, then lights.
    let mut parts = inner.parts.into_iter().map(|part| PartRecord { name: format!("{name}_{}", part.name), ..part });
    let after_emitters = outer.emitters.len();
    let after_meshes = after_emitters + inner.emitters.len() + outer.meshes.len();
    outer.parts.splice(after_emitters..after_emitters, parts.by_ref().take(inner.emitters.len()));
    outer.parts.splice(after_meshes..after_meshes, parts.by_ref().take(inner.meshes.len()));
    outer.parts.extend(parts);

    outer.parameters.extend(inner.parameters);
    outer.emitters.extend(inner.emitters);
    outer.meshes.extend(inner.meshes);
    outer.lights.extend(inner.lights);
    let events =
        inner.timeline.events.iter().map(|&event| EventRecord { emitter: event.emitter + first_emitter, ..event });
    outer.timeline.events.extend(events);
    for cue in inner.timeline.cues {
        let name = &inner.cues[cue.name as usize];
        let index = outer.cues.iter().position(|known| known == name).unwrap_or_else(|| {
            outer.cues.push(name.clone());
            outer.cues.len() - 1
        });
        outer.timeline.cues.push(CueRecord { time: cue.time, name: index as u32 });
    }
    outer.timeline.cues.sort_by_key(|cue| cue.time);
}

fn check_limits(effect: &EffectRecord, at: Place, cx: &mut Context) -> Option<()> {
    let timeline = &effect.timeline;
    let limits = [
        (effect.parts.len(), MAX_PARTS, "emitters, meshes and lights"),
        (effect.parameters.len(), MAX_PARAMETERS, "parameters"),
        (timeline.events.len() + timeline.cues.len(), MAX_EVENTS, "events"),
    ];
    let capacities = effect
        .emitters
        .iter()
        .map(|it| (it.capacity as usize, max_slots(it.layout.stride) as usize, "particles in one emitter"));
    if let Some((count, most, what)) = limits.into_iter().chain(capacities).find(|(count, most, _)| count > most) {
        cx.error(
            LIMIT_EXCEEDED,
            at.key(),
            format!("an effect may have {most} {what}, but with this one inside it has {count}"),
        );
        return None;
    }
    let parts: Vec<_> = effect.parts.iter().map(|part| &part.name).collect();
    let parameters: Vec<_> = effect.parameters.iter().map(|parameter| &parameter.name).collect();
    for names in [parts, parameters] {
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            cx.error(
                DUPLICATE_PART,
                at.key(),
                format!("this effect brings in the name {:?}, which is taken", names[index]),
            )
            .help("an inner effect's parts and parameters are named with its own name in front, so rename it");
            return None;
        }
    }
    Some(())
}
