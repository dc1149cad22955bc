//! Copying effects into those that contain them. The bundle holds only flat effects, so the game plays one instance.

use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{
    CueRecord, EffectRecord, EventRecord, MAX_LOOPS, MAX_PARAMETERS, MAX_PARTS, PartRecord, max_slots,
};
use fwc_runtime::format::micros;
use fwc_schemas::effects::InnerEffectDef;
use fwc_schemas::effects::limits::MAX_EVENTS;
use glam::{Quat, Vec3};

use super::codes::{CONFLICTING_SETTINGS, DUPLICATE_PART};
use super::effects::{Effects, Pools};
use super::front::codes::{TYPE_MISMATCH, UNKNOWN_PARAMETER};
use super::front::literal_floats;
use super::inner_time::{delay, fit_timeline, give_own_clock, list_clocks, renumber_clocks};
use super::lower::complete;
use super::parts::{padded, point, quaternion};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE};
use crate::pipeline::Member;
use crate::prelude::*;

const MAX_DEPTH: usize = 8;

/// Every effect that has no mistake, with its inner effects in it and counting from one set of pools, and the
/// operations of them all. An inner effect's count again in each place. Copying stops when they are far too many.
pub fn flatten(members: &[Member<Effects>], pools: &mut Pools, cx: &mut Context) -> (Vec<EffectRecord>, usize) {
    let operations: Vec<_> = members.iter().map(|member| member.lowered.map_or(0, |it| it.operations)).collect();
    let (total, done) = (operations.iter().sum(), vec![None; members.len()]);
    let mut flattener = Flattener { members, pools, done, path: Vec::new(), operations, total };
    let records = (0..members.len()).filter_map(|index| flattener.effect(index, cx)).collect();
    (records, flattener.total)
}

struct Flattener<'r, 'a> {
    members: &'r [Member<'a, Effects>],
    pools: &'r mut Pools,
    done: Vec<Option<Option<EffectRecord>>>,
    /// The effects that are being flattened, outermost first.
    path: Vec<usize>,
    /// Of each effect, with what has been copied into it so far.
    operations: Vec<usize>,
    total: usize,
}

impl Flattener<'_, '_> {
    fn effect(&mut self, index: usize, cx: &mut Context) -> Option<EffectRecord> {
        if self.total > cx.max_operations_counted() {
            return None;
        }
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
        list_clocks(&mut outer);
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
        if outer.timeline.loops.is_empty() {
            outer.timeline.part_clocks.clear();
            outer.timeline.parameter_clocks.clear();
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
        let mut inner = self.effect(index, cx)?;
        self.operations[*self.path.last()?] += self.operations[index];
        self.total += self.operations[index];
        list_clocks(&mut inner);
        if inner.timeline.looping {
            give_own_clock(&mut inner.timeline);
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

    renumber_clocks(&mut inner.timeline, 1, outer.timeline.loops.len() as u8);
    let counts = [&*outer, &inner].map(|effect| [effect.emitters.len(), effect.meshes.len()]);
    let parts = inner.parts.into_iter().map(|part| PartRecord { name: format!("{name}_{}", part.name), ..part });
    join_parts(&mut outer.parts, parts, counts);
    join_parts(&mut outer.timeline.part_clocks, inner.timeline.part_clocks.into_iter(), counts);
    outer.timeline.parameter_clocks.extend(inner.timeline.parameter_clocks);
    outer.timeline.loops.extend(inner.timeline.loops);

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
        outer.timeline.cues.push(CueRecord { name: index as u32, ..cue });
    }
    outer.timeline.cues.sort_by_key(|cue| cue.time);
}

/// Parts are listed as emitters, then meshes, then lights. `counts` has the emitters and meshes of each list.
fn join_parts<T>(outer: &mut Vec<T>, mut inner: impl Iterator<Item = T>, counts: [[usize; 2]; 2]) {
    let [[outer_emitters, outer_meshes], [inner_emitters, inner_meshes]] = counts;
    let after_meshes = outer_emitters + inner_emitters + outer_meshes;
    outer.splice(outer_emitters..outer_emitters, inner.by_ref().take(inner_emitters));
    outer.splice(after_meshes..after_meshes, inner.by_ref().take(inner_meshes));
    outer.extend(inner);
}

fn check_limits(effect: &EffectRecord, at: Place, cx: &mut Context) -> Option<()> {
    let timeline = &effect.timeline;
    let limits = [
        (effect.parts.len(), MAX_PARTS, "emitters, meshes and lights"),
        (effect.parameters.len(), MAX_PARAMETERS, "parameters"),
        (timeline.events.len() + timeline.cues.len(), MAX_EVENTS, "events"),
        (timeline.loops.len(), MAX_LOOPS, "inner effects that loop"),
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
