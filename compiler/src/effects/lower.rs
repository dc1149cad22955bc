//! From an authored effect to its record.

use fwc_runtime::effects::format::{
    EffectRecord, EmitterRecord, LevelRecord, LightRecord, MAX_PARTS, MeshRecord, NEVER, ParameterRecord,
    TimelineRecord,
};
use fwc_runtime::format::{micros, seconds};
use fwc_schemas::effects::{EffectDef, LevelDef, LightColor, LightDef, MeshDef};

use super::back::Storage;
use super::codes::{CONFLICTING_SETTINGS, NOTHING_SHOWN};
use super::effects::{LoweredEffect, Pools};
use super::emitters::{EmitterDraft, EmitterSet, check_inheritance};
use super::front::codes::{BAD_COLOR, UNORDERED_KEYS};
use super::front::{GraphBudget, Parameter, Parameters, compile_mesh, lower_parameters};
use super::ir::Interval;
use super::looks::{LookDef, warn_unbounded};
use super::parts::{Part, Parts, farthest, find_multiplier, padded, still};
use super::timeline::{self, TimelineLength};
use super::{reactions, tracks};
use crate::color::parse_color;
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::prelude::*;

pub fn lower(def: &EffectDef, at: Place, cx: &mut Context) -> Option<LoweredEffect> {
    let first_mesh = def.emitters.len();
    let first_light = first_mesh + def.meshes.len();
    check_size(first_light + def.lights.len() + def.effects.len(), at, cx)?;
    if !cx.has_operations_left() {
        return None;
    }
    let parameters = lower_parameters(&def.parameters, at.field("parameters"), cx);
    let mut parameter_records: Vec<_> = parameters.list.iter().map(parameter).collect();
    let mut parts = Parts::new(def, at, cx);
    let mut lights: Vec<_> = def
        .lights
        .values()
        .zip(&parts.0[first_light..])
        .map(|(def, part)| light(def, part.at, &parameters, cx))
        .collect();
    let levels = levels(&def.levels_of_detail, at.field("levels_of_detail"), cx);

    let mut span = TimelineLength::new(def, at, cx);
    let driven = tracks::Driven { parts: &mut parts, parameters: &mut parameter_records, lights: &mut lights };
    let authored_tracks = def.timeline.as_ref().map_or(&[][..], |timeline| &timeline.tracks);
    tracks::lower(authored_tracks, at.field("timeline").field("tracks"), &parameters, driven, &mut span, cx);
    parts.attach(def, at, cx);
    let mesh_times: Vec<_> = def
        .meshes
        .values()
        .zip(&parts.0[first_mesh..])
        .map(|(mesh, part)| span.place_mesh(mesh, part.at, cx))
        .collect();
    let (mut timeline, cues) = timeline::lower(def, &parts, span, cx);

    let reactions = reactions::lower(def, &parts, cx);
    let order = reactions::parents_first(def.emitters.len(), &reactions);
    for event in &mut timeline.events {
        event.emitter = order.iter().take_while(|&&emitter| emitter != event.emitter as usize).count() as u32;
    }
    let budget = GraphBudget::new(cx.limits());
    let drafts: Vec<_> = def
        .emitters
        .values()
        .enumerate()
        .map(|(part, emitter)| EmitterDraft::new(emitter, part, parts.0[part].at, &parameters, &budget, cx))
        .collect();
    check_inheritance(&drafts, &reactions, cx);

    let mut pools = Pools::new(cx);
    let mesh_looks: Vec<_> = (first_mesh..)
        .zip(def.meshes.values())
        .map(|(part, mesh)| LookDef::of_mesh(mesh, part, parts.0[part].at, cx))
        .collect();
    let meshes = def.meshes.values().zip(&mesh_looks).zip(&parts.0[first_mesh..]).zip(mesh_times);
    let meshes: Vec<_> = meshes
        .map(|(((def, look), part), times)| {
            Standalone { def, look, part, times }.lower(&timeline, &parameters, &budget, &mut pools, cx)
        })
        .collect();
    cx.spend_operations(budget.total());
    // A misspelt name leaves an emitter with no births, and what is derived from that would be a second error.
    if cx.has_errors() {
        return None;
    }
    let emitter_set = EmitterSet {
        def,
        drafts: &drafts,
        parts: &parts.0,
        reactions: &reactions,
        order: &order,
        parameters: &parameters,
        timeline: &timeline,
    };
    let mut emitters = emitter_set.lower(&mut pools, cx)?;
    let mut meshes: Vec<_> = meshes.into_iter().collect::<Option<_>>()?;

    let ranks: Vec<_> =
        order.iter().flat_map(|&emitter| &drafts[emitter].looks).chain(&mesh_looks).map(|look| look.rank).collect();
    let looks =
        emitters.iter_mut().flat_map(|emitter| &mut emitter.looks).chain(meshes.iter_mut().map(|mesh| &mut mesh.look));
    for (look, rank) in looks.zip(&ranks) {
        look.order = ranks.iter().filter(|other| *other < rank).count() as u32;
    }

    let mut record = EffectRecord {
        cues,
        sleep_radius: None,
        seed: def.seed,
        parameters: parameter_records,
        parts: order
            .iter()
            .copied()
            .chain(first_mesh..parts.0.len())
            .map(|part| parts.0[part].record.clone())
            .collect(),
        prewarm: micros(def.prewarm.0),
        duration: duration(&timeline, &emitters).unwrap_or(NEVER),
        memory: 0,
        significance: def.significance.0 as f32,
        emitters,
        meshes,
        lights,
        timeline,
        levels,
    };
    if def.effects.is_empty() {
        complete(&mut record, def, at, cx);
    }
    Some(LoweredEffect { record, pools, operations: budget.total() })
}

/// Fills in what depends on all of an effect's parts, once any inner effects are among them.
pub fn complete(record: &mut EffectRecord, def: &EffectDef, at: Place, cx: &mut Context) {
    let duration = duration(&record.timeline, &record.emitters);
    record.duration = duration.map_or(NEVER, |duration| duration.saturating_sub(record.prewarm));
    record.memory = lineages(&record.emitters, |emitter| emitter.hold).into_iter().max().unwrap_or(0);
    if def.sleep_when_unseen {
        record.sleep_radius = sleep_radius(record, at.field("sleep_when_unseen"), cx);
    }
}

/// How far from its root an effect can be seen, or can light something.
fn sleep_radius(effect: &EffectRecord, at: Place, cx: &mut Context) -> Option<f32> {
    if effect.duration != NEVER {
        cx.error(CONFLICTING_SETTINGS, at.key(), "this effect ends, so asleep it would wait to play until it was seen")
            .help("only an effect that loops or never ends can sleep");
        return None;
    }
    let places = &effect.parts[effect.emitters.len() + effect.meshes.len()..];
    let lit = effect.lights.iter().zip(places).map(|(light, part)| Some(farthest(part) + light.range));
    let radius =
        effect.looks().map(|look| look.radius).chain(lit).try_fold(0.0, |most, radius| Some(radius?.max(most)));
    if radius.is_none() {
        cx.error(CONFLICTING_SETTINGS, at.key(), "part of this effect has no bounds, so it is never out of view")
            .help("give that part `bounds`");
    }
    radius
}

fn check_size(parts: usize, at: Place, cx: &mut Context) -> Option<()> {
    match parts {
        0 => cx.error(NOTHING_SHOWN, at.key(), "this effect has no emitters, meshes or lights"),
        1..=MAX_PARTS => return Some(()),
        _ => cx.error(
            LIMIT_EXCEEDED,
            at.key(),
            format!("an effect may have {MAX_PARTS} emitters, meshes and lights, but this has {parts}"),
        ),
    };
    None
}

fn parameter(parameter: &Parameter) -> ParameterRecord {
    let Parameter { name, offset, default, min, max } = parameter;
    let (offset, width) = (u32::from(*offset), default.len() as u32);
    ParameterRecord {
        name: name.clone(),
        offset,
        width,
        default: padded(default),
        min: padded(min),
        max: padded(max),
        track: Vec::new(),
    }
}

fn light(def: &LightDef, at: Place, parameters: &Parameters, cx: &mut Context) -> LightRecord {
    LightRecord {
        color: light_color(&def.color, at.field("color"), cx),
        intensity: still([def.intensity.0 as f32; 4]),
        range: def.range.0 as f32,
        intensity_scale: find_multiplier(parameters, def.intensity_scale.as_deref(), at.field("intensity_scale"), cx),
        flicker_amount: def.flicker.as_ref().map_or(0.0, |flicker| flicker.amount.0 as f32),
        flicker_frequency: def.flicker.as_ref().map_or(0.0, |flicker| flicker.frequency.0 as f32),
    }
}

fn light_color(color: &LightColor, at: Place, cx: &mut Context) -> [f32; 3] {
    match color {
        LightColor::Linear(channels) => channels.map(|channel| channel.0 as f32),
        LightColor::Srgb(text) => match parse_color(text) {
            Some([red, green, blue, 1.0]) => [red, green, blue],
            _ => {
                cx.error(BAD_COLOR, at, format!("{text:?} is not the colour of a light"))
                    .help("write \"#rrggbb\", with no alpha, or linear red, green and blue, such as (1, 0.5, 0.2)");
                [0.0; 3]
            }
        },
    }
}

fn levels(defs: &[LevelDef], at: Place, cx: &mut Context) -> Vec<LevelRecord> {
    for (index, pair) in defs.windows(2).enumerate().filter(|(_, pair)| pair[1].distance <= pair[0].distance) {
        let message = format!(
            "a level must be farther than the one before it, at {} m, but this is at {} m",
            pair[0].distance.0, pair[1].distance.0
        );
        cx.error(UNORDERED_KEYS, at.index(index + 1).field("distance"), message);
    }
    let level = |def: &LevelDef| LevelRecord {
        distance: def.distance.0 as f32,
        density: def.density.0 as f32,
        detail: def.max_detail.unwrap_or(u8::MAX),
    };
    defs.iter().map(level).collect()
}

struct Standalone<'r, 'a> {
    def: &'a MeshDef,
    look: &'r LookDef<'a>,
    part: &'r Part<'a>,
    times: (u64, u64),
}

impl<'a> Standalone<'_, 'a> {
    fn lower<'c: 'a>(
        self,
        timeline: &TimelineRecord,
        parameters: &Parameters,
        budget: &GraphBudget,
        pools: &mut Pools,
        cx: &mut Context<'c>,
    ) -> Option<MeshRecord> {
        let Self { def, look, part, times: (start, end) } = self;
        let programs = compile_mesh(&look.graph(), parameters, budget, cx)?;
        let lap = if timeline.length == NEVER { 1.0 } else { seconds(timeline.length) };
        let lifetime = def.duration.map_or(lap, |duration| duration.0) as f32;
        let storage = Storage::standalone(lifetime);
        // A mesh that stays grows older than its lifetime.
        let extent = programs.reach(parameters, Interval::new(lifetime, if end == NEVER { 3601.0 } else { lifetime }));
        let (mut look, reach) = look.lower(&programs, extent, &storage, pools, cx)?;
        let reach = def.bounds.map_or(reach, |bounds| bounds.0 as f32);
        look.radius = Some(part.offset() + part.greatest_scale() * reach).filter(|radius| radius.is_finite());
        if let (None, Some(unknown)) = (def.bounds, extent.unknown) {
            warn_unbounded(part.at, unknown, cx);
        }
        Some(MeshRecord { start, end, lifetime, look })
    }
}

/// For each emitter, the longest time from one of its births until that particle's last descendant has gone.
fn lineages(emitters: &[EmitterRecord], life: impl Fn(&EmitterRecord) -> u64) -> Vec<u64> {
    let mut lineages: Vec<_> = emitters.iter().map(&life).collect();
    for (child, emitter) in emitters.iter().enumerate().rev() {
        for cause in &emitter.causes {
            let parent = cause.parent as usize;
            lineages[parent] = lineages[parent].max(life(&emitters[parent]) + cause.delay() + lineages[child]);
        }
    }
    lineages
}

/// `None` if it never ends.
fn duration(timeline: &TimelineRecord, emitters: &[EmitterRecord]) -> Option<u64> {
    let lineages = lineages(emitters, |emitter| emitter.longest_life);
    let last_deaths = timeline.events.iter().map(|event| {
        // An event on a loop recurs until the outermost loop around it ends.
        let (mut clock, mut end) = (timeline.part_clock(event.emitter as usize), event.end);
        while let Some(record) = usize::from(clock).checked_sub(1).map(|index| timeline.loops[index]) {
            (clock, end) = (record.clock, record.end.min(timeline.length));
        }
        end + lineages[event.emitter as usize]
    });
    (!timeline.looping && timeline.length != NEVER).then(|| last_deaths.fold(timeline.length, u64::max))
}
