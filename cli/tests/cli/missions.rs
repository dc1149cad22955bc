//! The commands for missions.
