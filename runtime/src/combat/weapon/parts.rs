//! The parts of a weapon's definition, in the units that content uses.

use crate::Handle;
use crate::assets::Transform;
use crate::combat::format::{
    ArchivedAffectsRecord, ArchivedBallisticsRecord, ArchivedFalloffRecord, ArchivedPoseRecord, ArchivedRecoilRecord,
    ArchivedSpreadRecord,
};
use crate::combat::{Pool, Weapon};
use crate::effects::Effect;

/// What one pull of the trigger does.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum FireMode {
    /// One shot.
    Single,
    /// Shots for as long as it is held.
    Auto,
    /// Several shots, even if it is released.
    #[non_exhaustive]
    Burst {
        /// The shots of one burst.
        count: u32,
        /// Seconds of waiting after a burst, on top of the time between shots.
        pause: f64,
        /// Whether bursts follow each other while the trigger is held.
        repeat: bool,
    },
    /// One shot on release, stronger the longer it was held.
    Charge(Charge),
}

/// How a shot grows while the trigger is held.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Charge {
    /// Seconds to a full charge.
    pub time: f64,
    /// Released sooner than this many seconds, it does not fire.
    pub min_time: f64,
    /// Multiplies damage at a full charge. The multiplier rises evenly from 1.
    pub damage_scale: f64,
    /// Multiplies a projectile's speed at a full charge, likewise.
    pub speed_scale: f64,
    /// Whether it fires by itself at a full charge.
    pub auto_release: bool,
}

/// How a pellet gets to what it hits.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Delivery {
    /// At once, along a ray.
    Hitscan,
    /// Along a ray for as long as the trigger is held. Its damage and costs are by the second.
    Beam,
    /// At once, to the nearest bodies in an arc. Its reach is the weapon's [`range`](Weapon::range).
    #[non_exhaustive]
    Melee {
        /// The whole width of the swing, in degrees.
        arc: f64,
        /// The most bodies that one swing hits.
        max_targets: u32,
    },
    /// Along an arc.
    #[non_exhaustive]
    Projectile {
        /// How it flies.
        ballistics: Ballistics,
        /// The most that one weapon has in the air: the author's limit, or else all that it can fire in one flight.
        max_in_flight: u32,
        /// Whether the author set that limit, so that rounds over it are dropped.
        drops_rounds: bool,
        /// Metres a second that it gains each second, along its path.
        acceleration: f64,
        /// How it steers.
        homing: Option<Homing>,
        /// How it bounces off walls.
        bounce: Option<Bounce>,
        /// When its blasts and submunitions go off.
        fuse: Fuse,
    },
    /// Nothing is fired: its blasts and submunitions go off at the muzzle, as for a mine.
    InPlace,
}

/// How a projectile steers toward the body that its weapon was [locked on](super::WeaponState::set_lock).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Homing {
    /// The most degrees that it turns in a second.
    pub turn_rate: f64,
    /// Seconds of flight before it steers.
    pub delay: f64,
    /// The most metres from the muzzle at which a body can be locked on.
    pub lock_range: Option<f64>,
    /// The most metres by which the point that it steers to is off.
    pub inaccuracy: f64,
}

/// How a projectile bounces off walls.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bounce {
    /// The most bounces.
    pub count: u32,
    /// The share of its speed that it keeps at each.
    pub speed_scale: f64,
}

/// When a projectile's blasts and submunitions go off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fuse {
    /// Where it is stopped. If it expires first, they do not.
    Impact,
    /// When it expires. Until then it bounces, or lies where it was stopped.
    Timed,
    /// At whichever comes first.
    ImpactOrTimed,
}

/// How a pellet goes through bodies.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pierce {
    /// The most bodies that it goes through. It stops in the next.
    pub count: u32,
    /// The share of its damage that it keeps after each.
    pub damage_scale: f64,
}

/// The rounds that a round splits into where its blasts would go off.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Submunitions {
    /// The weapon whose delivery, damage, blasts and effects each one has.
    pub weapon: Handle<Weapon>,
    /// How many.
    pub count: u32,
    /// Degrees from the axis to the edge of the cone that they scatter in.
    pub cone: f64,
}

/// One attack of a combo.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ComboStrike {
    /// Multiplies damage, knockback and build-up.
    pub damage_scale: f64,
    /// Seconds before its hit.
    pub wind_up: f64,
    /// Seconds after its hit.
    pub recovery: f64,
}

/// Whom a weapon or a blast hits. Rounds go through everyone else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Affects {
    /// Everyone.
    All,
    /// Everyone but the holder.
    Others,
    /// Everyone but the holder and the holder's team.
    Enemies,
    /// The holder and the holder's team.
    Allies,
}

impl From<&ArchivedAffectsRecord> for Affects {
    fn from(record: &ArchivedAffectsRecord) -> Self {
        match record {
            ArchivedAffectsRecord::All => Self::All,
            ArchivedAffectsRecord::Others => Self::Others,
            ArchivedAffectsRecord::Enemies => Self::Enemies,
            ArchivedAffectsRecord::Allies => Self::Allies,
        }
    }
}

/// A weapon's ammunition, as authored.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Magazine {
    /// The rounds that it holds.
    pub capacity: u32,
    /// Seconds that a reload takes.
    pub reload: f64,
    /// The spare rounds at the start. `None` when they never run out, or come from a pool.
    pub reserve: Option<u32>,
    /// The pool that its spare rounds come from.
    pub pool: Option<Handle<Pool>>,
}

/// What players see and feel of a weapon.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// The effect at the muzzle, once a shot.
    pub muzzle: Option<Handle<Effect>>,
    /// The effect along each pellet's path.
    pub tracer: Option<Handle<Effect>>,
    /// The effect where each pellet lands.
    pub impact: Option<Handle<Effect>>,
    /// The camera shake of a shot.
    pub shake: f64,
    /// Seconds of hit-stop when a pellet hits a target.
    pub hit_stop: f64,
}

/// How a projectile flies.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Ballistics {
    /// Metres a second at the muzzle.
    pub speed: f64,
    /// The most seconds that it flies.
    pub lifetime: f64,
    /// Downward acceleration, in metres a second squared.
    pub gravity: f64,
    /// The share of its speed that it loses, as a rate a second.
    pub drag: f64,
    /// The radius in metres that the game sweeps.
    pub radius: f64,
    /// Seconds in one step of its flight.
    pub step: f64,
}

impl From<&ArchivedBallisticsRecord> for Ballistics {
    #[inline]
    fn from(record: &ArchivedBallisticsRecord) -> Self {
        Self {
            speed: record.speed.into(),
            lifetime: record.lifetime.into(),
            gravity: record.gravity.into(),
            drag: record.drag.into(),
            radius: record.radius.into(),
            step: record.step.into(),
        }
    }
}

/// The cone that pellets scatter in. Angles are degrees from its axis to its edge.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The cone at rest.
    pub base: f64,
    /// The bloom that each shot adds.
    pub per_shot: f64,
    /// The widest that bloom makes it.
    pub max: f64,
    /// Degrees a second that bloom fades.
    pub recover_rate: f64,
    /// Seconds after a shot before it fades.
    pub recover_delay: f64,
    /// Multiplies the cone when the sights are up.
    pub ads: f64,
    /// Multiplies the cone when crouching.
    pub crouching: f64,
    /// Multiplies the cone when moving.
    pub moving: f64,
    /// Multiplies the cone when off the ground.
    pub airborne: f64,
}

impl From<&ArchivedSpreadRecord> for Spread {
    #[inline]
    fn from(record: &ArchivedSpreadRecord) -> Self {
        Self {
            base: record.base.into(),
            per_shot: record.per_shot.into(),
            max: record.max.into(),
            recover_rate: record.recover_rate.into(),
            recover_delay: record.recover_delay.into(),
            ads: record.ads.into(),
            crouching: record.crouching.into(),
            moving: record.moving.into(),
            airborne: record.airborne.into(),
        }
    }
}

/// How the kicks of a recoil pattern are varied, shared out and recovered from.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Recoil {
    /// The most degrees that chance adds to or takes from a kick's pitch and yaw.
    pub random_cone: f64,
    /// The share of each kick that moves only the camera.
    pub camera_share: f64,
    /// Degrees a second that aim and camera return.
    pub recover_rate: f64,
    /// Seconds after a shot before they return.
    pub recover_delay: f64,
    /// Multiplies the kick when the sights are up.
    pub ads_scale: f64,
}

impl From<&ArchivedRecoilRecord> for Recoil {
    #[inline]
    fn from(record: &ArchivedRecoilRecord) -> Self {
        Self {
            random_cone: record.random_cone.into(),
            camera_share: record.camera_share.into(),
            recover_rate: record.recover_rate.into(),
            recover_delay: record.recover_delay.into(),
            ads_scale: record.ads_scale.into(),
        }
    }
}

/// How damage fades with distance.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Falloff {
    /// The most metres at which damage is whole.
    pub start: f64,
    /// The metres at which it stops falling.
    pub end: f64,
    /// The share that is left from `end` on.
    pub end_scale: f64,
}

impl From<&ArchivedFalloffRecord> for Falloff {
    #[inline]
    fn from(record: &ArchivedFalloffRecord) -> Self {
        Self { start: record.start.into(), end: record.end.into(), end_scale: record.end_scale.into() }
    }
}

impl Falloff {
    /// The share of damage that is left at `distance` metres.
    #[inline]
    pub fn scale(&self, distance: f64) -> f64 {
        if distance <= self.start {
            1.0
        } else if distance < self.end {
            1.0 + (self.end_scale - 1.0) * ((distance - self.start) / (self.end - self.start))
        } else {
            self.end_scale
        }
    }
}

impl From<&ArchivedPoseRecord> for Transform {
    fn from(record: &ArchivedPoseRecord) -> Self {
        Self {
            position: record.position.map(f32::from),
            rotation: record.rotation.map(f32::from),
            scale: record.scale.map(f32::from),
        }
    }
}
