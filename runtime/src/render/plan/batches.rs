//! Ordering the instances of different effects.
//!
//! Transparent instances must be drawn from far to near, but each change of effect costs draw calls. So an instance joins
//! its effect's last batch whenever that cannot change the picture: when the batches since do not overlap it on the
//! screen, or blend with it in any order.

use glam::{Mat4, Vec2};

use super::Visible;
use crate::effects::format::Blend;
use crate::effects::playback::Extent;

/// How many batches an instance may pass to join its own effect's.
const MAX_LOOKBACK: usize = 64;

/// How an instance's transparent looks meet the target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blending {
    /// It has none.
    Opaque,
    Add,
    Multiply,
    /// The result depends on the order.
    Ordered,
}

impl Blending {
    pub fn with(self, blend: Blend) -> Self {
        self.joined(match blend {
            Blend::Solid => Self::Opaque,
            Blend::Add => Self::Add,
            Blend::Multiply => Self::Multiply,
            Blend::Over => Self::Ordered,
        })
    }

    fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::Opaque, either) | (either, Self::Opaque) => either,
            _ if self == other => self,
            _ => Self::Ordered,
        }
    }

    fn commutes_with(self, other: Self) -> bool {
        self == Self::Opaque || other == Self::Opaque || self.joined(other) != Self::Ordered
    }
}

/// A part of the screen, in normalised device coordinates.
#[derive(Clone, Copy)]
pub(super) struct ScreenRect {
    min: Vec2,
    max: Vec2,
}

impl ScreenRect {
    const ALL: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// It holds all that is within `radius` of the extent.
    pub fn around(extent: &Extent, radius: Option<f32>, clip_from_world: &Mat4) -> Self {
        let Some(radius) = radius else { return Self::ALL };
        let radius = extent.scaled(radius) + 0.5 * extent.min.distance(extent.max);
        let center = *clip_from_world * extent.min.midpoint(extent.max).extend(1.0);
        let [x, y, w] = [0, 1, 3].map(|row| radius * clip_from_world.row(row).truncate().length());
        let (nearest, farthest) = (center.w - w, center.w + w);
        if nearest <= 0.0 {
            return Self::ALL;
        }
        let (low, high) = (Vec2::new(center.x - x, center.y - y), Vec2::new(center.x + x, center.y + y));
        Self { min: (low / nearest).min(low / farthest), max: (high / nearest).max(high / farthest) }
    }

    fn is_apart_from(self, other: Self) -> bool {
        self.min.cmpgt(other.max).any() || other.min.cmpgt(self.max).any()
    }
}

/// Instances of one effect that are drawn together.
struct Batch {
    pool: u32,
    /// Of its farthest instance.
    depth: f32,
    rect: ScreenRect,
    blending: Blending,
}

#[derive(Default)]
pub(super) struct Batches {
    list: Vec<Batch>,
    /// The depths that no batch crosses and that are still to come, with the farthest last.
    splits: Vec<f32>,
}

impl Batches {
    pub fn depth(&self, batch: u32) -> Option<f32> {
        self.list.get(batch as usize).map(|batch| batch.depth)
    }

    /// Gives each instance a batch, numbered in the order of drawing, and sorts them by effect, batch and then from far
    /// to near. No batch has instances on both sides of one of the depths in `splits`.
    pub fn assign(
        &mut self,
        visible: &mut [Visible],
        splits: impl Iterator<Item = f32>,
        rect_of: impl Fn(&Visible) -> ScreenRect,
    ) {
        let far_first =
            |a: &Visible, b: &Visible| b.depth.total_cmp(&a.depth).then((a.effect, a.slot).cmp(&(b.effect, b.slot)));
        let is_one_effect = visible.first().map(|first| first.pool) == visible.last().map(|last| last.pool);
        visible.sort_unstable_by(far_first);
        self.list.clear();
        self.splits.clear();
        self.splits.extend(splits.filter(|split| !split.is_nan()));
        self.splits.sort_unstable_by(f32::total_cmp);
        let mut first_open = 0;
        for instance in &mut *visible {
            while self.splits.pop_if(|split| instance.depth < *split).is_some() {
                first_open = self.list.len();
            }
            instance.opaque_batch = first_open as u32;
            let rect = if is_one_effect { ScreenRect::ALL } else { rect_of(instance) };
            let mut open = self.list.iter().enumerate().skip(first_open).rev().take(MAX_LOOKBACK);
            let can_pass =
                |batch: &Batch| batch.blending.commutes_with(instance.blending) || batch.rect.is_apart_from(rect);
            let reached = open.find(|(_, batch)| batch.pool == instance.pool || !can_pass(batch));
            match reached {
                Some((index, batch)) if batch.pool == instance.pool => {
                    let batch = &mut self.list[index];
                    batch.rect = ScreenRect { min: batch.rect.min.min(rect.min), max: batch.rect.max.max(rect.max) };
                    batch.blending = batch.blending.joined(instance.blending);
                    instance.batch = index as u32;
                }
                _ => {
                    instance.batch = self.list.len() as u32;
                    self.list.push(Batch {
                        pool: instance.pool,
                        depth: instance.depth,
                        rect,
                        blending: instance.blending,
                    });
                }
            }
        }
        if !is_one_effect {
            visible.sort_unstable_by(|a, b| (a.pool, a.batch).cmp(&(b.pool, b.batch)).then_with(|| far_first(a, b)));
        }
    }
}
