//! Deciding how much each instance may emit, from the quality tier, its distance and the particle budget.

use glam::{Mat4, Vec3};

use super::format::{EffectRecord, TierRecord};
use super::frustum::Frustum;
use super::playback::{Phase, Playback, Throttle};
use super::pool::Pool;
use super::pose::Transform;
use super::{EffectError, World};

/// An active instance's claim on the budget.
#[derive(Clone, Copy, Debug)]
struct Claim {
    priority: f32,
    pool: u32,
    slot: u32,
}

#[derive(Debug)]
pub(crate) struct Budget {
    pub tier: TierRecord,
    pub shed: usize,
    viewer: Option<Vec3>,
    cameras: Vec<Frustum>,
    limit: Option<u32>,
    claims: Vec<Claim>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            tier: TierRecord::FULL,
            shed: 0,
            viewer: None,
            cameras: Vec::with_capacity(4),
            limit: None,
            claims: Vec::new(),
        }
    }
}

impl Budget {
    pub(super) fn reserve(&mut self, instances: usize) {
        self.claims.reserve(instances.saturating_sub(self.claims.len()));
    }

    /// A larger instance counts as nearer.
    fn distance(&self, root: Transform) -> f32 {
        self.viewer.map_or(0.0, |viewer| viewer.distance(root.position) / root.scale)
    }

    pub(super) fn throttle(&self, effect: &EffectRecord, root: Transform) -> Throttle {
        let TierRecord { density, capacity, detail, distance_scale, .. } = self.tier;
        match effect.levels.iter().rfind(|level| level.distance * distance_scale <= self.distance(root)) {
            Some(level) => Throttle { density: density * level.density, capacity, detail: detail.min(level.detail) },
            None => Throttle { density, capacity, detail },
        }
    }

    /// Whether an instance of an effect that may sleep is out of every camera's view. One that is ending must go on.
    fn is_unseen(&self, effect: &EffectRecord, playback: &Playback) -> bool {
        let Some(radius) = effect.sleep_radius else { return false };
        if playback.phase != Phase::Playing || self.cameras.is_empty() {
            return false;
        }
        let extent = playback.extent();
        !self.cameras.iter().any(|camera| camera.touches(&extent, radius))
    }

    pub(super) fn apply(&mut self, pools: &mut [Pool]) {
        let limit = self.limit.or(self.tier.particle_budget);
        self.claims.clear();
        for (index, pool) in pools.iter_mut().enumerate().filter(|(_, pool)| pool.len() > 0) {
            for playback in pool.slots.iter_mut().filter(|playback| playback.phase != Phase::Free) {
                playback.throttle = self.throttle(&pool.effect, playback.root.now);
                playback.is_asleep = self.is_unseen(&pool.effect, playback);
                if limit.is_some() && playback.is_active() {
                    // One that is shed must clearly outrank another to take its place, or the two would flicker.
                    let standing = if playback.shed { 0.8 } else { 1.0 };
                    let priority = standing * playback.significance / (1.0 + self.distance(playback.root.now));
                    self.claims.push(Claim { priority, pool: index as u32, slot: playback.slot });
                }
                playback.shed = false;
            }
        }
        self.claims
            .sort_unstable_by(|a, b| b.priority.total_cmp(&a.priority).then((a.pool, a.slot).cmp(&(b.pool, b.slot))));
        self.shed = 0;
        let mut room = u64::from(limit.unwrap_or(0));
        for claim in &self.claims {
            let pool = &mut pools[claim.pool as usize];
            let playback = &mut pool.slots[claim.slot as usize];
            let population = playback.population(&pool.effect);
            let demand = demand(&pool.effect, playback).max(population);
            if demand <= room {
                room -= demand;
                continue;
            }
            // It stops emitting. Its particles may fade out in what room is left.
            playback.shed = true;
            self.shed += 1;
            match room.checked_sub(population) {
                Some(left) => room = left,
                None => playback.clear(&pool.effect, &mut pool.work, |_| true),
            }
        }
    }
}

/// The most particles that an instance may come to have.
fn demand(effect: &EffectRecord, playback: &Playback) -> u64 {
    let Throttle { density, capacity, detail } = playback.throttle;
    let shown = effect.emitters.iter().zip(&effect.parts).filter(|(_, part)| part.detail <= detail);
    shown.map(|(emitter, _)| (emitter.capacity as f32 * density.min(capacity)).ceil() as u64).sum()
}

impl World {
    /// Says where the camera is, in metres. Levels of detail and the particle budget measure from it;
    /// until it is given, every instance counts as near.
    ///
    /// # Errors
    /// The position is not finite.
    pub fn set_viewer(&mut self, position: [f32; 3]) -> Result<(), EffectError> {
        if !Vec3::from(position).is_finite() {
            return Err(EffectError::InvalidArgument("the viewer's position must be finite"));
        }
        self.budget.viewer = Some(position.into());
        Ok(())
    }

    /// Says what can be seen: for each camera, the column-major matrix from the world to clip space, with depth from
    /// 0 to 1. From the next tick, an effect with `sleep_when_unseen` is paused while none of them sees it. With no
    /// cameras, nothing sleeps. It allocates only for more than four.
    ///
    /// # Errors
    /// A matrix is not finite.
    pub fn set_cameras(&mut self, clip_from_world: &[[[f32; 4]; 4]]) -> Result<(), EffectError> {
        let matrices = clip_from_world.iter().map(Mat4::from_cols_array_2d);
        if !matrices.clone().all(|matrix| matrix.is_finite()) {
            return Err(EffectError::InvalidArgument("a camera's matrix must be finite"));
        }
        self.budget.cameras.clear();
        self.budget.cameras.extend(matrices.map(Frustum::new));
        Ok(())
    }

    /// Limits the particles of the whole world, in place of the quality tier's budget. `None` goes back to that.
    ///
    /// Each tick gives room to the active instances in order of significance over distance. One that
    /// does not fit is shed: it stops emitting, and loses its particles if even they do not fit.
    pub fn set_particle_budget(&mut self, particles: Option<u32>) {
        self.budget.limit = particles;
    }

    /// How many instances the last tick shed.
    pub fn shed_count(&self) -> usize {
        self.budget.shed
    }
}
