//! The commands for combat.
