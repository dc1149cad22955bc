//! Placing cover points along the sides of boxes. The build and the game both use this.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::CoverPoint;
use super::format::MAX_PER_FACE;
use super::point_tree::PointTree;
use crate::Error;
use crate::combat::limits::{AMOUNT, POSITIVE};
use crate::ground::{flat, heading, is_position, shifted};

/// Half a body's width. A point keeps this far from the end of its side, on top of the stand-off.
const BODY_RADIUS: f64 = 0.4;
/// A member needs this much room from any other box, and this much above its feet.
const CLEARANCE: f64 = 0.3;
const HEADROOM: f64 = 1.0;
/// The highest thing that a member can stand on without climbing.
const STEP: f64 = 0.3;
/// Boxes this close together are stacked.
const GAP: f64 = 0.1;
/// A model's numbers are `f32`, so a side of 3 metres may come out slightly short.
const TOLERANCE: f64 = 1e-4;

/// An upright box that someone could hide behind.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct CoverBox {
    /// The middle of its base.
    pub position: [f64; 3],
    /// Its whole width, height and depth, in metres.
    pub size: [f64; 3],
    /// Radians that it is turned by, from +z toward +x.
    pub yaw: f64,
}

impl CoverBox {
    /// A box of `size` that stands on `position`, turned by `yaw`.
    pub fn new(position: [f64; 3], size: [f64; 3], yaw: f64) -> Self {
        Self { position, size, yaw }
    }

    fn is_valid(&self) -> bool {
        is_position(self.position) && self.size.iter().all(|size| AMOUNT.contains(size)) && self.yaw.is_finite()
    }

    fn top(&self) -> f64 {
        self.position[1] + self.size[1]
    }

    /// Whether its footprint, grown by `margin`, holds `at`. `ahead` is its heading.
    fn holds(&self, ahead: DVec2, at: DVec2, margin: f64) -> bool {
        let offset = at - flat(self.position);
        offset.perp_dot(ahead).abs() < self.size[0] / 2.0 + margin
            && offset.dot(ahead).abs() < self.size[2] / 2.0 + margin
    }
}

/// How boxes become cover points. Take one from a [`CoverMap`](super::CoverMap), or start from the default.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct CoverRule {
    /// Metres from a side to its points.
    pub stand_off: f64,
    /// The fewest metres between the points of one side.
    pub spacing: f64,
    /// A side has no points if, once its ends are left out, it is shorter than this.
    pub min_face_length: f64,
    /// A side has no points if it is lower than this, with whatever is stacked on it.
    pub min_height: f64,
    /// The most points along one side, from 1 to 256.
    pub max_per_face: u32,
}

impl Default for CoverRule {
    fn default() -> Self {
        Self { stand_off: 0.7, spacing: 2.0, min_face_length: 1.2, min_height: 1.0, max_per_face: 3 }
    }
}

/// A point, and what the other boxes make of it.
struct Candidate {
    point: CoverPoint,
    owner: usize,
    /// Just inside the side that it hides behind.
    inside: DVec2,
    wall_top: f64,
    is_blocked: bool,
    is_stacked: bool,
    has_floor: bool,
}

impl CoverRule {
    /// The points around `boxes`, in the order of the boxes. It leaves out those that are inside another box, and those
    /// in the air beside a box that is stacked on another. Filter the rest by the game's own idea of where one can walk.
    /// Allocates.
    ///
    /// # Errors
    /// A box or this rule has a number that is negative or not finite.
    pub fn points(&self, boxes: &[CoverBox]) -> Result<Vec<CoverPoint>, Error> {
        if !self.is_valid() || !boxes.iter().all(CoverBox::is_valid) {
            return Err(Error::InvalidArgument { reason: "a cover box or its rule has a number out of range" });
        }
        let mut candidates = Vec::new();
        for (index, one) in boxes.iter().enumerate() {
            (0..4).for_each(|side| self.line_side(one, index, side, &mut candidates));
        }
        let tree = PointTree::new(candidates.iter().map(|candidate| flat(candidate.point.position)));
        // From the ground up, so that a stack grows one box at a time.
        let mut order: Vec<_> = boxes.iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| a.position[1].total_cmp(&b.position[1]));
        for (index, other) in order {
            let radius = flat(other.size).length() / 2.0 + self.stand_off + 1.0;
            let ahead = heading(other.yaw);
            tree.search(flat(other.position), radius * radius, |found, _, _| {
                if candidates[found].owner != index {
                    candidates[found].meet(other, ahead);
                }
            });
        }
        candidates.retain(|one| {
            let is_high = one.wall_top - one.point.position[1] >= self.min_height - TOLERANCE;
            is_high && !one.is_blocked && (one.has_floor || !one.is_stacked) && one.point.is_valid()
        });
        Ok(candidates.into_iter().map(|candidate| candidate.point).collect())
    }

    pub(super) fn is_valid(&self) -> bool {
        [self.stand_off, self.min_face_length, self.min_height].iter().all(|length| AMOUNT.contains(length))
            && POSITIVE.contains(&self.spacing)
            && (1..=MAX_PER_FACE).contains(&self.max_per_face)
    }

    /// Sides count from the box's own +z, toward its +x.
    fn line_side(&self, one: &CoverBox, owner: usize, side: u8, candidates: &mut Vec<Candidate>) {
        let [width, _, depth] = one.size.map(|size| size / 2.0);
        let (half, out) = if side.is_multiple_of(2) { (width, depth) } else { (depth, width) };
        let reach = half - (self.stand_off + BODY_RADIUS).min(0.6 * half);
        if 2.0 * reach < self.min_face_length - TOLERANCE {
            return;
        }
        let count = (((2.0 * reach + TOLERANCE) / self.spacing) as u32).saturating_add(1).min(self.max_per_face);
        let outward = (0..side).fold(heading(one.yaw), |way, _| -way.perp());
        let facing = one.yaw + f64::from((side + 2) % 4) * FRAC_PI_2;
        for place in 0..count {
            let along = if count == 1 { 0.0 } else { reach * (2.0 * f64::from(place) / f64::from(count - 1) - 1.0) };
            let across = -outward.perp() * along;
            candidates.push(Candidate {
                point: CoverPoint::new(shifted(one.position, across + outward * (out + self.stand_off)), facing),
                owner,
                inside: flat(one.position) + across + outward * (out - GAP).max(0.0),
                wall_top: one.top(),
                is_blocked: false,
                is_stacked: false,
                has_floor: false,
            });
        }
    }
}

impl Candidate {
    fn meet(&mut self, other: &CoverBox, ahead: DVec2) {
        let (at, feet) = (flat(self.point.position), self.point.position[1]);
        let (bottom, top) = (other.position[1], other.top());
        let is_underfoot = bottom < feet && (top - feet).abs() <= GAP;
        self.is_blocked |= top > feet + STEP && bottom < feet + HEADROOM && other.holds(ahead, at, CLEARANCE);
        self.has_floor |= is_underfoot && other.holds(ahead, at, 0.0);
        if other.holds(ahead, self.inside, GAP) {
            self.is_stacked |= is_underfoot && other.size[1] > STEP;
            if bottom <= self.wall_top + GAP {
                self.wall_top = self.wall_top.max(top);
            }
        }
    }
}
