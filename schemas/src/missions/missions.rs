//! The `missions` kind.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EncounterDef, FlagDef, MAX_COUNT, MAX_TIMES, SignalDef, UnlockDef, one};
use crate::combat::TargetDef;
use crate::loot::{CurrencyDef, ItemDef, LootTableDef};
use crate::{Definition, Metres, Ref, RefMap};

/// Something for a player to accept, do and turn in.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MissionDef {
    /// The name that players see.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub title: String,
    /// The briefing that players see.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub description: String,
    /// The game's name for whoever offers it.
    #[serde(default)]
    pub giver: String,
    /// The game's name for whoever takes it back.
    #[serde(default)]
    pub turn_in: String,
    /// What must hold to accept it. The parts about missions and unlocks must still hold to turn it in.
    pub requires: Option<Requirement>,
    /// Things to do, by name, in any order.
    #[serde(default)]
    pub objectives: IndexMap<String, ObjectiveDef>,
    /// Phases that start when it is accepted, and must be finished to turn it in.
    pub encounter: Option<Ref<EncounterDef>>,
    /// What turning it in gives: all of it or nothing.
    pub rewards: Option<Box<RewardsDef>>,
    /// What accepting it changes.
    pub on_accept: Option<Box<MissionResultsDef>>,
    /// What changes each time that its encounter fails.
    pub on_fail: Option<Box<MissionResultsDef>>,
    /// What abandoning it changes.
    pub on_abandon: Option<Box<MissionResultsDef>>,
    /// The build proves that no play can lose it, not even by a choice that another mission's `requires` offers.
    #[serde(default)]
    pub essential: bool,
    /// It can be accepted again after it is completed.
    #[serde(default)]
    pub repeatable: bool,
    /// The game grants it directly, so the build does not need `requires` to be reachable.
    #[serde(default)]
    pub external: bool,
}

impl Definition for MissionDef {
    const KIND: &'static str = "missions";
    const NOUN: &'static str = "mission";
}

/// A prerequisite.
#[derive(Debug, Deserialize, JsonSchema)]
pub enum Requirement {
    /// This mission has been completed.
    Done(Ref<MissionDef>),
    /// This flag is set.
    Flag(Ref<FlagDef>),
    /// This unlock has been granted.
    Unlocked(Ref<UnlockDef>),
    /// The player is at this level or above.
    Level(#[schemars(range(min = 1, max = 100_000))] u32),
    /// A `Counter`, `Event` or `Count` signal is within bounds. Give either bound, or both.
    Counter {
        /// The signal.
        signal: Ref<SignalDef>,
        /// The lowest value that will do.
        #[schemars(range(min = -MAX_COUNT, max = MAX_COUNT))]
        at_least: Option<i32>,
        /// The highest value that will do.
        #[schemars(range(min = -MAX_COUNT, max = MAX_COUNT))]
        at_most: Option<i32>,
    },
    /// At least `count` of these hold.
    Quorum {
        /// How many must hold.
        #[schemars(range(min = 1, max = MAX_TIMES))]
        count: u32,
        /// The prerequisites.
        #[schemars(length(min = 1))]
        of: Vec<Requirement>,
    },
    /// Every one of these holds.
    All(Vec<Requirement>),
    /// At least one of these holds.
    Any(#[schemars(length(min = 1))] Vec<Requirement>),
    /// This does not hold.
    Not(Box<Requirement>),
}

/// One thing to do.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveDef {
    /// What counts.
    pub goal: Goal,
    /// How many it takes.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = MAX_COUNT))]
    pub count: u32,
    /// The line that players see.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub text: String,
    /// The mission can be turned in without it.
    #[serde(default)]
    pub optional: bool,
    /// For `Kill`: a party member's kill counts too, when it is made within this distance.
    pub party_radius: Option<Metres>,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// What an objective counts.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
pub enum Goal {
    /// Kills of this target, from the time that the mission is accepted.
    Kill(Ref<TargetDef>),
    /// Pieces of this item picked up from then on. If every source of the item can run out, earlier ones count too.
    Collect(Ref<ItemDef>),
    /// Times that this `Event` signal happens.
    Signal(Ref<SignalDef>),
    /// Pieces of this item that the player holds. Turning the mission in takes them.
    HandIn(Ref<ItemDef>),
}

/// What a mission gives.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RewardsDef {
    /// Experience, in XP.
    #[schemars(range(max = 1_000_000_000_000u64))]
    pub xp: u64,
    /// Items, and how many of each.
    pub items: RefMap<ItemDef, Amount>,
    /// Currencies, and how much of each.
    pub currencies: RefMap<CurrencyDef, Amount>,
    /// Loot tables, each rolled once.
    pub loot: Vec<Ref<LootTableDef>>,
    /// Unlocks to grant.
    pub unlocks: Vec<Ref<UnlockDef>>,
    /// Flags to set.
    pub set: Vec<Ref<FlagDef>>,
    /// Flags to clear.
    pub clear: Vec<Ref<FlagDef>>,
    /// `Counter` signals, and how much to add to each.
    pub add: RefMap<SignalDef, Increment>,
    /// Missions to accept at once, each if its prerequisites hold.
    pub follow_ups: Vec<Ref<MissionDef>>,
}

/// A whole amount of one or more.
#[derive(Debug, Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Amount(#[schemars(range(min = 1, max = MAX_COUNT))] pub u32);

/// What changes when a mission is accepted, failed or abandoned.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct MissionResultsDef {
    /// Flags to set.
    pub set: Vec<Ref<FlagDef>>,
    /// Flags to clear.
    pub clear: Vec<Ref<FlagDef>>,
    /// Unlocks to grant.
    pub unlocks: Vec<Ref<UnlockDef>>,
    /// `Counter` signals, and how much to add to each.
    pub add: RefMap<SignalDef, Increment>,
}

/// A whole amount to add. A negative one takes away.
#[derive(Debug, Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Increment(#[schemars(range(min = -MAX_COUNT, max = MAX_COUNT))] pub i32);
