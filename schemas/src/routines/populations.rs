//! The `populations` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Metres};

/// Which residents are near enough for the game to give them a body.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PopulationDef {
    /// A resident turns near within this distance of a viewer.
    pub near_radius: Metres,
    /// It turns far beyond this distance from every viewer. The default is `near_radius`, and it cannot be less.
    pub far_radius: Option<Metres>,
    /// The most residents that turn near or far in one tick.
    #[serde(default = "max_switches")]
    #[schemars(range(min = 1))]
    pub max_switches: u32,
    /// The most that the near residents' routines may `cost` in all. The default is no limit.
    pub budget: Option<u32>,
}

impl Definition for PopulationDef {
    const KIND: &'static str = "populations";
    const NOUN: &'static str = "population";
}

fn max_switches() -> u32 {
    32
}
