//! An effect as `fwc inspect` shows it.

use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{Blend, EffectRecord, EmitterRecord, Flow, KeyRecord, LookRecord, NEVER, Shape};
use fwc_runtime::format::seconds;
use fwc_runtime::{Bundle, Kind as RuntimeKind};
use serde_json::Map;

use crate::prelude::*;

/// The shortest decimal that gives this float, as the author probably wrote it.
pub fn number(value: f32) -> Json {
    json!(value.to_string().parse::<f64>().ok())
}

pub fn detail_limit(detail: u8) -> Option<u8> {
    (detail != u8::MAX).then_some(detail)
}

fn numbers(values: &[f32]) -> Json {
    if let [value] = values { number(*value) } else { values.iter().copied().map(number).collect() }
}

fn count(min: u32, max: u32) -> Json {
    if min == max { json!(max) } else { json!({ "Random": [min, max] }) }
}

fn time(micros: u64) -> Option<f64> {
    (micros != NEVER).then(|| seconds(micros))
}

/// A value, or its keys if it moves.
fn track(keys: &[KeyRecord], width: usize) -> Json {
    let key = |key: &KeyRecord| json!({ "time": time(key.time), "value": numbers(&key.value[..width]), "ease": format!("{:?}", key.ease) });
    if let [only] = keys { numbers(&only.value[..width]) } else { keys.iter().map(key).collect() }
}

pub fn describe(effect: &Effect) -> Json {
    let record = effect.unpack();
    let describer = Describer { bundle: effect.bundle(), effect: &record };
    let (first_mesh, first_light) = (record.emitters.len(), record.emitters.len() + record.meshes.len());
    let parameters = record.parameters.iter().map(|parameter| {
        let width = parameter.width as usize;
        let [default, min, max] =
            [parameter.default, parameter.min, parameter.max].map(|value| numbers(&value[..width]));
        let track = (!parameter.track.is_empty()).then(|| track(&parameter.track, width));
        (parameter.name.clone(), json!({ "default": default, "min": min, "max": max, "track": track }))
    });
    let meshes = record
        .meshes
        .iter()
        .map(|mesh| json!({ "start": time(mesh.start), "end": time(mesh.end), "look": describer.look(&mesh.look) }));
    let lights = record.lights.iter().map(|light| {
        json!({
            "color": numbers(&light.color),
            "intensity": track(&light.intensity, 1),
            "intensity_scale": describer.multiplier(light.intensity_scale),
            "range": number(light.range),
            "flicker": { "amount": number(light.flicker_amount), "frequency": number(light.flicker_frequency) },
        })
    });
    let events = record.timeline.events.iter().map(|event| {
        let (emitter, start, end) = (&record.parts[event.emitter as usize].name, time(event.start), time(event.end));
        match event.flow {
            Flow::Burst { min, max, every } => {
                let mut burst = json!({ "emitter": emitter, "time": start, "burst": count(min, max) });
                if every > 0 {
                    burst["every"] = json!(time(every));
                    burst["end"] = json!(end);
                }
                burst
            }
            Flow::PerSecond(rate) => {
                json!({ "emitter": emitter, "time": start, "end": end, "per_second": number(rate) })
            }
            Flow::PerMetre(rate) => json!({ "emitter": emitter, "time": start, "end": end, "per_metre": number(rate) }),
        }
    });
    let cues =
        record.timeline.cues.iter().map(|cue| json!({ "cue": record.cues[cue.name as usize], "time": time(cue.time) }));
    let events = events.chain(cues);
    let loops = record.timeline.loops.iter().zip(1..).map(|(lap, clock)| {
        let parts = record.parts.iter().zip(&record.timeline.part_clocks).filter(|(_, own)| **own == clock);
        let parts: Json = parts.map(|(part, _)| part.name.as_str()).collect();
        let inside = lap.clock.checked_sub(1);
        json!({ "start": time(lap.start), "end": time(lap.end), "duration": time(lap.length), "inside": inside, "parts": parts })
    });
    let levels = record.levels.iter().map(|level| json!({ "distance": number(level.distance), "density": number(level.density), "max_detail": detail_limit(level.detail) }));
    json!({
        "duration": effect.duration(),
        "capacity": effect.capacity(),
        "bytes_per_instance": record.emitters.iter().map(EmitterRecord::bytes).sum::<u64>(),
        "max_instances": record.max_instances(),
        "radius": effect.radius().map(number),
        "sleeps_when_unseen": record.sleep_radius.is_some(),
        "seed": record.seed,
        "prewarm": time(record.prewarm),
        "significance": number(record.significance),
        "levels_of_detail": levels.collect::<Json>(),
        "parameters": parameters.collect::<Map<_, _>>(),
        "timeline": { "duration": time(record.timeline.length), "looping": record.timeline.looping, "loops": loops.collect::<Json>(), "events": events.collect::<Json>() },
        "lights": describer.parts(first_light, lights),
        "meshes": describer.parts(first_mesh, meshes),
        "emitters": describer.parts(0, record.emitters.iter().map(|emitter| describer.emitter(emitter))),
    })
}

struct Describer<'a> {
    bundle: &'a Bundle,
    effect: &'a EffectRecord,
}

impl Describer<'_> {
    /// Each description with its part's place added, by name.
    fn parts(&self, first: usize, descriptions: impl Iterator<Item = Json>) -> Map<String, Json> {
        let placed = self.effect.parts[first..].iter().zip(descriptions).map(|(part, mut description)| {
            description["position"] = track(&part.position, 3);
            description["quaternion"] = track(&part.rotation, 4);
            description["scale"] = track(&part.scale, 1);
            description["detail"] = json!(part.detail);
            (part.name.clone(), description)
        });
        placed.collect()
    }

    fn multiplier(&self, float: Option<u32>) -> Option<&str> {
        self.effect
            .parameters
            .iter()
            .find(|parameter| Some(parameter.offset) == float)
            .map(|parameter| parameter.name.as_str())
    }

    fn emitter(&self, emitter: &EmitterRecord) -> Json {
        let attributes =
            emitter.layout.attributes.iter().map(|attribute| (attribute.name.clone(), json!(attribute.width)));
        let causes = emitter.causes.iter().map(|cause| {
            json!({
                "parent": self.effect.parts[cause.parent as usize].name,
                "on": format!("{:?}", cause.trigger),
                "children": count(cause.min_count, cause.count),
                "interval": number(cause.interval),
                "chance": number(cause.chance),
                "times": cause.times,
            })
        });
        json!({
            "capacity": emitter.capacity,
            "bytes_per_particle": 16 * emitter.layout.stride,
            "attributes": attributes.collect::<Map<_, _>>(),
            "longest_life": time(emitter.longest_life),
            "space": if emitter.local_space { "Local" } else { "World" },
            "overflow": if emitter.replace_oldest { "ReplaceOldest" } else { "DropNew" },
            "prewarm": time(emitter.prewarm),
            "rate_scale": self.multiplier(emitter.rate_scale),
            "trail": emitter.trail.map(|trail| json!({ "seconds": number(trail.seconds), "segments": trail.segments })),
            "fed_by": causes.collect::<Json>(),
            "reports": { "collisions": emitter.reports_collisions, "deaths": emitter.reports_deaths },
            "textures": emitter.textures.iter().map(|&texture| self.id(texture)).collect::<Json>(),
            "baked_floats": emitter.table.len(),
            "looks": emitter.looks.iter().map(|look| self.look(look)).collect::<Json>(),
            "wgsl": self.wgsl(emitter.shader),
        })
    }

    fn look(&self, look: &LookRecord) -> Json {
        let shape = match look.shape {
            Shape::Quad => json!("Quad"),
            Shape::Ribbon => json!("Ribbon"),
            Shape::Trail => json!("Trail"),
            Shape::Beam(segments) => json!({ "Beam": { "segments": segments } }),
            Shape::Decal(_) => json!("Decal"),
            Shape::Mesh(mesh) => {
                json!({ "triangles": self.bundle.shared::<Effect>().map(|shared| shared.meshes[mesh as usize].indices.len() / 3) })
            }
            Shape::Model(model) => json!({ "Model": self.id(model) }),
        };
        let blend = match look.blend {
            Blend::Over => "Blend",
            Blend::Add => "Additive",
            Blend::Multiply => "Multiply",
            Blend::Solid => "solid",
        };
        json!({
            "shape": shape,
            "blend": blend,
            "sort": look.sorted,
            "two_sided": look.two_sided,
            "cast_shadows": look.casts_shadows,
            "soft": look.reads_depth,
            "distorts": look.reads_color,
            "lit": look.is_lit,
            "on_top": look.on_top,
            "draw_order": look.order,
            "textures": look.textures.iter().map(|&texture| self.id(texture)).collect::<Json>(),
            "radius": look.radius.map(number),
            "wgsl": self.wgsl(look.shader),
        })
    }

    fn wgsl(&self, shader: u32) -> Option<String> {
        let shared = self.bundle.shared::<Effect>()?;
        shared.wgsl(&shared.shaders[shader as usize].wgsl)
    }

    fn id<K: RuntimeKind>(&self, link: Link<K>) -> Option<&str> {
        self.bundle.id(self.bundle.handles::<K>().nth(link.index())?).ok()
    }
}
