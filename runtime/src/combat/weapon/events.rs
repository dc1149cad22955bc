//! What a weapon tells the game.

use super::{Angles, Projectile};
use crate::Handle;
use crate::combat::{ArenaEvent, HitReport};
use crate::effects::Effect;

/// Something that a weapon did during a tick, in the order that it happened.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum WeaponEvent {
    /// A round was fired. The events of its pellets follow.
    Shot(Shot),
    /// A hitscan pellet's path. An [`Impact`](Self::Impact) follows if it met something.
    #[non_exhaustive]
    Trace {
        /// The muzzle.
        from: [f64; 3],
        /// What it met, or the end of its range.
        to: [f64; 3],
        /// The weapon's tracer effect.
        effect: Option<Handle<Effect>>,
    },
    /// A projectile left the muzzle. It first moves on the next tick.
    #[non_exhaustive]
    Launched {
        /// The projectile.
        projectile: Projectile,
        /// The weapon's tracer effect, to play along its flight.
        effect: Option<Handle<Effect>>,
    },
    /// A projectile was not launched, because the weapon has all that it may in the air.
    Dropped,
    /// A pellet met something.
    Impact(Impact),
    /// The pellet of the last [`Impact`](Self::Impact) applied a status or filled a meter.
    Arena(ArenaEvent),
    /// A projectile ran out of time or range.
    Expired(Projectile),
    /// The trigger was pulled on an empty magazine. It is told once until the next shot or release.
    DryPull,
    /// That pull started a reload.
    ReloadStarted,
    /// A reload finished.
    #[non_exhaustive]
    Reloaded {
        /// The rounds that moved into the magazine.
        rounds: u32,
    },
}

/// One round leaving the weapon.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The muzzle.
    pub origin: [f64; 3],
    /// The axis of the cone, with the recoil of earlier shots.
    pub direction: [f64; 3],
    /// Radians from the cone's axis to its edge.
    pub cone: f64,
    /// The kick that it gave after leaving, to aim and camera together.
    pub kick: Angles,
    /// The weapon's muzzle effect.
    pub effect: Option<Handle<Effect>>,
    /// For [`FrameClock::shake`](crate::combat::FrameClock::shake).
    pub shake: f64,
}

/// One pellet meeting something.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Where.
    pub point: [f64; 3],
    /// The way that the surface faces; back along the pellet's path if the scene did not say.
    pub normal: [f64; 3],
    /// Metres that the pellet travelled, along its path.
    pub distance: f64,
    /// The share of its damage that was left at that distance.
    pub falloff: f64,
    /// What it did to a target. `None` for anything else.
    pub hit: Option<HitReport>,
    /// The [`Projectile::id`] of the projectile that ended here. `None` for hitscan.
    pub projectile: Option<u64>,
    /// The weapon's impact effect.
    pub effect: Option<Handle<Effect>>,
    /// For [`FrameClock::hit_stop`](crate::combat::FrameClock::hit_stop). It is 0 unless a target was hit.
    pub hit_stop: f64,
}

/// What a weapon has done since it was made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counters {
    /// Rounds fired.
    pub shots: u64,
    /// Pellets fired, dropped projectiles included.
    pub pellets: u64,
    /// Pellets that hit a target.
    pub hits: u64,
    /// Hits that were critical.
    pub crits: u64,
    /// Hits that killed.
    pub kills: u64,
    /// Projectiles dropped for want of room.
    pub dropped: u64,
    /// Pulls on an empty magazine.
    pub dry_pulls: u64,
    /// Reloads finished.
    pub reloads: u64,
}

/// A restored counter may start anywhere, so counting wraps.
#[inline]
pub(super) fn count(counter: &mut u64, more: impl Into<u64>) {
    *counter = counter.wrapping_add(more.into());
}
