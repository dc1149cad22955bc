//! Running every pipeline once. A driver finishes compiling one at its first use, which would be a hitch.

use glam::Mat4;
use wgpu::{Queue, TextureUsages, TextureView};

use super::jobs::Job;
use super::layouts::flat_texture;
use super::simulate::Kernel;
use super::{Renderer, View, depth};

impl Renderer {
    /// The jobs are idle, so nothing is born or drawn.
    pub(super) fn warm_up(&mut self, queue: &Queue) {
        let library = &*self.library;
        let (device, target) = (&library.device, &library.target);
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("fwc warm-up") });
        for (index, (effect, store)) in library.effects.iter().zip(&mut self.stores).enumerate() {
            for (emitter, loaded) in effect.emitters.iter().enumerate() {
                let job = self.simulator.jobs.idle();
                for kernel in
                    [Kernel::Update, Kernel::Spawn].into_iter().chain((0..loaded.reactions.len()).map(Kernel::React))
                {
                    self.simulator.dispatch(effect, store, emitter, kernel, job);
                }
            }
            for look in effect.looks() {
                let job = Job { sorted: look.record.sorted.into(), ..self.camera.jobs.idle() };
                self.camera.add_draw(library, (index, 0.0), store, look, job, &mut self.stats);
                let job = self.shadow.jobs.idle();
                self.shadow.add_draw(library, (index, 0.0), store, look, job, &mut self.stats);
            }
        }

        let attachment = |format, sample_count| {
            let descriptor = wgpu::TextureDescriptor {
                sample_count,
                ..flat_texture("fwc warm-up", [4, 4], format, TextureUsages::RENDER_ATTACHMENT)
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let depth_only = wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() };
        let scene_depth = library
            .depth_copy
            .is_some()
            .then(|| device.create_texture(&depth::stand_in(target)).create_view(&depth_only));
        let mut view = View::new(Mat4::IDENTITY.to_cols_array_2d(), Mat4::IDENTITY.to_cols_array_2d());
        self.simulator.run(library, &mut self.uploader, &mut encoder, &mut self.stats);
        self.shadow.finish(library, &view, &mut self.uploader, &mut encoder, &mut self.stats);
        view.scene_depth = scene_depth.as_ref();
        self.camera.finish(library, &view, &mut self.uploader, &mut encoder, &mut self.stats);
        self.uploader.finish(&encoder);

        let color = attachment(target.color, target.samples);
        let depth = target.depth.map(|format| attachment(format, target.samples));
        self.camera.draw(library, &mut begin_pass(&mut encoder, Some(&color), depth.as_ref()));
        if let Some(format) = target.shadow {
            self.shadow.draw(library, &mut begin_pass(&mut encoder, None, Some(&attachment(format, 1))));
        }
        queue.submit([encoder.finish()]);
        self.camera.clear();
        self.shadow.clear();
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
