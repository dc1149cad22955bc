//! What an arena tells the game.

use super::TargetId;
use crate::Handle;
use crate::combat::{Matchup, Meter, Stat, Status};

/// Something that happened to a target, besides a hit's own damage.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ArenaEvent {
    /// A hit or a meter tried to apply a status.
    Applied(Application),
    /// A status dealt damage or healed.
    Pulse(Pulse),
    /// A status that changes a stat came round to its interval. The change holds between pulses too.
    #[non_exhaustive]
    StatPulse {
        /// Who carries it.
        target: TargetId,
        /// The status.
        status: Handle<Status>,
        /// The stat.
        stat: Handle<Stat>,
        /// Its stacks.
        stacks: u32,
        /// What all its stacks add to the stat.
        delta: f64,
    },
    /// A status ran out.
    #[non_exhaustive]
    Expired {
        /// Who carried it.
        target: TargetId,
        /// The status.
        status: Handle<Status>,
    },
    /// A meter filled and emptied. The application of its status follows.
    #[non_exhaustive]
    MeterFilled {
        /// Whose it is.
        target: TargetId,
        /// The meter.
        meter: Handle<Meter>,
    },
}

/// What came of applying a status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatusOutcome {
    /// It landed on a target that did not carry it.
    Applied,
    /// Its life started again.
    Refreshed,
    /// Its life started again, with more stacks if there was room.
    Stacked,
    /// It took the place of the one that was there.
    Replaced,
    /// The target carries it already, and it does not renew. Nothing was drawn.
    Ignored,
    /// It failed its chance.
    Missed,
    /// The target or its class is immune. Nothing was drawn.
    Immune,
}

/// One try at applying a status.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Application {
    /// Who it was applied to.
    pub target: TargetId,
    /// The status.
    pub status: Handle<Status>,
    /// What came of it.
    pub outcome: StatusOutcome,
    /// The stacks that the target now carries.
    pub stacks: u32,
    /// The seconds that those have left.
    pub remaining: f64,
}

/// One pulse of damage or healing. It has no zone and no crit, and passes interceptors and meters by.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pulse {
    /// Who carries the status.
    pub target: TargetId,
    /// The status.
    pub status: Handle<Status>,
    /// Who applied it.
    pub source: Option<u64>,
    /// Its stacks.
    pub stacks: u32,
    /// Its magnitude for all of them.
    pub base: f64,
    /// The table's multiplier and the armour's mitigation.
    pub matchup: Matchup,
    /// What the target's shield lost.
    pub shield_damage: f64,
    /// The damage dealt to health. It is 0 for healing.
    pub damage: f64,
    /// The health restored by a healing type.
    pub healed: f64,
    /// The target's health afterwards.
    pub health: f64,
    /// Whether this pulse took the last of it.
    pub killed: bool,
}

/// A status that a target carries.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ActiveStatus {
    /// The status.
    pub status: Handle<Status>,
    /// Its stacks.
    pub stacks: u32,
    /// The magnitude of each, as the latest application scaled it.
    pub magnitude: f64,
    /// The seconds that it has left.
    pub remaining: f64,
    /// Who applied it.
    pub source: Option<u64>,
}
