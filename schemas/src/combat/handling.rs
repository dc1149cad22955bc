//! How a weapon's aim moves under fire.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Degrees, NonNegative, PositiveSeconds, Probability, Scale, Seconds};

/// Spread, recoil and aiming down sights.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct HandlingDef {
    /// The cone that pellets scatter in. If left out they fly true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<Box<SpreadDef>>,
    /// The kick of each shot. None, if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recoil: Option<Box<RecoilDef>>,
    /// The time to raise or lower the sights, in seconds.
    #[schemars(range(min = 0.001))]
    pub ads_time: PositiveSeconds,
}

impl Default for HandlingDef {
    fn default() -> Self {
        Self { spread: None, recoil: None, ads_time: PositiveSeconds(0.2) }
    }
}

/// The cone that pellets scatter in. Every angle is from its axis to its edge.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SpreadDef {
    /// The cone at rest, in degrees.
    #[schemars(range(min = 0, max = 90))]
    pub base: Degrees,
    /// The bloom that each shot adds, in degrees.
    #[schemars(range(min = 0))]
    pub per_shot: Degrees,
    /// The widest that bloom makes it, in degrees. If left out, `base` and ten shots' bloom.
    #[schemars(range(min = 0))]
    pub max: Option<Degrees>,
    /// How fast bloom fades, in degrees a second.
    pub recover_rate: NonNegative,
    /// The wait after a shot before bloom fades, in seconds.
    pub recover_delay: Seconds,
    /// Multiplies the cone when the sights are up.
    pub ads: Scale,
    /// Multiplies the cone when crouching.
    pub crouching: Scale,
    /// Multiplies the cone when moving.
    pub moving: Scale,
    /// Multiplies the cone when off the ground.
    pub airborne: Scale,
}

impl Default for SpreadDef {
    fn default() -> Self {
        Self {
            base: Degrees(0.0),
            per_shot: Degrees(0.0),
            max: None,
            recover_rate: NonNegative(0.0),
            recover_delay: Seconds(0.1),
            ads: super::unscaled(),
            crouching: super::unscaled(),
            moving: super::unscaled(),
            airborne: super::unscaled(),
        }
    }
}

/// The kick that a shot gives after it leaves.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RecoilDef {
    /// The (pitch, yaw) kick of each shot in turn, in degrees. The last one repeats.
    #[schemars(length(max = 1024))]
    pub pattern: Vec<(Degrees, Degrees)>,
    /// The upward kick of every shot when there is no `pattern`, in degrees.
    pub pitch: Degrees,
    /// The most that chance adds to or takes from each kick's pitch and yaw, in degrees.
    #[schemars(range(min = 0))]
    pub random_cone: Degrees,
    /// The share of each kick that moves only the camera, and not the aim.
    pub camera_share: Probability,
    /// How fast aim and camera return, in degrees a second.
    pub recover_rate: NonNegative,
    /// The wait after a shot before they return, in seconds.
    pub recover_delay: Seconds,
    /// Multiplies the kick when the sights are up.
    pub ads_scale: Scale,
}

impl Default for RecoilDef {
    fn default() -> Self {
        Self {
            pattern: Vec::new(),
            pitch: Degrees(0.0),
            random_cone: Degrees(0.0),
            camera_share: Probability(0.0),
            recover_rate: NonNegative(0.0),
            recover_delay: Seconds(0.1),
            ads_scale: super::unscaled(),
        }
    }
}
