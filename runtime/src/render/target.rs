//! The host's render passes, as far as pipelines must know them.

use std::sync::OnceLock;

use wgpu::{CompareFunction, RenderPipeline, Sampler, TextureFormat, TextureUsages, TextureView};

use super::RenderError;
use super::layouts::flat_texture;
use super::library::{Library, LoadedEffect};
use super::memo::PerEffect;
use super::pipelines::{LookPass, Pipelines};
use super::scene::{self, DISTANCE_FORMAT};
use crate::effects::Effect;
use crate::effects::format::Blend;

/// The formats of the passes that effects are drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub looks: PerEffect<Vec<LookPipelines>>,
    /// Whether the host's textures can be read when they have the target's several samples.
    pub reads_multisampled: bool,
    /// For a source of one sample, and of several. Each is made with the first effect that needs it.
    pub depth_copies: [OnceLock<RenderPipeline>; 2],
    pub color_copies: [OnceLock<RenderPipeline>; 2],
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
    /// With no effects yet.
    pub fn new(library: &Library, target: RenderTarget) -> Self {
        let device = &library.device;
        let shadow_format = target.shadow.unwrap_or(TextureFormat::Depth32Float);
        let blank =
            device.create_texture(&flat_texture("fwc blank", [1, 1], shadow_format, TextureUsages::TEXTURE_BINDING));
        Self {
            target,
            looks: PerEffect::new(library.bundle.handles::<Effect>().len()),
            // wgpu cannot bind a multisampled texture on GL.
            reads_multisampled: target.samples > 1 && device.adapter_info().backend != wgpu::Backend::Gl,
            depth_copies: Default::default(),
            color_copies: Default::default(),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(nearer(target.reversed_shadow_depth)),
                ..Default::default()
            }),
            blank_shadow_map: scene::depth_view(&blank),
        }
    }

    pub fn load(&self, effect: &LoadedEffect, pipelines: &mut Pipelines) -> Result<(), RenderError> {
        let (record, target) = (&effect.record, &self.target);
        // They are in the bundle if any of its effects reads the scene.
        let copy_shaders = pipelines.library.bundle.shared::<Effect>().and_then(|shared| shared.depth.as_ref());
        let mut looks = Vec::new();
        for look in record.looks() {
            let casts_shadows = look.casts_shadows && target.shadow.is_some();
            let is_part_of_scene =
                copy_shaders.is_some() && look.blend == Blend::Solid && !look.reads_depth && !look.on_top;
            looks.push(LookPipelines {
                color: pipelines.look(look, target, LookPass::Color)?,
                shadow: casts_shadows.then(|| pipelines.look(look, target, LookPass::Shadow)).transpose()?,
                depth: is_part_of_scene.then(|| pipelines.look(look, target, LookPass::OwnDepth)).transpose()?,
            });
        }

        let reads_depth = record.looks().any(|look| look.reads_depth)
            || record.emitters.iter().any(|emitter| emitter.collides_with_depth);
        let reads_color = record.looks().any(|look| look.reads_color);
        for (variant, shader) in copy_shaders.into_iter().flatten().enumerate() {
            let (shader, multisampled) = (shader.to_native(), variant == 1);
            if multisampled && !self.reads_multisampled {
                continue;
            }
            if reads_depth {
                let copy = pipelines.scene_copy(shader, "fragment", DISTANCE_FORMAT, multisampled)?;
                self.depth_copies[variant].get_or_init(|| copy);
            }
            if reads_color {
                let copy = pipelines.scene_copy(shader, "copy_color", target.color, multisampled)?;
                self.color_copies[variant].get_or_init(|| copy);
            }
        }
        self.looks.set(effect.handle.index(), looks);
        Ok(())
    }
}
