//! The sets that a game orders its systems against.

use bevy::prelude::*;

/// The plugin's systems, in the order that they run. All but [`Load`](Self::Load) wait for the [`Content`](crate::Content).
///
/// They are in [`PostUpdate`], so input from [`Update`] takes effect in the same frame.
/// [`FwcPlugin::with_gameplay_in`](crate::FwcPlugin::with_gameplay_in) moves the middle three to another schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FwcSystems {
    /// Swaps in a bundle that has loaded, and moves every state over to it.
    Load,
    /// Adds and removes the arena's targets, and ticks statuses and pools.
    Targets,
    /// Fires weapons, starts their effects, and updates each [`TargetState`](crate::TargetState).
    Weapons,
    /// Reports kills to campaigns, and ticks them.
    Campaigns,
    /// Moves effects to their entities, ticks them, and places their lights.
    Effects,
}
