//! From linear light to a picture: bloom, then tone mapping. See `post.wgsl`.

use wgpu::BindingResource::{Sampler, TextureView as Texture};
use wgpu::{BindGroup, CommandEncoder, RenderPipeline, TextureFormat, TextureView};

use super::gpu::{Gpu, Start, begin_pass, describe_pipeline};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
/// It holds sRGB bytes, as both a PNG and a UI toolkit want them.
const PICTURE: TextureFormat = TextureFormat::Rgba8Unorm;

/// As in `post.wgsl`.
pub const MEASURING_GREY: f64 = 0.5;

/// The sRGB colours of 1, 2, 4, 8, 16, 32 and 64 layers. As in `post.wgsl`.
pub const HEAT: [[u8; 3]; 7] =
    [[30, 40, 130], [30, 110, 200], [40, 180, 150], [150, 210, 60], [250, 190, 40], [235, 70, 40], [255, 255, 255]];

/// How light becomes a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grade {
    /// In stops.
    pub exposure: f32,
    /// 0 for none.
    pub bloom: f32,
    /// Whether bright light rolls off towards white. Otherwise it is clipped.
    pub maps_tones: bool,
    /// Whether the picture has alpha in place of a background.
    pub is_transparent: bool,
    /// Whether red counts the layers on a pixel, to be shown as a heat map.
    pub shows_overdraw: bool,
}

impl Default for Grade {
    fn default() -> Self {
        Self { exposure: 0.0, bloom: 1.0, maps_tones: true, is_transparent: false, shows_overdraw: false }
    }
}

pub struct Post {
    gpu: Gpu,
    extract: RenderPipeline,
    shrink: RenderPipeline,
    spread: RenderPipeline,
    finish: RenderPipeline,
    measure: RenderPipeline,
}

/// The passes for one size of picture.
pub struct Chain {
    pub picture: TextureView,
    grade: wgpu::Buffer,
    sample_spacing: [f32; 2],
    passes: Vec<Pass>,
    measure: Pass,
}

struct Pass {
    pipeline: RenderPipeline,
    group: BindGroup,
    target: TextureView,
}

impl Post {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("post.wgsl"));
        let pipeline = |entry, format, blend| {
            let targets = [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })];
            gpu.device.create_render_pipeline(&describe_pipeline(&module, entry, &targets))
        };
        Self {
            gpu: gpu.clone(),
            extract: pipeline("extract", HDR, None),
            shrink: pipeline("shrink", HDR, None),
            spread: pipeline("spread", HDR, Some(wgpu::BlendState::ALPHA_BLENDING)),
            finish: pipeline("finish", PICTURE, None),
            measure: pipeline("measure", PICTURE, None),
        }
    }

    /// `light` is the picture's size, or twice that for supersampling. A transparent picture reads `over_white` too.
    pub fn chain(&self, light: &TextureView, over_white: &TextureView, size: [u32; 2]) -> Chain {
        let gpu = &self.gpu;
        let (grade, sampler) = (gpu.uniform::<[f32; 8]>(), gpu.sampler(wgpu::FilterMode::Linear, None));
        let pass = |pipeline: &RenderPipeline, source, more: &[wgpu::BindingResource], target: &TextureView| Pass {
            pipeline: pipeline.clone(),
            group: gpu.bind(pipeline, 0, &[&[Texture(source), Sampler(&sampler)], more].concat()),
            target: target.clone(),
        };
        // The widest glow is a share of the picture, whatever its size.
        let depth = size[0].min(size[1]).ilog2().saturating_sub(2).max(1);
        let levels: Vec<_> =
            (1..=depth).map(|level| gpu.attachment(size.map(|side| (side >> level).max(1)), HDR)).collect();
        let picture = gpu.attachment(size, PICTURE);

        let mut passes = vec![pass(&self.extract, light, &[grade.as_entire_binding()], &levels[0])];
        passes.extend(levels.array_windows().map(|[large, small]| pass(&self.shrink, large, &[], small)));
        passes.extend(levels.array_windows().rev().map(|[large, small]| pass(&self.spread, small, &[], large)));
        let inputs = [grade.as_entire_binding(), Texture(&levels[0]), Texture(over_white)];
        passes.push(pass(&self.finish, light, &inputs, &picture));
        let measure = pass(&self.measure, light, &[], &picture);
        let is_supersampled = light.texture().width() > size[0];
        let sample_spacing = size.map(|side| if is_supersampled { 0.5 / side as f32 } else { 0.0 });
        Chain { picture, grade, sample_spacing, passes, measure }
    }
}

impl Chain {
    pub fn record(&self, gpu: &Gpu, grade: Grade, encoder: &mut CommandEncoder) {
        let [x, y] = self.sample_spacing;
        let floats = [
            grade.exposure.exp2(),
            0.3 * grade.bloom,
            x,
            y,
            grade.maps_tones.into(),
            grade.is_transparent.into(),
            grade.shows_overdraw.into(),
        ];
        gpu.queue.write_buffer(&self.grade, 0, bytemuck::bytes_of(&floats));
        self.passes.iter().for_each(|pass| pass.record(encoder));
    }

    /// Leaves measurements for framing in place of a picture.
    pub fn measure(&self, encoder: &mut CommandEncoder) {
        self.measure.record(encoder);
    }
}

impl Pass {
    fn record(&self, encoder: &mut CommandEncoder) {
        let mut pass = begin_pass(encoder, Some(&self.target), None, Start::Keep);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
