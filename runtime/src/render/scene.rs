//! Copies of the host's depth and colour, which looks read while the host keeps the originals attached. See `depth.wgsl`.

use std::sync::OnceLock;

use wgpu::{BindGroup, BindingResource, Buffer, RenderPipeline, Texture, TextureFormat, TextureUsages, TextureView};

use super::layouts::{begin_pass, bind_checked, flat_texture};
use super::library::Library;
use super::target::TargetPipelines;
use super::upload::Recorder;
use super::{RenderError, View};

/// Metres, as a float's bits. Every backend can render to this format, which is not so of `R32Float`.
pub(super) const DISTANCE_FORMAT: TextureFormat = TextureFormat::R32Uint;
/// Of the depth of the effects' own opaque looks.
pub(super) const OWN_DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// A copy of one of the host's textures. Its memory is reused while the source keeps its size.
#[derive(Default)]
pub(super) struct SceneCopy {
    pub copy: Option<TextureView>,
    source: Option<(TextureView, BindGroup)>,
}

impl SceneCopy {
    /// `pipelines` read a source of one sample, and of several.
    pub fn record(
        &mut self,
        (source, format): (&TextureView, TextureFormat),
        pipelines: &[OnceLock<RenderPipeline>; 2],
        library: &Library,
        view: &Buffer,
        recorder: &mut Recorder,
    ) -> Result<(), RenderError> {
        let variant = usize::from(source.texture().sample_count() > 1);
        let Some(pipeline) = pipelines[variant].get() else { return Ok(()) };
        let group = match &mut self.source {
            Some((last, group)) if last == source => group,
            stale => {
                let resources = [
                    view.as_entire_binding(),
                    BindingResource::TextureView(source),
                    BindingResource::Sampler(&library.blanks.sampler),
                ];
                let group = bind_checked(&library.device, &library.layouts.depth[variant], resources)?;
                &mut stale.insert((source.clone(), group)).1
            }
        };
        let copy = sized_like(&mut self.copy, source, format, recorder);
        let mut pass = begin_pass(recorder.encoder, Some(copy), None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
        recorder.stats.draws += 1;
        Ok(())
    }
}

/// The texture in `kept`, made anew unless it has the size of `model`.
pub(super) fn sized_like<'a>(
    kept: &'a mut Option<TextureView>,
    model: &TextureView,
    format: TextureFormat,
    recorder: &mut Recorder,
) -> &'a TextureView {
    let size = model.texture().size();
    sized(kept, [size.width, size.height], format, recorder)
}

/// The texture in `kept`, made anew unless it has this size.
pub(super) fn sized<'a>(
    kept: &'a mut Option<TextureView>,
    size: [u32; 2],
    format: TextureFormat,
    recorder: &mut Recorder,
) -> &'a TextureView {
    kept.take_if(|kept| [kept.texture().width(), kept.texture().height()] != size);
    kept.get_or_insert_with(|| {
        recorder.stats.buffers_created += 1;
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
        let descriptor = flat_texture("fwc scene", size, format, usage);
        recorder.device().create_texture(&descriptor).create_view(&Default::default())
    })
}

/// Refuses the textures of a view if shaders could not read them.
pub(super) fn check(view: &View, pipelines: &TargetPipelines) -> Result<(), RenderError> {
    let require = |view: Option<&TextureView>, is_depth: bool, max_samples: u32, rule| {
        let readable = view.map(TextureView::texture).is_none_or(|texture| {
            texture.format().has_depth_aspect() == is_depth
                && texture.usage().contains(TextureUsages::TEXTURE_BINDING)
                && texture.sample_count() <= max_samples
        });
        if readable { Ok(()) } else { Err(RenderError::InvalidView(rule)) }
    };
    let samples = if pipelines.reads_multisampled { pipelines.target.samples } else { 1 };
    require(
        view.scene_depth,
        true,
        samples,
        "the scene's depth must be a depth texture with TEXTURE_BINDING, and one sample or, except on GL, the target's",
    )?;
    require(
        view.scene_color,
        false,
        samples,
        "the scene's colour must be a colour texture with TEXTURE_BINDING, and one sample or, except on GL, the target's",
    )?;
    let fits = |texture: &TextureView| {
        let ([x, y, width, height], size) =
            (view.viewport.unwrap_or_default().map(u64::from), texture.texture().size());
        x + width <= size.width.into() && y + height <= size.height.into()
    };
    if !view.scene_depth.into_iter().chain(view.scene_color).all(fits) {
        return Err(RenderError::InvalidView("a viewport must lie within the scene's depth and colour"));
    }
    view.cascades.iter().flatten().try_for_each(|cascade| {
        require(Some(cascade.map), true, 1, "a shadow map must be a depth texture with TEXTURE_BINDING and one sample")
    })
}

/// Without the stencil, which cannot be read beside the depth.
pub(super) fn depth_view(texture: &Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() })
}
