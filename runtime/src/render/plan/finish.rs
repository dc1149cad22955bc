//! Recording what a plan's draws need before their pass.

use wgpu::{BindGroup, BindingResource, TextureView};

use super::{Pass, ViewPlan};
use crate::render::layouts::{begin_pass, bind_checked};
use crate::render::scene::{self, DISTANCE_FORMAT, OWN_DEPTH_FORMAT};
use crate::render::upload::Recorder;
use crate::render::view::{MAX_CASCADES, Sources};
use crate::render::{RenderError, View, gpu};

/// The place of the bind group for the pass that draws the effects' own depth.
const OWN_DEPTH: usize = MAX_CASCADES;

impl ViewPlan {
    /// Records the uploads, the copies of the scene, the sorts and the depth of the effects' own opaque looks.
    pub(in crate::render) fn finish(&mut self, view: &View, recorder: &mut Recorder) -> Result<(), RenderError> {
        let copies_depth = view.scene_depth.is_some() && (self.needs.depth || self.needs.collision_depth);
        if self.draws.is_empty() && !copies_depth {
            return Ok(());
        }
        self.draws.sort_unstable_by_key(|draw| (draw.call.phase, draw.order));
        recorder.stats.draws += self.draws.len() as u32;
        let target = self.pipelines.target;
        let has_opaque = self.draws.iter().any(|draw| draw.depth_pipeline.is_some());
        let sources = Sources {
            has_depth: copies_depth,
            has_own_depth: copies_depth && self.needs.depth && has_opaque,
            has_color: view.scene_color.is_some() && self.needs.color,
        };
        // Copies and sorts go through the first.
        let is_used: [bool; MAX_CASCADES] =
            std::array::from_fn(|cascade| cascade == 0 || self.draws.iter().any(|draw| draw.cascade == cascade));
        let cascades = (0..MAX_CASCADES).filter(|&cascade| is_used[cascade]);
        for cascade in cascades.clone() {
            let uniform = view.uniform(&target, self.pass == Pass::Shadow, sources, cascade);
            recorder.write_buffer(&self.views[cascade], bytemuck::bytes_of(&uniform));
        }
        self.lights.upload(recorder);
        if self.jobs.upload(recorder) {
            self.groups = Default::default();
        }
        if let Some(source) = view.scene_depth
            && sources.has_depth
        {
            self.copy_depth(source, recorder)?;
            self.has_depth_copy = true;
            if sources.has_own_depth {
                scene::sized_like(&mut self.own_depth, source, OWN_DEPTH_FORMAT, recorder);
            }
        }
        if let Some(source) = view.scene_color
            && sources.has_color
        {
            self.copy_color(source, recorder)?;
        }
        for cascade in cascades.skip(1) {
            self.bind(view, cascade)?;
        }
        let group = self.bind(view, 0)?;
        gpu::record(&mut self.sorts.dispatches, &group, recorder);
        if sources.has_own_depth {
            self.draw_own_depth(view, recorder)?;
        }
        Ok(())
    }

    pub(in crate::render) fn copy_depth(
        &mut self,
        source: &TextureView,
        recorder: &mut Recorder,
    ) -> Result<(), RenderError> {
        self.depth.record(
            (source, DISTANCE_FORMAT),
            &self.pipelines.depth_copies,
            &self.library,
            &self.views[0],
            recorder,
        )
    }

    pub(in crate::render) fn copy_color(
        &mut self,
        source: &TextureView,
        recorder: &mut Recorder,
    ) -> Result<(), RenderError> {
        let format = self.pipelines.target.color;
        self.color.record((source, format), &self.pipelines.color_copies, &self.library, &self.views[0], recorder)
    }

    fn draw_own_depth(&mut self, view: &View, recorder: &mut Recorder) -> Result<(), RenderError> {
        let group = self.bind(view, OWN_DEPTH)?;
        let far = if self.pipelines.target.reversed_depth { 0.0 } else { 1.0 };
        let mut pass = begin_pass(recorder.encoder, None, self.own_depth.as_ref().map(|depth| (depth, far)));
        for draw in &self.draws {
            if let Some(pipeline) = &draw.depth_pipeline {
                draw.record(pipeline, &group, &self.library, &mut pass);
                recorder.stats.draws += 1;
            }
        }
        Ok(())
    }

    /// The view's bind group for a shadow cascade, or for [`OWN_DEPTH`]. The pass that draws the effects' own depth cannot also read it.
    fn bind(&mut self, view: &View, place: usize) -> Result<BindGroup, RenderError> {
        let draws_own_depth = place == OWN_DEPTH;
        let cascade = if draws_own_depth { 0 } else { place };
        let (library, blanks) = (&*self.library, &self.library.blanks);
        let textures @ [depth, shadow_map, own_depth, color] = [
            self.depth.copy.as_ref().unwrap_or(&blanks.data),
            view.cascades[cascade].map_or(&self.pipelines.blank_shadow_map, |cascade| cascade.map),
            if draws_own_depth { &blanks.color } else { self.own_depth.as_ref().unwrap_or(&blanks.color) },
            self.color.copy.as_ref().unwrap_or(&blanks.color),
        ];
        let (group, _) = match &mut self.groups[place] {
            Some(bound) if bound.1.each_ref() == textures => bound,
            stale => {
                let [job, frame] = self.jobs.bindings();
                let resources = [
                    self.views[cascade].as_entire_binding(),
                    job,
                    frame,
                    BindingResource::TextureView(depth),
                    BindingResource::TextureView(shadow_map),
                    BindingResource::Sampler(&self.pipelines.shadow_sampler),
                    BindingResource::TextureView(own_depth),
                    BindingResource::TextureView(color),
                    self.lights.buffer.as_entire_binding(),
                    BindingResource::Sampler(&blanks.sampler),
                ];
                let group = bind_checked(&library.device, &library.layouts.view, resources)?;
                stale.insert((group, textures.map(TextureView::clone)))
            }
        };
        Ok(group.clone())
    }
}
