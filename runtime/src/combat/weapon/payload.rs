//! What a pellet or a blast does to a body.

use std::fmt;

use super::Affects;
use crate::combat::format::{ArchivedBlastRecord, ArchivedPayloadRecord};
use crate::combat::{DamageType, Dose, Meter};
use crate::effects::Effect;
use crate::{Bundle, Handle};

/// What a pellet or a blast does to each body, as authored under `damage`.
#[derive(Clone, Copy)]
pub struct Payload<'a> {
    pub(super) record: &'a ArchivedPayloadRecord,
    bundle: &'a Bundle,
}

impl<'a> Payload<'a> {
    #[inline]
    pub(super) fn new(record: &'a ArchivedPayloadRecord, bundle: &'a Bundle) -> Self {
        Self { record, bundle }
    }

    /// The sort of damage.
    #[inline]
    pub fn damage_type(&self) -> Handle<DamageType> {
        self.bundle.handle(self.record.damage_type)
    }

    /// Its damage before falloff, zone, table and armour.
    #[inline]
    pub fn base(&self) -> f64 {
        self.record.base.into()
    }

    /// The share of the target's full health that is added to its base.
    #[inline]
    pub fn health_share(&self) -> f64 {
        self.record.health_share.into()
    }

    /// The share of it that passes a shield.
    #[inline]
    pub fn shield_pierce(&self) -> f64 {
        self.record.shield_pierce.into()
    }

    /// The size of its impulse, in the game's own unit. Below zero it pulls.
    #[inline]
    pub fn knockback(&self) -> f64 {
        self.record.knockback.into()
    }

    /// The statuses that it applies after its damage, in order.
    #[inline]
    pub fn statuses(&self) -> impl ExactSizeIterator<Item = Dose> + use<'a> {
        let bundle = self.bundle;
        self.record.statuses.iter().map(move |dose| Dose::from_record(dose, bundle))
    }

    /// What it adds to each meter, whatever its damage.
    pub fn build_up(&self) -> impl ExactSizeIterator<Item = (Handle<Meter>, f64)> + use<'a> {
        let bundle = self.bundle;
        self.record.build_up.iter().map(move |feed| (bundle.handle(feed.0), feed.1.into()))
    }
}

impl fmt::Debug for Payload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Payload").field("base", &self.base()).finish_non_exhaustive()
    }
}

/// An explosion where a round ends.
#[derive(Clone, Copy)]
pub struct Blast<'a> {
    record: &'a ArchivedBlastRecord,
    bundle: &'a Bundle,
}

impl<'a> Blast<'a> {
    pub(super) fn new(record: &'a ArchivedBlastRecord, bundle: &'a Bundle) -> Self {
        Self { record, bundle }
    }

    /// What it does at a share of 1.
    pub fn payload(&self) -> Payload<'a> {
        Payload::new(&self.record.damage, self.bundle)
    }

    /// Metres from a body's edge, and the share of the payload there. They are in order of distance.
    pub fn shares(&self) -> impl ExactSizeIterator<Item = [f64; 2]> + use<'a> {
        self.record.shares.iter().map(|point| point.map(f64::from))
    }

    /// The distance of its last share, past which it does nothing.
    pub fn radius(&self) -> f64 {
        self.record.shares.last().map_or(0.0, |point| point[0].into())
    }

    /// The share at `distance` metres from a body's edge: the first share before the first point, a
    /// straight line between points, and nothing past the last.
    pub fn share(&self, distance: f64) -> f64 {
        let mut previous: Option<[f64; 2]> = None;
        for [metres, share] in self.shares() {
            if distance <= metres {
                let Some([near, near_share]) = previous else { return share };
                return near_share + (share - near_share) * ((distance - near) / (metres - near));
            }
            previous = Some([metres, share]);
        }
        0.0
    }

    /// Seconds after the round ends.
    pub fn delay(&self) -> f64 {
        self.record.delay.into()
    }

    /// Whom it hits.
    pub fn affects(&self) -> Affects {
        Affects::from(&self.record.affects)
    }

    /// Whether a wall between its centre and a body protects that body.
    pub fn is_stopped_by_cover(&self) -> bool {
        self.record.stopped_by_cover
    }

    /// The most bodies that it hits, nearest first.
    pub fn max_targets(&self) -> Option<u32> {
        self.record.max_targets.as_ref().map(|max| max.to_native().into())
    }

    /// The effect at its centre.
    pub fn effect(&self) -> Option<Handle<Effect>> {
        self.record.effect.as_ref().map(|effect| self.bundle.handle(*effect))
    }
}

impl fmt::Debug for Blast<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blast")
            .field("payload", &self.payload())
            .field("radius", &self.radius())
            .finish_non_exhaustive()
    }
}
