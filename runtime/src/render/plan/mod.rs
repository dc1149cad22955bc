//! What one view draws.
//!
//! `gather` culls the instances, `batches` puts them in order, `lights` picks their point lights, and `draws` turns each
//! look into draw calls. `finish` then records the uploads, sorts and copies that those need.

mod batches;
mod draws;
mod finish;
mod gather;
mod lights;
mod reserve;

use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use wgpu::{BindGroup, Buffer, BufferUsages, RenderPass, TextureView};

use self::batches::Batches;
use self::draws::Draw;
pub use self::draws::{DrawCall, Phase};
pub(super) use self::draws::{DrawnLook, Share};
use self::gather::Visible;
pub(super) use self::gather::{Camera, instance_depths};
use self::lights::Lights;
use super::gpu::Sorts;
use super::jobs::Jobs;
use super::layouts::buffer;
use super::library::Library;
use super::scene::SceneCopy;
use super::target::TargetPipelines;
use super::view::{MAX_CASCADES, ViewUniform};

/// What a plan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Color,
    Shadow,
}

/// The draw calls of one view, which [`Renderer::prepare_into`](super::Renderer::prepare_into) fills.
///
/// Plans share their renderer's particles and nothing else, so an engine can prepare all its views first and draw
/// them later, each into a target of its own.
pub struct ViewPlan {
    pub(super) library: Arc<Library>,
    pub(super) pipelines: Arc<TargetPipelines>,
    pub(super) pass: Pass,
    pub(super) jobs: Jobs,
    /// The view's uniform, for each shadow cascade.
    pub(super) views: [Buffer; MAX_CASCADES],
    pub(super) depth: SceneCopy,
    pub(super) color: SceneCopy,
    /// Whether `depth` was copied when it was last prepared.
    pub(super) has_depth_copy: bool,
    own_depth: Option<TextureView>,
    draws: Vec<Draw>,
    sorts: Sorts,
    visible: Vec<Visible>,
    batches: Batches,
    shares: Vec<Share>,
    lights: Lights,
    pub(super) needs: Needs,
    /// The view's bind group, for each shadow cascade and then for the pass that draws `own_depth`.
    groups: [ViewGroup; MAX_CASCADES + 1],
}

/// What the frame reads of the scene.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub depth: bool,
    pub color: bool,
    collision_depth: bool,
}

/// A bind group, and the textures that it holds.
type ViewGroup = Option<(BindGroup, [TextureView; 4])>;

impl ViewPlan {
    pub(super) fn new(library: &Arc<Library>, pipelines: &Arc<TargetPipelines>, pass: Pass) -> Self {
        Self {
            library: library.clone(),
            pipelines: pipelines.clone(),
            pass,
            jobs: Jobs::new(&library.device, library.fetch),
            views: std::array::from_fn(|_| {
                buffer(&library.device, "fwc view", size_of::<ViewUniform>() as u64, BufferUsages::UNIFORM)
            }),
            depth: SceneCopy::default(),
            color: SceneCopy::default(),
            has_depth_copy: false,
            own_depth: None,
            draws: Vec::new(),
            sorts: Sorts::default(),
            visible: Vec::new(),
            batches: Batches::default(),
            shares: Vec::new(),
            lights: Lights::new(&library.device),
            needs: Needs::default(),
            groups: Default::default(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.jobs.clear();
        self.draws.clear();
        self.sorts.dispatches.clear();
        self.lights.clear();
        self.needs = Needs::default();
        self.has_depth_copy = false;
    }

    /// Drops all that may hold something that wgpu refused.
    pub(super) fn abandon(&mut self) {
        self.clear();
        self.depth = SceneCopy::default();
        self.color = SceneCopy::default();
        self.own_depth = None;
        self.groups = Default::default();
    }

    /// Its draw calls in order: by phase, and within a transparent phase from far to near. Allocates nothing.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = DrawCall> {
        self.draws.iter().map(|draw| draw.call)
    }

    /// Which of its [`draws`](Self::draws) are in a phase, for an engine that has a pass for each.
    pub fn phase_range(&self, phase: Phase) -> Range<usize> {
        let start = self.draws.partition_point(|draw| draw.call.phase < phase);
        start..self.draws.partition_point(|draw| draw.call.phase <= phase)
    }

    /// Makes all its draw calls, in a pass that matches its target. It sets the pass's pipeline, bind groups 0 to 2,
    /// index buffer and first vertex buffer.
    pub fn draw(&self, pass: &mut RenderPass) {
        self.draw_range(.., pass);
    }

    /// Makes some of its [`draws`](Self::draws), so that you can draw your own transparent objects between them.
    /// The part of the range that is past the last call is ignored.
    pub fn draw_range(&self, range: impl RangeBounds<usize>, pass: &mut RenderPass) {
        let start = match range.start_bound() {
            Bound::Included(&index) => index,
            Bound::Excluded(&index) => index.saturating_add(1),
            Bound::Unbounded => 0,
        };
        for (_, draw) in self.draws.iter().enumerate().skip(start).take_while(|(index, _)| range.contains(index)) {
            if let Some((group, _)) = &self.groups[draw.cascade] {
                draw.record(&draw.pipeline, group, &self.library, pass);
            }
        }
    }
}

impl std::fmt::Debug for ViewPlan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ViewPlan")
            .field("target", &self.pipelines.target)
            .field("draws", &self.draws.len())
            .finish_non_exhaustive()
    }
}
