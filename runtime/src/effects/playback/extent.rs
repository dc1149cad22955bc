//! Where an instance's root has been while its particles lived.

use glam::Vec3;

use crate::effects::pose::Transform;

/// A box round the root's positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub min: Vec3,
    pub max: Vec3,
    /// The root's greatest scale.
    pub scale: f32,
    /// Whether any part had a velocity.
    pub moved: bool,
    /// The farthest from its model's origin that the game has put a vertex to spawn on, at scale 1.
    pub skin_radius: f32,
}

impl Extent {
    pub fn at(root: Transform) -> Self {
        Self { min: root.position, max: root.position, scale: root.scale, moved: false, skin_radius: 0.0 }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            scale: self.scale.max(other.scale),
            moved: self.moved || other.moved,
            skin_radius: self.skin_radius.max(other.skin_radius),
        }
    }

    /// A derived radius in the world's metres. Gravity does not shrink with the scale.
    pub fn scaled(&self, radius: f32) -> f32 {
        (radius + self.skin_radius) * self.scale.max(1.0)
    }
}

/// Two extents that take turns, so that the past is forgotten with no list of positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct History {
    pub newer: Extent,
    older: Extent,
    /// Microseconds that `newer` covers.
    covered: u64,
}

impl History {
    pub fn at(here: Extent) -> Self {
        Self { newer: here, older: here, covered: 0 }
    }

    pub fn visit(&mut self, here: Extent) {
        self.newer = self.newer.with(here);
    }

    /// Lets `step` pass, keeping at least the last `memory` microseconds.
    pub fn pass(&mut self, step: u64, memory: u64, here: Extent) {
        self.visit(here);
        self.covered += step;
        if self.covered >= memory {
            *self = Self { older: self.newer, ..Self::at(here) };
        }
    }

    pub fn extent(&self) -> Extent {
        self.newer.with(self.older)
    }
}
