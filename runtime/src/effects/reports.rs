//! Collisions and deaths of particles, for the emitters that report them.

use super::{Emitter, Instance, World};

/// The most events that one frame reports.
pub(crate) const MAX_REPORTS: usize = 1024;

/// Something that happened to one particle of an emitter that has `report`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleEvent {
    /// What happened.
    pub kind: ParticleEventKind,
    /// The particle's instance. It may have been despawned since.
    pub instance: Instance,
    /// The particle's emitter.
    pub emitter: Emitter,
    /// Where the particle was at the end of that step, in metres in the world.
    pub position: [f32; 3],
    /// Its velocity then, in metres per second. After a collision, this is the bounce.
    pub velocity: [f32; 3],
}

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParticleEventKind {
    /// It struck a collider.
    Collision,
    /// It reached its lifetime, or was killed.
    Death,
}

/// An event as a back end finds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub kind: ParticleEventKind,
    pub pool: u32,
    pub emitter: u32,
    pub slot: u32,
    pub generation: u32,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
}

impl World {
    /// `None` if a reload has since removed the emitter.
    pub(crate) fn particle_event(&self, report: &Report) -> Option<ParticleEvent> {
        let Report { kind, position, velocity, .. } = *report;
        let pool = self.pools.get(report.pool as usize)?;
        if pool.is_retired || report.emitter as usize >= pool.effect.emitters.len() {
            return None;
        }
        let instance = Instance { world: self.id, pool: report.pool, slot: report.slot, generation: report.generation };
        Some(ParticleEvent {
            kind,
            instance,
            emitter: Emitter { effect: pool.handle, index: report.emitter },
            position,
            velocity,
        })
    }
}
