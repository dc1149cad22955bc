//! Running every pipeline once. A driver finishes compiling one at its first use, which would be a hitch.

use glam::Mat4;
use wgpu::{CommandEncoder, TextureFormat, TextureUsages};

use super::jobs::Job;
use super::layouts::{begin_pass, flat_texture};
use super::plan::{DrawnLook, Pass, Share};
use super::renderer::Particles;
use super::upload::Recorder;
use super::{RenderError, View, ViewPlan, scene};

impl ViewPlan {
    /// Records a frame with every look in it. The jobs are idle, so nothing is drawn.
    pub(super) fn warm_up(&mut self, particles: &mut Particles, recorder: &mut Recorder) -> Result<(), RenderError> {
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
        let depth = (is_color && pipelines.depth_copies[0].is_some()).then(|| scene_depth(1));
        let color = (is_color && pipelines.color_copies[0].is_some()).then(|| scene_color(1));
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
        for (effect, loaded) in library.effects.iter().enumerate() {
            for look in loaded.looks() {
                let job = Job { sorted: (is_color && look.record.sorted).into(), ..job };
                self.add_draws(particles, DrawnLook { effect, look, shares }, job, &view, recorder.stats);
            }
        }
        self.finish(&view, recorder)?;
        let attachment =
            |format, samples| texture(format, samples, TextureUsages::empty()).create_view(&Default::default());
        self.draw_into_scratch(attachment, recorder.encoder);
        self.clear();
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
