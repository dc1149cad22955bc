//! The copy of the host's depth that soft particles read. See `depth.wgsl`.

use wgpu::{BindGroup, BindingResource, Buffer, CommandEncoder, RenderPipeline, TextureUsages, TextureView};

use super::layouts::{bind, flat_texture};
use super::library::Library;
use super::{FrameStats, RenderError, Target};

/// A float's bits. Every backend can render to this format, which is not so of `R32Float`.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

pub(super) struct DepthCopy {
    pub metres: TextureView,
    source: TextureView,
    group: BindGroup,
}

/// Refuses a depth texture that shaders could not read.
pub(super) fn check(texture: &TextureView, samples: u32, rule: &'static str) -> Result<(), RenderError> {
    let texture = texture.texture();
    let readable = texture.format().has_depth_aspect() && texture.usage().contains(TextureUsages::TEXTURE_BINDING);
    if readable && texture.sample_count() == samples { Ok(()) } else { Err(RenderError::InvalidView(rule)) }
}

/// A depth texture like the host's, for warming up.
pub(super) fn stand_in(target: &Target) -> wgpu::TextureDescriptor<'static> {
    let format = target.depth.unwrap_or(wgpu::TextureFormat::Depth32Float);
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    wgpu::TextureDescriptor { sample_count: target.samples, ..flat_texture("fwc warm-up", [4, 4], format, usage) }
}

impl DepthCopy {
    /// Reuses as much of the last frame's copy as still fits.
    pub fn of(
        source: &TextureView,
        last: Option<Self>,
        library: &Library,
        view: &Buffer,
        stats: &mut FrameStats,
    ) -> Self {
        let size = source.texture().size();
        let metres = match last {
            Some(last) if last.source == *source => return last,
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
        let group = bind(
            &library.device,
            &library.layouts.depth,
            [view.as_entire_binding(), BindingResource::TextureView(source)],
        );
        Self { metres, source: source.clone(), group }
    }

    pub fn record(&self, pipeline: &RenderPipeline, encoder: &mut CommandEncoder, stats: &mut FrameStats) {
        let color = wgpu::RenderPassColorAttachment {
            view: &self.metres,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("fwc depth"),
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
        stats.draws += 1;
    }
}
