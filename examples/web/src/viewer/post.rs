//! From linear light to a picture: bloom, then tone mapping. See `post.wgsl`.

use wgpu::BindingResource::{Sampler, TextureView as Texture};
use wgpu::{RenderPipeline, TextureView};

use super::gpu::{Gpu, HDR, Screen, begin_pass};

pub struct Post {
    extract: RenderPipeline,
    shrink: RenderPipeline,
    spread: RenderPipeline,
    finish: RenderPipeline,
    sampler: wgpu::Sampler,
}

/// The passes for one size of picture.
pub struct Bloom {
    blurs: Vec<(Screen, TextureView)>,
    finish: Screen,
}

impl Post {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("post.wgsl"));
        let blended = wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..HDR.into() };
        Self {
            extract: gpu.pipeline(&module, "extract", HDR.into(), None),
            shrink: gpu.pipeline(&module, "shrink", HDR.into(), None),
            spread: gpu.pipeline(&module, "spread", blended, None),
            finish: gpu.pipeline(&module, "finish", format.into(), None),
            sampler: gpu.sampler(None),
        }
    }

    pub fn bloom(&self, gpu: &Gpu, light: &TextureView) -> Bloom {
        let size = [light.texture().width(), light.texture().height()];
        // The widest glow is a share of the picture, whatever its size.
        let count = size[0].min(size[1]).ilog2().saturating_sub(2).max(1);
        let levels: Vec<_> =
            (1..=count).map(|level| gpu.attachment(size.map(|side| (side >> level).max(1)), HDR)).collect();
        let blur = |pipeline, source, target: &TextureView| {
            (Screen::new(gpu, pipeline, &[Texture(source), Sampler(&self.sampler)]), target.clone())
        };
        let mut blurs = vec![blur(&self.extract, light, &levels[0])];
        blurs.extend(levels.array_windows().map(|[large, small]| blur(&self.shrink, large, small)));
        blurs.extend(levels.array_windows().rev().map(|[large, small]| blur(&self.spread, small, large)));
        let finish = Screen::new(gpu, &self.finish, &[Texture(light), Sampler(&self.sampler), Texture(&levels[0])]);
        Bloom { blurs, finish }
    }
}

impl Bloom {
    pub fn draw(&self, picture: &TextureView, encoder: &mut wgpu::CommandEncoder) {
        for (blur, target) in &self.blurs {
            blur.draw(&mut begin_pass(encoder, Some(target), None));
        }
        self.finish.draw(&mut begin_pass(encoder, Some(picture), None));
    }
}
