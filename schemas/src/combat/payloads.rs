//! What a weapon's pellets do where they land.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DamageTypeDef, DoseDef, MeterDef, StatusDef, WeaponDef, yes};
use crate::effects::EffectDef;
use crate::{Degrees, Metres, NonNegative, Probability, Ref, RefMap, Scale, Seconds, Signed};

/// What a pellet or a blast does to one body.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageDef {
    /// Its damage type.
    #[serde(rename = "type")]
    pub damage_type: Ref<DamageTypeDef>,
    /// Its damage before falloff, zone, table and armour, in points. A beam's is by the second. It can be
    /// left out when another field here does something.
    pub base: Option<NonNegative>,
    /// The share of the target's full health that is added to `base`.
    #[serde(default)]
    pub health_share: Scale,
    /// The share of it that passes a shield.
    #[serde(default)]
    pub shield_pierce: Probability,
    /// The size of the impulse that it reports, in the game's own unit. Below zero it pulls.
    #[serde(default)]
    pub knockback: Signed,
    /// The statuses that it applies after its damage, in this order.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub statuses: RefMap<StatusDef, DoseDef>,
    /// What it adds to each meter, such as poise, whatever its damage.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub build_up: RefMap<MeterDef, NonNegative>,
}

/// An explosion. It goes through shield, table and armour, with no zone and no critical hit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlastDef {
    /// What it does at a share of 1.
    pub damage: DamageDef,
    /// Pairs of (metres from a body's edge, share of the damage), nearest first. The share runs straight
    /// between them. It is the first share before the first, and nothing past the last.
    #[schemars(length(min = 1, max = 64))]
    pub shares: Vec<(Metres, Scale)>,
    /// The wait after the round ends, in seconds.
    #[serde(default)]
    pub delay: Seconds,
    /// Whom it hits. As the weapon's `affects`, if left out.
    pub affects: Option<AffectsDef>,
    /// Whether a wall between its centre and a body protects that body.
    #[serde(default = "yes")]
    pub stopped_by_cover: bool,
    /// The most bodies that it hits, nearest first. Up to 4,096, if left out.
    #[schemars(range(min = 1, max = 4096))]
    pub max_targets: Option<u32>,
    /// The effect at its centre.
    pub effect: Option<Ref<EffectDef>>,
}

/// The rounds that a round splits into, when and where its blasts would go off.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubmunitionsDef {
    /// The weapon whose delivery, damage, blasts, submunitions and effects each one has.
    pub weapon: Ref<WeaponDef>,
    /// How many.
    #[schemars(range(min = 1, max = 64))]
    pub count: u32,
    /// The cone that they scatter in, from its axis to its edge, in degrees. The axis points out of the
    /// surface that the round met, or else along its path.
    #[schemars(range(min = 0, max = 180))]
    pub cone: Degrees,
}

/// Whom a weapon or a blast hits. The game says who holds the weapon, and who is on which team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum AffectsDef {
    /// Everyone.
    #[default]
    All,
    /// Everyone but the holder.
    Others,
    /// Everyone but the holder and the holder's team.
    Enemies,
    /// The holder and the holder's team.
    Allies,
}
