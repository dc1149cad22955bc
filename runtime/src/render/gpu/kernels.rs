//! What loading makes for simulating. Renderers of several worlds share it.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroupLayout, BindingType, Buffer, BufferUsages, ComputePipeline, Device, ShaderStages};

use super::sort::Sorter;
use crate::effects::Effect;
use crate::effects::format::{
    CauseRecord, EffectRecord, EmitterRecord, MAX_INHERITED, MAX_SIMULATION_TEXTURES, Trigger,
};
use crate::effects::work::StateLayout;
use crate::render::RenderError;
use crate::render::layouts::{DATA, JOB, READ, SAMPLED, UNIFORM, WRITE, filled_buffer, layout};
use crate::render::library::{Library, LoadedEffect};
use crate::render::memo::PerEffect;
use crate::render::pipelines::Pipelines;

pub(in crate::render) struct Kernels {
    pub(super) layouts: ComputeLayouts,
    /// Each emitter of each of the library's effects.
    pub(super) effects: PerEffect<Vec<EmitterKernels>>,
    /// Made with the first effect that sorts.
    pub(super) sorter: OnceLock<Sorter>,
}

pub(super) struct ComputeLayouts {
    /// The job, the frame's data, the totals, and the view and depth that particles collide with.
    pub step: BindGroupLayout,
    /// An emitter's particles, rings, table, textures and numbers.
    pub emitter: BindGroupLayout,
    /// A reaction and its parent's particles.
    pub reaction: BindGroupLayout,
    /// An emitter's particles, their order and the histograms.
    pub sort: BindGroupLayout,
}

pub(super) struct EmitterKernels {
    pub update: ComputePipeline,
    pub spawn: ComputePipeline,
    /// The kernel and the uniform of each cause.
    pub reactions: Vec<(ComputePipeline, Buffer)>,
    /// `link_ribbons` and `measure_ribbons`, if its ribbons are measured.
    pub ribbons: Vec<ComputePipeline>,
}

impl Kernels {
    /// With no effects yet.
    pub fn new(library: &Library) -> Self {
        let effects = PerEffect::new(library.bundle.handles::<Effect>().len());
        Self { layouts: ComputeLayouts::new(&library.device), effects, sorter: OnceLock::new() }
    }

    pub fn load(&self, effect: &LoadedEffect, pipelines: &mut Pipelines) -> Result<(), RenderError> {
        let (library, record) = (pipelines.library, &effect.record);
        let emitters =
            record.emitters.iter().map(|emitter| EmitterKernels::load(pipelines, &self.layouts, record, emitter));
        let emitters = emitters.collect::<Result<_, _>>()?;
        if let Some(shader) = library.bundle.shared::<Effect>().and_then(|shared| shared.sort.as_ref())
            && self.sorter.get().is_none()
            && record.looks().any(|look| look.sorted)
        {
            let sorter = Sorter::new(pipelines, shader.to_native(), [&library.layouts.view, &self.layouts.sort])?;
            self.sorter.get_or_init(|| sorter);
        }
        self.effects.set(effect.handle.index(), emitters);
        Ok(())
    }
}

impl ComputeLayouts {
    fn new(device: &Device) -> Self {
        let compute = |label, types: &[BindingType]| {
            layout(device, label, &types.iter().map(|&ty| (ShaderStages::COMPUTE, ty)).collect::<Vec<_>>())
        };
        Self {
            step: compute("fwc step", &[JOB, READ, WRITE, UNIFORM, DATA]),
            emitter: compute(
                "fwc emitter",
                &[&[WRITE, WRITE, DATA], &SAMPLED.repeat(MAX_SIMULATION_TEXTURES)[..], &[UNIFORM]].concat(),
            ),
            reaction: compute("fwc reaction", &[UNIFORM, READ]),
            sort: compute("fwc sort", &[READ, WRITE, WRITE]),
        }
    }
}

impl EmitterKernels {
    fn load(
        pipelines: &mut Pipelines,
        layouts: &ComputeLayouts,
        effect: &EffectRecord,
        emitter: &EmitterRecord,
    ) -> Result<Self, RenderError> {
        let (library, groups) = (pipelines.library, [&layouts.step, &layouts.emitter, &layouts.reaction]);
        let mut reactions = Vec::new();
        for cause in &emitter.causes {
            let uniform = ReactionUniform::new(effect, cause);
            let bytes = bytemuck::bytes_of(&uniform);
            let uniform = filled_buffer(&library.device, &library.queue, "fwc reaction", bytes, BufferUsages::UNIFORM);
            reactions.push((pipelines.kernel(emitter.shader, "react", &groups)?, uniform));
        }
        let mut kernel = |entry| pipelines.kernel(emitter.shader, entry, &groups[..2]);
        Ok(Self {
            reactions,
            update: kernel("update")?,
            spawn: kernel("spawn")?,
            ribbons: match emitter.layout.ribbon {
                Some(_) => vec![kernel("link_ribbons")?, kernel("measure_ribbons")?],
                None => Vec::new(),
            },
        })
    }
}

/// `Reaction` in `react.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ReactionUniform {
    trigger: u32,
    count: u32,
    interval: f32,
    chance: f32,
    times: u32,
    salt: u32,
    parent_capacity: u32,
    parent_stride: u32,
    /// Of the id, seed, end, events and origin.
    words: [u32; 5],
    parent_part: u32,
    min_count: u32,
    padding: u32,
    inherited: [u32; MAX_INHERITED],
}

impl ReactionUniform {
    fn new(effect: &EffectRecord, cause: &CauseRecord) -> Self {
        let parent = &effect.emitters[cause.parent as usize];
        let layout = &parent.layout;
        Self {
            trigger: match cause.trigger {
                Trigger::Birth => 1,
                Trigger::Death => 2,
                Trigger::Collision => 4,
                Trigger::Life => 8,
            },
            count: cause.count,
            interval: cause.interval,
            chance: cause.chance,
            times: cause.times,
            salt: cause.salt,
            parent_capacity: parent.capacity,
            parent_stride: layout.stride * 4,
            words: [layout.id, layout.seed, layout.ended, layout.events, layout.origin].map(Option::unwrap_or_default),
            parent_part: if parent.local_space { StateLayout::of(effect).part(cause.parent as usize) } else { 0 },
            min_count: cause.min_count,
            padding: 0,
            inherited: std::array::from_fn(|float| cause.inherited.get(float).copied().unwrap_or(0)),
        }
    }
}
