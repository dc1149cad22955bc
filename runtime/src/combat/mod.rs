//! Damage, statuses, weapons, aim and game feel.
//!
//! An [`Arena`] holds the live targets. A [`WeaponState`] fires into it, and asks the game's
//! [`Scene`] what each pellet meets. A [`WeaponScheduler`] ticks several weapons together.
//! A game that owns damage can [tick](WeaponState::tick_with) weapons
//! with no arena. Definitions report their numbers as authored, with angles in
//! degrees; live angles are radians.
//!
//! ```no_run
//! use fwc_runtime::combat::{Arena, Contact, Look, Ray, WeaponEvent, WeaponState};
//! use fwc_runtime::{Bundle, Rng};
//!
//! let bundle = Bundle::open(std::fs::read("build/content.fwb")?)?;
//! let mut arena = Arena::new(&bundle.lookup("pve")?, 64);
//! let enemy = arena.add(bundle.find("scavenger")?)?;
//! let mut gun = WeaponState::new(&bundle.lookup("rifle")?);
//! let mut rng = Rng::from_seed(1);
//! let mut scene = |_: &Ray| Some(Contact::target(12.0, enemy));
//!
//! gun.set_trigger(true);
//! while arena.health(enemy) > Some(0.0) {
//!     arena.tick(1.0 / 60.0, |_| {});
//!     gun.tick(1.0 / 60.0, Look::default(), &mut scene, &mut arena, &mut rng, |event| {
//!         if let WeaponEvent::Impact(impact) = event {
//!             println!("{:?}", impact.hit);
//!         }
//!     })?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod arena;
mod damage;
mod duel;
mod feel;
#[doc(hidden)]
pub mod format;
mod frame_clock;
mod hit_zones;
pub(crate) mod limits;
mod matrix;
mod pool;
pub(crate) mod reserved;
mod save;
mod scene;
mod stat;
mod stat_sheet;
mod status;
mod target;
mod timers;
mod weapon;

pub use aim::{Aim, Bodies, Body, Standing};
pub use arena::{
    ActiveStatus, Application, Arena, ArenaEvent, ArenaSnapshot, Hit, HitReport, Pulse, StatusOutcome, TargetId,
};
pub use damage::{ArmorCurve, DamageTable, DamageType, Matchup, ResistanceClass};
pub use duel::{Distribution, Duel, DuelEnd, DuelReport, DuelSummary, TimeToKill};
pub use feel::{AimRule, FeelProfile, FramePhase, TimeRule, TimeScale};
pub use frame_clock::{FrameClock, FrameClockSnapshot, FrameTime};
pub use hit_zones::{Crit, HitZones, Zone, ZoneHit, ZoneRule};
pub use matrix::{Category, Property, Resistance, ResistanceMatrix, Verdict, VerdictMultipliers};
pub use pool::{Pool, Pools, PoolsSnapshot, Supply};
pub use scene::{BodyId, Contact, Look, Overlap, Ray, Scene};
pub use stat::{Modifier, Stat};
pub use stat_sheet::{StatSheet, StatSheetSnapshot};
pub use status::{Dose, Meter, MeterRule, Stacking, Status, StatusEffect};
pub use target::{BodyShape, OneShotProtection, Shield, Target};
pub use timers::{TimerId, Timers, TimersSnapshot};
pub use weapon::{
    Action, Affects, Angles, Ballistics, Blast, Blow, Bounce, Charge, ComboStrike, Counters, Delivery, Explosion,
    Falloff, Feedback, FireMode, Fuse, Homing, Impact, Magazine, Payload, Pierce, Projectile, Recoil, ReloadState,
    Shared, Shot, Spread, Stance, Submunitions, Turn, Weapon, WeaponEvent, WeaponNumber, WeaponNumbers,
    WeaponScheduler, WeaponSnapshot, WeaponState,
};
