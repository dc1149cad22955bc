//! The `statuses` and `meters` kinds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DamageTypeDef, ResistanceClassDef, StatDef};
use crate::effects::EffectDef;
use crate::{Definition, NonNegative, Positive, PositiveSeconds, Probability, Ref, RefMap, Scale, Seconds, Signed};

/// Something that stays on a target for a time, such as burning or shredded armour.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatusDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// What applying it again does.
    #[serde(default)]
    pub stacking: StackingDef,
    /// How long it lasts after the latest application, in seconds.
    pub duration: Seconds,
    /// The time between pulses, in seconds, rounded to whole milliseconds. The `duration`, if left out.
    pub interval: Option<PositiveSeconds>,
    /// For each stack: the damage of a pulse, or what is added to the stat.
    #[serde(default)]
    pub magnitude: Signed,
    /// The chance that an application lands.
    #[serde(default = "certain")]
    pub chance: Probability,
    /// What it does. If left out it is only a mark, for the game to read.
    pub effect: Option<StatusEffectDef>,
    /// The resistance classes that it never lands on.
    #[serde(default)]
    #[schemars(extend("uniqueItems" = true))]
    pub immune_classes: Vec<Ref<ResistanceClassDef>>,
    /// The visual effect for the game to play on a target that carries it.
    pub visual: Option<Ref<EffectDef>>,
}

impl Definition for StatusDef {
    const KIND: &'static str = "statuses";
    const NOUN: &'static str = "status";
}

/// What happens when a status lands on a target that already carries it. The time to the next
/// pulse is always kept.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum StackingDef {
    /// Its life starts again.
    #[default]
    Refresh,
    /// Its life starts again, with more stacks.
    Stack {
        /// The stacks that each later application adds. The first always gives one.
        #[serde(default = "one_stack")]
        #[schemars(range(min = 1, max = 1_000_000))]
        add: u32,
        /// The most stacks. No limit, if left out.
        #[schemars(range(min = 1, max = 1_000_000))]
        max: Option<u32>,
    },
    /// Its life starts again, and it forgets who applied it before.
    Replace,
    /// Nothing changes.
    Ignore,
}

/// What a status does.
#[derive(Debug, Deserialize, JsonSchema)]
pub enum StatusEffectDef {
    /// Each pulse deals `magnitude` x stacks of this damage type, with no zone and no critical hit.
    Damage(Ref<DamageTypeDef>),
    /// `magnitude` x stacks is added to this stat for as long as it lasts.
    Stat(Ref<StatDef>),
}

/// How strongly something applies a status.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DoseDef {
    /// Multiplies the status's `chance`.
    #[serde(default = "super::unscaled")]
    pub chance_scale: Scale,
    /// Multiplies the status's `duration`.
    #[serde(default = "super::unscaled")]
    pub duration_scale: Scale,
    /// Multiplies the status's `magnitude`.
    #[serde(default = "super::unscaled")]
    pub magnitude_scale: Scale,
    /// Adds this share of the hit's damage, after its zone and before table and armour, to the magnitude.
    #[serde(default)]
    pub share_of_hit: Scale,
}

/// A gauge that hits build up on a target. When it fills, it empties and applies a status.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeterDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The build-up that fills it.
    pub threshold: Positive,
    /// The build-up from each point of damage that a hit deals, by damage type.
    #[serde(default)]
    pub fed_by: RefMap<DamageTypeDef, NonNegative>,
    /// The build-up that drains each second.
    #[serde(default)]
    pub decay: NonNegative,
    /// The wait after the latest build-up before it drains, in seconds.
    #[serde(default)]
    pub decay_delay: Seconds,
    /// The status that it applies when full.
    pub status: Ref<StatusDef>,
}

impl Definition for MeterDef {
    const KIND: &'static str = "meters";
    const NOUN: &'static str = "meter";
}

fn certain() -> Probability {
    Probability(1.0)
}

fn one_stack() -> u32 {
    1
}
