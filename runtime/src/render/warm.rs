//! Running every pipeline once. A driver finishes compiling one at its first use, which would be a hitch.

use std::sync::{Arc, PoisonError};

use glam::Mat4;
use wgpu::{CommandEncoder, TextureFormat, TextureUsages};

use super::gpu::GpuParticles;
use super::jobs::Job;
use super::layouts::{begin_pass, flat_texture};
use super::library::Library;
use super::memo::lock;
use super::plan::{DrawnLook, Pass, Share};
use super::renderer::Particles;
use super::target::TargetPipelines;
use super::upload::{Recorder, submit};
use super::{RenderError, View, ViewPlan, scene};

/// Runs the pipelines of the effects that have been loaded since the last call.
pub(super) fn warm_up_loaded(library: &Arc<Library>) -> Result<(), RenderError> {
    let effects = std::mem::take(&mut *lock(&library.cold_effects));
    effects.into_iter().try_for_each(|effect| {
        warm_up(library, effect, &library.targets.read().unwrap_or_else(PoisonError::into_inner))
    })
}

/// Submits a frame of one effect for each target. It has particles and plans of its own, so it disturbs no world.
pub(super) fn warm_up(
    library: &Arc<Library>,
    effect: usize,
    targets: &[Arc<TargetPipelines>],
) -> Result<(), RenderError> {
    submit(library, |recorder| {
        let mut particles = library.kernels.clone().map(|kernels| {
            let mut gpu = GpuParticles::new(library, kernels);
            gpu.warm_up(library, effect, recorder);
            Particles::Gpu(Box::new(gpu))
        });
        for target in targets {
            for pass in [Pass::Color, Pass::Shadow] {
                ViewPlan::new(library, target, pass).warm_up(effect, particles.as_mut(), recorder)?;
            }
        }
        Ok(())
    })
}

impl ViewPlan {
    /// Records a frame with each of an effect's looks in it. The jobs are idle, so nothing is drawn.
    fn warm_up(
        mut self,
        effect: usize,
        mut particles: Option<&mut Particles>,
        recorder: &mut Recorder,
    ) -> Result<(), RenderError> {
        let (library, pipelines) = (self.library.clone(), self.pipelines.clone());
        let target = pipelines.target;
        let texture = |format, sample_count, usage| {
            let descriptor = flat_texture("fwc warm-up", [4, 4], format, usage | TextureUsages::RENDER_ATTACHMENT);
            library.device.create_texture(&wgpu::TextureDescriptor { sample_count, ..descriptor })
        };
        let depth_format = target.depth.unwrap_or(TextureFormat::Depth32Float);
        let scene_depth = |samples| scene::depth_view(&texture(depth_format, samples, TextureUsages::TEXTURE_BINDING));
        let scene_color =
            |samples| texture(target.color, samples, TextureUsages::TEXTURE_BINDING).create_view(&Default::default());

        let is_color = self.pass == Pass::Color;
        let has_opaque = pipelines.looks[effect].iter().any(|look| look.depth.is_some());
        let depth = (is_color && (has_opaque || pipelines.depth_copies[0].get().is_some())).then(|| scene_depth(1));
        let color = (is_color && pipelines.color_copies[0].get().is_some()).then(|| scene_color(1));
        if depth.is_some() && pipelines.reads_multisampled {
            self.copy_depth(&scene_depth(target.samples), recorder)?;
        }
        if color.is_some() && pipelines.reads_multisampled {
            self.copy_color(&scene_color(target.samples), recorder)?;
        }

        let mut view = View::new(Mat4::IDENTITY.to_cols_array_2d(), Mat4::IDENTITY.to_cols_array_2d());
        view.scene_depth = depth.as_ref();
        view.scene_color = color.as_ref();
        let (job, shares) = (self.jobs.idle(), &[Share { batch: 0, depth: 0.0, items: 0..1 }]);
        // An opaque look's depth is drawn only beside a look that reads it, which may be another effect's.
        self.needs.depth = true;
        self.needs.color = true;
        for look in library.effects[effect].looks() {
            let job = Job { sorted: (is_color && look.record.sorted).into(), ..job };
            self.add_draws(particles.as_deref_mut(), DrawnLook { effect, look, shares }, job, &view, recorder.stats);
        }
        self.finish(&view, recorder)?;
        let attachment =
            |format, samples| texture(format, samples, TextureUsages::empty()).create_view(&Default::default());
        self.draw_into_scratch(attachment, recorder.encoder);
        Ok(())
    }

    fn draw_into_scratch(
        &self,
        attachment: impl Fn(TextureFormat, u32) -> wgpu::TextureView,
        encoder: &mut CommandEncoder,
    ) {
        let target = self.pipelines.target;
        let (color, depth) = match (self.pass, target.shadow) {
            (Pass::Color, _) => (
                Some(attachment(target.color, target.samples)),
                target.depth.map(|format| attachment(format, target.samples)),
            ),
            (Pass::Shadow, Some(format)) => (None, Some(attachment(format, 1))),
            (Pass::Shadow, None) => return,
        };
        self.draw(&mut begin_pass(encoder, color.as_ref(), depth.as_ref().map(|depth| (depth, 0.0))));
    }
}
