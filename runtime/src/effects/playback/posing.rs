//! Where the root and the parts stand, now and on their way through an update.

use super::{Extent, Playback, track};
use crate::bundle::link::Link;
use crate::effects::format::EffectRecord;
use crate::effects::pose::Transform;
use crate::effects::work::copy_list;
use crate::media::{Model, Vertex};

/// A pose that the host sets, and moves from over the next update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LivePose {
    pub now: Transform,
    /// Where it was at the end of the last update, unless it has jumped since.
    previous: Option<Transform>,
}

impl LivePose {
    pub fn new(now: Transform) -> Self {
        Self { now, previous: None }
    }

    /// `progress` runs from 0 at the start of the update to 1 at its end.
    pub(super) fn at(&self, progress: f32) -> Transform {
        match self.previous {
            Some(previous) if progress < 1.0 => previous.towards(self.now, progress),
            _ => self.now,
        }
    }
}

/// A model's vertices as the game has skinned them.
#[derive(Debug, Default)]
pub(crate) struct Skin {
    /// The emitters that spawn on them, a bit for each.
    pub(super) emitters: u64,
    floats: Vec<f32>,
    pub(super) radius: f32,
}

impl Skin {
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.emitters = other.emitters;
        self.radius = other.radius;
        copy_list(&mut self.floats, &other.floats);
    }

    /// The floats that replace the start of an emitter's table. There may be none.
    pub fn of(&self, emitter: usize) -> &[f32] {
        if self.emitters.unbounded_shr(emitter as u32) & 1 == 0 { &[] } else { &self.floats }
    }
}

impl Playback {
    pub fn set_skin(&mut self, effect: &EffectRecord, model: Link<Model>, vertices: &[Vertex]) {
        let uses = |emitter: usize| effect.emitters[emitter].surface.is_some_and(|surface| surface.model == model);
        self.skin.emitters = (0..effect.emitters.len()).map(|emitter| u64::from(uses(emitter)) << emitter).sum();
        self.skin.floats.clear();
        self.skin.floats.extend_from_slice(bytemuck::cast_slice(Vertex::bytes(vertices)));
        self.skin.radius = vertices.iter().map(|vertex| glam::Vec3::from(vertex.position).length()).fold(0.0, f32::max);
    }

    /// Takes an emitter's pose under the root from the host. The first time, it jumps there.
    pub fn pose_emitter(&mut self, emitter: usize, pose: Transform) {
        match &mut self.emitter_poses[emitter] {
            Some(live) => live.now = pose,
            authored => {
                *authored = Some(LivePose::new(pose));
                self.forget_motion();
            }
        }
    }

    /// A part's pose in the world.
    pub fn pose_of(&self, effect: &EffectRecord, part: usize) -> Transform {
        self.pose_at(effect, part, 1.0, effect.timeline.read_part(part, self.cursor).time)
    }

    /// `time` is on the part's clock.
    pub(super) fn pose_at(&self, effect: &EffectRecord, part: usize, progress: f32, time: u64) -> Transform {
        self.root.at(progress).place(match self.emitter_poses.get(part) {
            Some(Some(live)) => live.at(progress),
            _ => track::sample_pose(&effect.parts[part], time),
        })
    }

    /// The places that derived bounds count from: the root, and each emitter that the host has taken from it.
    pub(super) fn extent_at(&self, progress: f32) -> Extent {
        let root = self.root.at(progress);
        let emitters = self.emitter_poses.iter().flatten().map(|live| Extent::at(root.place(live.at(progress))));
        emitters.fold(Extent { skin_radius: self.skin.radius, ..Extent::at(root) }, Extent::with)
    }

    /// Says whether the next update starts from the present poses, or finds them already where they end.
    pub(super) fn remember_poses(&mut self, remembers: bool) {
        for live in self.emitter_poses.iter_mut().flatten().chain([&mut self.root]) {
            live.previous = remembers.then_some(live.now);
        }
    }
}
