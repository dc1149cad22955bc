//! What a weapon tells the game.

use super::{Action, Angles, Projectile, Weapon};
use crate::Handle;
use crate::combat::{ArenaEvent, Crit, DamageType, HitReport, Pool, TargetId, Zone};
use crate::effects::Effect;

/// Something that a weapon did during a tick, in the order that it happened.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "boxing an impact would allocate in a frame")]
pub enum WeaponEvent {
    /// A wind-up, a charge or a beam began.
    #[non_exhaustive]
    Began {
        /// Which.
        action: Action,
        /// The strike of the combo, from 0.
        strike: u32,
    },
    /// A round was fired, or a beam dealt the damage of one interval. The events of its pellets follow.
    Shot(Shot),
    /// A hitscan pellet's path, or its path on from a body that it pierced. An [`Impact`](Self::Impact) follows if it met something.
    #[non_exhaustive]
    Trace {
        /// Where it starts.
        from: [f64; 3],
        /// What it met, or the end of its range.
        to: [f64; 3],
        /// The weapon's tracer effect.
        effect: Option<Handle<Effect>>,
    },
    /// A projectile left the muzzle, or a round split off it as a submunition.
    #[non_exhaustive]
    Launched {
        /// The projectile.
        projectile: Projectile,
        /// The weapon's tracer effect, to play along its flight.
        effect: Option<Handle<Effect>>,
    },
    /// A projectile was not launched, because the weapon has its `max_in_flight` in the air.
    Dropped,
    /// A pellet met something, or a blast reached a body.
    Impact(Impact),
    /// A projectile bounced off something, or came to rest on it.
    #[non_exhaustive]
    Bounced {
        /// The projectile, afterwards.
        projectile: Projectile,
        /// The way that the surface faces.
        normal: [f64; 3],
    },
    /// A blast went off. An [`Impact`](Self::Impact) follows for each body that it reached, nearest first.
    Blast(Explosion),
    /// The pellet of the last [`Impact`](Self::Impact) applied a status or filled a meter.
    Arena(ArenaEvent),
    /// A projectile ran out of time or range.
    Expired(Projectile),
    /// The trigger was pulled on an empty magazine. It is told once until the next shot or release.
    DryPull,
    /// The trigger was pulled when a pool could not pay. It is told once until the next shot or release.
    #[non_exhaustive]
    Exhausted {
        /// The pool that is furthest from paying.
        pool: Handle<Pool>,
    },
    /// A dry pull started a reload.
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
    /// Seconds into the tick.
    pub at: f64,
    /// Its place among the weapon's shots, from 1.
    pub number: u64,
    /// The strike of the combo, from 0.
    pub strike: u32,
    /// How far it was charged, from 0 to 1.
    pub charge: f64,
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

/// A blast going off.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// Seconds into the tick.
    pub at: f64,
    /// Its centre.
    pub point: [f64; 3],
    /// The most metres at which it does anything.
    pub radius: f64,
    /// The weapon that it belongs to. For a submunition, that is not the one fired.
    pub weapon: Handle<Weapon>,
    /// Which of that weapon's [`blasts`](Weapon::blasts) it is.
    pub blast: u8,
    /// The blast's effect.
    pub effect: Option<Handle<Effect>>,
}

/// What a pellet or a blast brings to one body, before zone, shield, table and armour. A game that
/// owns damage applies it itself, or passes it to [`WeaponState::deal`](super::WeaponState::deal).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// Seconds into the tick.
    pub at: f64,
    /// The [`Contact::target`](crate::combat::Contact::target) of the body.
    pub target: Option<TargetId>,
    /// The [`Contact::tag`](crate::combat::Contact::tag) of the body.
    pub tag: Option<u64>,
    /// The weapon's source.
    pub source: Option<u64>,
    /// The sort of damage.
    pub damage_type: Handle<DamageType>,
    /// Its damage, after `scale` and the contact's multiplier.
    pub base: f64,
    /// The share of the body's full health that is added to `base`, after the same.
    pub health_share: f64,
    /// The share of it that passes a shield.
    pub shield_pierce: f64,
    /// The part of the body. A blast has none, and takes no zone's multiplier.
    pub zone: Option<Zone>,
    /// Whether it is critical. A blast never is.
    pub crit: Crit,
    /// The knockback, along the pellet's path or away from the blast's centre.
    pub impulse: [f64; 3],
    /// The product of falloff or the blast's share, charge, combo, piercing and a beam's seconds.
    /// It is already in `base` and `impulse`, and multiplies the payload's build-up too.
    pub scale: f64,
    /// The weapon whose [`Payload`](super::Payload) it carries. For a submunition, that is not the one fired.
    pub weapon: Handle<Weapon>,
    /// Which of that weapon's [`blasts`](Weapon::blasts) it is from. `None` for a pellet's own hit.
    pub blast: Option<u8>,
}

/// A pellet meeting something, or a blast reaching a body.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Seconds into the tick.
    pub at: f64,
    /// The [`Shot::number`] that it came from.
    pub shot: u64,
    /// Where.
    pub point: [f64; 3],
    /// The way that the surface faces; back along the pellet's path if the scene did not say.
    pub normal: [f64; 3],
    /// Metres that the pellet travelled, along its path.
    pub distance: f64,
    /// The share of its damage that was left at that distance, or the blast's share.
    pub falloff: f64,
    /// What it brought to a body. `None` for a wall, or inside the weapon's `min_range`.
    pub blow: Option<Blow>,
    /// What it did to a target in the arena. `None` for anything else.
    pub hit: Option<HitReport>,
    /// The [`Projectile::id`] of the projectile that ended here. `None` when none did.
    pub projectile: Option<u64>,
    /// The weapon's impact effect. `None` for a blast, which has its own.
    pub effect: Option<Handle<Effect>>,
    /// For [`FrameClock::hit_stop`](crate::combat::FrameClock::hit_stop). It is 0 unless a body was hit.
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
    /// Bodies hit, by pellets and by blasts.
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

impl Counters {
    /// Counts what a hit on a target came to.
    #[inline]
    pub(super) fn count_hit(&mut self, report: &HitReport) {
        count(&mut self.crits, report.zone.crit);
        count(&mut self.kills, report.killed);
    }
}

/// A restored counter may start anywhere, so counting wraps.
#[inline]
pub(super) fn count(counter: &mut u64, more: impl Into<u64>) {
    *counter = counter.wrapping_add(more.into());
}
