//! From version 1 of an effect to version 2. Its shaders stay as they are, with their numbers in their code.

use twox_hash::XxHash3_64;

use super::{pack_words, v1, v2};

pub fn section(
    effects: Vec<v1::EffectRecord>,
    old: v1::SharedRecord,
) -> Option<(Vec<v2::EffectRecord>, v2::SharedRecord)> {
    let mut pieces = Vec::new();
    let mut piece = |bytes: Vec<u8>| {
        pieces.push(v2::PieceRecord::Plain(bytes));
        pieces.len() as u32 - 1
    };
    let shaders = old.shaders.into_iter().map(|old| v2::ShaderRecord {
        id: XxHash3_64::oneshot(old.wgsl.as_bytes()),
        wgsl: vec![piece(old.wgsl.into_bytes())],
        portable_wgsl: old.portable_wgsl.map(|wgsl| vec![piece(wgsl.into_bytes())]),
        kernel: old.kernel,
        entries: old
            .entries
            .into_iter()
            .map(|old| v2::EntryRecord { name: old.name, spirv: Some(piece(pack_words(&old.spirv))) })
            .collect(),
    });
    let shaders = shaders.collect();
    let shared = v2::SharedRecord { shaders, pieces, meshes: old.meshes, sort: old.sort, depth: old.depth };
    Some((effects.into_iter().map(Into::into).collect(), shared))
}

impl From<v1::EffectRecord> for v2::EffectRecord {
    fn from(old: v1::EffectRecord) -> Self {
        let mesh = |old: v1::MeshRecord| v2::MeshRecord {
            start: old.start,
            end: old.end,
            lifetime: old.lifetime,
            look: look(old.look),
        };
        Self {
            seed: old.seed,
            parameters: old.parameters,
            parts: old.parts,
            emitters: old.emitters.into_iter().map(emitter).collect(),
            meshes: old.meshes.into_iter().map(mesh).collect(),
            lights: old.lights,
            timeline: v2::TimelineRecord {
                length: old.timeline.length,
                looping: old.timeline.looping,
                events: old.timeline.events.into_iter().map(event).collect(),
                ..Default::default()
            },
            prewarm: old.prewarm,
            duration: old.duration,
            memory: old.memory,
            significance: old.significance,
            levels: old.levels,
            cues: Vec::new(),
            sleep_radius: None,
        }
    }
}

fn event(old: v1::EventRecord) -> v2::EventRecord {
    let flow = match old.flow {
        v1::Flow::Burst(count) => v2::Flow::burst(count),
        v1::Flow::PerSecond(rate) => v2::Flow::PerSecond(rate),
        v1::Flow::PerMetre(rate) => v2::Flow::PerMetre(rate),
    };
    v2::EventRecord { emitter: old.emitter, start: old.start, end: old.end, flow }
}

fn emitter(old: v1::EmitterRecord) -> v2::EmitterRecord {
    let v1::LayoutRecord { stride, lifetime, id, seed, link, ended, events, origin, attributes } = old.layout;
    v2::EmitterRecord {
        capacity: old.capacity,
        hold: old.hold,
        longest_life: old.longest_life,
        prewarm: old.prewarm,
        prewarm_at: 0,
        rate_scale: old.rate_scale,
        local_space: old.local_space,
        replace_oldest: old.replace_oldest,
        layout: v2::LayoutRecord { stride, lifetime, id, seed, link, ended, events, origin, attributes, ribbon: None },
        trail: old.trail,
        shader: old.shader,
        table: old.table,
        causes: old.causes.into_iter().map(cause).collect(),
        looks: old.looks.into_iter().map(look).collect(),
        follows_motion: old.follows_motion,
        max_burst: u32::MAX,
        textures: Vec::new(),
        surface: None,
        reports_collisions: false,
        reports_deaths: false,
        collides_with_depth: false,
        numbers: Vec::new(),
    }
}

fn cause(old: v1::CauseRecord) -> v2::CauseRecord {
    let v1::CauseRecord { parent, trigger, count, interval, chance, times, salt, inherited } = old;
    v2::CauseRecord { parent, trigger, count, interval, chance, times, salt, inherited, min_count: count }
}

fn look(old: v1::LookRecord) -> v2::LookRecord {
    v2::LookRecord {
        shader: old.shader,
        shape: match old.shape {
            v1::Shape::Quad => v2::Shape::Quad,
            v1::Shape::Ribbon => v2::Shape::Ribbon,
            v1::Shape::Trail => v2::Shape::Trail,
            v1::Shape::Mesh(mesh) => v2::Shape::Mesh(mesh),
            v1::Shape::Model(model) => v2::Shape::Model(model),
        },
        blend: old.blend,
        sorted: old.sorted,
        two_sided: old.two_sided,
        casts_shadows: old.casts_shadows,
        reads_depth: old.reads_depth,
        order: old.order,
        textures: old.textures,
        radius: old.radius,
        reads_color: false,
        is_lit: false,
        on_top: false,
        facing: v2::Facing::Camera,
        numbers: Vec::new(),
        kernel_numbers: Vec::new(),
    }
}
