//! The commands for render.
