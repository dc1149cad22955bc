//! The host's render passes, as far as pipelines must know them.

use wgpu::{CompareFunction, RenderPipeline, Sampler, TextureFormat, TextureUsages, TextureView};

use super::layouts::flat_texture;
use super::library::Library;
use super::pipelines::{LookPass, Pipelines};
use super::scene::{self, DISTANCE_FORMAT};
use crate::effects::Effect;
use crate::effects::format::{Blend, LookRecord};

/// The formats of the passes that effects are drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderTarget {
    pub(super) color: TextureFormat,
    pub(super) depth: Option<TextureFormat>,
    pub(super) samples: u32,
    pub(super) reversed_depth: bool,
    pub(super) shadow: Option<TextureFormat>,
    pub(super) reversed_shadow_depth: bool,
}

impl RenderTarget {
    /// One colour attachment, with no depth and no multisampling. Effects write linear colour, so it
    /// should be a float or sRGB format.
    pub fn new(color: TextureFormat) -> Self {
        Self { color, depth: None, samples: 1, reversed_depth: false, shadow: None, reversed_shadow_depth: false }
    }

    /// With a depth attachment. Every look is tested against it, and solid looks write to it.
    #[must_use]
    pub fn depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// With this many samples in each pixel of the colour and depth attachments.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// With depth that is 1 near the camera and 0 far away.
    #[must_use]
    pub fn reversed_depth(self) -> Self {
        Self { reversed_depth: true, ..self }
    }

    /// With a depth-only pass of this format for effects to cast shadows in.
    #[must_use]
    pub fn shadows(self, format: TextureFormat) -> Self {
        Self { shadow: Some(format), ..self }
    }

    /// With a shadow map that is 1 near the light and 0 far away.
    #[must_use]
    pub fn reversed_shadow_depth(self) -> Self {
        Self { reversed_shadow_depth: true, ..self }
    }
}

/// The test that a nearer or equal depth passes.
pub(super) fn nearer(reversed: bool) -> CompareFunction {
    if reversed { CompareFunction::GreaterEqual } else { CompareFunction::LessEqual }
}

/// The pipelines that draw a library's effects into one target.
pub(super) struct TargetPipelines {
    pub target: RenderTarget,
    /// Each look of each effect.
    pub looks: Vec<Vec<LookPipelines>>,
    /// Whether the host's textures can be read when they have the target's several samples.
    pub reads_multisampled: bool,
    /// For a source of one sample, and of several.
    pub depth_copies: [Option<RenderPipeline>; 2],
    pub color_copies: [Option<RenderPipeline>; 2],
    pub shadow_sampler: Sampler,
    pub blank_shadow_map: TextureView,
}

pub(super) struct LookPipelines {
    pub color: RenderPipeline,
    pub shadow: Option<RenderPipeline>,
    /// For an opaque look that others may fade into or be projected on.
    pub depth: Option<RenderPipeline>,
}

impl TargetPipelines {
    pub fn new(library: &Library, pipelines: &mut Pipelines, target: RenderTarget) -> Self {
        let device = &library.device;
        let records = || library.effects.iter().map(|effect| &effect.record);
        let reads_depth = records().flat_map(|record| record.looks()).any(|look| look.reads_depth);
        let reads_color = records().flat_map(|record| record.looks()).any(|look| look.reads_color);
        let collides = records().flat_map(|record| &record.emitters).any(|emitter| emitter.collides_with_depth);

        let mut look = |look: &LookRecord| {
            let is_part_of_scene = reads_depth && look.blend == Blend::Solid && !look.reads_depth && !look.on_top;
            LookPipelines {
                color: pipelines.look(look, &target, LookPass::Color),
                shadow: (look.casts_shadows && target.shadow.is_some())
                    .then(|| pipelines.look(look, &target, LookPass::Shadow)),
                depth: is_part_of_scene.then(|| pipelines.look(look, &target, LookPass::OwnDepth)),
            }
        };
        let looks = records().map(|record| record.looks().map(&mut look).collect()).collect();

        // wgpu cannot bind a multisampled texture on GL.
        let reads_multisampled = target.samples > 1 && device.adapter_info().backend != wgpu::Backend::Gl;
        let shaders = library.bundle.shared::<Effect>().and_then(|shared| shared.depth.as_ref());
        let mut copies = |is_needed: bool, entry, format| {
            [false, true].map(|multisampled| {
                if !is_needed || (multisampled && !reads_multisampled) {
                    return None;
                }
                Some(pipelines.scene_copy(shaders?[usize::from(multisampled)].to_native(), entry, format, multisampled))
            })
        };
        let shadow_format = target.shadow.unwrap_or(TextureFormat::Depth32Float);
        let blank =
            device.create_texture(&flat_texture("fwc blank", [1, 1], shadow_format, TextureUsages::TEXTURE_BINDING));
        Self {
            target,
            looks,
            reads_multisampled,
            depth_copies: copies(reads_depth || collides, "fragment", DISTANCE_FORMAT),
            color_copies: copies(reads_color, "copy_color", target.color),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(nearer(target.reversed_shadow_depth)),
                ..Default::default()
            }),
            blank_shadow_map: scene::depth_view(&blank),
        }
    }
}
