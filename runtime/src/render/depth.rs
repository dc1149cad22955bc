//! The copy of the host's depth that soft particles read. See `depth.wgsl`.

use wgpu::{BindGroup, BindingResource, Buffer, RenderPipeline, Texture, TextureUsages, TextureView};

use super::layouts::{bind_checked, flat_texture};
use super::library::Library;
use super::upload::Recorder;
use super::{FrameStats, RenderError, View};

/// A float's bits. Every backend can render to this format, which is not so of `R32Float`.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

pub(super) struct DepthCopy {
    pub metres: TextureView,
    source: TextureView,
    group: BindGroup,
}

/// Refuses the depth textures of a view if shaders could not read them.
pub(super) fn check(view: &View, library: &Library) -> Result<(), RenderError> {
    let require = |view: Option<&TextureView>, max_samples: u32, rule| {
        let readable = view.map(TextureView::texture).is_none_or(|texture| {
            texture.format().has_depth_aspect()
                && texture.usage().contains(TextureUsages::TEXTURE_BINDING)
                && texture.sample_count() <= max_samples
        });
        if readable { Ok(()) } else { Err(RenderError::InvalidView(rule)) }
    };
    require(
        view.scene_depth,
        if library.reads_multisampled_depth { library.target.samples } else { 1 },
        "the scene's depth must be a depth texture with TEXTURE_BINDING, and one sample or, except on GL, the target's",
    )?;
    require(view.shadow_map, 1, "a shadow map must be a depth texture with TEXTURE_BINDING and one sample")
}

/// Without the stencil, which cannot be read beside the depth.
pub(super) fn view(texture: &Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() })
}

/// Which of the plain and multisampled layouts and pipelines reads this depth.
pub(super) fn variant(depth: &TextureView) -> usize {
    (depth.texture().sample_count() > 1).into()
}

impl DepthCopy {
    /// Reuses as much of the last frame's copy as still fits.
    pub fn of(
        source: &TextureView,
        last: Option<Self>,
        library: &Library,
        view: &Buffer,
        stats: &mut FrameStats,
    ) -> Result<Self, RenderError> {
        let size = source.texture().size();
        let metres = match last {
            Some(last) if last.source == *source => return Ok(last),
            Some(last) if last.metres.texture().size() == size => last.metres,
            _ => {
                stats.buffers_created += 1;
                let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
                library
                    .device
                    .create_texture(&flat_texture("fwc depth", [size.width, size.height], FORMAT, usage))
                    .create_view(&Default::default())
            }
        };
        let group = bind_checked(
            &library.device,
            &library.layouts.depth[variant(source)],
            [view.as_entire_binding(), BindingResource::TextureView(source)],
        )?;
        Ok(Self { metres, source: source.clone(), group })
    }

    pub fn record(&self, pipeline: &RenderPipeline, recorder: &mut Recorder) {
        let color = wgpu::RenderPassColorAttachment {
            view: &self.metres,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = recorder.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("fwc depth"),
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
        recorder.stats.draws += 1;
    }
}
