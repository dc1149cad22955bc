//! The `expectations` kind: figures that designers pin down, and that every build checks.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::assets::{ModelDef, TextureDef};
use crate::combat::{DamageTableDef, StatDef, TargetDef, WeaponDef};
use crate::effects::EffectDef;
use crate::loot::{CurrencyDef, GearCatalogDef, ItemDef, LootInputDef, LootTableDef};
use crate::missions::{FlagDef, MissionDef};
use crate::progression::XpCurveDef;
use crate::{Definition, Metres, Ref, RefMap, Signed};

/// A figure of the game and the bounds that it must keep to. Expectations are not shipped.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExpectationDef {
    /// What to measure.
    pub of: Measure,
    /// The least that it may be, in the measure's unit.
    #[schemars(range(min = -1e19, max = 1e19))]
    pub min: Option<f64>,
    /// The most that it may be, in the measure's unit.
    #[schemars(range(min = -1e19, max = 1e19))]
    pub max: Option<f64>,
    /// The reason for the bounds, which is shown to whoever breaks them.
    pub why: Option<String>,
    /// Whether breaking it is only a warning.
    #[serde(default)]
    pub warn: bool,
}

impl Definition for ExpectationDef {
    const KIND: &'static str = "expectations";
    const NOUN: &'static str = "expectation";
}

/// A figure of the game. Where the subject is left out, it is measured for every one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Measure {
    /// Seconds from the first pull of the trigger to the kill. Where chance has a part, the mean of many fights.
    TimeToKill(Fight),
    /// Shots fired until the kill. Where chance has a part, the mean of many fights.
    ShotsToKill(Fight),
    /// Damage a second, with blasts and submunitions, before resistance and armour.
    DamagePerSecond {
        /// The weapon; if left out, every weapon, generated gear included.
        weapon: Option<Ref<WeaponDef>>,
        /// In place of `weapon`: the best and the worst rolls of this gear.
        gear: Option<GearChoice>,
        /// The level of the gear that is measured; every level if left out.
        #[schemars(range(min = 1, max = 100_000))]
        level: Option<u32>,
        /// Whether "every weapon" leaves generated gear out.
        #[serde(default)]
        without_gear: bool,
        /// Whether the time spent reloading and waiting for pools counts.
        #[serde(default)]
        sustained: bool,
    },
    /// What all the blasts of one round deal to a target, after its shield, the table and its armour.
    BlastDamage {
        /// The weapon; if left out, every weapon that has blasts, generated gear included.
        weapon: Option<Ref<WeaponDef>>,
        /// In place of `weapon`: the best and the worst rolls of this gear.
        gear: Option<GearChoice>,
        /// The level of the gear that is measured; every level if left out.
        #[schemars(range(min = 1, max = 100_000))]
        level: Option<u32>,
        /// Whether "every weapon" leaves generated gear out.
        #[serde(default)]
        without_gear: bool,
        /// The target; every target if left out.
        target: Option<Ref<TargetDef>>,
        /// The damage table; every table if left out.
        table: Option<Ref<DamageTableDef>>,
        /// How far from the target's edge the round lands, in metres.
        #[serde(default)]
        miss: Metres,
    },
    /// The share of rolls, from 0 to 1, that drop it over a long run, pity included.
    DropChance(Roll),
    /// The mean count or amount of it in one roll on which no pity is due.
    MeanDrops(Roll),
    /// The mean count or amount of it in one roll over a long run, pity included.
    LongRunDrops(Roll),
    /// The rolls after which 95% of players have had it, pity included.
    RollsToDrop(Roll),
    /// A stat of rolled gear, in its own unit. Every possible roll must keep to the bounds, and one that lacks the stat has 0.
    GearStat {
        /// The catalog.
        catalog: Ref<GearCatalogDef>,
        /// The stat.
        stat: Ref<StatDef>,
        /// Only gear of this base.
        base: Option<String>,
        /// Only gear of this rarity.
        rarity: Option<String>,
        /// Only this unique.
        unique: Option<String>,
        /// Whether to measure the product of the `MultiplyWearer` rolls on the stat, instead of the gear's own value.
        #[serde(default)]
        wearer: bool,
        /// The level of the gear.
        #[serde(default = "first_level")]
        #[schemars(range(min = 1, max = 100_000))]
        level: u32,
    },
    /// The lifetime XP at which a level is reached.
    TotalXp(Level),
    /// The XP that leaving a level costs.
    LevelCost(Level),
    /// The XP that turning a mission in gives.
    MissionXp {
        /// The mission; every mission if left out.
        mission: Option<Ref<MissionDef>>,
    },
    /// The most particles that one instance of an effect can hold.
    Particles {
        /// The effect; every effect if left out.
        effect: Option<Ref<EffectDef>>,
    },
    /// Seconds until the last particle of an effect can have gone.
    EffectDuration {
        /// The effect; if left out, every effect that ends.
        effect: Option<Ref<EffectDef>>,
    },
    /// The triangles of all the meshes of a model.
    Triangles {
        /// The model; every model if left out.
        model: Option<Ref<ModelDef>>,
    },
    /// The share of the texts that players see, from 0 to 1, that a locale or its fallback translates.
    Translated {
        /// The locale's tag, such as "de"; every locale if left out.
        locale: Option<String>,
    },
    /// The longer side of a texture, in pixels.
    TextureSide {
        /// The texture; every texture if left out.
        texture: Option<Ref<TextureDef>>,
    },
}

/// One weapon against one target. Every part of both counts: spread, arcs, reloads, pools, blasts, shields and statuses.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// The weapon; if left out, every weapon that does not heal, generated gear included.
    pub weapon: Option<Ref<WeaponDef>>,
    /// In place of `weapon`: the best and the worst rolls of this gear.
    pub gear: Option<GearChoice>,
    /// The level of the gear that is measured; every level if left out.
    #[schemars(range(min = 1, max = 100_000))]
    pub level: Option<u32>,
    /// Whether "every weapon" leaves generated gear out.
    #[serde(default)]
    pub without_gear: bool,
    /// The target; if left out, every target (that has the `zone`).
    pub target: Option<Ref<TargetDef>>,
    /// The damage table; every table if left out.
    pub table: Option<Ref<DamageTableDef>>,
    /// How far away the target's edge is, in metres.
    #[serde(default)]
    pub distance: Metres,
    /// The hit zone that is aimed at; the target's default if left out.
    pub zone: Option<String>,
    /// Whether every hit is a crit. Without this or `rolled_crits`, none is.
    #[serde(default)]
    pub crits: bool,
    /// Whether each hit is a crit by its zone's chance.
    #[serde(default)]
    pub rolled_crits: bool,
    /// Whether the sights stay down. Otherwise they are up, if that tightens the spread.
    #[serde(default)]
    pub from_hip: bool,
}

/// Some of a catalog's gear that is a weapon.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearChoice {
    /// The catalog.
    pub catalog: Ref<GearCatalogDef>,
    /// Only gear of this base.
    pub base: Option<String>,
    /// Only gear of this rarity.
    pub rarity: Option<String>,
    /// Only this unique.
    pub unique: Option<String>,
}

/// One roll of a loot table.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    /// The loot table; if left out, every table that can drop it.
    pub table: Option<Ref<LootTableDef>>,
    /// What is hoped for.
    pub drop: Prize,
    /// The player's level.
    #[serde(default = "first_level")]
    #[schemars(range(min = 1, max = 100_000))]
    pub level: u32,
    /// The flags that are set.
    #[serde(default)]
    pub flags: Vec<Ref<FlagDef>>,
    /// The values of loot inputs. Any other has its default.
    #[serde(default)]
    pub inputs: RefMap<LootInputDef, Signed>,
}

/// Something that a roll may drop.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Prize {
    /// An item.
    Item(Ref<ItemDef>),
    /// A currency.
    Currency(Ref<CurrencyDef>),
    /// Generated gear.
    Gear {
        /// Its catalog.
        catalog: Ref<GearCatalogDef>,
        /// Its rarity; any if left out.
        rarity: Option<String>,
        /// In place of `rarity`: the unique that it is.
        unique: Option<String>,
    },
}

/// One level of an XP curve.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The curve; if left out, every curve that has the level.
    pub curve: Option<Ref<XpCurveDef>>,
    /// The level.
    #[schemars(range(min = 1, max = 100_000))]
    pub level: u32,
}

fn first_level() -> u32 {
    1
}
