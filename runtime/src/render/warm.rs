//! Running every pipeline once. A driver finishes compiling one at its first use, which would be a hitch.

use glam::Mat4;
use wgpu::{Queue, TextureFormat, TextureUsages, TextureView};

use super::jobs::Job;
use super::layouts::flat_texture;
use super::plan::DrawnLook;
use super::renderer::Particles;
use super::upload::Recorder;
use super::{RenderError, Renderer, View, depth};

impl Renderer {
    /// The jobs are idle, so nothing is born or drawn.
    pub(super) fn warm_up(&mut self, queue: &Queue) -> Result<(), RenderError> {
        let library = &*self.library;
        let (device, target) = (&library.device, &library.target);
        let texture = |format, sample_count, usage| {
            let usage = usage | TextureUsages::RENDER_ATTACHMENT;
            let descriptor = flat_texture("fwc warm-up", [4, 4], format, usage);
            device.create_texture(&wgpu::TextureDescriptor { sample_count, ..descriptor })
        };
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("fwc warm-up") });
        let mut recorder = Recorder { encoder: &mut encoder, uploader: &mut self.uploader, stats: &mut self.stats };
        if let Particles::Gpu(gpu) = &mut self.particles {
            gpu.warm_up(&mut recorder);
        }
        for (copy, samples) in library.depth_copies.iter().zip([1, target.samples]) {
            if copy.is_some() {
                let format = target.depth.unwrap_or(TextureFormat::Depth32Float);
                let source = depth::view(&texture(format, samples, TextureUsages::TEXTURE_BINDING));
                self.camera.copy_depth(library, &source, &mut recorder)?;
            }
        }
        let view = View::new(Mat4::IDENTITY.to_cols_array_2d(), Mat4::IDENTITY.to_cols_array_2d());
        for (plan, sorts) in [(&mut self.camera, true), (&mut self.shadow, false)] {
            let job = plan.jobs.idle();
            for (effect, loaded) in library.effects.iter().enumerate() {
                for look in loaded.looks() {
                    let job = Job { sorted: (sorts && look.record.sorted).into(), ..job };
                    let particle_group = DrawnLook { effect, look, depth: 0.0 };
                    plan.add_draw(library, &mut self.particles, particle_group, job, &view, recorder.stats);
                }
            }
            plan.finish(library, &view, &mut recorder)?;
        }
        recorder.finish()?;

        let attachment =
            |format, samples| texture(format, samples, TextureUsages::empty()).create_view(&Default::default());
        let color = attachment(target.color, target.samples);
        let depth = target.depth.map(|format| attachment(format, target.samples));
        self.camera.draw(library, &mut begin_pass(&mut encoder, Some(&color), depth.as_ref()));
        if let Some(format) = target.shadow {
            self.shadow.draw(library, &mut begin_pass(&mut encoder, None, Some(&attachment(format, 1))));
        }
        queue.submit([encoder.finish()]);
        self.camera.clear();
        self.shadow.clear();
        Ok(())
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&TextureView>,
    depth: Option<&TextureView>,
) -> wgpu::RenderPass<'a> {
    let color = color.map(|view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("fwc warm-up"),
        color_attachments: color.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
