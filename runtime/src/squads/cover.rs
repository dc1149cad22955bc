//! The places to hide in one level.

use super::point_tree::PointTree;
use crate::Error;
use crate::combat::reserved::Reserved;
use crate::ground::{BAD_POSITION, flat, heading, is_position};

/// Someone who stands within this many metres of a point holds it.
const HOLDING_DISTANCE: f64 = 0.5;

/// A place to hide.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct CoverPoint {
    /// Where a member's feet go.
    pub position: [f64; 3],
    /// The way to the wall, in radians from +z toward +x. A member peeks at right angles to it.
    pub facing: f64,
}

impl CoverPoint {
    /// At `position`, with the wall toward `facing`.
    pub fn new(position: [f64; 3], facing: f64) -> Self {
        Self { position, facing }
    }

    /// The same point, once its model has been turned by `yaw` radians and then moved to `origin`.
    #[must_use]
    pub fn placed(self, origin: [f64; 3], yaw: f64) -> Self {
        let ([x, y, z], [sin, cos]) = (self.position, heading(yaw).to_array());
        Self::new([origin[0] + x * cos + z * sin, origin[1] + y, origin[2] + z * cos - x * sin], self.facing + yaw)
    }

    pub(super) fn is_valid(&self) -> bool {
        is_position(self.position) && self.facing.is_finite()
    }
}

/// A level's cover points, in a spatial index. Any number of squads can share one. It is no part of a save, and can be
/// replaced at any time. Only making one allocates.
#[derive(Debug, Clone, Default)]
pub struct Cover {
    points: Vec<CoverPoint>,
    tree: PointTree,
    /// How many hold each point, going by the last `mark_held`.
    holders: Vec<u8>,
    held: Reserved<Vec<usize>>,
}

impl Cover {
    /// Indexes points from any mix of [`CoverMap`](super::CoverMap)s, [boxes](super::CoverRule::points) and the game's own.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn new(points: impl IntoIterator<Item = CoverPoint>) -> Result<Self, Error> {
        let points = Vec::from_iter(points);
        if !points.iter().all(CoverPoint::is_valid) {
            return Err(BAD_POSITION);
        }
        let tree = PointTree::new(points.iter().map(|point| flat(point.position)));
        Ok(Self { tree, holders: vec![0; points.len()], held: Reserved::new(points.len()), points })
    }

    /// Its points, in the order given.
    pub fn points(&self) -> &[CoverPoint] {
        &self.points
    }

    /// Fills `found` with the indices of the points within `radius` metres of `center`, and returns the part that it
    /// filled. The nearest come first, and of those equally near the lowest index. Height does not count.
    pub fn nearest<'a>(&self, center: [f64; 3], radius: f64, found: &'a mut [usize]) -> &'a [usize] {
        let mut count = 0;
        if found.is_empty() || radius < 0.0 || !is_position(center) {
            return &[];
        }
        let squared = |index: usize| {
            let position = self.points[index].position;
            let (x, z) = (position[0] - center[0], position[2] - center[2]);
            x * x + z * z
        };
        self.tree.search(flat(center), radius * radius, |index, distance, reach| {
            let place = found[..count].partition_point(|&other| (squared(other), other) < (distance, index));
            if place == found.len() {
                return;
            }
            count = found.len().min(count + 1);
            found.copy_within(place..count - 1, place + 1);
            found[place] = index;
            if count == found.len() {
                *reach = squared(found[count - 1]);
            }
        });
        &found[..count]
    }

    /// Says which points are held, in place of what was said before. A squad keeps its own members apart. Where several
    /// share a level, pass all their [`held_points`](super::SquadState::held_points) before ticking them.
    pub fn mark_held(&mut self, positions: impl IntoIterator<Item = [f64; 3]>) {
        for index in self.held.drain(..) {
            self.holders[index] = 0;
        }
        for position in positions {
            let Some(index) = self.index_at(position) else { continue };
            if self.holders[index] == 0 {
                self.held.push(index);
            }
            self.holders[index] = self.holders[index].saturating_add(1);
        }
    }

    pub(super) fn holders(&self, index: usize) -> u8 {
        self.holders[index]
    }

    /// Height counts here, since a point may have another on the floor above it.
    pub(super) fn index_at(&self, position: [f64; 3]) -> Option<usize> {
        let mut best = None;
        let reach = HOLDING_DISTANCE * HOLDING_DISTANCE;
        self.tree.search(flat(position), reach, |index, squared, _| {
            let rise = self.points[index].position[1] - position[1];
            let candidate = (squared + rise * rise, index);
            if candidate.0 <= reach && best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
            }
        });
        best.map(|(_, index)| index)
    }
}
