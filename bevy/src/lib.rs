//! Plays the particle effects, weapons and missions of an [fwc](fwc_runtime) bundle in Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_fwc::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, FwcPlugin::new("game.fwb")))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 1.0, 4.0)));
//!         commands.spawn(ParticleEffect::new("campfire"));
//!     })
//!     .run();
//! ```
//!
//! Components name their content by id, so they can be spawned before the bundle has loaded, and they keep their state
//! when it is reloaded. [`Content`], [`Effects`] and [`Arena`] exist once it has loaded.

mod campaign;
mod combat;
mod content;
mod effects;
mod plugin;
mod problems;
mod render;
mod schedule;
mod settings;
mod space;

pub use fwc_runtime as runtime;

pub use self::campaign::{Campaign, CampaignMessage};
pub use self::combat::{
    Arena, GameplayRng, HitZone, Hittable, Killed, Obstacle, Physics, PhysicsHit, Pools, SavedAs, Target,
    TargetMessage, TargetShape, TargetState, Team, Weapon, WeaponMessage,
};
pub use self::content::{BundleAsset, Content, ContentLoaded, ContentSource};
pub use self::effects::{
    EffectInstance, EffectLight, EffectMessage, EffectViewer, Effects, ParameterValue, ParticleEffect, ParticleMessage,
};
pub use self::plugin::FwcPlugin;
pub use self::render::RenderStats;
pub use self::schedule::FwcSystems;
pub use self::settings::{CameraKind, FwcSettings};
pub use self::space::Space;

/// What most games use.
pub mod prelude {
    pub use fwc_runtime::combat::{ArenaEvent, WeaponEvent};
    pub use fwc_runtime::effects::WorldEvent;
    pub use fwc_runtime::missions::CampaignEvent;

    pub use crate::{
        Arena, Campaign, CampaignMessage, Content, ContentLoaded, EffectMessage, Effects, FwcPlugin, FwcSettings,
        FwcSystems, Killed, ParticleEffect, Physics, PhysicsHit, Space, Target, TargetMessage, TargetState, Team,
        Weapon, WeaponMessage,
    };
}
