//! The commands for loot.
